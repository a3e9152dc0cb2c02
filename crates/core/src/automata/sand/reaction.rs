//! What grains do besides moving and passing heat: they react, age, grow, pour and carry sparks.

use super::cell::{Cell, Grain};
use super::grid::Way;
use super::heat::DEGREE;
use super::material::Material::{self, *};
use super::material::{Becomes, Set, set_of};
use super::turn::Turn;
use crate::base::Colour;

const PETALS: [Colour; 4] = [
    Colour([0xff, 0x8f, 0xb8]),
    Colour([0xff, 0xe0, 0x66]),
    Colour([0xf6, 0xf0, 0xff]),
    Colour([0xc0, 0x92, 0xff]),
];

/// The materials that do more than their lines in the table say.
const SPECIAL_CASES: Set = set_of(&[Spout, Shoot, Metal, Spark]) | Material::CREATURES;

/// The materials that catch fire from a spark in the metal beside them.
const LIT_BY_SPARKS: Set = set_of(&[Powder, Gas, Firework, Oil]);

/// Metal counts down from this once a spark has reached it, and takes no other until it is at 0.
pub(super) const CHARGED: u8 = 30;

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn act(&mut self) {
        let material = self.material;
        if material.is_in(SPECIAL_CASES) {
            self.act_as_a_special_case(material);
        }
        if let Some((steps, leaves)) = self.material.nature().life {
            self.age(steps >> u32::from(self.material.is_in(Material::VAPOURS)), leaves);
        }
        if self.material == material && material.partners() != 0 {
            self.react();
        }
    }

    fn act_as_a_special_case(&mut self, material: Material) {
        match material {
            Spout => self.pour(),
            Shoot => self.grow(),
            Metal => self.carry_a_spark(),
            Ant | Spider => self.feed(),
            Spark if self.charge_the_metal_around(1) => self.turn_into(Empty),
            _ => {}
        }
    }

    /// Acts on each neighbour by the table, until the grain itself is changed.
    #[inline(always)]
    fn react(&mut self) {
        let (own, first) = (self.material, self.dice.below(4));
        for way in self.ways_to(own.partners(), first) {
            let other = self.neighbour(way).material();
            let mut reactions = own.nature().meets.iter();
            if let Some((_, after, _)) =
                reactions.find(|it| other.is_in(it.0) && self.dice.one_in(it.2))
            {
                if after[1] != other {
                    let grain = Grain::new(&mut self.dice);
                    self.put(way, after[1], grain);
                }
                if after[0] != own {
                    return self.turn_into(after[0]);
                }
            }
        }
    }

    #[inline(always)]
    fn age(&mut self, turns: u32, leaves: Becomes) {
        // Age comes in a few uneven leaps, so that grains born together do not all end together.
        const LEAPS: u32 = 12;
        if self.dice.below(turns) >= LEAPS {
            return;
        }
        match self.grain.age().checked_add(self.dice.below(2 * 256 / LEAPS) as u8) {
            Some(age) => self.grain.set_age(age),
            None => {
                if self.material == Rocket {
                    self.note_blast();
                }
                let material = self.choose(leaves);
                self.turn_into(material);
            }
        }
    }

    /// A spark runs along metal, and sets off what lies against it.
    fn carry_a_spark(&mut self) {
        if self.grain.age() == CHARGED {
            self.charge_the_metal_around(3);
            for way in Way::ALL {
                if self.neighbour(way).is_in(LIT_BY_SPARKS) {
                    self.warm(self.next(self.at, way), 400 * DEGREE);
                }
            }
        }
        self.grain.set_age(self.grain.age().saturating_sub(1));
    }

    /// Charges the metal for so many cells each way. Returns whether the grain touches any metal.
    fn charge_the_metal_around(&mut self, cells: u32) -> bool {
        for way in Way::ALL {
            let mut cell = self.next(self.at, way);
            for _ in 0..cells {
                if !self.cells[cell].is_in(Metal.bit()) || self.grains[cell].age() > 0 {
                    break;
                }
                let mut grain = self.grains[cell];
                grain.set_age(CHARGED);
                self.put_at(cell, Metal, grain);
                cell = self.next(cell, way);
            }
        }
        self.touching() & Metal.bit() != 0
    }

    /// A shoot climbs through air and water, leaves a stem behind, and may end in a flower.
    fn grow(&mut self) {
        if !self.dice.one_in(3) {
            return;
        }
        if self.dice.one_in(8) {
            self.grain.drift = self.dice.below(3) as i8 - 1;
        }
        let leans = self.grain.drift != 0 && self.dice.one_in(3);
        let way = if leans { Way::of(self.grain.drift) } else { Way::Up };
        let (age, mut tip) = (self.grain.age().checked_add(self.dice.below(10) as u8), self.grain);
        self.turn_into(Plant);
        match age {
            Some(age) if self.neighbour(way).is_in(Empty.bit() | Water.bit()) => {
                tip.set_age(age);
                self.put(way, Shoot, tip);
            }
            Some(_) => {}
            None => {
                let petal =
                    self.grain.tinted(Some(PETALS[usize::from(tip.shade()) % PETALS.len()]));
                for way in Way::ALL {
                    if self.neighbour(way) == Cell::EMPTY {
                        self.put(way, Plant, petal);
                    }
                }
            }
        }
    }

    /// A spout copies the first loose grain that touches it, or a spout that already pours. Then it
    /// pours that material, and upwards as a fountain that breaks through a shallow pool.
    fn pour(&mut self) {
        let Some(material) = self.grain.poured() else {
            let to_pour = Way::ALL.into_iter().find_map(|way| {
                let (material, grain) = (self.neighbour(way).material(), self.grain_at(way));
                match material {
                    Spout => grain.poured().map(|poured| (poured, grain.tint())),
                    _ => material.is_in(Material::LOOSE).then_some((material, grain.tint())),
                }
            });
            if let Some((material, tint)) = to_pour {
                self.grain = self.grain.pouring(material, tint);
            }
            return;
        };
        let rarity = if material.is_in(Material::CREATURES | Rocket.bit()) { 400 } else { 2 };
        for way in Way::ALL {
            let mouth = self
                .next(self.reach(way, if way == Way::Up { 24 } else { 0 }, material.bit()), way);
            if self.cells[mouth].is_in(Material::AIR) && self.dice.one_in(rarity) {
                let mut grain = Grain::new(&mut self.dice)
                    .tinted(self.grain.tint().filter(|_| material.takes_colour()));
                if way == Way::Up && (!material.is_air() || material == Spark) {
                    grain = grain.moving(self.dice.around(12), -24 - self.dice.below(32) as i32);
                }
                self.put_at(mouth, material, grain);
            }
        }
    }
}
