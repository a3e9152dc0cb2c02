//! Four by four cells in a word or two, and the memos that are kept of them.

use crate::automata::life::kernel::bytes::spread;
use crate::automata::life::pages::{Allowance, Pages, Word};
use crate::base::State;
use crate::base::lanes::{Lanes, prefetch_at};

pub(super) const SIDE: usize = 4;
pub(super) const PLANES_IN_A_WORD: usize = 4;

/// Four by four cells, as sixteen bits in reading order for each plane.
pub(super) type Patch<const WORDS: usize> = [u64; WORDS];

/// The north-west, north-east, south-west and south-east patches of a square.
pub(super) type Quarters<const WORDS: usize> = [Patch<WORDS>; 4];

/// A patch as a state for each cell, in reading order.
pub(super) type States = [State; SIDE * SIDE];

const fn in_each_plane(bits: u16) -> u64 {
    bits as u64 * 0x0001_0001_0001_0001
}

/// The patch half way between two that stand side by side.
#[inline(always)]
fn across(west: u64, east: u64) -> u64 {
    west >> 2 & in_each_plane(0x3333) | east << 2 & in_each_plane(0xcccc)
}

/// The patch half way between one and that below it.
#[inline(always)]
fn down(north: u64, south: u64) -> u64 {
    north >> 8 & in_each_plane(0x00ff) | south << 8 & in_each_plane(0xff00)
}

/// One word of the patch in the middle of four, for several squares at once.
#[inline(always)]
pub(super) fn middle<V: Lanes>([nw, ne, sw, se]: [V; 4]) -> V {
    let (western, northern) = (V::splat(in_each_plane(0x3333)), V::splat(in_each_plane(0x00ff)));
    let north = western.select(nw.shift_right(2), ne.shift_left(2));
    let south = western.select(sw.shift_right(2), se.shift_left(2));
    northern.select(north.shift_right(8), south.shift_left(8))
}

#[inline(always)]
fn by_word<const WORDS: usize, const N: usize>(
    patches: [Patch<WORDS>; N],
    word: impl Fn([u64; N]) -> u64,
) -> Patch<WORDS> {
    std::array::from_fn(|nth| word(patches.map(|patch| patch[nth])))
}

/// The patch in the middle of a square, as it stands.
#[inline(always)]
pub(super) fn middle_of<const WORDS: usize>(square: Quarters<WORDS>) -> Patch<WORDS> {
    by_word(square, |[nw, ne, sw, se]| down(across(nw, ne), across(sw, se)))
}

/// Compares word by word: `==` goes through memory, and stalls there for most of a hit's time.
#[inline(always)]
pub(super) fn are_equal(words: &[u64], others: &[u64]) -> bool {
    words.iter().zip(others).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}

/// Folds the wide product of each two words, so that every bit reaches every other.
#[inline(always)]
pub(super) fn hash(words: &[u64]) -> u32 {
    let hash = words.chunks(2).fold(0, |hash: u64, pair| {
        let product = u128::from(pair[0] ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(pair.get(1).unwrap_or(&0) ^ hash ^ 0xd6e8_feb8_6659_fd93);
        product as u64 ^ (product >> 64) as u64
    });
    (hash ^ hash >> 32) as u32
}

/// A cache in which each key has one slot, and evicts whatever was there. An entry of zeros is true
/// of every rule.
pub(super) struct Memo<T> {
    /// The length is a power of two, or 0 before the first use.
    pub(super) entries: Pages<T>,
    pub(super) misses: usize,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { entries: Pages::default(), misses: 0 }
    }
}

impl<T: Word> Memo<T> {
    /// Doubles the size after many misses. Each entry is copied to both slots that it may now have.
    #[inline(always)]
    pub(super) fn grow_if_crowded(&mut self, most_bytes: usize) {
        let length = self.entries.len();
        if 2 * self.misses >= length && 2 * size_of_val(&self.entries[..]) <= most_bytes {
            self.entries
                .resize((2 * length).max(1 << 8), Allowance { most_bytes, has_huge_pages: true });
            self.entries.copy_within(..length, length);
            self.misses = 0;
        }
    }
}

/// Gives the next states of the four cells in the middle of a patch.
pub(super) type Rule<'a> = dyn FnMut(&States) -> [State; 4] + 'a;

/// Remembers the next states of each patch's four middle cells, in a patch's north-west corner.
#[derive(Default)]
pub(super) struct PatchMemo<const WORDS: usize>(Memo<[Patch<WORDS>; 2]>);

impl<const WORDS: usize> PatchMemo<WORDS> {
    /// The middle of a square one and two generations on.
    #[inline(never)]
    pub(super) fn futures(
        &mut self,
        [nw, ne, sw, se]: Quarters<WORDS>,
        rule: &mut Rule<'_>,
    ) -> [Patch<WORDS>; 2] {
        self.0.grow_if_crowded(2 << 20);
        let across = |west, east| by_word([west, east], |[west, east]| across(west, east));
        let down = |north, south| by_word([north, south], |[north, south]| down(north, south));
        let join = |corners| by_word(corners, |[nw, ne, sw, se]| nw | ne << 2 | sw << 8 | se << 10);
        let (n, s) = (across(nw, ne), across(sw, se));
        let mut nine = [nw, n, ne, down(nw, sw), down(n, s), down(ne, se), sw, s, se];
        self.advance(&mut nine, rule);
        let mut four =
            [0, 1, 3, 4].map(|at| join([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]));
        let first = join(four.map(|patch| patch.map(|word| word >> 5 & in_each_plane(0x0033))));
        self.advance(&mut four, rule);
        [first, join(four)]
    }

    #[inline(always)]
    fn advance(&mut self, patches: &mut [Patch<WORDS>], rule: &mut Rule<'_>) {
        let (entries, misses) = (&mut self.0.entries[..], &mut self.0.misses);
        let mask = entries.len() - 1;
        patches.iter().for_each(|patch| prefetch_at(entries, hash(patch) as usize & mask));
        for patch in patches {
            let entry = &mut entries[hash(patch) as usize & mask];
            if !are_equal(&entry[0], patch) {
                *entry = [*patch, work_out(patch, rule)];
                *misses += 1;
            }
            *patch = entry[1];
        }
    }
}

#[inline(never)]
fn work_out<const WORDS: usize>(patch: &Patch<WORDS>, rule: &mut Rule<'_>) -> Patch<WORDS> {
    let place = |plane: usize| (plane / PLANES_IN_A_WORD, plane % PLANES_IN_A_WORD * SIDE * SIDE);
    let (mut states, mut next) = (0, [0; WORDS]);
    for plane in 0..WORDS * PLANES_IN_A_WORD {
        let (word, first) = place(plane);
        let [upper, lower] = ((patch[word] >> first) as u16).to_le_bytes().map(spread);
        states |= (u128::from(upper) | u128::from(lower) << 64) << plane;
    }
    for (state, bit) in rule(&states.to_le_bytes()).into_iter().zip([0, 1, SIDE, SIDE + 1]) {
        for plane in 0..WORDS * PLANES_IN_A_WORD {
            let (word, first) = place(plane);
            next[word] |= u64::from(state >> plane & 1) << (first + bit);
        }
    }
    next
}
