//! Steady motion across the board, which stays exact at any generation.

use super::{Extent, Generation, Point};

/// So many cells in so many generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Velocity {
    /// The cells to the right and down in one period.
    pub shift: Point,
    /// The generations that the shift takes.
    pub period: u64,
}

/// A point that moves steadily, and that a camera can be locked on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// How the point moves.
    pub velocity: Velocity,
    /// A cell that the point passes.
    pub from: Point,
    /// The generation at which it is there.
    pub since: Generation,
}

/// How far something has moved to the right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drift {
    /// The whole cells, rounded down.
    pub cells: Point,
    /// What is left, from 0 up to 1.
    pub rest: [f64; 2],
}

impl Velocity {
    /// The cells in one generation, to the right and down.
    pub fn per_generation(self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / self.period.max(1) as f64)
    }
}

impl Track {
    /// How far the point is from [`from`](Self::from) at a generation. It wraps where edges do.
    pub fn drift(self, generation: Generation, extent: Extent) -> Drift {
        let (period, shift) = (i128::from(self.velocity.period.max(1)), self.velocity.shift);
        let elapsed = generation.wrapping_sub(self.since) as i128;
        let (periods, phase) = (elapsed.div_euclid(period), elapsed.rem_euclid(period));
        let along = |shift: i64, from: i64, girth: Option<i64>| {
            let [shift, from] = [shift, from].map(i128::from);
            let (late, rest) =
                ((phase * shift).div_euclid(period), (phase * shift).rem_euclid(period));
            let cells = match girth.map(i128::from) {
                Some(girth) => (from + periods % girth * shift + late).rem_euclid(girth) - from,
                None => periods.saturating_mul(shift).saturating_add(late),
            };
            (cells.clamp(i64::MIN.into(), i64::MAX.into()) as i64, rest as f64 / period as f64)
        };
        let [width, height] = extent.girths();
        let (x, y) = (along(shift.x, self.from.x, width), along(shift.y, self.from.y, height));
        Drift { cells: Point::new(x.0, y.0), rest: [x.1, y.1] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Edges, Size};

    #[test]
    fn a_drift_is_exact_before_its_start_far_after_it_and_round_a_torus() {
        let velocity = Velocity { shift: Point::new(1, -1), period: 4 };
        let track = Track { velocity, from: Point::new(8, 1), since: 10 };
        let drift = |x, y, rest| Drift { cells: Point::new(x, y), rest };
        assert_eq!(track.drift(9, Extent::Plane), drift(-1, 0, [0.75, 0.25]));
        let far = 1 << 60;
        assert_eq!(track.drift(12 + (1 << 62), Extent::Plane), drift(far, -far - 1, [0.5; 2]));
        let torus = Extent::Board(Size::square(10), Edges::Wrap);
        assert_eq!(track.drift(22 + (40 << 100), torus), drift(-7, 7, [0.0; 2]));
    }
}
