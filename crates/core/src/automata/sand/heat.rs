//! Heat passes between grains that touch, and each returns by and by to its material's own
//! temperature. Melting, boiling, freezing and catching fire are all the crossing of a limit.

use super::blast::Blast;
use super::cell::{Cell, Grain, LIQUIDS};
use super::grid::Way;
use super::material::ROOM;
use super::table::{Nature, relation};
use super::turn::Turn;

/// A grain counts heat in so many parts of a degree.
pub(super) const DEGREE: i32 = 8;

/// Below this, only a liquid gives or takes heat. Ice on a rock can then rest.
const MILD: i32 = (ROOM as i32 + 10) * DEGREE;

/// The grain's temperature, in units of which [`DEGREE`] make a degree.
#[inline(always)]
pub(super) fn temperature(nature: &Nature, grain: Grain) -> i32 {
    i32::from(nature.recipe.heat.rest) * DEGREE + i32::from(grain.heat)
}

#[inline(always)]
pub(super) fn warmed(mut grain: Grain, by: i32) -> Grain {
    grain.heat = (i32::from(grain.heat) + by).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    grain
}

impl Turn<'_> {
    pub(super) fn pass_heat(&mut self) {
        let recipe = &self.nature.recipe;
        for way in self.ways_to(relation::TRADES_HEAT, 0) {
            self.exchange(way);
        }
        let (now, heat) = (temperature(self.nature, self.grain), i32::from(self.grain.heat));
        let hot = recipe.hot.as_ref().filter(|it| now > i32::from(it.degrees) * DEGREE);
        let cold = recipe.cold.as_ref().filter(|it| now < i32::from(it.degrees) * DEGREE);
        let Some(limit) = hot.or(cold) else {
            let back = (heat.abs() >> recipe.heat.recovery).max(2).min(heat.abs());
            self.grain = warmed(self.grain, -back * heat.signum());
            return;
        };
        if limit.explodes {
            self.note_blast(Blast::Charge(self.nature.material()));
        }
        let material = self.dice.choose(&limit.becomes);
        self.turn_into(material);
        if !self.nature.cell.has(Cell::BUSY) {
            // What neither burns nor boils away keeps its heat.
            self.grain = warmed(self.grain, now - temperature(self.nature, self.grain));
        }
    }

    #[inline(always)]
    fn exchange(&mut self, way: Way) {
        let (heat, mut cell) = (self.nature.recipe.heat, self.next(self.at, way));
        let other = self.nature_of(self.cells[cell]);
        if self.is(other) && heat.reach > 1 {
            let most = 1 + self.dice.below(heat.reach.into());
            cell = self.reach(way, most, |it| it.material() == other.material());
        }
        let (own, theirs) =
            (temperature(self.nature, self.grain), temperature(other, self.grains[cell]));
        if !self.is(other)
            && own.max(theirs) < MILD
            && (other.cell.class() | self.nature.cell.class()) & LIQUIDS == 0
        {
            return;
        }
        // Heat passes unevenly, so that a front of fire or frost is ragged.
        let share = i32::from(heat.contact.min(other.recipe.heat.contact))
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
            self.cells[cell].0 & !Cell::WARM | (u16::from(grain.heat != 0) * Cell::WARM);
    }
}
