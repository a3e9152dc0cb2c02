//! What grains do under the weight of others. Falling alone moves only the skin of a heap, and
//! would leave cliffs of sand and of water standing for many seconds. Pressure carries far, so it
//! is first looked for on the whole grid, by any thread, and then carried out in order.

use super::cell::{AIR, Cell, POWDERS};
use super::dice::Dice;
use super::grid::{Grid, Way};
use super::material::{Material, Motion};
use super::motion::with_drift;
use super::table::Table;
use super::turn::Deferred;

/// How far pressure carries in one direction, in cells.
const FURTHEST: u32 = 600;

/// Grains of a material that are pressed out of a cell's side or top.
pub(super) struct Flow {
    material: Material,
    outlet: usize,
    way: Way,
    kind: FlowKind,
    dice: Dice,
}

enum FlowKind {
    /// So many more grains of the row follow the first by a cell.
    Slump(usize),
    /// Up to `most` grains come from the surface at `source`, and go on at `speed`.
    Draw { source: usize, most: usize, speed: u8 },
}

pub(super) fn find_all(grid: &Grid, deferred: &Deferred, dice: Dice) -> Vec<Flow> {
    let search = |&at: &usize| Search { grid, at, own: grid.material(at), dice: dice.at(at) };
    let slides = deferred.impacts.iter().map(search).filter_map(Search::slide);
    deferred.pressed.iter().map(search).filter_map(Search::flow).chain(slides).collect()
}

struct Search<'a> {
    grid: &'a Grid,
    at: usize,
    own: Material,
    dice: Dice,
}

impl Search<'_> {
    fn flow(mut self) -> Option<Flow> {
        let (material, nature) = (self.own, self.grid.nature(self.at));
        let (way, kind) = match nature.recipe.motion {
            Motion::Piles(_) => self.slump()?,
            Motion::Flows(pace) => match self.open_side(|it| nature.outweighs(it)) {
                Some(heading) => self.flow_sideways(heading, pace)?,
                None => self.flow_up(pace)?,
            },
            _ => return None,
        };
        Some(Flow { material, outlet: self.at, way, kind, dice: self.dice })
    }

    /// What falls on a steep heap goes straight to its side. By rolling alone, a few grains a step
    /// would get away, and a stream would stack up to a spire.
    fn slide(mut self) -> Option<Flow> {
        let (material, stride) = (self.grid.material(self.at), self.grid.stride);
        let bottom = self.through_own(self.at, Way::Down, FURTHEST);
        // What runs through a neck is no heap.
        let stands = !self.grid.cells[bottom + 1].is_in(AIR);
        let depth = bottom - self.at;
        if !stands || !self.grid.cells[self.at].is_in(POWDERS) {
            return None;
        }
        (0..3).find_map(|_| {
            let (down, way) = (self.dice.below(depth as u32) + 1, Way::of(self.dice.sign()));
            let outlet = self.through_own(self.at + down as usize, way, down * 3 / 4);
            self.grid.cells[way.from(outlet, stride)].is_in(AIR).then(|| {
                let source = self.through_own(self.at, Way::Up, 8);
                let kind = FlowKind::Draw { source, most: 1, speed: 14 };
                Flow { material, outlet, way, kind, dice: self.dice }
            })
        })
    }

    /// Where a heap is steeper than it can stand, a row of it is squeezed out by a cell.
    fn slump(&mut self) -> Option<(Way, FlowKind)> {
        let (heading, scale) = (self.open_side(|it| it.is_in(AIR))?, 1 << self.dice.below(7));
        let most = scale + self.dice.below(scale);
        let foot = self.through_own(self.at, Way::of(-heading), most);
        let length = foot.abs_diff(self.at) / self.grid.stride;
        let too_high = length * 3 / 2 + 3;
        let is_steep =
            length > 0 && foot - self.through_own(foot, Way::Up, too_high as u32) == too_high;
        is_steep.then_some((Way::of(heading), FlowKind::Slump(length)))
    }

    /// A liquid that is open at the side draws grains there from higher up.
    fn flow_sideways(&mut self, heading: i8, pace: u8) -> Option<(Way, FlowKind)> {
        let depth = self.dice.below(4);
        self.draw(depth, Way::of(-heading), pace, 5 * pace).map(|kind| (Way::of(heading), kind))
    }

    /// A surface rises if it is joined to a higher one, even by a pipe along the bottom.
    fn flow_up(&mut self, pace: u8) -> Option<(Way, FlowKind)> {
        let depth = self.through_own(self.at, Way::Down, FURTHEST) - self.at;
        let (depth, side) = (self.dice.below(4 * depth as u32), Way::of(self.dice.sign()));
        self.draw(depth, side, pace / 2, 0).map(|kind| (Way::Up, kind))
    }

    /// Searches down, along and then up through the liquid. A higher surface gives more grains.
    fn draw(&mut self, depth: u32, side: Way, most: u8, speed: u8) -> Option<FlowKind> {
        let (stride, below) = (self.grid.stride, self.through_own(self.at, Way::Down, depth));
        // Half of the time an open side searches only near by, which costs little.
        let furthest = FURTHEST >> (4 * u32::from(speed > 0) * self.dice.below(2));
        let width = self.through_own(below, side, furthest).abs_diff(below) / stride;
        let along = self.dice.below(width as u32 + 1) as usize * stride;
        let foot = if side == Way::Left { below - along } else { below + along };
        let source = self.through_own(foot, Way::Up, FURTHEST);
        let head = (self.at % stride).checked_sub(source % stride).filter(|&head| head > 0)?;
        let most = ((head + 24 + self.dice.below(24) as usize) / 24).min(most.into());
        Some(FlowKind::Draw { source, most, speed })
    }

    fn through_own(&self, from: usize, way: Way, most: u32) -> usize {
        way.reach((&self.grid.cells, self.grid.stride), from, most, |it| it.material() == self.own)
    }

    /// The heading of a side that is open.
    fn open_side(&mut self, is_open: impl Fn(Cell) -> bool) -> Option<i8> {
        let (first, Grid { cells, stride, .. }) = (self.dice.sign(), self.grid);
        [first, -first].into_iter().find(|&to| is_open(cells[Way::of(to).from(self.at, *stride)]))
    }
}

