//! A generation of the tiles under a kernel that reaches far. Tiles are taken in blocks at least as
//! wide as the neighbourhood, so that only the blocks next to a live one can change.

use rayon::prelude::*;

use super::{HEIGHT, Rows, Tile, TilePlace, Tiles, WIDTH};
use crate::automata::life::cycle;
use crate::automata::life::kernel::{FarKernel, HALO, Part, threads_for};
use crate::base::{Error, Generation, Point, Rect, Stop, limits};

const TILE: [i64; 2] = [WIDTH as i64, HEIGHT as i64];

/// What is kept of a generation that was stopped half way.
#[derive(Default)]
pub(super) struct FarPass {
    /// The first tile of each block.
    blocks: Vec<TilePlace>,
    next: Vec<(TilePlace, Box<[Rows]>)>,
}

/// The side of a block, in tiles.
fn block_of(kernel: &dyn FarKernel) -> [i64; 2] {
    [WIDTH, HEIGHT].map(|side| kernel.good_side().div_ceil(side) as i64)
}

/// The first and the last live column and row of a tile.
fn extremes(tile: &Tile) -> Option<[[i64; 2]; 2]> {
    let columns = tile.planes.as_flattened().iter().fold(0, |columns, row| columns | row);
    let columns = Some(columns >> HALO).filter(|&columns| columns != 0)?;
    let is_live = |&y: &usize| tile.planes.iter().any(|rows| rows[y] != 0);
    let (top, bottom) = ((0..HEIGHT).find(is_live)?, (0..HEIGHT).rfind(is_live)?);
    Some([[columns.trailing_zeros().into(), top as i64], [columns.ilog2().into(), bottom as i64]])
}

impl Tiles {
    /// Takes a generation towards `target`, or more. Returns false if it was stopped half way.
    pub(super) fn advance_far(
        &mut self,
        kernel: &dyn FarKernel,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        if let Some(island) = self.island(kernel, *generation, target) {
            self.follow((island, kernel), generation, target, stop)?;
        } else if self.far_pass(kernel, *generation, stop)? {
            *generation += 1;
        } else {
            return Ok(false);
        }
        if self.ids.is_empty() {
            *generation = target;
        }
        self.skip_cycles(generation, target);
        Ok(true)
    }

    /// Returns whether the pass was finished. If not, and after an error, no cell has changed.
    fn far_pass(
        &mut self,
        kernel: &dyn FarKernel,
        generation: Generation,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        let (mut rounds, mut pass) =
            (std::mem::take(&mut self.rounds), std::mem::take(&mut self.far));
        if !rounds.has_begun() {
            pass = FarPass { blocks: self.blocks_in_reach(kernel), next: Vec::new() };
        }
        let FarPass { blocks, next } = &mut pass;
        let threads = threads_for(
            (blocks.len().saturating_sub(1) * (kernel.good_side() + 2 * kernel.range()).pow(2) * 64)
                as u64,
        );
        let advance = |&first: &TilePlace| self.advance_block(kernel, generation, first);
        // A pattern that explodes is caught before it takes the memory.
        let most_tiles = self.budget / self.layout.bytes_each();
        let is_finished = rounds.run(blocks.len(), threads, stop, |some| {
            for blocks in blocks[some].chunks(64) {
                match threads {
                    _ if next.len() > most_tiles => {}
                    1 => next.extend(blocks.iter().flat_map(advance)),
                    _ => next.par_extend(blocks.par_iter().flat_map_iter(advance)),
                }
            }
        });
        if next.len() > most_tiles {
            return Err(limits::out_of_memory(self.budget));
        }
        self.rounds = rounds;
        if !is_finished {
            self.far = pass;
            return Ok(false);
        }
        let ids: Vec<_> =
            next.iter().map(|(place, _)| self.tile_at(*place)).collect::<Result<_, _>>()?;
        self.tiles.iter_mut().for_each(|tile| tile.planes.fill([0; HEIGHT]));
        ids.into_iter()
            .zip(pass.next)
            .for_each(|(id, (_, planes))| self.tiles[id as usize].planes = planes);
        self.sweep();
        Ok(true)
    }

