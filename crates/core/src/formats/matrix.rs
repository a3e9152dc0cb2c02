//! The classroom format: `rows columns`, then a line of numbers for each row. A spreadsheet's
//! export, with its own separators and no header, reads the same.

use std::io::{self, Write};

use super::text::{self, Line};
use super::{Fault, letters};
use crate::base::cells::CellsBuilder;
use crate::base::error::{counted, quoted};
use crate::base::{Edges, Extent, Size, State, limits};
use crate::interface::Pattern;

/// The most lines of words that may stand above the numbers, besides comments.
const TITLE_LINES: usize = 8;

/// What programs write in place of a number that they lack.
const MISSING: [&str; 12] =
    ["nan", "-nan", "inf", "-inf", "infinity", "na", "n/a", "<na>", "null", "none", "nil", "?"];

pub(super) fn could_be(text: &str) -> bool {
    rows(text).filter(|&line| !is_comment(line)).take(TITLE_LINES + 1).any(is_numeric)
}

/// Whether the text has a header that matches the count of its rows and the length of the first.
pub(super) fn states_its_size(text: &str) -> bool {
    let mut rows = rows(text).filter(|&line| !is_comment(line)).peekable();
    let titles = std::iter::from_fn(|| rows.next_if(|&line| is_words(line))).take(TITLE_LINES);
    titles.for_each(drop);
    let mut rows = rows.take_while(|&line| is_numeric(line));
    take_header(&mut rows).and_then(Result::ok).is_some_and(|size| {
        let width = rows.clone().next().map(|line| fields(line).count());
        width == Some(size.width as usize) && rows.count() == size.height as usize
    })
}

/// The lines that hold anything but separators.
fn rows(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text::lines(text).filter(|line| fields(*line).any(|field| !field.is_empty()))
}

/// Splits a line into fields. Two commas, semicolons or tabs in a row make an empty field.
fn fields(line: Line<'_>) -> impl Iterator<Item = &str> + Clone {
    let text = line.text.trim_end_matches([',', ';', ' ', '\t']);
    // On a line with semicolons or tabs, a comma is a decimal point.
    let separator = [';', '\t'].into_iter().find(|&separator| text.contains(separator));
    text.split(separator.unwrap_or(',')).flat_map(|field| {
        let field = field.trim().trim_matches(['"', '\'']).trim();
        field.split_whitespace().chain(field.is_empty().then_some(""))
    })
}

fn truth(field: &str) -> Option<u64> {
    (0..).zip(["false", "true"]).find(|it| it.1.eq_ignore_ascii_case(field)).map(|it| it.0)
}

/// Reads a whole number. Spreadsheets and NumPy write 1 as `1.0`, `1.000e+00` or `TRUE`.
fn number(field: &str) -> Option<u64> {
    field.parse().ok().or_else(|| truth(field)).or_else(|| {
        let value: f64 = field.replace(',', ".").parse().ok()?;
        (value >= 0.0 && value.fract() == 0.0).then_some(value as u64)
    })
}

fn looks_like_a_number(field: &str) -> bool {
    truth(field).is_some()
        || field.bytes().any(|byte| byte.is_ascii_digit())
            && (field.bytes().all(|byte| b"0123456789.,-".contains(&byte))
                || number(field).is_some())
}

pub(super) fn is_numeric(line: Line<'_>) -> bool {
    fields(line).all(|field| field.is_empty() || looks_like_a_number(field))
}

/// Whether a row starts with a spreadsheet's error such as `#DIV/0!`, which looks like a comment.
fn starts_with_a_failed_formula(line: Line<'_>) -> bool {
    let is_a_name = |name: &str| name.chars().all(|it| it.is_uppercase() || "/0¡¿".contains(it));
    let is_error = |field: &str| {
        let name = field.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
        field == "#N/A" || name.is_some_and(|name| !name.is_empty() && is_a_name(name))
    };
    fields(line).next().is_some_and(is_error)
        && fields(line).nth(1).is_some_and(looks_like_a_number)
}

fn is_comment(line: Line<'_>) -> bool {
    line.text.starts_with('#') && !starts_with_a_failed_formula(line)
}

/// Whether a line is a row in which some or all of the numbers are missing.
fn lacks_numbers(line: Line<'_>) -> bool {
    let is_missing = |field: &str| MISSING.iter().any(|it| it.eq_ignore_ascii_case(field));
    starts_with_a_failed_formula(line)
        || fields(line).nth(1).is_some()
            && fields(line).all(|it| it.is_empty() || is_missing(it) || looks_like_a_number(it))
}

