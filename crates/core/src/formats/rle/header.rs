//! The line `x = 3, y = 3, rule = B3/S23`.

use crate::base::error::quoted;
use crate::formats::text;

#[derive(Debug, Default)]
pub(super) struct Header<'a> {
    /// The stated size is only a hint: real files have it too small, too large, negative or 0.
    pub(super) size: (u64, u64),
    pub(super) rule: Option<String>,
    /// What follows the last field.
    pub(super) rest: &'a str,
}

/// Whether a line is a header. A line of data can start with `x` too, so the `=` decides.
pub(in crate::formats) fn is_header(line: &str) -> bool {
    text::after(line, "x").is_some_and(|rest| rest.trim_start().starts_with('='))
}

impl<'a> Header<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, String> {
        let mut header = Self::default();
        let mut rest = line;
        while let Some((key, after_key)) = rest.split_once('=')
            && key.trim().bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            let (key, text) = (key.trim().to_ascii_lowercase(), after_key.trim_start());
            let end = match key.as_str() {
                "rule" if is_a_name(text) => end_of_name(text),
                "rule" => end_of_rule(text),
                _ => text.find([',', ';', ' ', '\t']).unwrap_or(text.len()),
            };
            let value = text[..end].trim_end_matches([',', ';']);
            match key.as_str() {
                "x" => header.size.0 = side(value),
                "y" => header.size.1 = side(value),
                "rule" if !value.is_empty() => {
                    let blanks = if is_a_name(text) { " " } else { "" };
                    let words: Vec<_> = value.split_whitespace().collect();
                    header.rule = Some(words.join(blanks).replace('"', ""));
                }
                _ => {}
            }
            rest = text[end..].trim_start_matches([',', ';', ' ', '\t']);
        }
        // Other text here is a remark, but if no rule was named it may be a mistyped rule.
        if rest.contains(['$', '!']) {
            header.rest = rest;
        } else if header.rule.is_none() && !rest.is_empty() {
            return Err(format!(
                "{} does not belong in the header: write x = 3, y = 3, rule = B3/S23",
                quoted(rest)
            ));
        }
        Ok(header)
    }
}

/// Whether a rule goes by a name, and is not spelled out.
fn is_a_name(text: &str) -> bool {
    let mut words = text.trim_start_matches('"').split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let rule = first.split(':').next().unwrap_or_default().trim_end_matches([',', ';']);
    let is_counts = rule.chars().all(|it| "BSbs0123456789".contains(it))
        && (second.starts_with('/') || rule.len() > 1 && rule.contains(char::is_alphabetic));
    let is_a_list =
        |word: &str| matches!(word.as_bytes(), [b'B' | b'b' | b'S' | b's', b'0'..=b'9', ..]);
    !(is_counts
        || is_a_list(first) && is_a_list(second)
        || rule.contains(['/', ','])
        || rule.starts_with("MAP"))
}

/// Where a rule's name ends: at the next field, a comment, or data. A blank does not end it, since
/// "Life without Death" is not Life.
fn end_of_name(text: &str) -> usize {
    let is_an_end = |&(at, symbol): &(usize, char)| {
        let (rest, has_bounds) =
            (text[at + symbol.len_utf8()..].trim_start(), text[..at].contains(':'));
        let next = rest.split_whitespace().next().unwrap_or_default();
        match symbol {
            ',' | ';' => !(has_bounds && rest.starts_with(char::is_numeric)),
            ' ' | '\t' => {
                next.contains(['$', '!', '=', '#'])
                    || has_bounds && next.starts_with('(')
                    || rest[next.len()..].trim_start().starts_with('=')
            }
            _ => false,
        }
    };
    // No name is this long. The cap matters because each character scans the text before it.
    text.char_indices().take(1000).find(is_an_end).map_or(text.len(), |it| it.0)
}

/// Where a rule string ends. It can hold commas, so it runs to the next blank. A blank beside a `/`
/// or a `:`, or before the survival counts, is part of it: `B3` alone is another rule.
fn end_of_rule(text: &str) -> usize {
    let mut end = 0;
    loop {
        end += text[end..].find([' ', '\t']).unwrap_or(text.len() - end);
        let next = text[end..].trim_start_matches([' ', '\t']);
        let goes_on = text[..end].ends_with(['/', ':'])
            || next.starts_with(['/', ':'])
            || matches!(next.as_bytes(), [b'S' | b's', b'0'..=b'9', ..])
            || (text[..end].ends_with(',')
                && next.starts_with(|symbol: char| symbol.is_ascii_digit()));
        if next.is_empty() || next.contains(['$', '!']) && !next.contains([' ', '\t']) || !goes_on {
            return end;
        }
        end = text.len() - next.len();
    }
}

/// Reads a side of the size, or gives 0 (no hint) if it makes no sense.
fn side(text: &str) -> u64 {
    text.parse().unwrap_or(0)
}
