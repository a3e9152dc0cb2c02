//! The kernel for rules that are looked up, such as rule files. It works in patches, and looks a
//! cell up on its own only in a patch that it does not remember.

mod cell_memo;
mod idle;
mod leaves;
mod patch;
mod sheet;
mod square_memo;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use self::cell_memo::CellMemo;
use self::idle::IdleTest;
use self::leaves::Stages;
use self::patch::{PLANES_IN_A_WORD, SIDE, States};
use self::sheet::{MOST_ROWS, Sheet};
use self::square_memo::SquareMemo;
use super::{
    InstructionSet, Kernel, Packing, Pass, PatchKernel, Squares, Strip, bit_range, planes_for,
};
use crate::automata::life::rule::Lookup;
use crate::base::State;
use crate::base::lanes::{Job, Lanes};

pub(super) fn kernel(rule: Arc<Lookup>, instructions: InstructionSet) -> Arc<dyn Kernel> {
    if rule.states <= 1 << PLANES_IN_A_WORD {
        Arc::new(LookupKernel::<1>::new(rule, instructions))
    } else {
        Arc::new(LookupKernel::<2>::new(rule, instructions))
    }
}

/// `WORDS` is the number of words that a patch takes.
struct LookupKernel<const WORDS: usize> {
    rule: Arc<Lookup>,
    /// Where the rule's inputs lie in a patch, from a cell's north-west neighbour on.
    places: Vec<u8>,
    /// The same places as a mask, with a byte for each cell of a patch.
    read: u128,
    spreads: OnceLock<bool>,
    instructions: InstructionSet,
    /// Each thread has its own memos, so that none waits and each finds them in its own cache. They
    /// are made at the first step, because counting the threads starts them.
    memos: OnceLock<Vec<Mutex<Memos<WORDS>>>>,
}

/// One thread's memos, and its room to work in. It is aligned so that two share no cache line.
#[derive(Default)]
#[repr(align(128))]
struct Memos<const WORDS: usize> {
    squares: SquareMemo<WORDS>,
    cells: CellMemo,
    stages: Stages<WORDS>,
    /// Only a bounded board needs these.
    sheet: Option<(Sheet<WORDS>, IdleTest)>,
}

impl<const WORDS: usize> LookupKernel<WORDS> {
    fn new(rule: Arc<Lookup>, instructions: InstructionSet) -> Self {
        let place = |&(dx, dy): &(isize, isize)| ((dy + 1) * SIDE as isize + dx + 1) as u8;
        let places: Vec<_> = rule.inputs.iter().map(place).collect();
        let read = places.iter().fold(0, |read, place| read | 0xff << (8 * place));
        Self { rule, places, read, spreads: OnceLock::new(), instructions, memos: OnceLock::new() }
    }

    fn last_state(&self) -> State {
        (self.rule.states - 1) as State
    }

    fn memos(&self) -> MutexGuard<'_, Memos<WORDS>> {
        let memos = (self.memos)
            .get_or_init(|| (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect());
        let thread = rayon::current_thread_index().unwrap_or(0);
        memos[thread % memos.len()].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next states of the four cells in the middle of a patch.
    fn next(&self, patch: States, cells: &mut CellMemo) -> [State; 4] {
        // Where a strip sticks out of its grid it holds any bits, and so states that do not exist.
        let patch = patch.map(|state| state.min(self.last_state()));
        let corners = [0, 1, SIDE, SIDE + 1];
        let state = |corner: usize, place: u8| patch[(corner + usize::from(place)) % patch.len()];
        match self.rule.tree() {
            Some(tree) => tree
                .next_of_all(self.places.iter().map(|&place| corners.map(|it| state(it, place)))),
            None => {
                let mut next = [0; 4];
                for (next, corner) in next.iter_mut().zip(corners) {
                    *next =
                        cells.next(u128::from_le_bytes(patch) >> (8 * corner) & self.read, || {
                            let mut inputs = [0; 16];
                            inputs
                                .iter_mut()
                                .zip(&self.places)
                                .for_each(|(it, &place)| *it = state(corner, place));
                            self.rule.next(&inputs[..self.places.len()])
                        });
                }
                next
            }
        }
    }
}

impl<const WORDS: usize> Kernel for LookupKernel<WORDS> {
    fn planes(&self) -> usize {
        planes_for(self.last_state())
    }

