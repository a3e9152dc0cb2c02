//! The rule's states, to draw with. It is also their legend.

use egui::{
    Align2, Button, Color32, FontId, Popup, PopupCloseBehavior, Rect, Sense, StrokeKind, TextStyle,
    Ui, Vec2, WidgetInfo, vec2,
};

use crate::gui::action::Action;
use crate::gui::canvas::Pen;
use crate::gui::slider::Slider;
use crate::gui::theme::{self, ROW_HEIGHT};
use crate::gui::widgets::{inside, quiet, row};
use casimulator_core::base::{Colour, State};
use casimulator_core::interface::{Pencil, Value};
use casimulator_workbench::{BoardCommand, Frame, Tint};

const GAP: f32 = 2.5;

pub(super) fn show(ui: &mut Ui, frame: &Frame, pen: &mut Pen, actions: &mut Vec<Action>) {
    let (states, pours) = (&frame.info.states, frame.info.ui.pencil == Pencil::Pours);
    let picked = pen.state.and_then(|state| states.get(usize::from(state)));
    if !pours {
        let name =
            pen.number.as_ref().map(|it| it.0.as_str()).or(picked.map(|it| it.name.as_str()));
        let doing = name.map_or("A click toggles. Or draw with:".into(), |name| {
            format!("A click draws: {name}")
        });
        ui.add(egui::Label::new(quiet(doing).small()).truncate());
    }
    let width = if frame.info.ui.names_states {
        let names = states
            .iter()
            .map(|it| it.name.as_str())
            .chain(frame.info.numbers.iter().map(|it| it.name.as_str()));
        let columns = if names.map(str::len).max() > Some(7) { 2.0 } else { 3.0 };
        ((ui.available_width() - (columns - 1.0) * GAP) / columns).floor()
    } else {
        ROW_HEIGHT
    };
    let first = if pours { "eraser" } else { &states[0].name };
    let shown = states.iter().filter(|it| !it.is_by_product).skip(1).map(|it| it.name.as_str());
    let names = [first].into_iter().chain(shown).chain(frame.info.has_wind.then_some("wind"));
    let is_crowded = frame.info.ui.names_states && states.len() > 24;
    let mut widths = if is_crowded { justified(ui, names) } else { Vec::new() }.into_iter();
    // Lower rows let nine of them and the colours fit the smallest usual window.
    let height = if is_crowded { ROW_HEIGHT - 2.0 } else { ROW_HEIGHT };
    let has_look_alikes = (1..states.len())
        .any(|nth| states[..nth].iter().any(|it| it.colour.is_like(states[nth].colour)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.set_row_height(height);
        if !pours && states.len() > 1 {
            let toggle =
                ui.add(Button::new("toggle").selected(pen.state.is_none() && pen.number.is_none()));
            if toggle.on_hover_text("A click moves a cell on to its next state.").clicked() {
                (pen.state, pen.number) = (None, None);
            }
        }
        for (state, info) in
            (0..=State::MAX).zip(states).filter(|(_, info)| !info.is_by_product && states.len() > 1)
        {
            let name = if state == 0 { first } else { &info.name };
            let width = widths.next().unwrap_or(width);
            let swatch = swatch(ui, [width, height], info.colour, name, pen.state == Some(state));
            if has_look_alikes && width <= ROW_HEIGHT {
                number(ui, swatch.rect, info.colour, state);
            }
            let tip = match info.about {
                "" => format!("{name}, which is state {state} in a file"),
                about => format!("{name}: {about}"),
            };
            if swatch.on_hover_text(tip).clicked() {
                (pen.state, pen.number, pen.is_wind) = (Some(state), None, false);
            }
        }
        if frame.info.has_wind {
            let swatch = swatch(
                ui,
                [widths.next().unwrap_or(width), height],
                Colour([0xa8, 0xc8, 0xd8]),
                "wind",
                pen.is_wind,
            );
            if swatch.on_hover_text("wind: Blows what is loose the way that you drag.").clicked() {
                (pen.state, pen.is_wind) = (None, true);
            }
        }
        for number in &frame.info.numbers {
            let is_picked = pen.number.as_ref().is_some_and(|it| it.0 == number.name);
            let swatch = swatch(ui, [width, height], number.colour, &number.name, is_picked);
            if swatch.on_hover_text(format!("Paints the number {}.", number.name)).clicked() {
                (pen.state, pen.number) = (None, Some(number.usual_paint()));
            }
        }
    });
    if let Some((name, value)) = &mut pen.number {
        let [label, field] = row(ui, ROW_HEIGHT, [1.6, 1.0]);
        inside(ui, label).add(egui::Label::new(quiet(format!("{name} becomes"))).truncate());
        let speed = (value.abs() / 100.0).max(0.001);
        let field = ui.place(field, egui::DragValue::new(value).speed(speed).range(-1e30..=1e30));
        field.accessible_name("Painted value").on_hover_text("Drag, or click to type a number.");
    }
    if let Some(picked) = picked.filter(|state| state.takes_colour) {
        tints(ui, picked.colour, &mut pen.tint);
    }
    recolouring(ui, frame, pen.state.unwrap_or(1), actions);
}

