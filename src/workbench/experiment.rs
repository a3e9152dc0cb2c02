//! A sweep that runs as a job, and whose rows can be read while it does.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::job::{Outcome, Task};
use super::{Frame, JobKind, Report};
use crate::automaton::{Role, Value};
use crate::base::error::printable;
use crate::base::{Error, Generation, Size, Stop};
use crate::catalog::Setup;
use crate::study::sweep::{FIRST_SEED, Plan, Row, Shard};

#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub(crate) plan: Arc<Plan>,
    results: Arc<Mutex<Results>>,
}

#[derive(Debug, Default)]
pub(crate) struct Results {
    header: String,
    /// Those that are done, in the plan's order.
    pub(crate) rows: Vec<Row>,
}

impl Experiment {
    /// Random starts of this size, under the rule and parameters of `frame`.
    pub(crate) fn plan(
        frame: &Frame,
        varied: Vec<(String, Vec<String>)>,
        (size, repeats, steps): (Size, u32, Generation),
    ) -> Plan {
        let kept =
            frame.parameters.iter().filter(|it| matches!(it.role, Role::Rule | Role::Start(_)));
        let kept = kept.filter(|it| !matches!(it.value, Value::RuleFile(_)));
        let setup = Setup { rule_sources: frame.rule_sources.clone(), ..Setup::new() };
        let setup = setup.automaton(&frame.kind, &frame.info.rule).size(size);
        let setup = kept.fold(setup, |setup, it| setup.set(it.name, it.value.to_string()));
        Plan { setup, pattern: None, varied, repeats, steps, first_seed: FIRST_SEED }
    }

    pub(super) fn new(plan: Plan) -> Self {
        Self { plan: plan.into(), results: Arc::default() }
    }

    /// The rows so far stay if it is cancelled.
    pub(super) fn job(self) -> Task {
        Task::new(JobKind::Sweep, move |progress| {
            self.plan.check()?;
            let header = self.plan.csv_header()?;
            self.results().header = header;
            self.plan.execute(Shard::WHOLE, Stop::when(&|| progress.is_cancelled()), |row| {
                progress.set((row.index + 1) as f64 / self.plan.runs() as f64);
                self.results().rows.push(row);
                Ok::<_, Error>(())
            })?;
            Ok(Outcome::Report(Report::Note("The sweep is done.".into())))
        })
    }

    pub(crate) fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What may surprise the user about a run's parameters.
    pub(crate) fn caution_for(&self, run: u64) -> Option<&'static str> {
        let setup = self.plan.setup_of(run);
        let mut sample = setup.kind?.sample(&setup.rule?, &setup.rule_sources).ok()?;
        setup
            .settings
            .iter()
            .try_for_each(|(name, value)| sample.set_parameter(name, value))
            .ok()?;
        sample.parameters().into_iter().find_map(|parameter| parameter.caution)
    }

    /// What gives the same rows from a script.
    pub(crate) fn command_line(&self) -> String {
        let Plan { setup, varied, repeats, steps, .. } = &*self.plan;
        let kept =
            setup.settings.iter().filter(|(name, _)| varied.iter().all(|(other, _)| other != name));
        let options = (setup.rule.iter().map(|rule| ("rule", rule.clone())))
            .chain(setup.size.map(|size| ("size", size.to_string())))
            .chain(kept.map(|(name, value)| ("set", format!("{name}={value}"))))
            .chain(
                varied
                    .iter()
                    .map(|(name, values)| ("vary", format!("{name}={}", values.join(",")))),
            );
        let options: String =
            options.map(|(flag, value)| format!(" --{flag} {}", shell_word(&value))).collect();
        format!("casim sweep{options} --repeats {repeats} --steps {steps}")
    }

    pub(crate) fn csv(&self) -> String {
        let results = self.results();
        results
            .rows
            .iter()
            .map(Row::csv_line)
            .fold(results.header.clone(), |text, line| text + &line)
    }
}

/// An automaton can name its parameters as it likes, and a shell must take them as text.
fn shell_word(text: &str) -> String {
    match text.chars().all(|symbol| symbol.is_alphanumeric() || "-_=,.%/+".contains(symbol)) {
        true => text.into(),
        false => format!("'{}'", printable(text).replace('\'', r"'\''")),
    }
}
