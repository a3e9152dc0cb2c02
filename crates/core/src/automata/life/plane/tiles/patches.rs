//! A step of the tiles under a kernel that takes patches. Only those patches are advanced whose
//! four in the step before have changed, so all that repeats after two steps sleeps.

use rayon::prelude::*;
use web_time::Instant;

use super::pace::Pace;
use super::patch_batch::{BATCH, Changes, PatchPass, Patches, Turn};
use super::{FEW_TILES, MISSING, Rows, Tile, TileId, TilePlace, Tiles};
use crate::automata::life::kernel::{Kernel, Pass, PatchKernel, threads_for};
use crate::base::{Error, Stop};

/// What a tile counts for in the choice of threads, in Life's cell updates.
const TILE_COST: u64 = 1 << 16;

const FIRST_COLUMN: Patches = 0x0101_0101_0101_0101;

/// Room for a step to work in. The lists have an entry for each tile that is awake.
#[derive(Default)]
pub(super) struct Lists {
    /// The cells on the other grid, which the tiles lend for a round.
    lent: Vec<Box<[Rows]>>,
    changes: Vec<Changes>,
    pace: Pace,
}

impl Tiles {
    /// Returns whether the step was finished. If not, and after an error, no cell has changed.
    pub(super) fn step_patches(
        &mut self,
        (kernel, patches): (&dyn Kernel, &dyn PatchKernel),
        pass: Pass,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        // What counts for sleeping is whether the steps from the plain grid start odd.
        let starts_odd = kernel.alternates() && pass.starts_odd != self.is_staggered;
        let kind = Pass { starts_odd, ..pass };
        if self.awake_for != Some(kind) {
            self.rounds.start_over();
            // Neither grid has the cells that such a step would make of the other.
            self.wake_all_patches().or_else(|_| {
                self.sweep_afresh();
                self.wake_all_patches()
            })?;
            (self.awake_for, self.is_second_step) = (Some(kind), true);
        }
        let (instructions, is_staggered) = (kernel.instructions(), self.is_staggered);
        if !self
            .advance_patches(PatchPass { kernel: patches, instructions, pass, is_staggered }, stop)
        {
            return Ok(false);
        }
        let by = self.layout.stagger() * if self.is_staggered { -1 } else { 1 };
        (self.anchor.0, self.is_staggered) = (self.anchor.0.map(|it| it + by), !self.is_staggered);
        std::mem::swap(&mut self.awake, &mut self.advanced);
        self.awake.clear();
        self.advanced.iter().for_each(|&id| self.tiles[id as usize].awake_patches = 0);
        // This step is done either way. If there is no room for the next, that one will say so.
        let woken = match std::mem::take(&mut self.is_second_step) {
            true => self.wake_all_patches(),
            false => (0..self.advanced.len()).try_for_each(|nth| {
                self.wake_patches(self.advanced[nth], self.patches.changes[nth])
            }),
        };
        self.awake_for = woken.is_ok().then_some(kind);
        self.sweep_if_due();
        Ok(true)
    }

