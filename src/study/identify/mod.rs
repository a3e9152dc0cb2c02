//! Finds out what a board holds, by running copies of it.

mod cycle;
mod names;
mod objects;
mod test_board;

#[cfg(test)]
mod tests;

pub(crate) use cycle::{Cycle, CycleSearch};

use self::test_board::{Cell, TestBoard};
use crate::automaton::{CellularAutomaton, Format, Pattern};
use crate::base::cells::Cells;
use crate::base::error::counted;
use crate::base::{Error, Extent, Point, Progress, Rect, Stop};
use crate::catalog::Setup;

pub(crate) const LONGEST_PERIOD: u32 = 4096;
const MOST_CELLS: usize = 1 << 20;

/// What a board or a part of one is, as a whole and piece by piece.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Identity {
    pub(crate) is_empty: bool,
    pub(crate) cycle: Option<Cycle>,
    pub(crate) apgcode: Option<String>,
    /// The separate objects, commonest first.
    pub(crate) objects: Vec<Tally>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) name: String,
    pub(crate) count: u64,
}

impl Identity {
    pub(crate) fn kind(&self) -> &'static str {
        self.cycle.map_or(if self.is_empty { "empty" } else { "unknown" }, Cycle::kind)
    }
}

impl std::fmt::Display for Tally {
    /// "14 blocks", or "2 of xs9_178ko".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match names::plural(&self.name) {
            _ if self.name.contains('_') => write!(f, "{} of {}", self.count, self.name),
            Some(plural) if self.count != 1 => write!(f, "{} {plural}", self.count),
            _ => f.write_str(&counted(self.count, &self.name)),
        }
    }
}

/// Looks at the cells `within` a selection as if they were alone, or else at the whole board.
/// `setup` has the registry and the memory budget. Once it is cancelled, the answer is worthless.
pub(crate) fn identify(
    automaton: &dyn CellularAutomaton,
    within: Option<Rect>,
    setup: &Setup,
    progress: &Progress,
) -> Result<Identity, Error> {
    let is_cancelled = || progress.is_cancelled();
    let stop = Stop::when(&is_cancelled);
    let board = &automaton.to_pattern()?;
    let cells = test_board::cells_of(board, within.unwrap_or(board.extent.rect()))?;
    let rule = automaton.info().runs_as.as_ref().unwrap_or(&automaton.info().rule);
    let info = automaton.info();
    if cells.is_empty() || !info.capabilities.is_decided_by_states() || info.needs_bounds {
        return Ok(Identity { is_empty: cells.is_empty(), ..Identity::default() });
    }
    let surroundings = match within {
        Some(_) => Pattern {
            extent: Extent::Plane,
            cells: Cells::of_list(cells.iter().copied())?,
            ..board.clone()
        },
        None => board.clone(),
    };
    let (mut test_board, open) =
        (TestBoard::new(board, setup, stop)?, || setup.open(&surroundings));
    let mut counter = objects::ObjectCounter::new(open()?.automaton);
    let mut identity = Identity::default();
    let whole = counter.unwrapped(&cells);
    match test_board.examine(&whole, LONGEST_PERIOD)? {
        Some(object) if comes_back(open()?.automaton, &cells, object.cycle, stop)? => {
            identity.cycle = Some(object.cycle);
            identity.apgcode = object.apgcode.clone();
        }
        // It may need the board's edges.
        _ if surroundings.extent != Extent::Plane => {
            let mut automaton = open()?.automaton;
            identity.cycle =
                CycleSearch::new(&*automaton)?.run(&mut *automaton, LONGEST_PERIOD, stop)?;
        }
        _ => {}
    }
    identity.objects = counter.count(&mut test_board, &cells, progress)?;
    // What has too long a period to be picked out of a soup is still one object when alone.
    if let (Some(cycle), [only]) = (identity.cycle, &mut identity.objects[..])
        && only.name == names::UNSETTLED
    {
        *only = Tally { name: names::of(rule, cycle, identity.apgcode.as_deref()), count: 1 };
    }
    Ok(identity)
}

/// Whether what the cells do on the plane, they do on their own board too, for two periods.
fn comes_back(
    mut board: Box<dyn CellularAutomaton>,
    cells: &[Cell],
    cycle: Cycle,
    stop: Stop<'_>,
) -> Result<bool, Error> {
    board.advance((2 * cycle.period).into(), stop)?;
    let (extent, by) = (board.info().extent, cycle.displacement);
    let is_back = |&(at, state): &Cell| {
        board.cell(extent.wrapped(Point::new(at.x + 2 * by.x, at.y + 2 * by.y))) == state
    };
    Ok(board.census().population() == cells.len() as u128 && cells.iter().all(is_back))
}

impl Pattern {
    pub(crate) fn ready_for(self, format: Format, setup: &Setup) -> Result<Self, Error> {
        if format == Format::Apgcode { self.with_apgcode(setup) } else { Ok(self) }
    }

    /// The pattern with its apgcode, which [`Format::Apgcode`] needs. It must be a two-state still
    /// life, oscillator or spaceship on the infinite plane.
    pub fn identified(self) -> Result<Self, Error> {
        self.with_apgcode(&Setup::new())
    }

    fn with_apgcode(mut self, setup: &Setup) -> Result<Self, Error> {
        let cells: Vec<Cell> = test_board::cells_of(&self, Rect::PLANE)?;
        let object = TestBoard::new(&self, setup, Stop::NEVER)?.examine(&cells, LONGEST_PERIOD)?;
        self.apgcode = Some(object.and_then(|object| object.apgcode.clone()).ok_or_else(|| {
            Error::Invalid(format!(
                "only a two-state still life, oscillator or spaceship has an apgcode, up to {} cells across and period {LONGEST_PERIOD}: save it as .rle",
                test_board::LARGEST_SIDE
            ))
        })?);
        Ok(self)
    }
}
