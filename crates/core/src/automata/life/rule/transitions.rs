//! A two-state rule as a plain table: the next state for each three by three square.

use crate::base::Lattice;

/// The cells of a square as bits, in reading order from the highest: NW is 256, and SE is 1.
pub(in crate::automata::life) type Square = usize;

pub(super) const CENTRE: Square = 0b000_010_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::automata::life) enum Neighbours {
    Moore,
    VonNeumann,
    /// Moore's neighbours without the north-east and the south-west.
    Hexagonal,
    /// Every other hexagonal neighbour: north, west and south-east.
    Tripod,
}

impl Neighbours {
    pub(in crate::automata::life) fn mask(self) -> Square {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
            Self::Tripod => 0b010_100_001,
        }
    }

    pub(in crate::automata::life) fn count(self) -> u32 {
        self.mask().count_ones()
    }

    pub(super) fn lattice(self) -> Lattice {
        match self {
            Self::Moore | Self::VonNeumann => Lattice::Square,
            Self::Hexagonal | Self::Tripod => Lattice::Hexagonal,
        }
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
            Self::Tripod => "HT",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::automata::life) struct Transitions([u64; 8]);

impl Transitions {
    pub(super) const FULL: Square = 511;

    pub(in crate::automata::life) fn from_fn(next: impl Fn(Square) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).fold(0, |bits, bit| bits | u64::from(next(64 * word + bit)) << bit)
        }))
    }

    /// Builds the table from a function of whether a cell is alive and of its live neighbour count.
    pub(in crate::automata::life) fn by_count(
        neighbours: Neighbours,
        next: impl Fn(bool, u32) -> bool,
    ) -> Self {
        Self::from_fn(|square| {
            next(square & CENTRE != 0, (square & neighbours.mask()).count_ones())
        })
    }

    pub(in crate::automata::life) fn next(&self, square: Square) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    /// The next state for one arrangement of `count` neighbours, which stands for all of them if
    /// the rule goes by counts.
    pub(in crate::automata::life) fn next_by_count(&self, alive: bool, count: u32) -> bool {
        let ring = (1 << count) - 1;
        self.next((ring >> 4) << 5 | ring & 0b1111 | if alive { CENTRE } else { 0 })
    }

    /// The tables for a step from an even and from an odd generation.
    ///
    /// With B0 the background comes alive, so what is stored is where cells differ from it. It
    /// either stays alive, or comes and goes. Either way, an empty board then stays empty.
    pub(in crate::automata::life) fn phases(&self) -> [Self; 2] {
        let inverted = |square| self.next(square ^ Self::FULL);
        match (self.next(0), self.next(Self::FULL)) {
            (false, _) => [*self; 2],
            (true, true) => [Self::from_fn(|square| !inverted(square)); 2],
            (true, false) => [Self::from_fn(|square| !self.next(square)), Self::from_fn(inverted)],
        }
    }
}
