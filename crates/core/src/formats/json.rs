//! A JSON array of rows, each an array of numbers or a string of cells. Python and NumPy print
//! arrays much the same way. The rows are cut out here, and read like those of any other board.

use super::text::{self, Line};
use super::{Fault, letters, matrix};
use crate::base::error::quoted;
use crate::interface::Pattern;

pub(super) fn is_an_array_of_rows(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[');
    inside.is_some_and(|rest| rest.trim_start().starts_with(['[', '"', '\'']))
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let rows = rows(text)?;
    let has_letters = |row: &Line<'_>| !matrix::is_numeric(*row);
    if rows.iter().take(1).all(has_letters) || letters_among_digits(&rows) {
        let width = rows.first().map_or(0, |&row| letters::width_in_an_array(row));
        let size = [rows.len() as u32, width as u32];
        return letters::read_rows(rows.iter().copied(), Some((size, 1)), false, budget);
    }
    let pattern = matrix::read_rows(rows.iter().copied(), None, Pattern::blank())?;
    if pattern.extent.size().is_some_and(|size| size.width == 2)
        && pattern.cells.highest_state() > 1
    {
        let cause = "these could be the rows of a board two cells wide, or the coordinates of live cells. For coordinates, write a pair on each line, under the heading x,y";
        return Err(Fault::new(rows[0].number, cause));
    }
    Ok(pattern)
}

/// Whether letters mark the live cells among zeros, as in `["000", "0X0"]`.
fn letters_among_digits(rows: &[Line<'_>]) -> bool {
    let symbols = || rows.iter().flat_map(|row| row.text.chars());
    symbols().any(|it| "XxO*#".contains(it)) && !symbols().any(|it| it == '1')
}

/// What stands inside each row's brackets or quotes.
fn rows(text: &str) -> Result<Vec<Line<'_>>, Fault> {
    let mut lines = text::lines(text).peekable();
    let mut line_of = |rest: &str| {
        let offset = text.len() - rest.len();
        while lines.clone().nth(1).is_some_and(|next| next.offset_in(text) <= offset) {
            lines.next();
        }
        lines.peek().map_or(1, |line| line.number)
    };
    let (mut rows, mut rest) = (Vec::new(), &text.trim_start()[1..]);
    loop {
        rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
        let number = line_of(rest);
        let closing = match rest.chars().next() {
            Some('[') => ']',
            Some(quote @ ('"' | '\'')) => quote,
            Some(']') if rest[1..].trim().trim_end_matches(';').is_empty() => return Ok(rows),
            Some(_) => {
                let found = quoted(rest.lines().next().unwrap_or_default());
                return Err(Fault::new(
                    number,
                    format!("expected a row in [ ] or in quotes, not {found}"),
                ));
            }
            None => return Err(Fault::new(number, "the array is not closed: a ] is missing")),
        };
        let (row, after) = rest[1..]
            .split_once(closing)
            .ok_or_else(|| Fault::new(number, "this row is not closed"))?;
        if row.trim().is_empty() && closing == ']' || row.contains('[') {
            return Err(Fault::new(number, "a row must be a list of cells"));
        }
        rows.push(Line { number, text: row.trim(), raw: row });
        rest = after;
    }
}