    fn advance_patches(&mut self, step: PatchPass<'_>, stop: Stop<'_>) -> bool {
        let Self { tiles, awake, patches: Lists { lent, changes, pace }, .. } = self;
        let (count, is_staggered) = (awake.len(), step.is_staggered);
        lent.resize_with(lent.len().max(count), Box::default);
        changes.resize(changes.len().max(count), Changes::default());
        let most_threads = threads_for(count as u64 * TILE_COST);
        let threads = if pace.wants_threads() { most_threads } else { 1 };
        let started = (most_threads > 1 && !self.rounds.has_begun()).then(Instant::now);
        // A thread that keeps to one region finds its cells in its own cache. Tiles wake those
        // beside them, so the order lasts for a while.
        if started.is_some() && pace.begins_a_spell() {
            let in_reading_order = |[x, y]: TilePlace| (y, x);
            awake.sort_by_cached_key(|&id| in_reading_order(tiles[id as usize].place));
        }
        // A few tiles are one part, and so are not timed.
        let part = if count > FEW_TILES { BATCH } else { FEW_TILES };
        let is_finished = self.rounds.run(count.div_ceil(part), threads, stop, |parts| {
            let some = parts.start * part..count.min(parts.end * part);
            let (ids, changes) = (&awake[some.clone()], &mut changes[some]);
            let exchange = |tiles: &mut [Tile], lent: &mut [Box<[Rows]>]| {
                for (&id, cells) in ids.iter().zip(lent) {
                    std::mem::swap(tiles[id as usize].cells_mut(!is_staggered), cells);
                }
            };
            exchange(tiles, lent);
            let turns = ids.iter().zip(&mut *lent).zip(changes).map(|((&id, next), changes)| {
                let tile = &tiles[id as usize];
                let around = &tile.around[if is_staggered { 0 } else { 4 }..];
                let cells =
                    |direction: usize| tiles[around[direction] as usize].cells(is_staggered);
                let sources = [cells(0), cells(1), cells(3), cells(4)];
                Turn { awake: tile.awake_patches, sources, next, changes }
            });
            let mut turns = Vec::from_iter(turns);
            if threads > 1 {
                let share = turns.len().div_ceil(2 * threads).max(1);
                turns.par_chunks_mut(share).for_each(|turns| step.advance(turns));
            } else {
                step.advance(&mut turns);
            }
            exchange(tiles, lent);
        });
        if let Some(started) = started.filter(|_| is_finished) {
            pace.note_step(started.elapsed().as_secs_f64(), count);
        }
        is_finished
    }

    /// Wakes every patch that has a live cell, or can get one.
    fn wake_all_patches(&mut self) -> Result<(), Error> {
        self.awake_for = None;
        let words = self.layout.length();
        let occupied = |cells: &[Rows]| -> Patches {
            let patches = cells.as_flattened().chunks_exact(words).enumerate();
            patches.map(|(nth, it)| u64::from(it.iter().any(|&word| word != 0)) << nth).sum()
        };
        (1..self.tiles.len() as TileId).try_for_each(|id| {
            let tile = &self.tiles[id as usize];
            let [now, next] =
                [self.is_staggered, !self.is_staggered].map(|it| occupied(tile.cells(it)));
            self.wake_in(id, 4, next)?;
            self.wake_patches(id, [now; 4])
        })
    }

    /// Wakes the next step's patches that depend on these changes.
    #[inline]
    fn wake_patches(&mut self, id: TileId, changes: Changes) -> Result<(), Error> {
        let [anywhere, columns, rows, corners] = changes;
        // Each gives what stays within the tile when the patches move by one, and what leaves it.
        let across = |it: Patches| match self.is_staggered {
            true => [it << 1 & !FIRST_COLUMN, it >> 7 & FIRST_COLUMN],
            false => [(it & !FIRST_COLUMN) >> 1, (it & FIRST_COLUMN) << 7],
        };
        let down = |it: Patches| match self.is_staggered {
            true => [it << 8, it >> 56],
            false => [it >> 8, it << 56],
        };
        let (columns, corners) = (across(columns), across(corners));
        let (own, beside) = (down(rows | corners[0]), down(corners[1]));
        let woken = [anywhere | columns[0] | own[0], columns[1] | beside[0], own[1], beside[1]];
        let directions = if self.is_staggered { [4, 5, 7, 8] } else { [4, 3, 1, 0] };
        for (direction, patches) in directions.into_iter().zip(woken) {
            self.wake_in(id, direction, patches)?;
        }
        Ok(())
    }

    /// Takes no branch that is hard to predict: with no patches, it wakes none in the tile itself.
    #[inline(always)]
    fn wake_in(&mut self, id: TileId, direction: usize, patches: Patches) -> Result<(), Error> {
        let beside = self.tiles[id as usize].around[direction];
        let mut other = std::hint::select_unpredictable(patches == 0, id, beside);
        if other == MISSING {
            other = self.tile_beside(id, direction)?;
        }
        let awake = &mut self.tiles[other as usize].awake_patches;
        let length = self.awake.len() + usize::from((*awake == 0) & (patches != 0));
        *awake |= patches;
        self.awake.push(other);
        self.awake.truncate(length);
        Ok(())
    }
}
