//! Square patches of cells in words, as HashLife's leaves and the tiles of a costly rule hold them.

use crate::base::cells::tree::{Block, LEAF_LEVEL, LEAF_SIDE, Planes};

/// How the cells of a patch lie in its words: plane after plane, each in reading order.
#[derive(Clone, Copy)]
pub(in crate::automata::life) struct Packing {
    /// A patch has a side of 2^`level` cells: 4, 8 or 16.
    pub(in crate::automata::life) level: u32,
    pub(in crate::automata::life) planes: usize,
}

/// A word of a [`Block`] holds this many of its rows.
const ROWS: usize = 4;

impl Packing {
    pub(in crate::automata::life) fn side(self) -> usize {
        1 << self.level
    }

    /// The number of words in a patch.
    pub(in crate::automata::life) fn words(self) -> usize {
        (self.planes << (2 * self.level)).div_ceil(64)
    }

    /// Reads 16 by 16 cells. `start_of` says where the patch of a column and row begins.
    #[inline]
    pub(in crate::automata::life) fn unpack(
        self,
        words: &[u64],
        start_of: impl Fn(usize, usize) -> usize,
    ) -> Planes {
        // With a constant level, every shift and mask is a constant too.
        match self.level {
            2 => Self { level: 2, ..self }.unpack_inlined(words, start_of),
            3 => Self { level: 3, ..self }.unpack_inlined(words, start_of),
            _ => Self { level: LEAF_LEVEL, ..self }.unpack_inlined(words, start_of),
        }
    }

    #[inline(always)]
    fn unpack_inlined(self, words: &[u64], start_of: impl Fn(usize, usize) -> usize) -> Planes {
        let (side, [rows, pairs, piece]) = (self.side(), self.masks());
        let mut planes = Planes::default();
        for (plane, block) in planes[..self.planes].iter_mut().enumerate() {
            for (band, block) in block.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
                let (y, bit) = self.place_of(plane, band);
                let cells = (0..LEAF_SIDE >> self.level).fold(0, |cells, x| {
                    let bits = words[start_of(x, y) + bit / 64] >> (bit % 64) & piece;
                    let bits = (bits | bits << (32 - 2 * side)) & pairs;
                    cells | ((bits | bits << (16 - side)) & rows) << (x * side)
                });
                *block = std::array::from_fn(|row| (cells >> (16 * row)) as u16);
            }
        }
        planes
    }

    /// Writes 16 by 16 cells where [`Self::unpack`] reads them.
    #[inline]
    pub(in crate::automata::life) fn pack(
        self,
        planes: &[Block],
        words: &mut [u64],
        start_of: impl Fn(usize, usize) -> usize,
    ) {
        let (side, [rows, pairs, piece]) = (self.side(), self.masks());
        for (plane, block) in planes[..self.planes].iter().enumerate() {
            for (band, cells) in words_of(block).into_iter().enumerate() {
                let (y, bit) = self.place_of(plane, band);
                for x in 0..LEAF_SIDE >> self.level {
                    let bits = cells >> (x * side) & rows;
                    let bits = (bits | bits >> (16 - side)) & pairs;
                    let bits = (bits | bits >> (32 - 2 * side)) & piece;
                    let word = &mut words[start_of(x, y) + bit / 64];
                    *word = *word & !(piece << (bit % 64)) | bits << (bit % 64);
                }
            }
        }
    }

    /// The row of patches that holds a band of four rows, and the band's first bit in each.
    #[inline(always)]
    fn place_of(self, plane: usize, band: usize) -> (usize, usize) {
        let y = band * ROWS;
        (y >> self.level, ((plane << self.level) + y % self.side()) << self.level)
    }

    /// The bits of a patch's four rows: as far apart as in a block, in pairs, and all together.
    #[inline(always)]
    fn masks(self) -> [u64; 3] {
        let lowest = |rows: usize| u64::MAX >> (64 - rows * self.side());
        [lowest(1) * 0x0001_0001_0001_0001, lowest(2) * 0x0000_0001_0000_0001, lowest(ROWS)]
    }

    /// The level of HashLife's leaves. Those of a costly rule are small, to be reused more often.
    pub(in crate::automata::life) fn leaf_level(self) -> u32 {
        self.level.max(LEAF_LEVEL - 1)
    }

    /// The number of words in one of HashLife's leaves, whose patches are in reading order.
    pub(in crate::automata::life) fn leaf_words(self) -> usize {
        self.words() << (2 * (self.leaf_level() - self.level))
    }
}

/// Packs a block into words of four rows each.
#[inline(always)]
pub(in crate::automata::life) fn words_of(block: &Block) -> [u64; 4] {
    std::array::from_fn(|word| {
        (0..ROWS).fold(0, |rows, row| rows | u64::from(block[ROWS * word + row]) << (16 * row))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn each_cell_is_packed_at_its_place_in_its_patch_and_comes_back() {
        let mut random = Random::new(1);
        for (level, planes) in [(2, 1), (2, 3), (2, 8), (3, 1), (4, 1), (4, 5)] {
            let (packing, mut cells) = (Packing { level, planes }, Planes::default());
            cells[..planes].as_flattened_mut().fill_with(|| random.below(1 << 16) as u16);
            let (side, mut words) = (packing.side(), [u64::MAX; 32]);
            let start_of = |x: usize, y: usize| (y * LEAF_SIDE / side + x) * packing.words();
            packing.pack(&cells, &mut words, start_of);
            for (plane, x, y) in (0..planes * 256).map(|it| (it / 256, it % 16, it / 16 % 16)) {
                let bit = (plane * side + y % side) * side + x % side;
                let word = words[start_of(x / side, y / side) + bit / 64];
                assert_eq!(word >> (bit % 64) & 1, u64::from(cells[plane][y] >> x & 1));
            }
            assert_eq!(packing.unpack(&words, start_of), cells);
        }
    }
}
