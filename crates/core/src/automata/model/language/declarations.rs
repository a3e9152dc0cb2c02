//! The first pass: the settings, the sliders, and the names and looks of everything else.

use super::line::Line;
use super::names::{Meaning, suggestion};
use super::tokens::Literal;
use super::{Paragraph, Read, Reader, colours, hints};
use crate::automata::model::expression::Expr;
use crate::automata::model::neighbours::{LARGEST_RADIUS, Neighbours};
use crate::automata::model::program::{
    Creature, Gait, Kinds, Measure, Number, Slider, Species, Total,
};
use crate::base::{Colour, Edges, Size, State};
use crate::interface::{Amount, Figure};

/// The words that a line can start with.
pub(super) const KEYWORDS: [&str; 23] = [
    "model",
    "about",
    "size",
    "speed",
    "edges",
    "neighbours",
    "order",
    "slider",
    "preset",
    "state",
    "creature",
    "number",
    "measure",
    "start",
    "turns",
    "let",
    "total",
    "then",
    "until",
    "stop",
    "histogram",
    "kernel",
    "drawing",
];

pub(super) const FIGURES: [(&str, Figure); 6] = [
    ("arrow", Figure::Arrow),
    ("dot", Figure::Dot),
    ("aunt", Figure::Aunt),
    ("spider", Figure::Spider),
    ("ant", Figure::Ant),
    ("beetle", Figure::Beetle),
];

const MOST_STATES: usize = 100;
const MOST_NUMBERS: usize = 16;
const MOST_SLIDERS: usize = 32;
const MOST_MEASURES: usize = 16;
/// The limit for the `size` line, since a model opens at that size without the user asking for it.
const LONGEST_SIDE: u32 = 1000;
const FASTEST: u32 = 1000;

pub(super) fn check_room(line: &Line, count: usize, most: usize, what: &str) -> Read<()> {
    if count < most {
        return Ok(());
    }
    Err(line.mistake(format!("this is one too many: the limit is {most} {what}")))
}

impl Reader {
    /// Reads only the name of a line that has an expression. The second pass reads the rest.
    pub(super) fn declare(&mut self, Paragraph { head: line, body }: &mut Paragraph) -> Read<()> {
        let Some(&keyword) = KEYWORDS.iter().find(|&&it| Some(it) == line.keyword()) else {
            return Ok(());
        };
        line.at = 1;
        match keyword {
            "creature" => self.note_obstacle(line.number, "has a creature"),
            "number" => self.note_obstacle(line.number, "gives the cells a number"),
            "order" => self.note_obstacle(line.number, "changes the cells in a random order"),
            "total" => self.note_obstacle(line.number, "gives the board a total"),
            "then" | "until" => self.note_obstacle(line.number, "gives a step several phases"),
            "stop" => self.note_obstacle(line.number, "says when to stop"),
            "kernel" => self.note_obstacle(line.number, "has a kernel"),
            "neighbours" => self.neighbours_line = line.number,
            _ => {}
        }
        match keyword {
            "state" => self.declare_state(line)?,
            "creature" => self.declare_creature(line, body)?,
            "slider" => self.declare_slider(line)?,
            "drawing" => self.declare_drawing(line, body)?,
            "kernel" => return self.declare_kernel(line),
            "number" => return self.declare_number(line),
            "measure" => return self.declare_measure(line),
            "total" => return self.declare_total(line),
            "let" => return self.declare_shorthand(line),
            "preset" | "start" | "then" | "until" | "stop" | "histogram" => return Ok(()),
            setting => self.take_setting(setting, line)?,
        }
        line.end()
    }

