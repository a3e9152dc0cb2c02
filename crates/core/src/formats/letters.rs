//! Boards as class projects type them: one character for dead and another for alive, perhaps under
//! a title and a size, and perhaps above some notes.

use super::text::{self, Line};
use super::{Fault, matrix};
use crate::base::cells::CellsBuilder;
use crate::base::error::{counted, quoted};
use crate::base::{Edges, Extent, Size, State, limits};
use crate::interface::Pattern;

/// The characters that people use for a dead cell. If a board has two, the earlier here is dead.
const DEAD: &str = ".-_·~□⬜░0";
/// Pairs of initials for dead and alive, such as F and T for false and true.
const INITIALS: [[char; 2]; 4] = [['D', 'A'], ['D', 'L'], ['F', 'T'], ['N', 'Y']];

fn symbols(line: Line<'_>) -> impl Iterator<Item = char> + Clone {
    line.text.chars().filter(|symbol| !symbol.is_whitespace() && !",;|\"'".contains(*symbol))
}

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A row's symbols, with a blank for each blank, or in a table for each empty field.
fn symbols_and_blanks(line: Line<'_>) -> Box<dyn Iterator<Item = char> + '_> {
    let of_field = move |text| symbols(Line { text, ..line }).next().unwrap_or(' ');
    match line.raw.contains(SEPARATORS) {
        true => Box::new(line.raw.trim_end().split(SEPARATORS).map(of_field)),
        false => Box::new(line.raw.trim_end().chars()),
    }
}

/// The cells in a row of a JSON array: a list of cells, or a string whose blanks are cells too.
pub(super) fn width_in_an_array(row: Line<'_>) -> usize {
    if row.raw.contains(',') { row.raw.split(',').count() } else { row.raw.chars().count() }
}

fn is_words(line: &Line<'_>) -> bool {
    line.text.starts_with('!') || text::is_prose(line.text) && !matrix::is_numeric(*line)
}

/// Whether a line is a comment. A row can start with `#` too, but has few symbols and no words.
fn is_comment(line: &Line<'_>) -> bool {
    let has_a_word =
        line.text.split(' ').any(|it| it.chars().filter(|it| it.is_alphabetic()).count() > 1);
    line.text.starts_with("# ") && has_a_word
        || line.text.starts_with('#') && alphabet([*line].into_iter()).len() > 3
}

/// The parts of a typed board's file.
struct Parts<'a, Rows> {
    above: Vec<Line<'a>>,
    /// Rows and columns as the file states them, and the line on which that ends.
    size: Option<([u32; 2], usize)>,
    rows: Rows,
    /// The number of the line after the last row, where the notes start.
    end: usize,
}

fn parts(text: &str) -> Parts<'_, impl Iterator<Item = Line<'_>> + Clone> {
    let mut lines = text::filled_lines(text).peekable();
    let above =
        std::iter::from_fn(|| lines.next_if(|line| is_words(line) || is_comment(line))).collect();
    let numbers = |line: Line<'_>| -> Option<Vec<u32>> {
        let fields =
            line.text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|it| !it.is_empty());
        // A row of 0 and 1 is no size.
        let is_a_row = symbols(line).all(|it| !('2'..='9').contains(&it))
            && lines.clone().take(3).all(|it| symbols(it).count() == symbols(line).count());
        fields.take(3).map(|it| it.parse().ok().filter(|&side| side > 0 && !is_a_row)).collect()
    };
    let [first, second] = [0, 1].map(|nth| lines.clone().nth(nth).and_then(numbers));
    let (size, size_lines) = match (first.as_deref(), second.as_deref()) {
        (Some(&[height, width]), _) => (Some([height, width]), 1),
        (Some(&[height]), Some(&[width])) => (Some([height, width]), 2),
        (Some(&[side]), _) => (Some([side; 2]), 1),
        _ => (None, 0),
    };
    let size = size.zip(lines.clone().take(size_lines).last().map(|line| line.number));
    let rows = lines.skip(size_lines);
    // Under a banner of `#`, a comment must not pass for the notes below a board.
    let starts_the_notes = |line: &Line<'_>| is_words(line) && !line.text.starts_with('#');
    let first_note = rows.clone().find(starts_the_notes).map_or(usize::MAX, |line| line.number);
    let last_row =
        rows.clone().take_while(|it| it.number < first_note).filter(|it| !is_comment(it));
    let end = last_row.last().map_or(0, |line| line.number + 1);
    Parts { above, size, rows: rows.take_while(move |line| line.number < end), end }
}

