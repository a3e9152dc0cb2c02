//! A board's cells, numbers and creatures, as arrays.

use casimulator_core::base::cells::Cells;
use casimulator_core::base::{Error, Point, Rect, Size, State};
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::{Data, DataPart, Edit, Pattern, Raster};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{Automaton, Board};
use crate::errors::{Outcome, invalid};

/// The most cells in an array.
const MOST_CELLS: u64 = 1 << 30;

/// A left edge, a top edge, a width and a height.
pub(crate) type Area = (i64, i64, u64, u64);

pub(crate) fn area_of(Rect { left, top, width, height }: Rect) -> Area {
    (left, top, width, height)
}

fn checked_place(automaton: &Automaton, x: i64, y: i64) -> Option<Point> {
    Some(Point::new(x, y)).filter(|&at| automaton.info().extent.rect().contains(at))
}

fn tree_of(corner: Point, width: usize, states: &[State]) -> Result<Cells, Error> {
    let rows = (0..).zip(states.chunks(width.max(1)));
    let cells =
        rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, &it)| (Point::new(x, y), it)));
    Cells::of_list(cells.filter(|it| it.1 != 0))?.moved(corner.x.into(), corner.y.into())
}

fn check_size(automaton: &Automaton, size: Size) -> Result<(), Error> {
    match automaton.info().extent.size() {
        Some(own) if own != size => invalid(format!("the array is {size}, and the board is {own}")),
        _ => Ok(()),
    }
}

#[pymethods]
impl Board {
    fn area(&self, py: Python<'_>) -> Outcome<Area> {
        self.with(py, |it| Ok(area_of(it.area())))
    }

    /// A cell's state, or `None` outside the board.
    fn cell(&self, py: Python<'_>, x: i64, y: i64) -> Outcome<Option<State>> {
        self.with(py, |it| Ok(checked_place(it, x, y).map(|at| it.cell(at))))
    }

    /// Returns whether the cell is on the board.
    fn set_cell(&self, py: Python<'_>, x: i64, y: i64, state: State) -> Outcome<bool> {
        self.with(py, |it| match checked_place(it, x, y) {
            Some(at) => it.edit(Edit::Paint(&[at], state)).map(|()| true),
            None => Ok(false),
        })
    }

    /// The states in reading order, and the area that they fill.
    fn cells<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyArray1<State>>, Area)> {
        loop {
            let area = self.with(py, |it| Ok(it.area()))?;
            let count = area.width.checked_mul(area.height).filter(|&it| it <= MOST_CELLS);
            let count = count.ok_or_else(|| {
                let Rect { width, height, .. } = area;
                Error::Limit(format!(
                    "{width}x{height} cells are too many for an array: the limit is 2^30"
                ))
            })?;
            // NumPy's own memory comes in large pages, which are quicker to fill.
            let array = py.import("numpy")?.call_method1("empty", (count, "uint8"))?;
            let array: Bound<'_, PyArray1<State>> = array.cast_into().map_err(PyErr::from)?;
            let mut view = array.readwrite();
            let states = view.as_slice_mut().map_err(PyErr::from)?;
            // Another thread may have stepped the pattern out of its box in the meantime.
            let read =
                |it: &mut Automaton| (it.area() == area).then(|| it.read_cells(states)).transpose();
            if self.with(py, read)?.is_some() {
                return Ok((array, area_of(area)));
            }
        }
    }

    /// With `is_a_start`, or on the plane, the board is made anew from the states, as from a file.
    fn set_cells(
        &self,
        py: Python<'_>,
        states: PyReadonlyArray1<'_, State>,
        size: (u32, u32),
        is_a_start: bool,
    ) -> Outcome<()> {
        let (states, size) = (states.as_slice().map_err(PyErr::from)?, Size::new(size.0, size.1));
        self.with(py, |automaton| {
            check_size(automaton, size)?;
            let (area, info) = (automaton.area(), automaton.info());
            let mut pattern = if info.extent.size().is_some() {
                automaton.set_cells(area, states)?;
                if !is_a_start {
                    return Ok(());
                }
                automaton.to_pattern()?
            } else {
                info.check_state(states.iter().copied().max().unwrap_or(0))?;
                let (cells, extent) =
                    (tree_of(area.corner(), size.width as usize, states)?, info.extent);
                if cells.population() > 0 && !extent.rect().encloses(cells.bounding_box()) {
                    return invalid(format!(
                        "an array of {size} does not fit the board of {extent}"
                    ));
                }
                Pattern { cells, ..automaton.to_pattern()? }
            };
            pattern.private_state = None;
            let setup = self.seed.into_iter().fold(self.setup.clone(), |it, seed| it.seed(seed));
            *automaton = setup.open(&pattern)?.automaton;
            Ok(())
        })
    }

    fn number_names(&self, py: Python<'_>) -> Outcome<Vec<String>> {
        self.with(py, |it| Ok(it.info().numbers.iter().map(|it| it.name.to_string()).collect()))
    }

    /// A number's values in reading order, and how many make a row.
    fn number<'py>(
        &self,
        py: Python<'py>,
        name: &str,
    ) -> Outcome<(Bound<'py, PyArray1<f32>>, u32)> {
        let data = self.with(py, |it| it.data(&DataPart::Number(name.into())))?;
        let (values, width) =
            data.raster().map_or((&[][..], 1), |it| (it.values(), it.size().width));
        Ok((PyArray1::from_slice(py, values), width))
    }

    fn set_number(
        &self,
        py: Python<'_>,
        name: &str,
        values: PyReadonlyArray1<'_, f32>,
        size: (u32, u32),
    ) -> Outcome<()> {
        let raster =
            Raster::new(Size::new(size.0, size.1), values.as_slice().map_err(PyErr::from)?)?;
        self.with(py, |it| it.set_data(&Data::Number(name.into(), raster)))
    }

    /// The table of `casim run --save creatures=…`, if the automaton tells its creatures apart.
    fn creatures(&self, py: Python<'_>) -> Outcome<Option<Vec<u8>>> {
        self.with(py, |automaton| {
            if !DataPart::all_of(automaton.info()).contains(&DataPart::Creatures) {
                return Ok(None);
            }
            let (data, mut table) = (automaton.data(&DataPart::Creatures)?, Vec::new());
            let written = DataFormat::Csv.write_values(&data, &mut table);
            written.map(|()| Some(table)).map_err(|error| Error::io("the table", &error))
        })
    }
}
