//! The kernel for rules that are looked up, such as rule files. It works in patches, and looks a
//! cell up on its own only in a patch that it does not remember.

mod cell_memo;
mod idle;
mod patch;
mod sheet;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use self::cell_memo::CellMemo;
use self::idle::IdleTest;
use self::patch::{PLANES_IN_A_WORD, SIDE, States};
use self::sheet::{MOST_ROWS, Sheet};
use super::{InstructionSet, Kernel, Pass, Strip, bit_range, planes_for, words};
use crate::automata::life::rule::Lookup;
use crate::base::State;
use crate::base::cells::tree::{Block, LEAF_SIDE};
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
    spreads: bool,
    idle: IdleTest,
    instructions: InstructionSet,
    /// Each thread has its own memos, so that none waits and each finds them in its own cache. They
    /// are made at the first step, because counting the threads starts them.
    memos: OnceLock<Vec<Mutex<(Sheet<WORDS>, CellMemo)>>>,
}

impl<const WORDS: usize> LookupKernel<WORDS> {
    fn new(rule: Arc<Lookup>, instructions: InstructionSet) -> Self {
        let place = |&(dx, dy): &(isize, isize)| ((dy + 1) * SIDE as isize + dx + 1) as u8;
        let places: Vec<_> = rule.inputs.iter().map(place).collect();
        let spreads = rule.tree().is_none_or(|tree| tree.fills_empty_cells(places.len()));
        let idle = IdleTest::new(planes_for((rule.states - 1) as State), &rule.idle_states());
        let read = places.iter().fold(0, |read, place| read | 0xff << (8 * place));
        Self { rule, places, read, spreads, idle, instructions, memos: OnceLock::new() }
    }

    fn last_state(&self) -> State {
        (self.rule.states - 1) as State
    }

    fn memos(&self) -> MutexGuard<'_, (Sheet<WORDS>, CellMemo)> {
        let memos = self.memos.get_or_init(|| {
            (0..rayon::current_num_threads())
                .map(|_| Mutex::new((Sheet::new(&self.idle), CellMemo::default())))
                .collect()
        });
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
        self.spreads
    }

    fn advance_strip(&self, strip: &mut Strip, Pass { generations, .. }: Pass) {
        self.instructions.run(StripJob { kernel: self, strip, generations });
    }

    fn advance_square(&self, leaves: [&[Block]; 4], pass: Pass, middle: &mut [Block]) {
        let generations = pass.generations;
        self.instructions.run(SquareJob { kernel: self, leaves, generations, middle });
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
        let (sheet, cells) = &mut *kernel.memos();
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
            let active = sheet.busy_patches::<V::Four>(width, &kernel.idle);
            sheet.advance::<V::Four>((width, active), generations, &mut |patch| {
                kernel.next(*patch, cells)
            });
            for plane in 0..kernel.planes() {
                let rows = &mut strip.plane(plane)[..used.rows.saturating_sub(2 * generations)];
                for (y, row) in rows.iter_mut().enumerate() {
                    row.0[lane] = *sheet.row(plane, y) << left << (generations + spare);
                }
            }
        }
    }
}

struct SquareJob<'a, const WORDS: usize> {
    kernel: &'a LookupKernel<WORDS>,
    leaves: [&'a [Block]; 4],
    generations: usize,
    middle: &'a mut [Block],
}

impl<const WORDS: usize> Job for SquareJob<'_, WORDS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { kernel, leaves, generations, middle } = self;
        let (sheet, cells) = &mut *kernel.memos();
        sheet.clear::<V::Four>(2 * LEAF_SIDE);
        // Each word of a leaf holds one band of the sheet.
        let row_of_a_leaf = V::Four::splat(0xffff);
        for plane in 0..middle.len() {
            for (band, [west, east]) in [(0, [leaves[0], leaves[1]]), (4, [leaves[2], leaves[3]])] {
                let (west, east) =
                    (V::Four::load(&words(&west[plane])), V::Four::load(&words(&east[plane])));
                for row in 0..SIDE {
                    let (west, east) =
                        (west.shift_right(16 * row as u32), east.shift_right(16 * row as u32));
                    row_of_a_leaf
                        .select(west, east.shift_left(16))
                        .store(&mut sheet.rows(plane, row)[band..]);
                }
            }
        }
        let (active, mut margin) =
            (sheet.busy_patches::<V::Four>(2 * LEAF_SIDE, &kernel.idle), LEAF_SIDE / 2);
        if generations > 0 && active.iter().any(|&it| it != 0) {
            sheet.advance::<V::Four>((2 * LEAF_SIDE, active), generations, &mut |patch| {
                kernel.next(*patch, cells)
            });
            margin -= generations.next_multiple_of(2);
        }
        for (plane, block) in middle.iter_mut().enumerate() {
            let (mut bands, mut words) = (V::Four::splat(0), [0; 4]);
            for row in 0..SIDE {
                let (band, own) = ((margin + row) / SIDE, (margin + row) % SIDE);
                let cells =
                    V::Four::load(&sheet.rows(plane, own)[band..]).shift_right(margin as u32);
                bands = bands | (cells & row_of_a_leaf).shift_left(16 * row as u32);
            }
            bands.store(&mut words);
            *block = std::array::from_fn(|y| (words[y / SIDE] >> (16 * (y % SIDE))) as u16);
        }
    }
}
