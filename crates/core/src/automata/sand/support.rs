//! What has lost its support falls. A solid is held if it is joined, by sides or corners, to a cell
//! that touches a wall or lies on a powder at rest. That is only checked when a gap opens beside
//! it, so a shelf that was drawn in the air stays there until it burns, melts or breaks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::{Cell, POWDERS, SOLIDS, WALLS};
use super::grid::{Grid, ring};

/// A piece of more cells than this counts as held.
const MOST_CELLS: usize = 1 << 17;

fn is_held(cells: &[Cell], at: usize, stride: usize) -> bool {
    cells[at + 1].is_in(POWDERS) && !cells[at + 1].has(Cell::BUSY)
        || ring(at, stride).iter().any(|&it| cells[it].is_in(WALLS))
}

/// A quick check for a solid cell that has just gone. Mostly, those around it are still joined.
pub(super) fn may_leave_something_hanging(cells: &[Cell], at: usize, stride: usize) -> bool {
    let solid = ring(at, stride)
        .iter()
        .fold(0_u8, |bits, &it| bits >> 1 | u8::from(cells[it].is_in(SOLIDS)) << 7);
    // Two sides touch across the corner between them.
    let joined = solid | (solid.rotate_left(1) & solid.rotate_right(1) & 0b1010_1010);
    let pieces = (joined & !joined.rotate_left(1)).count_ones();
    pieces > 1 || solid != 0 && is_held(cells, at, stride)
}

impl Grid {
    pub(super) fn drop_unsupported_around(&mut self, gaps: &[usize]) {
        self.unsupported_around(gaps).into_iter().for_each(|at| self.drop(at));
    }

    /// Edits, and drops what that cuts loose. What hung before stays, so drawings can be tidied.
    pub(super) fn edit_with_gaps(&mut self, gaps: &[usize], edit: impl FnOnce(&mut Self)) {
        let hung_before: FxHashSet<_> = self.unsupported_around(gaps).into_iter().collect();
        edit(self);
        let hanging = self.unsupported_around(gaps).into_iter();
        hanging.filter(|at| !hung_before.contains(at)).for_each(|at| self.drop(at));
    }

    fn drop(&mut self, at: usize) {
        self.put(at, self.material(at), self.grains[at].moving(0, 1));
    }

    fn unsupported_around(&self, gaps: &[usize]) -> Vec<usize> {
        // `visited` maps each cell that was reached to the search that reached it.
        let (mut visited, mut piece, mut pending) = (FxHashMap::default(), Vec::new(), Vec::new());
        let (stride, mut hanging) = (self.stride, Vec::new());
        for (search, first) in gaps.iter().flat_map(|&gap| ring(gap, stride)).enumerate() {
            if !self.stands_still(first) || visited.contains_key(&first) {
                continue;
            }
            visited.insert(first, search);
            piece.clear();
            pending.clear();
            pending.push(first);
            let mut hangs = true;
            while hangs && let Some(at) = pending.pop() {
                piece.push(at);
                hangs = !is_held(&self.cells, at, stride) && piece.len() < MOST_CELLS;
                // The cell below comes last, and is tried first: support is mostly down there.
                let around = ring(at, stride);
                for next in [0, 1, 7, 2, 6, 3, 5, 4].map(|nth| around[nth]) {
                    if self.stands_still(next) {
                        // What an earlier search reached, and left standing, is held.
                        match visited.insert(next, search) {
                            None => pending.push(next),
                            Some(earlier) => hangs &= earlier == search,
                        }
                    }
                }
            }
            hanging.extend(piece.iter().filter(|_| hangs));
        }
        hanging
    }

    fn stands_still(&self, at: usize) -> bool {
        let cell = self.cells[at];
        cell.is_in(SOLIDS) && (!cell.has(Cell::BUSY) || self.grains[at].fall == 0)
    }
}
