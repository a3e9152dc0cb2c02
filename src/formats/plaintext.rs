//! Plaintext (`.cells`): comments after `!`, and a picture in `.` and `O`. David Bell's dblife has
//! counts in its rows, as in `2.3O`.

use std::io::{self, Read, Write};

use super::Fault;
use super::text::{self, Line};
use crate::automaton::Pattern;
use crate::base::cells::CellsBuilder;
use crate::base::error::{printable, quoted};

const ALIVE: [char; 3] = ['O', 'o', '*'];

pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|symbol| symbol == '.' || ALIVE.contains(&symbol) || symbol.is_whitespace())
}

/// Whether the text opens with rows, as a file that lacks comments does.
pub(super) fn is_picture(text: &str) -> bool {
    // A first line of `o` alone might go on as RLE.
    let mut lines = text::filled_lines(text);
    lines.next().is_some_and(|first| {
        is_row(first.text)
            && (first.text.contains(['.', 'O', '*']) || lines.all(|line| is_row(line.text)))
    })
}

/// Its comments, and then rows of which one has a count.
pub(super) fn is_dblife(text: &str) -> bool {
    let mut rows = text::filled_lines(text).filter(|line| !line.text.starts_with('!')).take(1000);
    let has_a_count =
        |row: &[u8]| row.windows(2).any(|pair| matches!(pair, [b'1'..=b'9', b'.' | b'O']));
    let is_a_row = |row: &str| {
        row.bytes().all(|it| b"0123456789.O".contains(&it)) && !row.ends_with(char::is_numeric)
    };
    text.trim_start().starts_with('!')
        && rows.clone().any(|line| has_a_count(line.text.as_bytes()))
        && rows.all(|line| is_a_row(line.text) || is_a_command(line.text))
}

/// Such as `5k10h@`, which moves dblife's cursor.
fn is_a_command(line: &str) -> bool {
    line.ends_with('@') && line.chars().all(|symbol| "0123456789hjkl@ ".contains(symbol))
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let mut pattern = Pattern::blank();
    let has_counts = is_dblife(text);
    let is_comment = |line: &Line<'_>| line.text.starts_with(['!', '#']);
    // Where dots are the dead cells, blanks are only layout. With no dots, they are the cells.
    let has_dots = text::lines(text).any(|line| !is_comment(&line) && line.text.contains('.'));
    let mut cells = CellsBuilder::within(budget);
    let (mut y, mut last_line) = (0, 1);
    for line in text::lines(text) {
        last_line = line.number;
        if line.text.len() > 1
            && line.text.contains('.')
            && line.text.chars().all(|it| "#.".contains(it))
        {
            return Err(Fault::new(
                line.number,
                "this could be a comment or a row: write live cells as O, and comments behind !",
            ));
        } else if is_comment(&line) {
            let comment = &line.text[1..];
            if let Some(name) = text::after(comment.trim_start(), "Name:") {
                pattern.notes.add_name(name);
            } else if let Some(author) = text::after(comment.trim_start(), "Author:") {
                pattern.notes.add_author(author);
            } else {
                pattern.notes.add_comment(comment);
            }
            continue;
        }
        if has_counts && is_a_command(line.text) {
            continue;
        }
        let (mut x, mut count) = (0_u64, 0_u64);
        let symbols = line.raw.chars().filter(|symbol| !(has_dots && symbol.is_whitespace()));
        for symbol in symbols {
            if let Some(digit) = symbol.to_digit(10).filter(|_| has_counts) {
                count = count.saturating_mul(10).saturating_add(digit.into());
                continue;
            }
            let length = std::mem::take(&mut count).max(1);
            if ALIVE.contains(&symbol) {
                cells.push(x, y, length, 1).map_err(Fault::at(line.number))?;
            } else if symbol != '.' && !symbol.is_whitespace() {
                let cause = format!(
                    "{} is not a cell: use . for dead and O for alive",
                    quoted(&symbol.to_string())
                );
                return Err(Fault::new(line.number, cause));
            }
            x = x.saturating_add(length);
        }
        y += 1;
    }
    pattern.cells = cells.finish().map_err(Fault::at(last_line))?;
    Ok(pattern)
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    // The name line is always there: it marks the format even when there are no cells.
    writeln!(out, "!Name: {}", printable(&pattern.notes.name))?;
    if !pattern.notes.author.is_empty() {
        writeln!(out, "!Author: {}", printable(&pattern.notes.author))?;
    }
    for comment in pattern.notes.comment_lines() {
        writeln!(out, "!{}", printable(comment))?;
    }
    let area = pattern.cells.bounding_box();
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
