//! Larger than Life: birth and survival by the count in a wide neighbourhood. It is spelled
//! `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` or `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::neighbourhood::Neighbourhood;
use super::transitions::{CENTRE, Neighbours, Transitions};
use super::{Parsed, Rule, RuleFamily, parse_last_state};
use crate::base::error::quoted;
use crate::base::{Lattice, State};

pub(super) type Spans = Vec<RangeInclusive<u32>>;

#[derive(Clone, Debug)]
pub(in crate::automata::life) struct Larger {
    pub(in crate::automata::life) neighbourhood: Neighbourhood,
    pub(in crate::automata::life) last_state: State,
    /// The counts at which a dead cell is born, and those at which a live one survives.
    pub(in crate::automata::life) lives_at: [Spans; 2],
}

impl Larger {
    pub(in crate::automata::life) fn lives(&self, is_alive: bool, count: i32) -> bool {
        let spans = &self.lives_at[usize::from(is_alive)];
        u32::try_from(count).is_ok_and(|count| spans.iter().any(|span| span.contains(&count)))
    }

    pub(in crate::automata::life) fn has_b0(&self) -> bool {
        self.lives(false, self.neighbourhood.count_among(0))
    }

    pub(super) fn into_rule(self, name: String) -> Result<Rule, String> {
        let shape = &self.neighbourhood;
        if self.last_state > 1 && self.has_b0() {
            return Err("B0 only goes with two states".into());
        } else if shape.reach > 1
            || shape.state_weights.is_some()
            || shape.lattice == Lattice::Triangular
        {
            return Ok(Rule::new(name, RuleFamily::Larger(self.into())));
        }
        // At range 1 it is an ordinary rule, and runs as fast as one.
        let transitions = Transitions::from_fn(|square| {
            let live = (0..9).filter(|bit| square >> bit & 1 == 1);
            self.lives(
                square & CENTRE != 0,
                live.map(|bit| shape.weight(1 - bit % 3, 1 - bit / 3)).sum(),
            )
        });
        let has_corners =
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].iter().any(|&(x, y)| shape.weight(x, y) != 0);
        let neighbours = match shape.lattice {
            Lattice::Hexagonal => Neighbours::Hexagonal,
            _ if has_corners => Neighbours::Moore,
            _ => Neighbours::VonNeumann,
        };
        Rule::near(name, (transitions, neighbours), self.last_state, None)
    }
}

struct Fields {
    range: i32,
    last_state: State,
    /// The neighbourhood: the text that follows the `N`.
    shape: String,
    /// Whether a live cell counts itself.
    counts_itself: bool,
    survival: Spans,
    birth: Spans,
}

impl Fields {
    /// Birth and survival, with the cell itself left out of the counts.
    fn lives_at(&self) -> [Spans; 2] {
        let itself = u32::from(self.counts_itself);
        let survival = self.survival.iter().filter_map(|span| {
            Some(span.start().saturating_sub(itself)..=span.end().checked_sub(itself)?)
        });
        [self.birth.clone(), survival.collect()]
    }

    /// Spells the rule in Golly's own form where possible, since every version of Golly reads that.
    fn spelling(&self) -> String {
        let (range, states) = (self.range, u16::from(self.last_state) + 1);
        let (letter, digits) = self.shape.split_at(1);
        let shape =
            format!("N{letter}{}", digits.to_ascii_lowercase().replace('h', "H").replace('l', "L"));
        if let ([survival], [birth]) = (&self.survival[..], &self.birth[..]) {
            let (states, middle) =
                (if states == 2 { 0 } else { states }, u8::from(self.counts_itself));
            let [survival, birth] =
                [survival, birth].map(|span| format!("{}..{}", span.start(), span.end()));
            return format!("R{range},C{states},M{middle},S{survival},B{birth},{shape}");
        }
        let [birth, survival] = self.lives_at().map(|spans| {
            let span = |span: RangeInclusive<u32>| match span.into_inner() {
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}-{most}"),
            };
            spans.into_iter().map(span).collect::<Vec<_>>().join(",")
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
    let mut fields = parse_fields(&text)?;
    let neighbourhood = Neighbourhood::parse(&fields.shape, fields.range)?;
    let states = usize::from(fields.last_state) + 1;
    if neighbourhood.state_weights.as_ref().is_some_and(|weights| weights.len() != states) {
        return Err(format!("it needs a weight for each of its {states} states"));
    }
    let most = neighbourhood.highest_count() + u32::from(fields.counts_itself);
    if let Some(span) = fields.survival.iter().chain(&fields.birth).find(|span| *span.end() > most)
    {
        return Err(format!(
            "the count {} is more than the {most} cells of the neighbourhood",
            span.end()
        ));
    }
    // The weights say themselves what the middle cell counts.
    fields.counts_itself &= !fields.shape.starts_with('W');
    let rule = Larger { neighbourhood, last_state: fields.last_state, lives_at: fields.lives_at() };
    rule.into_rule(fields.spelling()).map(Some)
}

fn parse_fields(text: &str) -> Result<Fields, String> {
    let mut rule = Fields {
        range: 1,
        last_state: 1,
        shape: "M".into(),
        counts_itself: false,
        survival: Vec::new(),
        birth: Vec::new(),
    };
    // The weights of the states follow a comma of their own.
    let (text, weights) = text.split_at(text.find(",NW").unwrap_or(text.len()));
    let mut seen = String::new();
    for field in text.split(',').chain(weights.get(1..)).map(str::trim) {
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
            ('C', "0" | "1") | ('S' | 'B', "") => {}
            ('C', _) => rule.last_state = parse_last_state(value)?,
            ('M', "0" | "1") => rule.counts_itself = value == "1",
            ('S', _) => rule.survival.push(parse_span(value)?),
            ('B', _) => rule.birth.push(parse_span(value)?),
            ('N', _) => rule.shape = value.into(),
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
