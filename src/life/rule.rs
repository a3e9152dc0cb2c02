//! Birth and survival rules, and the ways of spelling them.

use std::fmt;
use std::str::FromStr;

use super::named;
use crate::Error;
use crate::error::quoted;

/// Bit `n` of each list stands for `n` live neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    pub(super) const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub(super) fn next(&self, alive: bool, neighbours: usize) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unsupported = |why: &str| {
            Error::Invalid(format!("the rule {} is not supported: {why}", quoted(text)))
        };
        let spelling = named::spelling(text.trim()).to_ascii_uppercase();
        let counts = |list: &str| {
            list.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
        };
        let second = spelling.char_indices().skip(1).find(|(_, symbol)| "/BS".contains(*symbol));
        let (first, second) = spelling.split_at(second.map_or(spelling.len(), |(at, _)| at));
        let lists = match (first.strip_prefix('/'), second.strip_prefix('/').unwrap_or(second)) {
            (Some(birth), "") => Some((birth, "")),
            (_, second) if first.starts_with('B') => {
                Some((&first[1..], second.strip_prefix('S').unwrap_or(second)))
            }
            (_, second) if spelling.contains(['/', 'S']) => Some((
                second.strip_prefix('B').unwrap_or(second),
                first.strip_prefix('S').unwrap_or(first),
            )),
            _ => None,
        };
        match lists.and_then(|(birth, survival)| counts(birth).zip(counts(survival))) {
            Some((birth, _)) if birth & 1 == 1 => Err(unsupported("B0 would fill the background")),
            Some((birth, survival)) => Ok(Self { birth, survival }),
            None => Err(unsupported("write birth and survival counts from 0 to 8, as in B36/S23")),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |counts: u16| -> String {
            ('0'..='8')
                .enumerate()
                .filter(|(count, _)| counts >> count & 1 == 1)
                .map(|(_, digit)| digit)
                .collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}
