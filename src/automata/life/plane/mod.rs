//! The infinite plane. It has two engines, and finds the faster by timing them on the real run.

mod anchor;
mod hashlife;
mod race;
mod tiles;

use std::time::Instant;

use self::hashlife::HashLife;
use self::race::Race;
use self::tiles::Tiles;
use super::kernel::{AnyKernel, HALO};
use super::picture_builder::PictureBuilder;
use super::{Container, Contents};
use crate::base::cells::Cells;
use crate::base::{Error, Generation, Point, Rect, State, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Automatic,
    Tiles,
    HashLife,
}

impl Choice {
    pub(super) const ALL: [Self; 3] = [Self::Automatic, Self::Tiles, Self::HashLife];
    pub(super) const NAMES: &[&str; 3] = &["auto", "tiles", "hashlife"];
}

/// In seconds. A try of the tiles cannot be stopped, so it starts no more passes after this.
const LONGEST_TRY: f64 = 0.015;

enum Engine {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

pub(super) struct Plane {
    kernel: AnyKernel,
    choice: Choice,
    budget: usize,
    engine: Engine,
    /// While the tiles run, a HashLife that may be back keeps what it has learnt.
    benched: Option<Box<HashLife>>,
    /// The most that the tiles have taken. They are small, so the allocator keeps their memory.
    tiles_peak: usize,
    race: Race,
}

impl Plane {
    pub(super) fn new(
        cells: &Cells,
        kernel: AnyKernel,
        choice: Choice,
        budget: usize,
    ) -> Result<Self, Error> {
        let choice = if matches!(kernel, AnyKernel::Near(_)) { choice } else { Choice::Tiles };
        // Any pattern can start in HashLife, which takes its tree as it is.
        let life = HashLife::from_cells(cells, kernel.clone(), budget)?;
        let engine = match choice {
            Choice::Tiles => {
                Engine::Tiles(Box::new(Tiles::from_hashlife(&life, kernel.clone(), budget)?))
            }
            _ => Engine::HashLife(Box::new(life)),
        };
        Ok(Self {
            kernel,
            choice,
            budget,
            engine,
            benched: None,
            tiles_peak: 0,
            race: Race::default(),
        })
    }

