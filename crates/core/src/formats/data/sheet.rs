//! Splits a text into rows and fields, and reads numbers as spreadsheets, R and pandas write them.

use csv::StringRecord;

use super::DataFormat;
use crate::base::error::{counted, quoted};
use crate::formats::{Fault, text};
use crate::interface::Raster;

/// What programs write for a value that is missing.
const NO_DATA: [&str; 7] = ["", "na", "nan", "-nan", "n/a", "#n/a", "null"];

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) fields: StringRecord,
}

/// A row that starts with a spreadsheet's `#DIV/0!`, `#N/A` or `####` is no comment.
fn is_a_comment(line: &str) -> bool {
    let first = line.split([',', ';', '\t']).next().unwrap_or_default();
    let word = first.split(' ').next().unwrap_or_default();
    let is_an_error = is_missing(word) || word.ends_with(['!', '?']) && word == word.to_uppercase();
    let is_a_banner = line.chars().all(|it| it == '#');
    let has_words = first.contains(|it: char| it.is_lowercase() || it.is_whitespace());
    line.starts_with('#') && (is_a_banner || (has_words && !is_an_error))
}

/// The most rows and columns in a text, and what to say of one that has more.
pub(super) struct Limits {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) in_words: &'static str,
}

/// The rows that are neither empty lines nor comments. There is at least one.
pub(super) fn rows(text: &str, format: DataFormat, most: &Limits) -> Result<Vec<Row>, Fault> {
    let is_filled = |line: &text::Line<'_>| !line.text.is_empty() || line.raw.contains('\t');
    let mut lines =
        text::lines(text).filter(|it| is_filled(it) && !is_a_comment(it.text)).peekable();
    // Excel takes its delimiter from such a line.
    let declared = |line: &text::Line<'_>| {
        text::after(line.raw.trim_matches([' ', '"']), "sep=").and_then(|it| it.bytes().next())
    };
    let declared = lines.next_if(|it| declared(it).is_some()).and_then(|it| declared(&it));
    // What stands between quotation marks belongs to a field.
    let bare = lines.clone().take(20).flat_map(|it| it.raw.split('"').step_by(2));
    let has = |sign: &u8| bare.clone().any(|it| it.contains(char::from(*sign)));
    let signs: &[u8] = if format == DataFormat::Tsv { b"\t" } else { b"\t;," };
    let delimiter = declared.or_else(|| signs.iter().copied().find(has));
    let too_many = |what: &str| format!("there are too many {what}: {}", most.in_words);
    let (mut joined, mut numbers) = (String::new(), Vec::new());
    for line in lines {
        if numbers.len() == most.rows {
            return Err(Fault::new(line.number, too_many("rows")));
        } else if line.raw.len() > 1 << 20 {
            return Err(Fault::new(line.number, "the line is longer than the limit of 1 MiB"));
        }
        match delimiter {
            Some(_) => joined.push_str(line.raw),
            None => joined.push_str(&Vec::from_iter(line.text.split_whitespace()).join("\t")),
        }
        joined.push('\n');
        numbers.push(line.number);
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All);
    let reader = reader.delimiter(delimiter.unwrap_or(b'\t')).from_reader(joined.as_bytes());
    let mut rows = Vec::new();
    for (fields, line) in reader.into_records().zip(numbers) {
        let fields = fields.map_err(Fault::at(line))?;
        if fields.as_slice().contains('\n') {
            return Err(Fault::new(line, "a quotation mark is not closed on its line"));
        } else if fields.len() > most.columns {
            return Err(Fault::new(line, too_many("columns")));
        }
        rows.push(Row { line, fields });
    }
    if rows.is_empty() { Err(Fault::new(1, "the file has no values")) } else { Ok(rows) }
}

/// Refuses a row that has another number of fields than the first.
pub(super) fn check_widths(rows: &[Row]) -> Result<(), Fault> {
    let Some(first) = rows.first() else { return Ok(()) };
    rows.iter().find(|it| it.fields.len() != first.fields.len()).map_or(Ok(()), |row| {
        let [own, wanted] = [row, first].map(|it| it.fields.len() as u64);
        let (own, line) = (counted(own, "value"), first.line);
        Err(Fault::new(row.line, format!("this row has {own}, and line {line} has {wanted}")))
    })
}

pub(super) fn is_missing(field: &str) -> bool {
    NO_DATA.iter().any(|it| it.eq_ignore_ascii_case(field))
}

/// A field's value, or NaN if it has none. `None` means that it is no number.
pub(super) fn number<T: std::str::FromStr + From<f32>>(field: &str) -> Option<T> {
    match field.parse() {
        Ok(value) => Some(value),
        Err(_) if is_missing(field) => Some(f32::NAN.into()),
        Err(_) if field.eq_ignore_ascii_case("true") => Some(1.0.into()),
        Err(_) if field.eq_ignore_ascii_case("false") => Some(0.0.into()),
        Err(_) => field.replace(',', ".").replace('−', "-").parse().ok(),
    }
}

/// Reads the numbers of one file, which must agree on their decimal mark.
#[derive(Default)]
pub(super) struct Numbers {
    /// The decimal mark, and the line that first has it.
    mark: Option<(char, usize)>,
    /// Whether a number has shown that a comma does not part thousands, as 1,5 does.
    is_sure: bool,
    example: String,
}

impl Numbers {
    /// `place` names the field within its line.
    pub(super) fn read<T: std::str::FromStr + From<f32> + Into<f64> + Copy>(
        &mut self,
        field: &str,
        line: usize,
        place: impl Fn() -> String,
    ) -> Result<T, Fault> {
        let fault =
            |cause: &str| Fault::new(line, format!("{} {} {cause}", quoted(field), place()));
        let value: T = number(field).ok_or_else(|| fault("is not a number"))?;
        if (value.into() as f32).abs() > Raster::LARGEST_VALUE {
            return Err(fault("is beyond ±1e30, the limit"));
        }
        let Some(at) = field.find(['.', ',']) else { return Ok(value) };
        let own = char::from(field.as_bytes()[at]);
        let (mark, first) = *self.mark.get_or_insert((own, line));
        if mark != own {
            let [own, other] = if own == '.' { ["point", "comma"] } else { ["comma", "point"] };
            return Err(fault(&format!(
                "has a {own}, and line {first} has a decimal {other}: use one mark, and none between thousands"
            )));
        } else if !self.is_sure {
            let whole = field[..at].trim_start_matches('-');
            self.is_sure =
                mark == '.' || field.len() != at + 4 || whole.len() > 3 || whole.starts_with('0');
            field.clone_into(&mut self.example);
        }
        Ok(value)
    }

    /// The warning for a file whose every comma could part thousands.
    pub(super) fn doubt(&self) -> Option<String> {
        self.mark.filter(|_| !self.is_sure).map(|_| {
            format!(
                "{} was read with a decimal comma. If its commas part thousands, save the file without them",
                quoted(&self.example)
            )
        })
    }
}
