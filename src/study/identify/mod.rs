//! Finds out what a board holds, by running copies of it.

pub(super) mod ash;
pub(super) mod code;
mod cycle;
mod fate;
pub(super) mod growth;
mod names;
mod objects;
mod profile;
pub(super) mod test_board;

#[cfg(test)]
mod tests;

pub(crate) use cycle::{Cycle, CycleSearch};
pub(crate) use fate::{Fate, LONGEST_LIFE};
pub(super) use names::{as_in_life, known_as};
pub(crate) use profile::Profile;

use self::test_board::{Cell, TestBoard};
use crate::automaton::{CellularAutomaton, Format, Pattern};
use crate::base::cells::Cells;
use crate::base::error::counted;
use crate::base::{Error, Extent, Point, Progress, Rect, State, Stop};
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
    /// The rest come only of a [full](Depth::Full) look.
    pub(crate) profile: Option<Profile>,
    pub(crate) fate: Option<Fate>,
    /// What the library knows the whole by.
    pub(crate) code: Option<String>,
    pub(crate) name: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    Brief,
    Full,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) name: String,
    pub(crate) count: u64,
    /// The cells of one, unless they are many.
    pub(crate) sample: Vec<(Point, State)>,
    /// Where the first of them lie.
    pub(crate) places: Vec<Rect>,
}

impl Tally {
    const MOST_SAMPLE_CELLS: usize = 20_000;
    const MOST_PLACES: usize = 1000;

    fn new(name: String, mut sample: Vec<Cell>) -> Self {
        sample.truncate(if sample.len() > Self::MOST_SAMPLE_CELLS { 0 } else { sample.len() });
        Self { name, count: 0, sample, places: Vec::new() }
    }

    fn add(&mut self, cells: &[Cell]) {
        self.count += 1;
        if self.places.len() < Self::MOST_PLACES {
            self.places.push(Rect::around(cells.iter().map(|it| it.0)));
        }
    }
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
    depth: Depth,
    setup: &Setup,
    progress: &Progress,
) -> Result<Identity, Error> {
    let is_cancelled = || progress.is_cancelled();
    let stop = Stop::when(&is_cancelled);
    let board = &unmarked(automaton)?;
    let cells = test_board::cells_of(board, within.unwrap_or(board.extent.rect()))?;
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
    let mut counter = objects::ObjectCounter::new(open()?.automaton, depth == Depth::Full);
    let mut identity = Identity::default();
    let whole = objects::unwrapped(&cells, surroundings.extent);
    match test_board.examine(&whole, LONGEST_PERIOD)? {
        Some(object) if comes_back(open()?.automaton, &cells, object.cycle, stop)? => {
            identity.cycle = Some(object.cycle);
            identity.apgcode = object.apgcode.clone();
            if depth == Depth::Full {
                identity.profile = test_board
                    .phases(&whole, object.cycle)?
                    .map(|it| Profile::of(object.cycle, &it, test_board.info()));
            }
        }
        // It may need the board's edges.
        _ if surroundings.extent != Extent::Plane => {
            let mut automaton = open()?.automaton;
            identity.cycle =
                CycleSearch::new(&*automaton)?.run(&mut *automaton, LONGEST_PERIOD, stop)?;
            // One that moves would cross the edges.
            if let Some(cycle) = identity.cycle.filter(|it| depth == Depth::Full && !it.moves()) {
                identity.profile = test_board::phases_of(&mut *automaton, cycle, stop)?
                    .map(|it| Profile::of(cycle, &it, test_board.info()));
            }
        }
        _ => {}
    }
    identity.objects = counter.count(&mut test_board, &cells, progress)?;
    // What has too long a period to be picked out of a soup is still one object when alone.
    if let (Some(cycle), [only]) = (identity.cycle, &mut identity.objects[..])
        && only.name == names::UNSETTLED
    {
        *only = Tally::new(
            names::of(test_board.rule(), cycle, identity.apgcode.as_deref()),
            whole.clone(),
        );
        only.add(&whole);
    }
    if depth == Depth::Full {
        if identity.cycle.is_none() {
            identity.fate =
                fate::of(&*open()?.automaton.snapshot(), &mut test_board, LONGEST_LIFE)?;
        }
        identity.code = match &identity.fate {
            Some(Fate::Grows(engine)) => Some(engine.code.clone()),
            Some(_) => code_of_a_start(&whole, test_board.lattice()),
            None => identity.apgcode.clone(),
        };
        identity.name = identity.code.as_ref().and_then(|code| known_as(test_board.rule(), code));
    }
    Ok(identity)
}

/// Only what becomes of the board.
pub(crate) fn fate(
    automaton: &dyn CellularAutomaton,
    setup: &Setup,
    stop: Stop<'_>,
) -> Result<Option<Fate>, Error> {
    let board = &unmarked(automaton)?;
    if automaton.info().needs_bounds {
        return Ok(None);
    }
    fate::of(
        &*setup.open(board)?.automaton.snapshot(),
        &mut TestBoard::new(board, setup, stop)?,
        LONGEST_LIFE,
    )
}

/// Without the markings of History and Super. Their boundary cells are more than markings, so those
/// become the state of Investigator that does the same and leaves no trail.
fn unmarked(automaton: &dyn CellularAutomaton) -> Result<Pattern, Error> {
    const BOUNDARY: State = 6;
    const INVESTIGATORS_BOUNDARY: State = 3;
    let (board, info) = (automaton.to_pattern()?, automaton.info());
    let rule = match &info.unmarked_rule {
        Some(plain) if automaton.census().count(BOUNDARY) == 0 => plain.clone(),
        // Investigator takes no background that flashes.
        Some(plain) if !info.flashes => format!("{plain}Investigator"),
        _ => return Ok(board),
    };
    let cells = (board.cells)
        .with_states(|state| if state == BOUNDARY { INVESTIGATORS_BOUNDARY } else { state % 2 })?;
    let Pattern { extent, generation, .. } = board;
    Ok(Pattern { rule: Some(rule), cells, extent, generation, ..Pattern::blank() })
}

fn code_of_a_start(cells: &[Cell], lattice: crate::base::Lattice) -> Option<String> {
    let Rect { width, height, .. } = Rect::around(cells.iter().map(|it| it.0));
    let mut spellings = code::Spellings::new(lattice);
    spellings.add(Some(cells).filter(|_| width.max(height) <= 64)?);
    Some(format!("start_{}", spellings.best_first().first()?.body))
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
        let cells = objects::unwrapped(&test_board::cells_of(&self, Rect::PLANE)?, self.extent);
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
