//! A table as the threads of a step see it. They add records at the same time, with no lock, and
//! each key still gets one id. The table cannot grow while it is shared.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::table::Id;
use crate::base::lanes::prefetch_at;

/// The most ids that a thread claims at a time, so that the threads seldom touch the same count.
const CLAIM: Id = 256;

/// Whether other threads can help. From outside the pool, each offer of work would have to wake one
/// and wait for it.
pub(super) fn has_threads() -> bool {
    rayon::current_thread_index().is_some() && rayon::current_num_threads() > 1
}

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
            prefetch_at(self.slots, home(*own, self.mask()));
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

    /// Enters records in an index that does not have them yet. Unused ones are left out.
    pub(super) fn enter_all(self, ids: Range<Id>, key_words: usize) {
        const AHEAD: usize = 16;
        let hash_of = |id: Id| {
            let (key, mut any) = (&self.record(id, key_words)[..key_words], 0);
            let hash = hash_by(key_words, |nth| {
                let word = key[nth].load(Relaxed);
                any |= word;
                word
            });
            (any != 0).then_some((id, hash))
        };
        let (mask, mut waiting) = (self.mask(), [None; AHEAD]);
        for (nth, next) in ids.map(hash_of).chain([None; AHEAD]).enumerate() {
            prefetch_at(self.slots, next.map_or(0, |(_, hash)| home(hash, mask)));
            if let Some((id, hash)) = std::mem::replace(&mut waiting[nth % AHEAD], next) {
                let mut slots = (home(hash, mask)..).map(|it| &self.slots[it & mask as usize]);
                slots.any(|slot| slot.load(Relaxed) == 0 && self.fill(slot, tag(hash, mask) | id));
            }
        }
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
    fn has_key(self, id: Id, key: &[u64]) -> bool {
        let words = key.iter().zip(self.record(id, key.len()));
        words.fold(0, |differences, (word, own)| differences | (word ^ own.load(Relaxed))) == 0
    }

    /// The id that most likely has this hash, or 0. It takes no branch, so that the waits for
    /// memory of several guesses overlap.
    #[inline(always)]
    fn guess(self, hash: u64) -> Id {
        // With the hash's bits cancelled, a matching slot holds just its id, and is the smaller.
        let (home, tag) = (home(hash, self.mask()), tag(hash, self.mask()));
        let slot = |place: usize| self.slots[place & self.mask() as usize].load(Acquire) ^ tag;
        let likeliest = slot(home).min(slot(home + 1));
        select_unpredictable(likeliest <= self.mask(), likeliest, 0)
    }

    #[inline(always)]
    fn intern(self, key: &[u64], hash: u64, claimed: &mut Range<Id>, claim: Id) -> Option<Id> {
        if key.iter().fold(0, |any, word| any | word) == 0 {
            return Some(0);
        }
        let (mut place, mask) = (home(hash, self.mask()), self.mask());
        loop {
            let slot = self.slots[place].load(Acquire);
            if slot == 0 {
                if Range::is_empty(claimed) {
                    *claimed = self.claim(claim)?;
                }
                if self.add(key, claimed.start, &self.slots[place], tag(hash, mask)) {
                    return claimed.next();
                }
            } else if slot & !mask == tag(hash, mask) && self.has_key(slot & mask, key) {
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
        let is_first = self.fill(slot, tag | id);
        if !is_first {
            record.iter().for_each(|word| word.store(0, Relaxed));
        }
        is_first
    }

    /// Fills a slot that was empty. Returns false if another thread has filled it since.
    #[inline(always)]
    fn fill(self, slot: &AtomicU32, entry: u32) -> bool {
        if self.has_threads {
            return slot.compare_exchange(0, entry, Release, Relaxed).is_ok();
        }
        slot.store(entry, Release);
        true
    }

    fn claim(self, count: Id) -> Option<Range<Id>> {
        let end =
            |start: Id| (start + count.min(self.capacity / 256 + 1)).min(self.capacity).max(start);
        let start = self.len.update(Relaxed, Relaxed, end);
        (start < self.capacity).then(|| start..end(start))
    }
}

/// The slot at which the search for a key begins, in an index of `mask + 1` slots.
#[inline(always)]
fn home(hash: u64, mask: u32) -> usize {
    ((hash >> 32) as u32 & mask) as usize
}

/// The bits of a hash that its slot holds above the id.
#[inline(always)]
fn tag(hash: u64, mask: u32) -> u32 {
    hash as u32 & !mask
}

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    hash_by(key.len(), |nth| key[nth])
}

/// Multiplies each two words to 128 bits and folds the halves, which mixes every bit into the rest.
#[inline(always)]
fn hash_by(words: usize, mut word: impl FnMut(usize) -> u64) -> u64 {
    (0..words.div_ceil(2)).fold(0, |hash, pair| {
        let a = word(2 * pair);
        let b = if 2 * pair + 1 < words { word(2 * pair + 1) } else { a.rotate_left(29) };
        let product =
            u128::from(a ^ hash ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
        (product >> 64) as u64 ^ product as u64
    })
}
