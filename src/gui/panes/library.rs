//! The library's pane: a search, the shelves, and a card with a thumbnail for each pattern.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::{Button, Label, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::gui::action::Action;
use crate::gui::commands;
use crate::gui::library::{self, CARD_HEIGHT, Card, Entry, Source, Thumbnail};
use crate::gui::theme::{BUTTON_HEIGHT, SPACE};
use crate::gui::widgets::{Field, button, choice, quiet, row};
use casimulator_core::base::Error;
use casimulator_core::base::error::printable;
use casimulator_core::catalog::Setup;
use casimulator_core::interface::Picture;
use casimulator_workbench::Frame;

const LEAST_CARD_WIDTH: f32 = 330.0;
/// In a lower pane, a button for each shelf would leave no room for the patterns.
const LEAST_HEIGHT_FOR_BUTTONS: f32 = 360.0;
const EVERYTHING: &str = "Everything";
const STAMPS: &str = "My stamps";

pub(in crate::gui) struct LibraryPane {
    folders: Vec<PathBuf>,
    stamps_folder: Option<PathBuf>,
    /// The cards of all shelves, the bundled ones first.
    cards: Vec<Card>,
    arriving: Option<Receiver<(Entry, Option<Picture>)>>,
    wants_a_scan: bool,
    /// Whether the search is to take the focus.
    pub(in crate::gui) wants_the_keys: bool,
    search: Field,
    shelf: Option<String>,
}

impl LibraryPane {
    pub(super) fn new(folders: Vec<PathBuf>, stamps_folder: Option<PathBuf>) -> Self {
        Self {
            folders,
            stamps_folder,
            cards: Vec::new(),
            arriving: None,
            wants_a_scan: true,
            wants_the_keys: false,
            search: Field::default(),
            shelf: None,
        }
    }

    pub(super) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub(super) fn come_to_the_front(&mut self) {
        self.wants_a_scan = true;
    }

    pub(in crate::gui) fn show_models(&mut self) {
        self.shelf = Some("Models".into());
        self.search = Field::default();
    }

    pub(in crate::gui) fn add_folder(&mut self, folder: PathBuf) {
        self.remove_folder(&folder);
        self.shelf = Some(shelf_name(&folder));
        self.search = Field::default();
        self.folders.push(folder);
    }

    pub(in crate::gui) fn remove_folder(&mut self, folder: &Path) {
        self.folders.retain(|other| other != folder);
        self.shelf = None;
        self.wants_a_scan = true;
    }

    pub(in crate::gui) fn keep_stamp(&mut self, name: &str, cells: &str) -> Result<(), Error> {
        self.wants_a_scan = true;
        let folder = self
            .stamps_folder
            .as_ref()
            .ok_or_else(|| Error::Invalid("this system has no folder to keep stamps in".into()))?;
        library::keep_stamp(folder, name, cells)
    }

