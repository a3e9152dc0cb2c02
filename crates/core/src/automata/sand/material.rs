//! The properties that a material has. `table` gives their values for each material.

use super::table::NATURES;
use crate::base::{Colour, State};
use crate::interface::StateInfo;

/// What a cell holds. Files store these numbers. A [cell](super::cell::Cell) has room for no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Material {
    Empty, Sand, Water, Stone, Wood, Plant, Oil, Fire, Smoke, Steam, Lava, Ice, Spout, Ember, Shoot,
    Glass, Powder, Gas, Firework, Acid, Salt, Snow, Seed, Ash, Metal, Spark, Ant, Spider, Soil,
    Brine, Rock, Rocket,
}

use Material::*;

/// A bit for each material.
pub(super) type Set = u32;

pub(super) const fn set_of(materials: &[Material]) -> Set {
    match materials {
        [] => 0,
        [first, rest @ ..] => first.bit() | set_of(rest),
    }
}

/// The materials of which something is true, worked out by the compiler.
macro_rules! set_where {
    (|$material:ident| $condition:expr) => {{
        let (mut set, mut nth) = (0, 0);
        while nth < Material::COUNT {
            let $material = Material::ALL[nth];
            set |= if $condition { $material.bit() } else { 0 };
            nth += 1;
        }
        set
    }};
}

/// An array with a value for each material, worked out by the compiler.
macro_rules! for_each {
    (|$material:ident| $value:expr) => {{
        let (mut values, mut nth) = ([0; Material::COUNT], 0);
        while nth < Material::COUNT {
            let $material = Material::ALL[nth];
            values[nth] = $value;
            nth += 1;
        }
        values
    }};
}

pub(super) struct Nature {
    pub(super) name: &'static str,
    pub(super) glyph: char,
    /// The palette's description. A material with none is a by-product, and is not in the palette.
    pub(super) about: &'static str,
    pub(super) look: Look,
    /// A gradient, from which the `look` picks.
    pub(super) colours: &'static [u32],
    /// How much the material clouds, and how much it lights, what is around it.
    pub(super) haze: f32,
    pub(super) light: f32,
    pub(super) motion: Motion,
    /// A grain pushes aside only what is loose and lighter.
    pub(super) weight: u8,
    pub(super) heat: Heat,
    /// The degrees above and below which it changes.
    pub(super) hot: Option<(i16, Becomes)>,
    pub(super) cold: Option<(i16, Becomes)>,
    /// The force with which it explodes when it gets hot, or 0.
    pub(super) blast: u8,
    /// About how many steps it lasts, and what it then becomes.
    pub(super) life: Option<(u32, Becomes)>,
    pub(super) meets: &'static [Reaction],
}

/// What decides a grain's place in its material's gradient.
#[derive(Clone, Copy)]
pub(super) enum Look {
    /// The grain's own shade decides.
    Grainy,
    /// Slow waves, the grain's depth and its speed decide.
    Clear,
    /// Slow waves and the grain's heat decide.
    Molten,
    /// Slanting bands of light decide.
    Polished,
    /// The grain's age decides, with a flicker.
    Fading,
}

#[derive(Clone, Copy)]
pub(super) enum Motion {
    Fixed,
    /// Stays put until it loses its support.
    Solid,
    /// Falls at up to so many eighths of a cell a step, and piles at an angle.
    Piles(i8),
    /// Falls, and finds its level. The pace goes from 1, which creeps, to 8.
    Flows(u8),
    /// Rises by up to so many cells in a turn.
    Rises(u8),
    /// Keeps the speed that it was given, and hardly falls.
    Flies,
    /// Climbs at full speed.
    Soars,
    /// Walks on whatever it can hold on to.
    Crawls,
}

#[derive(Clone, Copy)]
pub(super) struct Heat {
    /// The temperature in degrees that a grain starts at, and returns to.
    pub(super) rest: i16,
    /// A grain is half way back to `rest` after about so many exchanges. It is a power of two.
    pub(super) recovery: u16,
    /// The 32nds of a difference that pass in an exchange. The lower of two materials counts.
    pub(super) contact: u8,
    /// How many cells an exchange carries within the material.
    pub(super) reach: u8,
}

/// One grain in so many becomes the first material, and the others become the second.
#[derive(Clone, Copy)]
pub(super) struct Becomes(pub(super) u32, pub(super) Material, pub(super) Material);

/// The neighbours it needs, what the grain and the neighbour become, and about how many steps pass.
pub(super) type Reaction = (Set, [Material; 2], u32);

pub(super) const ROOM: i16 = 20;

// A file's state is looked up in the list, and written from the enum.
const _: () = assert!(set_where!(|it| Material::ALL[it as usize] as u8 == it as u8) == Set::MAX);

impl Material {
    pub(super) const COUNT: usize = 32;
    #[rustfmt::skip]
    pub(super) const ALL: [Self; Self::COUNT] = [
        Empty, Sand, Water, Stone, Wood, Plant, Oil, Fire, Smoke, Steam, Lava, Ice, Spout, Ember, Shoot,
        Glass, Powder, Gas, Firework, Acid, Salt, Snow, Seed, Ash, Metal, Spark, Ant, Spider, Soil,
        Brine, Rock, Rocket,
    ];

