//! What an editor needs to know of an automaton's text.

use std::ops::Range;

use super::{CellularAutomaton, Notes, RuleText, StateSet, TextFormat};
use crate::base::{Colour, Error, State};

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
    /// How a text is added to, if it has a paragraph for each state. Such a text only adds to the
    /// automaton's own states, and so can be blank.
    pub paragraphs: Option<Paragraphs>,
    pub(crate) format: TextFormat,
}

/// What can be done with a text that has a paragraph for each of its states.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Paragraphs {
    /// Finds the paragraph of the state with this name, or adds it. With no name it adds a new state.
    pub open: fn(&str, Option<&str>) -> Paragraph,
    /// Adds to the first text what these states of the second need, under names that are free.
    pub merge: fn(&RuleText, &RuleText, StateSet) -> Result<Merger, Error>,
}

/// A state's paragraph, in a text that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paragraph {
    /// The whole text.
    pub text: String,
    /// The state's name.
    pub name: String,
    /// Where the paragraph's first line ends, counted in characters.
    pub place: usize,
}

/// What a text needs to take the cells of a board with another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merger {
    /// The paragraphs to put at the end of the text. There may be none.
    pub addition: String,
    /// The state that each of the other text's states then is.
    pub states: Vec<State>,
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
            paragraphs: None,
            format: TextFormat::Model,
        }
    }

    /// Makes `text` the new version of `old`. It keeps the old name unless it gives its own.
    pub fn rule_text(&self, text: &str, old: &RuleText) -> RuleText {
        let name = (self.rule_name)(text).unwrap_or_else(|| old.name.clone());
        match self.format {
            TextFormat::RuleFile => RuleText::of_rule_file(&name, text),
            format => RuleText { file: old.file.clone(), format, ..RuleText::new(name, text) },
        }
    }

    /// Whether a text only adds states to those that its automaton has anyway.
    pub fn only_adds(&self) -> bool {
        self.paragraphs.is_some()
    }

    /// Whether a file with such a text and no cells opens on a random start.
    pub fn stands_alone(&self) -> bool {
        self.format != TextFormat::RuleFile
    }

    /// The name that a file of this text would get.
    pub fn file_name(&self, text: &RuleText) -> String {
        let ending = format!(".{}", self.extension);
        format!("{}{ending}", text.name.trim_end_matches(&ending))
    }
}
