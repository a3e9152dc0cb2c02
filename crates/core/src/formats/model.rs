//! A model's text, as a file of its own or at the end of a pattern. Only the title and the notes
//! are read here; the model automaton reads the rest.

use std::path::Path;

use super::{Fault, rle, text};
use crate::base::error::printable;
use crate::interface::{Anchor, Notes, Pattern, RuleText, TextFormat};

pub(crate) const EXTENSION: &str = ".model";
/// The longest text of a model, in bytes.
const LONGEST_TEXT: usize = 64 * 1024;
/// Each line of a drawing starts with this.
pub(crate) const DRAWING_MARK: char = '|';
/// The line above a model that follows a pattern.
pub(super) const TAG: &str = "@MODEL";

pub(crate) fn is_a_models_name(name: impl AsRef<Path>) -> bool {
    name.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case(&EXTENSION[1..]))
}

/// Whether a text is a model: a line starts with a model's keyword, and most lines are words. A
/// board's title can start with a keyword too, but its rows are not words.
pub(crate) fn is_model(text: &str) -> bool {
    let keywords = [
        "model",
        "about",
        "state",
        "creature",
        "number",
        "slider",
        "neighbours",
        "neighbors",
        "size",
        "edges",
    ];
    let lines =
        text::statements(text).filter(|line| !line.text.starts_with(DRAWING_MARK)).take(1000);
    let declares = |line: &str| keywords.iter().any(|word| after_word(line, word).is_some());
    lines.clone().any(|line| declares(line.text))
        && 2 * lines.clone().filter(|line| text::is_prose(line.text)).count() > lines.count()
        && !rle::has_a_header(text)
        && !text::filled_lines(text).any(|line| rle::rule_named_in(line.text).is_some())
}

fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let rest = text::after(line, word)?;
    (rest.is_empty() || rest.starts_with(|it: char| it.is_whitespace() || it == ':'))
        .then_some(rest)
}

/// The keyword and the words of a `model` or `about` line.
pub(crate) fn free_text(line: &str) -> Option<(&'static str, &str)> {
    ["model", "about"].into_iter().find_map(|keyword| {
        let rest = after_word(line, keyword)?;
        Some((keyword, rest.strip_prefix(':').unwrap_or(rest).trim()))
    })
}

pub(crate) fn notes(text: &str) -> Notes {
    let mut notes = Notes::default();
    for (keyword, words) in text::lines(text).filter_map(|line| free_text(line.text)) {
        match keyword {
            "model" => notes.add_name(&printable(words.trim_matches(['"', '“', '”']))),
            _ => notes.add_comment(&printable(words)),
        }
    }
    notes
}

/// The text with `wanted` as its `about` lines. The title stays, since it names the model.
pub(crate) fn with_notes(text: &str, wanted: &Notes) -> String {
    let own = notes(text);
    if own == wanted.words() {
        return text.into();
    }
    let comments = wanted.words().comments_for(Anchor::default());
    let heading =
        [&wanted.name, &wanted.author].into_iter().filter(|it| !it.is_empty() && **it != own.name);
    let about = heading.map(String::as_str).chain(comments.lines());
    // A colon that starts the user's line would be taken for the keyword's, so that gets its own.
    let about = about.map(|line| {
        format!("about{} {}", if line.starts_with(':') { ":" } else { "" }, printable(line))
    });
    let keyword = |line: &str| free_text(line.trim()).map(|it| it.0);
    let mut lines: Vec<_> = text::lines(text).map(|line| line.raw.to_owned()).collect();
    lines.retain(|line| keyword(line) != Some("about"));
    let place =
        lines.iter().position(|line| keyword(line) == Some("model")).map_or(0, |nth| nth + 1);
    lines.splice(place..place, about.map(|line| line.trim_end().to_owned()));
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A model's text, named after its title in a form fit for a file: `forest-fire.model`.
pub(crate) fn rule_text(text: &str, file: &str) -> RuleText {
    let title = notes(text).name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> =
        title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem: String = words.join("-").chars().take(40).collect();
    let name = format!("{}{EXTENSION}", if stem.is_empty() { "untitled" } else { &stem });
    RuleText {
        name,
        file: file.into(),
        lines_before: 0,
        text: text.into(),
        format: TextFormat::Model,
    }
}

/// Refuses a model that is too long. Line ends do not count, since editors and mail change them.
pub(crate) fn check_length(text: &str) -> Result<(), &'static str> {
    let is_short = text.len() <= 4 * LONGEST_TEXT
        && text::lines(text).map(|line| line.raw.len()).sum::<usize>() <= LONGEST_TEXT;
    if is_short { Ok(()) } else { Err("the model is longer than the limit of 64 KiB") }
}

/// Reads a model's file. The pattern has no cells, since a model starts at random.
pub(super) fn read(text: &str) -> Result<Pattern, Fault> {
    check_length(text).map_err(Fault::at(1))?;
    Ok(Pattern { notes: notes(text), ..Pattern::of_text(rule_text(text, "")) })
}
