//! A table as the threads of a step see it. They add records at the same time, with no lock, and
//! each key still gets one id. The table cannot grow while it is shared.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::table::Id;
use crate::base::lanes::prefetch_at;

/// How many ids a thread claims at a time, so that the threads seldom touch the same count.
const CLAIM: Id = 256;

#[derive(Clone, Copy)]
pub(super) struct SharedTable<'a, const VALUES: usize> {
    records: &'a [AtomicU64],
    slots: &'a [AtomicU32],
    len: &'a AtomicU32,
    capacity: Id,
    has_threads: bool,
}

/// One thread's room to add records in.
#[derive(Default)]
pub(super) struct Claim {
    ids: Range<Id>,
    hashes: Vec<u64>,
}

impl<'a, const VALUES: usize> SharedTable<'a, VALUES> {
    pub(super) fn new(
        (records, slots): (&'a mut [AtomicU64], &'a mut [AtomicU32]),
        (len, capacity): (&'a AtomicU32, Id),
        has_threads: bool,
    ) -> Self {
        Self { records, slots, len, capacity, has_threads }
    }

    #[inline(always)]
    pub(super) fn record(self, id: Id, key_words: usize) -> &'a [AtomicU64] {
        &self.records[id as usize * (key_words + VALUES)..][..key_words + VALUES]
    }

    /// Asks for both ends of a record, which may lie in two cache lines.
    #[inline(always)]
    pub(super) fn prefetch(self, id: Id, key_words: usize) {
        let width = key_words + VALUES;
        prefetch_at(self.records, id as usize * width);
        prefetch_at(self.records, id as usize * width + width - 1);
    }

    /// Sets `ids` to those of `keys`, or gives `None` if the table is full. The slots are all
    /// prefetched first, and then the records that they point to, so that the waits overlap.
    #[inline(always)]
    pub(super) fn intern_all(
        self,
        (keys, key_words): (&[u64], usize),
        ids: &mut Vec<Id>,
        Claim { ids: claimed, hashes }: &mut Claim,
    ) -> Option<()> {
        let keys = keys.chunks_exact(key_words);
        hashes.resize(hashes.len().max(keys.len()), 0);
        ids.resize(keys.len(), 0);
        for (own, key) in hashes.iter_mut().zip(keys.clone()) {
            *own = hash(key);
            prefetch_at(self.slots, self.home(*own));
        }
        for (id, &hash) in ids.iter_mut().zip(&*hashes) {
            *id = self.guess(hash);
            self.prefetch(*id, key_words);
        }
        for ((id, key), &hash) in ids.iter_mut().zip(keys).zip(&*hashes) {
            if !self.has_key(*id, key) {
                *id = self.intern(key, hash, claimed, CLAIM)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn intern_one(self, key: &[u64]) -> Option<Id> {
        self.intern(key, hash(key), &mut (0..0), 1)
    }

    /// Gives the unused ids of a claim back, unless later ones have been claimed since.
    pub(super) fn release(self, claim: &mut Claim) {
        let Range { start, end } = std::mem::take(&mut claim.ids);
        let _ = self.len.compare_exchange(end, start, Relaxed, Relaxed);
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        self.slots.len() as u32 - 1
    }

    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        ((hash >> 32) as u32 & self.mask()) as usize
    }

    #[inline(always)]
    fn has_key(self, id: Id, key: &[u64]) -> bool {
        let words = key.iter().zip(self.record(id, key.len()));
        words.fold(0, |differences, (word, own)| differences | (word ^ own.load(Relaxed))) == 0
    }

    /// The id that most likely has this hash, or 0. It takes no branch, so that the waits for
    /// memory of several guesses overlap.
    #[inline(always)]
    fn guess(self, hash: u64) -> Id {
        // With the hash's bits cancelled, a matching slot holds just its id, and is the smaller.
        let (home, tag) = (self.home(hash), hash as u32 & !self.mask());
        let slot = |place: usize| self.slots[place & self.mask() as usize].load(Acquire) ^ tag;
        let likeliest = slot(home).min(slot(home + 1));
        select_unpredictable(likeliest <= self.mask(), likeliest, 0)
    }

    #[inline(always)]
    fn intern(self, key: &[u64], hash: u64, claimed: &mut Range<Id>, claim: Id) -> Option<Id> {
        if key.iter().fold(0, |any, word| any | word) == 0 {
            return Some(0);
        }
        let (mut place, mask) = (self.home(hash), self.mask());
        loop {
            let slot = self.slots[place].load(Acquire);
            if slot == 0 {
                if Range::is_empty(claimed) {
                    *claimed = self.claim(claim)?;
                }
                if self.add(key, claimed.start, &self.slots[place], hash as u32 & !mask) {
                    return claimed.next();
                }
            } else if (slot ^ hash as u32) & !mask == 0 && self.has_key(slot & mask, key) {
                return Some(slot & mask);
            } else {
                place = (place + 1) & mask as usize;
            }
        }
    }

    /// Writes a record and enters it in an empty slot. Returns false if another thread was first.
    #[inline(always)]
    fn add(self, key: &[u64], id: Id, slot: &AtomicU32, tag: u32) -> bool {
        let record = self.record(id, key.len());
        key.iter().zip(record).for_each(|(&word, own)| own.store(word, Relaxed));
        if !self.has_threads {
            slot.store(tag | id, Release);
        } else if slot.compare_exchange(0, tag | id, Release, Relaxed).is_err() {
            record.iter().for_each(|word| word.store(0, Relaxed));
            return false;
        }
        true
    }

    fn claim(self, count: Id) -> Option<Range<Id>> {
        let end = |start: Id| (start + count).min(self.capacity);
        let start = self.len.update(Relaxed, Relaxed, end);
        (start < self.capacity).then(|| start..end(start))
    }
}

/// Multiplies each two words to 128 bits and folds the halves, which mixes every bit into the rest.
#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64, a: u64, b: u64| {
        let product =
            u128::from(a ^ hash ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
        (product >> 64) as u64 ^ product as u64
    };
    let (pairs, odd) = key.as_chunks();
    let hash = pairs.iter().fold(0, |hash, &[a, b]| mix(hash, a, b));
    odd.first().map_or(hash, |&a| mix(hash, a, a.rotate_left(29)))
}
