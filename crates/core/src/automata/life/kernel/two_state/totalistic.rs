//! The logic for rules that go by the number of live neighbours. Counts are added bit by bit.

use super::any_table::Functions;
use super::{Logic, Sums};
use crate::automata::life::kernel::polynomial;
use crate::automata::life::rule::Transitions;
use crate::base::lanes::Lanes;

/// A full adder: returns the sum and the carry.
#[inline(always)]
pub(super) fn add<V: Lanes>(a: V, b: V, c: V) -> (V, V) {
    if V::HAS_TERNARY {
        return (V::ternary::<0x96>(a, b, c), V::ternary::<0xe8>(a, b, c));
    }
    let odd = a ^ b;
    (odd ^ c, (a & b) | (odd & c))
}

/// B3/S23, in 19 operations with the sums, or 9 with ternary logic.
pub(super) struct Conway;

impl Logic for Conway {
    const GOES_BY_SUMS: bool = true;

    #[inline(always)]
    fn next<V: Lanes>(&self, [above, here, below]: [Sums<V>; 3], _: &mut Functions) -> V {
        if V::HAS_TERNARY {
            // All nine cells must add up to three, or to four with a live one in the middle.
            // A search through every circuit of three gates found these tables.
            let (one, carry) = add(above.three[0], here.three[0], below.three[0]);
            let (two, four) = add(above.three[1], here.three[1], below.three[1]);
            let lone = V::ternary::<0x16>(one, carry, four);
            return V::ternary::<0x54>(one, here.cells, V::ternary::<0xd6>(two, four, lone));
        }
        let (ones, carry) = add(above.three[0], below.three[0], here.sides[0]);
        // There are two or three neighbours if exactly one of the four twos is set.
        let (a, b, c, d) = (above.three[1], below.three[1], here.sides[1], carry);
        let two_or_three = (a ^ b).and_not(c | d) | (c ^ d).and_not(a | b);
        two_or_three & (ones | here.cells)
    }
}

/// Any birth and survival counts, as a polynomial in the cell and the bits of its count, with
/// `^` for addition. Each coefficient is all ones or all zeros.
pub(super) struct AnyCounts {
    /// Bit 0 of the index stands for the cell, and the next three for the count up to 7.
    up_to_seven: [u64; 16],
    /// A count of 8 has its low bits at 0, so it only needs a correction to the count 0.
    eight: [u64; 2],
}

impl AnyCounts {
    pub(super) fn new(transitions: &Transitions) -> Self {
        let next = |index: usize| transitions.next_by_count(index & 1 == 1, index as u32 / 2);
        let word = |is_set: bool| u64::from(is_set).wrapping_neg();
        let eight = polynomial(|alive| next(16 + alive) ^ next(alive));
        Self { up_to_seven: polynomial(next).map(word), eight: eight.map(word) }
    }
}

impl Logic for AnyCounts {
    const GOES_BY_SUMS: bool = true;

    #[inline(always)]
    fn next<V: Lanes>(&self, [above, here, below]: [Sums<V>; 3], _: &mut Functions) -> V {
        #[inline(always)]
        fn by_cell<V: Lanes>(terms: &[u64], cells: V) -> V {
            V::splat(terms[0]) ^ (cells & V::splat(terms[1]))
        }
        #[inline(always)]
        fn by_ones<V: Lanes>(terms: &[u64], cells: V, ones: V) -> V {
            by_cell(terms, cells) ^ (ones & by_cell(&terms[2..], cells))
        }
        let (ones, carry) = add(above.three[0], below.three[0], here.sides[0]);
        let (odd_twos, four) = add(above.three[1], below.three[1], here.sides[1]);
        let (twos, other_four) = (odd_twos ^ carry, odd_twos & carry);
        let (terms, cells) = (&self.up_to_seven, here.cells);
        let low = by_ones(terms, cells, ones) ^ (twos & by_ones(&terms[4..], cells, ones));
        let high = by_ones(&terms[8..], cells, ones) ^ (twos & by_ones(&terms[12..], cells, ones));
        low ^ ((four ^ other_four) & high) ^ (four & other_four & by_cell(&self.eight, cells))
    }
}
