//! One run of a sweep, and its lines of CSV.

use super::outcome::Totals;
use super::{Outcome, Plan};
use crate::base::{Error, Generation, Stop, slices};
use crate::formats::csv;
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
    /// The generation that the run started from.
    pub first_generation: Generation,
    /// Whether the rule ended the run.
    pub ending: Ending,
    pub(super) has_extremes: bool,
    /// Generation by generation, a value for each outcome.
    pub(super) series: Vec<Quantity>,
}

/// Whether a run reached an end that its rule states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The rule states no end.
    Endless,
    /// The run took all its steps without reaching the end.
    NotReached,
    /// The run ended at this generation.
    At(Generation),
}

impl Ending {
    /// The generation at which the run ended, if it did.
    pub fn generation(self) -> Option<Generation> {
        if let Self::At(generation) = self { Some(generation) } else { None }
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

impl Plan {
    /// The series that every run counts. This opens a board to find out.
    pub fn series(&self) -> Result<Vec<Series>, Error> {
        Ok(self.counting.series(&*self.open(0)?.automaton))
    }

    /// The columns of results, in the order of a row's fields. This opens a board to find out.
    pub fn columns(&self) -> Result<Vec<Column>, Error> {
        let first = &*self.open(0)?.automaton;
        Ok(self.columns_of(&self.counting.series(first), first.info().capabilities.can_end))
    }

    /// The columns of results for these series, under a rule that can end or cannot.
    pub fn columns_of(&self, series: &[Series], can_end: bool) -> Vec<Column> {
        let may_be_cut_short = can_end && self.burn_in > Some(0);
        let mut columns = Vec::new();
        for (series, name) in series.iter().zip(csv::with_series(Vec::new(), series)) {
            let mut add = |what: &str, can_be_empty| {
                columns.push(Column { name: format!("{what}_{name}"), can_be_empty })
            };
            add("final", false);
            add("mean", may_be_cut_short);
            if self.burn_in.is_some() {
                add("min", may_be_cut_short);
                add("max", may_be_cut_short);
            }
            if series.count().is_some() {
                add("extinct", true);
            }
        }
        columns.extend(can_end.then(|| Column { name: "ended".into(), can_be_empty: true }));
        columns
    }

    /// The header for [`Row::csv_line`], with its line feed.
    pub fn csv_header(&self, columns: &[Column]) -> String {
        let results = columns.iter().map(|column| column.name.clone());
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

    /// The row of the run `index` with these results, as when a saved sweep is read.
    pub fn row_with(
        &self,
        index: u64,
        outcomes: Vec<Outcome>,
        first_generation: Generation,
        ending: Ending,
    ) -> Row {
        let (values, seed) = (self.values_of(index), self.seed_of(index));
        let (has_extremes, series) = (self.burn_in.is_some(), Vec::new());
        Row { index, values, seed, outcomes, first_generation, ending, has_extremes, series }
    }

    /// Makes one run. There is no row if it was stopped.
    pub(super) async fn run(&self, index: u64, stop: Stop<'_>) -> Result<Option<Row>, Error> {
        let automaton = &mut *self.open(index)?.automaton;
        let (first, can_end) = (automaton.generation(), automaton.info().capabilities.can_end);
        self.schedule.apply_due(automaton)?;
        let (mut totals, mut series) = (Vec::new(), Vec::new());
        let mut ending = if can_end { Ending::NotReached } else { Ending::Endless };
        for generation in first..=first + self.steps {
            let advance = |stop: Stop<'_>| {
                let left = generation - automaton.generation();
                let advanced = self.schedule.advance(automaton, left, stop);
                advanced.map(|()| automaton.generation() == generation)
            };
            slices::repeat(stop, advance).await?;
            if stop.is_raised() || automaton.generation() < generation {
                return Ok(None);
            }
            let now = self.counting.series(automaton);
            totals.resize(now.len(), Totals::new());
            for (total, now) in totals.iter_mut().zip(now) {
                total.add(generation, now.value, Some(generation - first) < self.burn_in);
                series.extend(self.keeps_series.then_some(now.value));
            }
            if can_end && automaton.has_ended() {
                ending = Ending::At(generation);
                break;
            }
        }
        let outcomes = totals.into_iter().map(Totals::outcome).collect();
        Ok(Some(Row { series, ..self.row_with(index, outcomes, first, ending) }))
    }
}

impl Row {
    /// The results, as text.
    pub(super) fn fields(&self) -> impl Iterator<Item = String> {
        let ended = (self.ending != Ending::Endless)
            .then(|| self.ending.generation().map(|it| it.to_string()));
        let outcomes = self.outcomes.iter().flat_map(|it| it.fields(self.has_extremes));
        outcomes.chain(ended).map(Option::unwrap_or_default)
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