    fn skip_cycles(&mut self, generation: &mut Generation, target: Generation) {
        if !generation.is_multiple_of(4) || self.bytes() > cycle::MOST_BYTES {
            return;
        }
        let mut tiles: Vec<_> = self.tiles.iter().skip(1).collect();
        tiles.sort_unstable_by_key(|tile| tile.place);
        let mut words = Vec::new();
        for tile in tiles {
            words.extend(tile.place.map(i64::cast_unsigned));
            words.extend_from_slice(tile.planes.as_flattened());
        }
        self.cycle.skip(&words, generation, target);
    }

    fn blocks_in_reach(&self, kernel: &dyn FarKernel) -> Vec<TilePlace> {
        let (block, growth, mut blocks) = (block_of(kernel), kernel.growth() as i64, Vec::new());
        for (place, [first, last]) in
            self.tiles.iter().filter_map(|it| Some((it.place, extremes(it)?)))
        {
            let [columns, rows] = [0, 1].map(|axis| {
                let of =
                    |cell: i64| (place[axis] + cell.div_euclid(TILE[axis])).div_euclid(block[axis]);
                of(first[axis] - growth)..=of(last[axis] + growth)
            });
            blocks.extend(
                rows.flat_map(|y| columns.clone().map(move |x| [x * block[0], y * block[1]])),
            );
        }
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    /// The tiles of a block that are not empty in the next generation.
    fn advance_block(
        &self,
        kernel: &dyn FarKernel,
        generation: Generation,
        first: TilePlace,
    ) -> Vec<(TilePlace, Box<[Rows]>)> {
        // A tile's sides are even, so the anchor alone says whether a corner's coordinates are odd.
        let ([left, top], block) = (self.anchor.0.map(|it| (it & 1) as i64), block_of(kernel));
        let area_of = |[x, y]: TilePlace| {
            Rect::new(left + x * TILE[0], top + y * TILE[1], WIDTH as u64, HEIGHT as u64)
        };
        let tiles_in = |area: Rect| {
            let columns = (area.left - left).div_euclid(TILE[0])
                ..=(area.right() - 1 - left).div_euclid(TILE[0]);
            let rows = (area.top - top).div_euclid(TILE[1])
                ..=(area.bottom() - 1 - top).div_euclid(TILE[1]);
            rows.flat_map(move |y| {
                columns.clone().map(move |x| ([first[0] + x, first[1] + y], area_of([x, y])))
            })
        };
        let mut part = Part::new(kernel, area_of([0, 0]).union(area_of(block.map(|it| it - 1))));
        for (place, area) in tiles_in(part.seen) {
            let Some(&id) = self.ids.get(&place) else { continue };
            let seen = area.intersection(part.seen);
            for (plane, rows) in self.tiles[id as usize].planes.iter().enumerate() {
                for y in seen.top..seen.bottom() {
                    part.add(
                        Point::new(area.left, y),
                        plane,
                        rows[(y - area.top) as usize] >> HALO,
                    );
                }
            }
        }
        let next = part.advance(generation);
        let tile = |(place, area): (TilePlace, Rect)| {
            let shared = area.intersection(next.area);
            let (from, length) =
                ((shared.left - next.area.left) as usize / 8, shared.width.div_ceil(8));
            let mut planes: Box<[Rows]> = vec![[0; HEIGHT]; kernel.planes()].into();
            for (plane, rows) in planes.iter_mut().enumerate() {
                for y in shared.top..shared.bottom() {
                    let bytes = next.line(y, plane)[from..][..length as usize].iter().rev();
                    let cells = bytes.fold(0, |cells, &byte| cells << 8 | u64::from(byte));
                    rows[(y - area.top) as usize] = cells << HALO << (shared.left - area.left);
                }
            }
            planes.as_flattened().iter().any(|&row| row != 0).then_some((place, planes))
        };
        if next.area.is_empty() {
            Vec::new()
        } else {
            tiles_in(next.area).filter_map(tile).collect()
        }
    }
}
