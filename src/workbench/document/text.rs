//! The text of a board's model or rule file: editing it, and following its file on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Document;
use super::board::Board;
use crate::automaton::{KindId, Role, RuleText, Value};
use crate::base::Error;
use crate::catalog::models;
use crate::formats::{self, text};
use crate::workbench::load::{self, file_name};
use crate::workbench::past::{Change, Gesture, adopt_options};
use crate::workbench::{Activity, Report};

/// A longer rule file is no text to edit by hand, and would make the editor crawl.
const LONGEST_EDITED: usize = 256 * 1024;

/// What a board knows of its text besides the text that runs. A session keeps it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::workbench) struct TextFacts {
    /// The latest text, if it has a mistake and so does not run.
    draft: Option<String>,
    /// The last good text that was given. A rewind can take the board back to an older one.
    newest: Option<String>,
    /// Whether it has been changed since it was loaded or saved.
    pub(in crate::workbench) is_edited: bool,
    /// The file that it was loaded from or saved to, and the checksum of what that held.
    pub(in crate::workbench) file: Option<(PathBuf, u32)>,
    #[serde(skip)]
    mistake: Option<Error>,
}

/// What the editor shows.
#[derive(Clone, Debug)]
pub(crate) struct EditedText {
    pub(crate) text: Arc<str>,
    pub(crate) is_a_model: bool,
    /// Of its file, or else of its rule.
    pub(crate) name: String,
    pub(crate) is_edited: bool,
    pub(crate) mistake: Option<Error>,
    /// The text that a rewind has left behind.
    pub(crate) newer: Option<Arc<str>>,
}

/// Line ends do not count.
pub(in crate::workbench) fn checksum(text: &str) -> u32 {
    crc32fast::hash(with_line_feeds(text).as_bytes())
}

fn with_line_feeds(text: &str) -> String {
    text::lines(text).flat_map(|line| [line.raw, "\n"]).collect()
}

impl TextFacts {
    pub(in crate::workbench) fn of_file(path: &Path, text: &str) -> Self {
        // JSON holds only text, and standard input is no file.
        let path =
            std::path::absolute(path).ok().filter(|it| it.to_str().is_some() && it.is_file());
        Self { file: path.map(|path| (path, checksum(text))), ..Self::default() }
    }
}

impl Board {
    pub(super) fn edited_text(&self) -> Option<EditedText> {
        let running = self.automaton.rule_file().filter(|it| it.text.len() <= LONGEST_EDITED)?;
        let TextFacts { draft, newest, is_edited, file, mistake } = &self.about.text;
        let newer =
            newest.as_deref().filter(|it| draft.is_none() && **it != *running.text).map(Arc::from);
        let own_name = if running.is_a_model { running.name } else { running.name + ".rule" };
        Some(EditedText {
            text: match draft {
                Some(draft) => draft.as_str().into(),
                None if running.text.contains('\r') => with_line_feeds(&running.text).into(),
                None => running.text,
            },
            is_a_model: running.is_a_model,
            name: file.as_ref().map_or(own_name, |it| file_name(&it.0)),
            is_edited: *is_edited,
            mistake: mistake.clone(),
            newer,
        })
    }

    /// A model opens with its sliders where they were when it was saved, and with the user's notes.
    pub(super) fn text_to_save(&self) -> Option<EditedText> {
        let mut edited = self.edited_text()?;
        if edited.is_a_model {
            edited.text =
                models::with_chosen_values(&edited.text, &self.automaton.parameters()).into();
            if self.about.notes.is_kept {
                edited.text = formats::model::with_notes(&edited.text, &self.about.notes).into();
            }
        }
        Some(edited)
    }

    /// A text with a mistake is kept as a draft, and the last good one runs on.
    fn set_text(&mut self, text: &str, goes_on: bool) {
        let Some(old) = self.automaton.rule_file() else { return };
        let new = if old.is_a_model {
            formats::model::rule_text(text, &old.file)
        } else {
            let name = text::lines(text).find_map(|line| formats::rule_named_in(line.text));
            RuleText::of_rule_file(name.unwrap_or(&old.name), text)
        };
        let is_new = *old.text != *text;
        let change = Change::Parameter("rule", Value::RuleFile(new));
        let mistake = self.change(Vec::from_iter(is_new.then_some(change)), goes_on).err();
        if mistake.is_none()
            && old.is_a_model
            && *self.about.notes == formats::model::notes(&old.text)
        {
            self.about.notes = formats::model::notes(text).into();
        }
        let facts = &mut self.about.text;
        if mistake.is_none() {
            facts.newest = Some(text.into());
        }
        (facts.draft, facts.mistake) = (mistake.is_some().then(|| text.into()), mistake);
    }

    /// A draft's mistake is not saved, and has to be found again.
    pub(super) fn restore_text(&mut self, facts: TextFacts) {
        self.about.text = facts;
        if let Some(draft) = self.about.text.draft.clone() {
            self.set_text(&draft, false);
        }
    }
}

impl Document {
    /// What is typed in one go is undone together.
    pub(super) fn set_text(&mut self, kind: KindId, text: &str) {
        if self.board_of(kind).is_none_or(|board| board.automaton.rule_file().is_none()) {
            return;
        }
        let goes_on = self.undo.gesture == Some(Gesture::Text);
        self.change_text(kind, text, (!goes_on).then_some("the change of text"));
        self.board_of(kind).into_iter().for_each(|board| board.about.text.is_edited = true);
        self.undo.gesture = Some(Gesture::Text);
    }

