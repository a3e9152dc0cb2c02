//! Finds out what a board holds, by running copies of it.

pub(super) mod ash;
pub(super) mod code;
mod cycle;
mod fate;
pub(super) mod growth;
mod names;
mod objects;
mod profile;
pub(super) mod scratch_board;
mod strides;

#[cfg(test)]
mod tests;

pub use cycle::{Cycle, CycleSearch};
pub use fate::{Fate, LONGEST_LIFE};
pub(super) use names::{as_in_life, known_as};
pub use profile::Profile;

use self::scratch_board::{Cell, ScratchBoard};
use crate::base::cells::Cells;
use crate::base::error::counted;
use crate::base::{Error, Extent, Generation, Point, Progress, Rect, State, Stop, slices};
use crate::catalog::{Registry, Setup};
use crate::interface::{CellularAutomaton, Format, Pattern};

/// The longest period that is looked for.
pub const LONGEST_PERIOD: u32 = 4096;
const MOST_CELLS: usize = 1 << 20;

/// What a board or a part of one is, as a whole and piece by piece.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    /// Whether there are no live cells.
    pub is_empty: bool,
    /// How the whole pattern repeats, if it does.
    pub cycle: Option<Cycle>,
    /// The whole pattern's apgcode, if it has one.
    pub apgcode: Option<String>,
    /// The separate objects, commonest first.
    pub objects: Vec<Tally>,
    /// The figures of an oscillator or a ship. This field and those below need [`Depth::Full`].
    pub profile: Option<Profile>,
    /// What becomes of a pattern that does not repeat.
    pub fate: Option<Fate>,
    /// The code under which the library of names would list the whole pattern.
    pub code: Option<String>,
    /// The whole pattern's name, if it is a known one.
    pub name: Option<&'static str>,
}

/// How much [`identify`] finds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The cycle, the apgcode and the separate objects.
    Brief,
    /// The profile, the fate and the name too, which takes longer.
    Full,
}

/// One kind of object, and how often it occurs.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// The object's name, or else its apgcode or a description.
    pub name: String,
    /// How many there are.
    pub count: u64,
    /// The cells of one such object. The list is empty if they are too many.
    pub sample: Vec<(Point, State)>,
    /// The boxes around the first 1000 of the objects.
    pub places: Vec<Rect>,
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
    /// The word for the whole pattern: that of its [cycle](Cycle::kind), "empty" or "unknown".
    pub fn kind(&self) -> &'static str {
        self.cycle.map_or(if self.is_empty { "empty" } else { "unknown" }, Cycle::kind)
    }
}

impl std::fmt::Display for Tally {
    /// Writes "14 blocks", or "2 of xs9_178ko".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match names::plural(&self.name) {
            _ if self.name.contains('_') => write!(f, "{} of {}", self.count, self.name),
            Some(plural) if self.count != 1 => write!(f, "{} {plural}", self.count),
            _ => f.write_str(&counted(self.count, &self.name)),
        }
    }
}

/// Identifies the cells `within` a selection as if they were alone, or else the whole board.
/// `setup` has the registry and the memory budget. If `progress` is cancelled, discard the answer.
pub fn identify(
    automaton: &dyn CellularAutomaton,
    within: Option<Rect>,
    depth: Depth,
    setup: &Setup,
    progress: &Progress,
) -> Result<Identity, Error> {
    slices::finish(identify_in_slices(automaton, within, depth, setup, progress))
}

/// Like [`identify`], for work that goes [in slices](slices).
pub async fn identify_in_slices(
    automaton: &dyn CellularAutomaton,
    within: Option<Rect>,
    depth: Depth,
    setup: &Setup,
    progress: &Progress,
) -> Result<Identity, Error> {
    let stop = progress.stop();
    let board = &unmarked(automaton)?;
    let cells = scratch_board::cells_of(board, within.unwrap_or(board.extent.rect()))?;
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
    let (mut scratch_board, open) =
        (ScratchBoard::new(board, setup, stop)?, || setup.open(&surroundings));
    let mut counter = objects::ObjectCounter::new(open()?.automaton, depth == Depth::Full);
    let mut identity = Identity::default();
    let whole = objects::unwrapped(&cells, surroundings.extent);
    match scratch_board.examine(&whole, LONGEST_PERIOD).await? {
        Some(object) if comes_back(open()?.automaton, &cells, object.cycle, stop).await? => {
            identity.cycle = Some(object.cycle);
            identity.apgcode = object.apgcode.clone();
            if depth == Depth::Full {
                identity.profile = scratch_board
                    .phases(&whole, object.cycle)
                    .await?
                    .map(|it| Profile::of(object.cycle, &it, scratch_board.info()));
            }
        }
        // The pattern may repeat only thanks to the board's edges.
        _ if surroundings.extent != Extent::Plane => {
            let mut automaton = open()?.automaton;
            identity.cycle = CycleSearch::new(&*automaton)?
                .run_in_slices(&mut *automaton, LONGEST_PERIOD, stop)
                .await?;
            // A ship gets no profile here, since its phases would cross the edges.
            if let Some(cycle) = identity.cycle.filter(|it| depth == Depth::Full && !it.moves()) {
                identity.profile = scratch_board::phases_of(&mut *automaton, cycle, stop)
                    .await?
                    .map(|it| Profile::of(cycle, &it, scratch_board.info()));
            }
        }
        _ => {}
    }
    identity.objects = counter.count(&mut scratch_board, &cells, progress).await?;
    // What has too long a period to be picked out of a soup is still one object when alone.
    if let (Some(cycle), [only]) = (identity.cycle, &mut identity.objects[..])
        && only.name == names::UNSETTLED
    {
        *only = Tally::new(
            names::of(scratch_board.rule(), cycle, identity.apgcode.as_deref()),
            whole.clone(),
        );
        only.add(&whole);
    }
    if depth == Depth::Full && identity.cycle.is_none() {
        identity.fate =
            fate::of(&*open()?.automaton.snapshot(), &mut scratch_board, LONGEST_LIFE).await?;
    }
    name_the_reactions(&mut identity, board.generation);
    if depth == Depth::Full {
        identity.code = match &identity.fate {
            Some(Fate::Grows(engine)) => Some(engine.code.clone()),
            Some(_) => code_of_a_start(&whole, scratch_board.lattice()),
            None => identity.apgcode.clone(),
        };
        identity.name =
            identity.code.as_ref().and_then(|code| known_as(scratch_board.rule(), code));
    }
    Ok(identity)
}

