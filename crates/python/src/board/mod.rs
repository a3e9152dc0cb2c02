//! A board that any thread may use. `cells` reads and writes its contents, and `copies` makes
//! files, pictures and findings of it.

mod cells;
mod copies;

use std::process;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use casimulator_core::base::{Error, Generation, Stop, limits};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::experiments::{Schedule, Summary};
use casimulator_core::formats::csv;
use casimulator_core::interface::{
    Amount, CellularAutomaton, Counting, Edit, Notes, Studies, Value, share_of_percent,
};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{Outcome, invalid};
use crate::start::{self, Start};
use crate::work::{Bar, SLICE, Threads, pause};

pub(crate) use cells::{Area, area_of};
pub(crate) use copies::{Identity, identity_of};

type Automaton = Box<dyn CellularAutomaton>;

/// The longest table of counts, in bytes of CSV.
const LONGEST_TABLE: usize = 512 * limits::MIB;

#[pyclass(frozen, module = "casimulator._core")]
pub(crate) struct Board {
    automaton: Mutex<Automaton>,
    /// The process in which the automaton was last used.
    process: AtomicU32,
    /// What suits any board: the memory budget, and where rule files are.
    setup: Setup,
    threads: Threads,
    notes: Notes,
    studies: Option<Studies>,
    #[pyo3(get)]
    seed: Option<u64>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[derive(IntoPyObject)]
enum Setting {
    Whole(u64),
    Real(f64),
    Text(String),
}

impl Board {
    pub(crate) fn of(opened: Opened, setup: &Setup, threads: Threads) -> Self {
        let Opened { automaton, seed, warnings, notes, rule_sources, .. } = opened;
        let (automaton, process) = (automaton.into(), process::id().into());
        let setup = setup.for_any_board().rule_sources(rule_sources);
        Self { automaton, process, setup, threads, notes, studies: None, seed, warnings }
    }

