//! Runs that stay on the plot: one as it went, or the mean and spread of many that a job makes.

use std::sync::{Arc, Mutex, PoisonError};

use super::repeat::Repeat;
use super::{Conditions, RunRecord};
use crate::base::Error;
use crate::workbench::JobKind;
use crate::workbench::job::Task;
use crate::workbench::past::{MemoryMeter, SeriesHistory};

/// More could not be told apart.
const MOST_PINS: usize = 5;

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
pub(super) type Slot = Mutex<Option<Arc<Pin>>>;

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
