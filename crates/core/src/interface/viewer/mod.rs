//! LifeViewer's commands, which stand between `[[` and `]]` in a pattern's comments. The text is
//! kept as it was written, so that the commands which are not followed are saved again too.

mod editing;
mod label;
mod reading;
#[cfg(test)]
mod tests;
mod words;

pub use editing::LabelEdit;
pub use label::{Label, LabelStyle};
pub use reading::Directions;

use std::sync::Arc;

use self::reading::Reading;
use crate::base::{Extent, Generation, Point, Rect, bounds};

/// The comment that says how long the commands' generations had been counting when they were saved.
const ELAPSED_MARK: [&str; 2] = ["(The commands below began ", " generations ago.)"];

/// The commands that came with a pattern, and its labels. Cloning one is cheap.
#[derive(Clone, Debug, Default)]
pub struct ViewerScript {
    /// The blocks with their brackets, each followed by a line feed.
    text: Arc<str>,
    anchor: Anchor,
    /// The generation that `STOP`, `LOOP` and `LABELT` count from.
    start: Generation,
    reading: Arc<Reading>,
}

/// Where and when a script's coordinates hold. It depends on how a file lays the cells out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Anchor {
    /// The cell that labels count from.
    origin: Point,
    /// The cell that the camera counts from.
    middle: Point,
    generation: Generation,
}

impl Anchor {
    /// On the plane, labels count from a file's first cell. Within bounds, all counts from the middle.
    pub(crate) fn of(extent: Extent, first: Point, live: Rect, generation: Generation) -> Self {
        if extent == Extent::Plane {
            let middle = Rect::between(first.x, first.y, live.right(), live.bottom()).middle_cell();
            return Self {
                origin: first,
                middle: if live.is_empty() { first } else { middle },
                generation,
            };
        }
        let (x, y) = bounds::middle(extent);
        let middle = Point::new(x as i64, y as i64);
        Self { origin: middle, middle, generation }
    }
}

impl PartialEq for ViewerScript {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.anchor, self.start) == (&other.text, other.anchor, other.start)
    }
}

impl Eq for ViewerScript {}

impl ViewerScript {
    fn new(text: Arc<str>, anchor: Anchor, start: Generation) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        Self { reading: Reading::of(&text, anchor, start).into(), text, anchor, start }
    }

    /// Takes the commands out of a file's comments.
    pub(crate) fn taken_from(comments: &mut String, anchor: Anchor) -> Self {
        let Some((prose, text)) = words::split_blocks(comments) else { return Self::default() };
        let mut start = anchor.generation;
        comments.clear();
        for line in prose.lines() {
            let figure =
                line.strip_prefix(ELAPSED_MARK[0]).and_then(|it| it.strip_suffix(ELAPSED_MARK[1]));
            match figure.and_then(|it| it.parse().ok()) {
                Some(elapsed) => start = anchor.generation.saturating_sub(elapsed),
                None => comments.extend([line, "\n"]),
            }
        }
        Self::new(text.into(), anchor, start)
    }

    /// The commands as comments for a file, with their coordinates counted from its anchor.
    pub(crate) fn comments_for(&self, anchor: Anchor) -> String {
        let elapsed = anchor.generation.saturating_sub(self.start);
        let mark = (elapsed > 0 && self.reading.counts_generations)
            .then(|| format!("{}{elapsed}{}\n", ELAPSED_MARK[0], ELAPSED_MARK[1]));
        mark.unwrap_or_default() + &self.text_for(anchor)
    }

    /// The script for cells that have all been moved.
    pub(crate) fn moved_by(&self, by: Point) -> Self {
        let Anchor { origin, middle, generation } = self.anchor;
        let anchor = Anchor { origin: origin.plus(by), middle: middle.plus(by), generation };
        if anchor == self.anchor {
            self.clone()
        } else {
            Self::new(self.text.clone(), anchor, self.start)
        }
    }

    /// The script for a board whose generation count has been changed, `from` one number `to` another.
    pub fn renumbered(&self, from: Generation, to: Generation) -> Self {
        let text = self.text_for(Anchor { generation: from, ..self.anchor });
        let start = to.saturating_sub(from.saturating_sub(self.start));
        Self::new(text.into(), Anchor { generation: to, ..self.anchor }, start)
    }

    /// Whether there are no commands.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The length of the commands, in bytes.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// The labels, in the order in which they are written.
    pub fn labels(&self) -> &[Label] {
        &self.reading.labels
    }

    /// How the pattern asks to be shown and run.
    pub fn directions(&self) -> &Directions {
        &self.reading.directions
    }
}

/// The generations from one to another, which are negative if that one is earlier.
fn elapsed(from: Generation, to: Generation) -> f64 {
    to.wrapping_sub(from) as i128 as f64
}
