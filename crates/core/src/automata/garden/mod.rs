//! The predator-prey garden: aunts and spiders, or ants and doodlebugs.
//!
//! ```
//! use casimulator_core::automata::garden::Garden;
//!
//! let mut garden = Garden::new(40, 40)?;
//! garden.set_aunt_count(400)?;
//! garden.set_spider_count(80)?;
//! garden.set_spider_starve_time(4)?;
//! garden.step();
//!
//! let spider_in_corner = garden.cell(0, 0).is_some_and(|creature| creature.is_spider());
//! println!("{} aunts, spider in the corner: {spider_in_corner}", garden.aunt_count());
//! # Ok::<(), casimulator_core::base::Error>(())
//! ```

mod automaton;
mod creature;
mod draw;
mod events;
mod neighbourhood;
mod parameters;
mod preset;
mod private_state;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use automaton::kinds;
pub use creature::Creature;
pub use neighbourhood::Neighbourhood;
pub use preset::Preset;

use self::creature::{Habits, Timers};
use self::draw::Colouring;
use self::events::Events;
use self::neighbourhood::{Grid, Place};
use self::tiles::{Tile, tiles_of};
use crate::base::error::counted;
use crate::base::random::{Random, fresh_seed};
use crate::base::{Edges, Error, Extent, Generation, Size, State, limits};
use crate::interface::{Amount, Capabilities, Info};

const EMPTY: State = 0;
const PREY: State = 1;
const PREDATOR: State = 2;

/// A board on which each cell holds at most one creature.
///
/// Its methods say "aunt" for the prey and "spider" for the predator, whichever the preset.
#[derive(Clone, Debug)]
pub struct Garden {
    preset: Preset,
    info: Info,
    grid: Grid,
    /// The tiles in which a large board takes its turns. A small board has none.
    tiles: Vec<Tile>,
    prey: Habits,
    predator: Habits,
    /// How many prey and predators a random start holds.
    start: [Amount; 2],
    colouring: Colouring,
    generation: Generation,
}

