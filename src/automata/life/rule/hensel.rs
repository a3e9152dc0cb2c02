//! Alan Hensel's letters, which name the arrangements of a number of neighbours, up to rotation
//! and reflection.

use std::sync::LazyLock;

use super::transitions::{CENTRE, Neighbours, Square};
use crate::base::{Orientation, Point};

/// One picture for each letter of the counts 1 to 4. Those of 5 to 7 are the inverses of 3 to 1.
#[rustfmt::skip]
const PICTURES: [&[(char, Square)]; 4] = [
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b000_101_000),
      ('k', 0b001_100_000), ('n', 0b001_000_100)],
    &[('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000),
      ('j', 0b011_100_000), ('k', 0b010_001_100), ('n', 0b101_100_000), ('q', 0b011_000_100),
      ('r', 0b100_101_000), ('y', 0b100_001_100)],
    &[('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000),
      ('j', 0b010_101_100), ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b011_001_100),
      ('r', 0b110_101_000), ('t', 0b100_101_100), ('w', 0b011_100_100), ('y', 0b101_001_100),
      ('z', 0b001_101_100)],
];

fn pictures(count: u32) -> &'static [(char, Square)] {
    (count.min(8 - count) as usize).checked_sub(1).map_or(&[], |row| PICTURES[row])
}

/// The letters that a count can take, in alphabetical order.
pub(super) fn letters(count: u32) -> impl Iterator<Item = char> + Clone {
    pictures(count).iter().map(|&(letter, _)| letter)
}

/// The place among its count's [`letters`] of an arrangement. 0 and 8 have one, with no letter.
pub(super) fn class(square: Square) -> usize {
    static CLASSES: LazyLock<[u8; 512]> = LazyLock::new(|| {
        let mut classes = [0; 512];
        for count in 1..8 {
            for (class, &(_, picture)) in (0..).zip(pictures(count)) {
                let picture = if count > 4 { picture ^ Neighbours::Moore.mask() } else { picture };
                for orientation in Orientation::ALL {
                    classes[turned(picture, orientation)] = class;
                }
            }
        }
        classes
    });
    CLASSES[square & !CENTRE].into()
}

fn turned(square: Square, orientation: Orientation) -> Square {
    (0..9).filter(|bit| square >> bit & 1 == 1).fold(0, |image, bit| {
        let Point { x, y } = orientation.apply(Point::new(bit % 3, bit / 3), 3, 3);
        image | 1 << (3 * y + x)
    })
}
