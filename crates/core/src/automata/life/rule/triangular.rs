//! Rules on triangles, spelled as LifeViewer does: `B456/S34L`, with X, Y and Z for 10, 11 and 12.

use super::counts::{is_counts, not_a_count, sort_parts, spell};
use super::larger::Larger;
use super::neighbourhood::Neighbourhood;
use super::{Parsed, parse_last_state};
use crate::base::Lattice;

const DIGITS: &str = "0123456789xyz";

/// Each suffix, and the neighbours of a triangle that points down, in three rows of five.
#[rustfmt::skip]
const NEIGHBOURS: [(&str, u16); 7] = [
    ("L", 0b11111_11011_01110),
    ("LE", 0b00100_01010_00000), // edges
    ("LV", 0b11011_10001_01110), // vertices
    ("LI", 0b10101_01010_00100), // inner
    ("LO", 0b01010_10001_01010), // outer
    ("LB", 0b01110_11011_01010), // biohazard
    ("LR", 0b10001_00000_00100), // radiation
];

pub(super) fn parse(text: &str) -> Parsed {
    let text = text.to_ascii_lowercase();
    let found = NEIGHBOURS.into_iter().find_map(|(suffix, cells)| {
        Some((text.strip_suffix(&suffix.to_ascii_lowercase())?, suffix, cells))
    });
    let Some((text, suffix, cells)) = found.filter(|_| is_counts(&text)) else {
        return Ok(None);
    };
    let [survival, birth, states] = sort_parts(text)?;
    let (most, last_state) = (cells.count_ones(), states.map_or(Ok(1), parse_last_state)?);
    let lists = [birth, survival].map(Option::unwrap_or_default);
    if let Some(wrong) = lists.concat().chars().find(|&it| !DIGITS[..=most as usize].contains(it)) {
        return Err(not_a_count(wrong, most));
    }
    let chosen = |list: &str| -> Vec<_> {
        (0_u32..).zip(DIGITS.chars()).filter(|&(_, digit)| list.contains(digit)).collect()
    };
    let neighbourhood = Neighbourhood::from_fn(2, Lattice::Triangular, |x, y| {
        i16::from(y.abs() <= 1 && cells >> (7 - 5 * y - x) & 1 == 1)
    });
    let lives_at = lists.map(|list| chosen(list).iter().map(|it| it.0..=it.0).collect());
    let digits =
        lists.map(|list| chosen(list).iter().map(|it| it.1.to_ascii_uppercase()).collect());
    Larger { neighbourhood, last_state, lives_at }
        .into_rule(spell(digits, last_state, suffix))
        .map(Some)
}
