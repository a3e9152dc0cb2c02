//! The hash table that finds a node by its contents. The nodes themselves are in a list beside it.

use std::hint::select_unpredictable;

use super::pages;
use crate::base::lanes::prefetch_at;

/// A node's place in the list of its level. 0 is the empty square, which is not in the index.
pub(in crate::automata::life::plane) type Id = u32;

/// An index of fewer slots grows at once. A larger one waits until its step can be halted.
const LARGE_SLOTS: u32 = if cfg!(test) { 1 << 12 } else { 1 << 21 };

/// The table uses open addressing, and is hardly more than half full. An id needs no more bits than
/// a slot's number does, and the rest of its slot holds bits of the hash, so most mismatches show
/// without a look at the node.
pub(super) struct Index {
    slots: Vec<u32>,
    /// The number of slots, less one.
    mask: u32,
}

/// Where a missing node belongs.
pub(super) struct Vacancy(usize);

impl Index {
    pub(super) fn new() -> Self {
        Self { slots: vec![0; 16], mask: 15 }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((hash >> 32) as u32 & self.mask) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch_at(&self.slots, self.home(hash));
    }

    /// The id that most likely has this hash, or 0. It takes no branch, so that the waits for
    /// memory of several guesses overlap.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> Id {
        // With the hash's bits cancelled, a matching slot holds just its id, and is the smaller.
        let (home, tag) = (self.home(hash), hash as u32 & !self.mask);
        let [first, second] = self.slots[home..].first_chunk().copied().unwrap_or([tag; 2]);
        let likeliest = (first ^ tag).min(second ^ tag);
        select_unpredictable(likeliest <= self.mask, likeliest, 0)
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut place = self.home(hash);
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Err(Vacancy(place));
            }
            if (slot ^ hash as u32) & !self.mask == 0 && is_it(slot & self.mask) {
                return Ok(slot & self.mask);
            }
            place = (place + 1) & self.mask as usize;
        }
    }

    /// Enters the newest node. Returns whether the index must now be [rebuilt](Self::rebuild).
    #[inline(always)]
    pub(super) fn insert(&mut self, Vacancy(place): Vacancy, hash: u64, id: Id) -> bool {
        self.slots[place] = hash as u32 & !self.mask | id;
        id > if self.mask < LARGE_SLOTS { self.mask / 2 } else { self.mask / 4 * 3 }
    }

    /// Whether an index of `nodes` nodes, the empty one included, is waiting to grow.
    pub(super) fn is_crowded(&self, nodes: usize) -> bool {
        2 * nodes > self.slots.len()
    }

    /// Starts afresh with the ids from 1 up to, but not including, `end`.
    #[cold]
    pub(super) fn rebuild(&mut self, end: usize, hash_of: impl Fn(Id) -> u64) {
        const AHEAD: Id = 16;
        // The old slots go first, so that the two are never held together.
        self.slots = Vec::new();
        self.slots = pages::filled(0, (2 * end).next_power_of_two().max(16));
        self.mask = (self.slots.len() - 1) as u32;
        for id in 1..end as Id {
            self.prefetch(hash_of((id + AHEAD).min(end as Id - 1)));
            let hash = hash_of(id);
            if let Err(vacancy) = self.find(hash, |_| false) {
                self.insert(vacancy, hash, id);
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}

/// Multiplies to 128 bits and folds the halves, which mixes every bit into every other.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}
