//! Cells in patches, and a memo of what four patches make of the one between them. Circuits and
//! loops are built of few parts, so most of their squares have been met before.

use std::array::from_fn;

use super::idle::{IdleTest, Values};
use super::patch::{
    Memo, PLANES_IN_A_WORD, Patch, PatchMemo, Quarters, Rule, SIDE, are_equal, hash, middle,
};
use crate::base::lanes::{Four, prefetch_at};

/// The patches across a word of cells, and the most that there are down a sheet.
const ACROSS: usize = u64::BITS as usize / SIDE;
const BANDS: usize = 64;
pub(super) const MOST_ROWS: usize = SIDE * BANDS;

/// A larger memo saves few misses, and makes every hit wait longer for memory.
const MEMO_BYTES: usize = 6 << 20;

/// A word for each band of four rows, and some to spare for a vector that overshoots.
type Column = [u64; BANDS + 8];

/// For each word of a patch, a column for each row of a band in each of its planes. While the
/// cells advance, they are the columns of patches.
type Columns<const WORDS: usize> = [[Column; ACROSS]; WORDS];

/// For each column, a bit for each patch that may make the squares around it change.
pub(super) type Active = [u64; ACROSS];

/// A square, and its middle one and two generations on.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry<const WORDS: usize> {
    quarters: Quarters<WORDS>,
    futures: [Patch<WORDS>; 2],
}

/// Up to 64 cells across, and all that one thread needs to advance them.
pub(super) struct Sheet<const WORDS: usize> {
    columns: Box<Columns<WORDS>>,
    next: Box<Columns<WORDS>>,
    bands: usize,
    /// The squares that are to be looked up: the column and band of each, and its slot.
    wanted: Vec<(u8, u8, u32)>,
    squares: Memo<Entry<WORDS>>,
    patches: PatchMemo<WORDS>,
    values: Values,
}

impl<const WORDS: usize> Sheet<WORDS> {
    pub(super) fn new(idle: &IdleTest) -> Self {
        let empty = || Box::new([[[0; _]; ACROSS]; WORDS]);
        let (wanted, squares, patches) = Default::default();
        Self {
            columns: empty(),
            next: empty(),
            bands: 0,
            wanted,
            squares,
            patches,
            values: idle.values(),
        }
    }

    #[inline(always)]
    pub(super) fn clear<V: Four>(&mut self, height: usize) {
        self.bands = height.div_ceil(SIDE).min(BANDS);
        for band in (0..self.bands).step_by(4) {
            for column in self.columns.as_flattened_mut() {
                V::splat(0).store(&mut column[band..]);
            }
        }
    }

    /// Row `row` of every band, in one plane.
    #[inline(always)]
    pub(super) fn rows(&mut self, plane: usize, row: usize) -> &mut Column {
        &mut self.columns[plane / PLANES_IN_A_WORD][plane % PLANES_IN_A_WORD * SIDE + row]
    }

    #[inline(always)]
    pub(super) fn row(&mut self, plane: usize, y: usize) -> &mut u64 {
        &mut self.rows(plane, y % SIDE)[y / SIDE]
    }

    /// Finds the patches that have a busy cell, within the first `width` cells across.
    #[inline(always)]
    pub(super) fn busy_patches<V: Four>(&mut self, width: usize, idle: &IdleTest) -> Active {
        let (columns, mut active) =
            (self.columns.as_flattened().as_chunks::<SIDE>().0, [0; ACROSS]);
        for band in (0..self.bands.min(BANDS)).step_by(4) {
            let busy = idle.any_busy(
                &mut self.values,
                #[inline(always)]
                |plane| {
                    let [a, b, c, d] = &columns[plane];
                    [
                        V::load(&a[band..]),
                        V::load(&b[band..]),
                        V::load(&c[band..]),
                        V::load(&d[band..]),
                    ]
                },
            );
            for (x, active) in active.iter_mut().enumerate().take(width / SIDE) {
                *active |=
                    u64::from((busy & V::splat(0xf << (SIDE * x))).words_with_a_bit()) << band;
            }
        }
        active
    }