impl Flow {
    /// Earlier flows may have changed the cells, so all is checked again.
    pub(super) fn apply(&self, grid: &mut Grid, table: &Table) {
        let (stride, own, nature) = (grid.stride, self.material, &table[self.material]);
        let (mut exit, mut dice) = (self.way.from(self.outlet, stride), self.dice);
        let (opening, heading) = (grid.cells[exit], if self.way == Way::Left { -1 } else { 1 });
        if grid.material(self.outlet) != own || !nature.outweighs(opening) {
            return;
        }
        match self.kind {
            FlowKind::Slump(length) => {
                let inward = if self.way == Way::Left { Way::Right } else { Way::Left };
                grid.put(
                    self.outlet,
                    self.material,
                    with_drift(grid.grains[self.outlet], heading, 16, &mut dice),
                );
                for _ in 0..=length {
                    let behind = inward.from(exit, stride);
                    if grid.material(behind) != own {
                        break;
                    }
                    grid.swap(std::mem::replace(&mut exit, behind), behind);
                }
            }
            FlowKind::Draw { mut source, most, speed } => {
                // Others may have drawn from the same place.
                source = Way::Down
                    .reach((&grid.cells, stride), source - 1, 4, |it| nature.outweighs(it))
                    + 1;
                let cover = grid.cells[source - 1];
                // Unless the outlet matches the cover, oil or fire would jump through the liquid.
                if !nature.outweighs(cover)
                    || opening != Cell::EMPTY && opening.material() != cover.material()
                {
                    return;
                }
                for source in source..source + most {
                    // No grain is ever taken higher or level, so a pool comes to rest.
                    let is_lower = exit % stride > source % stride;
                    if !is_lower
                        || grid.material(source) != own
                        || grid.material(exit) != opening.material()
                    {
                        break;
                    }
                    grid.swap(source, exit);
                    if speed > 0 {
                        grid.put(
                            exit,
                            self.material,
                            with_drift(grid.grains[exit], heading, speed, &mut dice),
                        );
                    }
                    exit = self.way.from(exit, stride);
                }
            }
        }
    }
}
