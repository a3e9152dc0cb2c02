//! An empty plane under a board's rule, on which its objects are tried one at a time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ash::Periodic;
use super::code::{self, Spelling, Spellings};
use super::{Cycle, CycleSearch, MOST_CELLS};
use crate::base::cells::Cells;
use crate::base::{Error, Extent, Lattice, Point, Rect, State, Stop};
use crate::catalog::Setup;
use crate::interface::{CellularAutomaton, Edit, Info, Pattern};

pub(in crate::experiments) type Cell = (Point, State);

/// The largest width or height of an object that gets an apgcode.
pub(in crate::experiments) const LARGEST_SIDE: u64 = 512;
/// The fewest and most generations for which an object alone is compared with the real board.
const FORESIGHT: [u32; 2] = [8, 64];

/// Cells that come back when they are alone.
pub(super) struct Object {
    pub(super) cycle: Cycle,
    pub(super) apgcode: Option<String>,
    /// The cells of the generations after the first, counted from the [corner] of the first.
    pub(super) future: Vec<Vec<Cell>>,
}

pub(super) struct ScratchBoard<'a> {
    automaton: Box<dyn CellularAutomaton>,
    /// Whether the real board's generation is odd (1) or even (0), which matters to some rules.
    parity: u128,
    known: FxHashMap<(Vec<Cell>, u32), Option<Rc<Object>>>,
    periodic: FxHashMap<(Vec<Cell>, u32), Option<Rc<Periodic>>>,
    pub(super) stop: Stop<'a>,
}

impl<'a> ScratchBoard<'a> {
    pub(super) fn new(board: &Pattern, setup: &Setup, stop: Stop<'a>) -> Result<Self, Error> {
        let (extent, cells, parity) = (Extent::Plane, Cells::empty(), board.generation % 2);
        let empty = Pattern { extent, cells, generation: parity, ..board.clone() };
        let automaton = setup.open(&empty)?.automaton;
        Ok(Self {
            automaton,
            parity,
            known: FxHashMap::default(),
            periodic: FxHashMap::default(),
            stop,
        })
    }

    pub(super) fn rule(&self) -> &str {
        let info = self.automaton.info();
        info.runs_as.as_ref().or(info.plain_rule.as_ref()).unwrap_or(&info.rule)
    }

    pub(super) fn info(&self) -> &Info {
        self.automaton.info()
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.automaton.info().lattice
    }

    pub(super) async fn examine(
        &mut self,
        cells: &[Cell],
        longest: u32,
    ) -> Result<Option<Rc<Object>>, Error> {
        let Rect { width, height, .. } = Rect::around(cells.iter().map(|&(at, _)| at));
        if width.max(height) > Rect::PLANE.width / 4 {
            // From the middle of the plane, it would not fit.
            return Ok(None);
        }
        let key = (from_corner(cells, self.lattice()), longest);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let object = match self.cycle_of(&key.0, longest).await? {
            Some(cycle) => {
                let apgcode = self.apgcode_of(&key.0, cycle).await?;
                self.load(&key.0)?;
                let mut future = Vec::new();
                for _ in 0..cycle.period.clamp(FORESIGHT[0], FORESIGHT[1]) {
                    future.push(self.next().await?);
                }
                Some(Rc::new(Object { cycle, apgcode, future }))
            }
            None => None,
        };
        Ok(self.known.entry(key).or_insert(object).clone())
    }

    /// The cells' cycle with every phase, as [`separate`](super::ash::separate) needs it.
    pub(super) async fn periodic(
        &mut self,
        cells: &[Cell],
        longest: u32,
    ) -> Result<Option<Rc<Periodic>>, Error> {
        let key = (cells.to_vec(), longest);
        if let Some(known) = self.periodic.get(&key) {
            return Ok(known.clone());
        }
        let cycle = self.cycle_of(cells, longest).await?;
        let phases = match cycle {
            Some(cycle) => self.phases(cells, cycle).await?,
            None => None,
        };
        let object = cycle.zip(phases).map(|(cycle, phases)| Rc::new(Periodic::new(cycle, phases)));
        Ok(self.periodic.entry(key).or_insert(object).clone())
    }

    /// The cells of each phase, starting from `cells`, or `None` if they are too many.
    pub(super) async fn phases(
        &mut self,
        cells: &[Cell],
        cycle: Cycle,
    ) -> Result<Option<Vec<Vec<Cell>>>, Error> {
        self.load(cells)?;
        phases_of(&mut *self.automaton, cycle, self.stop).await
    }

    /// Puts only these cells on the board, and lends it out.
    pub(super) fn with(&mut self, cells: &[Cell]) -> Result<&mut dyn CellularAutomaton, Error> {
        self.load(cells)?;
        Ok(&mut *self.automaton)
    }

    async fn cycle_of(&mut self, cells: &[Cell], longest: u32) -> Result<Option<Cycle>, Error> {
        self.load(cells)?;
        self.next_cycle(longest).await
    }

