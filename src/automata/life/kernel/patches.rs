//! Cells in patches of four by four, and a memo of what four patches make of the one between them.
//! Circuits and loops are built of few parts, so most of their patches have been met before.

use std::array::from_fn;

use super::prefetch_at;
use crate::base::State;

const SIDE: usize = 4;
/// The patches across a word of cells.
const ACROSS: usize = u64::BITS as usize / SIDE;
pub(super) const PLANES_IN_A_WORD: usize = 4;

/// Sixteen bits in reading order for each plane.
type Patch<const WORDS: usize> = [u64; WORDS];

/// The north-west, north-east, south-west and south-east patches of a square.
type Quarters<const WORDS: usize> = [Patch<WORDS>; 4];

/// The same square as a state for each cell, in reading order.
pub(super) type Square = [State; SQUARE_SIDE * SQUARE_SIDE];
pub(super) const SQUARE_SIDE: usize = 2 * SIDE;

/// A square, and its middle one and two generations on. All zeros is true of every rule.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry<const WORDS: usize> {
    quarters: Quarters<WORDS>,
    futures: [Patch<WORDS>; 2],
}

impl<const WORDS: usize> Entry<WORDS> {
    /// Word by word: `==` goes through memory, and stalls there for most of a hit's time.
    #[inline(always)]
    fn is_of(&self, quarters: &Quarters<WORDS>) -> bool {
        let pairs = self.quarters.as_flattened().iter().zip(quarters.as_flattened());
        pairs.fold(0, |differences, (own, other)| differences | (own ^ other)) == 0
    }

    #[inline(never)]
    fn work_out(&mut self, quarters: Quarters<WORDS>, futures: impl Fn(Square) -> [Square; 2]) {
        let [first, second] = &futures(unpack(&quarters));
        *self = Self { quarters, futures: [middle(first), middle(second)] };
    }
}

/// Each square has one slot, which it takes from whatever was there.
#[derive(Default)]
struct Memo<const WORDS: usize> {
    /// A power of two of them, or none before the first use.
    entries: Vec<Entry<WORDS>>,
    misses: usize,
}

impl<const WORDS: usize> Memo<WORDS> {
    const FEWEST_ENTRIES: usize = 1 << 8;
    /// More saves few misses, and makes every hit wait longer for memory.
    const MOST_BYTES: usize = 4 << 20;

    /// Starts afresh with more room once it has been filled twice over.
    fn grow_if_crowded(&mut self) {
        let length = self.entries.len();
        if self.misses >= 2 * length && size_of_val(&self.entries[..]) < Self::MOST_BYTES {
            let empty = Entry { quarters: [[0; WORDS]; 4], futures: [[0; WORDS]; 2] };
            *self = Self { entries: vec![empty; Self::FEWEST_ENTRIES.max(2 * length)], misses: 0 };
        }
    }
}

/// Up to 64 cells across, and all that one thread needs to advance them.
#[derive(Default)]
pub(super) struct Sheet<const WORDS: usize> {
    /// Four rows of each plane in each band, or while they advance, a row of patches.
    bands: Vec<[Patch<WORDS>; ACROSS]>,
    /// The squares that are not empty: the north-west patch of each, and its slot.
    wanted: Vec<(u32, u32)>,
    memo: Memo<WORDS>,
}

impl<const WORDS: usize> Sheet<WORDS> {
    pub(super) fn clear(&mut self, height: usize) {
        self.bands.clear();
        self.bands.resize(height.div_ceil(SIDE), [[0; WORDS]; ACROSS]);
    }

    #[inline(always)]
    pub(super) fn row(&mut self, plane: usize, y: usize) -> &mut u64 {
        let (word, plane) = (plane / PLANES_IN_A_WORD, plane % PLANES_IN_A_WORD);
        &mut self.bands[y / SIDE][plane * SIDE + y % SIDE][word]
    }

    /// Each step of two generations, or of a last odd one, uses up two cells all round and moves
    /// the rest to the north-west corner. `futures` gives a square one and two generations on.
    pub(super) fn advance(
        &mut self,
        width: usize,
        generations: usize,
        futures: impl Fn(Square) -> [Square; 2],
    ) {
        if self.bands.as_flattened().as_flattened().iter().all(|&row| row == 0) {
            return;
        }
        self.memo.grow_if_crowded();
        self.bands.iter_mut().for_each(transpose);
        for step in 1..=generations.div_ceil(2) {
            let count = self.list_wanted(width / SIDE - step, self.bands.len() - step);
            let future = usize::from(2 * step <= generations);
            let (patches, entries) = (self.bands.as_flattened_mut(), &mut self.memo.entries[..]);
            // In reading order, no square needs a patch that an earlier one has replaced.
            for &(at, slot) in &self.wanted[..count] {
                let (at, entry) = (at as usize, &mut entries[slot as usize]);
                if !entry.is_of(&quarters_at(patches, at)) {
                    entry.work_out(quarters_at(patches, at), &futures);
                    self.memo.misses += 1;
                }
                patches[at] = entry.futures[future];
            }
        }
        self.bands.iter_mut().for_each(transpose);
    }

