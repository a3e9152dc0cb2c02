//! What a material's lines say that a grain does: it ages, and it acts on what it touches.

use super::blast::Blast;
use super::cell::{Cell, Grain, LOOSE, VAPOURS};
use super::grid::Way;
use super::heat::{DEGREE, warmed};
use super::material::{EMPTY, Effect, FIRE, Life, Material, Reaction};
use super::table::relation;
use super::turn::Turn;
use crate::interface::StateSet;

/// The speed of what is pushed up, and of what is pushed any other way, in eighths of a cell a step.
const THROW: i32 = 44;
const SHOVE: i32 = 14;

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn act(&mut self) {
        let nature = self.nature;
        if nature.has_habits {
            self.follow_its_habits();
        }
        if let Some(life) = nature.recipe.life.as_ref().filter(|_| self.is(nature)) {
            self.age(life);
        }
        if self.is(nature) && !nature.partners.is_empty() {
            self.react();
        }
    }

    /// Follows the first line that applies for each neighbour, until the grain itself is changed.
    #[inline(always)]
    fn react(&mut self) {
        let (nature, first) = (self.nature, self.dice.below(4));
        for way in self.ways_to(relation::PARTNER, first) {
            let other = self.neighbour(way).material();
            let mut reactions = nature.partners.iter().zip(&nature.recipe.reactions);
            let applies = |&(partners, it): &(&StateSet, &Reaction)| {
                partners.contains(other)
                    && it.ways >> way as u8 & 1 == 1
                    && self.dice.happens(it.chance)
            };
            if let Some((_, reaction)) = reactions.find(applies) {
                reaction.effects.iter().for_each(|effect| self.have(effect, way, other));
                if !self.is(nature) {
                    return;
                }
            }
        }
    }

    /// Has an effect on itself, or on the neighbour that was of the material `other`.
    pub(super) fn have(&mut self, effect: &Effect, way: Way, other: Material) {
        let (cell, neighbour) = (self.next(self.at, way), self.neighbour(way));
        match *effect {
            Effect::ChargesIt => self.charge(way, 1),
            Effect::ItBecomes(ref outcome) => {
                let (material, grain) = (self.dice.choose(outcome), Grain::new(&mut self.dice));
                if material != other {
                    self.put(way, material, grain);
                }
            }
            Effect::EatsIt => self.eat(way, other),
            Effect::WarmsIt(degrees) if self.nature_of(neighbour).recipe.heat.contact > 0 => {
                self.warm(cell, i32::from(degrees) * DEGREE)
            }
            Effect::PushesIt(to) if neighbour.is_in(LOOSE) => {
                let (grain, sway) = (self.grains[cell], self.dice.around(4));
                let (right, down) = match to {
                    Way::Up => (i32::from(grain.drift) + sway, sway - THROW),
                    Way::Down => (grain.drift.into(), SHOVE),
                    Way::Left => (-SHOVE, grain.fall.max(0).into()),
                    Way::Right => (SHOVE, grain.fall.max(0).into()),
                };
                self.grains[cell] = grain.moving(right, down);
                let flags = neighbour.0 & Cell::ARRIVED;
                self.cells[cell] =
                    Cell(self.nature_of(neighbour).cell_of(self.grains[cell]).0 | flags);
            }
            Effect::WarmsIt(_) | Effect::PushesIt(_) => {}
            Effect::Revives => self.revive(),
            Effect::Becomes(ref outcome) => {
                let material = self.dice.choose(outcome);
                if material != self.nature.material() {
                    self.turn_into(material);
                }
            }
            Effect::Explodes => {
                self.note_blast(Blast::Charge(self.nature.material()));
                self.turn_into(FIRE);
            }
            Effect::Warms(degrees) => self.grain = warmed(self.grain, i32::from(degrees) * DEGREE),
        }
    }

    fn revive(&mut self) {
        if self.nature.recipe.life.is_some() {
            self.grain.set_age(0);
        }
    }

    /// Takes the neighbour away, unless it has been changed already. A child may take its place.
    fn eat(&mut self, way: Way, food: Material) {
        self.revive();
        let child = Grain::new(&mut self.dice);
        if let Some(needed) = self.nature.recipe.habits.breeds_after {
            let meals = (self.grain.meals() + 1) % needed;
            self.grain.set_meals(meals);
            if meals == 0 {
                return self.put(way, self.nature.material(), child);
            }
        }
        if self.neighbour(way).material() == food {
            self.put(way, EMPTY, child);
        }
    }

    /// Age comes in uneven leaps, so that grains born together do not all end together.
    #[inline(always)]
    fn age(&mut self, life: &Life) {
        let turns = (life.steps >> u32::from(self.is_in(VAPOURS))).max(1);
        let leaps = (turns / 16).clamp(12, 128).min(turns);
        if self.dice.below(turns) >= leaps {
            return;
        }
        match u8::try_from(u32::from(self.grain.age()) + self.dice.below(2 * 256 / leaps + 1)) {
            Ok(age) => self.grain.set_age(age),
            Err(_) => {
                life.bursts_into.inspect(|&it| self.note_blast(Blast::Burst(it)));
                let material = self.dice.choose(&life.becomes);
                self.turn_into(material);
            }
        }
    }
}
