//! The words by which a creature moves and turns.

use super::Read;
use super::actions::Turn;
use super::expressions::{Context, Subject, Terms};
use super::line::Line;
use super::looks::{Asked, Pick, bearing, nearness};
use super::names::{Meaning, RESERVED};
use crate::automata::model::action::{Action, Move};
use crate::automata::model::expression::{Aspect, Expr, Range};
use crate::automata::model::neighbours::Shape;
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::{Gait, Site};

/// A move can fail, and so serves as a condition too.
pub(super) const MOVES: [&str; 9] =
    ["wander", "eat", "go", "forward", "climb", "descend", "chase", "flee", "jump"];

/// The radius that `chase` and `flee` see when no `within` is given.
const USUAL_SIGHT: f32 = 3.0;
/// A longer move is counted as work while it is made.
const LONGEST_USUAL_MOVE: f32 = 20.0;

impl Turn<'_> {
    /// Reads a move, if that is what comes next.
    pub(super) fn attempt(&mut self, line: &mut Line) -> Read<Option<Move>> {
        let Some(&word) = MOVES.iter().find(|&&it| it == line.key()) else { return Ok(None) };
        line.at += 1;
        let is_of_it =
            line.key() == "it" && line.key_at(1) != "is" && self.reader.names.get("it").is_none();
        if is_of_it && matches!(word, "eat" | "chase" | "flee") {
            return Err(line.mistake(match word {
                "eat" => "to remove what has been picked, write: it dies",
                "chase" => "write: turn towards it, go forward",
                _ => "write: turn away from it, go forward",
            }));
        }
        let site = self.reader.new_site();
        self.reader.has_tried_a_move = true;
        let mut terms = self.reader.terms(line, Context::Turn(self.kind));
        Ok(Some(match word {
            "wander" => terms.wander(site)?,
            "chase" | "flee" => terms.chase(site, word == "flee")?,
            "climb" | "descend" => {
                let height = terms.about_a_free_cell(Terms::single_value)?;
                Move::Climb(
                    site,
                    if word == "climb" { height } else { height.apply(Unary::Negate) },
                )
            }
            "eat" => terms.eat(site)?,
            "jump" => terms.jump(site)?,
            "go" => terms.line.expect("forward").and_then(|()| terms.forward())?,
            _ => terms.forward()?,
        }))
    }

    /// Reads what follows `turn`.
    pub(super) fn turn(&mut self, line: &mut Line) -> Read<Action> {
        let ways = self.reader.program.neighbours.directions().len() as u8;
        let words = ["left", "right", "around", "randomly", "towards", "away"];
        let word = if line.take("toward") {
            "towards"
        } else {
            line.expect_one(&words.map(|it| (it, it)))?
        };
        let (mut terms, heading) =
            (self.reader.terms(line, Context::Turn(self.kind)), Expr::Aspect(Aspect::Heading));
        let new = match word {
            "around" => return Ok(Action::Turn(ways / 2)),
            "randomly" => return Ok(Action::TurnAtRandom(terms.reader.new_site())),
            "left" | "right" => match terms.amount(terms.reader.program.neighbours.turn_size())? {
                Some(by) => {
                    heading.with(if word == "left" { Binary::Subtract } else { Binary::Add }, by)
                }
                None => return Ok(Action::Turn(if word == "left" { ways - 1 } else { 1 })),
            },
            _ => terms.heading_towards(word == "away")?,
        };
        Ok(Action::Head(self.reader.new_site(), new))
    }
}

