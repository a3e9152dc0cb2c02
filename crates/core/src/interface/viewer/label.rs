//! A label on the board, and when and how strongly it shows.

use std::ops::Range;

use super::elapsed;
use crate::base::{Colour, Extent, Generation, Point};

/// Words at a place on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The words, with a line feed between their lines.
    pub text: String,
    /// The pixels to a cell at which the label has its own size.
    pub zoom: f64,
    /// How the label looks.
    pub style: LabelStyle,
    pub(super) cell: Point,
    /// How far the label lies from the middle of `cell` at generation `since`.
    pub(super) offset: [f64; 2],
    pub(super) since: Generation,
    /// The cells that it moves in a generation.
    pub(super) speed: [f64; 2],
    pub(super) spans: Spans,
}

/// Where the parts of a label's command stand in the script.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spans {
    pub(super) whole: Range<usize>,
    pub(super) coordinates: [Range<usize>; 2],
    pub(super) string: Range<usize>,
}

/// What the commands before a label have said about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelStyle {
    /// The colour of the words.
    pub colour: Colour,
    /// The angle of the words, in degrees clockwise.
    pub angle: f64,
    /// Where the lines line up: 0 is at their left ends, 0.5 in their middles and 1 at their right.
    pub alignment: f32,
    /// Whether the words cast a shadow.
    pub has_a_shadow: bool,
    pub(super) alpha: f64,
    pub(super) size: f64,
    pub(super) has_a_fixed_size: bool,
    pub(super) zooms: Option<[f64; 2]>,
    /// How near the middle of the view must be, in cells.
    pub(super) view_distance: Option<f64>,
    pub(super) times: Option<Times>,
    /// The label's own speed, which is added to the camera's unless the label is `FIXED`.
    pub(super) speed: [f64; 2],
}

/// The generations at which a label shows, and how many it takes to fade in or out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Times {
    pub(super) first: Generation,
    pub(super) last: Generation,
    pub(super) fade: f64,
}

impl Default for LabelStyle {
    fn default() -> Self {
        Self {
            colour: Colour([240, 255, 255]),
            angle: 0.0,
            alignment: 0.5,
            has_a_shadow: true,
            alpha: 1.0,
            size: 18.0,
            has_a_fixed_size: false,
            zooms: None,
            view_distance: None,
            times: None,
            speed: [0.0; 2],
        }
    }
}

impl Label {
    /// The cell that the label is on at a generation, and how far it lies from that cell's middle.
    pub fn place(&self, generation: Generation) -> (Point, [f64; 2]) {
        let time = elapsed(self.since, generation);
        let by = [0, 1].map(|axis| self.offset[axis] + self.speed[axis] * time);
        let whole = Point::new(by[0].round() as i64, by[1].round() as i64);
        (self.cell.plus(whole), by.map(|it| it - it.round()))
    }

    /// Like [`place`](Self::place), but a label that moves goes round a board whose edges wrap.
    pub fn place_on(&self, extent: Extent, generation: Generation) -> (Point, [f64; 2]) {
        let (cell, rest) = self.place(generation);
        (if self.speed == [0.0; 2] { cell } else { extent.wrapped(cell) }, rest)
    }

    /// The height of the letters in pixels, where the cells are `zoom` pixels apart.
    pub fn size_at(&self, zoom: f64) -> f64 {
        self.style.size * if self.style.has_a_fixed_size { 1.0 } else { zoom / self.zoom }
    }

    /// How strongly the label shows, from 0 to 1, so many cells from the middle of the view.
    pub fn opacity(&self, zoom: f64, distance: f64, generation: Generation) -> f64 {
        let [least, most] = self.style.zooms.unwrap_or([self.zoom / 4.0, self.zoom * 4.0]);
        // It fades over the first and the last quarter of its range.
        let share = if least < most { (zoom / least).ln() / (most / least).ln() } else { 0.0 };
        let by_zoom = 4.0 * share.min(1.0 - share);
        let by_distance =
            self.style.view_distance.map_or(1.0, |most| 4.0 * (1.0 - distance / most));
        let by_time = self.style.times.map_or(1.0, |Times { first, last, fade }| {
            (elapsed(first, generation).min(elapsed(generation, last)) + 1.0) / fade.max(1.0)
        });
        [by_zoom, by_distance, by_time]
            .iter()
            .fold(self.style.alpha, |all, it| all * it.clamp(0.0, 1.0))
    }
}
