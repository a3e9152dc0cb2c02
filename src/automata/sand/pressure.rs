//! What a grain does under the weight of others. Falling alone moves only the skin of a heap, and
//! would leave cliffs of sand and of water standing for many seconds.

use super::material::Material;
use super::turn::{Turn, Way};

/// How far pressure carries in one direction, in cells.
const FURTHEST: u32 = 600;

impl Turn<'_> {
    /// Where a heap is steeper than it can stand, a row of it is squeezed out by a cell.
    pub(super) fn slump(&mut self) -> bool {
        let Some(heading) = self.open_side(Material::is_air) else {
            return false;
        };
        let (out, inward) = (Way::of(heading), Way::of(-heading));
        let scale = 1 << self.dice.below(7);
        let most = scale + self.dice.below(scale);
        let foot = self.through_own(self.at, inward, most);
        let length = foot.abs_diff(self.at) as u32;
        let too_high = length * 3 / 2 + 3;
        let top = self.through_own(foot, Way::Up, too_high);
        if length == 0 || self.row_of(foot) - self.row_of(top) < too_high {
            return false;
        }
        for _ in 0..length {
            let behind = self.next(self.at, inward);
            self.push(out);
            self.hand_over_to(behind);
        }
        self.push(out)
    }

    /// A liquid that is open at the side draws grains there from higher up.
    pub(super) fn well_out(&mut self, pace: u8) -> bool {
        let Some(heading) = self.open_side(|other| self.outweighs(other)) else {
            return false;
        };
        let depth = self.dice.below(4);
        let source = self.find_surface(depth, Way::of(-heading));
        let has_drawn = self.draw(source, Way::of(heading), pace);
        if has_drawn {
            self.hurry(heading, 5 * pace);
        }
        has_drawn
    }

    /// A surface rises if it is joined to a higher one, even by a pipe along the bottom.
    pub(super) fn well_up(&mut self, pace: u8) {
        if self.outweighs(self.neighbour(Way::Up)) && self.dice.below(16) < pace.into() {
            let bottom = self.through_own(self.at, Way::Down, FURTHEST);
            let depth = self.row_of(bottom) - self.row_of(self.at);
            let (depth, side) = (self.dice.below(4 * depth), Way::of(self.dice.sign()));
            let source = self.find_surface(depth, side);
            self.draw(source, Way::Up, pace / 2);
        }
    }

    /// Feels down, some way along, and then up through the grain's own liquid.
    fn find_surface(&mut self, depth: u32, side: Way) -> usize {
        let below = self.through_own(self.at, Way::Down, depth);
        let width = self.through_own(below, side, FURTHEST).abs_diff(below);
        let along = self.dice.below(width as u32 + 1) as usize;
        let foot = if side == Way::Left { below - along } else { below + along };
        self.through_own(foot, Way::Up, FURTHEST)
    }

    /// Brings up to `most` grains from `source` to the open cells beside this one: the more, the
    /// higher it is. No grain is ever taken higher or level, so a pool comes to rest.
    fn draw(&mut self, mut source: usize, way: Way, most: u8) -> bool {
        let (start, own, opening) = (self.at, self.material, self.neighbour(way));
        let cover = self.material_at(self.next(source, Way::Up));
        // Anything else would carry oil or fire through the liquid, to where there is none.
        if !self.outweighs(cover) || opening != cover && opening != Material::Empty {
            return false;
        }
        let head = self.row_of(start).saturating_sub(self.row_of(source));
        for _ in 0..((head + 24 + self.dice.below(24)) / 24).min(most.into()) {
            let exit = self.next(self.at, way);
            let is_lower = self.row_of(exit) > self.row_of(source);
            if !is_lower || self.material_at(source) != own || self.material_at(exit) != opening {
                break;
            }
            self.hand_over_to(source);
            self.swap_with(exit);
            source = self.next(source, Way::Down);
        }
        self.at != start
    }

    /// The heading of a side that `is_open`.
    fn open_side(&self, is_open: impl Fn(Material) -> bool) -> Option<i8> {
        let first = self.dice.at(0).sign();
        [first, -first].into_iter().find(|&to| is_open(self.neighbour(Way::of(to))))
    }
}
