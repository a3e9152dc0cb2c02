//! The two presets: their names, colours and numbers.

use super::creature::{Gait, Habits};
use super::{PREDATOR, PREY};
use crate::base::{Colour, Edges};
use crate::interface::{Amount, Figure, StateInfo};

/// The garden's two casts of creatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// The edges wrap, and a creature wanders to any empty neighbour.
    AuntsAndSpiders,
    /// There are walls, and a creature tries one direction only.
    AntsAndDoodlebugs,
}

pub(super) struct Spec {
    pub(super) rule: &'static str,
    pub(super) edges: Edges,
    pub(super) prey: Habits,
    pub(super) predator: Habits,
    /// The shares of a random start. Here and below, the prey comes first.
    pub(super) start: [Amount; 2],
    pub(super) starts_at_mixed_ages: bool,
    pub(super) species: [&'static str; 2],
    /// The prey's breed time, and the predator's breed and starve times.
    pub(super) time_names: [&'static str; 3],
    /// Blue against orange, and far apart in lightness, to suit every kind of colour vision.
    colours: [Colour; 2],
    figures: [Figure; 2],
}

impl Preset {
    pub(super) const fn spec(self) -> &'static Spec {
        match self {
            Self::AuntsAndSpiders => &AUNTS_AND_SPIDERS,
            Self::AntsAndDoodlebugs => &ANTS_AND_DOODLEBUGS,
        }
    }
}

const AUNTS_AND_SPIDERS: Spec = Spec {
    rule: "garden",
    edges: Edges::Wrap,
    prey: prey(Gait::AnyEmptyNeighbour, 3),
    predator: predator(Gait::AnyEmptyNeighbour, 12, 5),
    start: [Amount::Percent(25.0), Amount::Percent(5.0)],
    starts_at_mixed_ages: true,
    species: ["aunts", "spiders"],
    time_names: ["aunt-breed", "spider-breed", "spider-starve"],
    colours: [Colour([0x3d, 0x9b, 0xd9]), Colour([0xff, 0xb0, 0x3b])],
    figures: [Figure::Aunt, Figure::Spider],
};

const ANTS_AND_DOODLEBUGS: Spec = Spec {
    rule: "doodlebugs",
    edges: Edges::Walls,
    prey: prey(Gait::OneTry, 3),
    predator: predator(Gait::OneTry, 8, 3),
    start: [Amount::Percent(25.0), Amount::Percent(1.25)],
    starts_at_mixed_ages: false,
    species: ["ants", "doodlebugs"],
    time_names: ["ant-breed", "doodlebug-breed", "doodlebug-starve"],
    colours: [Colour([0x85, 0x86, 0xe8]), Colour([0xf7, 0xd9, 0x4c])],
    figures: [Figure::Ant, Figure::Beetle],
};

const fn prey(gait: Gait, breed_time: u8) -> Habits {
    Habits { state: PREY, gait, food: None, breed_time, starve_time: u8::MAX }
}

const fn predator(gait: Gait, breed_time: u8, starve_time: u8) -> Habits {
    Habits { state: PREDATOR, gait, food: Some(PREY), breed_time, starve_time }
}

impl Spec {
    pub(super) fn states(&self) -> Vec<StateInfo> {
        let species = |nth: usize, glyph| StateInfo {
            is_species: true,
            figure: Some(self.figures[nth]),
            ..StateInfo::new(self.species[nth], self.colours[nth], glyph)
        };
        vec![StateInfo::new("empty", Colour::EMPTY, ' '), species(0, '.'), species(1, '0')]
    }
}
