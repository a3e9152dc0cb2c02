//! Tells an editor which parts of a text to colour. It works on any text, right or wrong.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::actions::OTHER_ACTIONS;
use super::colours;
use super::declarations::KEYWORDS;
use super::functions::{FUNCTIONS, WORDS};
use super::moves::MOVES;
use super::names::RESERVED;
use super::tokens::{self, Token, TokenKind};
use crate::automata::model::neighbours::COMPASS;
use crate::formats::{model, text};
use crate::interface::Highlight;

/// Words that join a line together, but that can also be names.
#[rustfmt::skip]
const SMALL_WORDS: [&str; 24] = [
    "shown", "solid", "on", "shares", "moves", "freely", "here", "anywhere", "nearest", "towards", "away", "by",
    "coloured", "sized", "when", "settles", "weight", "square", "cross", "line", "dies", "mixed",
    "smoothly", "missing",
];

/// The ranges of bytes to colour, in order. What lies between them is plain.
pub(super) fn highlight(text: &str) -> Vec<(Range<usize>, Highlight)> {
    let mut names = FxHashSet::default();
    for line in text::lines(text) {
        if let [first, name, ..] = &tokens::split(line.text).0[..]
            && let Some(
                "state" | "creature" | "number" | "slider" | "measure" | "has" | "let" | "total"
                | "kernel" | "drawing",
            ) = first.word()
        {
            names.extend(name.word().map(str::to_owned));
        }
    }
    let mut parts = Vec::new();
    for line in text::filled_lines(text) {
        let start = line.offset_in(text);
        let end = start + line.text.len();
        if let Some((keyword, _)) = model::free_text(line.text) {
            let middle = start + keyword.len();
            parts.extend([(start..middle, Highlight::Keyword), (middle..end, Highlight::Prose)]);
            continue;
        }
        if line.text.starts_with(model::DRAWING_MARK) {
            parts.push((start..end, Highlight::Comment));
            continue;
        }
        let offsets: Vec<_> =
            line.text.char_indices().map(|it| start + it.0).chain([end]).collect();
        let (tokens, comment) = tokens::split(line.text);
        let has_looks = matches!(
            tokens.first().and_then(Token::word),
            Some("state" | "creature" | "number" | "coloured")
        );
        for (nth, token) in tokens.iter().enumerate() {
            let colour = token.word().and_then(colours::named).filter(|_| has_looks && nth > 1);
            let name = token.word().filter(|word| names.contains(*word)).map(|_| Highlight::Name);
            let part = colour.map(Highlight::Colour).or(name).or_else(|| highlight_of(token, nth));
            parts.extend(
                part.map(|part| (offsets[token.columns.start]..offsets[token.columns.end], part)),
            );
        }
        parts.extend(comment.map(|column| (offsets[column]..end, Highlight::Comment)));
    }
    parts
}

fn highlight_of(token: &Token, nth: usize) -> Option<Highlight> {
    let word = match &token.kind {
        TokenKind::Word(word) => word.as_str(),
        TokenKind::Number(_) => return Some(Highlight::Number),
        TokenKind::Colour(colour) => return Some(Highlight::Colour(*colour)),
        TokenKind::Sign(_) | TokenKind::Stray => return None,
    };
    let built_in =
        [&MOVES[..], &OTHER_ACTIONS, &WORDS, &FUNCTIONS.map(|it| it.0), &COMPASS.map(|it| it.0)];
    if RESERVED.contains(&word)
        || SMALL_WORDS.contains(&word)
        || (nth == 0 && KEYWORDS.contains(&word))
    {
        Some(Highlight::Keyword)
    } else {
        built_in.iter().any(|words| words.contains(&word)).then_some(Highlight::BuiltIn)
    }
}