/// The widths of swatches that hold their names whole, and fill each row.
fn justified<'a>(ui: &Ui, names: impl Iterator<Item = &'a str>) -> Vec<f32> {
    let (font, room) = (TextStyle::Small.resolve(ui.style()), ui.available_width() - 0.5);
    let taken = |row: &[f32]| row.iter().map(|width| width + GAP).sum::<f32>() - GAP;
    let mut rows = vec![Vec::new()];
    for name in names {
        let width =
            ui.painter().layout_no_wrap(name.into(), font.clone(), Color32::WHITE).size().x + 21.0;
        match rows.last_mut() {
            Some(row) if taken(row) + GAP + width <= room => row.push(width),
            _ => rows.push(vec![width]),
        }
    }
    let filled = |row: &Vec<f32>| -> Vec<f32> {
        row.iter().map(|width| width + (room - taken(row)) / row.len() as f32).collect()
    };
    rows.iter().flat_map(filled).collect()
}

fn number(ui: &Ui, swatch: Rect, colour: Colour, state: State) {
    let is_dark = theme::contrast(theme::colour(colour), Color32::BLACK) < 4.5;
    let font = FontId::proportional(if state < 100 { 10.5 } else { 8.5 });
    ui.painter().text(
        swatch.center(),
        Align2::CENTER_CENTER,
        state,
        font,
        if is_dark { Color32::WHITE } else { Color32::BLACK },
    );
}

/// Shows the buttons that recolour a state, if the automaton lets the user choose colours.
fn recolouring(ui: &mut Ui, frame: &Frame, state: State, actions: &mut Vec<Action>) {
    let Some((name, chosen)) = frame.parameters.iter().find_map(|it| match &it.value {
        Value::Colours(chosen) => Some((&it.name, chosen)),
        _ => None,
    }) else {
        return;
    };
    let [edit, reset] = row(ui, ROW_HEIGHT, [1.0, 1.0]);
    let button = ui
        .place(edit, Button::new("Recolour…"))
        .on_hover_text("Changes the colour of the state that is picked above, or else of state 1.");
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let mut colour = frame.info.colour(state);
    let picker = |ui: &mut Ui| {
        let state = frame.info.states.get(usize::from(state));
        ui.label(quiet(format!("The colour of: {}", state.map_or("", |it| &it.name))));
        colour_picker(ui, &mut colour)
    };
    if popup.show(picker).is_some_and(|shown| shown.inner) {
        let colours = chosen.clone().into_iter().chain([(state, colour)]).collect();
        actions.push(BoardCommand::SetParameter(name.clone(), Value::Colours(colours)).into());
    }
    if !chosen.is_empty()
        && ui
            .place(reset, Button::new("Own colours"))
            .on_hover_text("Back to the rule's own colours.")
            .clicked()
    {
        actions.push(BoardCommand::SetDefaults(vec![name.clone()]).into());
    }
}

