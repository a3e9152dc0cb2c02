//! Unwraps a pattern that is quoted in a forum or a mail. Lines that are cut away are left empty,
//! so that messages still give the right line numbers.

use super::recognise::Declared;
use super::rle;
use super::text::{self, Line};

/// The pattern that a text quotes, or else the text itself.
pub(super) fn unquoted(text: String) -> String {
    let text = within_code_tags(&text).unwrap_or(text);
    behind_quote_marks(&text).unwrap_or(text)
}

/// The lines above any pattern. Marks further down are part of the pattern or of its comments.
fn opening(text: &str) -> impl Iterator<Item = Line<'_>> {
    let starts_a_pattern = |line: &str| {
        line.starts_with(['#', '!', '@']) || line.starts_with("[M") || rle::is_header(line)
    };
    text::filled_lines(text).take(100).take_while(move |line| !starts_a_pattern(line.text))
}

fn within_code_tags(text: &str) -> Option<String> {
    opening(text).find_map(|line| text::after(line.text, "[code]"))?;
    let (mut kept, mut is_inside) = (String::new(), false);
    for line in text::lines(text) {
        let opened = text::after(line.text, "[code]");
        is_inside |= opened.is_some();
        let rest = opened.unwrap_or(line.raw);
        let end = rest.find("[/code]").or_else(|| rest.find("[/CODE]"));
        kept.extend([if is_inside { &rest[..end.unwrap_or(rest.len())] } else { "" }, "\n"]);
        is_inside &= end.is_none();
    }
    Some(kept)
}

fn behind_quote_marks(text: &str) -> Option<String> {
    opening(text).find(|line| line.text.starts_with('>'))?;
    let kept: String =
        text::lines(text).flat_map(|line| [without_marks(line).unwrap_or(""), "\n"]).collect();
    // A typed board may have `>` for a cell, and a title may start with one.
    let is_all_quoted = text::filled_lines(text).all(|line| {
        line.text == ">" || line.text.starts_with("> ") || line.text.starts_with(">> ")
    });
    (is_all_quoted || Declared::by(&kept, "").is_some()).then_some(kept)
}

/// A line without its `>` marks. It keeps its indentation, which can be cells or a model's block.
fn without_marks(line: Line<'_>) -> Option<&str> {
    let mut rest = line.raw.trim_start().strip_prefix('>')?;
    while let Some(deeper) = rest.strip_prefix('>').or_else(|| rest.strip_prefix(" >")) {
        rest = deeper;
    }
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}
