//! Heat passes between grains that touch, and each returns by and by to its material's own
//! temperature. Melting, boiling, freezing and catching fire are all the crossing of a limit.

use super::cell::{Cell, Grain};
use super::grid::Way;
use super::material::{Material, ROOM};
use super::turn::Turn;

/// A grain counts heat in so many parts of a degree.
pub(super) const DEGREE: i32 = 8;

/// Below this, only a liquid gives or takes heat. Ice on a rock can then rest.
const MILD: i32 = (ROOM as i32 + 10) * DEGREE;

/// The grain's temperature, in units of which [`DEGREE`] make a degree.
#[inline(always)]
pub(super) fn temperature(material: Material, grain: Grain) -> i32 {
    i32::from(material.nature().heat.rest) * DEGREE + i32::from(grain.heat)
}

#[inline(always)]
pub(super) fn warmed(mut grain: Grain, by: i32) -> Grain {
    grain.heat = (i32::from(grain.heat) + by).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    grain
}

impl Turn<'_> {
    pub(super) fn pass_heat(&mut self) {
        let nature = self.material.nature();
        let partners =
            Material::CONDUCTORS & !(u32::from(nature.heat.reach == 0) << self.material as u32);
        for way in self.ways_to(partners, 0) {
            self.exchange(way);
        }
        let (now, heat) = (temperature(self.material, self.grain), i32::from(self.grain.heat));
        let passed = |limit: Option<(i16, _)>, sign: i32| {
            limit.filter(|it| sign * (now - i32::from(it.0) * DEGREE) > 0)
        };
        let Some((_, becomes)) = passed(nature.hot, 1).or(passed(nature.cold, -1)) else {
            let back = (heat.abs() >> nature.heat.recovery.trailing_zeros()).max(2).min(heat.abs());
            self.grain = warmed(self.grain, -back * heat.signum());
            return;
        };
        if nature.blast > 0 {
            self.note_blast();
        }
        let (was_liquid, material) = (self.material.is_in(Material::LIQUIDS), self.choose(becomes));
        self.turn_into(material);
        if material == Material::Rocket {
            self.grain.drift = self.dice.around(12) as i8;
        } else if !material.is_in(Material::RESTLESS | Material::Empty.bit()) {
            // What neither burns nor boils away keeps its heat.
            self.grain = warmed(self.grain, now - temperature(material, self.grain));
        }
        if was_liquid && material.is_in(Material::SOLIDS) {
            // Nothing holds up a liquid that has just set, so it starts to fall.
            self.grain = self.grain.moving(0, self.grain.fall.max(1).into());
        }
    }

    #[inline(always)]
    fn exchange(&mut self, way: Way) {
        let (heat, mut cell) = (self.material.nature().heat, self.next(self.at, way));
        let other = self.cells[cell].material();
        if other == self.material && heat.reach > 1 {
            let most = 1 + self.dice.below(heat.reach.into());
            cell = self.reach(way, most, other.bit());
        }
        let (own, theirs) =
            (temperature(self.material, self.grain), temperature(other, self.grains[cell]));
        if other != self.material
            && own.max(theirs) < MILD
            && (other.bit() | self.material.bit()) & Material::LIQUIDS == 0
        {
            return;
        }
        // Heat passes unevenly, so that a front of fire or frost is ragged.
        let share = i32::from(heat.contact.min(other.nature().heat.contact))
            * (4 + self.dice.below(6) as i32);
        let flow = (own - theirs) * share / (32 * 8);
        self.grain = warmed(self.grain, -flow);
        self.warm(cell, flow);
    }

    #[inline(always)]
    pub(super) fn warm(&mut self, cell: usize, by: i32) {
        let grain = warmed(self.grains[cell], by);
        self.grains[cell] = grain;
        self.cells[cell].0 =
            self.cells[cell].0 & !Cell::WARM | (u8::from(grain.heat != 0) * Cell::WARM);
    }
}
