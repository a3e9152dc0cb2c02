//! The materials: how each looks, moves and ends.

/// What a cell holds. Files have these numbers, so a new material goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Material {
    Empty,
    Sand,
    Water,
    Stone,
    Wood,
    Plant,
    Oil,
    Fire,
    Smoke,
    Steam,
    Lava,
    Ice,
    Spout,
    Ember,
    Shoot,
    Glass,
}

use Material::*;

use crate::automaton::StateInfo;
use crate::base::{Colour, State};

pub(super) struct Nature {
    pub(super) name: &'static str,
    glyph: char,
    pub(super) look: Look,
    /// A gradient, from which the `look` picks.
    colours: &'static [u32],
    pub(super) motion: Motion,
    /// A grain pushes aside only what is lighter.
    pub(super) weight: u8,
    pub(super) life: Option<Lifetime>,
}

/// What decides a grain's place in its material's gradient.
#[derive(Clone, Copy)]
pub(super) enum Look {
    /// Its own shade.
    Grainy,
    /// Its speed.
    Foaming,
    /// Its shade, which swells and sinks with time.
    Glowing,
    /// Its age, with a flicker.
    Fading,
}

#[derive(Clone, Copy)]
pub(super) enum Motion {
    Fixed,
    /// Falls, and piles at an angle.
    Powder,
    /// Falls, and finds its level. The pace goes from 1, which creeps, to 8.
    Liquid {
        pace: u8,
    },
    /// Rises by up to so many cells a step.
    Gas {
        lift: u8,
    },
}

/// A grain lasts about so many steps. Then one in so many leaves something behind.
#[derive(Clone, Copy)]
pub(super) struct Lifetime {
    pub(super) steps: u32,
    pub(super) leaves: Material,
    pub(super) one_in: u32,
}

const SOLID: Nature = Nature {
    name: "",
    glyph: ' ',
    look: Look::Grainy,
    colours: &[],
    motion: Motion::Fixed,
    weight: u8::MAX,
    life: None,
};

impl Material {
    pub(super) const ALL: [Self; 16] = [
        Empty, Sand, Water, Stone, Wood, Plant, Oil, Fire, Smoke, Steam, Lava, Ice, Spout, Ember,
        Shoot, Glass,
    ];

    /// What a grain can fly through at speed.
    pub(super) const AIR: u32 = Empty.bit() | Fire.bit() | Smoke.bit() | Steam.bit();

