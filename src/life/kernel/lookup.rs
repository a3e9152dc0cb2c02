//! The kernel for rule files. Each cell is looked up on its own, but only where something has just
//! changed beside it, which in circuits and loops is a small part of the pattern.

use std::sync::Arc;

use super::{Kernel, LANES, Pass, Strip, planes_for};
use crate::State;
use crate::life::rule::RuleFile;
use crate::life::sketch::low_bits;
use crate::pattern::tree::{Block, LEAF_SIDE};

const WIDTH: usize = 64;

pub(super) struct LookupKernel {
    file: Arc<RuleFile>,
    /// Where the file's inputs lie in an [`Around`].
    places: Vec<u8>,
    /// Where the states are few enough, the next state for all inputs in reading order.
    flat: Option<Vec<State>>,
}

/// The most bits in an index of the flat table, shared equally among the inputs.
const FLAT_BITS: usize = 20;

/// Each neighbourhood has a number of inputs of its own.
const fn places_in_order(inputs: usize) -> &'static [u8] {
    match inputs {
        3 => &[64, 65, 66],
        5 => &[1, 64, 65, 66, 129],
        7 => &[0, 1, 64, 65, 66, 129, 130],
        _ => &[0, 1, 2, 64, 65, 66, 128, 129, 130],
    }
}

/// A cell's surroundings in a column's list of cells, from its north-west neighbour on.
type Around = [State; 256];

/// Up to 64 cells across, both as bit planes and as a byte for each.
struct Column {
    rows: Vec<[u64; State::BITS as usize]>,
    cells: Vec<State>,
    /// The cells that have just changed. At first, all that are not empty count.
    changed: Vec<u64>,
    /// Room for a change to every cell: its place, and its new state in the low byte.
    changes: Vec<u32>,
    /// A bit for each cell whose planes are behind its byte.
    touched: Vec<u64>,
}

impl Column {
    fn new(height: usize) -> Self {
        Self {
            rows: vec![Default::default(); height],
            cells: vec![0; height * WIDTH + size_of::<Around>()],
            changed: vec![0; height],
            changes: Vec::new(),
            touched: vec![0; height],
        }
    }

    /// Fills in the bytes from the planes. Returns whether there is any cell.
    fn unpack(&mut self, last_state: State) -> bool {
        let planes = planes_for(last_state);
        for ((row, cells), changed) in
            self.rows.iter().zip(self.cells.as_chunks_mut::<WIDTH>().0).zip(&mut self.changed)
        {
            *changed = row[..planes].iter().fold(0, |any, plane| any | plane);
            cells.fill(0);
            for (nth, eight) in cells
                .as_chunks_mut::<8>()
                .0
                .iter_mut()
                .enumerate()
                .filter(|(nth, _)| (*changed >> (8 * nth)) as u8 != 0)
            {
                *eight = row[..planes]
                    .iter()
                    .rev()
                    .fold(0, |states, plane| states << 1 | spread((plane >> (8 * nth)) as u8))
                    .to_le_bytes();
            }
            // Where a strip sticks out of its board it holds any bits at all, and so states that do not exist.
            cells.iter_mut().for_each(|state| *state = last_state.min(*state));
        }
        self.touched.fill(0);
        self.changed.iter().any(|&row| row != 0)
    }

    #[inline(always)]
    fn advance(
        &mut self,
        width: usize,
        generations: usize,
        has_corners: bool,
        next: impl Fn(&Around) -> State,
    ) {
        self.changes.resize(self.rows.len() * width, 0);
        let Self { cells, changed, changes, touched, rows } = self;
        let (cells, changed, changes) = (&mut cells[..], &mut changed[..], &mut changes[..]);
        for border in 1..=generations {
            let inside = low_bits((width - border) as u64) & !low_bits(border as u64);
            let mut count = 0;
            for y in border..rows.len() - border {
                let near = changed[y - 1] | changed[y] | changed[y + 1];
                let across = if has_corners { near } else { changed[y] };
                let mut wanted = (near | across << 1 | across >> 1) & inside;
                while wanted != 0
                    && let at = y * WIDTH + wanted.trailing_zeros() as usize
                    && let Some(around) = cells[at - WIDTH - 1..].first_chunk()
                {
                    wanted &= wanted - 1;
                    // Every result is written and only a change is kept: no branch to mispredict.
                    let state = next(around);
                    changes[count] = (at as u32) << 8 | u32::from(state);
                    count += usize::from(state != around[WIDTH + 1]);
                }
            }
            if count == 0 {
                return;
            }
            changed.fill(0);
            for &change in &changes[..count] {
                let at = change as usize >> 8;
                cells[at] = change as State;
                changed[at / WIDTH] |= 1 << (at % WIDTH);
            }
            touched.iter_mut().zip(&*changed).for_each(|(touched, changed)| *touched |= changed);
        }
    }

