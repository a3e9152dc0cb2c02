//! One automaton on the bench, with its past: where RESET leads, its timeline and its counts.

use std::sync::Arc;
use std::time::Instant;

use super::cycle_detector::CycleDetector;
use super::past::{Change, History, Mark, MemoryMeter, SharedSnapshot, Timeline, Tracked};
use super::{BoardId, Framing};
use crate::automaton::{CellularAutomaton, Edit, Notes, Parameter, Role, RuleSources, Series};
use crate::base::{Error, Generation, Stop};
use crate::catalog::Opened;

pub(super) struct Board {
    pub(super) automaton: Box<dyn CellularAutomaton>,
    pub(super) about: About,
    pub(super) timeline: Timeline,
    pub(super) history: History,
    pub(super) series: Vec<Series>,
    pub(super) cycle_detector: CycleDetector,
    /// Whether it differs from what was last autosaved.
    pub(super) is_unsaved: bool,
    meter: MemoryMeter,
}

#[derive(Clone)]
pub(super) struct About {
    pub(super) id: BoardId,
    pub(super) framing: Framing,
    pub(super) seed: Option<u64>,
    pub(super) rule_sources: RuleSources,
    pub(super) notes: Arc<Notes>,
    /// Where RESET leads, once the board is from a file or has left generation 0.
    pub(super) origin: Option<Origin>,
}

#[derive(Clone)]
pub(super) struct Origin {
    pub(super) board: SharedSnapshot,
    pub(super) notes: Arc<Notes>,
    pub(super) file: Option<String>,
}

/// A board as it was, for undo. The cells are its timeline's present.
pub(super) type BoardSnapshot = Arc<Tracked<(About, Timeline, History)>>;

/// How far an advance got, which may be some way even before an error.
pub(super) struct Advance {
    pub(super) done: Generation,
    pub(super) result: Result<(), Error>,
    /// The species that died out in its last step.
    pub(super) extinct: Vec<String>,
}

impl Board {
    pub(super) fn new(id: BoardId, framing: Framing, opened: Opened, meter: &MemoryMeter) -> Self {
        let Opened { automaton, rule_sources, notes, .. } = opened;
        let about =
            About { id, framing, seed: None, rule_sources, notes: notes.into(), origin: None };
        let timeline = Timeline::new(meter, &*automaton);
        Self::assemble(automaton, (about, timeline, History::new(meter)), meter)
    }

    pub(super) fn recall(snapshot: &BoardSnapshot, meter: &MemoryMeter) -> Result<Self, Error> {
        let (about, mut timeline, history) = (***snapshot).clone();
        Ok(Self::assemble(timeline.resume_latest()?, (about, timeline, history), meter))
    }

    fn assemble(
        automaton: Box<dyn CellularAutomaton>,
        (about, timeline, history): (About, Timeline, History),
        meter: &MemoryMeter,
    ) -> Self {
        let (series, cycle_detector, meter) = (Vec::new(), CycleDetector::default(), meter.clone());
        let mut board = Self {
            automaton,
            about,
            timeline,
            history,
            series,
            cycle_detector,
            is_unsaved: true,
            meter,
        };
        board.count();
        board
    }

    pub(super) fn checkpoint(&mut self) -> SharedSnapshot {
        self.timeline.present(&*self.automaton)
    }

    pub(super) fn snapshot(&mut self) -> BoardSnapshot {
        self.checkpoint();
        let mut timeline = self.timeline.clone();
        timeline.thin_to(4);
        let bytes = timeline.own_bytes() + self.history.own_bytes();
        self.meter.track((self.about.clone(), timeline, self.history.clone()), bytes)
    }

    /// RESET will lead to the board as it stands, which may be the contents of a file.
    pub(super) fn mark_origin(&mut self, file: Option<String>) {
        self.about.origin =
            Some(Origin { board: self.checkpoint(), notes: self.about.notes.clone(), file });
    }

    pub(super) fn file(&self) -> Option<&str> {
        self.about.origin.as_ref()?.file.as_deref()
    }

    /// Ends early where a species dies out.
    pub(super) fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Advance {
        let before = self.automaton.generation();
        if before == 0 && self.file().is_none() {
            self.mark_origin(None);
        }
        loop {
            let (from, started) = (self.automaton.generation(), Instant::now());
            let to_next_change =
                self.timeline.next_change().map_or(Generation::MAX, |at| at - from);
            let stride = self.stride().min(to_next_change).min(generations - (from - before));
            let result = self.automaton.advance(stride, stop);
            let result = result.and(self.timeline.follow(&mut *self.automaton));
            let earlier = self.count();
            self.timeline.note_work(started.elapsed(), &*self.automaton);

            let species = self.automaton.info().species().zip(earlier).zip(&self.series);
            let extinct: Vec<_> = species
                .filter(|((_, then), now)| then.count > 0 && now.count == 0)
                .map(|(_, now)| now.name.clone())
                .collect();
            let done = self.automaton.generation() - before;
            if result.is_err() || done == generations || !extinct.is_empty() || stop.is_raised() {
                return Advance { done, result, extinct };
            }
        }
    }

