//! One run of a sweep, and its lines of CSV.

use super::Plan;
use crate::base::{Error, Generation, Stop};
use crate::experiments::Statistics;
use crate::formats::csv;
use crate::formats::csv::digits::{rounded, without_noise};
use crate::interface::{Quantity, Series, share_of_percent};

/// What became of one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The run's number in the plan.
    pub index: u64,
    /// The values of the varied parameters, in the order of [`Plan::varied`].
    pub values: Vec<String>,
    /// The run's seed.
    pub seed: u64,
    /// What became of each series, in the order of [`Plan::series`].
    pub outcomes: Vec<Outcome>,
    pub(super) first_generation: Generation,
    /// Generation by generation, a value for each outcome.
    pub(super) series: Vec<Quantity>,
}

/// What became of one count or measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// The value at the last generation.
    pub last: Quantity,
    /// The mean over every generation, the first and the last included.
    pub mean: f64,
    /// The first generation at which the count was 0, if there was one.
    pub extinct: Option<Generation>,
}

/// The running totals of a count or a measure.
#[derive(Clone, Copy)]
struct Totals {
    last: Quantity,
    /// Counts are summed, which is exact, and do not go through `measures`.
    sum_of_counts: f64,
    measures: Statistics,
    extinct: Option<Generation>,
}

impl Totals {
    fn new() -> Self {
        let (last, measures) = (Quantity::Count(0), Statistics::default());
        Self { last, sum_of_counts: 0.0, measures, extinct: None }
    }

    fn add(&mut self, generation: Generation, value: Quantity) {
        self.last = value;
        self.extinct = self.extinct.or((value == Quantity::Count(0)).then_some(generation));
        match value {
            Quantity::Count(count) => self.sum_of_counts += count as f64,
            Quantity::Real(number) => self.measures.add(without_noise(number)),
        }
    }

    fn outcome(self, generations: Generation) -> Outcome {
        let mean = match self.measures.mean() {
            Some(mean) => rounded(mean, self.measures.largest()),
            None => self.sum_of_counts / generations as f64,
        };
        Outcome { last: self.last, mean, extinct: self.extinct }
    }
}

/// A varied value as a table has it. A percentage becomes its share, which every program reads as
/// a number, and which `--set` takes too.
pub(super) fn value_field(typed: &str) -> String {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    match typed.strip_suffix('%').and_then(number) {
        // A plain 1 could be a count of one cell.
        Some(100.0) => "1.0".into(),
        Some(percent) => (share_of_percent(percent) + 0.0).to_string(),
        None => typed.strip_prefix('+').filter(|it| number(it).is_some()).unwrap_or(typed).into(),
    }
}

/// A column of results.
#[derive(Clone, Debug)]
pub struct Column {
    pub(super) name: String,
    pub(super) can_be_empty: bool,
}

impl Column {
    /// The columns of results for these series, in the order of a row's fields.
    pub fn all_of(series: &[Series]) -> Vec<Self> {
        let names = csv::with_series(Vec::new(), series);
        let columns = series.iter().zip(&names).flat_map(|(series, name)| {
            let extinct = series.count().map(|_| "extinct");
            ["final", "mean"].into_iter().chain(extinct).map(move |what| Self {
                name: format!("{what}_{name}"),
                can_be_empty: what == "extinct",
            })
        });
        columns.collect()
    }
}

impl Plan {
    /// The series that every run counts. This opens a board to find out.
    pub fn series(&self) -> Result<Vec<Series>, Error> {
        Ok(self.counting.series(&*self.open(0)?.automaton))
    }

    /// The header for [`Row::csv_line`], with its line feed.
    pub fn csv_header(&self, series: &[Series]) -> String {
        let results = Column::all_of(series).into_iter().map(|column| column.name);
        csv::line(self.headings_before(["seed".into()].into_iter().chain(results)))
    }

    /// The header for [`Row::series_lines`], with its line feed.
    pub fn series_header(&self, series: &[Series]) -> String {
        let key = self.headings_before(["seed", "generation"].map(String::from).into_iter());
        csv::line(csv::with_series(key, series))
    }

    /// A heading for each varied parameter, and then the table's own, which keep their names.
    pub(super) fn headings_before(&self, own: impl Iterator<Item = String>) -> Vec<String> {
        let own: Vec<_> = own.collect();
        [csv::distinct(self.varied_names(), &own, "varied_"), own].concat()
    }

    /// Makes one run. There is no row if it was stopped.
    pub(super) fn run(&self, index: u64, stop: Stop<'_>) -> Result<Option<Row>, Error> {
        let automaton = &mut *self.open(index)?.automaton;
        let first_generation = automaton.generation();
        self.schedule.apply_due(automaton)?;
        let (mut totals, mut series) = (Vec::new(), Vec::new());
        for generation in first_generation..=first_generation + self.steps {
            self.schedule.advance(automaton, (generation > first_generation).into(), stop)?;
            if stop.is_raised() || automaton.generation() < generation {
                return Ok(None);
            }
            let now = self.counting.series(automaton);
            totals.resize(now.len(), Totals::new());
            for (total, now) in totals.iter_mut().zip(now) {
                total.add(generation, now.value);
                series.extend(self.keeps_series.then_some(now.value));
            }
        }
        let outcomes = totals.into_iter().map(|it| it.outcome(self.steps + 1)).collect();
        let (values, seed) = (self.values_of(index), self.seed_of(index));
        Ok(Some(Row { index, values, seed, outcomes, first_generation, series }))
    }
}

impl Row {
    /// The results, as text.
    pub(super) fn fields(&self) -> impl Iterator<Item = String> {
        self.outcomes.iter().flat_map(|outcome| {
            let (last, extinct) =
                (csv::field(outcome.last), outcome.extinct.map(|it| it.to_string()));
            match outcome.last {
                Quantity::Count(_) => {
                    // A float has no thousandths left in a larger mean.
                    let mean = match outcome.mean {
                        mean @ ..1e12 => format!("{mean:.3}"),
                        mean => rounded(mean, mean).to_string(),
                    };
                    vec![last, mean, extinct.unwrap_or_default()]
                }
                Quantity::Real(_) => vec![last, outcome.mean.to_string()],
            }
        })
    }

    fn key(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|it| value_field(it)).chain([self.seed.to_string()])
    }

    /// The row as a line of CSV, with its line feed.
    pub fn csv_line(&self) -> String {
        csv::line(self.key().chain(self.fields()))
    }

    /// Each generation with its counts, if the plan keeps them.
    pub fn generations(&self) -> impl Iterator<Item = (Generation, &[Quantity])> {
        (self.first_generation..).zip(self.series.chunks(self.outcomes.len().max(1)))
    }

    /// A line of CSV for each generation, each with its line feed.
    pub fn series_lines(&self) -> impl Iterator<Item = String> {
        self.generations().map(|(generation, values)| {
            let values = values.iter().copied().map(csv::field);
            csv::line(self.key().chain([generation.to_string()]).chain(values))
        })
    }
}
