//! Counting, measuring and drawing the tiles.

use super::layout::Layout;
use super::{Rows, Tiles};
use crate::automata::life::container::tally_leaf;
use crate::automata::life::kernel::{HALO, InstructionSet, bit_range};
use crate::automata::life::picture_builder::PictureBuilder;
use crate::automata::life::plane::anchor::Local;
use crate::base::cells::tree::{LEAF_SIDE, occupied};

impl Tiles {
    /// Each tile's top-left cell, and its cells.
    fn each_tile(&self) -> impl Iterator<Item = (Local, &[Rows])> {
        self.tiles[1..].iter().map(|it| (self.corner_of(it.place), it.cells(self.is_staggered)))
    }

    pub(super) fn count_states(&self) -> Vec<u128> {
        let mut counts = vec![0; (1 << self.layout.planes()) - 1];
        InstructionSet::fastest().run_plain(
            #[inline(always)]
            || {
                for cells in self.tiles.iter().map(|it| it.cells(self.is_staggered)) {
                    if let ([alive], [words]) = (&mut counts[..], cells) {
                        *alive += u128::from(words.iter().map(|it| it.count_ones()).sum::<u32>());
                    } else {
                        self.layout
                            .for_each_leaf(cells, |_, leaf| tally_leaf(leaf, 1, &mut counts));
                    }
                }
            },
        );
        counts
    }

    pub(super) fn draw_tiles(&self, builder: &mut PictureBuilder<'_>) {
        let (area, [_, height]) = (builder.area(), self.layout.size());
        for (corner, cells) in
            self.each_tile().filter(|it| self.anchor.overlaps(it.0, height, area))
        {
            if let (Layout::Rows { .. }, [alive]) = (self.layout, cells) {
                builder.add_rows(self.anchor.point(corner), alive.iter().map(|row| row >> HALO));
            } else {
                self.layout.for_each_leaf(cells, |place, leaf| {
                    builder.add_leaf(self.anchor.point(corner_of_leaf(corner, place)), leaf)
                });
            }
        }
    }

    /// The first and the last live column and row.
    pub(super) fn extremes(&self) -> Option<[Local; 2]> {
        let (mut first, mut last, size) = ([i128::MAX; 2], [i128::MIN; 2], self.layout.size());
        // The newest tiles are the likeliest to lie at the rim, and what lies within is not read.
        for tile in self.tiles[1..].iter().rev() {
            let corner = self.corner_of(tile.place);
            if (0..2).all(|axis| {
                first[axis] <= corner[axis] && corner[axis] + size[axis] - 1 <= last[axis]
            }) {
                continue;
            }
            self.layout.for_each_leaf(tile.cells(self.is_staggered), |place, leaf| {
                let (corner, mut live) = (corner_of_leaf(corner, place), [0; 2]);
                for (y, row) in occupied(leaf).into_iter().enumerate() {
                    live = [live[0] | u64::from(row), live[1] | u64::from(row != 0) << y];
                }
                for (axis, live) in live.map(bit_range).into_iter().enumerate() {
                    first[axis] = first[axis].min(corner[axis] + i128::from(live.start));
                    last[axis] = last[axis].max(corner[axis] + i128::from(live.end - 1));
                }
            });
        }
        (first <= last).then_some([first, last])
    }
}

fn corner_of_leaf(tile: Local, place: [usize; 2]) -> Local {
    [0, 1].map(|axis| tile[axis] + (place[axis] * LEAF_SIDE) as i128)
}
