//! What is followed over time: the counts of the species, and an automaton's own measures.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{CellularAutomaton, Census, Info};
use crate::base::{Colour, State};

/// A real number that an automaton reports of its board, such as a mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// The measure's key in a summary, its column in a CSV file and its name in the legend.
    pub name: String,
    /// The colour of the measure's line in the plot.
    pub colour: Colour,
    /// The current value. One that is not finite is shown and saved as 0.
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
pub struct Series {
    /// The name in the legend, and the column's heading.
    pub name: String,
    /// The colour of the line.
    pub colour: Colour,
    /// The current value.
    pub value: Quantity,
}

/// The value of a series. Counts are kept apart because a float cannot hold a large one exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// A number of cells.
    Count(u128),
    /// The value of a measure.
    Real(f64),
}

/// Which series a table has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counting {
    /// The series of [`Series::of`].
    #[default]
    Usual,
    /// The usual series, then one per state if the rule has more than two and counts none by name.
    EveryState,
}

impl Counting {
    /// The series of a board, with their current values.
    pub fn series(self, automaton: &dyn CellularAutomaton) -> Vec<Series> {
        match self {
            Self::Usual => Series::of(automaton),
            Self::EveryState => <[_; 2]>::from(Series::and_states_of(automaton)).concat(),
        }
    }

    /// The names of a board's series.
    pub fn names(self, automaton: &dyn CellularAutomaton) -> Vec<String> {
        self.series(automaton).into_iter().map(|series| series.name).collect()
    }
}

impl Series {
    /// A series for each state that is counted by name, or else one for the population, followed by
    /// the measures.
    pub fn of(automaton: &dyn CellularAutomaton) -> Vec<Self> {
        Self::usual(automaton, &automaton.census())
    }

    /// The usual series, and those that [`Counting::EveryState`] adds.
    pub fn and_states_of(automaton: &dyn CellularAutomaton) -> (Vec<Self>, Vec<Self>) {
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

    /// The count, or `None` if the series is a measure.
    pub fn count(&self) -> Option<u128> {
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
    /// The value as a float, which may round a large count.
    pub fn as_float(self) -> f64 {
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
