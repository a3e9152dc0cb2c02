//! One pass over the tiles that are awake. Each wakes the parts of itself and of its neighbours
//! beside which it has changed.

use rayon::prelude::*;

use super::batch::{Batch, Changes, Outcome};
use super::{Awake, BANDS, HEIGHT, TileId, Tiles, WIDTH};
use crate::automata::life::kernel::{
    HALO, Kernel, LANES, OWN_CELLS, Pass, Strip, threads_for, within_a_halo,
};
use crate::base::{Error, Stop};

/// Tiles are sorted in runs of this many ids, since those made together share their neighbours.
const CLOSE_IDS: TileId = 256;

impl Tiles {
    /// Returns whether the pass was finished. If not, and after an error, no cell has changed.
    pub(super) fn pass(
        &mut self,
        kernel: &dyn Kernel,
        pass: Pass,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        if self.awake_for != Some(pass) {
            self.rounds.start_over();
            self.wake_all().or_else(|_| {
                self.sweep_afresh();
                self.wake_all()
            })?;
            self.awake_for = Some(pass);
        }
        if !self.advance_awake(kernel, pass, stop) {
            return Ok(false);
        }
        std::mem::swap(&mut self.awake, &mut self.advanced);
        self.awake.clear();
        for (&id, outcome) in self.advanced.iter().zip(&mut self.outcomes) {
            let tile = &mut self.tiles[id as usize];
            std::mem::swap(&mut tile.planes, &mut outcome.planes);
            tile.awake = Awake::NONE;
        }
        // This pass is done either way. If there is no room for the next, that one will say so.
        let woken = (0..self.advanced.len())
            .try_for_each(|nth| self.wake(self.advanced[nth], self.outcomes[nth].changes));
        self.awake_for = woken.is_ok().then_some(pass);
        self.sweep_if_due();
        Ok(true)
    }

    fn advance_awake(&mut self, kernel: &dyn Kernel, pass: Pass, stop: Stop<'_>) -> bool {
        let (tiles, count) = (&self.tiles[..], self.awake.len());
        if count > LANES && !self.rounds.has_begun() {
            // A batch takes as long as its tallest column.
            let key = |id: TileId| {
                let height = tiles[id as usize].awake.with_halo().count_ones();
                u64::from(id / CLOSE_IDS) << 40 | u64::from(height) << 32 | u64::from(id)
            };
            self.order.clear();
            self.order.extend(self.awake.iter().map(|&id| key(id)));
            self.order.sort_unstable();
            self.awake.iter_mut().zip(&self.order).for_each(|(id, &key)| *id = key as TileId);
        }
        let blank = || Outcome::blank(self.spare.blank(kernel.planes()));
        self.outcomes.resize_with(self.outcomes.len().max(count), blank);
        let advance = |strip: &mut Strip, (ids, outcomes): (&[TileId], &mut [Outcome])| {
            kernel.instructions().run(Batch { tiles, ids, outcomes, strip, kernel, pass });
        };
        let threads =
            threads_for((count * WIDTH * HEIGHT / 2 * pass.generations * kernel.cost()) as u64);
        self.rounds.run(count.div_ceil(LANES), threads, stop, |batches| {
            let some = batches.start * LANES..count.min(batches.end * LANES);
            let (ids, outcomes) = (&self.awake[some.clone()], &mut self.outcomes[some]);
            if threads > 1 {
                let batches = ids.par_chunks(LANES).zip(outcomes.par_chunks_mut(LANES));
                batches
                    .with_min_len(8_usize.div_ceil(kernel.cost()))
                    .for_each_init(Strip::default, advance);
            } else {
                let batches = ids.chunks(LANES).zip(outcomes.chunks_mut(LANES));
                batches.for_each(|batch| advance(&mut self.strip, batch));
            }
        })
    }

    /// Wakes every cell that a live cell can reach in a pass.
    fn wake_all(&mut self) -> Result<(), Error> {
        self.awake_for = None;
        (1..self.tiles.len()).try_for_each(|id| {
            let mut changes = Changes::default();
            for rows in &self.tiles[id].planes {
                for (band, rows) in rows.chunks_exact(HALO).enumerate() {
                    changes.add(band, rows.iter().fold(0, |any, row| any | row));
                }
            }
            self.wake(id as TileId, changes)
        })
    }

    #[inline]
    fn wake(&mut self, id: TileId, changes: Changes) -> Result<(), Error> {
        let reached = within_a_halo(changes.across);
        for (side, across) in [reached << WIDTH, reached, reached >> WIDTH].into_iter().enumerate()
        {
            let bands = Awake { bands: changes.bands[side], across }.with_halo();
            let rows = [(bands << (BANDS - 1) & 0x80), bands >> 1 & 0xff, bands >> (BANDS + 1)];
            for (row, bands) in rows.into_iter().enumerate().filter(|&(_, bands)| bands != 0) {
                let other = self.tile_beside(id, 3 * row + side)?;
                let awake = &mut self.tiles[other as usize].awake;
                if awake.bands == 0 {
                    self.awake.push(other);
                }
                awake.bands |= bands as u8;
                awake.across |= across & OWN_CELLS;
            }
        }
        Ok(())
    }
}
