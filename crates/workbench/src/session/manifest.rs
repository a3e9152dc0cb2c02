//! The manifest: one JSON file that says all about a session, and names the files of its boards.
//! Every later release must read it, so add fields with defaults, and rename none.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::document::player::Choices;
use crate::document::source::SavedText;
use crate::{DocumentId, Speed, files};

pub(crate) const VERSION: u32 = 3;
const MOST_RECENT_FILES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    pub(crate) version: u32,
    pub(crate) settings: Settings,
    pub(crate) documents: Vec<SavedDocument>,
    /// The index of the document in view.
    pub(crate) shown: usize,
    /// The index of the document beside the one in view, and whether the two run in step.
    pub(crate) beside: Option<(usize, bool)>,
}

/// What the user has chosen for the program as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether a run pauses when a species dies out.
    pub pauses_at_extinction: bool,
    /// The files that were last opened or saved, the latest first.
    pub recent_files: Vec<PathBuf>,
    /// How the window looks and is laid out.
    pub window: WindowSettings,
}

/// The window's own settings. The workbench only keeps them; the window checks and uses them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowSettings {
    /// The window's size in points, when it is neither maximised nor full screen.
    pub size: Option<[f32; 2]>,
    /// Whether the window is maximised.
    pub is_maximised: bool,
    /// Whether the window is full screen.
    pub is_full_screen: bool,
    /// The width and height that panes and tabs were last given.
    pub room: [f32; 2],
    /// How much of `room` came from growing the window.
    pub grown: [f32; 2],
    /// Whether the light theme is used.
    pub is_light: bool,
    /// The size of the text, in steps up from the usual size.
    pub text_size: usize,
    /// Whether the grid between the cells is hidden.
    pub hides_the_grid: bool,
    /// Whether the user has ever drawn on a board, and so needs no hint.
    pub has_drawn: bool,
    /// The names of the open panes.
    pub panes: Vec<String>,
    /// The name of the pane in front.
    pub front_pane: String,
    /// The width of the panes in points, if the user has chosen one.
    pub pane_width: Option<f32>,
    /// The folders that the user has added to the library.
    pub library_folders: Vec<PathBuf>,
    /// The last soup search, as its file would have it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub search: String,
    /// The latest patterns that were found by description, each as RLE and with its apgcode.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub finds: Vec<(String, Option<String>)>,
    /// Whether the small map of a large pattern is hidden.
    pub hides_the_map: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedDocument {
    #[serde(skip)]
    pub(crate) id: DocumentId,
    /// The id of the document's automaton, such as `life` or `garden`.
    pub(crate) kind: String,
    /// The board's rule, so that the list can name the document before it is read.
    pub(crate) rule: Option<String>,
    pub(crate) is_closed: bool,
    /// A counter that is highest for the document that was shown or closed last.
    pub(crate) recency: u64,
    /// The file of the board. Without one, the automaton's first board is made anew.
    pub(crate) file: Option<String>,
    /// The file of the board that RESET leads to.
    pub(crate) start: Option<String>,
    /// The file of the pins and the sweep. The plot's history is in the board's file.
    pub(crate) studies: Option<String>,
    /// Whether the pins or the sweep are in none of the user's files.
    pub(crate) has_unsaved_studies: bool,
    /// The name of the user's file that the board came from.
    pub(crate) title: Option<String>,
    /// The parameters whose values came with the user's file.
    pub(crate) from_file: Vec<String>,
    pub(crate) seed: Option<u64>,
    /// What the seed's random start was made with, as names and values.
    pub(crate) shares: Vec<(String, String)>,
    /// Whether the board or its notes have changes that are in none of the user's files.
    pub(crate) is_unsaved: bool,
    pub(crate) text: SavedText,
    pub(crate) player: Choices,
    pub(crate) colours_by_age: bool,
}

/// Identifies one state of a board or its studies. Each state has a file of its own, so no file is rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

impl Revision {
    pub(crate) fn fresh() -> Self {
        Self(rand::random())
    }

    pub(crate) fn named_by(file: &str) -> Option<Self> {
        let between = |start, end| file.strip_prefix(start)?.strip_suffix(end);
        let digits = between("board-", ".casim").or(between("studies-", ".json"))?;
        u64::from_str_radix(digits, 16).ok().map(Self)
    }

    /// The revision in a file's name, or a fresh one so that a first-format file is rewritten.
    pub(crate) fn of_file(file: &str) -> Self {
        Self::named_by(file).unwrap_or_else(Self::fresh)
    }

    pub(crate) fn file_name(self) -> String {
        format!("board-{:016x}.casim", self.0)
    }

    pub(crate) fn name_for_studies(self) -> String {
        format!("studies-{:016x}.json", self.0)
    }

    /// The revision after so many changes that were only counted.
    pub(crate) fn after(self, changes: u64) -> Self {
        Self(self.0.wrapping_add(changes))
    }
}

impl SavedDocument {
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.file.iter().chain(&self.start).chain(&self.studies).map(String::as_str)
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.is_unsaved || self.text.is_edited || self.has_unsaved_studies
    }
}

impl Manifest {
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.documents.iter().flat_map(SavedDocument::files)
    }

    /// Drops what only an edit by hand could have put there, such as a path that leaves the folder.
    pub(crate) fn cleaned(mut self) -> Self {
        self.settings.recent_files.truncate(MOST_RECENT_FILES);
        let leaves_the_folder =
            |file: &mut String| Path::new(file).file_name().is_none_or(|name| name != &**file);
        for document in &mut self.documents {
            document.file.take_if(leaves_the_folder);
            document.start.take_if(leaves_the_folder);
            document.studies.take_if(leaves_the_folder);
            document.player.speed.take_if(|speed| {
                !matches!(speed, Speed::PerSecond(1..=1000)) && !Speed::stops().contains(speed)
            });
        }
        Self { version: VERSION, ..self }
    }
}

impl Settings {
    pub(crate) fn remember_file(&mut self, path: &Path) {
        if let Some(path) = files::lasting_path(path) {
            self.recent_files.retain(|other| *other != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MOST_RECENT_FILES);
        }
    }
}
