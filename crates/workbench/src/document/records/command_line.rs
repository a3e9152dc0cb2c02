//! A `casim` command, written so that a shell takes every name and value in it as text.

use std::fmt;
use std::path::Path;

use crate::files::file_name;
use casimulator_core::base::error::printable;
use casimulator_core::catalog::Setup;

pub(super) struct CommandLine(String);

impl CommandLine {
    pub(super) fn new(subcommand: &str) -> Self {
        Self(format!("casim {subcommand}"))
    }

    /// Adds a file's name without its folder, since the command is run in that folder.
    pub(super) fn file(self, path: &Path) -> Self {
        let name = file_name(path);
        self.word(&if name.starts_with('-') { format!("./{name}") } else { name })
    }

    pub(super) fn flag(self, name: &str) -> Self {
        self.word(&format!("--{name}"))
    }

    pub(super) fn option(self, name: &str, value: impl ToString) -> Self {
        self.flag(name).word(&value.to_string())
    }

    pub(super) fn options(
        self,
        name: &str,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        values.into_iter().fold(self, |line, value| line.option(name, value))
    }

    /// Adds the options that describe `setup`, except its rule.
    pub(super) fn board(self, setup: &Setup) -> Self {
        self.options("size", setup.size)
            .options("size", setup.is_unbounded.then_some("unbounded"))
            .options("seed", setup.seed)
            .options("set", setup.settings.iter().map(|(name, value)| format!("{name}={value}")))
    }

    fn word(self, text: &str) -> Self {
        let word = if cfg!(windows) { for_windows(text) } else { for_posix(text) };
        Self(format!("{} {word}", self.0))
    }
}

fn is_plain(text: &str, signs: &str) -> bool {
    text.chars().all(|it| it.is_alphanumeric() || signs.contains(it))
        && !text.is_empty()
        && !text.starts_with('=')
}

fn for_posix(text: &str) -> String {
    // Signs that shlex would quote are safe here, and keep `--set tree=60%` easy to read.
    match is_plain(text, "-_=,.:%/+") {
        true => text.into(),
        false => shlex::try_quote(&printable(text)).unwrap_or_default().into(),
    }
}

/// Quotes a word for Windows. Double quotes suit both the Command Prompt and PowerShell, but
/// PowerShell would run what follows a `$` in them, so such a word gets single quotes.
fn for_windows(text: &str) -> String {
    let text = printable(text);
    let literal = |text: &str| {
        let doubled =
            text.chars().flat_map(|it| vec![it; 1 + usize::from("'‘’‚‛".contains(it))]);
        format!("'{}'", String::from_iter(doubled))
    };
    if is_plain(&text, "-_=.:/+") {
        text
    } else if !text.contains(['$', '`', '"', '“', '”', '„']) {
        format!("\"{text}\"")
    } else if !text.contains(['&', '|', '<', '>', '^', '"']) {
        literal(&text)
    } else {
        // The Command Prompt knows no single quotes, and must not run anything either.
        literal(&format!("\"{}\"", text.replace('"', "\"\"")))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_word_is_quoted_for_its_shells() {
        let words = ["a=2..6", "tree=10%,20%", "it's mine.model", "R2,C2;W30", "it's $(x)", "$a&b"];
        assert_eq!(
            words.map(for_windows).join(" "),
            r#"a=2..6 "tree=10%,20%" "it's mine.model" "R2,C2;W30" 'it''s $(x)' '"$a&b"'"#
        );
    }

    #[test]
    #[cfg(not(windows))]
    fn a_users_words_stay_words() {
        let line =
            CommandLine::new("run").file("-a.casim".as_ref()).file("it's $(x).casim".as_ref());
        assert_eq!(
            line.options("set", ["a=5%", "=b", "c\nd"]).to_string().replace('\u{fffd}', " "),
            r#"casim run ./-a.casim "it's "'$(x).casim' --set a=5% --set '=b' --set 'c d'"#
        );
    }
}
