//! Sweeps: one board, run again and again with other parameters and seeds. A [`Plan`] numbers the
//! runs, and each gives a [`Row`]. The console and the window share this.

mod check;
mod execute;
mod list;
mod order;
mod outcome;
mod range;
mod row;
mod summary;
#[cfg(test)]
mod tests;

pub use execute::Shard;
pub use list::parse_list;
pub use order::Order;
pub use outcome::Outcome;
pub use row::{Column, Ending, Row};
pub use summary::Summary;

use super::Schedule;
use crate::base::{Error, Generation};
use crate::catalog::{Opened, Setup};
use crate::interface::{Counting, Parameter, Pattern};

/// Where the seeds start unless the user chooses. It is fixed, so that shards agree.
const FIRST_SEED: u64 = 1;

/// The most runs in a sweep.
const MOST_RUNS: u64 = 1_000_000_000;

/// The name that varies the board's size, unless the automaton has a parameter of that name.
pub const SIZE: &str = "size";

/// Every combination of the varied values, each run `repeats` times. The runs are numbered from
/// 0: the first parameter changes slowest, and the repeat fastest.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What all runs share. Its seed, and its settings of varied parameters, are overridden.
    pub setup: Setup,
    /// The pattern that each run starts from, or `None` for a random start.
    pub pattern: Option<Pattern>,
    /// Names, and the values that each takes.
    pub varied: Vec<(String, Vec<String>)>,
    /// How many runs each combination gets.
    pub repeats: u32,
    /// How many generations each run lasts, unless its rule [ends](Ending) it sooner.
    pub steps: Generation,
    /// How many generations at the start of each run are left out of its means and extremes. The
    /// tables have columns for the extremes only if this is chosen, though it may be 0.
    pub burn_in: Option<Generation>,
    /// The seed of the first repeat; each further repeat has the next. All combinations share the
    /// seeds, so more values or repeats leave the earlier rows unchanged.
    pub(crate) first_seed: u64,
    /// The order in which the runs are made.
    pub order: Order,
    /// The changes to make during each run.
    pub schedule: Schedule,
    /// Which series each run counts.
    pub counting: Counting,
    /// Whether each row has the counts of every generation.
    pub keeps_series: bool,
    /// The place in `varied` of the board's size.
    size_axis: Option<usize>,
}

impl Plan {
    /// A plan in nested order, with the usual series and no timed changes.
    pub fn new(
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
            burn_in: None,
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

    /// Whether the board's size is among the things varied.
    pub fn varies_the_size(&self) -> bool {
        self.size_axis.is_some()
    }

    /// The number of runs in all.
    pub fn runs(&self) -> u64 {
        let lengths = self.varied.iter().map(|(_, values)| values.len() as u64);
        lengths.fold(self.repeats.into(), u64::saturating_mul)
    }

    /// The setup of one run, with its values and its seed.
    pub fn setup_of(&self, index: u64) -> Result<Setup, Error> {
        Ok(self.setup_with(self.values_of(index))?.seed(self.seed_of(index)))
    }

    /// The board that one run starts from.
    pub fn open(&self, index: u64) -> Result<Opened, Error> {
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

    /// The names of the varied parameters, as a table's header has them.
    fn varied_names(&self) -> impl Iterator<Item = String> {
        self.varied.iter().map(|(name, _)| name.to_ascii_lowercase())
    }

    fn combination_of(&self, index: u64) -> u64 {
        index / u64::from(self.repeats.max(1))
    }

    /// The value of each varied parameter in the run `index`.
    pub fn values_of(&self, index: u64) -> Vec<String> {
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