/// The first five distinct symbols of the rows, in order of appearance, with their counts.
fn alphabet<'a>(rows: impl Iterator<Item = Line<'a>>) -> Vec<(char, u64)> {
    let mut counts = Vec::<(char, u64)>::new();
    for symbol in rows.flat_map(symbols) {
        match counts.iter().position(|it| it.0 == symbol) {
            Some(nth) => counts[nth].1 += 1,
            None if counts.len() == 5 => break,
            None => counts.push((symbol, 1)),
        }
    }
    counts
}

/// Whether the first rows use only a few symbols, and are not numbers.
pub(super) fn could_be(text: &str) -> bool {
    let Parts { size, rows, .. } = parts(text);
    let used: String = alphabet(rows.clone().take(3)).into_iter().map(|it| it.0).collect();
    let is_number = |field: &str| field.is_empty() || field.parse::<f64>().is_ok();
    let is_numbers = |row: Line<'_>| row.text.split([' ', '\t', ',', ';', '"']).all(is_number);
    (1..=3).contains(&used.chars().count())
        && (size.is_some()
            || rows.clone().nth(1).is_some()
            || used.contains(|it| DEAD.contains(it)) && used.chars().count() == 2)
        && used.chars().filter(char::is_ascii_digit).count() <= 1
        && !rows.clone().all(is_numbers)
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let Parts { above, size, rows, end } = parts(text);
    let mut pattern = read_rows(rows, size, true, budget)?;
    let bare = |line: Line<'_>| line.text.trim_start_matches(['!', '#']).trim().to_owned();
    above
        .into_iter()
        .for_each(|line| pattern.notes.add_name(bare(line).trim_start_matches("Name:")));
    let below = text::lines(text).skip_while(|line| line.number < end || line.text.is_empty());
    if let Some(line) = below.clone().find(|line| {
        symbols(*line).nth(2).is_some()
            && !is_words(line)
            && alphabet([*line].into_iter()).len() == 2
    }) {
        pattern.source.warnings.push(format!(
            "line {} looks like a further board, and only the first was opened",
            line.number
        ));
    }
    below.for_each(|line| pattern.notes.add_comment(&bare(line)));
    Ok(pattern)
}