    /// Waits for the automaton, and works on it without the interpreter's lock.
    pub(crate) fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Automaton) -> Result<T, Error> + Send,
    ) -> Outcome<T> {
        let is_inherited = self.process.load(Ordering::Relaxed) != process::id();
        if is_inherited {
            // The thread that held it does not exist in this process, and would never let go.
            if self.automaton.is_locked() {
                invalid("another thread was using this board when the process forked")?;
            }
            self.process.store(process::id(), Ordering::Relaxed);
        }
        self.threads.run(py, || {
            let mut automaton = self.automaton.lock();
            if is_inherited {
                // A copy waits for none of the threads that the automaton may have had.
                let copy = automaton.snapshot().resume()?;
                std::mem::forget(std::mem::replace(&mut *automaton, copy));
            }
            work(&mut automaton)
        })
    }

    /// Takes the steps in slices, or fewer if the rule ends the run. `each_slice` takes some of
    /// those that are left.
    fn in_slices(
        &self,
        py: Python<'_>,
        steps: Generation,
        bar: Bar<'_, '_>,
        mut each_slice: impl FnMut(&mut Automaton, Generation, Stop<'_>) -> Result<(), Error> + Send,
    ) -> Outcome<()> {
        let mut left = steps;
        loop {
            left = self.with(py, |automaton| {
                let target = limits::generation_after(automaton.generation(), left)?;
                let deadline = Instant::now() + SLICE;
                let is_due = || Instant::now() >= deadline;
                while automaton.generation() < target && !automaton.has_ended() {
                    each_slice(automaton, target - automaton.generation(), Stop::when(&is_due))?;
                    if is_due() {
                        return Ok(target - automaton.generation());
                    }
                }
                Ok(0)
            })?;
            if left == 0 {
                return Ok(());
            }
            pause(py, bar, (steps - left) as f64 / steps as f64)?;
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(py: Python<'_>, start: Start, bar: Bar<'_, '_>) -> Outcome<Self> {
        let threads = Threads(start.threads);
        threads.watch(py, bar, |progress| {
            let (setup, pattern) = start.read(progress)?;
            let board = Self::of(start::open(&setup, pattern.as_ref())?, &setup, threads);
            Ok(Self { studies: pattern.and_then(|it| it.studies), ..board })
        })
    }

    fn copy(&self, py: Python<'_>) -> Outcome<Self> {
        Ok(Self {
            automaton: self.with(py, |it| it.snapshot().resume())?.into(),
            process: process::id().into(),
            setup: self.setup.clone(),
            notes: self.notes.clone(),
            studies: self.studies.clone(),
            warnings: Vec::new(),
            ..*self
        })
    }

    pub(crate) fn step(&self, py: Python<'_>, steps: Generation, bar: Bar<'_, '_>) -> Outcome<()> {
        self.in_slices(py, steps, bar, |automaton, left, stop| {
            automaton.advance(if automaton.info().capabilities.can_end { 1 } else { left }, stop)
        })
    }

    /// Steps, and adds the table of `casim run --csv` to `done`, as far as it has come.
    fn run(
        &self,
        py: Python<'_>,
        steps: Generation,
        changes: Vec<String>,
        every_state: bool,
        done: &Bound<'_, PyList>,
        bar: Bar<'_, '_>,
    ) -> Outcome<()> {
        let (schedule, counting) = (schedule_of(&changes)?, counting_of(every_state));
        let row = |automaton: &Automaton| {
            let values = counting.series(&**automaton).into_iter().map(|it| it.value);
            csv::series_row(automaton.generation(), values)
        };
        let (mut table, mut counted) = self.with(py, |automaton| {
            let last = limits::generation_after(automaton.generation(), steps)?;
            schedule.check(&**automaton, last, counting)?;
            if steps > 10_000_000 && !automaton.info().capabilities.can_end {
                return Err(Error::Limit(
                    "a table of counts has at most 10^7 steps: use step".into(),
                ));
            }
            schedule.apply_due(&mut **automaton)?;
            let header = csv::series_header(&counting.series(&**automaton));
            Ok((header + &row(automaton), automaton.generation()))
        })?;
        let outcome = self.in_slices(py, steps, bar, |automaton, _, stop| {
            if table.len() > LONGEST_TABLE {
                return Err(Error::Limit(
                    "the table of counts has reached 512 MiB, the limit".into(),
                ));
            } else if automaton.generation() != counted {
                return invalid("another thread has stepped the board in the middle of this run");
            }
            schedule.advance(&mut **automaton, 1, stop)?;
            table.extend((automaton.generation() > counted).then(|| row(automaton)));
            counted = automaton.generation();
            Ok(())
        });
        done.append(table)?;
        outcome
    }

    fn clear(&self, py: Python<'_>) -> Outcome<()> {
        self.with(py, |it| it.edit(Edit::Clear))
    }

    fn randomize(&self, py: Python<'_>, seed: u64) -> Outcome<()> {
        self.with(py, |it| it.edit(Edit::Randomize(seed)))
    }

    fn generation(&self, py: Python<'_>) -> Outcome<Generation> {
        self.with(py, |it| Ok(it.generation()))
    }

    fn population(&self, py: Python<'_>) -> Outcome<u128> {
        self.with(py, |it| Ok(it.census().population()))
    }

    fn has_ended(&self, py: Python<'_>) -> Outcome<bool> {
        self.with(py, |it| Ok(it.has_ended()))
    }

    fn rule(&self, py: Python<'_>) -> Outcome<String> {
        self.with(py, |it| Ok(it.info().rule.clone()))
    }

    fn size(&self, py: Python<'_>) -> Outcome<Option<(u32, u32)>> {
        self.with(py, |it| Ok(it.info().extent.size().map(|it| (it.width, it.height))))
    }

    /// Each state's name, and whether it is a species.
    fn states(&self, py: Python<'_>) -> Outcome<Vec<(String, bool)>> {
        self.with(py, |it| {
            Ok(it.info().states.iter().map(|it| (it.name.clone(), it.is_species)).collect())
        })
    }

    /// The counts and the measures of `casim run --json`.
    fn counts(&self, py: Python<'_>) -> Outcome<String> {
        self.with(py, |automaton| {
            let (info, mut summary) = (automaton.info(), Summary::default());
            let is_counted =
                info.counted().next().is_some() || info.states.iter().any(|it| it.is_material);
            if info.has_a_population() && !is_counted {
                summary.number("population", automaton.census().population());
            }
            summary.counts(&**automaton);
            Ok(copies::json_of(&summary))
        })
    }

    fn parameters(&self, py: Python<'_>) -> Outcome<Vec<(String, Setting)>> {
        let setting = |value: Value| match value {
            Value::Whole(number, _) => Setting::Whole(number.into()),
            Value::Amount(Amount::Count(count)) => Setting::Whole(count),
            Value::Amount(Amount::Percent(percent)) => Setting::Real(share_of_percent(percent)),
            Value::Real(number, _) => Setting::Real(number),
            other => Setting::Text(other.to_string()),
        };
        let all = self.with(py, |it| Ok(it.parameters()))?;
        Ok(all.into_iter().map(|it| (it.name.into(), setting(it.value))).collect())
    }

    fn set_parameter(&self, py: Python<'_>, name: &str, value: &str) -> Outcome<()> {
        self.with(py, |it| it.set_from_text(name, value))
    }
}

pub(crate) fn schedule_of(changes: &[String]) -> Result<Schedule, Error> {
    changes.iter().map(|it| it.parse()).collect::<Result<_, _>>().map(Schedule::new)
}

pub(crate) fn counting_of(every_state: bool) -> Counting {
    if every_state { Counting::EveryState } else { Counting::Usual }
}
