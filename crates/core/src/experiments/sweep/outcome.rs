//! What becomes of one count or measure in a run.

use crate::base::Generation;
use crate::experiments::Statistics;
use crate::formats::csv;
use crate::formats::csv::digits::{rounded, without_noise};
use crate::interface::Quantity;

/// What became of one count or measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// The value at the last generation.
    pub last: Quantity,
    /// The mean over every generation after the burn-in, or `None` if the run ended within that.
    pub mean: Option<f64>,
    /// The least and the greatest value of those generations.
    pub extremes: Option<[Quantity; 2]>,
    /// The first generation at which the count was 0, if there was one. It may be in the burn-in.
    pub extinct: Option<Generation>,
}

impl Outcome {
    /// The fields of a row, in the order of [`Plan::columns_of`](super::Plan::columns_of).
    pub(super) fn fields(&self, has_extremes: bool) -> Vec<Option<String>> {
        let is_a_count = matches!(self.last, Quantity::Count(_));
        let mean = self.mean.map(|mean| match mean {
            _ if !is_a_count => mean.to_string(),
            ..1e12 => format!("{mean:.3}"),
            // A float has no thousandths left in a larger mean.
            _ => rounded(mean, mean).to_string(),
        });
        let mut fields = vec![Some(csv::field(self.last)), mean];
        if has_extremes {
            fields.extend([0, 1].map(|nth| self.extremes.map(|it| csv::field(it[nth]))));
        }
        fields.extend(is_a_count.then(|| self.extinct.map(|it| it.to_string())));
        fields
    }
}

/// The running totals of a count or a measure.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    outcome: Outcome,
    /// Counts are summed, which is exact, and do not go through `measures`.
    sum_of_counts: f64,
    counts: u64,
    measures: Statistics,
}

impl Totals {
    pub(super) fn new() -> Self {
        let outcome =
            Outcome { last: Quantity::Count(0), mean: None, extremes: None, extinct: None };
        Self { outcome, sum_of_counts: 0.0, counts: 0, measures: Statistics::default() }
    }

    pub(super) fn add(&mut self, generation: Generation, value: Quantity, is_burning_in: bool) {
        let Outcome { last, extremes, extinct, .. } = &mut self.outcome;
        *last = value;
        *extinct = extinct.or((value == Quantity::Count(0)).then_some(generation));
        if is_burning_in {
            return;
        }
        let [least, most] = extremes.get_or_insert([value; 2]);
        if value.as_float() < least.as_float() {
            *least = value;
        } else if value.as_float() > most.as_float() {
            *most = value;
        }
        match value {
            Quantity::Count(count) => {
                self.sum_of_counts += count as f64;
                self.counts += 1;
            }
            Quantity::Real(number) => self.measures.add(without_noise(number)),
        }
    }

    pub(super) fn outcome(self) -> Outcome {
        let of_measures = self.measures.mean().map(|mean| rounded(mean, self.measures.largest()));
        let of_counts = (self.counts > 0).then(|| self.sum_of_counts / self.counts as f64);
        Outcome { mean: of_measures.or(of_counts), ..self.outcome }
    }
}
