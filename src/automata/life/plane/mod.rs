//! The infinite plane. It has two engines, and finds the faster by racing them on the real run:
//! the one in charge is challenged from time to time, and ever more rarely while it keeps winning.

mod anchor;
mod hashlife;
mod tiles;

use std::time::{Duration, Instant};

use self::hashlife::HashLife;
use self::tiles::Tiles;
use super::kernel::AnyKernel;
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

const FIRST_TERM: Duration = Duration::from_millis(10);
const LONGEST_TERM: Duration = Duration::from_secs(60);
const UNNOTICED: Duration = Duration::from_millis(25);
/// A term lasts this many times as long as the challenge that ends it.
const TERM_PER_CHALLENGE: u32 = 6;
/// Roughly what it costs to move a leaf to the other engine, and the least that the tiles could
/// spend on one in a generation, with nearly all of them asleep.
const SECONDS_TO_MOVE_A_LEAF: f64 = 120e-9;
const LEAST_SECONDS_TO_STEP_A_LEAF: f64 = 1e-9;

enum Engine {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

/// A stretch of time that one engine runs for. Only time spent stepping counts.
struct Trial {
    length: Duration,
    spent: Duration,
    /// The generations done, and the time that they took, with older work weighing ever less.
    recent: (f64, f64),
    /// In a challenge, the generations a second to beat.
    to_beat: Option<f64>,
}

impl Trial {
    fn new(length: Duration, to_beat: Option<f64>) -> Self {
        Self { length, spent: Duration::ZERO, recent: (0.0, 0.0), to_beat }
    }

    fn record(&mut self, generations: Generation, took: Duration) {
        // Fading by time, and not by the call, keeps the rate apart from how the run is sliced.
        let kept = (-took.as_secs_f64() * 3.0 / self.length.as_secs_f64()).exp();
        self.recent =
            (self.recent.0 * kept + generations as f64, self.recent.1 * kept + took.as_secs_f64());
        self.spent += took;
    }

    fn rate(&self) -> f64 {
        self.recent.0 / self.recent.1.max(1e-9)
    }
}

pub(super) struct Plane {
    kernel: AnyKernel,
    choice: Choice,
    budget: usize,
    engine: Engine,
    /// While the tiles challenge, HashLife keeps what it has learnt.
    benched: Option<Box<HashLife>>,
    /// The most that the tiles have taken. They are small, so the allocator keeps their memory.
    tiles_peak: usize,
    term: Duration,
    trial: Trial,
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
            term: FIRST_TERM,
            trial: Trial::new(FIRST_TERM, None),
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

    /// Moves the cells to the other engine. After an error they are where they were.
    pub(super) fn switch(&mut self) -> Result<(), Error> {
        // For a moment there are both, so the newcomer gets what the other leaves, or else a sliver.
        let left_by = |bytes: usize| self.budget.saturating_sub(bytes).max(self.budget / 16);
        let other = match &mut self.engine {
            Engine::HashLife(life) => {
                if life.bytes() > self.budget / 2 {
                    life.forget();
                }
                let mut tiles =
                    Tiles::from_hashlife(life, self.kernel.clone(), left_by(life.bytes()))?;
                tiles.budget = self.budget;
                Engine::Tiles(Box::new(tiles))
            }
            Engine::Tiles(tiles) => {
                self.tiles_peak = self.tiles_peak.max(tiles.bytes());
                let room = left_by(self.tiles_peak);
                tiles.budget = self.budget;
                let returning = self.benched.take().and_then(|mut life| {
                    life.budget = room;
                    life.take_over(tiles).is_ok().then_some(life)
                });
                let life = returning
                    .map_or_else(|| HashLife::from_tiles(tiles, room).map(Box::new), Ok)?;
                Engine::HashLife(life)
            }
        };
        if let (Engine::HashLife(life), Engine::Tiles(tiles)) =
            (std::mem::replace(&mut self.engine, other), &mut self.engine)
        {
            // Both together must leave the tiles room to grow.
            let together = life.bytes() + 2 * tiles.bytes();
            if together < self.budget {
                tiles.budget -= life.bytes();
                self.benched = Some(life);
            }
        }
        Ok(())
    }

    fn end_trial(&mut self) {
        // Early on, HashLife gains speed as it learns, which the tiles never do.
        let is_learning =
            matches!(self.engine, Engine::HashLife(_)) && self.term < Duration::from_millis(500);
        let promise = if is_learning { 2.0 } else { 1.0 };
        let rate = self.trial.rate() * promise;
        if let Some(to_beat) = self.trial.to_beat {
            if rate < to_beat {
                // Should there be no room to go back, the challenger carries on.
                let _ = self.switch();
            }
        } else if self.is_worth_challenging(rate) && self.switch().is_ok() {
            self.trial = Trial::new(self.term / TERM_PER_CHALLENGE, Some(rate));
            return;
        }
        self.begin_term();
    }

    fn begin_term(&mut self) {
        self.benched = None;
        if let Engine::Tiles(tiles) = &mut self.engine {
            tiles.budget = self.budget;
        }
        self.term = (self.term * 2).min(LONGEST_TERM);
        self.trial = Trial::new(self.term, None);
    }

    /// Not if the move would take a good part of a term, nor if the other engine could not win at best:
    /// the tiles for want of speed, or HashLife for want of room.
    fn is_worth_challenging(&self, rate: f64) -> bool {
        let (leaves, share_of_term) = match &self.engine {
            Engine::Tiles(tiles) => (tiles.leaves() as f64, 1.0 / 24.0),
            Engine::HashLife(life) => (life.expanded_leaves() as f64, 1.0),
        };
        let could_win = match &self.engine {
            Engine::Tiles(tiles) => tiles.bytes() < self.budget / 4,
            Engine::HashLife(_) => rate * (leaves + 30.0) * LEAST_SECONDS_TO_STEP_A_LEAF < 1.0,
        };
        // A move cannot be interrupted, so one long enough to be noticed is made only rarely.
        let (term, moving) = (self.term.as_secs_f64(), leaves * SECONDS_TO_MOVE_A_LEAF);
        could_win && moving < (term * share_of_term).min(UNNOTICED.as_secs_f64().max(term / 50.0))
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
            let (started, before) = (Instant::now(), *generation);
            // A turn is run in parts, so that its rate can favour the last of them.
            let allowed =
                self.trial.length.saturating_sub(self.trial.spent).min(self.trial.length / 4);
            let is_over = || stop.is_raised() || started.elapsed() >= allowed;
            let result = self.engine_mut().advance(generation, target, Stop::when(&is_over));
            self.trial.record(*generation - before, started.elapsed());
            if let Err(error) = result {
                if self.benched.is_some() {
                    // Its memory is the first to go.
                    self.begin_term();
                    continue;
                }
                // What does not fit one engine may fit the other.
                if failed_at.replace(*generation) == Some(*generation) || self.switch().is_err() {
                    return Err(error);
                }
                self.begin_term();
                continue;
            }
            if self.trial.spent >= self.trial.length {
                self.end_trial();
            }
            if stop.is_raised() {
                break;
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
