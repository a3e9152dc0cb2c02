//! The logic for a rule that looks the same in every mirror. Each cell's neighbours are mirrored
//! until its four sides are in one of six arrangements, which leaves six functions of five cells.

use super::any_table::{Functions, Term};
use super::{Logic, Sums};
use crate::automata::life::kernel::polynomial;
use crate::automata::life::rule::Transitions;
use crate::base::lanes::Lanes;

/// The bits of a square.
const NW: usize = 1 << 8;
const N: usize = 1 << 7;
const NE: usize = 1 << 6;
const W: usize = 1 << 5;
const CELL: usize = 1 << 4;
const E: usize = 1 << 3;
const SW: usize = 1 << 2;
const S: usize = 1 << 1;
const SE: usize = 1;

/// A polynomial, with `^` for addition. For each of six factors that depend on the sides, it has
/// the terms in three corners, whose coefficients are functions of the cell and the fourth.
pub(super) struct Isotropic([[Term; 8]; 6]);

impl Isotropic {
    pub(super) const COST: usize = 9;

    pub(super) fn new(transitions: &Transitions) -> Option<Self> {
        let is_alike_in = |mirror: [usize; 9]| {
            (0..512)
                .all(|square| transitions.next(square) == transitions.next(spread(square, mirror)))
        };
        // These two mirrors generate all the other mirrors and turns.
        if !is_alike_in([NE, N, NW, E, CELL, W, SE, S, SW])
            || !is_alike_in([SE, E, NE, S, CELL, N, SW, W, NW])
        {
            return None;
        }
        // Each factor is what an arrangement of the sides adds to the simpler ones within it.
        let factors: [&[usize]; 6] = [
            &[0],
            &[0, N],
            &[N, N | W],
            &[N, N | S],
            &[N, N | W, N | S, N | S | W],
            &[N | S | W, N | S | W | E],
        ];
        Some(Self(factors.map(|ways| {
            let terms = polynomial::<32>(|index| {
                let others = spread(index, [CELL, NW, NE, SW, SE]);
                ways.iter().fold(false, |sum, sides| sum ^ transitions.next(sides | others))
            });
            std::array::from_fn(|nth| Term::new(&terms[4 * nth..]))
        })))
    }
}

/// Moves bit `n` of `bits` to the bit that is set in `places[n]`.
fn spread<const BITS: usize>(bits: usize, places: [usize; BITS]) -> usize {
    (0..BITS).map(|nth| (bits >> nth & 1) * places[nth]).sum()
}

#[inline(always)]
fn swapped<V: Lanes>(is_swapped: V, a: V, b: V) -> (V, V) {
    if V::HAS_TERNARY {
        return (is_swapped.select(b, a), is_swapped.select(a, b));
    }
    let difference = (a ^ b) & is_swapped;
    (a ^ difference, b ^ difference)
}

impl Logic for Isotropic {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn next<V: Lanes>(&self, [above, here, below]: [Sums<V>; 3], functions: &mut Functions) -> V {
        let (n, cell, s) = (above.cells, here.cells, below.cells);
        let ([nw, ne], [w, e], [sw, se]) = (above.beside, here.beside, below.beside);
        // A lone side goes to the north or the west, and the fuller axis becomes the upright one.
        let (upside_down, backwards) = (s.and_not(n), e.and_not(w));
        let (nw, sw) = swapped(upside_down, nw, sw);
        let (ne, se) = swapped(upside_down, ne, se);
        let ((nw, ne), (sw, se)) = (swapped(backwards, nw, ne), swapped(backwards, sw, se));
        let (upright, level) = ([n | s, n & s], [w | e, w & e]);
        let (ne, sw) = swapped(level[0].and_not(upright[0]) | level[1].and_not(upright[1]), ne, sw);
        let (n, s) = (upright[0] | level[0], upright[1] | level[1]);
        let (w, e) = (upright[0] & level[0], upright[1] & level[1]);

        functions.fill(cell, nw);
        let mut factors = [cell; 6];
        for (factor, terms) in factors.iter_mut().zip(&self.0) {
            *factor = functions.sum(terms, [ne, sw, se]);
        }
        let [none, of_n, of_w, of_s, of_s_and_w, of_e] = factors;
        none ^ (n & of_n) ^ (w & of_w) ^ (s & (of_s ^ (w & of_s_and_w))) ^ (e & of_e)
    }
}
