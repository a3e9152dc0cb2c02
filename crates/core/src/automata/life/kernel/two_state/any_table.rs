//! The logic for any two-state rule at all: MAP, von Neumann, hexagonal or Wolfram.

use super::{Logic, Sums};
use crate::automata::life::kernel::polynomial;
use crate::automata::life::rule::Transitions;
use crate::base::lanes::Lanes;

/// The 16 functions of two cells, eight words apart, padded so that no [`Term`] is bounds-checked.
#[repr(align(64))]
pub(in crate::automata::life::kernel) struct Functions([u64; 256 + 8]);

/// Where a coefficient stands among the [`Functions`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Term(u8);

impl Term {
    /// `parts` says which of these the coefficient adds up: 1, either cell, and their product.
    pub(super) fn new(parts: &[bool]) -> Self {
        Self((0..4).map(|nth| u8::from(parts[nth]) << (3 + nth)).sum())
    }
}

impl Default for Functions {
    #[inline(always)]
    fn default() -> Self {
        Self([0; _])
    }
}

impl Functions {
    #[inline(always)]
    pub(super) fn fill<V: Lanes>(&mut self, first: V, second: V) {
        let (all, both) = (V::splat(u64::MAX), first & second);
        let mut functions = [V::splat(0); 16];
        for (bit, part) in [all, first, second, both].into_iter().enumerate() {
            for lower in 0..1 << bit {
                functions[1 << bit | lower] = functions[lower] ^ part;
                functions[1 << bit | lower].store(&mut self.0[8 * (1 << bit | lower)..]);
            }
        }
    }

    /// Evaluates a polynomial in three more cells, whose coefficients are `terms`.
    #[inline(always)]
    pub(super) fn sum<V: Lanes>(&self, terms: &[Term; 8], [a, b, c]: [V; 3]) -> V {
        let mut pairs = [a; 4];
        for (pair, [plain, times_a]) in pairs.iter_mut().zip(terms.as_chunks().0) {
            *pair = V::load(&self.0[plain.0.into()..]) ^ (a & V::load(&self.0[times_a.0.into()..]));
        }
        pairs[0] ^ (b & pairs[1]) ^ (c & (pairs[2] ^ (b & pairs[3])))
    }
}

/// The rule as a polynomial in the nine cells, with `^` for addition.
pub(super) struct AnyTable {
    /// For each product of the corners that occurs, a bit for each corner, and its eight terms.
    groups: Vec<(u8, [Term; 8])>,
}

/// Each variable's bit in a square: the cell, north, west, east, south, and then the corners.
const VARIABLES: [usize; 9] = [4, 7, 5, 3, 1, 8, 6, 2, 0];

impl AnyTable {
    pub(super) fn new(transitions: &Transitions) -> Self {
        let square = |index: usize| {
            (0..9)
                .fold(0, |square, variable| square | (index >> variable & 1) << VARIABLES[variable])
        };
        let terms = polynomial::<512>(|index| transitions.next(square(index)));
        let groups = (0..16).zip(terms.chunks(32)).filter(|(_, terms)| terms.contains(&true));
        let group = |(corners, terms): (u8, &[bool])| {
            (corners, std::array::from_fn(|nth| Term::new(&terms[4 * nth..])))
        };
        Self { groups: groups.map(group).collect() }
    }

    pub(super) fn cost(&self) -> usize {
        5 + 3 * self.groups.len() / 2
    }
}

impl Logic for AnyTable {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn next<V: Lanes>(&self, [above, here, below]: [Sums<V>; 3], functions: &mut Functions) -> V {
        let ([nw, ne], [w, e], [sw, se]) = (above.beside, here.beside, below.beside);
        functions.fill(here.cells, above.cells);
        let all = V::splat(u64::MAX);
        let (upper, lower) = ([all, nw, ne, nw & ne], [all, sw, se, sw & se]);
        let mut sum = V::splat(0);
        for (corners, terms) in &self.groups {
            let product = upper[usize::from(corners % 4)] & lower[usize::from(corners / 4 % 4)];
            sum = sum ^ (product & functions.sum(terms, [w, e, below.cells]));
        }
        sum
    }
}
