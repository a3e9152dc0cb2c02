//! The symmetries that a described pattern can be asked to have.

use std::str::FromStr;

use rlifesrc_lib::Symmetry as Group;

use crate::base::error::quoted;
use crate::base::{Error, Point, Rect};

/// A symmetry about the middle of the box, which every generation has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Its name in plain words, which need no quoting in a shell.
    pub name: &'static str,
    pub(super) group: Group,
}

impl Symmetry {
    /// No symmetry.
    pub const NONE: Self = Self::new("none", Group::C1);

    /// All ten symmetries.
    pub const ALL: [Self; 10] = [
        Self::NONE,
        Self::new("left-right", Group::D2Col),
        Self::new("top-bottom", Group::D2Row),
        Self::new("diagonal", Group::D2Diag),
        Self::new("antidiagonal", Group::D2Antidiag),
        Self::new("half-turn", Group::C2),
        Self::new("quarter-turn", Group::C4),
        Self::new("both-axes", Group::D4Ortho),
        Self::new("both-diagonals", Group::D4Diag),
        Self::new("full", Group::D8),
    ];

    const fn new(name: &'static str, group: Group) -> Self {
        Self { name, group }
    }

    /// The cells that must be as this one is. All are counted from the corner of the box.
    pub(super) fn images(self, at: Point, area: Rect) -> impl Iterator<Item = Point> {
        self.group.members().into_iter().map(move |way| {
            let (x, y, _) =
                way.act_on((at.x as i32, at.y as i32, 0), area.width as i32, area.height as i32);
            Point::new(x.into(), y.into())
        })
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    /// Takes a name in words, or the group's name as search programs write it, such as `D2|`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let is_meant = |it: &Self| {
            [it.name, &it.group.to_string()].iter().any(|it| it.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let names = Self::ALL.map(|it| format!("{} ({})", it.name, it.group));
            Error::Invalid(format!("{} is not a symmetry: use {}", quoted(text), names.join(", ")))
        })
    }
}
