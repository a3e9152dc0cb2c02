//! Two-state rules of range 1, worked out with logic gates, so that one instruction serves as many
//! cells as a vector has bits.

mod any_table;
mod isotropic;
mod patches;
mod permuted;
mod small_tiles;
mod totalistic;

pub(super) use self::any_table::Functions;
pub(super) use self::patches::{PACKING, shared_cells};
pub(in crate::automata::life) use self::small_tiles::{SmallTiles, TileSet};

use std::sync::Arc;

use self::any_table::AnyTable;
use self::isotropic::Isotropic;
use self::patches::SmallLeavesJob;
use self::permuted::Permuted;
use self::small_tiles::TilesJob;
use self::totalistic::{AnyCounts, Conway, add};
use super::square::{self, Packed};
use super::{
    FoldedKernel, InstructionSet, Kernel, LANES, Line, Packing, Pass, PatchKernel, Row, SoupKernel,
    Squares, Strip, TwoStateKernel,
};
use crate::automata::life::rule::{Neighbours, Transitions};
use crate::base::cells::tree::LEAF_LEVEL;
use crate::base::lanes::{Four, Job, Lanes};

/// Makes a two-state kernel with the cheapest logic that fits the rule.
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
    let by_count = Transitions::by_count(Neighbours::Moore, |alive, count| {
        transitions.next_by_count(alive, count)
    });
    if *transitions == life {
        return with(Conway, 1, instructions);
    } else if *transitions == by_count {
        return with(AnyCounts::new(transitions), 2, instructions);
    } else if instructions.permutes_bytes() {
        return with(Permuted::new(transitions), Permuted::COST, instructions);
    }
    let table = AnyTable::new(transitions);
    let cost = table.cost();
    match Isotropic::new(transitions).filter(|_| Isotropic::COST < cost) {
        Some(isotropic) => with(isotropic, Isotropic::COST, instructions),
        None => with(table, cost, instructions),
    }
}

/// A row and its sums along the row. They are made once, and serve three rows of output.
#[derive(Clone, Copy)]
struct Sums<V> {
    cells: V,
    /// Each cell's western and eastern neighbour.
    beside: [V; 2],
    /// The count of west and east, as its ones and its twos.
    sides: [V; 2],
    /// The count of west, the cell and east, as its ones and its twos.
    three: [V; 2],
}

impl<V: Lanes> Sums<V> {
    #[inline(always)]
    fn of(cells: V) -> Self {
        Self::between(cells.west(), cells, cells.east())
    }

    #[inline(always)]
    fn between(west: V, cells: V, east: V) -> Self {
        let (beside, sides) = ([west, east], [west ^ east, west & east]);
        Self { cells, beside, sides, three: add(west, east, cells).into() }
    }
}

trait Logic: Send + Sync {
    /// Whether the logic is so short that it pays to unroll a loop around it.
    const IS_SHORT: bool = true;
    const PERMUTES: bool = false;
    /// Whether the logic costs so much that it pays to pick out the patches that may change.
    const WANTS_PATCHES: bool = !Self::IS_SHORT && !Self::PERMUTES;
    /// Whether the logic never shifts the cells, and so may be given columns in place of rows.
    const GOES_BY_SUMS: bool = false;

    /// The next generation of the middle one of three rows. `functions` is room to work in.
    fn next<V: Lanes>(&self, rows: [Sums<V>; 3], functions: &mut Functions) -> V;
}

struct TwoState<L> {
    logic: L,
    cost: usize,
    instructions: InstructionSet,
}

impl<L: Logic> TwoState<L> {
    #[inline]
    fn run<J: Job>(&self, job: J) -> J::Output {
        if L::PERMUTES {
            self.instructions.run_with_permutes(job)
        } else {
            self.instructions.run(job)
        }
    }
}

impl<L: Logic> Kernel for TwoState<L> {
    fn instructions(&self) -> InstructionSet {
        self.instructions
    }

    fn cost(&self) -> usize {
        self.cost
    }

    fn advance_strip(&self, strip: &mut Strip, Pass { generations, .. }: Pass) {
        let lanes = strip.used.iter().rposition(|used| used.rows > 0).map_or(0, |last| last + 1);
        let rows = strip.plane(0);
        self.run(StripJob { logic: &self.logic, rows, lanes, generations });
    }

    fn leaf_packing(&self) -> Packing {
        if L::WANTS_PATCHES { PACKING } else { Packing { level: LEAF_LEVEL, planes: 1 } }
    }

    fn advance_leaves(&self, squares: &mut Squares, Pass { generations, .. }: Pass) {
        if L::WANTS_PATCHES {
            self.run(SmallLeavesJob { logic: &self.logic, squares, generations });
        } else {
            self.run(LeavesJob { logic: &self.logic, squares, generations });
        }
    }

    fn patches(&self) -> Option<&dyn PatchKernel> {
        if L::WANTS_PATCHES { Some(self) } else { None }
    }

    fn folded(&self) -> Option<&dyn FoldedKernel> {
        if L::GOES_BY_SUMS { Some(self) } else { None }
    }
}

impl<L: Logic> FoldedKernel for TwoState<L> {
    fn advance_lines(&self, lines: &mut [Line]) {
        self.run(LinesJob { logic: &self.logic, lines });
    }
}

impl<L: Logic> TwoStateKernel for TwoState<L> {
    fn advance_packed(&self, square: &mut Packed, Pass { generations, .. }: Pass) {
        self.run(PackedJob { logic: &self.logic, square, generations });
    }
}

