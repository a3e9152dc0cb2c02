//! Moves HashLife's cells to and from the tiles, leaf by leaf. Both ways can stop and go on.

use std::collections::hash_map::IntoIter;

use rustc_hash::FxHashMap;

use super::HashLife;
use super::store::{EMPTY, Node, Quarters};
use super::table::Id;
use crate::automata::life::plane::tiles::Tiles;
use crate::base::cells::tree::LEAF_LEVEL;
use crate::base::{Error, Stop};

/// A square's column and row, counted in such squares from the anchor.
type SquarePlace = [i64; 2];

/// How many squares, and groups of tiles, are moved between two checks of the stop signal.
const BATCH: usize = 64;
const BATCH_OF_GROUPS: usize = 8;

/// A [group](Tiles::group_of) of tiles is a row of this many squares of `GROUP_LEVEL`. It is stored
/// in one go, so that few squares, compared with the tiles, wait for their neighbours.
const SQUARES_IN_A_GROUP: usize = 3;
const GROUP_LEVEL: u32 = LEAF_LEVEL + 2;

/// The squares that have yet to go to the tiles, each with the place of its first leaf.
pub(in crate::automata::life::plane) struct TreeToTiles(Vec<(Node, SquarePlace)>);

/// A tree that is being built from the tiles, one level after another.
pub(in crate::automata::life::plane) struct TilesToTree {
    /// The tiles that have yet to be read, sorted by group.
    unread_tiles: Vec<u32>,
    /// The squares of `level` that have yet to be stored.
    squares: IntoIter<SquarePlace, Quarters>,
    level: u32,
    parents: FxHashMap<SquarePlace, Quarters>,
}

impl TreeToTiles {
    pub(in crate::automata::life::plane) fn of(life: &HashLife) -> Self {
        Self(vec![(life.root, life.corner().map(|coordinate| (coordinate >> LEAF_LEVEL) as i64))])
    }

    /// Returns whether `tiles` now have all the cells. `life` must not change during the move.
    pub(in crate::automata::life::plane) fn go_on(
        &mut self,
        life: &HashLife,
        tiles: &mut Tiles,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        loop {
            for _ in 0..BATCH {
                let Some((node, [x, y])) = self.0.pop() else {
                    return Ok(true);
                };
                if node.level == LEAF_LEVEL {
                    tiles.add_leaf([x, y], &life.store.cells(node.id))?;
                    continue;
                }
                let side = 1 << (node.level - 1 - LEAF_LEVEL);
                let children =
                    (0..).zip(life.store.children(node)).filter(|(_, child)| child.id != EMPTY);
                self.0.extend(
                    children.map(|(nth, child)| (child, [x + nth % 2 * side, y + nth / 2 * side])),
                );
            }
            if stop.is_raised() {
                return Ok(false);
            }
        }
    }
}

impl TilesToTree {
    pub(in crate::automata::life::plane) fn of(tiles: &Tiles) -> Self {
        let mut unread_tiles = Vec::from_iter(0..tiles.count() as u32);
        unread_tiles.sort_unstable_by_key(|&nth| tiles.group_of(nth as usize));
        Self {
            unread_tiles,
            squares: IntoIter::default(),
            level: GROUP_LEVEL,
            parents: FxHashMap::default(),
        }
    }

    /// Returns whether `life` now has the cells of `tiles`, which must not change during the move.
    /// What its store has learnt stays.
    pub(in crate::automata::life::plane) fn go_on(
        &mut self,
        tiles: &Tiles,
        life: &mut HashLife,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        // Halving never brings the four squares around the anchor together, so they end the climb.
        let is_at_the_anchor = |place: &SquarePlace| place.iter().all(|it| (-1..=0).contains(it));
        loop {
            for _ in 0..BATCH_OF_GROUPS {
                if let Some(&nth) = self.unread_tiles.last() {
                    self.add_group(tiles.group_of(nth as usize), tiles, life);
                } else if let Some((place, quarters)) = self.squares.next() {
                    self.add(place, life.store.join(self.level, quarters).id);
                } else if self.parents.keys().all(is_at_the_anchor) {
                    let quarters = [[-1, -1], [0, -1], [-1, 0], [0, 0]].map(|place| {
                        let quarters = self.parents.remove(&place).unwrap_or_default();
                        life.store.join(self.level + 1, quarters).id
                    });
                    let root = life.store.join(self.level + 2, quarters);
                    (life.root, life.anchor) = (life.store.trimmed(root), tiles.anchor());
                    return life.check_room().map(|()| true);
                } else {
                    self.squares = std::mem::take(&mut self.parents).into_iter();
                    self.level += 1;
                }
            }
            life.check_room()?;
            if stop.is_raised() {
                return Ok(false);
            }
        }
    }

    fn add_group(&mut self, group: [i64; 2], tiles: &Tiles, life: &mut HashLife) {
        let mut squares = [[[EMPTY; 4]; 4]; SQUARES_IN_A_GROUP];
        let first = group[0] * SQUARES_IN_A_GROUP as i64;
        while let Some(nth) = self.unread_tiles.pop_if(|it| tiles.group_of(*it as usize) == group) {
            tiles.for_each_leaf_of(nth as usize, |[x, y], planes| {
                let square = &mut squares[((x >> 2) - first) as usize];
                square[quarter_at([x >> 1, y >> 1])][quarter_at([x, y])] = life.store.leaf(planes);
            });
        }
        for (x, square) in (first..).zip(squares).filter(|it| it.1 != [[EMPTY; 4]; 4]) {
            let quarters = square.map(|leaves| life.store.join(GROUP_LEVEL - 1, leaves).id);
            self.add([x, group[1]], life.store.join(GROUP_LEVEL, quarters).id);
        }
    }

    fn add(&mut self, [x, y]: SquarePlace, id: Id) {
        self.parents.entry([x >> 1, y >> 1]).or_default()[quarter_at([x, y])] = id;
    }
}

fn quarter_at([x, y]: SquarePlace) -> usize {
    (x & 1 | (y & 1) << 1) as usize
}
