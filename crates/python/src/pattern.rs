//! Cells on the infinite plane, as a value. They stay a tree, and are never expanded.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use casimulator_core::base::cells::Cells;
use casimulator_core::base::{Error, Extent, Generation, Orientation, Point, Rect, State, Stop};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::interface::{self, CellularAutomaton, Edit, Format, Info};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::board::{Area, Board, Identity, area_of, identity_of};
use crate::errors::{Outcome, invalid};
use crate::work::{Bar, Threads};

/// The most cells that are listed one by one.
const MOST_LISTED: usize = 1 << 26;

struct Rule {
    /// An empty plane under the rule.
    blank: interface::Pattern,
    info: Info,
    setup: Setup,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let text = |it: &Self| it.blank.rule_sources.embedded.as_ref().map(|it| it.text.clone());
        std::ptr::eq(self, other)
            || self.info.rule == other.info.rule
                && self.blank.settings == other.blank.settings
                && text(self) == text(other)
    }
}

#[pyclass(frozen, module = "casimulator._core")]
pub(crate) struct Pattern {
    cells: Cells,
    rule: Arc<Rule>,
    /// Whether the cells are of an odd generation, under a rule to which that matters.
    is_odd: bool,
}

/// A plane in HashLife that small patterns take turns on, so that each gains from what it has learnt.
struct Scratch {
    rule: Arc<Rule>,
    automaton: Box<dyn CellularAutomaton>,
    cells: Cells,
}

fn listed(cells: &Cells) -> Result<Vec<(Point, State)>, Error> {
    let too_many = || Error::Limit("there are too many cells to list: the limit is 2^26".into());
    cells.listed(Rect::PLANE, MOST_LISTED).ok_or_else(too_many)
}

fn of_any_order(mut cells: Vec<(Point, State)>) -> Result<Cells, Error> {
    cells.sort_unstable_by_key(|it| it.0.in_reading_order());
    cells.dedup();
    Cells::of_list(cells.into_iter())
}

impl Pattern {
    pub(crate) fn of(automaton: &dyn CellularAutomaton, setup: &Setup) -> Result<Self, Error> {
        let info = automaton.info().clone();
        if !info.capabilities.is_decided_by_states() || info.needs_bounds {
            return invalid(format!(
                "{} does not run on the infinite plane, as a pattern does",
                info.rule
            ));
        }
        let whole = automaton.to_pattern()?;
        let (cells, is_odd) = (whole.cells.clone(), info.alternates && whole.generation % 2 == 1);
        let (extent, options) = (Extent::Plane, Vec::new());
        let blank =
            interface::Pattern { extent, options, cells: Cells::empty(), generation: 0, ..whole };
        let setup = setup.clone().unbounded();
        setup.open(&blank)?;
        Ok(Self { cells, rule: Rule { blank, info, setup }.into(), is_odd })
    }

    fn with_cells(&self, cells: Cells) -> Self {
        Self { cells, rule: self.rule.clone(), is_odd: self.is_odd }
    }

    fn as_a_file(&self) -> interface::Pattern {
        let (cells, generation) = (self.cells.clone(), self.is_odd.into());
        interface::Pattern { cells, generation, ..self.rule.blank.clone() }
    }

    fn open(&self) -> Result<Opened, Error> {
        self.rule.setup.open(&self.as_a_file())
    }

    /// Advances a small pattern on this thread's scratch plane, if that is over in a moment.
    fn advance_briefly(&self, steps: Generation) -> Option<Cells> {
        thread_local! {
            static SCRATCH: RefCell<Option<Scratch>> = const { RefCell::new(None) };
        }
        const MOST_CELLS: usize = 1000;
        const MIB: u32 = 64;
        // A pattern far from the last would make the tree deep, and every step slow.
        let near = Rect::new(-1 << 16, -1 << 16, 1 << 17, 1 << 17);
        let rule = &self.rule;
        if steps > 4096 || rule.info.alternates || !near.encloses(self.cells.bounding_box()) {
            return None;
        }
        let new = self.cells.listed(Rect::PLANE, MOST_CELLS)?;
        let mut scratch = SCRATCH.take().filter(|it| it.rule == *rule).or_else(|| {
            let setup = rule.setup.clone().max_memory(MIB).set("engine", "hashlife");
            let automaton = setup.open(&rule.blank).ok()?.automaton;
            Some(Scratch { rule: rule.clone(), automaton, cells: Cells::empty() })
        })?;
        let old = scratch.cells.listed(Rect::PLANE, usize::MAX)?.into_iter().map(|it| (it.0, 0));
        for alike in Vec::from_iter(old.chain(new)).chunk_by(|a, b| a.1 == b.1) {
            let places = Vec::from_iter(alike.iter().map(|it| it.0));
            scratch.automaton.edit(Edit::Paint(&places, alike[0].1)).ok()?;
        }
        let (first, started) = (scratch.automaton.generation(), Instant::now());
        let is_late = || started.elapsed() > Duration::from_millis(20);
        scratch.automaton.advance(steps, Stop::when(&is_late)).ok()?;
        let is_done = scratch.automaton.generation() == first + steps;
        let cells = is_done.then(|| scratch.automaton.to_pattern().ok())??.cells;
        SCRATCH.set(Some(Scratch { cells: cells.clone(), ..scratch }));
        Some(cells)
    }

    fn combined(
        &self,
        py: Python<'_>,
        other: &Self,
        combine: fn(&Cells, &Cells) -> Result<Cells, Error>,
    ) -> Outcome<Self> {
        if self.rule != other.rule {
            let [own, theirs] = [self, other].map(|it| &it.rule.info.rule);
            invalid(format!("these patterns have different rules: {own} and {theirs}"))?;
        } else if self.is_odd != other.is_odd {
            invalid(
                "this rule tells odd generations from even ones, and these patterns are of both",
            )?;
        }
        Ok(self.with_cells(py.detach(|| combine(&self.cells, &other.cells))?))
    }
}

