//! Counts a number into bins with round edges.

use std::collections::BTreeMap;

use casimulator_core::base::{Name, State};
use casimulator_core::interface::CellularAutomaton;

use super::numbers::Numbers;

/// About the most bins. A round width makes them fewer.
const MOST_BINS: f64 = 40.0;

/// How many creatures or cells have each value of a number.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// The name of the number.
    pub name: Name,
    /// Whether the number is one of creatures, and not of cells.
    pub is_of_creatures: bool,
    /// The edges of the bins, rising. A bin holds its lower edge, and not its upper one.
    pub edges: Vec<f64>,
    /// The count in each bin, for each kind of creature or else under `None` for the cells.
    pub counts: BTreeMap<Option<State>, Vec<u64>>,
    /// Whether every value is a whole number. The edges are then whole too.
    pub is_whole: bool,
    /// Whether the bins are made for a logarithmic axis.
    pub has_log_bins: bool,
    /// How many values are in no bin, since a logarithmic axis has no place for 0 or less.
    pub left_out: u64,
    /// The mean of all the values, if there are any.
    pub mean: Option<f64>,
    /// Whether only a fair sample of a very large board's cells was counted.
    pub is_sampled: bool,
}

impl Histogram {
    pub(super) fn of(
        automaton: &dyn CellularAutomaton,
        name: &Name,
        has_log_bins: bool,
    ) -> Option<Self> {
        let numbers = Numbers::named(automaton, [name])?;
        let has_a_place = |value: f64| !has_log_bins || value >= f64::MIN_POSITIVE;
        let (mut least, mut most, mut is_whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        let (mut sum, mut all, mut left_out) = (0.0, 0_u64, 0);
        numbers.visit(|_, _, [value]| {
            (sum, all) = (sum + value, all + 1);
            match has_a_place(value) {
                true => {
                    (least, most) = (least.min(value), most.max(value));
                    is_whole &= value.fract() == 0.0;
                }
                false => left_out += 1,
            }
        });
        // As an `f32`, 0.7 lies just below 0.7, and yet belongs to the bin that starts there.
        let slack = if is_whole { 0.0 } else { (most - least) * 1e-5 };
        let meant = |value: f64| value + (value.abs() * 1e-7).min(slack);
        let edges = match has_log_bins {
            _ if least > most => Vec::new(),
            true => log_edges(meant(least), meant(most), is_whole),
            false => even_edges(meant(least), meant(most), is_whole),
        };
        let (mut counts, bins) = (BTreeMap::new(), edges.len().saturating_sub(1));
        numbers.visit(|_, kind, [value]| {
            if has_a_place(value) && bins > 0 {
                let bin = edges[1..bins].partition_point(|&edge| edge <= meant(value));
                counts.entry(kind).or_insert_with(|| vec![0; bins])[bin] += 1;
            }
        });
        Some(Self {
            name: name.clone(),
            is_of_creatures: numbers.are_of_creatures(),
            edges,
            counts,
            is_whole,
            has_log_bins,
            left_out,
            mean: (all > 0).then(|| sum / all as f64),
            is_sampled: numbers.are_sampled(),
        })
    }
}

/// Edges that are multiples of 1, 2 or 5 times a power of ten, so that they stay put in a run.
fn even_edges(least: f64, most: f64, is_whole: bool) -> Vec<f64> {
    let size = least.abs().max(most.abs());
    let span = if most > least { most - least } else { size };
    let finest = (span / MOST_BINS).max(size * 1e-9).max(if is_whole { 1.0 } else { 1e-150 });
    let finest = if is_whole && least == most { (size * 1e-9).max(1.0) } else { finest };
    let power = 10_f64.powf(finest.log10().floor());
    let widths = [1.0, 2.0, 5.0].map(|times| times * power);
    let width = widths.into_iter().find(|&it| it >= finest).unwrap_or(10.0 * power);
    let [first, last] = [least, most].map(|it| (it / width).floor() as i64);
    (first..=last + 1).map(|nth| nth as f64 * width).collect()
}

fn log_edges(least: f64, most: f64, is_whole: bool) -> Vec<f64> {
    // Doubling gives every bin a whole number, which finer steps would not.
    let (base, finest) = if is_whole { (2_f64, 1.0) } else { (10.0, 0.05) };
    let [least, most] = [least, most].map(|it| if is_whole { it.log2() } else { it.log10() });
    let mut width = finest;
    while (most - least) / width > MOST_BINS {
        width *= 2.0;
    }
    let [first, last] = [least, most].map(|it| (it / width).floor() as i64);
    (first..=last + 1).map(|nth| base.powf(nth as f64 * width).max(f64::MIN_POSITIVE)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_are_round_and_hold_any_values() {
        assert_eq!(even_edges(-1.0, 2.0, true), [-1.0, 0.0, 1.0, 2.0, 3.0]);
        assert_eq!(even_edges(500.0, 500.0, true), [500.0, 501.0]);
        assert_eq!(even_edges(3.0, 170.0, true)[..3], [0.0, 5.0, 10.0]);
        assert_eq!(log_edges(1.0, 8.0, true), [1.0, 2.0, 4.0, 8.0, 16.0]);
        for (least, most) in [(0.5, 0.5), (1e-300, 1e150), (1e-300, 2e-300), (1e17, 1e17 + 64.0)] {
            for edges in [even_edges(least, most, false), log_edges(least, most, false)] {
                assert!(
                    (2..=43).contains(&edges.len()) && edges.is_sorted_by(|a, b| a < b),
                    "{edges:?}"
                );
                assert!(
                    edges[0] <= least * 1.000_001 && most <= edges[edges.len() - 1],
                    "{edges:?}"
                );
            }
        }
    }
}