    /// The generations from one count to the next. Species cycle, and a plot that skipped
    /// generations would show cycles that are not there. A small pattern's youth is cheap to count.
    fn stride(&self) -> Generation {
        let is_young = self.automaton.generation() < 2048 && self.series[0].count < 10_000;
        if is_young || self.automaton.info().species().next().is_some() {
            1
        } else {
            Generation::MAX
        }
    }

    /// Moves to the checkpoint from which `target` is soonest reached.
    pub(super) fn jump_towards(&mut self, target: Generation) -> Result<(), Error> {
        if let Some(automaton) = self.timeline.jump_towards(target)? {
            self.replace(automaton);
            self.timeline.follow(&mut *self.automaton)?;
            self.count();
        }
        Ok(())
    }

    /// After a panic, when nothing that the automaton says can be trusted.
    pub(super) fn fall_back(&mut self) -> Result<(), Error> {
        self.automaton = self.timeline.resume_latest()?;
        self.timeline.end_here();
        self.recount();
        Ok(())
    }

    /// `goes_on` where it carries on from the last change, as in a drag.
    pub(super) fn change(&mut self, changes: Vec<Change>, goes_on: bool) -> Result<(), Error> {
        let (generation, started) = (self.automaton.generation(), Instant::now());
        for change in changes {
            change.apply(&mut *self.automaton)?;
            self.history.forget_from(generation);
            if let Change::Parameter(name, value) = &change {
                self.history.mark(Mark { generation, name, value: value.clone() }, goes_on);
            }
            self.timeline.record(change);
        }
        self.recount();
        self.timeline.note_work(started.elapsed(), &*self.automaton);
        Ok(())
    }

    /// Clears or randomizes. What was said about the old cells goes with them.
    pub(super) fn start_over(&mut self, seed: Option<u64>) -> Result<(), Error> {
        self.automaton.edit(seed.map_or(Edit::Clear, Edit::Randomize))?;
        self.about.seed = seed;
        self.about.notes = Arc::default();
        self.begin_anew();
        Ok(())
    }

    pub(super) fn can_reset(&self) -> bool {
        self.file().is_some() || (self.about.origin.is_some() && self.automaton.generation() > 0)
    }

    pub(super) fn reset(&mut self) -> Result<(), Error> {
        let Some(origin) = &self.about.origin else {
            return Ok(());
        };
        let mut earlier = origin.board.resume()?;
        adopt_parameters(&mut *earlier, &self.automaton.parameters())?;
        if origin.file.is_some() {
            self.about.seed = None;
            self.about.notes = origin.notes.clone();
        }
        self.automaton = earlier;
        self.begin_anew();
        Ok(())
    }

    /// Takes over what `other` has set that is no part of a run, and so of no past.
    pub(super) fn adopt_options(&mut self, other: &dyn CellularAutomaton) {
        let mut options = other.parameters();
        options.retain(|parameter| parameter.role != Role::Rule);
        // An engine that cannot take these cells stays as it was.
        let _ = adopt_parameters(&mut *self.automaton, &options);
    }

    fn replace(&mut self, automaton: Box<dyn CellularAutomaton>) {
        let old = std::mem::replace(&mut self.automaton, automaton);
        self.adopt_options(&*old);
        self.cycle_detector = CycleDetector::default();
    }

    fn begin_anew(&mut self) {
        self.timeline = Timeline::new(&self.meter, &*self.automaton);
        self.history = History::new(&self.meter);
        self.recount();
    }

    fn recount(&mut self) {
        self.cycle_detector = CycleDetector::default();
        self.history.forget_from(self.automaton.generation());
        self.count();
    }

    /// Returns the counts before.
    fn count(&mut self) -> Vec<Series> {
        let series = self.automaton.info().series(&self.automaton.census());
        self.history.record(self.automaton.generation(), &series);
        self.is_unsaved = true;
        std::mem::replace(&mut self.series, series)
    }
}

/// Gives `automaton` the values of those `parameters` that it has too.
pub(super) fn adopt_parameters(
    automaton: &mut dyn CellularAutomaton,
    parameters: &[Parameter],
) -> Result<(), Error> {
    for wanted in parameters {
        let differs = |own: &Parameter| own.name == wanted.name && own.value != wanted.value;
        if automaton.parameters().iter().any(differs) {
            automaton.set_parameter(wanted.name, &wanted.value.to_string())?;
        }
    }
    Ok(())
}
