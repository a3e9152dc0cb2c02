//! One run of a sweep, and the lines of CSV that it comes to.

use super::Plan;
use crate::automaton::{Quantity, Series};
use crate::base::{Error, Generation, Stop};
use crate::formats::csv;

/// What became of one run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) index: u64,
    /// In the order of [`Plan::varied`].
    pub(crate) values: Vec<String>,
    pub(crate) seed: u64,
    /// In the order of [`Plan::series`].
    pub(crate) outcomes: Vec<Outcome>,
    pub(super) first_generation: Generation,
    /// Generation by generation, a value for each outcome.
    pub(super) series: Vec<Quantity>,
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

/// A column of results.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(super) name: String,
    pub(super) can_be_empty: bool,
}

impl Column {
    /// In the order of [`Row::fields`].
    pub(crate) fn all_of(series: &[Series]) -> Vec<Self> {
        let columns = series.iter().flat_map(|series| {
            let extinct = series.count().map(|_| "extinct");
            ["final", "mean"].into_iter().chain(extinct).map(move |what| Self {
                name: format!("{what}_{}", series.name),
                can_be_empty: what == "extinct",
            })
        });
        columns.collect()
    }
}

impl Plan {
    /// What every run counts. It opens a board to learn that.
    pub(crate) fn series(&self) -> Result<Vec<Series>, Error> {
        Ok(self.counting.series(&*self.open(0)?.automaton))
    }

    /// Over [`Row::csv_line`], with the line's end.
    pub(crate) fn csv_header(&self, series: &[Series]) -> String {
        let results = Column::all_of(series).into_iter().map(|column| column.name);
        csv::line(self.varied_names().chain(["seed".into()]).chain(results))
    }

    /// Over [`Row::series_lines`], with the line's end.
    pub(crate) fn series_header(&self, series: &[Series]) -> String {
        let key: Vec<_> =
            self.varied_names().chain(["seed", "generation"].map(String::from)).collect();
        // A species' first count is varied under the species' own name.
        let name =
            |series: &Series| match key.iter().any(|it| it.eq_ignore_ascii_case(&series.name)) {
                true => format!("current_{}", series.name),
                false => series.name.clone(),
            };
        csv::line(key.iter().cloned().chain(series.iter().map(name)))
    }

    /// Makes one run. There is no row if it was stopped.
    pub(super) fn run(&self, index: u64, stop: Stop<'_>) -> Result<Option<Row>, Error> {
        let automaton = &mut *self.open(index)?.automaton;
        let first_generation = automaton.generation();
        self.schedule.apply_due(automaton)?;
        let (mut outcomes, mut series) = (Vec::new(), Vec::new());
        for generation in first_generation..=first_generation + self.steps {
            self.schedule.advance(automaton, (generation > first_generation).into(), stop)?;
            if stop.is_raised() || automaton.generation() < generation {
                return Ok(None);
            }
            let now = self.counting.series(automaton);
            outcomes
                .resize(now.len(), Outcome { last: Quantity::Count(0), mean: 0.0, extinct: None });
            for (outcome, now) in outcomes.iter_mut().zip(now) {
                outcome.last = now.value;
                outcome.mean += now.value.as_float();
                outcome.extinct =
                    outcome.extinct.or((now.count() == Some(0)).then_some(generation));
                series.extend(self.keeps_series.then_some(now.value));
            }
        }
        outcomes.iter_mut().for_each(|outcome| outcome.mean /= (self.steps + 1) as f64);
        let (values, seed) = (self.values_of(index), self.seed_of(index));
        Ok(Some(Row { index, values, seed, outcomes, first_generation, series }))
    }
}

impl Row {
    /// The results, as text.
    pub(super) fn fields(&self) -> impl Iterator<Item = String> {
        self.outcomes.iter().flat_map(|outcome| {
            let (last, extinct) =
                (outcome.last.to_string(), outcome.extinct.map(|it| it.to_string()));
            match outcome.last {
                Quantity::Count(_) => {
                    vec![last, format!("{:.3}", outcome.mean), extinct.unwrap_or_default()]
                }
                Quantity::Real(_) => vec![last, outcome.mean.to_string()],
            }
        })
    }

    fn key(&self) -> impl Iterator<Item = String> {
        self.values.iter().cloned().chain([self.seed.to_string()])
    }

    /// With the line's end.
    pub(crate) fn csv_line(&self) -> String {
        csv::line(self.key().chain(self.fields()))
    }

    /// Each generation with its counts, if the plan keeps them.
    pub(crate) fn generations(&self) -> impl Iterator<Item = (Generation, &[Quantity])> {
        (self.first_generation..).zip(self.series.chunks(self.outcomes.len().max(1)))
    }

    /// A line for each generation, with its end.
    pub(crate) fn series_lines(&self) -> impl Iterator<Item = String> {
        self.generations().map(|(generation, values)| {
            let values = values.iter().map(Quantity::to_string);
            csv::line(self.key().chain([generation.to_string()]).chain(values))
        })
    }
}
