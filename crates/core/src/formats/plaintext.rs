//! Plaintext (`.cells`): comments after `!`, and a picture in `.` and `O`. David Bell's dblife may
//! place the picture with a line such as `5k10h@!`, and has counts in its rows, as in `2.3O`.

use std::io::{self, Read, Write};

use super::Fault;
use super::text::{self, Line};
use crate::base::cells::CellsBuilder;
use crate::base::error::{printable, quoted};
use crate::base::{Extent, Point};
use crate::interface::{Anchor, Pattern};

const ALIVE: [char; 3] = ['O', 'o', '*'];
/// A file may have one of these for all its live cells.
const ALSO_ALIVE: [char; 4] = ['X', 'x', '#', '@'];

pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|symbol| symbol == '.' || ALIVE.contains(&symbol) || symbol.is_whitespace())
}

/// Whether a text with no `!` comment opens with a row, and no comment above could be a row of `#`.
pub(super) fn could_be(text: &str) -> bool {
    let Some(first) = text::statements(text).next() else { return false };
    let is_a_ruler = |line: &str| line.chars().all(|it| it == '#') && first.text.contains('.');
    let mut above = text::filled_lines(text).take_while(|line| line.number < first.number);
    is_row(first.text)
        && above.all(|line| is_a_ruler(line.text) || !is_row(&line.text.replace('#', "O")))
}

/// Where a line such as `5k10h@!` moves dblife's cursor to.
fn cursor(line: &str) -> Option<(i128, i128)> {
    let moves = line.strip_suffix("@!").or(line.strip_suffix('@').filter(|it| !it.is_empty()))?;
    moves.split_inclusive(char::is_alphabetic).try_fold((0, 0), |(x, y), step| {
        let (count, key) = step.split_at_checked(step.len() - 1)?;
        let count = if count.trim().is_empty() { 1 } else { count.trim().parse::<i64>().ok()? };
        let count = i128::from(count);
        match key {
            "h" | "H" => Some((x - count, y)),
            "j" | "J" => Some((x, y + count)),
            "k" | "K" => Some((x, y - count)),
            "l" | "L" => Some((x + count, y)),
            _ => None,
        }
    })
}

/// How a file draws its cells.
struct Signs {
    alive: Vec<char>,
    /// Whether dots are the dead cells, so that blanks are only layout. If not, blanks are dead.
    has_dots: bool,
    /// Whether digits are counts. In a file with no `O`, `o` or `*`, they are more likely cells.
    may_have_counts: bool,
}

impl Signs {
    fn of(text: &str) -> Self {
        let rows = text::statements(text).filter(|line| cursor(line.text).is_none());
        let is_alive = |symbol: &char| ALIVE.contains(symbol) || ALSO_ALIVE.contains(symbol);
        let first = rows.clone().flat_map(|row| row.text.chars()).find(is_alive).unwrap_or('#');
        let may_have_counts = ALIVE.contains(&first);
        let alive = if may_have_counts { ALIVE.into() } else { vec![first] };
        let signs = Self { alive, has_dots: false, may_have_counts };
        let has_dots = text::lines(text).any(|it| !signs.is_comment(it) && it.text.contains('.'));
        Self { has_dots, ..signs }
    }

    fn is_comment(&self, line: Line<'_>) -> bool {
        text::is_comment(line.text) && !(self.alive == ['#'] && is_of_hashes(line))
    }

    fn read_row(&self, line: Line<'_>, y: u64, cells: &mut CellsBuilder) -> Result<(), String> {
        let no_cell = |found: &str| {
            format!("{} is not a cell: use . for dead and O for alive", quoted(found))
        };
        let (mut x, mut count) = (0_u64, None::<u64>);
        for symbol in line.raw.chars().filter(|it| !(self.has_dots && it.is_whitespace())) {
            if let Some(digit) = symbol.to_digit(10).filter(|_| self.may_have_counts) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit.into()));
                continue;
            }
            let length = match count.take() {
                // A count of 0 is most likely a zero typed for the letter O.
                Some(0) => return Err(no_cell("0")),
                count => count.unwrap_or(1),
            };
            if self.alive.contains(&symbol) {
                cells.push(x, y, length, 1).map_err(|error| error.to_string())?;
            } else if symbol != '.' && !symbol.is_whitespace() {
                return Err(no_cell(&symbol.to_string()));
            }
            x = x.saturating_add(length);
        }
        count.map_or(Ok(()), |count| Err(no_cell(&count.to_string())))
    }
}

fn is_of_hashes(line: Line<'_>) -> bool {
    line.text.chars().all(|symbol| "#. ".contains(symbol))
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let (mut pattern, signs) = (Pattern::blank(), Signs::of(text));
    let mut cells = CellsBuilder::within(budget);
    let (mut corner, mut y, mut last_row) = ((0, 0), 0, None);
    for line in text::lines(text) {
        let refuse = |cause| Err(Fault::new(line.number, cause));
        if signs.is_comment(line) {
            if last_row.is_some() && is_of_hashes(line) && line.text.contains('.') {
                return refuse(
                    "this could be a comment or a row: write live cells as O, and comments behind !",
                );
            }
            take_comment(&line.text[1..], &mut pattern);
        } else if let Some(place) = cursor(line.text).filter(|_| signs.alive != ['@']) {
            if last_row.is_some() {
                return refuse("the cursor can only be moved above the first row");
            }
            (corner, y) = (place, 0);
        } else {
            signs.read_row(line, y, &mut cells).map_err(Fault::at(line.number))?;
            last_row = (!line.text.is_empty()).then_some(line.number).or(last_row);
            y += 1;
        }
    }
    pattern.cells =
        cells.finish_at(corner.0, corner.1).map_err(Fault::at(last_row.unwrap_or(1)))?;
    pattern.take_viewer_script(Point::new(corner.0 as i64, corner.1 as i64));
    Ok(pattern)
}

fn take_comment(comment: &str, pattern: &mut Pattern) {
    if let Some(name) = text::after(comment.trim_start(), "Name:") {
        pattern.notes.add_name(name);
    } else if let Some(author) = text::after(comment.trim_start(), "Author:") {
        pattern.notes.add_author(author);
    } else {
        pattern.notes.add_comment(comment);
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    // The name line is always there: it marks the format even when there are no cells.
    writeln!(out, "!Name: {}", printable(&pattern.notes.name))?;
    if !pattern.notes.author.is_empty() {
        writeln!(out, "!Author: {}", printable(&pattern.notes.author))?;
    }
    let area = pattern.in_phase(pattern.cells.bounding_box());
    let anchor = Anchor::of(Extent::Plane, area.corner(), area, pattern.generation);
    for comment in pattern.notes.comments_for(anchor).lines() {
        writeln!(out, "!{}", printable(comment))?;
    }
    let (mut x, mut y) = (area.left, area.top);
    let mut repeat =
        |byte: u8, count: u64| io::copy(&mut io::repeat(byte).take(count), out).map(drop);
    pattern.cells.try_for_each_run(area, |run| {
        while y < run.start.y {
            // An empty row gets a dot, since some programs skip empty lines.
            repeat(b'.', u64::from(x == area.left))?;
            repeat(b'\n', 1)?;
            x = area.left;
            y += 1;
        }
        repeat(b'.', run.start.x.abs_diff(x))?;
        x = run.start.x.saturating_add_unsigned(run.length);
        repeat(b'O', run.length)
    })?;
    repeat(b'\n', u64::from(!area.is_empty()))
}
