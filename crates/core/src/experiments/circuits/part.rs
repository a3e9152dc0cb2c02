//! A part of a circuit, as its file's notes describe it.

use std::sync::LazyLock;

use super::library::{self, CONDUITS, EATERS, REFLECTORS};
use super::signal::Signal;
use crate::base::Point;
use crate::experiments::transitions::Transitions;

#[derive(Debug)]
pub(super) struct Part {
    pub(super) name: String,
    /// The cells of each generation of its period, in reading order.
    pub(super) phases: Vec<Vec<Point>>,
    /// The middle of its first phase.
    pub(super) middle: Point,
    /// Any one of these, with the part in its first phase, sets it to work.
    pub(super) inputs: Vec<Signal>,
    /// What comes out, and how many generations later.
    pub(super) outputs: Vec<(Signal, u32)>,
    /// The fewest generations from one signal to the next. A gun's is its period.
    pub(super) repeat_time: u32,
}

/// The parts that take a signal.
pub(super) static PARTS: LazyLock<Vec<Part>> = LazyLock::new(|| {
    [EATERS, REFLECTORS, CONDUITS].concat().into_iter().filter_map(Part::read).collect()
});

impl Part {
    /// Reads a file of the library, or gives `None` if its notes do not describe a part.
    pub(super) fn read(text: &str) -> Option<Self> {
        let (pattern, cells) = library::read(text)?;
        let facts = |lead: &'static str| {
            pattern
                .notes
                .comments
                .lines()
                .filter_map(move |it| it.strip_prefix(lead)?.strip_suffix('.'))
        };
        let output = |words: &str| {
            let (signal, delay) = words.split_once(", delay ")?;
            Some((Signal::named(signal)?, delay.parse().ok()?))
        };
        let (life, period) =
            (Transitions::of_life(), facts("Period ").next().map_or(Ok(1), str::parse));
        let middle = pattern.cells.bounding_box().middle_cell();
        let phases = std::iter::successors(Some(cells), |cells| Some(life.step(cells)));
        Some(Self {
            name: pattern.notes.name.clone(),
            phases: phases.take(period.ok()?).collect(),
            middle,
            inputs: facts("In: ").map(Signal::named).collect::<Option<_>>()?,
            outputs: facts("Out: ").map(output).collect::<Option<_>>()?,
            repeat_time: facts("Repeat time ")
                .chain(facts("Gun of period "))
                .next()?
                .parse()
                .ok()?,
        })
    }
}
