//! What an automaton says of itself: enough for a legend, a summary and a file's header.

use std::sync::Arc;

use super::{Capabilities, Figure, Icon, StateSet, UiDefaults};
use crate::base::error::quoted;
use crate::base::{Colour, Error, Extent, Lattice, Name, State};

/// The rule, the extent and the states.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The rule as a file would name it, without bounds: `B3/S23`, `garden`.
    pub rule: String,
    /// Whether the board is bounded, a tube or the plane.
    pub extent: Extent,
    /// Every state, from 0 up.
    pub states: Vec<StateInfo>,
    /// Headings for the palette, each with its states. The palette shows one heading's states at a
    /// time, and always those under no heading.
    pub groups: Vec<(Name, Vec<State>)>,
    /// How the automaton is best shown, run and drawn on.
    pub ui: UiDefaults,
    /// Facts about how the automaton runs.
    pub capabilities: Capabilities,
    /// Whether what reaches the bottom edge falls out. The canvas marks that edge.
    pub has_open_floor: bool,
    /// Whether the cells can be [pushed](super::Edit::Push), [warmed](super::Edit::Warm) and
    /// [dragged](super::Edit::Drag).
    pub has_forces: bool,
    /// The numbers that every cell holds, and a brush can paint.
    pub numbers: Vec<NumberInfo>,
    /// The names of the numbers that only some cells hold, such as a creature's energy.
    pub carried_numbers: Vec<Name>,
    /// The numbers, of cells or of creatures, whose histograms the plot shows without being asked.
    pub histograms: Vec<Name>,
    /// The description that the automaton's own text gives, if it has one.
    pub about: String,
    /// Whether this rule cannot run on the plane, though other rules of its automaton can.
    pub needs_bounds: bool,
    /// The Life rule that a model has been translated into, so that Life's engines run it.
    pub runs_as: Option<String>,
    /// The two-state rule that the odd states follow, if the rest are only markings (LifeHistory).
    pub(crate) unmarked_rule: Option<String>,
    /// The two-state rule that states 0 and 1 follow where no other state is near.
    pub(crate) plain_rule: Option<String>,
    /// Whether the states above 1 are the stages of dying, as in Generations.
    pub fades: bool,
    /// Whether a step from an odd generation differs from one from an even generation.
    pub alternates: bool,
    /// Whether the background is alive at odd generations, as under B0.
    pub(crate) flashes: bool,
    /// Whether Golly lacks this family of rules, so that saving a file calls for a warning.
    pub(crate) is_unknown_to_golly: bool,
    /// How many cells away a cell's neighbours can lie. It is 1 where that is not known.
    pub range: u32,
    /// The shape of the cells.
    pub lattice: Lattice,
}

impl Info {
    /// Describes an automaton.
    pub fn new(rule: impl Into<String>, extent: Extent, states: Vec<StateInfo>) -> Self {
        Self {
            rule: rule.into(),
            extent,
            states,
            groups: Vec::new(),
            ui: UiDefaults::USUAL,
            capabilities: Capabilities::default(),
            has_open_floor: false,
            has_forces: false,
            numbers: Vec::new(),
            carried_numbers: Vec::new(),
            histograms: Vec::new(),
            about: String::new(),
            needs_bounds: false,
            runs_as: None,
            plain_rule: None,
            fades: false,
            alternates: false,
            flashes: false,
            is_unknown_to_golly: false,
            range: 1,
            unmarked_rule: None,
            lattice: Lattice::Square,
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

    pub(crate) fn no_such_number(&self, name: &str) -> Error {
        Error::Invalid(format!("no number {} can be set in {}", quoted(name), self.rule))
    }

    /// Whether the board has a population. It has none if its cells differ only in their numbers.
    pub fn has_a_population(&self) -> bool {
        self.states.len() > 1 || self.numbers.is_empty()
    }

    /// The species, and then the other states that are counted at every generation.
    pub fn counted(&self) -> impl Iterator<Item = (State, &StateInfo)> {
        let others = (0..=State::MAX).zip(&self.states).filter(|(_, state)| state.is_counted);
        self.species().chain(others)
    }

    /// The highest count of `state` for which the board surely has room.
    pub fn room_for(&self, state: State, census: &Census) -> u64 {
        let shares_cells = self.states.get(usize::from(state)).is_some_and(|it| it.shares_cells);
        let Some(size) = self.extent.size().filter(|_| !shares_cells) else { return u64::MAX };
        let is_ground = self.states.get(usize::from(state)).is_some_and(|it| it.is_counted);
        // A creature and the ground do not take each other's room, unless the ground is solid.
        let is_in_the_way = |&(other, it): &(State, &StateInfo)| {
            other != state
                && if is_ground {
                    it.is_counted && other > 0
                } else {
                    it.is_solid || !(it.is_counted || it.shares_cells)
                }
        };
        let others = (0..=State::MAX).zip(&self.states).filter(is_in_the_way);
        size.cells().saturating_sub(others.map(|it| census.count(it.0) as u64).sum())
    }

    /// The colour of a state, or [`Colour::EMPTY`] for a state that the automaton lacks.
    pub fn colour(&self, state: State) -> Colour {
        let state = self.states.get(usize::from(state));
        state.map_or(Colour::EMPTY, |state| state.colour)
    }

    /// The states that are species.
    pub fn species(&self) -> impl Iterator<Item = (State, &StateInfo)> {
        (0..=State::MAX).zip(&self.states).filter(|(_, state)| state.is_species)
    }
}

/// A number that every cell holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NumberInfo {
    /// What [`Edit::SetNumber`](super::Edit::SetNumber) and the palette call it.
    pub name: Name,
    /// The number's colour in the palette.
    pub colour: Colour,
    /// The values at the two ends of the number's colour scale, if the picture shows it.
    pub shown_between: Option<[f64; 2]>,
    /// The value in a cell that has been erased.
    pub blank: f64,
}

impl NumberInfo {
    /// A number that the picture does not show.
    pub fn new(name: impl Into<Name>, colour: Colour) -> Self {
        Self { name: name.into(), colour, shown_between: None, blank: 0.0 }
    }

