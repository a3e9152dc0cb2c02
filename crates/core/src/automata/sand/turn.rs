//! One grain's turn, and all that it can see and do. It reaches other cells only across their
//! sides, never their corners, which is why a wall one cell thick holds, however it slants.

use super::SandParameters;
use super::cell::{Cell, Grain};
use super::dice::Dice;
use super::grid::Way;
use super::material::{Becomes, Material, Motion, ROOM, Set};
use super::step::is_awake;
use super::support::may_leave_something_hanging;

/// The furthest that a gas goes up or sideways in a turn, unless it has been thrown.
const HOP: u32 = 4;

/// What is the same for every turn of a step.
pub(super) struct Conditions {
    pub(super) settings: SandParameters,
    pub(super) stride: usize,
    pub(super) time: u32,
    /// The dice for gusts, which are the same at every step.
    pub(super) gusts: Dice,
}

/// What is left for the end of the step, by indices into the whole grid.
#[derive(Default)]
pub(super) struct Deferred {
    /// Grains at rest that may be pressed out of their place.
    pub(super) pressed: Vec<usize>,
    /// Grains of powder that have fallen on a heap.
    pub(super) impacts: Vec<usize>,
    /// Where something solid may have lost its support.
    pub(super) gaps: Vec<usize>,
    pub(super) blasts: Vec<(usize, Material)>,
    pub(super) turns: usize,
}

