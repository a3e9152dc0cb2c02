//! A list of live cells, a pair of numbers on each line, as a spreadsheet or a class project has it.

use super::text::{self, Line};
use super::{Fault, lif};
use crate::automaton::Pattern;
use crate::base::error::{counted, quoted};
use crate::base::{Edges, Extent, Point, Size, limits};

fn fields(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.text
        .split([' ', '\t', ',', ';', '(', ')', '[', ']', '"'])
        .filter(|field| !field.is_empty())
}

fn numbers<const N: usize>(line: Line<'_>) -> Option<[i64; N]> {
    let number = |field: &str| field.strip_suffix(".0").unwrap_or(field).parse().ok();
    fields(line).take(N + 1).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// For a line such as `x,y` or `row col`, whether the row comes first.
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

/// Without titles, comments and notes.
fn statements(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut pairs = text::filled_lines(text)
        .filter(|&line| numbers::<2>(line).is_some() || heading(line).is_some());
    let list =
        pairs.next().map_or(0..0, |first| first.number..pairs.last().map_or(0, |it| it.number));
    // Words among the pairs are a slip.
    let is_words = move |line: &Line<'_>| {
        match list.contains(&line.number) {
            // A formula that has failed, such as `#DIV/0!`, is no comment.
            true => {
                line.text.starts_with("# ")
                    || line.text.starts_with('#')
                        && fields(*line).nth(1).is_none_or(|it| it.parse::<i64>().is_err())
            }
            false => line.text.starts_with('#') || text::is_prose(line.text),
        }
    };
    text::filled_lines(text).filter(move |line| {
        fields(*line).next().is_some() && (heading(*line).is_some() || !is_words(line))
    })
}

pub(super) fn is_a_list(text: &str) -> bool {
    let mut lines = statements(&text[..text.floor_char_boundary(1 << 16)]).take(1000).peekable();
    if lines.clone().take(2).any(|line| heading(line).is_some()) {
        // A matrix may have such a heading over its size.
        let has_rows =
            lines.clone().skip(2).take(2).filter(|&it| fields(it).count() > 2).count() == 2;
        return !has_rows && lines.any(|line| numbers::<2>(line).is_some());
    }
    let has_a_count = lines.next_if(|&line| numbers::<1>(line).is_some()).is_some();
    // The last line may have been cut short here, and a mistake further down is the reader's to name.
    let pairs: Vec<[i64; 2]> = lines.clone().map_while(numbers).collect();
    let is_of_states =
        |pairs: &[[i64; 2]]| pairs.as_flattened().iter().all(|it| (0..=2).contains(it));
    let is_a_matrix = match pairs[..] {
        [] | [_] => true,
        [[height, 2], ref rows @ ..] if !has_a_count => {
            height == rows.len() as i64 || is_of_states(rows)
        }
        _ => pairs.as_flattened().iter().all(|it| (0..=1).contains(it)),
    };
    !is_a_matrix && (pairs.len() >= 4 || pairs.len() == lines.count())
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let (mut pattern, mut lines) = (Pattern::blank(), statements(text).peekable());
    let first = lines.peek().map_or(1, |line| line.number);
    let is_under_a_heading = lines.clone().nth(1).and_then(heading).is_some();
    let size = lines.next_if(|_| is_under_a_heading).map(|line| {
        let sides = numbers::<2>(line)
            .and_then(|it| Some((it[0].try_into().ok()?, it[1].try_into().ok()?)));
        sides.ok_or_else(|| {
            Fault::new(line.number, "above the heading, only the board's size may stand")
        })
    });
    let row_comes_first = lines.peek().copied().and_then(heading);
    lines.next_if(|_| row_comes_first.is_some());
    let count = lines.peek().copied().and_then(numbers::<1>);
    lines.next_if(|_| count.is_some());

    let (mut cells, mut last_line) = (Vec::new(), first);
    let size = size.transpose()?.map(|(a, b)| {
        if row_comes_first == Some(true) { Size::new(b, a) } else { Size::new(a, b) }
    });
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
        (Some([count]), _) if count != cells.len() as i64 => {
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
