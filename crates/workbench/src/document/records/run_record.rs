//! How a run came about, from its timeline: where it started, and what was changed on the way.

use std::path::Path;

use super::command_line::CommandLine;
use super::conditions::parameters_of_a_run;
use super::{Companion, Conditions, Contents, CountsTable};
use crate::Context;
use crate::document::board::Board;
use crate::document::history::{Change, History, Timeline};
use casimulator_core::base::{Error, Generation, Stop};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::{Schedule, TimedChange};
use casimulator_core::interface::{CellularAutomaton, Counting, Format, Kind, Parameter, Pattern};

pub(crate) struct RunRecord {
    /// The run's timeline, cut off at the present.
    timeline: Timeline,
    pub(super) kind: Kind,
    /// The setup for opening boards, with the folders in which this board's rule is looked for.
    pub(super) setup: Setup,
    /// The seed of the random start, if there was one.
    seed: Option<u64>,
    shares: Vec<Parameter>,
}

/// A part of a run in which only parameters and counts were changed.
pub(super) struct Stretch {
    pub(super) start: Box<dyn CellularAutomaton>,
    pub(super) schedule: Schedule,
    pub(super) steps: Generation,
}

impl RunRecord {
    pub(crate) fn of(board: &Board, history: &History, context: &Context) -> Self {
        let (mut timeline, about) = (history.timeline.clone(), &board.about);
        timeline.end_here();
        let (kind, shares) = (about.kind.clone(), board.shares_used().to_vec());
        Self { timeline, kind, setup: board.setup(context), seed: about.seed, shares }
    }

    /// The stretch since the last edit by hand.
    pub(super) fn last_stretch(&self, stop: Stop<'_>) -> Result<Stretch, Error> {
        let (first, last) = self.timeline.span().into_inner();
        self.stretch(self.timeline.edits_by_hand().pop().unwrap_or(first), last, stop)
    }

    fn stretch(
        &self,
        first: Generation,
        last: Generation,
        stop: Stop<'_>,
    ) -> Result<Stretch, Error> {
        let start = self.timeline.board_at(first, stop)?;
        let mut changes = Vec::<TimedChange>::new();
        let within = self.timeline.changes().filter(|it| (first + 1..=last).contains(&it.0));
        for (generation, change) in within {
            let (name, value) = match *change {
                Change::Parameter(ref name, ref value) => {
                    // Keep only a drag's last value. Counts are all kept, as each uses random
                    // numbers.
                    changes.pop_if(|it| it.generation == generation && it.name == *name);
                    (name.as_str(), value.to_string())
                }
                Change::Count(state, count) => {
                    (&*start.info().states[usize::from(state)].name, count.to_string())
                }
                _ => continue,
            };
            changes.push(TimedChange { generation, name: name.into(), value });
        }
        Ok(Stretch { start, schedule: Schedule::new(changes), steps: last - first })
    }

    /// The setup whose random start is exactly `board`, if there is one.
    pub(super) fn random_start_of(&self, board: &dyn CellularAutomaton) -> Option<Setup> {
        let seed = self.seed.filter(|_| board.generation() == 0)?;
        let mut setup = self.setup.clone().automaton(&self.kind, &board.info().rule).seed(seed);
        setup.rule_sources.embedded = board.rule_file();
        setup.inputs = crate::document::board::inputs_of(board);
        let setup = match board.info().extent.size() {
            Some(size) => setup.size(size),
            None => setup.unbounded(),
        };
        let setup = parameters_of_a_run(board, &self.shares)
            .fold(setup, |setup, it| setup.set(it.name.as_str(), it.value.to_string()));
        let as_saved = |board: &dyn CellularAutomaton| {
            let (world, mut bytes) =
                (Pattern { options: Vec::new(), ..board.to_pattern().ok()? }, Vec::new());
            world.write(&mut bytes, Format::World).ok().map(|()| bytes)
        };
        (as_saved(&*setup.random().ok()?.automaton)? == as_saved(board)?).then_some(setup)
    }

    /// The files that go beside a table of this run's counts: a note with the conditions and the
    /// command that makes the table again, and the boards that the command needs.
    pub(crate) fn companions(
        &self,
        table: &Path,
        (counts, counting): (&CountsTable, Counting),
        stop: Stop<'_>,
    ) -> Result<Vec<Companion>, Error> {
        let ((first, last), edits) =
            (self.timeline.span().into_inner(), self.timeline.edits_by_hand());
        let mut stretches = vec![(
            "start.casim",
            self.stretch(first, edits.first().map_or(last, |at| at - 1), stop)?,
        )];
        let conditions =
            Conditions { seed: self.seed, ..Conditions::of(&*stretches[0].1.start, &self.shares) };
        let mut text = conditions.lines();
        if !edits.is_empty() {
            let edits: Vec<_> = edits.iter().map(Generation::to_string).collect();
            text += &format!("cells or rules edited by hand at generation: {}\n", edits.join(", "));
            stretches.push(("edited.casim", self.last_stretch(stop)?));
        }
        let mut companions = Vec::new();
        for (ending, Stretch { start, schedule, steps }) in stretches {
            let (command, path) = (CommandLine::new("run"), table.with_extension(ending));
            let command =
                match self.random_start_of(&*start).filter(|_| start.rule_file().is_none()) {
                    Some(setup) => command.options("rule", &setup.rule).board(&setup),
                    None => {
                        let command = command.file(&path);
                        companions.push(Companion {
                            path,
                            contents: Contents::World(start.to_pattern()?.into()),
                        });
                        command
                    }
                };
            let command = command.options("change", schedule.changes()).option("steps", steps);
            let command =
                if counting == Counting::EveryState { command.flag("states") } else { command };
            let (from, command) = (start.generation(), command.option("csv", "-"));
            text += &format!(
                "\nIn the table's folder, this command prints generations {from} to {} again:\n{command}\n",
                from + steps
            );
        }
        if counts.first_generation() < first {
            text += &format!(
                "\nThe timeline starts at generation {first}, so no command gives the rows before it.\n"
            );
        }
        text += &counts.about_the_pins();
        companions.insert(0, Companion::about(table, &text));
        Ok(companions)
    }
}
