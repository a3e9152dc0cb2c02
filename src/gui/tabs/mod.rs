//! The tabs below the plot. Their controls come from what the automaton says of itself.

mod palette;
mod parameters;
mod rule;
mod view;

use egui::{Button, ScrollArea, Ui};

use self::rule::RuleEditor;
use self::view::ViewTab;
use super::app::Action;
use super::canvas::Canvas;
use super::theme::{self, ROW_HEIGHT};
use super::widgets::{quiet, row};
use crate::Role;
use crate::error::printable;
use crate::workbench::Frame;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Rule,
    Draw,
    View,
    Notes,
}

#[derive(Default)]
pub(super) struct Tabs {
    open: Tab,
    rule: RuleEditor,
    view: ViewTab,
}

impl Tabs {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &Canvas,
        actions: &mut Vec<Action>,
    ) {
        self.headings(ui);
        ScrollArea::vertical()
            .id_salt((self.open, frame.kind))
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                match self.open {
                    Tab::Rule => {
                        parameters::show(
                            ui,
                            frame,
                            |role| role == Role::Rule,
                            &mut self.rule,
                            actions,
                        );
                        parameters::species_counts(ui, frame, actions);
                        rule::describe(ui, frame);
                    }
                    Tab::Draw => {
                        palette::show(ui, frame, canvas.brush(frame), actions);
                        ui.add_space(4.0);
                        ui.label(quiet("RANDOMIZE starts with:").small());
                        parameters::show(
                            ui,
                            frame,
                            |role| matches!(role, Role::Start(_)),
                            &mut self.rule,
                            actions,
                        );
                    }
                    Tab::View => {
                        self.view.show(ui, frame, canvas, actions);
                        parameters::show(
                            ui,
                            frame,
                            |role| role == Role::Engine,
                            &mut self.rule,
                            actions,
                        );
                    }
                    Tab::Notes => notes(ui, frame),
                }
            });
    }

    fn headings(&mut self, ui: &mut Ui) {
        let tabs = [
            (Tab::Rule, "Rule", "How the board steps. It can be changed during a run."),
            (Tab::Draw, "Draw", "The states to draw with, and what a random board holds."),
            (Tab::View, "View", "Zoom, follow the pattern, or go to a generation."),
            (Tab::Notes, "Notes", "What the file says about this pattern."),
        ];
        let places = row(ui, ROW_HEIGHT + 2.0, [1.0; 4]);
        let baseline = places[0].bottom() - 0.5;
        ui.painter().hline(ui.max_rect().x_range(), baseline, (1.0, theme::CONTROL));
        for (place, (tab, title, tip)) in places.into_iter().zip(tabs) {
            let text = if tab == self.open { title.into() } else { quiet(title) };
            let response = ui.place(place, Button::new(text).frame(false)).on_hover_text(tip);
            if response.clicked() {
                self.open = tab;
            }
            if tab == self.open || response.hovered() || response.has_focus() {
                let colour = if tab == self.open { theme::ACCENT } else { theme::QUIET_TEXT };
                ui.painter().hline(place.x_range(), baseline, (2.0, colour));
            }
        }
    }
}

fn notes(ui: &mut Ui, frame: &Frame) {
    // Laying out a file's every comment, at every frame, could take longer than a frame.
    const LONGEST: usize = 6000;
    let shortened = |text: &str| {
        let end = text.floor_char_boundary(LONGEST);
        text[..end].lines().map(printable).collect::<Vec<_>>().join("\n")
            + if end < text.len() { "…" } else { "" }
    };
    let notes = &frame.notes;
    if !notes.name.is_empty() {
        ui.label(shortened(&notes.name));
    }
    let size = if frame.info.extent == crate::Extent::Plane {
        "the infinite plane".into()
    } else {
        format!("a board of {}", frame.info.extent)
    };
    let about = format!("{} on {size}", frame.info.rule);
    for text in [&notes.author, &unwrapped(&shortened(&notes.comments)), &about] {
        if !text.is_empty() {
            ui.label(quiet(shortened(text)).small());
        }
    }
}

/// Files break their lines at about 70 columns, which looks ragged in a narrow panel.
fn unwrapped(comments: &str) -> String {
    let joined =
        comments.lines().map(|line| format!("{line}{}", if line.len() > 50 { ' ' } else { '\n' }));
    joined.collect::<String>().trim_end().to_owned()
}
