//! The awake patches of a few tiles go through a kernel together.

use std::cell::RefCell;

use super::Rows;
use super::layout::PATCHES;
use crate::automata::life::kernel::{InstructionSet, Pass, PatchKernel, Squares};

/// The number of tiles in a batch.
pub(super) const BATCH: usize = 16;

/// A bit for each patch of a tile, in reading order.
pub(super) type Patches = u64;

/// The patches that have changed: anywhere, in their shared columns, in their shared rows, in both.
pub(super) type Changes = [Patches; 4];

#[derive(Default)]
struct Room {
    squares: Squares,
    /// The awake patches of a batch, each counted on from its tile's place in the batch.
    patches: Vec<u16>,
}

thread_local! {
    /// A step can take only microseconds, which leaves no time to allocate.
    static ROOM: RefCell<Room> = RefCell::default();
}

/// A tile's part in a step. It has all that a thread needs, which so never reads the list of tiles.
pub(super) struct Turn<'a> {
    pub(super) awake: Patches,
    pub(super) sources: [&'a [Rows]; 4],
    pub(super) next: &'a mut [Rows],
    pub(super) changes: &'a mut Changes,
}

/// For each patch, its four of the step before: which of four tiles has each, and where.
const fn sources(is_staggered: bool) -> [[u8; 4]; 64] {
    let (mut sources, mut nth) = ([[0; 4]; 64], 0);
    while nth < 4 * 64 {
        let (patch, quarter, first) =
            (nth / 4, nth % 4, if is_staggered { PATCHES - 1 } else { 0 });
        let (x, y) = (first + patch % PATCHES + quarter % 2, first + patch / PATCHES + quarter / 2);
        let tile = x / PATCHES + 2 * (y / PATCHES);
        sources[patch][quarter] = (64 * tile + y % PATCHES * PATCHES + x % PATCHES) as u8;
        nth += 1;
    }
    sources
}

static SOURCES: [[[u8; 4]; 64]; 2] = [sources(false), sources(true)];

#[derive(Clone, Copy)]
pub(super) struct PatchPass<'a> {
    pub(super) kernel: &'a dyn PatchKernel,
    pub(super) instructions: InstructionSet,
    pub(super) pass: Pass,
    pub(super) is_staggered: bool,
}

impl PatchPass<'_> {
    pub(super) fn advance(self, turns: &mut [Turn<'_>]) {
        ROOM.with_borrow_mut(|room| {
            self.instructions.run_plain(
                #[inline(always)]
                || {
                    for batch in turns.chunks_mut(BATCH) {
                        match self.kernel.packing().words() {
                            1 => self.advance_batch::<1>(room, batch),
                            _ => self.advance_batch::<2>(room, batch),
                        }
                    }
                },
            )
        });
    }

    /// One loop goes over the patches of all the tiles, since the end of a short one is
    /// mispredicted.
    #[inline(always)]
    fn advance_batch<const WORDS: usize>(self, room: &mut Room, turns: &mut [Turn<'_>]) {
        let (patches, blank) = (list_awake(turns, &mut room.patches), &[[0; WORDS]; 64]);
        let mut tiles = [[blank; 4]; BATCH];
        for (tiles, turn) in tiles.iter_mut().zip(&*turns) {
            for (tile, cells) in tiles.iter_mut().zip(turn.sources) {
                *tile = cells.as_flattened().as_chunks().0.first_chunk().unwrap_or(blank);
            }
        }
        room.squares.reshape(patches.len(), WORDS);
        let [nw, ne, sw, se] =
            room.squares.quarters.each_mut().map(|it| &mut it.as_chunks_mut().0[..patches.len()]);
        let sources = &SOURCES[usize::from(self.is_staggered)];
        for (nth, &patch) in patches.iter().enumerate() {
            let (tiles, [a, b, c, d]) =
                (&tiles[usize::from(patch / 64) % BATCH], sources[usize::from(patch % 64)]);
            let of = |source: u8| tiles[usize::from(source / 64)][usize::from(source % 64)];
            (nw[nth], ne[nth], sw[nth], se[nth]) = (of(a), of(b), of(c), of(d));
        }
        self.kernel.advance_patches(&mut room.squares, self.pass, self.is_staggered);
        let [columns, rows] = self.kernel.shared_cells(!self.is_staggered);
        let mut changes = [Changes::default(); BATCH];
        for (&patch, new) in patches.iter().zip(room.squares.results.as_chunks::<WORDS>().0) {
            let (nth, patch) = (usize::from(patch / 64) % BATCH, usize::from(patch % 64));
            let old = std::mem::replace(
                &mut turns[nth].next.as_flattened_mut().as_chunks_mut().0[patch],
                *new,
            );
            let changed = (0..WORDS).fold(0, |any, word| any | (old[word] ^ new[word]));
            for (changes, cells) in changes[nth].iter_mut().zip([!0, columns, rows, columns & rows])
            {
                *changes |= u64::from(changed & cells != 0) << patch;
            }
        }
        turns.iter_mut().zip(changes).for_each(|(turn, changes)| *turn.changes = changes);
    }
}

/// Lists the patches eight at a time. The next tile's overwrite the excess.
#[inline(always)]
fn list_awake<'a>(turns: &[Turn<'_>], list: &'a mut Vec<u16>) -> &'a [u16] {
    list.resize(list.len().max(64 * turns.len() + 8), 0);
    let mut count = 0;
    for (first, &Turn { mut awake, .. }) in (0..).step_by(64).zip(turns) {
        let mut eights = list[count..].as_chunks_mut::<8>().0.iter_mut();
        count += awake.count_ones() as usize;
        while awake != 0
            && let Some(eight) = eights.next()
        {
            for patch in eight {
                *patch = first + awake.trailing_zeros() as u16;
                awake &= awake.wrapping_sub(1);
            }
        }
    }
    &list[..count]
}
