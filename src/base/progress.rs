//! What long work shares with whoever waits for it: how far it is, and whether to give up.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

#[derive(Debug, Default)]
pub(crate) struct Progress {
    is_cancelled: AtomicBool,
    /// The bits of an `f32` from 0 to 1.
    share: AtomicU32,
}

impl Progress {
    pub(crate) fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Ordering::Relaxed))
    }

    pub(crate) fn set(&self, share: f64) {
        self.share.store((share as f32).to_bits(), Ordering::Relaxed);
    }

    /// Notes that `done` parts of `all` are done. Fails once the work has been cancelled.
    pub(crate) fn reach(&self, done: u64, all: u64) -> io::Result<()> {
        self.set(done as f64 / all.max(1) as f64);
        self.check()
    }

    /// Fails once the work has been cancelled.
    pub(crate) fn check(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("it was cancelled")) } else { Ok(()) }
    }

    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
