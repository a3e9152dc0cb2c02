//! One automaton, with its past: where RESET leads, its timeline and its counts.

use std::sync::Arc;
use std::time::Instant;

use super::TextFacts;
use super::cycle_detector::CycleDetector;
use crate::automaton::{
    CellularAutomaton, Edit, Kind, KindId, Notes, Parameter, RuleSources, Series, Value,
};
use crate::base::{Error, Generation, Rect, Stop};
use crate::catalog::Opened;
use crate::formats;
use crate::workbench::load::Loaded;
use crate::workbench::past::{
    Change, Mark, MemoryMeter, SeriesHistory, SharedSnapshot, Timeline, Tracked, adopt_options,
    adopt_parameters,
};
use crate::workbench::session::Revision;
use crate::workbench::{BoardId, Framing};

pub(in crate::workbench) struct Board {
    pub(in crate::workbench) automaton: Box<dyn CellularAutomaton>,
    pub(in crate::workbench) about: BoardFacts,
    pub(in crate::workbench) timeline: Timeline,
    pub(super) history: SeriesHistory,
    pub(super) series: Vec<Series>,
    /// The history has these after the series.
    pub(super) states: Vec<Series>,
    pub(super) cycle_detector: CycleDetector,
    /// It is renewed at every change. The untouched welcome pattern has none, and is not autosaved.
    pub(super) revision: Option<Revision>,
    meter: MemoryMeter,
}

#[derive(Clone)]
pub(in crate::workbench) struct BoardFacts {
    pub(in crate::workbench) id: BoardId,
    pub(super) kind: Kind,
    /// It is renewed whenever the timeline starts anew.
    pub(in crate::workbench) start: Revision,
    /// The parameters whose values came with the file, and go when it is forgotten.
    pub(super) from_file: Vec<String>,
    pub(super) selection: Option<Rect>,
    pub(super) framing: Framing,
    pub(super) seed: Option<u64>,
    /// The parameters of the random start, as they were when it was made.
    pub(super) shares: Vec<Parameter>,
    pub(super) rule_sources: RuleSources,
    pub(super) notes: Arc<Notes>,
    /// Where RESET leads, once the board is from a file or has left generation 0.
    pub(super) origin: Option<Origin>,
    pub(super) text: TextFacts,
}

impl BoardFacts {
    /// What the user has written goes on to a board that is made from this one.
    pub(super) fn pass_notes_to(&self, successor: &mut Opened) {
        if self.notes.is_kept {
            successor.notes = Notes::clone(&self.notes);
        }
    }
}

fn shares_of(automaton: &dyn CellularAutomaton) -> Vec<Parameter> {
    automaton.parameters().into_iter().filter(Parameter::is_a_share).collect()
}

#[derive(Clone)]
pub(super) struct Origin {
    pub(super) board: SharedSnapshot,
    pub(super) notes: Arc<Notes>,
    pub(super) file: Option<String>,
    pub(super) revision: Revision,
}

/// A board as it was, for undo.
pub(super) type BoardSnapshot = Arc<Tracked<EarlierBoard>>;

#[derive(Clone)]
pub(super) struct EarlierBoard {
    about: BoardFacts,
    /// The cells are its present.
    timeline: Timeline,
    history: SeriesHistory,
    parameters: Vec<Parameter>,
}

/// How far an advance got, which may be some way even before an error.
pub(super) struct Advance {
    pub(super) done: Generation,
    pub(super) result: Result<(), Error>,
    /// The species that died out in its last step.
    pub(super) extinct: Vec<String>,
}

impl Board {
    pub(super) fn new(id: BoardId, framing: Framing, opened: Opened, meter: &MemoryMeter) -> Self {
        let Opened { automaton, rule_sources, notes, kind, .. } = opened;
        let about = BoardFacts {
            id,
            kind,
            selection: None,
            start: Revision::fresh(),
            from_file: Vec::new(),
            framing,
            seed: None,
            shares: shares_of(&*automaton),
            rule_sources,
            notes: notes.into(),
            origin: None,
            text: TextFacts::default(),
        };
        let timeline = Timeline::new(meter, &*automaton);
        Self::assemble(automaton, (about, timeline, SeriesHistory::new(meter)), meter)
    }

