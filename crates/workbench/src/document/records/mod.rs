//! The records: the counts of the run, the pinned runs and the sweep, and what it takes to make
//! them again.

mod command_line;
mod companion;
mod conditions;
mod cycle_detector;
mod pin;
mod repeat;
mod run_record;
mod search;
mod series_history;
mod sweep;

pub(crate) use companion::{Companion, Contents};
pub use conditions::Conditions;
pub use pin::{Pin, PinId};
pub use repeat::REPEATS;
pub(crate) use run_record::RunRecord;
pub use search::SearchRun;
pub use series_history::{Mark, SeriesHistory, Spread};
pub use sweep::{Results, SweepRun, SweepTable};

use casimulator_core::base::{Error, Generation};
use casimulator_core::experiments::identify::{self, Depth, Identity};
use casimulator_core::interface::Series;

use self::cycle_detector::CycleDetector;
use self::pin::Pins;
use super::Document;
use super::board::Board;
use super::history::History;
use super::source::Source;
use crate::job::{Outcome, Task};
use crate::meter::MemoryMeter;
use crate::{Context, DocumentId, Edition, JobKind, RecordsCommand, Report};

/// What Identify has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The document for which Identify was run.
    pub document: DocumentId,
    /// The finding holds only while the board has this edition.
    pub edition: Edition,
    /// The generation that the board was at.
    pub generation: Generation,
    /// Whether a selection was examined, and not the whole board.
    pub is_selection: bool,
    /// What the cells are.
    pub identity: Identity,
}

pub(crate) struct Records {
    pub(crate) series: Vec<Series>,
    /// The counts of the states that `series` leaves out. `series_history` has them after `series`.
    pub(crate) states: Vec<Series>,
    pub(crate) series_history: SeriesHistory,
    pub(crate) cycle_detector: CycleDetector,
    pub(crate) pins: Pins,
    pub(crate) sweep: Option<SweepRun>,
}

impl Records {
    pub(super) fn new(board: &Board, sweep: Option<SweepRun>, meter: &MemoryMeter) -> Self {
        let mut records = Self {
            series: Vec::new(),
            states: Vec::new(),
            series_history: SeriesHistory::new(meter),
            cycle_detector: CycleDetector::default(),
            pins: Pins::default(),
            sweep,
        };
        records.count(board);
        records
    }

    /// Whether there are pins or a sweep, which took the user's time to make.
    pub(crate) fn hold_results(&self) -> bool {
        self.sweep.is_some() || !self.pins.all().is_empty()
    }

    /// Records the board's counts. Returns the species that have died out since the last count.
    pub(super) fn count(&mut self, board: &Board) -> Vec<String> {
        let (info, (series, states)) =
            (board.automaton.info(), Series::and_states_of(&*board.automaton));
        self.series_history.record(board.automaton.generation(), series.iter().chain(&states));
        self.states = states;
        let earlier = std::mem::replace(&mut self.series, series);
        let species = if info.capabilities.can_die_out { info.species().count() } else { 0 };
        let has_died =
            |(then, now): &(&Series, &Series)| then.count() > Some(0) && now.count() == Some(0);
        earlier
            .iter()
            .zip(&self.series)
            .take(species)
            .filter(has_died)
            .map(|it| it.1.name.clone())
            .collect()
    }

    pub(super) fn count_after_a_jump(&mut self, board: &Board) {
        self.cycle_detector = CycleDetector::default();
        self.count(board);
    }

    /// Counts the board after an edit, which has made this and all later counts out of date.
    pub(super) fn recount(&mut self, board: &Board) {
        self.series_history.forget_from(board.automaton.generation());
        self.count_after_a_jump(board);
    }

