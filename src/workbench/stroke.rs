//! A drag of the pencil: one state, along a line with no gaps.

use crate::{Error, Point, State};

/// The most cells between two positions of the pointer. Far zoomed out, one pixel is more.
const LONGEST_SEGMENT: u64 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// Chosen at the first cell and then kept, so a stroke that crosses itself erases nothing.
    pub(super) state: State,
    pub(super) last: Point,
}

impl Stroke {
    /// The cells after the last one, up to and including `to`.
    pub(super) fn extend(&mut self, to: Point) -> Result<Vec<Point>, Error> {
        let from = std::mem::replace(&mut self.last, to);
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        if steps > LONGEST_SEGMENT {
            return Err(Error::Limit(
                "zoom in to draw: at this scale a stroke covers too many cells".into(),
            ));
        }
        let steps = steps as i64;
        // Floor of the value plus a half: the nearest cell, in whichever direction.
        let along = |from: i64, to: i64, step: i64| {
            from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
        };
        Ok((1..=steps)
            .map(|step| Point::new(along(from.x, to.x, step), along(from.y, to.y, step)))
            .collect())
    }
}
