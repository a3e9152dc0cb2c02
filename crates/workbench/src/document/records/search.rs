//! A soup search that runs as a job, and whose haul can be read while it does.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::job::Task;
use crate::{JobKind, Report};
use casimulator_core::experiments::search::{Haul, MOST_SOUPS, Search};

/// A soup search and its haul so far. Clones share the haul.
#[derive(Clone)]
pub struct SearchRun {
    /// What is being searched.
    pub search: Arc<Search>,
    haul: Arc<Mutex<Haul>>,
}

impl SearchRun {
    /// Wraps a search and what it has found already, ready to be run as a job.
    pub fn new((search, haul): (Search, Haul)) -> Self {
        Self { search: search.into(), haul: Mutex::new(haul).into() }
    }

    /// A copy of what has been found so far.
    pub fn haul(&self) -> Haul {
        self.haul.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// How many soups have been searched so far.
    pub fn soups(&self) -> u64 {
        self.haul.lock().unwrap_or_else(PoisonError::into_inner).soups
    }

    /// The number of the first soup that has left the object with this code.
    pub fn first_soup_of(&self, code: &str) -> Option<u64> {
        self.haul.lock().unwrap_or_else(PoisonError::into_inner).first_soup_of(code)
    }

    pub(crate) fn task(self) -> Task {
        Task::in_slices(JobKind::Search, async move |progress| {
            self.search.run_in_slices(&self.haul, MOST_SOUPS, progress).await?;
            Ok(Report::Note("The search is done.".into()).into())
        })
    }
}

impl PartialEq for SearchRun {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.haul, &other.haul)
    }
}

impl fmt::Debug for SearchRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SearchRun").field(&self.search.root).finish()
    }
}
