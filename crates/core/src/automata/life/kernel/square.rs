//! A square of 32 by 32 cells in four vectors. Lane `l` of vector `v` holds row `4l + v`, so the
//! rows above and below nearly always lie in the same lane of another vector.

use super::batch::Plane;
use crate::base::lanes::Four;

/// One bit plane of a square, in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(in crate::automata::life) struct Packed(pub(super) [[u64; 4]; 4]);

impl Packed {
    #[inline(always)]
    pub(super) fn of<V: Four>([nw, ne, sw, se]: [&[Plane]; 4], plane: usize) -> Self {
        let mut packed = Self::default();
        packed.store(pack::<V>([&nw[plane], &ne[plane], &sw[plane], &se[plane]]));
        packed
    }

    #[inline(always)]
    pub(super) fn load<V: Four>(&self) -> [V; 4] {
        [V::load(&self.0[0]), V::load(&self.0[1]), V::load(&self.0[2]), V::load(&self.0[3])]
    }

    #[inline(always)]
    pub(super) fn store<V: Four>(&mut self, rows: [V; 4]) {
        for (words, row) in self.0.iter_mut().zip(rows) {
            row.store(words);
        }
    }
}

/// The even and the odd pairs of rows of a leaf above another, a pair in each lane.
#[inline(always)]
fn pairs<V: Four>(&[a, b, c, d]: &Plane, &[e, f, g, h]: &Plane) -> [V; 2] {
    let (first, second, low) =
        (V::load(&[a, c, e, g]), V::load(&[b, d, f, h]), V::splat(0xffff_ffff));
    [(first & low) | second.shift_left(32), first.shift_right(32) | second.and_not(low)]
}

/// Packs the north-west, north-east, south-west and south-east leaves into four vectors.
#[inline(always)]
pub(super) fn pack<V: Four>([nw, ne, sw, se]: [&Plane; 4]) -> [V; 4] {
    let (west, east, low) = (pairs::<V>(nw, sw), pairs::<V>(ne, se), V::splat(0xffff_0000_ffff));
    [
        (west[0] & low) | (east[0] & low).shift_left(16),
        (west[0].shift_right(16) & low) | east[0].and_not(low),
        (west[1] & low) | (east[1] & low).shift_left(16),
        (west[1].shift_right(16) & low) | east[1].and_not(low),
    ]
}

/// Unpacks the 16 by 16 cells in the middle of a square.
#[inline(always)]
pub(super) fn middle<V: Four>(rows: [V; 4]) -> Plane {
    let low = V::splat(0xffff_0000_ffff);
    let mut pairs = [[0; 4]; 2];
    for (pair, rows) in pairs.iter_mut().zip(rows.as_chunks::<2>().0) {
        ((rows[0].shift_right(8) & low) | rows[1].shift_left(8).and_not(low)).store(pair);
    }
    let half = |pair: usize, word: usize| pairs[pair][1 + word / 2] >> (32 * (word % 2));
    std::array::from_fn(|word| half(0, word) & 0xffff_ffff | half(1, word) << 32)
}
