//! One creature, for an automaton that can tell its creatures apart.

use crate::base::{Point, State};

/// A creature as it is now. See [`CellularAutomaton::for_each_creature`](super::CellularAutomaton::for_each_creature).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Individual<'a> {
    /// A number that the creature keeps for life, and that no other on the board has.
    pub id: u64,
    /// The creature's kind.
    pub state: State,
    /// The cell that it is in.
    pub cell: Point,
    /// How far it is from the middle of its cell, to the right and down. Neighbours are 1 apart.
    pub offset: [f32; 2],
    /// The way that it faces, in degrees clockwise from the top.
    pub heading: f32,
    /// Its value for each of [`Info::carried_numbers`](super::Info::carried_numbers), or `None` for
    /// a number that its kind lacks.
    pub numbers: &'a [Option<f32>],
}

impl<'a> Individual<'a> {
    /// A creature in the middle of its cell, facing the top.
    pub fn new(id: u64, state: State, cell: Point, numbers: &'a [Option<f32>]) -> Self {
        Self { id, state, cell, offset: [0.0; 2], heading: 0.0, numbers }
    }
}
