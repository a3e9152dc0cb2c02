//! The text of a document's rules. It belongs to the document, and so outlives any rewind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use casimulator_core::base::Error;
use casimulator_core::formats::text::lines;
use casimulator_core::interface::{Kind, Language, Notes, RuleSources, RuleText};
use serde::{Deserialize, Serialize};

use super::Source;
use crate::document::board::Board;
use crate::files::file_name;
use crate::open::Loaded;

/// A document's text, as the text editor shows it.
#[derive(Clone, Debug)]
pub struct EditedText {
    /// The user's latest text.
    pub text: Arc<str>,
    /// The language that the text is written in.
    pub language: Language,
    /// The name of the text's file, or the name that a file would get.
    pub name: String,
    /// Whether the text has changed since it was opened or saved.
    pub is_edited: bool,
    /// Whether the board runs this text, which it does not for a draft or after some rewinds.
    pub runs: bool,
    /// The mistake that keeps the text from running.
    pub mistake: Option<Error>,
}

impl EditedText {
    /// The most bytes in a text. Nobody edits a longer one by hand, and an editor would crawl.
    pub const LONGEST: usize = 256 * 1024;
}

#[derive(Clone)]
pub(super) struct Text {
    typed: RuleText,
    checksum: u32,
    mistake: Option<Error>,
    /// The latest text that the board has taken, unless it has been given another rule since.
    applied: Option<RuleText>,
}

#[derive(Clone)]
pub(super) struct TextFile {
    path: PathBuf,
    /// The checksum of what the file held when it was last read or written.
    checksum: u32,
}

/// What a session keeps of a text, besides the one that the board runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedText {
    /// The user's latest text, where the board runs another.
    pub(crate) draft: Option<Arc<str>>,
    pub(crate) is_edited: bool,
    /// The text's file, and the checksum of that file's contents.
    pub(crate) file: Option<(PathBuf, u32)>,
}

fn with_line_feeds(text: &str) -> String {
    lines(text).flat_map(|line| [line.raw, "\n"]).collect()
}

/// A checksum that ignores the style of line ends, which editors and systems change.
fn checksum(text: &str) -> u32 {
    crc32fast::hash(with_line_feeds(text).as_bytes())
}

impl Text {
    fn new(mut typed: RuleText, mistake: Option<Error>, applied: Option<RuleText>) -> Self {
        if typed.text.contains('\r') {
            typed.text = with_line_feeds(&typed.text).into();
        }
        Self { checksum: checksum(&typed.text), typed, mistake, applied }
    }

    fn of(running: Option<RuleText>) -> Option<Self> {
        let running = running.filter(|it| it.text.len() <= EditedText::LONGEST)?;
        Some(Self::new(running.clone(), None, Some(running)))
    }

    fn draft(text: &str, old: Option<Self>, kind: &Kind, sources: &RuleSources) -> Option<Self> {
        let before =
            old.as_ref().map_or_else(|| RuleText::new("untitled", ""), |it| it.typed.clone());
        let typed = kind.language?.rule_text(text, &before);
        let mistake = kind.check_text(&typed, sources).err();
        Some(Self::new(typed, mistake, old.and_then(|it| it.applied)))
    }

    fn runs_on(&self, board: &Board) -> bool {
        let is_the_same =
            |text: &Arc<str>| *text == self.typed.text || checksum(text) == self.checksum;
        let is_blank = |text: &str| text.trim().is_empty();
        board.text().is_some_and(|running| {
            is_the_same(&running.text) || is_blank(&running.text) && is_blank(&self.typed.text)
        })
    }
}

impl Source {
    pub(super) fn open_text(&mut self, Loaded { opened, draft, text_file, .. }: &Loaded) {
        self.text = Text::of(opened.automaton.rule_file().or_else(|| opened.kind.blank_text()));
        if let Some(draft) = draft {
            self.text = Text::draft(draft, self.text.take(), &opened.kind, &opened.rule_sources);
        }
        let checksum = self.text.as_ref().map_or(0, |it| it.checksum);
        self.on_disk.text = checksum;
        self.on_disk.text_file = text_file.clone().map(|path| TextFile { path, checksum });
    }

    pub(crate) fn has_a_text(&self) -> bool {
        self.text.is_some()
    }

    pub(crate) fn has_an_edited_text(&self) -> bool {
        self.text.as_ref().is_some_and(|text| text.checksum != self.on_disk.text)
    }

    /// Whether this is the document's text, and has never run.
    pub(crate) fn is_the_draft(&self, text: &str) -> bool {
        let has_run = |it: &Text| it.applied.as_ref().is_none_or(|applied| *applied.text == *text);
        self.text.as_ref().is_some_and(|it| *it.typed.text == *text && !has_run(it))
    }

