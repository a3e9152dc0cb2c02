//! One grain's turn, and all that it can see and do. It reaches other cells only across their
//! sides, never their corners, which is why a wall one cell thick holds, however it slants.

use super::board::{Grain, Grains};
use super::dice::Dice;
use super::material::Material;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way of a speed to the right.
    pub(super) fn of(drift: i8) -> Self {
        if drift < 0 { Self::Left } else { Self::Right }
    }
}

pub(super) struct Turn<'a> {
    pub(super) material: Material,
    /// The board gets it back when the turn ends.
    pub(super) grain: Grain,
    pub(super) dice: Dice,
    /// Where the grain is now.
    pub(super) at: usize,
    stride: usize,
    materials: &'a mut [Material],
    grains: &'a mut [Grain],
    /// The cells whose grains came there in this step, and so get no further turn in it.
    arrivals: &'a mut [bool],
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        board: &'a mut Grains,
        arrivals: &'a mut [bool],
        at: usize,
        dice: Dice,
    ) -> Self {
        let (material, grain, stride) = (board.materials[at], board.grains[at], board.stride());
        let Grains { materials, grains, .. } = board;
        Self { material, grain, dice, at, stride, materials, grains, arrivals }
    }

    pub(super) fn end(self) {
        self.grains[self.at] = self.grain;
    }

    /// Gives the rest of the turn to another grain.
    pub(super) fn hand_over_to(&mut self, cell: usize) {
        self.grains[self.at] = self.grain;
        self.at = cell;
        self.material = self.materials[cell];
        self.grain = self.grains[cell];
    }

    pub(super) fn next(&self, from: usize, way: Way) -> usize {
        match way {
            Way::Up => from - self.stride,
            Way::Right => from + 1,
            Way::Down => from + self.stride,
            Way::Left => from - 1,
        }
    }

    pub(super) fn material_at(&self, cell: usize) -> Material {
        self.materials[cell]
    }

    pub(super) fn neighbour(&self, way: Way) -> Material {
        self.materials[self.next(self.at, way)]
    }

    pub(super) fn grain_at(&self, way: Way) -> Grain {
        self.grains[self.next(self.at, way)]
    }

    pub(super) fn has_just_come(&self, way: Way) -> bool {
        self.arrivals[self.next(self.at, way)]
    }

    pub(super) fn is_on_the_floor(&self) -> bool {
        self.at + 2 * self.stride >= self.materials.len()
    }

    pub(super) fn row_of(&self, cell: usize) -> u32 {
        cell as u32 / self.stride as u32
    }

    /// The column and the row, counted from the frame.
    pub(super) fn place(&self) -> (usize, u32) {
        (self.at % self.stride, self.row_of(self.at))
    }

    pub(super) fn outweighs(&self, other: Material) -> bool {
        self.material.lighter() & other.bit() != 0
    }

    /// The last cell of a straight line from `from`, at most `most` long, that `is_open` all the way.
    fn reach(&self, from: usize, way: Way, most: u32, is_open: impl Fn(Material) -> bool) -> usize {
        let mut cell = from;
        for _ in 0..most {
            let next = self.next(cell, way);
            if !is_open(self.materials[next]) {
                break;
            }
            cell = next;
        }
        cell
    }

    /// The same, through the grain's own material.
    pub(super) fn through_own(&self, from: usize, way: Way, most: u32) -> usize {
        self.reach(from, way, most, |other| other == self.material)
    }

    /// The cell just past up to `most` cells of `material` that lie next to the grain.
    pub(super) fn beyond(&self, way: Way, most: u32, material: Material) -> usize {
        self.next(self.reach(self.at, way, most, |other| other == material), way)
    }

    /// Goes up to `most` cells through air.
    #[inline(always)]
    pub(super) fn fly(&mut self, way: Way, most: u32) {
        let open = self.material.lighter() & Material::AIR;
        self.swap_with(self.reach(self.at, way, most, |other| open & other.bit() != 0));
    }

    /// Changes places with a neighbour, if that is lighter.
    pub(super) fn push(&mut self, way: Way) -> bool {
        let gives_way = self.outweighs(self.neighbour(way));
        if gives_way {
            self.swap_with(self.next(self.at, way));
        }
        gives_way
    }

    #[inline(always)]
    pub(super) fn swap_with(&mut self, cell: usize) {
        if cell != self.at {
            let other = std::mem::replace(&mut self.materials[cell], self.material);
            self.materials[self.at] = other;
            self.grains[self.at] = self.grains[cell];
            self.arrivals[self.at] = other != Material::Empty;
            self.arrivals[cell] = true;
            self.at = cell;
        }
    }

    /// Replaces a neighbour.
    pub(super) fn put(&mut self, way: Way, material: Material, grain: Grain) {
        self.put_at(self.next(self.at, way), material, grain);
    }

    pub(super) fn put_at(&mut self, cell: usize, material: Material, grain: Grain) {
        self.materials[cell] = material;
        self.grains[cell] = grain;
        self.arrivals[cell] = true;
    }

    pub(super) fn turn_into(&mut self, material: Material) {
        self.material = material;
        self.materials[self.at] = material;
        self.grain = Grain::new(&mut self.dice);
    }
}
