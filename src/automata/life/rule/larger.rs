//! Larger than Life: birth and survival by the count in a wide neighbourhood. It is spelled
//! `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` or `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::transitions::{Neighbours, Transitions};
use super::{Parsed, Rule, RuleFamily, parse_last_state};
use crate::base::State;
use crate::base::error::quoted;

type Spans = Vec<RangeInclusive<u32>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Square,
    Diamond,
    Circle,
}

#[derive(Clone, Debug)]
pub(in crate::automata::life) struct Larger {
    pub(in crate::automata::life) range: u32,
    pub(in crate::automata::life) last_state: State,
    shape: Shape,
    /// Whether a live cell counts itself.
    counts_itself: bool,
    survival: Spans,
    birth: Spans,
}

impl Larger {
    /// How far the neighbourhood reaches to each side, `dy` rows above or below the cell.
    pub(in crate::automata::life) fn half_width(&self, dy: u32) -> u32 {
        match self.shape {
            Shape::Square => self.range,
            Shape::Diamond => self.range - dy,
            Shape::Circle => (self.range * self.range + self.range - dy * dy).isqrt(),
        }
    }

    /// The counts, the cell itself left out, at which a dead or a live cell is alive next.
    pub(in crate::automata::life) fn lives_at(
        &self,
        alive: bool,
    ) -> impl Iterator<Item = RangeInclusive<u32>> {
        let itself = u32::from(alive && self.counts_itself);
        let spans = if alive { &self.survival } else { &self.birth };
        spans.iter().filter_map(move |span| {
            Some(span.start().saturating_sub(itself)..=span.end().checked_sub(itself)?)
        })
    }

    fn cells(&self) -> u32 {
        (0..=2 * self.range).map(|row| 2 * self.half_width(row.abs_diff(self.range)) + 1).sum()
    }

    /// Golly's own form wherever that can say it, since every version of Golly reads it.
    fn spelling(&self) -> String {
        let (range, states) = (self.range, u16::from(self.last_state) + 1);
        let shape = ["NM", "NN", "NC"][self.shape as usize];
        if let ([survival], [birth]) = (&self.survival[..], &self.birth[..]) {
            let (states, middle) =
                (if states == 2 { 0 } else { states }, u8::from(self.counts_itself));
            let [survival, birth] =
                [survival, birth].map(|span| format!("{}..{}", span.start(), span.end()));
            return format!("R{range},C{states},M{middle},S{survival},B{birth},{shape}");
        }
        let [survival, birth] = [true, false].map(|alive| {
            let span = |span: RangeInclusive<u32>| {
                if span.start() == span.end() {
                    span.start().to_string()
                } else {
                    format!("{}-{}", span.start(), span.end())
                }
            };
            self.lives_at(alive).map(span).collect::<Vec<_>>().join(",")
        });
        format!("R{range},C{states},S{survival},B{birth},{shape}")
    }
}

pub(super) fn parse(text: &str) -> Parsed {
    let text = match text.splitn(6, ',').collect::<Vec<_>>()[..] {
        [range, b_least, b_most, s_least, s_most] if range.parse::<u32>().is_ok() => {
            format!("R{range},C0,M1,S{s_least}..{s_most},B{b_least}..{b_most},NM")
        }
        _ if matches!(text.as_bytes(), [b'R' | b'r', b'0'..=b'9', ..]) => text.to_ascii_uppercase(),
        _ => return Ok(None),
    };
    let rule = parse_fields(&text)?;
    let most = rule.cells() - u32::from(!rule.counts_itself);
    if let Some(span) = rule.survival.iter().chain(&rule.birth).find(|span| *span.end() > most) {
        return Err(format!(
            "the count {} is more than the {most} cells of the neighbourhood",
            span.end()
        ));
    }
    if rule.lives_at(false).any(|span| span.contains(&0)) {
        return Err("birth at 0 would fill the whole background".into());
    }
    if rule.range > 1 {
        return Ok(Some(Rule { name: rule.spelling(), family: RuleFamily::Larger(rule) }));
    }
    // At range 1 it is an ordinary rule, and gets their speed.
    let neighbours =
        if rule.shape == Shape::Diamond { Neighbours::VonNeumann } else { Neighbours::Moore };
    let transitions = Transitions::by_count(neighbours, |alive, count| {
        rule.lives_at(alive).any(|span| span.contains(&count))
    });
    Rule::near(rule.spelling(), transitions, rule.last_state, None).map(Some)
}

fn parse_fields(text: &str) -> Result<Larger, String> {
    let mut rule = Larger {
        range: 1,
        last_state: 1,
        shape: Shape::Square,
        counts_itself: false,
        survival: Vec::new(),
        birth: Vec::new(),
    };
    let mut seen = String::new();
    for field in text.split(',').map(str::trim) {
        // A field with no letter goes on with the list before it.
        let (tag, value) = match field.chars().next().filter(char::is_ascii_alphabetic) {
            Some(tag) if seen.contains(tag) => return Err(format!("{tag} is given twice")),
            Some(tag) => {
                seen.push(tag);
                (tag, &field[1..])
            }
            None => (seen.chars().last().filter(|tag| "SB".contains(*tag)).unwrap_or(' '), field),
        };
        match (tag, value) {
            ('R', _) => {
                rule.range = value
                    .parse()
                    .ok()
                    .filter(|range| (1..=500).contains(range))
                    .ok_or("the range must be from 1 to 500")?
            }
            ('C', "0" | "1") | ('S' | 'B', "") | ('N', "M") => {}
            ('C', _) => rule.last_state = parse_last_state(value)?,
            ('M', "0" | "1") => rule.counts_itself = value == "1",
            ('S', _) => rule.survival.push(parse_span(value)?),
            ('B', _) => rule.birth.push(parse_span(value)?),
            ('N', "N") => rule.shape = Shape::Diamond,
            ('N', "C") => rule.shape = Shape::Circle,
            ('N', _) => {
                return Err(format!(
                    "of the neighbourhoods, NM, NN and NC run here, but not {}",
                    quoted(field)
                ));
            }
            _ => {
                return Err(format!(
                    "{} is not a field: write it as in R5,C2,S33-57,B34-45",
                    quoted(field)
                ));
            }
        }
    }
    if !seen.contains('S') || !seen.contains('B') {
        return Err("it needs S and B, as in R5,C2,S33-57,B34-45".into());
    }
    Ok(rule)
}

fn parse_span(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (least, most) =
        text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err(format!("{} is not a count, or a span such as 34-45", quoted(text))),
    }
}