/// The character of each state, from 0 on. If state 0 is a blank, blanks count as cells.
fn legend(
    counts: &[(char, u64)],
    is_ragged: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<char>, String> {
    let has = |symbol: &char| counts.iter().any(|it| it.0 == *symbol);
    let initials = INITIALS.into_iter().flat_map(|it| [it, it.map(|it| it.to_ascii_lowercase())]);
    let dead = DEAD
        .chars()
        .find(has)
        .or(initials.into_iter().find(|it| it.iter().all(has)).map(|it| it[0]));
    let mut others: Vec<_> = counts.iter().filter(|it| Some(it.0) != dead).copied().collect();
    others.sort_by_key(|it| u64::MAX - it.1);
    Ok(match (dead, &others[..]) {
        // This is how the textbook exercise prints its ants and doodlebugs.
        (_, [('o', _), ('X', _)] | [('X', _), ('o', _)]) if dead.is_some() || is_ragged => {
            vec![dead.unwrap_or(' '), 'o', 'X']
        }
        (Some(dead), _) => [dead].into_iter().chain(others.first().map(|it| it.0)).collect(),
        (None, &[(only, _)]) => vec![' ', only],
        (None, &[(dead, often), (alive, seldom), ..]) if often >= 2 * seldom => {
            warnings
                .push(format!("read the commoner \"{dead}\" as dead, and \"{alive}\" as alive"));
            vec![dead, alive]
        }
        (None, [(one, _), (other, _), ..]) => {
            return Err(format!(
                "either \"{one}\" or \"{other}\" could be the dead cells: write those as ."
            ));
        }
        (None, []) => return Err("there are no cells".into()),
    })
}

/// Reads rows onto a bounded board if there is a `size`, and else onto the plane. If the rows
/// `are_lines` of a file, an empty line can be a row of dead cells.
pub(super) fn read_rows<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    size: Option<([u32; 2], usize)>,
    are_lines: bool,
    budget: usize,
) -> Result<Pattern, Fault> {
    let (mut pattern, first_line) =
        (Pattern::blank(), rows.clone().next().map_or(1, |it| it.number));
    let pairs = || rows.clone().zip(rows.clone().skip(1));
    let uneven = pairs().find(|(above, row)| symbols(*above).count() != symbols(*row).count());
    let legend = legend(&alphabet(rows.clone()), uneven.is_some(), &mut pattern.source.warnings)
        .map_err(Fault::at(first_line))?;
    let has_blanks = legend[0] == ' '
        && size.is_none_or(|([_, width], _)| {
            rows.clone().any(|it| symbols(it).count() != width as usize)
        });
    let has_gaps = pairs().any(|(above, row)| above.indent() != row.indent())
        || rows.clone().any(|row| row.text.contains(SEPARATORS) || row.text.contains('|'));
    if let Some((_, row)) = uneven.filter(|_| has_gaps && !has_blanks && size.is_none()) {
        let cause = format!(
            "this row is not as long as the one above, and may have gaps: write each dead cell as {}",
            legend[0]
        );
        return Err(Fault::new(row.number, cause));
    }
    let is_double_spaced =
        pairs().count() > 1 && pairs().all(|(above, row)| row.number == above.number + 2);
    let counts_lines = are_lines && (has_blanks || size.is_none() && !is_double_spaced);
    // Empty lines under a size are rows too, as far as the size leaves room for them.
    let top = size.filter(|_| counts_lines).map_or(first_line, |([height, _], line)| {
        let end = rows.clone().last().map_or(0, |it| it.number + 1);
        end.saturating_sub(height as usize).max(line + 1).min(first_line)
    });
    let row_of =
        |nth: u64, line: Line<'_>| if counts_lines { (line.number - top) as u64 } else { nth };
    let (mut cells, mut widths) = (CellsBuilder::within(budget), Vec::new());
    let mut height = 0;
    for (nth, line) in (0..).zip(rows) {
        let y = row_of(nth, line);
        height = y + 1;
        let row: Box<dyn Iterator<Item = char>> =
            if has_blanks { symbols_and_blanks(line) } else { Box::new(symbols(line)) };
        let mut width = 0;
        for symbol in row {
            let state = legend.iter().position(|&it| it == symbol).ok_or_else(|| {
                let known: Vec<_> = legend.iter().map(|it| quoted(&it.to_string())).collect();
                Fault::new(
                    line.number,
                    format!(
                        "{} is not a cell: the others are {}",
                        quoted(&symbol.to_string()),
                        known.join(" and ")
                    ),
                )
            })?;
            cells.push(width, y, 1, state as State).map_err(Fault::at(line.number))?;
            width += 1;
        }
        widths.push((width, line.number));
    }
    let ((first_width, _), (_, last_line)) = (widths[0], widths[widths.len() - 1]);
    pattern.cells = cells.finish().map_err(Fault::at(last_line))?;
    let is_a_garden = legend.len() == 3;
    let full_width =
        widths.iter().filter(|_| has_blanks).fold(first_width, |most, it| most.max(it.0));
    let Some((stated, size_line)) =
        size.or(is_a_garden.then_some(([height as u32, full_width as u32], first_line)))
    else {
        return Ok(pattern);
    };
    // Some files put the width first, and the rows show whether this one does.
    let [rows, columns] = if stated.map(u64::from) == [first_width, height] {
        [stated[1], stated[0]]
    } else {
        stated
    };
    let authority = if size.is_some() { "the header says" } else { "the first row has" };
    let is_wrong = |width: u64| width > columns.into() || width < columns.into() && !has_blanks;
    if let Some(&(width, line)) = widths.iter().find(|it| is_wrong(it.0)) {
        return Err(Fault::new(
            line,
            format!("this row has {}, but {authority} {columns}", counted(width, "cell")),
        ));
    } else if height > rows.into() || height < rows.into() && !has_blanks {
        return Err(Fault::new(
            last_line,
            format!("the file has {}, but the header says {rows}", counted(height, "row")),
        ));
    }
    let size = Size::new(columns, rows);
    limits::check_board(size, legend.len()).map_err(Fault::at(size_line))?;
    pattern.extent = Extent::Board(size, if is_a_garden { Edges::Walls } else { Edges::Wrap });
    pattern.rule = is_a_garden.then(|| "doodlebugs".into());
    pattern.source.size_line = Some(size_line);
    Ok(pattern)
}
