//! A square of 32 by 32 cells in four vectors. Lane `l` of vector `v` holds row `4l + v`, so the
//! rows above and below nearly always lie in the same lane of another vector.

use super::{Kernel, LANES, Pass, Strip};
use crate::base::cells::tree::{Block, LEAF_SIDE};
use crate::base::lanes::Four;

/// Four rows in each word.
#[inline(always)]
pub(in crate::automata::life) fn words(block: &Block) -> [u64; 4] {
    std::array::from_fn(|word| {
        (0..4).fold(0, |rows, row| rows | u64::from(block[4 * word + row]) << (16 * row))
    })
}

/// The even and the odd pairs of rows of a leaf above another, a pair in each lane.
#[inline(always)]
fn pairs<V: Four>(upper: &Block, lower: &Block) -> [V; 2] {
    let ([a, b, c, d], [e, f, g, h]) = (words(upper), words(lower));
    let (first, second, low) =
        (V::load(&[a, c, e, g]), V::load(&[b, d, f, h]), V::splat(0xffff_ffff));
    [(first & low) | second.shift_left(32), first.shift_right(32) | second.and_not(low)]
}

/// From the north-west, north-east, south-west and south-east leaves.
#[inline(always)]
pub(super) fn pack<V: Four>([nw, ne, sw, se]: [&Block; 4]) -> [V; 4] {
    let (west, east, low) = (pairs::<V>(nw, sw), pairs::<V>(ne, se), V::splat(0xffff_0000_ffff));
    [
        (west[0] & low) | (east[0] & low).shift_left(16),
        (west[0].shift_right(16) & low) | east[0].and_not(low),
        (west[1] & low) | (east[1] & low).shift_left(16),
        (west[1].shift_right(16) & low) | east[1].and_not(low),
    ]
}

/// The 16 by 16 cells in the middle.
#[inline(always)]
pub(super) fn middle<V: Four>(rows: [V; 4]) -> Block {
    let low = V::splat(0xffff_0000_ffff);
    let mut pairs = [[0; 4]; 2];
    for (pair, rows) in pairs.iter_mut().zip(rows.as_chunks::<2>().0) {
        ((rows[0].shift_right(8) & low) | rows[1].shift_left(8).and_not(low)).store(pair);
    }
    std::array::from_fn(|y| {
        (pairs[y / 2 % 2][1 + y / 8] >> (32 * (y / 4 % 2) + 16 * (y % 2))) as u16
    })
}

/// Row `y` of one plane of the square.
#[inline(always)]
pub(super) fn row(leaves: [&[Block]; 4], plane: usize, y: usize) -> u64 {
    let half = |side: usize| u64::from(leaves[y / LEAF_SIDE * 2 + side][plane][y % LEAF_SIDE]);
    half(0) | half(1) << LEAF_SIDE
}

/// The middle of one plane, given its rows.
#[inline(always)]
pub(super) fn middle_of(mut row: impl FnMut(usize) -> u64) -> Block {
    std::array::from_fn(|y| (row(y + LEAF_SIDE / 2) >> (LEAF_SIDE / 2)) as u16)
}

/// For a kernel with no quicker way. Each column of a strip takes a band of rows, with one more
/// above and below, which are fetched from the next bands before each generation.
pub(super) fn advance_as_strip(
    kernel: &(impl Kernel + ?Sized),
    leaves: [&[Block]; 4],
    pass: Pass,
    middle: &mut [Block],
) {
    const BAND: usize = 2 * LEAF_SIDE / LANES;
    let mut strip = Strip::default();
    strip.reshape(middle.len(), BAND + 2);
    for plane in 0..middle.len() {
        for (y, words) in strip.plane(plane)[..BAND].iter_mut().enumerate() {
            words.0 = std::array::from_fn(|lane| row(leaves, plane, lane * BAND + y));
        }
    }
    for step in pass.steps() {
        for plane in 0..middle.len() {
            let rows = strip.plane(plane);
            let (first, last) = (rows[0].0, rows[BAND - 1].0);
            rows.copy_within(..BAND, 1);
            rows[0].0[1..].copy_from_slice(&last[..LANES - 1]);
            rows[BAND + 1].0[..LANES - 1].copy_from_slice(&first[1..]);
        }
        kernel.advance_strip(&mut strip, step);
    }
    for (plane, block) in middle.iter_mut().enumerate() {
        let rows = strip.plane(plane);
        *block = middle_of(|y| rows[y % BAND].0[y / BAND]);
    }
}
