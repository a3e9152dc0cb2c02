//! Reads what a material does to what it touches, and when a spark reaches it.

use std::ops::Range;

use super::reader::{Reader, Topic};
use super::terms::{chance, degrees, skip, unknown};
use crate::automata::sand::grid::Way;
use crate::automata::sand::material::{Chance, EMPTY, Effect, Outcome, Reaction, Sort};
use crate::automata::script::line::Line;
use crate::automata::script::{Mistake, Read};
use crate::interface::StateSet;

/// Each line is tried for each neighbour, so these keep a step quick.
const MOST_REACTIONS: usize = 32;
const MOST_EFFECTS: usize = 6;

pub(super) const EFFECTS: [&str; 11] = [
    "becomes", "turns", "dies", "explodes", "revives", "heats", "cools", "eats", "spreads",
    "charges", "pushes",
];

const fn bit(way: Way) -> u8 {
    1 << way as u8
}

pub(super) const ALL_WAYS: u8 = 0xf;
pub(super) const SIDES: [(&str, u8); 5] = [
    ("above", bit(Way::Up)),
    ("below", bit(Way::Down)),
    ("beside", bit(Way::Left) | bit(Way::Right)),
    ("left", bit(Way::Left)),
    ("right", bit(Way::Right)),
];

/// Reads a list such as `above or beside`, if one comes next.
pub(super) fn ways(line: &mut Line) -> u8 {
    let mut ways = 0;
    loop {
        let start = line.at;
        skip(line, &["or", "on", "to", "the", "its"]);
        let Some(side) = line.take_one(&SIDES) else {
            line.at = start;
            return if ways == 0 { ALL_WAYS } else { ways };
        };
        skip(line, &["it"]);
        ways |= side;
    }
}