    /// Returns how many there are among the first `width` by `height` squares.
    /// The memo outgrows the cache, so all the entries of a step are asked for at once.
    fn list_wanted(&mut self, width: usize, height: usize) -> usize {
        self.wanted.resize(self.bands.len() * ACROSS, (0, 0));
        let (wanted, mut count) = (&mut self.wanted[..], 0);
        for (y, [upper, lower]) in self.bands[..=height].array_windows().enumerate() {
            let any =
                |x: usize| (0..WORDS).fold(0, |any, word| any | upper[x][word] | lower[x][word]);
            let (room, mut kept) = (&mut wanted[count..][..ACROSS], 0);
            for x in 0..ACROSS - 1 {
                // Every square is written and only some are kept: no branch to mispredict.
                room[kept % ACROSS].0 = (y * ACROSS + x) as u32;
                kept += usize::from((any(x) | any(x + 1) != 0) & (x < width));
            }
            count += kept;
        }
        let (patches, entries) = (self.bands.as_flattened(), &self.memo.entries[..]);
        for (at, slot) in &mut wanted[..count] {
            *slot = hash(&quarters_at(patches, *at as usize)) & (entries.len() - 1) as u32;
            prefetch_at(entries, *slot as usize);
        }
        count
    }
}

#[inline(always)]
fn quarters_at<const WORDS: usize>(patches: &[Patch<WORDS>], at: usize) -> Quarters<WORDS> {
    let patches = &patches[at..at + ACROSS + 2];
    [patches[0], patches[1], patches[ACROSS], patches[ACROSS + 1]]
}

/// Folds the wide product of each two words, so that every bit reaches every other.
#[inline(always)]
fn hash<const WORDS: usize>(quarters: &Quarters<WORDS>) -> u32 {
    let hash =
        quarters.as_flattened().as_chunks().0.iter().fold(0, |hash: u64, [first, second]| {
            let product = u128::from(first ^ 0x9e37_79b9_7f4a_7c15)
                * u128::from(second ^ hash ^ 0xd6e8_feb8_6659_fd93);
            product as u64 ^ (product >> 64) as u64
        });
    (hash ^ hash >> 32) as u32
}

/// Turns rows into patches and back: four bits `j` of word `i` change places with four bits `i` of
/// word `j`.
#[inline(always)]
fn transpose<const WORDS: usize>(band: &mut [Patch<WORDS>; ACROSS]) {
    #[inline(always)]
    fn exchange(words: &mut [u64], apart: usize, bits: usize) {
        let low_halves = u64::MAX / ((1 << bits) + 1);
        for group in words.chunks_exact_mut(2 * apart) {
            let (firsts, seconds) = group.split_at_mut(apart);
            for (first, second) in firsts.iter_mut().zip(seconds) {
                let difference = (*first >> bits ^ *second) & low_halves;
                *first ^= difference << bits;
                *second ^= difference;
            }
        }
    }
    let words = band.as_flattened_mut();
    exchange(words, 8 * WORDS, 8 * SIDE);
    exchange(words, 4 * WORDS, 4 * SIDE);
    exchange(words, 2 * WORDS, 2 * SIDE);
    exchange(words, WORDS, SIDE);
}

#[inline(always)]
fn unpack<const WORDS: usize>(quarters: &Quarters<WORDS>) -> Square {
    let mut square = [0; _];
    for (y, row) in square.as_chunks_mut::<SQUARE_SIDE>().0.iter_mut().enumerate() {
        let (west, east) = (&quarters[y / SIDE * 2], &quarters[y / SIDE * 2 + 1]);
        let in_this_row = |word: u64| word >> (y % SIDE * SIDE) & 0x000f_000f_000f_000f;
        let mut states = 0;
        for (word, (&west, &east)) in west.iter().zip(east).enumerate() {
            let planes = in_this_row(west) | in_this_row(east) << SIDE;
            for plane in 0..PLANES_IN_A_WORD {
                let bits = (planes >> (plane * SIDE * SIDE)) as u8;
                states |= SPREAD[usize::from(bits)] << (word * PLANES_IN_A_WORD + plane);
            }
        }
        *row = states.to_le_bytes();
    }
    square
}

/// Each bit to the lowest bit of a byte.
static SPREAD: [u64; 256] = {
    let (mut spread, mut bits) = ([0; 256], 1);
    while bits < 256 {
        spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    spread
};

/// The patch in the middle.
#[inline(always)]
fn middle<const WORDS: usize>(square: &Square) -> Patch<WORDS> {
    let mut patch = [0; WORDS];
    for half in 0..2 {
        let state = |nth: usize| square[(2 + 2 * half + nth / SIDE) * SQUARE_SIDE + 2 + nth % SIDE];
        let states = u64::from_le_bytes(from_fn(state));
        for plane in 0..WORDS * PLANES_IN_A_WORD {
            // The product gathers the lowest bit of each byte in the highest byte.
            let bits =
                (states >> plane & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            patch[plane / PLANES_IN_A_WORD] |=
                bits << (plane % PLANES_IN_A_WORD * SIDE * SIDE + 8 * half);
        }
    }
    patch
}
