//! The library's browser: shelves, a search, and a thumbnail for each pattern.

use egui::{
    Align, Button, Label, Layout, Rect, ScrollArea, TextureHandle, TextureOptions, Ui, UiBuilder,
    Vec2,
};

use crate::automaton::Picture;
use crate::catalog::Setup;
use crate::gui::app::Action;
use crate::gui::canvas::image_of;
use crate::gui::library::{self, Entry};
use crate::gui::theme::{self, BUTTON_HEIGHT, SPACE};
use crate::gui::widgets::{Field, quiet, row, sentence};
use crate::workbench::{Clip, Command, Frame, Report};

const CARD_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub(super) struct LibraryBrowser {
    /// Read when it is first opened. A thumbnail is made when it is first seen.
    cards: Vec<(Entry, Option<Option<TextureHandle>>)>,
    search: Field,
    shelf: Option<&'static str>,
}

impl LibraryBrowser {
    /// Returns whether the pane stays open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        frame: &Frame,
        actions: &mut Vec<Action>,
    ) -> bool {
        if self.cards.is_empty() {
            self.cards = library::entries().into_iter().map(|entry| (entry, None)).collect();
        }
        let [shelves, list] = row(ui, height, [1.0, 4.4]);
        let column =
            |rect| UiBuilder::new().max_rect(rect).layout(Layout::top_down_justified(Align::Min));
        self.shelves(&mut ui.new_child(column(shelves)));

        let mut ui = ui.new_child(column(list));
        let [search] = row(&mut ui, BUTTON_HEIGHT, [1.0]);
        if self.search.show(&mut ui, search, "Search", "search all shelves", "").changed() {
            self.shelf = None;
        }
        let wanted = self.search.text.to_lowercase();
        let mut cards: Vec<_> = (self.cards.iter_mut())
            .filter(|(entry, _)| self.shelf.is_none_or(|shelf| shelf == entry.shelf))
            .filter(|(entry, _)| wanted.split_whitespace().all(|word| entry.words.contains(word)))
            .collect();
        // What is called so comes before what only mentions it, and this automaton's before others.
        cards.sort_by_cached_key(|(entry, _)| {
            let name = entry.pattern.notes.name.to_lowercase();
            let kind = frame
                .registry
                .named(entry.pattern.rule.as_deref().unwrap_or_default())
                .unwrap_or(frame.registry.life());
            (name != wanted.trim(), !name.contains(wanted.trim()), kind.id() != frame.kind.id())
        });
        if cards.is_empty() {
            ui.label(quiet("Nothing in the library has all of those words."));
        }
        let mut chosen = None;
        let area = ScrollArea::vertical().id_salt((self.shelf, &wanted)).auto_shrink(false);
        area.show_rows(&mut ui, CARD_HEIGHT, cards.len(), |ui, rows| {
            for (entry, thumbnail) in &mut cards[rows] {
                let thumbnail = thumbnail.get_or_insert_with(|| thumbnail_of(ui.ctx(), entry));
                let action = ui
                    .push_id(&entry.pattern.source.file, |ui| card(ui, entry, thumbnail.as_ref()));
                chosen = action.inner.or(chosen.take());
            }
        });
        let stays = chosen.is_none();
        actions.extend(chosen);
        stays
    }

    fn shelves(&mut self, ui: &mut Ui) {
        let mut shelves: Vec<_> = self.cards.iter().map(|(entry, _)| Some(entry.shelf)).collect();
        shelves.dedup();
        ui.spacing_mut().item_spacing.y = 2.0;
        for shelf in [None].into_iter().chain(shelves) {
            let title = sentence(&shelf.unwrap_or("everything").replace('-', " "));
            let button = Button::selectable(self.shelf == shelf, title).truncate();
            if ui.add(button.min_size(Vec2::Y * BUTTON_HEIGHT)).clicked() {
                self.shelf = shelf;
                self.search = Field::default();
            }
        }
    }
}

fn card(ui: &mut Ui, entry: &Entry, thumbnail: Option<&TextureHandle>) -> Option<Action> {
    let words = (ui.available_width() - CARD_HEIGHT - 52.0 - 2.0 * SPACE).max(20.0);
    let [picture, text, buttons] = row(ui, CARD_HEIGHT, [CARD_HEIGHT, words, 52.0]);
    ui.painter().rect_filled(picture, theme::RADIUS, theme::colour(crate::base::Colour::EMPTY));
    if let Some(texture) = thumbnail {
        let scale = ((CARD_HEIGHT - 6.0) / texture.resolution_vec2().max_elem()).min(9.0);
        let size = texture.resolution_vec2() * if scale >= 3.0 { scale.floor() } else { scale };
        egui::Image::new(texture)
            .paint_at(ui, Rect::from_min_size((picture.center() - size / 2.0).round(), size));
    }
    let notes = &entry.pattern.notes;
    let mut lines =
        ui.new_child(UiBuilder::new().max_rect(text).layout(Layout::top_down(Align::Min)));
    lines.set_clip_rect(text.intersect(ui.clip_rect()));
    lines.spacing_mut().item_spacing.y = 1.0;
    lines.add(Label::new(&notes.name).truncate());
    lines.add(Label::new(quiet(notes.comments.trim().replace('\n', " ")).small()).wrap());
    lines.add(
        Label::new(egui::RichText::new(&notes.author).small().color(theme::ACCENT)).truncate(),
    );

    let mut is_clicked = |verb: &str, tip: &str, nth: f32| {
        let place = buttons
            .with_max_y(buttons.top() + BUTTON_HEIGHT)
            .translate(Vec2::Y * nth * (BUTTON_HEIGHT + SPACE));
        let response =
            ui.place(place, Button::new(verb)).accessible_name(format!("{verb} {}", notes.name));
        response.on_hover_text(tip).clicked()
    };
    if is_clicked("Open", "As a board of its own, under its rule.", 0.0) {
        return Some(Command::OpenPattern(entry.pattern.clone().into()).into());
    }
    is_clicked("Stamp", "Onto the present board, where you then click.", 1.0).then(|| {
        let refuse = |error: crate::base::Error| Action::Tell(Report::Error(error.to_string()));
        Clip::of(&entry.pattern).map_or_else(refuse, |clip| Action::Hold(clip.into()))
    })
}

fn thumbnail_of(ctx: &egui::Context, entry: &Entry) -> Option<TextureHandle> {
    let automaton = Setup::new().seed(1).open(&entry.pattern).ok()?.automaton;
    let area = automaton.area();
    let shrink = Picture::shrink_for(area.width.max(area.height), CARD_HEIGHT as u64 * 2);
    let mut picture = Picture::new(automaton.info(), area, shrink);
    automaton.draw(&mut picture);
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    Some(ctx.load_texture(&entry.pattern.source.file, image_of(&picture)?, options))
}