    pub(super) fn of_loaded(id: BoardId, loaded: Loaded, meter: &MemoryMeter) -> Self {
        let seed = loaded.opened.seed;
        let mut board = Self::new(id, loaded.framing, loaded.opened, meter);
        board.about.from_file = loaded.from_file;
        board.restore_text(loaded.text);
        match loaded.file {
            Some(_) => board.mark_origin(loaded.file),
            None => board.about.seed = seed,
        }
        board
    }

    pub(super) fn recall(snapshot: &BoardSnapshot, meter: &MemoryMeter) -> Result<Self, Error> {
        let EarlierBoard { about, timeline, history, parameters } = (***snapshot).clone();
        let mut automaton = timeline.resume_present()?;
        adopt_options(&mut *automaton, &parameters);
        Ok(Self::assemble(automaton, (about, timeline, history), meter))
    }

    fn assemble(
        automaton: Box<dyn CellularAutomaton>,
        (about, timeline, history): (BoardFacts, Timeline, SeriesHistory),
        meter: &MemoryMeter,
    ) -> Self {
        let (series, cycle_detector, meter) = (Vec::new(), CycleDetector::default(), meter.clone());
        let mut board = Self {
            automaton,
            about,
            timeline,
            history,
            series,
            states: Vec::new(),
            cycle_detector,
            revision: None,
            meter,
        };
        board.count();
        board
    }

    pub(in crate::workbench) fn checkpoint(&mut self) -> SharedSnapshot {
        self.timeline.present(&*self.automaton)
    }

    pub(super) fn snapshot(&mut self) -> BoardSnapshot {
        self.timeline.secure_present(&*self.automaton);
        let mut timeline = self.timeline.clone();
        timeline.thin_to(4);
        let bytes = timeline.own_bytes() + self.history.own_bytes();
        let (about, history) = (self.about.clone(), self.history.clone());
        self.meter.track(
            EarlierBoard { about, timeline, history, parameters: self.automaton.parameters() },
            bytes,
        )
    }

    /// RESET will lead to the board as it stands, which may be the contents of a file.
    pub(super) fn mark_origin(&mut self, file: Option<String>) {
        self.about.origin = Some(Origin {
            board: self.checkpoint(),
            notes: self.about.notes.clone(),
            file,
            revision: Revision::fresh(),
        });
    }

    pub(in crate::workbench) fn kind(&self) -> KindId {
        self.about.kind.id()
    }

    /// With the text that the rule was read from, since its file may have changed on disk.
    pub(super) fn rule_sources(&self) -> RuleSources {
        let mut sources = self.about.rule_sources.clone();
        sources.embedded = self.automaton.rule_file().or(sources.embedded);
        sources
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
            if result.is_ok()
                && self.automaton.generation() == from
                && stride > 0
                && stop.is_raised()
            {
                return Advance { done: from - before, result, extinct: Vec::new() };
            }
            let result = result.and(self.follow_the_timeline());
            let earlier = self.count();
            self.timeline.note_work(started.elapsed(), &*self.automaton);

            let info = self.automaton.info();
            let species = info
                .species()
                .filter(|_| info.capabilities.can_die_out)
                .zip(earlier)
                .zip(&self.series);
            let extinct: Vec<_> = species
                .filter(|((_, then), now)| then.count() > Some(0) && now.count() == Some(0))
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
        let is_young = self.automaton.generation() < 2048 && self.series[0].count() < Some(10_000);
        let info = self.automaton.info();
        let is_followed = self.series.len() > 1
            || self.series[0].count().is_none()
            || info.counted().next().is_some();
        if is_young || (is_followed && info.runs_as.is_none()) { 1 } else { Generation::MAX }
    }

    /// Moves to the checkpoint from which `target` is soonest reached.
    pub(super) fn jump_towards(&mut self, target: Generation) -> Result<(), Error> {
        if let Some(automaton) = self.timeline.jump_towards(target)? {
            self.replace(automaton);
            self.follow_the_timeline()?;
            self.count();
        }
        Ok(())
    }

    /// Repeats the changes that were made at this generation, after which no cycle holds.
    fn follow_the_timeline(&mut self) -> Result<(), Error> {
        if self.timeline.follow(&mut self.automaton)? {
            self.cycle_detector = CycleDetector::default();
        }
        Ok(())
    }