    fn take_setting(&mut self, setting: &str, line: &mut Line) -> Read<()> {
        let (had_hexagons, had_a_radius) =
            (self.program.neighbours.are_hexagons(), self.program.neighbours.reach() > 1);
        let program = &mut self.program;
        let _ = line.take("=") || line.take(":");
        match setting {
            "size" => program.size = size(line)?,
            "turns" => program.are_turns_mixed = line.expect_one(&[("mixed", true)])?,
            "speed" => program.speed = line.whole_number("the steps a second", FASTEST)?,
            "edges" => {
                program.edges =
                    line.expect_one(&[("wrap", Edges::Wrap), ("walls", Edges::Walls)])?;
            }
            "order" => program.is_in_random_order = line.expect_one(&[("random", true)])?,
            _ if line.take("radius") || line.take("within") => {
                program.neighbours = Neighbours::Eight.within(radius(line)?);
            }
            _ => {
                program.neighbours = match line.literal_at(0).map(|it| it.value) {
                    Some(4.0) => Neighbours::Four,
                    Some(6.0) => Neighbours::Six,
                    Some(8.0) => Neighbours::Eight,
                    _ => return Err(line.expected("4, 6, 8, or radius and a number")),
                };
                line.at += 1;
            }
        }
        let now = program.neighbours;
        if (had_hexagons && now.reach() > 1) || (had_a_radius && now.are_hexagons()) {
            let cause = "a model has one neighbours line, and a radius there is on squares. On hexagons, keep \"neighbours 6\" and write the radius as in count(tree within 2)";
            self.refuse_unless_saved(line.mistake_since(0, cause))?;
        }
        Ok(())
    }

    fn declare_state(&mut self, line: &mut Line) -> Read<()> {
        let nth = self.program.states.len();
        check_room(line, nth, MOST_STATES, "states")?;
        let state = self.species(line, Meaning::State(nth as State))?;
        if nth == 0 && state.share.is_some() {
            let cause = "the first state fills what the others leave, so it has no start share: put a state such as \"state empty\" above it";
            return Err(line.mistake_since(1, cause));
        }
        self.program.states.push(state);
        Ok(())
    }

    fn declare_creature(&mut self, line: &mut Line, body: &mut [Line]) -> Read<()> {
        check_room(line, self.program.creatures.len(), Kinds::MOST, "kinds of creature")?;
        let kind = self.program.creatures.len() as Creature + 1;
        let creature = self.species(line, Meaning::Creature(kind))?;
        self.program.creatures.push(creature);
        line.take(":");
        for line in body.iter_mut().filter(|line| line.keyword() == Some("has")) {
            line.at = 1;
            match self.names.get(line.key()) {
                Some(Meaning::Carried(nth)) if !self.owners[nth].has(kind) => {
                    self.owners[nth] = self.owners[nth].and(Kinds::just(kind));
                }
                _ => {
                    self.check_room_for_a_number(line)?;
                    let name = self.names.declare(line, Meaning::Carried(self.owners.len()))?;
                    self.program.carried.push(name);
                    self.owners.push(Kinds::just(kind));
                }
            }
            line.at = 0;
        }
        Ok(())
    }

