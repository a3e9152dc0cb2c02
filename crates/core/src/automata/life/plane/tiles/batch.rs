//! A few tiles go through a kernel side by side. Each one's awake bands, and those next to them,
//! are stacked in one column of a strip. The errors where two stacks meet stay in their halos.

use super::{BANDS, HEIGHT, Rows, Tile, TileId, WIDTH};
use crate::automata::life::kernel::{
    HALO, Kernel, LANES, OWN_CELLS, Pass, Row, Strip, UsedArea, within_a_halo,
};
use crate::base::lanes::{Job, Lanes, prefetch_at, transpose};

/// One band from each tile makes a square of words, which can be transposed.
const _: () = assert!(HALO == LANES);

/// The cells that a tile's western neighbour sees, its own, and those that the eastern one sees.
const SEEN: [u64; 3] = [0xff << HALO, OWN_CELLS, 0xff << WIDTH];

#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    /// The bands that have changed, among each of the cells in [`SEEN`].
    pub(super) bands: [u8; 3],
    pub(super) across: u64,
}

impl Changes {
    #[inline(always)]
    pub(super) fn add(&mut self, band: usize, cells: u64) {
        for (bands, seen) in self.bands.iter_mut().zip(SEEN) {
            *bands |= u8::from(cells & seen != 0) << band;
        }
        self.across |= cells;
    }
}

/// What a tile becomes. The planes are swapped in once every tile has been read.
pub(super) struct Outcome {
    pub(super) planes: Box<[Rows]>,
    pub(super) changes: Changes,
}

impl Outcome {
    pub(super) fn blank(planes: Box<[Rows]>) -> Self {
        Self { planes, changes: Changes::default() }
    }
}

pub(super) struct Batch<'a> {
    pub(super) tiles: &'a [Tile],
    pub(super) ids: &'a [TileId],
    pub(super) outcomes: &'a mut [Outcome],
    pub(super) strip: &'a mut Strip,
    pub(super) kernel: &'a dyn Kernel,
    pub(super) pass: Pass,
}

impl Job for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let mut used = [UsedArea::default(); LANES];
        for ((&id, outcome), used) in self.ids.iter().zip(&*self.outcomes).zip(&mut used) {
            let tile = &self.tiles[id as usize];
            let rows = HALO * tile.awake.with_halo().count_ones() as usize;
            *used = UsedArea { across: within_a_halo(tile.awake.across), rows };
            // Many tiles outgrow the cache, so prefetch all that the batch touches.
            if self.tiles.len() > 512 {
                let beside = |side: usize| &self.tiles[tile.around[side] as usize].planes;
                for planes in [&outcome.planes, &tile.planes, beside(3), beside(5)] {
                    let words = planes.as_flattened();
                    (0..words.len()).step_by(8).for_each(|line| prefetch_at(words, line));
                }
            }
        }
        let (planes, generations) = (self.kernel.planes(), self.pass.generations);
        self.strip.reshape(planes, used.iter().fold(0, |height, used| height.max(used.rows)));
        self.strip.used = used;
        for plane in 0..planes {
            self.gather::<V>(plane);
            transpose_all::<V>(self.strip.plane(plane));
        }
        self.kernel.advance_strip(self.strip, self.pass);
        let height = self.strip.plane(0).len();
        for plane in 0..planes {
            transpose_all::<V>(
                &mut self.strip.plane(plane)[HALO - generations..][..height - 2 * HALO],
            );
            self.scatter::<V>(plane);
        }
    }
}

#[inline(always)]
fn transpose_all<V: Lanes>(rows: &mut [Row]) {
    for square in rows.as_chunks_mut().0 {
        transpose::<V>(square);
    }
}

impl Batch<'_> {
    /// Copies each band into one row of the strip, to be transposed afterwards.
    #[inline(always)]
    fn gather<V: Lanes>(&mut self, plane: usize) {
        let squares = self.strip.plane(plane).as_chunks_mut::<LANES>().0;
        for (lane, &id) in self.ids.iter().enumerate().take(LANES) {
            let tile = &self.tiles[id as usize];
            let (mut bands, mut squares) = (tile.awake.with_halo(), squares.iter_mut());
            // The last band of the tiles above, all of this row's, and the first of those below.
            for (row, first, count) in [(0, BANDS - 1, 1), (1, 0, BANDS), (2, 0, 1)] {
                let mut here = bands & ((1 << count) - 1);
                bands >>= count;
                if here == 0 {
                    continue;
                }
                let of =
                    |side: usize| &self.tiles[tile.around[3 * row + side] as usize].planes[plane];
                let (west, middle, east) = (of(0), of(1), of(2));
                while here != 0
                    && let Some(square) = squares.next()
                {
                    let top = (first + here.trailing_zeros() as usize) % BANDS * HALO;
                    here &= here - 1;
                    for y in (0..HALO).step_by(V::WORDS) {
                        let cells = V::load(&west[top + y..]).shift_right(WIDTH as u32)
                            | V::load(&middle[top + y..])
                            | V::load(&east[top + y..]).shift_left(WIDTH as u32);
                        cells.store(&mut square[lane].0[y..]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn scatter<V: Lanes>(&mut self, plane: usize) {
        let squares =
            self.strip.plane(plane)[HALO - self.pass.generations..].as_chunks::<LANES>().0;
        for (lane, (&id, outcome)) in
            self.ids.iter().zip(&mut *self.outcomes).enumerate().take(LANES)
        {
            let tile = &self.tiles[id as usize];
            let (old, new) = (&tile.planes[plane], &mut outcome.planes[plane]);
            let mut changes = if plane == 0 { Changes::default() } else { outcome.changes };
            let (stacked, across) = (tile.awake.with_halo(), V::splat(tile.awake.across));
            for y in (0..HEIGHT).step_by(V::WORDS) {
                V::load(&old[y..]).store(&mut new[y..]);
            }
            let mut bands = tile.awake.bands;
            while bands != 0 {
                let band = bands.trailing_zeros() as usize % BANDS;
                bands &= bands - 1;
                let rows = &squares[(stacked & ((1 << band) - 1)).count_ones() as usize][lane].0;
                let mut changed = V::splat(0);
                for y in (0..HALO).step_by(V::WORDS) {
                    let before = V::load(&old[band * HALO + y..]);
                    let difference = (V::load(&rows[y..]) ^ before) & across;
                    (before ^ difference).store(&mut new[band * HALO + y..]);
                    changed = changed | difference;
                }
                let mut words = [0; LANES];
                changed.store(&mut words);
                changes.add(band, words.iter().fold(0, |any, word| any | word));
            }
            outcome.changes = changes;
        }
    }
}
