//! The materials, in the order of their numbers.

use super::material::Look::*;
use super::material::Material::{self, *};
use super::material::Motion::*;
use super::material::{Becomes, Heat, Nature, ROOM, set_of as any};

const USUAL: Nature = Nature {
    name: "",
    glyph: ' ',
    about: "",
    look: Grainy,
    colours: &[],
    haze: 0.0,
    light: 0.0,
    motion: Solid,
    weight: 50,
    heat: heat(ROOM, 1, 0, 0),
    hot: None,
    cold: None,
    blast: 0,
    life: None,
    meets: &[],
};

const fn heat(rest: i16, recovery: u16, contact: u8, reach: u8) -> Heat {
    Heat { rest, recovery, contact, reach }
}

const fn all(material: Material) -> Becomes {
    Becomes(1, material, material)
}

/// The palette's headings, and the materials under each.
pub(super) const GROUPS: [(&str, &[Material]); 5] = [
    ("powders", &[Sand, Salt, Snow, Ash]),
    ("liquids", &[Water, Oil, Lava, Acid]),
    ("solids", &[Stone, Wood, Ice, Soil, Glass, Metal, Spout]),
    ("fire", &[Fire, Spark, Gas, Steam, Powder, Firework]),
    ("life", &[Plant, Seed, Ant, Spider]),
];

const FALLS: i8 = 60;
const WET: u32 = any(&[Water, Brine]);

