//! The manifest: one JSON file that says all about a session, and names the files of its boards.
//! Every later release must read it, so add fields with defaults, and rename none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::workbench::document::TextFacts;
use crate::workbench::{DocumentId, Speed};

pub(super) const VERSION: u32 = 2;
const MOST_RECENT_FILES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Manifest {
    pub(super) version: u32,
    pub(super) settings: Settings,
    pub(super) documents: Vec<SavedDocument>,
    /// The place of the document in view.
    pub(super) shown: usize,
    /// That of the one beside it, and whether the two run in step.
    pub(super) beside: Option<(usize, bool)>,
}

/// What the user has chosen for the program as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) pauses_at_extinction: bool,
    /// The latest first.
    pub(crate) recent_files: Vec<PathBuf>,
    pub(crate) window: WindowSettings,
}

/// The workbench only keeps these. The window checks them, and says what they mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WindowSettings {
    /// In points, when it is neither maximised nor full screen.
    pub(crate) size: Option<[f32; 2]>,
    pub(crate) is_maximised: bool,
    pub(crate) is_full_screen: bool,
    /// The room that panes and tabs were last given, and how much of that came from growing the window.
    pub(crate) room: [f32; 2],
    pub(crate) grown: [f32; 2],
    pub(crate) is_light: bool,
    /// In steps up from the usual size.
    pub(crate) text_size: usize,
    pub(crate) hides_the_grid: bool,
    /// The names of the open panes, and of the one in front.
    pub(crate) panes: Vec<String>,
    pub(crate) front_pane: String,
    pub(crate) pane_width: Option<f32>,
    pub(crate) library_folders: Vec<PathBuf>,
    /// The last soup search, as its file would have it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) search: String,
}

/// `shown` and the keys name automata by their usual rules: `life`, `garden`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::workbench) struct SavedDocument {
    #[serde(skip)]
    pub(in crate::workbench) id: DocumentId,
    pub(in crate::workbench) shown: String,
    /// A closed tab is kept for a while, so that closing can be undone. The highest was closed last.
    pub(in crate::workbench) closed: Option<usize>,
    pub(in crate::workbench) boards: BTreeMap<String, SavedBoard>,
    pub(in crate::workbench) preferences: BTreeMap<String, Preferences>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::workbench) struct SavedBoard {
    pub(in crate::workbench) file: String,
    /// The file of the board that RESET leads to.
    pub(in crate::workbench) start: Option<String>,
    /// The name of the user's file that the board came from.
    pub(in crate::workbench) title: Option<String>,
    pub(in crate::workbench) seed: Option<u64>,
    /// What the seed's random start was made with, as names and values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::workbench) shares: Vec<(String, String)>,
    /// The parameters whose values came with that file.
    pub(in crate::workbench) from_file: Vec<String>,
    /// So that the list of automata can name it before the board is read.
    pub(in crate::workbench) rule: Option<String>,
    pub(in crate::workbench) text: TextFacts,
}

/// What the user has chosen for one automaton of a document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::workbench) struct Preferences {
    pub(in crate::workbench) speed: Option<Speed>,
    pub(in crate::workbench) colours_by_age: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::workbench) step_size: Option<std::num::NonZeroU64>,
}

/// Stands for one state of a board. Each has a file of its own, so no file is ever rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workbench) struct Revision(u64);

impl Revision {
    pub(in crate::workbench) fn fresh() -> Self {
        Self(rand::random())
    }

    pub(super) fn named_by(file: &str) -> Option<Self> {
        let digits = file.strip_prefix("board-")?.strip_suffix(".casim")?;
        u64::from_str_radix(digits, 16).ok().map(Self)
    }

    /// A file of the first session format gets a fresh one, and so is written anew.
    pub(in crate::workbench) fn of_file(file: &str) -> Self {
        Self::named_by(file).unwrap_or_else(Self::fresh)
    }

    pub(in crate::workbench) fn file_name(self) -> String {
        format!("board-{:016x}.casim", self.0)
    }
}

impl SavedBoard {
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        [self.file.as_str()].into_iter().chain(self.start.as_deref())
    }
}

impl Manifest {
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        self.documents
            .iter()
            .flat_map(|document| document.boards.values())
            .flat_map(SavedBoard::files)
    }

    /// Drops what only an edit by hand could have put there, such as a path that leaves the folder.
    pub(super) fn cleaned(mut self) -> Self {
        self.settings.recent_files.truncate(MOST_RECENT_FILES);
        let is_in_the_folder =
            |file: &str| Path::new(file).file_name().is_some_and(|name| name == file);
        for document in &mut self.documents {
            document.boards.retain(|_, board| board.files().all(is_in_the_folder));
            for preferences in document.preferences.values_mut() {
                preferences.speed.take_if(|speed| !Speed::stops().contains(speed));
            }
        }
        Self { version: VERSION, ..self }
    }
}

impl Settings {
    pub(in crate::workbench) fn remember_file(&mut self, path: &Path) {
        // JSON holds only text, and standard input is no file.
        let path = std::path::absolute(path).ok();
        if let Some(path) = path.filter(|path| path.to_str().is_some() && path.is_file()) {
            self.recent_files.retain(|other| *other != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MOST_RECENT_FILES);
        }
    }
}
