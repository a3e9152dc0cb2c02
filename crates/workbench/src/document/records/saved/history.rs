//! The plot's history and the pins, as they are saved.

use casimulator_core::base::{Colour, Generation, limits};
use casimulator_core::interface::{Quantity, Series};
use serde::{Deserialize, Serialize};

use super::{MOST_NAMES, are_sound, tame};
use crate::meter::MemoryMeter;
use crate::{Conditions, Mark, Pin, PinId, SeriesHistory};

/// The most numbers that are saved of one run, so that an autosave stays quick. The latest stay.
const MOST_NUMBERS: usize = 500_000;
/// The most samples times series, which also counts the series that are always 0.
const MOST_FIELDS: usize = 8_000_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedHistory {
    generations: Vec<Generation>,
    /// Each series' name, and its value at each generation. The list is empty if all are 0.
    series: Vec<(String, Vec<f64>)>,
    /// The generation, the parameter and its new value.
    marks: Vec<(Generation, String, String)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedPin {
    conditions: Conditions,
    history: SavedHistory,
    /// For repeats, how many there were and their standard deviations.
    repeats: Option<(u32, SavedHistory)>,
}

impl SavedHistory {
    pub(super) fn of(history: &SeriesHistory) -> Self {
        Self::latest(history, samples_to_keep(history))
    }

    fn latest(history: &SeriesHistory, length: usize) -> Self {
        let samples = history.len().saturating_sub(length)..history.len();
        let values = |nth| match is_used(history, nth) {
            true => samples.clone().map(|sample| tame(history.count(nth, sample))).collect(),
            false => Vec::new(),
        };
        let series = history.series_names().take(MOST_NAMES).enumerate();
        let marks = history.marks().iter();
        Self {
            generations: samples.clone().map(|sample| history.generation(sample)).collect(),
            series: series.map(|(nth, name)| (name.into(), values(nth))).collect(),
            marks: marks.map(|it| (it.generation, it.name.to_string(), it.value.clone())).collect(),
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let length = self.generations.len();
        (1..=MOST_NUMBERS).contains(&length)
            && (1..=MOST_NAMES.min(MOST_FIELDS / length)).contains(&self.series.len())
            && self.generations.is_sorted_by(|earlier, later| earlier < later)
            && limits::generation_after(self.generations[length - 1], 0).is_ok()
            && self.series.iter().all(|(_, values)| values.is_empty() || values.len() == length)
    }

    /// Whether the last sample is of this generation, and has these counts.
    pub(super) fn ends_with(&self, generation: Generation, series: &[Series]) -> bool {
        let agrees = |((name, values), now): (&(String, Vec<f64>), &Series)| {
            let last = values.last().copied().unwrap_or(0.0);
            *name == now.name && now.count().is_none_or(|count| count as f64 == last)
        };
        self.generations.last() == Some(&generation) && self.series.iter().zip(series).all(agrees)
    }

    pub(super) fn to_history(&self, meter: &MemoryMeter) -> SeriesHistory {
        let mut history = SeriesHistory::new(meter);
        let blank = |(name, _): &(String, _)| Series {
            name: name.clone(),
            colour: Colour::EMPTY,
            value: Quantity::Count(0),
        };
        let mut series: Vec<_> = self.series.iter().map(blank).collect();
        for (sample, &generation) in self.generations.iter().enumerate() {
            for (series, (_, values)) in series.iter_mut().zip(&self.series) {
                series.value = Quantity::Real(values.get(sample).copied().map_or(0.0, tame));
            }
            history.record(generation, &series);
        }
        for (generation, name, value) in self.marks.iter().cloned() {
            history.mark(Mark { generation, name: name.into(), value }, false);
        }
        history
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.series.iter().map(|(name, _)| name)
    }
}

fn is_used(history: &SeriesHistory, series: usize) -> bool {
    let spread = history.spread(series, 0..history.len());
    spread.least != 0.0 || spread.most != 0.0
}

fn samples_to_keep(history: &SeriesHistory) -> usize {
    let series = history.series_names().count().min(MOST_NAMES);
    let used = (0..series).filter(|&nth| is_used(history, nth)).count();
    (MOST_NUMBERS / (used + 1)).min(MOST_FIELDS / series.max(1))
}

impl SavedPin {
    pub(super) fn of(Pin { conditions, history, repeats, .. }: &Pin) -> Self {
        // The means and their deviations must keep the same samples.
        let length = samples_to_keep(history);
        Self {
            conditions: conditions.clone(),
            history: SavedHistory::latest(history, length),
            repeats: repeats.as_ref().map(|(runs, it)| (*runs, SavedHistory::latest(it, length))),
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.history.is_sound()
            && are_sound(&self.conditions)
            && self.repeats.iter().all(|(_, deviations)| {
                deviations.is_sound()
                    && deviations.generations == self.history.generations
                    && deviations.names().eq(self.history.names())
            })
    }

    pub(super) fn into_pin(self, id: PinId, meter: &MemoryMeter) -> Pin {
        let repeats = self.repeats.map(|(runs, deviations)| (runs, deviations.to_history(meter)));
        Pin { id, conditions: self.conditions, history: self.history.to_history(meter), repeats }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_a_long_run_the_latest_samples_are_kept_exactly() {
        let (meter, value) = (MemoryMeter::default(), |at: Generation| at as f64 / 7.0);
        let mut history = SeriesHistory::new(&meter);
        let mut series = ["used", "unused"].map(|name| Series {
            name: name.into(),
            colour: Colour::EMPTY,
            value: Quantity::Count(0),
        });
        for generation in 0..300_000 {
            series[0].value = Quantity::Real(value(generation));
            history.record(generation, &series);
        }
        let text = serde_json::to_string(&SavedHistory::of(&history)).unwrap();
        let saved: SavedHistory = serde_json::from_str(&text).unwrap();
        let again = saved.to_history(&meter);
        assert!(saved.is_sound());
        assert_eq!((again.len(), again.generation(0)), (250_000, 50_000));
        assert!((0..again.len()).all(|it| again.count(0, it) == value(again.generation(it))));
    }
}
