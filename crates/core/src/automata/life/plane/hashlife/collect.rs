//! Garbage collection: it marks what is needed, and then closes the gaps in both tables.

use super::store::{EMPTY, LEAF, Store, key_of, marked_as_leaf, quarters_of};
use super::table::{DROPPED, Id};
use crate::automata::life::pages::Pages;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Futures {
    OfAllThatIsKept,
    OfTheRootsOnly,
}

const KEPT: Id = 1;

/// For each leaf and each branch, whether it is kept, and later its new id.
struct Fates([Pages<Id>; 2]);

impl Fates {
    fn of(&self, id: Id) -> Id {
        self.0[usize::from(id < LEAF)][(id & !LEAF) as usize]
    }

    fn new_id(&self, id: Id) -> Option<Id> {
        let new = Some(self.of(id)).filter(|&it| it != DROPPED)?;
        Some(if id < LEAF { new } else { marked_as_leaf(new) })
    }
}

impl Store {
    /// Keeps `roots`, which get their new ids, and all that they are made of.
    pub(super) fn collect(&mut self, roots: &mut [Id], futures: Futures) {
        // The indexes go first and come back last, to make room for the marks and the copies.
        self.leaves.drop_index();
        self.branches.drop_index();
        self.close_gaps(roots, futures);
        self.leaves.fit(self.room_for_a_copy(), self.allowance);
        self.branches.fit(self.room_for_a_copy(), self.allowance);
        self.leaves.reindex(self.allowance);
        self.branches.reindex(self.allowance);
    }

    /// What the records leave of the whole budget.
    fn room_for_a_copy(&self) -> usize {
        let held = self.leaves.bytes_of_records() + self.branches.bytes_of_records();
        (self.allowance.most_bytes / 3 * 4).saturating_sub(held)
    }

    fn close_gaps(&mut self, roots: &mut [Id], futures: Futures) {
        let mut fates = self.mark(roots, futures);
        for fates in &mut fates.0 {
            let mut ids = 0..;
            for fate in fates.iter_mut() {
                *fate = if *fate == KEPT { ids.next().unwrap_or(DROPPED) } else { DROPPED };
            }
        }
        let renumber = |record: &mut [u64]| {
            let new_id = |id: Id| fates.new_id(id).unwrap_or(EMPTY);
            let key = key_of(quarters_of([record[0], record[1]]).map(new_id));
            // A future that was dropped becomes unknown.
            let future = fates.new_id(record[2] as Id);
            let future = future.map_or(0, |id| record[2] >> 32 << 32 | u64::from(id));
            record.copy_from_slice(&[key[0], key[1], future]);
        };
        self.leaves.close_gaps(&fates.0[0], |_| {});
        self.branches.close_gaps(&fates.0[1], renumber);
        roots.iter_mut().for_each(|root| *root = fates.new_id(*root).unwrap_or(EMPTY));
    }

    /// Takes the squares in batches, so that the waits for memory overlap.
    fn mark(&self, roots: &[Id], futures: Futures) -> Fates {
        const BATCH: usize = 256;
        let lengths = [self.leaves.len(), self.branches.len()];
        let mut fates = lengths.map(|it| Pages::zeroed(it, self.allowance));
        let [leaves, branches] = fates.each_mut().map(|it| &mut it[..]);
        (leaves[0], branches[0]) = (KEPT, KEPT);
        let future = |id: Id| self.branches.record(id)[2] as Id;
        let (mut pending, mut new) = (roots.to_vec(), Vec::new());
        pending.extend(roots.iter().map(|&id| future(id)));
        while !pending.is_empty() {
            for id in pending.drain(pending.len().saturating_sub(BATCH)..) {
                if id >= LEAF {
                    leaves[(id & !LEAF) as usize] = KEPT;
                } else if std::mem::replace(&mut branches[id as usize], KEPT) != KEPT {
                    new.push(id);
                }
            }
            for id in new.drain(..) {
                let record = self.branches.record(id);
                pending.extend(quarters_of([record[0], record[1]]));
                pending.extend((futures == Futures::OfAllThatIsKept).then(|| future(id)));
            }
        }
        Fates(fates)
    }
}
