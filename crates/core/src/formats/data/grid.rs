//! A grid as CSV or TSV: a row of values for each row of cells, perhaps with labels around them.

use std::io::{self, Write};
use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::DataFormat;
use super::sheet::{self, Limits, Numbers, Row};
use crate::base::error::quoted;
use crate::base::{Error, Size};
use crate::formats::Fault;
use crate::interface::{DataPart, Raster};

/// The largest grid, with its labels and an empty field at the end of each row.
const LIMITS: Limits = Limits {
    rows: Raster::LONGEST_SIDE as usize + 1,
    columns: Raster::LONGEST_SIDE as usize + 2,
    in_words: "the limit for a side is 8192 cells",
};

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
    (text, format): (&str, DataFormat),
    part: &DataPart,
    labels: Option<Labels>,
    doubts: &mut Vec<String>,
) -> Result<Raster, Fault> {
    let mut rows = sheet::rows(text, format, &LIMITS)?;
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
        doubts.push("every row ends in an empty field, which was left out. For a last column with no data, write NaN".into());
    }
    let is_chosen = labels.is_some();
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
            let value = numbers.read::<f32>(field, *line, || format!("in column {}", nth + 1));
            values.push(value.map_err(|fault| match (nth == 0 || *line == first_line) && !is_chosen {
                true => {
                    let advice = format!("If it is a label, say so with --labels {part}=row, column or both, or in the window under Labels");
                    Fault::new(*line, format!("{}. {advice}", fault.cause))
                }
                false => fault,
            })?);
        }
    }
    doubts.extend(numbers.doubt());
    Raster::new(size, values).map_err(Fault::at(first_line))
}

fn is_a_word(field: &str) -> bool {
    // A mistake in a number, or a spreadsheet's #REF!, must not pass for a label.
    let starts_badly = |it: char| it.is_ascii_digit() || it == '#';
    sheet::number::<f32>(field).is_none()
        && field.contains(char::is_alphabetic)
        && !field.trim_start_matches(['-', '+', '.']).starts_with(starts_badly)
}

/// Labels differ from each other. A word that is repeated stands for a missing value.
fn are_words(fields: &[&str]) -> bool {
    let mut seen = FxHashSet::default();
    !fields.is_empty() && fields.iter().all(|it| is_a_word(it) && seen.insert(it))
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
    let has_a_corner = top[0].is_empty() || is_a_word(top[0]);
    let row = are_words(&top)
        || (top[0].is_empty() && are_words(&top[1..]))
        || (has_a_corner && counts(&top[1..]) && (counts(&left[1..]) || are_words(&left[1..])));
    let (left, body) = (&left[usize::from(row)..], &rows[usize::from(row)..]);
    let column = top.len() > 1 && (are_words(left) || (row && top[0].is_empty()));
    let column = column || (row && top.len() > 1 && !are_words(&top[1..]));
    let top = &top[usize::from(column)..];

    let has_only_a_gap = |fields: &[&str]| {
        fields.len() > 2 && fields[0].is_empty() && fields[1..].iter().all(|it| !it.is_empty())
    };
    let could_be_both = !row && !column && has_only_a_gap(top) && has_only_a_gap(left);
    let could_count = |fields: &[&str]| fields.len() > 1 && counts(fields);
    let could_be_row = !row && could_count(top);
    let could_be_column = !column && could_count(left);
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
    let (values, width) = (raster.values(), raster.size().width as usize);
    let counts = |by: usize, length: usize| {
        let line = values.iter().step_by(by).take(length).zip(0..);
        length > 1 && line.into_iter().all(|(&it, nth)| it == values[0] + nth as f32)
    };
    // With a decimal point in it, a first row or column that counts up is not taken for labels.
    let could_be_labels =
        matches!(values[0], 0.0 | 1.0) && (counts(1, width) || counts(width, values.len() / width));
    write_rows(raster, delimiter, ("NaN", if could_be_labels { ".0" } else { "" }), out)
}

/// `first_decimals` follows the first value.
pub(super) fn write_rows(
    raster: &Raster,
    delimiter: char,
    (no_data, mut first_decimals): (&str, &str),
    out: &mut dyn Write,
) -> io::Result<()> {
    for row in raster.rows() {
        for (nth, value) in row.iter().enumerate() {
            let end = if nth + 1 == row.len() { '\n' } else { delimiter };
            match value.is_nan() {
                true => write!(out, "{no_data}{end}")?,
                false => write!(out, "{value}{}{end}", std::mem::take(&mut first_decimals))?,
            }
        }
    }
    Ok(())
}
