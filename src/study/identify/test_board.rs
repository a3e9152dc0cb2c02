//! An empty plane under a board's rule, on which its objects are tried one at a time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Cycle, CycleSearch, MOST_CELLS};
use crate::automaton::{CellularAutomaton, Edit, Pattern};
use crate::base::cells::Cells;
use crate::base::{Error, Extent, Lattice, Point, Rect, State, Stop};
use crate::catalog::Setup;
use crate::formats::apgcode;

pub(super) type Cell = (Point, State);

/// Of an object with an apgcode.
pub(super) const LARGEST_SIDE: u64 = 512;
/// An object's own future is held against the board's for one period, but within these bounds.
const FORESIGHT: [u32; 2] = [8, 64];

/// Cells that come back when they are alone.
pub(super) struct Object {
    pub(super) cycle: Cycle,
    pub(super) apgcode: Option<String>,
    /// The generations after the first, counted from its [corner].
    pub(super) future: Vec<Vec<Cell>>,
}

pub(super) struct TestBoard<'a> {
    automaton: Box<dyn CellularAutomaton>,
    /// Some rules differ on odd generations.
    parity: u128,
    known: FxHashMap<(Vec<Cell>, u32), Option<Rc<Object>>>,
    pub(super) stop: Stop<'a>,
}

impl<'a> TestBoard<'a> {
    pub(super) fn new(board: &Pattern, setup: &Setup, stop: Stop<'a>) -> Result<Self, Error> {
        let (extent, cells, parity) = (Extent::Plane, Cells::empty(), board.generation % 2);
        let empty = Pattern { extent, cells, generation: parity, ..board.clone() };
        let automaton = setup.open(&empty)?.automaton;
        Ok(Self { automaton, parity, known: FxHashMap::default(), stop })
    }

    pub(super) fn rule(&self) -> &str {
        let info = self.automaton.info();
        info.runs_as.as_ref().unwrap_or(&info.rule)
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.automaton.info().lattice
    }

    pub(super) fn examine(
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
        let object = match self.cycle_of(&key.0, longest)? {
            Some(cycle) => {
                let apgcode = self.apgcode_of(&key.0, cycle)?;
                self.load(&key.0)?;
                let future = (0..cycle.period.clamp(FORESIGHT[0], FORESIGHT[1]))
                    .map(|_| self.next())
                    .collect::<Result<_, _>>()?;
                Some(Rc::new(Object { cycle, apgcode, future }))
            }
            None => None,
        };
        Ok(self.known.entry(key).or_insert(object).clone())
    }

    fn cycle_of(&mut self, cells: &[Cell], longest: u32) -> Result<Option<Cycle>, Error> {
        self.load(cells)?;
        CycleSearch::new(&*self.automaton)?.run(&mut *self.automaton, longest, self.stop)
    }

    /// Rubs the old cells out, since clearing would prepare the rule all over again.
    fn load(&mut self, cells: &[Cell]) -> Result<(), Error> {
        let mut old = Vec::new();
        (self.automaton.to_pattern()?.cells)
            .for_each_run(Rect::PLANE, |run| old.extend(run.cells()));
        self.automaton.edit(Edit::Paint(&old, 0))?;
        self.automaton.advance((self.automaton.generation() % 2) ^ self.parity, Stop::NEVER)?;
        cells.chunk_by(|a, b| a.1 == b.1).try_for_each(|alike| {
            let places: Vec<_> = alike.iter().map(|&(at, _)| at).collect();
            self.automaton.edit(Edit::Paint(&places, alike[0].1))
        })
    }

    fn next(&mut self) -> Result<Vec<Cell>, Error> {
        self.automaton.advance(1, Stop::NEVER)?;
        cells_of(&self.automaton.to_pattern()?, Rect::PLANE)
    }

    fn apgcode_of(&mut self, cells: &[Cell], cycle: Cycle) -> Result<Option<String>, Error> {
        let prefix = match cycle.period {
            _ if self.automaton.info().states.len() > 2 => return Ok(None),
            period if cycle.moves() => format!("xq{period}"),
            1 => format!("xs{}", cells.len()),
            period => format!("xp{period}"),
        };
        self.load(cells)?;
        // For each orientation, the shortest spelling of any phase.
        let (lattice, mut best) =
            (self.lattice(), [const { None::<(usize, String, Vec<Cell>)> }; 12]);
        for steps in 1..=cycle.period {
            // Margolus's blocks move by a cell at each step.
            let shift = i64::from(lattice == Lattice::Blocks && steps % 2 == 1);
            let phase: Vec<_> = self
                .next()?
                .into_iter()
                .map(|(at, state)| (Point::new(at.x + shift, at.y + shift), state))
                .collect();
            let Rect { width, height, .. } = Rect::around(phase.iter().map(|&(at, _)| at));
            if width.max(height) > LARGEST_SIDE || self.stop.is_raised() {
                return Ok(None);
            }
            for (best, image) in best.iter_mut().zip(lattice.symmetries()) {
                let turned: Vec<_> = phase.iter().map(|&(at, state)| (image(at), state)).collect();
                let turned = from_corner(&turned, lattice);
                let body =
                    apgcode::body(turned.iter().map(|(at, _)| (at.x as usize, at.y as usize)));
                if best.as_ref().is_none_or(|(length, old, _)| (body.len(), &body) < (*length, old))
                {
                    *best = Some((body.len(), body, turned));
                }
            }
        }
        let mut spellings: Vec<_> = best.into_iter().flatten().collect();
        spellings.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        // Under a rule that is not the same in all directions, a turned pattern may not work.
        for (_, body, turned) in spellings {
            if self.cycle_of(&turned, cycle.period)?.is_some() {
                return Ok(Some(format!("{prefix}_{}", if body.is_empty() { "0" } else { &body })));
            }
        }
        Ok(None)
    }
}

/// The first live column and row, or the place before those that is like (0, 0) in the lattice.
pub(super) fn corner(cells: &[Cell], lattice: Lattice) -> Point {
    lattice.snapped(Rect::around(cells.iter().map(|&(at, _)| at)).corner(), Point::default())
}

/// In reading order, and counted from their [corner].
fn from_corner(cells: &[Cell], lattice: Lattice) -> Vec<Cell> {
    let Point { x: left, y: top } = corner(cells, lattice);
    let moved = |&(at, state): &Cell| (Point::new(at.x - left, at.y - top), state);
    let mut cells: Vec<_> = cells.iter().map(moved).collect();
    cells.sort_unstable_by_key(|(at, _)| (at.y, at.x));
    cells
}

/// In reading order.
pub(super) fn cells_of(pattern: &Pattern, within: Rect) -> Result<Vec<Cell>, Error> {
    pattern.cells.listed(within, MOST_CELLS).ok_or_else(|| {
        Error::Limit("there are too many cells to identify: the limit is 2^20".into())
    })
}
