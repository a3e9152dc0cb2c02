//! Garbage collection. A node's quarters and its future all lie one level down, so one sweep from
//! the top marks what is needed, and one from the bottom closes the gaps.

use super::index::Id;
use super::pages;
use super::store::{Node, Store, UNKNOWN};
use crate::base::cells::tree::LEAF_LEVEL;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Futures {
    OfAllThatIsKept,
    OfTheRootsOnly,
}

const DROPPED: Id = UNKNOWN;
const KEPT: Id = 0;

impl Store {
    /// Keeps `roots`, which get their new ids, and all that they are made of.
    pub(super) fn collect(&mut self, roots: &mut [Node], futures: Futures) {
        let levels = LEAF_LEVEL as usize..self.levels.len();
        // For each node of each level, its fate, and later its new id.
        let mut fates: Vec<Vec<Id>> = vec![Vec::new(); levels.end];
        for level in levels.clone() {
            fates[level] = pages::filled(DROPPED, self.count(level as u32));
            fates[level][0] = KEPT;
        }
        for root in roots.iter() {
            fates[root.level as usize][root.id as usize] = KEPT;
            let future = self.levels[root.level as usize].branches[root.id as usize].future;
            if future != UNKNOWN {
                fates[root.level as usize - 1][future as usize] = KEPT;
            }
        }
        for level in levels.clone().skip(1).rev() {
            let (below, here) = fates.split_at_mut(level);
            let kept =
                self.levels[level].branches.iter().zip(&here[0]).filter(|&(_, &fate)| fate == KEPT);
            for (branch, _) in kept {
                let future = (futures == Futures::OfAllThatIsKept && branch.future != UNKNOWN)
                    .then_some(branch.future);
                branch
                    .quarters
                    .into_iter()
                    .chain(future)
                    .for_each(|id| below[level - 1][id as usize] = KEPT);
            }
        }
        for level in levels {
            fates[level]
                .iter_mut()
                .filter(|fate| **fate == KEPT)
                .zip(0..)
                .for_each(|(fate, id)| *fate = id);
            self.close_gaps(level, &fates[level], &fates[level - 1]);
        }
        roots.iter_mut().for_each(|root| root.id = fates[root.level as usize][root.id as usize]);
    }

    fn close_gaps(&mut self, level: usize, ids: &[Id], ids_below: &[Id]) {
        if level == LEAF_LEVEL as usize {
            let mut fates = ids.iter().flat_map(|&id| std::iter::repeat_n(id, self.leaves.planes));
            self.leaves.blocks.retain(|_| fates.next() != Some(DROPPED));
            self.leaves.blocks.shrink_to_fit();
            return self.leaves.reindex();
        }
        let (level, mut fates) = (&mut self.levels[level], ids.iter());
        level.branches.retain(|_| fates.next() != Some(&DROPPED));
        level.branches.shrink_to_fit();
        for branch in &mut level.branches {
            branch.quarters = branch.quarters.map(|id| ids_below[id as usize]);
            // A future that was dropped becomes unknown, since the two marks are the same.
            branch.future = ids_below.get(branch.future as usize).copied().unwrap_or(UNKNOWN);
        }
        level.reindex();
    }
}
