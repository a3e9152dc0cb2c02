//! Chooses the reader for a text by what the text declares, never by what its comments hold.
//! Only a text that declares nothing is left to `guess`.

use super::{
    Fault, apgcode, coordinates, guess, json, lenia, lif, macrocell, materials, matrix, mcell,
    model, old_rules, page, plaintext, rle, ships, text, world,
};
use crate::base::Progress;
use crate::interface::{Format, Pattern};

/// A file's text, with all that a reader may need besides.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub(super) text: &'a str,
    /// The name of the file.
    pub(super) name: &'a str,
    /// The entry that the user has chosen, if the file is a list.
    pub(super) member: Option<&'a str>,
    /// The memory that the cells may take, in bytes.
    pub(super) budget: usize,
    pub(super) progress: &'a Progress,
}

/// What a text can declare itself to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Macrocell,
    World,
    Page,
    /// A pattern in RLE, a rule file, or both.
    Rle,
    /// A table or a tree with no `@RULE` line.
    BareRule,
    MCell,
    Life105,
    Life106,
    Model,
    Materials,
    Plaintext,
    Apgcode,
    Ships,
    Lenia,
    Json,
    Coordinates,
    Matrix,
}

impl Declared {
    /// The format that `text` declares, if any. `name` is the name of the file.
    pub(super) fn by(text: &str, name: &str) -> Option<Self> {
        let first = text::filled_lines(text).next()?.text;
        let opens_with = |tag: &str| text::after(first, tag).is_some();
        let statement = text::statements(text).next().map_or("", |line| line.text);
        let mut comments = text::filled_lines(text).take_while(|line| text::is_comment(line.text));
        Some(match () {
            () if opens_with("[M2]") || opens_with("[M1]") => Self::Macrocell,
            () if page::is_a_page(first) => Self::Page,
            () if lenia::is_a_catalogue(text) => Self::Lenia,
            () if opens_with(world::TAG) => Self::World,
            () if opens_with("@RULE") || rle::rule_named_in(statement).is_some() => Self::Rle,
            () if materials::is_their_name(name) && !rle::has_a_header(text) => Self::Materials,
            () if old_rules::is_bare(text) => Self::BareRule,
            // A header outranks the tags below, since a comment of an RLE file can start like one.
            () if rle::has_a_header(text) => Self::Rle,
            () if opens_with("#MCell") => Self::MCell,
            () if opens_with("#Life 1.06") => Self::Life106,
            () if opens_with("#Life 1.0") || lif::opens_with_a_block(text) => Self::Life105,
            () if coordinates::has_a_heading(text) => Self::Coordinates,
            () if matrix::states_its_size(text) => Self::Matrix,
            () if model::is_a_models_name(name) => Self::Model,
            () if materials::opens_one(statement) => Self::Materials,
            () if model::is_model(text) => Self::Model,
            () if rle::is_header(statement) => Self::Rle,
            () if comments.any(|line| line.text.starts_with('!')) => Self::Plaintext,
            () if apgcode::is_apgcode(statement) && text::statements(text).nth(1).is_none() => {
                Self::Apgcode
            }
            () if ships::is_a_ship(statement) => Self::Ships,
            () if json::is_an_array_of_rows(text) => Self::Json,
            () => return None,
        })
    }
}

pub(super) fn read(input: Input<'_>) -> Result<(Format, Pattern), Fault> {
    let Input { text, name, member, budget, progress } = input;
    let Some(declared) = Declared::by(text, name) else {
        return guess::read(input);
    };
    Ok(match declared {
        Declared::Macrocell => (Format::Macrocell, macrocell::read(text, budget, progress)?),
        Declared::World => (Format::World, world::read(text, budget, progress)?),
        Declared::Page => (Format::Page, page::read(text, budget, progress)?),
        Declared::Rle => (Format::Rle, rle::read(text, budget, progress)?),
        Declared::BareRule => (Format::Rle, old_rules::read(text, name)?),
        Declared::MCell => (Format::MCell, mcell::read(text, budget)?),
        Declared::Life105 => (Format::Life105, lif::read(text, budget)?),
        Declared::Life106 => (Format::Life106, lif::read(text, budget)?),
        Declared::Model => (Format::Model, model::read(text)?),
        Declared::Materials => (Format::Materials, materials::read(text)?),
        Declared::Plaintext => (Format::Plaintext, plaintext::read(text, budget)?),
        Declared::Apgcode => (Format::Apgcode, apgcode::read(&text::uncommented(text), budget)?),
        Declared::Ships => (Format::Rle, ships::read(text, name, member, budget)?),
        Declared::Lenia => (Format::Model, lenia::read(text, name, member)?),
        Declared::Json => (Format::Matrix, json::read(text, budget)?),
        Declared::Coordinates => (Format::Life106, coordinates::read(text, budget)?),
        Declared::Matrix => (Format::Matrix, matrix::read(text)?),
    })
}
