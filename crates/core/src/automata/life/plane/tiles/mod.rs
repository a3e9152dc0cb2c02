//! The plane as tiles that exist only where there is life, and sleep while nothing near them
//! changes. This is the engine for chaos, where HashLife would find nothing to reuse.

mod batch;
mod convert;
mod far;
mod pass;

use rustc_hash::FxHashMap;

pub(in crate::automata::life) use self::convert::TileCopy;
use super::anchor::{Anchor, Local};
use crate::automata::life::cycle::Cycle;
use crate::automata::life::kernel::{AnyKernel, COLUMN, HALO, InstructionSet, Pass, Strip};
use crate::automata::life::picture_builder::PictureBuilder;
use crate::automata::life::rounds::Rounds;
use crate::automata::life::{Container, Contents, tally};
use crate::base::{Error, Generation, Point, Rect, State, Stop, limits};

/// A tile is one column of a strip wide, and a whole number of leaves each way.
const WIDTH: usize = COLUMN;
const HEIGHT: usize = 64;
const SIZE: [i128; 2] = [WIDTH as i128, HEIGHT as i128];

/// A tile sleeps and wakes in bands as high as a halo.
const BANDS: usize = HEIGHT / HALO;

/// One bit plane of a tile. The cells sit in the middle of each word, where a strip has them.
type Rows = [u64; HEIGHT];

/// A tile's column and row, counted in tiles from the anchor.
type TilePlace = [i64; 2];

/// A place in the list of tiles. The first is always empty, and stands for every missing one.
type TileId = u32;
const MISSING: TileId = 0;

/// With fewer tiles a checkpoint is a tree: it is made in hundredths of a second, and is small
/// where the tiles are alike.
const MANY_TILES: usize = if cfg!(test) { 1 << 4 } else { 1 << 12 };

struct Tile {
    place: TilePlace,
    planes: Box<[Rows]>,
    /// The three by three tiles around this one, in reading order.
    around: [TileId; 9],
    awake: Awake,
}

/// The cells of a tile that may change: those of these bands, at these places across.
#[derive(Clone, Copy)]
struct Awake {
    bands: u8,
    across: u64,
}

impl Awake {
    const NONE: Self = Self { bands: 0, across: 0 };

    /// The awake bands and those next to them. Bit 0 is for the last band of the tile above.
    #[inline(always)]
    fn with_halo(self) -> u16 {
        let bands = u16::from(self.bands);
        bands | bands << 1 | bands << 2
    }
}

/// The memory of earlier tiles, for later ones. If it were freed, the allocator would keep it for
/// the thread that made it, and tiles that are made on another thread would take as much again.
#[derive(Default)]
pub(super) struct Spare(Vec<Box<[Rows]>>);

impl Spare {
    fn blank(&mut self, planes: usize) -> Box<[Rows]> {
        let Some(mut used) = self.0.pop() else { return vec![[0; HEIGHT]; planes].into() };
        used.fill([0; HEIGHT]);
        used
    }
}

pub(super) struct Tiles {
    kernel: AnyKernel,
    anchor: Anchor,
    pub(super) budget: usize,
    pub(super) spare: Spare,
    tiles: Vec<Tile>,
    ids: FxHashMap<TilePlace, TileId>,
    awake: Vec<TileId>,
    /// The pass that the other tiles can sleep through. What one pass left unchanged, another of
    /// the same length will too: all still lifes, and the oscillators whose period divides it.
    awake_for: Option<Pass>,
    tiles_after_sweep: usize,
    rounds: Rounds,
    far: far::FarPass,
    /// HashLife cannot run a kernel that reaches far, so the tiles then look for cycles themselves.
    cycle: Cycle<u64>,
    /// Room for a pass to work in.
    advanced: Vec<TileId>,
    order: Vec<u64>,
    outcomes: Vec<batch::Outcome>,
    strip: Strip,
}

