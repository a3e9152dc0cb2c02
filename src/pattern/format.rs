//! The list of formats: their names, how each is recognised, and what each cannot hold.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use super::{Fault, Pattern, macrocell, matrix, plaintext, rle, text};
use crate::error::quoted;
use crate::{Edges, Error, Extent};

/// A kind of pattern file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `rows columns`, then a number for each cell.
    Matrix,
    /// Run-length encoded, as Golly and LifeWiki use it.
    Rle,
    /// Rows of `.` and `O`.
    Plaintext,
    /// Golly's quadtree, for patterns too large to list.
    Macrocell,
}

/// The rule of a file that names none.
pub(super) const USUAL_RULE: &str = "B3/S23";

impl Format {
    pub(crate) const WRITABLE: [Self; 4] =
        [Self::Rle, Self::Matrix, Self::Plaintext, Self::Macrocell];

    /// What `--format` calls it.
    fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Macrocell => "mc",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Matrix => "txt",
            _ => self.name(),
        }
    }

    /// The format to save in, going by a file's extension. A final `.gz` is passed over.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let unpacked = if is_gzip_name(path) { &path.with_extension("") } else { path };
        let extension = unpacked.extension().unwrap_or_default();
        let found = Self::WRITABLE
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()));
        found.ok_or_else(|| {
            Error::Invalid(format!(
                "the name {} does not say which format to save in: end it with .{}",
                quoted(&path.file_name().unwrap_or_default().to_string_lossy()),
                Self::WRITABLE.map(Self::extension).join(", .")
            ))
        })
    }

    pub(super) fn recognise(text: &str) -> Result<Self, Fault> {
        let Some(first) = text::filled_lines(text).next() else {
            return Err(Fault::new(1, "the file is empty"));
        };
        for tag in ["#MCell", "#Life 1.0"] {
            if text::after(first.text, tag).is_some() {
                return Err(Fault::new(first.number, format!("{tag} files are not supported")));
            }
        }
        if text::after(first.text, "[M2]").is_some() {
            Ok(Self::Macrocell)
        } else if matrix::is_matrix(text) {
            Ok(Self::Matrix)
        } else if first.text.starts_with('!') || plaintext::is_picture(text) {
            Ok(Self::Plaintext)
        } else if rle::is_rle(text) {
            Ok(Self::Rle)
        } else {
            let cause = format!(
                "{} does not begin a pattern: expected a matrix of numbers, RLE, .cells or Macrocell",
                quoted(first.text)
            );
            Err(Fault::new(first.number, cause))
        }
    }

    pub(super) fn read(self, text: &str, budget: usize) -> Result<Pattern, Fault> {
        match self {
            Self::Matrix => matrix::read(text, budget),
            Self::Rle => rle::read(text, budget),
            Self::Macrocell => macrocell::read(text, budget),
            Self::Plaintext => plaintext::read(text, budget),
        }
    }

    pub(super) fn write(self, pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Matrix => matrix::write(pattern, out),
            Self::Rle => rle::write(pattern, out),
            Self::Macrocell => macrocell::write(pattern, out),
            Self::Plaintext => plaintext::write(pattern, out),
        }
    }

    /// The fewest bytes that the pattern could take, known without writing it.
    pub(super) fn least_bytes(self, pattern: &Pattern) -> u128 {
        let area = pattern.extent.size().map_or(pattern.cells.bounding_box(), |size| size.rect());
        match self {
            Self::Matrix => u128::from(area.width) * u128::from(area.height) * 2,
            Self::Rle => pattern.cells.expanded_leaves().into(),
            Self::Macrocell => 0,
            Self::Plaintext => {
                let live = pattern.cells.bounding_box();
                pattern.population().max((live.width + live.height / 2).into())
            }
        }
    }

    /// What the pattern would lack if it were saved in this format and opened again. A position
    /// on the plane and the pattern's notes do not count.
    pub fn losses(self, pattern: &Pattern) -> Vec<&'static str> {
        let highest_state = pattern.cells.highest_state();
        let rule = pattern.rule.as_deref().unwrap_or(USUAL_RULE);
        let (keeps_states, keeps_rule, keeps_extent, keeps_details) = match self {
            Self::Rle | Self::Macrocell => (true, true, true, true),
            Self::Matrix => {
                let assumed = if highest_state > 1 { "garden" } else { USUAL_RULE };
                (true, rule == assumed, pattern.extent.edges() == Some(Edges::Wrap), false)
            }
            Self::Plaintext => {
                (highest_state <= 1, rule == USUAL_RULE, pattern.extent == Extent::Plane, false)
            }
        };
        let extent =
            if pattern.extent == Extent::Plane { "the infinite plane" } else { "the bounds" };
        [
            (!keeps_states).then_some("the states above 1"),
            (!keeps_rule).then_some("the rule"),
            (!keeps_extent).then_some(extent),
            (!keeps_details && !pattern.settings.is_empty()).then_some("the parameters"),
            (!keeps_details && pattern.generation > 0).then_some("the generation"),
            pattern.left_out,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The losses as a phrase: "matrix does not keep the rule or the generation".
    pub(crate) fn describe_losses(self, pattern: &Pattern) -> Option<String> {
        let losses = self.losses(pattern);
        let list = match losses.split_last()? {
            (only, []) => (*only).to_owned(),
            (last, others) => format!("{} or {last}", others.join(", ")),
        };
        Some(format!("the {self} format does not keep {list}"))
    }
}

pub(super) fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found =
            Self::WRITABLE.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let known = Self::WRITABLE.map(Self::name).join(", ");
            Error::Invalid(format!("there is no format {}; choose from {known}", quoted(name)))
        })
    }
}