    /// What a grain can fly through at speed.
    pub(super) const AIR: Set = Empty.bit()
        | set_where!(|it| matches!(it.nature().motion, Motion::Rises(_) | Motion::Flies));
    pub(super) const LOOSE: Set =
        set_where!(|it| !matches!(it.nature().motion, Motion::Fixed | Motion::Solid));
    pub(super) const SOLIDS: Set = set_where!(|it| matches!(it.nature().motion, Motion::Solid));
    pub(super) const POWDERS: Set = set_where!(|it| matches!(it.nature().motion, Motion::Piles(_)));
    pub(super) const LIQUIDS: Set = set_where!(|it| matches!(it.nature().motion, Motion::Flows(_)));
    pub(super) const WALLS: Set = set_of(&[Stone, Spout]);
    /// What a flame clings to, and what the brush sets alight.
    pub(super) const FUEL: Set = set_of(&[Wood, Plant, Oil, Seed, Powder, Firework]);
    pub(super) const CREATURES: Set = set_where!(|it| matches!(it.nature().motion, Motion::Crawls));
    pub(super) const CONDUCTORS: Set = set_where!(|it| it.nature().heat.contact > 0);
    pub(super) const HAZY: Set = set_where!(|it| it.nature().haze > 0.0);
    pub(super) const SHINING: Set = set_where!(|it| it.nature().light > 0.0);
    /// Vapours come in great clouds and show only as haze, so they take a turn at every other step.
    pub(super) const VAPOURS: Set = set_of(&[Smoke, Steam]);
    /// The materials that have something to do at every step.
    pub(super) const RESTLESS: Set =
        set_of(&[Spout, Shoot]) | Self::CREATURES | set_where!(|it| it.nature().life.is_some());
    /// The materials that may hold a colour in place of an age.
    pub(super) const TINTED: Set = set_of(&[Sand, Glass, Plant, Spout]);

    const LIGHTER: [Set; Self::COUNT] = for_each!(|own| set_where!(|it| {
        it.is_in(Self::LOOSE | Empty.bit()) && it.nature().weight < own.nature().weight
    }));

    const PARTNERS: [Set; Self::COUNT] = for_each!(|own| {
        let (mut set, mut reactions) = (0, own.nature().meets);
        while let [first, rest @ ..] = reactions {
            (set, reactions) = (set | first.0, rest);
        }
        set
    });

    /// The neighbours that wake a grain at rest: at any step, and at one in which heat passes.
    pub(super) const WOKEN_BY: [[Set; Self::COUNT]; 2] = {
        let usual =
            for_each!(|it| it.partners() | if it.is_in(Self::LOOSE) { it.lighter() } else { 0 });
        let with_heat = for_each!(|it| usual[it as usize]
            | !it.bit()
                & match it.nature().heat.rest {
                    ROOM => 0,
                    ..ROOM => Self::LIQUIDS,
                    _ => Self::CONDUCTORS,
                });
        [usual, with_heat]
    };

    #[inline(always)]
    pub(super) const fn nature(self) -> &'static Nature {
        &NATURES[self as usize]
    }

    pub(super) fn of(state: State) -> Option<Self> {
        Self::ALL.get(usize::from(state)).copied()
    }

    /// The material's bit in a [`Set`].
    #[inline(always)]
    pub(super) const fn bit(self) -> Set {
        1 << self as u32
    }

    #[inline(always)]
    pub(super) const fn is_in(self, set: Set) -> bool {
        set & self.bit() != 0
    }

    #[inline(always)]
    pub(super) fn is_air(self) -> bool {
        self.is_in(Self::AIR)
    }

    /// The materials that it pushes aside.
    #[inline(always)]
    pub(super) const fn lighter(self) -> Set {
        Self::LIGHTER[self as usize]
    }

    /// The materials that it reacts with.
    #[inline(always)]
    pub(super) const fn partners(self) -> Set {
        Self::PARTNERS[self as usize]
    }

    pub(super) fn takes_colour(self) -> bool {
        matches!(self, Sand | Glass)
    }

    /// The colour at `place` along its gradient, from 0 to 1.
    pub(super) fn colour(self, place: f32) -> Colour {
        gradient(self.nature().colours, place)
    }

    /// A brush spares what has been built, unless it is to rub it out or to set it alight.
    fn pours_over(self) -> Set {
        match self {
            Empty => Set::MAX,
            Fire | Spark => Self::AIR | Self::FUEL,
            _ if self.is_in(Self::LOOSE) => Self::AIR,
            _ => Self::AIR | Self::LOOSE,
        }
    }

    pub(super) fn state_info(self) -> StateInfo {
        let Nature { name, glyph, look, about, motion, .. } = *self.nature();
        let usual = if matches!(look, Look::Clear) { 0.3 } else { 0.5 };
        StateInfo {
            is_material: self != Empty,
            takes_colour: self.takes_colour(),
            pours_over: self.pours_over(),
            pours_one_in: match motion {
                Motion::Crawls => 600,
                Motion::Flies => 40,
                _ if matches!(self, Seed | Snow | Firework) => 30,
                _ => 1,
            },
            falls: self.is_in(Self::POWDERS | Self::LIQUIDS),
            is_by_product: about.is_empty(),
            about,
            ..StateInfo::new(name, self.colour(usual), glyph)
        }
    }
}

pub(super) fn gradient(colours: &[u32], place: f32) -> Colour {
    let stop = |nth: usize| {
        let [_, channels @ ..] = colours[nth.min(colours.len() - 1)].to_be_bytes();
        Colour(channels)
    };
    let place = place * (colours.len() - 1) as f32;
    stop(place as usize).towards(stop(place as usize + 1), place.fract())
}