    /// Without a name, it is part of the last undo step.
    fn change_text(&mut self, kind: KindId, text: &str, name: Option<&'static str>) {
        if let Some(name) = name {
            let before = self.undo_point(Some(kind));
            self.undo.push(name, before);
        }
        let Some(board) = self.board_of(kind) else { return };
        let speed = board.automaton.info().ui.speed;
        board.set_text(text, name.is_none());
        if board.automaton.info().ui.speed != speed {
            self.forget_the_speed(kind);
        }
    }

    /// The file of the text in view, and the checksum of what it held at the last look.
    pub(in crate::workbench) fn watched_file(&self) -> Option<(PathBuf, u32)> {
        let (path, loaded) = self.board.about.text.file.as_ref()?;
        Some((path.clone(), *self.files_seen.get(path).unwrap_or(loaded)))
    }

    pub(in crate::workbench) fn take_changed_file(&mut self, path: &Path, text: &str) {
        if self
            .watched_file()
            .is_none_or(|(watched, seen)| watched != path || seen == checksum(text))
        {
            return;
        }
        let was_edited = self.board.about.text.is_edited;
        self.with_housekeeping(|it| {
            it.change_text(it.board.kind(), text, Some("the file's change"))
        });
        self.note_text_file(self.board.kind(), path, text);
        let name = file_name(path);
        self.reports.push(match self.board.about.text.mistake.clone() {
            Some(error) => Report::Warning(format!(
                "{}. The last good text runs on.",
                error.in_place_of(&name)
            )),
            None if was_edited => Report::Warning(format!(
                "{name} has changed, and was read again. Undo brings your edits back."
            )),
            None => Report::Note(format!("{name} has changed, and was read again.")),
        });
    }

    /// The file now holds `text`.
    pub(in crate::workbench) fn note_text_file(&mut self, kind: KindId, path: &Path, text: &str) {
        let file = TextFacts::of_file(path, text).file;
        self.files_seen.extend(file.clone());
        if let Some(board) = self.board_of(kind) {
            let differs =
                |it: Option<EditedText>| it.is_some_and(|it| checksum(&it.text) != checksum(text));
            let is_rewound = board.edited_text().is_some_and(|it| it.newer.is_some());
            let is_edited =
                is_rewound || (differs(board.edited_text()) && differs(board.text_to_save()));
            board.about.text = TextFacts { file, is_edited, ..board.about.text.clone() };
        }
    }

    /// Whether a new board of this kind would push aside a text that is saved nowhere else.
    pub(in crate::workbench) fn has_unsaved_text(&self, kind: KindId) -> bool {
        let own = self.boards().find(|board| board.kind() == kind).map(|board| &board.about.text);
        self.unread_text(kind).or(own).is_some_and(|text| text.is_edited)
    }

    pub(super) fn new_model(&mut self) {
        let setup = self.setup_for_loading(None);
        self.tasks.push(load::model("the new model", move || {
            setup.model(formats::model::rule_text(models::TEMPLATE, "the template")).random()
        }));
    }

    /// A file with a mistake opens on an empty board, in a tab of its own.
    pub(super) fn open_draft(&mut self, path: PathBuf, text: Arc<str>) {
        let setup = self.setup_for_loading(None);
        let stand_in = formats::model::rule_text("state empty", &file_name(&path));
        let text =
            TextFacts { draft: Some(with_line_feeds(&text)), ..TextFacts::of_file(&path, &text) };
        self.tasks.push(load::task(move |_| {
            let blank = load::Loaded::at_random("LOAD", &setup.model(stand_in))?;
            Ok(load::Loaded { text, is_for_a_new_tab: true, ..blank })
        }));
    }

    pub(super) fn open_as_a_model(&mut self) {
        let (setup, snapshot) = (self.setup_for_loading(None), self.board.checkpoint());
        let (options, about) = (self.board.automaton.parameters(), self.board.about.clone());
        self.tasks.push(load::model("the model", move || {
            let mut automaton = snapshot.resume()?;
            adopt_options(&mut *automaton, &options);
            let mut opened = setup.as_a_model(&*automaton)?;
            about.pass_notes_to(&mut opened);
            Ok(opened)
        }));
    }

    /// A new random start, on the board that the text asks for. The sliders stay.
    pub(super) fn restart_the_model(&mut self) -> Result<(), Error> {
        let Some(text) = self.board.automaton.rule_file().filter(|it| it.is_a_model) else {
            return Ok(());
        };
        let was_running = self.playback.activity == Activity::Running;
        let chosen = self
            .board
            .automaton
            .parameters()
            .into_iter()
            .filter(|it| !it.is_at_default() && it.role != Role::Engine);
        let setup = chosen.fold(self.setup_for_loading(None).model(text), |setup, it| {
            setup.set(it.name, it.value.to_string())
        });
        let mut loaded = load::Loaded {
            text: self.board.about.text.clone(),
            ..load::Loaded::at_random("the restart", &setup)?
        };
        self.board.about.pass_notes_to(&mut loaded.opened);
        self.install(load::Loaded { then_runs: was_running, ..loaded });
        Ok(())
    }
}
