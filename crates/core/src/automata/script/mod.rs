//! What the languages of models and of materials share: words, lines, colours, and mistakes.

pub(crate) mod colours;
pub(crate) mod commas;
pub(crate) mod line;
pub(crate) mod names;
pub(crate) mod tokens;

use std::ops::Range;

use crate::base::Error;
use crate::interface::RuleText;

/// What is wrong with a text, in a sentence for a student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The line, counted from 1.
    pub(crate) line: usize,
    /// The columns, counted in characters from 0.
    pub(crate) columns: Range<usize>,
    pub(crate) cause: String,
}

pub(crate) type Read<T> = Result<T, Mistake>;

impl Mistake {
    /// The error that points into the file from which `text` came.
    pub(crate) fn in_the_file_of(self, text: &RuleText) -> Error {
        Error::at_columns(&text.file, text.line_in_file(self.line), self.columns, self.cause)
    }
}
