//! Chance that depends only on the seed, the step and the place, so that no stream has to be saved.

use super::material::{Chance, Material, Outcome};
use crate::base::Generation;
use crate::base::random::scrambled;

#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64, generation: Generation) -> Self {
        Self(seed).at((generation >> 64) as usize).at_word(generation as u64)
    }

    /// Dice of their own for a cell, a row or any other numbered thing.
    pub(super) fn at(self, place: usize) -> Self {
        self.at_word(place as u64)
    }

    fn at_word(self, word: u64) -> Self {
        Self(scrambled(self.0.wrapping_add(word.wrapping_add(1).wrapping_mul(MULTIPLIER))))
    }

    /// A number from 0 up to, but not including, `bound`.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        // The high half of a linear congruential step is plenty for the few throws of one turn.
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(1);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// A number from `-most` to `most`.
    pub(super) fn around(&mut self, most: u32) -> i32 {
        self.below(2 * most + 1) as i32 - most as i32
    }

    pub(super) fn sign(&mut self) -> i8 {
        2 * self.below(2) as i8 - 1
    }

    pub(super) fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    #[inline(always)]
    pub(super) fn happens(&mut self, chance: Chance) -> bool {
        self.below(Chance::WHOLE) < chance.0
    }

    pub(super) fn choose(&mut self, outcome: &Outcome) -> Material {
        let mut throw = self.below(Chance::WHOLE);
        for &(material, Chance(parts)) in &outcome.rare {
            match throw.checked_sub(parts) {
                Some(rest) => throw = rest,
                None => return material,
            }
        }
        outcome.usual
    }
}

/// The constant comes from Steele and Vigna's tables.
const MULTIPLIER: u64 = 0xd134_2543_de82_ef95;
