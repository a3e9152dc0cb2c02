//! Shares the runs among threads and machines, and hands the rows back in order.

use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use super::{Plan, Row};
use crate::base::error::quoted;
use crate::base::{Error, Progress, Stop, slices};

/// How many rows may wait behind a slow run, for each thread, unless they hold their series.
const ROWS_AHEAD: usize = 256;

/// One of several equal parts of a sweep's runs. As text it is `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part this is, counted from 1.
    nth: u32,
    of: u32,
}

impl Shard {
    /// The shard that has all the runs.
    pub const WHOLE: Self = Self { nth: 1, of: 1 };

    /// The places of the shard's runs, in a sweep of `runs` runs.
    pub fn places(self, runs: u64) -> Range<u64> {
        let end = |nth: u32| (u128::from(runs) * u128::from(nth) / u128::from(self.of)) as u64;
        end(self.nth - 1)..end(self.nth)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (nth, of) = text.split_once('/').unwrap_or_default();
        match (nth.trim().parse(), of.trim().parse()) {
            (Ok(nth @ 1..), Ok(of)) if nth <= of => Ok(Self { nth, of }),
            _ => Err(Error::Invalid(format!(
                "{} is not a shard: write I/N with I from 1 to N, as in 2/8",
                quoted(text)
            ))),
        }
    }
}

impl Plan {
    /// Makes the shard's runs, and calls `on_row` on this thread for each, in order. It returns at
    /// the first error, or within a step of being cancelled.
    ///
    /// The runs have a pool of their own, as large as the global one, which they leave free.
    pub fn execute<E: From<Error>>(
        &self,
        shard: Shard,
        progress: &Progress,
        on_row: impl FnMut(Row) -> Result<(), E>,
    ) -> Result<(), E> {
        slices::finish(self.execute_in_slices(shard, progress, on_row))
    }

    /// Like [`execute`](Self::execute). Work that goes [in slices](slices) stays on this thread.
    pub async fn execute_in_slices<E: From<Error>>(
        &self,
        shard: Shard,
        progress: &Progress,
        mut on_row: impl FnMut(Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let (places, mut done) = (shard.places(self.runs()), 0_u64);
        let indices = places.clone().map(|place| self.run_at(place));
        let mut on_row = |row| {
            done += 1;
            on_row(row).map(|()| progress.set(done as f64 / (places.end - places.start) as f64))
        };
        let Some(pool) = crate::experiments::own_pool() else {
            for index in indices {
                let row = self.run(index, progress.stop()).await;
                let Some(row) = row.map_err(|error| self.blame(index, error))? else { break };
                on_row(row)?;
            }
            return Ok(());
        };
        let threads = pool.current_num_threads();
        let is_over = AtomicBool::new(false);
        let should_stop = || is_over.load(Ordering::Relaxed) || progress.is_cancelled();

        // A thread takes a run and queues a slot for its row in one move, so slots are in order.
        let rows_ahead = if self.keeps_series { 2 } else { ROWS_AHEAD };
        let (queue, slots) = mpsc::sync_channel(rows_ahead * threads);
        let waiting = Mutex::new(indices.clone());
        let take_run = || {
            let mut waiting = waiting.lock().ok()?;
            let (index, (fill, slot)) = (waiting.next()?, mpsc::sync_channel(1));
            queue.send(slot).ok().map(|()| (index, fill))
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                while let Some((index, fill)) = take_run() {
                    let row = slices::finish(self.run(index, Stop::when(&should_stop)));
                    let is_done = matches!(row, Ok(Some(_)));
                    if fill.send(row).is_err() || !is_done {
                        break;
                    }
                }
            });
            let hand_over = || {
                for (index, slot) in indices.zip(slots).take_while(|_| !progress.is_cancelled()) {
                    match slot.recv().unwrap_or(Ok(None)) {
                        Ok(Some(row)) => on_row(row)?,
                        Ok(None) => break,
                        Err(error) => return Err(self.blame(index, error).into()),
                    }
                }
                Ok(())
            };
            let outcome = hand_over();
            is_over.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn blame(&self, index: u64, error: Error) -> Error {
        let settings = self.varied.iter().zip(self.values_of(index));
        let settings: String =
            settings.map(|((name, _), value)| format!("{name}={value}, ")).collect();
        Error::Limit(format!("the run with {settings}seed {}: {error}", self.seed_of(index)))
    }
}
