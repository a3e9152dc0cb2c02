//! Explosions, and the burst of a rocket. Both spread across cells' sides, so walls stop them.

use super::cell::{AIR, Cell, Grain, LOOSE, SOLIDS, WALLS};
use super::dice::Dice;
use super::grid::{Grid, Way, ring};
use super::heat::{DEGREE, warmed};
use super::material::{EMPTY, FIRE, Material, SMOKE};
use crate::base::Colour;

/// The most grains that go off as one. The rest of a heap follows a moment later.
const MOST_GRAINS: usize = 300;
const BURST_RADIUS: i64 = 8;
/// The blasts of a step cover at most so many cells, or else twice the board. Any others fizzle.
const LEAST_BUDGET: usize = 1 << 17;

#[derive(Clone, Copy)]
pub(super) enum Blast {
    /// A grain of this material has exploded.
    Charge(Material),
    /// A ball of this material flies apart.
    Burst(Material),
}

impl Grid {
    /// Sets blasts off in order. Adds to `gaps` where a solid may have lost its support.
    pub(super) fn set_off<'a>(
        &mut self,
        blasts: impl Iterator<Item = &'a (usize, Blast)>,
        dice: Dice,
        gaps: &mut Vec<usize>,
    ) {
        let (budget, mut spent) = (LEAST_BUDGET.max(2 * self.size.cells() as usize), 0);
        for &(at, blast) in blasts {
            let radius = match blast {
                _ if spent > budget => return,
                Blast::Charge(material) => self.explode(at, material, dice.at(at), gaps),
                Blast::Burst(material) => self.burst(at, material, dice.at(at)),
            };
            spent += (2 * radius as usize + 1).pow(2);
        }
    }

    /// Returns the radius.
    fn explode(
        &mut self,
        at: usize,
        material: Material,
        mut dice: Dice,
        gaps: &mut Vec<usize>,
    ) -> i64 {
        let table = self.table.clone();
        let charge = self.burn(at, material, &mut dice) * usize::from(table[material].recipe.force);
        let radius = 3 + charge.isqrt() as i64;
        let stands = |cell: Cell| table[cell].recipe.stands_a_blast;
        for (cell, [right, down]) in self.within(at, radius, |it| !it.is_in(WALLS) && !stands(it)) {
            let (distance, old) = ((right * right + down * down).isqrt(), self.cells[cell]);
            // The force goes from 0 at the rim to 64 in the middle.
            let force = (64 * (radius - distance) / radius) as i32;
            let (mut grain, is_broken) = (self.grains[cell], force > 24 + dice.below(12) as i32);
            if is_broken
                && old.is_in(SOLIDS)
                && ring(cell, self.stride).iter().any(|&it| stands(self.cells[it]))
            {
                gaps.push(cell);
            }
            let material = match old.material() {
                _ if stands(old) || old.is_in(WALLS) => continue,
                EMPTY if dice.below(400) < force as u32 => {
                    grain = Grain::new(&mut dice);
                    FIRE
                }
                _ if old.is_in(SOLIDS) && force > 50 + dice.below(8) as i32 => {
                    grain = Grain::new(&mut dice);
                    SMOKE
                }
                // What is brittle ends as grit of its own colour, and runs.
                _ if is_broken && let Some(grit) = table[old].recipe.breaks_into => {
                    let own = table[old].recipe.colour(0.5).towards(Colour([0xff; 3]), 0.1);
                    let tint = grain.tint().or(Some(own)).filter(|_| table[grit].can_be_tinted());
                    grain = grain.forgetful().moving(0, 0).tinted(tint);
                    grit
                }
                material if old.is_in(LOOSE) || is_broken && old.is_in(SOLIDS) => material,
                _ => {
                    gaps.extend(((force > 16 || radius < 16) && old.is_in(SOLIDS)).then_some(cell));
                    continue;
                }
            };
            // What lies below the blast is thrown upwards too, as it has nowhere else to go.
            let speed = (force + 24).min(3 * radius as i32) * (6 + dice.below(5) as i32) / 8;
            let along = |offset: i64| offset as i32 * speed / (distance as i32).max(1);
            let nature = &table[material];
            grain = nature.thrown(
                grain,
                along(right) + dice.around(4),
                (-along(down).abs() * 3 / 4 - speed / 3).min(-1),
            );
            if nature.recipe.heat.contact > 0 && material != FIRE {
                let is_explosive = nature.recipe.hot.as_ref().is_some_and(|it| it.explodes);
                grain = warmed(grain, force * if is_explosive { 12 } else { 3 } * DEGREE);
            }
            self.put(cell, material, grain);
        }
        radius
    }

    /// Turns the grains joined to `at` into fire. Returns how many have gone, that one included.
    fn burn(&mut self, at: usize, material: Material, dice: &mut Dice) -> usize {
        let (mut burnt, mut done) = (vec![at], 0);
        while let Some(&cell) = burnt.get(done).filter(|_| burnt.len() < MOST_GRAINS) {
            for next in Way::ALL.map(|way| way.from(cell, self.stride)) {
                if self.material(next) == material {
                    self.put(next, FIRE, Grain::new(dice));
                    burnt.push(next);
                }
            }
            done += 1;
        }
        burnt.len()
    }

    /// Returns the radius.
    fn burst(&mut self, at: usize, material: Material, mut dice: Dice) -> i64 {
        // A spark's shade is its colour.
        let (shades, speed) = ([(); 2].map(|()| Grain::new(&mut dice)), 4 + dice.below(3) as i32);
        for (cell, [right, down]) in self.within(at, BURST_RADIUS, |it| it.is_in(AIR)) {
            let spark =
                shades[usize::from(right * right + down * down > BURST_RADIUS * BURST_RADIUS / 3)];
            let [right, down] = [right, down].map(|it| it as i32 * speed + dice.around(2));
            if self.cells[cell] == Cell::EMPTY {
                self.put(cell, material, self.table[material].thrown(spark, right, down));
            }
        }
        BURST_RADIUS
    }

    /// The cells that can be reached through what is open, with how far right and down they lie.
    fn within(
        &self,
        at: usize,
        radius: i64,
        is_open: impl Fn(Cell) -> bool,
    ) -> Vec<(usize, [i64; 2])> {
        let side = 2 * radius + 1;
        let (mut found, mut is_visited) = (vec![(at, [0, 0])], vec![false; (side * side) as usize]);
        let place = |[right, down]: [i64; 2]| ((right + radius) * side + down + radius) as usize;
        is_visited[place([0, 0])] = true;
        let mut done = 0;
        while let Some(&(cell, [right, down])) = found.get(done) {
            let offsets =
                [[right, down - 1], [right + 1, down], [right, down + 1], [right - 1, down]];
            for (way, offset @ [right, down]) in Way::ALL.into_iter().zip(offsets) {
                let next = way.from(cell, self.stride);
                if right * right + down * down <= radius * radius
                    && is_open(self.cells[next])
                    && !std::mem::replace(&mut is_visited[place(offset)], true)
                {
                    found.push((next, offset));
                }
            }
            done += 1;
        }
        found
    }
}
