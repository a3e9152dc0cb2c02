//! Counts the memory that the past takes. The timeline, RESET and undo share what they keep, so
//! each thing is counted from when it is made until its last user drops it.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::automaton::{CellularAutomaton, Snapshot};
use crate::base::limits;

pub(in crate::workbench) const BUDGET: usize = 256 * limits::MIB;

pub(in crate::workbench) type Shot = Arc<Kept<Box<dyn Snapshot>>>;

#[derive(Clone, Debug, Default)]
pub(in crate::workbench) struct Ledger(Arc<AtomicUsize>);

#[derive(Debug)]
pub(in crate::workbench) struct Kept<T> {
    value: T,
    pub(super) bytes: usize,
    ledger: Ledger,
}

impl Ledger {
    pub(in crate::workbench) fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub(in crate::workbench) fn keep<T>(&self, value: T, heap_bytes: usize) -> Arc<Kept<T>> {
        let bytes = size_of::<Kept<T>>() + heap_bytes;
        self.0.fetch_add(bytes, Ordering::Relaxed);
        Arc::new(Kept { value, bytes, ledger: self.clone() })
    }

    pub(in crate::workbench) fn shoot(&self, automaton: &dyn CellularAutomaton) -> Shot {
        let snapshot = automaton.snapshot();
        let bytes = snapshot.bytes();
        self.keep(snapshot, bytes)
    }
}

impl<T> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Drop for Kept<T> {
    fn drop(&mut self) {
        self.ledger.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Snapshot for Shot {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, crate::base::Error> {
        self.value.resume()
    }
}
