//! A slider with its name and value above its track, and the timeline's ruler.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, DragValue, Rect, Response, TextStyle, Ui, pos2, vec2};

use super::theme;
use super::widgets::{inside, row, truncated};

const KNOB: f32 = 4.5;

pub(super) struct Slider<'a> {
    pub(super) name: &'a str,
    pub(super) tip: &'a str,
    pub(super) range: RangeInclusive<f64>,
    pub(super) logarithmic: bool,
    pub(super) decimals: usize,
    pub(super) fill: Color32,
    /// The default value, which is marked while the value differs from it.
    pub(super) default: Option<f64>,
}

impl<'a> Slider<'a> {
    pub(super) const HEIGHT: f32 = 24.0;

    pub(super) fn new(name: &'a str, tip: &'a str, range: RangeInclusive<f64>) -> Self {
        Self {
            name,
            tip,
            range,
            logarithmic: false,
            decimals: 0,
            fill: theme::colours().accent,
            default: None,
        }
    }

    /// A slider for a real number, with enough decimals to tell a thousand values apart.
    pub(super) fn real(name: &'a str, tip: &'a str, range: RangeInclusive<f64>) -> Self {
        let decimals = (3.0 - (range.end() - range.start()).log10().floor()).clamp(1.0, 12.0);
        Self { decimals: decimals as usize, ..Self::new(name, tip, range) }
    }

    /// The steps of a drag in one unit. A drag keeps one decimal fewer than can be typed.
    fn steps_in_one(&self) -> f64 {
        10_f64.powi(self.decimals.saturating_sub(1) as i32)
    }

    /// A log scale that starts at 0 is for a count, and goes on from there to 1.
    fn least_on_a_log_scale(&self) -> f64 {
        if *self.range.start() > 0.0 { *self.range.start() } else { 1.0 }
    }

    fn scaled(&self, value: f64) -> f64 {
        if self.logarithmic { value.max(self.least_on_a_log_scale()).ln() } else { value }
    }

    /// Where on a track a value lies.
    fn x_of(&self, value: f64, track: Rect) -> f32 {
        let (least, most) = (self.scaled(*self.range.start()), self.scaled(*self.range.end()));
        let share =
            ((self.scaled(value) - least) / (most - least).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        track.left() + KNOB + share as f32 * (track.width() - 2.0 * KNOB)
    }

    /// Returns the new value, if the user changed it.
    fn take_input(
        &self,
        ui: &mut Ui,
        place: Rect,
        value: f64,
        caption: &str,
    ) -> (Response, Option<f64>) {
        let mut wanted = value;
        // egui's slider does the work, keyboard and screen reader included, and stays unseen.
        let mut unseen = inside(ui, place);
        unseen.set_opacity(0.0);
        unseen.spacing_mut().slider_width = place.width();
        unseen.spacing_mut().interact_size.y = place.height();
        let slider = egui::Slider::new(&mut wanted, self.range.clone())
            .show_value(false)
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits)
            .logarithmic(self.logarithmic)
            .smallest_positive(self.least_on_a_log_scale())
            .step_by(1.0 / self.steps_in_one())
            .handle_shape(egui::style::HandleShape::Rect {
                aspect_ratio: 2.5 * KNOB / place.height(),
            });
        let response = unseen.add(slider).accessible_name(self.name).on_hover_text(self.tip);
        if !caption.is_empty() {
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(caption));
        }

