//! What becomes of a pattern that does not come back: it settles, dies, or grows for ever.

use super::ash::{self, Ash, Periodic};
use super::growth::Growth;
use super::scratch_board::{Cell, ScratchBoard};
use super::{LONGEST_PERIOD, MOST_CELLS};
use crate::base::{Error, Extent, Generation, Point, Rect, Stop, slices};
use crate::interface::{CellularAutomaton, Snapshot};

/// The most generations for which a pattern is followed.
pub const LONGEST_LIFE: usize = 1 << 17;
/// A pattern is given up once its population passes both this and twice its first population.
const MOST_POPULATION: u128 = 1 << 17;

/// What becomes of a pattern in the long run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// From this generation on, only periodic objects remain. The second number is the period of
    /// all that stays behind when the ships have left, or on a bounded board of everything.
    Settles(Generation, Generation),
    /// No cells are left at this generation.
    Dies(Generation),
    /// The pattern grows for ever, as a gun or a puffer.
    Grows(Engine),
}

/// A gun or a puffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engine {
    pub(crate) is_a_gun: bool,
    /// The generations until the active part is back.
    pub period: u32,
    /// The code of the engine's [`Growth`].
    pub(super) code: String,
}

impl Fate {
    /// The word for this fate: "settles", "dies", "gun" or "puffer".
    pub fn word(&self) -> &'static str {
        match self {
            Self::Settles(..) => "settles",
            Self::Dies(_) => "dies",
            Self::Grows(Engine { is_a_gun: true, .. }) => "gun",
            Self::Grows(_) => "puffer",
        }
    }

    /// The generation at which the pattern settles or dies, or `None` if it grows.
    pub fn lifespan(&self) -> Option<Generation> {
        match *self {
            Self::Settles(generation, _) | Self::Dies(generation) => Some(generation),
            Self::Grows(_) => None,
        }
    }
}

/// Finds a pattern's fate by following a copy for at most `longest` generations.
pub(super) async fn of(
    start: &dyn Snapshot,
    scratch_board: &mut ScratchBoard<'_>,
    longest: usize,
) -> Result<Option<Fate>, Error> {
    let (mut board, stop, mut populations) = (start.resume()?, scratch_board.stop, Vec::new());
    let most = MOST_POPULATION.max(2 * board.census().population());
    loop {
        let population = board.census().population();
        if population == 0 {
            return Ok(Some(Fate::Dies(board.generation())));
        } else if population > most || stop.is_raised() || populations.len() > longest {
            return Ok(None);
        }
        populations.push(population as i64);
        // Look only after an even number of steps, so that the scratch board has the same parity.
        if populations.len() > 256 && (populations.len() - 1).is_power_of_two() {
            let fate = match Growth::of(&populations) {
                Some(growth) if board.info().extent == Extent::Plane => {
                    on_the_plane(start, &*board, growth, scratch_board).await?
                }
                Some(Growth { code: None, .. }) => {
                    within_bounds(start, &*board, populations.len() / 2, stop).await?
                }
                _ => None,
            };
            if fate.is_some() {
                return Ok(fate);
            }
        }
        board.advance_in_slices(1, Stop::NEVER).await?;
    }
}

fn cells_of(board: &dyn CellularAutomaton) -> Result<Option<Vec<Cell>>, Error> {
    Ok(board.to_pattern()?.cells.listed(Rect::PLANE, MOST_CELLS))
}

async fn ash_of(
    board: &dyn CellularAutomaton,
    scratch_board: &mut ScratchBoard<'_>,
    longest: u32,
) -> Result<Ash<Periodic>, Error> {
    let spacing = (scratch_board.lattice(), 2 * u64::from(board.info().range));
    let Some(cells) = cells_of(board)? else {
        return Ok(Ash { clumps: Vec::new(), has_settled: false });
    };
    ash::separate(cells, spacing, async |cells| scratch_board.periodic(cells, longest).await).await
}

async fn on_the_plane(
    start: &dyn Snapshot,
    board: &dyn CellularAutomaton,
    growth: Growth,
    scratch_board: &mut ScratchBoard<'_>,
) -> Result<Option<Fate>, Error> {
    if let Some(code) = growth.code {
        let ash = ash_of(board, scratch_board, 64).await?;
        let period = growth.period.next_multiple_of(if board.info().flashes { 2 } else { 1 });
        return Ok(match engine_of(board, &ash, period as u32, scratch_board.stop).await? {
            Some((is_a_gun, period))
                if !awaits_a_collision(start, board, &ash, is_a_gun).await? =>
            {
                Some(Fate::Grows(Engine { is_a_gun, period, code }))
            }
            _ => None,
        });
    }
    let ash =
        ash_of(board, scratch_board, (8 * growth.period as u32).clamp(128, LONGEST_PERIOD)).await?;
    if !ash.has_settled {
        return Ok(None);
    }
    let is_the_ash = async |earlier: &dyn CellularAutomaton| {
        let back = -((board.generation() - earlier.generation()) as i64);
        let (mut cells, mut count) = (ash.clumps.iter().flat_map(|it| it.cells_after(back)), 0);
        let are_there = cells.all(|(at, state)| {
            count += 1;
            earlier.cell(at) == state
        });
        Ok(are_there && count == earlier.census().population())
    };
    Ok(Some(Fate::Settles(first_when(start, board.generation(), is_the_ash).await?, ash.period())))
}

