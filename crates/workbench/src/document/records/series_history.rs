//! The counts so far, for the plots. They are kept in shared chunks with summaries, so that a copy
//! and a plot of a million of them are both quick.

use std::ops::Range;
use std::sync::Arc;

use crate::meter::{MemoryMeter, Tracked};
use casimulator_core::base::{Generation, Name};
use casimulator_core::interface::Series;

const CHUNK: usize = 256;
/// The most chunks that are kept, about two million samples. Older ones are dropped.
const MOST_CHUNKS: usize = 8192;
/// A history of more series than this keeps proportionally fewer chunks.
const USUAL_SERIES: usize = 4;

/// The value of each series at each sampled generation of a run. A clone is cheap.
#[derive(Clone, Debug)]
pub struct SeriesHistory {
    meter: MemoryMeter,
    full: Vec<Arc<Tracked<Chunk>>>,
    tail: Chunk,
    marks: Vec<Mark>,
    /// The name of every series ever recorded. A model's new text can add and drop series.
    names: Vec<String>,
    /// For each of the present series, its index in `names`.
    columns: Vec<usize>,
}

/// A mark on the plot, where a parameter changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The generation at which the parameter changed.
    pub generation: Generation,
    /// The parameter's name.
    pub name: Name,
    /// The parameter's new value, as text.
    pub value: String,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    generations: Vec<Generation>,
    /// For each series, its count at each of the generations. The list is empty if all are 0.
    counts: Vec<Vec<f64>>,
    /// For each series, its least and greatest count. It is filled in once the chunk is full.
    spreads: Vec<Spread>,
    areas: Vec<f64>,
}

impl Chunk {
    fn counts(&self, column: usize) -> &[f64] {
        self.counts.get(column).filter(|it| !it.is_empty()).map_or(&[0.0; CHUNK], |it| it)
    }

    /// The area under the straight lines between these samples.
    fn area(&self, column: usize, samples: Range<usize>) -> f64 {
        let pairs = self.generations[samples.clone()]
            .windows(2)
            .zip(self.counts(column)[samples].windows(2));
        pairs.map(|(at, counts)| (at[1] - at[0]) as f64 * (counts[0] + counts[1]) / 2.0).sum()
    }
}

/// The range of a series' values over some samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The smallest value.
    pub least: f64,
    /// The greatest value.
    pub most: f64,
}

impl Spread {
    const NONE: Self = Self { least: f64::INFINITY, most: f64::NEG_INFINITY };

    fn of(counts: &[f64]) -> Self {
        let each = counts.iter().map(|&count| Self { least: count, most: count });
        each.fold(Self::NONE, Self::with)
    }

    fn with(self, other: Self) -> Self {
        let (least, most) = (self.least.min(other.least), self.most.max(other.most));
        Self { least, most }
    }
}

impl SeriesHistory {
    pub(crate) fn new(meter: &MemoryMeter) -> Self {
        Self {
            meter: meter.clone(),
            full: Vec::new(),
            tail: Chunk::default(),
            marks: Vec::new(),
            names: Vec::new(),
            columns: Vec::new(),
        }
    }

