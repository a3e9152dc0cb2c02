//! The rule's states, to draw with. It is also their legend.

use egui::{Button, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::State;
use crate::gui::app::Action;
use crate::gui::theme::{self, ROW_HEIGHT};
use crate::gui::widgets::quiet;
use crate::workbench::Frame;

pub(super) fn show(ui: &mut Ui, frame: &Frame, brush: Option<State>, actions: &mut Vec<Action>) {
    let states = &frame.info.states;
    let doing = brush
        .and_then(|state| states.get(usize::from(state)))
        .map_or("A click toggles. Or draw with:".into(), |state| {
            format!("A click draws: {}", state.name)
        });
    ui.add(egui::Label::new(quiet(doing).small()).truncate());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.5);
        let toggle = ui.add(Button::new("toggle").selected(brush.is_none()));
        actions.extend(
            toggle
                .on_hover_text("A click moves a cell on to its next state.")
                .clicked()
                .then_some(Action::Brush(None)),
        );
        for (state, info) in (0..=State::MAX).zip(states) {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::click());
            let is_picked = brush == Some(state);
            response.widget_info(|| {
                WidgetInfo::selected(
                    egui::Role::RadioButton,
                    true,
                    is_picked,
                    format!("Draw {}", info.name),
                )
            });
            let outline = if is_picked || response.hovered() || response.has_focus() {
                theme::TEXT
            } else {
                theme::CONTROL_HOVERED
            };
            ui.painter().rect_stroke(
                rect,
                4.0,
                (if is_picked { 2.0 } else { 1.0 }, outline),
                StrokeKind::Inside,
            );
            ui.painter().rect_filled(rect.shrink(3.0), 2.0, theme::colour(info.colour));
            actions.extend(
                response
                    .on_hover_text(format!("{state}: {}", info.name))
                    .clicked()
                    .then_some(Action::Brush(Some(state))),
            );
        }
    });
}
