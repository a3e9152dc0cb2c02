//! What is followed over time: the counts of the species, and an automaton's own measures.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{CellularAutomaton, Census, Info};
use crate::base::{Colour, State};

/// A real number that an automaton reports of its board, such as a mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// Its key in a summary, its column in a CSV file and its name in the legend.
    pub name: String,
    /// The colour of its line.
    pub colour: Colour,
    /// What is not finite is shown and saved as 0.
    pub value: f64,
}

impl Measure {
    /// Describes a measure.
    pub fn new(name: impl Into<String>, colour: Colour, value: f64) -> Self {
        Self { name: name.into(), colour, value }
    }
}

/// A line of the legend and the plot, and a column of a CSV file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) colour: Colour,
    pub(crate) value: Quantity,
}

/// A count can be too large for a float to hold exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantity {
    Count(u128),
    Real(f64),
}

/// Which series a table has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Counting {
    #[default]
    Usual,
    /// After the usual ones, each state of a rule that has more than two and counts none by name.
    EveryState,
}

impl Counting {
    pub(crate) fn series(self, automaton: &dyn CellularAutomaton) -> Vec<Series> {
        match self {
            Self::Usual => Series::of(automaton),
            Self::EveryState => <[_; 2]>::from(Series::and_states_of(automaton)).concat(),
        }
    }

    pub(crate) fn names(self, automaton: &dyn CellularAutomaton) -> Vec<String> {
        self.series(automaton).into_iter().map(|series| series.name).collect()
    }
}

impl Series {
    /// Each state that is counted by name, or else the population as a whole; and then the measures.
    pub(crate) fn of(automaton: &dyn CellularAutomaton) -> Vec<Self> {
        Self::usual(automaton, &automaton.census())
    }

    /// The usual series, and those that [`Counting::EveryState`] adds.
    pub(crate) fn and_states_of(automaton: &dyn CellularAutomaton) -> (Vec<Self>, Vec<Self>) {
        let census = automaton.census();
        let usual = Self::usual(automaton, &census);
        let states = Self::states(automaton.info(), &census, &usual);
        (usual, states)
    }

    fn states(info: &Info, census: &Census, usual: &[Self]) -> Vec<Self> {
        if info.states.len() <= 2 || info.counted().next().is_some() {
            return Vec::new();
        }
        let mut taken: FxHashSet<_> = usual.iter().map(|it| it.name.as_str()).collect();
        let states = (0..=State::MAX).zip(&info.states).skip(1).map(|(state, it)| Self {
            // A rule file may give two states one name.
            name: if taken.insert(&it.name) {
                it.name.clone()
            } else {
                format!("{} ({state})", it.name)
            },
            colour: it.colour,
            value: Quantity::Count(census.count(state)),
        });
        states.collect()
    }

    fn usual(automaton: &dyn CellularAutomaton, census: &Census) -> Vec<Self> {
        let info = automaton.info();
        let counted = |name: &str, state, count| Self {
            name: name.into(),
            colour: info.colour(state),
            value: Quantity::Count(count),
        };
        let mut series: Vec<_> = info
            .counted()
            .map(|(state, species)| counted(&species.name, state, census.count(state)))
            .collect();
        if series.is_empty() && info.has_a_population() {
            series.push(counted("population", 1, census.population()));
        }
        series.extend(automaton.measures().into_iter().map(Self::from));
        series
    }

    /// A measure has none.
    pub(crate) fn count(&self) -> Option<u128> {
        match self.value {
            Quantity::Count(count) => Some(count),
            Quantity::Real(_) => None,
        }
    }
}

impl From<Measure> for Series {
    fn from(Measure { name, colour, value }: Measure) -> Self {
        Self { name, colour, value: Quantity::Real(if value.is_finite() { value } else { 0.0 }) }
    }
}

impl Quantity {
    pub(crate) fn as_float(self) -> f64 {
        match self {
            Self::Count(count) => count as f64,
            Self::Real(value) => value,
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Real(value) => value.fmt(f),
        }
    }
}
