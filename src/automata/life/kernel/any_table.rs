//! The logic for any two-state rule at all: isotropic, MAP, von Neumann, hexagonal or Wolfram.

use super::two_state::{Logic, Sums};
use crate::automata::life::rule::Transitions;
use crate::base::lanes::Lanes;

/// The rule as a polynomial in the nine cells, with `^` for addition. Each of its 128 terms in
/// seven of the cells has a coefficient that is one of the 16 functions of the other two.
pub(super) struct AnyTable {
    /// For each product of the corners that occurs, a bit for each corner, and its eight terms.
    groups: Vec<(u8, [u8; 8])>,
}

/// Each variable's bit in a square: the cell and north, then west, east and south, then the corners.
const VARIABLES: [usize; 9] = [4, 7, 5, 3, 1, 8, 6, 2, 0];

impl AnyTable {
    pub(super) fn new(transitions: &Transitions) -> Self {
        let square = |index: usize| {
            (0..9)
                .fold(0, |square, variable| square | (index >> variable & 1) << VARIABLES[variable])
        };
        let terms = super::polynomial::<512>(|index| transitions.next(square(index)));
        let coefficient =
            |term: usize| (0..4).fold(0, |bits, nth| bits | u8::from(terms[4 * term + nth]) << nth);
        let groups = (0..16).map(|corners| {
            (corners, std::array::from_fn(|nth| coefficient(8 * usize::from(corners) + nth)))
        });
        Self { groups: groups.filter(|(_, terms)| *terms != [0; 8]).collect() }
    }

    /// Roughly, the instructions for each vector of cells.
    pub(super) fn cost(&self) -> usize {
        60 + 45 * self.groups.len()
    }
}

impl Logic for AnyTable {
    #[inline(always)]
    fn next<V: Lanes>(&self, above: Sums<V>, here: Sums<V>, below: Sums<V>) -> V {
        let (above, cell, below, ones) = (above.cells, here.cells, below.cells, V::splat(u64::MAX));
        let (mut functions, mut products) = ([V::splat(0); 16], [ones; 16]);
        let (basis, corners) = (
            [ones, cell, above, cell & above],
            [above.west(), above.east(), below.west(), below.east()],
        );
        for bit in 0..4 {
            for lower in 0..1 << bit {
                functions[1 << bit | lower] = functions[lower] ^ basis[bit];
                products[1 << bit | lower] = products[lower] & corners[bit];
            }
        }
        let (west, east, mut sum) = (cell.west(), cell.east(), V::splat(0));
        for (corners, terms) in &self.groups {
            let mut pairs = [ones; 4];
            for nth in 0..4 {
                pairs[nth] = functions[usize::from(terms[2 * nth] % 16)]
                    ^ (west & functions[usize::from(terms[2 * nth + 1] % 16)]);
            }
            let group = pairs[0] ^ (east & pairs[1]) ^ (below & (pairs[2] ^ (east & pairs[3])));
            sum = sum ^ (group & products[usize::from(corners % 16)]);
        }
        sum
    }
}
