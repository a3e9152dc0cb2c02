//! A list of records, each stored once, and the index that finds a record by its key.

use std::sync::atomic::AtomicU32;

use super::shared::{SharedTable, hash};
use crate::automata::life::pages::{PageSize, Pages};
use crate::base::lanes::prefetch_at;

/// A record's place in its table. Record 0 has a key of zeros, and is not in the index.
pub(in crate::automata::life::plane) type Id = u32;

/// The fate of a record that a collection drops.
pub(super) const DROPPED: Id = Id::MAX;

const FIRST_CAPACITY: usize = 64;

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
    pub(super) fn new(key_words: usize) -> Self {
        let (records, slots) = Default::default();
        let mut table = Self { key_words, records, len: 1.into(), slots };
        table.grow(FIRST_CAPACITY, PageSize::Small);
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

    pub(super) fn share(&mut self, has_threads: bool) -> SharedTable<'_, VALUES> {
        let capacity = self.capacity() as Id;
        let records = zerocopy::transmute_mut!(&mut self.records[..]);
        let slots = zerocopy::transmute_mut!(&mut self.slots[..]);
        SharedTable::new((records, slots), (&self.len, capacity), has_threads)
    }

    /// Finds the record with this key, or adds one.
    #[inline]
    pub(super) fn intern(&mut self, key: &[u64], size: PageSize) -> Id {
        loop {
            match self.share(false).intern_one(key) {
                Some(id) => return id,
                None => self.grow(self.larger_capacities()[0], size),
            }
        }
    }

    /// What a full table could grow to, from the best to the least that is worth it.
    pub(super) fn larger_capacities(&self) -> [usize; 2] {
        let capacity = self.capacity();
        // Where the memory is taken at once, steps that are too long would waste much of it.
        let best = match size_of_val(&self.records[..]) {
            ..0x10_0000 => 4 * capacity,
            _ => capacity + capacity.next_power_of_two() / 8,
        };
        [best, capacity + capacity / 16]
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
        if Self::slots_for(capacity) > self.slots.len() { self.bytes() } else { 0 }
    }

    pub(super) fn grow(&mut self, capacity: usize, size: PageSize) {
        // The old slots go first, to make room for a copy of the records.
        if Self::slots_for(capacity) > self.slots.len() {
            self.slots = Pages::default();
        }
        self.records.grow(capacity * self.width(), size);
        if self.slots.is_empty() {
            self.reindex(size);
        }
    }

    /// Moves each record to its new id, or drops it. `renumber` mends the ids that a record holds.
    /// The memory that this frees is given back if what is left has at most `most_copied` bytes.
    pub(super) fn close_gaps(
        &mut self,
        (new_ids, renumber): (&[Id], impl Fn(&mut [u64])),
        most_copied: usize,
        size: PageSize,
    ) {
        self.slots = Pages::default();
        let (width, records, mut len) = (self.width(), &mut self.records[..], 0);
        for (old, _) in new_ids.iter().enumerate().filter(|it| *it.1 != DROPPED) {
            records.copy_within(old * width..(old + 1) * width, len * width);
            renumber(&mut records[len * width..][..width]);
            len += 1;
        }
        records[len * width..new_ids.len() * width].fill(0);
        self.len = (len as Id).into();
        let words = (len + len / 8 + FIRST_CAPACITY) * width;
        if words > self.records.len() {
            self.records.grow(words, size);
        } else if words * size_of::<u64>() <= most_copied {
            self.records.move_to(Pages::zeroed(words, size));
        }
        self.reindex(size);
    }

    fn reindex(&mut self, size: PageSize) {
        const AHEAD: usize = 16;
        self.slots = Pages::zeroed(Self::slots_for(self.capacity()), size);
        let (width, len) = (self.width(), self.len());
        let (slots, records) = (&mut self.slots[..], &self.records[..len * width]);
        let (mask, mut hashes) = (slots.len() as u32 - 1, [None; AHEAD]);
        let home = |hash: u64| ((hash >> 32) as u32 & mask) as usize;
        let keys = records.chunks_exact(width).map(|record| &record[..self.key_words]);
        let all = keys.map(|key| key.iter().any(|&it| it != 0).then(|| hash(key)));
        for (nth, next) in all.chain([None; AHEAD]).enumerate() {
            prefetch_at(slots, home(next.unwrap_or(0)));
            let Some(hash) = std::mem::replace(&mut hashes[nth % AHEAD], next) else { continue };
            let mut place = home(hash);
            while slots[place] != 0 {
                place = (place + 1) & mask as usize;
            }
            slots[place] = hash as u32 & !mask | (nth - AHEAD) as Id;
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
        let mut table = Table::<1>::new(2);
        table.grow(30_000, PageSize::Huge);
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
        table.grow(200_000, PageSize::Huge);
        for (key, &id) in keys.chunks(2).zip(&ids[0]) {
            assert_eq!((table.intern(key, PageSize::Huge), &table.record(id)[..2]), (id, key));
        }
    }
}
