//! The small parts of a line: numbers, materials, lists of them, and what a grain may become.

use std::ops::RangeInclusive;

use super::RESERVED;
use super::reader::Reader;
use crate::automata::sand::material::{Chance, Choice, EMPTY, Material, Outcome, Sort, Terms};
use crate::automata::script::line::Line;
use crate::automata::script::names::suggestion;
use crate::automata::script::{Mistake, Read};

pub(super) const SORTS: [(&str, Sort); 8] = [
    ("powder", Sort::Powder),
    ("liquid", Sort::Liquid),
    ("gas", Sort::Gas),
    ("solid", Sort::Solid),
    ("wall", Sort::Wall),
    ("creature", Sort::Creature),
    ("conductor", Sort::Conductor),
    ("fuel", Sort::Fuel),
];

const MOST_OUTCOMES: usize = 8;
const STEPS_IN_A_SECOND: f64 = 60.0;

/// Moves past any of these words that come next.
pub(super) fn skip(line: &mut Line, words: &[&str]) {
    while words.contains(&line.key()) {
        line.at += 1;
    }
}

pub(super) fn number(line: &mut Line, what: &str, range: RangeInclusive<f64>) -> Read<f64> {
    let (start, literal) = (line.at, line.literal()?);
    if literal.percent.is_none() && range.contains(&literal.value) {
        return Ok(literal.value);
    }
    let cause = format!("{what} must be a number from {} to {}", range.start(), range.end());
    Err(line.mistake_since(start, cause))
}

/// Reads `5%` or `0.05`.
pub(super) fn share(line: &mut Line, what: &str) -> Read<f64> {
    let (start, literal) = (line.at, line.literal()?);
    if (0.0..=1.0).contains(&literal.value) {
        return Ok(literal.value);
    }
    Err(line.mistake_since(start, format!("{what} must be from 0% to 100%, with the % sign")))
}

pub(super) fn degrees(line: &mut Line, least: f64) -> Read<i16> {
    let degrees = number(line, "the degrees", least..=3000.0)?;
    line.at += usize::from(line.peek().is_some_and(|it| it.text == "°"));
    skip(line, &["degrees", "degree", "c"]);
    Ok(degrees.round() as i16)
}

pub(super) fn temperature(line: &mut Line) -> Read<i16> {
    degrees(line, -273.0)
}

/// Reads a time, and gives it in steps.
pub(super) fn duration(line: &mut Line) -> Read<u32> {
    let count = number(line, "a time", 0.0..=100_000.0)?;
    let units = [("steps", 1.0), ("seconds", STEPS_IN_A_SECOND)];
    let singular = line.take_one(&[("step", 1.0), ("second", STEPS_IN_A_SECOND)]);
    let unit = singular.map_or_else(|| line.expect_one(&units), Ok)?;
    Ok((count * unit).round().max(1.0) as u32)
}

/// Reads `with chance 5%`, if that comes next.
pub(super) fn chance(line: &mut Line) -> Read<Option<Chance>> {
    let start = line.at;
    skip(line, &[",", "with", "a"]);
    if !line.take("chance") {
        line.at = start;
        return Ok(None);
    }
    skip(line, &["of"]);
    Ok(Some(Chance::of(share(line, "a chance")?)))
}

/// The mistake at the next token, which is none of the `known` words. `what` says what those are.
pub(super) fn unknown<'a>(
    line: &Line,
    what: &str,
    known: impl Iterator<Item = &'a str>,
) -> Mistake {
    let mistake = line.expected(what);
    let advice = line.peek().and_then(|it| it.word()).map(|it| suggestion(it, known));
    Mistake { cause: mistake.cause + &advice.unwrap_or_default(), ..mistake }
}

impl Reader<'_> {
    fn meaning_of(&self, word: &str) -> Option<Material> {
        match word {
            "air" => Some(EMPTY),
            "itself" => Some(self.own),
            _ => self.names.iter().position(|it| it == word).map(|it| it as Material),
        }
    }

    pub(super) fn material(&mut self, line: &mut Line) -> Read<Material> {
        let Some(material) = self.meaning_of(line.key()) else {
            let Some(token) =
                line.peek().filter(|it| it.word().is_some_and(|it| !RESERVED.contains(&it)))
            else {
                return Err(line.expected("a material"));
            };
            let advice = match SORTS.iter().find(|it| it.0 == line.key()) {
                Some((sort, _)) => format!(". To touch all of that sort, write: any {sort}"),
                None => suggestion(line.key(), self.names.iter().map(|it| &**it).chain(["air"])),
            };
            let advice = match advice.is_empty() {
                true => format!(
                    ". Use one from the palette, or make it with a line: material {:.32}",
                    line.key()
                ),
                false => advice,
            };
            return Err(line.mistake(format!("there is no material {}{advice}", token.quoted())));
        };
        if !RESERVED.contains(&line.key()) {
            self.mention(line, line.at, material);
        }
        line.at += 1;
        Ok(material)
    }

    /// Reads a list such as `wood, plant or any powder but sand`.
    pub(super) fn choice(&mut self, line: &mut Line, joints: &[&str]) -> Read<Choice> {
        let wanted = self.terms(line, joints)?;
        let has_exceptions = line.take("but") || line.take("except");
        let but = if has_exceptions { self.terms(line, joints)? } else { Terms::default() };
        Ok(Choice { wanted, but })
    }

    fn terms(&mut self, line: &mut Line, joints: &[&str]) -> Read<Terms> {
        let mut terms = Terms::default();
        loop {
            if line.take("anything") {
                terms.sorts |= 1 << Sort::Anything as u16;
            } else if line.take("any") {
                terms.sorts |= 1 << line.expect_one(&SORTS)? as u16;
            } else {
                terms.named.insert(self.material(line)?);
            }
            // A comma or an "and" may also begin the next clause.
            let (start, is_sure) = (line.at, line.key() == "or");
            skip(line, joints);
            let is_a_term =
                matches!(line.key(), "any" | "anything") || self.meaning_of(line.key()).is_some();
            if line.at == start || !(is_sure || is_a_term) {
                line.at = start;
                return Ok(terms);
            }
        }
    }

    /// Reads a list such as `fire or ember 25%`. Those with no share have the rest in equal parts.
    pub(super) fn outcome(&mut self, line: &mut Line) -> Read<Outcome> {
        let (start, mut all) = (line.at, Vec::new());
        while all.is_empty() || line.take("or") {
            let material = self.material(line)?;
            all.push((material, line.literal_at(0).map(|_| share(line, "a share")).transpose()?));
        }
        let (given, open) = (
            all.iter().filter_map(|it| it.1).sum::<f64>(),
            all.iter().filter(|it| it.1.is_none()).count(),
        );
        let cause = match () {
            () if all.len() > MOST_OUTCOMES => format!("these are too many: the limit is {MOST_OUTCOMES}"),
            () if given > 1.0 + 1e-9 => "these shares come to more than 100%".into(),
            () if open == 0 && given < 1.0 - 1e-9 => {
                "these shares must come to 100%, or leave the rest to one with none, as in: fire or ash 10%. For how often a line applies, write: with chance 10%".into()
            }
            () => {
                let rest = (1.0 - given).max(0.0) / open.max(1) as f64;
                let mut rare = Vec::from_iter(all.iter().map(|it| (it.0, Chance::of(it.1.unwrap_or(rest)))));
                return Ok(Outcome { usual: rare.pop().map_or(EMPTY, |it| it.0), rare });
            }
        };
        Err(line.mistake_since(start, cause))
    }
}
