//! Growing an index and collecting garbage cannot stop half way. So a large store goes to another
//! thread for them, and a small one with only the cells stands in, to be drawn and edited.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::HashLife;
use super::collect::Futures;
use super::store::{EMPTY, Node, Shelf, Store};
use super::table::Id;
use crate::base::cells::tree::LEAF_LEVEL;
use crate::base::{Error, Stop, limits};

/// The upkeep of a smaller store takes a few hundredths of a second, and needs no other thread.
const LARGE_BYTES: usize = if cfg!(test) { 1 << 16 } else { 64 << 20 };
/// A pattern of more distinct squares than this takes too long to copy.
const MOST_COPIED: usize = 1 << 18;

/// A store that another thread is growing or collecting.
pub(super) struct LentStore {
    pub(super) bytes: usize,
    /// Receives the store, and whether there is now room in it.
    store: Receiver<(Store, bool)>,
}

pub(super) enum Upkeep {
    /// `work` is how many bytes have to be read for it.
    Grow { shelf: Shelf, capacity: usize, work: usize },
    /// Collects garbage. `keep` has the squares that must stay, with the root last.
    Collect { keep: Vec<Id> },
}

impl Upkeep {
    /// Returns whether there is room now, and the root if it has moved.
    fn work(self, store: &mut Store) -> (bool, Option<Id>) {
        let mut keep = match self {
            Self::Collect { keep } => keep,
            Self::Grow { shelf, capacity, .. } => {
                store.grow(shelf, capacity);
                return (true, None);
            }
        };
        // Give up as few futures as will free a good part of the budget.
        let most_bytes = store.allowance.most_bytes;
        let ways = [(Futures::OfAllThatIsKept, 5), (Futures::OfTheRootsOnly, 8)];
        let has_room = ways.into_iter().any(|(futures, tenths)| {
            store.collect(&mut keep, futures);
            store.used_bytes() <= most_bytes / 10 * tenths && store.bytes() <= most_bytes
        });
        (has_room, keep.pop())
    }
}

impl HashLife {
    pub(super) fn collection(&self, mut keep: Vec<Id>) -> Upkeep {
        keep.push(self.root.id);
        Upkeep::Collect { keep }
    }

    pub(super) fn do_now(&mut self, upkeep: Upkeep) -> Result<(), Error> {
        self.populations.take();
        let (has_room, root) = upkeep.work(&mut self.store);
        self.root.id = root.unwrap_or(self.root.id);
        has_room.then_some(()).ok_or_else(|| limits::out_of_memory(self.budget))
    }

    pub(super) fn begin(&mut self, upkeep: Upkeep) -> Result<(), Error> {
        let (bytes, mut small) = (self.store.bytes(), Store::new(self.store.packing, self.budget));
        let is_long = match upkeep {
            Upkeep::Grow { work, .. } => work > LARGE_BYTES,
            Upkeep::Collect { .. } => bytes > LARGE_BYTES,
        };
        let most = MOST_COPIED.min(self.budget / 1024);
        let Some(root) = is_long.then(|| small.copy(&self.store, self.root, most)).flatten() else {
            return self.do_now(upkeep);
        };
        let ((give, take), (sender, receiver)) = (channel::<(Upkeep, Store)>(), channel());
        let work = move || {
            let (upkeep, mut store) = take.recv().ok()?;
            let (has_room, _) = upkeep.work(&mut store);
            sender.send((store, has_room)).ok()
        };
        // A browser has no thread to give.
        if std::thread::Builder::new().spawn(work).is_err() {
            return self.do_now(upkeep);
        }
        self.populations.take();
        let _ = give.send((upkeep, std::mem::replace(&mut self.store, small)));
        (self.root, self.lent) = (root, Some(LentStore { bytes, store: receiver }));
        Ok(())
    }

    /// Returns whether the store is back, with the cells as they are now.
    pub(super) fn wait_for_the_store(&mut self, stop: Stop<'_>) -> Result<bool, Error> {
        while let Some(lent) = &self.lent {
            match lent.store.recv_timeout(Duration::from_millis(1)) {
                Err(RecvTimeoutError::Timeout) if stop.is_raised() => return Ok(false),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.lent = None,
                Ok((mut store, has_room)) => {
                    (self.lent, store.allowance) = (None, self.store.allowance);
                    if let Some(root) = store.copy(&self.store, self.root, usize::MAX) {
                        self.populations.take();
                        (self.store, self.root) = (store, root);
                    }
                    return has_room
                        .then_some(true)
                        .ok_or_else(|| limits::out_of_memory(self.budget));
                }
            }
        }
        Ok(true)
    }
}

impl Store {
    /// Copies in a square of another store, unless it is made of more than `most` distinct ones.
    fn copy(&mut self, from: &Self, root: Node, most: usize) -> Option<Node> {
        fn copy(
            to: &mut Store,
            from: &Store,
            node: Node,
            (done, most): (&mut FxHashMap<Id, Id>, usize),
        ) -> Option<Id> {
            if node.id == EMPTY {
                return Some(EMPTY);
            } else if let Some(&id) = done.get(&node.id) {
                return Some(id);
            }
            let id = if node.level == LEAF_LEVEL {
                to.leaf(&from.cells(node.id))
            } else {
                let mut quarters = [EMPTY; 4];
                for (quarter, child) in quarters.iter_mut().zip(from.children(node)) {
                    *quarter = copy(to, from, child, (done, most))?;
                }
                to.join(node.level, quarters).id
            };
            done.insert(node.id, id);
            (done.len() <= most).then_some(id)
        }
        Some(Node { id: copy(self, from, root, (&mut FxHashMap::default(), most))?, ..root })
    }
}
