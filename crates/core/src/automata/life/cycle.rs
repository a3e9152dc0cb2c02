//! Notices when the cells return to an earlier state, so that whole periods can be skipped.

use crate::base::Generation;

/// Cells that take more bytes than this hardly ever repeat, and are not worth a copy.
pub(super) const MOST_BYTES: usize = 1 << 20;
const FIRST_WAIT: Generation = 64;
const CHUNK: usize = 64;

/// Brent's method: the cells are compared with a copy, which is renewed at ever longer intervals.
#[derive(Default)]
pub(super) struct Cycle<T> {
    copy: Vec<T>,
    copied_at: Option<Generation>,
    wait: Generation,
    /// The chunk in which the cells last differed from the copy, and most likely still do.
    chunk: usize,
    /// The period is always even, since some rules tell odd generations from even ones.
    period: Option<Generation>,
}

impl<T: Copy + PartialEq> Cycle<T> {
    /// Takes note of the cells, and then moves `generation` on by whole periods if it can.
    pub(super) fn skip(
        &mut self,
        cells: &[T],
        generation: &mut Generation,
        target: Generation,
    ) -> bool {
        let period =
            self.period(cells, *generation).filter(|&period| period <= target - *generation);
        period.inspect(|period| *generation = target - (target - *generation) % period).is_some()
    }

    /// Takes note of the cells, and gives their period once it is known.
    pub(super) fn period(&mut self, cells: &[T], generation: Generation) -> Option<Generation> {
        if self.period.is_some() || size_of_val(cells) > MOST_BYTES {
            return self.period;
        }
        let since = generation - *self.copied_at.get_or_insert(generation);
        if since > 0 && since.is_multiple_of(2) && self.wait > 0 && cells.len() == self.copy.len() {
            let differs =
                |&nth: &usize| cells.chunks(CHUNK).nth(nth) != self.copy.chunks(CHUNK).nth(nth);
            match (self.chunk..cells.len().div_ceil(CHUNK)).chain(0..self.chunk).find(differs) {
                Some(chunk) => self.chunk = chunk,
                None => self.period = Some(since),
            }
        }
        if since >= self.wait.max(FIRST_WAIT) {
            cells.clone_into(&mut self.copy);
            (self.copied_at, self.wait) = (Some(generation), since * 2);
        }
        self.period
    }
}
