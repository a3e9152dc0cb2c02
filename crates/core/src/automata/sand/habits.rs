//! The words that are more than a reaction: a grain conducts, grows, or pours.

use super::cell::{AIR, CREATURES, Cell, Class, Grain, LOOSE};
use super::grid::Way;
use super::heat::DEGREE;
use super::material::{EMPTY, Growth, Motion, Pouring};
use super::table::relation;
use super::turn::Turn;

/// A conductor counts down from this once a spark has reached it, and takes no other until it is at 0.
pub(super) const CHARGED: u8 = 30;
/// What burns below this temperature catches fire from a spark in the conductor beside it.
const LIT_BY_SPARKS: i16 = 200;

impl Turn<'_> {
    pub(super) fn follow_its_habits(&mut self) {
        let (nature, habits) = (self.nature, &self.nature.recipe.habits);
        if habits.conducts {
            self.carry_a_spark();
        }
        if let Some(how) = habits.pours.filter(|_| self.is(nature)) {
            self.pour(how);
        }
        if habits.hunts && self.is(nature) {
            self.hunt();
        }
        if let Some(digging) = habits.digs.filter(|_| self.is(nature)) {
            self.dig(digging);
        }
        if let Some(growth) = habits.grows.as_ref().filter(|_| self.is(nature)) {
            self.grow(growth);
        }
    }

    /// A spark runs along conductors, and sets off what lies against them.
    fn carry_a_spark(&mut self) {
        let charge = self.grain.charge();
        self.grain.set_mood(Grain::CHARGE, charge.saturating_sub(1));
        if charge != CHARGED {
            return;
        }
        for way in Way::ALL {
            self.charge(way, 3);
            let limit = self.nature_of(self.neighbour(way)).recipe.hot.as_ref();
            if limit.is_some_and(|it| it.is_fuel && it.degrees < LIT_BY_SPARKS) {
                self.warm(self.next(self.at, way), 400 * DEGREE);
            }
        }
        let effects = &self.nature.recipe.habits.when_charged;
        effects.iter().for_each(|effect| self.have(effect, Way::Up, EMPTY));
    }

    /// Charges the conductors in a line of so many cells, as far as they are ready for it.
    pub(super) fn charge(&mut self, way: Way, cells: u32) {
        let mut cell = self.next(self.at, way);
        for _ in 0..cells {
            let (nature, mut grain) = (self.nature_of(self.cells[cell]), self.grains[cell]);
            if !nature.recipe.habits.conducts || grain.charge() > 0 {
                break;
            }
            grain.set_mood(Grain::CHARGE, CHARGED);
            self.put_at(cell, nature.material(), grain);
            cell = self.next(cell, way);
        }
    }

    /// A shoot climbs, leaves a stem behind, and may end in a flower.
    fn grow(&mut self, growth: &Growth) {
        if !self.dice.one_in(3) {
            return;
        }
        if self.dice.one_in(8) {
            // It heads up, or up and to one side.
            self.grain.set_heading(7 + self.dice.below(3) as u8);
        }
        let way = match self.grain.heading() {
            1 if self.dice.one_in(3) => Way::Right,
            7 if self.dice.one_in(3) => Way::Left,
            _ => Way::Up,
        };
        let (nature, mut tip) = (self.nature, self.grain);
        self.turn_into(growth.leaves);
        if let Some(age) = tip.age().checked_add(self.dice.below(10) as u8) {
            if nature.relation_to(self.neighbour(way)) & relation::OPEN != 0 {
                tip.set_age(age);
                self.put(way, nature.material(), tip);
            }
        } else if !growth.flowers.is_empty() {
            let colour = growth.flowers[usize::from(tip.shade()) % growth.flowers.len()];
            let petal = self.grain.tinted(Some(colour).filter(|_| self.nature.can_be_tinted()));
            for way in Way::ALL {
                if self.neighbour(way) == Cell::EMPTY {
                    self.put(way, growth.leaves, petal);
                }
            }
        }
    }

    /// A spout pours to all sides, and upwards as a fountain that breaks through a shallow pool.
    fn pour(&mut self, how: Pouring) {
        let Some(poured) = self.conditions.table.poured_by(self.nature.material(), self.grain)
        else {
            return self.take_something_to_pour(how);
        };
        let (material, recipe) = (poured.material(), &poured.recipe);
        let rarity = if poured.cell.is_in(CREATURES | Class::Rocket.set()) { 400 } else { 2 };
        let tint = self.grain.tint().filter(|_| recipe.appearance.takes_colour);
        for way in Way::ALL {
            let is_a_fountain = way == Way::Up && how != Pouring::Copies;
            let depth = if is_a_fountain && poured.cell.is_in(LOOSE) { 24 } else { 0 };
            let mouth = self.next(self.reach(way, depth, |it| it.material() == material), way);
            if self.cells[mouth].is_in(AIR) && self.dice.one_in(rarity) {
                let mut grain = Grain::new(&mut self.dice).tinted(tint);
                if is_a_fountain && (!poured.cell.is_in(AIR) || recipe.motion == Motion::Flies) {
                    let (right, up) = (self.dice.around(12), 24 + self.dice.below(32) as i32);
                    grain = poured.thrown(grain, right, -up);
                }
                self.put_at(mouth, material, grain);
            }
        }
    }

    /// Copies the first grain that touches it, or what a neighbour of its own kind pours already.
    fn take_something_to_pour(&mut self, how: Pouring) {
        let found = Way::ALL.into_iter().find_map(|way| {
            let (other, grain) = (self.nature_of(self.neighbour(way)), self.grain_at(way));
            let poured = match self.is(other) {
                true => self.conditions.table.poured_by(other.material(), grain),
                false => Some(other).filter(|it| how.takes(it)),
            };
            Some((poured?.material(), grain.tint().filter(|_| self.nature.can_be_tinted())))
        });
        if let Some((material, tint)) = found {
            self.grain = self.grain.pouring(material).tinted(tint);
        }
    }
}
