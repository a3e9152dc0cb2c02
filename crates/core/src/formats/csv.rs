//! CSV, as spreadsheets and pandas read it. Every table that casimulator writes goes through here.

pub mod digits;

use std::iter::once;

use rustc_hash::FxHashSet;

use self::digits::without_noise;
use crate::base::Generation;
use crate::interface::{Quantity, Series};

/// One line of CSV, with its line feed.
pub(crate) fn line(fields: impl IntoIterator<Item = impl ToString>) -> String {
    // Some spreadsheets split at a semicolon. As the comment sign, it gets its field quoted.
    let mut writer =
        csv::WriterBuilder::new().comment(Some(b';')).buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(fields.into_iter().map(|field| escaped(field.to_string())));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// The header of a table with a row for each generation.
pub fn series_header(series: &[Series]) -> String {
    line(with_series(vec!["generation".into()], series))
}

/// The row for one generation, to go under [`series_header`].
pub fn series_row(generation: Generation, values: impl Iterator<Item = Quantity>) -> String {
    series_row_with_gaps(generation, values.map(Some))
}

/// Like [`series_row`], with an empty field for each series that has no value there.
pub fn series_row_with_gaps(
    generation: Generation,
    values: impl Iterator<Item = Option<Quantity>>,
) -> String {
    line(once(generation.to_string()).chain(values.map(|it| it.map(field).unwrap_or_default())))
}

/// The headings `first`, and then one for each series.
pub(crate) fn with_series(first: Vec<String>, series: &[Series]) -> Vec<String> {
    let names = distinct(series.iter().map(|it| it.name.clone()), &first, "current_");
    [first, names].concat()
}

/// Headings for `names`, which differ from each other and from `others` in more than letter case.
/// A name that is among `others` gets the prefix, and one that is still taken gets a number.
pub(crate) fn distinct(
    names: impl Iterator<Item = String>,
    others: &[String],
    prefix: &str,
) -> Vec<String> {
    let key = |name: &String| escaped(name.to_lowercase());
    let others: FxHashSet<_> = others.iter().map(key).collect();
    let mut taken = others.clone();
    // Free names are reserved first, so that a made-up name never displaces one.
    let names: Vec<_> = names.map(|name| (taken.insert(key(&name)), name)).collect();
    let heading = |(is_free, name): (bool, String)| {
        if is_free {
            return name;
        }
        let stem = if others.contains(&key(&name)) { format!("{prefix}{name}") } else { name };
        let numbered = (2..).map(|nth| format!("{stem}_{nth}"));
        once(stem.clone()).chain(numbered).find(|it| taken.insert(key(it))).unwrap_or_default()
    };
    names.into_iter().map(heading).collect()
}

pub(crate) fn field(value: Quantity) -> String {
    match value {
        Quantity::Count(count) => count.to_string(),
        Quantity::Real(number) => without_noise(number).to_string(),
    }
}

pub(super) fn escaped(mut text: String) -> String {
    let is_negative_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    // A spreadsheet would take these for the start of a formula.
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_negative_number {
        text.insert(0, '\'');
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let fields = ["=1+1", "-0.5", "-A1", "-inf", "a,b", "say \"so\"", ""];
        assert_eq!(super::line(fields), "'=1+1,-0.5,'-A1,'-inf,\"a,b\",\"say \"\"so\"\"\",\n");
    }

    #[test]
    fn a_semicolon_starts_no_new_field() {
        assert_eq!(super::line(["a;=1", "b"]), "\"a;=1\",b\n");
    }

    #[test]
    fn no_heading_comes_twice() {
        let names = ["Seed", "new_seed", "wire", "Wire", "=a", "'=a"].map(String::from);
        assert_eq!(
            super::distinct(names.into_iter(), &["seed".into()], "new_"),
            ["new_Seed_2", "new_seed", "wire", "Wire_2", "=a", "'=a_2"]
        );
    }
}