impl Garden {
    /// An empty garden for aunts and spiders, with a fresh random seed.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::with_preset(Preset::AuntsAndSpiders, width, height, fresh_seed())
    }

    /// An empty garden. The same seed gives the same run, on every machine.
    pub fn with_preset(preset: Preset, width: u32, height: u32, seed: u64) -> Result<Self, Error> {
        let size = Size { width, height };
        limits::check_board(size, 3)?;
        let spec = preset.spec();
        Ok(Self {
            preset,
            info: Info {
                capabilities: Capabilities {
                    uses_chance: true,
                    has_private_state: true,
                    can_die_out: true,
                    can_end: false,
                    takes_data: false,
                },
                ..Info::new(spec.rule, Extent::Board(size, spec.edges), spec.states())
            },
            grid: Grid::new(size, spec.edges, Random::new(seed)),
            tiles: tiles_of(size),
            prey: spec.prey,
            predator: spec.predator,
            start: spec.start,
            colouring: Colouring::Species,
            generation: 0,
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.grid.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.grid.size.height
    }

    /// The creature in column `x` and row `y`, if there is one.
    pub fn cell(&self, x: u32, y: u32) -> Option<Creature> {
        let index = self.grid.place(x, y)?.index();
        let habits = self.habits(self.grid.states[index])?;
        Some(Creature::new(habits, self.grid.timers[index]))
    }

    /// The creature at (`x`, `y`) and its surroundings, in which it can
    /// [take a turn](Creature::take_turn) of its own.
    pub fn visit(&mut self, x: u32, y: u32) -> Option<(Creature, Neighbourhood<'_>)> {
        let (creature, place) = (self.cell(x, y)?, self.grid.place(x, y)?);
        Some((creature, Neighbourhood::new(&mut self.grid, place)))
    }

    /// The number of prey.
    pub fn aunt_count(&self) -> u64 {
        self.grid.count(PREY)
    }

    /// The number of predators.
    pub fn spider_count(&self) -> u64 {
        self.grid.count(PREDATOR)
    }

    /// Adds or removes prey at random. More than there is room for is an error.
    pub fn set_aunt_count(&mut self, count: u64) -> Result<(), Error> {
        self.set_count(PREY, count)
    }

    /// Adds or removes predators at random. More than there is room for is an error.
    pub fn set_spider_count(&mut self, count: u64) -> Result<(), Error> {
        self.set_count(PREDATOR, count)
    }

    /// Sets the turns between a prey's children, from 1 up.
    pub fn set_aunt_breed_time(&mut self, turns: u8) -> Result<(), Error> {
        self.prey.breed_time = at_least_one(turns)?;
        Ok(())
    }

    /// Sets the turns between a predator's children, from 1 up.
    pub fn set_spider_breed_time(&mut self, turns: u8) -> Result<(), Error> {
        self.predator.breed_time = at_least_one(turns)?;
        Ok(())
    }

    /// Sets the turns without a meal that end a predator, from 1 up.
    pub fn set_spider_starve_time(&mut self, turns: u8) -> Result<(), Error> {
        self.predator.starve_time = at_least_one(turns)?;
        Ok(())
    }

    /// Chooses between wrapping edges and walls.
    pub fn set_edges(&mut self, edges: Edges) -> Result<(), Error> {
        if !matches!(edges, Edges::Wrap | Edges::Walls) {
            return Err(Error::Invalid("a garden's edges wrap or are walls".into()));
        }
        self.grid.edges = edges;
        self.info.extent = Extent::Board(self.grid.size, edges);
        Ok(())
    }

    /// Gives every predator a turn, then every prey, each species in a fresh random order.
    ///
    /// A large garden does so on all cores, with the same result for any number of them.
    pub fn step(&mut self) {
        self.grid.events = Events::default();
        for habits in [self.predator, self.prey] {
            if self.tiles.is_empty() {
                // The list is taken first, so a newborn waits for the next step.
                let mut places = self.grid.places_of(habits.state);
                self.grid.give_turns(habits, &mut places);
            } else {
                // Entering the pool once spares this thread a wait for each colour.
                rayon::scope(|_| self.grid.phase_in_tiles(habits, &self.tiles));
            }
        }
        self.generation += 1;
    }

    fn habits(&self, state: State) -> Option<Habits> {
        [self.prey, self.predator].into_iter().find(|habits| habits.state == state)
    }

    fn set_count(&mut self, state: State, count: u64) -> Result<(), Error> {
        let now = self.grid.count(state);
        let (from, to) = if count > now { (EMPTY, state) } else { (state, EMPTY) };
        let mut places = self.grid.places_of(from);
        let change = count.abs_diff(now);
        if change > places.len() as u64 {
            let name = &self.info.states[usize::from(state)].name;
            let room = now + places.len() as u64;
            return Err(Error::Invalid(format!(
                "{count} {name} are too many: there is room for {room}"
            )));
        }
        for &place in self.grid.random.sample(&mut places, change as usize) {
            self.grid.put(place.index(), to, Timers::default());
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.grid.states.fill(EMPTY);
        self.grid.events = Events::default();
        self.generation = 0;
    }

    fn randomize(&mut self, seed: u64) -> Result<(), Error> {
        let cells = self.grid.size.cells();
        let [prey, mut predators] = self.start.map(|amount| amount.count_of(cells));
        if self.start.iter().map(|amount| amount.percent_of(cells)).sum::<f64>() > 100.0 + 1e-9 {
            let [_, prey_name, predator_name] =
                [EMPTY, PREY, PREDATOR].map(|state| &self.info.states[usize::from(state)].name);
            return Err(Error::Invalid(format!(
                "{prey} {prey_name} and {predators} {predator_name} are too many for {}",
                counted(cells, "cell")
            )));
        }
        // Two shares that fill the board can both be rounded up.
        predators = predators.min(cells - prey);
        self.clear();
        self.grid.random = Random::new(seed);
        let mut places: Vec<Place> = self.grid.places_of(EMPTY);
        let chosen = self.grid.random.sample(&mut places, (prey + predators) as usize);
        for (nth, place) in (0..).zip(chosen) {
            let habits = if nth < prey { self.prey } else { self.predator };
            let ages = if self.preset.spec().starts_at_mixed_ages { habits.breed_time } else { 1 };
            let breed_clock = self.grid.random.below(ages.into()) as u8;
            self.grid.put(place.index(), habits.state, Timers { breed_clock, hunger: 0 });
        }
        Ok(())
    }
}

fn at_least_one(turns: u8) -> Result<u8, Error> {
    match turns {
        0 => Err(Error::Invalid("a breed or starve time must be at least 1".into())),
        _ => Ok(turns),
    }
}
