//! The rule's states, to draw with. It is also their legend.

use egui::{
    Align2, Button, Color32, FontId, Popup, PopupCloseBehavior, Rect, RichText, Sense, StrokeKind,
    TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, vec2,
};

use crate::gui::action::Action;
use crate::gui::canvas::Pen;
use crate::gui::commands;
use crate::gui::slider::Slider;
use crate::gui::theme::{self, ROW_HEIGHT};
use crate::gui::widgets::{inside, quiet, row};
use casimulator_core::base::{Colour, State};
use casimulator_core::interface::{NumberInfo, Pencil, StateInfo, Value};
use casimulator_workbench::{BoardCommand, Frame, Ink, Tint};

const GAP: f32 = 2.5;

/// A brush that acts on what is in the cells.
struct Force {
    name: &'static str,
    tip: &'static str,
    colour: Colour,
    ink: Ink,
}

#[rustfmt::skip]
static FORCES: [Force; 4] = [
    Force { name: "wind", tip: "Blows what is loose the way that you drag.", colour: Colour([0xa8, 0xc8, 0xd8]), ink: Ink::WIND },
    Force { name: "heat", tip: "Heats what is under it, for as long as you hold it.", colour: Colour([0xe8, 0x84, 0x58]), ink: Ink::Warmth(15) },
    Force { name: "cool", tip: "Cools what is under it, for as long as you hold it.", colour: Colour([0x78, 0xb4, 0xf0]), ink: Ink::Warmth(-25) },
    Force { name: "drag", tip: "Picks things up and moves them. Stone and other walls stay.", colour: Colour([0xc8, 0xbc, 0xa0]), ink: Ink::DRAG },
];

/// What a swatch draws with.
#[derive(Clone, Copy)]
enum Paint<'a> {
    State(State, &'a StateInfo),
    Force(&'static Force),
    Number(&'a NumberInfo),
}

/// Shows the palette, which a screen reader hears of as one group of choices.
pub(super) fn show(ui: &mut Ui, frame: &Frame, pen: &mut Pen, actions: &mut Vec<Action>) {
    let group = ui.scope(|ui| choices(ui, frame, pen, actions));
    ui.ctx().accesskit_node_builder(group.response.id, |node| {
        node.set_role(egui::accesskit::Role::RadioGroup);
        node.set_label("Palette");
    });
}

fn choices(ui: &mut Ui, frame: &Frame, pen: &mut Pen, actions: &mut Vec<Action>) {
    let (info, pours) = (&frame.info, frame.info.ui.pencil == Pencil::Pours);
    let picked = pen.state.and_then(|state| info.states.get(usize::from(state)));
    if !pours {
        let name =
            pen.number.as_ref().map(|it| it.0.as_str()).or(picked.map(|it| it.name.as_str()));
        let doing = name.map_or("A click toggles. Or draw with:".into(), |name| {
            format!("A click draws: {name}")
        });
        ui.add(egui::Label::new(quiet(doing).small()).truncate());
    }
    let states = (0..=State::MAX).zip(&info.states);
    let states = states.filter(|(_, it)| !it.is_by_product && info.states.len() > 1);
    let is_ungrouped = |state: &State| info.groups.iter().all(|it| !it.1.contains(state));
    let others =
        states.clone().filter(|it| is_ungrouped(&it.0)).map(|(state, it)| Paint::State(state, it));
    let others = others
        .chain(FORCES.iter().filter(|_| info.has_forces).map(Paint::Force))
        .chain(info.numbers.iter().map(Paint::Number));
    if info.groups.is_empty() {
        ungrouped(ui, frame, pen, others.collect());
    } else {
        // These come first, so that they stay in place whichever heading is open.
        group(ui, frame, pen, others.collect());
    }
    if let Some(members) = headings(ui, frame, pen) {
        let paints = members.iter().flat_map(|&member| states.clone().find(|it| it.0 == member));
        group(ui, frame, pen, paints.map(|(state, it)| Paint::State(state, it)).collect());
        ui.add_space(2.0);
    }
    if let Some((name, value)) = &mut pen.number {
        let [label, field] = row(ui, ROW_HEIGHT, [1.6, 1.0]);
        inside(ui, label).add(egui::Label::new(quiet(format!("{name} becomes"))).truncate());
        let speed = (value.abs() / 100.0).max(0.001);
        let field = ui.place(field, egui::DragValue::new(value).speed(speed).range(-1e30..=1e30));
        field.accessible_name("Painted value").on_hover_text("Drag, or click to type a number.");
        let tip =
            "A wide brush paints the whole value along its middle, and fades towards its rim.";
        pen.is_soft = crate::gui::widgets::checkbox(ui, "Soft brush", tip, pen.is_soft)
            .unwrap_or(pen.is_soft);
    }
    if let Some(picked) = picked.filter(|state| state.takes_colour) {
        tints(ui, picked.colour, &mut pen.tint);
    }
    recolouring(ui, frame, pen.state.unwrap_or(1), actions);
    if let Some(language) = frame.kind.language.filter(|it| it.only_adds()) {
        let [new, edit] = row(ui, ROW_HEIGHT, [1.0, 1.12]);
        let small = |words: &str| {
            Button::new(RichText::new(words).size(10.5)).wrap_mode(TextWrapMode::Extend)
        };
        let tip = format!("Adds a {} that you can change, and takes it in hand.", language.noun);
        if ui.place(new, small(&format!("New {}…", language.noun))).on_hover_text(tip).clicked() {
            actions.push(Action::NewText(frame.kind.id().clone()));
        }
        let (name, is_picked) = (picked.map_or("", |it| &it.name), pen.state > Some(0));
        let button = |ui: &mut Ui| ui.place(edit, small(commands::EDIT_STATE.label));
        let button = inside(ui, edit).add_enabled(is_picked, button);
        let button =
            button.on_hover_text(format!("Shows how {name} works, as a text that you can change."));
        actions.extend(
            button.on_disabled_hover_text("Pick one first.").clicked().then_some(Action::EditState),
        );
    }
}

/// Shows the headings, and gives the states of the one that is open. Picking a state opens its own.
fn headings<'a>(ui: &mut Ui, frame: &'a Frame, pen: &mut Pen) -> Option<&'a [State]> {
    let (groups, (open, shown)) = (&frame.info.groups, &mut pen.heading);
    let picked = pen.state.filter(|_| std::mem::replace(shown, pen.state) != pen.state);
    let present = groups.iter().find(|it| it.0 == *open).or(groups.first());
    let holding = present
        .into_iter()
        .chain(groups)
        .find(|it| picked.is_some_and(|state| it.1.contains(&state)));
    let (heading, members) = holding.or(present)?;
    open.clone_from(heading);
    for line in in_rows(ui, groups.iter().map(|it| (&it.0, &*it.0))) {
        place_in_a_row(ui, &line, |ui, name, size| {
            let words = if name == heading { RichText::new(&**name) } else { quiet(&**name) };
            let (place, _) = ui.allocate_exact_size(size, Sense::hover());
            let button = Button::new(words.small()).frame(false).truncate();
            let button = inside(ui, place).place(place, button);
            button.widget_info(|| {
                WidgetInfo::selected(egui::Role::Tab, true, name == heading, &**name)
            });
            if name == heading {
                ui.painter().hline(
                    place.x_range(),
                    place.bottom() - 1.0,
                    (2.0, theme::colours().accent),
                );
            }
            if button.clicked() {
                open.clone_from(name);
            }
        });
    }
    Some(members)
}