impl Tiles {
    /// The bytes that a tile takes: its cells twice, its links and its entry in the map.
    fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Rows>() + 256
    }

    fn empty(kernel: AnyKernel, anchor: Anchor, budget: usize) -> Self {
        let mut spare = Spare::default();
        Self {
            tiles: vec![Tile::empty([0, 0], spare.blank(kernel.planes()))],
            spare,
            kernel,
            anchor,
            budget,
            ids: FxHashMap::default(),
            awake: Vec::new(),
            awake_for: None,
            rounds: Rounds::default(),
            far: far::FarPass::default(),
            cycle: Cycle::default(),
            advanced: Vec::new(),
            order: Vec::new(),
            tiles_after_sweep: 0,
            outcomes: Vec::new(),
            strip: Strip::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.tiles.len() * Self::bytes_each(self.kernel.planes())
    }

    pub(super) fn into_spare(mut self) -> Spare {
        self.spare.0.extend(self.tiles.into_iter().skip(1).map(|it| it.planes));
        self.spare.0.extend(self.outcomes.into_iter().map(|it| it.planes));
        self.spare
    }

    /// Finds the tile, or makes an empty one.
    fn tile_at(&mut self, place: TilePlace) -> Result<TileId, Error> {
        if let Some(&id) = self.ids.get(&place) {
            return Ok(id);
        }
        let mut tile = Tile::empty(place, self.spare.blank(self.kernel.planes()));
        let far_corner = [0, 1].map(|axis| tile.corner()[axis] + SIZE[axis] - 1);
        if !self.anchor.is_on_the_plane(tile.corner()) || !self.anchor.is_on_the_plane(far_corner) {
            return Err(limits::off_the_plane());
        }
        let has_room = self.bytes() < self.budget;
        let id = TileId::try_from(self.tiles.len())
            .ok()
            .filter(|_| has_room)
            .ok_or_else(|| limits::out_of_memory(self.budget))?;
        for direction in 0..9 {
            if let Some(&other) = self.ids.get(&beside(place, direction)) {
                tile.around[direction] = other;
                self.tiles[other as usize].around[8 - direction] = id;
            }
        }
        tile.around[4] = id;
        self.ids.insert(place, id);
        self.tiles.push(tile);
        Ok(id)
    }

    /// Drops the tiles that are empty and asleep. A change beside one creates it again.
    fn sweep(&mut self) {
        let mut kept = 0;
        let new_id = |(nth, tile): (usize, &Tile)| {
            let is_kept = nth > 0 && (tile.awake.bands != 0 || tile.columns() != 0);
            kept += TileId::from(is_kept);
            if is_kept { kept } else { MISSING }
        };
        let new_ids: Vec<TileId> = self.tiles.iter().enumerate().map(new_id).collect();
        let mut fates = new_ids.iter().enumerate();
        self.tiles.retain(|_| fates.next().is_some_and(|(nth, &id)| nth == 0 || id != MISSING));
        let links = self.tiles.iter_mut().flat_map(|tile| &mut tile.around);
        links
            .chain(&mut self.awake)
            .chain(self.ids.values_mut())
            .for_each(|id| *id = new_ids[*id as usize]);
        self.ids.retain(|_, id| *id != MISSING);
        self.tiles_after_sweep = self.tiles.len();
    }

    /// The tile's place, and the cell's bit and row in it.
    fn locate(&self, at: Point) -> (TilePlace, usize, usize) {
        let at = self.anchor.local(at);
        let [x, y] = [0, 1].map(|axis| at[axis].rem_euclid(SIZE[axis]) as usize);
        ([0, 1].map(|axis| at[axis].div_euclid(SIZE[axis]) as i64), HALO + x, y)
    }
}

fn beside([x, y]: TilePlace, direction: usize) -> TilePlace {
    [x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1]
}

impl Tile {
    fn empty(place: TilePlace, planes: Box<[Rows]>) -> Self {
        Self { place, planes, around: [MISSING; 9], awake: Awake::NONE }
    }

    fn corner(&self) -> Local {
        [0, 1].map(|axis| i128::from(self.place[axis]) * SIZE[axis])
    }

    /// A bit for each column that has a live cell.
    fn columns(&self) -> u64 {
        self.planes.as_flattened().iter().fold(0, |columns, row| columns | row)
    }

    /// Visits each row, as a word for each bit plane with the first cell in bit 0.
    #[inline]
    fn for_each_row(&self, mut visit: impl FnMut(usize, &[u64])) {
        let mut words = [0; State::BITS as usize];
        for y in 0..HEIGHT {
            words.iter_mut().zip(&self.planes).for_each(|(word, rows)| *word = rows[y] >> HALO);
            visit(y, &words[..self.planes.len()]);
        }
    }

