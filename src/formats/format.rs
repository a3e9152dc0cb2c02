//! The list of formats: their names, how each is recognised, and what each cannot hold.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use super::{Fault, apgcode, lif, macrocell, matrix, mcell, plaintext, rle, text, world};
use crate::automaton::{Format, Notes, Pattern};
use crate::base::error::quoted;
use crate::base::{Edges, Error, Extent};

/// The rule of a file that names none.
pub(super) const USUAL_RULE: &str = "B3/S23";

impl Format {
    pub(crate) const WRITABLE: [Self; 7] = [
        Self::Rle,
        Self::World,
        Self::Matrix,
        Self::Plaintext,
        Self::Macrocell,
        Self::Life106,
        Self::Apgcode,
    ];

    /// What `--format` calls it.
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
            Self::Png => "png",
            Self::Jpeg => "jpeg",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Matrix => "txt",
            Self::Life106 => "lif",
            Self::Apgcode => "apg",
            Self::World => "casim",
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
        let tags = [
            ("[M2]", Self::Macrocell),
            ("#MCell", Self::MCell),
            ("#Life 1.05", Self::Life105),
            ("#Life 1.06", Self::Life106),
            ("@RULE", Self::Rle),
            (world::TAG, Self::World),
        ];
        if let Some((_, format)) =
            tags.into_iter().find(|(tag, _)| text::after(first.text, tag).is_some())
        {
            Ok(format)
        } else if lif::opens_with_a_block(text) {
            Ok(Self::Life105)
        } else if apgcode::is_apgcode(first.text) && text::filled_lines(text).nth(1).is_none() {
            Ok(Self::Apgcode)
        } else if matrix::is_matrix(text) {
            Ok(Self::Matrix)
        } else if first.text.starts_with('!') || plaintext::is_picture(text) {
            Ok(Self::Plaintext)
        } else if rle::is_rle(text) {
            Ok(Self::Rle)
        } else {
            let cause = format!(
                "{} does not begin a pattern: expected a matrix of numbers, RLE, .cells, .lif, .mc, .mcl, .casim, an apgcode, or a PNG or JPEG picture",
                quoted(first.text)
            );
            Err(Fault::new(first.number, cause))
        }
    }

    pub(super) fn read(self, text: &str, budget: usize) -> Result<Pattern, Fault> {
        match self {
            Self::Matrix => matrix::read(text),
            Self::Rle => rle::read(text, budget),
            Self::Macrocell => macrocell::read(text, budget),
            Self::Life105 | Self::Life106 => lif::read(text, budget),
            Self::MCell => mcell::read(text, budget),
            Self::Apgcode => apgcode::read(text, budget),
            Self::World => world::read(text, budget),
            Self::Plaintext => plaintext::read(text, budget),
            Self::Png | Self::Jpeg => Err(Fault::new(1, "a picture is not text")),
        }
    }

    pub(super) fn write(self, pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Matrix => matrix::write(pattern, out),
            Self::Rle => rle::write(pattern, out),
            Self::Macrocell => macrocell::write(pattern, out),
            Self::Life106 => lif::write_106(pattern, out),
            Self::Apgcode => apgcode::write(pattern, out),
            Self::World => world::write(pattern, out),
            Self::Life105 | Self::MCell | Self::Png | Self::Jpeg => {
                Err(io::Error::other(format!("{self} files are only read: save it as .rle")))
            }
            Self::Plaintext => plaintext::write(pattern, out),
        }
    }

    /// Whether the cells are too many, or too far apart, to be listed one by one in reasonable time and
    /// memory. The largest board is not.
    pub(super) fn is_too_vast(self, pattern: &Pattern) -> bool {
        let (leaves, width) = (pattern.cells.expanded_leaves(), pattern.cells.bounding_box().width);
        self != Self::Macrocell && (leaves > 1 << 26 || leaves.min(width / 16) > 1 << 22)
    }

    /// The fewest bytes that the pattern could take, known without writing it.
    pub(super) fn least_bytes(self, pattern: &Pattern) -> u128 {
        let area = pattern.extent.size().map_or(pattern.cells.bounding_box(), |size| size.rect());
        match self {
            Self::Matrix => u128::from(area.width) * u128::from(area.height) * 2,

            Self::Life106 => pattern.population().saturating_mul(4),
            Self::Plaintext => {
                let live = pattern.cells.bounding_box();
                pattern.population().max((live.width + live.height / 2).into())
            }
            _ => 0,
        }
    }

    /// What the pattern would lack if it were saved in this format and opened again. A position
    /// on the plane does not count.
    pub fn losses(self, pattern: &Pattern) -> Vec<&'static str> {
        let highest_state = pattern.cells.highest_state();
        let rule = pattern.rule.as_deref().unwrap_or(USUAL_RULE);
        let (keeps_states, keeps_rule, keeps_extent, keeps_details) = match self {
            Self::World if pattern.tints.is_empty() => return Vec::new(),
            Self::World => return pattern.left_out.into_iter().collect(),
            Self::Rle | Self::Macrocell => (true, true, true, true),
            Self::Matrix => {
                let assumed = if highest_state > 1 { "garden" } else { USUAL_RULE };
                (true, rule == assumed, pattern.extent.edges() == Some(Edges::Wrap), false)
            }
            _ => (highest_state <= 1, rule == USUAL_RULE, pattern.extent == Extent::Plane, false),
        };
        let keeps_notes = matches!(self, Self::Rle | Self::Macrocell | Self::Plaintext);
        let extent =
            if pattern.extent == Extent::Plane { "the infinite plane" } else { "the bounds" };
        [
            (!keeps_states).then_some("the states above 1"),
            (!keeps_rule).then_some("the rule"),
            (!keeps_extent).then_some(extent),
            (!keeps_details && !pattern.settings.is_empty()).then_some("the parameters"),
            (!keeps_details && pattern.generation > 0).then_some("the generation"),
            (self == Self::Macrocell && pattern.rule_sources.embedded.is_some())
                .then_some("the rule file"),
            (!keeps_notes && pattern.notes != Notes::default()).then_some("the name and comments"),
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
