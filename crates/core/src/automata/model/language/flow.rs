//! Where each expression's value goes, for the passes that follow values through a whole model.

use crate::automata::model::expression::{Expr, Slot};
use crate::automata::model::program::{Action, Move, Program, Target, Test};

/// What keeps a value for other lines to read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    /// A number of the ground, or one that creatures carry.
    Number(Target),
    /// A measure, or a total within one.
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

/// Every expression of the program. For a total, that is what each cell adds to it.
pub(super) fn of_program(program: &mut Program) -> Vec<Flow<'_>> {
    let mut flows = Vec::new();
    for (nth, number) in program.numbers.iter_mut().enumerate() {
        flows.push((Variable::of(Target::Number(nth)), &mut number.first_value));
    }
    for rule in program.starts.iter_mut().map(|it| &mut it.rule).chain(&mut program.rules) {
        flows.extend([(None, &mut rule.condition), (Variable::of(rule.target), &mut rule.value)]);
    }
    for creature in &mut program.creatures {
        flows.extend(of_carried(&mut creature.has));
        flows.extend(of_actions(&mut creature.turn));
    }
    let totals = program.totals.iter_mut().map(|it| (it.slot, &mut it.of));
    let measures = program.measures.iter_mut().map(|it| (it.slot, &mut it.value));
    flows.extend(totals.chain(measures).map(|(slot, expr)| (Some(Variable::Global(slot)), expr)));
    flows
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
            Action::Set(target, value) => flows.push((Variable::of(*target), value)),
            Action::Leave { with, .. } => flows.extend(of_carried(with)),
            Action::Turn(_)
            | Action::TurnAtRandom(_)
            | Action::Face(_)
            | Action::Become(_)
            | Action::Die => {}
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
        Test::Succeeds(attempt) => Vec::from_iter(of_move(attempt)),
        Test::Not(test) => of_test(test),
        Test::Both(tests) | Test::Either(tests) => tests.iter_mut().flat_map(of_test).collect(),
    }
}

fn of_move(attempt: &mut Move) -> Option<Flow<'_>> {
    match attempt {
        Move::Wander(_, Some(expr)) | Move::Climb(_, expr) | Move::Chase { wanted: expr, .. } => {
            Some((None, expr))
        }
        Move::Wander(_, None) | Move::Eat(..) | Move::Forward | Move::Jump(_) => None,
    }
}
