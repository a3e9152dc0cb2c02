//! The menu of an automaton's bundled patterns, as pictures.

use egui::{Button, Popup, Rect, ScrollArea, Ui};

use crate::gui::action::Action;
use crate::gui::library::{self, Card};
use casimulator_core::base::Name;
use casimulator_workbench::Frame;

const SIDE: f32 = 88.0;

#[derive(Default)]
pub(super) struct Scenes {
    /// The id of the automaton whose scenes `cards` holds.
    kind: Name,
    cards: Vec<Card>,
}

impl Scenes {
    pub(super) fn show(&mut self, ui: &mut Ui, place: Rect, frame: &Frame) -> Option<Action> {
        let button =
            ui.place(place, Button::new("Scenes…")).on_hover_text("Opens a ready-made scene.");
        let menu = Popup::menu(&button).show(|ui| {
            if self.kind != *frame.kind.id() {
                self.kind = frame.kind.id().clone();
                let own = library::bundled().iter().filter(|entry| entry.kind == self.kind);
                self.cards = own.cloned().map(Card::new).collect();
            }
            let mut chosen = None;
            ScrollArea::vertical().min_scrolled_height(240.0).show(ui, |ui| {
                for cards in self.cards.chunks_mut(4) {
                    ui.horizontal(|ui| {
                        cards
                            .iter_mut()
                            .for_each(|it| chosen = it.show_tile(ui, SIDE).or(chosen.take()))
                    });
                }
            });
            chosen
        });
        menu?.inner
    }
}
