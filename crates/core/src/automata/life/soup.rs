//! Runs soups for a search. A ship that is far from all else leaves the tiles, and is only a place
//! and a speed until it comes near something again. So the cells are exact at every generation.

use std::sync::Arc;

use super::kernel::{InstructionSet, SmallTiles, SoupKernel, TileSet, two_state_kernel};
use super::rule::{Memory, Rule, RuleFamily, Transitions};
use crate::base::{Error, Lattice, Point, Rect};
use crate::interface::{RuleFinder, SoupEnd, SoupRule, SoupRunner};

/// The steps between two checks of the population and for ships.
const CHECK_STEPS: u32 = 8;
/// The longest period of the population that is noticed, and how often it must hold, in checks.
const LONGEST_PERIOD: usize = 32;
const REPEATS: u8 = 4;
const LAST_GENERATION: u32 = 1 << 16;
const MOST_AWAKE_TILES: u32 = 700;
/// The limits on the size of a ship, or of several that fly together.
const MOST_SHIP_TILES: usize = 8;
const MOST_SHIP_CELLS: u32 = 60;

pub(super) fn rule(text: &str, files: &dyn RuleFinder) -> Result<Option<Arc<dyn SoupRule>>, Error> {
    Ok(SearchRule::new(&Rule::find(text, files)?, InstructionSet::fastest())
        .map(|it| Arc::new(it) as _))
}

struct SearchRule {
    transitions: Transitions,
    lattice: Lattice,
    kernel: Arc<dyn SoupKernel>,
}

impl SearchRule {
    fn new(rule: &Rule, instructions: InstructionSet) -> Option<Self> {
        match rule.family {
            RuleFamily::Near { transitions, memory: Memory::None, .. } if !transitions.next(0) => {
                Some(Self {
                    transitions,
                    lattice: rule.lattice(),
                    kernel: two_state_kernel(&transitions, instructions),
                })
            }
            _ => None,
        }
    }
}

impl SoupRule for SearchRule {
    fn next(&self, square: usize) -> bool {
        self.transitions.next(square)
    }

    fn lattice(&self) -> Lattice {
        self.lattice
    }

    fn runner(&self) -> Box<dyn SoupRunner + '_> {
        Box::new(Runner {
            kernel: &*self.kernel,
            tiles: SmallTiles::new(),
            ships: Vec::new(),
            steps: 0,
            is_out_of_reach: false,
        })
    }
}

/// Cells that a step only moves.
struct Ship {
    /// Where the cells would have been at generation 0.
    cells: Vec<Point>,
    area: Rect,
    /// How far the ship moves in a step.
    velocity: Point,
    /// Nothing can touch the ship before this step.
    clear_until: u32,
}

impl Ship {
    fn moved(&self, at: Point, steps: i64) -> Point {
        Point::new(at.x + self.velocity.x * steps, at.y + self.velocity.y * steps)
    }

    fn area_after(&self, steps: u32) -> Rect {
        self.area.moved_to(self.moved(self.area.corner(), steps.into()))
    }
}

struct Runner<'a> {
    kernel: &'a dyn SoupKernel,
    tiles: SmallTiles,
    ships: Vec<Ship>,
    steps: u32,
    is_out_of_reach: bool,
}

