//! Reads the sessions of earlier releases, in which a document had a board for each automaton. Each
//! such board becomes a document.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::manifest::{Manifest, SavedDocument, Settings};
use crate::document::player::Choices;
use crate::document::source::SavedText;

/// `settings.json`, beside which each automaton has `RULE.casim` and `RULE-start.casim`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Version1 {
    shown: String,
    #[serde(flatten)]
    settings: Settings,
    automata: BTreeMap<String, Automaton>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Automaton {
    #[serde(flatten)]
    preferences: Preferences,
    seed: Option<u64>,
    file: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Version2 {
    settings: Settings,
    documents: Vec<Tab>,
    shown: usize,
    beside: Option<(usize, bool)>,
}

/// A tab of the second format. `shown` and the keys of the maps are ids of automata.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Tab {
    shown: String,
    /// For a closed tab, a counter that is highest for the one that was closed last.
    closed: Option<u64>,
    boards: BTreeMap<String, Board>,
    preferences: BTreeMap<String, Preferences>,
}

/// A board of the second format. Only its newest text has another name than in `SavedDocument`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Board {
    text: Text,
    #[serde(flatten)]
    rest: SavedDocument,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Text {
    newest: Option<Arc<str>>,
    #[serde(flatten)]
    rest: SavedText,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Preferences {
    #[serde(flatten)]
    player: Choices,
    colours_by_age: bool,
}

impl Version1 {
    pub(crate) const SETTINGS: &str = "settings.json";

    /// Converts the session, and leaves its files alone. `exists` says whether a file is there.
    pub(crate) fn into_manifest(mut self, exists: impl Fn(&str) -> bool) -> Manifest {
        let mut tab = Tab { shown: self.shown, ..Tab::default() };
        for rule in ["life", "garden", "doodlebugs", "sand"] {
            let Automaton { preferences, seed, file: title } =
                self.automata.remove(rule).unwrap_or_default();
            let [file, start] = ["", "-start"]
                .map(|part| Some(format!("{rule}{part}.casim")).filter(|it| exists(it)));
            if file.is_some() {
                let rest = SavedDocument { file, start, title, seed, ..SavedDocument::default() };
                tab.boards.insert(rule.into(), Board { rest, text: Text::default() });
            }
            tab.preferences.insert(rule.into(), preferences);
        }
        Version2 { settings: self.settings, documents: vec![tab], ..Version2::default() }
            .into_manifest()
    }
}

impl Version2 {
    pub(crate) fn into_manifest(self) -> Manifest {
        let (mut documents, mut places) = (Vec::<SavedDocument>::new(), Vec::new());
        for (nth, mut tab) in self.documents.into_iter().enumerate() {
            if tab.shown.is_empty() {
                tab.shown = "life".into();
            }
            // An automaton that has no board yet may have a speed all the same.
            let chosen =
                tab.preferences.iter().filter(|it| *it.1 != Preferences::default()).map(|it| it.0);
            for kind in chosen.chain([&tab.shown]) {
                tab.boards.entry(kind.clone()).or_default();
            }
            for (kind, Board { text, rest }) in tab.boards {
                let Preferences { player, colours_by_age } =
                    tab.preferences.get(&kind).copied().unwrap_or_default();
                places.extend((kind == tab.shown).then_some(documents.len()));
                documents.push(SavedDocument {
                    is_closed: tab.closed.is_some(),
                    recency: tab.closed.unwrap_or((nth == self.shown).into()).saturating_mul(2)
                        | u64::from(kind == tab.shown),
                    // Those releases did not know what was saved.
                    is_unsaved: rest.file.is_some(),
                    text: SavedText { draft: text.rest.draft.or(text.newest), ..text.rest },
                    kind,
                    player,
                    colours_by_age,
                    ..rest
                });
            }
        }
        let beside =
            self.beside.and_then(|(nth, is_in_step)| Some((*places.get(nth)?, is_in_step)));
        let shown = places.get(self.shown).copied().unwrap_or(0);
        Manifest { settings: self.settings, documents, shown, beside, ..Manifest::default() }
    }
}
