//! Which reader a text is for, going by its content.

use super::{
    Fault, apgcode, coordinates, json, letters, lif, macrocell, matrix, mcell, model, old_rules,
    plaintext, rle, text, world,
};
use crate::automaton::{Format, Pattern};
use crate::base::Progress;
use crate::base::error::quoted;

/// Some formats have several ways to be written, each with a reader of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    Of(Format),
    Letters,
    Json,
    Coordinates,
    /// A table or a tree with no `@RULE` line.
    BareRule,
}

impl Reader {
    /// `name` is the file's.
    pub(super) fn for_text(text: &str, name: &str) -> Result<Self, Fault> {
        match Self::by_content(text) {
            // A model with a slip in its first line is better explained as a model.
            Ok(Self::Of(Format::Rle) | Self::Letters) | Err(_)
                if model::is_a_models_name(name)
                    && !rle::has_a_header(text)
                    && !text::is_binary(text) =>
            {
                Ok(Self::Of(Format::Model))
            }
            reader => reader,
        }
    }

    fn by_content(text: &str) -> Result<Self, Fault> {
        let Some(first) = text::filled_lines(text).next() else {
            return Err(Fault::new(1, "the file is empty"));
        };
        let tags = [
            ("[M2]", Format::Macrocell),
            ("[M1]", Format::Macrocell),
            ("#MCell", Format::MCell),
            ("#Life 1.06", Format::Life106),
            ("#Life 1.0", Format::Life105),
            ("@RULE", Format::Rle),
            (model::TAG, Format::Rle),
            (world::TAG, Format::World),
        ];
        let tagged = tags.into_iter().find(|(tag, _)| text::after(first.text, tag).is_some());
        Ok(match tagged {
            Some((_, format)) => Self::Of(format),
            _ if text::is_binary(first.text) => {
                let cause = "this is not a pattern: it is neither text, nor a zip file, nor a PNG or JPEG picture";
                return Err(Fault::new(first.number, cause));
            }
            _ if old_rules::is_bare(text) => Self::BareRule,
            _ if model::is_model(text) => Self::Of(Format::Model),
            _ if lif::opens_with_a_block(text) => Self::Of(Format::Life105),
            _ if apgcode::is_apgcode(first.text) && text::filled_lines(text).nth(1).is_none() => {
                Self::Of(Format::Apgcode)
            }
            _ if json::is_an_array_of_rows(text) => Self::Json,
            _ if plaintext::is_dblife(text) => Self::Of(Format::Plaintext),
            _ if coordinates::is_a_list(text) => Self::Coordinates,
            _ if letters::is_a_board(text) => Self::Letters,
            _ if matrix::is_matrix(text) => Self::Of(Format::Matrix),
            _ if first.text.starts_with('!') || plaintext::is_picture(text) => {
                Self::Of(Format::Plaintext)
            }
            _ if rle::is_rle(text) => Self::Of(Format::Rle),
            _ if old_rules::is_colours(text) => {
                let cause = "these are only a rule's colours: open the .table or .tree file of the same name";
                return Err(Fault::new(first.number, cause));
            }
            _ => {
                let cause = format!(
                    "{} does not begin a pattern: expected a matrix of numbers, RLE, .cells, .lif, .mc, .mcl, .casim, .model, an apgcode, or a PNG or JPEG picture",
                    quoted(first.text)
                );
                return Err(Fault::new(first.number, cause));
            }
        })
    }

    pub(super) fn format(self) -> Format {
        match self {
            Self::Of(format) => format,
            Self::Letters | Self::Json => Format::Matrix,
            Self::Coordinates => Format::Life106,
            Self::BareRule => Format::Rle,
        }
    }

    pub(super) fn read(
        self,
        text: &str,
        name: &str,
        budget: usize,
        progress: &Progress,
    ) -> Result<Pattern, Fault> {
        match self {
            Self::Letters => letters::read(text, budget),
            Self::Json => json::read(text, budget),
            Self::Coordinates => coordinates::read(text, budget),
            Self::BareRule => old_rules::read(text, name),
            Self::Of(Format::Matrix) => matrix::read(text),
            Self::Of(Format::Rle) => rle::read(text, budget, progress),
            Self::Of(Format::Macrocell) => macrocell::read(text, budget, progress),
            Self::Of(Format::Life105 | Format::Life106) => lif::read(text, budget),
            Self::Of(Format::MCell) => mcell::read(text, budget),
            Self::Of(Format::Apgcode) => apgcode::read(text, budget),
            Self::Of(Format::World) => world::read(text, budget, progress),
            Self::Of(Format::Plaintext) => plaintext::read(text, budget),
            Self::Of(Format::Model) => model::read(text),
            Self::Of(Format::Png | Format::Jpeg) => Err(Fault::new(1, "a picture is not text")),
        }
    }
}
