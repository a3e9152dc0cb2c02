//! What a soup search needs of a rule: a very quick way to run a small pattern until it is quiet.

use crate::base::{Lattice, Point};

/// A two-state rule of range 1, under which empty space stays empty.
pub(crate) trait SoupRule: Send + Sync {
    /// For a cell's three by three square, as bits in reading order from the highest.
    fn next(&self, square: usize) -> bool;

    fn lattice(&self) -> Lattice;

    /// One for each thread.
    fn runner(&self) -> Box<dyn SoupRunner + '_>;
}

pub(crate) trait SoupRunner {
    /// At generation 0, with cells that lie within 100 of (0, 0).
    fn start(&mut self, cells: &[Point]);

    /// Runs at least to this generation, and on until the population seems to repeat.
    fn run(&mut self, at_least: u32) -> SoupEnd;

    fn generation(&self) -> u32;

    /// In no order.
    fn cells(&self) -> Vec<Point>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoupEnd {
    Quiet,
    /// It is active over far more room than any soup of a stable rule.
    Exploding,
    /// It has reached the runner's edge, or its last generation. It cannot go on.
    OutOfReach,
}
