//! The player: whether the board is running, how fast, and where to.

mod clock;

pub use clock::Speed;

use std::num::NonZeroU64;

use casimulator_core::base::{Error, Generation};
use casimulator_core::interface::{Directions, Pencil};
use serde::{Deserialize, Serialize};
use web_time::{Duration, Instant};

use self::clock::Clock;
use super::board::Board;
use super::history::Timeline;
use crate::session::Revision;

/// What a board is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// The board stands still.
    #[default]
    Paused,
    /// The board steps at the chosen speed.
    Running,
    /// The board steps as fast as it can to a generation, and then pauses.
    Seeking {
        /// The generation at which the seek began.
        from: Generation,
        /// The generation at which the board will pause.
        to: Generation,
    },
}

/// The user's choices of pace, which the session keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub(crate) speed: Option<Speed>,
    pub(crate) step_size: Option<NonZeroU64>,
}

#[derive(Default)]
pub(crate) struct Player {
    pub(crate) activity: Activity,
    pub(crate) choices: Choices,
    /// The run's clock. A change of pace drops it, and the next tick makes a new one.
    clock: Option<Clock>,
    /// How long the latest generation took.
    pub(crate) last_step: Duration,
    /// The time that has gone into a generation which is not finished.
    half_step: Duration,
    /// Whether the generation that is being sought comes from presses of STEP.
    is_stepping: bool,
    /// The [start](super::history::History::start) of the run whose end the user has been told of.
    /// That run may go on past its end.
    pub(super) told_end: Option<Revision>,
    /// Whether a run goes past the stop and the loop that the pattern asks for.
    pub(crate) ignores_directions: bool,
}

impl Player {
    pub(crate) fn speed(&self, board: &Board) -> Speed {
        self.choices.speed.unwrap_or(Speed::PerSecond(board.automaton.info().ui.speed.max(1)))
    }

    pub(crate) fn step_size(&self) -> Generation {
        self.choices.step_size.map_or(1, |it| it.get().into())
    }

    /// Chooses the speed. With `None`, the automaton's own speed is used.
    pub(super) fn set_speed(&mut self, speed: Option<Speed>) {
        (self.choices.speed, self.clock) = (speed, None);
    }

    /// Chooses the generations in a step, and drops what the run still owes at the old size.
    pub(super) fn set_step_size(&mut self, size: Option<NonZeroU64>) {
        (self.choices.step_size, self.clock) = (size, None);
    }

    /// Takes the pace that a new pattern asks for, and drops what the last one asked for.
    pub(super) fn take_the_pace(&mut self, last: &Directions, new: &Directions) {
        let [last, new] = [last, new].map(|it| Choices {
            // LifeViewer takes sixty steps a second unless it is told otherwise.
            speed: it.speed.or(it.step_size.map(|_| 60)).map(Speed::PerSecond),
            step_size: it.step_size.and_then(NonZeroU64::new),
        });
        let own = self.choices;
        self.set_speed(new.speed.or(own.speed.filter(|_| own.speed != last.speed)));
        self.set_step_size(
            new.step_size.or(own.step_size.filter(|_| own.step_size != last.step_size)),
        );
        self.ignores_directions = false;
    }

    pub(super) fn run(&mut self) {
        (self.activity, self.clock) = (Activity::Running, None);
    }

    pub(super) fn pause(&mut self) {
        self.activity = Activity::Paused;
    }

    pub(super) fn seek(&mut self, from: Generation, to: Generation, is_stepping: bool) {
        self.activity = if from == to { Activity::Paused } else { Activity::Seeking { from, to } };
        self.is_stepping = is_stepping;
    }

    pub(crate) fn sought(&self) -> Option<Generation> {
        if let Activity::Seeking { to, .. } = self.activity { Some(to) } else { None }
    }

    /// The generation that is being sought, if the timeline has been there.
    pub(super) fn sought_within(&self, timeline: &Timeline) -> Option<Generation> {
        self.sought().filter(|to| timeline.span().contains(to))
    }

    /// Whether the board is seeking a generation that the user named, and not taking slow steps.
    pub(super) fn is_jumping(&self) -> bool {
        self.sought().is_some() && !self.is_stepping
    }

    /// Whether the board is running, and of the sort on which a held brush pours.
    pub(crate) fn is_pouring(&self, board: &Board) -> bool {
        self.activity == Activity::Running && board.automaton.info().ui.pencil == Pencil::Pours
    }

    /// Refuses during a rewind, when a change would land in a generation that the user never chose.
    pub(super) fn check_not_rewinding(&self, timeline: &Timeline) -> Result<(), Error> {
        match self.sought_within(timeline).filter(|_| self.is_jumping()) {
            Some(to) => Err(Error::Invalid(format!(
                "the board is still on its way to generation {to}: wait, or press PAUSE"
            ))),
            None => Ok(()),
        }
    }

    /// How long until there is a step to take, or `None` while paused.
    pub(crate) fn wait(&self, now: Instant) -> Option<Duration> {
        match (self.activity, &self.clock) {
            (Activity::Paused, _) => None,
            (Activity::Running, Some(clock)) => Some(clock.wait(now)),
            _ => Some(Duration::ZERO),
        }
    }

    /// The generations to run now.
    pub(super) fn due(&mut self, board: &Board, now: Instant) -> Generation {
        let (speed, step_size) = (self.speed(board), self.step_size());
        match self.activity {
            Activity::Paused => 0,
            Activity::Running => self.clock.get_or_insert(Clock::new(speed)).due(now, step_size),
            Activity::Seeking { to, .. } => to - board.automaton.generation(),
        }
    }

    /// Notes that so many generations were run in a call that began at `now`.
    pub(super) fn note_steps(&mut self, done: Generation, now: Instant, took: Duration) {
        self.clock.iter_mut().for_each(|clock| clock.pay(done, now + took));
        // A slow generation is spread over several calls.
        let took = took + std::mem::take(&mut self.half_step);
        self.half_step = if done == 0 { took } else { Duration::ZERO };
        self.last_step = took.div_f64(done.max(1) as f64);
    }
}
