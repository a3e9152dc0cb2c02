//! Notices when a board comes back to where it was, so that whole periods can be skipped.

use crate::base::Generation;

/// A larger board hardly ever repeats, and is not worth a copy.
pub(super) const MOST_BYTES: usize = 1 << 20;
const FIRST_WAIT: Generation = 64;
const CHUNK: usize = 64;

/// Brent's method: the board is compared with a copy, which is renewed at ever longer intervals.
#[derive(Default)]
pub(super) struct Cycle<T> {
    copy: Vec<T>,
    copied_at: Option<Generation>,
    wait: Generation,
    /// Where the two last differed, and most likely still do.
    chunk: usize,
    /// Even, since some rules tell odd generations from even ones.
    period: Option<Generation>,
}

impl<T: Copy + PartialEq> Cycle<T> {
    /// Takes note of the board, and then moves `generation` on by whole periods if it can.
    pub(super) fn skip(
        &mut self,
        board: &[T],
        generation: &mut Generation,
        target: Generation,
    ) -> bool {
        let period =
            self.period(board, *generation).filter(|&period| period <= target - *generation);
        period.inspect(|period| *generation = target - (target - *generation) % period).is_some()
    }

    fn period(&mut self, board: &[T], generation: Generation) -> Option<Generation> {
        if self.period.is_some() || size_of_val(board) > MOST_BYTES {
            return self.period;
        }
        let since = generation - *self.copied_at.get_or_insert(generation);
        if since > 0 && since.is_multiple_of(2) && self.wait > 0 && board.len() == self.copy.len() {
            let differs =
                |&nth: &usize| board.chunks(CHUNK).nth(nth) != self.copy.chunks(CHUNK).nth(nth);
            match (self.chunk..board.len().div_ceil(CHUNK)).chain(0..self.chunk).find(differs) {
                Some(chunk) => self.chunk = chunk,
                None => self.period = Some(since),
            }
        }
        if since >= self.wait.max(FIRST_WAIT) {
            board.clone_into(&mut self.copy);
            (self.copied_at, self.wait) = (Some(generation), since * 2);
        }
        self.period
    }
}
