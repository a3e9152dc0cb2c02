//! Moving through time: steps and runs, forwards and back.

use std::num::NonZeroU64;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Document;
use super::board::Advance;
use super::clock::Clock;
use crate::automaton::{KindId, Pencil, Series};
use crate::base::{Error, Generation, Stop, limits};
use crate::workbench::past::Gesture;
use crate::workbench::{Activity, Command, Report, Speed};

/// A generation that takes no longer than this to reach is shown without the way there.
const UNSEEN_SEEK: Duration = Duration::from_millis(100);

pub(in crate::workbench) struct Playback {
    pub(in crate::workbench) activity: Activity,
    clock: Clock,
    /// How long the latest generation took.
    pub(in crate::workbench) last_step: Duration,
    /// What has gone into a generation that is not finished.
    half_step: Duration,
    /// Whether the target that is being sought comes from presses of STEP.
    is_stepping: bool,
}

impl Playback {
    pub(super) fn new() -> Self {
        Self {
            activity: Activity::Paused,
            clock: Clock::new(Speed::Fastest),
            last_step: Duration::ZERO,
            half_step: Duration::ZERO,
            is_stepping: false,
        }
    }

    pub(super) fn is_jumping(&self) -> bool {
        matches!(self.activity, Activity::Seeking { .. }) && !self.is_stepping
    }
}

impl Document {
    /// How long until there is a step to take, or `None` while paused.
    pub(in crate::workbench) fn wait(&self, now: Instant) -> Option<Duration> {
        match self.playback.activity {
            Activity::Paused => None,
            Activity::Running => Some(self.playback.clock.wait(now)),
            Activity::Seeking { .. } => Some(Duration::ZERO),
        }
    }

    /// The generation that is being sought, if the timeline has been there.
    fn sought_in_the_past(&self) -> Option<Generation> {
        match self.playback.activity {
            Activity::Seeking { to, .. } if self.board.timeline.span().contains(&to) => Some(to),
            _ => None,
        }
    }

    /// On the way back to a generation, a change would go into one that the user never asked for.
    pub(super) fn check_not_rewinding(&self) -> Result<(), Error> {
        match self.sought_in_the_past() {
            Some(to) if self.playback.is_jumping() => Err(Error::Invalid(format!(
                "the board is still on its way to generation {to}: wait, or press PAUSE"
            ))),
            _ => Ok(()),
        }
    }

    /// It ends a stroke too.
    pub(in crate::workbench) fn pause(&mut self) {
        self.playback.activity = Activity::Paused;
        self.pointer.stroke = None;
    }

    /// Whether the board is running, and of the sort on which a held brush pours.
    pub(in crate::workbench) fn is_pouring(&self) -> bool {
        self.playback.activity == Activity::Running
            && self.board.automaton.info().ui.pencil == Pencil::Pours
    }

