//! Materials for sand, as a file of their own or at the end of a pattern. Sand reads the text.

use std::path::Path;

use super::{Fault, text};
use crate::base::{Edges, Extent, Size};
use crate::interface::{Pattern, RuleText, TextFormat};

pub(crate) const EXTENSION: &str = "materials";
/// The rule that materials are for.
pub(crate) const RULE: &str = "sand";
/// The side of a new board of sand.
pub(crate) const USUAL_SIDE: u32 = 600;
/// The line above materials that follow a pattern.
pub(super) const TAG: &str = "@MATERIALS";
/// The longest text, in bytes.
const LONGEST_TEXT: usize = 250 * 1024;

pub(crate) fn is_their_name(name: impl AsRef<Path>) -> bool {
    name.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
}

/// Whether a text's first statement begins a material.
pub(super) fn opens_one(statement: &str) -> bool {
    text::after(statement, "material").is_some_and(|it| it.starts_with(char::is_whitespace))
}

pub(crate) fn rule_text(text: &str, file: &str) -> RuleText {
    RuleText { file: file.into(), format: TextFormat::Materials, ..RuleText::new(RULE, text) }
}

/// Refuses a text that is too long. Line ends do not count, since editors and mail change them.
pub(crate) fn check_length(text: &str) -> Result<(), &'static str> {
    let is_short = text.len() <= 4 * LONGEST_TEXT
        && text::lines(text).map(|line| line.raw.len() + 1).sum::<usize>() <= LONGEST_TEXT;
    if is_short { Ok(()) } else { Err("the materials are longer than the limit of 250 KiB") }
}

/// Reads a file of materials. The pattern has no cells, and so starts at random.
pub(super) fn read(text: &str) -> Result<Pattern, Fault> {
    check_length(text).map_err(Fault::at(1))?;
    let extent = Extent::Board(Size::square(USUAL_SIDE), Edges::Walls);
    Ok(Pattern { extent, ..Pattern::of_text(rule_text(text, "")) })
}
