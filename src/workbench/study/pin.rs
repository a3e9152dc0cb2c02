//! Runs that stay on the plot: one as it went, or the mean and spread of many that a job makes.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{Conditions, RunRecord};
use crate::automaton::{Counting, Quantity, Series};
use crate::base::{Error, Generation, Progress, Stop, limits};
use crate::study::Statistics;
use crate::study::sweep::{Plan, Shard};
use crate::workbench::job::{Outcome, Task};
use crate::workbench::past::{MemoryMeter, SeriesHistory};
use crate::workbench::{JobKind, Report};

pub(crate) const REPEATS: u32 = 20;
/// More could not be told apart.
const MOST_PINS: usize = 5;
/// A repeat is as long as the run so far, within these bounds.
const FEWEST_STEPS: Generation = 300;
const MOST_STEPS: Generation = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PinId(u64);

#[derive(Debug)]
pub(crate) struct Pin {
    pub(crate) id: PinId,
    pub(crate) conditions: Conditions,
    /// Of the run, or the means of the repeats.
    pub(crate) history: SeriesHistory,
    /// For repeats, how many are done and their standard deviations.
    pub(crate) repeats: Option<(u32, SeriesHistory)>,
}

/// It is empty until a job has finished its first repeat.
type Slot = Mutex<Option<Arc<Pin>>>;

/// Of one automaton in one document, oldest first.
#[derive(Default)]
pub(in crate::workbench) struct Pins {
    slots: Vec<Arc<Slot>>,
    made: u64,
}

fn contents(slot: &Slot) -> Option<Arc<Pin>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

impl Pins {
    pub(in crate::workbench) fn all(&self) -> Vec<Arc<Pin>> {
        self.slots.iter().filter_map(|slot| contents(slot)).collect()
    }

    /// One, or else all. A job whose pin has gone stops.
    pub(in crate::workbench) fn remove(&mut self, which: Option<PinId>) {
        self.slots.retain(|slot| which.is_some() && contents(slot).map(|pin| pin.id) != which);
    }

    fn next_id(&mut self) -> Result<PinId, Error> {
        // A job that failed or was cancelled may have left its slot empty.
        self.slots.retain(|slot| contents(slot).is_some() || Arc::weak_count(slot) > 0);
        if self.slots.len() >= MOST_PINS {
            return Err(Error::Limit(format!(
                "the plot holds {MOST_PINS} pinned runs: unpin one first"
            )));
        }
        self.made += 1;
        Ok(PinId(self.made))
    }

    pub(in crate::workbench) fn pin(
        &mut self,
        conditions: Conditions,
        mut history: SeriesHistory,
    ) -> Result<(), Error> {
        while history.shorten() {}
        let pin = Pin { id: self.next_id()?, conditions, history, repeats: None };
        self.slots.push(Mutex::new(Some(pin.into())).into());
        Ok(())
    }

    /// The job pins the repeats as they come, and those stay if it is cancelled.
    pub(in crate::workbench) fn repeat(
        &mut self,
        record: RunRecord,
        conditions: Conditions,
        meter: MemoryMeter,
    ) -> Result<Task, Error> {
        let (id, slot) = (self.next_id()?, Arc::default());
        let conditions = Conditions { seed: None, first_counts: Vec::new(), ..conditions };
        // So that its band reaches as far as the curves that it is compared with.
        let ends = self
            .all()
            .into_iter()
            .filter_map(|pin| Some(pin.history.generation(pin.history.len().checked_sub(1)?)));
        let reach = ends.max().unwrap_or(0);
        let repeat = Repeat { id, conditions, slot: Arc::downgrade(&slot), reach, meter };
        self.slots.push(slot);
        Ok(Task::new(JobKind::Repeat, move |progress| repeat.run(&record, progress)))
    }
}

struct Repeat {
    id: PinId,
    conditions: Conditions,
    slot: Weak<Slot>,
    reach: Generation,
    meter: MemoryMeter,
}

impl Repeat {
    fn run(&self, record: &RunRecord, progress: &Progress) -> Result<Outcome, Error> {
        let is_unwanted = || progress.is_cancelled() || self.slot.strong_count() == 0;
        let (plan, whence) = self.plan(record, Stop::when(&is_unwanted))?;
        let (series, mut runs) = (plan.series()?, 0);
        let mut generations = Vec::<(Generation, Vec<Statistics>)>::new();
        plan.execute(Shard::WHOLE, Stop::when(&is_unwanted), |row| {
            for (nth, (generation, values)) in row.generations().enumerate() {
                if runs == 0 {
                    generations.push((generation, vec![Statistics::default(); values.len()]));
                }
                generations[nth]
                    .1
                    .iter_mut()
                    .zip(values)
                    .for_each(|(all, value)| all.add(value.as_float()));
            }
            runs += 1;
            progress.set(f64::from(runs) / f64::from(REPEATS));
            let [history, deviations] = [Statistics::mean, Statistics::standard_deviation]
                .map(|figure| self.history_of(figure, &series, &generations));
            let pin = Pin {
                id: self.id,
                conditions: self.conditions.clone(),
                history,
                repeats: Some((runs, deviations)),
            };
            if let Some(slot) = self.slot.upgrade() {
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(pin.into());
            }
            Ok::<_, Error>(())
        })?;
        Ok(Outcome::Report(Report::Note(format!(
            "Ran {} steps {runs} times, {whence}.",
            plan.steps
        ))))
    }

    /// And where its runs start, in words.
    fn plan(&self, record: &RunRecord, stop: Stop<'_>) -> Result<(Plan, String), Error> {
        let stretch = record.last_stretch(stop)?;
        let (start, first) = (&*stretch.start, stretch.start.generation());
        let steps =
            stretch.steps.max(self.reach.saturating_sub(first)).clamp(FEWEST_STEPS, MOST_STEPS);
        let (setup, cells, whence) = match record.random_start_of(start) {
            Some(setup) => (setup, None, "each from a random start of its own".into()),
            None if start.info().capabilities.uses_chance => (
                record.setup.clone().automaton(&record.kind, &start.info().rule),
                Some(start.to_pattern()?),
                format!("from the cells of generation {first}, each with a seed of its own"),
            ),
            None => {
                let cause = "nothing here is left to chance, so every repeat would be the same. Press RANDOMIZE first, and each gets a random start of its own";
                return Err(Error::Invalid(cause.into()));
            }
        };
        let mut plan = Plan::new(setup.seed(1), cells, Vec::new(), REPEATS, steps);
        plan.schedule = stretch.schedule;
        plan.counting = Counting::EveryState;
        plan.keeps_series = true;
        limits::generation_after(first, steps)?;
        Ok((plan, whence))
    }

    fn history_of(
        &self,
        figure: fn(Statistics) -> Option<f64>,
        series: &[Series],
        generations: &[(Generation, Vec<Statistics>)],
    ) -> SeriesHistory {
        let (mut history, mut series) = (SeriesHistory::new(&self.meter), series.to_vec());
        for (generation, statistics) in generations {
            for (series, &statistics) in series.iter_mut().zip(statistics) {
                series.value = Quantity::Real(figure(statistics).unwrap_or(0.0));
            }
            history.record(*generation, &series);
        }
        history
    }
}
