//! What a world file keeps of a garden besides its cells.
//!
//! Version 1 is a byte that says so, the random stream, the breed clock of each creature, and the
//! hunger of each predator. Each timer is a byte, and they come in reading order.

use super::neighbourhood::Grid;
use super::{EMPTY, PREDATOR, PREY};
use crate::base::Error;
use crate::base::random::Random;

const VERSION: u8 = 1;

impl Grid {
    pub(super) fn private_state(&self) -> Vec<u8> {
        let cells = || self.states.iter().zip(&self.timers);
        let mut bytes = vec![VERSION];
        bytes.extend(self.random.to_bytes());
        bytes.extend(cells().filter(|cell| *cell.0 != EMPTY).map(|cell| cell.1.breed_clock));
        bytes.extend(cells().filter(|cell| *cell.0 == PREDATOR).map(|cell| cell.1.hunger));
        bytes
    }

    /// Gives the creatures their timers back, and returns the stream. Any value of a timer can
    /// arise, since the breed and starve times can be lowered during a run.
    pub(super) fn restore_timers(&mut self, private_state: &[u8]) -> Result<Random, Error> {
        let damaged = |cause| Error::Invalid(format!("the world file is damaged: {cause}"));
        let rest = match private_state {
            [VERSION, rest @ ..] => rest,
            [version @ 1..=u8::MAX, ..] => {
                return Err(Error::Invalid(format!(
                    "this garden is of version {version}, and needs a newer casimulator: this one reads up to version {VERSION}"
                )));
            }
            _ => return Err(damaged("its garden has no version")),
        };
        let (stream, timers) = (rest.split_first_chunk())
            .filter(|&(stream, _)| *stream != [0; Random::BYTES])
            .ok_or_else(|| damaged("it has no random stream"))?;
        let [prey, predators] = [PREY, PREDATOR].map(|state| self.count(state) as usize);
        let (clocks, hungers) = (timers.split_at_checked(prey + predators))
            .filter(|(_, hungers)| hungers.len() == predators)
            .ok_or_else(|| damaged("its timers do not match its creatures"))?;

        let mut hungers = hungers.iter().copied();
        let creatures = self.states.iter().zip(&mut self.timers).filter(|cell| *cell.0 != EMPTY);
        for ((&state, timers), &clock) in creatures.zip(clocks) {
            timers.breed_clock = clock;
            if state == PREDATOR {
                timers.hunger = hungers.next().unwrap_or_default();
            }
        }
        Ok(Random::from_bytes(stream))
    }
}
