//! Long work in short rounds, so that it can be stopped half way and taken up again.

use std::ops::Range;

use web_time::{Duration, Instant};

use crate::base::Stop;

const ROUND: Duration = Duration::from_millis(8);

#[derive(Default)]
pub(super) struct Rounds {
    /// How many parts each thread does in a round.
    length: usize,
    done: usize,
    part_size: usize,
}

impl Rounds {
    pub(super) fn has_begun(&self) -> bool {
        self.done > 0
    }

    pub(super) fn start_over(&mut self) {
        self.done = 0;
    }

    /// Starts over if the size of the parts changes, as it may with the number of threads.
    pub(super) fn set_part_size(&mut self, part_size: usize) {
        if std::mem::replace(&mut self.part_size, part_size) != part_size {
            self.start_over();
        }
    }

    /// Does some of the parts that are left. Returns whether they are now all done.
    pub(super) fn run(
        &mut self,
        parts: usize,
        threads: usize,
        stop: Stop<'_>,
        mut work: impl FnMut(Range<usize>),
    ) -> bool {
        if parts <= 1 {
            work(0..parts);
            return true;
        }
        loop {
            let (started, length) = (Instant::now(), self.length.max(1));
            let end = parts.min(self.done + length * threads);
            work(self.done..end);
            self.length = match started.elapsed() {
                took if took > 2 * ROUND => length / 2,
                took if took < ROUND && end < parts => length * 2,
                _ => length,
            };
            self.done = end % parts;
            if end == parts || stop.is_raised() {
                return end == parts;
            }
        }
    }
}