/// Whether a line is a title above rows of `columns` cells. A row with a typing mistake must not
/// pass for one, or the board would lose it.
fn is_title(line: Line<'_>, columns: usize) -> bool {
    let symbols = || fields(line).flat_map(str::chars);
    let is_mostly_cells =
        symbols().filter(|symbol| "012".contains(*symbol)).count() * 2 > symbols().count();
    // Words with blanks between them are a title even if they are as many as the columns.
    let has_a_rows_form = fields(line).count() == columns
        && fields(line).any(|field| number(field).is_some())
        && (line.text.contains([',', ';', '\t']) || !is_words(line));
    is_comment(line)
        || !(is_numeric(line) || lacks_numbers(line) || is_mostly_cells || has_a_rows_form)
}

/// Whether the rows are 0s and 1s run together, and differ in length as each ends at its last 1.
fn is_ragged<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let is_cut_short = |row: &str| {
        row.bytes().all(|digit| b"01".contains(&digit)) && (row.ends_with('1') || row == "0")
    };
    let width = rows.clone().next().map(|row| row.text.len());
    rows.clone().all(|row| is_cut_short(row.text))
        && rows.clone().any(|row| Some(row.text.len()) != width)
}

pub(super) fn read(text: &str) -> Result<Pattern, Fault> {
    let mut pattern = Pattern::blank();
    let mut rows = rows(text).peekable();
    let mut numbers = rows.clone().filter(|&line| is_numeric(line));
    let columns = numbers.clone().next().map_or(0, |line| fields(line).count());
    // With a header, words may safely count as a title: a lost row would fail the count.
    let has_a_header = take_header(&mut numbers).is_some();
    let is_above = |&line: &Line<'_>| {
        is_title(line, columns) || has_a_header && !is_numeric(line) && !lacks_numbers(line)
    };
    while let Some(title) = rows.next_if(is_above) {
        // Excel's hint at the separator is no title.
        if text::after(title.text.trim_start_matches('"'), "sep=").is_none() {
            pattern.notes.add_name(title.text.trim_matches(['#', '"', ',', ';', ' ', '\t']));
        }
    }
    // Notes can follow the last row.
    let width = rows
        .clone()
        .filter(|&line| is_numeric(line))
        .nth(2)
        .map_or(columns, |it| fields(it).count());
    let end = rows
        .clone()
        .find(|&line| !is_comment(line) && is_words(line) && is_title(line, width))
        .map_or(usize::MAX, |it| it.number);
    let end = if rows.clone().any(|line| line.number > end && is_numeric(line)) {
        usize::MAX
    } else {
        end
    };
    text::lines(text)
        .filter(|line| line.number >= end)
        .for_each(|line| pattern.notes.add_comment(line.text));
    let mut rows = rows.filter(|&line| !is_comment(line) && line.number < end);
    let Some(first) = rows.clone().next() else {
        return Err(Fault::new(1, "there are no cells"));
    };
    let header = take_header(&mut rows).transpose().map_err(Fault::at(first.number))?;
    if header.is_none() && is_ragged(rows.clone()) {
        let cells = letters::read_rows(rows, None, true, limits::MEMORY_BYTES)?.cells;
        return Ok(Pattern { cells, ..pattern });
    } else if header.is_none() {
        check_no_blank_row(text, first.number..end)?;
    }
    pattern.source.size_line = Some(first.number);
    read_rows(rows, header, pattern)
}

/// Whether a line is prose. A row with a word in place of a cell is still a row.
fn is_words(line: Line<'_>) -> bool {
    let cells = fields(line).filter(|field| number(field).is_some()).count();
    text::is_prose(line.text) && 2 * cells < fields(line).count() && !lacks_numbers(line)
}

/// Takes the header if there is one: rows and columns on one line or two, or the side of a square.
fn take_header<'a>(
    rows: &mut (impl Iterator<Item = Line<'a>> + Clone),
) -> Option<Result<Size, String>> {
    let is_two_cells = |line| {
        fields(line).count() == 2 && fields(line).all(|field| matches!(number(field), Some(0 | 1)))
    };
    let [first, second, third] = [0, 1, 2].map(|nth| -> Vec<_> {
        rows.clone().nth(nth).into_iter().flat_map(fields).take(3).collect()
    });
    // A number alone could be a row of digits, if the rows below were as long.
    let is_no_row = |side: &str, below: &[&str]| {
        !side.starts_with('0')
            && !below.is_empty()
            && (below.len() > 1 || below[0].len() != side.len())
    };
    let is_the_height =
        |side: &str, above: usize| number(side) == Some(rows.clone().skip(above).count() as u64);
    let (height, width, lines) = match (&first[..], &second[..]) {
        (&[height, width], _) if !rows.clone().all(is_two_cells) => (height, width, 1),
        (&[side], below) if is_no_row(side, below) && is_the_height(side, 1) => (side, side, 1),
        (&[height], &[width])
            if is_no_row(width, &third) && (third.len() > 1 || is_the_height(height, 2)) =>
        {
            (height, width, 2)
        }
        _ => return None,
    };
    rows.nth(lines - 1);
    Some(read_header(height, width))
}

