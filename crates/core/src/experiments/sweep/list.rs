//! The values of a varied parameter, as the user writes them.

use super::range::range;
use crate::base::Error;
use crate::base::error::quoted;

const MOST_VALUES: usize = 10_000;

/// Reads `3,5,8`, `10%,20%`, the inclusive ranges `2..6`, `1%..5%` and `0..1:0.25`, or a mixture.
/// A list that holds a semicolon is split there, so that its values can hold commas.
pub fn parse_list(text: &str) -> Result<Vec<String>, Error> {
    let mistake = |cause: &str| Error::Invalid(format!("the list {} {cause}", quoted(text)));
    let has_semicolons = text.contains(';');
    let items = text.trim().strip_suffix(';').unwrap_or(text);
    let mut values = Vec::new();
    for item in items.split(if has_semicolons { ';' } else { ',' }).map(str::trim) {
        // The rule R5,C0,M1,S34..58,B34..45,NM is no range.
        let is_a_word = item.starts_with(char::is_alphabetic);
        match item.split_once("..") {
            _ if item.is_empty() => return Err(mistake("lacks a value: write 3,5,8 or 2..6")),
            Some(_) if is_a_word && !has_semicolons => {
                return Err(mistake(&format!("has a range that is not of numbers. {COMMAS_HINT}")));
            }
            Some((first, rest)) if !is_a_word => {
                values.extend(range(first, rest).map_err(mistake)?.take(MOST_VALUES + 1))
            }
            _ => values.push(item.to_owned()),
        }
        if values.len() > MOST_VALUES {
            return Err(mistake(&format!("has more than {MOST_VALUES} values")));
        }
    }
    Ok(values)
}

pub(super) const COMMAS_HINT: &str =
    "If a rule holds commas, end each rule with a semicolon, and put the list in quotes";
