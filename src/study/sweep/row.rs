//! One run of a sweep, and the line of CSV that it comes to.

use super::Plan;
use crate::automaton::{CellularAutomaton, Quantity, Series};
use crate::base::{Error, Generation, Stop};
use crate::formats::csv;

/// What became of one run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) index: u64,
    /// In the order of [`Plan::varied`].
    pub(crate) values: Vec<String>,
    pub(crate) seed: u64,
    /// In the order of [`Series::of`].
    pub(crate) species: Vec<Outcome>,
}

/// What became of one count or measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) last: Quantity,
    /// Over every generation, the first and the last included.
    pub(crate) mean: f64,
    /// The first generation that had none.
    pub(crate) extinct: Option<Generation>,
}

impl Plan {
    /// The names of the columns, with the line's end. It opens a board to learn the species.
    pub(crate) fn csv_header(&self) -> Result<String, Error> {
        let automaton = self.open(0)?.automaton;
        let varied = self.varied.iter().map(|(name, _)| name.to_ascii_lowercase());
        let outcomes = Series::of(&*automaton).into_iter().flat_map(|series| {
            let extinct = series.count().map(|_| "extinct");
            ["final", "mean"]
                .into_iter()
                .chain(extinct)
                .map(move |what| format!("{what}_{}", series.name))
        });
        Ok(csv::line(varied.chain(["seed".into()]).chain(outcomes)))
    }

    /// Makes one run. There is no row if it was stopped.
    pub(super) fn run(&self, index: u64, stop: Stop<'_>) -> Result<Option<Row>, Error> {
        let species = follow(&mut *self.open(index)?.automaton, self.steps, stop)?;
        let (values, seed) = (self.values_of(index), self.seed_of(index));
        Ok(species.map(|species| Row { index, values, seed, species }))
    }
}

fn follow(
    automaton: &mut dyn CellularAutomaton,
    steps: Generation,
    stop: Stop<'_>,
) -> Result<Option<Vec<Outcome>>, Error> {
    let mut outcomes = Vec::new();
    for step in 0..=steps {
        let wanted = automaton.generation() + Generation::from(step > 0);
        automaton.advance(wanted - automaton.generation(), stop)?;
        if stop.is_raised() || automaton.generation() < wanted {
            return Ok(None);
        }
        let series = Series::of(automaton);
        outcomes
            .resize(series.len(), Outcome { last: Quantity::Count(0), mean: 0.0, extinct: None });
        for (outcome, series) in outcomes.iter_mut().zip(series) {
            outcome.last = series.value;
            outcome.mean += series.value.as_float();
            outcome.extinct = outcome.extinct.or((series.count() == Some(0)).then_some(wanted));
        }
    }
    outcomes.iter_mut().for_each(|outcome| outcome.mean /= (steps + 1) as f64);
    Ok(Some(outcomes))
}

impl Row {
    /// The row under [`Plan::csv_header`], with the line's end.
    pub(crate) fn csv_line(&self) -> String {
        let outcomes = self.species.iter().flat_map(|outcome| {
            let (last, extinct) =
                (outcome.last.to_string(), outcome.extinct.map(|it| it.to_string()));
            match outcome.last {
                Quantity::Count(_) => {
                    vec![last, format!("{:.3}", outcome.mean), extinct.unwrap_or_default()]
                }
                Quantity::Real(_) => vec![last, outcome.mean.to_string()],
            }
        });
        csv::line(self.values.iter().cloned().chain([self.seed.to_string()]).chain(outcomes))
    }
}
