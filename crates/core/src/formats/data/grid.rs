//! A grid as CSV or TSV: a row of values for each row of cells, perhaps with labels around them.

use std::io::{self, Write};
use std::str::FromStr;

use super::sheet::{self, Numbers, Row};
use crate::base::error::quoted;
use crate::base::{Error, Size};
use crate::formats::Fault;
use crate::interface::{DataPart, Raster};

/// Which edges of a CSV grid hold labels, and no data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// Whether the first row is a header.
    pub row: bool,
    /// Whether the first column names or numbers the rows.
    pub column: bool,
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "none" => Ok(Self::default()),
            "row" => Ok(Self { row: true, column: false }),
            "column" => Ok(Self { row: false, column: true }),
            "both" => Ok(Self { row: true, column: true }),
            _ => Err(Error::Invalid(format!("{} is not none, row, column or both", quoted(text)))),
        }
    }
}

pub(super) fn read(
    text: &str,
    part: &DataPart,
    labels: Option<Labels>,
    doubts: &mut Vec<String>,
) -> Result<Raster, Fault> {
    let mut rows = sheet::rows(text)?;
    let first_line = rows[0].line;
    // R's `write.table` gives the column of row names no heading.
    if let [header, next, ..] = &mut rows[..]
        && header.fields.len() + 1 == next.fields.len()
        && header.fields.iter().all(is_a_word)
    {
        header.fields = [""].into_iter().chain(&header.fields).collect();
    }
    sheet::check_widths(&rows)?;
    let mut width = rows[0].fields.len();
    if width > 1 && rows.iter().all(|it| it.fields[width - 1].is_empty()) {
        width -= 1;
        rows.iter_mut().for_each(|it| it.fields.truncate(width));
        doubts.push("every row ends in an empty field, which was left out".into());
    }
    let labels = labels.map_or_else(|| recognise(&rows, part, doubts), Ok)?;
    let (rows, skipped) = (&rows[usize::from(labels.row)..], usize::from(labels.column));
    let size = Size::new((width - skipped) as u32, rows.len() as u32);
    Raster::check_size(size).map_err(Fault::at(first_line))?;
    if let Some(pair) = rows.windows(2).find(|it| width == 1 && it[1].line > it[0].line + 1) {
        let cause =
            "in a single column, a line with no value could be a cell: write NaN, or remove it";
        return Err(Fault::new(pair[0].line + 1, cause));
    }
    let (mut numbers, mut values) = (Numbers::default(), Vec::new());
    for Row { line, fields } in rows {
        for (nth, field) in fields.iter().enumerate().skip(skipped) {
            values.push(numbers.read::<f32>(field, *line, || format!("in column {}", nth + 1))?);
        }
    }
    doubts.extend(numbers.doubt());
    Raster::new(size, values).map_err(Fault::at(first_line))
}

fn is_a_word(field: &str) -> bool {
    // A field that starts like a number is a mistake in one, and must not pass for a label.
    sheet::number::<f32>(field).is_none()
        && !field.trim_start_matches(['-', '+', '.']).starts_with(|it: char| it.is_ascii_digit())
}

/// Whether the fields count up from 0 or 1.
fn counts(fields: &[&str]) -> bool {
    let from = |first: usize| (first..).zip(fields).all(|(nth, it)| it.parse() == Ok(nth));
    !fields.is_empty() && (from(0) || from(1))
}

/// Finds the labels. Numbers that only might be labels stay data, with a warning. If all the other
/// values have fractions, that would most likely be wrong, and the user has to choose.
fn recognise(rows: &[Row], part: &DataPart, doubts: &mut Vec<String>) -> Result<Labels, Fault> {
    let top: Vec<_> = rows[0].fields.iter().collect();
    let left: Vec<_> = rows.iter().map(|it| &it.fields[0]).collect();
    let are_words = |fields: &[&str]| !fields.is_empty() && fields.iter().all(|it| is_a_word(it));
    let has_a_corner = top[0].is_empty() || is_a_word(top[0]);
    let row = are_words(&top)
        || (has_a_corner && are_words(&top[1..]))
        || (has_a_corner && counts(&top[1..]) && (counts(&left[1..]) || are_words(&left[1..])));
    let (left, body) = (&left[usize::from(row)..], &rows[usize::from(row)..]);
    let column = top.len() > 1 && (are_words(left) || (row && top[0].is_empty()));
    let column = column || (row && top.len() > 1 && !are_words(&top[1..]));
    let top = &top[usize::from(column)..];

    // A line of labels is not repeated by the next one, as the values of a slope are.
    let is_repeated_below = body.get(1).is_none_or(|it| it.fields == body[0].fields);
    let is_repeated_beside =
        body.iter().all(|it| it.fields.get(1).is_none_or(|x| *x == it.fields[0]));
    let has_only_a_gap = |fields: &[&str]| {
        fields.len() > 2 && fields[0].is_empty() && fields[1..].iter().all(|it| !it.is_empty())
    };
    let could_be_both = !row && !column && has_only_a_gap(top) && has_only_a_gap(left);
    let could_count = |fields: &[&str]| fields.len() > 1 && counts(fields);
    let could_be_row = !row && could_count(top) && !is_repeated_below;
    let could_be_column = !column && could_count(left) && !is_repeated_beside;
    let (what, choice) = match (could_be_row, could_be_column) {
        (true, false) => ("row", if column { "both" } else { "row" }),
        (false, true) => ("column", if row { "both" } else { "column" }),
        (false, false) if !could_be_both => return Ok(Labels { row, column }),
        _ => ("row and column", "both"),
    };
    let as_data = if row {
        "row"
    } else if column {
        "column"
    } else {
        "none"
    };
    let advice = format!(
        "Choose with --labels {part}={choice} or --labels {part}={as_data}, or in the window under Labels"
    );
    let inner = body.iter().skip(1).flat_map(|it| it.fields.iter().skip(1));
    let mut inner = inner.filter(|it| !sheet::is_missing(it)).peekable();
    if !could_be_both && inner.peek().is_some() && inner.all(|it| it.contains(['.', ','])) {
        let cause = format!("the first {what} could be labels or data. {advice}");
        return Err(Fault::new(rows[0].line, cause));
    }
    doubts.push(format!("the first {what} could be labels, and was read as data. {advice}"));
    Ok(Labels { row, column })
}

/// Writes the shortest digits that give each value back, with NaN for no data.
pub(super) fn write(raster: &Raster, delimiter: char, out: &mut dyn Write) -> io::Result<()> {
    write_rows(raster, delimiter, "NaN", out)
}

pub(super) fn write_rows(
    raster: &Raster,
    delimiter: char,
    no_data: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    for row in raster.rows() {
        for (nth, value) in row.iter().enumerate() {
            let end = if nth + 1 == row.len() { '\n' } else { delimiter };
            match value.is_nan() {
                true => write!(out, "{no_data}{end}")?,
                false => write!(out, "{value}{end}")?,
            }
        }
    }
    Ok(())
}
