//! What is followed over time: the counts of the species, and an automaton's own measures.

use std::fmt;

use super::CellularAutomaton;
use crate::base::Colour;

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

impl Series {
    /// Each state that is counted by name, or else the population as a whole; and then the measures.
    pub(crate) fn of(automaton: &dyn CellularAutomaton) -> Vec<Self> {
        let (info, census) = (automaton.info(), automaton.census());
        let counted = |name: &str, state, count| Self {
            name: name.into(),
            colour: info.colour(state),
            value: Quantity::Count(count),
        };
        let mut series: Vec<_> = info
            .counted()
            .map(|(state, species)| counted(&species.name, state, census.count(state)))
            .collect();
        if series.is_empty() && (info.states.len() > 1 || info.numbers.is_empty()) {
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
