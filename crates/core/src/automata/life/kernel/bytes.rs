//! Eight cells as the bits of a byte, and as the bytes of a word.

pub(super) const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// Moves bit `n` to the lowest bit of byte `n`.
#[inline(always)]
pub(super) fn spread(bits: u8) -> u64 {
    static SPREAD: [u64; 256] = {
        let (mut spread, mut bits) = ([0; 256], 1);
        while bits < 256 {
            spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        spread
    };
    SPREAD[usize::from(bits)]
}

/// Collects the lowest bit of each byte. The product gathers them in its highest byte.
#[inline(always)]
pub(super) fn gather(bytes: u64) -> u8 {
    ((bytes & LOWEST_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
