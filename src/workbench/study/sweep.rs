//! A sweep that runs as a job, and whose rows can be read while it does.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::command::CommandLine;
use super::conditions::is_a_condition;
use super::{Companion, Conditions, Contents};
use crate::automaton::{Parameter, RuleText, Series};
use crate::base::{Error, Generation, Size, Stop};
use crate::catalog::Setup;
use crate::study::sweep::{Column, Order, Plan, Row, Shard, Summary};
use crate::workbench::job::{Outcome, Task};
use crate::workbench::{Frame, JobKind, Report};

#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub(crate) plan: Arc<Plan>,
    results: Arc<Mutex<Results>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    /// What each run counts. It is empty until the plan has been checked.
    pub(crate) series: Vec<Series>,
    /// How many of those are species.
    pub(crate) species: usize,
    /// What all runs share.
    pub(crate) conditions: Conditions,
    /// Those that are done, by their numbers.
    pub(crate) rows: BTreeMap<u64, Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SweepTable {
    Rows,
    Summary,
}

impl Experiment {
    /// Random starts of this size, under the rule and parameters of `frame`.
    pub(crate) fn plan(
        frame: &Frame,
        varied: Vec<(String, Vec<String>)>,
        (size, repeats, steps): (Size, u32, Generation),
    ) -> Plan {
        let is_varied = |name| varied.iter().any(|(other, _)| other == name);
        let kept = frame.parameters.iter().filter(|it| is_a_condition(it) && !is_varied(it.name));
        let setup = Setup { rule_sources: frame.rule_sources.clone(), ..Setup::new() };
        let setup = setup.automaton(&frame.kind, &frame.info.rule).size(size);
        let setup = kept.fold(setup, |setup, it| setup.set(it.name, it.value.to_string()));
        let mut plan = Plan::new(setup, None, varied, repeats, steps);
        plan.setup.size = plan.setup.size.filter(|_| !plan.varies_the_size());
        // The whole map takes shape at once, and is a fair sample whenever it is stopped.
        plan.order = Order::Even;
        plan
    }

    pub(in crate::workbench) fn new(plan: Plan) -> Self {
        Self { plan: plan.into(), results: Arc::default() }
    }

    /// The rows so far stay if it is cancelled.
    pub(in crate::workbench) fn job(self) -> Task {
        Task::new(JobKind::Sweep, move |progress| {
            self.plan.check()?;
            let empty = self.empty_results()?;
            *self.results() = empty;
            self.plan.execute(Shard::WHOLE, Stop::when(&|| progress.is_cancelled()), |row| {
                let rows = &mut self.results().rows;
                rows.insert(row.index, row);
                progress.set(rows.len() as f64 / self.plan.runs() as f64);
                Ok::<_, Error>(())
            })?;
            Ok(Outcome::Report(Report::Note("The sweep is done.".into())))
        })
    }

    fn empty_results(&self) -> Result<Results, Error> {
        let first = &*self.plan.open(0)?.automaton;
        let mut shares = first.parameters();
        shares.retain(Parameter::is_a_share);
        let mut conditions = Conditions::of(first, &shares);
        conditions.settings.retain(|(name, _)| self.plan.varied.iter().all(|it| it.0 != *name));
        conditions.settings.push(("steps".into(), self.plan.steps.to_string()));
        let (series, species) = (Series::of(first), first.info().species().count());
        Ok(Results { series, species, conditions, rows: BTreeMap::new() })
    }

    pub(crate) fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy that gets no more rows.
    pub(crate) fn as_it_stands(&self) -> Self {
        Self { plan: self.plan.clone(), results: Mutex::new(self.results().clone()).into() }
    }

    /// What may surprise the user about a run's parameters.
    pub(crate) fn caution_for(&self, run: u64) -> Option<&'static str> {
        let setup = self.plan.setup_of(run).ok()?;
        let mut sample = setup.kind?.sample(&setup.rule?, &setup.rule_sources).ok()?;
        setup
            .settings
            .iter()
            .try_for_each(|(name, value)| sample.set_parameter(name, value))
            .ok()?;
        sample.parameters().into_iter().find_map(|parameter| parameter.caution)
    }

    /// What gives the same rows from a script, unless that needs the text of a model or a rule file.
    pub(crate) fn command_line(&self) -> Option<String> {
        let command =
            self.command(CommandLine::new("sweep").options("rule", &self.plan.setup.rule));
        self.own_text().is_none().then(|| command.to_string())
    }

    fn own_text(&self) -> Option<&RuleText> {
        let setup = &self.plan.setup;
        setup.rule_sources.embedded.as_ref().filter(|it| setup.rule.as_ref() == Some(&it.name))
    }

    fn command(&self, with_the_rule: CommandLine) -> CommandLine {
        let Plan { setup, varied, repeats, steps, .. } = &*self.plan;
        let varied = varied.iter().map(|(name, values)| format!("{name}={}", values.join(",")));
        with_the_rule
            .board(setup)
            .options("vary", varied)
            .option("repeats", repeats)
            .option("steps", steps)
    }

    pub(crate) fn csv(&self, table: SweepTable) -> String {
        let (plan, Results { series, rows, .. }) = (&*self.plan, &*self.results());
        match table {
            SweepTable::Rows => [plan.csv_header(series)]
                .into_iter()
                .chain(rows.values().map(Row::csv_line))
                .collect(),
            SweepTable::Summary => {
                let mut summary = Summary::default();
                rows.values().for_each(|row| summary.add(plan, row));
                summary.csv_lines(plan, &Column::all_of(series)).collect()
            }
        }
    }

    /// What goes beside a table: the conditions, the command that makes it again, and a model's text.
    pub(in crate::workbench) fn companions(
        &self,
        path: &Path,
        table: SweepTable,
    ) -> Vec<Companion> {
        let (setup, results) = (&self.plan.setup, self.results());
        let own_text = self.own_text();
        let model = own_text.filter(|it| it.is_a_model).map(|it| Companion {
            path: path.with_extension("text.model"),
            contents: Contents::Text(it.text.to_string()),
        });
        let command = self.command(match &model {
            Some(model) => CommandLine::new("sweep").file(&model.path),
            None => CommandLine::new("sweep").options("rule", &setup.rule),
        });
        let command = command.options("summary", (table == SweepTable::Summary).then_some("-"));
        let rule_file = own_text.filter(|it| !it.is_a_model).map_or(String::new(), |it| {
            format!("It needs {}.rule, which --rule-dir can point to.\n", it.name)
        });
        let text = format!(
            "{}seeds: 1 to {}\nruns done: {} of {}\n\nIn the table's folder, this command makes all the runs again:\n{command}\n{rule_file}",
            results.conditions.lines(),
            self.plan.repeats,
            results.rows.len(),
            self.plan.runs()
        );
        [Companion::about(path, &text)].into_iter().chain(model).collect()
    }
}

impl PartialEq for Experiment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.results, &other.results)
    }
}