    async fn next_cycle(&mut self, longest: u32) -> Result<Option<Cycle>, Error> {
        CycleSearch::new(&*self.automaton)?
            .run_in_slices(&mut *self.automaton, longest, self.stop)
            .await
    }

    fn load(&mut self, cells: &[Cell]) -> Result<(), Error> {
        self.load_at(cells, self.parity)
    }

    /// Replaces the cells. The old ones are erased, since clearing would prepare the rule again.
    fn load_at(&mut self, cells: &[Cell], parity: u128) -> Result<(), Error> {
        let mut old = Vec::new();
        (self.automaton.to_pattern()?.cells)
            .for_each_run(Rect::PLANE, |run| old.extend(run.cells()));
        self.automaton.edit(Edit::Paint(&old, 0))?;
        self.automaton.advance((self.automaton.generation() % 2) ^ parity, Stop::NEVER)?;
        cells.chunk_by(|a, b| a.1 == b.1).try_for_each(|alike| {
            let places: Vec<_> = alike.iter().map(|&(at, _)| at).collect();
            self.automaton.edit(Edit::Paint(&places, alike[0].1))
        })
    }

    async fn next(&mut self) -> Result<Vec<Cell>, Error> {
        self.automaton.advance_in_slices(1, Stop::NEVER).await?;
        cells_of(&self.automaton.to_pattern()?, Rect::PLANE)
    }

    /// An apgcode gives the cells of generation 0, whichever generation they were found in.
    async fn apgcode_of(&mut self, cells: &[Cell], cycle: Cycle) -> Result<Option<String>, Error> {
        let &Info { lattice, flashes, ref states, ref plain_rule, .. } = self.info();
        let are_plain = plain_rule.is_some() && cells.iter().all(|&(_, state)| state == 1);
        if states.len() > 2 && !are_plain {
            return Ok(None);
        }
        self.load(cells)?;
        let (prefix, mut spellings) = (code::prefix(cycle, cells.len()), Spellings::new(lattice));
        for _ in 0..cycle.period {
            let (mut phase, is_odd) = (self.next().await?, self.automaton.generation() % 2 == 1);
            if is_odd && flashes {
                // These are the dead cells of a live background.
                continue;
            } else if is_odd && lattice == Lattice::Blocks {
                // Margolus's blocks move by a cell at each step.
                phase.iter_mut().for_each(|(at, _)| *at = Point::new(at.x + 1, at.y + 1));
            }
            let Rect { width, height, .. } = Rect::around(phase.iter().map(|&(at, _)| at));
            if width.max(height) > LARGEST_SIDE || self.stop.is_raised() {
                return Ok(None);
            }
            spellings.add(&phase);
        }
        // Under a rule that is not the same in all directions, a turned pattern may not work.
        for Spelling { body, cells: turned, .. } in spellings.best_first() {
            self.load_at(&turned, 0)?;
            let again = self.next_cycle(cycle.period).await?;
            if again.is_some_and(|it| it.period == cycle.period && it.moves() == cycle.moves()) {
                return Ok(Some(format!("{prefix}_{}", if body.is_empty() { "0" } else { &body })));
            }
        }
        Ok(None)
    }
}

/// The cells of each phase, starting from the board as it is, or `None` if they are too many.
pub(super) async fn phases_of(
    automaton: &mut dyn CellularAutomaton,
    cycle: Cycle,
    stop: Stop<'_>,
) -> Result<Option<Vec<Vec<Cell>>>, Error> {
    let (mut phases, mut room) = (Vec::new(), 4 * MOST_CELLS);
    for _ in 0..cycle.period {
        let phase = automaton.to_pattern()?.cells.listed(Rect::PLANE, room);
        let Some(phase) = phase.filter(|_| !stop.is_raised()) else { return Ok(None) };
        room -= phase.len();
        phases.push(phase);
        automaton.advance_in_slices(1, Stop::NEVER).await?;
    }
    Ok(Some(phases))
}

/// The corner of the cells' box, moved back if need be to a place that is in phase with (0, 0).
pub(in crate::experiments) fn corner(cells: &[Cell], lattice: Lattice) -> Point {
    lattice.snapped(Rect::around(cells.iter().map(|&(at, _)| at)).corner(), Point::default())
}

/// The cells in reading order, counted from their [corner].
pub(in crate::experiments) fn from_corner(cells: &[Cell], lattice: Lattice) -> Vec<Cell> {
    let Point { x: left, y: top } = corner(cells, lattice);
    let moved = |&(at, state): &Cell| (Point::new(at.x - left, at.y - top), state);
    let mut cells: Vec<_> = cells.iter().map(moved).collect();
    cells.sort_unstable_by_key(|&(at, _)| at.in_reading_order());
    cells
}

/// The live cells inside `within`, in reading order.
pub(super) fn cells_of(pattern: &Pattern, within: Rect) -> Result<Vec<Cell>, Error> {
    pattern.cells.listed(within, MOST_CELLS).ok_or_else(|| {
        Error::Limit("there are too many cells to identify: the limit is 2^20".into())
    })
}
