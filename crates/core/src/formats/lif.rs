//! Life 1.02 to 1.05, which place small pictures, and Life 1.06, which lists live cells.

use std::io::{self, Write};

use super::Fault;
use super::format::USUAL_RULE;
use super::text::{self, Line};
use crate::base::cells::{Cells, CellsBuilder};
use crate::base::error::quoted;
use crate::base::{Error, Rect, bounds, limits};
use crate::interface::Pattern;

/// Whether the text is Life 1.05 without its first line, as Xlife writes it: the first row stands
/// under a `#P` line. Xlife's lists of cells stand under `#A` or `#R`.
pub(super) fn opens_with_a_block(text: &str) -> bool {
    let Some(first) = text::statements(text).next() else { return false };
    let mut above = text::filled_lines(text).take_while(|line| line.number < first.number);
    let places = |line, tag| tagged(line, tag).is_some_and(|it| corner(it).is_some());
    match coordinates(first.text) {
        Some(_) => above.last().is_some_and(|line| ["#A", "#R"].contains(&line.text)),
        None => super::plaintext::is_row(first.text) && above.any(|line| places(line, "#P")),
    }
}

/// Reads the place that follows a tag, which is (0, 0) if it is left out.
fn corner(text: &str) -> Option<(i128, i128)> {
    if text.is_empty() { Some((0, 0)) } else { coordinates(text) }
}

/// What follows `tag` on a line. A number or a rule string may follow without a blank.
fn tagged<'a>(line: Line<'a>, tag: &str) -> Option<&'a str> {
    let is_apart = |rest: &&str| match rest.as_bytes() {
        []
        | [b'0'..=b'9' | b'-' | b'+' | b'/', ..]
        | [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..] => true,
        _ => rest.starts_with(char::is_whitespace),
    };
    text::after(line.text, tag).filter(is_apart).map(str::trim)
}

fn coordinates(text: &str) -> Option<(i128, i128)> {
    let mut numbers = text
        .split([' ', '\t', ',', ';'])
        .filter(|field| !field.is_empty())
        .map(|field| field.parse::<i64>().ok());
    let (x, y) = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some((x.into(), y.into()))
}

/// Reads either version: they share their `#` lines, and a row cannot be taken for a pair.
pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let mut pattern = Pattern::blank();
    let mut live = Listed::new();
    let (mut left, mut y, mut last_line) = (0, 0, 1);
    for line in text::filled_lines(text) {
        last_line = line.number;
        let mut add = |x: i128, y: i128| add(&mut live, (x, y), budget);
        if let Some(place) = tagged(line, "#P") {
            (left, y) = corner(place).ok_or_else(|| {
                Fault::new(line.number, "#P takes the x and y of a block's corner")
            })?;
        } else if line.text == "#A" || line.text == "#R" {
            // Xlife's tags for a list of cells say nothing that the list does not.
        } else if let Some(rule) = tagged(line, "#R") {
            pattern.set_rule(&rule.replace(' ', ""), line.number)?;
        } else if tagged(line, "#N") == Some("") {
            // A bare `#N` is not a name here: it selects the usual rule.
            pattern.rule = None;
        } else if let Some(comment) = line.text.strip_prefix('#') {
            if text::after(comment, "Life 1.0").is_none() {
                pattern.notes.add_comment(
                    ["#D", "#C", "#N"]
                        .into_iter()
                        .find_map(|tag| tagged(line, tag))
                        .unwrap_or(comment),
                );
            }
        } else if let Some((x, y)) = coordinates(line.text) {
            add(x, y).map_err(Fault::at(line.number))?;
        } else if super::plaintext::is_row(line.text) {
            let symbols = (left..).zip(line.text.chars().filter(|symbol| !symbol.is_whitespace()));
            symbols
                .filter(|&(_, symbol)| symbol != '.')
                .try_for_each(|(x, _)| add(x, y))
                .map_err(Fault::at(line.number))?;
            y += 1;
        } else {
            return Err(Fault::new(
                line.number,
                format!("{} is neither a row of . and * nor a cell's x and y", quoted(line.text)),
            ));
        }
    }
    pattern.cells =
        cells_of(live, bounds::middle(pattern.extent), budget).map_err(Fault::at(last_line))?;
    pattern.rule.get_or_insert_with(|| USUAL_RULE.into());
    Ok(pattern)
}

/// Live cells as row and column from the plane's corner, in any order and perhaps repeated.
type Listed = Vec<(u64, u64)>;

pub(super) fn add(live: &mut Listed, (x, y): (i128, i128), budget: usize) -> Result<(), Error> {
    let from_corner = |at: i128| {
        u64::try_from(at + i128::from(limits::COORDINATE)).ok().filter(|&at| at < 1 << 63)
    };
    live.push(from_corner(y).zip(from_corner(x)).ok_or_else(limits::off_the_plane)?);
    if size_of_val(&live[..]) > budget / 2 { Err(limits::out_of_memory(budget)) } else { Ok(()) }
}

/// Builds the listed cells, with the list's (0, 0) at `origin`.
pub(super) fn cells_of(
    mut live: Listed,
    origin: (i128, i128),
    budget: usize,
) -> Result<Cells, Error> {
    live.sort_unstable();
    live.dedup();
    let (top, left) =
        (live.first().map_or(0, |cell| cell.0), live.iter().map(|cell| cell.1).min().unwrap_or(0));
    let mut cells = CellsBuilder::within(budget / 2);
    live.into_iter().try_for_each(|(y, x)| cells.push(x - left, y - top, 1, 1))?;
    let on_plane = |at: u64| i128::from(at) - i128::from(limits::COORDINATE);
    cells.finish_at(on_plane(left) + origin.0, on_plane(top) + origin.1)
}

pub(super) fn write_106(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    pattern.cells.try_for_each_run(Rect::PLANE, |run| {
        (run.start.x..)
            .take(run.length as usize)
            .try_for_each(|x| writeln!(out, "{x} {}", run.start.y))
    })
}
