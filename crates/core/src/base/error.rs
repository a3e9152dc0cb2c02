//! The one error type. Its text is written for the user, and is shown as it stands.

use std::ops::Range;

/// Why something could not be done. An operation that fails loses none of the user's data.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{file}{}: {cause}{}", on_line(*line), at_column(columns))]
    #[non_exhaustive]
    File {
        /// The file, as the user named it.
        file: String,
        /// The line at fault, counted from 1.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
        /// The characters at fault within the line, counted from 0.
        columns: Option<Range<usize>>,
    },
    /// A rule, parameter or option makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// Something is too large.
    #[error("{0}")]
    Limit(String),
}

fn on_line(line: Option<usize>) -> String {
    line.map(|line| format!(", line {line}")).unwrap_or_default()
}

fn at_column(columns: &Option<Range<usize>>) -> String {
    columns.as_ref().map(|it| format!(" (column {})", it.start + 1)).unwrap_or_default()
}

impl Error {
    /// An error in `file`, on `line` if that is known.
    pub fn in_file(file: &str, line: Option<usize>, cause: impl ToString) -> Self {
        Self::File { file: printable(file), line, cause: cause.to_string(), columns: None }
    }

    pub(crate) fn at_columns(
        file: &str,
        line: usize,
        columns: Range<usize>,
        cause: String,
    ) -> Self {
        Self::File { file: printable(file), line: Some(line), cause, columns: Some(columns) }
    }

    /// The same error, reported as being in `file`.
    pub fn in_place_of(self, file: &str) -> Self {
        match self {
            Self::File { line, cause, columns, .. } => {
                Self::File { file: printable(file), line, cause, columns }
            }
            other => Self::in_file(file, None, other),
        }
    }

    /// An error from reading or writing `file`, in words for the user.
    pub fn io(file: &str, error: &std::io::Error) -> Self {
        // The system's error number means nothing to the user.
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or_default();
        let (first, rest) = cause.split_at_checked(1).unwrap_or(("", cause));
        Self::in_file(file, None, first.to_lowercase() + rest)
    }
}

/// A user's text, quoted for a message: short, on one line, and with no terminal controls.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let start: String = text.chars().take(LONGEST).collect();
    if start.matches(|it: char| it.is_control() && !it.is_whitespace()).count() > 3 {
        return "a stretch of binary data".into();
    }
    let mut shown = printable(&start);
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    format!("\"{shown}\"")
}

/// `text` with a blank for each control character, so that it stays one line of text.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A count with its noun, such as "1 cell" or "9 cells".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
