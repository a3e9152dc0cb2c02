//! One line's tokens, how far they have been read, and the mistakes that point at them.

use super::tokens::{self, Literal, Token, TokenKind};
use super::{Mistake, Read};
use crate::base::error::printable;
use crate::formats::{model, text};

/// This limit also bounds the depth of the tree for a sum such as `1 + 2 + 3`.
const MOST_TOKENS: usize = 400;

const LARGEST: f32 = 1e30;

/// How one language differs from another in the reading of a line.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// Whether a line is words for the reader or a row of a drawing, and so has no tokens.
    pub(crate) is_free_text: fn(&str) -> bool,
    /// Advice on the token at an index, which was not expected there.
    pub(crate) hint: fn(&[Token], usize) -> Option<&'static str>,
}

#[derive(Clone)]
pub(crate) struct Line {
    dialect: Dialect,
    pub(crate) number: usize,
    /// The indent in blanks, with a tab stop at every [`TAB`](Self::TAB).
    pub(crate) indent: usize,
    /// The blanks and tabs that the line starts with.
    margin: String,
    pub(crate) comment: String,
    /// The column of the comment's `#`, and the word that follows it with no blank between.
    pub(crate) hash_word: Option<(usize, String)>,
    /// What follows the `|` on a line of a drawing, which has no tokens.
    pub(crate) runs: Option<String>,
    tokens: Vec<Token>,
    /// The index of the next token.
    pub(crate) at: usize,
}

impl Line {
    pub(crate) const TAB: usize = 4;

    pub(crate) fn new(line: text::Line<'_>, dialect: Dialect) -> Read<Self> {
        let is_free_text = (dialect.is_free_text)(line.text);
        let runs = line.text.strip_prefix(model::DRAWING_MARK).map(str::to_owned);
        let (tokens, hash) = tokens::split(if is_free_text { "" } else { line.raw });
        let comment: String = line.raw.chars().skip(hash.map_or(usize::MAX, |it| it + 1)).collect();
        let word = Some(tokens::first_word(&comment).to_owned()).filter(|it| !it.is_empty());
        let mut line = Self {
            dialect,
            number: line.number,
            indent: 0,
            margin: line.raw.chars().take_while(|it| it.is_whitespace()).collect(),
            comment: printable(comment.trim()),
            hash_word: hash.zip(word),
            runs,
            tokens,
            at: MOST_TOKENS,
        };
        line.indent = line.indent_with(Self::TAB);
        if !line.is_at_its_end() {
            let cause =
                format!("this line is too long: the limit is {MOST_TOKENS} words and signs");
            return Err(line.mistake(cause));
        }
        line.at = 0;
        Ok(line)
    }

    /// The indent in blanks, if a tab is `tab` blanks wide.
    pub(crate) fn indent_with(&self, tab: usize) -> usize {
        self.margin.chars().fold(0, |at, it| if it == '\t' { at / tab * tab + tab } else { at + 1 })
    }

    pub(crate) fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The word that the line starts with, unless it is one of the ground's lines.
    pub(crate) fn keyword(&self) -> Option<&str> {
        let is_a_rule = matches!(self.tokens.get(1).and_then(Token::key), Some("becomes" | "or"));
        self.tokens.first().and_then(Token::word).filter(|_| !is_a_rule)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.tokens.iter().any(|token| token.key() == Some(key))
    }

    pub(crate) fn is_at_its_end(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub(crate) fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.at)
    }

    /// The word or sign that is so many tokens past the next, or else an empty string.
    pub(crate) fn key_at(&self, ahead: usize) -> &str {
        self.tokens.get(self.at + ahead).and_then(Token::key).unwrap_or_default()
    }

    pub(crate) fn key(&self) -> &str {
        self.key_at(0)
    }

    /// Whether the brackets that open so many tokens past the next have a comma of their own.
    pub(crate) fn has_a_pair_at(&self, ahead: usize) -> bool {
        let mut depth = 0;
        let keys = (ahead..self.tokens.len()).map(|ahead| self.key_at(ahead));
        keys.map_while(|key| {
            depth += i32::from(key == "(") - i32::from(key == ")");
            (depth > 0).then_some(key == "," && depth == 1)
        })
        .any(|is_its_comma| is_its_comma)
    }

    pub(crate) fn literal_at(&self, ahead: usize) -> Option<Literal> {
        match self.tokens.get(self.at + ahead)?.kind {
            TokenKind::Number(literal) => Some(literal),
            _ => None,
        }
    }

    /// Moves past this word or sign, if it is next.
    pub(crate) fn take(&mut self, key: &str) -> bool {
        self.take_one(&[(key, ())]).is_some()
    }

    pub(crate) fn take_one<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let &(_, meaning) = choices.iter().find(|it| it.0 == self.key())?;
        self.at += 1;
        Some(meaning)
    }

    pub(crate) fn expect(&mut self, key: &str) -> Read<()> {
        if self.take(key) { Ok(()) } else { Err(self.expected(&format!("\"{key}\""))) }
    }

    pub(crate) fn expect_one<T: Copy>(&mut self, choices: &[(&str, T)]) -> Read<T> {
        let keys: Vec<_> = choices.iter().map(|it| it.0).collect();
        self.take_one(choices).ok_or_else(|| self.expected(&listed(&keys)))
    }

    /// Reads a plain number, with no arithmetic but a minus sign.
    pub(crate) fn literal(&mut self) -> Read<Literal> {
        let sign = if self.take("-") { -1.0 } else { 1.0 };
        let literal = self.literal_at(0).ok_or_else(|| self.expected("a number"))?;
        if literal.value > f64::from(LARGEST) {
            return Err(self.mistake("this number is too large: the limit is 1e30"));
        }
        self.at += 1;
        let percent = literal.percent.map(|it| sign * it);
        Ok(Literal { value: sign * literal.value, percent, ..literal })
    }

    pub(crate) fn whole_number(&mut self, what: &str, most: u32) -> Read<u32> {
        let (start, literal) = (self.at, self.literal()?);
        if literal.is_whole && (1.0..=most.into()).contains(&literal.value) {
            return Ok(literal.value as u32);
        }
        Err(self.mistake_since(start, format!("{what} must be a whole number from 1 to {most}")))
    }

    pub(crate) fn end(&self) -> Read<()> {
        if self.is_at_its_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub(crate) fn expected(&self, what: &str) -> Mistake {
        let Some(token) = self.peek() else {
            return self.mistake(format!("the line ends too soon: expected {what}"));
        };
        let hint = self.hint().map(|hint| format!(". {hint}")).unwrap_or_default();
        self.mistake(format!("expected {what}, not {}{hint}", token.quoted()))
    }

    /// Advice on the next token, if that is a habit from elsewhere.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        (self.dialect.hint)(&self.tokens, self.at)
    }

    /// A mistake that points at the next token, or at the last if there is no more.
    pub(crate) fn mistake(&self, cause: impl Into<String>) -> Mistake {
        let columns = self.peek().or(self.tokens.last()).map_or(0..1, |it| it.columns.clone());
        Mistake { line: self.number, columns, cause: cause.into() }
    }

    /// A mistake that points at the tokens that have been read since `start`.
    pub(crate) fn mistake_since(&self, start: usize, cause: impl Into<String>) -> Mistake {
        match self.tokens.get(start..self.at) {
            Some(read @ [first, ..]) => Mistake {
                columns: first.columns.start..read[read.len() - 1].columns.end,
                ..self.mistake(cause)
            },
            _ => self.mistake(cause),
        }
    }
}

/// Joins words as "a, b or c".
fn listed(words: &[&str]) -> String {
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}
