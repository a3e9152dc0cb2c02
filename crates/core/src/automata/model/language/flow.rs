//! Where each expression's value goes, for the passes that follow values through a whole model.

use crate::automata::model::action::{Action, Choice, Move, Test};
use crate::automata::model::expression::{Expr, Slot};
use crate::automata::model::program::{Formula, Program, Target};

/// What keeps a value for other lines to read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    /// A number of the ground, or one that creatures carry.
    Number(Target),
    /// A measure, an aggregate within one, a total or a `let`.
    Global(Slot),
}

impl Variable {
    pub(super) fn read_by(expr: &Expr) -> Option<Self> {
        match *expr {
            Expr::Read(target) => Self::of(target),
            Expr::Global(slot) => Some(Self::Global(slot)),
            _ => None,
        }
    }

    fn of(target: Target) -> Option<Self> {
        matches!(target, Target::Number(_) | Target::Carried(_)).then_some(Self::Number(target))
    }
}

/// A whole expression, with the variable that it is stored in if there is one.
pub(super) type Flow<'a> = (Option<Variable>, &'a mut Expr);

/// Every expression of the program. For an aggregate, that is what each cell adds to it.
pub(super) fn of_program(program: &mut Program) -> Vec<Flow<'_>> {
    let mut flows = Vec::new();
    for (nth, number) in program.numbers.iter_mut().enumerate() {
        flows.push((Variable::of(Target::Number(nth)), &mut number.first_value));
    }
    for rule in program.starts.iter_mut().map(|it| &mut it.rule).chain(&mut program.rules) {
        flows.extend([(None, &mut rule.condition), (Variable::of(rule.target), &mut rule.value)]);
    }
    flows.extend(program.weighings.iter_mut().map(|it| (None, &mut it.of)));
    for creature in &mut program.creatures {
        flows.extend(of_carried(&mut creature.has));
        flows.extend(creature.turn.iter_mut().flat_map(|part| of_actions(part)));
        flows.extend(
            creature
                .colouring
                .iter_mut()
                .chain(&mut creature.sizing)
                .map(|it| (None, &mut it.value)),
        );
    }
    for measure in &mut program.measures {
        flows.extend(of_formula(Some(measure.slot), &mut measure.formula));
    }
    let slots: Vec<_> = program.totals.iter().map(|it| it.slot).collect();
    flows.extend(
        program.totals.iter_mut().map(|it| (Some(Variable::Global(it.slot)), &mut it.first_value)),
    );
    for (total, [condition, value]) in program.phases.iter_mut().flat_map(|it| &mut it.changes) {
        flows.extend(of_formula(None, condition).chain(of_formula(Some(slots[*total]), value)));
    }
    flows.extend(program.end.iter_mut().flat_map(|end| of_formula(None, end)));
    flows
}

fn of_formula(slot: Option<Slot>, formula: &mut Formula) -> impl Iterator<Item = Flow<'_>> {
    let aggregates = formula.aggregates.iter_mut();
    let parts = aggregates
        .flat_map(|it| [(None, &mut it.wanted), (Some(Variable::Global(it.slot)), &mut it.of)]);
    parts.chain([(slot.map(Variable::Global), &mut formula.value)])
}

pub(super) fn of_actions(actions: &mut [Action]) -> Vec<Flow<'_>> {
    let mut flows = Vec::new();
    for action in actions {
        match action {
            Action::If { test, then, otherwise } => {
                flows.extend(of_test(test));
                flows.extend(of_actions(then));
                flows.extend(of_actions(otherwise));
            }
            Action::Move(attempt) => flows.extend(of_move(attempt)),
            Action::With { choice, then, otherwise } => {
                flows.extend(of_choice(choice));
                flows.extend(of_actions(then));
                flows.extend(of_actions(otherwise));
            }
            Action::Store(slot, value) => flows.push((Some(Variable::Global(*slot)), value)),
            Action::Head(_, heading) => flows.push((None, heading)),
            Action::Set(_, target, value) => flows.push((Variable::of(*target), value)),
            Action::Leave { with, .. } => flows.extend(of_carried(with)),
            Action::Turn(_)
            | Action::TurnAtRandom(_)
            | Action::Face(_)
            | Action::Become(..)
            | Action::Die(_) => {}
        }
    }
    flows
}

fn of_carried(values: &mut [(usize, Expr)]) -> impl Iterator<Item = Flow<'_>> {
    values.iter_mut().map(|(nth, value)| (Variable::of(Target::Carried(*nth)), value))
}

fn of_test(test: &mut Test) -> Vec<Flow<'_>> {
    match test {
        Test::Holds(condition) => vec![(None, condition)],
        Test::Succeeds(attempt) => of_move(attempt),
        Test::Not(test) => of_test(test),
        Test::Both(tests) | Test::Either(tests) => tests.iter_mut().flat_map(of_test).collect(),
    }
}

fn of_choice(choice: &mut Choice) -> Vec<Flow<'_>> {
    choice.search.parts.iter_mut().map(|part| (None, part)).collect()
}

fn of_move(attempt: &mut Move) -> Vec<Flow<'_>> {
    match attempt {
        Move::Wander(_, Some(expr)) | Move::Climb(_, expr) | Move::Forward(expr) => {
            vec![(None, expr)]
        }
        Move::Chase { choice, .. } | Move::JumpTo { choice, .. } | Move::EatHere(choice) => {
            of_choice(choice)
        }
        Move::JumpToPlace([x, y]) => vec![(None, x), (None, y)],
        Move::Wander(_, None) | Move::Eat(..) | Move::Jump(_) => Vec::new(),
    }
}
