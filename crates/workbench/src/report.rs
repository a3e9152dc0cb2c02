//! What the workbench tells or asks the user.

use std::path::PathBuf;
use std::sync::Arc;

use casimulator_core::base::{Error, Track};
use casimulator_core::experiments::identify::Fate;

use crate::{BoardId, Clip, DocumentId, Finding, HuntRun, SaveTask, SearchRun};

/// Something to tell or ask the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// Something has been done.
    Note(String),
    /// Something may surprise the user.
    Warning(String),
    /// Something has been refused, and nothing has changed.
    Error(String),
    /// The boards cannot be kept for the next launch, for this reason. They could still be saved.
    NotKept(String),
    /// This is the fragment of a link to the board, unless the board is too large for one.
    Link(Option<String>),
    /// A save waits for the name of its file.
    ReadyToSave(SaveTask),
    /// A save waits until the user [accepts](crate::Consent::ToEverything) these concerns.
    AskBeforeSaving(SaveTask, PathBuf, String),
    /// This mistake kept a text from opening. It could be [mended](crate::Opening::ToMend).
    AskToMend(String, PathBuf),
    /// A file was not opened, since it holds all these patterns.
    AskToChoose(PathBuf, Vec<String>),
    /// A file was not opened, since it could be [loaded](crate::FileCommand::LoadData) into the board.
    AskWhereDataGoes(PathBuf),
    /// A file of 0 and 1 has opened as Life, and could be opened under this rule of the last board.
    OpenedAsLife(PathBuf, String),
    /// The file of a text has changed, and was not read because the text has unsaved edits.
    FileChanged(PathBuf),
    /// This choice, such as "preset large", shows in full only after a
    /// [restart](crate::BoardCommand::Restart).
    NeedsARestart(String),
    /// A file has come with notes that were written for its reader.
    ShowNotes,
    /// A saved search has been read.
    SearchOpened(SearchRun),
    /// Cells were copied, as text for the clipboard and as a clip that keeps all they hold.
    Copied(String, Arc<Clip>),
    /// The selection is to be kept as a stamp. This is its RLE.
    Stamp(String),
    /// A board or a selection has been identified.
    Identified(Box<Finding>),
    /// This is what becomes of a document's board, if that could be found out.
    Fate(DocumentId, Option<Fate>),
    /// The cells that were asked about on this board are a spaceship, whose middle has this track.
    Ship(BoardId, Track),
    /// A hunt has come to its end.
    Hunted(HuntRun),
}

impl From<Error> for Report {
    fn from(error: Error) -> Self {
        Self::Error(error.to_string())
    }
}

/// The sentence that tells the user of a panic that was caught.
pub(crate) fn describe_panic(panic: &(dyn std::any::Any + Send)) -> String {
    let cause =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    format!("Stopped by a fault in casimulator ({}).", cause.unwrap_or("a panic"))
}
