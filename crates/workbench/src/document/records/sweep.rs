//! A sweep that runs as a job, and whose rows can be read while it does.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::command_line::CommandLine;
use super::conditions::is_a_condition;
use super::{Companion, Conditions, Contents};
use crate::files::file_name;
use crate::job::Task;
use crate::{Frame, JobKind, Report};
use casimulator_core::base::{Error, Generation, Size};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::sweep::{Order, Plan, Row, Shard, Summary};
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::{Data, Language, Pattern, RuleText, Series};

/// A sweep and its results so far. Clones share the results.
#[derive(Clone, Debug)]
pub struct SweepRun {
    /// The runs that the sweep makes.
    pub plan: Arc<Plan>,
    results: Arc<Mutex<Results>>,
}

/// What a sweep has found so far.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// What each run counts. It is empty until the plan has been checked.
    pub series: Vec<Series>,
    /// How many of the series are species.
    pub species: usize,
    /// Whether the rule states an end.
    pub can_end: bool,
    /// What all runs share.
    pub conditions: Conditions,
    /// The rows of the finished runs, by run number.
    pub rows: BTreeMap<u64, Row>,
}

/// Which table of a sweep is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SweepTable {
    /// One row for each run.
    Rows,
    /// One row for each combination of values, with statistics over its repeats.
    Summary,
}

impl SweepRun {
    /// Plans a sweep of random starts of this size, under the rule and parameters of `frame`.
    pub fn plan(
        frame: &Frame,
        varied: Vec<(String, Vec<String>)>,
        (size, repeats, steps): (Size, u32, Generation),
    ) -> Plan {
        let is_varied = |name: &str| varied.iter().any(|(other, _)| other == name);
        let kept = frame.parameters.iter().filter(|it| is_a_condition(it) && !is_varied(&it.name));
        let setup = Setup { rule_sources: frame.rule_sources.clone(), ..Setup::new() };
        let setup = setup.automaton(&frame.kind, &frame.info.rule).size(size);
        let setup = kept.fold(setup, |setup, it| setup.set(it.name.as_str(), it.value.to_string()));
        let mut plan = Plan::new(setup, None, varied, repeats, steps);
        plan.setup.size = plan.setup.size.filter(|_| !plan.varies_the_size());
        // In this order the whole map takes shape at once, and a stopped sweep is a fair sample.
        plan.order = Order::Even;
        plan
    }

    pub(super) fn with_results(plan: Plan, results: Results) -> Self {
        Self { plan: plan.into(), results: Mutex::new(results).into() }
    }

    /// The job that makes the runs. The rows so far stay if it is cancelled.
    pub(crate) fn task(self) -> Task {
        Task::in_slices(JobKind::Sweep, async move |progress| {
            self.plan.check()?;
            let empty = self.empty_results()?;
            *self.results() = empty;
            let keep = |row: Row| {
                self.results().rows.insert(row.index, row);
                Ok::<_, Error>(())
            };
            self.plan.execute_in_slices(Shard::WHOLE, progress, keep).await?;
            Ok(Report::Note("The sweep is done.".into()).into())
        })
    }

    fn empty_results(&self) -> Result<Results, Error> {
        let first = &*self.plan.open(0)?.automaton;
        let mut shares = first.parameters();
        shares.retain(|it| it.is_a_share() && self.board().is_none());
        let mut conditions = Conditions::of(first, &shares);
        conditions.settings.retain(|(name, _)| self.plan.varied.iter().all(|it| it.0 != *name));
        let start = self.board().map(|it| format!("the board at generation {}", it.generation));
        conditions.settings.extend(start.map(|start| ("from".into(), start)));
        conditions.settings.push(("steps".into(), self.plan.steps.to_string()));
        conditions.settings.extend(self.plan.burn_in.map(|it| ("burn-in".into(), it.to_string())));
        let can_end = first.info().capabilities.can_end;
        let (series, species) = (self.plan.counting.series(first), first.info().species().count());
        Ok(Results { series, species, can_end, conditions, rows: BTreeMap::new() })
    }

    /// The board that every run starts from, unless each has a random start.
    pub fn board(&self) -> Option<&Pattern> {
        self.plan.pattern.as_ref().filter(|it| !it.is_a_text())
    }

    /// Locks the results so far. The job cannot add a row while the guard is held.
    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy that gets no more rows.
    pub fn as_it_stands(&self) -> Self {
        Self { plan: self.plan.clone(), results: Mutex::new(self.results().clone()).into() }
    }

