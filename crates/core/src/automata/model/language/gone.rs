//! Finds a line that asks for the numbers of a creature that has been eaten, or has died.

use std::ops::Range;

use super::expressions::{Context, Terms};
use super::line::Line;
use super::names::Meaning;
use super::{Mistake, Read, Reader, flow};
use crate::automata::model::action::{Action, Move, Party};
use crate::automata::model::expression::Expr;
use crate::automata::model::program::{Kinds, Target};

/// What a creature has eaten, until it next moves, turns or looks what is beside it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Meal {
    prey: Kinds,
    /// Whether the meal was in an earlier line. Then only `ahead` is still taken to mean the prey.
    is_past: bool,
}

impl Meal {
    pub(super) fn of(attempt: &Move) -> Self {
        match attempt {
            Move::Eat(_, prey) => Self { prey: Kinds::just(*prey), is_past: false },
            _ => Self::default(),
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self { prey: self.prey.and(other.prey), is_past: self.is_past || other.is_past }
    }

    pub(super) fn past(self) -> Self {
        Self { is_past: !self.prey.is_empty(), ..self }
    }
}

/// A place in the text that asks neighbours for a creature's number.
#[derive(Clone)]
pub(super) struct Question {
    number: usize,
    of: Kinds,
    is_ahead: bool,
    /// The mistake to report. Its cause is filled in once the prey is known.
    place: Mistake,
}

impl Terms<'_> {
    /// Notes a question such as `fat of ahead`, which has been read since `start`.
    pub(super) fn ask_one(&mut self, start: usize, number: usize, is_ahead: bool) -> Read<()> {
        self.ask(start, number, self.reader.owners[number], is_ahead)
    }

    /// Notes a question such as `sum(fat where hare)`. It is about the kinds that it names, or else
    /// about the only kind that has the number.
    pub(super) fn ask_all(&mut self, start: usize, number: usize) -> Read<()> {
        let words = self.line.tokens()[start..self.line.at].iter().filter_map(|it| it.word());
        let named = words.filter_map(|word| match self.reader.names.get(word) {
            Some(Meaning::Creature(kind)) => Some(kind),
            _ => None,
        });
        let owners = self.reader.owners[number];
        let of = if owners.iter().count() == 1 { owners } else { owners.within(named.collect()) };
        self.ask(start, number, of, false)
    }

    fn ask(&mut self, start: usize, number: usize, of: Kinds, is_ahead: bool) -> Read<()> {
        if !matches!(self.context, Context::Turn(_)) {
            return Ok(());
        }
        let (nth, place) = (self.reader.questions.len(), self.line.mistake_since(start, ""));
        self.reader.questions.push(Question { number, of, is_ahead, place });
        self.reader.check_questions(nth..nth + 1)
    }
}

impl Reader {
    /// Refuses any of these questions that asks about the prey of the present meal.
    pub(super) fn check_questions(&mut self, which: Range<usize>) -> Read<()> {
        let Meal { prey, is_past } = self.meal;
        let is_too_late = |it: &&Question| it.of.meets(prey) && (it.is_ahead || !is_past);
        let Some(question) = self.questions[which].iter().find(is_too_late).cloned() else {
            return Ok(());
        };
        let prey = &self.program.creature(question.of.within(prey).iter().next().unwrap_or(1)).name;
        let number = &self.program.carried[question.number];
        let cause = format!(
            "the {prey} is gone once it is eaten, and its {number} with it. Keep that in a number before the eat, as in: meal = mean({number} where {prey})"
        );
        self.refuse_unless_saved(Mistake { cause, ..question.place })
    }

    /// Refuses a use of the creature's numbers after `die`. `line` holds the last of the actions.
    pub(super) fn check_is_alive(&mut self, actions: &mut [Action], line: &Line) -> Read<()> {
        let Some(death) = actions.iter().position(|it| matches!(it, Action::Die(Party::Me))) else {
            return Ok(());
        };
        let is_carried = |it: &Expr| matches!(it, Expr::Read(Target::Carried(_)));
        if !flow::of_actions(&mut actions[death..]).iter().any(|it| it.1.has(&is_carried)) {
            return Ok(());
        }
        let cause = "the creature is gone once it has died, and its numbers with it: put die last";
        self.refuse_unless_saved(line.mistake_since(0, cause))
    }
}
