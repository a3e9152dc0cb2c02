//! One creature's turn.

use std::ops::ControlFlow;

use super::expression::Expr;
use super::grid::{Cell, Grid, Occupant};
use super::interpreter::{Scope, Subject};
use super::neighbours::{Neighbours, Offset};
use super::program::{Action, Creature, Move, Site, Target, Test};
use crate::base::lanes::prefetch_at;

/// Some of a creature's directions, as a bit for each.
type Directions = u8;

/// For each set of directions, its members in order, and in the last place how many they are.
static MEMBERS: [[u8; 9]; 256] = {
    let (mut table, mut entry) = ([[0; 9]; 256], 0);
    while entry < 256 * 8 {
        let (set, direction) = (entry / 8, entry % 8);
        if set >> direction & 1 == 1 {
            table[set][table[set][8] as usize] = direction as u8;
            table[set][8] += 1;
        }
        entry += 1;
    }
    table
};

/// Gives turns to creatures of one kind.
pub(super) struct Turns<'a> {
    scope: Scope<'a>,
    grid: &'a mut Grid,
    kind: Creature,
    directions: &'static [Offset],
    /// For each direction, how far the neighbour's index lies from a cell's, away from the edges.
    steps: [isize; 8],
    has_solid_ground: bool,
    me: Subject,
    /// The cell that the creature last left.
    behind: Cell,
}

impl<'a> Turns<'a> {
    pub(super) fn new(scope: Scope<'a>, grid: &'a mut Grid, kind: Creature) -> Self {
        let corner = Cell { x: 0, y: 0 };
        let directions = scope.program.neighbours.directions();
        let step =
            |&(across, down): &Offset| across as isize + down as isize * grid.width() as isize;
        Self {
            scope,
            kind,
            directions,
            steps: std::array::from_fn(|nth| directions.get(nth).map_or(0, step)),
            has_solid_ground: scope.program.states.iter().any(|state| state.is_solid),
            me: Subject::at(grid, corner),
            behind: corner,
            grid,
        }
    }

