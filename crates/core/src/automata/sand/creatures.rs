//! Ants, which dig, and spiders, which hunt them.

use super::cell::{Cell, Grain};
use super::grid::{Way, ring};
use super::material::Material::{self, *};
use super::material::{Set, set_of};
use super::turn::Turn;
use crate::base::Colour;

/// The bytes of a creature's memory: one of eight headings, clockwise from up; how many meals it
/// has had since it last bred; and what an ant is doing, or how hungry a spider is.
const HEADING: usize = 0;
const MEALS: usize = 1;
const MOOD: usize = 2;

const DIGGING: u8 = 1;
const CARRYING: u8 = 2;

const FOOTHOLDS: Set = Material::SOLIDS | Material::WALLS | Material::POWDERS;
const FOOD: Set = set_of(&[Seed, Plant]);
/// The colour of the soil that an ant brings up.
const CRUMB: Colour = Colour([0xa0, 0x7c, 0x54]);
/// How many cells a spider sees, and how many of soil an ant leaves between two tunnels.
const SIGHT: u32 = 9;

const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Turn<'_> {
    fn has_a_foothold(&self, at: usize) -> bool {
        ring(at, self.stride).iter().any(|&cell| self.cells[cell].is_in(FOOTHOLDS))
    }

    fn turn_by(&mut self, eighths: i8) {
        self.grain.memory[HEADING] = self.grain.memory[HEADING].wrapping_add_signed(eighths) % 8;
    }

    /// A slanting heading is kept by going now one way, now the other.
    fn way_ahead(&mut self) -> Way {
        Way::ALL[(usize::from(self.grain.memory[HEADING]) + self.dice.below(2) as usize) / 2 % 4]
    }

    /// The cell so far to the right and down. Beyond the grid, and its frame, there is stone.
    fn seen(&self, (right, down): (i32, i32)) -> Cell {
        let row = (self.at % self.stride)
            .checked_add_signed(down as isize)
            .filter(|&it| it < self.stride);
        let cell =
            self.at.checked_add_signed(right as isize * self.stride as isize + down as isize);
        row.and(cell).and_then(|it| self.cells.get(it)).copied().unwrap_or(Cell(Stone as u8))
    }

    pub(super) fn crawl(&mut self) {
        if self.grain.fall < 0 || !self.has_a_foothold(self.at) {
            return self.fly_as_debris();
        }
        (self.grain.fall, self.grain.drift) = (0, 0);
        let is_digging = self.material == Ant && self.grain.memory[MOOD] & DIGGING != 0;
        if is_digging || self.dice.one_in(if self.material == Ant { 2 } else { 3 }) {
            return;
        }
        let (way, turn) = (self.way_ahead(), self.dice.sign());
        let ahead = self.next(self.at, way);
        // Loose grains are no obstacle.
        let is_open = self.cells[ahead].is_in(Material::AIR | set_of(&[Sand, Ash, Ant]));
        // Now and then a creature lets go, or it would end up on the ceiling.
        if is_open && (self.has_a_foothold(ahead) || self.dice.one_in(12)) {
            self.swap_with(ahead);
            let wanders = self.dice.one_in(60);
            self.turn_by(turn * i8::from(wanders));
        } else {
            self.turn_by(turn);
        }
    }

    pub(super) fn feed(&mut self) {
        if self.material == Spider {
            self.hunt();
        } else if self.grain.fall == 0 && self.dice.one_in(3) {
            self.eat(FOOD, 30, 6);
            self.dig();
        }
    }

    /// Eats a neighbour once in so many tries, and puts a child in its place after so many meals.
    fn eat(&mut self, food: Set, tries: u32, meals: u8) -> bool {
        let way = Way::ALL.into_iter().find(|&way| self.neighbour(way).is_in(food));
        let Some(way) = way.filter(|_| self.dice.one_in(tries)) else { return false };
        let had = (self.grain.memory[MEALS] % meals + 1) % meals;
        let child = Grain::new(&mut self.dice);
        self.grain.memory[MEALS] = had;
        self.put(way, if had == 0 { self.material } else { Empty }, child);
        true
    }

    fn hunt(&mut self) {
        if self.eat(Ant.bit(), 8, 5) {
            self.grain.memory[MOOD] = 0;
        } else if self.dice.one_in(10) {
            match self.grain.memory[MOOD].checked_add(1) {
                Some(hunger) => self.grain.memory[MOOD] = hunger,
                None => return self.turn_into(Empty),
            }
        }
        for _ in 0..8 {
            let (right, down) = (self.dice.around(SIGHT), self.dice.around(SIGHT));
            let heading = STEPS.iter().position(|&it| it == (right.signum(), down.signum()));
            if let Some(heading) = heading.filter(|_| self.seen((right, down)).is_in(Ant.bit())) {
                self.grain.memory[HEADING] = heading as u8;
            }
        }
    }

    /// An ant starts a tunnel only now and then, and only into unbroken soil. Then it keeps at it.
    fn dig(&mut self) {
        let mood = self.grain.memory[MOOD];
        if mood & DIGGING == 0 {
            if mood & CARRYING != 0 && self.dice.one_in(10) {
                self.drop_a_crumb();
            }
            if !self.dice.one_in(90) {
                return;
            }
            self.grain.memory[HEADING] = 2 + self.dice.below(5) as u8;
        }
        let heading = usize::from(self.grain.memory[HEADING]);
        // A new tunnel also needs a whole wall beside it, which the open ground is not.
        let turns: &[usize] =
            if mood & DIGGING == 0 && !self.dice.one_in(6) { &[6, 7, 0, 1, 2] } else { &[7, 0, 1] };
        let is_unbroken = turns.iter().all(|turn| {
            let (right, down) = STEPS[(heading + turn) % 8];
            let far = SIGHT as i32;
            self.seen((right * far, down * far)).is_in(Soil.bit())
        });
        let way = self.way_ahead();
        let ahead = self.next(self.at, way);
        if !is_unbroken
            || !self.cells[ahead].is_in(Soil.bit() | Sand.bit() | Empty.bit())
            || self.dice.one_in(120)
        {
            self.grain.memory[MOOD] &= !DIGGING;
            return;
        }
        self.put_at(ahead, Empty, Grain::default());
        self.swap_with(ahead);
        // A tunnel is three cells wide.
        for way in Way::ALL {
            if self.neighbour(way).is_in(Soil.bit()) {
                self.put(way, Empty, Grain::default());
            }
        }
        self.grain.memory[MOOD] = DIGGING | CARRYING;
        if self.dice.one_in(9) {
            let turn = self.dice.sign();
            // An ant does not dig upwards.
            self.grain.memory[HEADING] = (heading as u8).wrapping_add_signed(turn).clamp(2, 6);
        }
    }

    /// Drops what the ant carries, but only under the open sky.
    fn drop_a_crumb(&mut self) {
        let top = self.reach(Way::Up, 40, Material::AIR);
        if self.at - top == 40 {
            let crumb = Grain::new(&mut self.dice).tinted(Some(CRUMB));
            self.put(Way::Up, Sand, crumb);
            self.grain.memory[MOOD] = 0;
        }
    }
}
