//! The suffix that bounds a rule, such as `:T30,20` for a torus or `:K30*,20` for a Klein bottle.

use crate::base::error::quoted;
use crate::base::{Axis, Edges, Error, Extent, Size};

/// Splits a rule string into the rule and the extent that its suffix states.
pub fn split_bounds(text: &str) -> Result<(&str, Option<Extent>), Error> {
    // A colon can be part of a name: one rule is called "9:43 at Knight".
    let is_in_a_name = |suffix: &str| {
        suffix.starts_with(char::is_numeric) && suffix.ends_with(char::is_alphabetic)
    };
    let Some((rule, suffix)) = text.rsplit_once(':').filter(|it| !is_in_a_name(it.1)) else {
        return Ok((text.trim(), None));
    };
    let extent = parse(suffix.trim()).map_err(|why| {
        Error::Invalid(format!("the bounds {} make no sense: {why}", quoted(suffix)))
    })?;
    Ok((rule.trim(), Some(extent)))
}

#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_starred: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = shift.trim_end_matches('*');
        Some(Self {
            length: length.trim().trim_end_matches('*').parse().ok()?,
            is_starred: text.contains('*'),
            shift: if shift.is_empty() { 0 } else { shift.parse().ok()? },
        })
    }
}

fn parse(suffix: &str) -> Result<Extent, &'static str> {
    const FORM: &str = "write T, P, K, C or S and the width and height, as in :T30,20";
    let (letter, sides) = suffix.split_at_checked(1).ok_or(FORM)?;
    let (width, height) = match sides.split_once(',') {
        Some((width, height)) => Side::parse(width).zip(Side::parse(height)),
        None => Side::parse(sides).map(|side| (side, Side { is_starred: false, shift: 0, ..side })),
    }
    .ok_or(FORM)?;
    let letter = letter.to_ascii_uppercase();
    let shifted =
        [(Axis::X, width), (Axis::Y, height)].into_iter().find(|(_, side)| side.shift != 0);
    if (width.is_starred || height.is_starred)
        && (letter != "K" || width.is_starred == height.is_starred)
    {
        return Err("only one side of a Klein bottle takes a *");
    }
    if width.shift != 0 && height.shift != 0 {
        return Err("only one side can be shifted");
    }
    let edges = match (letter.as_str(), shifted) {
        ("T", None) => Edges::Wrap,
        ("T", Some((along, side))) => {
            Edges::Shifted(along, side.shift.rem_euclid(side.length.max(1).into()) as u32)
        }
        ("K", _) => {
            let (along, side) = if width.is_starred { (Axis::X, width) } else { (Axis::Y, height) };
            if shifted.is_some_and(|(shifted, _)| shifted != along) {
                return Err("a Klein bottle is shifted on its starred side");
            }
            Edges::Klein(
                along,
                side.shift % i64::from(side.length.max(1)) != 0 && side.length % 2 == 0,
            )
        }
        ("P" | "C" | "S", Some(_)) => return Err("only a torus or a Klein bottle can be shifted"),
        ("P", None) => Edges::Walls,
        ("C", None) => Edges::Cross,
        ("S", None) if width.length == height.length => Edges::Sphere,
        ("S", None) => return Err("a sphere is square"),
        _ => return Err(FORM),
    };
    match (width.length, height.length) {
        (width @ 1.., height @ 1..) => Ok(Extent::Board(Size { width, height }, edges)),
        _ if !matches!(edges, Edges::Wrap | Edges::Walls) => {
            Err("only a plain T or P can have an endless side")
        }
        (0, 0) => Ok(Extent::Plane),
        (0, girth) => Ok(Extent::Tube(Axis::X, girth, edges)),
        (girth, _) => Ok(Extent::Tube(Axis::Y, girth, edges)),
    }
}

/// The suffix that states `extent`, such as `:T30,20`. It is empty for the plane.
pub fn suffix(extent: Extent) -> String {
    let ([width, height], Some(edges)) =
        (extent.sides().map(|side| side.unwrap_or(0)), extent.edges())
    else {
        return String::new();
    };
    let (letter, marked) = match edges {
        Edges::Wrap => ('T', None),
        Edges::Walls => ('P', None),
        Edges::Shifted(along, by) => ('T', Some((along, format!("+{by}")))),
        Edges::Klein(along, is_shifted) => {
            ('K', Some((along, if is_shifted { "*+1" } else { "*" }.into())))
        }
        Edges::Cross => ('C', None),
        Edges::Sphere => return format!(":S{width}"),
    };
    let mark =
        |axis| marked.as_ref().filter(|(along, _)| *along == axis).map_or("", |(_, mark)| mark);
    format!(":{letter}{width}{},{height}{}", mark(Axis::X), mark(Axis::Y))
}

/// The cell that files call (0, 0). They count from the middle of a board, and we from its corner.
pub(crate) fn middle(extent: Extent) -> (i128, i128) {
    extent.sides().map(|side| i128::from(side.unwrap_or(0) / 2)).into()
}
