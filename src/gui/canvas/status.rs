//! The canvas's words: the status line, and the facts about the cell under the pointer.

use egui::{Align2, Pos2, RichText, TextStyle, Ui, Vec2};

use crate::gui::theme;
use crate::gui::widgets::{compact, legend_entry, quiet, rounded};
use casimulator_core::base::{Point, Rect};
use casimulator_core::interface::{Figure, Pencil, Quantity, StateInfo};
use casimulator_workbench::Frame;

/// Shows the status line, away from the pointer. It appears while the pointer is on the canvas, or
/// while cells are selected or floating.
pub(super) fn status_line(
    ui: &Ui,
    frame: &Frame,
    pointer: Option<(Pos2, Point)>,
    marked: Option<(&str, Rect)>,
    pitch: f64,
) {
    if pointer.is_none() && marked.is_none() {
        return;
    }
    let on_board =
        pointer.map(|(_, cell)| cell).filter(|&cell| frame.info.extent.rect().contains(cell));
    let state =
        frame.pointed_at.as_ref().and_then(|(state, _)| frame.info.states.get(usize::from(*state)));
    let boxed = |name, area: Rect| {
        format!("{name} {}×{} at {}, {}", area.width, area.height, area.left, area.top)
    };
    let parts = [
        on_board.map(|cell| format!("x {}, y {}", cell.x, cell.y)),
        on_board.and(state).map(|state| name_of_one(state).to_owned()),
        marked.map(|(name, area)| boxed(name, area)),
        frame.live_area.filter(|area| !area.is_empty()).map(|area| boxed("pattern", area)),
        Some(describe_scale(pitch)),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");

    let canvas = ui.max_rect();
    // Poured cells land on the floor, so on such a board the line prefers the top.
    let lowest = if frame.info.states.iter().any(|state| state.falls) {
        canvas.top() + 50.0
    } else {
        canvas.bottom() - 70.0
    };
    let is_low = pointer.is_some_and(|(at, _)| at.y > lowest);
    let corner = if is_low { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
    let canvas = canvas.with_min_y(canvas.top() + if frame.beside.is_some() { 22.0 } else { 0.0 });
    let area = egui::Area::new(egui::Id::unique("status")).interactable(false).fade_in(false);
    area.pivot(corner).fixed_pos(corner.pos_in_rect(&canvas.shrink(4.0))).show(ui.ctx(), |ui| {
        let plate =
            egui::Frame::new().fill(theme::colours().panel.gamma_multiply(0.88)).corner_radius(3);
        plate.inner_margin(egui::Margin::symmetric(6, 2)).show(ui, |ui| {
            ui.set_max_width((canvas.width() - 20.0).max(1.0));
            ui.add(egui::Label::new(RichText::new(text).small()).wrap());
        });
    });
}

/// A state's name in the singular. A species with a figure has a plural; "virus" is left alone.
pub(in crate::gui) fn name_of_one(state: &StateInfo) -> &str {
    let has_a_figure = matches!(state.figure, Some(figure) if figure != Figure::Dot);
    state.name.strip_suffix('s').filter(|_| has_a_figure).unwrap_or(&state.name)
}

fn describe_scale(pitch: f64) -> String {
    match 1.0 / pitch {
        ..=1.0 => format!("{} px a cell", (pitch * 10.0).round() / 10.0),
        cells @ ..10.0 => format!("{cells:.1} cells a px"),
        cells @ ..100_000.0 => format!("{} cells a px", compact(cells as u128)),
        cells => format!("2^{:.0} cells a px", cells.log2()),
    }
}

/// Shows the state of the cell under the pointer and its facts, such as a creature's timers.
pub(super) fn describe_cell(ui: &Ui, frame: &Frame, pointer: Pos2) {
    let Some((state, facts)) = frame.pointed_at.as_ref().filter(|(_, facts)| !facts.is_empty())
    else {
        return;
    };
    let area = egui::Area::new(egui::Id::unique("pointed at"))
        .order(egui::Order::Tooltip)
        .interactable(false);
    area.fixed_pos(pointer + Vec2::splat(16.0)).fade_in(false).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 1.0;
            if let Some(info) = frame.info.states.get(usize::from(*state)) {
                ui.horizontal(|ui| {
                    legend_entry(ui, theme::colour(info.colour), name_of_one(info).into())
                });
            }
            facts.iter().for_each(|(name, value)| drop(ui.label(format!("{name}: {value}"))));
            let is_a_creature = frame.info.species().any(|it| it.0 == *state);
            if frame.can_follow && is_a_creature && frame.followed.is_none() {
                ui.label(quiet("A right click follows it.").small());
            }
        });
    });
}

/// Names one of two boards that are side by side.
pub(in crate::gui) fn caption(ui: &Ui, canvas: egui::Rect, frame: &Frame) {
    let title =
        frame.list.open.iter().find(|(id, _)| *id == frame.document).map_or("", |(_, title)| title);
    let text = format!("{title}  ·  generation {}", compact(frame.generation));
    plate(ui, canvas.shrink2(egui::vec2(11.0, 7.0)), Align2::RIGHT_TOP, text, TextStyle::Small);
}

/// Says how to draw, next to the place of the status line.
pub(in crate::gui) fn drawing_hint(ui: &Ui, canvas: egui::Rect, frame: &Frame) {
    let (words, place) = match frame.info.ui.pencil {
        Pencil::Pours => ("Hold the mouse button to pour", Align2::LEFT_TOP),
        _ => ("Click or drag to draw", Align2::LEFT_BOTTOM),
    };
    let place =
        plate(ui, canvas.shrink2(egui::vec2(10.0, 29.0)), place, words.into(), TextStyle::Heading);
    let label = ui.interact(place, ui.scope_id().with("hint"), egui::Sense::hover());
    label.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, words));
}

/// Paints words on a plate that keeps them readable over any cells. Returns their place.
fn plate(ui: &Ui, room: egui::Rect, align: Align2, text: String, style: TextStyle) -> egui::Rect {
    let (painter, colours) = (ui.painter_at(room.expand(7.0)), theme::colours());
    let words = painter.layout(text, style.resolve(ui.style()), colours.text, room.width());
    let place = align.align_size_within_rect(words.size(), room);
    painter.rect_filled(
        place.expand2(egui::vec2(6.0, 2.0)),
        3.0,
        colours.panel.gamma_multiply(0.88),
    );
    painter.galley(place.min, words, colours.text);
    place
}

/// The board in words: its generation, its counts, and the cell at the keyboard's cursor.
pub(super) fn for_a_screen_reader(frame: &Frame, cursor: Option<Point>) -> String {
    let counts = frame.series.iter().map(|it| match it.value {
        Quantity::Count(count) => format!("{} {}", it.name, compact(count)),
        Quantity::Real(value) => format!("{} {}", it.name, rounded(value)),
    });
    let state = frame.pointed_at.as_ref().and_then(|it| frame.info.states.get(usize::from(it.0)));
    let cell = cursor.map(|at| format!("cursor at x {}, y {}", at.x, at.y));
    let parts = [format!("Generation {}", compact(frame.generation))].into_iter().chain(counts);
    let state = cursor.and(state).map(|state| name_of_one(state).to_owned());
    parts.chain(cell).chain(state).collect::<Vec<_>>().join(", ")
}