    /// Reads a name, and then its looks and its share in any order.
    fn species(&mut self, line: &mut Line, meaning: Meaning) -> Read<Species> {
        let is_a_creature = matches!(meaning, Meaning::Creature(_));
        let key = line.key().to_owned();
        let name = self.names.declare(line, meaning)?;
        let (mut colour, mut figure, mut share, mut is_solid) = (None, None, None, false);
        let mut gait = Gait::OneToACell;
        let gaits =
            [("shares", ("cells", Gait::SharesCells)), ("moves", ("freely", Gait::MovesFreely))];
        while !line.is_at_its_end() && line.key() != ":" {
            if line.take("start") {
                share = Some(start_share(line)?);
            } else if !is_a_creature && line.take("solid") {
                is_solid = true;
            } else if is_a_creature && let Some((word, found)) = line.take_one(&gaits) {
                gait = line.expect(word).map(|()| gait.max(found))?;
            } else if is_a_creature && matches!(line.key(), "coloured" | "colored" | "sized") {
                return Err(
                    line.mistake("this goes on a line of its own, indented under the creature")
                );
            } else if is_a_creature && line.take(",") {
            } else if is_a_creature && let Some(found) = line.take_one(&FIGURES) {
                figure = Some(found);
            } else if colour.is_none()
                && let Some(found) = colours::take(line)?
            {
                colour = Some(found);
            } else if colour.is_none() && line.peek().is_some_and(|it| it.word().is_some()) {
                return Err(colours::unknown(line, &["start", "solid"]));
            } else {
                let more =
                    if is_a_creature { "a figure, shares cells, moves freely" } else { "solid" };
                return Err(line.expected(&format!("a colour, {more}, or start and a share")));
            }
        }
        if let Some(mistake) = colours::lost_in_the_comment(line).filter(|_| colour.is_none()) {
            self.refuse_unless_saved(mistake)?;
        }
        let others = if is_a_creature { &self.program.creatures } else { &self.program.states };
        let shares = others.iter().map(|it| (it.gait, it.share)).chain([(gait, share)]);
        let shares = shares.filter(|it| it.0 == Gait::OneToACell).map(|it| it.1);
        let percents =
            shares.map(|it| if let Some(Amount::Percent(percent)) = it { percent } else { 0.0 });
        if percents.sum::<f64>() > 100.0 + 1e-9 {
            return Err(line.mistake("with this one, the start shares add up to more than 100%"));
        }
        // A state called black need not be told its colour, nor ants their figure.
        let colour = colour.or_else(|| colours::named(&key)).unwrap_or_else(|| match meaning {
            Meaning::State(0) => Colour::EMPTY,
            _ => colours::unnamed(self.program.species().filter(|it| it.0 > 0).count()),
        });
        let own_figure = FIGURES.iter().find(|it| it.0 == key.trim_end_matches('s')).map(|it| it.1);
        let usual_figure = if gait == Gait::MovesFreely { Figure::Arrow } else { Figure::Dot };
        let figure = is_a_creature.then(|| figure.or(own_figure).unwrap_or(usual_figure));
        let (has, turn, colouring, sizing) = Default::default();
        Ok(Species { name, colour, share, is_solid, figure, has, turn, gait, colouring, sizing })
    }

    fn declare_slider(&mut self, line: &mut Line) -> Read<()> {
        let nth = self.program.sliders.len();
        check_room(line, nth, MOST_SLIDERS, "sliders")?;
        let name = self.names.declare(line, Meaning::Slider(nth))?;
        line.expect("=")?;
        let (start, default) = (line.at, line.literal()?);
        if !line.take("from") {
            return Err(line.expected("its range, such as: from 0 to 10"));
        }
        let from = line.literal()?;
        line.expect("to")?;
        let to = line.literal()?;
        if from.value >= to.value {
            return Err(
                line.mistake_since(start, "a slider goes from a lower number to a higher one")
            );
        } else if !(from.value..=to.value).contains(&default.value) {
            return Err(line.mistake_since(start, "the slider's value is outside its range"));
        }
        let is_a_count = |it: &Literal| it.is_whole && (0.0..=1e9).contains(&it.value);
        let slider = Slider {
            name,
            about: line.comment.clone(),
            slot: self.new_slot(),
            default: default.value,
            range: from.value..=to.value,
            is_whole: [default, from, to].iter().all(is_a_count),
            is_percent: [default, from, to].iter().any(|it| it.percent.is_some()),
        };
        self.program.sliders.push(slider);
        Ok(())
    }

    fn check_room_for_a_number(&self, line: &Line) -> Read<()> {
        check_room(line, self.program.numbers.len() + self.owners.len(), MOST_NUMBERS, "numbers")
    }

    fn declare_number(&mut self, line: &mut Line) -> Read<()> {
        self.check_room_for_a_number(line)?;
        let name = self.names.declare(line, Meaning::Number(self.program.numbers.len()))?;
        self.program.numbers.push(Number {
            name,
            first_value: Expr::Constant(0.0),
            shown: None,
            missing: None,
        });
        Ok(())
    }