#[pymethods]
impl Pattern {
    fn rule(&self) -> &str {
        &self.rule.info.rule
    }

    fn population(&self) -> u128 {
        self.cells.population()
    }

    fn area(&self) -> Area {
        area_of(self.cells.bounding_box())
    }

    /// Each live cell's x and then its y, in reading order.
    fn coordinates<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyArray1<i64>>> {
        let cells = py.detach(|| listed(&self.cells))?;
        Ok(PyArray1::from_iter(py, cells.into_iter().flat_map(|(at, _)| [at.x, at.y])))
    }

    /// A pattern under the same rule, with these cells in state 1.
    fn of_coordinates(&self, coordinates: PyReadonlyArray1<'_, i64>) -> Outcome<Self> {
        let pairs = coordinates.as_slice().map_err(PyErr::from)?.as_chunks().0.iter();
        Ok(self.with_cells(of_any_order(pairs.map(|&[x, y]| (Point::new(x, y), 1)).collect())?))
    }

    fn shift(&self, x: i64, y: i64) -> Outcome<Self> {
        if !self.rule.info.lattice.allows(Point::new(x, y)) {
            invalid(format!(
                "under this rule, a shift by ({x}, {y}) would change what the cells do"
            ))?;
        }
        Ok(self.with_cells(self.cells.moved(x.into(), y.into())?))
    }

    /// The pattern with its corner as near to (0, 0) as the lattice allows.
    fn at_origin(&self) -> Outcome<Self> {
        let corner = self.cells.bounding_box().corner();
        let Point { x, y } = self.rule.info.lattice.snapped(corner, Point::default());
        self.shift(-x, -y)
    }

    fn turned(&self, py: Python<'_>, way: &str) -> Outcome<Self> {
        let way = match way {
            "flip_x" => Orientation::LEFT_TO_RIGHT,
            "flip_y" => Orientation::TOP_TO_BOTTOM,
            _ => Orientation::CLOCKWISE,
        };
        let lattice = self.rule.info.lattice;
        // As in Golly, the cell (0, 0) stays where it is, if the lattice lets it.
        let slip = Some(lattice.turned(way, Point::default())).filter(|&it| lattice.allows(it));
        let slip = slip.unwrap_or_default();
        let image = |at| {
            let Point { x, y } = lattice.turned(way, at);
            Point::new(x.saturating_sub(slip.x), y.saturating_sub(slip.y))
        };
        let turned = py.detach(|| match lattice.has_squares() {
            true => self.cells.turned(image),
            false => of_any_order(
                listed(&self.cells)?.into_iter().map(|it| (image(it.0), it.1)).collect(),
            ),
        });
        Ok(self.with_cells(turned?))
    }

    /// How many turns bring a pattern back.
    fn turns_in_a_circle(&self) -> u8 {
        if self.rule.info.lattice.has_squares() { 4 } else { 6 }
    }

    fn union(&self, py: Python<'_>, other: &Self) -> Outcome<Self> {
        self.combined(py, other, Cells::under)
    }

    fn intersection(&self, py: Python<'_>, other: &Self) -> Outcome<Self> {
        self.combined(py, other, Cells::within)
    }

    fn difference(&self, py: Python<'_>, other: &Self) -> Outcome<Self> {
        self.combined(py, other, Cells::without)
    }

    fn advance(&self, py: Python<'_>, steps: Generation, bar: Bar<'_, '_>) -> Outcome<Self> {
        let threads = Threads::default();
        let cells = match threads.run(py, || Ok(self.advance_briefly(steps)))? {
            Some(cells) => cells,
            None => {
                let board = Board::of(threads.run(py, || self.open())?, &self.rule.setup, threads);
                board.step(py, steps, bar)?;
                board.with(py, |it| it.to_pattern())?.cells
            }
        };
        let is_odd = self.is_odd ^ (self.rule.info.alternates && steps % 2 == 1);
        Ok(Self { is_odd, ..self.with_cells(cells) })
    }

    fn identify(&self, py: Python<'_>, is_full: bool, bar: Bar<'_, '_>) -> Outcome<Identity> {
        let setup = self.rule.setup.for_any_board();
        Threads::default()
            .watch(py, bar, |it| identity_of(&*self.open()?.automaton, is_full, &setup, it))
    }

    /// The bytes of a file in this format.
    fn written(&self, py: Python<'_>, format: &str) -> Outcome<Vec<u8>> {
        let (format, mut bytes): (Format, _) = (format.parse()?, Vec::new());
        Threads::default().watch(py, None, |progress| {
            let written = self.as_a_file().write_watched(&mut bytes, format, progress);
            written.map(|()| bytes).map_err(|error| Error::io("the pattern", &error))
        })
    }

    fn is_same_as(&self, py: Python<'_>, other: &Self) -> Outcome<bool> {
        let is_alike = self.rule == other.rule && self.is_odd == other.is_odd;
        Ok(is_alike && py.detach(|| self.cells.is_same_as(&other.cells))?)
    }

    /// A hash that does not depend on how the tree is cut. A large pattern has only its outline in it.
    fn digest(&self) -> u64 {
        let (mut hasher, area) = (DefaultHasher::new(), self.cells.bounding_box());
        (self.population(), area_of(area)).hash(&mut hasher);
        let is_small = area.width.max(area.height) < 1 << 20;
        let cells = is_small.then(|| self.cells.listed(Rect::PLANE, 1 << 16)).flatten();
        cells.iter().flatten().for_each(|(at, state)| (at.x, at.y, state).hash(&mut hasher));
        hasher.finish()
    }
}
