//! What the grid holds for each cell: a byte, which is all that a step reads of most, and a grain.

use super::dice::Dice;
use super::material::Material;
use crate::base::Colour;

/// A material, and three flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) u8);

impl Cell {
    pub(super) const MATERIAL: u8 = 0x1f;
    /// The cell takes a turn whatever is around it.
    pub(super) const BUSY: u8 = 0x20;
    /// The grain is not at its material's own temperature.
    pub(super) const WARM: u8 = 0x40;
    /// The grain came here in this step, and so gets no further turn in it.
    pub(super) const ARRIVED: u8 = 0x80;

    pub(super) const EMPTY: Self = Self(0);

    /// The flags follow from the grain, so a saved board needs none.
    #[inline(always)]
    pub(super) fn of(material: Material, grain: Grain) -> Self {
        let is_busy = (grain.fall | grain.drift != 0)
            | material.is_in(Material::RESTLESS)
            | ((material == Material::Metal) & (grain.age() > 0));
        let flags = (u8::from(is_busy) * Self::BUSY) | (u8::from(grain.heat != 0) * Self::WARM);
        Self(material as u8 | (flags * u8::from(material != Material::Empty)))
    }

    #[inline(always)]
    pub(super) fn material(self) -> Material {
        Material::ALL[usize::from(self.0 & Self::MATERIAL)]
    }

    /// The bit of the cell's material in a set of materials.
    #[inline(always)]
    pub(super) fn bit(self) -> u32 {
        1 << (self.0 & Self::MATERIAL)
    }

    #[inline(always)]
    pub(super) fn is_in(self, set: u32) -> bool {
        self.bit() & set != 0
    }

    #[inline(always)]
    pub(super) fn has(self, flags: u8) -> bool {
        self.0 & flags != 0
    }

    /// The same byte for each of eight cells.
    pub(super) const fn eight_times(byte: u8) -> u64 {
        u64::from_le_bytes([byte; 8])
    }

    /// Eight cells as one word, with the first in the lowest byte.
    #[inline(always)]
    pub(super) fn eight(cells: &[Self], first: usize) -> u64 {
        let eight = &cells[first..first + 8];
        u64::from_le_bytes(std::array::from_fn(|nth| eight[nth].0))
    }
}

/// What a cell has besides its material. It moves with it, and means nothing in an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(super) struct Grain {
    /// The speed downwards, in eighths of a cell a step.
    pub(super) fall: i8,
    /// The speed to the right, likewise. A spout never moves, and keeps here what it pours.
    pub(super) drift: i8,
    /// The eighths of a degree above the material's own temperature.
    pub(super) heat: i16,
    /// Its shade, and whether the `memory` is a tint.
    looks: u8,
    /// A colour, or else its age and what a creature has in mind.
    pub(super) memory: [u8; 3],
}

impl Grain {
    pub(super) const SHADES: u8 = 16;
    /// The top speed in any direction, since a turn can reach only so far.
    pub(super) const FASTEST: i8 = 60;
    const TINTED: u8 = 0x80;

    pub(super) fn new(dice: &mut Dice) -> Self {
        Self::of_shade(dice.below(Self::SHADES.into()) as u8)
    }

    pub(super) fn of_shade(shade: u8) -> Self {
        Self { looks: shade % Self::SHADES, ..Self::default() }
    }

    pub(super) fn shade(self) -> u8 {
        self.looks % Self::SHADES
    }

    /// How much of its life is over, in 256ths.
    #[inline(always)]
    pub(super) fn age(self) -> u8 {
        self.memory[0]
    }

    pub(super) fn set_age(&mut self, age: u8) {
        self.memory[0] = age;
    }

    #[inline(always)]
    pub(super) fn tint(self) -> Option<Colour> {
        (self.looks & Self::TINTED != 0).then_some(Colour(self.memory))
    }

    pub(super) fn tinted(self, tint: Option<Colour>) -> Self {
        tint.map_or(self, |Colour(memory)| Self {
            looks: self.looks | Self::TINTED,
            memory,
            ..self
        })
    }

    /// The grain with this speed, in eighths of a cell a step.
    pub(super) fn moving(self, right: i32, down: i32) -> Self {
        let [drift, fall] =
            [right, down].map(|it| it.clamp((-Self::FASTEST).into(), Self::FASTEST.into()) as i8);
        Self { fall, drift, ..self }
    }

    /// What a spout pours, once something has touched it.
    pub(super) fn poured(self) -> Option<Material> {
        Material::of(self.drift as u8).filter(|material| material.is_in(Material::LOOSE))
    }

    pub(super) fn pouring(self, material: Material, tint: Option<Colour>) -> Self {
        Self { drift: material as i8, ..self }.tinted(tint)
    }
}
