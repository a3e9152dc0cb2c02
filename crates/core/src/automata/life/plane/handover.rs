//! Moves the cells from one engine to the other. A move can stop and go on, and until it is whole
//! the old engine stays in charge.

use web_time::Instant;

use super::hashlife::{HashLife, TilesToTree, TreeToTiles};
use super::tiles::Tiles;
use super::trial::Trial;
use super::{Engine, Plane};
use crate::base::{Error, Generation, Stop};

/// A move ignores a stop for this many seconds, so that a stream of edits, each of which drops it,
/// does not keep a pattern of ordinary size on the slower engine.
const GRACE_SECONDS: f64 = if cfg!(test) { 0.0 } else { 0.025 };

pub(super) enum Handover {
    /// With a trial, the tiles take charge only if they win it.
    ToTiles(Box<Tiles>, TreeToTiles, Option<Trial>),
    ToHashLife(Box<HashLife>, TilesToTree),
}

impl Plane {
    /// The tiles' share of the budget. They leave at least an eighth for HashLife to take over in.
    pub(super) fn room_for_tiles(budget: usize, held_by_hashlife: usize) -> usize {
        budget.saturating_sub(held_by_hashlife.max(budget / 8))
    }

    /// Moves the cells in one go. After an error they are where they were.
    pub(in crate::automata::life) fn switch(&mut self) -> Result<(), Error> {
        let attempt = |plane: &mut Self| {
            plane.begin_handover(None)?;
            plane.hand_over(&mut 0, 0, Stop::NEVER)
        };
        // What a returning HashLife has learnt may be what fills its memory, so try again without.
        let is_returning = self.idle_hashlife.is_some();
        attempt(self).or_else(|error| if is_returning { attempt(self) } else { Err(error) })
    }

    pub(super) fn begin_handover(&mut self, trial: Option<Trial>) -> Result<(), Error> {
        self.handover = None;
        self.handover = Some(match &mut self.engine {
            Engine::HashLife(life) => {
                if trial.is_none() && life.bytes() > self.budget / 2 {
                    life.forget();
                }
                // What a trial takes is lost to HashLife, which must keep half.
                let held = life.bytes().max(if trial.is_some() { self.budget / 2 } else { 0 });
                let room = Self::room_for_tiles(self.budget, held);
                let mut tiles = Tiles::ready_for(life, self.kernel.clone(), room)?;
                tiles.spare = std::mem::take(&mut self.spare);
                Handover::ToTiles(Box::new(tiles), TreeToTiles::of(life), trial)
            }
            Engine::Tiles(tiles) => {
                self.tiles_peak = self.tiles_peak.max(tiles.bytes());
                tiles.budget = Self::room_for_tiles(self.budget, 0);
                let mut life =
                    self.idle_hashlife.take().unwrap_or_else(|| tiles.empty_hashlife(0).into());
                life.set_budget(self.budget.saturating_sub(self.tiles_peak));
                Handover::ToHashLife(life, TilesToTree::of(tiles))
            }
        });
        Ok(())
    }

    /// Goes on with the move that has begun. An error cancels the move.
    pub(super) fn hand_over(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let is_stopped = || started.elapsed().as_secs_f64() >= GRACE_SECONDS && stop.is_raised();
        let stop = Stop::when(&is_stopped);
        match (self.handover.take(), &mut self.engine) {
            (Some(Handover::ToHashLife(mut life, mut transfer)), Engine::Tiles(tiles)) => {
                if transfer.go_on(tiles, &mut life, stop)? {
                    if let Engine::Tiles(tiles) =
                        std::mem::replace(&mut self.engine, Engine::HashLife(life))
                    {
                        self.spare = tiles.into_spare();
                    }
                    self.race.note_move_to_hashlife();
                } else {
                    self.handover = Some(Handover::ToHashLife(life, transfer));
                }
            }
            (
                Some(Handover::ToTiles(mut tiles, mut transfer, mut trial)),
                Engine::HashLife(life),
            ) => {
                let is_done = transfer.go_on(life, &mut tiles, stop).and_then(|is_whole| {
                    let Some(trial) = &mut trial else { return Ok(is_whole) };
                    trial.took += started.elapsed().as_secs_f64();
                    Ok(is_whole && trial.go_on(&mut tiles, &self.race, stop)?)
                });
                self.tiles_peak = self.tiles_peak.max(tiles.bytes());
                if trial.is_some() {
                    life.set_budget(self.budget.saturating_sub(self.tiles_peak));
                }
                match trial {
                    _ if !is_done? => {
                        self.handover = Some(Handover::ToTiles(tiles, transfer, trial))
                    }
                    None => self.put_in_charge(tiles),
                    Some(trial) => {
                        self.race.note_trial(trial.rate, trial.took);
                        let have_won = self.should_leave_hashlife(target - *generation);
                        if have_won && trial.reached <= target {
                            self.put_in_charge(tiles);
                            *generation = trial.reached;
                        } else {
                            self.spare = tiles.into_spare();
                            if have_won {
                                self.begin_handover(None)?;
                            }
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn put_in_charge(&mut self, mut tiles: Box<Tiles>) {
        self.race.note_move_to_tiles();
        // Keep the idle HashLife only if that leaves the tiles room to grow.
        let held = match &self.engine {
            Engine::HashLife(life) if !self.race.is_hopeless() => Some(life.bytes()),
            _ => None,
        };
        let held = held.filter(|held| held + 2 * tiles.bytes() < self.budget);
        tiles.budget = Self::room_for_tiles(self.budget, held.unwrap_or(0));
        if let Engine::HashLife(life) = std::mem::replace(&mut self.engine, Engine::Tiles(tiles)) {
            self.idle_hashlife = held.map(|_| life);
        }
    }
}
