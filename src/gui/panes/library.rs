//! The library's pane: a search, the shelves, and a card with a thumbnail for each pattern.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::{
    Align, Button, ColorImage, Label, Layout, Rect, ScrollArea, Sense, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, vec2,
};

use crate::automaton::{Pattern, Picture};
use crate::base::error::printable;
use crate::base::{Colour, Error};
use crate::catalog::Setup;
use crate::gui::action::Action;
use crate::gui::canvas::image_of;
use crate::gui::file_dialog::Purpose;
use crate::gui::library::{self, Entry, Source};
use crate::gui::theme::{self, BUTTON_HEIGHT, SPACE};
use crate::gui::widgets::{Field, button, quiet, row};
use crate::workbench::{Clip, Command, Frame, Report};

const CARD_HEIGHT: f32 = 76.0;
const LEAST_CARD_WIDTH: f32 = 330.0;
const STAMPS: &str = "My stamps";

struct Card {
    entry: Entry,
    thumbnail: Thumbnail,
}

/// It goes to the graphics card when it is first seen.
enum Thumbnail {
    NotMade,
    Made(ColorImage),
    Shown(TextureHandle),
    None,
}

pub(in crate::gui) struct LibraryPane {
    folders: Vec<PathBuf>,
    stamps_folder: Option<PathBuf>,
    /// The bundled ones first.
    cards: Vec<Card>,
    arriving: Option<Receiver<(Entry, Option<Picture>)>>,
    wants_a_scan: bool,
    wants_the_keys: bool,
    search_id: Option<egui::Id>,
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
            wants_the_keys: true,
            search_id: None,
            search: Field::default(),
            shelf: None,
        }
    }

    pub(super) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub(super) fn come_to_the_front(&mut self) {
        self.wants_a_scan = true;
        self.wants_the_keys = true;
    }

    pub(in crate::gui) fn add_folder(&mut self, folder: PathBuf) {
        self.remove_folder(&folder);
        self.shelf = Some(shelf_name(&folder));
        self.search = Field::default();
        self.folders.push(folder);
        self.come_to_the_front();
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

    /// A letter that is typed outside any field goes to the search, and is no shortcut.
    pub(super) fn take_typing(&self, ctx: &egui::Context) {
        let is_a_letter = |event: &egui::Event| matches!(event, egui::Event::Text(text) if text.starts_with(char::is_alphanumeric));
        if !ctx.text_edit_focused() && ctx.input(|input| input.events.iter().any(is_a_letter)) {
            self.search_id
                .into_iter()
                .for_each(|id| ctx.memory_mut(|memory| memory.request_focus(id)));
        }
    }

    fn catch_up(&mut self, ctx: &egui::Context, frame: &Frame) {
        if self.cards.is_empty() {
            self.cards.extend(
                library::bundled()
                    .into_iter()
                    .map(|entry| Card { entry, thumbnail: Thumbnail::NotMade }),
            );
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
        let search = self.search.show(ui, search, "Search", "search all shelves", "");
        if search.changed() {
            self.shelf = None;
        }
        if button(
            ui,
            add,
            "Add a folder…",
            "Its patterns, and those of the folders inside it, become a shelf.",
        ) {
            actions.push(Action::ChooseFile(Purpose::Folder));
        }
        self.shelves(ui, actions);
        let chosen = self.list(ui, frame);
        self.search_id = Some(search.id);
        if std::mem::take(&mut self.wants_the_keys) {
            search.request_focus();
        }
        actions.extend(chosen);
    }

    fn shelves(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let filled = self.cards.iter().map(|card| card.entry.shelf.clone());
        let shelves: indexmap::IndexSet<_> =
            filled.chain(self.folders.iter().map(|folder| shelf_name(folder))).collect();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            ui.spacing_mut().button_padding.x = 7.0;
            for shelf in [None].into_iter().chain(shelves.into_iter().map(Some)) {
                let title =
                    egui::RichText::new(shelf.as_deref().unwrap_or("Everything")).size(12.0);
                if ui
                    .add(Button::new(title).selected(self.shelf == shelf).corner_radius(10))
                    .clicked()
                {
                    self.shelf = shelf;
                    self.search = Field::default();
                }
            }
        });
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
        // What is called so comes before what only mentions it, and this automaton's before others.
        cards.sort_by_cached_key(|Card { entry, .. }| {
            let name = entry.notes.name.to_lowercase();
            let kind = frame.registry.named(&entry.rule).unwrap_or(frame.registry.life());
            (name != wanted.trim(), !name.contains(wanted.trim()), kind.id() != frame.kind.id())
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

/// With a slash, so that it is never taken for a bundled shelf.
fn shelf_name(folder: &Path) -> String {
    let name = printable(&folder.file_name().unwrap_or_default().to_string_lossy());
    name.chars().take(24).chain(['/']).collect()
}

impl Thumbnail {
    fn of(picture: Option<Picture>) -> Self {
        picture.as_ref().and_then(image_of).map_or(Self::None, Self::Made)
    }
}

impl Card {
    fn texture(&mut self, ctx: &egui::Context) -> Option<&TextureHandle> {
        if let (Thumbnail::NotMade, Source::Bundled(pattern)) =
            (&self.thumbnail, &self.entry.source)
        {
            self.thumbnail = Thumbnail::of(library::thumbnail_of(pattern, &Setup::new()));
        }
        if let Thumbnail::Made(image) = &self.thumbnail {
            let options = TextureOptions {
                minification: egui::TextureFilter::Linear,
                ..TextureOptions::NEAREST
            };
            self.thumbnail =
                Thumbnail::Shown(ctx.load_texture("thumbnail", image.clone(), options));
        }
        match &self.thumbnail {
            Thumbnail::Shown(texture) => Some(texture),
            _ => None,
        }
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Action> {
        let words = (ui.available_width() - CARD_HEIGHT - 52.0 - 2.0 * SPACE).max(20.0);
        let [picture, text, buttons] = row(ui, CARD_HEIGHT, [CARD_HEIGHT, words, 52.0]);
        ui.painter().rect_filled(picture, theme::RADIUS, theme::colour(Colour::EMPTY));
        if let Some(texture) = self.texture(ui.ctx()) {
            let scale = ((CARD_HEIGHT - 6.0) / texture.resolution_vec2().max_elem()).min(9.0);
            let size = texture.resolution_vec2() * if scale >= 3.0 { scale.floor() } else { scale };
            egui::Image::new(texture)
                .paint_at(ui, Rect::from_min_size((picture.center() - size / 2.0).round(), size));
        }
        let (notes, name) = (&self.entry.notes, printable(&self.entry.notes.name));
        let mut lines =
            ui.new_child(UiBuilder::new().max_rect(text).layout(Layout::top_down(Align::Min)));
        lines.spacing_mut().item_spacing.y = 1.0;
        lines.add(Label::new(&name).truncate());
        let format = egui::TextFormat::simple(
            egui::TextStyle::Small.resolve(ui.style()),
            theme::colours().quiet_text,
        );
        let mut comments =
            egui::text::LayoutJob::single_section(printable(notes.comments.trim()), format);
        comments.wrap.max_rows = if notes.author.is_empty() { 4 } else { 3 };
        lines.add(Label::new(comments).wrap());
        lines.add(
            Label::new(
                egui::RichText::new(printable(&notes.author))
                    .small()
                    .color(theme::colours().accent),
            )
            .truncate(),
        );

        let mut is_clicked = |verb: &str, tip: &str, nth: f32| {
            let place = buttons
                .with_max_y(buttons.top() + BUTTON_HEIGHT)
                .translate(Vec2::Y * nth * (BUTTON_HEIGHT + SPACE));
            let response =
                ui.place(place, Button::new(verb)).accessible_name(format!("{verb} {name}"));
            response.on_hover_text(tip).clicked()
        };
        if is_clicked("Open", "As a board of its own, under its rule.", 0.0) {
            return Some(match &self.entry.source {
                Source::Bundled(pattern) => Command::OpenPattern(pattern.clone()).into(),
                Source::File(path) => Command::Open(Some(path.clone()), None).into(),
            });
        }
        // A file that has no thumbnail is too large to be read while the window waits.
        let can_be_stamped = matches!(self.thumbnail, Thumbnail::Shown(_));
        (can_be_stamped
            && is_clicked("Stamp", "Onto the present board, where you then click.", 1.0))
        .then(|| {
            let clip = match &self.entry.source {
                Source::Bundled(pattern) => Clip::of(pattern),
                Source::File(path) => Pattern::load(path).and_then(|pattern| Clip::of(&pattern)),
            };
            clip.map_or_else(
                |error| Action::Tell(Report::Error(error.to_string())),
                |clip| Action::Hold(clip.into()),
            )
        })
    }
}