    fn declare_measure(&mut self, line: &mut Line) -> Read<()> {
        let nth = self.program.measures.len();
        check_room(line, nth, MOST_MEASURES, "measures")?;
        let name = self.names.declare(line, Meaning::Measure(nth))?;
        self.add_measure(name, Expr::Constant(0.0));
        Ok(())
    }

    fn add_measure(&mut self, name: String, value: Expr) {
        let slot = self.new_slot();
        self.program.measures.push(Measure {
            name,
            colour: Colour::EMPTY,
            slot,
            formula: value.into(),
        });
    }

    /// A total is plotted and exported as a measure of its name.
    fn declare_total(&mut self, line: &mut Line) -> Read<()> {
        check_room(line, self.program.measures.len(), MOST_MEASURES, "measures and totals")?;
        let name = self.names.declare(line, Meaning::Total(self.program.totals.len()))?;
        let slot = self.new_slot();
        self.add_measure(name.clone(), Expr::Global(slot));
        self.program.totals.push(Total { name, slot, first_value: Expr::Constant(0.0) });
        Ok(())
    }

    /// The mistake for a line that starts like no line of the language.
    pub(super) fn unknown_line(&self, line: &Line) -> super::Mistake {
        if line.runs.is_some() {
            return line.mistake(
                "a line that starts with | is indented under a line such as: drawing glider",
            );
        }
        let Some(token) = line.peek().filter(|it| it.word().is_some()) else {
            return line.expected("a word such as state, creature or slider");
        };
        let advice = match hints::for_a_word(if line.key_at(1) == "=" { "var" } else { line.key() })
        {
            Some(hint) => format!(". {hint}"),
            None => suggestion(line.key(), KEYWORDS.into_iter()),
        };
        line.mistake(match self.names.get(line.key()) {
            None if line.key() == "if" && line.has("becomes") => {
                "a line of the ground has its condition last: soil becomes tree if …".into()
            }
            Some(Meaning::State(_) | Meaning::Number(_) | Meaning::Total(_)) => {
                let advice = suggestion(line.key_at(1), ["becomes"].into_iter());
                format!("a line of the ground reads: {} becomes … if …{}", token.text, advice.trim_start_matches('.'))
            }
            None if !advice.is_empty() => format!("no line starts with {}{advice}", token.quoted()),
            meaning if matches!(meaning, Some(Meaning::Carried(_))) || self.starts_an_action(line) => {
                "this line is for a creature: indent it under the creature's own line. A line of the ground reads: soil becomes tree if …".into()
            }
            _ => format!(
                "no line starts with {}: expected state, creature, number, slider, or a line such as: soil becomes tree",
                token.quoted()
            ),
        })
    }
}

pub(super) fn size(line: &mut Line) -> Read<Size> {
    let width = line.whole_number("a side", LONGEST_SIDE)?;
    let is_oblong = line.take("by") || line.take("x") || line.take("*");
    let height = if is_oblong { line.whole_number("a side", LONGEST_SIDE)? } else { width };
    Ok(Size { width, height })
}

fn radius(line: &mut Line) -> Read<u8> {
    Ok(line.whole_number("a radius", LARGEST_RADIUS.into())? as u8)
}

pub(super) fn start_share(line: &mut Line) -> Read<Amount> {
    if matches!(line.key(), "at" | "where" | "in") {
        return Err(
            line.mistake("a place goes on a line of its own, such as: start ant at the middle")
        );
    }
    let start = line.at;
    match line.literal()? {
        Literal { percent: Some(percent @ 0.0..=100.0), .. } => Ok(Amount::Percent(percent.abs())),
        Literal { is_whole: true, value: count @ 0.0..=1e9, .. } => Ok(Amount::Count(count as u64)),
        _ => {
            Err(line
                .mistake_since(start, "a start is a share from 0% to 100%, or a count of cells"))
        }
    }
}
