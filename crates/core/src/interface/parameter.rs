//! Parameters and their typed values. The text of a flag or a file becomes a value here, and
//! nowhere else.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::RuleText;
use crate::base::error::quoted;
use crate::base::{Colour, Error, Name, State};

/// Something that the user can adjust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The name that `--set` takes, such as `aunt-breed`.
    pub name: Name,
    /// One sentence on what the parameter does.
    pub about: Name,
    /// What the parameter governs.
    pub role: Role,
    /// The current value.
    pub value: Value,
    /// The value until the user sets another.
    pub default: Value,
    /// A consequence of the current value that may surprise the user.
    pub caution: Option<&'static str>,
    /// Whether a real value is a share, which is shown as `2%` and can be typed that way.
    pub is_percent: bool,
}

impl Parameter {
    /// The name of the parameter that takes another rule, or a new text.
    pub const RULE: &str = "rule";

    /// Whether the parameter only shapes a random start.
    pub fn is_a_share(&self) -> bool {
        matches!(self.role, Role::Start(_))
    }

    /// Describes a parameter that has its default value. A
    /// [`ParameterTable`](super::ParameterTable) makes these.
    pub fn new(name: impl Into<Name>, about: impl Into<Name>, role: Role, value: Value) -> Self {
        let (name, about) = (name.into(), about.into());
        Self { name, about, role, default: value.clone(), value, caution: None, is_percent: false }
    }

    /// Whether the parameter has its default value.
    pub fn is_at_default(&self) -> bool {
        self.value == self.default
    }

    /// Whether two names mean the same parameter. Letter case does not count, and `-` is like `_`.
    pub fn are_namesakes(one: &str, other: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace('-', "_");
        one == other || plain(one) == plain(other)
    }

    /// Finds a parameter by name, ignoring letter case and taking `-` for `_`. The error lists the
    /// known names.
    pub fn find(name: &str, mut known: Vec<Self>) -> Result<Self, Error> {
        match known.iter().position(|parameter| Self::are_namesakes(&parameter.name, name)) {
            Some(nth) => Ok(known.swap_remove(nth)),
            None => Err(unknown_parameter(name, &known)),
        }
    }

    /// Reads a value for this parameter, as typed on a command line.
    pub fn parse(&self, text: &str) -> Result<Value, Error> {
        let typed = text.trim();
        let value = match &self.value {
            Value::Whole(_, range) => {
                // Spreadsheets and NumPy give whole numbers a decimal point.
                let whole = typed.strip_suffix(".0").unwrap_or(typed).parse().ok();
                whole.map(|it| Value::Whole(it, range.clone()))
            }
            Value::Real(_, range)
                if let Some(percent) = typed.strip_suffix('%')
                    && self.is_percent =>
            {
                percent
                    .trim()
                    .parse()
                    .ok()
                    .map(|it| Value::Real(share_of_percent(it), range.clone()))
            }
            Value::Real(_, range) => typed.parse().ok().map(|it| Value::Real(it, range.clone())),
            Value::Amount(_) => Amount::parse(typed).map(Value::Amount),
            Value::Choice(_, words) => (words.iter().find(|word| word.eq_ignore_ascii_case(typed)))
                .map(|word| Value::Choice(word.clone(), words.clone())),
            Value::Digits(_, highest) => (typed.chars())
                .try_fold(0, |chosen, digit| Some(chosen | 1 << digit.to_digit(10)?))
                .map(|chosen| Value::Digits(chosen, *highest)),
            Value::Rule(_) | Value::RuleFile(_) => Some(Value::Rule(typed.into())),
            Value::Colours(_) => parse_colours(typed).map(Value::Colours),
        };
        value.filter(|value| self.takes(value)).ok_or_else(|| self.refusal(text))
    }

    /// Refuses a value of another type, or outside the range.
    pub fn check(&self, value: &Value) -> Result<(), Error> {
        if self.takes(value) { Ok(()) } else { Err(self.refusal(&value.to_string())) }
    }

    fn takes(&self, value: &Value) -> bool {
        match (&self.value, value) {
            (Value::Whole(_, range), Value::Whole(number, _)) => range.contains(number),
            (Value::Real(_, range), Value::Real(number, _)) => range.contains(number),
            (Value::Amount(_), Value::Amount(Amount::Percent(percent))) => {
                (0.0..=100.0).contains(percent)
            }
            (Value::Choice(_, words), Value::Choice(word, _)) => words.contains(word),
            (Value::Digits(_, highest), Value::Digits(chosen, _)) => {
                chosen.unbounded_shr(*highest) <= 1
            }
            (Value::Amount(_), Value::Amount(_))
            | (Value::Colours(_), Value::Colours(_))
            | (Value::Rule(_) | Value::RuleFile(_), Value::Rule(_) | Value::RuleFile(_)) => true,
            _ => false,
        }
    }