impl<'a> Paint<'a> {
    fn name(self, frame: &Frame) -> &'a str {
        match self {
            Self::State(0, _) if frame.info.ui.pencil == Pencil::Pours => "eraser",
            Self::State(_, info) => &info.name,
            Self::Force(force) => force.name,
            Self::Number(info) => &info.name,
        }
    }

    fn colour(self) -> Colour {
        match self {
            Self::State(_, info) => info.colour,
            Self::Force(force) => force.colour,
            Self::Number(info) => info.colour,
        }
    }

    /// Shows the paint's swatch, and gives the pen that paint if it is clicked.
    fn show(self, ui: &mut Ui, size: Vec2, frame: &Frame, pen: &mut Pen) -> Rect {
        let name = self.name(frame);
        let (is_picked, tip) = match self {
            Self::State(state, info) if info.about.is_empty() => {
                (pen.state == Some(state), format!("{name}, which is state {state} in a file"))
            }
            Self::State(state, info) => {
                (pen.state == Some(state), format!("{name}: {}", info.about))
            }
            Self::Force(force) => (pen.force == Some(force.ink), format!("{name}: {}", force.tip)),
            Self::Number(_) => (
                pen.number.as_ref().is_some_and(|it| it.0 == name),
                format!("Paints the number {name}."),
            ),
        };
        let swatch = swatch(ui, size, self.colour(), name, is_picked).on_hover_text(tip);
        match self {
            _ if !swatch.clicked() => {}
            Self::State(state, _) => pen.pick(state),
            Self::Force(force) => (pen.state, pen.force) = (None, Some(force.ink)),
            Self::Number(info) => (pen.state, pen.number) = (None, Some(info.usual_paint())),
        }
        swatch.rect
    }
}

/// Shows swatches that hold their names whole and fill each row.
fn group(ui: &mut Ui, frame: &Frame, pen: &mut Pen, paints: Vec<Paint<'_>>) {
    for swatches in in_rows(ui, paints.into_iter().map(|it| (it, it.name(frame)))) {
        place_in_a_row(ui, &swatches, |ui, paint, size| _ = paint.show(ui, size, frame, pen));
    }
}

fn width_of<T>(row: &[(T, f32)]) -> f32 {
    row.iter().map(|it| it.1 + GAP).sum::<f32>() - GAP
}

