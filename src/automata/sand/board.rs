//! The cells, inside a frame of stone so that no move has to look out for the edge.

use std::ops::Range;

use super::dice::Dice;
use super::material::Material;
use crate::base::{Colour, Point, Size};

/// What a cell has besides its material. It goes wherever the grain goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Grain {
    /// Below [`Grain::SHADES`].
    pub(super) shade: u8,
    /// The speed downwards, in eighths of a cell a step.
    pub(super) fall: i8,
    /// The speed to the right, likewise.
    pub(super) drift: i8,
    /// How much of its life is over, in 256ths. A spout never ages, and keeps here what it pours.
    pub(super) age: u8,
    pub(super) tint: Option<Colour>,
}

impl Grain {
    pub(super) const SHADES: u8 = 16;

    pub(super) fn new(dice: &mut Dice) -> Self {
        Self { shade: dice.below(Self::SHADES.into()) as u8, ..Self::default() }
    }

    /// What a spout pours, once it knows.
    pub(super) fn poured(self) -> Option<Material> {
        Material::of(self.age).filter(|material| material.is_loose())
    }

    pub(super) fn pouring(self, material: Material, tint: Option<Colour>) -> Self {
        Self { age: material as u8, tint, ..self }
    }
}

/// The materials are kept apart from the grains, since a step reads little else of most cells.
#[derive(Clone)]
pub(super) struct Grains {
    pub(super) size: Size,
    pub(super) materials: Vec<Material>,
    pub(super) grains: Vec<Grain>,
}

impl Grains {
    pub(super) fn new(size: Size) -> Self {
        let cells = (size.width as usize + 2) * (size.height as usize + 2);
        let mut board = Self {
            size,
            materials: vec![Material::Stone; cells],
            grains: vec![Grain::default(); cells],
        };
        board.rows().for_each(|row| board.materials[row].fill(Material::Empty));
        board
    }

    /// From a cell to the one below it.
    pub(super) fn stride(&self) -> usize {
        self.size.width as usize + 2
    }

    pub(super) fn index_of(&self, at: Point) -> Option<usize> {
        let is_inside = self.size.rect().contains(at);
        is_inside.then(|| (at.y as usize + 1) * self.stride() + at.x as usize + 1)
    }

    /// The indices of each row, from the top.
    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let stride = self.stride();
        (1..self.size.height as usize + 1).map(move |y| y * stride + 1..(y + 1) * stride - 1)
    }

    /// The indices of the cells that are not empty, in reading order.
    pub(super) fn occupied(&self) -> impl Iterator<Item = usize> {
        self.rows().flatten().filter(|&index| self.materials[index] != Material::Empty)
    }

    /// The cells of a row that need a turn. Most are empty, or at rest with nothing to stir them.
    pub(super) fn awake(&self, row: Range<usize>) -> Vec<usize> {
        let stirred_by = Material::ALL.map(Material::stirred_by);
        let (start, stride, width) = (row.start, self.stride(), row.len());
        let [own, up, down, left, right] =
            [start, start - stride, start + stride, start - 1, start + 1]
                .map(|from| &self.materials[from..from + width]);
        let grains = &self.grains[row];
        let (mut awake, mut count) = (vec![0; width], 0);
        for x in 0..width {
            if own[x] != Material::Empty {
                let touching = up[x].bit() | down[x].bit() | left[x].bit() | right[x].bit();
                let is_stirred = touching & stirred_by[own[x] as usize] != 0;
                // Counted without a branch, which would be guessed wrong half the time.
                awake[count] = start + x;
                count += usize::from(is_stirred | (grains[x].fall | grains[x].drift != 0));
            }
        }
        awake.truncate(count);
        awake
    }

    /// Gives a cell a new grain, unless it has one like it. The `dice` are those of the step.
    pub(super) fn paint(
        &mut self,
        at: Point,
        material: Material,
        tint: Option<Colour>,
        dice: Dice,
    ) {
        let Some(index) = self.index_of(at) else {
            return;
        };
        let is_recoloured = material.takes_colour() && self.grains[index].tint != tint;
        if self.materials[index] != material || is_recoloured {
            self.materials[index] = material;
            self.grains[index] = Grain {
                tint: tint.filter(|_| material.takes_colour()),
                ..Grain::new(&mut dice.at(index).at(0))
            };
        }
    }
}
