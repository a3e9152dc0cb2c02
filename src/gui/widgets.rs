//! The few controls that the panel is made of, all sized for its 180 points.

use std::ops::RangeInclusive;

use egui::{
    Align, Align2, Button, Color32, DragValue, Layout, Rect, Response, RichText, Sense, Slider,
    TextEdit, TextStyle, Ui, UiBuilder, vec2,
};

use super::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use crate::automaton::Quantity;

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
    ui.place(place, Button::new(label)).on_hover_text(tip).clicked()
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

/// Returns its new value, if the user changed it.
pub(super) fn checkbox(ui: &mut Ui, label: &str, tip: &str, mut is_on: bool) -> Option<bool> {
    ui.checkbox(&mut is_on, label).on_hover_text(tip).changed().then_some(is_on)
}

pub(super) fn legend_entry(ui: &mut Ui, colour: Color32, name: RichText) {
    let (slot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(Rect::from_center_size(slot.center(), vec2(10.0, 10.0)), 2.0, colour);
    ui.label(name);
}

pub(super) fn count_row(ui: &mut Ui, swatch: Option<Color32>, name: &str, value: Quantity) {
    let [place] = row(ui, 17.0, [1.0]);
    let mut ui = inside(ui, place);
    ui.spacing_mut().interact_size.y = 0.0;
    match swatch {
        Some(colour) => legend_entry(&mut ui, colour, quiet(name)),
        None => drop(ui.label(quiet(name))),
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        match value {
            Quantity::Count(count) => ui.label(compact(count)).on_hover_text(grouped(count)),
            Quantity::Real(value) => ui.label(rounded(value)).on_hover_text(value.to_string()),
        };
    });
}

/// The button that the user most likely wants next.
pub(super) fn inviting(label: &str) -> Button<'static> {
    Button::new(RichText::new(label).color(theme::ON_ACCENT)).fill(theme::ACCENT)
}

pub(super) fn quiet(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::QUIET_TEXT)
}

/// A region of the panel whose contents cannot push the rest around.
pub(super) fn inside(ui: &mut Ui, place: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center)))
}

/// A slider drawn as a bar with its name on it, which takes one row where egui's own takes two.
pub(super) struct Bar<'a> {
    pub(super) name: &'a str,
    pub(super) tip: &'a str,
    pub(super) range: RangeInclusive<f64>,
    pub(super) logarithmic: bool,
    pub(super) decimals: usize,
    pub(super) fill: Color32,
}

impl<'a> Bar<'a> {
    pub(super) fn new(name: &'a str, tip: &'a str, range: RangeInclusive<f64>) -> Self {
        Self { name, tip, range, logarithmic: false, decimals: 0, fill: theme::ACCENT_DIM }
    }

    /// For a real number, with enough decimals to tell a thousand values apart.
    pub(super) fn real(name: &'a str, tip: &'a str, range: RangeInclusive<f64>) -> Self {
        let decimals =
            (3.0 - (range.end() - range.start()).log10().floor()).clamp(1.0, 12.0) as usize;
        Self { decimals, ..Self::new(name, tip, range) }
    }

    /// What a drag or an arrow key moves it by.
    fn step(&self) -> f64 {
        if self.decimals == 0 { 1.0 } else { 10_f64.powi(1 - self.decimals as i32) }
    }

