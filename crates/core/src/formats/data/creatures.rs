//! A table of creatures, with a header and a row for each.

use std::io::{self, Write};

use super::DataFormat;
use super::sheet::{self, Limits, Numbers, Row};
use crate::base::Generation;
use crate::base::error::quoted;
use crate::formats::{Fault, csv};
use crate::interface::Creatures;

/// The columns that are not numbers which a creature carries.
const COLUMNS: [&str; 6] = ["generation", "id", "kind", "x", "y", "heading"];
/// This goes before the name of a carried number that is one of the [`COLUMNS`].
const OWN: &str = "own_";
const LIMITS: Limits =
    Limits { rows: 1 << 23, columns: 64, in_words: "the limits are 2^23 rows and 64 columns" };

pub(super) fn read(
    text: &str,
    format: DataFormat,
    doubts: &mut Vec<String>,
) -> Result<Creatures, Fault> {
    let mut rows = sheet::rows(text, format, &LIMITS)?;
    // A spreadsheet keeps its empty rows.
    rows.retain(|row| row.fields.iter().any(|it| !it.is_empty()));
    sheet::check_widths(&rows)?;
    let (header, rows) = rows.split_first().ok_or_else(|| Fault::new(1, "the table is empty"))?;
    let names = headings(header, rows)?;
    let place = |name: &str| names.iter().position(|it| it == name);
    let [generation, id, kind, x, y, heading] = COLUMNS.map(place);
    let (Some(kind), Some(x), Some(y)) = (kind, x, y) else {
        let lacking = ["kind", "x", "y"].into_iter().find(|it| place(it).is_none());
        return Err(Fault::new(
            header.line,
            format!(
                "there is no column {}: a table of creatures starts with a header that has kind, x and y",
                lacking.unwrap_or_default()
            ),
        ));
    };
    let mut rows = Vec::from_iter(rows);
    let mut last = None;
    if let Some(column) = generation {
        let generations = wholes::<Generation>(&rows, column, "generation")?;
        last = generations.iter().copied().max();
        let mut are_last = generations.iter().map(|&it| Some(it) == last);
        rows.retain(|_| are_last.next() == Some(true));
        doubts.extend(last.filter(|_| rows.len() < generations.len()).map(|last| {
            format!("the table has several generations, and only the last, {last}, was loaded")
        }));
    }
    let (mut numbers, names) = (Numbers::default(), &names);
    let mut places = |column| values::<f64>(&rows, column, names, &mut numbers);
    let mut all =
        Creatures { x: places(x)?, y: places(y)?, generation: last, ..Creatures::default() };
    all.headings = heading.map(|it| values(&rows, it, names, &mut numbers)).transpose()?;
    all.ids = id.map(|column| wholes(&rows, column, "id")).transpose()?;
    for (column, name) in names.iter().enumerate() {
        if !name.is_empty() && !COLUMNS.contains(&name.as_str()) {
            let name = name.strip_prefix(OWN).filter(|it| COLUMNS.contains(it)).unwrap_or(name);
            let values = values(&rows, column, names, &mut numbers).map_err(|it| {
                let advice = "A further column must be a number that the creatures carry";
                Fault::new(it.line, format!("{}. {advice}", it.cause))
            })?;
            all.numbers.push((name.into(), values));
        }
    }
    all.kinds = rows.iter().map(|row| row.fields[kind].into()).collect();
    all.lines = [header.line].into_iter().chain(rows.iter().map(|row| row.line)).collect();
    doubts.extend(numbers.doubt());
    Ok(all)
}

/// The columns' names in lower case. An empty one is that of row numbers, or of an empty column.
fn headings(header: &Row, rows: &[Row]) -> Result<Vec<String>, Fault> {
    let refuse = |cause: String| Err(Fault::new(header.line, cause));
    let names: Vec<_> = header.fields.iter().map(str::to_lowercase).collect();
    for (nth, name) in names.iter().enumerate().skip(1) {
        if name.is_empty() && rows.iter().any(|row| !row.fields[nth].is_empty()) {
            return refuse(format!("column {} has values, and no name", nth + 1));
        } else if !name.is_empty() && names[..nth].contains(name) {
            return refuse(format!("there are two columns called {}", quoted(name)));
        }
    }
    Ok(names)
}

fn values<T: std::str::FromStr + From<f32> + Into<f64> + Copy>(
    rows: &[&Row],
    column: usize,
    names: &[String],
    numbers: &mut Numbers,
) -> Result<Vec<T>, Fault> {
    let place = || format!("under {}", quoted(&names[column]));
    rows.iter().map(|row| numbers.read(&row.fields[column], row.line, place)).collect()
}

fn wholes<T: std::str::FromStr>(rows: &[&Row], column: usize, name: &str) -> Result<Vec<T>, Fault> {
    let whole = |row: &&Row| {
        let field = &row.fields[column];
        // pandas writes 7.0 once a column has been through a calculation.
        field.strip_suffix(".0").unwrap_or(field).parse().map_err(|_| {
            let cause =
                format!("{} under \"{name}\" is not a whole number from 0 up", quoted(field));
            Fault::new(row.line, cause)
        })
    };
    rows.iter().map(whole).collect()
}

pub(super) fn write(
    all: &Creatures,
    delimiter: u8,
    has_a_header: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    all.check_lengths().map_err(io::Error::other)?;
    let mut writer = ::csv::WriterBuilder::new();
    // Some spreadsheets split at a semicolon. As the comment sign, it gets its field quoted.
    let mut writer = writer.delimiter(delimiter).comment(Some(b';')).from_writer(out);
    if has_a_header {
        let are_there =
            [all.generation.is_some(), all.ids.is_some(), true, true, true, all.headings.is_some()];
        let fixed = COLUMNS.iter().zip(are_there).filter(|it| it.1).map(|it| it.0.to_string());
        let own = all.numbers.iter().map(|it| it.0.to_string());
        let own = csv::distinct(own, &COLUMNS.map(String::from), OWN);
        writer.write_record(fixed.chain(own).map(csv::escaped))?;
    }
    let field = |value: f32| if value.is_nan() { String::new() } else { value.to_string() };
    for (nth, kind) in all.kinds.iter().enumerate() {
        let fixed = [
            all.generation.map(|it| it.to_string()),
            all.ids.as_ref().map(|it| it[nth].to_string()),
            Some(csv::escaped(kind.to_string())),
            Some(all.x[nth].to_string()),
            Some(all.y[nth].to_string()),
            all.headings.as_ref().map(|it| field(it[nth])),
        ];
        let own = all.numbers.iter().map(|it| field(it.1[nth]));
        writer.write_record(fixed.into_iter().flatten().chain(own))?;
    }
    writer.flush()
}
