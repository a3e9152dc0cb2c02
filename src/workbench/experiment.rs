//! A sweep that runs in the background, while the board stays usable.

use std::sync::mpsc::{self, Receiver};

use super::job::Job;
use super::{Frame, Report};
use crate::automaton::Role;
use crate::base::{Error, Generation, Size};
use crate::catalog::Setup;
use crate::study::sweep::{FIRST_SEED, Plan, Row, Shard};

pub(crate) struct Experiment {
    pub(crate) plan: Plan,
    /// Those that are done, in the plan's order.
    pub(crate) rows: Vec<Row>,
    header: String,
    arrivals: Receiver<Row>,
    job: Option<Job>,
}

impl Experiment {
    /// Random starts of this size, under the rule and parameters of `frame`. `wake` is called for
    /// each row.
    pub(crate) fn start(
        frame: &Frame,
        varied: Vec<(String, Vec<String>)>,
        (size, repeats, steps): (Size, u32, Generation),
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Error> {
        let kept =
            frame.parameters.iter().filter(|it| matches!(it.role, Role::Rule | Role::Start(_)));
        let setup = Setup::new().rule(&frame.info.rule).size(size);
        let setup = kept.fold(setup, |setup, it| setup.set(it.name, it.value.to_string()));
        let plan = Plan { setup, pattern: None, varied, repeats, steps, first_seed: FIRST_SEED };
        plan.check()?;
        let (header, theirs, (sender, arrivals)) =
            (plan.csv_header()?, plan.clone(), mpsc::channel());
        let job = Job::start("The sweep", move |stop, _| {
            theirs.execute(Shard::WHOLE, stop, |row| {
                // The receiver goes only when the job has been cancelled.
                let _ = sender.send(row);
                wake();
                Ok::<_, Error>(())
            })?;
            Ok(Report::Note("The sweep is done.".into()))
        })?;
        Ok(Self { plan, rows: Vec::new(), header, arrivals, job: Some(job) })
    }

    pub(crate) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// The rows so far stay.
    pub(crate) fn stop(&self) {
        self.job.iter().for_each(Job::cancel);
    }

    /// Takes in the rows that have arrived. Returns a report once it has ended by itself.
    pub(crate) fn catch_up(&mut self) -> Option<Report> {
        let ended = self.job.take_if(|job| job.is_finished());
        self.rows.extend(self.arrivals.try_iter());
        ended?.outcome()
    }

    /// What may surprise the user about a run's parameters.
    pub(crate) fn caution_for(&self, run: u64) -> Option<&'static str> {
        let setup = self.plan.setup_of(run);
        let mut sample = Setup { rule: setup.rule, size: Some(Size::square(1)), ..Setup::new() }
            .random()
            .ok()?
            .automaton;
        setup
            .settings
            .iter()
            .try_for_each(|(name, value)| sample.set_parameter(name, value))
            .ok()?;
        sample.parameters().into_iter().find_map(|parameter| parameter.caution)
    }

    /// What gives the same rows from a script. Its words are all our own, and need no quotes.
    pub(crate) fn command_line(&self) -> String {
        let Plan { setup, varied, repeats, steps, .. } = &self.plan;
        let board = setup
            .rule
            .iter()
            .zip(setup.size)
            .map(|(rule, size)| format!("--rule {rule} --size {size}"));
        let kept =
            setup.settings.iter().filter(|(name, _)| varied.iter().all(|(other, _)| other != name));
        let options = (board.chain(kept.map(|(name, value)| format!("--set {name}={value}"))))
            .chain(
                varied.iter().map(|(name, values)| format!("--vary {name}={}", values.join(","))),
            );
        format!(
            "casim sweep {} --repeats {repeats} --steps {steps}",
            options.collect::<Vec<_>>().join(" ")
        )
    }

    pub(crate) fn csv(&self) -> String {
        self.rows.iter().map(Row::csv_line).fold(self.header.clone(), |text, line| text + &line)
    }
}