    #[rustfmt::skip]
    pub(super) const fn nature(self) -> &'static Nature {
        match self {
            Empty => &Nature {
                name: "empty", glyph: '.', colours: &[0x191e27],
                weight: 0, ..SOLID
            },
            Sand => &Nature {
                name: "sand", glyph: ':', colours: &[0xcfa55e, 0xe6c27c, 0xf5dca0],
                motion: Motion::Powder, weight: 40, ..SOLID
            },
            Water => &Nature {
                name: "water", glyph: '~', colours: &[0x2670cc, 0x4a9fe8, 0xc4e8fc],
                look: Look::Foaming, motion: Motion::Liquid { pace: 8 }, weight: 20, ..SOLID
            },
            Stone => &Nature {
                name: "stone", glyph: '#', colours: &[0x5b616d, 0x727986],
                ..SOLID
            },
            Wood => &Nature {
                name: "wood", glyph: 'H', colours: &[0x6b4226, 0x8f5f38],
                ..SOLID
            },
            Plant => &Nature {
                name: "plant", glyph: '&', colours: &[0x237a3c, 0x3da34d, 0x6cc455],
                ..SOLID
            },
            Oil => &Nature {
                name: "oil", glyph: '%', colours: &[0x5c4468, 0x7d5f88, 0xb394b0],
                look: Look::Foaming, motion: Motion::Liquid { pace: 7 }, weight: 10, ..SOLID
            },
            Fire => &Nature {
                name: "fire", glyph: '^', colours: &[0xfff6c0, 0xffc93c, 0xff7f1f, 0xdc3c1c, 0x6a2220],
                look: Look::Fading, motion: Motion::Gas { lift: 3 }, weight: 2,
                life: Some(Lifetime { steps: 34, leaves: Smoke, one_in: 3 }),
            },
            Smoke => &Nature {
                name: "smoke", glyph: '"', colours: &[0x77757a, 0x585961, 0x2a2f38],
                look: Look::Fading, motion: Motion::Gas { lift: 2 }, weight: 1,
                life: Some(Lifetime { steps: 150, leaves: Empty, one_in: 1 }),
            },
            Steam => &Nature {
                name: "steam", glyph: '\'', colours: &[0xe4edf5, 0xa9bccd, 0x62788f],
                look: Look::Fading, motion: Motion::Gas { lift: 2 }, weight: 1,
                life: Some(Lifetime { steps: 300, leaves: Water, one_in: 2 }),
            },
            Lava => &Nature {
                name: "lava", glyph: '@', colours: &[0xd02e12, 0xf65a16, 0xffa42e],
                look: Look::Glowing, motion: Motion::Liquid { pace: 3 }, weight: 30, ..SOLID
            },
            Ice => &Nature {
                name: "ice", glyph: '*', colours: &[0xa8d8ee, 0xd8f2fc],
                ..SOLID
            },
            Spout => &Nature {
                name: "spout", glyph: 'T', colours: &[0xc257b8, 0xdc7ad0],
                ..SOLID
            },
            Ember => &Nature {
                name: "ember", glyph: 'x', colours: &[0xffb43c, 0xe8541c, 0x9c2a16, 0x3c2020],
                look: Look::Fading, life: Some(Lifetime { steps: 130, leaves: Fire, one_in: 1 }),
                ..SOLID
            },
            Shoot => &Nature {
                name: "shoot", glyph: 'i', colours: &[0xa4e060, 0xd0f58a],
                ..SOLID
            },
            Glass => &Nature {
                name: "glass", glyph: '=', colours: &[0x5c9c9c, 0x80bfb8],
                ..SOLID
            },
        }
    }

    pub(super) fn of(state: State) -> Option<Self> {
        Self::ALL.get(usize::from(state)).copied()
    }

    /// Its place in a set of materials.
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(super) fn is_air(self) -> bool {
        Self::AIR & self.bit() != 0
    }

    /// The set of the materials that it pushes aside.
    pub(super) fn lighter(self) -> u32 {
        const SETS: [u32; Material::ALL.len()] = {
            const COUNT: usize = Material::ALL.len();
            let (mut sets, mut pair) = ([0; COUNT], 0);
            while pair < COUNT * COUNT {
                let (own, other) = (Material::ALL[pair / COUNT], Material::ALL[pair % COUNT]);
                if own.is_loose() && own.nature().weight > other.nature().weight {
                    sets[own as usize] |= other.bit();
                }
                pair += 1;
            }
            sets
        };
        SETS[self as usize]
    }

    pub(super) const fn is_loose(self) -> bool {
        !matches!(self.nature().motion, Motion::Fixed)
    }

    pub(super) fn takes_colour(self) -> bool {
        self == Sand
    }

    /// The colour at `place` along its gradient, from 0 to 1.
    pub(super) fn colour(self, place: f32) -> Colour {
        let colours = self.nature().colours;
        let stop = |nth: usize| {
            let [_, channels @ ..] = colours[nth.min(colours.len() - 1)].to_be_bytes();
            Colour(channels)
        };
        let place = place * (colours.len() - 1) as f32;
        stop(place as usize).towards(stop(place as usize + 1), place.fract())
    }

    /// A brush spares what has been built, unless it is to rub it out or to set it alight.
    fn pours_over(self) -> u32 {
        let loose = Self::ALL.into_iter().filter(|other| other.is_loose()).map(Self::bit);
        match self {
            Empty => u32::MAX,
            Fire => Self::AIR | Wood.bit() | Plant.bit() | Oil.bit(),
            _ if self.is_loose() => Self::AIR,
            _ => Self::AIR | loose.sum::<u32>(),
        }
    }

    pub(super) fn state_info(self) -> StateInfo {
        let Nature { name, glyph, look, .. } = *self.nature();
        let usual = if matches!(look, Look::Foaming) { 0.15 } else { 0.5 };
        StateInfo {
            is_material: self != Empty,
            takes_colour: self.takes_colour(),
            pours_over: self.pours_over(),
            is_by_product: matches!(self, Smoke | Ember | Shoot | Glass),
            ..StateInfo::new(name, self.colour(usual), glyph)
        }
    }
}
