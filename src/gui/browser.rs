//! A simple file browser, for systems that have no file dialog.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::dialogs::{Answer, answers, modal};
use super::file_dialog::Purpose;
use super::platform;
use super::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT};
use super::widgets::{button, inside, is_entered, quiet, row};
use casimulator_core::base::Error;
use casimulator_core::base::error::printable;

pub(super) enum Outcome {
    Browsing,
    /// The user wants a picture or an animation, and not the board.
    Share,
    Closed(Option<PathBuf>),
}

struct Entry {
    name: OsString,
    is_folder: bool,
}

pub(super) struct Browser {
    pub(super) purpose: Purpose,
    folder: PathBuf,
    entries: io::Result<Vec<Entry>>,
    /// What the user has typed: a name in the folder, or a whole path.
    typed: String,
    /// Whether the name has yet to be selected, so that typing replaces it.
    is_new: bool,
}

impl Browser {
    pub(super) fn new(folder: PathBuf, purpose: Purpose) -> Self {
        let typed = match &purpose {
            Purpose::Save(task) => task.suggested_name(),
            _ => String::new(),
        };
        Self { purpose, entries: list(&folder), folder, typed, is_new: true }
    }

    pub(super) fn show(&mut self, ctx: &egui::Context) -> Outcome {
        let (title, verb) = match self.purpose {
            Purpose::Load | Purpose::LoadInATab | Purpose::LoadAnExample => {
                ("Load a pattern", "Open")
            }
            Purpose::Folder => ("Add a folder to the library", "Add this one"),
            Purpose::Save(_) => ("Save as", "Save"),
        };
        let (mut chosen, mut wants_to_share) = (None, false);
        let answer = modal(ctx, title, 440.0, |ui| {
            if self.purpose.saves_the_board() {
                let [words, share] = row(ui, BUTTON_HEIGHT, [1.0, 1.2]);
                inside(ui, words).add(Label::new(quiet("This saves the board itself.")).truncate());
                wants_to_share =
                    button(ui, share, "Save a picture or an animation…", "Opens Share.");
            }
            let [up, folder, examples] = row(ui, BUTTON_HEIGHT, [1.0, 6.2, 1.8]);
            let loads = !matches!(self.purpose, Purpose::Save(_) | Purpose::Folder);
            if loads && button(ui, examples, "Examples", "The folder of the bundled files.") {
                chosen = platform::examples_folder();
            }
            let folder = if loads { folder } else { folder.union(examples) };
            if button(ui, up, "Up", "The folder that holds this one.") {
                chosen = self.folder.parent().map(PathBuf::from);
            }
            inside(ui, folder)
                .add(Label::new(quiet(printable(&self.folder.to_string_lossy()))).truncate());
            egui::Frame::new()
                .fill(theme::colours().well)
                .corner_radius(theme::RADIUS)
                .inner_margin(4)
                .show(ui, |ui| {
                    chosen = self.entries(ui).or(chosen.take());
                });
            let [name] = row(ui, BUTTON_HEIGHT, [1.0]);
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("a name, or a whole path")
                .align(egui::Align2::LEFT_CENTER);
            let field = ui.place(name, field).accessible_name("File name");
            let is_entered = is_entered(ui, &field);
            if !is_entered {
                self.offer_the_keys(ui, &field);
            }
            let answer = answers(ui, Some(verb), "Cancel");
            if (answer == Answer::Yes || is_entered) && !self.typed.trim().is_empty() {
                chosen = Some(self.folder.join(self.typed.trim()));
                if chosen.as_ref().is_some_and(|path| path.is_dir()) {
                    self.typed.clear();
                }
            }
            answer
        });
        match chosen {
            _ if wants_to_share => Outcome::Share,
            _ if answer == Answer::No => Outcome::Closed(None),
            _ if answer == Answer::Yes && self.purpose == Purpose::Folder => Outcome::Closed(Some(
                chosen.filter(|it| it.is_dir()).unwrap_or(self.folder.clone()),
            )),
            Some(folder) if folder.is_dir() => {
                self.entries = list(&folder);
                self.folder = folder;
                Outcome::Browsing
            }
            Some(file) if self.purpose != Purpose::Folder => Outcome::Closed(Some(file)),
            _ => Outcome::Browsing,
        }
    }

    /// Gives the name the focus unless another control has it. At first, all but its ending is selected.
    fn offer_the_keys(&mut self, ui: &Ui, field: &egui::Response) {
        if self.is_new && field.has_focus() {
            self.is_new = false;
            let stem = self.typed.rsplit_once('.').map_or(&*self.typed, |it| it.0);
            let ends = [0, stem.chars().count()].map(CCursor::new);
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), field.id);
            ui.ctx().request_repaint();
        } else if self.is_new || ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
    }

    /// Returns the folder that was clicked, or the file that was double-clicked.
    fn entries(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        // The name and the buttons below the list must stay in view in a low window.
        let height = (ui.ctx().content_rect().height() - 235.0).clamp(60.0, 360.0);
        ui.set_min_size(egui::vec2(ui.available_width(), height));
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(error) => {
                ui.label(
                    RichText::new(Error::io("This folder", error).to_string())
                        .color(theme::colours().warning),
                );
                return None;
            }
        };
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area =
            ScrollArea::vertical().id_salt(&self.folder).max_height(height).auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for entry in &entries[rows] {
                    let name = entry.name.to_string_lossy();
                    let label = if entry.is_folder {
                        RichText::new(printable(&name) + "/").color(theme::colours().accent)
                    } else {
                        printable(&name).into()
                    };
                    let response = ui.add(Button::selectable(self.typed == name, label).truncate());
                    if response.double_clicked() || (response.clicked() && entry.is_folder) {
                        chosen = Some(self.folder.join(&entry.name));
                    } else if response.clicked() {
                        self.typed = name.into_owned();
                    }
                }
            });
        });
        chosen
    }
}

/// A folder's entries, with folders first and without hidden files.
fn list(folder: &PathBuf) -> io::Result<Vec<Entry>> {
    let mut entries: Vec<_> = fs::read_dir(folder)?
        .flatten()
        .map(|entry| Entry { name: entry.file_name(), is_folder: entry.path().is_dir() })
        .filter(|entry| !entry.name.as_encoded_bytes().starts_with(b"."))
        .collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_ascii_lowercase()));
    Ok(entries)
}
