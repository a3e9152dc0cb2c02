//! A large garden takes its turns tile by tile, on all cores.
//!
//! The tiles have four colours, so that two of one colour never reach the same cell. The colours go
//! in a random order, and each tile shuffles its own creatures with a stream of its own. Which
//! thread takes which tile therefore changes nothing.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::creature::{Habits, Timers};
use super::events::Events;
use super::neighbourhood::{Grid, Place};
use crate::base::random::Random;
use crate::base::{Edges, Size, State};

// What a seed means on a large board rests on these three numbers.
const LONGEST_SIDE: u32 = 256;
const MOST_CELLS_UNTILED: u64 = 512 * 512;
const NARROWEST_TILED: u32 = 32;

/// What a tile sees beyond a wall: neither empty nor food.
const WALL: State = 3;

#[derive(Clone, Debug)]
pub(super) struct Tile {
    columns: Range<usize>,
    rows: Range<usize>,
    colour: usize,
}

/// The tiles of a board, in reading order. A small board has none.
pub(super) fn tiles_of(size: Size) -> Vec<Tile> {
    match size.cells() > MOST_CELLS_UNTILED && size.width.min(size.height) >= NARROWEST_TILED {
        true => cut(size, LONGEST_SIDE),
        false => Vec::new(),
    }
}

/// Cuts an even number of tiles each way, so that the colours alternate across a wrapping edge too.
pub(super) fn cut(size: Size, longest_side: u32) -> Vec<Tile> {
    let spans = |length: u32| {
        let count = u64::from(length.div_ceil(longest_side).next_multiple_of(2));
        let end = move |nth| (u64::from(length) * nth / count) as usize;
        (0..count).map(move |nth| (nth as usize % 2, end(nth)..end(nth + 1)))
    };
    let row_of_tiles = |(down, rows): (usize, Range<usize>)| {
        spans(size.width).map(move |(across, columns)| Tile {
            columns,
            rows: rows.clone(),
            colour: 2 * down + across,
        })
    };
    spans(size.height).flat_map(row_of_tiles).collect()
}

/// A row of the grid. Tiles side by side share it, each for as long as a copy takes.
type Row<'a> = Mutex<(&'a mut [State], &'a mut [Timers])>;

impl Grid {
    /// Gives every member of a species one turn.
    pub(super) fn phase_in_tiles(&mut self, habits: Habits, tiles: &[Tile]) {
        // All are listed before any moves, so one that enters another tile gets no second turn.
        let members: Vec<_> = tiles.par_iter().map(|tile| tile.find(self, habits.state)).collect();
        let seeds: Vec<_> = tiles.iter().map(|_| self.random.bits()).collect();
        let mut colours = [0, 1, 2, 3];
        self.random.shuffle(&mut colours);

        let width = self.size.width as usize;
        let rows = self.states.chunks_mut(width).zip(self.timers.chunks_mut(width));
        let shared = SharedRows { rows: rows.map(Mutex::new).collect(), width, edges: self.edges };
        for colour in colours {
            let busy: Vec<_> = (0..tiles.len())
                .filter(|&nth| tiles[nth].colour == colour)
                .filter(|&nth| members[nth].iter().any(|&word| word != 0))
                .collect();
            let events = busy.into_par_iter().with_max_len(1).map(|nth| {
                tiles[nth].give_turns(&shared, habits, &members[nth], Random::new(seeds[nth]))
            });
            self.events = self.events + events.reduce(Events::default, |a, b| a + b);
        }
    }
}

impl Tile {
    /// A bit for each cell in `state`. Each row starts a new word.
    fn find(&self, grid: &Grid, state: State) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.rows.len() * self.columns.len().div_ceil(64));
        for y in self.rows.clone() {
            let row = &grid.states[y * grid.size.width as usize..][self.columns.clone()];
            words.extend(row.chunks(64).map(|cells| matches(cells, state)));
        }
        words
    }

    /// The turns are taken on a copy of the tile and the cells around it. That fits the cache, has
    /// no edges to look out for, and is a small garden like any other.
    fn give_turns(
        &self,
        shared: &SharedRows,
        habits: Habits,
        members: &[u64],
        random: Random,
    ) -> Events {
        let size = Size::new(self.columns.len() as u32 + 2, self.rows.len() as u32 + 2);
        let mut plot = Grid::new(size, Edges::Walls, random);
        plot.states.fill(WALL);
        shared.for_each_stretch(self, |start, states, timers| {
            plot.states[start..][..states.len()].copy_from_slice(states);
            plot.timers[start..][..timers.len()].copy_from_slice(timers);
        });
        plot.give_turns(habits, &mut self.places(members));
        shared.for_each_stretch(self, |start, states, timers| {
            states.copy_from_slice(&plot.states[start..][..states.len()]);
            timers.copy_from_slice(&plot.timers[start..][..timers.len()]);
        });
        plot.events
    }

    /// Where the members are in the tile's copy, in reading order.
    fn places(&self, members: &[u64]) -> Vec<Place> {
        let mut places = Vec::with_capacity(members.iter().map(|w| w.count_ones() as usize).sum());
        for (y, words) in (1..).zip(members.chunks(self.columns.len().div_ceil(64))) {
            for (x, mut word) in (1..).step_by(64).zip(words.iter().copied()) {
                let start = y * (self.columns.len() as u32 + 2) + x;
                while word != 0 {
                    places.push(Place::inside(start + word.trailing_zeros()));
                    word &= word - 1;
                }
            }
        }
        places
    }
}

/// A bit for each of up to 64 cells that is in `state`.
fn matches(cells: &[State], state: State) -> u64 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    let (eights, rest) = cells.as_chunks();
    let word = rest.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == state));
    eights.iter().rfold(word, |word, &eight| {
        // States take two bits, and the product gathers the low bit of each byte in the top byte.
        let differs = u64::from_le_bytes(eight) ^ (LOW_BITS * u64::from(state));
        let same = !(differs | differs >> 1) & LOW_BITS;
        word << 8 | same.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The cells, as the threads share them.
struct SharedRows<'a> {
    rows: Vec<Row<'a>>,
    width: usize,
    edges: Edges,
}

impl SharedRows<'_> {
    /// Visits the tile and the cells around it, with the index of each stretch in the tile's copy.
    fn for_each_stretch(
        &self,
        tile: &Tile,
        mut visit: impl FnMut(usize, &mut [State], &mut [Timers]),
    ) {
        let across = self.widened(&tile.columns, self.width);
        for (top, rows) in self.widened(&tile.rows, self.rows.len()) {
            for (y, row) in (top..).zip(&self.rows[rows]) {
                let (states, timers) = &mut *row.lock().unwrap_or_else(PoisonError::into_inner);
                for (x, columns) in across.iter().cloned() {
                    let start = y * (tile.columns.len() + 2) + x;
                    visit(start, &mut states[columns.clone()], &mut timers[columns]);
                }
            }
        }
    }

    /// A span with one more cell at each end, as stretches of the grid and their offsets in the
    /// copy. There are two where it wraps.
    fn widened(&self, span: &Range<usize>, length: usize) -> Vec<(usize, Range<usize>)> {
        let (is_first, is_last) = (span.start == 0, span.end == length);
        let inside = span.start.saturating_sub(1)..length.min(span.end + 1);
        let wraps = self.edges == Edges::Wrap;
        let before = (wraps && is_first).then(|| (0, length - 1..length));
        let after = (wraps && is_last).then(|| (span.len() + 1, 0..1));
        [Some((usize::from(is_first), inside)), before, after].into_iter().flatten().collect()
    }
}