/// Breaks things into rows, each with the width that its name needs.
fn in_rows<'a, T: Copy>(ui: &Ui, things: impl Iterator<Item = (T, &'a str)>) -> Vec<Vec<(T, f32)>> {
    let (font, room) = (TextStyle::Small.resolve(ui.style()), ui.available_width());
    let mut rows = Vec::<Vec<_>>::new();
    for (thing, name) in things {
        let name = ui.painter().layout_no_wrap(name.into(), font.clone(), Color32::WHITE);
        let width = (name.size().x + 6.0).clamp(ROW_HEIGHT + 1.0, room.max(ROW_HEIGHT + 1.0));
        match rows.last_mut() {
            Some(row) if width_of(row) + GAP + width <= room => row.push((thing, width)),
            _ => rows.push(vec![(thing, width)]),
        }
    }
    // One that would have the last row to itself gets company.
    if let [.., full, last] = &mut rows[..]
        && let ([_, _, .., moved], [alone]) = (&full[..], &last[..])
        && width_of(&[*moved, *alone]) <= room
    {
        last.splice(..0, full.pop());
    }
    rows
}

/// Shares a row's spare room among the things in it, and has `show` draw each at its size.
fn place_in_a_row<T: Copy>(
    ui: &mut Ui,
    things: &[(T, f32)],
    mut show: impl FnMut(&mut Ui, T, Vec2),
) {
    let [whole] = row(ui, ROW_HEIGHT - 2.0, [1.0]);
    let (mut ui, spare) =
        (inside(ui, whole), (whole.width() - width_of(things)) / things.len() as f32);
    ui.spacing_mut().item_spacing.x = GAP;
    things
        .iter()
        .for_each(|&(thing, width)| show(&mut ui, thing, vec2(width + spare, whole.height())));
}

/// Shows swatches of one width, after the choice that makes a click toggle.
fn ungrouped(ui: &mut Ui, frame: &Frame, pen: &mut Pen, paints: Vec<Paint<'_>>) {
    let (states, longest) =
        (&frame.info.states, paints.iter().map(|it| it.name(frame).len()).max());
    let columns = if longest > Some(8) { 2.0 } else { 3.0 };
    let width = match frame.info.ui.names_states {
        true => ((ui.available_width() - (columns - 1.0) * GAP) / columns).floor(),
        false => ROW_HEIGHT,
    };
    let has_look_alikes = (1..states.len())
        .any(|nth| states[..nth].iter().any(|it| it.colour.is_like(states[nth].colour)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        if frame.info.ui.pencil != Pencil::Pours && states.len() > 1 {
            let toggle =
                ui.add(Button::new("toggle").selected(pen.state.is_none() && pen.number.is_none()));
            if toggle.on_hover_text("A click moves a cell on to its next state.").clicked() {
                (pen.state, pen.number) = (None, None);
            }
        }
        for paint in paints {
            let swatch = paint.show(ui, vec2(width, ROW_HEIGHT), frame, pen);
            if let Paint::State(state, info) = paint
                && has_look_alikes
                && width <= ROW_HEIGHT
            {
                number(ui, swatch, info.colour, state);
            }
        }
    });
}

/// Black or white, whichever reads better on this colour.
fn ink_on(colour: Colour) -> Color32 {
    let is_dark = theme::contrast(theme::colour(colour), Color32::BLACK) < 6.0;
    if is_dark { Color32::WHITE } else { Color32::BLACK }
}

fn number(ui: &Ui, swatch: Rect, colour: Colour, state: State) {
    let font = FontId::proportional(if state < 100 { 10.5 } else { 8.5 });
    ui.painter().text(swatch.center(), Align2::CENTER_CENTER, state, font, ink_on(colour));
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

fn swatch(ui: &mut Ui, size: Vec2, colour: Colour, name: &str, is_picked: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::RadioButton, true, is_picked, format!("Draw {name}"))
    });
    let (painter, colours) = (ui.painter(), theme::colours());
    let edge = (1.0, colours.control_hovered);
    painter.rect(rect, 3.0, theme::colour(colour), edge, StrokeKind::Inside);
    if is_picked || response.hovered() || response.has_focus() {
        let outline = if response.has_focus() { colours.accent } else { colours.text };
        painter.rect_stroke(
            rect,
            3.0,
            (if is_picked { 2.0 } else { 1.0 }, outline),
            StrokeKind::Outside,
        );
    }
    if size.x > ROW_HEIGHT {
        let font = TextStyle::Small.resolve(ui.style());
        let mut name = egui::text::LayoutJob::simple_singleline(name.into(), font, ink_on(colour));
        name.wrap = egui::text::TextWrapping::truncate_at_width(size.x - 2.0);
        let name = painter.layout_job(name);
        painter.galley(rect.center() - name.size() / 2.0, name, ink_on(colour));
    }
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
