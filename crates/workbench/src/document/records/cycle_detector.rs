//! Notices that a board has begun to repeat, by running a copy ahead in spare time.

use web_time::{Duration, Instant};

use casimulator_core::base::{Error, Stop};
use casimulator_core::experiments::identify::{Cycle, CycleSearch};
use casimulator_core::interface::CellularAutomaton;

const LOOK: Duration = Duration::from_millis(3);
const REST_PER_LOOK: u32 = 50;
/// The longest period that each try looks for. Most are short, to notice soon that a board settled.
const LONGEST_PERIODS: [u32; 4] = [30, 30, 30, 1200];
const MOST_CELLS: u128 = 1 << 17;

#[derive(Default)]
pub(crate) struct CycleDetector {
    pub(crate) cycle: Option<Cycle>,
    copy: Option<(CycleSearch, Box<dyn CellularAutomaton>)>,
    tries: usize,
    rests_until: Option<Instant>,
}

impl CycleDetector {
    /// Makes the next look happen at once, and start from the board as it then stands.
    pub(crate) fn hurry(&mut self) {
        *self = Self { cycle: self.cycle, ..Self::default() };
    }

    pub(super) fn look(&mut self, automaton: &dyn CellularAutomaton, population: u128) {
        let started = Instant::now();
        let cells = automaton.info().extent.size().map_or(0, |size| size.cells().into());
        let is_small = (1..MOST_CELLS).contains(&population) && cells < MOST_CELLS * 64;
        if self.cycle.is_none() && is_small && self.rests_until.is_none_or(|end| end <= started) {
            // A copy that reaches a limit says nothing about the board.
            self.cycle = self.run_ahead(automaton, started + LOOK).ok().flatten();
            self.rests_until = Some(started + started.elapsed() * REST_PER_LOOK);
        }
    }

    fn run_ahead(
        &mut self,
        board: &dyn CellularAutomaton,
        until: Instant,
    ) -> Result<Option<Cycle>, Error> {
        let (mut search, mut copy) = match self.copy.take() {
            Some(unfinished) => unfinished,
            None => (CycleSearch::new(board)?, board.snapshot().resume()?),
        };
        let longest = LONGEST_PERIODS[self.tries % LONGEST_PERIODS.len()];
        let cycle = search.run(&mut *copy, longest, Stop::when(&|| Instant::now() >= until))?;
        if cycle.is_some() || search.is_over(longest) {
            self.tries += 1;
        } else {
            self.copy = Some((search, copy));
        }
        Ok(cycle)
    }
}
