//! One pattern of the library: its thumbnail, its notes and its buttons.

use std::sync::mpsc::{self, Receiver};

use egui::{
    Align, Button, ColorImage, Label, Layout, Rect, TextureHandle, TextureOptions, Ui, UiBuilder,
    Vec2,
};

use crate::gui::action::Action;
use crate::gui::canvas::image_of;
use crate::gui::library::{self, Entry};
use crate::gui::platform;
use crate::gui::theme::{self, BUTTON_HEIGHT, SPACE};
use crate::gui::widgets::row;
use casimulator_core::base::error::printable;
use casimulator_core::base::{Colour, slices};
use casimulator_core::catalog::Setup;
use casimulator_core::interface::Picture;
use casimulator_workbench::Clip;

pub(in crate::gui) const CARD_HEIGHT: f32 = 76.0;

pub(in crate::gui) struct Card {
    pub(in crate::gui) entry: Entry,
    pub(in crate::gui) thumbnail: Thumbnail,
}

/// A card's picture, which goes to the graphics card when it is first seen.
pub(in crate::gui) enum Thumbnail {
    NotMade,
    /// The picture is being made in the background, since a model has to run for a while first.
    Coming(Receiver<Option<Picture>>),
    Made(ColorImage),
    Shown(TextureHandle),
    None,
}

impl Thumbnail {
    pub(in crate::gui) fn of(picture: Option<Picture>) -> Self {
        picture.as_ref().and_then(image_of).map_or(Self::None, Self::Made)
    }
}

impl Card {
    pub(in crate::gui) fn new(entry: Entry) -> Self {
        Self { entry, thumbnail: Thumbnail::NotMade }
    }

    fn texture(&mut self, ctx: &egui::Context) -> Option<&TextureHandle> {
        if let Thumbnail::NotMade = self.thumbnail {
            let source = self.entry.source.clone();
            let picture =
                async move || library::thumbnail_of(&source.pattern().ok()?, &Setup::new()).await;
            self.thumbnail = if self.entry.is_a_text {
                let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
                platform::in_background("thumbnail", async move || {
                    let _ = sender.send(picture().await);
                    ctx.request_repaint();
                });
                Thumbnail::Coming(receiver)
            } else {
                Thumbnail::of(slices::finish(picture()))
            };
        }
        if let Thumbnail::Coming(receiver) = &self.thumbnail
            && let Ok(picture) = receiver.try_recv()
        {
            self.thumbnail = Thumbnail::of(picture);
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

    fn paint(&mut self, ui: &Ui, place: Rect) {
        ui.painter().rect_filled(place, theme::RADIUS, theme::colour(Colour::EMPTY));
        if let Some(texture) = self.texture(ui.ctx()) {
            let scale = ((place.height() - 6.0) / texture.resolution_vec2().max_elem()).min(9.0);
            let size = texture.resolution_vec2() * if scale >= 3.0 { scale.floor() } else { scale };
            egui::Image::new(texture)
                .paint_at(ui, Rect::from_min_size((place.center() - size / 2.0).round(), size));
        }
    }

    /// Shows only the picture and the name, as a button that opens the pattern.
    pub(in crate::gui) fn show_tile(&mut self, ui: &mut Ui, side: f32) -> Option<Action> {
        let name = printable(&self.entry.notes.name);
        let (tile, place) = crate::gui::sketch::tile(ui, side, [&name, ""], 2, false);
        self.paint(ui, place);
        let tip = printable(self.entry.notes.comments.trim());
        tile.on_hover_text(tip).clicked().then(|| self.entry.opening())
    }

    pub(in crate::gui) fn show(&mut self, ui: &mut Ui) -> Option<Action> {
        let words = (ui.available_width() - CARD_HEIGHT - 52.0 - 2.0 * SPACE).max(20.0);
        let [picture, text, buttons] = row(ui, CARD_HEIGHT, [CARD_HEIGHT, words, 52.0]);
        self.paint(ui, picture);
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
            return Some(self.entry.opening());
        }
        // A file that has no thumbnail is too large to be read while the window waits.
        let can_be_stamped = matches!(self.thumbnail, Thumbnail::Shown(_)) && !self.entry.is_a_text;
        (can_be_stamped
            && is_clicked("Stamp", "Onto the present board, where you then click.", 1.0))
        .then(|| {
            let clip = self.entry.source.pattern().and_then(|pattern| Clip::of(&pattern));
            clip.map_or_else(|error| Action::Tell(error.into()), |clip| Action::Hold(clip.into()))
        })
    }
}
