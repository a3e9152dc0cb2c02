//! The numbers in a box of cells, as they are lifted off a board and erased from it.

use casimulator_core::base::{Error, Name, Point, Rect};
use casimulator_core::interface::{CellularAutomaton, Data, DataPart, NumberInfo};

use super::shapes::{MOST_CELLS, too_many};
use crate::document::history::Change;

/// A number's name, and its value in each cell where it is not blank.
pub(super) type Lifted = (Name, Vec<(Point, f64)>);

/// The cells of `area` in which a number is not blank.
fn filled(
    automaton: &dyn CellularAutomaton,
    number: &NumberInfo,
    area: Rect,
) -> Result<Vec<(Point, f64)>, Error> {
    let area = area.intersection(automaton.area());
    let Data::Number(_, raster) = automaton.data(&DataPart::Number(number.name.clone()))? else {
        return Ok(Vec::new());
    };
    let rows = (0..).zip(raster.rows()).filter(|it| (area.top..area.bottom()).contains(&it.0));
    let cells =
        rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, &it)| (Point::new(x, y), it)));
    let is_filled = |&(at, value): &(Point, f32)| {
        area.contains(at) && !value.is_nan() && value != number.blank as f32
    };
    let cells = cells.filter(is_filled).map(|(at, value)| (at, value.into()));
    let cells = Vec::from_iter(cells.take(MOST_CELLS + 1));
    if cells.len() > MOST_CELLS { Err(too_many()) } else { Ok(cells) }
}

pub(super) fn lift(automaton: &dyn CellularAutomaton, area: Rect) -> Result<Vec<Lifted>, Error> {
    let numbers = automaton.info().numbers.iter().filter(|_| !area.is_empty());
    numbers.map(|it| Ok((it.name.clone(), filled(automaton, it, area)?))).collect()
}

/// The changes that make every number blank within `area`, apart from the cells of `spared`.
pub(super) fn erasure(
    automaton: &dyn CellularAutomaton,
    area: Rect,
    spared: Rect,
) -> Result<Vec<Change>, Error> {
    let erased = lift(automaton, area)?.into_iter().zip(&automaton.info().numbers);
    let change = |((name, cells), number): (Lifted, &NumberInfo)| {
        let cells =
            Vec::from_iter(cells.into_iter().map(|it| it.0).filter(|&at| !spared.contains(at)));
        (!cells.is_empty()).then(|| Change::Number(cells, name, number.blank))
    };
    Ok(erased.filter_map(change).collect())
}

/// The box around the cells that hold a number.
pub(super) fn bounding_box(numbers: &[Lifted]) -> Rect {
    let cells = numbers.iter().flat_map(|it| &it.1).map(|it| Rect::new(it.0.x, it.0.y, 1, 1));
    cells.fold(Rect::default(), Rect::union)
}

/// The numbers, with each cell in another place.
pub(super) fn moved(numbers: &[Lifted], to: impl Fn(Point) -> Point) -> Vec<Lifted> {
    let cells = |cells: &[(Point, f64)]| cells.iter().map(|&(at, value)| (to(at), value)).collect();
    numbers.iter().map(|it| (it.0.clone(), cells(&it.1))).collect()
}
