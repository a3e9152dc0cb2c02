//! The few controls that the panel is made of, all sized for its 180 points.

use egui::{
    Align, Button, Color32, ComboBox, Layout, Popup, PopupCloseBehavior, Rect, Response, RichText,
    Sense, TextEdit, Ui, UiBuilder, vec2,
};

use super::action::Action;
use super::icons;
use super::theme::{self, BUTTON_HEIGHT, SPACE};
use casimulator_core::interface::Quantity;
use casimulator_workbench::Report;

/// Takes a full row, and splits it by these weights.
pub(super) fn row<const N: usize>(ui: &mut Ui, height: f32, weights: [f32; N]) -> [Rect; N] {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let unit = (whole.width() - SPACE * (N - 1) as f32) / weights.iter().sum::<f32>();
    let mut left = whole.left();
    weights.map(|weight| {
        let cell =
            Rect::from_x_y_ranges(left.round()..=(left + unit * weight).round(), whole.y_range());
        left += unit * weight + SPACE;
        cell
    })
}

pub(super) fn button_row<const N: usize>(ui: &mut Ui) -> [Rect; N] {
    row(ui, BUTTON_HEIGHT, [1.0; N])
}

pub(super) fn button(ui: &mut Ui, place: Rect, label: &str, tip: &str) -> bool {
    ui.place(place, Button::new(label).wrap_mode(egui::TextWrapMode::Extend))
        .on_hover_text(tip)
        .clicked()
}

/// A row of buttons, each with its label, its tip and what it stands for. Returns the one clicked.
pub(super) fn buttons<T, const N: usize>(ui: &mut Ui, choices: [(&str, &str, T); N]) -> Option<T> {
    let weights = choices.each_ref().map(|(label, ..)| label.len().max(6) as f32);
    let mut clicked = None;
    for (place, (label, tip, choice)) in
        row(ui, BUTTON_HEIGHT - 2.0, weights).into_iter().zip(choices)
    {
        if button(ui, place, label, tip) {
            clicked = Some(choice);
        }
    }
    clicked
}

/// A button with a menu, which stays open until the user clicks elsewhere or it closes itself.
pub(super) fn menu(
    ui: &mut Ui,
    place: Rect,
    label: &str,
    tip: &str,
    contents: impl FnOnce(&mut Ui),
) {
    let button = ui.place(place, Button::new(label).wrap_mode(egui::TextWrapMode::Extend));
    Popup::menu(&button.on_hover_text(tip))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .width(210.0)
        .show(contents);
}

/// Shows a drop-down list that a screen reader calls `title`. Returns the clicked name's index.
pub(super) fn choice(
    ui: &mut Ui,
    place: Rect,
    title: &str,
    names: &[&str],
    chosen: &str,
) -> Option<usize> {
    let list = ComboBox::from_id_salt(title)
        .width(place.width())
        .height(420.0)
        .truncate()
        .selected_text(chosen);
    let shown = list.show_ui(&mut inside(ui, place), |ui| {
        let clicks: Vec<_> =
            names.iter().map(|&name| ui.selectable_label(name == chosen, name).clicked()).collect();
        clicks.iter().position(|&is_clicked| is_clicked)
    });
    shown.response.accessible_name(title);
    shown.inner.flatten()
}

/// Shows a check box. Returns its new value, if the user changed it.
pub(super) fn checkbox(ui: &mut Ui, label: &str, tip: &str, mut is_on: bool) -> Option<bool> {
    ui.checkbox(&mut is_on, label).on_hover_text(tip).changed().then_some(is_on)
}

pub(super) fn legend_entry(ui: &mut Ui, colour: Color32, name: RichText) {
    let (slot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(Rect::from_center_size(slot.center(), vec2(10.0, 10.0)), 2.0, colour);
    if theme::contrast(colour, theme::colours().panel) < 2.0 {
        ui.painter().rect_stroke(
            slot,
            2.0,
            (1.0, theme::colours().quiet_text),
            egui::StrokeKind::Inside,
        );
    }
    ui.label(name);
}

pub(super) const COUNT_HEIGHT: f32 = 17.0;

/// Shows a name and its value on one row. The name is cut short if both do not fit.
pub(super) fn count_row(ui: &mut Ui, swatch: Option<Color32>, name: &str, value: Quantity) {
    let [place] = row(ui, COUNT_HEIGHT, [1.0]);
    let mut ui = inside(ui, place);
    ui.spacing_mut().interact_size.y = 0.0;
    let mut right = ui.new_child(UiBuilder::new().layout(Layout::right_to_left(Align::Center)));
    let value = match value {
        Quantity::Count(count) => right.label(compact(count)).on_hover_text(grouped(count)),
        Quantity::Real(value) => right.label(rounded(value)).on_hover_text(value.to_string()),
    };
    let mut left = inside(&mut ui, place.with_max_x(value.rect.left().max(place.left())));
    left.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    match swatch {
        Some(colour) => legend_entry(&mut left, colour, quiet(name)),
        None => drop(left.label(quiet(name))),
    }
}

pub(super) const TAB_HEIGHT: f32 = 28.0;

/// The tab of a document or a pane, which `noun` names. Returns it, and whether it was closed.
pub(super) fn tab(
    ui: &mut Ui,
    place: Rect,
    title: &str,
    noun: &str,
    is_in_front: bool,
) -> (Response, bool) {
    let colours = theme::colours();
    let (words, cross) = place.split_left_right_at_x(place.right() - 24.0);
    let response = ui.allocate_rect(words, Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_in_front, format!("{title} {noun}"))
    });
    if is_in_front || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(
            place,
            0.0,
            if response.has_focus() { colours.control } else { colours.panel },
        );
    }
    if is_in_front {
        ui.painter().hline(place.x_range(), place.bottom() - 1.0, (2.0, colours.accent));
    }
    ui.painter().vline(place.right() - 0.5, place.shrink(6.0).y_range(), (1.0, colours.control));
    let text = if is_in_front { RichText::new(title) } else { quiet(title) };
    let label = egui::Label::new(text).truncate().show_tooltip_when_elided(false);
    let (_, galley, _) = label.layout_in_ui(&mut inside(ui, words.with_min_x(words.left() + 8.0)));
    ui.painter().galley(
        words.left_center() + vec2(8.0, -galley.size().y / 2.0),
        galley,
        colours.text,
    );
    let cross = icons::close_button(
        ui,
        Rect::from_center_size(cross.center() - vec2(2.0, 0.0), vec2(18.0, 20.0)),
        &format!("Close {title} {noun}"),
    );
    let is_closed = cross.clicked() || response.middle_clicked();
    (response, is_closed)
}