    fn instructions(&self) -> InstructionSet {
        self.instructions
    }

    fn cost(&self) -> usize {
        40
    }

    fn most_rows(&self) -> usize {
        MOST_ROWS / 2
    }

    fn spreads(&self) -> bool {
        let fills = || self.rule.tree().is_none_or(|it| it.fills_empty_cells(self.places.len()));
        *self.spreads.get_or_init(fills)
    }

    fn advance_strip(&self, strip: &mut Strip, Pass { generations, .. }: Pass) {
        self.instructions.run(StripJob { kernel: self, strip, generations });
    }

    fn leaf_packing(&self) -> Packing {
        self.packing()
    }

    fn advance_leaves(&self, batch: &mut Squares, pass: Pass) {
        let Memos { squares, cells, stages, .. } = &mut *self.memos();
        stages.advance(batch, pass.generations, (squares, &mut |patch| self.next(*patch, cells)));
    }

    fn patches(&self) -> Option<&dyn PatchKernel> {
        Some(self)
    }
}

impl<const WORDS: usize> PatchKernel for LookupKernel<WORDS> {
    fn packing(&self) -> Packing {
        Packing { level: SIDE.ilog2(), planes: self.planes() }
    }

    fn stagger(&self) -> usize {
        SIDE / 2
    }

    fn advance_patches(&self, batch: &mut Squares, pass: Pass, _: bool) {
        let Memos { squares, cells, .. } = &mut *self.memos();
        let [nw, ne, sw, se] = batch.quarters.each_ref().map(|it| &it.as_chunks().0[..batch.count]);
        let results = &mut batch.results.as_chunks_mut().0[..batch.count];
        squares.look_up(
            (batch.count, |nth| [nw[nth], ne[nth], sw[nth], se[nth]]),
            pass.generations,
            &mut |patch| self.next(*patch, cells),
            |nth, patch| results[nth] = patch,
        );
    }
}

struct StripJob<'a, const WORDS: usize> {
    kernel: &'a LookupKernel<WORDS>,
    strip: &'a mut Strip,
    generations: usize,
}

impl<const WORDS: usize> Job for StripJob<'_, WORDS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { kernel, strip, generations } = self;
        let Memos { squares, cells, sheet, .. } = &mut *kernel.memos();
        let (sheet, idle) = sheet.get_or_insert_with(|| {
            let idle = IdleTest::new(kernel.planes(), &kernel.rule.idle_states());
            (Sheet::new(&idle), idle)
        });
        // A sheet uses up an even number of rows, so an odd pass gives it a spare one at each end.
        let spare = generations % 2;
        for (lane, used) in strip.used.into_iter().enumerate().filter(|(_, it)| it.rows > 0) {
            // Align to whole patches, so that the same cells make the same squares at each pass.
            let across = bit_range(used.across | used.across << spare | used.across >> spare);
            let left = across.start as usize / SIDE * SIDE;
            sheet.clear::<V::Four>(used.rows + 2 * spare);
            for plane in 0..kernel.planes() {
                for (y, row) in strip.plane(plane)[..used.rows].iter().enumerate() {
                    *sheet.row(plane, y + spare) = row.0[lane] >> left;
                }
            }
            let width = (across.end as usize - left).next_multiple_of(SIDE);
            let active = sheet.busy_patches::<V::Four>(width, idle);
            let rule = &mut |patch: &States| kernel.next(*patch, cells);
            sheet.advance::<V::Four>((width, active), generations, (squares, rule));
            for plane in 0..kernel.planes() {
                let rows = &mut strip.plane(plane)[..used.rows.saturating_sub(2 * generations)];
                for (y, row) in rows.iter_mut().enumerate() {
                    row.0[lane] = *sheet.row(plane, y) << left << (generations + spare);
                }
            }
        }
    }
}
