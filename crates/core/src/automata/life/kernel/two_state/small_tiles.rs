//! A square of tiles of 24 by 24 cells, for soups. A tile and its halo of 4 fill four vectors, so
//! it runs four generations without touching memory. It sleeps while its period divides four.

use super::any_table::Functions;
use super::{Logic, advance_window};
use crate::base::Point;
use crate::base::lanes::{InstructionSet, Job, Lanes};

/// The number of tiles along each side. Those at the edge are never advanced.
const TILES: usize = 64;
const SIDE: usize = 24;
const HALO: usize = 4;
/// A word holds one row from each of two groups of four. Stacked tiles share their halos' words.
const WORDS_IN_A_TILE: usize = SIDE / 8;
/// Masks of a word for the tile's own cells and for its two halos.
const OWN: u64 = 0x0fff_fff0_0fff_fff0;
const WEST: u64 = 0x0000_000f_0000_000f;
const EAST: u64 = 0xf000_0000_f000_0000;
/// The mask of a vector for the tile's own cells.
const INSIDE: [u64; 4] = [OWN << 32, OWN, OWN, OWN >> 32];

/// A column of tiles: for each row of a group of four, that row of every group.
type Column = [[u64; WORDS_IN_A_TILE * TILES + 1]; 4];
type Tile = (usize, usize);

#[derive(Clone)]
pub(in crate::automata::life) struct TileSet {
    /// A bit for each column that has a tile in the set, and perhaps for some that no longer do.
    columns: u64,
    rows: [u64; TILES],
}

fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

impl TileSet {
    pub(in crate::automata::life) const EMPTY: Self = Self { columns: 0, rows: [0; TILES] };

    pub(in crate::automata::life) fn iter(&self) -> impl Iterator<Item = Tile> + Clone {
        bits(self.columns).flat_map(|x| bits(self.rows[x]).map(move |y| (x, y)))
    }

    pub(in crate::automata::life) fn len(&self) -> u32 {
        bits(self.columns).map(|x| self.rows[x].count_ones()).sum()
    }

    pub(in crate::automata::life) fn contains(&self, (x, y): Tile) -> bool {
        self.rows[x] >> y & 1 == 1
    }

    /// The members of the set among the three by three tiles around a tile.
    pub(in crate::automata::life) fn around(&self, (x, y): Tile) -> impl Iterator<Item = Tile> {
        (x - 1..=x + 1).flat_map(move |x| bits(self.rows[x] & 7 << (y - 1)).map(move |y| (x, y)))
    }

    pub(in crate::automata::life) fn insert(&mut self, (x, y): Tile) {
        self.add(x, 1 << y);
    }

    #[inline(always)]
    fn add(&mut self, x: usize, rows: u64) {
        self.rows[x % TILES] |= rows;
        self.columns |= u64::from(rows != 0) << (x % TILES);
    }
}

pub(in crate::automata::life) struct SmallTiles {
    /// The cells, stored without their halos to the west and east.
    columns: Box<[Column]>,
    pub(in crate::automata::life) awake: TileSet,
    pub(in crate::automata::life) occupied: TileSet,
    /// The tiles of a step, each with the cells that change. None is applied until all are known.
    changes: Vec<(Tile, [[u64; 4]; 4])>,
}

impl SmallTiles {
    /// The generations in a step.
    pub(in crate::automata::life) const STEP: u32 = HALO as u32;
    pub(in crate::automata::life) const SIDE: i64 = SIDE as i64;
    /// The offset that puts a soup of 16 by 16 at (0, 0) in the middle of the middle tile.
    const ORIGIN: i64 = (TILES / 2 * SIDE + HALO) as i64;

    pub(in crate::automata::life) fn new() -> Self {
        Self {
            columns: vec![[[0; _]; 4]; TILES].into(),
            awake: TileSet::EMPTY,
            occupied: TileSet::EMPTY,
            changes: vec![Default::default(); TILES * TILES],
        }
    }

    pub(in crate::automata::life) fn corner((x, y): Tile) -> Point {
        Point::new(x as i64 * Self::SIDE - Self::ORIGIN, y as i64 * Self::SIDE - Self::ORIGIN)
    }

    pub(in crate::automata::life) fn is_awake_at_the_edge(&self) -> bool {
        const EDGE: u64 = 1 | 1 << (TILES - 1);
        bits(self.awake.columns).fold(self.awake.columns, |all, x| all | self.awake.rows[x]) & EDGE
            != 0
    }

    pub(in crate::automata::life) fn clear(&mut self) {
        self.occupied.clone().iter().for_each(|tile| self.empty(tile));
        (self.awake, self.occupied) = (TileSet::EMPTY, TileSet::EMPTY);
    }

    /// Empties a tile. This wakes nothing, so the tiles around it must be empty or awake.
    pub(in crate::automata::life) fn empty(&mut self, (x, y): Tile) {
        for rows in &mut self.columns[x] {
            rows[WORDS_IN_A_TILE * y..]
                .iter_mut()
                .zip(INSIDE)
                .for_each(|(word, own)| *word &= !own);
        }
        self.occupied.rows[x] &= !(1 << y);
    }

