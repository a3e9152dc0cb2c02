//! The latest counts, for the plot.

use std::collections::VecDeque;

use crate::Generation;
use crate::automaton::Series;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    generations: VecDeque<Generation>,
    /// For each series, a count for each of the generations.
    counts: Vec<VecDeque<f32>>,
}

impl History {
    /// About four cycles of the garden.
    pub(crate) const SAMPLES: usize = 240;

    /// Samples of this generation or later ones are out of date, and are dropped.
    pub(super) fn record(&mut self, generation: Generation, series: &[Series]) {
        let earlier = self.generations.partition_point(|&sampled| sampled < generation);
        let excess = (earlier + 1).saturating_sub(Self::SAMPLES);
        self.generations.truncate(earlier);
        self.generations.drain(..excess);
        self.generations.push_back(generation);
        self.counts.resize_with(series.len(), || vec![0.0; earlier].into());
        for (counts, series) in self.counts.iter_mut().zip(series) {
            counts.truncate(earlier);
            counts.drain(..excess);
            counts.push_back(series.count as f32);
        }
    }

    pub(crate) fn counts(&self) -> &[VecDeque<f32>] {
        &self.counts
    }

    /// The first and last generation sampled.
    pub(crate) fn span(&self) -> Option<(Generation, Generation)> {
        self.generations.front().copied().zip(self.generations.back().copied())
    }
}
