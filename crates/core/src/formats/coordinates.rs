//! A list of live cells, a pair of numbers on each line, as from a spreadsheet or a class project.

use std::iter::Peekable;

use super::text::{self, Line};
use super::{Fault, lif, matrix};
use crate::base::error::{counted, quoted};
use crate::base::{Edges, Extent, Point, Size, limits};
use crate::interface::Pattern;

fn fields(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text
        .split([' ', '\t', ',', ';', '(', ')', '[', ']', '"'])
        .filter(|field| !field.is_empty())
}

fn numbers<const N: usize>(line: Line<'_>) -> Option<[i64; N]> {
    let number = |field: &str| field.strip_suffix(".0").unwrap_or(field).parse().ok();
    fields(line).take(N + 1).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// If the line is a heading such as `x,y` or `row col`, whether the row comes first.
fn heading(line: Line<'_>) -> Option<bool> {
    let is_down = |field: &str| match field.trim_start_matches('#').to_ascii_lowercase().as_str() {
        "y" | "row" | "r" | "i" => Some(true),
        "x" | "col" | "column" | "c" | "j" => Some(false),
        _ => None,
    };
    match fields(line).filter(|&it| it != "#").take(3).map(is_down).collect::<Option<Vec<_>>>()?[..]
    {
        [first, second] if first != second => Some(first),
        _ => None,
    }
}

/// The lines of the list, without titles, comments and notes.
fn statements(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut pairs = text::filled_lines(text)
        .filter(|&line| numbers::<2>(line).is_some() || heading(line).is_some());
    let list =
        pairs.next().map_or(0..0, |first| first.number..pairs.last().map_or(0, |it| it.number));
    // Words among the pairs are a mistake, so they are kept for the reader to refuse.
    let is_words = move |line: &Line<'_>| {
        match list.contains(&line.number) {
            // A formula that has failed, such as `#DIV/0!`, is no comment.
            true => {
                line.text.starts_with("# ")
                    || line.text.starts_with('#')
                        && fields(*line).nth(1).is_none_or(|it| it.parse::<i64>().is_err())
            }
            // A fence of Markdown, and Excel's line that names the separator, are titles too.
            false => {
                ["#", "```", "sep=", "\"sep="].iter().any(|it| line.text.starts_with(it))
                    || text::is_prose(line.text)
            }
        }
    };
    text::filled_lines(text).filter(move |line| {
        fields(*line).next().is_some() && (heading(*line).is_some() || !is_words(line))
    })
}

/// What may stand above the pairs: the board's size, a heading and the count of the cells.
#[derive(Default)]
struct Head {
    /// The board's sides, in the same order as the numbers of a pair.
    sides: Option<[i64; 2]>,
    /// Whether the heading puts the row first, or `None` if there is no heading.
    row_comes_first: Option<bool>,
    count: Option<i64>,
}

impl Head {
    fn take<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>> + Clone>) -> Self {
        let mut head = Self::default();
        let [first, second] = [0, 1].map(|nth| lines.clone().nth(nth));
        let single = |line: Option<Line<'_>>| line.and_then(numbers::<1>).map(|[number]| number);
        if let Some(sides) = single(first).zip(single(second)) {
            head.sides = Some(sides.into());
            lines.nth(1);
        } else if let Some(sides) = first.and_then(numbers::<2>)
            && (second.and_then(heading).is_some() || single(second).is_some())
        {
            head.sides = Some(sides);
            lines.next();
        }
        head.row_comes_first = lines.peek().copied().and_then(heading);
        lines.next_if(|_| head.row_comes_first.is_some());
        head.count = single(lines.peek().copied());
        lines.next_if(|_| head.count.is_some());
        head
    }
}

/// The first lines, which are enough to tell the format without reading a large file twice.
fn opening(text: &str) -> Peekable<impl Iterator<Item = Line<'_>> + Clone> {
    statements(&text[..text.floor_char_boundary(1 << 16)]).take(1000).peekable()
}

