//! The values of a varied parameter, as the user writes them.

use crate::base::Error;
use crate::base::error::quoted;

const MOST_VALUES: usize = 10_000;
/// Of a range's numbers, so that all fit an `i128` at the same scale.
const MOST_DECIMALS: usize = 15;

/// Reads `3,5,8`, `10%,20%`, the inclusive ranges `2..6`, `1%..5%` and `0..1:0.25`, or a mixture.
/// A list that holds a semicolon is split there, so that its values can hold commas.
pub(crate) fn parse_list(text: &str) -> Result<Vec<String>, Error> {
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

/// It counts in whole multiples of the last decimal place, so that 0.1 and 0.2 make 0.3.
fn range(first: &str, rest: &str) -> Result<impl Iterator<Item = String>, &'static str> {
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let unit = if last.trim().ends_with('%') { "%" } else { "" };
    let texts = [first, last, step.unwrap_or("1")].map(str::trim);
    let texts = texts.map(|text| text.strip_suffix(unit).unwrap_or(text));
    let decimals_of = |text: &str| text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let decimals = texts.into_iter().map(decimals_of).max().unwrap_or(0);
    match texts.map(|text| scaled(text, decimals)) {
        [Some(_), Some(_), _] if decimals > 0 && step.is_none() => {
            Err("has a range of real numbers that needs a step, as in 0.5..0.7:0.05")
        }
        [Some(first), Some(last), Some(step @ 1..)] if first <= last => {
            let numbers = (0..=(last - first) / step).map(move |nth| first + nth * step);
            Ok(numbers.map(move |number| unscaled(number, decimals) + unit))
        }
        _ => Err("has a range that does not go up between two numbers, as 2..6 and 0..1:0.25 do"),
    }
}

/// The number times 10 to the power of `decimals`.
fn scaled(text: &str, decimals: usize) -> Option<i128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_plain = text.ends_with(|last: char| last.is_ascii_digit())
        && fraction.bytes().all(|byte| byte.is_ascii_digit());
    let fits = decimals <= MOST_DECIMALS && whole.len() <= 20;
    (is_plain && fits).then(|| format!("{whole}{fraction:0<decimals$}").parse().ok())?
}

fn unscaled(number: i128, decimals: usize) -> String {
    let digits = format!("{:01$}", number.unsigned_abs(), decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let text = format!("{}{whole}.{fraction}", if number < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').into()
}