    /// Returns the new value, if the user changed it.
    pub(super) fn show(&self, ui: &mut Ui, place: Rect, value: f64, caption: &str) -> Option<f64> {
        let mut wanted = value;
        // egui's slider does the work, keyboard and screen reader included, and stays unseen.
        let mut unseen = inside(ui, place);
        unseen.set_opacity(0.0);
        unseen.spacing_mut().slider_width = place.width();
        let slider = Slider::new(&mut wanted, self.range.clone())
            .show_value(false)
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits)
            .logarithmic(self.logarithmic)
            .step_by(self.step())
            .handle_shape(egui::style::HandleShape::Rect { aspect_ratio: 0.1 });
        let response = unseen.add(slider).accessible_name(self.name).on_hover_text(self.tip);
        let response = response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        if !caption.is_empty() {
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(caption));
        }

        let scale = |value: f64| if self.logarithmic { value.ln() } else { value };
        let (least, most) = (scale(*self.range.start()), scale(*self.range.end()));
        // egui's slider misses a press that is released within the same frame, as a tap can be.
        let tap = ui.input(|input| {
            input
                .pointer
                .interact_pos()
                .filter(|_| input.pointer.primary_pressed() && !input.pointer.primary_down())
        });
        let tap = tap.filter(|&at| response.contains_pointer() && place.contains(at));
        if let Some(at) = tap {
            let scaled = least
                + (most - least)
                    * f64::from(
                        ((at.x - place.left() - 1.0) / (place.width() - 2.0)).clamp(0.0, 1.0),
                    );
            wanted = if self.logarithmic { scaled.exp() } else { scaled }.round();
        }
        let share = ((scale(wanted) - least) / (most - least).max(1e-9)).clamp(0.0, 1.0) as f32;
        let edge = place.left() + 3.0 + share * (place.width() - 6.0);
        let painter = ui.painter();
        painter.rect_filled(place, theme::RADIUS, theme::WELL);
        painter.with_clip_rect(place.with_max_x(edge)).rect_filled(place, theme::RADIUS, self.fill);
        // The grip stays below the words, and shows that the bar can be dragged.
        let grip =
            if response.hovered() || response.has_focus() { theme::TEXT } else { theme::ACCENT };
        painter.rect_filled(
            Rect::from_center_size(egui::pos2(edge, place.bottom() - 1.0), vec2(7.0, 2.0)),
            1.0,
            grip,
        );
        let (text, font) = (place.shrink2(vec2(6.0, 0.0)), TextStyle::Body.resolve(ui.style()));
        let caption = painter.text(
            text.right_center(),
            Align2::RIGHT_CENTER,
            caption,
            font.clone(),
            theme::TEXT,
        );
        let name = painter.layout_no_wrap(self.name.into(), font, theme::TEXT);
        // A long number matters more than its name.
        if text.left() + name.size().x <= caption.left() {
            painter.galley(text.left_center() - vec2(0.0, name.size().y / 2.0), name, theme::TEXT);
        }
        ((response.changed() || tap.is_some()) && wanted != value).then_some(wanted)
    }

    /// The bar, and beside it a number that can be typed.
    pub(super) fn show_with_number(&self, ui: &mut Ui, value: f64, suffix: &str) -> Option<f64> {
        let [bar, number] = row(ui, ROW_HEIGHT, [2.3, 1.0]);
        let dragged = self.show(ui, bar, value, "");
        // A count that changes at every step would wipe out what is being typed.
        let held = ui.scope_id().with((self.name, "held"));
        let value = ui.data(|data| data.get_temp(held)).unwrap_or(value);
        let mut typed = value;
        let field = DragValue::new(&mut typed)
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .speed(if self.logarithmic {
                0.1
            } else {
                (self.range.end() - self.range.start()) / 500.0
            })
            .max_decimals(self.decimals)
            .suffix(suffix)
            .update_while_editing(false);
        let response = ui.place(number, field).accessible_name(format!("{} value", self.name));
        let response = response.on_hover_text("Click to type a number.");
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(held, value));
        } else {
            ui.data_mut(|data| data.remove::<f64>(held));
        }
        dragged.or((response.changed() && typed != value).then_some(typed))
    }
}

/// A text field that shows a value from the workbench until the user starts to type in it.
#[derive(Default)]
pub(super) struct Field {
    pub(super) text: String,
    shown: String,
}

impl Field {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        place: Rect,
        name: &str,
        hint: &'static str,
        value: &str,
    ) -> Response {
        if self.shown != value {
            value.clone_into(&mut self.shown);
            value.clone_into(&mut self.text);
        }
        let edit = TextEdit::singleline(&mut self.text)
            .id_salt(name)
            .hint_text(hint)
            .char_limit(1000)
            .align(egui::Align2::LEFT_CENTER);
        ui.place(place, edit).accessible_name(name)
    }
}

pub(super) fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// 1,234,567.
pub(super) fn grouped(number: u128) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Grouped digits while they fit beside a label, and then 1.2346e20.
pub(super) fn compact(number: u128) -> String {
    if number < 1_000_000_000_000 { grouped(number) } else { format!("{:.4e}", number as f64) }
}

/// To about four digits.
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

/// Error texts are written to follow "error: ". In the window they stand alone.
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
