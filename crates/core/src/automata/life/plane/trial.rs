//! Times a few passes of the tiles on a copy of HashLife's cells.

use web_time::Instant;

use super::race::{Race, TICK};
use super::tiles::Tiles;
use crate::automata::life::Container;
use crate::base::{Error, Generation, Stop};

/// The passes of each round. The first wakes everything, and the next few find the caches cold.
const ROUNDS: [Generation; 8] = [1, 1, 2, 4, 8, 16, 32, 64];
/// No round after the second starts later than this many seconds into the trial.
const DEADLINE: f64 = 0.015;

pub(super) struct Trial {
    /// The generation that the copy is at.
    pub(super) reached: Generation,
    /// Generations a second, in the best round.
    pub(super) rate: f64,
    /// The seconds so far, including those that it took to make the copy.
    pub(super) took: f64,
    pass: Generation,
    round: usize,
    round_start: Generation,
    round_took: f64,
}

impl Trial {
    pub(super) fn new(generation: Generation, pass: Generation) -> Self {
        let (reached, round_start) = (generation, generation);
        Self { reached, rate: 0.0, took: 0.0, pass, round: 0, round_start, round_took: 0.0 }
    }

    /// Runs the trial until it is over or stopped. Returns whether it is over.
    pub(super) fn go_on(
        &mut self,
        tiles: &mut Tiles,
        race: &Race,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        let hopeless = race.hashlife_rate() / 8.0;
        while let Some(passes) = ROUNDS.get(self.round) {
            let (started, before, generations) =
                (Instant::now(), self.round_took, passes * self.pass);
            let rate =
                || generations as f64 / (before + started.elapsed().as_secs_f64()).max(*TICK);
            // The first round shows nothing, so it is given up only if it takes too long.
            let hopeless = match self.round {
                0 => hopeless.min(generations as f64 / race.slice()),
                _ => hopeless,
            };
            let (end, is_over) =
                (self.round_start + generations, || rate() < hopeless || stop.is_raised());
            tiles.advance(&mut self.reached, end, Stop::when(&is_over))?;
            let (took, rate) = (started.elapsed().as_secs_f64(), rate());
            (self.took, self.round_took) = (self.took + took, before + took);
            if self.reached < end && rate >= hopeless {
                return Ok(false);
            }
            self.rate = self.rate.max(rate);
            if self.reached < end || self.round > 0 && self.took > DEADLINE.min(race.slice() / 8.0)
            {
                break;
            }
            (self.round, self.round_start, self.round_took) = (self.round + 1, end, 0.0);
        }
        Ok(true)
    }
}
