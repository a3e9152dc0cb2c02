//! Rules spelled with birth and survival counts: `B36/S23`, `23/3`, `B2-a/S12`, `345/2/4`.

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
        spell(
            &List::of_counts(self.birth),
            &List::of_counts(self.survival),
            last_state,
            self.neighbours,
        )
    }
}

/// For each count, a bit for each of its arrangements.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct List([u16; 9]);

fn all_arrangements(count: u32) -> u16 {
    (1 << hensel::letters(count).count().max(1)) - 1
}

impl List {
    fn of_counts(counts: u16) -> Self {
        Self(std::array::from_fn(|count| all_arrangements(count as u32) * (counts >> count & 1)))
    }

    fn counts(&self) -> Option<u16> {
        let counts = self
            .0
            .iter()
            .rev()
            .fold(0, |counts, &arrangements| counts << 1 | u16::from(arrangements != 0));
        (Self::of_counts(counts) == *self).then_some(counts)
    }

    fn parse(mut text: &str, neighbours: Neighbours) -> Result<Self, String> {
        let mut list = Self::default();
        while let Some(first) = text.chars().next() {
            let count = first
                .to_digit(10)
                .filter(|&count| count <= neighbours.count())
                .ok_or_else(|| {
                    format!(
                        "{} is not a count of neighbours, which go from 0 to {}",
                        quoted(&first.to_string()),
                        neighbours.count()
                    )
                })?;
            let (letters, rest) = text[1..].split_at(
                text[1..].find(|symbol: char| symbol.is_ascii_digit()).unwrap_or(text.len() - 1),
            );
            let named = letters.strip_prefix('-').unwrap_or(letters).chars().try_fold(
                0,
                |named, letter| {
                    let place = hensel::letters(count).position(|known| known == letter);
                    place.map(|place| named | 1 << place).ok_or_else(|| {
                        let known = String::from_iter(hensel::letters(count));
                        let known = if known.is_empty() { "none" } else { &known };
                        format!(
                            "{count} has no letter {}: it takes {known}",
                            quoted(&letter.to_string())
                        )
                    })
                },
            )?;
            list.0[count as usize] |= match letters {
                "" => all_arrangements(count),
                "-" => return Err(format!("letters must follow the - after {count}")),
                _ if neighbours != Neighbours::Moore => {
                    return Err("letters do not go with V or H".into());
                }
                _ if letters.starts_with('-') => all_arrangements(count) & !named,
                _ => named,
            };
            text = rest;
        }
        Ok(list)
    }

    fn spelling(&self) -> String {
        let of_count = |(count, &arrangements): (u32, &u16)| {
            let letters = |is_in: bool| -> String {
                let places = hensel::letters(count).enumerate();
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
        (0..).zip(&self.0).map(of_count).collect()
    }
}

fn spell(birth: &List, survival: &List, last_state: State, neighbours: Neighbours) -> String {
    let (birth, survival, suffix) = (birth.spelling(), survival.spelling(), neighbours.suffix());
    match last_state {
        1 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{}{suffix}", u16::from(last_state) + 1),
    }
}

pub(super) fn parse(text: &str) -> Parsed {
    let text = text.to_ascii_lowercase();
    if !matches!(text.as_bytes(), [b'b' | b's' | b'g', b'0'..=b'9' | b'/', ..])
        && !text.contains('/')
    {
        return Ok(None);
    }
    if text.ends_with("super") || text.ends_with("investigator") {
        return Err("of Golly's Super family, only the History rules run here".into());
    }
    let (text, neighbours) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Neighbours::VonNeumann),
        (_, Some(text)) => (text, Neighbours::Hexagonal),
        _ => (&*text, Neighbours::Moore),
    };
    let [survival, birth, states] = sort_parts(text)?;
    let (birth, survival) = (
        List::parse(birth.unwrap_or(""), neighbours)?,
        List::parse(survival.unwrap_or(""), neighbours)?,
    );
    let last_state = states.map_or(Ok(1), parse_last_state)?;
    let transitions = Transitions::from_fn(|square| {
        let list = if square & CENTRE != 0 { &survival } else { &birth };
        let around = square & neighbours.mask();
        list.0[around.count_ones() as usize] >> hensel::class(around) & 1 == 1
    });
    let counts = birth.counts().zip(survival.counts()).map(|(birth, survival)| Counts {
        birth,
        survival,
        neighbours,
    });
    Rule::near(spell(&birth, &survival, last_state, neighbours), transitions, last_state, counts)
        .map(Some)
}

/// Survival, birth and the number of states. Parts with no letter fill the free places in that order.
fn sort_parts(text: &str) -> Result<[Option<&str>; 3], String> {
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
