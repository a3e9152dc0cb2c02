//! The three by three squares that hold any of a list's cells. Three passes over the list are
//! merged, so that nothing is sorted and no empty space is visited.

use crate::base::Point;
use crate::experiments::identify::scratch_board::Cell;

/// A place as one number, in reading order. A soup stays far within 2^31 cells of its start.
type Key = i64;
const ROW: Key = 1 << 32;

/// Three cells of a row.
#[derive(Clone, Copy)]
struct Triple {
    middle: Key,
    /// The three cells as bits, with the westernmost highest.
    bits: u32,
    /// The index of the first live cell in the list. The others follow it.
    first: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Square {
    middle: Key,
    /// The nine cells as bits in reading order, highest bit first.
    pub(super) bits: usize,
    firsts: [u32; 3],
}

impl Square {
    pub(super) fn middle(self) -> Point {
        let y = (self.middle + ROW / 2).div_euclid(ROW);
        Point::new(self.middle - y * ROW, y)
    }

    /// Each live cell's number in the list, and its bit.
    pub(super) fn cells(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let mut rest = self.bits;
        std::iter::from_fn(move || {
            let bit = rest.checked_ilog2()? as usize;
            rest ^= 1 << bit;
            let further_west = (self.bits >> (bit / 3 * 3) & 7) >> (bit % 3 + 1);
            Some((self.firsts[2 - bit / 3] as usize + further_west - further_west / 2, 1 << bit))
        })
    }
}

/// Visits each square that holds a live cell, in reading order. `cells` must be in that order too.
#[inline]
pub(super) fn for_each(cells: &[Cell], mut visit: impl FnMut(Square)) {
    const END: Key = Key::MAX / 2;
    let mut triples = Vec::<Triple>::with_capacity(3 * cells.len() + 1);
    for (first, &(at, _)) in (0..).zip(cells) {
        let west = at.y * ROW + at.x - 1;
        let shared = triples.last().map_or(0, |last| (last.middle + 1 - west).max(0) as usize);
        let start = triples.len() - shared;
        triples[start..].iter_mut().zip([1, 2]).for_each(|(it, bit)| it.bits |= bit);
        let new =
            (shared..3).map(|nth| Triple { middle: west + nth as Key, bits: 1 << nth, first });
        triples.extend(new);
    }
    triples.push(Triple { middle: END, bits: 0, first: 0 });
    // The next triple of the row above a square's middle, of its own, and of the one below.
    let mut next = [0; 3];
    while triples[next[0]].middle != END {
        let rows = [triples[next[0]], triples[next[1]], triples[next[2]]];
        let middles = [rows[0].middle + ROW, rows[1].middle, rows[2].middle - ROW];
        let (middle, mut bits) = (middles[0].min(middles[1]).min(middles[2]), 0);
        for row in 0..3 {
            let is_in_it = u32::from(middles[row] == middle);
            bits = bits << 3 | (rows[row].bits * is_in_it) as usize;
            next[row] += is_in_it as usize;
        }
        visit(Square { middle, bits, firsts: [rows[0].first, rows[1].first, rows[2].first] });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn each_square_has_the_cells_that_lie_around_its_middle() {
        let mut random = Random::new(1);
        for density in [0.05, 0.3, 0.8] {
            let places = |side: i64| {
                (0..side * side)
                    .map(move |it| Point::new(it % side - side / 2, it / side - side / 2))
            };
            let cells: Vec<Cell> =
                places(20).filter(|_| random.chance(density)).map(|at| (at, 1)).collect();
            let around = |at: Point| {
                let number = |nth: i64| {
                    cells
                        .iter()
                        .position(|it| it.0 == Point::new(at.x + nth % 3 - 1, at.y + nth / 3 - 1))
                };
                (at, Vec::from_iter((0..9).filter_map(|nth| Some((number(nth)?, 256 >> nth)))))
            };
            let mut found = Vec::new();
            for_each(&cells, |it| found.push((it.middle(), it.cells().collect())));
            assert_eq!(found, Vec::from_iter(places(24).map(around).filter(|it| !it.1.is_empty())));
        }
    }
}
