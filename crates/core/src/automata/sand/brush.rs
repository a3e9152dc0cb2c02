//! What the user's brush does to the grid: it paints, blows, warms, cools and drags.

use rustc_hash::FxHashSet;

use super::cell::{AIR, Cell, Grain, LOOSE, POWDERS, SOLIDS, WALLS};
use super::dice::Dice;
use super::grid::{Grid, Way};
use super::heat::{DEGREE, temperature, warmed};
use super::material::{Material, Motion};
use crate::base::{Colour, Point};

/// The brush takes nothing past these temperatures.
const COLDEST: i32 = -150;
const HOTTEST: i32 = 1500;
/// The most cells times the most steps of one drag, so that a wide brush and a quick hand stay quick.
const MOST_MOVES: usize = 1 << 22;

impl Grid {
    /// Gives a cell a new grain, unless it has one like it. The `dice` are those of the step.
    pub(super) fn paint(
        &mut self,
        at: Point,
        material: Material,
        tint: Option<Colour>,
        dice: Dice,
    ) {
        let Some(index) = self.index_of(at) else { return };
        let (nature, old) = (&self.table[material], self.material(index));
        let takes_colour = nature.recipe.appearance.takes_colour;
        let tint = tint.filter(|_| takes_colour);
        if old != material || takes_colour && self.grains[index].tint() != tint {
            let mut dice = dice.at(index).at(0);
            let grain = Grain::new(&mut dice).tinted(tint);
            let scatter = if nature.recipe.motion == Motion::Flies { 20 } else { 0 };
            self.put(index, material, grain.moving(dice.around(scatter), dice.around(scatter)));
        }
    }

    /// The cell's index, if painting it would take away something that can hold a solid.
    pub(super) fn gap_from_painting(&self, at: Point, material: Material) -> Option<usize> {
        let (index, new) = (self.index_of(at)?, self.table[material].cell);
        let old = self.cells[index];
        (old.is_in(SOLIDS | WALLS | POWDERS)
            && !new.is_in(SOLIDS | WALLS)
            && old.material() != material)
            .then_some(index)
    }

    /// Gives a loose grain a speed, in cells a step.
    pub(super) fn push(&mut self, at: Point, speed: Point, dice: Dice) {
        if let Some(index) = self.index_of(at).filter(|&it| self.cells[it].is_in(LOOSE)) {
            let mut dice = dice.at(index).at(1);
            let [right, down] =
                [speed.x, speed.y].map(|it| it.clamp(-8, 8) as i32 * (7 + dice.below(3) as i32));
            self.put(index, self.material(index), self.grains[index].moving(right, down));
        }
    }

    /// Warms or cools a grain. What is hot cools faster, or lava would never set.
    pub(super) fn warm(&mut self, at: Point, degrees: i32) {
        let Some(index) = self.index_of(at) else { return };
        let (nature, grain) = (self.nature(index), self.grains[index]);
        if nature.cell == Cell::EMPTY || nature.cell.is_in(WALLS) && nature.recipe.heat.contact == 0
        {
            return;
        }
        let (now, degrees) =
            (temperature(nature, grain) / DEGREE, degrees.clamp(-HOTTEST, HOTTEST));
        let by = match degrees {
            0.. => degrees.min(HOTTEST - now).max(0),
            _ => (degrees * (now - COLDEST).max(0) / 300).max(COLDEST - now).min(0),
        };
        self.put(index, nature.material(), warmed(grain, by * DEGREE));
    }

    /// Carries the grains of these cells along, a side at a time, so that none passes a wall. They
    /// push aside what is loose, and are held still for the next step.
    pub(super) fn drag(&mut self, cells: &[Point], by: Point) {
        let indices = cells.iter().filter_map(|&at| self.index_of(at));
        let is_taken = |&at: &usize| self.cells[at] != Cell::EMPTY && !self.cells[at].is_in(WALLS);
        let mut held = Vec::from_iter(indices.filter(is_taken));
        held.sort_unstable();
        held.dedup();
        let (gaps, longest) = (held.clone(), (MOST_MOVES / held.len().max(1)).min(1 << 12) as u64);
        let [across, down] = [by.x, by.y].map(|it| it.unsigned_abs().min(longest));
        let ways = [
            if by.x < 0 { Way::Left } else { Way::Right },
            if by.y < 0 { Way::Up } else { Way::Down },
        ];
        self.edit_with_gaps(&gaps, |grid| {
            let mut gone = [0, 0];
            for _ in 0..across + down {
                let is_down = gone[0] == across || gone[1] * across < gone[0] * down;
                gone[usize::from(is_down)] += 1;
                grid.shift(&mut held, ways[usize::from(is_down)]);
            }
            for &at in &held {
                let mut grain = grid.grains[at];
                grain = grid.nature(at).thrown(grain, 0, 0);
                grain.fall = if grid.cells[at].is_in(LOOSE) { Grain::HELD } else { grain.fall };
                grid.put(at, grid.material(at), grain);
            }
        });
    }

    /// Moves each held grain by a cell if it can go, the foremost first. `held` stays sorted.
    fn shift(&mut self, held: &mut [usize], way: Way) {
        let (mut stuck, is_onward) = (FxHashSet::default(), matches!(way, Way::Right | Way::Down));
        for nth in 0..held.len() {
            let at = &mut held[if is_onward { held.len() - 1 - nth } else { nth }];
            let next = way.from(*at, self.stride);
            if self.cells[next].is_in(AIR | LOOSE) && !stuck.contains(&next) {
                self.swap(std::mem::replace(at, next), next);
            } else {
                stuck.insert(*at);
            }
        }
        held.sort();
    }
}
