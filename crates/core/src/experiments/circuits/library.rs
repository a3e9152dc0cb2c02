//! The library's files that experiments use. A test checks the lists against the folders.

use crate::base::{Point, Rect};
use crate::interface::Pattern;

macro_rules! shelf {
    ($folder:literal: $($name:literal)*) => {
        &[$(include_str!(concat!("../../../../../patterns/", $folder, "/", $name, ".rle"))),*]
    };
}

pub(in crate::experiments) const STILL_LIFES: &[&str] = shelf!("still-lifes":
    "beehive" "block" "boat" "honey-farm" "loaf" "pond" "ship" "snake" "tub");
pub(in crate::experiments) const EATERS: &[&str] =
    shelf!("eaters": "eater" "eater-2" "eater-3" "eater-5");
pub(super) const REFLECTORS: &[&str] = shelf!("reflectors":
    "boojum-reflector" "buckaroo" "p4-bumper" "p8-bouncer" "rectifier" "snark");
pub(super) const CONDUITS: &[&str] = shelf!("conduits": "f117" "fx77" "l112" "l156" "syringe");

/// A file's pattern, and its live cells in reading order.
pub(in crate::experiments) fn read(text: &str) -> Option<(Pattern, Vec<Point>)> {
    let pattern = Pattern::read("", text.as_bytes()).ok()?;
    let cells = pattern.cells.listed(Rect::PLANE, usize::MAX)?.into_iter().map(|it| it.0).collect();
    Some((pattern, cells))
}
