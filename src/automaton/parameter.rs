//! Parameters: described with types, so that the window can choose a control, and set as text,
//! which is what flags and files hold.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::error::quoted;
use crate::base::{Error, State};

/// Something that the user can adjust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// What `--set` takes: `aunt-breed`.
    pub name: &'static str,
    /// One sentence on what it does.
    pub about: &'static str,
    /// What it governs.
    pub role: Role,
    /// Its value now.
    pub value: Value,
    /// A consequence of that value which may surprise the user.
    pub caution: Option<&'static str>,
}

impl Parameter {
    /// Describes a parameter.
    pub fn new(name: &'static str, about: &'static str, role: Role, value: Value) -> Self {
        Self { name, about, role, value, caution: None }
    }
}

/// What a parameter governs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// How the board steps.
    Rule,
    /// How much of this state a random start holds.
    Start(State),
    /// How the steps are computed. It changes no result.
    Engine,
    /// How the cells are drawn. It changes no result.
    Look,
}

/// A parameter's value, with the values that it could take instead. As text, it is what
/// [`set_parameter`](super::CellularAutomaton::set_parameter) takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number within a range.
    Whole(u32, RangeInclusive<u32>),
    /// A number of cells.
    Amount(Amount),
    /// One of a few words.
    Choice(&'static str, &'static [&'static str]),
    /// A rule string.
    Rule(String),
    /// Which of the digits from 0 up to the second number are chosen: bit `n` for `n`. As text, `36`.
    Digits(u16, u32),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value, _) => value.fmt(f),
            Self::Amount(amount) => amount.fmt(f),
            Self::Choice(word, _) => word.fmt(f),
            Self::Rule(text) => text.fmt(f),
            Self::Digits(chosen, highest) => (0..=*highest)
                .filter(|digit| chosen >> digit & 1 == 1)
                .try_for_each(|digit| digit.fmt(f)),
        }
    }
}

/// A number of cells: `100`, or `25%` of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount {
    /// So many cells.
    Count(u64),
    /// From 0 to 100.
    Percent(f64),
}

impl Amount {
    pub(crate) fn count_of(self, cells: u64) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => (cells as f64 * percent / 100.0).round() as u64,
        }
    }

    pub(crate) fn percent_of(self, cells: u64) -> f64 {
        match self {
            Self::Count(count) => count as f64 * 100.0 / cells as f64,
            Self::Percent(percent) => percent,
        }
    }

    pub(crate) fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let amount = match text.trim().strip_suffix('%') {
            Some(percent) => parse_within(percent, &(0.0..=100.0)).map(Self::Percent),
            None => text.trim().parse().ok().map(Self::Count),
        };
        amount.ok_or_else(|| mistake(name, "a count, or a share from 0% to 100%", text))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

fn parse_within<T: FromStr + PartialOrd>(text: &str, range: &RangeInclusive<T>) -> Option<T> {
    text.trim().parse().ok().filter(|value| range.contains(value))
}

fn mistake(name: &str, wanted: &str, text: &str) -> Error {
    Error::Invalid(format!("{name} must be {wanted}, not {}", quoted(text)))
}

pub(crate) fn parse_whole(
    name: &str,
    text: &str,
    range: RangeInclusive<u32>,
) -> Result<u32, Error> {
    let wanted = format!("a whole number from {} to {}", range.start(), range.end());
    parse_within(text, &range).ok_or_else(|| mistake(name, &wanted, text))
}

pub(crate) fn parse_digits(name: &str, text: &str, highest: u32) -> Result<u16, Error> {
    let chosen = text
        .trim()
        .chars()
        .try_fold(0, |chosen, digit| Some(chosen | 1 << digit.to_digit(highest + 1)?));
    chosen.ok_or_else(|| mistake(name, &format!("a list of digits from 0 to {highest}"), text))
}

/// The place of `text` among `words`.
pub(crate) fn parse_choice(name: &str, text: &str, words: &[&str]) -> Result<usize, Error> {
    let found = words.iter().position(|word| word.eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| mistake(name, &words.join(" or "), text))
}

pub(crate) fn unknown_parameter(name: &str, known: &[Parameter]) -> Error {
    let names: Vec<_> = known.iter().map(|parameter| parameter.name).collect();
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    Error::Invalid(format!("there is no parameter {}; this rule has {names}", quoted(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_a_count_or_a_share() {
        assert_eq!(Amount::parse("ants", "100"), Ok(Amount::Count(100)));
        assert_eq!(Amount::parse("ants", "1.25%").unwrap().count_of(400), 5);
        for text in ["101%", "-1", "NaN%", "0.5", ""] {
            assert!(Amount::parse("ants", text).is_err(), "{text}");
        }
    }
}
