//! Counts the memory that the past takes. The timeline, RESET and undo share what they keep, so
//! each thing is counted from when it is made until its last user drops it.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use casimulator_core::base::limits;
use casimulator_core::interface::{CellularAutomaton, Snapshot};

pub(crate) const BUDGET: usize = 256 * limits::MIB;

pub(crate) type SharedSnapshot = Arc<Tracked<Box<dyn Snapshot>>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryMeter(Arc<AtomicUsize>);

#[derive(Debug)]
pub(crate) struct Tracked<T> {
    value: T,
    pub(crate) bytes: usize,
    meter: MemoryMeter,
}

impl MemoryMeter {
    pub(crate) fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn track<T>(&self, value: T, heap_bytes: usize) -> Arc<Tracked<T>> {
        let bytes = size_of::<Tracked<T>>() + heap_bytes;
        self.0.fetch_add(bytes, Ordering::Relaxed);
        Arc::new(Tracked { value, bytes, meter: self.clone() })
    }

    pub(crate) fn snapshot_of(&self, automaton: &dyn CellularAutomaton) -> SharedSnapshot {
        let snapshot = automaton.snapshot();
        let bytes = snapshot.bytes();
        self.track(snapshot, bytes)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Drop for Tracked<T> {
    fn drop(&mut self) {
        self.meter.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
