//! Sweeps: one board, run again and again with other parameters and seeds. A [`Plan`] numbers the
//! runs, and each gives a [`Row`]. The console and the window share this.

mod check;
mod execute;
mod list;
mod order;
mod range;
mod row;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use execute::Shard;
pub(crate) use list::parse_list;
pub(crate) use order::Order;
pub(crate) use row::{Column, Row};
pub(crate) use summary::Summary;

use super::Schedule;
use crate::automaton::{Counting, Parameter, Pattern};
use crate::base::{Error, Generation};
use crate::catalog::{Opened, Setup};

/// Where the seeds start unless the user chooses. It is fixed, so that shards agree.
const FIRST_SEED: u64 = 1;

/// The most runs in a sweep.
const MOST_RUNS: u64 = 1_000_000_000;

/// What is varied under this name is the board, unless the automaton has a parameter of the name.
pub(crate) const SIZE: &str = "size";

/// Every combination of the varied values, each run `repeats` times. The runs are numbered from
/// 0: the first parameter changes slowest, and the repeat fastest.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// What all runs share. Its seed, and its settings of varied parameters, are overridden.
    pub(crate) setup: Setup,
    /// Without one, each run starts random.
    pub(crate) pattern: Option<Pattern>,
    /// Names, and the values that each takes.
    pub(crate) varied: Vec<(String, Vec<String>)>,
    pub(crate) repeats: u32,
    pub(crate) steps: Generation,
    /// Each repeat has the next seed. All combinations share them, so a longer list or more
    /// repeats leave the rows that there were as they were.
    pub(crate) first_seed: u64,
    pub(crate) order: Order,
    pub(crate) schedule: Schedule,
    pub(crate) counting: Counting,
    /// Whether each row has the counts of every generation.
    pub(crate) keeps_series: bool,
    /// The place in `varied` of the board's size.
    size_axis: Option<usize>,
}

impl Plan {
    pub(crate) fn new(
        setup: Setup,
        pattern: Option<Pattern>,
        varied: Vec<(String, Vec<String>)>,
        repeats: u32,
        steps: Generation,
    ) -> Self {
        let mut plan = Self {
            first_seed: setup.seed.unwrap_or(FIRST_SEED),
            setup,
            pattern,
            varied,
            repeats,
            steps,
            order: Order::Nested,
            schedule: Schedule::default(),
            counting: Counting::Usual,
            keeps_series: false,
            size_axis: None,
        };
        let is_a_parameter = |it: Opened| Parameter::find(SIZE, it.automaton.parameters()).is_ok();
        let named_size = plan.varied_names().position(|name| name == SIZE);
        plan.size_axis =
            named_size.filter(|_| !plan.open_with(&plan.setup).is_ok_and(is_a_parameter));
        plan
    }

    pub(crate) fn varies_the_size(&self) -> bool {
        self.size_axis.is_some()
    }

    pub(crate) fn runs(&self) -> u64 {
        let lengths = self.varied.iter().map(|(_, values)| values.len() as u64);
        lengths.fold(self.repeats.into(), u64::saturating_mul)
    }

    /// The setup of one run, with its values and its seed.
    pub(crate) fn setup_of(&self, index: u64) -> Result<Setup, Error> {
        Ok(self.setup_with(self.values_of(index))?.seed(self.seed_of(index)))
    }

    /// The board that one run starts from.
    pub(crate) fn open(&self, index: u64) -> Result<Opened, Error> {
        self.open_with(&self.setup_of(index)?)
    }

    fn open_with(&self, setup: &Setup) -> Result<Opened, Error> {
        self.pattern.as_ref().map_or_else(|| setup.random(), |pattern| setup.open(pattern))
    }

    fn setup_with(&self, values: Vec<String>) -> Result<Setup, Error> {
        let mut settings = self.varied.iter().zip(values).enumerate();
        settings.try_fold(self.setup.clone(), |setup, (nth, ((name, _), value))| {
            Ok(if self.size_axis == Some(nth) {
                setup.size(value.parse()?)
            } else {
                setup.set(name, value)
            })
        })
    }

    /// As a table's header has them.
    fn varied_names(&self) -> impl Iterator<Item = String> {
        self.varied.iter().map(|(name, _)| name.to_ascii_lowercase())
    }

    fn combination_of(&self, index: u64) -> u64 {
        index / u64::from(self.repeats.max(1))
    }

    pub(crate) fn values_of(&self, index: u64) -> Vec<String> {
        let mut rest = self.combination_of(index);
        let mut values: Vec<_> = (self.varied.iter().rev())
            .map(|(_, values)| {
                let length = values.len().max(1) as u64;
                let value = values.get((rest % length) as usize);
                rest /= length;
                value.cloned().unwrap_or_default()
            })
            .collect();
        values.reverse();
        values
    }

    fn seed_of(&self, index: u64) -> u64 {
        self.first_seed.wrapping_add(index % u64::from(self.repeats.max(1)))
    }
}