impl Terms<'_> {
    /// Reads the value after `forward`, `left` or `right`, if one follows.
    fn amount(&mut self, unit: f32) -> Read<Option<Expr>> {
        let is_a_word =
            self.line.peek().and_then(|it| it.word()).is_some_and(|it| !RESERVED.contains(&it));
        let follows =
            is_a_word || self.line.literal_at(0).is_some() || matches!(self.line.key(), "(" | "-");
        follows.then(|| self.in_units_of(unit)).transpose()
    }

    /// Reads a distance or an angle. A creature that keeps to the cells rounds it to whole units, so
    /// one that is plainly no such thing is a mistake.
    fn in_units_of(&mut self, unit: f32) -> Read<Expr> {
        let (start, amount) = (self.line.at, self.arithmetic()?);
        let is_lost = match amount {
            Expr::Constant(amount) => amount % unit != 0.0,
            _ => self.size_of(&amount).is_some_and(|most| most < f64::from(unit) / 2.0),
        };
        if is_lost && self.gait() != Some(Gait::MovesFreely) {
            let steps = if unit == 1.0 {
                "goes by whole cells".into()
            } else {
                format!("turns by {unit} degrees at a time")
            };
            let cause = format!("this creature {steps}: write \"moves freely\" on its line");
            return Err(self.line.mistake_since(start, cause));
        }
        Ok(amount)
    }

    /// The most that a constant, a slider or a `random(…)` between constants can be, up or down.
    fn size_of(&self, value: &Expr) -> Option<f64> {
        match (value, value.parts()) {
            (Expr::Binary(Binary::Multiply, _), [Expr::Random(_), span]) => self.size_of(span),
            (Expr::Binary(Binary::Add, _), [Expr::Constant(from), drawn])
                if let [Expr::Random(_), Expr::Constant(span)] = drawn.parts()
                    && value.is_a_random_real() =>
            {
                Some(from.abs().max((from + span).abs()).into())
            }
            (Expr::Constant(value), _) => Some(value.abs().into()),
            (Expr::Global(slot), _) => {
                let range = &self.reader.program.sliders.iter().find(|it| it.slot == *slot)?.range;
                Some(range.start().abs().max(range.end().abs()))
            }
            _ => None,
        }
    }

    /// Reads what to turn towards or away from, and how far at most. Returns the new heading.
    fn heading_towards(&mut self, is_away: bool) -> Read<Expr> {
        let number = Expr::Constant;
        if is_away {
            self.line.expect("from")?;
        }
        let (start, is_it) =
            (self.line.at, self.reader.names.get("it").is_none() && self.line.take("it"));
        let aim = if is_it {
            // One that is in the very same place lies any way.
            let nth = self.innermost_with(start)?.0;
            let its = |value: Expr| Expr::Its(nth, value.into());
            let any_way = self.random(start)?.with(Binary::Multiply, number(360.0));
            its(Expr::Aspect(Aspect::SquaredGap)).is(0).choose(any_way, its(bearing()))
        } else {
            self.arithmetic()?
        };
        let aim = if is_away { aim.with(Binary::Add, number(180.0)) } else { aim };
        if !self.line.take("by") {
            return Ok(aim);
        } else if self.line.take("at") {
            self.line.expect("most")?;
        }
        let heading = Expr::Aspect(Aspect::Heading);
        let most = self.in_units_of(self.reader.program.neighbours.turn_size())?;
        self.check_cost(start, 2 * most.cost())?;
        // Half the time the turn is worked out in a mirror, so that half a turn goes either way.
        let mirror =
            self.random(start)?.with(Binary::Less, number(0.5)).choose(number(-1.0), number(1.0));
        let turn =
            aim.with(Binary::Subtract, heading.clone()).with(Binary::Multiply, mirror.clone());
        let turn = turn.with(Binary::Add, number(180.0)).with(Binary::Modulo, number(360.0));
        let turn = turn.with(Binary::Subtract, number(180.0)).with(Binary::Multiply, mirror);
        Ok(heading.with(
            Binary::Add,
            turn.with(Binary::Min, most.clone()).with(Binary::Max, most.apply(Unary::Negate)),
        ))
    }

    fn forward(&mut self) -> Read<Move> {
        let distance = self.amount(1.0)?.unwrap_or(Expr::TRUE);
        let is_short = self.size_of(&distance).is_some_and(|it| it <= LONGEST_USUAL_MOVE.into());
        self.reader.program.is_open_ended |= !is_short;
        Ok(Move::Forward(distance))
    }

    fn wander(&mut self, site: Site) -> Read<Move> {
        if !self.line.take("to") {
            return Ok(Move::Wander(site, None));
        } else if let Some(Meaning::Creature(kind)) = self.reader.names.get(self.line.key())
            && self.gait() == Some(Gait::OneToACell)
            && !self.reader.program.sharing().has(kind)
        {
            let cause = format!(
                "it wanders to free cells only: write chase {0}, or eat {0}",
                self.line.key()
            );
            return Err(self.line.mistake(cause));
        }
        Ok(Move::Wander(site, Some(self.about_a_free_cell(Terms::condition)?)))
    }

    fn chase(&mut self, site: Site, is_fleeing: bool) -> Read<Move> {
        let start = self.line.at - 1;
        self.look_at_neighbours(start)?;
        self.line.take("from");
        let mut wanted = self.about(Subject::Neighbour, |it| it.single_condition())?;
        for number in std::mem::take(&mut self.foreign_numbers) {
            if self.reader.owners[number].meets(self.reader.program.sharing()) {
                wanted = wanted.with(Binary::And, self.reader.is_owned(number));
            }
        }
        let usual = (Range::Within(Shape::Disc), Expr::Constant(USUAL_SIGHT));
        let choice = self.choice(start, site, Asked { wanted, value: nearness() }, Some(usual))?;
        Ok(Move::Chase { choice, is_fleeing })
    }

    fn eat(&mut self, site: Site) -> Read<Move> {
        let (start, prey) = (self.line.at - 1, self.reader.kind(self.line)?);
        let is_sharing = self.reader.program.sharing().has(prey);
        self.reader.program.is_open_ended |= is_sharing;
        if self.line.key() != "here" {
            return Ok(Move::Eat(site, prey));
        } else if !is_sharing && self.gait() == Some(Gait::OneToACell) {
            return Err(self.line.mistake(
                "these two are never in one cell, since neither shares cells: leave out \"here\"",
            ));
        }
        let asked = Asked { wanted: self.reader.holds(Meaning::Creature(prey)), value: Expr::TRUE };
        self.choice(start, site, asked, None).map(Move::EatHere)
    }

    fn jump(&mut self, site: Site) -> Read<Move> {
        let start = self.line.at - 1;
        let (pick, Asked { wanted, value }) = match self.line.key() {
            "within" => (Pick::Any, Asked { wanted: Expr::TRUE, value: Expr::TRUE }),
            "to" if self.line.key_at(1) == "(" && self.line.has_a_pair_at(1) => {
                self.line.at += 2;
                return self
                    .pair()
                    .and_then(|place| self.line.expect(")").map(|()| Move::JumpToPlace(place)));
            }
            "to" => self.line.expect("to").and_then(|()| self.what_to_pick())?,
            _ => return Ok(Move::Jump(site)),
        };
        let is_occupant = self.gait() == Some(Gait::OneToACell);
        if is_occupant
            && wanted.kinds_needed().is_some_and(|it| !it.meets(self.reader.program.sharing()))
        {
            let cause = "it jumps to free cells only, and this asks for a cell with a creature: write chase, or eat";
            return Err(self.line.mistake_since(start, cause));
        }
        let has_room = if is_occupant { self.reader.is_free() } else { self.reader.is_not_solid() };
        let asked = Asked { wanted: has_room.with(Binary::And, wanted), value };
        let choice = self.choice(start, site, asked, Some((Range::Anywhere, Expr::TRUE)))?;
        let must_be_better =
            matches!(pick, Pick::Highest | Pick::Lowest) && choice.search.kinds.is_empty();
        Ok(Move::JumpTo { choice, must_be_better })
    }
}
