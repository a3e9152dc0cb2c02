//! The job that makes a run again and again, and pins the mean and the spread.

use std::sync::{PoisonError, Weak};

use super::pin::Slot;
use super::{Conditions, Pin, PinId, RunRecord};
use crate::Report;
use crate::SeriesHistory;
use crate::job::Outcome;
use crate::meter::MemoryMeter;
use casimulator_core::base::{Error, Generation, Progress, Stop, limits};
use casimulator_core::experiments::Statistics;
use casimulator_core::experiments::sweep::{Plan, Shard};
use casimulator_core::interface::{Counting, Quantity, Series};

/// How many runs [`RecordsCommand::Repeat`](crate::RecordsCommand::Repeat) makes.
pub const REPEATS: u32 = 20;
/// A repeat is as long as the run so far, within these bounds.
const FEWEST_STEPS: Generation = 300;
const MOST_STEPS: Generation = 10_000;

pub(super) struct Repeat {
    pub(super) id: PinId,
    pub(super) conditions: Conditions,
    pub(super) slot: Weak<Slot>,
    /// The last generation of any pinned run.
    pub(super) reach: Generation,
    pub(super) meter: MemoryMeter,
}

impl Repeat {
    pub(super) async fn run(
        &self,
        record: &RunRecord,
        progress: &Progress,
    ) -> Result<Outcome, Error> {
        let (plan, whence) = self.plan(record, progress.stop())?;
        let (series, mut runs, mut ended) = (plan.series()?, 0, 0);
        let mut generations = Vec::<(Generation, Vec<Statistics>)>::new();
        // A run that has ended counts with its last values, or the mean would be of survivors only.
        let mut at_the_end = vec![Statistics::default(); series.len()];
        let add = |all: &mut [Statistics], values: &[Quantity]| {
            all.iter_mut().zip(values).for_each(|(all, value)| all.add(value.as_float()))
        };
        plan.execute_in_slices(Shard::WHOLE, progress, |row| {
            let further = row.generations().skip(generations.len());
            generations.extend(further.map(|(generation, _)| (generation, at_the_end.clone())));
            let last: Vec<_> = row.outcomes.iter().map(|it| it.last).collect();
            let values = row.generations().map(|it| it.1).chain(std::iter::repeat(&last[..]));
            generations.iter_mut().zip(values).for_each(|((_, all), values)| add(all, values));
            add(&mut at_the_end, &last);
            runs += 1;
            ended += u32::from(row.ending.generation().is_some());
            let [history, deviations] = [Statistics::mean, Statistics::standard_deviation]
                .map(|figure| self.history_of(figure, &series, &generations));
            let pin = Pin {
                id: self.id,
                conditions: self.conditions.clone(),
                history,
                repeats: Some((runs, deviations)),
            };
            match self.slot.upgrade() {
                Some(slot) => {
                    *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(pin.into())
                }
                None => progress.cancel(),
            }
            Ok::<_, Error>(())
        })
        .await?;
        let mut note = format!("Ran {} steps {runs} times, {whence}.", plan.steps);
        if ended > 0 {
            note += &format!(
                " The end came in {ended} of them. From there a run counts with its last values."
            );
        }
        Ok(Report::Note(note).into())
    }

    /// The plan of the repeats, and a phrase that says where they start.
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
        plan.schedule = stretch.schedule.lenient();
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
