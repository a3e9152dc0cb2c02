//! Shares the runs among threads and machines, and hands the rows back in order.

use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use super::{Plan, Row};
use crate::base::error::quoted;
use crate::base::{Error, Stop};

/// How many rows may wait behind a slow run, for each thread, unless they hold their series.
const ROWS_AHEAD: usize = 256;

/// One of some equal stretches of a sweep's runs. As text it is `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    nth: u32,
    of: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { nth: 1, of: 1 };

    /// Its places in the order of so many runs.
    pub(crate) fn places(self, runs: u64) -> Range<u64> {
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
    /// the first error, or within a step of `stop`.
    ///
    /// The runs have a pool of their own, as large as the global one, which they leave free.
    pub(crate) fn execute<E: From<Error>>(
        &self,
        shard: Shard,
        stop: Stop<'_>,
        mut on_row: impl FnMut(Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = rayon::current_num_threads();
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
                Error::Limit(format!("{threads} threads could not be started: {error}"))
            })?;
        let indices = shard.places(self.runs()).map(|place| self.run_at(place));
        let is_over = AtomicBool::new(false);
        let should_stop = || is_over.load(Ordering::Relaxed) || stop.is_raised();

        // A thread takes a run and queues a slot for its row in one move, so the slots are in order.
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
                    let row = self.run(index, Stop::when(&should_stop));
                    let is_done = matches!(row, Ok(Some(_)));
                    if fill.send(row).is_err() || !is_done {
                        break;
                    }
                }
            });
            let hand_over = || {
                for (index, slot) in indices.zip(slots) {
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
