//! The source: the document's file, its notes and its text, and whether any of its work is unsaved.

mod text;

pub use text::EditedText;
pub(crate) use text::SavedText;

use std::sync::Arc;

use casimulator_core::base::{Error, Generation};
use casimulator_core::interface::{Directions, LabelEdit, Notes};

use self::text::{Text, TextFile};
use super::board::Board;
use crate::open::Loaded;
use crate::session::Revision;

#[derive(Clone)]
pub(crate) struct Source {
    /// The name of the file that RESET leads to.
    pub(crate) file: Option<String>,
    pub(crate) notes: Arc<Notes>,
    text: Option<Text>,
    /// Whether the file's labels and commands went with its cells.
    has_lost_its_labels: bool,
    /// Identifies the user's latest change to the board or the notes. It is `None` before any.
    pub(crate) work: Option<Revision>,
    on_disk: OnDisk,
}

/// What is known of the files. An undo changes no file, and so takes none of this back.
#[derive(Clone)]
struct OnDisk {
    /// Identifies this opening of a file, so that an undo can tell whether the file is the same.
    opening: Revision,
    /// The work that was last saved whole.
    work: Option<Revision>,
    /// The checksum of the text as it was opened or last saved.
    text: u32,
    text_file: Option<TextFile>,
}

impl Source {
    pub(super) fn new(loaded: &Loaded) -> Self {
        let on_disk = OnDisk { opening: Revision::fresh(), work: None, text: 0, text_file: None };
        let (file, notes) = (loaded.file.clone(), loaded.opened.notes.clone().into());
        let work = loaded.is_unsaved.then(Revision::fresh);
        let mut source =
            Self { file, notes, text: None, has_lost_its_labels: false, work, on_disk };
        source.open_text(loaded);
        source
    }

    /// Changes whenever another file or text takes this one's place.
    pub(crate) fn opening(&self) -> Revision {
        self.on_disk.opening
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.has_an_unsaved_board() || self.has_an_edited_text()
    }

    pub(crate) fn has_an_unsaved_board(&self) -> bool {
        self.work.is_some() && self.work != self.on_disk.work
    }

    pub(crate) fn note_work(&mut self) {
        self.work = Some(Revision::fresh());
    }

    /// Counts the run of a random start as unsaved work, unless the document has a text to make it.
    pub(super) fn note_a_run(&mut self, board: &Board) {
        let makes_it =
            self.text.is_some() && board.about.kind.language.is_some_and(|it| it.makes_a_start);
        if board.about.seed.is_some() && !makes_it {
            self.note_work();
        }
    }

    /// Notes that the board was saved whole, as it stood with this [`work`](Self::work).
    pub(crate) fn note_saved_board(&mut self, work: Option<Revision>) {
        self.on_disk.work = work;
    }

    /// Takes other words, and keeps the labels.
    pub(super) fn set_notes(&mut self, words: Notes) {
        self.notes = Notes { viewer: self.notes.viewer.clone(), ..words }.into();
        self.note_work();
    }

    pub(super) fn edit_labels(&mut self, edit: &LabelEdit, now: Generation) -> Result<(), Error> {
        Arc::make_mut(&mut self.notes).viewer = self.notes.viewer.edited(edit, now)?;
        self.note_work();
        Ok(())
    }

    pub(super) fn renumber(&mut self, from: Generation, to: Generation) {
        Arc::make_mut(&mut self.notes).viewer = self.notes.viewer.renumbered(from, to);
    }

    pub(super) fn directions(&self) -> &Directions {
        self.notes.viewer.directions()
    }

    /// Forgets the old cells' notes and unsaved work, unless the notes are the kept kind.
    pub(super) fn forget_the_cells(&mut self, board: &Board) {
        if !self.notes.is_kept {
            let text = board.about.kind.language.zip(board.automaton.rule_file());
            self.notes =
                text.map(|(language, it)| (language.notes)(&it.text)).unwrap_or_default().into();
            (self.work, self.has_lost_its_labels) = (None, true);
        }
    }

    /// Brings back the notes of a file. Labels are no cells, so they stay unless the board was cleared.
    pub(super) fn bring_notes_back(&mut self, notes: &Arc<Notes>) {
        let words = if self.notes.is_kept { &self.notes } else { notes }.words();
        let were_lost = std::mem::take(&mut self.has_lost_its_labels);
        let viewer = if were_lost { notes } else { &self.notes }.viewer.clone();
        self.notes = Notes { viewer, ..words }.into();
    }

    pub(super) fn return_to(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        if later.on_disk.opening == self.on_disk.opening {
            self.on_disk = later.on_disk;
        }
    }
}