pub(super) fn read_rows<'a>(
    mut rows: impl Iterator<Item = Line<'a>>,
    header: Option<Size>,
    mut pattern: Pattern,
) -> Result<Pattern, Fault> {
    let mut cells = CellsBuilder::new();
    let mut width = header.map(|size| u64::from(size.width));
    let authority = if header.is_some() { "the header says" } else { "the first row has" };
    let (mut height, mut last_line) = (0, pattern.source.size_line.unwrap_or(1));
    while let Some(line) = rows.next() {
        if let Some(size) = header.filter(|size| height == u64::from(size.height)) {
            let found = height + 1 + rows.count() as u64;
            return Err(wrong_height(line.number, found, size));
        }
        let run_together =
            header.is_none_or(|size| size.width > 1) && fields(line).nth(1).is_none();
        let mut found = 0;
        for_each_cell(line, run_together, |state| {
            pattern.source.note_state(state, line.number);
            found += 1;
            cells.push(found - 1, height, 1, state).map_err(Fault::at(line.number))
        })?;
        let wanted = *width.get_or_insert(found);
        if found != wanted {
            let cause =
                format!("this row has {}, but {authority} {wanted}", counted(found, "cell"));
            return Err(Fault::new(line.number, cause));
        }
        height += 1;
        last_line = line.number;
    }
    let size = match header {
        Some(size) if height == 0 || height == u64::from(size.height) => size,
        Some(size) => return Err(wrong_height(last_line, height, size)),
        // The limit on a file's size keeps both below 2^32.
        None => Size::new(width.unwrap_or(0) as u32, height as u32),
    };
    pattern.extent = Extent::Board(size, Edges::Wrap);
    pattern.cells = cells.finish().map_err(Fault::at(last_line))?;
    Ok(pattern)
}

/// Refuses a spreadsheet's row of empty cells, which could be a gap or a row of dead cells.
fn check_no_blank_row(text: &str, lines: std::ops::Range<usize>) -> Result<(), Fault> {
    let is_blank = |line: &Line<'_>| fields(*line).all(str::is_empty);
    let mut from_blank = text::filled_lines(text)
        .filter(|line| lines.contains(&line.number))
        .skip_while(|line| !is_blank(line));
    match from_blank.next() {
        Some(blank) if !from_blank.all(|line| is_blank(&line)) => Err(Fault::new(
            blank.number,
            "this row has only empty cells: fill it with 0, or take it out",
        )),
        _ => Ok(()),
    }
}

fn read_header(height: &str, width: &str) -> Result<Size, String> {
    let side = |field| {
        number(field).and_then(|side| u32::try_from(side).ok()).ok_or_else(|| {
            format!(
                "the header gives rows and columns, from 1 to 2^26, and cannot be {}",
                quoted(field)
            )
        })
    };
    let size = Size::new(side(width)?, side(height)?);
    limits::check_board(size, 2).map_err(|error| error.to_string())?;
    Ok(size)
}

fn wrong_height(line: usize, found: u64, header: Size) -> Fault {
    let cause =
        format!("the file has {}, but the header says {}", counted(found, "row"), header.height);
    Fault::new(line, cause)
}

fn for_each_cell(
    line: Line<'_>,
    run_together: bool,
    mut visit: impl FnMut(State) -> Result<(), Fault>,
) -> Result<(), Fault> {
    fields(line).enumerate().try_for_each(|(index, field)| {
        if run_together && field.bytes().all(|byte| byte.is_ascii_digit()) {
            return field.bytes().try_for_each(|digit| visit(digit - b'0'));
        }
        let state = number(field).and_then(|state| State::try_from(state).ok());
        visit(state.ok_or_else(|| {
            let found = if field.is_empty() { "empty".into() } else { quoted(field) };
            let cause =
                format!("cell {} is {found}, but must be a whole number from 0 to 255", index + 1);
            Fault::new(line.number, cause)
        })?)
    })
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let mut area =
        pattern.extent.size().map_or(pattern.in_phase(pattern.cells.bounding_box()), Size::rect);
    area.width = area.width.max(1);
    area.height = area.height.max(1);
    let size = Size::new(area.width as u32, area.height as u32);
    limits::check_board(size, usize::from(pattern.cells.highest_state()) + 1)
        .map_err(|error| io::Error::other(format!("{error}; save it as .rle")))?;
    writeln!(out, "{} {}", area.height, area.width)?;
    let mut written = 0;
    let mut fill_to = |end: u64, state: State| {
        let digits = state.to_string();
        while written < end {
            written += 1;
            out.write_all(digits.as_bytes())?;
            out.write_all(if written % area.width == 0 { b"\n" } else { b" " })?;
        }
        io::Result::Ok(())
    };
    pattern.cells.try_for_each_run(area, |run| {
        let start = run.start.y.abs_diff(area.top) * area.width + run.start.x.abs_diff(area.left);
        fill_to(start, 0)?;
        fill_to(start + run.length, run.state)
    })?;
    fill_to(area.width * area.height, 0)
}
