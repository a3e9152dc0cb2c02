//! What long work shares with whoever waits for it: how far it has got, and whether to give up.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::{fmt, io};

use super::Stop;

/// The one way to follow and to cancel a load, a save, an identification, a search, a sweep or an
/// export. Any thread may use it while the work goes on.
#[derive(Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    /// The share of the work that is done, from 0 to 1, as the bits of an `f32`.
    share: AtomicU32,
    listener: Option<Box<Listener>>,
}

type Listener = dyn Fn(&Progress) + Send + Sync;

impl Progress {
    /// Progress with nothing done and no listener.
    pub const fn new() -> Self {
        Self { is_cancelled: AtomicBool::new(false), share: AtomicU32::new(0), listener: None }
    }

    /// Progress that calls `listener` at each report, on the reporting thread. The listener may
    /// cancel the work.
    pub fn reported_to(listener: impl Fn(&Self) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..Self::new() }
    }

    /// How much of the work is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Ordering::Relaxed))
    }

    /// Reports how much of the work is done, from 0 to 1.
    pub fn set(&self, share: f64) {
        self.share.store((share as f32).to_bits(), Ordering::Relaxed);
        self.listener.iter().for_each(|listener| listener(self));
    }

    /// Reports that `done` parts of `all` are done. Fails once the work has been cancelled.
    pub fn reach(&self, done: u64, all: u64) -> io::Result<()> {
        self.set(done as f64 / all.max(1) as f64);
        self.check()
    }

    /// Fails once the work has been cancelled.
    pub fn check(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("it was cancelled")) } else { Ok(()) }
    }

    /// Asks the work to end, which it does within a step.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been asked to end.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// A [`Stop`] that is raised once the work is cancelled.
    pub fn stop(&self) -> Stop<'_> {
        Stop::at_flag(&self.is_cancelled)
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Progress").field(&self.share()).field(&self.is_cancelled()).finish()
    }
}
