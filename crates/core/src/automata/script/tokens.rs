//! Splits one line into words, numbers and signs.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::Colour;
use crate::base::error::quoted;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    /// The columns, counted in characters.
    pub(crate) columns: Range<usize>,
    /// The token as it was typed.
    pub(crate) text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TokenKind {
    /// A word in lower case, and in the British spelling.
    Word(String),
    Number(Literal),
    Sign(&'static str),
    Colour(Colour),
    /// A character that has no meaning in a text.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Literal {
    /// The number itself: 0.02 for `2%`.
    pub(crate) value: f64,
    /// Whether it is written in digits alone.
    pub(crate) is_whole: bool,
    /// The percentage, if it is written as one: 2 for `2%`.
    pub(crate) percent: Option<f64>,
}

/// What can be typed for each sign. A sign comes before any other that it begins with.
const SIGNS: [(&str, &[&str]); 20] = [
    ("+=", &["+="]),
    ("-=", &["-=", "−=", "–="]),
    ("*=", &["*=", "×="]),
    ("/=", &["/=", "÷="]),
    ("<=", &["<=", "=<", "≤"]),
    (">=", &[">=", "=>", "≥"]),
    ("!=", &["!=", "<>", "≠"]),
    ("=", &["==", "="]),
    ("<", &["<"]),
    (">", &[">"]),
    ("+", &["+"]),
    ("-", &["-", "−", "–"]),
    ("^", &["^", "**"]),
    ("*", &["*", "×"]),
    ("/", &["/", "÷"]),
    ("(", &["("]),
    (")", &[")"]),
    (",", &[","]),
    (":", &[":"]),
    ("%", &["%"]),
];

const SPELLINGS: [(&str, &str); 5] = [
    ("neighbor", "neighbour"),
    ("neighbors", "neighbours"),
    ("color", "colour"),
    ("gray", "grey"),
    ("center", "centre"),
];

/// The tokens of a line, and the column where its comment starts, if it has one.
pub(crate) fn split(line: &str) -> (Vec<Token>, Option<usize>) {
    let (mut tokens, mut rest, mut column) = (Vec::<Token>::new(), line, 0);
    while let Some(first) = rest.chars().next() {
        // Quotes mean nothing, so it cannot matter which a word processor has put in.
        let is_blank = first.is_whitespace() || "\"'“”„‘’«»\u{200b}\u{feff}".contains(first);
        let (length, kind) = match first {
            _ if is_blank => (first.len_utf8(), None),
            '#' => match colour(rest).filter(|_| takes_a_colour(&tokens)) {
                Some((length, kind)) => (length, Some(kind)),
                None => return (tokens, Some(column)),
            },
            _ => {
                let found = word(rest).or_else(|| number(rest)).or_else(|| sign(rest));
                let (length, kind) = found.unwrap_or((first.len_utf8(), TokenKind::Stray));
                (length, Some(kind))
            }
        };
        let (text, after) = rest.split_at(length);
        let columns = column..column + text.chars().count();
        (rest, column) = (after, columns.end);
        tokens.extend(kind.map(|kind| Token { kind, columns, text: text.into() }));
    }
    (tokens, None)
}

fn takes_a_colour(before: &[Token]) -> bool {
    let heads = ["state", "creature", "number", "coloured", "colored", "material"];
    let is_of_flowers =
        |pair: &[Token]| [pair[0].word(), pair[1].word()] == [Some("flowers"), Some("in")];
    before.first().and_then(Token::word).is_some_and(|it| heads.contains(&it))
        || before.windows(2).any(is_of_flowers)
}

fn is_in_a_word(symbol: char) -> bool {
    // Persian, Sinhala and other scripts spell with the joiner and the non-joiner.
    symbol.is_alphanumeric()
        || is_combining_mark(symbol)
        || matches!(symbol, '_' | '\u{200c}' | '\u{200d}')
}

/// The letters and digits that a text starts with.
pub(crate) fn first_word(text: &str) -> &str {
    &text[..length_of(text, is_in_a_word)]
}

fn length_of(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|symbol| !is_part(symbol)).unwrap_or(text.len())
}

/// Reads `#rrggbb`. A malformed colour becomes a stray token, and must not pass for a comment.
fn colour(text: &str) -> Option<(usize, TokenKind)> {
    let digits = first_word(&text[1..]);
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        ..3 => None,
        6 => Some((7, TokenKind::Colour(Colour([red, green, blue])))),
        _ => Some((1, TokenKind::Stray)),
    }
}

fn word(text: &str) -> Option<(usize, TokenKind)> {
    text.starts_with(char::is_alphabetic).then(|| {
        let length = length_of(text, is_in_a_word);
        (length, TokenKind::Word(key_of(&text[..length])))
    })
}

/// What a word is known by, however it was typed.
pub(crate) fn key_of(word: &str) -> String {
    // One keyboard gives a letter and its mark as one character, and another as two.
    let word: String = word.to_lowercase().nfc().collect();
    SPELLINGS.iter().find(|it| it.0 == word).map_or(word, |it| it.1.into())
}

fn number(text: &str) -> Option<(usize, TokenKind)> {
    let digits = |text: &str| length_of(text, |it| it.is_ascii_digit());
    let mut length = length_of(text, |it| it.is_ascii_digit() || it == '.');
    if let Some(exponent) = text[length..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits(unsigned) > 0 {
            length = text.len() - unsigned.len() + digits(unsigned);
        }
    }
    let written: f64 = text[..length].parse().ok()?;
    let literal = match text[length..].trim_start().strip_prefix('%') {
        Some(after) => {
            length = text.len() - after.len();
            let value = crate::interface::share_of_percent(written);
            Literal { value, is_whole: false, percent: Some(written) }
        }
        None => Literal { value: written, is_whole: digits(text) == length, percent: None },
    };
    Some((length, TokenKind::Number(literal)))
}

fn sign(text: &str) -> Option<(usize, TokenKind)> {
    SIGNS.iter().find_map(|&(sign, spellings)| {
        let typed = spellings.iter().find(|it| text.starts_with(**it))?;
        Some((typed.len(), TokenKind::Sign(sign)))
    })
}

impl Token {
    pub(crate) fn word(&self) -> Option<&str> {
        if let TokenKind::Word(word) = &self.kind { Some(word) } else { None }
    }

    /// The token's word or sign, if it is one of those.
    pub(crate) fn key(&self) -> Option<&str> {
        if let TokenKind::Sign(sign) = self.kind { Some(sign) } else { self.word() }
    }

    pub(crate) fn quoted(&self) -> String {
        quoted(&self.text)
    }
}