    /// Adds a sample, unless this generation is on record already. An absent series counts as 0.
    pub(crate) fn record<'a>(
        &mut self,
        generation: Generation,
        series: impl IntoIterator<Item = &'a Series, IntoIter: Clone>,
    ) {
        let series = series.into_iter();
        if !series.clone().map(|it| &it.name).eq(self.columns.iter().map(|&it| &self.names[it])) {
            self.find_columns(series.clone());
        }
        if self.len() > 0 && generation <= self.generation(self.len() - 1) {
            return;
        }
        if self.tail.generations.len() == CHUNK {
            let mut chunk = std::mem::take(&mut self.tail);
            chunk.spreads =
                (0..chunk.counts.len()).map(|it| Spread::of(chunk.counts(it))).collect();
            chunk.areas =
                (0..chunk.counts.len()).map(|series| chunk.area(series, 0..CHUNK)).collect();
            let kept = chunk.counts.iter().filter(|it| !it.is_empty()).count();
            let bytes = CHUNK * (size_of::<Generation>() + kept * size_of::<f64>());
            self.full.push(self.meter.track(chunk, bytes));
            let most = MOST_CHUNKS * USUAL_SERIES / kept.max(USUAL_SERIES);
            self.full.drain(..self.full.len().saturating_sub(most));
        }
        let Chunk { generations, counts, .. } = &mut self.tail;
        counts.resize(self.names.len(), Vec::new());
        for (&column, series) in
            self.columns.iter().zip(series).filter(|it| it.1.value.as_float() != 0.0)
        {
            counts[column].resize(generations.len(), 0.0);
            counts[column].push(series.value.as_float());
        }
        generations.push(generation);
        counts
            .iter_mut()
            .filter(|it| !it.is_empty())
            .for_each(|it| it.resize(generations.len(), 0.0));
    }

    /// Finds or adds a column for each series. If all the series are new, the history starts anew.
    fn find_columns<'a>(&mut self, series: impl Iterator<Item = &'a Series> + Clone) {
        if !series.clone().any(|it| self.names.contains(&it.name)) {
            *self = Self::new(&self.meter);
        }
        let column = |series: &Series| {
            self.names.iter().position(|it| *it == series.name).unwrap_or_else(|| {
                self.names.push(series.name.clone());
                self.names.len() - 1
            })
        };
        self.columns = series.map(column).collect();
    }

    /// Drops the sample of this generation and all later ones, which an edit has made out of date.
    pub(crate) fn forget_from(&mut self, generation: Generation) {
        let kept = generation.checked_sub(1).map_or(0, |before| self.samples_up_to(before));
        if let Some(chunk) = self.full.get(kept / CHUNK) {
            self.tail = Chunk::clone(chunk);
            self.full.truncate(kept / CHUNK);
        }
        let in_tail = kept - self.full.len() * CHUNK;
        self.tail.generations.truncate(in_tail);
        self.tail.counts.iter_mut().for_each(|counts| counts.truncate(in_tail));
        self.marks.retain(|mark| mark.generation <= generation);
    }

    /// Drops the older half of a very long history. Returns whether it did.
    pub(crate) fn shorten(&mut self) -> bool {
        let is_long = self.full.len() > MOST_CHUNKS / 8;
        self.full.drain(..if is_long { self.full.len() / 2 } else { 0 });
        is_long
    }

    /// Adds a mark. `replaces_the_last` lets one drag of a slider leave a single mark.
    pub(crate) fn mark(&mut self, mark: Mark, replaces_the_last: bool) {
        const MOST_MARKS: usize = 100;
        self.marks.pop_if(|last| replaces_the_last && last.name == mark.name);
        self.marks.push(mark);
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
    }

    /// The latest changes of parameters, oldest first.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The bytes that a clone takes besides what it shares.
    pub(crate) fn own_bytes(&self) -> usize {
        size_of_val(&self.full[..]) + CHUNK * 32
    }

    /// The index of the series with this name, among the present series.
    pub fn series_named(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|&column| self.names[column] == name)
    }

    /// The names of the present series, in order.
    pub(super) fn series_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|&column| self.names[column].as_str())
    }

    /// How many samples there are.
    #[expect(clippy::len_without_is_empty, reason = "a board always has its first sample")]
    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.tail.generations.len()
    }

    fn chunk(&self, nth: usize) -> &Chunk {
        self.full.get(nth).map_or(&self.tail, |chunk| chunk)
    }

    /// How many samples are of this generation or an earlier one.
    pub fn samples_up_to(&self, generation: Generation) -> usize {
        let chunks = self.full.partition_point(|chunk| chunk.generations[CHUNK - 1] <= generation);
        chunks * CHUNK + self.chunk(chunks).generations.partition_point(|&it| it <= generation)
    }

    /// The generation of the sample with this index.
    pub fn generation(&self, sample: usize) -> Generation {
        self.chunk(sample / CHUNK).generations[sample % CHUNK]
    }

    /// The value of a series in a sample. Both are given by their index.
    pub fn count(&self, series: usize, sample: usize) -> f64 {
        self.chunk(sample / CHUNK).counts(self.columns[series])[sample % CHUNK]
    }

    /// The least and the greatest value of a series over these samples.
    pub fn spread(&self, series: usize, samples: Range<usize>) -> Spread {
        let part = |nth: usize| {
            let (chunk, first) = (self.chunk(nth), nth * CHUNK);
            let within = samples.start.saturating_sub(first)..(samples.end - first).min(CHUNK);
            let whole = self.full.get(nth).filter(|_| within.len() == CHUNK);
            let known = whole.and_then(|it| it.spreads.get(self.columns[series]).copied());
            known.unwrap_or_else(|| Spread::of(&chunk.counts(self.columns[series])[within]))
        };
        (samples.start / CHUNK..samples.end.div_ceil(CHUNK))
            .map(part)
            .fold(Spread::NONE, Spread::with)
    }

    /// The mean of a series over every generation that `samples` span. Generations that were not
    /// counted are interpolated, so a stretch that was sampled densely weighs no more.
    pub fn mean(&self, series: usize, samples: Range<usize>) -> Option<f64> {
        let (first, last) = (samples.clone().next()?, samples.end - 1);
        let part = |nth: usize| {
            let start = nth * CHUNK;
            let within = first.saturating_sub(start)..(samples.end - start).min(CHUNK);
            let whole = self.full.get(nth).filter(|_| within.len() == CHUNK);
            let known = whole.and_then(|it| it.areas.get(self.columns[series]).copied());
            let own = known.unwrap_or_else(|| self.chunk(nth).area(self.columns[series], within));
            if start <= first {
                return own;
            }
            let gap = self.generation(start) - self.generation(start - 1);
            own + gap as f64 * (self.count(series, start - 1) + self.count(series, start)) / 2.0
        };
        let area: f64 = (first / CHUNK..=last / CHUNK).map(part).sum();
        let ends = (self.count(series, first) + self.count(series, last)) / 2.0;
        Some((area + ends) / ((self.generation(last) - self.generation(first)) as f64 + 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use casimulator_core::base::Colour;
    use casimulator_core::base::random::Random;
    use casimulator_core::interface::Quantity;

    #[test]
    fn a_series_keeps_its_past_while_others_come_and_go() {
        let mut history = SeriesHistory::new(&MemoryMeter::default());
        let named = |name: char| Series {
            name: name.into(),
            colour: Colour::EMPTY,
            value: Quantity::Count(name as u128),
        };
        for generation in 0..900 {
            let names = ["ab", "ca", "bac"][generation as usize / 300];
            history.record(generation, &names.chars().map(named).collect::<Vec<_>>());
        }
        let row = |sample| [0, 1, 2].map(|series| history.count(series, sample));
        assert_eq!(
            [299, 300, 899].map(row),
            [[98.0, 97.0, 0.0], [0.0, 97.0, 99.0], [98.0, 97.0, 99.0]]
        );
        assert_eq!((history.spread(2, 0..300).most, history.mean(1, 0..900)), (0.0, Some(97.0)));
    }

    #[test]
    fn chunks_answer_as_a_plain_list_does() {
        let (mut history, mut plain) = (SeriesHistory::new(&MemoryMeter::default()), Vec::new());
        let (mut random, mut generation) = (Random::new(3), 0);
        for _ in 0..6000 {
            generation += 1 + random.below(3) as Generation;
            if random.below(500) == 0 {
                generation = generation.saturating_sub(random.below(900) as Generation);
                history.forget_from(generation);
                plain.retain(|&(sampled, _)| sampled < generation);
            }
            let count = random.below(1000) as u128;
            history.record(
                generation,
                &[Series {
                    name: String::new(),
                    colour: Colour::EMPTY,
                    value: Quantity::Count(count),
                }],
            );
            plain.push((generation, count as f64));

            let end = 1 + random.below(plain.len());
            let start = random.below(end);
            let counts: Vec<_> = plain[start..end].iter().map(|&(_, count)| count).collect();
            assert_eq!(history.spread(0, start..end), Spread::of(&counts));
            assert_eq!(history.samples_up_to(plain[start].0), start + 1);
            let between = |pair: &[(Generation, f64)]| {
                let ((from, first), (to, last)) = (pair[0], pair[1]);
                (from..to)
                    .map(move |at| first + (last - first) * (at - from) as f64 / (to - from) as f64)
            };
            let every: Vec<_> =
                plain[start..end].windows(2).flat_map(between).chain([plain[end - 1].1]).collect();
            let mean = every.iter().sum::<f64>() / every.len() as f64;
            assert!((history.mean(0, start..end).unwrap() - mean).abs() < 1e-6);
        }
        assert!(history.full.len() > 3);
    }
}
