//! What a soup search needs of a rule: a very quick way to run a small pattern until it is quiet.

use crate::base::{Lattice, Point};

/// A two-state rule of range 1, under which empty space stays empty.
pub(crate) trait SoupRule: Send + Sync {
    /// Whether a cell lives next, given its 3×3 square as bits in reading order, highest bit first.
    fn next(&self, square: usize) -> bool;

    fn lattice(&self) -> Lattice;

    /// Makes a runner. Each thread needs its own.
    fn runner(&self) -> Box<dyn SoupRunner + '_>;
}

pub(crate) trait SoupRunner {
    /// Starts again at generation 0 with these cells, which must lie within 100 of (0, 0).
    fn start(&mut self, cells: &[Point]);

    /// Runs at least to this generation, and on until the population seems to repeat.
    fn run(&mut self, at_least: u32) -> SoupEnd;

    fn generation(&self) -> u32;

    /// The live cells, in no particular order.
    fn cells(&self) -> Vec<Point>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoupEnd {
    /// The population seems to repeat.
    Quiet,
    /// The soup is active over a far larger area than any soup of a stable rule.
    Exploding,
    /// The soup has reached the runner's edge or last generation, so the runner cannot go on.
    OutOfReach,
}
