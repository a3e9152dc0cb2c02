//! Works an expression out for one cell. This is what an expression means: `rows` does the same
//! for many cells at once, and is tested against it.

use super::board::{Board, Cell, Occupant};
use super::dice::Dice;
use super::expression::{Expr, Place};
use super::operator::{Binary, truth};
use super::program::{Creature, Program, Rule, Target};
use crate::base::State;

/// What is the same for every cell during one step.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) program: &'a Program,
    /// By [`Slot`](super::expression::Slot).
    pub(super) globals: &'a [f32],
    pub(super) dice: Dice,
}

/// The cell, or the creature, that an expression is about.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) cell: Cell,
    /// Whose chance it draws on: the index of the cell where its turn began.
    pub(super) origin: u32,
    pub(super) facing: u8,
    pub(super) has_moved: bool,
}

impl Subject {
    #[inline(always)]
    pub(super) fn at(board: &Board, cell: Cell) -> Self {
        let (origin, facing) = (board.index(cell) as u32, board.occupant(cell).facing());
        Self { cell, origin, facing, has_moved: false }
    }
}

impl Scope<'_> {
    /// Most expressions are a leaf or two, which need no call.
    #[inline(always)]
    pub(super) fn value(&self, board: &Board, subject: &Subject, expr: &Expr) -> f32 {
        match expr {
            Expr::Constant(value) => *value,
            Expr::Global(slot) => self.globals[slot.0],
            Expr::Read(target) => board.read(subject.cell, *target),
            Expr::Moved => truth(subject.has_moved),
            _ => self.compound_value(board, subject, expr),
        }
    }

    /// For the whole of a line, whose outermost operator then needs no call either.
    #[inline(always)]
    pub(super) fn value_of_a_line(&self, board: &Board, subject: &Subject, expr: &Expr) -> f32 {
        match expr {
            Expr::Binary(operator, parts) => self.binary(board, subject, *operator, parts),
            _ => self.value(board, subject, expr),
        }
    }

    #[inline(always)]
    pub(super) fn holds(&self, board: &Board, subject: &Subject, condition: &Expr) -> bool {
        self.value_of_a_line(board, subject, condition) != 0.0
    }

    /// Of an expression that looks at its own cell only.
    pub(super) fn value_at(&self, board: &Board, cell: Cell, expr: &Expr) -> f32 {
        self.value(board, &Subject { cell, origin: 0, facing: 0, has_moved: false }, expr)
    }

    fn compound_value(&self, board: &Board, subject: &Subject, expr: &Expr) -> f32 {
        match expr {
            Expr::Binary(operator, parts) => self.binary(board, subject, *operator, parts),
            _ => self.rare_value(board, subject, expr),
        }
    }

    #[inline(always)]
    fn binary(&self, board: &Board, subject: &Subject, operator: Binary, parts: &[Expr; 2]) -> f32 {
        let first = self.value(board, subject, &parts[0]);
        if operator == Binary::And && first == 0.0 {
            return 0.0;
        }
        operator.apply(first, self.value(board, subject, &parts[1]))
    }

    /// It stands apart so that its registers and stack burden no sum or comparison.
    #[inline(never)]
    fn rare_value(&self, board: &Board, subject: &Subject, expr: &Expr) -> f32 {
        let value = |expr| self.value(board, subject, expr);
        match expr {
            Expr::X => subject.cell.x.into(),
            Expr::Y => subject.cell.y.into(),
            Expr::Random(site) => self.dice.fraction(*site, subject.origin),
            Expr::Unary(operator, inner) => operator.apply(value(inner)),
            Expr::Choose(parts) => value(&parts[if value(&parts[0]) != 0.0 { 1 } else { 2 }]),
            Expr::Around(reduction, neighbours, inner) => {
                let cells = board.neighbourhoods.offsets(*neighbours).iter();
                let cells = cells.filter_map(|&offset| board.beside(subject.cell, offset));
                reduction.of(cells.map(|cell| self.value_at(board, cell, inner)))
            }
            Expr::At(place, inner) => (self.neighbour(board, subject, *place))
                .map_or(0.0, |cell| self.value_at(board, cell, inner)),
            common => value(common),
        }
    }

    fn neighbour(&self, board: &Board, subject: &Subject, place: Place) -> Option<Cell> {
        let offset = match place {
            Place::Compass(offset) => offset,
            Place::Turned(by) => {
                let directions = self.program.neighbours.directions();
                directions[usize::from(subject.facing + by) % directions.len()]
            }
            Place::Picked(neighbours) => {
                let offsets = board.neighbourhoods.offsets(neighbours);
                *offsets.get(self.dice.below(offsets.len(), Place::PICKING_SITE, subject.origin))?
            }
        };
        board.beside(subject.cell, offset)
    }

    /// What the ground's lines make of one cell: for each target, the first line that applies.
    pub(super) fn changes(&self, board: &Board, cell: Cell, changes: &mut Vec<(Target, f32)>) {
        let subject = Subject::at(board, cell);
        changes.clear();
        for Rule { target, condition, value, .. } in &self.program.rules {
            let is_settled = changes.iter().any(|(changed, _)| changed == target);
            if !is_settled && self.holds(board, &subject, condition) {
                changes.push((*target, self.value(board, &subject, value)));
            }
        }
    }

    /// Makes a cell show this state. A creature faces any way, and ground takes a creature away.
    pub(super) fn paint(&self, board: &mut Board, cell: Cell, state: State) {
        let index = board.index(cell);
        if let Some(kind) = self.program.kind_of(state) {
            let ways = self.program.neighbours.directions().len();
            let facing = self.dice.below(ways, Place::PICKING_SITE, index as u32);
            self.create(board, cell, kind, facing as u8);
        } else {
            board.ground[index] = state;
            board.occupants.get_mut(index).into_iter().for_each(|it| *it = Occupant::NOBODY);
        }
    }

    /// Puts a creature down with the numbers that its `has` lines give it.
    pub(super) fn create(&self, board: &mut Board, cell: Cell, kind: Creature, facing: u8) {
        let (index, subject) = (board.index(cell), Subject::at(board, cell));
        board.occupants[index] = Occupant::new(kind, facing);
        for (nth, value) in &self.program.creature(kind).has {
            board.write(cell, Target::Carried(*nth), self.value(board, &subject, value));
        }
    }
}
