//! A generation of the tiles under a kernel that reaches far. Tiles are taken in blocks at least as
//! wide as the neighbourhood, so that only the blocks next to a live one can change.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{HEIGHT, Place, Rows, Tiles, WIDTH};
use crate::automata::life::kernel::{FarKernel, HALO, Window};
use crate::base::{Error, Generation, Point, State, limits};

const TILE: [i64; 2] = [WIDTH as i64, HEIGHT as i64];

impl Tiles {
    /// After an error, no cell has changed.
    pub(super) fn far_pass(
        &mut self,
        kernel: &dyn FarKernel,
        generation: Generation,
    ) -> Result<(), Error> {
        // In tiles: the side of a block, and how far the range goes.
        let [block, reach] = [kernel.good_side(), kernel.range()]
            .map(|cells| [WIDTH, HEIGHT].map(|side| cells.div_ceil(side) as i64));
        let mut blocks = FxHashSet::default();
        for tile in self.tiles.iter().filter(|tile| tile.columns() != 0) {
            let [columns, rows] = [0, 1].map(|axis| {
                (tile.place[axis] - reach[axis]).div_euclid(block[axis])
                    ..=(tile.place[axis] + reach[axis]).div_euclid(block[axis])
            });
            blocks.extend(
                rows.flat_map(|y| columns.clone().map(move |x| [x * block[0], y * block[1]])),
            );
        }
        let blocks: Vec<Place> = blocks.into_iter().collect();
        let mut next = Vec::new();
        // A few at a time, so that a pattern that explodes is caught before it takes the memory.
        for some in blocks.chunks(64) {
            next.par_extend(some.par_iter().flat_map_iter(|&first| {
                self.advance_block(kernel, generation, first, block, reach)
            }));
            if next.len() * Self::bytes_each(kernel.planes()) > self.budget {
                return Err(limits::out_of_memory(self.budget));
            }
        }
        let ids: Vec<_> =
            next.iter().map(|(place, _)| self.tile_at(*place)).collect::<Result<_, _>>()?;
        self.tiles.iter_mut().for_each(|tile| tile.planes.fill([0; HEIGHT]));
        ids.into_iter()
            .zip(next)
            .for_each(|(id, (_, planes))| self.tiles[id as usize].planes = planes);
        self.sweep();
        Ok(())
    }

    /// The tiles of a block that are not empty in the next generation.
    fn advance_block(
        &self,
        kernel: &dyn FarKernel,
        generation: Generation,
        first: Place,
        block: [i64; 2],
        reach: [i64; 2],
    ) -> Vec<(Place, Box<[Rows]>)> {
        let range = kernel.range() as i64;
        let [width, height] = [0, 1].map(|axis| block[axis] * TILE[axis] + 2 * range);
        let mut window = Window {
            width: width as usize,
            cells: vec![0; (width * height) as usize],
            // A tile's sides are even.
            corner: Point::new((self.anchor.0[0] & 1) as i64, (self.anchor.0[1] & 1) as i64),
            is_odd_generation: generation % 2 == 1,
        };
        for (x, y) in (-reach[1]..block[1] + reach[1])
            .flat_map(|y| (-reach[0]..block[0] + reach[0]).map(move |x| (x, y)))
        {
            let Some(&id) = self.ids.get(&[first[0] + x, first[1] + y]) else {
                continue;
            };
            self.tiles[id as usize].for_each_row(|row, planes| {
                let (left, y) = (x * TILE[0] + range, y * TILE[1] + range + row as i64);
                for (plane, mut bits) in
                    planes.iter().copied().enumerate().filter(|_| (0..height).contains(&y))
                {
                    while bits != 0 {
                        let x = left + i64::from(bits.trailing_zeros());
                        bits &= bits - 1;
                        if (0..width).contains(&x) {
                            window.cells[(y * width + x) as usize] |= 1 << plane;
                        }
                    }
                }
            });
        }
        let cells = kernel.advance(&window);
        let tile = |(x, y): (i64, i64)| {
            let row = |row: usize| {
                &cells
                    [(y as usize * HEIGHT + row) * block[0] as usize * WIDTH + x as usize * WIDTH..]
                    [..WIDTH]
            };
            let word = |cells: &[State], plane: usize| {
                cells.iter().rev().fold(0, |word, state| word << 1 | u64::from(state >> plane & 1))
                    << HALO
            };
            let is_empty = (0..HEIGHT).all(|y| row(y) == [0; WIDTH]);
            (!is_empty).then(|| {
                (
                    [first[0] + x, first[1] + y],
                    (0..kernel.planes())
                        .map(|plane| std::array::from_fn(|y| word(row(y), plane)))
                        .collect(),
                )
            })
        };
        (0..block[1]).flat_map(|y| (0..block[0]).map(move |x| (x, y))).filter_map(tile).collect()
    }
}