/// A button that stands out: the next thing to do, or the answer that a dialog expects.
pub(super) fn lit(label: &str) -> Button<'static> {
    Button::new(RichText::new(label).color(theme::colours().on_accent))
        .fill(theme::colours().accent)
}

pub(super) fn quiet(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::colours().quiet_text)
}

/// Paints one line of text from the top left of `place`, cut short at its right.
pub(super) fn truncated(ui: &Ui, place: Rect, text: &str, style: egui::TextStyle, colour: Color32) {
    let mut job =
        egui::text::LayoutJob::simple_singleline(text.into(), style.resolve(ui.style()), colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(place.width());
    ui.painter().galley(place.min, ui.painter().layout_job(job), colour);
}

/// A region of the panel whose contents cannot push the rest around.
pub(super) fn inside(ui: &mut Ui, place: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center)))
}

/// A text field that shows a value from the workbench until the user starts to type in it.
#[derive(Default)]
pub(super) struct Field {
    pub(super) text: String,
    shown: String,
}

impl Field {
    pub(super) fn is_edited(&self) -> bool {
        self.text.trim() != self.shown
    }

    fn follow(&mut self, value: &str) {
        if self.shown != value {
            value.clone_into(&mut self.shown);
            value.clone_into(&mut self.text);
        }
    }

    /// Shows the field in as many rows as it needs. Also returns whether Enter ended the typing.
    pub(super) fn show_wrapped(
        &mut self,
        ui: &mut Ui,
        name: &str,
        hint: &'static str,
        value: &str,
    ) -> (Response, bool) {
        self.follow(value);
        let edit = TextEdit::multiline(&mut self.text)
            .id_salt(name)
            .hint_text(hint)
            .char_limit(1000)
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .return_key(None);
        let response = ui.add(edit).accessible_name(name);
        let is_entered =
            response.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if is_entered {
            response.surrender_focus();
        }
        (response, is_entered)
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        place: Rect,
        name: &str,
        hint: &'static str,
        value: &str,
    ) -> Response {
        self.follow(value);
        let edit = TextEdit::singleline(&mut self.text)
            .id_salt(name)
            .hint_text(hint)
            .char_limit(1000)
            .align(egui::Align2::LEFT_CENTER);
        ui.place(place, edit).accessible_name(name)
    }
}

/// Keeps a paste of more than `room` bytes from the field with this id, which would cut it off.
pub(super) fn refuse_a_long_paste(ui: &Ui, field: egui::Id, room: usize) -> Option<Action> {
    ui.memory(|memory| memory.has_focus(field)).then_some(())?;
    let is_long =
        |event: &mut egui::Event| matches!(event, egui::Event::Paste(text) if text.len() > room);
    ui.input_mut(|input| input.events.extract_if(.., is_long).last())?;
    let text = format!(
        "Nothing was pasted: there is room for only {} more bytes here.",
        grouped(room as u128)
    );
    Some(Action::Tell(Report::Error(text)))
}

/// Reads two whole numbers such as `12, -40`, also as the status line writes them.
pub(super) fn two_numbers(text: &str) -> Option<[i64; 2]> {
    let plain = text.replace('−', "-");
    let parts =
        plain.split([',', ' ', ';', '(', ')', 'x', '×', 'y', '=']).filter(|part| !part.is_empty());
    parts.map(|it| it.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Adds a convex polygon with hard edges, so that many are cheap to draw.
pub(super) fn add_polygon(
    mesh: &mut egui::Mesh,
    corners: impl Iterator<Item = egui::Pos2>,
    colour: egui::Color32,
) {
    let first = mesh.vertices.len() as u32;
    corners.for_each(|corner| mesh.colored_vertex(corner, colour));
    (first + 2..mesh.vertices.len() as u32)
        .for_each(|last| mesh.add_triangle(first, last - 1, last));
}

/// A number with its digits grouped, as in 1,234,567.
pub(super) fn grouped(number: u128) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A number with grouped digits while they fit beside a label, and otherwise as in 1.2346e20.
pub(super) fn compact(number: u128) -> String {
    if number < 1_000_000_000_000 { grouped(number) } else { format!("{:.4e}", number as f64) }
}

/// A number rounded to about four digits.
pub(super) fn rounded(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        size @ 1000.0.. => {
            format!("{}{}", if number < 0.0 { "-" } else { "" }, compact(size.round() as u128))
        }
        size @ 1e-5.. => {
            let digits = format!("{number:.*}", (3.0 - size.log10().floor()) as usize);
            digits.trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => format!("{number:.2e}"),
    }
}

/// Capitalises an error's text, which is written to follow "error: " but here stands alone.
pub(super) fn sentence(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    // A file's or a parameter's name keeps its case.
    match text.split_at_checked(1) {
        Some((first, rest)) if first_word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            first.to_uppercase() + rest
        }
        _ => text.to_owned(),
    }
}
