//! Makes soups from a root. They match Catagolue's, so a find can be checked in
//! apgsearch.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::base::error::quoted;
use crate::base::{Error, Point};

/// A soup's symmetry: how its 16 by 16 random cells are repeated around their top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    /// What stands in the soup's own quarter, the one above, the one to the left, and the opposite.
    quarters: [Quarter; 4],
    /// Whether the mirror lines run between two columns and two rows, and not through one.
    gaps: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quarter {
    Empty,
    Same,
    Transposed,
    /// The half above the diagonal, or below it, with its mirror image.
    Upper,
    Lower,
}

impl Symmetry {
    /// Every symmetry, starting with C1, which is none.
    pub const ALL: [Self; 16] = {
        use Quarter::{Empty, Lower, Same, Transposed, Upper};
        const fn of(name: &'static str, quarters: [Quarter; 4], columns: u8, rows: u8) -> Symmetry {
            Symmetry { name, quarters, gaps: [columns == 1, rows == 1] }
        }
        [
            of("C1", [Same, Empty, Empty, Empty], 0, 0),
            of("C2_1", [Same, Empty, Empty, Same], 0, 0),
            of("C2_2", [Transposed, Empty, Empty, Transposed], 1, 0),
            of("C2_4", [Same, Empty, Empty, Same], 1, 1),
            of("C4_1", [Same, Transposed, Transposed, Same], 0, 0),
            of("C4_4", [Same, Transposed, Transposed, Same], 1, 1),
            of("D2_+1", [Same, Same, Empty, Empty], 0, 0),
            of("D2_+2", [Same, Same, Empty, Empty], 0, 1),
            of("D2_x", [Upper, Empty, Empty, Empty], 0, 0),
            of("D4_+1", [Same; 4], 0, 0),
            of("D4_+2", [Same; 4], 1, 0),
            of("D4_+4", [Same; 4], 1, 1),
            of("D4_x1", [Upper, Lower, Lower, Upper], 0, 0),
            of("D4_x4", [Upper, Lower, Lower, Upper], 1, 1),
            of("D8_1", [Upper; 4], 0, 0),
            of("D8_4", [Upper; 4], 1, 1),
        ]
    };

    /// Catagolue's name for the symmetry, such as `D2_+1`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// apgsearch transposes the soups of C2_2, except for a root that starts with `l_`.
    pub(super) fn for_root(self, root: &str) -> Self {
        use Quarter::{Empty, Same};
        match self.name == "C2_2" && root.starts_with("l_") {
            true => Self { quarters: [Same, Empty, Empty, Same], ..self },
            false => self,
        }
    }

    /// The live cells of a soup, in reading order.
    pub(super) fn soup(self, root: &str, number: u64) -> Vec<Point> {
        let digest = Sha256::new().chain_update(root).chain_update(number.to_string()).finalize();
        let is_set = |x: usize, y: usize| digest[2 * y + x / 8] << (x % 8) & 0x80 != 0;
        let mut cells = Vec::with_capacity(160);
        for (nth, quarter) in
            self.quarters.into_iter().enumerate().filter(|it| it.1 != Quarter::Empty)
        {
            let mirrored = |at: usize, is_mirrored: bool, has_a_gap: bool| {
                if is_mirrored { -(at as i64) - i64::from(has_a_gap) } else { at as i64 }
            };
            for (x, y) in (0..256).map(|it| (it % 16, it / 16)) {
                let is_alive = match quarter {
                    Quarter::Transposed => is_set(y, x),
                    Quarter::Upper => is_set(x.max(y), x.min(y)),
                    Quarter::Lower => is_set(x.min(y), x.max(y)),
                    _ => is_set(x, y),
                };
                cells.extend(is_alive.then(|| {
                    Point::new(
                        mirrored(x, nth >= 2, self.gaps[0]),
                        mirrored(y, nth % 2 == 1, self.gaps[1]),
                    )
                }));
            }
        }
        cells.sort_unstable_by_key(|at| at.in_reading_order());
        cells.dedup();
        cells
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(text.trim())).ok_or_else(
            || {
                Error::Invalid(format!(
                    "{} is no symmetry: choose from {}",
                    quoted(text),
                    Self::ALL.map(Self::name).join(", ")
                ))
            },
        )
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