    /// What a brush paints at first: the number's name, and a value that is easy to see.
    pub fn usual_paint(&self) -> (Name, f64) {
        (self.name.clone(), self.shown_between.map_or(1.0, |[_, highest]| highest))
    }
}

/// How one state is named and shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateInfo {
    /// The name, in lower case, and in the plural for a species: `alive`, `aunts`.
    pub name: String,
    /// The colour on the canvas.
    pub colour: Colour,
    /// The character on the console.
    pub glyph: char,
    /// A species is counted by name at every generation, and its count can be set.
    pub is_species: bool,
    /// A material is counted by name in a summary.
    pub is_material: bool,
    /// Whether cells in this state can be painted in any colour.
    pub takes_colour: bool,
    /// What is drawn in place of a square, where the cells are large enough.
    pub figure: Option<Figure>,
    /// The icon from a rule file, drawn in place of a square where the cells are large enough.
    pub icon: Option<Arc<Icon>>,
    /// Whether the state is counted at every generation without being a species: a model's ground.
    pub is_counted: bool,
    /// Whether creatures cannot step onto this state.
    pub(crate) is_solid: bool,
    /// Whether any number of creatures of this species can be in one cell.
    pub shares_cells: bool,
    /// Whether the state only arises from other states, and so is left out of the palette.
    pub is_by_product: bool,
    /// The states that pouring this state replaces.
    pub pours_over: StateSet,
    /// Pouring this state fills one cell in this many.
    pub pours_one_in: u32,
    /// Whether poured cells fall away from the brush, which makes room for more.
    pub falls: bool,
    /// A line of description for the palette. It may be empty.
    pub about: Name,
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
            icon: None,
            is_counted: false,
            is_solid: false,
            shares_cells: false,
            is_by_product: false,
            pours_over: StateSet::from_iter([0]),
            pours_one_in: 1,
            falls: false,
            about: Name::default(),
        }
    }
}

/// How many cells are in each state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The counts of state 1, state 2 and so on.
    counts: Vec<u128>,
    /// The count of state 0, which only a model keeps.
    empty: u128,
    /// The cells that count twice, for a creature and for the ground under it.
    covered: u128,
}

impl Census {
    /// Takes the counts of state 1, state 2 and so on.
    pub fn new(counts: impl IntoIterator<Item = u128>) -> Self {
        Self { counts: counts.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn with_ground(self, empty: u128, covered: u128) -> Self {
        Self { empty, covered, ..self }
    }

    /// The number of cells in `state`. Only a model counts state 0, and a model's ground counts
    /// even where a creature stands on it.
    pub fn count(&self, state: State) -> u128 {
        let Some(index) = usize::from(state).checked_sub(1) else { return self.empty };
        self.counts.get(index).copied().unwrap_or(0)
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> u128 {
        self.counts.iter().sum::<u128>() - self.covered
    }
}
