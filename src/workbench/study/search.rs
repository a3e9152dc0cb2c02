//! A soup search that runs as a job, and whose haul can be read while it does.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Stop;
use crate::study::search::{Haul, MOST_SOUPS, Search};
use crate::workbench::job::{Outcome, Task};
use crate::workbench::{JobKind, Report};

#[derive(Clone)]
pub(crate) struct SearchRun {
    pub(crate) search: Arc<Search>,
    haul: Arc<Mutex<Haul>>,
}

impl SearchRun {
    pub(crate) fn new((search, haul): (Search, Haul)) -> Self {
        Self { search: search.into(), haul: Mutex::new(haul).into() }
    }

    pub(crate) fn haul(&self) -> Haul {
        self.haul.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn soups(&self) -> u64 {
        self.haul.lock().unwrap_or_else(PoisonError::into_inner).soups
    }

    pub(in crate::workbench) fn job(self) -> Task {
        Task::new(JobKind::Search, move |progress| {
            self.search.run(&self.haul, MOST_SOUPS, Stop::when(&|| progress.is_cancelled()))?;
            Ok(Outcome::Report(Report::Note("The search is done.".into())))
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