impl<L: Logic> SoupKernel for TwoState<L> {
    fn advance_tiles(&self, tiles: &mut SmallTiles, steps: u32) -> u32 {
        self.run(TilesJob { logic: &self.logic, tiles, steps })
    }
}

struct StripJob<'a, L> {
    logic: &'a L,
    rows: &'a mut [Row],
    lanes: usize,
    generations: usize,
}

const UNROLLED: usize = 6;

/// Takes in row `y + 2`, and puts the next generation of row `y + 1` in row `y`.
#[inline(always)]
fn advance_row<V: Lanes>(
    (logic, functions): (&impl Logic, &mut Functions),
    rows: &mut [Row],
    (y, lane): (usize, usize),
    [above, here]: &mut [Sums<V>; 2],
) {
    let below = Sums::of(V::load(&rows[y + 2].0[lane..]));
    logic.next([*above, *here, below], functions).store(&mut rows[y].0[lane..]);
    (*above, *here) = (*here, below);
}

impl<L: Logic> StripJob<'_, L> {
    #[inline(always)]
    fn advance<V: Lanes>(self) {
        let functions = &mut Functions::default();
        for generation in 0..self.generations {
            let height = self.rows.len() - 2 * generation;
            let rows = &mut self.rows[..height];
            for lane in (0..LANES).step_by(V::WORDS).filter(|&lane| lane < self.lanes) {
                let (first, second) = (V::load(&rows[0].0[lane..]), V::load(&rows[1].0[lane..]));
                let (mut sums, mut y) = ([Sums::of(first), Sums::of(second)], 0);
                // Unrolled, so that the sums change registers and need not be moved.
                while L::IS_SHORT
                    && let Some(rows) = rows[y..].first_chunk_mut::<{ UNROLLED + 2 }>()
                {
                    for y in 0..UNROLLED {
                        advance_row((self.logic, functions), rows, (y, lane), &mut sums);
                    }
                    y += UNROLLED;
                }
                for y in y..height - 2 {
                    advance_row((self.logic, functions), rows, (y, lane), &mut sums);
                }
            }
        }
    }
}

impl<L: Logic> Job for StripJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        // On many processors half a vector takes half the time.
        if V::WORDS > 4 && self.lanes <= 4 {
            self.advance::<V::Four>()
        } else {
            self.advance::<V>()
        }
    }
}

struct LinesJob<'a, L> {
    logic: &'a L,
    lines: &'a mut [Line],
}

impl<L: Logic> Job for LinesJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        #[inline(always)]
        fn column<V: Lanes>([above, here, below]: [&Row; 3], lane: usize) -> Sums<V> {
            Sums::between(
                V::load(&above.0[lane..]),
                V::load(&here.0[lane..]),
                V::load(&below.0[lane..]),
            )
        }
        let functions = &mut Functions::default();
        for y in 0..self.lines.len() - 2 {
            let [above, here, below, ..] = &mut self.lines[y..] else { return };
            for lane in (0..LANES).step_by(V::WORDS) {
                let mut west = column::<V>([&above[0], &here[0], &below[0]], lane);
                let mut middle = column::<V>([&above[1], &here[1], &below[1]], lane);
                // A line has a multiple of eight words between its ends.
                for (x, (here, below)) in (1..)
                    .step_by(8)
                    .zip(here[2..].as_chunks::<8>().0.iter().zip(below[2..].as_chunks::<8>().0))
                {
                    let above = &mut above[x..][..9];
                    for nth in 0..8 {
                        let east = column([&above[nth + 1], &here[nth], &below[nth]], lane);
                        self.logic
                            .next([west, middle, east], functions)
                            .store(&mut above[nth].0[lane..]);
                        (west, middle) = (middle, east);
                    }
                }
            }
        }
    }
}

struct PackedJob<'a, L> {
    logic: &'a L,
    square: &'a mut Packed,
    generations: usize,
}

impl<L: Logic> Job for PackedJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let rows = self.square.load::<V::Four>();
        self.square.store(advance_window(
            self.logic,
            &mut Functions::default(),
            rows,
            self.generations,
        ));
    }
}

struct LeavesJob<'a, L> {
    logic: &'a L,
    squares: &'a mut Squares,
    generations: usize,
}

impl<L: Logic> Job for LeavesJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let functions = &mut Functions::default();
        self.squares.for_each_of_leaves(
            1,
            #[inline(always)]
            |[nw, ne, sw, se], middle| {
                let rows = square::pack::<V::Four>([&nw[0], &ne[0], &sw[0], &se[0]]);
                middle[0] =
                    square::middle(advance_window(self.logic, functions, rows, self.generations));
            },
        );
    }
}

/// Advances 32 by 32 cells, whose row `4 * j + k` is lane `j` of vector `k`. Each generation spoils
/// the outermost cells.
#[inline(always)]
fn advance_window<V: Four>(
    logic: &impl Logic,
    functions: &mut Functions,
    mut rows: [V; 4],
    generations: usize,
) -> [V; 4] {
    for _ in 0..generations {
        let [a, b, c, d] =
            [Sums::of(rows[0]), Sums::of(rows[1]), Sums::of(rows[2]), Sums::of(rows[3])];
        let above = Sums {
            three: [d.three[0].previous_lanes(), d.three[1].previous_lanes()],
            ..Sums::of(d.cells.previous_lanes())
        };
        let below = Sums {
            three: [a.three[0].next_lanes(), a.three[1].next_lanes()],
            ..Sums::of(a.cells.next_lanes())
        };
        rows = [
            logic.next([above, a, b], functions),
            logic.next([a, b, c], functions),
            logic.next([b, c, d], functions),
            logic.next([c, d, below], functions),
        ];
    }
    rows
}