impl Runner<'_> {
    fn advance(&mut self, steps: u32) {
        let target = self.steps + steps;
        while self.steps < target && !self.is_out_of_reach {
            while let Some(nth) = self.ships.iter().position(|it| it.clear_until <= self.steps) {
                self.check_ship_path(nth);
            }
            let until = self.ships.iter().fold(target, |until, ship| until.min(ship.clear_until));
            self.kernel.advance_tiles(&mut self.tiles, until - self.steps);
            self.is_out_of_reach |= self.tiles.is_awake_at_the_edge();
            self.steps = until;
        }
    }

    /// Works out how long a ship has a clear run, or else puts it back on the tiles.
    fn check_ship_path(&mut self, nth: usize) {
        let (ship, side) = (&self.ships[nth], SmallTiles::SIDE as u64);
        let area = ship.area_after(self.steps);
        let tiles = self
            .tiles
            .occupied
            .iter()
            .map(|tile| Rect::new(0, 0, side, side).moved_to(SmallTiles::corner(tile)));
        // Ships of the same velocity are left out: only something else can disturb one, and the
        // effects travel no faster through it.
        let ships = self
            .ships
            .iter()
            .filter(|it| it.velocity != ship.velocity)
            .map(|it| it.area_after(self.steps));
        let gap = tiles.chain(ships).map(|other| area.gap_to(other)).min().unwrap_or(1 << 20);
        // Nothing grows faster than a cell in a generation, and no ship is faster either.
        let steps = gap.saturating_sub(2) / u64::from(2 * SmallTiles::STEP);
        if steps > 0 {
            self.ships[nth].clear_until = self.steps + steps as u32;
            return;
        }
        let ship = self.ships.swap_remove(nth);
        for &at in &ship.cells {
            self.is_out_of_reach |= !self.tiles.add(ship.moved(at, self.steps.into()));
        }
    }

    /// The occupied tiles that are connected to `first`, if they could hold nothing but a ship.
    fn small_group(
        &self,
        first: (usize, usize),
        seen: &mut TileSet,
    ) -> Option<Vec<(usize, usize)>> {
        let (mut group, mut length, mut done) = ([first; MOST_SHIP_TILES], 1, 0);
        while done < length {
            for tile in self.tiles.occupied.around(group[done]) {
                if !group[..length].contains(&tile) {
                    if !self.tiles.awake.contains(tile) || seen.contains(tile) {
                        return None;
                    }
                    seen.insert(tile);
                    *group.get_mut(length)? = tile;
                    length += 1;
                }
            }
            done += 1;
        }
        let population = self.tiles.population(group[..length].iter().copied());
        (population <= MOST_SHIP_CELLS).then(|| group[..length].to_vec())
    }

    fn listed(&self, tiles: impl IntoIterator<Item = (usize, usize)>) -> Vec<Point> {
        let mut cells = Vec::with_capacity(64);
        tiles.into_iter().for_each(|tile| self.tiles.list(tile, &mut cells));
        cells
    }

    /// Takes a step, and takes each group of cells that only moved off the tiles, as a ship.
    fn step_and_lift_ships(&mut self) {
        let (mut seen, mut groups) = (TileSet::EMPTY, Vec::new());
        for tile in self.tiles.awake.iter().filter(|&tile| self.tiles.occupied.contains(tile)) {
            if !seen.contains(tile) {
                seen.insert(tile);
                groups.extend(
                    self.small_group(tile, &mut seen)
                        .map(|tiles| (self.listed(tiles.iter().copied()), tiles)),
                );
            }
        }
        self.advance(1);
        for (mut before, tiles) in
            groups.into_iter().filter(|_| !self.is_out_of_reach).collect::<Vec<_>>()
        {
            let first = tiles.iter().flat_map(|&tile| self.tiles.occupied.around(tile)).next();
            let Some(tiles) =
                first.and_then(|it| self.small_group(it, &mut TileSet::EMPTY.clone()))
            else {
                continue;
            };
            let mut after = self.listed(tiles.iter().copied());
            if after.len() != before.len() {
                continue;
            }
            [&mut before, &mut after]
                .into_iter()
                .for_each(|it| it.sort_unstable_by_key(|at| at.in_reading_order()));
            let shift = |(old, new): (&Point, &Point)| Point::new(new.x - old.x, new.y - old.y);
            let velocity = shift((&before[0], &after[0]));
            if velocity != Point::default()
                && before.iter().zip(&after).all(|it| shift(it) == velocity)
            {
                tiles.into_iter().for_each(|tile| self.tiles.empty(tile));
                let mut ship =
                    Ship { cells: Vec::new(), area: Rect::default(), velocity, clear_until: 0 };
                ship.cells =
                    after.iter().map(|&at| ship.moved(at, -i64::from(self.steps))).collect();
                ship.area = Rect::around(ship.cells.iter().copied());
                self.ships.push(ship);
            }
        }
    }
}