/// Renames the unsettled clumps of a pattern that has settled. They do come back, but only with
/// their neighbours, as an eater does with the gun that feeds it.
fn name_the_reactions(identity: &mut Identity, now: Generation) {
    let period = match (identity.cycle, &identity.fate) {
        (Some(cycle), _) => cycle.period.into(),
        (_, &Some(Fate::Settles(at, period))) if at == now => period,
        _ => return,
    };
    for tally in identity.objects.iter_mut().filter(|it| it.name == names::UNSETTLED) {
        tally.name = format!("period-{period} reaction");
    }
}

/// Finds out only what becomes of the board, [in slices](slices), without identifying its objects.
pub async fn fate(
    automaton: &dyn CellularAutomaton,
    setup: &Setup,
    progress: &Progress,
) -> Result<Option<Fate>, Error> {
    let board = &unmarked(automaton)?;
    if automaton.info().needs_bounds {
        return Ok(None);
    }
    fate::of(
        &*setup.open(board)?.automaton.snapshot(),
        &mut ScratchBoard::new(board, setup, progress.stop())?,
        LONGEST_LIFE,
    )
    .await
}

/// The board without the markings of History and Super rules. Their boundary cells affect the run,
/// so they become the state of an Investigator rule that does the same and leaves no trail.
fn unmarked(automaton: &dyn CellularAutomaton) -> Result<Pattern, Error> {
    const BOUNDARY: State = 6;
    const INVESTIGATORS_BOUNDARY: State = 3;
    let (board, info) = (automaton.to_pattern()?, automaton.info());
    let rule = match &info.unmarked_rule {
        Some(plain) if automaton.census().count(BOUNDARY) == 0 => plain.clone(),
        // Investigator rules do not support a background that flashes.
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

/// Whether cells that follow `cycle` on the plane do so on their own board too, for two periods.
async fn comes_back(
    mut board: Box<dyn CellularAutomaton>,
    cells: &[Cell],
    cycle: Cycle,
    stop: Stop<'_>,
) -> Result<bool, Error> {
    board.advance_in_slices((2 * cycle.period).into(), stop).await?;
    let (extent, by) = (board.info().extent, cycle.displacement);
    let is_back = |&(at, state): &Cell| {
        board.cell(extent.wrapped(Point::new(at.x + 2 * by.x, at.y + 2 * by.y))) == state
    };
    Ok(board.census().population() == cells.len() as u128 && cells.iter().all(is_back))
}

impl Pattern {
    /// Adds what `format` needs to the pattern. [`Format::Apgcode`] needs it to be identified, and
    /// takes only a two-state still life, oscillator or spaceship.
    pub fn ready_for(self, format: Format, setup: &Setup) -> Result<Self, Error> {
        let rule = self.rule.as_deref().unwrap_or_default();
        let kind_in =
            |registry: &Registry| registry.kind_for(rule, &self.rule_sources).id().clone();
        match format {
            Format::Apgcode => self.with_apgcode(setup),
            Format::Page if kind_in(&setup.registry) != kind_in(&Registry::new()) => {
                Err(Error::Invalid(format!(
                    "a web page runs only the built-in automata, and {rule} is not one: save it as .casim"
                )))
            }
            _ => Ok(self),
        }
    }

    fn with_apgcode(mut self, setup: &Setup) -> Result<Self, Error> {
        let cells = objects::unwrapped(&scratch_board::cells_of(&self, Rect::PLANE)?, self.extent);
        let object = slices::finish(
            ScratchBoard::new(&self, setup, Stop::NEVER)?.examine(&cells, LONGEST_PERIOD),
        )?;
        self.apgcode = Some(object.and_then(|object| object.apgcode.clone()).ok_or_else(|| {
            Error::Invalid(format!(
                "only a two-state still life, oscillator or spaceship has an apgcode, up to {} cells across and period {LONGEST_PERIOD}: save it as .rle",
                scratch_board::LARGEST_SIDE
            ))
        })?);
        Ok(self)
    }
}
