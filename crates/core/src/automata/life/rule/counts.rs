//! Rules spelled with birth and survival counts: `B36/S23`, `B2-a/S12`, `B2o/S2m34H`, `345/2/4`.

use super::transitions::{CENTRE, Neighbours, Transitions};
use super::{Parsed, Rule, hensel, parse_last_state};
use crate::base::State;
use crate::base::error::quoted;

/// A rule with no letters. Bit `n` of each list stands for `n` live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::automata::life) struct Counts {
    pub(in crate::automata::life) birth: u16,
    pub(in crate::automata::life) survival: u16,
    pub(in crate::automata::life) neighbours: Neighbours,
}

impl Counts {
    pub(super) fn spelling(self, last_state: State) -> String {
        let lists = [self.birth, self.survival].map(|it| List::of_counts(it, self.neighbours));
        spell(lists.map(|list| list.spelling()), last_state, self.neighbours.suffix())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct List {
    /// For each count, a bit for each of its arrangements.
    arrangements: [u16; 9],
    neighbours: Neighbours,
}

fn all_arrangements(count: u32, neighbours: Neighbours) -> u16 {
    (1 << hensel::letters(count, neighbours).count().max(1)) - 1
}

impl List {
    fn of_counts(counts: u16, neighbours: Neighbours) -> Self {
        let of_count = |count| all_arrangements(count as u32, neighbours) * (counts >> count & 1);
        Self { arrangements: std::array::from_fn(of_count), neighbours }
    }

    fn counts(&self) -> Option<u16> {
        let counts =
            self.arrangements.iter().rev().fold(0, |counts, &it| counts << 1 | u16::from(it != 0));
        (Self::of_counts(counts, self.neighbours) == *self).then_some(counts)
    }

    fn parse(mut text: &str, neighbours: Neighbours) -> Result<Self, String> {
        let mut list = Self::of_counts(0, neighbours);
        let mut left_out = [0; 9];
        while let Some(first) = text.chars().next() {
            let count = first
                .to_digit(10)
                .filter(|&count| count <= neighbours.count())
                .ok_or_else(|| not_a_count(first, neighbours.count()))?;
            let (letters, rest) = text[1..].split_at(
                text[1..].find(|symbol: char| symbol.is_ascii_digit()).unwrap_or(text.len() - 1),
            );
            let (nth, all) = (count as usize, all_arrangements(count, neighbours));
            match letters.strip_prefix('-') {
                None if letters.is_empty() => list.arrangements[nth] = all,
                None => list.arrangements[nth] |= named(letters, count, neighbours)?,
                // As in Golly, a - with no letters leaves nothing out: B2-3 is B23.
                Some(letters) => {
                    left_out[nth] |= named(letters, count, neighbours)?;
                    list.arrangements[nth] = all & !left_out[nth];
                }
            }
            text = rest;
        }
        Ok(list)
    }

    fn spelling(&self) -> String {
        let of_count = |(count, &arrangements): (u32, &u16)| {
            let letters = |is_in: bool| -> String {
                let places = hensel::letters(count, self.neighbours).enumerate();
                places
                    .filter(|(place, _)| (arrangements >> place & 1 == 1) == is_in)
                    .map(|(_, letter)| letter)
                    .collect()
            };
            match (letters(true), letters(false)) {
                _ if arrangements == 0 => String::new(),
                (_, others) if others.is_empty() => count.to_string(),
                (named, others) if others.len() + 1 < named.len() => format!("{count}-{others}"),
                (named, _) => format!("{count}{named}"),
            }
        };
        (0..).zip(&self.arrangements).map(of_count).collect()
    }
}

/// A bit for each of these letters.
fn named(letters: &str, count: u32, neighbours: Neighbours) -> Result<u16, String> {
    letters.chars().try_fold(0, |named, letter| {
        let place = hensel::letters(count, neighbours).position(|known| known == letter);
        place.map(|place| named | 1 << place).ok_or_else(|| {
            let known = String::from_iter(hensel::letters(count, neighbours));
            let known = if known.is_empty() { "none" } else { &known };
            match neighbours {
                Neighbours::VonNeumann | Neighbours::Tripod => {
                    format!("letters do not go with {}", neighbours.suffix())
                }
                _ => format!(
                    "{count} has no letter {}: it takes {known}",
                    quoted(&letter.to_string())
                ),
            }
        })
    })
}

pub(super) fn not_a_count(symbol: char, most: u32) -> String {
    format!(
        "{} is not a count of neighbours, which go from 0 to {most}",
        quoted(&symbol.to_string())
    )
}

pub(super) fn spell([birth, survival]: [String; 2], last_state: State, suffix: &str) -> String {
    match last_state {
        1 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{}{suffix}", u16::from(last_state) + 1),
    }
}

/// Whether a text in lower case is meant as counts, even if it has a mistake.
pub(super) fn is_counts(text: &str) -> bool {
    let after_digits = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_tagged =
        |text: &str| matches!(text.as_bytes(), [b'b' | b's' | b'g', b'0'..=b'9' | b'/', ..]);
    is_tagged(after_digits) || text.contains('/')
}

pub(super) fn parse(text: &str) -> Parsed {
    let text = text.to_ascii_lowercase();
    if !is_counts(&text) {
        return Ok(None);
    }
    let (text, neighbours) = [Neighbours::VonNeumann, Neighbours::Hexagonal, Neighbours::Tripod]
        .into_iter()
        .find_map(|it| Some((text.strip_suffix(&it.suffix().to_ascii_lowercase())?, it)))
        .unwrap_or((&text, Neighbours::Moore));
    let [survival, birth, states] = sort_parts(text)?;
    let (birth, survival) = (
        List::parse(birth.unwrap_or(""), neighbours)?,
        List::parse(survival.unwrap_or(""), neighbours)?,
    );
    let last_state = states.map_or(Ok(1), parse_last_state)?;
    let transitions = Transitions::from_fn(|square| {
        let list = if square & CENTRE != 0 { &survival } else { &birth };
        let around = square & neighbours.mask();
        list.arrangements[around.count_ones() as usize] >> hensel::class(around, neighbours) & 1
            == 1
    });
    let counts = birth.counts().zip(survival.counts()).map(|(birth, survival)| Counts {
        birth,
        survival,
        neighbours,
    });
    let name = spell([birth, survival].map(|it| it.spelling()), last_state, neighbours.suffix());
    Rule::near(name, (transitions, neighbours), last_state, counts).map(Some)
}

/// Sorts the parts into survival, birth and states. Those with no letter fill the gaps in order.
pub(super) fn sort_parts(text: &str) -> Result<[Option<&str>; 3], String> {
    const TOO_MANY: &str =
        "it has a part too many: there are birth, survival and the number of states";
    let mut parts = Vec::new();
    for mut rest in text.split(['/', '_']).take(5) {
        while let Some((at, _)) = rest
            .char_indices()
            .skip(1)
            .find(|(_, symbol)| "bsg".contains(*symbol))
            .filter(|_| parts.len() < 5)
        {
            parts.push(&rest[..at]);
            rest = &rest[at..];
        }
        parts.push(rest);
    }
    let place = |part: &str| {
        ["s", "b", "gc"].iter().position(|tags| part.starts_with(|tag| tags.contains(tag)))
    };
    parts.sort_by_key(|part| place(part).is_none());
    let mut sorted = [None; 3];
    for part in parts {
        let free = place(part)
            .or_else(|| sorted.iter().position(Option::is_none))
            .filter(|&place| sorted[place].is_none());
        sorted[free.ok_or(TOO_MANY)?] = Some(if place(part).is_some() { &part[1..] } else { part });
    }
    Ok(sorted)
}