#[rustfmt::skip]
pub(super) static NATURES: [Nature; Material::COUNT] = [
    Nature {
        name: "empty", glyph: '.', about: "Rubs out anything.", colours: &[0x191e27],
        motion: Fixed, weight: 0, ..USUAL
    },
    Nature {
        name: "sand", glyph: ':', about: "Piles up, in any colour. Lava melts it to glass.", colours: &[0xcfa55e, 0xe6c27c, 0xf5dca0],
        motion: Piles(FALLS), weight: 40, heat: heat(ROOM, 64, 3, 0), hot: Some((850, all(Glass))), ..USUAL
    },
    Nature {
        name: "water", glyph: '~', about: "Finds its level, boils and freezes.", colours: &[0x15509e, 0x2a7bd4, 0x62b4ee, 0xd8f0fd],
        look: Clear, haze: 1.6, motion: Flows(8), weight: 20, heat: heat(ROOM, 32, 8, 6),
        hot: Some((100, all(Steam))), cold: Some((-1, all(Ice))), ..USUAL
    },
    Nature {
        name: "stone", glyph: '#', about: "The wall. Nothing moves it, changes it or passes it, not even heat.", colours: &[0x5b616d, 0x727986],
        motion: Fixed, ..USUAL
    },
    Nature {
        name: "wood", glyph: 'H', about: "Burns slowly to ash, and falls when what held it is gone.", colours: &[0x6b4226, 0x8f5f38],
        weight: 15, heat: heat(ROOM, 64, 3, 0), hot: Some((280, all(Ember))), ..USUAL
    },
    Nature {
        name: "plant", glyph: '&', about: "Grows when it is watered, and burns quickly.", colours: &[0x237a3c, 0x3da34d, 0x6cc455],
        weight: 15, heat: heat(ROOM, 32, 14, 0), hot: Some((200, Becomes(4, Ember, Fire))),
        meets: &[(Water.bit(), [Plant, Shoot], 250)], ..USUAL
    },
    Nature {
        name: "oil", glyph: '%', about: "Floats on water, and burns.", colours: &[0x3f2c4c, 0x5c4468, 0x8a6a94, 0xc4a6c0],
        look: Clear, haze: 1.6, motion: Flows(7), weight: 10, heat: heat(ROOM, 32, 12, 0), hot: Some((160, all(Fire))), ..USUAL
    },
    Nature {
        name: "fire", glyph: '^', about: "Heats all that it touches.", colours: &[0xfff6c0, 0xffc93c, 0xff7f1f, 0xdc3c1c, 0x6a2220],
        look: Fading, haze: 9.0, light: 3.0, motion: Rises(3), weight: 2, heat: heat(800, 2, 14, 0),
        life: Some((34, Becomes(6, Smoke, Empty))), meets: &[(WET, [Empty, Steam], 3)], ..USUAL
    },
    Nature {
        name: "smoke", glyph: '"', colours: &[0x77757a, 0x585961, 0x2a2f38],
        look: Fading, haze: 8.0, motion: Rises(4), weight: 1, life: Some((120, all(Empty))), ..USUAL
    },
    Nature {
        name: "steam", glyph: '\'', about: "Rises, and comes back as rain.", colours: &[0xe4edf5, 0xa9bccd, 0x62788f],
        look: Fading, haze: 3.5, motion: Rises(4), weight: 1, heat: heat(120, 4, 2, 0), cold: Some((70, all(Water))),
        life: Some((300, Becomes(2, Water, Empty))), ..USUAL
    },
    Nature {
        name: "lava", glyph: '@', about: "Burns, boils and melts things, and cools to rock.", colours: &[0x7a1a10, 0xd02e12, 0xf65a16, 0xffa42e, 0xffd866],
        look: Molten, light: 1.0, motion: Flows(3), weight: 30, heat: heat(1200, 4, 6, 0), cold: Some((650, all(Rock))),
        meets: &[(Empty.bit(), [Lava, Fire], 300)], ..USUAL
    },
    Nature {
        name: "ice", glyph: '*', about: "Freezes the water around it. Heat and salt melt it.", colours: &[0x9fd0ea, 0xe2f6fd],
        look: Polished, weight: 15, heat: heat(-25, 4, 8, 2), hot: Some((3, all(Water))), ..USUAL
    },
    Nature {
        name: "spout", glyph: 'T', about: "Pours for ever whatever touches it first.", colours: &[0xc257b8, 0xdc7ad0],
        motion: Fixed, ..USUAL
    },
    Nature {
        name: "ember", glyph: 'x', colours: &[0xffb43c, 0xe8541c, 0x9c2a16, 0x3c2020],
        look: Fading, light: 0.7, weight: 15, heat: heat(700, 2, 8, 0), life: Some((130, Becomes(12, Ash, Fire))),
        meets: &[(Empty.bit(), [Ember, Fire], 6), (WET, [Wood, Steam], 2)], ..USUAL
    },
    Nature {
        name: "shoot", glyph: 'i', colours: &[0xa4e060, 0xd0f58a],
        motion: Fixed, ..USUAL
    },
    Nature {
        name: "glass", glyph: '=', about: "Holds acid and lava, in any colour. A blast breaks it.", colours: &[0x4a8488, 0x92cfc8],
        look: Polished, heat: heat(ROOM, 64, 2, 1), ..USUAL
    },
    Nature {
        name: "gunpowder", glyph: ';', about: "Explodes when it gets hot: the more, the harder.", colours: &[0x3c2c30, 0x7c4448, 0xb07060],
        motion: Piles(FALLS), weight: 40, heat: heat(ROOM, 16, 14, 0), hot: Some((160, all(Fire))), blast: 8, ..USUAL
    },
    Nature {
        name: "gas", glyph: '`', about: "Gathers under a roof, and explodes at a spark.", colours: &[0xa8d070, 0xc8e090],
        haze: 1.2, motion: Rises(1), weight: 1, heat: heat(ROOM, 8, 14, 0), hot: Some((150, all(Fire))), blast: 2, ..USUAL
    },
    Nature {
        name: "firework", glyph: '!', about: "When it is lit, it climbs and bursts in colours.", colours: &[0xf0e8f0, 0xd8406c, 0x5c78e8],
        motion: Piles(FALLS), weight: 35, heat: heat(ROOM, 64, 14, 0), hot: Some((120, Becomes(14, Rocket, Fire))), ..USUAL
    },
    Nature {
        name: "acid", glyph: '$', about: "Eats most things, but not stone or glass. On metal it makes gas, and on ash salt.", colours: &[0x3f9c1c, 0x6fd428, 0xb4f04c, 0xf0ffc0],
        look: Clear, haze: 1.6, light: 0.06, motion: Flows(7), weight: 22, heat: heat(ROOM, 32, 6, 2), hot: Some((130, all(Smoke))),
        meets: &[
            (any(&[Wood, Plant, Seed, Ant, Spider, Soil, Ice, Snow]), [Acid, Empty], 14),
            (any(&[Wood, Plant, Seed, Ant, Spider, Soil, Ice, Snow]), [Smoke, Empty], 40),
            (any(&[Sand, Rock, Powder, Firework]), [Smoke, Empty], 30),
            (Metal.bit(), [Gas, Gas], 30), (Ash.bit(), [Water, Salt], 6), (Water.bit(), [Water, Water], 900),
        ], ..USUAL
    },
    Nature {
        name: "salt", glyph: ',', about: "Melts ice and snow. Salt water kills plants, and boils down to salt.", colours: &[0xd8d4dc, 0xfaf6fa],
        motion: Piles(FALLS), weight: 40, heat: heat(ROOM, 32, 2, 0),
        meets: &[(Water.bit(), [Empty, Brine], 20), (any(&[Ice, Snow]), [Salt, Brine], 25), (any(&[Ice, Snow]), [Empty, Brine], 100)], ..USUAL
    },
    Nature {
        name: "snow", glyph: '+', about: "Drifts down, and melts in water or warmth.", colours: &[0xcfe0f4, 0xffffff],
        motion: Piles(5), weight: 8, heat: heat(-5, 64, 10, 0), hot: Some((1, all(Water))), ..USUAL
    },
    Nature {
        name: "seed", glyph: 'o', about: "Sprouts in water, or on soil or ash. Ants eat it.", colours: &[0xa88c3c, 0xd8c070],
        motion: Piles(30), weight: 25, heat: heat(ROOM, 16, 10, 0), hot: Some((200, all(Fire))),
        meets: &[(Water.bit(), [Shoot, Water], 20), (Soil.bit(), [Shoot, Soil], 400), (Ash.bit(), [Shoot, Empty], 40)], ..USUAL
    },
    Nature {
        name: "ash", glyph: '_', about: "What wood leaves. It feeds seeds, and tames acid.", colours: &[0x807c7c, 0xb4b0ac],
        motion: Piles(10), weight: 24, ..USUAL
    },
    Nature {
        name: "metal", glyph: 'M', about: "Carries heat and sparks, and stands a blast.", colours: &[0x6c7c94, 0xb8c6d8],
        look: Polished, weight: 60, heat: heat(ROOM, 256, 14, 10), ..USUAL
    },
    Nature {
        name: "spark", glyph: '¤', about: "Lights what burns, and runs along metal.", colours: &[0xffe070],
        look: Fading, haze: 14.0, light: 9.0, motion: Flies, weight: 3, heat: heat(900, 2, 14, 0),
        life: Some((60, all(Empty))), meets: &[(WET, [Empty, Steam], 1)], ..USUAL
    },
    Nature {
        name: "ant", glyph: 'a', about: "Digs tunnels in soil, and breeds when it has eaten seeds or plants.", colours: &[0xf0603c, 0xff8050],
        motion: Crawls, weight: 18, heat: heat(ROOM, 8, 10, 0), hot: Some((90, all(Smoke))), meets: &[(Water.bit(), [Empty, Water], 900)], ..USUAL
    },
    Nature {
        name: "spider", glyph: 'S', about: "Hunts ants, and starves without them.", colours: &[0xb484f8, 0xd0a8ff],
        motion: Crawls, weight: 18, heat: heat(ROOM, 8, 10, 0), hot: Some((90, all(Smoke))), meets: &[(Water.bit(), [Empty, Water], 900)], ..USUAL
    },
    Nature {
        name: "soil", glyph: 'm', about: "Firm ground, in which tunnels stay open and seeds sprout.", colours: &[0x5a4030, 0x74543a, 0x86664a],
        weight: 45, ..USUAL
    },
    Nature {
        name: "brine", glyph: '-', colours: &[0x1c6c94, 0x3a9cbc, 0x7ccfe0, 0xe4f8fc],
        look: Clear, haze: 1.6, motion: Flows(8), weight: 21, heat: heat(ROOM, 32, 8, 6), hot: Some((105, Becomes(3, Salt, Steam))),
        meets: &[(Plant.bit(), [Empty, Ash], 60)], ..USUAL
    },
    Nature {
        name: "rock", glyph: 'R', colours: &[0x3a363e, 0x565058],
        weight: 45, heat: heat(ROOM, 64, 4, 1), ..USUAL
    },
    Nature {
        name: "rocket", glyph: 'A', colours: &[0xffffff, 0xffe8b0],
        look: Fading, haze: 20.0, light: 12.0, motion: Soars, weight: 36, life: Some((50, all(Empty))), ..USUAL
    },
];
