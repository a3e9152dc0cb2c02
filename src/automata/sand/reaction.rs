//! What grains do to each other: the table of reactions, and ageing, growing and pouring.

use super::board::Grain;
use super::material::Lifetime;
use super::material::Material::{self, *};
use super::turn::{Turn, Way};
use crate::base::Colour;

/// Two materials that share a side, what each becomes, and after about how many steps.
type Reaction = ([Material; 2], [Material; 2], u32);

#[rustfmt::skip]
const REACTIONS: &[Reaction] = &[
    ([Fire,  Wood ], [Fire,  Ember],  10),
    ([Fire,  Plant], [Fire,  Fire ],   5),
    ([Fire,  Plant], [Fire,  Ember],  30),
    ([Fire,  Oil  ], [Fire,  Fire ],   3),
    ([Fire,  Water], [Empty, Steam],   2),
    ([Fire,  Ice  ], [Empty, Water],   3),
    ([Ember, Empty], [Ember, Fire ],   4),
    ([Ember, Wood ], [Ember, Ember],  14),
    ([Ember, Plant], [Ember, Fire ],   4),
    ([Ember, Oil  ], [Ember, Fire ],   2),
    ([Ember, Water], [Wood,  Steam],   2),
    ([Ember, Ice  ], [Wood,  Water],   4),
    ([Lava,  Empty], [Lava,  Fire ], 200),
    ([Lava,  Wood ], [Lava,  Ember],   4),
    ([Lava,  Plant], [Lava,  Fire ],   2),
    ([Lava,  Oil  ], [Lava,  Fire ],   2),
    ([Lava,  Water], [Lava,  Steam],  15),
    ([Lava,  Water], [Stone, Steam],  30),
    ([Lava,  Ice  ], [Stone, Water],   6),
    ([Lava,  Sand ], [Lava,  Glass],  40),
    ([Ice,   Water], [Ice,   Ice  ], 150),
    ([Ice,   Steam], [Ice,   Water],   2),
    ([Plant, Water], [Plant, Shoot], 250),
];

/// For each material, the set of those that it acts on.
const PARTNERS: [u32; Material::ALL.len()] = {
    let (mut partners, mut row) = ([0; Material::ALL.len()], 0);
    while row < REACTIONS.len() {
        let [first, second] = REACTIONS[row].0;
        partners[first as usize] |= second.bit();
        row += 1;
    }
    partners
};

const PETALS: [Colour; 4] = [
    Colour([0xff, 0x8f, 0xb8]),
    Colour([0xff, 0xe0, 0x66]),
    Colour([0xf6, 0xf0, 0xff]),
    Colour([0xc0, 0x92, 0xff]),
];

impl Material {
    /// The set of the neighbours that give a grain at rest something to do.
    pub(super) fn stirred_by(self) -> u32 {
        let is_restless = matches!(self, Spout | Shoot) || self.nature().life.is_some();
        if is_restless { u32::MAX } else { PARTNERS[self as usize] | self.lighter() }
    }
}

impl Turn<'_> {
    pub(super) fn can_react(&self) -> bool {
        let partners = PARTNERS[self.material as usize];
        partners != 0 && Way::ALL.iter().any(|&way| partners & self.neighbour(way).bit() != 0)
    }

    /// Acts on each neighbour by the table, until the grain itself is changed.
    pub(super) fn react(&mut self) {
        let (own, first) = (self.material, self.dice.below(4) as usize);
        for way in [0, 1, 2, 3].map(|nth| Way::ALL[(first + nth) % 4]) {
            let pair = [own, self.neighbour(way)];
            if PARTNERS[own as usize] & pair[1].bit() != 0
                && let Some((_, after, _)) = REACTIONS
                    .iter()
                    .find(|&&(before, _, steps)| before == pair && self.dice.one_in(steps))
            {
                if after[1] != pair[1] {
                    let grain = Grain::new(&mut self.dice);
                    self.put(way, after[1], grain);
                }
                if after[0] != own {
                    return self.turn_into(after[0]);
                }
            }
        }
    }

    pub(super) fn age(&mut self, life: Lifetime) {
        // In a few uneven leaps, so that grains of one birth do not all end together.
        const LEAPS: u32 = 12;
        if self.dice.below(life.steps) < LEAPS {
            match self.grain.age.checked_add(self.dice.below(2 * 256 / LEAPS) as u8) {
                Some(age) => self.grain.age = age,
                None if self.dice.one_in(life.one_in) => self.turn_into(life.leaves),
                None => self.turn_into(Empty),
            }
        }
    }

    /// A shoot climbs through air and water, leaves a stem behind, and may end in a flower.
    pub(super) fn grow(&mut self) {
        let has_room = |material: Material| material == Empty || material == Water;
        if !self.dice.one_in(3) {
            return;
        }
        if self.dice.one_in(8) {
            self.grain.drift = self.dice.below(3) as i8 - 1;
        }
        let leans = self.grain.drift != 0 && self.dice.one_in(3);
        let way = if leans { Way::of(self.grain.drift) } else { Way::Up };
        let age = self.grain.age.checked_add(self.dice.below(10) as u8);
        let tip = self.grain;
        self.turn_into(Plant);
        match age {
            Some(age) if has_room(self.neighbour(way)) => {
                self.put(way, Shoot, Grain { age, ..tip })
            }
            Some(_) => {}
            None => {
                let tint = Some(PETALS[usize::from(tip.shade) % PETALS.len()]);
                for way in Way::ALL {
                    if self.neighbour(way) == Empty {
                        self.put(way, Plant, Grain { tint, ..self.grain });
                    }
                }
            }
        }
    }

    /// A spout learns from the first loose grain that touches it, or from a spout that knows. Then
    /// it pours the same, and upwards as a fountain that breaks through a shallow pool.
    pub(super) fn pour(&mut self) {
        let Some(material) = self.grain.poured() else {
            let lesson = Way::ALL.into_iter().find_map(|way| {
                let (material, grain) = (self.neighbour(way), self.grain_at(way));
                match material {
                    Spout => grain.poured().map(|poured| (poured, grain.tint)),
                    _ => material.is_loose().then_some((material, grain.tint)),
                }
            });
            if let Some((material, tint)) = lesson {
                self.grain = self.grain.pouring(material, tint);
            }
            return;
        };
        for way in Way::ALL {
            let mouth = self.beyond(way, if way == Way::Up { 24 } else { 0 }, material);
            if self.material_at(mouth).is_air() && self.dice.one_in(2) {
                let mut grain = Grain { tint: self.grain.tint, ..Grain::new(&mut self.dice) };
                if way == Way::Up && !material.is_air() {
                    grain.fall = -24 - self.dice.below(32) as i8;
                    grain.drift = self.dice.around(12) as i8;
                }
                self.put_at(mouth, material, grain);
            }
        }
    }
}
