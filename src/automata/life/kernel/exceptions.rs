//! The logic for a rule that nearly goes by counts, as most isotropic ones do: the counts decide,
//! and a short list of arrangements gets the opposite.

use super::two_state::{Logic, Sums};
use crate::automata::life::rule::{Neighbours, Transitions};
use crate::base::lanes::Lanes;

/// The bits in a square of the neighbours beside the cell, and of those at the corners.
const SIDES: [usize; 4] = [7, 5, 3, 1];
const CORNERS: [usize; 4] = [8, 6, 2, 0];
const CENTRE: usize = 4;

pub(super) struct Exceptions<L> {
    pub(super) usual: L,
    /// For a dead and for a live cell. The low four bits are the sides, and the rest the corners.
    arrangements: [Vec<u8>; 2],
}

impl Exceptions<Transitions> {
    pub(super) fn new(transitions: &Transitions) -> Self {
        let square = |alive: bool, arrangement: u8| {
            let bits = SIDES.into_iter().chain(CORNERS).enumerate();
            bits.fold(usize::from(alive) << CENTRE, |square, (nth, bit)| {
                square | usize::from(arrangement >> nth & 1) << bit
            })
        };
        let majority = |alive: bool, count: u32| {
            let alike = (0..=u8::MAX).filter(|arrangement| arrangement.count_ones() == count);
            alike
                .map(
                    |arrangement| if transitions.next(square(alive, arrangement)) { 1 } else { -1 },
                )
                .sum::<i32>()
                > 0
        };
        let usual = Transitions::by_count(Neighbours::Moore, majority);
        let differs = |square| usual.next(square) != transitions.next(square);
        let arrangements = [false, true].map(|alive| {
            (0..=u8::MAX).filter(|&arrangement| differs(square(alive, arrangement))).collect()
        });
        Self { usual, arrangements }
    }

    /// The same exceptions to a logic that gives the usual results.
    pub(super) fn to<L>(self, usual: L) -> Exceptions<L> {
        Exceptions { usual, arrangements: self.arrangements }
    }

    /// Roughly, the instructions for each vector of cells.
    pub(super) fn cost(&self) -> usize {
        140 + 7 * self.arrangements.iter().map(Vec::len).sum::<usize>()
    }
}

/// For each of the 16 ways to set four cells, where they are set in just that way.
#[inline(always)]
fn each_way<V: Lanes>([a, b, c, d]: [V; 4]) -> [V; 16] {
    #[inline(always)]
    fn of_two<V: Lanes>(a: V, b: V) -> [V; 4] {
        [V::splat(u64::MAX).and_not(a | b), a.and_not(b), b.and_not(a), a & b]
    }
    let (low, high, mut ways) = (of_two(a, b), of_two(c, d), [a; 16]);
    for (nth, way) in ways.iter_mut().enumerate() {
        *way = low[nth % 4] & high[nth / 4];
    }
    ways
}

impl<L: Logic> Logic for Exceptions<L> {
    #[inline(always)]
    fn next<V: Lanes>(&self, above: Sums<V>, here: Sums<V>, below: Sums<V>) -> V {
        let usual = self.usual.next(above, here, below);
        let (above, cell, below) = (above.cells, here.cells, below.cells);
        let sides = each_way([above, cell.west(), cell.east(), below]);
        let corners = each_way([above.west(), above.east(), below.west(), below.east()]);
        let mut found = [V::splat(0); 2];
        for (found, arrangements) in found.iter_mut().zip(&self.arrangements) {
            for &arrangement in arrangements {
                *found = *found
                    | (sides[usize::from(arrangement % 16)]
                        & corners[usize::from(arrangement / 16)]);
            }
        }
        usual ^ found[0].and_not(cell) ^ (found[1] & cell)
    }
}
