//! What an editor needs to know of the language.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::clauses::{LOOKS, MOTIONS, VERBS};
use super::reactions::EFFECTS;
use super::{Materials, RESERVED, free_text, paragraphs};
use crate::automata::script::colours;
use crate::automata::script::tokens::{self, Token, TokenKind};
use crate::formats::{materials, text};
use crate::interface::{Highlight, Language, Paragraphs, TextFormat};

pub(in crate::automata::sand) const FOR_THE_EDITOR: Language = Language {
    reference: Some(include_str!("../../../../../../assets/materials-reference.txt")),
    makes_a_start: false,
    rule_name: |_| Some(materials::RULE.into()),
    highlight,
    opens_a_block: |line| line.trim_start().starts_with("material "),
    paragraphs: Some(Paragraphs { open: paragraphs::open, merge: paragraphs::merge }),
    format: TextFormat::Materials,
    ..Language::new("material", materials::EXTENSION, paragraphs::TEMPLATE)
};

/// The ranges of bytes to colour, in order. It works on any text, right or wrong.
fn highlight(text: &str) -> Vec<(Range<usize>, Highlight)> {
    let lines = Vec::from_iter(text::filled_lines(text).map(|it| (it, tokens::split(it.text))));
    let heads = lines
        .iter()
        .map(|it| &it.1.0)
        .filter(|it| it.first().and_then(Token::word) == Some("material"));
    let built_in = Materials::built_in().states.iter().map(|it| &*it.name);
    let names = FxHashSet::from_iter(
        heads.filter_map(|it| it.get(1)?.word()).chain(built_in).chain(["air"]),
    );
    let mut parts = Vec::new();
    for (line, (tokens, comment)) in &lines {
        let start = line.offset_in(text);
        let end = start + line.text.len();
        if let Some((keyword, _)) = free_text(line.text) {
            let middle = start + keyword.len();
            parts.extend([(start..middle, Highlight::Keyword), (middle..end, Highlight::Prose)]);
            continue;
        }
        let offsets = Vec::from_iter(line.text.char_indices().map(|it| start + it.0).chain([end]));
        for (nth, token) in tokens.iter().enumerate() {
            let follows = |words: &[&str]| {
                nth > 0 && words.contains(&tokens[nth - 1].key().unwrap_or_default())
            };
            let is_built_in = |word: &str| {
                [&VERBS[..], &EFFECTS, &MOTIONS.map(|it| it.0), &LOOKS.map(|it| it.0)]
                    .iter()
                    .any(|it| it.contains(&word))
            };
            let part = match &token.kind {
                TokenKind::Number(_) => Highlight::Number,
                TokenKind::Colour(colour) => Highlight::Colour(*colour),
                TokenKind::Word(word)
                    if names.contains(&**word) && !follows(&["a", "an", "any"]) =>
                {
                    Highlight::Name
                }
                TokenKind::Word(word) if let Some(colour) = colours::named(word) => {
                    Highlight::Colour(colour)
                }
                TokenKind::Word(word) if RESERVED.contains(&&**word) => Highlight::Keyword,
                TokenKind::Word(word) if is_built_in(word) => Highlight::BuiltIn,
                _ => continue,
            };
            parts.push((offsets[token.columns.start]..offsets[token.columns.end], part));
        }
        parts.extend(comment.map(|column| (offsets[column]..end, Highlight::Comment)));
    }
    parts
}