    pub(crate) fn text_file(&self) -> Option<&Path> {
        self.text.as_ref().and(self.on_disk.text_file.as_ref()).map(|file| &*file.path)
    }

    pub(crate) fn edited_text(&self, board: &Board) -> Option<EditedText> {
        let (text, language) = (self.text.as_ref()?, board.about.kind.language?);
        Some(EditedText {
            text: text.typed.text.clone(),
            name: self.text_file().map_or_else(|| language.file_name(&text.typed), file_name),
            language,
            is_edited: self.has_an_edited_text(),
            runs: text.runs_on(board),
            mistake: text.mistake.clone(),
        })
    }

    /// The latest text that ran, if the board's rule is a text at all.
    pub(crate) fn latest_good_text(&self, board: &Board) -> Option<RuleText> {
        let running = board.text()?;
        Some(self.text.as_ref().and_then(|it| it.applied.clone()).unwrap_or(running))
    }

    /// Wraps `text` as a rule's text, under the name that it would have in this document.
    pub(crate) fn successor_of_the_text(&self, text: &str, board: &Board) -> Option<RuleText> {
        Some(board.about.kind.language?.rule_text(text, &self.text.as_ref()?.typed))
    }

    pub(crate) fn set_draft(&mut self, text: &str, board: &Board) {
        self.text = Text::draft(text, self.text.take(), &board.about.kind, &board.rule_sources());
    }

    /// Stores a new text, which the board has taken if `result` is `Ok`. Notes that came from the
    /// last text are replaced by the new text's.
    pub(crate) fn set_text(&mut self, text: RuleText, result: Result<(), Error>, board: &Board) {
        let last = self.text.take().and_then(|it| it.applied);
        if let (Some(language), Some(last), Ok(())) = (board.about.kind.language, &last, &result)
            && self.notes.words() == (language.notes)(&last.text)
        {
            let viewer = self.notes.viewer.clone();
            self.notes = Notes { viewer, ..(language.notes)(&text.text) }.into();
        }
        let applied = result.is_ok().then(|| text.clone()).or(last);
        self.text = Some(Text::new(text, result.err(), applied));
    }

    /// Stores a text that a paste has made by adding to `before`. A draft gets the same addition.
    pub(crate) fn extend_text(&mut self, before: &str, text: RuleText, board: &Board) {
        let addition = text.text.strip_prefix(before).unwrap_or_default();
        let draft =
            self.text.as_ref().map(|it| &*it.typed.text).filter(|it| it.trim() != before.trim());
        let draft = draft.map(|it| format!("{it}\n{addition}"));
        self.set_text(text, Ok(()), board);
        draft.inspect(|draft| self.set_draft(draft, board));
    }

    /// Takes over the text of the board's new rule, unless that would lose unsaved edits.
    pub(crate) fn follow_the_rule(&mut self, board: &Board) {
        if self.has_an_edited_text() {
            self.text.iter_mut().for_each(|text| text.applied = None);
        } else {
            self.text = Text::of(board.text());
            self.on_disk.text = self.text.as_ref().map_or(0, |it| it.checksum);
            (self.on_disk.text_file, self.on_disk.opening) =
                (None, crate::session::Revision::fresh());
        }
    }

    /// Notes what a file holds. Returns whether that is the text's file and has changed.
    pub(crate) fn see_the_file(&mut self, path: &Path, contents: &str) -> bool {
        let now = checksum(contents);
        let file =
            self.on_disk.text_file.as_mut().filter(|it| it.path == path && it.checksum != now);
        file.map(|file| (file.checksum, self.on_disk.text) = (now, now)).is_some()
    }

    /// Notes that `typed` was saved as `contents`, which adds the sliders' values and the notes.
    pub(crate) fn note_saved_text(&mut self, typed: &str, contents: &str, path: Option<PathBuf>) {
        self.on_disk.text = checksum(typed);
        self.on_disk.text_file = path.map(|path| TextFile { path, checksum: checksum(contents) });
    }

    pub(crate) fn saved_text(&self, board: &Board) -> SavedText {
        SavedText {
            draft: self
                .text
                .as_ref()
                .filter(|it| !it.runs_on(board))
                .map(|it| it.typed.text.clone()),
            is_edited: self.has_an_edited_text(),
            file: self.on_disk.text_file.clone().map(|file| (file.path, file.checksum)),
        }
    }

    /// Restores the text's file and whether the text is edited. The draft came with the board.
    pub(crate) fn restore_text(&mut self, saved: SavedText) {
        self.on_disk.text_file = saved.file.map(|(path, checksum)| TextFile { path, checksum });
        if saved.is_edited {
            self.on_disk.text = !self.on_disk.text;
        }
    }
}
