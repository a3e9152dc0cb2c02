//! Runs work without the interpreter's lock, on threads that exist in this process.

use std::cell::RefCell;
use std::process;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use casimulator_core::base::{Error, Progress};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::Outcome;

/// How long work goes on between two looks at Ctrl-C.
pub(crate) const SLICE: Duration = Duration::from_millis(100);

/// A function that is told how much of the work is done, from 0 to 1.
pub(crate) type Bar<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Rayon's global pool belongs to this process. A fork of it has the pool without its threads.
static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();

pub(crate) fn note_the_first_process() {
    FIRST_PROCESS.get_or_init(process::id);
}

/// How many threads may work, or `None` for one to each core.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Threads(pub(crate) Option<u16>);

struct OwnPool {
    process: u32,
    threads: Threads,
    pool: Arc<ThreadPool>,
}

impl Drop for OwnPool {
    fn drop(&mut self) {
        if self.process != process::id() {
            // Closing it would take locks that its threads may have held when the process forked.
            std::mem::forget(self.pool.clone());
        }
    }
}

impl Threads {
    /// The pool to work in, or `None` for the global one.
    fn pool(self) -> Result<Option<Arc<ThreadPool>>, Error> {
        thread_local! {
            // Each thread of Python has its own, so that none waits for another.
            static LATEST: RefCell<Option<OwnPool>> = const { RefCell::new(None) };
        }
        let process = process::id();
        if self.0.is_none() && FIRST_PROCESS.get() == Some(&process) {
            return Ok(None);
        }
        LATEST.with_borrow_mut(|latest| {
            if latest.as_ref().is_none_or(|it| (it.process, it.threads) != (process, self)) {
                let pool = ThreadPoolBuilder::new().num_threads(self.0.unwrap_or(0).into()).build();
                let pool =
                    pool.map_err(|it| Error::Limit(format!("no thread could be started: {it}")))?;
                *latest = Some(OwnPool { process, threads: self, pool: pool.into() });
            }
            Ok(latest.as_ref().map(|it| it.pool.clone()))
        })
    }

    /// Does work that is short, or that looks at the clock itself.
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Outcome<T> {
        let pool = self.pool()?;
        Ok(py.detach(|| within(pool, work))?)
    }

    /// Does long work on another thread, while this one shows its progress and waits for Ctrl-C.
    pub(crate) fn watch<T: Send>(
        self,
        py: Python<'_>,
        bar: Bar<'_, '_>,
        work: impl FnOnce(&Progress) -> Result<T, Error> + Send,
    ) -> Outcome<T> {
        let (pool, progress, bar) = (self.pool()?, &Progress::new(), bar.map(Bound::as_unbound));
        py.detach(|| {
            std::thread::scope(|scope| {
                let (sender, outcome) = mpsc::channel();
                let work = move || drop(sender.send(within(pool, || work(progress))));
                let spawned =
                    std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
                spawned.map_err(|error| Error::io("a new thread", &error))?;
                loop {
                    match outcome.recv_timeout(SLICE) {
                        Ok(outcome) => return Ok(outcome?),
                        Err(RecvTimeoutError::Timeout) => {}
                        // The scope passes the thread's panic on.
                        Err(_) => return Err(Error::Invalid("the work has failed".into()).into()),
                    }
                    Python::attach(|py| {
                        pause(py, bar.map(|it| it.bind(py)), progress.share().into())
                    })
                    .inspect_err(|_| progress.cancel())?;
                }
            })
        })
    }
}

fn within<T: Send>(pool: Option<Arc<ThreadPool>>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Lets Python handle Ctrl-C, and shows how much is done.
pub(crate) fn pause(py: Python<'_>, bar: Bar<'_, '_>, share: f64) -> PyResult<()> {
    py.check_signals()?;
    bar.map_or(Ok(()), |bar| bar.call1((share,)).map(drop))
}
