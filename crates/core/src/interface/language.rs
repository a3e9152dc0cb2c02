//! What an editor needs to know of an automaton's text.

use std::ops::Range;

use super::{CellularAutomaton, Notes, RuleText};
use crate::base::Colour;

type Span = (Range<usize>, Highlight);

/// The language of an automaton whose rules are a text.
///
/// Such an automaton reads [`BuildArgs::text`](super::BuildArgs::text), gives the text back from
/// [`CellularAutomaton::rule_file`], and takes a new one as the value of the parameter
/// [`RULE`](super::Parameter::RULE).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Language {
    /// What such a text is called, as in "New model…".
    pub noun: &'static str,
    /// The extension of the language's files, without the dot.
    pub extension: &'static str,
    /// A small text that runs, for the user to start from.
    pub template: Option<&'static str>,
    /// A summary to show beside the editor. A heading starts with `== `, an explanation with `-- `.
    pub reference: Option<&'static str>,
    /// Whether a text describes a whole board with its start. Otherwise it is a rule for any cells.
    pub makes_a_start: bool,
    /// Finds the name that a text gives its rule, if it gives one.
    pub rule_name: fn(&str) -> Option<String>,
    /// Finds the parts of a text to colour, as byte ranges in order. The text may have mistakes.
    pub highlight: fn(&str) -> Vec<Span>,
    /// Says whether the lines after a given line are indented further.
    pub opens_a_block: fn(&str) -> bool,
    /// Finds the title and the description in a text.
    pub notes: fn(&str) -> Notes,
    /// Gives the text to save, with the automaton's current values and the user's notes in it.
    pub to_save: fn(&str, &dyn CellularAutomaton, Option<&Notes>) -> String,
}

/// What a part of a text is, which decides its colour in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// A word that holds a line together.
    Keyword,
    /// An action, a function, or another word that the language has a meaning for.
    BuiltIn,
    /// A name that the text gives to something.
    Name,
    /// A number.
    Number,
    /// A comment.
    Comment,
    /// Words for the reader, such as a title.
    Prose,
    /// A word or a code that stands for this colour.
    Colour(Colour),
}

impl Language {
    /// A language with no colours, no blocks and no notes, whose texts are saved as they are typed.
    pub const fn new(noun: &'static str, extension: &'static str, template: &'static str) -> Self {
        Self {
            noun,
            extension,
            template: Some(template),
            reference: None,
            makes_a_start: true,
            rule_name: |_| None,
            highlight: |_| Vec::new(),
            opens_a_block: |_| false,
            notes: |_| Notes::default(),
            to_save: |text, _, _| text.into(),
        }
    }

    /// Makes `text` the new version of `old`. It keeps the old name unless it gives its own.
    pub fn rule_text(&self, text: &str, old: &RuleText) -> RuleText {
        let name = (self.rule_name)(text).unwrap_or_else(|| old.name.clone());
        match self.makes_a_start {
            true => RuleText { file: old.file.clone(), ..RuleText::new(name, text) },
            false => RuleText::of_rule_file(&name, text),
        }
    }

    /// The name that a file of this text would get.
    pub fn file_name(&self, text: &RuleText) -> String {
        let ending = format!(".{}", self.extension);
        format!("{}{ending}", text.name.trim_end_matches(&ending))
    }
}
