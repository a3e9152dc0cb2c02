//! How the numbers of creatures or cells are distributed: histograms and a scatter. They are
//! gathered from the board in view, and only while a front end wants them.

mod histogram;
mod numbers;
mod scatter;

pub use histogram::Histogram;
pub use scatter::Scatter;

use std::sync::Arc;

use web_time::Instant;

use casimulator_core::base::{Generation, Name};

use crate::BoardId;
use crate::document::board::Board;
use crate::session::Revision;

/// During a run, gathering waits this many times as long as it took, so that the steps go first.
const REST_PER_GATHERING: u32 = 4;

/// Which distributions a front end wants. A name that is no number of the board is passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DistributionsWanted {
    /// The numbers that get a histogram each.
    pub histograms: Vec<Name>,
    /// Whether the bins are equally wide on a logarithmic axis.
    pub has_log_bins: bool,
    /// The numbers for the scatter's x and y axes.
    pub scatter: Option<[Name; 2]>,
}

/// The distributions of one generation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distributions {
    /// The generation that they are of. In a fast run of a large board it may lag a little.
    pub generation: Generation,
    /// The histograms that were wanted, in order.
    pub histograms: Vec<Histogram>,
    /// The scatter, if one was wanted.
    pub scatter: Option<Scatter>,
}

#[derive(Default)]
pub(crate) struct Gatherer {
    wanted: DistributionsWanted,
    last: Option<Gathered>,
}

struct Gathered {
    board: BoardId,
    revision: Option<Revision>,
    rests_until: Instant,
    distributions: Arc<Distributions>,
}

impl Gatherer {
    pub(super) fn new(wanted: DistributionsWanted) -> Self {
        Self { wanted, last: None }
    }

    pub(crate) fn gather(&mut self, board: &Board, is_running: bool) -> Arc<Distributions> {
        let (started, automaton) = (Instant::now(), &*board.automaton);
        if let Some(last) = self.last.as_ref().filter(|it| it.board == board.about.id)
            && (last.revision == board.revision || (is_running && started < last.rests_until))
        {
            return last.distributions.clone();
        }
        let DistributionsWanted { histograms, has_log_bins, scatter } = &self.wanted;
        let histograms =
            histograms.iter().filter_map(|it| Histogram::of(automaton, it, *has_log_bins));
        let distributions = Arc::new(Distributions {
            generation: automaton.generation(),
            histograms: histograms.collect(),
            scatter: scatter.as_ref().and_then(|names| Scatter::of(automaton, names)),
        });
        self.last = Some(Gathered {
            board: board.about.id,
            revision: board.revision,
            rests_until: Instant::now() + started.elapsed() * REST_PER_GATHERING,
            distributions: distributions.clone(),
        });
        distributions
    }
}
