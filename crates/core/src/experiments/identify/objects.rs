//! Separates what a soup has left into objects. A clump is an object if it comes back when it is
//! alone, and does the same on the board. What fails is tried again in ever looser clumps.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::scratch_board::{Cell, Object, ScratchBoard, corner};
use super::{Fate, Tally, ash, fate, names};
use crate::base::cells::Cells;
use crate::base::{Error, Extent, Point, Progress, Stop, slices};
use crate::interface::CellularAutomaton;

/// The longest period that is looked for in an object among others.
const LONGEST_PERIOD: u32 = 64;
/// How far apart the cells of a clump may be, in each round.
const REACHES: [i64; 4] = [1, 2, 3, 6];

pub(super) struct ObjectCounter {
    extent: Extent,
    /// The cells of each later generation, as far as needed so far. `board` is at the last of them.
    future: Vec<Cells>,
    board: Box<dyn CellularAutomaton>,
    /// Whether guns and puffers count as objects, and names are looked up in the library too.
    is_thorough: bool,
    found: Vec<Found>,
    owners: FxHashMap<Point, usize>,
}

struct Found {
    name: String,
    /// The object's cells, or none once it has become part of a larger object.
    cells: Vec<Cell>,
    moves: bool,
}

impl ObjectCounter {
    pub(super) fn new(board: Box<dyn CellularAutomaton>, is_thorough: bool) -> Self {
        let (extent, owners) = (board.info().extent, FxHashMap::default());
        Self { extent, future: Vec::new(), board, is_thorough, found: Vec::new(), owners }
    }

    pub(super) async fn count(
        &mut self,
        scratch_board: &mut ScratchBoard<'_>,
        cells: &[Cell],
        progress: &Progress,
    ) -> Result<Vec<Tally>, Error> {
        let mut clumps = vec![cells.to_vec()];
        for reach in REACHES {
            let mut failed = Vec::new();
            for clump in self.clumps(clumps.concat(), reach, scratch_board.stop).await {
                progress.set(self.owners.len() as f64 / cells.len() as f64);
                if !self.accepts(scratch_board, &clump).await? {
                    failed.push(clump);
                }
            }
            clumps = failed;
        }
        let mut unsettled = Vec::new();
        for clump in clumps {
            if !self.accepts_with_neighbours(scratch_board, &clump).await? {
                unsettled.push(clump);
            }
        }
        if self.is_thorough {
            self.take_engines(scratch_board, &mut unsettled).await?;
        }
        let mut kinds = BTreeMap::<&str, Tally>::new();
        let found =
            self.found.iter().map(|it| (&*it.name, &it.cells)).filter(|it| !it.1.is_empty());
        for (name, cells) in found.chain(unsettled.iter().map(|it| (names::UNSETTLED, it))) {
            kinds
                .entry(name)
                .or_insert_with(|| Tally::new(name.into(), self.unwrapped(cells)))
                .add(&self.unwrapped(cells));
        }
        let mut tallies: Vec<_> = kinds.into_values().collect();
        tallies.sort_by_key(|tally| (tally.name == names::UNSETTLED, u64::MAX - tally.count));
        Ok(tallies)
    }

    /// Finds guns and puffers among unsettled clumps that lie close, with the objects around them.
    async fn take_engines(
        &mut self,
        scratch_board: &mut ScratchBoard<'_>,
        unsettled: &mut Vec<Vec<Cell>>,
    ) -> Result<(), Error> {
        const MOST_ENGINES: usize = 12;
        const MOST_CELLS: usize = 4000;
        const MOST_PARTS_TRIED: usize = 12;
        let cells = unsettled.concat();
        let groups = if cells.len() <= MOST_CELLS { ash::touching(cells, 24) } else { Vec::new() };
        for group in groups.iter().filter(|_| groups.len() <= MOST_ENGINES) {
            for (reach, takes_ships) in [(6, false), (16, false), (32, false), (12, true)] {
                let mut parts = self.neighbours(group, reach);
                parts.retain(|&it| takes_ships || !self.found[it].moves);
                let Some(engine) = self.engine_of(scratch_board, group, &parts).await? else {
                    continue;
                };
                // Drop parts that the engine does not need: they may belong to the next engine.
                for nth in (0..parts.len()).rev().take(MOST_PARTS_TRIED) {
                    let fewer = [&parts[..nth], &parts[nth + 1..]].concat();
                    if self.engine_of(scratch_board, group, &fewer).await?.as_ref() == Some(&engine)
                    {
                        parts = fewer;
                    }
                }
                let kind = || {
                    format!(
                        "period-{} {}",
                        engine.period,
                        if engine.is_a_gun { "gun" } else { "puffer" }
                    )
                };
                let name = names::known_as(scratch_board.rule(), &engine.code)
                    .map_or_else(kind, String::from);
                self.add(Found { name, cells: self.together(group, &parts), moves: true });
                unsettled.retain(|clump| !group.contains(&clump[0]));
                break;
            }
        }
        Ok(())
    }

    async fn engine_of(
        &self,
        scratch_board: &mut ScratchBoard<'_>,
        group: &[Cell],
        parts: &[usize],
    ) -> Result<Option<fate::Engine>, Error> {
        const LONGEST_START: usize = 2048;
        let start = scratch_board.with(&self.unwrapped(&self.together(group, parts)))?.snapshot();
        Ok(match fate::of(&*start, scratch_board, LONGEST_START).await? {
            Some(Fate::Grows(engine)) => Some(engine),
            _ => None,
        })
    }