impl Reader<'_> {
    /// Reads the rest of a line that starts with `touching`.
    pub(super) fn touching(&mut self, line: &mut Line) -> Read<()> {
        let (first_mention, partners) = (self.mentions.len(), self.choice(line, &[",", "or"])?);
        let (named, ways) = (first_mention..self.mentions.len(), ways(line));
        if line.key() == "and" {
            return Err(line.mistake("a line looks at one neighbour at a time: write or"));
        }
        let early = chance(line)?;
        line.expect(":")?;
        let effects = self.effects(line)?;
        let chance = early.map_or_else(|| chance(line), |it| Ok(Some(it)))?;
        if effects.iter().any(Effect::changes_the_neighbour) {
            self.note_the_changed(named, partners.but.named);
        }
        let chance = chance.unwrap_or(Chance::of(1.0));
        self.add(Reaction { partners, ways, chance, effects }, line)?;
        line.end()
    }

    /// Reads the rest of a line that starts with `when charged`.
    pub(super) fn when_charged(&mut self, line: &mut Line) -> Read<()> {
        self.settle(Topic::Charge, line, 0)?;
        line.expect(":")?;
        let (start, effects) = (line.at, self.effects(line)?);
        if effects.iter().any(Effect::is_on_the_neighbour) {
            let cause = "\"it\" is a neighbour, and only a line with \"touching\" has one";
            return Err(line.mistake_since(start, cause));
        }
        (self.recipe.habits.conducts, self.recipe.habits.when_charged) = (true, effects);
        line.end()
    }

    /// Notes the materials among these mentions that a line changes, which must not be walls.
    pub(super) fn note_the_changed(&mut self, mentions: Range<usize>, but: StateSet) {
        for it in self.mentions[mentions].iter().filter(|it| !but.contains(it.material)) {
            let cause = format!(
                "{} is a wall, and nothing changes a wall",
                self.names[usize::from(it.material)]
            );
            let mistake = Mistake { line: it.line, columns: it.columns.clone(), cause };
            self.changed.push((it.material, mistake));
        }
    }

    pub(super) fn add(&mut self, reaction: Reaction, line: &Line) -> Read<()> {
        let is_of_walls = reaction.partners.wanted.sorts >> Sort::Wall as u16 & 1 == 1;
        if is_of_walls && reaction.effects.iter().any(Effect::changes_the_neighbour) {
            return Err(line.mistake_since(0, "nothing changes a wall"));
        } else if self.recipe.reactions.len() == MOST_REACTIONS {
            let cause = format!(
                "this is one reaction too many: the limit for a material is {MOST_REACTIONS}"
            );
            return Err(line.mistake_since(0, cause));
        } else if reaction.effects.iter().any(Effect::changes_the_grain) {
            self.note_a_change(line, 0);
        }
        self.recipe.reactions.push(reaction);
        Ok(())
    }

    /// Notes that the words since `start` change the material's own grains.
    pub(super) fn note_a_change(&mut self, line: &Line, start: usize) {
        self.changes_itself.get_or_insert_with(|| line.mistake_since(start, ""));
    }

    fn effects(&mut self, line: &mut Line) -> Read<Vec<Effect>> {
        let mut effects = Vec::<Effect>::new();
        loop {
            let (start, effect) = (line.at, self.effect(line)?);
            if effects.len() == MOST_EFFECTS
                || effects.iter().any(|it| it.order() == effect.order())
            {
                let cause = format!(
                    "a line can do each sort of thing once, and at most {MOST_EFFECTS} in all"
                );
                return Err(line.mistake_since(start, cause));
            } else if effect.changes_the_grain() {
                self.note_a_change(line, start);
            }
            let (end, is_of_it) = (line.at, line.tokens()[start].word() == Some("it"));
            effects.push(effect);
            let goes_on = is_of_it && matches!(line.key(), "and" | "then");
            skip(line, &[",", "and", "then"]);
            if goes_on && matches!(line.key(), "becomes" | "turns" | "dies" | "explodes") {
                let cause = "say which of the two this is about: write \"it becomes\" for the neighbour, or put a comma for the material itself";
                return Err(line.mistake(cause));
            }
            if line.at == end || matches!(line.key(), "with" | "chance") {
                line.at = end;
                effects.sort_by_key(Effect::order);
                return Ok(effects);
            }
        }
    }

    fn effect(&mut self, line: &mut Line) -> Read<Effect> {
        let (is_of_it, verb) = (line.take("it"), line.key().to_owned());
        let own = [("becomes", ()), ("turns", ()), ("dies", ())];
        if is_of_it {
            line.expect_one(&own)?;
        } else if EFFECTS.contains(&&*verb) {
            line.at += 1;
        } else {
            let what = "what happens, such as \"becomes smoke\", \"it becomes smoke\", \"dies\" or \"eats it\"";
            return Err(unknown(line, what, EFFECTS.into_iter()));
        }
        let becomes = if is_of_it { Effect::ItBecomes } else { Effect::Becomes };
        Ok(match &*verb {
            "dies" => becomes(Outcome::always(EMPTY)),
            "turns" if line.take("it") => {
                skip(line, &["into", "to"]);
                Effect::ItBecomes(self.outcome(line)?)
            }
            "becomes" | "turns" => {
                skip(line, &["into", "to"]);
                becomes(self.outcome(line)?)
            }
            "explodes" => {
                self.force(line)?;
                Effect::Explodes
            }
            "revives" => Effect::Revives,
            "spreads" => {
                skip(line, &["into", "to", "it"]);
                Effect::ItBecomes(Outcome::always(self.own))
            }
            "eats" => line.expect("it").map(|()| Effect::EatsIt)?,
            "charges" => line.expect("it").map(|()| Effect::ChargesIt)?,
            "pushes" => {
                line.expect("it")?;
                skip(line, &["to", "the"]);
                let ways = [
                    ("up", Way::Up),
                    ("down", Way::Down),
                    ("left", Way::Left),
                    ("right", Way::Right),
                ];
                Effect::PushesIt(line.expect_one(&ways)?)
            }
            _ => {
                let warms = if line.take("it") { Effect::WarmsIt } else { Effect::Warms };
                skip(line, &["up", "down"]);
                line.expect("by")?;
                warms(degrees(line, 0.0)? * if verb == "cools" { -1 } else { 1 })
            }
        })
    }
}