    fn engine(&self) -> &dyn Container {
        match &self.engine {
            Engine::Tiles(tiles) => &**tiles,
            Engine::HashLife(life) => &**life,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Container {
        match &mut self.engine {
            Engine::Tiles(tiles) => &mut **tiles,
            Engine::HashLife(life) => &mut **life,
        }
    }

    /// For a moment there are two engines, so a newcomer gets what the other leaves, or else a sliver.
    fn left_by(budget: usize, bytes: usize) -> usize {
        budget.saturating_sub(bytes).max(budget / 16)
    }

    /// Moves the cells to the other engine. After an error they are where they were.
    pub(super) fn switch(&mut self) -> Result<(), Error> {
        match &mut self.engine {
            Engine::HashLife(life) => {
                if life.bytes() > self.budget / 2 {
                    life.forget();
                }
                let room = Self::left_by(self.budget, life.bytes());
                let tiles = Tiles::from_hashlife(life, self.kernel.clone(), room)?;
                self.put_in_charge(tiles);
            }
            Engine::Tiles(tiles) => {
                self.tiles_peak = self.tiles_peak.max(tiles.bytes());
                let room = Self::left_by(self.budget, self.tiles_peak);
                tiles.budget = self.budget;
                let returning = self.benched.take().and_then(|mut life| {
                    life.budget = room;
                    life.take_over(tiles).is_ok().then_some(life)
                });
                let life = returning
                    .map_or_else(|| HashLife::from_tiles(tiles, room).map(Box::new), Ok)?;
                self.engine = Engine::HashLife(life);
                self.race.note_switch(true);
            }
        }
        Ok(())
    }

    fn put_in_charge(&mut self, mut tiles: Tiles) {
        self.race.note_switch(false);
        // Both together must leave the tiles room to grow.
        let held = match &self.engine {
            Engine::HashLife(life) if !self.race.is_hopeless() => Some(life.bytes()),
            _ => None,
        };
        let held = held.filter(|held| held + 2 * tiles.bytes() < self.budget);
        tiles.budget = self.budget - held.unwrap_or(0);
        if let Engine::HashLife(life) =
            std::mem::replace(&mut self.engine, Engine::Tiles(Box::new(tiles)))
        {
            self.benched = held.map(|_| life);
        }
    }

    /// Times a few passes of the tiles on a copy. Returns the copy and how far it has got.
    fn try_tiles(
        &mut self,
        generation: Generation,
        step: Generation,
    ) -> Option<(Tiles, Generation)> {
        let (Engine::HashLife(life), AnyKernel::Near(kernel)) = (&self.engine, &self.kernel) else {
            return None;
        };
        self.race.note_look();
        if !self.race.are_tiles_worth_a_try(life.leaves_in_tiles(), kernel.cost() as f64) {
            return None;
        }
        let (room, first) = (Self::left_by(self.budget, life.bytes()), Instant::now());
        let mut tiles = Tiles::from_hashlife(life, self.kernel.clone(), room).ok()?;
        self.tiles_peak = self.tiles_peak.max(tiles.bytes());
        // The first pass wakes everything, and the next few find the caches cold.
        let (pass, mut reached, mut rate) = (step.min(HALO as Generation), generation, 0.0);
        for passes in [1, 1, 2, 4, 8, 16, 32, 64] {
            let (started, target) = (Instant::now(), reached + passes * pass);
            let rate_now = || (passes * pass) as f64 / started.elapsed().as_secs_f64().max(1e-9);
            let hopeless = self.race.hashlife_rate() / 8.0;
            tiles.advance(&mut reached, target, Stop::when(&|| rate_now() < hopeless)).ok()?;
            rate = rate_now().max(rate);
            let is_late =
                first.elapsed().as_secs_f64() > (self.race.slice() / 8.0).min(LONGEST_TRY);
            if reached < target || reached > generation + pass && is_late {
                break;
            }
        }
        self.tiles_peak = self.tiles_peak.max(tiles.bytes());
        self.race.note_try(rate, first.elapsed().as_secs_f64());
        Some((tiles, reached))
    }

    /// Runs the engine in charge for a while, and then perhaps changes it.
    fn take_a_turn(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let (started, before, slice) = (Instant::now(), *generation, self.race.slice());
        let took = || started.elapsed().as_secs_f64().max(1e-9);
        let is_over = || took() >= slice || stop.is_raised();
        match &mut self.engine {
            Engine::HashLife(life) => {
                let step = life.next_step(target - before);
                life.advance(generation, before + step, Stop::when(&is_over))?;
                self.race.note_step(step, *generation == before + step, took());
                if life.is_store_away() {
                    // The tiles would be given memory that the other thread still holds.
                    return Ok(());
                }
                let remaining = target - *generation;
                let step = if remaining > 0 { life.next_step(remaining) } else { step };
                let should_leave = |race: &Race| race.should_leave_hashlife(step, remaining);
                let looks = self.race.is_time_to_look()
                    || should_leave(&self.race) && !self.race.has_just_looked();
                let tried = looks.then(|| self.try_tiles(*generation, step)).flatten();
                match tried.filter(|&(_, reached)| reached <= target) {
                    _ if !should_leave(&self.race) => {}
                    Some((tiles, reached)) => {
                        self.put_in_charge(tiles);
                        *generation = reached;
                    }
                    _ if self.switch().is_err() => self.race.note_look(),
                    _ => {}
                }
            }
            Engine::Tiles(tiles) => {
                // HashLife comes back where it can go on with steps of the length that it knows.
                let step = self.benched.as_ref().map_or(1, |life| life.last_step());
                let gives_way = tiles.bytes() < self.budget / 4
                    && self.race.should_leave_tiles(tiles.leaves() as f64, target - before);
                let end = if gives_way { before + (target - before) % step } else { target };
                tiles.advance(generation, end, Stop::when(&is_over))?;
                self.race.note_tiles(*generation - before, took());
                if gives_way && *generation == end && self.switch().is_err() {
                    self.race.note_switch(true);
                }
            }
        }
        Ok(())
    }
}

impl Container for Plane {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        if self.choice != Choice::Automatic {
            return self.engine_mut().advance(generation, target, stop);
        }
        let mut failed_at = None;
        while *generation < target {
            match (self.take_a_turn(generation, target, stop), &mut self.engine) {
                (Ok(()), _) if stop.is_raised() => break,
                (Ok(()), _) => {}
                // The memory of the engine that waits is the first to go.
                (Err(_), Engine::Tiles(tiles)) if self.benched.is_some() => {
                    (self.benched, tiles.budget) = (None, self.budget);
                }
                // What does not fit one engine may fit the other.
                (Err(error), _) => {
                    if failed_at.replace(*generation) == Some(*generation) || self.switch().is_err()
                    {
                        return Err(error);
                    }
                }
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        self.engine().cell(at)
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        match self.engine_mut().paint(cells, state) {
            Err(_) if self.choice == Choice::Automatic && self.switch().is_ok() => {
                self.engine_mut().paint(cells, state)
            }
            result => result,
        }
    }

    fn census(&self) -> Vec<u128> {
        self.engine().census()
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        self.engine().draw(builder);
    }

    fn area(&self) -> Rect {
        self.engine().area()
    }

    fn contents(&self) -> Result<Contents, Error> {
        self.engine().contents()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::life::board::Grid;
    use crate::automata::life::kernel::InstructionSet;
    use crate::automata::life::rule::Rule;
    use crate::automaton::RuleSources;
    use crate::base::random::Random;
    use crate::base::{Size, limits};

    #[test]
    fn the_two_engines_together_are_allowed_no_more_than_the_budget() {
        let kernel = AnyKernel::new(
            &Rule::find("B2/S", &RuleSources::default()).unwrap(),
            InstructionSet::fastest(),
        );
        let soup = Grid::random(Size::square(600), 1, 0.3, &mut Random::new(1)).to_cells().unwrap();
        let mut plane = Plane::new(&soup, kernel, Choice::Automatic, 4 * limits::MIB).unwrap();
        for _ in 0..4 {
            plane.switch().unwrap();
            let (allowed, held) = match &plane.engine {
                Engine::Tiles(tiles) => (tiles.budget, plane.benched.as_ref().unwrap().bytes()),
                Engine::HashLife(life) => (life.budget, plane.tiles_peak),
            };
            assert!(held > 0 && allowed + held <= plane.budget);
        }
    }
}
