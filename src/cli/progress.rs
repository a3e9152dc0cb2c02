//! The progress of a long run.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use super::saves::Saves;
use casimulator_core::base::{Error, Generation, Stop};
use casimulator_core::experiments::Schedule;
use casimulator_core::interface::CellularAutomaton;

/// A progress bar on standard error, if that is a terminal. It is wiped when it is dropped.
pub(super) fn bar(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar on standard error. It stays hidden for short work, and where there is no terminal.
pub(super) struct RunProgress {
    bar: ProgressBar,
    started: Instant,
    first: Generation,
    pub(super) target: Generation,
}

impl RunProgress {
    pub(super) const INTERVAL: Duration = Duration::from_millis(250);
    const TICKS: u64 = 10_000;

    pub(super) fn new(first: Generation, target: Generation) -> Self {
        let bar = bar(Self::TICKS, "{wide_bar} {percent:>3}% generation {msg}, {elapsed}");
        Self { bar, started: Instant::now(), first, target }
    }

    pub(super) fn show(&self, generation: Generation) {
        if !self.bar.is_hidden() && self.started.elapsed() >= Self::INTERVAL {
            let share = (generation - self.first) as f64 / (self.target - self.first) as f64;
            self.bar.set_message(generation.to_string());
            self.bar.set_position((share * Self::TICKS as f64) as u64);
        }
    }

    /// Whether the run goes on: it has reached neither its target nor its end, and has had no Ctrl-C.
    pub(super) fn goes_on(&self, automaton: &dyn CellularAutomaton) -> bool {
        automaton.generation() < self.target && !automaton.has_ended() && !interrupt::is_raised()
    }

    /// Advances `automaton` for as long as the run [goes on](Self::goes_on).
    pub(super) fn run(
        &self,
        automaton: &mut dyn CellularAutomaton,
        schedule: &Schedule,
        saves: &mut Saves<'_>,
    ) -> Result<(), Error> {
        while self.goes_on(automaton) {
            let deadline = Instant::now() + Self::INTERVAL;
            let is_due = || Instant::now() >= deadline;
            let now = automaton.generation();
            let left = saves.next_after(now).map_or(self.target, |it| it.min(self.target)) - now;
            let steps = if automaton.info().capabilities.can_end { 1 } else { left };
            schedule.advance(automaton, steps, Stop::when(&is_due))?;
            if automaton.generation() > now {
                saves.on_the_way(automaton)?;
            }
            self.show(automaton.generation());
        }
        Ok(())
    }
}
