//! A list of records, each stored once, and the index that finds a record by its key.

use std::sync::atomic::AtomicU32;

use rayon::prelude::*;

use super::shared::{SharedTable, has_threads};
use crate::automata::life::pages::{Allowance, Pages};

/// A record's place in its table. Record 0 has a key of zeros, and is not in the index.
pub(in crate::automata::life::plane) type Id = u32;

/// The fate of a record that a collection drops.
pub(super) const DROPPED: Id = Id::MAX;

const FIRST_CAPACITY: usize = 64;
/// A collection leaves room for all that one stage of a step's batch adds, so the step gets on.
const LEAST_SPARE: usize = 192;

/// A record is its key and then `VALUES` more words. A step may leave a few records unused, with
/// all their words 0.
pub(super) struct Table<const VALUES: usize> {
    key_words: usize,
    records: Pages<u64>,
    len: AtomicU32,
    /// The index uses open addressing, and is at most half full. An id needs no more bits than a
    /// slot's number does, and the rest of its slot holds bits of the hash, so most mismatches show
    /// without a look at the record.
    slots: Pages<u32>,
}

impl<const VALUES: usize> Table<VALUES> {
    pub(super) fn new(key_words: usize, allowance: Allowance) -> Self {
        let (records, slots) = Default::default();
        let mut table = Self { key_words, records, len: 1.into(), slots };
        table.grow(FIRST_CAPACITY, allowance);
        table
    }

    fn width(&self) -> usize {
        self.key_words + VALUES
    }

    /// The number of records, with the first and those that are unused.
    pub(super) fn len(&self) -> usize {
        self.len.load(std::sync::atomic::Ordering::Relaxed) as usize
    }

    pub(super) fn capacity(&self) -> usize {
        self.records.len() / self.width()
    }

    #[inline]
    pub(super) fn record(&self, id: Id) -> &[u64] {
        &self.records[id as usize * self.width()..][..self.width()]
    }

