//! The suffix that bounds a rule: `:T30,20` for a torus, `:P30,20` for a board with walls.

use crate::error::quoted;
use crate::{Edges, Error, Extent, Size};

/// Splits a rule string into the rule and the extent that its suffix states.
pub(crate) fn split_bounds(text: &str) -> Result<(&str, Option<Extent>), Error> {
    let Some((rule, suffix)) = text.split_once(':') else {
        return Ok((text.trim(), None));
    };
    let extent = parse(suffix.trim()).ok_or_else(|| {
        Error::Invalid(format!(
            "the bounds {} are not supported: use :T30,20 for a board that wraps, or :P30,20 \
             for one with walls",
            quoted(suffix)
        ))
    })?;
    Ok((rule.trim(), Some(extent)))
}

fn parse(suffix: &str) -> Option<Extent> {
    let (letter, sides) = suffix.split_at_checked(1)?;
    let edges = match letter {
        "T" | "t" => Edges::Wrap,
        "P" | "p" => Edges::Walls,
        _ => return None,
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (width.parse().ok()?, height.parse().ok()?) {
        (0, 0) => Some(Extent::Plane),
        (0, _) | (_, 0) => None,
        (width, height) => Some(Extent::Board(Size { width, height }, edges)),
    }
}

pub(super) fn suffix(extent: Extent) -> String {
    match extent {
        Extent::Board(size, Edges::Wrap) => format!(":T{},{}", size.width, size.height),
        Extent::Board(size, Edges::Walls) => format!(":P{},{}", size.width, size.height),
        Extent::Plane => String::new(),
    }
}

/// Files count from the middle of a board, and we from its corner. This is their (0, 0).
pub(super) fn middle(extent: Extent) -> (i128, i128) {
    extent.size().map_or((0, 0), |size| ((size.width / 2).into(), (size.height / 2).into()))
}