    /// A creature that has been eaten since the list was taken has no turn, nor has whoever took
    /// its place.
    pub(super) fn give(&mut self, cells: &[Cell]) {
        let actions = &self.scope.program.creature(self.kind).turn;
        // The cells lie all over the board, so each is fetched a few turns before it is needed.
        const AHEAD: usize = 6;
        cells.iter().take(AHEAD).for_each(|&cell| self.prefetch(cell));
        for (nth, &cell) in cells.iter().enumerate() {
            if let Some(&later) = cells.get(nth + AHEAD) {
                self.prefetch(later);
            }
            if self.grid.occupant(cell).awaits_a_turn(self.kind) {
                self.me = Subject::at(self.grid, cell);
                let _ = self.perform(actions);
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, cell: Cell) {
        let (index, grid) = (self.grid.index(cell), &*self.grid);
        for index in [index, index.wrapping_sub(grid.width()), index + grid.width()] {
            prefetch_at(&grid.carried, index.wrapping_mul(grid.carried_count));
            prefetch_at(&grid.occupants, index);
        }
    }

    /// Breaks off once the creature has died, or become another kind.
    fn perform(&mut self, actions: &[Action]) -> ControlFlow<()> {
        for action in actions {
            match action {
                Action::Set(target, value) => {
                    let value = self.scope.value_of_a_line(self.grid, &self.me, value);
                    self.grid.write(self.me.cell, *target, value);
                }
                Action::If { test, then, otherwise } => {
                    let branch = if self.passes(test) { then } else { otherwise };
                    if !branch.is_empty() {
                        self.perform(branch)?;
                    }
                }
                Action::Move(attempt) => drop(self.try_to(attempt)),
                Action::Turn(by) => self.face((self.me.facing + by) % self.directions.len() as u8),
                Action::TurnAtRandom(site) => {
                    self.face(self.below(self.directions.len(), *site) as u8);
                }
                Action::Face(offset) => {
                    let direction = self.directions.iter().position(|it| it == offset);
                    self.face(direction.unwrap_or_default() as u8);
                }
                Action::Leave { kind, with, site } => self.leave(*kind, with, *site),
                Action::Become(kind) => {
                    self.put_offspring(self.me.cell, *kind);
                    return ControlFlow::Break(());
                }
                Action::Die => {
                    self.put(self.me.cell, Occupant::NOBODY);
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn passes(&mut self, test: &Test) -> bool {
        match test {
            Test::Holds(condition) => self.scope.holds(self.grid, &self.me, condition),
            Test::Succeeds(attempt) => self.try_to(attempt),
            _ => self.passes_in_parts(test),
        }
    }

    fn passes_in_parts(&mut self, test: &Test) -> bool {
        match test {
            Test::Not(test) => !self.passes(test),
            Test::Both(tests) => tests.iter().all(|test| self.passes(test)),
            Test::Either(tests) => tests.iter().any(|test| self.passes(test)),
            simple => self.passes(simple),
        }
    }

    /// Returns whether the creature moved.
    #[inline(always)]
    fn try_to(&mut self, attempt: &Move) -> bool {
        let direction = match attempt {
            Move::Wander(site, None) => self.pick(self.free_directions(), *site),
            Move::Eat(site, prey) => self.pick(self.directions_of(*prey), *site),
            Move::Jump(site) => return self.jump(*site),
            _ => self.direction_of(attempt),
        };
        let Some((direction, to)) = direction.and_then(|it| Some((it, self.towards(it)?))) else {
            return false;
        };
        self.me.facing = direction;
        self.move_to(to);
        true
    }

    /// Picks the direction of a rarer move. It stays out of line to keep the common moves quick.
    #[inline(never)]
    fn direction_of(&self, attempt: &Move) -> Option<u8> {
        match attempt {
            Move::Wander(site, Some(wish)) => {
                let is_wished = |cell| self.scope.value_at(self.grid, cell, wish) != 0.0;
                self.pick(self.free_directions() & self.directions_where(is_wished), *site)
            }
            Move::Forward => {
                Some(self.me.facing).filter(|facing| self.free_directions() >> facing & 1 == 1)
            }
            Move::Climb(site, height) => {
                let height_of = |offset| {
                    let cell = self.grid.beside(self.me.cell, offset);
                    cell.map_or(f32::NAN, |cell| self.scope.value_at(self.grid, cell, height))
                };
                self.pick(self.steepest(height_of), *site)
            }
            Move::Chase { site, wanted, sight, is_fleeing } => {
                self.nearest(wanted, *sight, *site).and_then(|(x, y)| {
                    let sign = if *is_fleeing { 1 } else { -1 };
                    let height_of = |(across, down): Offset| {
                        (sign * self.grid.squared_distance(*sight, (x - across, y - down))) as f32
                    };
                    self.pick(self.steepest(height_of), *site)
                })
            }
            Move::Wander(_, None) | Move::Eat(..) | Move::Jump(_) => None,
        }
    }

    #[inline(never)]
    fn jump(&mut self, site: Site) -> bool {
        let (width, height) = (self.grid.width(), self.grid.height());
        let mut random =
            self.scope.dice.other(u64::from(site) << 32 | u64::from(self.me.origin)).stream();
        let any_cell = |_| Cell { x: random.below(width) as u16, y: random.below(height) as u16 };
        let landing = (0..Move::JUMP_TRIES).map(any_cell).find(|&cell| self.is_free(cell));
        landing.inspect(|&cell| self.move_to(cell)).is_some()
    }

    /// The offset of the nearest wanted cell in sight. A tie is broken at random.
    #[inline(never)]
    fn nearest(&self, wanted: &Expr, sight: Neighbours, site: Site) -> Option<Offset> {
        let is_wanted = |offset: &Offset| {
            let cell = self.grid.beside(self.me.cell, *offset);
            cell.is_some_and(|cell| self.scope.value_at(self.grid, cell, wanted) != 0.0)
        };
        let seen = || self.grid.neighbourhoods.offsets(sight).iter().copied().filter(is_wanted);
        let squared = |offset| sight.squared_distance(offset);
        let least = seen().map(squared).min()?;
        let nearest = || seen().filter(|&it| squared(it) == least);
        nearest().nth(self.scope.dice.other(0).below(nearest().count(), site, self.me.origin))
    }

    /// The free neighbours that are highest, if they are higher than here.
    fn steepest(&self, height_of: impl Fn(Offset) -> f32) -> Directions {
        let (mut highest, mut best) = (height_of((0, 0)), 0);
        let free = &MEMBERS[usize::from(self.free_directions())];
        for &direction in &free[..usize::from(free[8])] {
            let height = height_of(self.directions[usize::from(direction)]);
            if height > highest {
                highest = height;
                best = 1 << direction;
            } else if height == highest && best != 0 {
                best |= 1 << direction;
            }
        }
        best
    }

    /// Puts a child in the cell that the creature has just left, or else in any free neighbour.
    fn leave(&mut self, kind: Creature, with: &[(usize, Expr)], site: Site) {
        let behind = (self.me.has_moved && self.is_free(self.behind)).then_some(self.behind);
        let beside = || self.towards(self.pick(self.free_directions(), site)?);
        let Some(cell) = behind.or_else(beside) else { return };
        self.put_offspring(cell, kind);
        for (nth, value) in with {
            let value = self.scope.value(self.grid, &self.me, value);
            self.grid.write(cell, Target::Carried(*nth), value);
        }
    }

    /// The offspring faces as its parent does, and has copies of the numbers that both kinds have.
    fn put_offspring(&mut self, cell: Cell, kind: Creature) {
        self.copy_numbers_to(cell);
        self.put(cell, Occupant::new(kind, self.me.facing).arrived());
        if kind != self.kind {
            let [own, theirs] = [self.kind, kind].map(|it| &self.scope.program.creature(it).has);
            for (nth, value) in theirs.iter().filter(|new| own.iter().all(|it| it.0 != new.0)) {
                let value = self.scope.value(self.grid, &self.me, value);
                self.grid.write(cell, Target::Carried(*nth), value);
            }
        }
    }

    #[inline(always)]
    fn move_to(&mut self, to: Cell) {
        self.copy_numbers_to(to);
        self.put(self.me.cell, Occupant::NOBODY);
        self.put(to, Occupant::new(self.kind, self.me.facing).arrived());
        self.behind = std::mem::replace(&mut self.me.cell, to);
        self.me.has_moved = true;
    }

    fn face(&mut self, direction: u8) {
        self.me.facing = direction;
        self.put(self.me.cell, Occupant::new(self.kind, direction).arrived());
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, occupant: Occupant) {
        let index = self.grid.index(cell);
        self.grid.occupants[index] = occupant;
    }

    #[inline(always)]
    fn copy_numbers_to(&mut self, to: Cell) {
        let count = self.grid.carried_count;
        let [from, to] = [self.me.cell, to].map(|cell| self.grid.index(cell) * count);
        for nth in 0..count {
            self.grid.carried[to + nth] = self.grid.carried[from + nth];
        }
    }

    #[inline(always)]
    fn towards(&self, direction: u8) -> Option<Cell> {
        self.grid.beside(self.me.cell, self.directions[usize::from(direction)])
    }

    fn is_solid(&self, cell: Cell) -> bool {
        self.has_solid_ground
            && self.scope.program.states[usize::from(self.grid.ground[self.grid.index(cell)])]
                .is_solid
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.grid.occupant(cell).kind() == 0 && !self.is_solid(cell)
    }

    #[inline(always)]
    fn free_directions(&self) -> Directions {
        self.directions_of(0)
    }

    /// The directions in which a step lands on a creature of this kind, or with 0 on a free cell.
    #[inline(always)]
    fn directions_of(&self, kind: Creature) -> Directions {
        let (Cell { x, y }, grid) = (self.me.cell, &*self.grid);
        let is_inside = |at: u16, side: usize| at > 0 && usize::from(at) + 1 < side;
        let mut found = 0;
        if is_inside(x, grid.width()) && is_inside(y, grid.height()) {
            let index = grid.index(self.me.cell);
            for &step in self.steps[..self.directions.len()].iter().rev() {
                let occupant = grid.occupants[index.wrapping_add_signed(step)];
                found = found << 1 | Directions::from(occupant.kind() == kind);
            }
        } else {
            found = self.directions_where(|cell| grid.occupant(cell).kind() == kind);
        }
        if self.has_solid_ground {
            return found & !self.directions_where(|cell| self.is_solid(cell));
        }
        found
    }

    /// On a grid one cell wide, a creature is not its own neighbour.
    #[inline(always)]
    fn directions_where(&self, is_wanted: impl Fn(Cell) -> bool) -> Directions {
        let mut all = 0;
        for (direction, &offset) in self.directions.iter().enumerate() {
            let cell = self.grid.beside(self.me.cell, offset).filter(|&it| it != self.me.cell);
            all |= Directions::from(cell.is_some_and(&is_wanted)) << direction;
        }
        all
    }

    #[inline(always)]
    fn pick(&self, among: Directions, site: Site) -> Option<u8> {
        let members = &MEMBERS[usize::from(among)];
        (among != 0).then(|| members[self.below(members[8].into(), site)])
    }

    #[inline(always)]
    fn below(&self, bound: usize, site: Site) -> usize {
        self.scope.dice.below(bound, site, self.me.origin)
    }
}
