//! Reads the lines of a paragraph. Each is a reaction, or else any number of short clauses.

use super::reactions::ways;
use super::reader::{Reader, Topic, colours_of};
use super::terms::{chance, duration, number, share, skip, temperature, unknown};
use crate::automata::sand::cell::Grain;
use crate::automata::sand::material::{
    Chance, Choice, Digging, EMPTY, Effect, FIRE, Figure, Growth, Life, Limit, Look, Motion,
    Outcome, Pouring, Reaction,
};
use crate::automata::script::line::Line;
use crate::automata::script::names::read_name;
use crate::automata::script::{Read, colours};
use crate::interface::StateSet;

/// Each comes with its top speed.
pub(super) const MOTIONS: [(&str, Motion); 11] = [
    ("powder", Motion::Piles(Grain::FASTEST)),
    ("liquid", Motion::Flows(8)),
    ("gas", Motion::Rises(4)),
    ("vapour", Motion::Billows(4)),
    ("solid", Motion::Solid),
    ("fixed", Motion::Fixed),
    ("wall", Motion::Wall),
    ("flies", Motion::Flies),
    ("soars", Motion::Soars),
    ("crawls", Motion::Crawls(Chance(Chance::WHOLE))),
    ("swims", Motion::Swims(Chance(Chance::WHOLE))),
];

pub(super) const LOOKS: [(&str, Look); 6] = [
    ("grainy", Look::Grainy),
    ("clear", Look::Clear),
    ("molten", Look::Molten),
    ("polished", Look::Polished),
    ("fading", Look::Fading),
    ("sparkling", Look::Sparkling),
];

const FIGURES: [(&str, Figure); 4] = [
    ("ant", Figure::Ant),
    ("spider", Figure::Spider),
    ("fish", Figure::Fish),
    ("streak", Figure::Streak),
];

/// The words that start a clause, besides the [`MOTIONS`].
#[rustfmt::skip]
pub(super) const VERBS: [&str; 38] = [
    "thick", "speed", "weight", "weighs", "looks", "glows", "haze", "takes", "sprinkled", "under", "hidden",
    "temperature", "passes", "holds", "burns", "melts", "boils", "explodes", "freezes", "sets", "condenses",
    "becomes", "turns", "dies", "lasts", "stands", "breaks", "conducts", "pours", "copies", "grows", "flowers",
    "digs", "eats", "breeds", "hunts", "clings", "trails",
];

const MOST_HEADINGS: usize = 4;
const JOINTS: &[&str] = &[",", "or", "and"];

fn starts_a_clause(word: &str) -> bool {
    VERBS.contains(&word)
        || MOTIONS.iter().any(|it| it.0 == word)
        || ["is", "it", "if", "when", "touching"].contains(&word)
}

