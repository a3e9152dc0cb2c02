//! Rewrites a script's text: for a label that changes, and for a file that counts from elsewhere.

use std::ops::Range;

use super::reading::{LONGEST, Placed, ZOOMS};
use super::words::coordinate;
use super::{Anchor, ViewerScript, elapsed};
use crate::base::error::printable;
use crate::base::{Error, Generation, Point, Velocity};

/// A change to the labels. A number is a label's place in [`ViewerScript::labels`].
#[derive(Clone, Debug, PartialEq)]
pub enum LabelEdit {
    /// Adds a label after all others.
    Add {
        /// The cell that it is on now.
        at: Point,
        /// The pixels to a cell at which it is best seen.
        zoom: f64,
        /// How it moves, if it does.
        velocity: Option<Velocity>,
        /// Its words.
        text: String,
    },
    /// Brings a label to a cell.
    Move(usize, Point),
    /// Gives a label other words.
    Reword(usize, String),
    /// Takes a label away.
    Remove(usize),
}

impl ViewerScript {
    /// The script after a change that is made at generation `now`.
    pub fn edited(&self, edit: &LabelEdit, now: Generation) -> Result<Self, Error> {
        let label = |nth: usize| {
            self.labels().get(nth).ok_or_else(|| Error::Invalid("that label is gone".into()))
        };
        let text = match *edit {
            LabelEdit::Add { at, zoom, velocity, ref text } => {
                format!("{}{}", self.text, self.new_label(at, zoom, velocity, text, now))
            }
            LabelEdit::Move(nth, to) => {
                let (spans, by) = (&label(nth)?.spans, to.minus(label(nth)?.place(now).0));
                let moved = |(span, by): (&Range<usize>, i64)| {
                    (span.clone(), shifted(&self.text[span.clone()], by, 0.0))
                };
                self.with(spans.coordinates.iter().zip([by.x, by.y]).map(moved))
            }
            LabelEdit::Reword(nth, ref text) => {
                self.with([(label(nth)?.spans.string.clone(), string(text))])
            }
            LabelEdit::Remove(nth) => self
                .with([(label(nth)?.spans.whole.clone(), String::new())])
                .replace("[[  ]]\n", ""),
        };
        if text.len() > LONGEST {
            return Err(Error::Limit("the labels would pass their limit of 8 MiB".into()));
        }
        Ok(Self::new(text.into(), self.anchor, self.start))
    }

    /// A label's block, with the commands that keep the earlier ones from hiding or moving it.
    fn new_label(
        &self,
        at: Point,
        zoom: f64,
        velocity: Option<Velocity>,
        text: &str,
        now: Generation,
    ) -> String {
        let (style, speed) =
            (self.reading.style, velocity.map_or([0.0; 2], Velocity::per_generation));
        let track = velocity.map_or("FIXED".into(), |Velocity { shift, period }| {
            format!("{}/{period} {}/{period}", shift.x, shift.y)
        });
        let resets = [
            (style.view_distance.is_some(), "LABELVIEWDIST OFF ".into()),
            (style.zooms.is_some(), "LABELZOOMRANGE OFF ".into()),
            (style.times.is_some(), "LABELT ALL ".into()),
            (style.speed != speed, format!("LABELTRACK {track} ")),
        ];
        let resets: String = resets.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let (from, time) = (at.minus(self.anchor.origin), elapsed(self.anchor.generation, now));
        let [x, y] =
            [(from.x, speed[0]), (from.y, speed[1])].map(|it| shifted("0", it.0, -it.1 * time));
        let zoom = match zoom.clamp(ZOOMS[0], ZOOMS[1]) {
            far @ ..0.1 => -(1.0 / far).round(),
            near => (near * 1000.0).ceil() / 1000.0,
        };
        let fixed = if self.directions().track.is_some() { "FIXED " } else { "" };
        format!("[[ {resets}LABEL {x} {y} {zoom} {fixed}{} ]]\n", string(text))
    }

    /// The text with all its places counted from another anchor, and what moves as far as it has got.
    pub(super) fn text_for(&self, anchor: Anchor) -> String {
        let (own, reading) = (self.anchor, &self.reading);
        let time = elapsed(own.generation, anchor.generation);
        self.with(reading.coordinates.iter().map(|it| {
            let (by, speed) = match it.of {
                Placed::Camera => (own.middle.minus(anchor.middle), reading.camera_speed()),
                Placed::Label(nth) => (own.origin.minus(anchor.origin), reading.labels[nth].speed),
                Placed::Other => (own.origin.minus(anchor.origin), [0.0; 2]),
            };
            let word = &self.text[it.span.clone()];
            (it.span.clone(), shifted(word, [by.x, by.y][it.axis], speed[it.axis] * time))
        }))
    }

    /// The text with some stretches replaced. They must be in order.
    fn with(&self, changes: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in changes {
            text.extend([&self.text[copied..span.start], &new]);
            copied = span.end;
        }
        text + &self.text[copied..]
    }
}

/// A coordinate, moved by whole cells and by a drift. One that does not move stays as it is written.
fn shifted(word: &str, by: i64, drift: f64) -> String {
    if by == 0 && drift == 0.0 {
        return word.into();
    }
    let (whole, rest) = coordinate(word);
    let thousandths = ((rest + drift) * 1000.0).round() as i128;
    let thousandths = ((i128::from(whole) + i128::from(by)) * 1000).saturating_add(thousandths);
    let (sign, size) = (if thousandths < 0 { "-" } else { "" }, thousandths.unsigned_abs());
    let decimals = format!(".{:03}", size % 1000);
    format!("{sign}{}{}", size / 1000, decimals.trim_end_matches('0').trim_end_matches('.'))
}

/// A user's words as one string. It has no way to hold a straight quotation mark.
fn string(text: &str) -> String {
    format!("\"{}\"", printable(&text.replace('\n', "\\n")).replace('"', "”"))
}
