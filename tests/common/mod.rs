//! Helpers for the integration tests.

pub(crate) mod console;
#[cfg(all(feature = "gui", target_os = "linux"))]
pub(crate) mod screen;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use casimulator::{CellularAutomaton, Pattern, Point, Setup, State, Stop};

pub(crate) type Automaton = Box<dyn CellularAutomaton>;

pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
pub(crate) fn open(path: impl AsRef<Path>) -> Automaton {
    let opened = Pattern::load(path).and_then(|pattern| Setup::new().seed(1).open(&pattern));
    opened.unwrap_or_else(|error| panic!("{error}")).automaton
}

#[track_caller]
pub(crate) fn run(automaton: &mut Automaton, generations: u128) {
    automaton.advance(generations, Stop::NEVER).unwrap_or_else(|error| panic!("{error}"));
}

/// Every cell that is not empty, by row and column.
pub(crate) fn cells(automaton: &Automaton) -> BTreeMap<(i64, i64), State> {
    let area = automaton.area();
    let rows = (area.top..).take(area.height as usize);
    rows.flat_map(|y| (area.left..).take(area.width as usize).map(move |x| (y, x)))
        .map(|(y, x)| ((y, x), automaton.cell(Point::new(x, y))))
        .filter(|&(_, state)| state != 0)
        .collect()
}

/// The same, counted from the first live row and column.
pub(crate) fn shape(automaton: &Automaton) -> BTreeMap<(i64, i64), State> {
    let cells = cells(automaton);
    let top = cells.keys().map(|&(y, _)| y).min().unwrap_or(0);
    let left = cells.keys().map(|&(_, x)| x).min().unwrap_or(0);
    cells.into_iter().map(|((y, x), state)| ((y - top, x - left), state)).collect()
}