    /// The generations from one count to the next. It is 1 for species, whose plot would otherwise
    /// show cycles that are not there, and for a small, young pattern, which is cheap to count.
    pub(super) fn stride(&self, board: &Board) -> Generation {
        let (info, first) = (board.automaton.info(), self.series.first().and_then(Series::count));
        let is_young = board.automaton.generation() < 2048 && first < Some(10_000);
        let is_followed =
            self.series.len() > 1 || first.is_none() || info.counted().next().is_some();
        if is_young || (is_followed && info.runs_as.is_none()) { 1 } else { Generation::MAX }
    }

    pub(super) fn look_for_a_cycle(&mut self, board: &Board) {
        if board.automaton.info().capabilities.is_decided_by_states() {
            self.cycle_detector
                .look(&*board.automaton, self.series.iter().filter_map(Series::count).sum());
        }
    }

    /// What the run so far was made under, with what was changed on its way.
    pub(crate) fn conditions(
        &self,
        board: &Board,
        source: &Source,
        history: &History,
    ) -> Conditions {
        let (counts, seed) = (&self.series_history, board.about.seed);
        let mut conditions = Conditions::of(&*board.automaton, board.shares_used());
        let on_the_way = counts.generation(0) + 1..=board.automaton.generation();
        for (name, value) in &mut conditions.settings {
            let marks = counts.marks().iter().filter(|it| it.name == *name);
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
        let file = source.file.clone().filter(|_| seed.is_none());
        conditions.settings.extend(file.map(|file| ("from".into(), file)));
        let edit = history.timeline.last_change_of_cells();
        conditions.settings.extend(edit.map(|at| ("edited at generation".into(), at.to_string())));
        let counted = self.series.iter().enumerate().filter(|(_, series)| series.count().is_some());
        let first = counted
            .map(|(nth, it)| (it.name.clone(), format!("{} at the start", counts.count(nth, 0))));
        Conditions { seed, first_counts: first.collect(), ..conditions }
    }
}

/// Carries out a command for the records, which may read the other parts of the document.
pub(super) fn apply(
    document: &mut Document,
    command: RecordsCommand,
    context: &mut Context,
) -> Result<(), Error> {
    let Document { board, source, history, records, .. } = document;
    let conditions = records.conditions(board, source, history);
    let task = match command {
        RecordsCommand::Pin => {
            return records.pins.pin(
                conditions,
                &records.series_history,
                board.automaton.generation(),
            );
        }
        RecordsCommand::Unpin(which) => {
            records.pins.remove(which);
            return Ok(());
        }
        RecordsCommand::Repeat => records.pins.repeat(
            RunRecord::of(board, history, context),
            conditions,
            context.meter.clone(),
        )?,
        RecordsCommand::Sweep(plan) => records.sweep.insert(SweepRun::new(*plan)).clone().task(),
        RecordsCommand::Search(run) => run.task(),
        RecordsCommand::Identify(_) | RecordsCommand::FindFate => {
            identification(document, command, context)?
        }
    };
    context.tasks.push(task);
    Ok(())
}

fn identification(
    document: &mut Document,
    command: RecordsCommand,
    context: &Context,
) -> Result<Task, Error> {
    if !document.board.automaton.info().capabilities.is_decided_by_states() {
        let cause = "this automaton steps at random, or by more than its cells' states, so it has no periods or objects to identify";
        return Err(Error::Invalid(cause.into()));
    } else if matches!(command, RecordsCommand::FindFate) {
        document.pause();
    }
    let (setup, snapshot) = (context.setup.clone(), document.checkpoint());
    let (document, edition) = (document.id, document.history.timeline.edition());
    Ok(Task::new(JobKind::Identify, move |progress| {
        let copy = snapshot.resume()?;
        let RecordsCommand::Identify(within) = command else {
            return Ok(Outcome::Report(Report::Fate(
                document,
                identify::fate(&*copy, &setup, progress)?,
            )));
        };
        let identity = identify::identify(&*copy, within, Depth::Full, &setup, progress)?;
        let (generation, is_selection) = (copy.generation(), within.is_some());
        Ok(Outcome::Report(Report::Identified(
            Finding { document, edition, generation, is_selection, identity }.into(),
        )))
    }))
}