    /// What may surprise the user about a run's parameters.
    pub fn caution_for(&self, run: u64) -> Option<&'static str> {
        let setup = self.plan.setup_of(run).ok()?;
        let rule = setup.rule.or_else(|| self.board()?.rule.clone())?;
        let mut sample = setup.kind?.sample(&rule, &setup.rule_sources).ok()?;
        (self.board().iter().flat_map(|board| &board.settings).chain(&setup.settings))
            .try_for_each(|(name, value)| sample.set_from_text(name, value))
            .ok()?;
        sample.parameters().into_iter().find_map(|parameter| parameter.caution)
    }

    /// The `casim` command that gives the same rows, or `None` if it needs a board or a text as a file.
    pub fn command_line(&self) -> Option<String> {
        let command =
            self.command(CommandLine::new("sweep").options("rule", &self.plan.setup.rule));
        (self.own_text().is_none() && self.plan.pattern.is_none()).then(|| command.to_string())
    }

    /// The maps and tables that every random start has.
    pub(super) fn loaded_data(&self) -> Vec<Data> {
        self.plan.setup.inputs.iter().filter_map(|it| it.data().cloned()).collect()
    }

    pub(super) fn own_text(&self) -> Option<&RuleText> {
        let setup = &self.plan.setup;
        setup.rule_sources.embedded.as_ref().filter(|it| setup.rule.as_ref() == Some(&it.name))
    }

    fn command(&self, with_the_rule: CommandLine) -> CommandLine {
        let Plan { setup, varied, repeats, steps, burn_in, .. } = &*self.plan;
        let varied = varied.iter().map(|(name, values)| format!("{name}={}", values.join(",")));
        with_the_rule
            .board(setup)
            .options("vary", varied)
            .option("repeats", repeats)
            .option("steps", steps)
            .options("burn-in", *burn_in)
    }

    /// A table of the results so far, as CSV.
    pub fn csv(&self, table: SweepTable) -> String {
        let (plan, Results { series, can_end, rows, .. }) = (&*self.plan, &*self.results());
        let columns = plan.columns_of(series, *can_end);
        match table {
            SweepTable::Rows => [plan.csv_header(&columns)]
                .into_iter()
                .chain(rows.values().map(Row::csv_line))
                .collect(),
            SweepTable::Summary => {
                let mut summary = Summary::default();
                rows.values().for_each(|row| summary.add(plan, row));
                summary.csv_lines(plan, &columns).collect()
            }
        }
    }

    /// The files that go beside a table: a note on how to make it again, and the board or the
    /// model's text that the runs start from.
    pub(crate) fn companions(&self, path: &Path, table: SweepTable) -> Vec<Companion> {
        let (setup, results) = (&self.plan.setup, self.results());
        let own_text = self.own_text().zip(setup.kind.as_ref().and_then(|kind| kind.language));
        let stands_alone = |it: &(_, Language)| it.1.stands_alone();
        let board = self.board().map(|board| Companion {
            path: path.with_extension("start.casim"),
            contents: Contents::World(board.clone().into()),
        });
        let model = own_text.filter(stands_alone).map(|(text, language)| Companion {
            path: path.with_extension(format!("text.{}", language.extension)),
            contents: Contents::Text(text.text.to_string()),
        });
        let start = board.or(model);
        let command = self.command(match &start {
            Some(start) => CommandLine::new("sweep").file(&start.path),
            None => CommandLine::new("sweep").options("rule", &setup.rule),
        });
        let (mut command, mut inputs) = (command, Vec::new());
        for data in self.loaded_data() {
            let format = data.raster().map_or(DataFormat::Csv, |_| DataFormat::AsciiGrid);
            let (part, mut text) = (data.part(), Vec::new());
            let path = path.with_extension(format!("{part}.{}", format.extension()));
            command = command.option("load", format!("{part}={}", file_name(&path)));
            // Writing to memory cannot fail.
            let _ = format.write_values(&data, &mut text);
            let contents = Contents::Text(String::from_utf8_lossy(&text).into());
            inputs.push(Companion { path, contents });
        }
        let command =
            command.option(if table == SweepTable::Summary { "summary" } else { "csv" }, "-");
        let rule_file =
            own_text.filter(|it| !stands_alone(it)).map_or(String::new(), |(text, language)| {
                format!("It needs {}, which --rule-dir can point to.\n", language.file_name(text))
            });
        let text = format!(
            "{}seeds: 1 to {}\nruns done: {} of {}\n\nIn the table's folder, this command makes all the runs again:\n{command}\n{rule_file}",
            results.conditions.lines(),
            self.plan.repeats,
            results.rows.len(),
            self.plan.runs()
        );
        [Companion::about(path, &text)].into_iter().chain(start).chain(inputs).collect()
    }
}

impl PartialEq for SweepRun {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.results, &other.results)
    }
}
