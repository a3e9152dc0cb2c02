//! A column of a strip, cut into patches. Only those near a cell that may change are looked up.

use std::array::from_fn;

use super::idle::{IdleTest, Values};
use super::patch::{PLANES_IN_A_WORD, Quarters, Rule, SIDE, middle};
use super::square_memo::SquareMemo;
use crate::base::lanes::Four;

/// The patches across a word of cells, and the most that there are down a sheet.
const ACROSS: usize = u64::BITS as usize / SIDE;
const BANDS: usize = 64;
pub(super) const MOST_ROWS: usize = SIDE * BANDS;

/// A word for each band of four rows, and some to spare for a vector that overshoots.
type Column = [u64; BANDS + 8];

/// For each word of a patch, a column for each row of a band in each of its planes. While the
/// cells advance, they are the columns of patches.
type Columns<const WORDS: usize> = [[Column; ACROSS]; WORDS];

/// For each column, a bit for each patch that may make the squares around it change.
pub(super) type Active = [u64; ACROSS];

/// Up to 64 cells across.
pub(super) struct Sheet<const WORDS: usize> {
    columns: Box<Columns<WORDS>>,
    next: Box<Columns<WORDS>>,
    bands: usize,
    /// The column and band of each square that is to be looked up.
    wanted: Vec<(u8, u8)>,
    values: Values,
}

impl<const WORDS: usize> Sheet<WORDS> {
    pub(super) fn new(idle: &IdleTest) -> Self {
        let empty = || Box::new([[[0; _]; ACROSS]; WORDS]);
        Self {
            columns: empty(),
            next: empty(),
            bands: 0,
            wanted: Vec::new(),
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

    #[inline(always)]
    pub(super) fn row(&mut self, plane: usize, y: usize) -> &mut u64 {
        let word = &mut self.columns[plane / PLANES_IN_A_WORD];
        &mut word[plane % PLANES_IN_A_WORD * SIDE + y % SIDE][y / SIDE]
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
        (memo, rule): (&mut SquareMemo<WORDS>, &mut Rule<'_>),
    ) {
        self.transpose::<V>();
        let mut width = (width / SIDE).min(ACROSS);
        for step in 0..generations.div_ceil(2) {
            let is_whole = step > 0 || generations.is_multiple_of(2);
            (width, self.bands) = (width.saturating_sub(1), self.bands.saturating_sub(1));
            self.list_wanted(&active[..=width]);
            self.take_middles::<V>(width);
            active = [0; ACROSS];
            let (columns, next, wanted) = (&*self.columns, &mut *self.next, &self.wanted[..]);
            let place = |nth: usize| {
                (usize::from(wanted[nth].0) % ACROSS, usize::from(wanted[nth].1) % BANDS)
            };
            let squares = (wanted.len(), |nth| quarters_at(columns, place(nth)));
            memo.look_up(squares, 1 + usize::from(is_whole), rule, |nth, future| {
                // If two generations have left a square unchanged, the next two will too.
                let ((x, band), mut change) = (place(nth), u64::from(!is_whole));
                for (next, future) in next.iter_mut().zip(future) {
                    change |= std::mem::replace(&mut next[x][band], future) ^ future;
                }
                active[x] |= u64::from(change != 0) << band;
            });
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

    #[inline(always)]
    fn list_wanted(&mut self, active: &[u64]) {
        self.wanted.clear();
        for (x, [west, east]) in active.array_windows().enumerate() {
            let mut squares = (west | east | (west | east) >> 1) & ((1 << self.bands) - 1);
            while squares != 0 {
                self.wanted.push((x as u8, squares.trailing_zeros() as u8));
                squares &= squares - 1;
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
    (x, band): (usize, usize),
) -> Quarters<WORDS> {
    let patch = |x: usize, band: usize| from_fn(|word| columns[word][x % ACROSS][band]);
    [patch(x, band), patch(x + 1, band), patch(x, band + 1), patch(x + 1, band + 1)]
}
