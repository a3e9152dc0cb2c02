//! Two numbers against each other, for a fair sample of the creatures or cells.

use std::collections::BTreeMap;

use casimulator_core::base::random::Random;
use casimulator_core::base::{Name, State};
use casimulator_core::interface::CellularAutomaton;

use super::numbers::Numbers;

const MOST_POINTS: usize = 2000;

/// Two numbers of each creature or cell, or of a fair sample where there are many.
#[derive(Clone, Debug, PartialEq)]
pub struct Scatter {
    /// The names of the numbers on the x and y axes.
    pub names: [Name; 2],
    /// Whether the points are creatures, and not cells.
    pub is_of_creatures: bool,
    /// Each point's kind of creature and its two values, in a random order.
    pub points: Vec<(Option<State>, [f64; 2])>,
    /// How many creatures or cells the points were chosen from.
    pub among: u64,
}

impl Scatter {
    pub(super) fn of(automaton: &dyn CellularAutomaton, names: &[Name; 2]) -> Option<Self> {
        let numbers = Numbers::named(automaton, names.each_ref())?;
        let (mut chosen, mut among, mut highest) = (BTreeMap::new(), 0, u64::MAX);
        numbers.visit(|id, kind, values| {
            among += 1;
            // The lowest lots win. An id always draws the same lot, so the sample does not flicker.
            let lot = Random::new(id).bits();
            if lot <= highest {
                chosen.insert((lot, among), (kind, values));
                if chosen.len() > MOST_POINTS {
                    highest = chosen.pop_last().map_or(highest, |((lot, _), _)| lot);
                }
            }
        });
        let (points, is_of_creatures) =
            (chosen.into_values().collect(), numbers.are_of_creatures());
        Some(Self { names: names.clone(), is_of_creatures, points, among })
    }
}