    /// Brings the planes up to date with the bytes.
    fn pack(&mut self, planes: usize) {
        for ((row, cells), touched) in
            self.rows.iter_mut().zip(self.cells.as_chunks::<WIDTH>().0).zip(&self.touched)
        {
            for (nth, &eight) in cells
                .as_chunks::<8>()
                .0
                .iter()
                .enumerate()
                .filter(|(nth, _)| (touched >> (8 * nth)) as u8 != 0)
            {
                for (plane, word) in row[..planes].iter_mut().enumerate() {
                    // The product gathers the lowest bit of each byte in the highest byte.
                    let bits = (u64::from_le_bytes(eight) >> plane & 0x0101_0101_0101_0101)
                        .wrapping_mul(0x0102_0408_1020_4080)
                        >> 56;
                    *word = *word & !(0xff << (8 * nth)) | bits << (8 * nth);
                }
            }
        }
    }
}

/// Each bit to the lowest bit of a byte.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    let picked = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (picked + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

impl LookupKernel {
    pub(super) fn new(file: Arc<RuleFile>) -> Self {
        let (count, states) = (file.inputs.len(), file.states.len());
        let places: Vec<_> = file
            .inputs
            .iter()
            .map(|&(dx, dy)| ((dy + 1) * WIDTH as isize + dx + 1) as u8)
            .collect();
        let (bits, in_order) = (FLAT_BITS / count, places_in_order(count));
        let next = |index: usize| {
            let state_at = |place| {
                index >> (bits * in_order.partition_point(|other| other < place))
                    & ((1 << bits) - 1)
            };
            let inputs = places.iter().map(|place| state_at(place) as State);
            if inputs.clone().all(|state| usize::from(state) < states) {
                file.lookup.next(inputs)
            } else {
                0
            }
        };
        let flat = (states <= 1 << bits).then(|| (0..1 << (bits * count)).map(next).collect());
        Self { file, places, flat }
    }

    fn last_state(&self) -> State {
        (self.file.states.len() - 1) as State
    }

    /// The rows stay where they are. Each generation leaves one more cell all round out of date.
    fn advance(&self, column: &mut Column, width: usize, generations: usize) {
        if column.unpack(self.last_state()) {
            match self.file.inputs.len() {
                3 => self.advance_with::<3>(column, width, generations),
                5 => self.advance_with::<5>(column, width, generations),
                7 => self.advance_with::<7>(column, width, generations),
                _ => self.advance_with::<9>(column, width, generations),
            }
            column.pack(self.planes());
        }
    }

    fn advance_with<const INPUTS: usize>(
        &self,
        column: &mut Column,
        width: usize,
        generations: usize,
    ) {
        let has_corners = INPUTS > 5;
        if let Some(flat) = self.flat.as_deref() {
            column.advance(width, generations, has_corners, |around| {
                let states = inputs(const { places_in_order(INPUTS) }, around).enumerate();
                flat[states.fold(0, |index, (nth, state)| {
                    index | usize::from(state) << (FLAT_BITS / INPUTS * nth)
                })]
            });
        } else {
            let places = &self.places[..INPUTS];
            column.advance(width, generations, has_corners, |around| {
                self.file.lookup.next(inputs(places, around))
            });
        }
    }
}

#[inline(always)]
fn inputs(places: &[u8], around: &Around) -> impl Iterator<Item = State> + Clone {
    places.iter().map(|&place| around[usize::from(place)])
}

impl Kernel for LookupKernel {
    fn cost(&self) -> usize {
        40
    }

    fn planes(&self) -> usize {
        planes_for(self.last_state())
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        let mut column = Column::new(strip.height);
        for lane in 0..LANES {
            for plane in 0..self.planes() {
                column
                    .rows
                    .iter_mut()
                    .zip(strip.plane(plane))
                    .for_each(|(words, row)| words[plane] = row.0[lane]);
            }
            self.advance(&mut column, WIDTH, pass.generations);
            for plane in 0..self.planes() {
                column.rows[pass.generations..]
                    .iter()
                    .zip(strip.plane(plane))
                    .for_each(|(words, row)| row.0[lane] = words[plane]);
            }
        }
    }

    fn advance_square(&self, leaves: [&[Block]; 4], pass: Pass, middle: &mut [Block]) {
        let mut column = Column::new(2 * LEAF_SIDE);
        for (y, words) in column.rows.iter_mut().enumerate() {
            (0..middle.len()).for_each(|plane| words[plane] = super::square::row(leaves, plane, y));
        }
        self.advance(&mut column, 2 * LEAF_SIDE, pass.generations);
        for (plane, block) in middle.iter_mut().enumerate() {
            *block = super::square::middle_of(|y| column.rows[y][plane]);
        }
    }
}
