//! A memo of what four patches make of the one between them. Circuits and loops are built of few
//! parts, so most of their squares have been met before.

use super::patch::{Memo, Patch, PatchMemo, Quarters, Rule, are_equal, hash};
use crate::base::lanes::prefetch_at;

/// A larger memo saves few misses, and makes every hit wait longer for memory.
const MOST_BYTES: usize = 6 << 20;

/// A square's four patches, and then its middle one and two generations on.
type Entry<const WORDS: usize> = [Patch<WORDS>; 6];

#[derive(Default)]
pub(super) struct SquareMemo<const WORDS: usize> {
    squares: Memo<Entry<WORDS>>,
    patches: PatchMemo<WORDS>,
    slots: Vec<u32>,
}

impl<const WORDS: usize> SquareMemo<WORDS> {
    /// Looks up `count` squares, and hands each one's number to `found`, with its middle one or two
    /// `generations` on. All the entries are prefetched first, since the memo outgrows the cache.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        (count, square): (usize, impl Fn(usize) -> Quarters<WORDS>),
        generations: usize,
        rule: &mut Rule<'_>,
        mut found: impl FnMut(usize, Patch<WORDS>),
    ) {
        self.squares.grow_if_crowded(MOST_BYTES);
        let entries = &mut self.squares.entries[..];
        self.slots.resize(self.slots.len().max(count), 0);
        for (nth, slot) in self.slots[..count].iter_mut().enumerate() {
            *slot = hash(square(nth).as_flattened()) & (entries.len() - 1) as u32;
            prefetch_at(entries, *slot as usize);
            prefetch_at(&entries[*slot as usize], 5);
        }
        for (nth, &slot) in self.slots[..count].iter().enumerate() {
            let entry = &mut entries[slot as usize];
            if !are_equal(entry[..4].as_flattened(), square(nth).as_flattened()) {
                let quarters @ [nw, ne, sw, se] = square(nth);
                let [first, second] = self.patches.futures(quarters, rule);
                *entry = [nw, ne, sw, se, first, second];
                self.squares.misses += 1;
            }
            found(nth, entry[4 + usize::from(generations == 2)]);
        }
    }
}
