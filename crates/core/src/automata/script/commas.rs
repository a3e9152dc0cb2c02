//! Finds a comma that stands within a number, as it does in many countries: `0,5`.
//!
//! It is looked for before a line is read, since the reader would report some other mistake, or in
//! `max(heat, 0,5)` none at all.

use super::Mistake;
use super::line::Line;
use super::tokens::{Token, TokenKind};

/// The commas within one pair of brackets, or outside all of them.
#[derive(Default)]
struct List<'a> {
    /// The word before the bracket.
    function: &'a str,
    commas: usize,
    /// The tokens of each comma that has digits and no blank on both sides.
    suspects: Vec<&'a [Token; 3]>,
}

pub(crate) fn within_a_number(line: &Line) -> Option<Mistake> {
    let tokens = line.tokens();
    let (mut open, mut closed) = (vec![List::default()], Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let from_before = &tokens[at.saturating_sub(1)..];
        match token.key() {
            Some("(") => {
                let function = from_before[0].word().unwrap_or_default();
                open.push(List { function, ..List::default() });
            }
            Some(")") if open.len() > 1 => closed.extend(open.pop()),
            Some(",") if let Some(list) = open.last_mut() => {
                list.commas += 1;
                list.suspects.extend(from_before.first_chunk().filter(|it| is_one_number(it)));
            }
            _ => {}
        }
    }
    let culprits = open.iter().chain(&closed).filter_map(List::culprit);
    let [whole, _, fraction] = culprits.min_by_key(|it| it[0].columns.start)?;
    let (before, after) = (&whole.text, &fraction.text);
    let is_thousands = after.len() == 3 && !before.starts_with('0') && !after.ends_with('%');
    let or_else = if is_thousands { format!(" or {before}{after}") } else { String::new() };
    Some(Mistake {
        line: line.number,
        columns: whole.columns.start..fraction.columns.end,
        cause: format!(
            "write this number as {before}.{after}{or_else}, with no comma. If these are two numbers, put a blank after the comma"
        ),
    })
}

fn is_one_number([whole, comma, fraction]: &[Token; 3]) -> bool {
    matches!(whole.kind, TokenKind::Number(literal) if literal.is_whole)
        && matches!(fraction.kind, TokenKind::Number(_))
        && !fraction.text.contains('.')
        && whole.columns.end == comma.columns.start
        && comma.columns.end == fraction.columns.start
}

impl<'a> List<'a> {
    fn culprit(&self) -> Option<&'a [Token; 3]> {
        let is_padded = |token: &Token| matches!(token.text.as_bytes(), [b'0', second, ..] if second.is_ascii_digit());
        let mut suspects = self.suspects.iter().copied();
        match self.function {
            // The comma is needed, so `random(0,5)` has two numbers. But nobody writes 5 as 05.
            "min" | "max" | "random" | "distance" | "at" | "normal" | "angle" | "ahead" | "to"
            | "of"
                if self.commas == 1 =>
            {
                suspects.find(|[whole, _, fraction]| is_padded(fraction) && !is_padded(whole))
            }
            // In `max(1,2,3)` nothing sets one comma apart from the others.
            "min" | "max" | "of" if self.commas == self.suspects.len() => {
                suspects.find(|[whole, _, fraction]| whole.text == "0" || is_padded(fraction))
            }
            _ => suspects.next(),
        }
    }
}
