//! A two-state rule as a table, which steps a small list of live cells with no board.

use rustc_hash::FxHashMap;

use crate::base::{Point, Rect};

/// Whether a cell lives next, for each 3×3 square as bits in reading order, highest bit first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Transitions(pub(super) [bool; 512]);

impl Transitions {
    /// The bit of the cell in the middle of the square.
    pub(super) const MIDDLE: usize = 1 << 4;

    pub(super) fn of_life() -> Self {
        let lives =
            |square: usize| square.count_ones() == 3 || (square & !Self::MIDDLE).count_ones() == 3;
        Self(std::array::from_fn(lives))
    }

    /// Each cell of the square around `middle`, with its bit.
    pub(super) fn square_around(middle: Point) -> impl Iterator<Item = (Point, usize)> {
        Rect::new(middle.x - 1, middle.y - 1, 3, 3).cells().zip((0..9).rev().map(|nth| 1 << nth))
    }

    /// The next generation, in reading order. Empty space must stay empty under the rule.
    pub(super) fn step(&self, cells: &[Point]) -> Vec<Point> {
        let mut squares = FxHashMap::with_capacity_and_hasher(4 * cells.len(), Default::default());
        for &cell in cells {
            for nth in 0..9 {
                // The cell lies opposite, as seen from its neighbour.
                let neighbour = Point::new(cell.x + nth % 3 - 1, cell.y + nth / 3 - 1);
                *squares.entry(neighbour).or_insert(0) |= 1 << nth;
            }
        }
        sorted(squares.into_iter().filter(|&(_, square)| self.0[square]).map(|it| it.0))
    }
}

/// The cells in reading order, each once.
pub(super) fn sorted(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable_by_key(|at| at.in_reading_order());
    cells.dedup();
    cells
}

/// Whether a cell is among some that are in reading order.
pub(super) fn holds(cells: &[Point], at: Point) -> bool {
    cells.binary_search_by_key(&at.in_reading_order(), |it| it.in_reading_order()).is_ok()
}

pub(super) fn moved(cells: &[Point], by: Point) -> Vec<Point> {
    cells.iter().map(|at| at.plus(by)).collect()
}

/// How far `shape` has to move to be `cells`, if that makes it so. Both are in reading order.
pub(super) fn shift_onto(shape: &[Point], cells: &[Point]) -> Option<Point> {
    let by = cells.first()?.minus(*shape.first()?);
    shape.iter().map(|at| at.plus(by)).eq(cells.iter().copied()).then_some(by)
}

/// The cells that lie within `reach` of these, themselves included, in reading order.
pub(super) fn around(cells: &[Point], reach: u64) -> Vec<Point> {
    sorted(cells.iter().flat_map(|at| Rect::new(at.x, at.y, 1, 1).grown(reach).cells()))
}
