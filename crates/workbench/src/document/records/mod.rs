//! The records: the counts of the run, the pinned runs and the sweep, and what it takes to make
//! them again.

mod command_line;
mod companion;
mod conditions;
mod counts_table;
mod cycle_detector;
mod hunt;
mod identification;
mod pin;
mod repeat;
mod run_record;
mod saved;
mod search;
mod series_history;
mod sweep;

pub(crate) use companion::{Companion, Contents};
pub use conditions::Conditions;
pub(crate) use counts_table::CountsTable;
pub use hunt::{HuntRun, HuntState, Quest};
pub use identification::Finding;
pub use pin::{Pin, PinId};
pub use repeat::REPEATS;
pub(crate) use run_record::RunRecord;
pub(crate) use saved::{LoadedStudies, StudiesToSave};
pub use search::SearchRun;
pub use series_history::{Mark, SeriesHistory, Spread};
pub use sweep::{Results, SweepRun, SweepTable};

use casimulator_core::base::{Error, Generation};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::sweep::Plan;
use casimulator_core::interface::Series;

use self::cycle_detector::CycleDetector;
use self::pin::Pins;
use super::Document;
use super::board::Board;
use super::history::History;
use super::source::Source;
use crate::job::Task;
use crate::meter::MemoryMeter;
use crate::session::Revision;
use crate::{Context, RecordsCommand};

pub(crate) struct Records {
    pub(crate) series: Vec<Series>,
    /// The counts of the states that `series` leaves out. `series_history` has them after `series`.
    pub(crate) states: Vec<Series>,
    pub(crate) series_history: SeriesHistory,
    pub(crate) cycle_detector: CycleDetector,
    pub(crate) pins: Pins,
    pub(crate) sweep: Option<SweepRun>,
    /// Renewed whenever the user changes which pins and which sweep there are.
    chosen: Revision,
    /// The [revision](Self::results_revision) of the pins and the sweep that a user's file has.
    pub(crate) saved_results: Option<Revision>,
}

impl Records {
    pub(super) fn new(board: &Board, studies: LoadedStudies, meter: &MemoryMeter) -> Self {
        let (series_history, pins, sweep) = studies.into_parts(meter);
        let mut records = Self {
            series: Vec::new(),
            states: Vec::new(),
            series_history,
            cycle_detector: CycleDetector::default(),
            pins,
            sweep,
            chosen: Revision::fresh(),
            saved_results: None,
        };
        records.saved_results = records.results_revision();
        records.count(board);
        records
    }

    /// Whether there are pins or a sweep, which took the user's time to make.
    pub(crate) fn hold_results(&self) -> bool {
        self.sweep.is_some() || !self.pins.all().is_empty()
    }

    pub(crate) fn hold_unsaved_results(&self) -> bool {
        self.results_revision().is_some_and(|it| Some(it) != self.saved_results)
    }

    /// Identifies the pins and the sweep as they stand, if there are any. Jobs add to them unasked.
    pub(crate) fn results_revision(&self) -> Option<Revision> {
        self.hold_results().then(|| self.chosen.after(self.runs_done()))
    }

    /// Gives the results the revision of the session's file that they were read from.
    pub(crate) fn adopt_revision(&mut self, revision: Revision, are_unsaved: bool) {
        self.chosen = revision.after(self.runs_done().wrapping_neg());
        self.saved_results = self.results_revision().filter(|_| !are_unsaved);
    }

    fn begin_sweep(&mut self, plan: Plan) -> Task {
        self.chosen = Revision::fresh();
        self.sweep.insert(SweepRun::with_results(plan, Results::default())).clone().task()
    }

    fn runs_done(&self) -> u64 {
        let pins = self.pins.all();
        let repeats = pins.iter().filter_map(|pin| Some(u64::from(pin.repeats.as_ref()?.0)));
        repeats.sum::<u64>() + self.sweep.as_ref().map_or(0, |it| it.results().rows.len() as u64)
    }

    /// Takes the plot of a board that has been opened here, and its pins and sweep if it has any.
    pub(super) fn take_over(&mut self, new: Self) {
        match new.hold_results() {
            true => *self = new,
            false => self.series_history = new.series_history,
        }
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
    /// It is also 1 for a run that can end, which must not be overrun.
    pub(super) fn stride(&self, board: &Board) -> Generation {
        let (info, first) = (board.automaton.info(), self.series.first().and_then(Series::count));
        let is_young = board.automaton.generation() < 2048 && first < Some(10_000);
        let is_followed =
            self.series.len() > 1 || first.is_none() || info.counted().next().is_some();
        let is_watched = info.capabilities.can_end || (is_followed && info.runs_as.is_none());
        if is_young || is_watched { 1 } else { Generation::MAX }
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
            records.pins.pin(conditions, &records.series_history, board.automaton.generation())?;
            records.chosen = Revision::fresh();
            return Ok(());
        }
        RecordsCommand::Unpin(which) => {
            records.pins.remove(which);
            records.chosen = Revision::fresh();
            return Ok(());
        }
        RecordsCommand::Repeat => records.pins.repeat(
            RunRecord::of(board, history, context),
            conditions,
            context.meter.clone(),
        )?,
        RecordsCommand::Sweep(mut plan) => {
            plan.setup.inputs = super::board::inputs_of(&*board.automaton);
            // Loaded data lies on a board of one size.
            if !plan.setup.inputs.is_empty() && !plan.varies_the_size() {
                plan.setup.size = board.automaton.info().extent.size();
            }
            records.begin_sweep(*plan)
        }
        RecordsCommand::SweepTheBoard(mut plan) => {
            plan.pattern = Some(board.automaton.to_pattern()?);
            let (kind, seed) = (Some(board.about.kind.clone()), plan.setup.seed);
            plan.setup = Setup { kind, seed, ..board.setup(context) };
            records.begin_sweep(*plan)
        }
        RecordsCommand::Search(run) => run.task(),
        RecordsCommand::Hunt(run) => {
            run.task(history.timeline.present(&*board.automaton), board.setup(context))
        }
        RecordsCommand::Identify(_)
        | RecordsCommand::FindFate
        | RecordsCommand::FindVelocity(_) => identification::task(document, command, context)?,
    };
    context.tasks.push(task);
    Ok(())
}
