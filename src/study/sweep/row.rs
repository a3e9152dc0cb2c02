//! One run of a sweep, and the lines of CSV that it comes to.

use super::Plan;
use crate::automaton::{Quantity, Series, share_of_percent};
use crate::base::{Error, Generation, Stop};
use crate::formats::csv;
use crate::formats::csv::digits::{rounded, without_noise};
use crate::study::Statistics;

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

/// A count or a measure so far.
#[derive(Clone, Copy)]
struct Course {
    last: Quantity,
    /// Counts add up exactly.
    sum_of_counts: f64,
    measures: Statistics,
    extinct: Option<Generation>,
}

impl Course {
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
pub(crate) struct Column {
    pub(super) name: String,
    pub(super) can_be_empty: bool,
}

impl Column {
    /// In the order of [`Row::fields`].
    pub(crate) fn all_of(series: &[Series]) -> Vec<Self> {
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
    /// What every run counts. It opens a board to learn that.
    pub(crate) fn series(&self) -> Result<Vec<Series>, Error> {
        Ok(self.counting.series(&*self.open(0)?.automaton))
    }

    /// Over [`Row::csv_line`], with the line's end.
    pub(crate) fn csv_header(&self, series: &[Series]) -> String {
        let results = Column::all_of(series).into_iter().map(|column| column.name);
        csv::line(self.headings_before(["seed".into()].into_iter().chain(results)))
    }

    /// Over [`Row::series_lines`], with the line's end.
    pub(crate) fn series_header(&self, series: &[Series]) -> String {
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
        let (mut courses, mut series) = (Vec::new(), Vec::new());
        for generation in first_generation..=first_generation + self.steps {
            self.schedule.advance(automaton, (generation > first_generation).into(), stop)?;
            if stop.is_raised() || automaton.generation() < generation {
                return Ok(None);
            }
            let now = self.counting.series(automaton);
            courses.resize(now.len(), Course::new());
            for (course, now) in courses.iter_mut().zip(now) {
                course.add(generation, now.value);
                series.extend(self.keeps_series.then_some(now.value));
            }
        }
        let outcomes = courses.into_iter().map(|it| it.outcome(self.steps + 1)).collect();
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
            let values = values.iter().copied().map(csv::field);
            csv::line(self.key().chain([generation.to_string()]).chain(values))
        })
    }
}
