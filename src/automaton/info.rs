//! What an automaton says of itself: enough for a legend, a summary and a file's header.

use super::{Capabilities, UiDefaults};
use crate::base::{Colour, Error, Extent, State};

/// The rule, the extent and the states.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The rule as a file would name it, without bounds: `B3/S23`, `garden`.
    pub rule: String,
    /// The board or the plane.
    pub extent: Extent,
    /// Every state, from 0 up.
    pub states: Vec<StateInfo>,
    /// How it is best shown, run and drawn on.
    pub ui: UiDefaults,
    /// What holds for its runs.
    pub capabilities: Capabilities,
    /// Whether what reaches the bottom edge falls out. The canvas marks that edge.
    pub has_open_floor: bool,
}

impl Info {
    /// Describes an automaton.
    pub fn new(rule: impl Into<String>, extent: Extent, states: Vec<StateInfo>) -> Self {
        Self {
            rule: rule.into(),
            extent,
            states,
            ui: UiDefaults::USUAL,
            capabilities: Capabilities::default(),
            has_open_floor: false,
        }
    }

    /// Refuses a state that the automaton does not have.
    pub fn check_state(&self, state: State) -> Result<(), Error> {
        if usize::from(state) < self.states.len() {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "there is no state {state} in {}, whose states go from 0 to {}",
            self.rule,
            self.states.len().saturating_sub(1)
        )))
    }

    pub(crate) fn not_a_species(&self, state: State) -> Error {
        Error::Invalid(format!(
            "state {state} of {} is not a species, so its count cannot be set",
            self.rule
        ))
    }

    pub(crate) fn colour(&self, state: State) -> Colour {
        let state = self.states.get(usize::from(state));
        state.map_or(Colour::EMPTY, |state| state.colour)
    }

    pub(crate) fn species(&self) -> impl Iterator<Item = (State, &StateInfo)> {
        (0..=State::MAX).zip(&self.states).filter(|(_, state)| state.is_species)
    }
}

/// How one state is named and shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateInfo {
    /// In lower case, and in the plural for a species: `alive`, `aunts`.
    pub name: String,
    /// Its colour on the canvas.
    pub colour: Colour,
    /// Its character on the console.
    pub glyph: char,
    /// A species is counted by name at every generation, and its count can be set.
    pub is_species: bool,
    /// A material is counted by name in a summary.
    pub is_material: bool,
    /// Whether its cells can be painted in any colour.
    pub takes_colour: bool,
    /// What is drawn in place of a square, where the cells are large enough.
    pub figure: Option<Figure>,
    /// A by-product comes of other states, and is left out of the palette.
    pub(crate) is_by_product: bool,
    /// The states that a brush which pours it replaces, as a bit for each.
    pub(crate) pours_over: u32,
}

impl StateInfo {
    /// A state that is not a species.
    pub fn new(name: impl Into<String>, colour: Colour, glyph: char) -> Self {
        Self {
            name: name.into(),
            colour,
            glyph,
            is_species: false,
            is_material: false,
            takes_colour: false,
            figure: None,
            is_by_product: false,
            pours_over: 1,
        }
    }
}

/// A small drawing of a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// A lady in a skirt.
    Aunt,
    /// Eight legs.
    Spider,
    /// A slim insect.
    Ant,
    /// A round insect.
    Beetle,
}

/// How many cells are in each state but 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(Vec<u128>);

impl Census {
    /// Takes the counts of state 1, state 2 and so on.
    pub fn new(counts: impl IntoIterator<Item = u128>) -> Self {
        Self(counts.into_iter().collect())
    }

    /// The number of cells in `state`. Empty cells are not counted.
    pub fn count(&self, state: State) -> u128 {
        let index = usize::from(state).checked_sub(1);
        index.and_then(|index| self.0.get(index)).copied().unwrap_or(0)
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> u128 {
        self.0.iter().sum()
    }
}
