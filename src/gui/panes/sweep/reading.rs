//! What is read off each run of a sweep, for its map or its curve.

use crate::gui::chart::Ticks;
use crate::gui::widgets::rounded;
use casimulator_core::base::Generation;
use casimulator_core::base::error::{counted, printable};
use casimulator_core::experiments::Statistics;
use casimulator_core::experiments::sweep::{Plan, Row};
use casimulator_core::interface::{Quantity, Series};
use casimulator_workbench::{Conditions, Results};

pub(super) struct Reading {
    pub(super) title: String,
    statistic: Statistic,
    /// The index of the series that is read.
    series: usize,
    /// The sweep's species, in the order of the series.
    pub(super) species: Vec<Series>,
    pub(super) ticks: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Statistic {
    Survivors,
    Final,
    Mean,
    Lowest,
    Highest,
    Extinction,
    End,
}

impl Reading {
    /// Every reading that the user can choose. The first is the default.
    pub(super) fn all(plan: &Plan, results: &Results) -> Vec<Self> {
        let reading = |title: String, statistic, series, ticks| Self {
            title: printable(&title),
            statistic,
            series,
            species: results.series[..results.species].to_vec(),
            ticks,
        };
        let (measures, counts): (Vec<_>, Vec<_>) =
            results.series.iter().enumerate().partition(|it| it.1.count().is_none());
        let mut all = Vec::new();
        for &(nth, series) in measures.iter().chain(&counts) {
            let (name, ticks) =
                (&series.name, if series.count().is_some() { Ticks::Whole } else { Ticks::Real });
            all.push(reading(format!("{name} at the end"), Statistic::Final, nth, ticks.clone()));
            all.push(reading(format!("mean of {name}"), Statistic::Mean, nth, Ticks::Real));
            if plan.burn_in.is_some() {
                all.push(reading(format!("lowest {name}"), Statistic::Lowest, nth, ticks.clone()));
                all.push(reading(format!("highest {name}"), Statistic::Highest, nth, ticks));
            }
            all.extend(series.count().map(|_| {
                reading(
                    format!("steps to extinction of {name}"),
                    Statistic::Extinction,
                    nth,
                    Ticks::Whole,
                )
            }));
        }
        if results.can_end {
            all.push(reading("steps to the end".into(), Statistic::End, 0, Ticks::Whole));
        }
        if results.species > 0 {
            let place = if plan.varied.len() > 1 { 0 } else { all.len() };
            all.insert(
                place,
                reading("which species are left".into(), Statistic::Survivors, 0, Ticks::Whole),
            );
        }
        all
    }

    pub(super) fn is_a_number(&self) -> bool {
        self.statistic != Statistic::Survivors
    }

    /// The number that is read off a run. One that ended within its burn-in has no mean.
    pub(super) fn value(&self, plan: &Plan, row: &Row) -> Option<f64> {
        let outcome = row.outcomes.get(self.series)?;
        let steps_to = |generation: Option<Generation>| {
            Some(generation.map_or(plan.steps, |it| it.saturating_sub(row.first_generation)) as f64)
        };
        match self.statistic {
            Statistic::Survivors | Statistic::Final => Some(outcome.last.as_float()),
            Statistic::Mean => outcome.mean,
            Statistic::Lowest => outcome.extremes.map(|[least, _]| least.as_float()),
            Statistic::Highest => outcome.extremes.map(|[_, most]| most.as_float()),
            Statistic::Extinction => steps_to(outcome.extinct),
            Statistic::End => steps_to(row.ending.generation()),
        }
    }

    pub(super) fn statistics<'a>(
        &self,
        plan: &Plan,
        rows: impl IntoIterator<Item = &'a Row>,
    ) -> Statistics {
        rows.into_iter().filter_map(|row| self.value(plan, row)).collect()
    }

    /// The species that are still alive at the end of a run.
    pub(super) fn survivors(&self, row: &Row) -> Vec<&Series> {
        let left =
            self.species.iter().zip(&row.outcomes).filter(|it| it.1.last != Quantity::Count(0));
        left.map(|it| it.0).collect()
    }

    /// What a reader must know so as not to misread the numbers.
    pub(super) fn warning(&self, plan: &Plan) -> Option<String> {
        matches!(self.statistic, Statistic::Extinction | Statistic::End)
            .then(|| format!("a run without one counts as {}", plan.steps))
    }

    /// The number of the run whose value is nearest to `wanted`, and the lines for its tooltip.
    pub(super) fn nearest(
        &self,
        plan: &Plan,
        runs: &[Row],
        wanted: f64,
    ) -> Option<(u64, Vec<String>)> {
        let values = runs.iter().filter_map(|row| Some((row, self.value(plan, row)?)));
        let (row, value) =
            values.min_by(|a, b| (a.1 - wanted).abs().total_cmp(&(b.1 - wanted).abs()))?;
        let all = self.statistics(plan, runs);
        let deviation =
            all.standard_deviation().map(|it| format!(" ± {}", rounded(it))).unwrap_or_default();
        let mean = format!(
            "{}: {}{deviation} in {}",
            self.title,
            rounded(all.mean()?),
            counted(all.count(), "run")
        );
        Some((row.index, vec![mean, format!("Seed {}: {}", row.seed, rounded(value))]))
    }
}

pub(super) fn rows_of<'a>(
    plan: &Plan,
    results: &'a Results,
    combination: u64,
) -> impl Iterator<Item = &'a Row> + Clone + use<'a> {
    let repeats = u64::from(plan.repeats);
    results.rows.range(combination * repeats..(combination + 1) * repeats).map(|it| it.1)
}

pub(super) fn runs_of(plan: &Plan, results: &Results, combination: u64) -> Vec<Row> {
    rows_of(plan, results, combination).cloned().collect()
}

/// Names a combination, as in `spider-starve 4, spider-breed 9`, with the x axis's value first.
pub(super) fn name_of(plan: &Plan, combination: u64) -> String {
    let values = plan.varied.iter().zip(plan.values_of(combination * u64::from(plan.repeats)));
    values.rev().map(|((name, _), value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
}

/// The caption of an exported figure. `marks` says what the figure's marks stand for.
pub(super) fn caption(plan: &Plan, results: &Results, marks: &str) -> String {
    let done = match results.rows.len() as u64 {
        done if done < plan.runs() => {
            format!(" Only {done} of the {} runs were made.", plan.runs())
        }
        _ => String::new(),
    };
    format!(
        "{}, seeds 1 to {}. {marks}{done}",
        Conditions::shared(&[&results.conditions]),
        plan.repeats
    )
}
