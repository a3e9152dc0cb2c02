//! The values of a varied parameter, as the user writes them.

use crate::base::Error;
use crate::base::error::quoted;

const MOST_VALUES: u64 = 10_000;

/// Reads `3,5,8`, `10%,20%`, the inclusive ranges `2..6` and `1%..5%`, or a mixture.
pub(crate) fn parse_list(text: &str) -> Result<Vec<String>, Error> {
    let mistake = |cause: &str| Error::Invalid(format!("the list {} {cause}", quoted(text)));
    let too_long = || mistake(&format!("has more than {MOST_VALUES} values"));
    let mut values = Vec::new();
    for item in text.split(',').map(str::trim) {
        if item.is_empty() {
            return Err(mistake("lacks a value: write 3,5,8 or 2..6"));
        } else if let Some((first, last)) = item.split_once("..") {
            let (first, last, unit) = range(first.trim(), last.trim()).ok_or_else(|| {
                mistake("has a range that does not go up between whole numbers, as 2..6 does")
            })?;
            if last - first >= MOST_VALUES {
                return Err(too_long());
            }
            values.extend((first..=last).map(|value| format!("{value}{unit}")));
        } else {
            values.push(item.to_owned());
        }
        if values.len() as u64 > MOST_VALUES {
            return Err(too_long());
        }
    }
    Ok(values)
}

fn range(first: &str, last: &str) -> Option<(u64, u64, &'static str)> {
    let unit = if last.ends_with('%') { "%" } else { "" };
    let first = first.strip_suffix(unit).unwrap_or(first).parse().ok()?;
    let last = last.strip_suffix(unit)?.parse().ok()?;
    (first <= last).then_some((first, last, unit))
}
