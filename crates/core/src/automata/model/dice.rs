//! A model's chance. A number depends only on the seed, the step, the place in the text and the
//! cell, so neither threads nor the order of the work can change a run.

use super::program::Site;
use crate::base::Generation;
use crate::base::random::{Random, scrambled};

#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

impl Dice {
    /// The dice for the step that starts from this generation.
    pub(super) fn of_step(seed: u64, generation: Generation) -> Self {
        Self::of_start(seed).other(generation as u64).other((generation >> 64) as u64)
    }

    pub(super) fn of_start(seed: u64) -> Self {
        Self(seed).other(0)
    }

    /// Derives unrelated dice for each `purpose`.
    pub(super) fn other(self, purpose: u64) -> Self {
        Self(scrambled(self.0.wrapping_add(scrambled(!purpose))))
    }

    /// An ordinary random stream, for work that is done in one fixed order anyway.
    pub(super) fn stream(self) -> Random {
        Random::new(self.0)
    }

    /// Chris Wellons's `triple32` hash, with a key mixed in twice. It needs only 32-bit lanes.
    #[inline(always)]
    pub(super) fn bits(self, site: Site, cell: u32) -> u32 {
        let bits = cell.wrapping_add(self.0 as u32);
        let bits = (bits ^ bits >> 17).wrapping_mul(0xed5a_d4bb);
        let bits = bits ^ ((self.0 >> 32) as u32).wrapping_add(site.wrapping_mul(0x9e37_79b9));
        let bits = (bits ^ bits >> 11).wrapping_mul(0xac4c_1b51);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x3184_8bab);
        bits ^ bits >> 14
    }

    /// A number from 0 to below 1. Near 0 it is fine enough for one chance in a billion.
    #[inline(always)]
    pub(super) fn fraction(self, site: Site, cell: u32) -> f32 {
        const BELOW_ONE: f32 = 1_f32.next_down();
        let fraction = (self.bits(site, cell) >> 1) as i32 as f32 / 2_147_483_648.0;
        if fraction < BELOW_ONE { fraction } else { BELOW_ONE }
    }

    #[inline(always)]
    pub(super) fn below(self, bound: usize, site: Site, cell: u32) -> usize {
        ((u64::from(self.bits(site, cell)) * bound as u64) >> 32) as usize
    }
}
