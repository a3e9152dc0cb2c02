//! Two-state rules of range 1, worked out with logic gates, so that one instruction serves as many
//! cells as a vector has bits.

use std::sync::Arc;

use super::any_table::AnyTable;
use super::exceptions::Exceptions;
use super::small_tiles::TilesJob;
use super::totalistic::{AnyCounts, Conway};
use super::{InstructionSet, Kernel, LANES, Pass, Row, SmallTiles, SoupKernel, Strip, square};
use crate::automata::life::rule::{Neighbours, Transitions};
use crate::base::cells::tree::Block;
use crate::base::lanes::{Four, Job, Lanes};

/// With the shortest logic that fits.
pub(in crate::automata::life) fn kernel(
    transitions: &Transitions,
    instructions: InstructionSet,
) -> Arc<dyn SoupKernel> {
    fn with(
        logic: impl Logic + 'static,
        cost: usize,
        instructions: InstructionSet,
    ) -> Arc<dyn SoupKernel> {
        Arc::new(TwoState { logic, cost, instructions })
    }
    let life = Transitions::by_count(Neighbours::Moore, |alive, count| {
        count == 3 || (alive && count == 2)
    });
    let (exceptions, table) = (Exceptions::new(transitions), AnyTable::new(transitions));
    let (usual, cost) = (exceptions.usual, exceptions.cost().min(table.cost()) / 20);
    match (usual == *transitions, usual == life) {
        (true, true) => with(Conway, 1, instructions),
        (true, false) => with(AnyCounts::new(&usual), 2, instructions),
        _ if table.cost() < exceptions.cost() => with(table, cost, instructions),
        (false, true) => with(exceptions.to(Conway), cost, instructions),
        (false, false) => with(exceptions.to(AnyCounts::new(&usual)), cost, instructions),
    }
}

/// A row and its sums along the row. They are made once, and serve three rows of output.
#[derive(Clone, Copy)]
pub(super) struct Sums<V> {
    pub(super) cells: V,
    /// West and east, as the ones and the twos of their count.
    pub(super) sides: [V; 2],
    /// West, the cell and east.
    pub(super) three: [V; 2],
}

impl<V: Lanes> Sums<V> {
    #[inline(always)]
    fn of(cells: V) -> Self {
        let (west, east) = (cells.west(), cells.east());
        let sides = [west ^ east, west & east];
        let three = [sides[0] ^ cells, sides[1] | (sides[0] & cells)];
        Self { cells, sides, three }
    }
}

pub(super) trait Logic: Send + Sync {
    fn next<V: Lanes>(&self, above: Sums<V>, here: Sums<V>, below: Sums<V>) -> V;
}

struct TwoState<L> {
    logic: L,
    cost: usize,
    instructions: InstructionSet,
}

impl<L: Logic> Kernel for TwoState<L> {
    fn cost(&self) -> usize {
        self.cost
    }

    fn advance_strip(&self, strip: &mut Strip, Pass { generations, .. }: Pass) {
        self.instructions.run(StripJob { logic: &self.logic, rows: strip.plane(0), generations });
    }

    fn advance_square(
        &self,
        leaves: [&[Block]; 4],
        Pass { generations, .. }: Pass,
        middle: &mut [Block],
    ) {
        let leaves = leaves.map(|planes| &planes[0]);
        middle[0] = self.instructions.run(SquareJob { logic: &self.logic, leaves, generations });
    }
}

impl<L: Logic> SoupKernel for TwoState<L> {
    fn advance_tiles(&self, tiles: &mut SmallTiles, steps: u32) -> u32 {
        self.instructions.run(TilesJob { logic: &self.logic, tiles, steps })
    }
}

struct StripJob<'a, L> {
    logic: &'a L,
    rows: &'a mut [Row],
    generations: usize,
}

const UNROLLED: usize = 6;

/// Takes in row `y + 2`, and puts the next generation of row `y + 1` in row `y`.
#[inline(always)]
fn advance_row<V: Lanes>(
    logic: &impl Logic,
    rows: &mut [Row],
    y: usize,
    lane: usize,
    above: &mut Sums<V>,
    here: &mut Sums<V>,
) {
    let below = Sums::of(V::load(&rows[y + 2].0[lane..]));
    logic.next(*above, *here, below).store(&mut rows[y].0[lane..]);
    (*above, *here) = (*here, below);
}

impl<L: Logic> Job for StripJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let rows = &mut *self.rows;
        for generation in 0..self.generations {
            let height = rows.len() - 2 * generation;
            let rows = &mut rows[..height];
            for lane in (0..LANES).step_by(V::WORDS) {
                let mut above = Sums::of(V::load(&rows[0].0[lane..]));
                let mut here = Sums::of(V::load(&rows[1].0[lane..]));
                let mut y = 0;
                // Several rows to a round, so that the sums change registers and need not be moved.
                while let Some(rows) = rows[y..].first_chunk_mut::<{ UNROLLED + 2 }>() {
                    for y in 0..UNROLLED {
                        advance_row(self.logic, rows, y, lane, &mut above, &mut here);
                    }
                    y += UNROLLED;
                }
                for y in y..height - 2 {
                    advance_row(self.logic, rows, y, lane, &mut above, &mut here);
                }
            }
        }
    }
}

struct SquareJob<'a, L> {
    logic: &'a L,
    leaves: [&'a Block; 4],
    generations: usize,
}

impl<L: Logic> Job for SquareJob<'_, L> {
    type Output = Block;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Block {
        let mut rows = square::pack::<V::Four>(self.leaves);
        for _ in 0..self.generations {
            rows = advance_window(self.logic, rows);
        }
        square::middle(rows)
    }
}

/// A generation of 32 by 32 cells, whose row `4 * j + k` is lane `j` of vector `k`. The outermost
/// cells come out wrong.
#[inline(always)]
pub(super) fn advance_window<V: Four>(logic: &impl Logic, rows: [V; 4]) -> [V; 4] {
    let [a, b, c, d] = [Sums::of(rows[0]), Sums::of(rows[1]), Sums::of(rows[2]), Sums::of(rows[3])];
    let above = Sums {
        cells: d.cells.previous_lanes(),
        three: [d.three[0].previous_lanes(), d.three[1].previous_lanes()],
        ..d
    };
    let below = Sums {
        cells: a.cells.next_lanes(),
        three: [a.three[0].next_lanes(), a.three[1].next_lanes()],
        ..a
    };
    [logic.next(above, a, b), logic.next(a, b, c), logic.next(b, c, d), logic.next(c, d, below)]
}
