//! What the grid holds for each cell: two bytes, which are all that a step reads of most, and a grain.

use wide::i16x8;

use super::dice::Dice;
use super::material::Material;
use crate::base::Colour;

/// How a material moves, as far as its neighbours need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Empty,
    Gas,
    Vapour,
    Powder,
    Liquid,
    Creature,
    Rocket,
    Solid,
    Fixed,
    Wall,
}

/// A bit for each class.
pub(super) type Classes = u32;

pub(super) const VAPOURS: Classes = Class::Vapour.set();
pub(super) const GASES: Classes = Class::Gas.set() | VAPOURS;
/// What a grain can fly through at speed.
pub(super) const AIR: Classes = Class::Empty.set() | GASES;
pub(super) const POWDERS: Classes = Class::Powder.set();
pub(super) const LIQUIDS: Classes = Class::Liquid.set();
pub(super) const CREATURES: Classes = Class::Creature.set();
pub(super) const LOOSE: Classes = GASES | POWDERS | LIQUIDS | CREATURES | Class::Rocket.set();
pub(super) const SOLIDS: Classes = Class::Solid.set();
/// What can have a speed.
pub(super) const MOVABLE: Classes = LOOSE | SOLIDS;
pub(super) const WALLS: Classes = Class::Wall.set();

impl Class {
    pub(super) const fn set(self) -> Classes {
        1 << self as u32
    }

    pub(super) fn is_in(self, classes: Classes) -> bool {
        self.set() & classes != 0
    }
}

/// A material in the high byte, and its class and three flags in the low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) u16);

impl Cell {
    const CLASS: u16 = 0x1f;
    /// The cell takes a turn whatever is around it.
    pub(super) const BUSY: u16 = 0x20;
    /// The grain is not at its material's own temperature.
    pub(super) const WARM: u16 = 0x40;
    /// The grain came here in this step, and so gets no further turn in it.
    pub(super) const ARRIVED: u16 = 0x80;
    pub(super) const MATERIAL: u16 = 0xff00;

    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn of(material: Material, class: Class, flags: u16) -> Self {
        Self(u16::from(material) << 8 | class as u16 | flags)
    }

    #[inline(always)]
    pub(super) fn material(self) -> Material {
        (self.0 >> 8) as Material
    }

    /// The bit of the cell's class in a set of classes.
    #[inline(always)]
    pub(super) fn class(self) -> Classes {
        1 << (self.0 & Self::CLASS)
    }

    #[inline(always)]
    pub(super) fn is_in(self, classes: Classes) -> bool {
        self.class() & classes != 0
    }

    #[inline(always)]
    pub(super) fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    /// The same bits for each of eight cells.
    #[inline(always)]
    pub(super) fn eight_times(bits: u16) -> i16x8 {
        i16x8::splat(bits as i16)
    }

    /// Eight cells as one vector.
    #[inline(always)]
    pub(super) fn eight(cells: &[Self], first: usize) -> i16x8 {
        let eight = &cells[first..first + 8];
        i16x8::from_array(std::array::from_fn(|nth| eight[nth].0 as i16))
    }

    /// A bit for each of eight cells that has any bit set, with the first cell's lowest.
    #[inline(always)]
    pub(super) fn filled(eight: i16x8) -> u32 {
        eight.simd_eq(i16x8::ZERO).to_bitmask() ^ 0xff
    }
}

/// What a cell has besides its material. It moves with it, and means nothing in an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(super) struct Grain {
    /// The speed downwards, in eighths of a cell a step, or else [`HELD`](Self::HELD).
    pub(super) fall: i8,
    /// The speed to the right, likewise. A spout never moves, and keeps here what it pours.
    pub(super) drift: i8,
    /// The eighths of a degree above the material's own temperature.
    pub(super) heat: i16,
    /// Its shade, and whether the `memory` is a tint.
    looks: u8,
    /// A colour, or else its age, its heading with its meals, and its mood with its charge.
    pub(super) memory: [u8; 3],
}

impl Grain {
    pub(super) const SHADES: u8 = 16;
    /// The top speed in any direction, since a turn can reach only so far.
    pub(super) const FASTEST: i8 = 60;
    /// The brush holds the grain, which so misses its next turn.
    pub(super) const HELD: i8 = i8::MIN;
    pub(super) const MOST_MEALS: u8 = 31;
    /// The bits of the mood that count a charge down.
    pub(super) const CHARGE: u8 = 0x1f;
    pub(super) const DIGGING: u8 = 0x20;
    pub(super) const CARRYING: u8 = 0x40;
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

    /// One of eight directions, clockwise from up.
    pub(super) fn heading(self) -> u8 {
        self.memory[1] % 8
    }

    pub(super) fn set_heading(&mut self, heading: u8) {
        self.memory[1] = self.meals() * 8 + heading % 8;
    }

    /// How often it has eaten since it last bred.
    pub(super) fn meals(self) -> u8 {
        self.memory[1] / 8
    }

    pub(super) fn set_meals(&mut self, meals: u8) {
        self.memory[1] = meals.min(Self::MOST_MEALS) * 8 + self.heading();
    }

    #[inline(always)]
    pub(super) fn mood(self) -> u8 {
        self.memory[2]
    }

    /// Sets those bits of the mood that are in `part`.
    pub(super) fn set_mood(&mut self, part: u8, bits: u8) {
        self.memory[2] = self.memory[2] & !part | bits & part;
    }

    #[inline(always)]
    pub(super) fn charge(self) -> u8 {
        self.mood() & Self::CHARGE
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

    /// The grain with nothing in its memory, not even a tint.
    pub(super) fn forgetful(self) -> Self {
        Self { looks: self.shade(), memory: [0; 3], ..self }
    }

    /// The grain with this speed, in eighths of a cell a step.
    pub(super) fn moving(self, right: i32, down: i32) -> Self {
        let [drift, fall] =
            [right, down].map(|it| it.clamp((-Self::FASTEST).into(), Self::FASTEST.into()) as i8);
        Self { fall, drift, ..self }
    }

    pub(super) fn pouring(self, material: Material) -> Self {
        Self { drift: material as i8, ..self }
    }
}
