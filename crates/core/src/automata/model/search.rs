//! Finds the cells or the creatures within a range. Both the interpreter and the machine look
//! through what is found here, in the same order.

use super::crowd::{Everyone, NOBODY, Who};
use super::dice::Dice;
use super::effort::{Effort, Overrun};
use super::expression::{Range, Search};
use super::grid::{Cell, Grid};
use super::neighbours::{LONGEST_RANGE, Offset, Shape};
use super::program::{Kinds, Site};
use super::space::{Vector, squared_length};

/// A cell or a creature that has been found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    pub(super) cell: Cell,
    /// [`NOBODY`] for a cell.
    pub(super) who: Who,
    /// The short way to it from whoever is looking, and the square of that way's length.
    pub(super) way: Vector,
    pub(super) squared_gap: f32,
}

impl Member {
    /// A cell or a creature as it sees itself.
    #[inline(always)]
    pub(super) fn itself(cell: Cell, who: Who) -> Self {
        Self { cell, who, way: [0.0; 2], squared_gap: 0.0 }
    }

    #[inline(always)]
    pub(super) fn along(cell: Cell, who: Who, way: Vector) -> Self {
        Self { cell, who, way, squared_gap: squared_length(way) }
    }

    /// Its cell, and its shift from the middle of that.
    #[inline(always)]
    pub(super) fn place(&self, grid: &Grid) -> (Cell, Vector) {
        (self.cell, grid.shift_of(self.who))
    }
}

/// A cell or a creature that looks around.
pub(super) struct Looker<'a> {
    pub(super) grid: &'a Grid,
    pub(super) me: Member,
    pub(super) effort: &'a Effort,
}

