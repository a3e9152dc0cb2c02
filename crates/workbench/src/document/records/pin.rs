//! Runs that stay on the plot: one as it went, or the mean and spread of many that a job makes.

use std::sync::{Arc, Mutex, PoisonError};

use super::repeat::Repeat;
use super::{Conditions, RunRecord};
use crate::JobKind;
use crate::SeriesHistory;
use crate::job::Task;
use crate::meter::MemoryMeter;
use casimulator_core::base::{Error, Generation};
use casimulator_core::interface::Series;

/// The most pins on a plot. More curves could not be told apart.
pub(super) const MOST_PINS: usize = 5;

/// Identifies a pin within its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PinId(u64);

/// A run that stays on the plot, or the mean and the spread of many repeats.
#[derive(Debug)]
pub struct Pin {
    /// The id by which the pin is removed.
    pub id: PinId,
    /// What the run was made under.
    pub conditions: Conditions,
    /// The counts of the run, or the means of the repeats.
    pub history: SeriesHistory,
    /// For repeats, how many are done and their standard deviations.
    pub repeats: Option<(u32, SeriesHistory)>,
}

impl Pin {
    /// Whether the pin has any of these series, and so can be compared with their run.
    pub fn has_any_of(&self, series: &[Series]) -> bool {
        series.iter().any(|it| self.history.series_named(&it.name).is_some())
    }
}

/// Holds one pin. A slot for repeats is empty until its job has finished the first.
pub(super) type Slot = Mutex<Option<Arc<Pin>>>;

/// The pins of one document, oldest first.
#[derive(Default)]
pub(crate) struct Pins {
    slots: Vec<Arc<Slot>>,
    made: u64,
}

fn contents(slot: &Slot) -> Option<Arc<Pin>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

impl Pins {
    pub(crate) fn all(&self) -> Vec<Arc<Pin>> {
        self.slots.iter().filter_map(|slot| contents(slot)).collect()
    }

    /// Removes one pin, or all if `which` is `None`. A job whose pin is removed stops.
    pub(crate) fn remove(&mut self, which: Option<PinId>) {
        self.slots.retain(|slot| which.is_some() && contents(slot).map(|pin| pin.id) != which);
    }

    /// Adds a pin that was saved.
    pub(super) fn add(&mut self, pin: impl FnOnce(PinId) -> Pin) {
        self.made += 1;
        self.slots.push(Mutex::new(Some(pin(PinId(self.made)).into())).into());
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

    pub(crate) fn pin(
        &mut self,
        conditions: Conditions,
        history: &SeriesHistory,
        now: Generation,
    ) -> Result<(), Error> {
        if history.samples_up_to(now) < 2 {
            return Err(Error::Invalid("there is no run to pin yet: press RUN first".into()));
        }
        let mut history = history.clone();
        history.forget_from(now + 1);
        while history.shorten() {}
        let pin = Pin { id: self.next_id()?, conditions, history, repeats: None };
        self.slots.push(Mutex::new(Some(pin.into())).into());
        Ok(())
    }

    /// Makes the job that repeats a run. The repeats so far stay pinned if the job is cancelled.
    pub(crate) fn repeat(
        &mut self,
        record: RunRecord,
        conditions: Conditions,
        meter: MemoryMeter,
    ) -> Result<Task, Error> {
        let (id, slot) = (self.next_id()?, Arc::default());
        let conditions = Conditions { seed: None, first_counts: Vec::new(), ..conditions };
        // The repeats run as far as the pinned curves that they are compared with.
        let ends = self
            .all()
            .into_iter()
            .filter_map(|pin| Some(pin.history.generation(pin.history.len().checked_sub(1)?)));
        let reach = ends.max().unwrap_or(0);
        let repeat = Repeat { id, conditions, slot: Arc::downgrade(&slot), reach, meter };
        self.slots.push(slot);
        Ok(Task::in_slices(JobKind::Repeat, async move |progress| {
            repeat.run(&record, progress).await
        }))
    }
}
