//! Reads the session folder of the first release: `settings.json`, and for each automaton
//! `RULE.casim` and `RULE-start.casim`. Those files are left as they are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::manifest::{Manifest, Preferences, SavedBoard, SavedDocument, Settings};
use crate::workbench::Speed;

pub(super) const SETTINGS: &str = "settings.json";
const RULES: [&str; 4] = ["life", "garden", "doodlebugs", "sand"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OldSettings {
    shown: String,
    pauses_at_extinction: bool,
    recent_files: Vec<PathBuf>,
    automata: BTreeMap<String, OldAutomaton>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldAutomaton {
    speed: Option<Speed>,
    colours_by_age: bool,
    seed: Option<u64>,
    file: Option<String>,
}

impl OldSettings {
    pub(super) fn into_manifest(mut self, folder: &Path) -> Manifest {
        let mut document = SavedDocument { shown: self.shown, ..SavedDocument::default() };
        for rule in RULES {
            let OldAutomaton { speed, colours_by_age, seed, file: title } =
                self.automata.remove(rule).unwrap_or_default();
            let [file, start] = ["", "-start"].map(|part| {
                Some(format!("{rule}{part}.casim")).filter(|file| folder.join(file).exists())
            });
            document.boards.extend(file.map(|file| {
                (rule.into(), SavedBoard { file, start, title, seed, ..SavedBoard::default() })
            }));
            document
                .preferences
                .insert(rule.into(), Preferences { step_size: None, speed, colours_by_age });
        }
        let settings = Settings {
            pauses_at_extinction: self.pauses_at_extinction,
            recent_files: self.recent_files,
            ..Settings::default()
        };
        Manifest { settings, documents: vec![document], ..Manifest::default() }
    }
}