        // egui's slider misses a press that is released within the same frame, as a tap can be.
        let tap = ui.input(|input| {
            input
                .pointer
                .interact_pos()
                .filter(|_| input.pointer.primary_pressed() && !input.pointer.primary_down())
        });
        let tap = tap
            .filter(|&at| response.enabled() && response.contains_pointer() && place.contains(at));
        if let Some(at) = tap {
            let (least, most) = (self.scaled(*self.range.start()), self.scaled(*self.range.end()));
            let share =
                ((at.x - place.left() - KNOB) / (place.width() - 2.0 * KNOB)).clamp(0.0, 1.0);
            let scaled = least + (most - least) * f64::from(share);
            wanted = match self.logarithmic {
                true if share == 0.0 => *self.range.start(),
                true => scaled.exp(),
                false => scaled,
            };
        }
        let wanted = (wanted * self.steps_in_one()).round() / self.steps_in_one();
        let is_changed = (response.changed() || tap.is_some()) && wanted != value;
        (response, is_changed.then_some(wanted))
    }

    /// Returns the new value, if the user changed it.
    pub(super) fn show(&self, ui: &mut Ui, place: Rect, value: f64, caption: &str) -> Option<f64> {
        let (response, wanted) = self.take_input(ui, place, value, caption);
        let (colours, painter) = (theme::colours(), ui.painter());
        let track = Rect::from_center_size(
            pos2(place.center().x, place.bottom() - KNOB),
            vec2(place.width(), 3.0),
        );
        let knob = pos2(self.x_of(wanted.unwrap_or(value), track), track.center().y);
        painter.rect_filled(track, 1.5, colours.control_hovered);
        painter.rect_filled(track.with_max_x(knob.x), 1.5, self.fill);
        if let Some(default) = self.default {
            painter.vline(
                self.x_of(default, track),
                track.expand(2.5).y_range(),
                (1.5, colours.warning),
            );
        }
        let is_lit = response.hovered() || response.has_focus() || response.dragged();
        painter.circle_filled(knob, KNOB, if is_lit { colours.text } else { self.fill });

        let font = TextStyle::Body.resolve(ui.style());
        let caption =
            painter.text(place.right_top(), Align2::RIGHT_TOP, caption, font, colours.text);
        let colour = if self.default.is_some() { colours.warning } else { colours.quiet_text };
        truncated(ui, place.with_max_x(caption.left()), self.name, TextStyle::Body, colour);
        wanted
    }

    /// Shows the slider on a row of its own.
    pub(super) fn show_row(&self, ui: &mut Ui, value: f64, caption: &str) -> Option<f64> {
        let [place] = row(ui, Self::HEIGHT, [1.0]);
        self.show(ui, place, value, caption)
    }

    /// Shows the slider as a ruler with a playhead.
    pub(super) fn show_as_timeline(
        &self,
        ui: &mut Ui,
        place: Rect,
        value: f64,
        caption: &str,
    ) -> Option<f64> {
        const TICKS: u8 = 20;
        let (response, wanted) = self.take_input(ui, place, value, caption);
        let (colours, painter) = (theme::colours(), ui.painter());
        let (head, ruler) =
            (self.x_of(wanted.unwrap_or(value), place).round(), place.shrink2(vec2(KNOB, 0.0)));
        painter.rect_filled(
            ruler.with_max_x(head).with_min_y(ruler.top() + 7.0),
            0.0,
            colours.accent_dim,
        );
        painter.hline(ruler.x_range(), ruler.bottom() - 0.5, (1.0, colours.quiet_text));
        for tick in 0..=TICKS {
            let x = ruler.lerp_inside([f32::from(tick) / f32::from(TICKS), 0.0]).x.round() - 0.5;
            let height = if tick % 5 == 0 { 8.0 } else { 4.0 };
            painter.vline(x, ruler.bottom() - height..=ruler.bottom(), (1.0, colours.quiet_text));
        }
        let colour =
            if response.hovered() || response.has_focus() { colours.text } else { colours.accent };
        painter.vline(head, ruler.y_range(), (2.0, colour));
        let corners =
            [(-KNOB, 0.0), (KNOB, 0.0), (0.0, 6.0)].map(|(x, y)| pos2(head + x, ruler.top() + y));
        painter.add(egui::Shape::convex_polygon(corners.into(), colour, egui::Stroke::NONE));
        wanted
    }

    /// The slider, and beside it a number that can be typed.
    pub(super) fn show_with_number(&self, ui: &mut Ui, value: f64, suffix: &str) -> Option<f64> {
        const NUMBER: f32 = 50.0;
        let [track, number] =
            row(ui, Self::HEIGHT, [ui.available_width() - NUMBER - theme::SPACE, NUMBER]);
        let dragged = self.show(ui, track, value, "");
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
            .custom_formatter(|number, _| {
                egui::emath::round_to_decimals(number, self.decimals).to_string()
            })
            .max_decimals(self.decimals)
            .suffix(suffix)
            .update_while_editing(false);
        let mut slot = inside(ui, number);
        if value.abs() >= 1e6 {
            slot.style_mut().drag_value_text_style = TextStyle::Small;
            slot.spacing_mut().button_padding.x = 0.0;
        }
        let response = slot
            .place(number.shrink2(vec2(0.0, 2.0)), field)
            .accessible_name(format!("{} value", self.name));
        let response = response.on_hover_text("Click to type a number.");
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(held, value));
        } else {
            ui.data_mut(|data| data.remove::<f64>(held));
        }
        dragged.or((response.changed() && typed != value).then_some(typed))
    }
}