    /// After a panic, when nothing that the automaton says can be trusted.
    pub(super) fn fall_back(&mut self) -> Result<(), Error> {
        self.automaton = self.timeline.resume_latest()?;
        self.follow_the_timeline()?;
        self.timeline.end_here();
        self.recount();
        Ok(())
    }

    /// `goes_on` where it carries on from the last change, as in a drag.
    pub(super) fn change(&mut self, changes: Vec<Change>, goes_on: bool) -> Result<(), Error> {
        let (generation, started) = (self.automaton.generation(), Instant::now());
        for change in changes {
            change.apply(&mut self.automaton)?;
            self.history.forget_from(generation);
            if let Change::Parameter(name, value) = &change {
                self.about.from_file.retain(|other| other != name);
                self.history.mark(Mark { generation, name, value: value.to_string() }, goes_on);
            }
            if let Change::Parameter(_, Value::Rule(_) | Value::Digits(..)) = change {
                // The text that was followed or edited is no longer the rule.
                self.about.text = TextFacts::default();
            }
            self.timeline.record(match change {
                // Only at the start does a model's new text draw on options, which have no past.
                Change::Parameter(_, Value::RuleFile(ref text))
                    if text.is_a_model && generation > 0 =>
                {
                    change
                }
                // A rule's name could mean another text by the time that it is replayed.
                Change::Parameter(_, Value::Rule(_) | Value::RuleFile(_)) => {
                    Change::Board(self.meter.snapshot_of(&*self.automaton))
                }
                other => other,
            });
        }
        self.recount();
        self.timeline.note_work(started.elapsed(), &*self.automaton);
        Ok(())
    }

    /// For a parameter that is no part of a run, and so of no past.
    pub(super) fn set_option(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        self.automaton.set_value(name, value)?;
        self.about.from_file.retain(|other| other != name);
        self.revision = Some(Revision::fresh());
        Ok(())
    }

    /// Clears or randomizes. What a file said about the old cells goes with them.
    pub(super) fn start_over(&mut self, seed: Option<u64>) -> Result<(), Error> {
        self.automaton.edit(seed.map_or(Edit::Clear, Edit::Randomize))?;
        self.about.seed = seed;
        self.about.shares = shares_of(&*self.automaton);
        if !self.about.notes.is_kept {
            let model = self.automaton.rule_file().filter(|it| it.is_a_model);
            self.about.notes =
                model.map(|it| formats::model::notes(&it.text)).unwrap_or_default().into();
        }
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
        let mut parameters = self.automaton.parameters();
        if let Some(file) =
            self.automaton.rule_file().filter(|file| earlier.rule_file().as_ref() != Some(file))
        {
            let rule = parameters.iter_mut().find(|it| matches!(it.value, Value::Rule(_)));
            rule.into_iter().for_each(|rule| rule.value = Value::RuleFile(file.clone()));
        }
        adopt_parameters(&mut *earlier, &parameters)?;
        if origin.file.is_some() {
            self.about.seed = None;
            if !self.about.notes.is_kept {
                self.about.notes = origin.notes.clone();
            }
        }
        self.automaton = earlier;
        self.begin_anew();
        Ok(())
    }

    fn replace(&mut self, automaton: Box<dyn CellularAutomaton>) {
        let old = std::mem::replace(&mut self.automaton, automaton);
        adopt_options(&mut *self.automaton, &old.parameters());
        self.cycle_detector = CycleDetector::default();
    }

    pub(super) fn begin_anew(&mut self) {
        self.about.start = Revision::fresh();
        self.timeline = Timeline::new(&self.meter, &*self.automaton);
        self.history = SeriesHistory::new(&self.meter);
        self.recount();
    }

    fn recount(&mut self) {
        self.cycle_detector = CycleDetector::default();
        self.history.forget_from(self.automaton.generation());
        self.count();
    }

    /// Records the counts, and marks the board as changed. Returns the counts before.
    fn count(&mut self) -> Vec<Series> {
        let (series, states) = Series::and_states_of(&*self.automaton);
        self.history.record(self.automaton.generation(), series.iter().chain(&states));
        self.states = states;
        self.revision = Some(Revision::fresh());
        std::mem::replace(&mut self.series, series)
    }
}
