//! One grain's turn, and all that it can see and do. It reaches other cells only across their
//! sides, never their corners, which is why a wall one cell thick holds, however it slants.

use super::SandParameters;
use super::blast::Blast;
use super::cell::{Cell, Classes, Grain, LIQUIDS, LOOSE, POWDERS, SOLIDS};
use super::dice::Dice;
use super::grid::Way;
use super::material::{EMPTY, Material, Motion};
use super::step::is_awake;
use super::support::may_leave_something_hanging;
use super::table::{Nature, Table, relation};

/// The furthest that a gas goes up or sideways in a turn, unless it has been thrown.
const HOP: u32 = 4;

/// What is the same for every turn of a step.
pub(super) struct Conditions<'a> {
    pub(super) table: &'a Table,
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
    pub(super) blasts: Vec<(usize, Blast)>,
    pub(super) turns: usize,
}

pub(super) struct Turn<'a> {
    pub(super) nature: &'a Nature,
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
    pub(super) conditions: &'a Conditions<'a>,
    deferred: &'a mut Deferred,
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        (cells, grains): (&'a mut [Cell], &'a mut [Grain]),
        origin: usize,
        conditions: &'a Conditions<'a>,
        dice: Dice,
        deferred: &'a mut Deferred,
    ) -> Self {
        let (nature, grain, stride) =
            (&conditions.table[EMPTY], Grain::default(), conditions.stride);
        Self { nature, grain, dice, at: 0, stride, cells, grains, origin, conditions, deferred }
    }

    /// `place` is the cell's column and row, counted from the frame.
    #[inline(always)]
    pub(super) fn take(&mut self, at: usize, place: (usize, usize), has_heat: bool) {
        let (table, nature) = (self.conditions.table, self.nature_of(self.cells[at]));
        self.at = at;
        self.nature = nature;
        self.grain = self.grains[at];
        self.deferred.turns += 1;
        if self.grain.fall == Grain::HELD {
            self.grain.fall = 0;
            return self.end(at);
        }
        if has_heat && (self.grain.heat != 0 || nature.is_never_cool) {
            self.pass_heat();
            // Most warm grains lie still among their own kind.
            if !self.is(nature) || !is_awake(table, self.cells, at, self.stride, false) {
                return self.end(at);
            }
        }
        if nature.acts && self.conditions.settings.has_reactions {
            self.act();
            // A second move could take the grain out of a turn's reach.
            if !self.is(nature) || self.at != at {
                return self.end(at);
            }
        }
        match nature.recipe.motion {
            Motion::Wall | Motion::Fixed => {}
            Motion::Solid => self.topple(),
            Motion::Piles(fastest) => self.tumble(fastest),
            Motion::Flows(pace) => self.flow(pace),
            Motion::Rises(lift) | Motion::Billows(lift) => self.rise(lift, place),
            Motion::Flies => self.glide(),
            Motion::Soars => self.soar(),
            Motion::Crawls(pace) => self.crawl(pace),
            Motion::Swims(pace) => self.swim(pace),
        }
        self.end(at);
    }

    #[inline(always)]
    fn end(&mut self, start: usize) {
        let arrived = u16::from(self.at != start) * Cell::ARRIVED;
        self.cells[self.at] = Cell(self.nature.cell_of(self.grain).0 | arrived);
        self.grains[self.at] = self.grain;
    }

    /// Whether the grain is of this material.
    #[inline(always)]
    pub(super) fn is(&self, nature: &Nature) -> bool {
        std::ptr::eq(self.nature, nature)
    }

    #[inline(always)]
    pub(super) fn is_in(&self, classes: Classes) -> bool {
        self.nature.cell.is_in(classes)
    }

    #[inline(always)]
    pub(super) fn nature_of(&self, cell: Cell) -> &'a Nature {
        &self.conditions.table[cell]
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

    /// The relations that it has to any of its four neighbours.
    #[inline(always)]
    pub(super) fn relations(&self) -> u8 {
        relations_around(self.nature, self.cells, self.at, self.stride)
    }

    /// The ways to the neighbours that it has this relation to, clockwise from the `first` way.
    #[inline(always)]
    pub(super) fn ways_to(&self, relation: u8, first: u32) -> impl Iterator<Item = Way> + use<> {
        let bit = |way: Way| {
            u32::from(self.nature.relation_to(self.neighbour(way)) & relation != 0) << way as u32
        };
        let ways = bit(Way::Up) | bit(Way::Right) | bit(Way::Down) | bit(Way::Left);
        let mut ways = (ways | ways << 4) >> first & 0xf;
        std::iter::from_fn(move || {
            let nth = (ways != 0).then(|| ways.trailing_zeros())?;
            ways &= ways - 1;
            Some(Way::ALL[(first + nth) as usize % 4])
        })
    }

    /// The classes to its left and right.
    #[inline(always)]
    pub(super) fn beside(&self) -> Classes {
        self.neighbour(Way::Left).class() | self.neighbour(Way::Right).class()
    }

    #[inline(always)]
    pub(super) fn outweighs(&self, other: Cell) -> bool {
        self.nature.outweighs(other)
    }

    #[inline(always)]
    fn flies_through(&self, other: Cell) -> bool {
        self.nature.relation_to(other) & relation::THIN != 0
    }

    /// The last cell of a line from the grain, at most `most` long, that is open all the way.
    #[inline(always)]
    pub(super) fn reach(&self, way: Way, most: u32, is_open: impl Fn(Cell) -> bool) -> usize {
        way.reach((self.cells, self.stride), self.at, most, is_open)
    }

    /// Goes up to `most` cells through air.
    #[inline(always)]
    pub(super) fn fly(&mut self, way: Way, most: u32) {
        self.swap_with(self.reach(way, most, |it| self.flies_through(it)));
    }

    /// Like [`fly`](Self::fly) for at most [`HOP`] cells, with no branch, as a gas moves at random.
    #[inline(always)]
    pub(super) fn hop(&mut self, way: Way, most: u32) {
        let step = self.next(0, way);
        let after = |cells: u32| self.at.wrapping_add(step.wrapping_mul(cells as usize));
        let is_open =
            |cells: u32| self.cells.get(after(cells)).is_some_and(|&it| self.flies_through(it));
        let clear = (0..HOP).fold(0, |bits, nth| bits | u32::from(is_open(nth + 1)) << nth);
        self.swap_with(after(clear.trailing_ones().min(most)));
    }

    /// Like [`fly`](Self::fly), but passes moving grains, so that a heap can be thrown at once.
    pub(super) fn leap(&mut self, way: Way, most: u32) {
        let (mut cell, mut landing) = (self.at, self.at);
        for _ in 0..most {
            cell = self.next(cell, way);
            match self.cells[cell] {
                it if self.flies_through(it) => landing = cell,
                it if it.is_in(LOOSE) && it.has(Cell::BUSY) => {}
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
        self.cells[self.at] = Cell(other.0 | (u16::from(other != Cell::EMPTY) * Cell::ARRIVED));
        self.grains[self.at] = self.grains[cell];
        self.cells[cell] = self.nature.cell;
        self.at = cell;
    }

    pub(super) fn put(&mut self, way: Way, material: Material, grain: Grain) {
        self.put_at(self.next(self.at, way), material, grain);
    }

    pub(super) fn put_at(&mut self, cell: usize, material: Material, grain: Grain) {
        let (old, new) = (self.cells[cell], self.conditions.table[material].cell_of(grain));
        if old.is_in(POWDERS) && self.cells[cell - 1].is_in(SOLIDS) && !new.is_in(POWDERS) {
            self.note_gap(cell);
        }
        let arrived = u16::from(material != EMPTY) * Cell::ARRIVED;
        (self.cells[cell], self.grains[cell]) = (Cell(new.0 | arrived), grain);
        if old.is_in(SOLIDS)
            && !new.is_in(SOLIDS)
            && may_leave_something_hanging(self.cells, cell, self.stride)
        {
            self.note_gap(cell);
        }
    }

    /// Changes the grain's material. What was falling goes on falling, and a spark runs on.
    pub(super) fn turn_into(&mut self, material: Material) {
        let (old, new) = (self.nature, &self.conditions.table[material]);
        let mut grain = Grain::new(&mut self.dice);
        if old.cell.is_in(LOOSE | SOLIDS) && new.cell.is_in(SOLIDS | POWDERS | LIQUIDS) {
            // Nothing holds up a liquid that has just set, so it starts to fall.
            let sets = old.cell.is_in(LIQUIDS) && new.cell.is_in(SOLIDS);
            let Grain { fall, drift, .. } = self.grain;
            let (drift, fall) = if sets { (0, fall.max(1)) } else { (drift, fall) };
            grain = grain.moving(drift.into(), fall.into());
        } else if new.recipe.motion == Motion::Soars {
            grain = grain.moving(self.dice.around(12), 0);
        }
        if old.recipe.habits.conducts && new.recipe.habits.conducts {
            grain.set_mood(Grain::CHARGE, self.grain.charge());
        }
        (self.nature, self.grain) = (new, grain);
        self.put_at(self.at, material, grain);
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

    pub(super) fn note_blast(&mut self, blast: Blast) {
        self.deferred.blasts.push((self.origin + self.at, blast));
    }
}

/// The relations of a material to the four neighbours of a cell.
#[inline(always)]
pub(super) fn relations_around(nature: &Nature, cells: &[Cell], at: usize, stride: usize) -> u8 {
    let to = |cell: usize| nature.relation_to(cells[cell]);
    to(at - 1) | to(at + 1) | to(at - stride) | to(at + stride)
}
