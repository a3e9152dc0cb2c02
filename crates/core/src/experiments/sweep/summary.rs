//! A row for each combination of a sweep, with the mean and standard deviation of its
//! repeats.

use std::collections::BTreeMap;

use super::row::{Column, value_field};
use super::{Plan, Row};
use crate::experiments::Statistics;
use crate::formats::csv;
use crate::formats::csv::digits::rounded;

/// Statistics of a sweep's rows. They use the numbers as printed, so they agree with statistics
/// that are worked out from the table.
#[derive(Debug, Default)]
pub struct Summary {
    /// For each combination that has had a run, the count of its runs and each column's statistics.
    combinations: BTreeMap<u64, (u64, Vec<Statistics>)>,
}

impl Summary {
    /// Adds the results of one run.
    pub fn add(&mut self, plan: &Plan, row: &Row) {
        let (runs, columns) = self.combinations.entry(plan.combination_of(row.index)).or_default();
        let fields: Vec<_> = row.fields().collect();
        *runs += 1;
        columns.resize(fields.len(), Statistics::default());
        for (column, field) in columns.iter_mut().zip(fields) {
            field.parse().into_iter().for_each(|number| column.add(number));
        }
    }

    /// The header and the rows, each with its line feed.
    pub fn csv_lines(&self, plan: &Plan, columns: &[Column]) -> impl Iterator<Item = String> {
        let names = columns.iter().flat_map(|column| {
            let parts = ["runs", "mean", "sd"].into_iter().skip(usize::from(!column.can_be_empty));
            parts.map(|part| format!("{}_{part}", column.name))
        });
        let header = csv::line(plan.headings_before(["runs".into()].into_iter().chain(names)));
        let rows = self.combinations.iter().map(move |(&combination, (runs, statistics))| {
            let fields = columns.iter().zip(statistics).flat_map(|(column, it)| {
                let numbers = [it.mean(), it.standard_deviation()]
                    .map(|number| number.map(|number| rounded(number, it.largest()).to_string()));
                let count = column.can_be_empty.then(|| it.count().to_string());
                count.into_iter().chain(numbers.map(Option::unwrap_or_default))
            });
            let values = plan.values_of(combination * u64::from(plan.repeats));
            csv::line(
                values.iter().map(|it| value_field(it)).chain([runs.to_string()]).chain(fields),
            )
        });
        [header].into_iter().chain(rows)
    }
}
