//! Works an expression out for one cell. This is what an expression means: `rows` does the same
//! for many cells at once, and is tested against it.

use super::dice::Dice;
use super::expression::{Expr, Place};
use super::grid::{Cell, Grid, Occupant};
use super::operator::{Binary, truth};
use super::program::{Creature, Program, Rule, Target};
use crate::base::State;

/// What is the same for every cell during one step.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) program: &'a Program,
    /// The value of each [`Slot`](super::expression::Slot).
    pub(super) globals: &'a [f32],
    pub(super) dice: Dice,
}

/// The cell, or the creature, that an expression is about.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) cell: Cell,
    /// The index of the cell where the turn began, which picks the subject's random numbers.
    pub(super) origin: u32,
    pub(super) facing: u8,
    pub(super) has_moved: bool,
}

impl Subject {
    #[inline(always)]
    pub(super) fn at(grid: &Grid, cell: Cell) -> Self {
        let (origin, facing) = (grid.index(cell) as u32, grid.occupant(cell).facing());
        Self { cell, origin, facing, has_moved: false }
    }
}

impl Scope<'_> {
    /// Evaluates a leaf in line, since most expressions are only a leaf or two.
    #[inline(always)]
    pub(super) fn value(&self, grid: &Grid, subject: &Subject, expr: &Expr) -> f32 {
        match expr {
            Expr::Constant(value) => *value,
            Expr::Global(slot) => self.globals[slot.0],
            Expr::Read(target) => grid.read(subject.cell, *target),
            Expr::Moved => truth(subject.has_moved),
            _ => self.compound_value(grid, subject, expr),
        }
    }

    /// Like `value`, but the outermost operator of a line needs no call either.
    #[inline(always)]
    pub(super) fn value_of_a_line(&self, grid: &Grid, subject: &Subject, expr: &Expr) -> f32 {
        match expr {
            Expr::Binary(operator, parts) => self.binary(grid, subject, *operator, parts),
            _ => self.value(grid, subject, expr),
        }
    }

    #[inline(always)]
    pub(super) fn holds(&self, grid: &Grid, subject: &Subject, condition: &Expr) -> bool {
        self.value_of_a_line(grid, subject, condition) != 0.0
    }

    /// Evaluates an expression that looks at its own cell only.
    pub(super) fn value_at(&self, grid: &Grid, cell: Cell, expr: &Expr) -> f32 {
        self.value(grid, &Subject { cell, origin: 0, facing: 0, has_moved: false }, expr)
    }

    fn compound_value(&self, grid: &Grid, subject: &Subject, expr: &Expr) -> f32 {
        match expr {
            Expr::Binary(operator, parts) => self.binary(grid, subject, *operator, parts),
            _ => self.rare_value(grid, subject, expr),
        }
    }

    #[inline(always)]
    fn binary(&self, grid: &Grid, subject: &Subject, operator: Binary, parts: &[Expr; 2]) -> f32 {
        let first = self.value(grid, subject, &parts[0]);
        if operator == Binary::And && first == 0.0 {
            return 0.0;
        }
        operator.apply(first, self.value(grid, subject, &parts[1]))
    }

    /// Stays out of line, so that its registers and stack do not slow sums and comparisons.
    #[inline(never)]
    fn rare_value(&self, grid: &Grid, subject: &Subject, expr: &Expr) -> f32 {
        let value = |expr| self.value(grid, subject, expr);
        match expr {
            Expr::X => subject.cell.x.into(),
            Expr::Y => subject.cell.y.into(),
            Expr::Random(site) => self.dice.fraction(*site, subject.origin),
            Expr::Unary(operator, inner) => operator.apply(value(inner)),
            Expr::Choose(parts) => value(&parts[if value(&parts[0]) != 0.0 { 1 } else { 2 }]),
            Expr::Around(reduction, neighbours, inner) => {
                let cells = grid.neighbourhoods.offsets(*neighbours).iter();
                let cells = cells.filter_map(|&offset| grid.beside(subject.cell, offset));
                reduction.of(cells.map(|cell| self.value_at(grid, cell, inner)))
            }
            Expr::At(place, inner) => (self.neighbour(grid, subject, *place))
                .map_or(0.0, |cell| self.value_at(grid, cell, inner)),
            common => value(common),
        }
    }

    fn neighbour(&self, grid: &Grid, subject: &Subject, place: Place) -> Option<Cell> {
        let offset = match place {
            Place::Compass(offset) => offset,
            Place::Turned(by) => {
                let directions = self.program.neighbours.directions();
                directions[usize::from(subject.facing + by) % directions.len()]
            }
            Place::Picked(neighbours) => {
                let offsets = grid.neighbourhoods.offsets(neighbours);
                *offsets.get(self.dice.below(offsets.len(), Place::PICKING_SITE, subject.origin))?
            }
        };
        grid.beside(subject.cell, offset)
    }

    /// What the ground's lines make of one cell: for each target, the first line that applies.
    pub(super) fn changes(&self, grid: &Grid, cell: Cell, changes: &mut Vec<(Target, f32)>) {
        let subject = Subject::at(grid, cell);
        changes.clear();
        for Rule { target, condition, value, .. } in &self.program.rules {
            let is_settled = changes.iter().any(|(changed, _)| changed == target);
            if !is_settled && self.holds(grid, &subject, condition) {
                changes.push((*target, self.value(grid, &subject, value)));
            }
        }
    }

    /// Makes a cell show this state. A creature faces a random way, and ground removes a creature.
    pub(super) fn paint(&self, grid: &mut Grid, cell: Cell, state: State) {
        let index = grid.index(cell);
        if let Some(kind) = self.program.kind_of(state) {
            let ways = self.program.neighbours.directions().len();
            let facing = self.dice.below(ways, Place::PICKING_SITE, index as u32);
            self.create(grid, cell, kind, facing as u8);
        } else {
            grid.ground[index] = state;
            grid.occupants.get_mut(index).into_iter().for_each(|it| *it = Occupant::NOBODY);
        }
    }

    /// Puts a creature down with the numbers that its `has` lines give it.
    pub(super) fn create(&self, grid: &mut Grid, cell: Cell, kind: Creature, facing: u8) {
        let (index, subject) = (grid.index(cell), Subject::at(grid, cell));
        grid.occupants[index] = Occupant::new(kind, facing);
        for (nth, value) in &self.program.creature(kind).has {
            grid.write(cell, Target::Carried(*nth), self.value(grid, &subject, value));
        }
    }
}
