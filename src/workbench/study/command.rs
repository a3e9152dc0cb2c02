//! A `casim` command, written so that a shell takes every name and value in it as text.

use std::fmt;
use std::path::Path;

use crate::base::error::printable;
use crate::catalog::Setup;
use crate::workbench::load::file_name;

pub(super) struct CommandLine(String);

impl CommandLine {
    pub(super) fn new(subcommand: &str) -> Self {
        Self(format!("casim {subcommand}"))
    }

    /// For a command that is run in the file's folder.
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

    /// All of `setup` but its rule.
    pub(super) fn board(self, setup: &Setup) -> Self {
        self.options("size", setup.size)
            .options("size", setup.is_unbounded.then_some("unbounded"))
            .options("seed", setup.seed)
            .options("set", setup.settings.iter().map(|(name, value)| format!("{name}={value}")))
    }

    fn word(self, text: &str) -> Self {
        let is_plain = text.chars().all(|it| it.is_alphanumeric() || "-_=,.:%/+".contains(it));
        Self(match is_plain && !text.is_empty() && !text.starts_with('=') {
            true => format!("{} {text}", self.0),
            false => format!("{} '{}'", self.0, printable(text).replace('\'', r"'\''")),
        })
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
    fn a_users_words_stay_words() {
        let line =
            CommandLine::new("run").file("-a.casim".as_ref()).file("it's $(x).casim".as_ref());
        assert_eq!(
            line.options("set", ["a=5%", "=b", "c\nd"]).to_string().replace('\u{fffd}', " "),
            r"casim run ./-a.casim 'it'\''s $(x).casim' --set a=5% --set '=b' --set 'c d'"
        );
    }
}
