//! The kernel for rules that are looked up, such as rule files. It works in patches, and looks a cell up on its own only in a square
//! that it does not remember.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::patches::{PLANES_IN_A_WORD, SQUARE_SIDE, Sheet, Square};
use super::{Kernel, LANES, Pass, Strip, planes_for, square};
use crate::automata::life::rule::Lookup;
use crate::base::State;
use crate::base::cells::tree::{Block, LEAF_SIDE};

pub(super) fn kernel(rule: Arc<Lookup>) -> Arc<dyn Kernel> {
    if rule.states <= 1 << PLANES_IN_A_WORD {
        Arc::new(LookupKernel::<1>::new(rule))
    } else {
        Arc::new(LookupKernel::<2>::new(rule))
    }
}

/// A patch takes `WORDS` words.
struct LookupKernel<const WORDS: usize> {
    rule: Arc<Lookup>,
    /// Where the rule's inputs lie in a [`Square`], from a cell's north-west neighbour on.
    places: Vec<u8>,
    /// Where the states are few enough, the next state for all inputs in reading order.
    flat: Option<Vec<State>>,
    /// One for each thread, so that none waits and each finds its memo in its own cache.
    /// Made at the first step, because counting the threads starts them.
    sheets: OnceLock<Vec<Mutex<Sheet<WORDS>>>>,
}

/// The most bits in an index of the flat table, shared equally among the inputs.
const FLAT_BITS: usize = 20;

/// Each neighbourhood has a number of inputs of its own.
const fn places_in_order(inputs: usize) -> &'static [u8] {
    match inputs {
        3 => &[8, 9, 10],
        5 => &[1, 8, 9, 10, 17],
        7 => &[0, 1, 8, 9, 10, 17, 18],
        _ => &[0, 1, 2, 8, 9, 10, 16, 17, 18],
    }
}

impl<const WORDS: usize> LookupKernel<WORDS> {
    fn new(rule: Arc<Lookup>) -> Self {
        let (count, states) = (rule.inputs.len(), rule.states);
        let places: Vec<_> = rule
            .inputs
            .iter()
            .map(|&(dx, dy)| ((dy + 1) * SQUARE_SIDE as isize + dx + 1) as u8)
            .collect();
        let (bits, in_order) = (FLAT_BITS / count, places_in_order(count));
        let next = |index: usize| {
            let state_at = |place| {
                index >> (bits * in_order.partition_point(|other| other < place))
                    & ((1 << bits) - 1)
            };
            let inputs = places.iter().map(|place| state_at(place) as State);
            if inputs.clone().all(|state| usize::from(state) < states) {
                rule.next(inputs)
            } else {
                0
            }
        };
        let flat = (states <= 1 << bits).then(|| (0..1 << (bits * count)).map(next).collect());
        Self { rule, places, flat, sheets: OnceLock::new() }
    }

    fn last_state(&self) -> State {
        (self.rule.states - 1) as State
    }

    fn sheet(&self) -> MutexGuard<'_, Sheet<WORDS>> {
        let sheets = self
            .sheets
            .get_or_init(|| (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect());
        let thread = rayon::current_thread_index().unwrap_or(0);
        sheets[thread % sheets.len()].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The square one and two generations on.
    fn futures(&self, mut square: Square) -> [Square; 2] {
        // Where a strip sticks out of its board it holds any bits at all, and so states that do not exist.
        square.iter_mut().for_each(|state| *state = self.last_state().min(*state));
        match self.places.len() {
            3 => self.futures_with::<3>(&square),
            5 => self.futures_with::<5>(&square),
            7 => self.futures_with::<7>(&square),
            _ => self.futures_with::<9>(&square),
        }
    }

    fn futures_with<const INPUTS: usize>(&self, square: &Square) -> [Square; 2] {
        if let Some(flat) = self.flat.as_deref() {
            two_generations(square, |square, at| {
                let states = inputs(const { places_in_order(INPUTS) }, square, at).enumerate();
                flat[states.fold(0, |index, (nth, state)| {
                    index | usize::from(state) << (FLAT_BITS / INPUTS * nth)
                })]
            })
        } else {
            let places = &self.places[..INPUTS];
            two_generations(square, |square, at| self.rule.next(inputs(places, square, at)))
        }
    }
}

/// Each generation leaves one more cell all round empty. `next` is given a cell's north-west neighbour.
#[inline(always)]
fn two_generations(square: &Square, next: impl Fn(&Square, usize) -> State) -> [Square; 2] {
    let [mut first, mut second] = [[0; _]; 2];
    for y in 0..SQUARE_SIDE - 2 {
        for x in 0..SQUARE_SIDE - 2 {
            first[(y + 1) * SQUARE_SIDE + x + 1] = next(square, y * SQUARE_SIDE + x);
        }
    }
    for y in 1..SQUARE_SIDE - 3 {
        for x in 1..SQUARE_SIDE - 3 {
            second[(y + 1) * SQUARE_SIDE + x + 1] = next(&first, y * SQUARE_SIDE + x);
        }
    }
    [first, second]
}

#[inline(always)]
fn inputs(places: &[u8], square: &Square, at: usize) -> impl Iterator<Item = State> + Clone {
    places.iter().map(move |&place| square[at + usize::from(place)])
}

impl<const WORDS: usize> Kernel for LookupKernel<WORDS> {
    fn cost(&self) -> usize {
        40
    }

    fn planes(&self) -> usize {
        planes_for(self.last_state())
    }

    fn advance_strip(&self, strip: &mut Strip, Pass { generations, .. }: Pass) {
        // A sheet uses up an even number of rows, so an odd pass gives it a spare one at each end.
        let (spare, height, mut sheet) = (generations % 2, strip.height, self.sheet());
        for lane in 0..LANES {
            sheet.clear(height + 2 * spare);
            for plane in 0..self.planes() {
                for (y, row) in strip.plane(plane).iter().enumerate() {
                    *sheet.row(plane, y + spare) = row.0[lane];
                }
            }
            sheet.advance(u64::BITS as usize, generations, |square| self.futures(square));
            for plane in 0..self.planes() {
                for (y, row) in
                    strip.plane(plane)[..height - 2 * generations].iter_mut().enumerate()
                {
                    row.0[lane] = *sheet.row(plane, y) << (generations + spare);
                }
            }
        }
    }

    fn advance_square(&self, leaves: [&[Block]; 4], pass: Pass, middle: &mut [Block]) {
        let (moved, mut sheet) = (pass.generations.next_multiple_of(2), self.sheet());
        sheet.clear(2 * LEAF_SIDE);
        for plane in 0..middle.len() {
            (0..2 * LEAF_SIDE).for_each(|y| *sheet.row(plane, y) = square::row(leaves, plane, y));
        }
        sheet.advance(2 * LEAF_SIDE, pass.generations, |square| self.futures(square));
        for (plane, block) in middle.iter_mut().enumerate() {
            *block = square::middle_of(|y| *sheet.row(plane, y - moved) << moved);
        }
    }
}