/// Whether a heading such as `x,y` stands over pairs, and not over the size of a matrix.
pub(super) fn has_a_heading(text: &str) -> bool {
    let mut lines = opening(text);
    let is_a_comment = lines.peek().is_some_and(|line| line.text.starts_with('#'));
    Head::take(&mut lines).row_comes_first.is_some()
        && lines.clone().skip(1).take(2).filter(|&line| fields(line).count() > 2).count() < 2
        && lines.any(|line| numbers::<2>(line).is_some() || line.text.ends_with(','))
        && !(is_a_comment && matrix::states_its_size(text))
}

/// Whether the text starts with pairs. A matrix of two columns does too, and is told apart because
/// it would name a cell twice, or because its header says that it is two cells wide.
pub(super) fn could_be(text: &str) -> bool {
    let mut lines = opening(text);
    let head = Head::take(&mut lines);
    // The last line may be cut short here, and a later mistake is left for `read` to report.
    let pairs: Vec<[i64; 2]> = lines.clone().map_while(numbers).collect();
    let are_states = |rows: &[[i64; 2]]| rows.as_flattened().iter().all(|it| (0..=2).contains(it));
    let is_a_matrix = match (head.sides, head.count, &pairs[..]) {
        (_, _, []) | (None, None, [_]) => true,
        (None, None, [[_, 2], rows @ ..]) | (Some([_, 2]), None, rows) if are_states(rows) => true,
        _ => are_states(&pairs) && (1..pairs.len()).any(|nth| pairs[..nth].contains(&pairs[nth])),
    };
    !is_a_matrix && (pairs.len() >= 4 || pairs.len() == lines.count())
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let (mut pattern, mut lines) = (Pattern::blank(), statements(text).peekable());
    let first = lines.peek().map_or(1, |line| line.number);
    let Head { sides, row_comes_first, count } = Head::take(&mut lines);
    let size = sides.map(|sides| match sides.map(u32::try_from) {
        [Ok(a), Ok(b)] if row_comes_first == Some(true) => Ok(Size::new(b, a)),
        [Ok(a), Ok(b)] => Ok(Size::new(a, b)),
        _ => Err(Fault::new(first, "a side of the board must be from 1 to 2^26")),
    });
    let (size, mut cells, mut last_line) = (size.transpose()?, Vec::new(), first);
    for line in lines {
        let fault = |cause| Fault::new(line.number, cause);
        let [a, b] = numbers(line).ok_or_else(|| {
            fault(format!("{} is not a pair of whole numbers", quoted(line.text)))
        })?;
        let at = if row_comes_first == Some(true) { Point::new(b, a) } else { Point::new(a, b) };
        if let Some(size) = size.filter(|size| !size.rect().contains(at)) {
            return Err(fault(format!(
                "this cell lies outside the board of {size}, which counts from 0"
            )));
        }
        lif::add(&mut cells, (at.x.into(), at.y.into()), budget).map_err(Fault::at(line.number))?;
        last_line = line.number;
    }
    match (count, cells.split_first()) {
        (Some(count), _) if count != cells.len() as i64 => {
            return Err(Fault::new(
                first,
                format!(
                    "this could be a size or a count, and the list has {}",
                    counted(cells.len() as u64, "cell")
                ),
            ));
        }
        (None, Some((corner, rest)))
            if row_comes_first.is_none()
                && size.is_none()
                && rest.iter().all(|it| {
                    it.0.max(it.1) <= corner.0.max(corner.1)
                        && it.0.min(it.1) <= corner.0.min(corner.1)
                }) =>
        {
            let cause = "this could be the board's size, or a live cell. Put the heading x,y or row,column right above the first cell";
            return Err(Fault::new(first, cause));
        }
        _ => {}
    }
    if row_comes_first.is_none() {
        pattern
            .source
            .warnings
            .push("read each pair as x and y; the heading row,column would swap them".into());
    }
    if let Some(size) = size {
        limits::check_board(size, 2).map_err(Fault::at(first))?;
        (pattern.extent, pattern.source.size_line) =
            (Extent::Board(size, Edges::Wrap), Some(first));
    }
    pattern.cells = lif::cells_of(cells, (0, 0), budget).map_err(Fault::at(last_line))?;
    Ok(pattern)
}