    fn neighbours(&self, clump: &[Cell], reach: i64) -> Vec<usize> {
        let near = clump.iter().flat_map(|&(at, _)| self.around(at, reach));
        let mut parts: Vec<_> = near.filter_map(|at| self.owners.get(&at).copied()).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    fn together(&self, clump: &[Cell], parts: &[usize]) -> Vec<Cell> {
        clump
            .iter()
            .chain(parts.iter().flat_map(|&part| &self.found[part].cells))
            .copied()
            .collect()
    }

    fn add(&mut self, found: Found) {
        for &(at, _) in &found.cells {
            if let Some(part) = self.owners.insert(at, self.found.len()) {
                self.found[part].cells.clear();
            }
        }
        self.found.push(found);
    }

    async fn accepts(
        &mut self,
        scratch_board: &mut ScratchBoard<'_>,
        clump: &[Cell],
    ) -> Result<bool, Error> {
        slices::pause().await;
        if scratch_board.stop.is_raised() {
            return Ok(false);
        }
        let whole = self.unwrapped(clump);
        let object = match scratch_board.examine(&whole, LONGEST_PERIOD).await? {
            Some(object) if self.bears_out(&object, &whole, scratch_board.stop).await? => object,
            _ => return Ok(false),
        };
        let (rule, code) = (scratch_board.rule(), object.apgcode.as_deref());
        let known = code.filter(|_| self.is_thorough).and_then(|code| names::known_as(rule, code));
        let name = known.map_or_else(|| names::of(rule, object.cycle, code), String::from);
        self.add(Found { name, cells: clump.to_vec(), moves: object.cycle.moves() });
        Ok(true)
    }

    /// Tries a clump together with the objects near it, as a shuttle needs the blocks at its ends.
    async fn accepts_with_neighbours(
        &mut self,
        scratch_board: &mut ScratchBoard<'_>,
        clump: &[Cell],
    ) -> Result<bool, Error> {
        const LARGEST: usize = 500;
        for reach in [2, 5, 12].into_iter().filter(|_| clump.len() <= LARGEST) {
            let together = self.together(clump, &self.neighbours(clump, reach));
            if self.accepts(scratch_board, &together).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the `cells` go on to do on the real board what `object` does when it is alone.
    async fn bears_out(
        &mut self,
        object: &Object,
        cells: &[Cell],
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        let Point { x: left, y: top } = corner(cells, object.cycle.lattice);
        let extent = self.extent;
        let on_board = |at: Point| extent.wrapped(Point::new(left + at.x, top + at.y));
        for (nth, own) in object.future.iter().enumerate() {
            if nth == self.future.len() {
                self.board.advance_in_slices(1, Stop::NEVER).await?;
                self.future.push(self.board.to_pattern()?.cells);
            }
            let is_missing = |&(at, state): &Cell| self.future[nth].state_at(on_board(at)) != state;
            if stop.is_raised() || own.iter().any(is_missing) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn clumps(&self, cells: Vec<Cell>, reach: i64, stop: Stop<'_>) -> Vec<Vec<Cell>> {
        let mut loose: FxHashMap<_, _> = cells.iter().copied().collect();
        let mut clumps = Vec::new();
        for (start, _) in cells {
            let (mut clump, mut done) = (Vec::from_iter(loose.remove_entry(&start)), 0);
            while let Some(&(at, _)) = clump.get(done).filter(|_| !stop.is_raised()) {
                clump.extend(self.around(at, reach).filter_map(|near| loose.remove_entry(&near)));
                done += 1;
                if loose.len() % 256 == 0 || done % 256 == 0 {
                    slices::pause().await;
                }
            }
            clumps.extend((done > 0).then_some(clump));
        }
        clumps
    }

    fn around(&self, at: Point, reach: i64) -> impl Iterator<Item = Point> {
        (-reach..=reach).flat_map(move |dy| {
            (-reach..=reach).map(move |dx| self.extent.wrapped(Point::new(at.x + dx, at.y + dy)))
        })
    }

    fn unwrapped(&self, cells: &[Cell]) -> Vec<Cell> {
        unwrapped(cells, self.extent)
    }
}

/// Joins up cells that lie across an edge that wraps, by moving the cut to their widest gap.
pub(super) fn unwrapped(cells: &[Cell], extent: Extent) -> Vec<Cell> {
    let unwrapping = |coordinate: fn(&Cell) -> i64, girth: Option<i64>| {
        let cut = girth.and_then(|girth| {
            let mut used: Vec<_> = cells.iter().map(coordinate).collect();
            used.sort_unstable();
            used.push(used.first()? + girth);
            Some((used.windows(2).max_by_key(|pair| pair[1] - pair[0])?[1], girth))
        });
        move |at: i64| cut.filter(|&(first, _)| at < first).map_or(at, |(_, girth)| at + girth)
    };
    let [width, height] = extent.girths();
    let x = unwrapping(|(at, _)| at.x, width);
    let y = unwrapping(|(at, _)| at.y, height);
    cells.iter().map(|&(at, state)| (Point::new(x(at.x), y(at.y)), state)).collect()
}