    /// A step leaves the last few records to what comes between steps, which so seldom has to wait
    /// for the table to grow.
    pub(super) fn share(&mut self, has_threads: bool) -> SharedTable<'_, VALUES> {
        self.share_up_to(self.capacity() - self.capacity() / 64, has_threads)
    }

    fn share_up_to(&mut self, capacity: usize, has_threads: bool) -> SharedTable<'_, VALUES> {
        let records = zerocopy::transmute_mut!(&mut self.records[..]);
        let slots = zerocopy::transmute_mut!(&mut self.slots[..]);
        SharedTable::new((records, slots), (&self.len, capacity as Id), has_threads)
    }

    /// Finds the record with this key, or adds one. A full table grows even if that takes it a
    /// little past what the allowance has left beside `other_bytes`.
    #[inline]
    pub(super) fn intern(
        &mut self,
        key: &[u64],
        allowance: Allowance,
        other_bytes: impl Fn() -> usize,
    ) -> Id {
        loop {
            if let Some(id) = self.share_up_to(self.capacity(), false).intern_one(key) {
                return id;
            }
            let room = allowance.most_bytes.saturating_sub(self.bytes() + other_bytes());
            self.grow(self.larger_capacity(room).unwrap_or_else(|least| least), allowance);
        }
    }

    /// What a full table should grow to with `room` more bytes, or else the least that is worth it.
    pub(super) fn larger_capacity(&self, room: usize) -> Result<usize, usize> {
        let (capacity, more) = (self.capacity(), |it| self.bytes_with(it) - self.bytes());
        // Where the memory is taken at once, steps that are too long would waste much of it.
        let best = match size_of_val(&self.records[..]) {
            ..0x10_0000 => 4 * capacity,
            _ => capacity + capacity.next_power_of_two() / 8,
        };
        // The other table may need room too.
        let least = capacity + capacity / 16;
        [(best, room / 2), (least, room)]
            .into_iter()
            .find(|it| more(it.0) <= it.1)
            .map(|it| it.0)
            .ok_or(least)
    }

    fn slots_for(capacity: usize) -> usize {
        (2 * capacity).next_power_of_two()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes_with(self.capacity())
    }

    pub(super) fn bytes_with(&self, capacity: usize) -> usize {
        capacity * self.width() * size_of::<u64>() + Self::slots_for(capacity) * size_of::<u32>()
    }

    /// The bytes that have to be read to grow to this capacity.
    pub(super) fn work_to_grow(&self, capacity: usize) -> usize {
        let is_in_place = Self::slots_for(capacity) == self.slots.len()
            && self.records.has_room_for(capacity * self.width());
        if is_in_place { 0 } else { self.bytes() }
    }

    pub(super) fn grow(&mut self, capacity: usize, allowance: Allowance) {
        // The old slots go first, to make room for a copy of the records.
        if Self::slots_for(capacity) > self.slots.len() {
            self.drop_index();
        }
        self.records.resize(capacity * self.width(), allowance);
        if self.slots.is_empty() {
            self.reindex(allowance);
        }
    }

    /// The table is of no use until it is [reindexed](Self::reindex).
    pub(super) fn drop_index(&mut self) {
        self.slots = Pages::default();
    }

    /// Moves each record to its new id, or drops it. `renumber` mends the ids that a record holds.
    pub(super) fn close_gaps(&mut self, new_ids: &[Id], renumber: impl Fn(&mut [u64])) {
        let (width, records, mut len) = (self.width(), &mut self.records[..], 0);
        for (old, _) in new_ids.iter().enumerate().filter(|it| *it.1 != DROPPED) {
            records.copy_within(old * width..(old + 1) * width, len * width);
            renumber(&mut records[len * width..][..width]);
            len += 1;
        }
        records[len * width..new_ids.len() * width].fill(0);
        self.len = (len as Id).into();
    }

    pub(super) fn bytes_of_records(&self) -> usize {
        size_of_val(&self.records[..])
    }

    /// Leaves some records to spare. It gives the rest back if a copy needs no more than `room`.
    pub(super) fn fit(&mut self, room: usize, allowance: Allowance) {
        let words = (self.len() + self.len() / 8 + LEAST_SPARE) * self.width();
        if words > self.records.len() || words * size_of::<u64>() <= room {
            self.records.resize(words, allowance);
        }
    }

    pub(super) fn reindex(&mut self, allowance: Allowance) {
        /// Fewer records than this are not worth another thread.
        const PART: usize = if cfg!(test) { 1 << 10 } else { 1 << 15 };
        self.slots = Pages::zeroed(Self::slots_for(self.capacity()), allowance);
        let (len, key_words) = (self.len(), self.key_words);
        let has_threads = len > 2 * PART && has_threads();
        let table = self.share(has_threads);
        let part = |nth: usize| (nth * PART) as Id..len.min((nth + 1) * PART) as Id;
        if has_threads {
            (0..len.div_ceil(PART))
                .into_par_iter()
                .for_each(|nth| table.enter_all(part(nth), key_words));
        } else {
            table.enter_all(0..len as Id, key_words);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::shared::Claim;
    use super::*;

    #[test]
    fn threads_that_add_the_same_keys_get_the_same_ids_which_last_through_growth() {
        let keys = Vec::from_iter((0..40_000_u64).map(|it| it / 2 * (it % 2 + 1)));
        let allowance = Allowance { most_bytes: 1 << 30, has_huge_pages: true };
        let mut table = Table::<1>::new(2, allowance);
        table.grow(30_000, allowance);
        let shared = table.share(true);
        let add = || {
            let (mut all, mut ids, mut claim) = (Vec::new(), Vec::new(), Claim::default());
            for keys in keys.chunks(20) {
                shared.intern_all((keys, 2), &mut ids, &mut claim).unwrap();
                all.extend_from_slice(&ids);
            }
            all
        };
        let ids = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(add)).map(|it| it.join().unwrap())
        });
        assert!(ids.iter().all(|it| *it == ids[0]));
        table.grow(200_000, allowance);
        for (key, &id) in keys.chunks(2).zip(&ids[0]) {
            assert_eq!((table.intern(key, allowance, || 0), &table.record(id)[..2]), (id, key));
        }
    }
}
