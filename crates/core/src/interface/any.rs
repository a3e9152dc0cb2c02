//! Methods that work on any automaton through its trait, and so need not be part of the trait.

use std::collections::BTreeMap;

use super::{CellularAutomaton, Edit, Parameter};
use crate::base::cells::{Cells, CellsBuilder};
use crate::base::{Error, Generation, Point, Rect, State, Stop, limits, slices};

/// The most cells that are read or written at once.
const MOST_CELLS: u64 = 1 << 32;

impl dyn CellularAutomaton + '_ {
    /// Gives a parameter the value that this text stands for, as on a command line.
    pub fn set_from_text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let parameter = Parameter::find(name, self.parameters())?;
        self.set_value(&parameter.name, &parameter.parse(text)?)
    }

    /// Like [`advance`](CellularAutomaton::advance), for work that goes [in slices](slices).
    pub async fn advance_in_slices(
        &mut self,
        generations: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let target = limits::generation_after(self.generation(), generations)?;
        let advance = |stop: Stop<'_>| {
            self.advance(target - self.generation(), stop).map(|()| self.generation() == target)
        };
        slices::repeat(stop, advance).await
    }

    /// The state of each cell of `area`, in reading order. Cells outside the board are 0.
    pub fn cells_in(&self, area: Rect) -> Result<Vec<State>, Error> {
        let mut states = vec![0; count_of(area)?];
        match area == self.area() {
            true => self.read_cells(&mut states)?,
            false => self.tree_in(area)?.read(area, &mut states),
        }
        Ok(states)
    }

    /// Gives each cell of `area` its state from `states`, in reading order. A cell that already has
    /// its state is left alone. If the rule lacks a state, this fails and changes nothing.
    pub fn set_cells(&mut self, area: Rect, states: &[State]) -> Result<(), Error> {
        if states.len() != count_of(area)? {
            let (width, height, count) = (area.width, area.height, states.len());
            return Err(Error::Invalid(format!(
                "{count} states do not fill {width}x{height} cells"
            )));
        }
        self.info().check_state(states.iter().copied().max().unwrap_or(0))?;
        // A list of places takes sixteen times the room of their states, so it is kept short.
        const BATCH: usize = 1 << 16;
        let old = self.cells_in(area)?;
        for (first, (old, new)) in
            (0..).step_by(BATCH).zip(old.chunks(BATCH).zip(states.chunks(BATCH)))
        {
            let mut changes = BTreeMap::<State, Vec<Point>>::new();
            for (nth, (_, &new)) in
                (first..).zip(old.iter().zip(new)).filter(|(_, it)| it.0 != it.1)
            {
                let x = area.left.saturating_add_unsigned(nth % area.width);
                let y = area.top.saturating_add_unsigned(nth / area.width);
                changes.entry(new).or_default().push(Point::new(x, y));
            }
            changes.iter().try_for_each(|(&state, cells)| self.edit(Edit::Paint(cells, state)))?;
        }
        Ok(())
    }

    /// The live cells within `area`. A small area is quick, however large the board is.
    pub fn tree_in(&self, area: Rect) -> Result<Cells, Error> {
        let used = area.intersection(self.area());
        // On the plane a large area is mostly empty, and cutting the tree skips empty space.
        let most = if self.info().extent.size().is_some() { 1 << 22 } else { 1 << 18 };
        if used.width.saturating_mul(used.height) > most {
            return self.to_pattern()?.cells.cut_to(used);
        }
        let mut cells = CellsBuilder::new();
        for y in 0..used.height * u64::from(!used.is_empty()) {
            for x in 0..used.width {
                cells.push(
                    x,
                    y,
                    1,
                    self.cell(Point::new(used.left + x as i64, used.top + y as i64)),
                )?;
            }
        }
        cells.finish_at(used.left.into(), used.top.into())
    }

    /// All that a cell holds besides its state, as names and values for the user: its numbers, and
    /// its [description](CellularAutomaton::describe).
    pub fn facts_about(&self, at: Point) -> Vec<(String, String)> {
        let of_the_ground = self.info().numbers.iter().map(|number| &number.name);
        let numbers = self.info().carried_numbers.iter().chain(of_the_ground);
        let numbers =
            numbers.filter_map(|name| Some((name.to_string(), brief(self.number(at, name)?))));
        numbers
            .chain(self.describe(at).into_iter().map(|(name, value)| (name.into(), value)))
            .collect()
    }
}

fn count_of(area: Rect) -> Result<usize, Error> {
    let count = area.width.checked_mul(area.height).filter(|&count| count <= MOST_CELLS);
    count.and_then(|count| count.try_into().ok()).ok_or_else(|| {
        Error::Limit(format!(
            "{}x{} cells are too many at once: the limit is 2^32",
            area.width, area.height
        ))
    })
}

/// Formats a number with about four significant digits, which is all that the eye takes in.
fn brief(value: f64) -> String {
    match value.abs() {
        0.0 | 1e3..1e9 => format!("{value:.0}"),
        1e-4..1e3 => format!("{value:.3e}").parse().unwrap_or(value).to_string(),
        _ => format!("{value:.2e}"),
    }
}
