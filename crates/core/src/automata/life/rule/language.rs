//! What an editor needs to know of Golly's rule files.

use std::ops::Range;

use crate::formats::{rule_named_in, text};
use crate::interface::{Highlight, Language, TextFormat};

pub(in crate::automata::life) const LANGUAGE: Language = Language {
    template: None,
    makes_a_start: false,
    format: TextFormat::RuleFile,
    rule_name: |text| text::lines(text).find_map(|line| rule_named_in(line.text)).map(String::from),
    highlight,
    ..Language::new("rule file", "rule", "")
};

/// A rule file has comments and sections, and the rest is numbers.
fn highlight(text: &str) -> Vec<(Range<usize>, Highlight)> {
    let parts = text::lines(text).filter_map(|line| {
        let (start, part) = match line.text.find('#') {
            _ if line.text.starts_with('@') => (0, Highlight::Keyword),
            comment => (comment?, Highlight::Comment),
        };
        Some((line.offset_in(text) + start..line.offset_in(text) + line.text.len(), part))
    });
    parts.collect()
}