impl SoupRunner for Runner<'_> {
    fn start(&mut self, cells: &[Point]) {
        self.tiles.clear();
        self.ships.clear();
        self.steps = 0;
        self.is_out_of_reach = !cells.iter().all(|&at| self.tiles.add(at));
    }

    fn run(&mut self, at_least: u32) -> SoupEnd {
        let (mut earlier, mut repeats) = ([u16::MAX; LONGEST_PERIOD], [0_u8; LONGEST_PERIOD]);
        loop {
            self.advance(CHECK_STEPS - 1);
            if !self.is_out_of_reach {
                self.step_and_lift_ships();
            }
            let awake = self.tiles.awake.len();
            if self.is_out_of_reach || self.generation() > LAST_GENERATION {
                return SoupEnd::OutOfReach;
            } else if awake > MOST_AWAKE_TILES {
                return SoupEnd::Exploding;
            }
            let on_tiles = self.tiles.population(self.tiles.occupied.iter());
            let population =
                self.ships.iter().fold(on_tiles as usize, |sum, it| sum + it.cells.len()) as u16;
            for (repeats, &then) in repeats.iter_mut().zip(&earlier) {
                *repeats = repeats.saturating_add(1) * u8::from(then == population);
            }
            earlier.rotate_right(1);
            earlier[0] = population;
            if self.generation() >= at_least
                && (awake == 0 || repeats.iter().any(|&it| it >= REPEATS))
            {
                return SoupEnd::Quiet;
            }
        }
    }

    fn generation(&self) -> u32 {
        self.steps * SmallTiles::STEP
    }

    fn cells(&self) -> Vec<Point> {
        let mut cells = self.listed(self.tiles.occupied.iter());
        for ship in &self.ships {
            cells.extend(ship.cells.iter().map(|&at| ship.moved(at, self.steps.into())));
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Stop;
    use crate::base::random::Random;
    use crate::catalog::Setup;
    use crate::interface::{Edit, Pattern, RuleSources};

    #[test]
    fn the_cells_are_those_of_the_plane_with_every_instruction_set() {
        let (mut random, mut ships) = (Random::new(1), 0);
        for (name, soups) in [("B3/S23", 60), ("B36/S125", 6), ("B3/S2-i34q", 20), ("B2/S34H", 6)] {
            let rule = Rule::find(name, &RuleSources::default()).unwrap();
            for instructions in InstructionSet::available() {
                let rule = SearchRule::new(&rule, instructions).unwrap();
                let mut runner = Runner {
                    kernel: &*rule.kernel,
                    tiles: SmallTiles::new(),
                    ships: Vec::new(),
                    steps: 0,
                    is_out_of_reach: false,
                };
                for _ in 0..soups {
                    // Two soups far apart, so that the ships of one can come to the other.
                    let places = (0..512).map(|it| {
                        Point::new(it % 16 + it / 256 * 85, it / 16 % 16 + it / 256 * 80)
                    });
                    let soup: Vec<_> = places.filter(|_| random.chance(0.5)).collect();
                    runner.start(&soup);
                    if runner.run(1000) != SoupEnd::Quiet {
                        continue;
                    }
                    let mut plane =
                        Setup::new().rule(name).open(&Pattern::blank()).unwrap().automaton;
                    plane.edit(Edit::Paint(&soup, 1)).unwrap();
                    plane.advance(runner.generation().into(), Stop::NEVER).unwrap();
                    let cells = runner.cells();
                    assert_eq!(plane.census().population(), cells.len() as u128, "{name}");
                    assert!(cells.iter().all(|&at| plane.cell(at) == 1), "{name}");
                    ships += runner.ships.len();
                }
            }
        }
        assert!(ships > 100, "{ships}");
    }
}
