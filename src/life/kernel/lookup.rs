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
    /// How far each input lies from the north-west neighbour, in a column's list of cells.
    inputs: Vec<usize>,
}

/// Up to 64 cells across, both as bit planes and as a byte for each.
struct Column {
    rows: Vec<[u64; State::BITS as usize]>,
    cells: Vec<State>,
    /// The cells that have just changed. At first, all that are not empty count.
    changed: Vec<u64>,
    changes: Vec<(usize, State)>,
}

impl Column {
    fn new(height: usize) -> Self {
        Self {
            rows: vec![Default::default(); height],
            cells: vec![0; height * WIDTH],
            changed: vec![0; height],
            changes: Vec::new(),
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
        self.changed.iter().any(|&row| row != 0)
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
        let inputs = file
            .inputs
            .iter()
            .map(|&(dx, dy)| (dy + 1) as usize * WIDTH + (dx + 1) as usize)
            .collect();
        Self { file, inputs }
    }

    fn last_state(&self) -> State {
        (self.file.states.len() - 1) as State
    }

    /// The rows stay where they are. Each generation leaves one more cell all round out of date.
    fn advance(&self, column: &mut Column, width: usize, generations: usize) {
        let planes = self.planes();
        if !column.unpack(self.last_state()) {
            return;
        }
        for border in 1..=generations {
            let inside = low_bits((width - border) as u64) & !low_bits(border as u64);
            for y in border..column.rows.len() - border {
                let near = column.changed[y - 1] | column.changed[y] | column.changed[y + 1];
                let mut wanted = (near | near << 1 | near >> 1) & inside;
                while wanted != 0 {
                    let at = y * WIDTH + wanted.trailing_zeros() as usize;
                    wanted &= wanted - 1;
                    let around = &column.cells[at - WIDTH - 1..];
                    let next =
                        self.file.lookup.next(self.inputs.iter().map(|&input| around[input]));
                    if next != column.cells[at] {
                        column.changes.push((at, next));
                    }
                }
            }
            if column.changes.is_empty() {
                return;
            }
            column.changed.fill(0);
            for (at, next) in column.changes.drain(..) {
                let (x, y, flipped) =
                    (at % WIDTH, at / WIDTH, std::mem::replace(&mut column.cells[at], next) ^ next);
                column.changed[y] |= 1 << x;
                (0..planes).for_each(|plane| {
                    column.rows[y][plane] ^= u64::from(flipped >> plane & 1) << x
                });
            }
        }
    }
}

impl Kernel for LookupKernel {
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