    /// The first and the last live column and row.
    fn extremes(&self) -> Option<[Local; 2]> {
        let columns = Some(self.columns() >> HALO).filter(|&columns| columns != 0)?;
        let is_live = |&y: &usize| self.planes.iter().any(|rows| rows[y] != 0);
        let (top, bottom) = ((0..HEIGHT).find(is_live)?, (0..HEIGHT).rfind(is_live)?);
        let at =
            |x: u32, y: usize| [self.corner()[0] + i128::from(x), self.corner()[1] + y as i128];
        Some([at(columns.trailing_zeros(), top), at(columns.ilog2(), bottom)])
    }
}

impl Container for Tiles {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let kernel = self.kernel.clone();
        while *generation < target {
            match &kernel {
                AnyKernel::Near(kernel) => {
                    let mut pass = Pass::towards(*generation, target, HALO);
                    pass.starts_odd &= kernel.alternates();
                    if !self.pass(&**kernel, pass, stop)? {
                        break;
                    }
                    *generation += pass.generations as Generation;
                    if self.awake.is_empty() && self.awake_for.is_some() {
                        // With every tile asleep, each further pass would change nothing.
                        *generation =
                            target - (target - *generation) % pass.generations as Generation;
                    }
                }
                AnyKernel::Far(kernel) => {
                    if !self.far_pass(&**kernel, *generation, stop)? {
                        break;
                    }
                    *generation = if self.ids.is_empty() { target } else { *generation + 1 };
                    self.skip_cycles(generation, target);
                }
                AnyKernel::Row(_) => return Err(crate::automata::life::needs_a_bounded_row()),
            }
            if stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        let (place, bit, y) = self.locate(at);
        let tile = &self.tiles[self.ids.get(&place).copied().unwrap_or(MISSING) as usize];
        tile.planes.iter().rev().fold(0, |state, rows| state << 1 | (rows[y] >> bit & 1) as State)
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        // Every tile is made first, so that a refusal changes no cell.
        let ids: Vec<_> =
            cells.iter().map(|&at| self.tile_at(self.locate(at).0)).collect::<Result<_, _>>()?;
        for (&at, id) in cells.iter().zip(ids) {
            let (_, bit, y) = self.locate(at);
            for (plane, rows) in self.tiles[id as usize].planes.iter_mut().enumerate() {
                rows[y] = rows[y] & !(1 << bit) | u64::from(state >> plane & 1) << bit;
            }
        }
        self.awake_for = None;
        self.rounds.start_over();
        self.cycle = Cycle::default();
        Ok(())
    }

    fn census(&self) -> Vec<u128> {
        let mut counts = vec![0; (1 << self.kernel.planes()) - 1];
        InstructionSet::fastest().run_plain(
            #[inline(always)]
            || {
                for tile in &self.tiles {
                    match &tile.planes[..] {
                        [alive] => {
                            counts[0] +=
                                u128::from(alive.iter().map(|row| row.count_ones()).sum::<u32>())
                        }
                        _ => tile.for_each_row(|_, planes| tally(planes, 1, &mut counts)),
                    }
                }
            },
        );
        counts
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        let area = builder.area();
        for tile in self
            .tiles
            .iter()
            .filter(|tile| self.anchor.overlaps(tile.corner(), HEIGHT as i128, area))
        {
            let corner = self.anchor.point(tile.corner());
            match &tile.planes[..] {
                [alive] => builder.add_rows(corner, alive.iter().map(|row| row >> HALO)),
                _ => tile.for_each_row(|y, planes| {
                    builder.add_bits(Point::new(corner.x, corner.y + y as i64), planes)
                }),
            }
        }
    }

    fn area(&self) -> Rect {
        let around_both = |[first, last]: [Local; 2], [other_first, other_last]: [Local; 2]| {
            [
                [0, 1].map(|axis| first[axis].min(other_first[axis])),
                [0, 1].map(|axis| last[axis].max(other_last[axis])),
            ]
        };
        let extremes = self.tiles.iter().filter_map(Tile::extremes).reduce(around_both);
        extremes.map(|corners| self.anchor.rect(corners)).unwrap_or_default()
    }

    fn contents(&self) -> Result<Contents, Error> {
        self.to_hashlife()?.contents()
    }

    fn checkpoint(&self) -> Result<Contents, Error> {
        match self.tiles.len() {
            ..MANY_TILES => self.contents(),
            _ => Ok(Contents::Tiles(self.copy().into())),
        }
    }
}