    /// Adds a live cell. Returns whether there was room for it.
    pub(in crate::automata::life) fn add(&mut self, at: Point) -> bool {
        let [x, y] = [at.x, at.y].map(|it| (it + Self::ORIGIN) as usize);
        let inner = SIDE..SIDE * (TILES - 1);
        if !inner.contains(&x) || !inner.contains(&y) {
            return false;
        }
        let (tile, group) = ((x / SIDE, y / SIDE), (y + HALO) / 4);
        self.columns[tile.0][y % 4][group / 2] |= 1 << (32 * (group % 2) + HALO + x % SIDE);
        self.occupied.insert(tile);
        (tile.0 - 1..=tile.0 + 1).for_each(|x| self.awake.add(x, 7 << (tile.1 - 1)));
        true
    }

    /// The words that hold a tile's cells, by row in a group and then by place in the tile.
    #[inline(always)]
    fn words(&self, (x, y): Tile) -> [[u64; 4]; 4] {
        self.columns[x].each_ref().map(|rows| {
            let words = &rows[WORDS_IN_A_TILE * y..][..4];
            std::array::from_fn(|nth| words[nth] & INSIDE[nth])
        })
    }

    pub(in crate::automata::life) fn population(&self, tiles: impl Iterator<Item = Tile>) -> u32 {
        InstructionSet::fastest().run_plain(
            #[inline(always)]
            || {
                let mut population = 0;
                for tile in tiles {
                    for word in self.words(tile).as_flattened() {
                        population += word.count_ones();
                    }
                }
                population
            },
        )
    }

    pub(in crate::automata::life) fn list(&self, tile: Tile, cells: &mut Vec<Point>) {
        let corner = Self::corner(tile);
        for (nth, &word) in self.words(tile).as_flattened().iter().enumerate() {
            cells.extend(bits(word).map(|bit| {
                let (x, y) = (bit % 32, 8 * (nth % 4) + 4 * (bit / 32) + nth / 4);
                Point::new(corner.x + (x - HALO) as i64, corner.y + (y - HALO) as i64)
            }));
        }
    }

    #[inline(always)]
    fn step<V: Lanes>(&mut self, logic: &impl Logic, functions: &mut Functions) {
        let (inside, mut count) = (V::Four::load(&INSIDE), 0);
        for x in bits(std::mem::take(&mut self.awake.columns)) {
            let Some([west, middle, east]) = self.columns[x - 1..].first_chunk() else { continue };
            for y in bits(std::mem::take(&mut self.awake.rows[x])) {
                let first = WORDS_IN_A_TILE * y;
                let mut before = [inside; 4];
                for (k, row) in before.iter_mut().enumerate() {
                    *row = V::Four::load(&middle[k][first..])
                        | V::Four::load(&west[k][first..]).shift_right(SIDE as u32)
                            & V::Four::splat(WEST)
                        | V::Four::load(&east[k][first..]).shift_left(SIDE as u32)
                            & V::Four::splat(EAST);
                }
                let after = advance_window(logic, functions, before, HALO);
                let (tile, changes) = &mut self.changes[count];
                *tile = (x, y);
                for k in 0..4 {
                    ((before[k] ^ after[k]) & inside).store(&mut changes[k]);
                }
                count += 1;
            }
        }
        for &((x, y), ref changes) in &self.changes[..count] {
            let (mut changed, mut cells) = (V::Four::splat(0), V::Four::splat(0));
            for (rows, changes) in self.columns[x].iter_mut().zip(changes) {
                let (words, changes) = (&mut rows[WORDS_IN_A_TILE * y..], V::Four::load(changes));
                let row = V::Four::load(words) ^ changes;
                row.store(words);
                (changed, cells) = (changed | changes, cells | row);
            }
            let (mut words, mut own) = ([0; 4], [0; 4]);
            changed.store(&mut words);
            (cells & inside).store(&mut own);
            self.occupied.rows[x] &= !(1 << y);
            self.occupied.add(x, u64::from(own[0] | own[1] | own[2] | own[3] != 0) << y);
            // The first and the last group of rows lie in the halos of the tiles above and below.
            let (top, all, bottom) =
                (words[0], words[0] | words[1] | words[2] | words[3], words[3]);
            for (x, mask) in [(x - 1, WEST << HALO), (x, OWN), (x + 1, EAST >> HALO)] {
                let [top, all, bottom] = [top & mask, all & mask, bottom & mask];
                let rows =
                    u64::from(top != 0) | u64::from(all != 0) << 1 | u64::from(bottom != 0) << 2;
                self.awake.add(x, rows << (y - 1));
            }
        }
    }
}

pub(super) struct TilesJob<'a, L> {
    pub(super) logic: &'a L,
    pub(super) tiles: &'a mut SmallTiles,
    pub(super) steps: u32,
}

impl<L: Logic> Job for TilesJob<'_, L> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u32 {
        let (mut done, functions) = (0, &mut Functions::default());
        while done < self.steps
            && self.tiles.awake.columns != 0
            && !self.tiles.is_awake_at_the_edge()
        {
            self.tiles.step::<V>(self.logic, functions);
            done += 1;
        }
        done
    }
}