fn swatch(
    ui: &mut Ui,
    [width, height]: [f32; 2],
    colour: Colour,
    name: &str,
    is_picked: bool,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::RadioButton, true, is_picked, format!("Draw {name}"))
    });
    let is_lit = is_picked || response.hovered() || response.has_focus();
    let outline = (
        if is_picked { 2.0 } else { 1.0 },
        if is_lit { theme::colours().text } else { theme::colours().control_hovered },
    );
    let painter = ui.painter();
    painter.rect_stroke(rect, 4.0, outline, StrokeKind::Inside);
    let mut blot = rect.shrink(3.0);
    if width > ROW_HEIGHT {
        blot = Rect::from_center_size(rect.left_center() + vec2(9.5, 0.0), vec2(9.0, 10.0));
        let font = TextStyle::Small.resolve(ui.style());
        let (start, colour) = (blot.right_center() + vec2(4.0, 0.0), theme::colours().text);
        let mut name = egui::text::LayoutJob::simple_singleline(name.into(), font, colour);
        name.wrap = egui::text::TextWrapping::truncate_at_width(rect.right() - start.x);
        let name = painter.layout_job(name);
        painter.galley(Align2::LEFT_CENTER.anchor_size(start, name.size()).min, name, colour);
    }
    painter.rect_filled(blot, 2.0, theme::colour(colour));
    response
}

fn tints(ui: &mut Ui, own: Colour, tint: &mut Tint) {
    let [rainbow, plain, chosen] = row(ui, ROW_HEIGHT, [1.3, 1.2, 0.8]);
    for (place, label, tip, choice) in [
        (rainbow, "rainbow", "The colour turns slowly as it is poured.", Tint::Rainbow),
        (plain, "natural", "Its own colour.", Tint::Own),
    ] {
        if ui
            .place(place, Button::new(label).selected(*tint == choice))
            .on_hover_text(tip)
            .clicked()
        {
            *tint = choice;
        }
    }
    let mut colour = if let Tint::Chosen(colour) = *tint { colour } else { own };
    let outline = if matches!(tint, Tint::Chosen(_)) { 2.0 } else { 0.0 };
    let button =
        Button::new("").fill(theme::colour(colour)).stroke((outline, theme::colours().text));
    let button =
        ui.place(chosen, button).accessible_name("Colour").on_hover_text("Picks any colour.");
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let is_changed =
        popup.show(|ui| colour_picker(ui, &mut colour)).is_some_and(|shown| shown.inner);
    if is_changed || button.clicked() {
        *tint = Tint::Chosen(colour);
    }
}

/// Returns whether the colour changed.
fn colour_picker(ui: &mut Ui, colour: &mut Colour) -> bool {
    const HUES: usize = 9;
    let before = *colour;
    ui.set_width(200.0);
    for (shade, towards, share) in
        [("Light", [255; 3], 0.55), ("Bright", [0; 3], 0.0), ("Dark", [0; 3], 0.5)]
    {
        for (nth, place) in row(ui, ROW_HEIGHT, [1.0; HUES]).into_iter().enumerate() {
            let choice = Colour::of_hue(nth as f32 / HUES as f32).towards(Colour(towards), share);
            let button = ui.place(place, Button::new("").fill(theme::colour(choice)));
            if button.accessible_name(format!("{shade} colour {}", nth + 1)).clicked() {
                *colour = choice;
            }
        }
    }
    let fill = theme::legible(*colour);
    for (name, channel) in ["red", "green", "blue"].into_iter().zip(&mut colour.0) {
        let slider =
            Slider { fill, ..Slider::new(name, "How much of it is in the colour.", 0.0..=255.0) };
        *channel = slider
            .show_with_number(ui, f64::from(*channel), "")
            .map_or(*channel, |value| value as u8);
    }
    *colour != before
}
