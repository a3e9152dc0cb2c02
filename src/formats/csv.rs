//! CSV, as spreadsheets and pandas read it. Every table that casimulator writes goes through here.

use crate::automaton::{Quantity, Series};
use crate::base::Generation;

/// One row, with its line's end.
pub(crate) fn line(fields: impl IntoIterator<Item = impl ToString>) -> String {
    let fields: Vec<_> = fields.into_iter().map(|field| escaped(field.to_string())).collect();
    fields.join(",") + "\n"
}

/// The header of a table with a row for each generation.
pub(crate) fn series_header(series: &[Series]) -> String {
    line(["generation"].into_iter().chain(series.iter().map(|series| series.name.as_str())))
}

pub(crate) fn series_row(generation: Generation, values: impl Iterator<Item = Quantity>) -> String {
    line([Quantity::Count(generation)].into_iter().chain(values))
}

fn escaped(mut text: String) -> String {
    let is_negative_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    // A spreadsheet would take these for the start of a formula.
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_negative_number {
        text.insert(0, '\'');
    }
    match text.contains([',', ';', '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let fields = ["=1+1", "-0.5", "-A1", "-inf", "a,b", "say \"so\"", ""];
        assert_eq!(super::line(fields), "'=1+1,-0.5,'-A1,'-inf,\"a,b\",\"say \"\"so\"\"\",\n");
    }
}