    /// Each step of two generations, or of a first odd one, uses up two cells all round and moves
    /// the rest to the north-west corner.
    #[inline(always)]
    pub(super) fn advance<V: Four>(
        &mut self,
        (width, mut active): (usize, Active),
        generations: usize,
        rule: &mut Rule<'_>,
    ) {
        let empty = Entry { quarters: [[0; WORDS]; 4], futures: [[0; WORDS]; 2] };
        self.squares.grow_if_crowded(empty, MEMO_BYTES);
        self.transpose::<V>();
        let mut width = (width / SIDE).min(ACROSS);
        for step in 0..generations.div_ceil(2) {
            let is_whole = step > 0 || generations.is_multiple_of(2);
            (width, self.bands) = (width.saturating_sub(1), self.bands.saturating_sub(1));
            self.list_wanted(&active[..=width]);
            self.take_middles::<V>(width);
            active = [0; ACROSS];
            let (columns, next, entries) =
                (&*self.columns, &mut *self.next, &mut self.squares.entries[..]);
            for &(x, band, slot) in &self.wanted {
                let (x, band) = (usize::from(x) % ACROSS, usize::from(band) % BANDS);
                let (entry, quarters) =
                    (&mut entries[slot as usize], quarters_at(columns, x, band));
                if !are_equal(entry.quarters.as_flattened(), quarters.as_flattened()) {
                    let quarters = quarters_at(columns, x, band);
                    *entry = Entry { quarters, futures: self.patches.futures(quarters, rule) };
                    self.squares.misses += 1;
                }
                // If two generations have left a square unchanged, the next two will too.
                let mut change = u64::from(!is_whole);
                for (next, future) in next.iter_mut().zip(entry.futures[usize::from(is_whole)]) {
                    change |= std::mem::replace(&mut next[x][band], future) ^ future;
                }
                active[x] |= u64::from(change != 0) << band;
            }
            std::mem::swap(&mut self.columns, &mut self.next);
        }
        self.transpose::<V>();
    }

    /// Fills the next columns with the middle of each square as it stands.
    #[inline(always)]
    fn take_middles<V: Four>(&mut self, width: usize) {
        for (columns, next) in self.columns.iter().zip(&mut *self.next) {
            for band in (0..self.bands.min(BANDS)).step_by(4) {
                for ([west, east], next) in columns.array_windows().zip(&mut next[..width]) {
                    let (north, south) = (&west[band..], &west[band + 1..]);
                    middle([
                        V::load(north),
                        V::load(&east[band..]),
                        V::load(south),
                        V::load(&east[band + 1..]),
                    ])
                    .store(&mut next[band..]);
                }
            }
        }
    }

    /// Lists the squares to look up, and prefetches their entries: the memo outgrows the cache.
    #[inline(always)]
    fn list_wanted(&mut self, active: &[u64]) {
        let (columns, entries) = (&*self.columns, &self.squares.entries[..]);
        self.wanted.clear();
        for (x, [west, east]) in active.array_windows().enumerate() {
            let mut squares = (west | east | (west | east) >> 1) & ((1 << self.bands) - 1);
            while squares != 0 {
                let band = squares.trailing_zeros() as usize;
                squares &= squares - 1;
                let slot =
                    hash(quarters_at(columns, x, band).as_flattened()) & (entries.len() - 1) as u32;
                prefetch_at(entries, slot as usize);
                if WORDS > 1 {
                    prefetch_at(&entries[slot as usize].futures, 1);
                }
                self.wanted.push((x as u8, band as u8, slot));
            }
        }
    }

    /// Turns rows into patches and back: nibble `j` of column `i` changes places with nibble `i` of
    /// column `j`.
    #[inline(always)]
    fn transpose<V: Four>(&mut self) {
        #[inline(always)]
        fn exchange<V: Four, const APART: usize>(words: &mut [V; ACROSS]) {
            let bits = (APART * SIDE) as u32;
            let low_halves = V::splat(u64::MAX / ((1 << bits) + 1));
            for pair in 0..ACROSS / 2 {
                let first = pair / APART * 2 * APART + pair % APART;
                let (a, b) = (words[first], words[first + APART]);
                words[first] = low_halves.select(a, b.shift_left(bits));
                words[first + APART] = low_halves.select(a.shift_right(bits), b);
            }
        }
        for columns in &mut *self.columns {
            for band in (0..self.bands.min(BANDS)).step_by(4) {
                let mut words = [V::splat(0); ACROSS];
                for (word, column) in words.iter_mut().zip(&*columns) {
                    *word = V::load(&column[band..]);
                }
                exchange::<V, 8>(&mut words);
                exchange::<V, 4>(&mut words);
                exchange::<V, 2>(&mut words);
                exchange::<V, 1>(&mut words);
                for (word, column) in words.iter().zip(&mut *columns) {
                    word.store(&mut column[band..]);
                }
            }
        }
    }
}

#[inline(always)]
fn quarters_at<const WORDS: usize>(
    columns: &Columns<WORDS>,
    x: usize,
    band: usize,
) -> Quarters<WORDS> {
    let patch = |x: usize, band: usize| from_fn(|word| columns[word][x % ACROSS][band]);
    [patch(x, band), patch(x + 1, band), patch(x, band + 1), patch(x + 1, band + 1)]
}