    /// Pauses for another board. One that is poured on goes on running, if the last one did: the
    /// next stroke would else hang in the air.
    pub(super) fn pause_for<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let was_pouring = self.is_pouring();
        self.pause();
        let outcome = change(self);
        if was_pouring && self.board.automaton.info().ui.pencil == Pencil::Pours {
            self.start_the_clock();
        }
        outcome
    }

    pub(super) fn speed(&self) -> Speed {
        self.preferences()
            .speed
            .unwrap_or(Speed::PerSecond(self.board.automaton.info().ui.speed.max(1)))
    }

    /// The generations in a step of STEP and RUN.
    pub(super) fn step_size(&self) -> Generation {
        self.preferences().step_size.map_or(1, |it| it.get().into())
    }

    /// What a run still owes at the old size is dropped.
    pub(super) fn set_step_size(&mut self, size: Option<NonZeroU64>) {
        self.preferences_mut().step_size = size;
        self.playback.clock = Clock::new(self.speed());
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.preferences_mut().speed = Some(speed);
        self.playback.clock = Clock::new(speed);
    }

    /// A model's text says how fast it runs, until the user says otherwise.
    pub(super) fn forget_the_speed(&mut self, kind: KindId) {
        self.preferences.entry(kind.0.into()).or_default().speed = None;
        self.playback.clock = Clock::new(self.speed());
    }

    pub(super) fn run(&mut self) {
        if self.playback.activity != Activity::Running {
            // A stroke is one undo, also if the run starts in the middle of it.
            if self.pointer.stroke.is_none() {
                self.begin_playback();
            }
            self.start_the_clock();
        }
    }

    pub(super) fn start_the_clock(&mut self) {
        self.playback.activity = Activity::Running;
        self.playback.clock = Clock::new(self.speed());
    }

    /// A quick step is taken at once. Slow ones only move a target, which PAUSE drops.
    pub(super) fn step(&mut self) -> Result<(), Error> {
        self.begin_playback();
        let size = self.step_size();
        if self.playback.last_step > UNSEEN_SEEK || size > 1 {
            let now = self.board.automaton.generation();
            let (from, to) = match self.playback.activity {
                Activity::Seeking { from, to } if self.playback.is_stepping => (from, to),
                _ => (now, now),
            };
            self.playback.activity =
                Activity::Seeking { from, to: limits::generation_after(to, size)? };
            self.playback.is_stepping = true;
            if self.playback.last_step <= UNSEEN_SEEK {
                self.take_due_steps(Instant::now(), UNSEEN_SEEK);
            }
            return Ok(());
        }
        self.playback.activity = Activity::Paused;
        self.advance(1, Stop::NEVER).result
    }

    /// Moves as far as another document has. Returns false if it stopped short, at a limit or an extinction.
    pub(in crate::workbench) fn keep_pace(&mut self, moved: Range<Generation>) -> bool {
        let now = self.board.automaton.generation();
        let from = match self.playback.activity {
            Activity::Seeking { to, .. } => to,
            _ => now,
        };
        let to = match moved.end.checked_sub(moved.start) {
            Some(ahead) => from.saturating_add(ahead),
            None => from
                .saturating_sub(moved.start - moved.end)
                .max(*self.board.timeline.span().start()),
        };
        if to <= now {
            self.apply(Command::GoTo(to));
            return true;
        }
        self.begin_playback();
        self.playback.activity = Activity::Seeking { from: now, to };
        self.playback.is_stepping = true;
        self.run_what_is_due(Instant::now(), UNSEEN_SEEK);
        self.playback.activity != Activity::Paused || self.board.automaton.generation() == to
    }

    /// Pauses a run, and returns its speed.
    pub(in crate::workbench) fn hand_over_the_run(&mut self) -> Option<Speed> {
        (self.playback.activity == Activity::Running).then(|| {
            self.pause();
            self.speed()
        })
    }

    pub(super) fn step_back(&mut self) -> Result<(), Error> {
        let now = self.sought_in_the_past().unwrap_or(self.board.automaton.generation());
        self.go_to(now.saturating_sub(self.step_size()).max(*self.board.timeline.span().start()))
    }

    pub(super) fn go_to(&mut self, to: Generation) -> Result<(), Error> {
        let span = self.board.timeline.span();
        if to < *span.start() {
            return Err(Error::Invalid(format!(
                "the timeline starts at generation {}",
                span.start()
            )));
        }
        if to != self.board.automaton.generation() {
            self.begin_playback();
            self.board.jump_towards(to)?;
            self.display.ages = None;
        }
        let from = self.board.automaton.generation();
        self.playback.activity =
            if from == to { Activity::Paused } else { Activity::Seeking { from, to } };
        self.playback.is_stepping = false;
        if span.contains(&to) {
            self.take_due_steps(Instant::now(), UNSEEN_SEEK);
        }
        Ok(())
    }

    /// Steps and runs in a row are one undo. Those after an edit during a run are undone with the edit.
    fn begin_playback(&mut self) {
        if self.playback.activity == Activity::Paused && self.undo.gesture != Some(Gesture::Time) {
            let before = self.undo_point(Some(self.board.kind()));
            self.undo.push("the run", before);
            self.undo.gesture = Some(Gesture::Time);
        }
    }

    #[cfg(test)]
    pub(in crate::workbench) fn tick(&mut self) {
        if self.playback.activity == Activity::Running {
            self.playback.clock = Clock::new(Speed::PerSecond(1));
            self.run_what_is_due(Instant::now(), Duration::MAX);
        }
    }

    /// Returns whether there is news to show.
    pub(in crate::workbench) fn run_what_is_due(&mut self, now: Instant, slice: Duration) -> bool {
        self.with_housekeeping(|document| document.take_due_steps(now, slice))
    }

    fn take_due_steps(&mut self, now: Instant, slice: Duration) -> bool {
        let started = Instant::now();
        let due = match self.playback.activity {
            Activity::Paused => 0,
            Activity::Running => self.playback.clock.due(now, self.step_size()),
            Activity::Seeking { to, .. } => to - self.board.automaton.generation(),
        };
        if due == 0 {
            return false;
        }
        let poured = if self.is_pouring() { self.extend_stroke(None) } else { Ok(()) };
        let Advance { done, result, .. } =
            self.advance(due, Stop::when(&|| started.elapsed() >= slice));
        self.playback.clock.pay(done, now + started.elapsed());
        if let Err(error) = result.and(poured) {
            self.reports.push(Report::Error(format!("Paused: {error}. The board is intact.")));
            self.playback.activity = Activity::Paused;
            return true;
        }
        done > 0
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Advance {
        let is_seeking_the_past = self.sought_in_the_past().is_some();
        let started = Instant::now();
        // From inside the pool, its other threads do not fall asleep while each step is counted.
        let advance = rayon::scope(|_| self.board.advance(generations, stop));
        let now = self.board.automaton.generation();
        // A slow generation is spread over several calls.
        let took = started.elapsed() + std::mem::take(&mut self.playback.half_step);
        self.playback.half_step = if advance.done == 0 { took } else { Duration::ZERO };
        self.playback.last_step = took.div_f64(advance.done.max(1) as f64);
        if !advance.extinct.is_empty() && !is_seeking_the_past {
            let who = advance.extinct.join(" and the ");
            self.reports.push(Report::Warning(format!("The {who} died out at generation {now}.")));
            if self.pauses_at_extinction {
                self.playback.activity = Activity::Paused;
            }
        }
        if advance.done == generations && self.playback.activity != Activity::Running {
            self.playback.activity = Activity::Paused;
            self.board.cycle_detector.hurry();
        }
        if self.board.automaton.info().capabilities.is_decided_by_states() {
            self.board.cycle_detector.look(
                &*self.board.automaton,
                self.board.series.iter().filter_map(Series::count).sum(),
            );
        }
        advance
    }
}
