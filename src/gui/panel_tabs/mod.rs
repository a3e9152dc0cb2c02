//! The tabs below the plot. Their controls come from what the automaton says of itself.

mod draw;
mod floating;
mod palette;
mod parameters;
mod rule;
mod scenes;
mod seed;
mod study;
mod view;

use std::collections::{HashMap, HashSet};

use egui::{Button, RichText, ScrollArea, Ui};

use self::draw::DrawTab;
use self::rule::RuleEditor;
use self::view::ViewTab;
use super::action::Action;
use super::canvas::{Canvas, Tool};
use super::commands;
use super::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT};
use super::widgets::{buttons, quiet, row};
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
}

#[derive(Default)]
pub(super) struct PanelTabs {
    /// The open tab for each automaton, so that each is found as it was left.
    open: HashMap<Name, PanelTab>,
    /// The tabs of each automaton that show what they at first keep folded away.
    unfolded: HashSet<(Name, PanelTab)>,
    pub(super) seed: seed::SeedField,
    pub(super) draw: DrawTab,
    rule: RuleEditor,
    view: ViewTab,
    scenes: scenes::Scenes,
}

/// The tab that has the parameters of this role.
pub(super) fn tab_of(role: Role, frame: &Frame) -> PanelTab {
    match role {
        Role::Start(_) if !frame.info.ui.shares_act_at_once => PanelTab::Draw,
        Role::Rule | Role::Start(_) => PanelTab::Rule,
        _ => PanelTab::View,
    }
}

impl PanelTabs {
    pub(super) fn unfold(&mut self, frame: &Frame, tab: PanelTab) {
        self.open.insert(frame.kind.id().clone(), tab);
        self.unfolded.insert((frame.kind.id().clone(), tab));
    }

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
        let is_folded = !self.unfolded.contains(&(frame.kind.id().clone(), open));
        let area = ScrollArea::vertical().id_salt((open, frame.kind.id())).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            match open {
                // A model's sliders are what its user has come for.
                PanelTab::Rule
                    if is_folded
                        && frame.text.as_ref().is_none_or(|it| it.language.only_adds()) =>
                {
                    rule::describe(ui, frame);
                    actions.extend(commands::buttons(ui, frame, [&commands::CHANGE_THE_RULE]));
                }
                PanelTab::Rule => self.rule_tab(ui, frame, actions),
                PanelTab::Draw if is_folded && frame.info.ui.features_scenes => {
                    let [brush, scenes] = row(ui, BUTTON_HEIGHT, [1.5, 1.0]);
                    draw::brush(ui, brush, frame, &mut canvas.tools);
                    actions.extend(self.scenes.show(ui, scenes, frame));
                    palette::show(ui, frame, canvas.tools.pen(frame), actions);
                    let tip =
                        "Shows lines, fill, select and paste, and what RANDOMIZE starts with.";
                    actions.extend(buttons(ui, [("More tools…", tip, Action::Unfold(open))]));
                }
                PanelTab::Draw => self.draw_tab(ui, frame, canvas, actions),
                PanelTab::View => {
                    view::legibility(ui, frame, window, actions);
                    self.view.show(ui, frame, canvas, actions);
                    parameters::show(ui, frame, open, &mut self.rule, actions);
                    view::window_options(ui, frame, (window, canvas), actions);
                }
                PanelTab::Study => study::show(ui, frame, actions),
            }
        });
    }

    fn rule_tab(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let edit_button = |ui: &mut Ui| match commands::EDIT_RULES.is_available(frame) {
            true => commands::buttons(ui, frame, [&commands::EDIT_RULES]),
            false => Vec::new(),
        };
        // A text is the rule itself, and so comes before what it declares.
        if frame.text.is_some() {
            actions.extend(edit_button(ui));
        }
        parameters::show(ui, frame, PanelTab::Rule, &mut self.rule, actions);
        parameters::species_counts(ui, frame, actions);
        if frame.text.is_none() {
            actions.extend(edit_button(ui));
        }
        parameters::back_to_defaults(ui, frame, |role| role == Role::Rule, actions);
        rule::describe(ui, frame);
    }

    fn draw_tab(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        self.draw.show(ui, frame, &mut canvas.tools, actions);
        if canvas.tools.tool == Tool::Select || canvas.tools.held.is_some() {
            return;
        }
        if frame.info.ui.features_scenes {
            let [place] = row(ui, BUTTON_HEIGHT - 2.0, [1.0]);
            actions.extend(self.scenes.show(ui, place, frame));
        }
        let is_here = |role| tab_of(role, frame) == PanelTab::Draw;
        if frame.parameters.iter().any(|it| is_here(it.role)) {
            ui.add_space(4.0);
            ui.label(quiet("RANDOMIZE starts with:").small());
            parameters::show(ui, frame, PanelTab::Draw, &mut self.rule, actions);
            if !frame.info.ui.features_seed {
                let [place] = row(ui, ROW_HEIGHT + 2.0, [1.0]);
                actions.extend(self.seed.show(ui, place, frame));
            }
            parameters::back_to_defaults(ui, frame, is_here, actions);
        }
    }
}

fn headings(ui: &mut Ui, open: &mut PanelTab) {
    let tabs = [
        (PanelTab::Rule, "Rule", "How the board steps. It can be changed during a run."),
        (PanelTab::Draw, "Draw", "Tools and states to draw with; select, copy and paste."),
        (PanelTab::View, "View", "Zoom, going to a generation or a place, colours and text size."),
        (
            PanelTab::Study,
            "Study",
            "Identify a pattern, plot the counts, sweep the parameters, or keep notes.",
        ),
    ];
    let places = row(ui, ROW_HEIGHT + 2.0, [1.0; 4]);
    let baseline = places[0].bottom() - 0.5;
    ui.painter().hline(ui.max_rect().x_range(), baseline, (1.0, theme::colours().control));
    for (place, (tab, title, tip)) in places.into_iter().zip(tabs) {
        let text = if tab == *open { RichText::new(title) } else { quiet(title) };
        let button = Button::new(text).frame(false).wrap_mode(egui::TextWrapMode::Extend);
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
