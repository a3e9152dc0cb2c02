//! Work on a copy of the board or of its run: saving, identifying, pinning and repeating.

use std::path::Path;

use super::Document;
use super::board::Board;
use crate::automaton::{Parameter, Series};
use crate::base::{Error, Rect, Stop};
use crate::catalog::Setup;
use crate::formats::model;
use crate::study::identify;
use crate::study::sweep::Plan;
use crate::workbench::job::{Outcome, Task};
use crate::workbench::past::Timeline;
use crate::workbench::save::BoardCopy;
use crate::workbench::study::RunRecord;
use crate::workbench::{Conditions, Experiment, Finding, JobKind, Report, SaveTask, Saving};

impl Board {
    /// None, unless the run has a random start.
    pub(super) fn shares_used(&self) -> &[Parameter] {
        self.about.seed.map_or(&[], |_| &self.about.shares)
    }

    pub(super) fn conditions(&self) -> Conditions {
        let mut conditions = Conditions::of(&*self.automaton, self.shares_used());
        let on_the_way = self.history.generation(0) + 1..=self.automaton.generation();
        for (name, value) in &mut conditions.settings {
            let marks = self.history.marks().iter().filter(|it| it.name == name);
            let mut at: Vec<_> =
                marks.map(|it| it.generation).filter(|it| on_the_way.contains(it)).collect();
            at.dedup();
            match at[..] {
                [] => {}
                [last] => *value += &format!(" from generation {last}"),
                [first, .., last] => {
                    *value += &format!(" from generation {last} (changed since {first})")
                }
            }
        }
        let file = self.file().filter(|_| self.about.seed.is_none());
        conditions.settings.extend(file.map(|file| ("from".into(), file.into())));
        let edit = self.timeline.last_change_of_cells();
        conditions.settings.extend(edit.map(|at| ("edited at generation".into(), at.to_string())));
        let counts = self.series.iter().enumerate().filter(|(_, series)| series.count().is_some());
        let first = |(nth, series): (usize, &Series)| {
            (series.name.clone(), format!("{} at the start", self.history.count(nth, 0)))
        };
        Conditions {
            seed: self.about.seed,
            first_counts: counts.map(first).collect(),
            ..conditions
        }
    }

    fn timeline_so_far(&self) -> Timeline {
        let mut timeline = self.timeline.clone();
        timeline.end_here();
        timeline
    }
}

impl Document {
    fn record(&self) -> RunRecord {
        RunRecord {
            timeline: self.board.timeline_so_far(),
            kind: self.board.about.kind.clone(),
            setup: Setup { rule_sources: self.board.rule_sources(), ..self.base_setup.clone() },
            seed: self.board.about.seed,
            shares: self.board.shares_used().to_vec(),
        }
    }

    pub(super) fn pin(&mut self) -> Result<(), Error> {
        let (mut history, now) = (self.board.history.clone(), self.board.automaton.generation());
        if history.samples_up_to(now) < 2 {
            return Err(Error::Invalid("there is no run to pin yet: press RUN first".into()));
        }
        history.forget_from(now + 1);
        self.pins.entry(self.board.kind()).or_default().pin(self.board.conditions(), history)
    }

    pub(super) fn repeat(&mut self) -> Result<(), Error> {
        let (record, pins) = (self.record(), self.pins.entry(self.board.kind()).or_default());
        self.tasks.push(pins.repeat(record, self.board.conditions(), self.meter.clone())?);
        Ok(())
    }

    pub(super) fn sweep(&mut self, plan: Plan) {
        let experiment = Experiment::new(plan);
        self.tasks.push(experiment.clone().job());
        self.experiments.insert(self.board.kind(), experiment);
    }

    /// What is saved is what was on the screen at the click.
    pub(super) fn prepare_save(&mut self, saving: Saving) {
        if !matches!(saving, Saving::Text | Saving::Sweep(..) | Saving::Search(..)) {
            self.pause();
        }
        let (board, automaton) = (&self.board, &*self.board.automaton);
        let stem = board.file().and_then(|file| Path::new(file).file_stem()?.to_str());
        let copy = BoardCopy {
            snapshot: self.meter.snapshot_of(automaton),
            info: automaton.info().clone(),
            generation: automaton.generation(),
            stem: stem
                .or(automaton.info().rule.strip_suffix(model::EXTENSION))
                .unwrap_or(board.kind().0)
                .into(),
            text: board.text_to_save().map(|text| (board.kind(), text)),
            notes: board.about.notes.clone(),
            history: board.history.clone(),
            series: board.series.clone(),
            states: board.states.clone(),
            record: matches!(saving, Saving::Counts(_)).then(|| self.record()),
            ages: self
                .preferences()
                .colours_by_age
                .then(|| self.display.ages.clone().map(|it| it.1).unwrap_or_default()),
            setup: self.base_setup.clone(),
        };
        self.reports.push(Report::ReadyToSave(SaveTask {
            saving,
            document: self.id,
            board: copy.into(),
        }));
    }

    fn check_it_is_decided_by_states(&self) -> Result<(), Error> {
        let cause = "this automaton steps at random, or by more than its cells' states, so it has no periods or objects to identify";
        self.board
            .automaton
            .info()
            .capabilities
            .is_decided_by_states()
            .then_some(())
            .ok_or_else(|| Error::Invalid(cause.into()))
    }

    /// Is answered with [`Report::Fate`].
    pub(super) fn find_the_fate(&mut self) -> Result<(), Error> {
        self.check_it_is_decided_by_states()?;
        self.pause();
        let (setup, document, snapshot) =
            (self.base_setup.clone(), self.id, self.board.checkpoint());
        self.tasks.push(Task::new(JobKind::Identify, move |progress| {
            let fate = identify::fate(
                &*snapshot.resume()?,
                &setup,
                Stop::when(&|| progress.is_cancelled()),
            )?;
            Ok(Outcome::Report(Report::Fate(document, fate)))
        }));
        Ok(())
    }

    pub(super) fn identify(&mut self, within: Option<Rect>) -> Result<(), Error> {
        self.check_it_is_decided_by_states()?;
        let (setup, document, board) = (self.base_setup.clone(), self.id, self.board.about.id);
        let (snapshot, generation) = (self.board.checkpoint(), self.board.automaton.generation());
        self.tasks.push(Task::new(JobKind::Identify, move |progress| {
            let identity = identify::identify(
                &*snapshot.resume()?,
                within,
                identify::Depth::Full,
                &setup,
                progress,
            )?;
            let finding =
                Finding { document, board, identity, generation, is_selection: within.is_some() };
            Ok(Outcome::Report(Report::Identified(finding.into())))
        }));
        Ok(())
    }
}
