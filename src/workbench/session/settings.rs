//! What the user has chosen, apart from the boards. It is saved as JSON, and a later version must
//! read it: add fields with defaults, and rename none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::Error;
use crate::catalog::KindId;
use crate::workbench::Speed;

const VERSION: u32 = 1;
const MOST_RECENT_FILES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// The usual rule of the automaton that was in view.
    pub(super) shown: String,

    pub(crate) pauses_at_extinction: bool,
    /// The latest first.
    pub(crate) recent_files: Vec<PathBuf>,
    /// By each automaton's usual rule.
    automata: BTreeMap<String, OfAutomaton>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::workbench) struct OfAutomaton {
    pub(in crate::workbench) speed: Option<Speed>,
    pub(in crate::workbench) colours_by_age: bool,
    pub(super) seed: Option<u64>,
    /// The name of the file that RESET returns to.
    pub(super) file: Option<String>,
}

impl Settings {
    pub(in crate::workbench) fn of(&self, kind: KindId) -> OfAutomaton {
        self.automata.get(kind.usual_rule()).cloned().unwrap_or_default()
    }

    pub(in crate::workbench) fn of_mut(&mut self, kind: KindId) -> &mut OfAutomaton {
        self.automata.entry(kind.usual_rule().into()).or_default()
    }

    pub(in crate::workbench) fn remember_file(&mut self, path: &Path) {
        // JSON holds only text, and standard input is no file.
        let path = std::path::absolute(path).ok();
        if let Some(path) = path.filter(|path| path.to_str().is_some() && path.is_file()) {
            self.recent_files.retain(|other| *other != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MOST_RECENT_FILES);
        }
    }

    pub(super) fn read(file: &str, text: &str) -> Result<Self, Error> {
        let mut settings: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| Error::in_file(file, Some(error.line()), "these are not settings"))?;
        if settings.version > VERSION {
            return Err(Error::in_file(file, None, "these settings are from a newer casimulator"));
        }
        settings.recent_files.truncate(MOST_RECENT_FILES);
        for of_automaton in settings.automata.values_mut() {
            of_automaton.speed.take_if(|speed| !Speed::stops().contains(speed));
        }
        Ok(settings)
    }

    pub(super) fn write(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        Ok(serde_json::to_writer_pretty(out, &Self { version: VERSION, ..self.clone() })?)
    }
}
