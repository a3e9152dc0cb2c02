//! The plane as tiles that exist only where there is life, and sleep while nothing near them
//! changes. This is the engine for chaos, where HashLife would find nothing to reuse.

mod batch;
mod convert;
mod far;
mod layout;
mod lone;
mod pace;
mod pass;
mod patch_batch;
mod patches;
mod survey;

use rustc_hash::FxHashMap;

pub(in crate::automata::life) use self::convert::TileCopy;
use self::layout::Layout;
use super::anchor::{Anchor, Local};
use crate::automata::life::cycle::Cycle;
use crate::automata::life::kernel::{AnyKernel, COLUMN, HALO, Pass, Strip};
use crate::automata::life::picture_builder::PictureBuilder;
use crate::automata::life::rounds::Rounds;
use crate::automata::life::{Container, Contents};
use crate::base::cells::tree::{LEAF_LEVEL, LEAF_SIDE, paint_at, state_at};
use crate::base::{Error, Generation, Point, Rect, State, Stop, limits};

/// A tile in rows is one column of a strip wide, and a whole number of leaves each way.
const WIDTH: usize = COLUMN;
const HEIGHT: usize = 64;

/// A tile sleeps and wakes in bands as high as a halo.
const BANDS: usize = HEIGHT / HALO;

/// One bit plane of a tile in rows, or as many words of one in patches.
type Rows = [u64; HEIGHT];

/// A tile's column and row, counted in tiles from the anchor.
type TilePlace = [i64; 2];

/// A place in the list of tiles. The first is always empty, and stands for every missing one.
type TileId = u32;
const MISSING: TileId = 0;

/// With fewer tiles a checkpoint is a tree: it is made in hundredths of a second, and is small
/// where the tiles are alike.
const MANY_TILES: usize = if cfg!(test) { 1 << 4 } else { 1 << 12 };

/// A step of patches in so few tiles is too short to be worth a look at the clock or at the stop.
const FEW_TILES: usize = 64;

struct Tile {
    place: TilePlace,
    planes: Box<[Rows]>,
    /// For a tile in patches, the cells on the staggered grid.
    staggered: Box<[Rows]>,
    /// The three by three tiles around this one, in reading order.
    around: [TileId; 9],
    awake: Awake,
    /// For a tile in patches, a bit for each of the next step's that may change.
    awake_patches: u64,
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
    layout: Layout,
    /// The anchor moves with the grid of patches.
    anchor: Anchor,
    is_staggered: bool,
    pub(super) budget: usize,
    pub(super) spare: Spare,
    tiles: Vec<Tile>,
    ids: FxHashMap<TilePlace, TileId>,
    awake: Vec<TileId>,
    /// The pass that the other tiles can sleep through. What one pass left unchanged, another of
    /// the same length will too: all still lifes, and the oscillators whose period divides it.
    awake_for: Option<Pass>,
    /// Whether every patch has to be woken once more, after the step that woke them all.
    is_second_step: bool,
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
    patches: patches::Lists,
}

