//! The list of formats: their names, and how each is written.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use super::{apgcode, lif, macrocell, matrix, page, plaintext, rle, world};
use crate::base::error::quoted;
use crate::base::{Error, Progress};
use crate::interface::{Format, Pattern};

/// The rule of a file that names none.
pub(crate) const USUAL_RULE: &str = "B3/S23";

impl Format {
    pub(crate) const WRITABLE: [Self; 8] = [
        Self::Rle,
        Self::World,
        Self::Matrix,
        Self::Plaintext,
        Self::Macrocell,
        Self::Life106,
        Self::Apgcode,
        Self::Page,
    ];

    /// The name that `--format` takes.
    fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Macrocell => "mc",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::MCell => "mcell",
            Self::Apgcode => "apgcode",
            Self::World => "world",
            Self::Page => "html",
            Self::Png => "png",
            Self::Jpeg => "jpeg",
            Self::Model => "model",
            Self::Materials => "materials",
        }
    }

    /// The usual extension of a file in this format, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Matrix => "txt",
            Self::Life106 => "lif",
            Self::Apgcode => "apg",
            Self::World => "casim",
            _ => self.name(),
        }
    }

    /// Whether the format holds all that a board has.
    pub fn holds_a_world(self) -> bool {
        matches!(self, Self::World | Self::Page)
    }

    /// The format to save in, going by a file's extension. A final `.gz` is ignored.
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

    pub(super) fn write(
        self,
        pattern: &Pattern,
        out: &mut impl Write,
        progress: &Progress,
    ) -> io::Result<()> {
        match self {
            Self::Matrix => matrix::write(pattern, out),
            Self::Rle => rle::write(pattern, out, progress),
            Self::Macrocell => macrocell::write(pattern, out, progress),
            Self::Life106 => lif::write_106(pattern, out),
            Self::Apgcode => apgcode::write(pattern, out),
            Self::World => world::write(pattern, out, progress),
            Self::Page => page::write(pattern, out, progress),
            Self::Life105
            | Self::MCell
            | Self::Png
            | Self::Jpeg
            | Self::Model
            | Self::Materials => {
                Err(io::Error::other(format!("{self} files are only read: save it as .rle")))
            }
            Self::Plaintext => plaintext::write(pattern, out),
        }
    }
}

pub(crate) fn is_gzip_name(path: &Path) -> bool {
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
