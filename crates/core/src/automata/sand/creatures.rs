//! What creatures do: they crawl, swim, hunt and dig.

use super::cell::{AIR, Cell, Classes, Grain, LIQUIDS, POWDERS, SOLIDS, WALLS};
use super::grid::{Way, ring};
use super::material::{Chance, Digging, EMPTY, FRAME};
use super::table::relation;
use super::turn::Turn;
use crate::base::Colour;

const FOOTHOLDS: Classes = SOLIDS | WALLS | POWDERS;
/// How many cells a hunter sees, and how many of ground a digger leaves between two tunnels.
const SIGHT: u32 = 9;

const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Turn<'_> {
    fn has_a_foothold(&self, at: usize) -> bool {
        ring(at, self.stride).iter().any(|&cell| self.cells[cell].is_in(FOOTHOLDS))
    }

    fn turn_by(&mut self, eighths: i8) {
        self.grain.set_heading(self.grain.heading().wrapping_add_signed(eighths));
    }

    /// A slanting heading is kept by going now one way, now the other.
    fn way_ahead(&mut self) -> Way {
        Way::ALL[(usize::from(self.grain.heading()) + self.dice.below(2) as usize) / 2 % 4]
    }

    /// The cell so far to the right and down. Beyond the grid, the frame goes on.
    fn seen(&self, (right, down): (i32, i32)) -> Cell {
        let row = (self.at % self.stride)
            .checked_add_signed(down as isize)
            .filter(|&it| it < self.stride);
        let cell =
            self.at.checked_add_signed(right as isize * self.stride as isize + down as isize);
        let seen = row.and(cell).and_then(|it| self.cells.get(it)).copied();
        seen.unwrap_or(self.conditions.table[FRAME].cell)
    }

    pub(super) fn crawl(&mut self, pace: Chance) {
        if self.grain.fall < 0 || !self.has_a_foothold(self.at) {
            return self.fly_as_debris();
        }
        (self.grain.fall, self.grain.drift) = (0, 0);
        let is_digging = self.nature.recipe.habits.digs.is_some()
            && self.conditions.settings.has_reactions
            && self.grain.mood() & Grain::DIGGING != 0;
        if is_digging || !self.dice.happens(pace) {
            return;
        }
        let (way, turn) = (self.way_ahead(), self.dice.sign());
        let (ahead, other) = (self.next(self.at, way), self.neighbour(way));
        // Loose grains are no obstacle, but food is worth staying at.
        let is_open = (other.is_in(AIR | POWDERS) || self.is(self.nature_of(other)))
            && self.nature.relation_to(other) & relation::FOOD == 0;
        // Now and then a creature lets go, or it would end up on the ceiling.
        if is_open && (self.has_a_foothold(ahead) || self.dice.one_in(12)) {
            self.swap_with(ahead);
            let wanders = self.dice.one_in(60);
            self.turn_by(turn * i8::from(wanders));
        } else {
            self.turn_by(turn);
        }
    }

    pub(super) fn swim(&mut self, pace: Chance) {
        if self.grain.fall < 0 || !Way::ALL.iter().any(|&way| self.neighbour(way).is_in(LIQUIDS)) {
            return self.fly_as_debris();
        }
        (self.grain.fall, self.grain.drift) = (0, 0);
        if !self.dice.happens(pace) {
            return;
        }
        if self.dice.one_in(10) {
            // A fish mostly keeps level, and keeps to the side that it was going to.
            let (level, tilt) =
                (if self.grain.heading() < 4 { 2 } else { 6 }, self.dice.around(3) / 2);
            self.grain.set_heading((level + tilt) as u8);
        }
        let (way, turn) = (self.way_ahead(), self.dice.sign());
        if self.neighbour(way).is_in(LIQUIDS) {
            self.swap_with(self.next(self.at, way));
        } else {
            self.turn_by(2 * turn);
        }
    }

    /// Turns towards some food that is in sight.
    pub(super) fn hunt(&mut self) {
        for _ in 0..8 {
            let (right, down) = (self.dice.around(SIGHT), self.dice.around(SIGHT));
            let is_food = self.nature.relation_to(self.seen((right, down))) & relation::FOOD != 0;
            let heading = STEPS.iter().position(|&it| it == (right.signum(), down.signum()));
            if let Some(heading) = heading.filter(|_| is_food) {
                self.grain.set_heading(heading as u8);
            }
        }
    }

    /// A digger starts a tunnel only now and then, and only into unbroken ground. Then it keeps at it.
    pub(super) fn dig(&mut self, Digging { ground, crumbs }: Digging) {
        if self.grain.fall != 0 || !self.dice.one_in(3) {
            return;
        }
        let is_ground = |cell: Cell| cell.material() == ground && !cell.is_in(WALLS);
        let is_digging = self.grain.mood() & Grain::DIGGING != 0;
        if !is_digging {
            if self.grain.mood() & Grain::CARRYING != 0 && self.dice.one_in(10) {
                self.drop_a_crumb(Digging { ground, crumbs });
            }
            if !self.dice.one_in(90) {
                return;
            }
            self.grain.set_heading(2 + self.dice.below(5) as u8);
        }
        let heading = usize::from(self.grain.heading());
        // A new tunnel also needs a whole wall beside it, which the open ground is not.
        let turns: &[usize] =
            if !is_digging && !self.dice.one_in(6) { &[6, 7, 0, 1, 2] } else { &[7, 0, 1] };
        let is_unbroken = turns.iter().all(|turn| {
            let (right, down) = STEPS[(heading + turn) % 8];
            is_ground(self.seen((right * SIGHT as i32, down * SIGHT as i32)))
        });
        let way = self.way_ahead();
        let (ahead, other) = (self.next(self.at, way), self.neighbour(way));
        let gives_way = [ground, crumbs, EMPTY].contains(&other.material()) && !other.is_in(WALLS);
        if !is_unbroken || !gives_way || self.dice.one_in(120) {
            return self.grain.set_mood(Grain::DIGGING, 0);
        }
        self.put_at(ahead, EMPTY, Grain::default());
        self.swap_with(ahead);
        // A tunnel is three cells wide.
        for way in Way::ALL {
            if is_ground(self.neighbour(way)) {
                self.put(way, EMPTY, Grain::default());
            }
        }
        self.grain.set_mood(Grain::DIGGING | Grain::CARRYING, u8::MAX);
        if self.dice.one_in(9) {
            let turn = self.dice.sign();
            // A digger does not dig upwards.
            self.grain.set_heading((heading as u8).wrapping_add_signed(turn).clamp(2, 6));
        }
    }

    /// Drops what a digger carries, but only under the open sky.
    fn drop_a_crumb(&mut self, Digging { ground, crumbs }: Digging) {
        let (table, top) = (self.conditions.table, self.reach(Way::Up, 40, |it| it.is_in(AIR)));
        if self.at - top == 40 {
            let colour = table[ground].recipe.colour(1.0).towards(Colour([0xff, 0xd0, 0x80]), 0.2);
            let tint = Some(colour).filter(|_| table[crumbs].can_be_tinted());
            let crumb = Grain::new(&mut self.dice).tinted(tint);
            self.put(Way::Up, crumbs, crumb);
            self.grain.set_mood(Grain::CARRYING, 0);
        }
    }
}