impl Looker<'_> {
    /// Lists what is within the search's range. A range past the limit finds nothing.
    #[inline(always)]
    pub(super) fn gather(&self, search: &Search, radius: f32, found: &mut Vec<Member>) {
        let (grid, kinds) = (self.grid, search.kinds);
        found.clear();
        match search.range {
            _ if !self.effort.allows(0) => {}
            Range::Here if kinds.is_empty() => found.push(Member::itself(self.me.cell, NOBODY)),
            Range::Here => self.add_cell(self.me.cell, (0, 0), kinds, found),
            Range::Within(_) if !self.can_see(radius) => {}
            Range::Within(shape) if search.is_exact => {
                self.add_exactly(shape, radius, kinds, found)
            }
            Range::Within(Shape::Line) => self.add_line(radius as i32, kinds, found),
            Range::Within(_) if radius < 1.0 => {}
            Range::Within(shape) => {
                let cells = grid.neighbours.shaped(shape, radius as u8);
                self.add_cells(grid.neighbourhoods.offsets(cells), kinds, found)
            }
            Range::Cells(cells) => self.add_cells(grid.neighbourhoods.offsets(cells), kinds, found),
            Range::Anywhere if !self.effort.allows(grid.ground.len()) => {}
            Range::Anywhere if kinds.is_empty() => {
                found.extend(grid.cells().filter_map(|cell| self.distant(cell, NOBODY)))
            }
            Range::Anywhere => found.extend(
                grid.crowd
                    .roster(kinds)
                    .into_iter()
                    .filter_map(|who| self.distant(grid.crowd.body(who).cell, who)),
            ),
        }
    }

    #[inline(always)]
    pub(super) fn can_see(&self, radius: f32) -> bool {
        if radius >= f32::from(LONGEST_RANGE + 1) {
            self.effort.fail(Overrun::Range(radius));
        }
        (0.0..f32::from(LONGEST_RANGE + 1)).contains(&radius)
    }

    /// Lists a few cells or creatures from anywhere, each as likely as any other.
    pub(super) fn sample(
        &self,
        kinds: Kinds,
        everyone: &Everyone,
        dice: Dice,
        found: &mut Vec<Member>,
    ) {
        const TRIES: usize = 8;
        let (grid, mut random) = (self.grid, dice.stream());
        found.clear();
        for _ in 0..TRIES {
            if kinds.is_empty() {
                let [x, y] = [grid.width(), grid.height()].map(|side| random.below(side) as u16);
                found.extend(self.distant(Cell { x, y }, NOBODY));
            } else if let Some(who) = everyone.draw(&grid.crowd, &mut random) {
                let body = grid.crowd.body(who);
                found.extend(kinds.has(body.kind).then(|| self.distant(body.cell, who)).flatten());
            }
        }
    }

    /// A cell or a creature as the looker sees it, unless it is the looker or its own cell.
    fn distant(&self, cell: Cell, who: Who) -> Option<Member> {
        let other = Member::itself(cell, who);
        let is_own = if who == NOBODY { cell == self.me.cell } else { who == self.me.who };
        (!is_own).then(|| {
            Member::along(
                cell,
                who,
                self.grid.way(self.me.place(self.grid), other.place(self.grid)),
            )
        })
    }

    fn add_cells(&self, offsets: &[Offset], kinds: Kinds, found: &mut Vec<Member>) {
        let (grid, crowd, lattice) = (self.grid, &self.grid.crowd, self.grid.neighbours);
        self.effort.add(offsets.len());
        let cells = offsets.iter().filter_map(|&it| Some((grid.beside(self.me.cell, it)?, it)));
        if kinds.meets(crowd.sharing()) || self.me.place(grid).1 != [0.0; 2] {
            return cells.for_each(|(cell, offset)| self.add_cell(cell, offset, kinds, found));
        }
        // A cell has one member at most. Each is written and only some are kept, which leaves no
        // branch to guess wrong.
        found.resize(offsets.len(), Member::default());
        let mut kept = 0;
        for (cell, offset) in cells {
            let (way, squared_gap) =
                (lattice.vector_of(offset), lattice.squared_distance(offset) as f32);
            let (who, is_wanted) = match kinds.is_empty() {
                true => (NOBODY, true),
                false => (crowd.holders[grid.index(cell)], kinds.has(crowd.kind_at(cell))),
            };
            found[kept] = Member { cell, who, way, squared_gap };
            kept += usize::from(is_wanted);
        }
        found.truncate(kept);
    }

    /// Adds the cells straight ahead, up to the last before the looker's own comes round again.
    fn add_line(&self, length: i32, kinds: Kinds, found: &mut Vec<Member>) {
        let facing = self.grid.neighbours.facing_of(self.grid.pose(self.me.who).heading, true);
        let (across, down) = self.grid.neighbours.directions()[usize::from(facing)];
        for offset in (1..=length).map(|steps| (steps * across, steps * down)) {
            match self.grid.beside(self.me.cell, offset) {
                Some(cell) if cell != self.me.cell => self.add_cell(cell, offset, kinds, found),
                _ => break,
            }
        }
    }

    /// Adds a cell, or if there are `kinds`, its creatures of those kinds.
    #[inline(always)]
    fn add_cell(&self, cell: Cell, offset: Offset, kinds: Kinds, found: &mut Vec<Member>) {
        let (grid, crowd) = (self.grid, &self.grid.crowd);
        let member = |who| {
            let way = grid.neighbours.vector_of(offset);
            let (from, to) = (grid.shift_of(self.me.who), grid.shift_of(who));
            match from == to {
                // Whole numbers keep equal distances equal, on hexagons too.
                true => Member {
                    cell,
                    who,
                    way,
                    squared_gap: grid.neighbours.squared_distance(offset) as f32,
                },
                false => {
                    Member::along(cell, who, [way[0] + to[0] - from[0], way[1] + to[1] - from[1]])
                }
            }
        };
        if kinds.is_empty() {
            return found.push(member(NOBODY));
        }
        let mut passed = 0;
        for who in crowd.at(cell) {
            passed += 1;
            if kinds.has(crowd.body(who).kind) && who != self.me.who {
                found.push(member(who));
            }
        }
        self.effort.add(passed);
    }
}

/// Keeps the members that have the highest value so far, to pick one of them at random.
#[derive(Default)]
pub(super) struct Contest {
    best: f32,
    leaders: Vec<u32>,
}

impl Contest {
    #[inline(always)]
    pub(super) fn begin(&mut self) {
        self.best = f32::NEG_INFINITY;
        self.leaders.clear();
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, nth: usize, value: f32) {
        if value > self.best {
            self.best = value;
            self.leaders.clear();
        }
        if value == self.best {
            self.leaders.push(nth as u32);
        }
    }

    /// The index of the member that is picked, and its value.
    #[inline(always)]
    pub(super) fn winner(&self, dice: Dice, site: Site, origin: u32) -> Option<(usize, f32)> {
        let nth = match self.leaders.len() {
            0 | 1 => 0,
            count => dice.other(0).below(count, site, origin),
        };
        Some((*self.leaders.get(nth)? as usize, self.best))
    }
}