pub(super) struct Turn<'a> {
    pub(super) material: Material,
    /// A copy of the grain, which is written back to the grid when the turn ends.
    pub(super) grain: Grain,
    pub(super) dice: Dice,
    /// Where the grain is now.
    pub(super) at: usize,
    pub(super) stride: usize,
    pub(super) cells: &'a mut [Cell],
    pub(super) grains: &'a mut [Grain],
    /// The index in the whole grid of the first of `cells`.
    origin: usize,
    pub(super) conditions: &'a Conditions,
    deferred: &'a mut Deferred,
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        (cells, grains): (&'a mut [Cell], &'a mut [Grain]),
        origin: usize,
        conditions: &'a Conditions,
        dice: Dice,
        deferred: &'a mut Deferred,
    ) -> Self {
        let (material, grain, stride) = (Material::Empty, Grain::default(), conditions.stride);
        Self { material, grain, dice, at: 0, stride, cells, grains, origin, conditions, deferred }
    }

    /// `place` is the cell's column and row, counted from the frame.
    #[inline(always)]
    pub(super) fn take(&mut self, at: usize, place: (usize, usize), has_heat: bool) {
        let material = self.cells[at].material();
        self.at = at;
        self.material = material;
        self.grain = self.grains[at];
        self.deferred.turns += 1;
        let (nature, settings) = (material.nature(), self.conditions.settings);
        if has_heat && (self.grain.heat != 0 || nature.heat.rest != ROOM) {
            self.pass_heat();
            // Most warm grains lie still among their own kind.
            if self.material == material && !is_awake(self.cells, at, self.stride, false) {
                return self.end(at);
            }
        }
        let acts =
            material.is_in(Material::RESTLESS | Material::Metal.bit()) || material.partners() != 0;
        if acts && settings.has_reactions && self.material == material {
            self.act();
        }
        if self.material == material {
            match nature.motion {
                Motion::Fixed => {}
                Motion::Solid => self.topple(),
                Motion::Piles(fastest) => self.tumble(fastest),
                Motion::Flows(pace) => self.flow(pace),
                Motion::Rises(lift) => self.rise(lift, place),
                Motion::Flies => self.glide(),
                Motion::Soars => self.soar(),
                Motion::Crawls => self.crawl(),
            }
        }
        self.end(at);
    }

    #[inline(always)]
    fn end(&mut self, start: usize) {
        let arrived = u8::from(self.at != start) * Cell::ARRIVED;
        self.cells[self.at] = Cell(Cell::of(self.material, self.grain).0 | arrived);
        self.grains[self.at] = self.grain;
    }

    #[inline(always)]
    pub(super) fn next(&self, from: usize, way: Way) -> usize {
        way.from(from, self.stride)
    }

    #[inline(always)]
    pub(super) fn neighbour(&self, way: Way) -> Cell {
        self.cells[self.next(self.at, way)]
    }

    #[inline(always)]
    pub(super) fn grain_at(&self, way: Way) -> Grain {
        self.grains[self.next(self.at, way)]
    }

    #[inline(always)]
    pub(super) fn touching(&self) -> Set {
        touching(self.cells, self.at, self.stride)
    }

    /// The ways to those of its neighbours that are in `set`, clockwise from the `first` way.
    #[inline(always)]
    pub(super) fn ways_to(&self, set: Set, first: u32) -> impl Iterator<Item = Way> + use<> {
        let bit = |way: Way| u32::from(self.neighbour(way).is_in(set)) << way as u32;
        let ways = bit(Way::Up) | bit(Way::Right) | bit(Way::Down) | bit(Way::Left);
        let mut ways = (ways | ways << 4) >> first & 0xf;
        std::iter::from_fn(move || {
            let nth = (ways != 0).then(|| ways.trailing_zeros())?;
            ways &= ways - 1;
            Some(Way::ALL[(first + nth) as usize % 4])
        })
    }

    /// The materials to its left and right.
    #[inline(always)]
    pub(super) fn beside(&self) -> Set {
        self.neighbour(Way::Left).bit() | self.neighbour(Way::Right).bit()
    }

    #[inline(always)]
    pub(super) fn outweighs(&self, other: Cell) -> bool {
        other.is_in(self.material.lighter())
    }

    /// The last cell of a line from the grain, at most `most` long, that is `open` all the way.
    #[inline(always)]
    pub(super) fn reach(&self, way: Way, most: u32, open: Set) -> usize {
        way.reach((self.cells, self.stride), self.at, most, open)
    }

    /// Goes up to `most` cells through air.
    #[inline(always)]
    pub(super) fn fly(&mut self, way: Way, most: u32) {
        self.swap_with(self.reach(way, most, self.material.lighter() & Material::AIR));
    }

    /// Like [`fly`](Self::fly) for at most [`HOP`] cells, with no branch, as a gas moves at random.
    #[inline(always)]
    pub(super) fn hop(&mut self, way: Way, most: u32) {
        let (step, open) = (self.next(0, way), self.material.lighter() & Material::AIR);
        let after = |cells: u32| self.at.wrapping_add(step.wrapping_mul(cells as usize));
        let is_open = |cells: u32| self.cells.get(after(cells)).is_some_and(|it| it.is_in(open));
        let clear = (0..HOP).fold(0, |bits, nth| bits | u32::from(is_open(nth + 1)) << nth);
        self.swap_with(after(clear.trailing_ones().min(most)));
    }

    /// Like [`fly`](Self::fly), but passes moving grains, so that a heap can be thrown at once.
    pub(super) fn leap(&mut self, way: Way, most: u32) {
        let (mut cell, mut landing) = (self.at, self.at);
        for _ in 0..most {
            cell = self.next(cell, way);
            match self.cells[cell] {
                it if it.is_in(self.material.lighter() & Material::AIR) => landing = cell,
                it if it.is_in(Material::LOOSE) && it.has(Cell::BUSY) => {}
                _ => break,
            }
        }
        self.swap_with(landing);
    }

    /// Changes places with a neighbour, if that is lighter.
    #[inline(always)]
    pub(super) fn push(&mut self, way: Way) -> bool {
        let gives_way = self.outweighs(self.neighbour(way));
        if gives_way {
            self.swap_with(self.next(self.at, way));
        }
        gives_way
    }

    #[inline(always)]
    pub(super) fn swap_with(&mut self, cell: usize) {
        // No branch here, since what is there is hard to predict. `cell` may be the grain's own.
        let other = self.cells[cell];
        self.cells[self.at] = Cell(other.0 | (u8::from(other != Cell::EMPTY) * Cell::ARRIVED));
        self.grains[self.at] = self.grains[cell];
        self.cells[cell] = Cell(self.material as u8);
        self.at = cell;
    }

    pub(super) fn put(&mut self, way: Way, material: Material, grain: Grain) {
        self.put_at(self.next(self.at, way), material, grain);
    }

    pub(super) fn put_at(&mut self, cell: usize, material: Material, grain: Grain) {
        let was_solid = self.cells[cell].is_in(Material::SOLIDS);
        let held_a_solid = self.cells[cell].is_in(Material::POWDERS)
            && self.cells[cell - 1].is_in(Material::SOLIDS);
        if held_a_solid && !material.is_in(Material::POWDERS) {
            self.note_gap(cell);
        }
        let arrived = u8::from(material != Material::Empty) * Cell::ARRIVED;
        (self.cells[cell], self.grains[cell]) =
            (Cell(Cell::of(material, grain).0 | arrived), grain);
        if was_solid
            && !material.is_in(Material::SOLIDS)
            && may_leave_something_hanging(self.cells, cell, self.stride)
        {
            self.note_gap(cell);
        }
    }

    /// Changes the grain's material. What was falling goes on falling.
    pub(super) fn turn_into(&mut self, material: Material) {
        let (Grain { fall, drift, .. }, new) = (self.grain, Grain::new(&mut self.dice));
        let keeps_moving = material.is_in(Material::SOLIDS | Material::POWDERS | Material::LIQUIDS)
            && self.material != Material::Shoot;
        (self.material, self.grain) =
            (material, if keeps_moving { new.moving(drift.into(), fall.into()) } else { new });
        self.put_at(self.at, material, self.grain);
    }

    pub(super) fn choose(&mut self, Becomes(one_in, rare, usual): Becomes) -> Material {
        if self.dice.one_in(one_in) { rare } else { usual }
    }

    pub(super) fn note_pressure(&mut self) {
        self.deferred.pressed.push(self.origin + self.at);
    }

    pub(super) fn note_impact(&mut self) {
        self.deferred.impacts.push(self.origin + self.at);
    }

    pub(super) fn note_gap(&mut self, cell: usize) {
        self.deferred.gaps.push(self.origin + cell);
    }

    pub(super) fn note_blast(&mut self) {
        self.deferred.blasts.push((self.origin + self.at, self.material));
    }
}

/// The materials at the four sides of a cell.
#[inline(always)]
pub(super) fn touching(cells: &[Cell], at: usize, stride: usize) -> Set {
    cells[at - 1].bit() | cells[at + 1].bit() | cells[at - stride].bit() | cells[at + stride].bit()
}