/// Whether a ship that has flown for half of the run is heading for something. An engine's own
/// ships meet sooner. A puffer's later place is not known, so it does not count as a target.
async fn awaits_a_collision(
    start: &dyn Snapshot,
    board: &dyn CellularAutomaton,
    ash: &Ash<Periodic>,
    is_a_gun: bool,
) -> Result<bool, Error> {
    let mut earlier = start.resume()?;
    let half = (board.generation() - earlier.generation()) / 2;
    earlier.advance_in_slices(half, Stop::NEVER).await?;
    let targets = ash.clumps.iter().filter(|it| is_a_gun || it.object.is_some());
    let mut old_ships = ash.ships().filter(|ship| {
        ship.cells_after(-(half as i64)).all(|(at, state)| earlier.cell(at) == state)
    });
    Ok(old_ships.any(|ship| targets.clone().any(|it| ship.may_meet(it, 2))))
}

/// The fate on a board with bounds. Ships come round again, so the whole board must repeat.
async fn within_bounds(
    start: &dyn Snapshot,
    board: &dyn CellularAutomaton,
    longest: usize,
    stop: Stop<'_>,
) -> Result<Option<Fate>, Error> {
    let (cells, mut later) = (cells_of(board)?.unwrap_or_default(), board.snapshot().resume()?);
    let mut shortest = None;
    for period in (1..=longest as Generation).take_while(|_| !stop.is_raised()) {
        later.advance_in_slices(1, Stop::NEVER).await?;
        let is_back = cells.iter().all(|&(at, state)| later.cell(at) == state)
            && later.census().population() == cells.len() as u128;
        shortest = shortest.or(is_back.then_some(period));
        // Some rules differ on odd generations.
        if let Some(shortest) = shortest.filter(|_| is_back && period % 2 == 0) {
            let repeats = async |now: &dyn CellularAutomaton| {
                let mut later = now.snapshot().resume()?;
                later.advance_in_slices(period, Stop::NEVER).await?;
                Ok(cells_of(now)? == cells_of(&*later)?)
            };
            let period =
                if period == 2 * shortest || period == shortest { shortest } else { period };
            return Ok(Some(Fate::Settles(
                first_when(start, board.generation(), repeats).await?,
                period,
            )));
        }
    }
    Ok(None)
}

/// Bisects for the first generation at which `holds` is true. It must stay so up to `last`.
async fn first_when(
    start: &dyn Snapshot,
    mut last: Generation,
    holds: impl AsyncFn(&dyn CellularAutomaton) -> Result<bool, Error>,
) -> Result<Generation, Error> {
    let mut before = start.resume()?;
    if holds(&*before).await? {
        return Ok(before.generation());
    }
    while last - before.generation() > 1 {
        let mut middle = before.snapshot().resume()?;
        middle.advance_in_slices((last - before.generation()) / 2, Stop::NEVER).await?;
        if holds(&*middle).await? {
            last = middle.generation();
        } else {
            before = middle;
        }
    }
    Ok(last)
}

/// Whether the active part stays in place as a gun does, and its period. That is a multiple of
/// `period`, the period of the population.
async fn engine_of(
    board: &dyn CellularAutomaton,
    ash: &Ash<Periodic>,
    period: u32,
    stop: Stop<'_>,
) -> Result<Option<(bool, u32)>, Error> {
    const MOST_MULTIPLES: u32 = 16;
    let busy = ash.clumps.iter().filter(|it| it.object.is_none()).max_by_key(|it| it.cells.len());
    let (Some(busy), mut later) = (busy, board.snapshot().resume()?) else { return Ok(None) };
    for multiple in 1..=MOST_MULTIPLES {
        later.advance_in_slices(period.into(), Stop::NEVER).await?;
        let (period, cells) = (multiple * period, later.to_pattern()?.cells);
        let found = |by: Point| {
            busy.cells
                .iter()
                .map(move |&(at, state)| (Point::new(at.x + by.x, at.y + by.y), state))
                .map(|(at, state)| later.cell(at) == state)
        };
        if found(Point::default()).all(|it| it) {
            return Ok(Some((true, period)));
        }
        // A long trail can be part of the clump, and debris from the start does not move with it.
        let is_whole = busy.area.width.max(busy.area.height) < 200;
        let may_lack = if is_whole { 0 } else { busy.cells.len() / 10 };
        let lacks = |by: Point| found(by).filter(|it| !it).take(may_lack + 1).count();
        let reach = u64::from(period) * u64::from(board.info().range);
        let anchor = busy.cells[busy.cells.len() / 2].0;
        let near = cells
            .listed(Rect::new(anchor.x, anchor.y, 1, 1).grown(reach), MOST_CELLS)
            .unwrap_or_default();
        let shifts = near.into_iter().map(|(at, _)| Point::new(at.x - anchor.x, at.y - anchor.y));
        let in_place = lacks(Point::default());
        for by in shifts.take_while(|_| !stop.is_raised()) {
            if lacks(by) < in_place {
                return Ok(Some((false, period)));
            }
            slices::pause().await;
        }
    }
    Ok(None)
}