    fn catch_up(&mut self, ctx: &egui::Context, frame: &Frame) {
        if self.cards.is_empty() {
            self.cards.extend(library::bundled().iter().cloned().map(Card::new));
        }
        if std::mem::take(&mut self.wants_a_scan) {
            self.cards.retain(|card| matches!(card.entry.source, Source::Bundled(_)));
            let stamps = self.stamps_folder.iter().map(|folder| (STAMPS.into(), folder.clone()));
            let shelves = stamps
                .chain(self.folders.iter().map(|folder| (shelf_name(folder), folder.clone())));
            let (setup, ctx) =
                (Setup::new().registry(frame.registry.clone()).max_memory(128), ctx.clone());
            self.arriving = Some(library::scan(shelves.collect(), setup, move || {
                ctx.request_repaint_after_secs(0.1)
            }));
        }
        while let Some(arriving) = &self.arriving {
            match arriving.try_recv() {
                Ok((entry, _)) if entry.is_a_text => self.cards.push(Card::new(entry)),
                Ok((entry, picture)) => {
                    self.cards.push(Card { entry, thumbnail: Thumbnail::of(picture) })
                }
                Err(TryRecvError::Disconnected) => self.arriving = None,
                Err(TryRecvError::Empty) => break,
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        self.catch_up(ui.ctx(), frame);
        let [search, add] = row(ui, BUTTON_HEIGHT, [ui.available_width() - 100.0 - SPACE, 100.0]);
        let has_folders = commands::ADD_A_FOLDER.is_offered;
        let search = if has_folders { search } else { search.union(add) };
        let search = self.search.show(ui, search, "Search", "search all shelves", "");
        if search.changed() {
            self.shelf = None;
        }
        if has_folders {
            actions.extend(commands::ADD_A_FOLDER.button(ui, add, frame));
        }
        self.shelves(ui, actions);
        let chosen = self.list(ui, frame);
        if std::mem::take(&mut self.wants_the_keys) {
            search.request_focus();
        }
        actions.extend(chosen);
    }

    fn shelves(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let filled = self.cards.iter().map(|card| card.entry.shelf.clone());
        let shelves: indexmap::IndexSet<_> =
            filled.chain(self.folders.iter().map(|folder| shelf_name(folder))).collect();
        let titles: Vec<_> =
            [EVERYTHING].into_iter().chain(shelves.iter().map(|it| &**it)).collect();
        let now = self.shelf.as_deref().unwrap_or(EVERYTHING);
        let mut chosen = None;
        if ui.available_height() < LEAST_HEIGHT_FOR_BUTTONS {
            let [place] = row(ui, BUTTON_HEIGHT, [1.0]);
            chosen = choice(ui, place, "Shelf", &titles, now);
        } else {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(3.0);
                ui.spacing_mut().button_padding.x = 7.0;
                for (nth, &title) in titles.iter().enumerate() {
                    let button = Button::new(egui::RichText::new(title).size(12.0));
                    if ui.add(button.selected(title == now).corner_radius(10)).clicked() {
                        chosen = Some(nth);
                    }
                }
            });
        }
        if let Some(nth) = chosen {
            self.shelf = (nth > 0).then(|| titles[nth].into());
            self.search = Field::default();
        }
        if let Some(folder) =
            self.stamps_folder.as_ref().filter(|_| self.shelf.as_deref() == Some(STAMPS))
        {
            ui.label(
                quiet(format!(
                    "These are files in {}, where they can be renamed or deleted.",
                    printable(&folder.to_string_lossy())
                ))
                .small(),
            );
        }
        for folder in self.folders.iter().filter(|folder| Some(shelf_name(folder)) == self.shelf) {
            let [path, remove] =
                row(ui, BUTTON_HEIGHT - 2.0, [ui.available_width() - 100.0 - SPACE, 100.0]);
            crate::gui::widgets::inside(ui, path)
                .add(Label::new(quiet(printable(&folder.to_string_lossy())).small()).truncate());
            if button(
                ui,
                remove,
                "Remove shelf",
                "Takes the folder out of the library. Its files stay.",
            ) {
                actions.push(Action::RemoveLibraryFolder(folder.clone()));
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, frame: &Frame) -> Option<Action> {
        let wanted = self.search.text.to_lowercase();
        let mut cards: Vec<_> = (self.cards.iter_mut())
            .filter(|card| self.shelf.as_ref().is_none_or(|shelf| *shelf == card.entry.shelf))
            .filter(|card| wanted.split_whitespace().all(|word| card.entry.words.contains(word)))
            .collect();
        // A match in the name comes before one elsewhere, and this automaton's patterns come first.
        cards.sort_by_cached_key(|Card { entry, .. }| {
            let name = entry.notes.name.to_lowercase();
            (name != wanted.trim(), !name.contains(wanted.trim()), entry.kind != *frame.kind.id())
        });
        if cards.is_empty() {
            ui.label(quiet(match wanted.trim() {
                _ if self.arriving.is_some() => "Reading the folders…",
                "" => "There are no patterns in this folder.",
                _ => "Nothing in the library has all of those words.",
            }));
        }
        let (mut chosen, columns) =
            (None, (ui.available_width() / LEAST_CARD_WIDTH).max(1.0) as usize);
        let area = ScrollArea::vertical().id_salt((&self.shelf, &wanted)).auto_shrink(false);
        area.show_rows(ui, CARD_HEIGHT, cards.len().div_ceil(columns), |ui, rows| {
            for (row, cards) in
                cards.chunks_mut(columns).enumerate().take(rows.end).skip(rows.start)
            {
                let (whole, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::hover());
                let pitch = (whole.width() + 14.0) / columns as f32;
                for (column, card) in cards.iter_mut().enumerate() {
                    let place = Rect::from_min_size(
                        whole.min + vec2(column as f32 * pitch, 0.0),
                        vec2(pitch - 14.0, CARD_HEIGHT),
                    );
                    chosen = card
                        .show(
                            &mut ui
                                .new_child(UiBuilder::new().id_salt((row, column)).max_rect(place)),
                        )
                        .or(chosen.take());
                }
            }
        });
        chosen
    }
}

/// A folder's shelf name. It ends in a slash, so that it is never taken for a bundled shelf.
fn shelf_name(folder: &Path) -> String {
    let name = printable(&folder.file_name().unwrap_or_default().to_string_lossy());
    name.chars().take(24).chain(['/']).collect()
}