    fn refusal(&self, text: &str) -> Error {
        let wanted = match &self.value {
            Value::Whole(_, range) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Value::Real(_, range) if self.is_percent => {
                let [from, to] = [range.start(), range.end()].map(|&it| percent_of_share(it));
                format!("a share from {from}% to {to}%")
            }
            Value::Real(_, range) => format!("a number from {} to {}", range.start(), range.end()),
            Value::Amount(_) => "a count, or a share from 0% to 100%".into(),
            Value::Choice(_, words) => words.join(" or "),
            Value::Digits(_, highest) => format!("a list of digits from 0 to {highest}"),
            Value::Rule(_) | Value::RuleFile(_) => "a rule".into(),
            Value::Colours(_) => "states with their colours, as in 0:ffffff/1:1040a0".into(),
        };
        Error::Invalid(format!("{} must be {wanted}, not {}", self.name, quoted(text)))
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
/// [`Parameter::parse`] takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number within a range.
    Whole(u32, RangeInclusive<u32>),
    /// A number of cells.
    Amount(Amount),
    /// One of a few words.
    Choice(Name, Arc<[Name]>),
    /// A rule string.
    Rule(String),
    /// A set of digits (bit `n` for digit `n`), and the highest digit allowed. As text, `36`.
    Digits(u16, u32),
    /// A real number within a range.
    Real(f64, RangeInclusive<f64>),
    /// A rule file or a model with its text, so that setting it reads no file.
    RuleFile(RuleText),
    /// Colours for some of the states, in place of the rule's own. As text, `0:ffffff/1:1040a0`.
    Colours(BTreeMap<State, Colour>),
}

impl Value {
    /// The choice of `word` among `words`.
    pub fn choice(word: &str, words: &[&str]) -> Self {
        Self::Choice(word.into(), words.iter().copied().map(Name::from).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value, _) => value.fmt(f),
            Self::Amount(amount) => amount.fmt(f),
            Self::Choice(word, _) => word.fmt(f),
            Self::Rule(text) => text.fmt(f),
            Self::Real(value, _) => value.fmt(f),
            Self::RuleFile(file) => file.name.fmt(f),
            Self::Colours(colours) => {
                let spell = |(state, Colour([red, green, blue])): (&State, &Colour)| {
                    format!("{state}:{red:02x}{green:02x}{blue:02x}")
                };
                colours.iter().map(spell).collect::<Vec<_>>().join("/").fmt(f)
            }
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
    /// A fixed number of cells.
    Count(u64),
    /// A percentage of the board, from 0 to 100.
    Percent(f64),
}

impl Amount {
    /// The amount as a count, on a board of `cells` cells.
    pub fn count_of(self, cells: u64) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => (cells as f64 * percent / 100.0).round() as u64,
        }
    }

    /// The amount as a percentage, on a board of `cells` cells.
    pub fn percent_of(self, cells: u64) -> f64 {
        match self {
            Self::Count(count) => count as f64 * 100.0 / cells as f64,
            Self::Percent(percent) => percent,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().ok().map(Self::Percent),
            // A sweep's table writes 7% as 0.07, and typing that must repeat the run.
            None if text.contains('.') => {
                text.parse().ok().map(percent_of_share).map(Self::Percent)
            }
            None => text.parse().ok().map(Self::Count),
        }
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

fn parse_colours(text: &str) -> Option<BTreeMap<State, Colour>> {
    let pair = |item: &str| {
        let (state, digits) = item.split_once(':')?;
        let digits = Some(digits.trim_start_matches('#')).filter(|it| it.len() == 6)?;
        let [_, colour @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some((state.parse().ok()?, Colour(colour)))
    };
    text.split(['/', ',', ' ']).filter(|item| !item.is_empty()).map(pair).collect()
}

/// Turns 7 into 0.07, exactly as if that had been typed. A division could be off in the last digit.
pub fn share_of_percent(percent: f64) -> f64 {
    format!("{percent}e-2").parse().unwrap_or(percent)
}

/// Turns 0.07 into 7. A multiplication could be off in the last digit.
pub fn percent_of_share(share: f64) -> f64 {
    format!("{share}e2").parse().unwrap_or(share)
}

fn unknown_parameter(name: &str, known: &[Parameter]) -> Error {
    if name.eq_ignore_ascii_case("engine") {
        let why = "there is a choice of engine only on the infinite plane, under a rule of range 1";
        return Error::Invalid(why.into());
    }
    let names: Vec<_> = known.iter().map(|parameter| &*parameter.name).collect();
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    Error::Invalid(format!("there is no parameter {}; this rule has {names}", quoted(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(like: Value, text: &str) -> Option<String> {
        Parameter::new("x", "", Role::Rule, like).parse(text).ok().map(|value| value.to_string())
    }

    #[test]
    fn an_amount_is_a_count_or_a_share() {
        let amount = |text| parsed(Value::Amount(Amount::Count(0)), text);
        assert_eq!([amount("100"), amount(" 1.25 %")], [Some("100".into()), Some("1.25%".into())]);
        assert_eq!([amount("0.07"), amount("1.0")], [Some("7%".into()), Some("100%".into())]);
        assert_eq!(Amount::Percent(1.25).count_of(400), 5);
        for text in ["101%", "-1", "NaN%", "1.5", ""] {
            assert_eq!(amount(text), None, "{text}");
        }
    }

    #[test]
    fn a_real_number_is_finite_and_within_its_range() {
        let real = |text| parsed(Value::Real(0.0, -1.0..=1.0), text);
        assert_eq!([real("-.5"), real("1e-3")], [Some("-0.5".into()), Some("0.001".into())]);
        for text in ["1.01", "NaN", "inf", "0,5", ""] {
            assert_eq!(real(text), None, "{text}");
        }
    }
}
