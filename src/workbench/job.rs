//! Long work on a copy of the board, in a thread of its own, so that the board stays usable.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use super::Report;
use crate::base::{Error, Stop};

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    /// The bits of an `f32`.
    share_done: AtomicU32,
}

/// Dropping it cancels it, and waits for it to tidy up.
pub(super) struct Job {
    title: &'static str,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Report, Error>>>,
}

impl Job {
    /// `work` gets when to stop, and where to tell the share that it has done.
    pub(super) fn start(
        title: &'static str,
        work: impl FnOnce(Stop<'_>, &dyn Fn(f64)) -> Result<Report, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let thread = super::spawn(title, move || {
            work(Stop::when(&|| theirs.is_cancelled.load(Ordering::Relaxed)), &|share| {
                theirs.share_done.store((share as f32).to_bits(), Ordering::Relaxed);
            })
        })?;
        Ok(Self { title, shared, thread: Some(thread) })
    }

    pub(super) fn progress(&self) -> (&'static str, f32) {
        (self.title, f32::from_bits(self.shared.share_done.load(Ordering::Relaxed)))
    }

    pub(super) fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Nothing, if it was cancelled.
    pub(super) fn outcome(mut self) -> Option<Report> {
        let report = match self.thread.take()?.join() {
            Ok(result) => result.unwrap_or_else(|error| Report::Error(error.to_string())),
            Err(_) => {
                Report::Error(format!("{} failed through a fault in casimulator.", self.title))
            }
        };
        (!self.shared.is_cancelled.load(Ordering::Relaxed)).then_some(report)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}