impl Reader<'_> {
    pub(super) fn line(&mut self, line: &mut Line) -> Read<()> {
        loop {
            skip(line, &[",", "and", "it", "is", "a", "an", "if", "when"]);
            if line.take("touching") || line.take("touches") {
                return self.touching(line);
            } else if line.take("charged") {
                return self.when_charged(line);
            }
            self.clause(line)?;
            skip(line, &[","]);
            if line.is_at_its_end() {
                return Ok(());
            }
        }
    }

    fn clause(&mut self, line: &mut Line) -> Read<()> {
        let (start, verb) = (line.at, line.key().to_owned());
        if let Some(motion) = line.take_one(&MOTIONS) {
            self.recipe.motion = motion;
            return self.settle(Topic::Motion, line, start);
        } else if !VERBS.contains(&&*verb) {
            let known =
                VERBS.into_iter().chain(MOTIONS.map(|it| it.0)).chain(["touching", "material"]);
            return Err(unknown(
                line,
                "something about the material, such as \"is a liquid\" or \"touching water:\"",
                known,
            ));
        }
        line.at += 1;
        let topic = match self.of_its_body(&verb, line)? {
            Some(topic) => Some(topic),
            None => self.of_what_it_does(&verb, line, start)?,
        };
        if matches!(
            topic,
            Some(
                Topic::Hot
                    | Topic::Cold
                    | Topic::Life
                    | Topic::Growth
                    | Topic::Digging
                    | Topic::Grit
            )
        ) {
            self.note_a_change(line, start);
        }
        topic.map_or(Ok(()), |topic| self.settle(topic, line, start))
    }

    /// Reads a clause on how the material looks, moves or takes heat, if `verb` starts one.
    fn of_its_body(&mut self, verb: &str, line: &mut Line) -> Read<Option<Topic>> {
        let recipe = &mut self.recipe;
        Ok(Some(match verb {
            "thick" | "speed" => {
                self.speed = Some(if verb == "thick" { 0.375 } else { share(line, "a speed")? });
                Topic::Speed
            }
            "weight" | "weighs" => {
                recipe.weight =
                    number(line, "a weight, which is 1 for water,", 0.01..=100.0)? as f32;
                Topic::Weight
            }
            "looks" if line.take("like") => {
                skip(line, &["a", "an"]);
                recipe.appearance.figure = Some(line.expect_one(&FIGURES)?);
                Topic::Figure
            }
            "looks" => {
                recipe.appearance.look = line.expect_one(&LOOKS)?;
                Topic::Look
            }
            "glows" => {
                let given = line.literal_at(0).map(|_| number(line, "a glow", 0.0..=20.0));
                recipe.appearance.light = given.unwrap_or(Ok(1.0))? as f32;
                Topic::Light
            }
            "haze" => {
                recipe.appearance.haze = number(line, "a haze", 0.0..=20.0)? as f32;
                Topic::Haze
            }
            "takes" => {
                ["any", "colour"].into_iter().try_for_each(|word| line.expect(word))?;
                recipe.appearance.takes_colour = true;
                Topic::Tint
            }
            "sprinkled" => {
                recipe.entry.pours_one_in =
                    (1.0 / share(line, "a share")?.max(1e-4)).round() as u32;
                Topic::Brush
            }
            "hidden" => Topic::Headings,
            "under" => {
                let headings = &mut recipe.entry.headings;
                while headings.is_empty()
                    || headings.len() < MOST_HEADINGS
                        && !starts_a_clause(line.key_at(1))
                        && line.take("and")
                {
                    let heading = read_name(line, "a heading for the palette")?.into();
                    headings.retain(|it| *it != heading);
                    headings.push(heading);
                }
                Topic::Headings
            }
            "temperature" => {
                recipe.heat.rest = temperature(line)?;
                Topic::Temperature
            }
            "passes" => {
                line.expect("heat")?;
                let share = share(line, "a share")?;
                recipe.heat.contact = ((14.0 * share).round() as u8).max(u8::from(share > 0.0));
                if line.take("over") {
                    // A turn reaches only so far.
                    recipe.heat.reach = line.whole_number("the cells", 10)? as u8;
                    skip(line, &["cells", "cell"]);
                }
                Topic::Contact
            }
            "holds" => {
                ["heat", "for"].into_iter().try_for_each(|word| line.expect(word))?;
                // Heat passes at every fourth step.
                recipe.heat.recovery = (duration(line)? * 3 / 8).max(1).ilog2().min(12) as u8;
                Topic::Recovery
            }
            _ => return Ok(None),
        }))
    }

    /// Reads any other clause. Some can stand several times, and so settle no topic.
    fn of_what_it_does(
        &mut self,
        verb: &str,
        line: &mut Line,
        start: usize,
    ) -> Read<Option<Topic>> {
        Ok(Some(match verb {
            "eats" => return self.meeting(line, Effect::EatsIt, 0.1),
            "dies" if line.take("in") || line.take("on") || line.take("touching") => {
                return self.meeting(line, Effect::Becomes(Outcome::always(EMPTY)), 1.0);
            }
            "lasts" => self.life(line)?,
            "stands" => {
                ["a", "blast"].into_iter().try_for_each(|word| line.expect(word))?;
                self.recipe.stands_a_blast = true;
                return Ok(None);
            }
            "breaks" => {
                line.expect("into")?;
                self.recipe.breaks_into = Some(self.material(line)?);
                Topic::Grit
            }
            "conducts" => {
                skip(line, &["sparks", "electricity"]);
                self.recipe.habits.conducts = true;
                return Ok(None);
            }
            "hunts" => {
                self.recipe.habits.hunts = true;
                Topic::Hunting
            }
            "clings" => {
                ["to", "fuel"].into_iter().try_for_each(|word| line.expect(word))?;
                self.recipe.habits.clings = true;
                Topic::Clinging
            }
            "pours" if line.key() != "what" => {
                self.recipe.habits.pours = Some(Pouring::Always(self.material(line)?));
                Topic::Pouring
            }
            "pours" | "copies" => {
                ["what", "touches", "it"].into_iter().try_for_each(|word| line.expect(word))?;
                let how = if verb == "pours" { Pouring::WhatTouchesIt } else { Pouring::Copies };
                self.recipe.habits.pours = Some(how);
                Topic::Pouring
            }
            "grows" => {
                let through = line.take("through").then(|| self.choice(line, JOINTS));
                let through = through.unwrap_or(Ok(Choice::default()))?;
                line.expect("leaving")?;
                let leaves = self.material(line)?;
                self.recipe.habits.grows = Some(Growth { through, leaves, flowers: Vec::new() });
                Topic::Growth
            }
            "flowers" => {
                line.expect("in")?;
                self.flowers = colours_of(line)?;
                self.flowers.first().ok_or_else(|| colours::unknown(line, &[]))?;
                Topic::Flowers
            }
            "digs" => {
                let (first_mention, ground) = (self.mentions.len(), self.material(line)?);
                self.note_the_changed(first_mention..self.mentions.len(), StateSet::default());
                let crumbs = if line.take("leaving") { self.material(line)? } else { EMPTY };
                self.recipe.habits.digs = Some(Digging { ground, crumbs });
                Topic::Digging
            }
            "breeds" => {
                line.expect("after")?;
                let meals = line.whole_number("the meals", Grain::MOST_MEALS.into())?;
                skip(line, &["meals", "meal"]);
                self.recipe.habits.breeds_after = Some(meals as u8);
                Topic::Breeding
            }
            "trails" => {
                self.recipe.habits.trails = Some(self.material(line)?);
                Topic::Trail
            }
            _ => self.limit(verb, line, start)?,
        }))
    }

    /// Reads the rest of `eats wood` or `dies in water`, which are short for a `touching` line.
    fn meeting(&mut self, line: &mut Line, effect: Effect, usual: f64) -> Read<Option<Topic>> {
        let (first_mention, partners) = (self.mentions.len(), self.choice(line, JOINTS)?);
        if effect.changes_the_neighbour() {
            self.note_the_changed(first_mention..self.mentions.len(), partners.but.named);
        }
        let (ways, chance) = (ways(line), chance(line)?.unwrap_or(Chance::of(usual)));
        self.add(Reaction { partners, ways, chance, effects: vec![effect] }, line).map(|()| None)
    }

    fn life(&mut self, line: &mut Line) -> Read<Topic> {
        skip(line, &["for", "about"]);
        let mut life =
            Life { steps: duration(line)?, becomes: Outcome::always(EMPTY), bursts_into: None };
        let end = line.at;
        skip(line, &[",", "and"]);
        if line.take("then") {
            match line.expect_one(&[("becomes", 0), ("bursts", 1), ("dies", 2)])? {
                0 => life.becomes = self.outcome(line)?,
                1 => {
                    life.bursts_into = Some(line.expect("into").and_then(|()| self.material(line))?)
                }
                _ => {}
            }
        } else {
            line.at = end;
        }
        self.recipe.life = Some(life);
        Ok(Topic::Life)
    }

    /// Reads what happens at a temperature: `melts at 60 into water`, or `becomes water above 60`.
    fn limit(&mut self, verb: &str, line: &mut Line, start: usize) -> Read<Topic> {
        let (degrees, becomes, is_hot);
        if matches!(verb, "becomes" | "turns" | "dies") {
            skip(line, &["into", "to"]);
            becomes = if verb == "dies" { Outcome::always(EMPTY) } else { self.outcome(line)? };
            let cause = "say when this happens, as in \"touching water: becomes smoke\", \"becomes smoke above 100\" or \"lasts 2 seconds, then becomes smoke\"";
            let side = line.take_one(&[("above", true), ("below", false)]);
            is_hot = side.ok_or_else(|| line.mistake_since(start, cause))?;
            degrees = temperature(line)?;
        } else {
            is_hot = !matches!(verb, "freezes" | "sets" | "condenses");
            if !line.take(if is_hot { "above" } else { "below" }) && !line.take("at") {
                return Err(line.expected("a temperature, as in \"at 200\""));
            }
            degrees = temperature(line)?;
            becomes = match verb {
                "explodes" => self.force(line).map(|()| Outcome::always(FIRE))?,
                "burns" if !matches!(line.key(), "into" | "to") => Outcome::always(FIRE),
                _ => line
                    .expect_one(&[("into", ()), ("to", ())])
                    .and_then(|()| self.outcome(line))?,
            };
        }
        let (explodes, is_fuel) = (verb == "explodes", matches!(verb, "burns" | "explodes"));
        let slot = if is_hot { &mut self.recipe.hot } else { &mut self.recipe.cold };
        *slot = Some(Limit { degrees, becomes, is_fuel, explodes });
        Ok(if is_hot { Topic::Hot } else { Topic::Cold })
    }

    /// Reads `with force 8`, if that comes next.
    pub(super) fn force(&mut self, line: &mut Line) -> Read<()> {
        let start = line.at;
        if [line.key(), line.key_at(1)] != ["with", "force"] {
            return Ok(());
        }
        line.at += 2;
        let force = line.whole_number("a force", 20)? as u8;
        if std::mem::replace(&mut self.recipe.force, force) == force && !self.lacks(Topic::Force) {
            return Ok(());
        }
        self.settle(Topic::Force, line, start)
    }
}
