//! A sweep, whose rows come as lines of CSV.

use std::path::PathBuf;

use casimulator_core::base::{Error, Generation};
use casimulator_core::experiments::sweep::{Plan, Shard, parse_list};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::board::{counting_of, schedule_of};
use crate::errors::Outcome;
use crate::start::Start;
use crate::work::{Bar, Threads};

/// The attributes of `casimulator._sweep.Design`.
#[derive(FromPyObject)]
struct Design {
    start: Start,
    varied: Vec<(String, Values)>,
    repeats: u32,
    steps: Generation,
    burn_in: Option<Generation>,
    changes: Vec<String>,
    every_state: bool,
    is_of_series: bool,
}

#[derive(FromPyObject)]
enum Values {
    /// A list as `casim sweep --vary` takes it.
    Typed(String),
    Listed(Vec<String>),
}

#[pyclass(frozen, module = "casimulator._core")]
pub(crate) struct Sweep {
    plan: Plan,
    threads: Threads,
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(py: Python<'_>, design: Design) -> Outcome<Self> {
        let threads = Threads(design.start.threads);
        let plan = threads.watch(py, None, |progress| {
            let (setup, pattern) = design.start.read(progress)?;
            let varied = design.varied.into_iter().map(|(name, values)| match values {
                Values::Typed(list) => Ok((name, parse_list(&list)?)),
                Values::Listed(values) => Ok((name, values)),
            });
            let varied = varied.collect::<Result<_, Error>>()?;
            let mut plan = Plan::new(setup, pattern, varied, design.repeats, design.steps);
            plan.burn_in = design.burn_in;
            plan.schedule = schedule_of(&design.changes)?;
            plan.counting = counting_of(design.every_state);
            plan.keeps_series = design.is_of_series;
            Ok(plan)
        })?;
        Ok(Self { plan, threads })
    }

    /// Refuses a sweep that could not be carried out. Returns its header, and its warnings.
    fn check(&self, py: Python<'_>) -> Outcome<(String, Vec<String>)> {
        let plan = &self.plan;
        self.threads.watch(py, None, |_| {
            plan.check_nothing_is_set_and_varied()?;
            let warnings = plan.check()?;
            Ok(match plan.keeps_series {
                true => (plan.series_header(&plan.series()?), warnings),
                false => (plan.csv_header(&plan.columns()?), warnings),
            })
        })
    }

    fn runs(&self) -> u64 {
        self.plan.runs()
    }

    /// Every file that the runs need. It is complete once the sweep has been checked.
    fn files(&self) -> Vec<PathBuf> {
        self.plan.setup.rule_sources.files_read.paths().into_iter().collect()
    }

    /// Makes the runs of a shard such as `2/8`, and adds the rows of those that end to `done`.
    fn rows(&self, shard: &str, done: &Bound<'_, PyList>, bar: Bar<'_, '_>) -> Outcome<()> {
        let (shard, mut lines): (Shard, _) = (shard.parse()?, String::new());
        let outcome = self.threads.watch(done.py(), bar, |progress| {
            self.plan.execute(shard, progress, |row| {
                match self.plan.keeps_series {
                    true => lines.extend(row.series_lines()),
                    false => lines.push_str(&row.csv_line()),
                }
                Ok::<_, Error>(())
            })
        });
        done.append(lines)?;
        outcome
    }
}
