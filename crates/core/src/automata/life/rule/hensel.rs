//! The letters that name the arrangements of a number of neighbours, up to rotation and
//! reflection: Alan Hensel's for squares, and Paul Callahan's for hexagons.

use std::sync::LazyLock;

use super::transitions::{CENTRE, Neighbours, Square};
use crate::base::{Lattice, Point};

/// One picture for each letter of the counts 1 to 4. Those of 5 to 7 are the inverses of 3 to 1.
#[rustfmt::skip]
const ON_SQUARES: [&[(char, Square)]; 4] = [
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

/// The pictures for the counts 1 to 3: ortho, meta and para. Those of 4 are the inverses of 2.
#[rustfmt::skip]
const ON_HEXAGONS: [&[(char, Square)]; 3] = [
    &[],
    &[('o', 0b110_000_000), ('m', 0b010_100_000), ('p', 0b000_101_000)],
    &[('o', 0b110_100_000), ('m', 0b010_101_000), ('p', 0b010_100_001)],
];

fn pictures(count: u32, neighbours: Neighbours) -> &'static [(char, Square)] {
    let row = (count.min(neighbours.count().saturating_sub(count)) as usize).checked_sub(1);
    row.map_or(&[], |row| match neighbours {
        Neighbours::Moore => ON_SQUARES[row],
        Neighbours::Hexagonal => ON_HEXAGONS[row],
        Neighbours::VonNeumann | Neighbours::Tripod => &[],
    })
}

/// The letters that a count can take, in the order in which they are spelled.
pub(super) fn letters(count: u32, neighbours: Neighbours) -> impl Iterator<Item = char> + Clone {
    pictures(count, neighbours).iter().map(|&(letter, _)| letter)
}

/// The place among its count's [`letters`] of an arrangement, or 0 where the count has none.
pub(super) fn class(square: Square, neighbours: Neighbours) -> usize {
    static CLASSES: LazyLock<[[u8; 512]; 2]> =
        LazyLock::new(|| [Neighbours::Moore, Neighbours::Hexagonal].map(classes));
    match neighbours {
        Neighbours::Moore => CLASSES[0][square & !CENTRE].into(),
        Neighbours::Hexagonal => CLASSES[1][square & !CENTRE].into(),
        Neighbours::VonNeumann | Neighbours::Tripod => 0,
    }
}

fn classes(neighbours: Neighbours) -> [u8; 512] {
    let mut classes = [0; 512];
    for count in 1..neighbours.count() {
        let inverse = if 2 * count > neighbours.count() { neighbours.mask() } else { 0 };
        for (class, &(_, picture)) in (0..).zip(pictures(count, neighbours)) {
            Lattice::symmetries(neighbours.lattice())
                .for_each(|image| classes[turned(picture ^ inverse, image)] = class);
        }
    }
    classes
}

fn turned(square: Square, image: impl Fn(Point) -> Point) -> Square {
    let centre = image(Point::new(1, 1));
    (0..9).filter(|bit| square >> bit & 1 == 1).fold(0, |turned, bit| {
        let Point { x, y } = image(Point::new(bit % 3, bit / 3));
        turned | 1 << (4 + 3 * (y - centre.y) + x - centre.x)
    })
}
