//! The plot as a table: this run's counts, and then those of the pins, with a row for each
//! generation that any of them has.

use std::io::{self, Write};
use std::sync::Arc;

use casimulator_core::base::{Generation, Progress};
use casimulator_core::formats::csv;
use casimulator_core::interface::{Counting, Quantity, Series};

use super::{Pin, Records, SeriesHistory};

pub(crate) struct CountsTable {
    series: Vec<Series>,
    history: SeriesHistory,
    now: Generation,
    /// The pins that the plot shows, which are those that share a series with the board.
    pins: Vec<Arc<Pin>>,
}

/// The columns that come from one history.
struct Block<'a> {
    history: &'a SeriesHistory,
    /// The samples that are still to be written.
    samples: std::ops::Range<usize>,
    /// Each column's heading, and its series in `history`.
    columns: Vec<(Series, usize)>,
}

impl Block<'_> {
    fn next_generation(&self) -> Option<Generation> {
        self.samples.clone().next().map(|sample| self.history.generation(sample))
    }
}

impl CountsTable {
    pub(crate) fn of(records: &Records, counting: Counting, now: Generation) -> Self {
        let states = if counting == Counting::EveryState { &records.states[..] } else { &[] };
        let mut pins = records.pins.all();
        pins.retain(|pin| pin.has_any_of(&records.series));
        let series = [&records.series, states].concat();
        Self { series, history: records.series_history.clone(), now, pins }
    }

    /// The first generation of this run that the table has.
    pub(super) fn first_generation(&self) -> Generation {
        self.history.generation(0)
    }

    /// What each pin's columns were made under, for the note beside the table.
    pub(super) fn about_the_pins(&self) -> String {
        let about = |(nth, pin): (u32, &Arc<Pin>)| {
            let what = pin.repeats.as_ref().map_or("a pinned run".into(), |(runs, _)| {
                format!("the mean and the standard deviation of {runs} runs, with seeds from 1 up")
            });
            format!(
                "\nThe columns that start with pin{nth}_ are {what}:\n{}",
                pin.conditions.lines()
            )
        };
        (1..).zip(&self.pins).map(about).collect()
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let mut blocks = vec![Block {
            history: &self.history,
            samples: 0..self.history.samples_up_to(self.now),
            columns: self.series.iter().cloned().zip(0..).collect(),
        }];
        for (nth, pin) in (1..).zip(&self.pins) {
            let parts = match &pin.repeats {
                Some((_, deviations)) => vec![(&pin.history, "_mean"), (deviations, "_sd")],
                None => vec![(&pin.history, "")],
            };
            for (history, ending) in parts {
                let columns = self.series.iter().filter_map(|series| {
                    let name = format!("pin{nth}_{}{ending}", series.name);
                    Some((Series { name, ..series.clone() }, history.series_named(&series.name)?))
                });
                blocks.push(Block {
                    history,
                    samples: 0..history.len(),
                    columns: columns.collect(),
                });
            }
        }
        blocks
    }

    /// Writes the table. Without pins it has the columns of `casim run --csv`.
    pub(crate) fn write(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let mut blocks = self.blocks();
        let headings = blocks.iter().flat_map(|block| &block.columns).map(|it| it.0.clone());
        out.write_all(csv::series_header(&headings.collect::<Vec<_>>()).as_bytes())?;
        let all: usize = blocks.iter().map(|block| block.samples.len()).sum();
        while let Some(generation) = blocks.iter().filter_map(Block::next_generation).min() {
            let done: usize = blocks.iter().map(|block| block.samples.start).sum();
            progress.reach(done as u64, all as u64)?;
            let mut values = Vec::new();
            for block in &mut blocks {
                let is_due = block.next_generation() == Some(generation);
                let sample = if is_due { block.samples.next() } else { None };
                let value = |nth| Some(Quantity::Real(block.history.count(nth, sample?)));
                values.extend(block.columns.iter().map(|&(_, nth)| value(nth)));
            }
            out.write_all(csv::series_row_with_gaps(generation, values.into_iter()).as_bytes())?;
        }
        Ok(())
    }
}
