//! The tabs below the plot. Their controls come from what the automaton says of itself.

mod draw;
mod floating;
mod library;
mod palette;
mod parameters;
mod pictures;
mod rule;
mod seed;
mod study;
mod view;

use std::collections::HashMap;

use egui::{Button, RichText, ScrollArea, Ui};

use self::draw::DrawTab;
use self::rule::RuleEditor;
use self::view::ViewTab;
use super::action::Action;
use super::canvas::{Canvas, Tool};
use super::theme::{self, ROW_HEIGHT};
use super::widgets::{quiet, row};
use super::window::Window;
use casimulator_core::base::Name;
use casimulator_core::interface::Role;
use casimulator_workbench::Frame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PanelTab {
    Rule,
    Draw,
    View,
    Study,
    Library,
}

#[derive(Default)]
pub(super) struct PanelTabs {
    /// The open tab for each automaton, so that each is found as it was left.
    pub(super) open: HashMap<Name, PanelTab>,
    pub(super) seed: seed::SeedField,
    rule: RuleEditor,
    draw: DrawTab,
    view: ViewTab,
    pictures: pictures::Pictures,
}

impl PanelTabs {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        window: &Window,
        actions: &mut Vec<Action>,
    ) {
        let first = if frame.info.ui.opens_on_tools { PanelTab::Draw } else { PanelTab::Rule };
        let open = self.open.entry(frame.kind.id().clone()).or_insert(first);
        headings(ui, open);
        let open = *open;
        let area = ScrollArea::vertical().id_salt((open, frame.kind.id())).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let mut parameters = |ui: &mut Ui, actions: &mut _, wanted: fn(Role) -> bool| {
                parameters::show(ui, frame, wanted, &mut self.rule, actions);
            };
            match open {
                PanelTab::Rule => {
                    // A text is the rule itself, and so comes before what it declares.
                    if frame.text.is_some() {
                        rule::edit_button(ui, frame, actions);
                    }
                    match frame.info.ui.shares_act_at_once {
                        true => parameters(ui, actions, |role| {
                            matches!(role, Role::Rule | Role::Start(_))
                        }),
                        false => parameters(ui, actions, |role| role == Role::Rule),
                    }
                    parameters::species_counts(ui, frame, actions);
                    if frame.text.is_none() {
                        rule::edit_button(ui, frame, actions);
                    }
                    parameters::back_to_defaults(ui, frame, |role| role == Role::Rule, actions);
                    rule::describe(ui, frame);
                }
                PanelTab::Draw => {
                    self.draw.show(ui, frame, &mut canvas.tools, actions);
                    let is_start = |role| matches!(role, Role::Start(_));
                    if canvas.tools.tool != Tool::Select
                        && canvas.tools.held.is_none()
                        && !frame.info.ui.shares_act_at_once
                        && frame.parameters.iter().any(|it| is_start(it.role))
                    {
                        ui.add_space(4.0);
                        ui.label(quiet("RANDOMIZE starts with:").small());
                        parameters(ui, actions, is_start);
                        if !frame.info.ui.features_seed {
                            let [place] = row(ui, ROW_HEIGHT + 2.0, [1.0]);
                            actions.extend(self.seed.show(ui, place, frame));
                        }
                        parameters::back_to_defaults(ui, frame, is_start, actions);
                    }
                }
                PanelTab::View => {
                    self.view.show(ui, frame, canvas, actions);
                    parameters(ui, actions, |role| matches!(role, Role::Engine | Role::Look));
                    view::window_options(ui, window, actions);
                    self.pictures.show(ui, frame, canvas, actions);
                }
                PanelTab::Study => study::show(ui, frame, actions),
                PanelTab::Library => library::show(ui, frame, actions),
            }
        });
    }
}

fn headings(ui: &mut Ui, open: &mut PanelTab) {
    let tabs = [
        (PanelTab::Rule, "Rule", "How the board steps. It can be changed during a run."),
        (PanelTab::Draw, "Draw", "Tools and states to draw with; select, copy and paste."),
        (
            PanelTab::View,
            "View",
            "Zoom, going to a generation or a place, colours, text size, and pictures to share.",
        ),
        (PanelTab::Study, "Study", "Identify a pattern, plot the counts, or sweep the parameters."),
        (
            PanelTab::Library,
            "Library",
            "Patterns to try, more tabs, notes on this board, and recent files.",
        ),
    ];
    let places = row(ui, ROW_HEIGHT + 2.0, [26.0, 30.0, 28.0, 33.0, 41.0]);
    let baseline = places[0].bottom() - 0.5;
    ui.painter().hline(ui.max_rect().x_range(), baseline, (1.0, theme::colours().control));
    for (place, (tab, title, tip)) in places.into_iter().zip(tabs) {
        let text = if tab == *open { RichText::new(title) } else { quiet(title) };
        let button =
            Button::new(text.size(12.0)).frame(false).wrap_mode(egui::TextWrapMode::Extend);
        let response = ui.place(place, button).on_hover_text(tip);
        if response.clicked() {
            *open = tab;
        }
        if tab == *open || response.hovered() || response.has_focus() {
            let colour =
                if tab == *open { theme::colours().accent } else { theme::colours().quiet_text };
            ui.painter().hline(place.x_range(), baseline, (2.0, colour));
        }
    }
}
