//! Moving through time: steps and runs, forwards and back.

use std::time::{Duration, Instant};

use super::board::Advance;
use super::clock::Clock;
use super::past::Gesture;
use super::{Activity, Report, Workbench};
use crate::base::{Error, Generation, Stop};

/// A generation that takes no longer than this to reach is shown without the way there.
const UNSEEN_SEEK: Duration = Duration::from_millis(100);

impl Workbench {
    pub(super) fn run(&mut self) {
        if self.activity != Activity::Running {
            // A stroke is one undo, also if the run starts in the middle of it.
            if self.stroke.is_none() {
                self.begin_travel();
            }
            self.start_the_clock();
        }
    }

    pub(super) fn start_the_clock(&mut self) {
        self.activity = Activity::Running;
        self.clock = Clock::new(self.speed(), Instant::now());
    }

    pub(super) fn step(&mut self) -> Result<(), Error> {
        self.begin_travel();
        self.activity = Activity::Paused;
        self.advance(1, Stop::NEVER).result
    }

    pub(super) fn step_back(&mut self) -> Result<(), Error> {
        let now = match self.activity {
            Activity::Seeking { to, .. } if self.board.timeline.span().contains(&to) => to,
            _ => self.board.automaton.generation(),
        };
        self.go_to(now.saturating_sub(1).max(*self.board.timeline.span().start()))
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
            self.begin_travel();
            self.board.jump_towards(to)?;
            self.ageing = None;
        }
        let from = self.board.automaton.generation();
        self.activity = if from == to { Activity::Paused } else { Activity::Seeking { from, to } };
        if span.contains(&to) {
            self.run_what_is_due(UNSEEN_SEEK);
        }
        Ok(())
    }

    /// What goes on after an edit made during a run is undone with that edit.
    fn begin_travel(&mut self) {
        if self.activity == Activity::Paused && self.undo.gesture != Some(Gesture::Time) {
            let before = self.undo_point(Some(self.kind));
            self.undo.push("the run", before);
            self.undo.gesture = Some(Gesture::Time);
        }
    }

    /// Returns whether there is news to show.
    pub(super) fn run_what_is_due(&mut self, slice: Duration) -> bool {
        let now = Instant::now();
        let due = match self.activity {
            Activity::Paused => 0,
            Activity::Running => self.clock.due(now),
            Activity::Seeking { to, .. } => to - self.board.automaton.generation(),
        };
        if due == 0 {
            return false;
        }
        let pours = self.activity == Activity::Running && self.board.automaton.info().ui.pours;
        let poured = if pours { self.extend_stroke(None) } else { Ok(()) };
        let Advance { done, result, .. } =
            self.advance(due, Stop::when(&|| now.elapsed() >= slice));
        self.clock.pay(done, Instant::now());
        if let Err(error) = result.and(poured) {
            self.reports.push(Report::Error(format!("Paused: {error}. The board is intact.")));
            self.activity = Activity::Paused;
            return true;
        }
        done > 0
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Advance {
        let is_seeking_the_past = matches!(self.activity, Activity::Seeking { to, .. } if self.board.timeline.span().contains(&to));
        // From inside the pool, its other threads do not fall asleep while each step is counted.
        let advance = rayon::scope(|_| self.board.advance(generations, stop));
        let now = self.board.automaton.generation();
        if !advance.extinct.is_empty() && !is_seeking_the_past {
            let who = advance.extinct.join(" and the ");
            self.reports.push(Report::Warning(format!("The {who} died out at generation {now}.")));
            if self.settings.pauses_at_extinction {
                self.activity = Activity::Paused;
            }
        }
        if advance.done == generations && self.activity != Activity::Running {
            self.activity = Activity::Paused;
            self.board.cycle_detector.hurry();
        }
        if !self.kind.kind().steps_at_random {
            self.board.cycle_detector.look(&*self.board.automaton, self.board.series[0].count);
        }
        advance
    }
}
