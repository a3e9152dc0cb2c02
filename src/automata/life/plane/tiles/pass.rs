//! One pass over the tiles that are awake. Each goes into a column of a strip with a halo from its
//! neighbours, and wakes those beside which it has changed.

use rayon::prelude::*;

use super::{HEIGHT, MISSING, Rows, Tile, TileId, Tiles, WIDTH, beside};
use crate::automata::life::kernel::{HALO, Kernel, LANES, Pass, Strip, WORTH_THREADS, prefetch_at};
use crate::base::Error;

/// The bits of a word that are a tile's own, and those that its neighbours see.
const CELLS: u64 = ((1 << WIDTH) - 1) << HALO;
const WEST_BORDER: u64 = ((1 << HALO) - 1) << HALO;
const EAST_BORDER: u64 = ((1 << HALO) - 1) << WIDTH;

/// A bit for each of the three by three tiles around one, in reading order.
type Directions = u16;

/// What a tile becomes. The planes are swapped in once every tile has been read.
pub(super) struct Outcome {
    planes: Box<[Rows]>,
    wakes: Directions,
}

impl Tiles {
    /// After an error, no cell has changed.
    pub(super) fn pass(&mut self, kernel: &dyn Kernel, pass: Pass) -> Result<(), Error> {
        if self.last_pass != Some(pass) {
            self.wake_all().or_else(|_| {
                self.awake.drain(..).for_each(|id| self.tiles[id as usize].is_awake = false);
                self.sweep();
                self.wake_all()
            })?;
        }
        // Tiles that were made together lie together, and share their neighbours.
        self.awake.sort_unstable();
        let (tiles, count) = (&self.tiles[..], self.awake.len());
        let blank = || Outcome { planes: vec![[0; HEIGHT]; kernel.planes()].into(), wakes: 0 };
        self.outcomes.resize_with(self.outcomes.len().max(count), blank);
        let outcomes = &mut self.outcomes[..count];
        let advance = |strip: &mut Strip, (ids, outcomes): (&[TileId], &mut [Outcome])| {
            advance_tiles(tiles, ids, outcomes, strip, kernel, pass);
        };
        if (count * WIDTH * HEIGHT * pass.generations * kernel.cost()) as u64 >= WORTH_THREADS
            && rayon::current_num_threads() > 1
        {
            let batches = self.awake.par_chunks(LANES).zip(outcomes.par_chunks_mut(LANES));
            batches
                .with_min_len(8_usize.div_ceil(kernel.cost()))
                .for_each_init(Strip::default, advance);
        } else {
            self.awake
                .chunks(LANES)
                .zip(outcomes.chunks_mut(LANES))
                .for_each(|batch| advance(&mut self.strip, batch));
        }

        let advanced = std::mem::replace(&mut self.awake, Vec::with_capacity(count));
        for (&id, outcome) in advanced.iter().zip(&mut self.outcomes) {
            let tile = &mut self.tiles[id as usize];
            std::mem::swap(&mut tile.planes, &mut outcome.planes);
            tile.is_awake = false;
        }
        // This pass is done either way. If there is no room for the next, that one will say so.
        let woken = advanced
            .iter()
            .enumerate()
            .try_for_each(|(nth, &id)| self.wake(id, self.outcomes[nth].wakes));
        self.last_pass = woken.is_ok().then_some(pass);
        if self.tiles.len() > self.tiles_after_sweep / 2 * 3 + 64 {
            self.sweep();
        }
        Ok(())
    }

    /// Wakes every tile that a live cell can reach.
    fn wake_all(&mut self) -> Result<(), Error> {
        self.last_pass = None;
        (1..self.tiles.len()).try_for_each(|id| {
            let reached =
                self.tiles[id].planes.iter().fold(0, |reached, rows| reached | reach(rows));
            self.wake(id as TileId, reached)
        })
    }

    #[inline]
    fn wake(&mut self, id: TileId, mut directions: Directions) -> Result<(), Error> {
        while directions != 0 {
            let (tile, direction) =
                (&self.tiles[id as usize], directions.trailing_zeros() as usize);
            directions &= directions - 1;
            let other = match tile.around[direction] {
                MISSING => self.tile_at(beside(tile.place, direction))?,
                other => other,
            };
            if !std::mem::replace(&mut self.tiles[other as usize].is_awake, true) {
                self.awake.push(other);
            }
        }
        Ok(())
    }
}

/// The tiles whose next pass can see any of these cells.
#[inline(always)]
fn reach(rows: &Rows) -> Directions {
    let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
    let across = |cells: u64| {
        let sees = |border: u64| Directions::from(cells & border != 0);
        sees(WEST_BORDER) | sees(CELLS) << 1 | sees(EAST_BORDER) << 2
    };
    across(any(&rows[..HALO])) | across(any(rows)) << 3 | across(any(&rows[HEIGHT - HALO..])) << 6
}

fn advance_tiles(
    tiles: &[Tile],
    ids: &[TileId],
    outcomes: &mut [Outcome],
    strip: &mut Strip,
    kernel: &dyn Kernel,
    pass: Pass,
) {
    let (planes, generations) = (kernel.planes(), pass.generations);
    strip.reshape(planes, HEIGHT + 2 * generations);
    strip.clear_lanes_from(ids.len());
    // The tiles outgrow the cache, so all that this batch touches is asked for at once.
    for (&id, outcome) in ids.iter().zip(&*outcomes) {
        let around = tiles[id as usize].around;
        for planes in [
            &outcome.planes,
            &tiles[id as usize].planes,
            &tiles[around[3] as usize].planes,
            &tiles[around[5] as usize].planes,
        ] {
            let words = planes.as_flattened();
            (0..words.len()).step_by(8).for_each(|line| prefetch_at(words, line));
        }
    }
    for (lane, &id) in ids.iter().enumerate().take(LANES) {
        for plane in 0..planes {
            let around =
                tiles[id as usize].around.map(|other| &tiles[other as usize].planes[plane]);
            let mut rows = strip.plane(plane).iter_mut();
            for (band, range) in around.as_chunks().0.iter().zip([
                HEIGHT - generations..HEIGHT,
                0..HEIGHT,
                0..generations,
            ]) {
                let [west, middle, east] = band.map(|rows: &Rows| &rows[range.clone()]);
                for (((west, middle), east), row) in
                    west.iter().zip(middle).zip(east).zip(&mut rows)
                {
                    row.0[lane] = west >> WIDTH | middle | east << WIDTH;
                }
            }
        }
    }
    kernel.advance_strip(strip, pass);
    for (lane, (&id, outcome)) in ids.iter().zip(outcomes).enumerate().take(LANES) {
        outcome.wakes = 0;
        for (plane, (new, old)) in
            outcome.planes.iter_mut().zip(&tiles[id as usize].planes).enumerate()
        {
            new.iter_mut()
                .zip(&strip.plane(plane)[..HEIGHT])
                .for_each(|(new, row)| *new = row.0[lane] & CELLS);
            outcome.wakes |= reach(&std::array::from_fn(|y| new[y] ^ old[y]));
        }
    }
}
