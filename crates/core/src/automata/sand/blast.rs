//! Explosions, and the burst of a rocket. Both spread across cells' sides, so walls stop them.

use super::cell::{Cell, Grain};
use super::dice::Dice;
use super::grid::{Grid, Way, ring};
use super::heat::{DEGREE, warmed};
use super::material::Material::{self, *};
use super::material::Set;
use crate::base::Colour;

/// The most grains that go off as one. The rest of a heap follows a moment later.
const MOST_GRAINS: usize = 300;
const BURST_RADIUS: i64 = 8;
const BLAST_PROOF: Set = Material::WALLS | Metal.bit();

impl Grid {
    /// Sets off a grain that was at `at`. Adds to `gaps` where a solid may have lost its support.
    pub(super) fn blast(
        &mut self,
        at: usize,
        material: Material,
        mut dice: Dice,
        gaps: &mut Vec<usize>,
    ) {
        if material == Rocket {
            return self.burst(at, dice);
        }
        let charge = self.burn(at, material, &mut dice) * usize::from(material.nature().blast);
        let radius = 3 + charge.isqrt() as i64;
        for (cell, [right, down]) in self.within(at, radius, !BLAST_PROOF) {
            let (distance, material) = ((right * right + down * down).isqrt(), self.material(cell));
            // The force goes from 0 at the rim to 64 in the middle.
            let force = (64 * (radius - distance) / radius) as i32;
            let (mut grain, is_broken) = (self.grains[cell], force > 24 + dice.below(12) as i32);
            if is_broken
                && self.cells[cell].is_in(Material::SOLIDS)
                && ring(cell, self.stride).iter().any(|&it| self.material(it) == Metal)
            {
                gaps.push(cell);
            }
            let material = match material {
                Metal => continue,
                Empty if dice.below(400) < force as u32 => {
                    grain = Grain::new(&mut dice);
                    Fire
                }
                _ if material.is_in(Material::SOLIDS) && force > 50 + dice.below(8) as i32 => {
                    grain = Grain::new(&mut dice);
                    Smoke
                }
                // What is brittle ends as grit of its own colour, and runs.
                Glass | Rock | Soil if is_broken => {
                    let grit = material.colour(0.5).towards(Colour([0xff; 3]), 0.1);
                    grain = grain.tinted(grain.tint().or(Some(grit)));
                    Sand
                }
                _ if material.is_in(Material::LOOSE)
                    || is_broken && material.is_in(Material::SOLIDS) =>
                {
                    material
                }
                _ => {
                    gaps.extend(
                        ((force > 16 || radius < 16) && material.is_in(Material::SOLIDS))
                            .then_some(cell),
                    );
                    continue;
                }
            };
            // What lies below the blast is thrown upwards too, as it has nowhere else to go.
            let speed = (force + 24).min(3 * radius as i32) * (6 + dice.below(5) as i32) / 8;
            let along = |offset: i64| offset as i32 * speed / (distance as i32).max(1);
            grain = grain.moving(
                along(right) + dice.around(4),
                (-along(down).abs() * 3 / 4 - speed / 3).min(-1),
            );
            if material.is_in(Material::CONDUCTORS & !Fire.bit()) {
                let share = if material.nature().blast > 0 { 12 } else { 3 };
                grain = warmed(grain, force * share * DEGREE);
            }
            self.put(cell, material, grain);
        }
    }

    /// Turns the grains joined to `at` into fire. Returns how many have gone, that one included.
    fn burn(&mut self, at: usize, material: Material, dice: &mut Dice) -> usize {
        let (mut burnt, mut done) = (vec![at], 0);
        while let Some(&cell) = burnt.get(done).filter(|_| burnt.len() < MOST_GRAINS) {
            for next in Way::ALL.map(|way| way.from(cell, self.stride)) {
                if self.material(next) == material {
                    self.put(next, Fire, Grain::new(dice));
                    burnt.push(next);
                }
            }
            done += 1;
        }
        burnt.len()
    }

    fn burst(&mut self, at: usize, mut dice: Dice) {
        // A spark's shade is its colour.
        let (shades, speed) = ([(); 2].map(|()| Grain::new(&mut dice)), 4 + dice.below(3) as i32);
        for (cell, [right, down]) in self.within(at, BURST_RADIUS, Material::AIR) {
            let spark =
                shades[usize::from(right * right + down * down > BURST_RADIUS * BURST_RADIUS / 3)];
            let [right, down] = [right, down].map(|it| it as i32 * speed + dice.around(2));
            if self.cells[cell] == Cell::EMPTY {
                self.put(cell, Spark, spark.moving(right, down));
            }
        }
    }

    /// The cells that can be reached through what is `open`, with how far right and down they lie.
    fn within(&self, at: usize, radius: i64, open: Set) -> Vec<(usize, [i64; 2])> {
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
                    && self.cells[next].is_in(open)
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
