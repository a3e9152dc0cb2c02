//! Rules that go by the number of live neighbours. Counts are added bit by bit with logic gates,
//! so one instruction works on as many cells as a vector has bits.

use std::sync::Arc;

use super::lanes::{Four, Job, Lanes};
use super::{InstructionSet, Kernel, LANES, Row, Strip, square};
use crate::life::rule::Rule;
use crate::pattern::tree::Block;

pub(super) fn kernel(rule: &Rule, instructions: InstructionSet) -> Arc<dyn Kernel> {
    if *rule == Rule::LIFE {
        Arc::new(Totalistic { logic: Conway, instructions })
    } else {
        Arc::new(Totalistic { logic: AnyCounts::new(rule), instructions })
    }
}

/// A row and its sums along the row. They are made once, and serve three rows of output.
#[derive(Clone, Copy)]
struct Sums<V> {
    cells: V,
    /// West and east, as the ones and the twos of their count.
    sides: [V; 2],
    /// West, the cell and east.
    three: [V; 2],
}

impl<V: Lanes> Sums<V> {
    #[inline(always)]
    fn of(cells: V) -> Self {
        let (west, east) = (cells.west(), cells.east());
        let sides = [west ^ east, west & east];
        let three = [sides[0] ^ cells, sides[1] | (sides[0] & cells)];
        Self { cells, sides, three }
    }
}

/// The sum and the carry.
#[inline(always)]
fn add<V: Lanes>(a: V, b: V, c: V) -> (V, V) {
    let odd = a ^ b;
    (odd ^ c, (a & b) | (odd & c))
}

trait Logic: Send + Sync {
    fn next<V: Lanes>(&self, above: Sums<V>, here: Sums<V>, below: Sums<V>) -> V;
}

/// B3/S23, in 19 operations with the sums.
struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<V: Lanes>(&self, above: Sums<V>, here: Sums<V>, below: Sums<V>) -> V {
        let (ones, carry) = add(above.three[0], below.three[0], here.sides[0]);
        // There are two or three neighbours if exactly one of the four twos is set.
        let (a, b, c, d) = (above.three[1], below.three[1], here.sides[1], carry);
        let two_or_three = (a ^ b).and_not(c | d) | (c ^ d).and_not(a | b);
        two_or_three & (ones | here.cells)
    }
}

/// Any birth and survival counts, as a polynomial in the cell and the bits of its count, with
/// `^` for addition. Each coefficient is all ones or all zeros.
struct AnyCounts {
    /// Bit 0 of the index stands for the cell, and the next three for the count up to 7.
    up_to_seven: [u64; 16],
    /// A count of 8 has its low bits at 0, so it only needs a correction to the count 0.
    eight: [u64; 2],
}

impl AnyCounts {
    fn new(rule: &Rule) -> Self {
        let next = |alive, count| if rule.next(alive, count) { u64::MAX } else { 0 };
        let mut up_to_seven: [u64; 16] =
            std::array::from_fn(|index| next(index & 1 == 1, index / 2));
        for bit in [1, 2, 4, 8] {
            for index in (0..16).filter(|index| index & bit != 0) {
                up_to_seven[index] ^= up_to_seven[index ^ bit];
            }
        }
        let [dead, alive] = [false, true].map(|alive| next(alive, 8) ^ next(alive, 0));
        Self { up_to_seven, eight: [dead, dead ^ alive] }
    }
}

impl Logic for AnyCounts {
    #[inline(always)]
    fn next<V: Lanes>(&self, above: Sums<V>, here: Sums<V>, below: Sums<V>) -> V {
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

struct Totalistic<L> {
    logic: L,
    instructions: InstructionSet,
}

impl<L: Logic> Kernel for Totalistic<L> {
    fn advance_strip(&self, strip: &mut Strip, generations: usize) {
        self.instructions.run(StripJob { logic: &self.logic, rows: strip.plane(0), generations });
    }

    fn advance_square(&self, leaves: [&[Block]; 4], generations: usize, middle: &mut [Block]) {
        let leaves = leaves.map(|planes| &planes[0]);
        middle[0] = self.instructions.run(SquareJob { logic: &self.logic, leaves, generations });
    }
}

struct StripJob<'a, L> {
    logic: &'a L,
    rows: &'a mut [Row],
    generations: usize,
}

const UNROLLED: usize = 6;

/// Takes in row `y + 2`, and puts the next generation of row `y + 1` in row `y`.
#[inline(always)]
fn advance_row<V: Lanes>(
    logic: &impl Logic,
    rows: &mut [Row],
    y: usize,
    lane: usize,
    above: &mut Sums<V>,
    here: &mut Sums<V>,
) {
    let below = Sums::of(V::load(&rows[y + 2].0[lane..]));
    logic.next(*above, *here, below).store(&mut rows[y].0[lane..]);
    (*above, *here) = (*here, below);
}

impl<L: Logic> Job for StripJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let rows = &mut *self.rows;
        for generation in 0..self.generations {
            let height = rows.len() - 2 * generation;
            let rows = &mut rows[..height];
            for lane in (0..LANES).step_by(V::WORDS) {
                let mut above = Sums::of(V::load(&rows[0].0[lane..]));
                let mut here = Sums::of(V::load(&rows[1].0[lane..]));
                let mut y = 0;
                // Several rows to a round, so that the sums change registers and need not be moved.
                while let Some(rows) = rows[y..].first_chunk_mut::<{ UNROLLED + 2 }>() {
                    for y in 0..UNROLLED {
                        advance_row(self.logic, rows, y, lane, &mut above, &mut here);
                    }
                    y += UNROLLED;
                }
                for y in y..height - 2 {
                    advance_row(self.logic, rows, y, lane, &mut above, &mut here);
                }
            }
        }
    }
}

struct SquareJob<'a, L> {
    logic: &'a L,
    leaves: [&'a Block; 4],
    generations: usize,
}

impl<L: Logic> Job for SquareJob<'_, L> {
    type Output = Block;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Block {
        let mut rows = square::pack::<V::Four>(self.leaves);
        for _ in 0..self.generations {
            let [a, b, c, d] =
                [Sums::of(rows[0]), Sums::of(rows[1]), Sums::of(rows[2]), Sums::of(rows[3])];
            let above =
                Sums { three: [d.three[0].previous_lanes(), d.three[1].previous_lanes()], ..d };
            let below = Sums { three: [a.three[0].next_lanes(), a.three[1].next_lanes()], ..a };
            let logic = self.logic;
            rows = [
                logic.next(above, a, b),
                logic.next(a, b, c),
                logic.next(b, c, d),
                logic.next(c, d, below),
            ];
        }
        square::middle(rows)
    }
}