impl Tiles {
    fn empty(kernel: AnyKernel, anchor: Anchor, budget: usize) -> Self {
        let (layout, mut spare) = (Layout::of(&kernel), Spare::default());
        Self {
            tiles: vec![Tile::empty([0, 0], layout, &mut spare)],
            spare,
            kernel,
            layout,
            is_staggered: false,
            is_second_step: false,
            patches: patches::Lists::default(),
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
        self.tiles.len() * self.layout.bytes_each()
    }

    pub(super) fn into_spare(mut self) -> Spare {
        let cells = self.tiles.into_iter().skip(1).flat_map(|it| [it.planes, it.staggered]);
        self.spare.0.extend(cells.filter(|it| !it.is_empty()));
        self.spare.0.extend(self.outcomes.into_iter().map(|it| it.planes));
        self.spare
    }

    /// Finds the tile, or makes an empty one.
    fn tile_at(&mut self, place: TilePlace) -> Result<TileId, Error> {
        if let Some(&id) = self.ids.get(&place) {
            return Ok(id);
        }
        // The tile must lie on the plane on either grid.
        let (size, stagger) = (self.layout.size(), self.layout.stagger());
        let first =
            self.corner_of(place).map(|it| it - if self.is_staggered { stagger } else { 0 });
        let ends = [first, [0, 1].map(|axis| first[axis] + size[axis] - 1 + stagger)];
        if !ends.into_iter().all(|it| self.anchor.is_on_the_plane(it)) {
            return Err(limits::off_the_plane());
        }
        let has_room = self.bytes() < self.budget;
        let id = TileId::try_from(self.tiles.len())
            .ok()
            .filter(|_| has_room)
            .ok_or_else(|| limits::out_of_memory(self.budget))?;
        let mut tile = Tile::empty(place, self.layout, &mut self.spare);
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

    /// Finds or makes one of the three by three tiles around a tile.
    #[inline(always)]
    fn tile_beside(&mut self, id: TileId, direction: usize) -> Result<TileId, Error> {
        let tile = &self.tiles[id as usize];
        match tile.around[direction] {
            MISSING => self.tile_at(beside(tile.place, direction)),
            other => Ok(other),
        }
    }

    fn sweep_if_due(&mut self) {
        if self.tiles.len() > self.tiles_after_sweep / 2 * 3 + 64 {
            self.sweep();
        }
    }

    /// Drops every tile that is empty now. The next pass must then wake all that it needs.
    fn sweep_afresh(&mut self) {
        self.awake.clear();
        for tile in &mut self.tiles {
            (tile.awake, tile.awake_patches) = (Awake::NONE, 0);
            tile.cells_mut(!self.is_staggered).fill([0; HEIGHT]);
        }
        self.sweep();
    }

    /// Drops the tiles that are empty and asleep. A change beside one creates it again.
    fn sweep(&mut self) {
        let mut kept = 0;
        let new_id = |(nth, tile): (usize, &Tile)| {
            let is_awake = tile.awake.bands != 0 || tile.awake_patches != 0;
            let is_kept =
                nth > 0 && (is_awake || has_cells(&tile.planes) || has_cells(&tile.staggered));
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

    fn corner_of(&self, place: TilePlace) -> Local {
        [0, 1].map(|axis| i128::from(place[axis]) * self.layout.size()[axis])
    }

    /// The place of the tile that holds a leaf, and the leaf's column and row in that tile.
    fn locate(&self, leaf: [i64; 2]) -> (TilePlace, [usize; 2]) {
        let leaves = self.layout.leaves().map(|it| it as i64);
        let place = [0, 1].map(|axis| leaf[axis].div_euclid(leaves[axis]));
        (place, [0, 1].map(|axis| (leaf[axis] - place[axis] * leaves[axis]) as usize))
    }

    /// The leaf that holds a cell, and the cell's column and row in that leaf.
    fn leaf_of(&self, at: Point) -> ([i64; 2], [usize; 2]) {
        let at = self.anchor.local(at);
        (at.map(|it| (it >> LEAF_LEVEL) as i64), at.map(|it| it as usize % LEAF_SIDE))
    }

    /// Takes a pass towards `target`, or more. Returns false if it was stopped half way.
    fn take_a_pass(
        &mut self,
        kernel: &AnyKernel,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        let kernel = match kernel {
            AnyKernel::Near(kernel) => &**kernel,
            AnyKernel::Far(kernel) => return self.advance_far(&**kernel, generation, target, stop),
            AnyKernel::Row(_) => return Err(crate::automata::life::needs_a_bounded_row()),
        };
        let (patches, end) = (kernel.patches(), target.min(*generation + HALO as Generation));
        while *generation < end {
            let mut pass =
                Pass::towards(*generation, target, patches.map_or(HALO, |it| it.stagger()));
            pass.starts_odd &= kernel.alternates();
            let (is_finished, period) = match patches {
                Some(patches) => (self.step_patches((kernel, patches), pass, stop)?, 2),
                None => (self.pass(kernel, pass, stop)?, 1),
            };
            if !is_finished {
                return Ok(false);
            }
            *generation += pass.generations as Generation;
            if self.awake.is_empty() && self.awake_for.is_some() {
                // With every tile asleep, each further period would change nothing.
                let period = (period * pass.generations) as Generation;
                *generation = target - (target - *generation) % period;
            } else if self.awake.len() > FEW_TILES {
                break;
            }
        }
        Ok(true)
    }
}

fn has_cells(words: &[Rows]) -> bool {
    words.as_flattened().iter().fold(0, |any, word| any | word) != 0
}

fn beside([x, y]: TilePlace, direction: usize) -> TilePlace {
    [x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1]
}

impl Tile {
    fn empty(place: TilePlace, layout: Layout, spare: &mut Spare) -> Self {
        let planes = spare.blank(layout.length());
        let staggered =
            if layout.stagger() > 0 { spare.blank(layout.length()) } else { Box::default() };
        Self {
            place,
            planes,
            staggered,
            around: [MISSING; 9],
            awake: Awake::NONE,
            awake_patches: 0,
        }
    }

    #[inline(always)]
    fn cells(&self, is_staggered: bool) -> &[Rows] {
        if is_staggered { &self.staggered } else { &self.planes }
    }

    #[inline(always)]
    fn cells_mut(&mut self, is_staggered: bool) -> &mut Box<[Rows]> {
        if is_staggered { &mut self.staggered } else { &mut self.planes }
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
            if !self.take_a_pass(&kernel, generation, target, stop)? || stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        let (leaf, [x, y]) = self.leaf_of(at);
        let (place, leaf) = self.locate(leaf);
        let tile = &self.tiles[self.ids.get(&place).copied().unwrap_or(MISSING) as usize];
        state_at(&self.layout.read(tile.cells(self.is_staggered), leaf), x, y)
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        let cells: Vec<_> = cells.iter().map(|&at| self.leaf_of(at)).collect();
        let leaves = cells.chunk_by(|a, b| a.0 == b.0);
        // Every tile is made first, so that a refusal changes no cell.
        let ids: Vec<_> = leaves
            .clone()
            .map(|it| self.tile_at(self.locate(it[0].0).0))
            .collect::<Result<_, _>>()?;
        for (cells, id) in leaves.zip(ids) {
            let place = self.locate(cells[0].0).1;
            let tile = self.tiles[id as usize].cells_mut(self.is_staggered);
            let mut leaf = self.layout.read(tile, place);
            cells.iter().for_each(|&(_, [x, y])| paint_at(&mut leaf, x, y, state));
            self.layout.write(tile, place, &leaf);
        }
        self.awake_for = None;
        self.rounds.start_over();
        self.cycle = Cycle::default();
        if state == 0 {
            self.sweep_afresh();
        }
        Ok(())
    }

    fn census(&self) -> Vec<u128> {
        self.count_states()
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        self.draw_tiles(builder);
    }

    fn area(&self) -> Rect {
        self.extremes().map(|corners| self.anchor.rect(corners)).unwrap_or_default()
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
