//! The strip at the foot of the canvas: a message, or the progress of long work.

use std::time::{Duration, Instant};

use egui::{Align, Align2, Color32, Layout, ProgressBar, Rect, RichText, Ui, vec2};

use super::app::Action;
use super::theme;
use super::widgets::{compact, sentence};
use crate::workbench::{Activity, Command, Frame};

/// Work shorter than this is over before a notice of it could be read.
const PATIENCE: Duration = Duration::from_millis(500);
const NOTE_LIFE: Duration = Duration::from_secs(6);

struct Message {
    text: String,
    colour: Color32,
    /// A warning or an error stays until it is dismissed.
    expires: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Notice {
    message: Option<Message>,
    waiting_since: Option<Instant>,
}

impl Notice {
    pub(super) fn note(&mut self, text: &str) {
        self.message = Some(Message {
            text: sentence(text),
            colour: theme::ACCENT,
            expires: Some(Instant::now() + NOTE_LIFE),
        });
    }

    pub(super) fn alert(&mut self, text: &str, colour: Color32) {
        self.message = Some(Message { text: sentence(text), colour, expires: None });
    }

    pub(super) fn dismiss(&mut self) {
        self.message = None;
    }

    /// Call it whenever the worker answers, so that only a real wait counts as one.
    pub(super) fn heard_from_worker(&mut self) {
        self.waiting_since = None;
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        canvas: Rect,
        frame: &Frame,
        is_waiting: bool,
        actions: &mut Vec<Action>,
    ) {
        let now = Instant::now();
        self.message.take_if(|message| message.expires.is_some_and(|expires| expires <= now));
        self.waiting_since = is_waiting.then(|| self.waiting_since.unwrap_or(now));
        let patience_ends = self.waiting_since.map(|since| since + PATIENCE);
        for moment in [patience_ends, self.message.as_ref().and_then(|message| message.expires)]
            .into_iter()
            .flatten()
        {
            if moment > now {
                ctx.request_repaint_after(moment - now);
            }
        }

        if let Activity::Seeking { from, to } = frame.activity {
            let share = ((frame.generation - from) as f64 / (to - from) as f64) as f32;
            let cancelled = strip(ctx, canvas, theme::ACCENT, Some("Cancel"), |ui| {
                ui.label(format!(
                    "Going to generation {}: {:.0}%",
                    compact(to),
                    (share * 100.0).floor()
                ));
                ui.add(ProgressBar::new(share).desired_height(5.0).fill(theme::ACCENT))
                    .accessible_name("Progress");
            });
            actions.extend(cancelled.then_some(Command::Pause.into()));
        } else if patience_ends.is_some_and(|moment| moment <= now) {
            strip(ctx, canvas, theme::QUIET_TEXT, None, |ui| drop(ui.label("Working…")));
        } else if let Some(message) = &self.message {
            let text = RichText::new(&message.text);
            if strip(ctx, canvas, message.colour, Some("Dismiss"), |ui| drop(ui.label(text))) {
                self.dismiss();
            }
        }
    }
}

/// Returns whether its button was clicked.
fn strip(
    ctx: &egui::Context,
    canvas: Rect,
    colour: Color32,
    button: Option<&str>,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    const BUTTON_WIDTH: f32 = 64.0;
    let area = egui::Area::new(egui::Id::unique("notice"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(canvas.center_bottom() - vec2(0.0, 12.0));
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((1.0, colour))
        .corner_radius(theme::RADIUS)
        .inner_margin(10);
    let width = (canvas.width() - 46.0).min(520.0);
    let shown = area.fade_in(false).show(ctx, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(width);
            let text = ui.allocate_ui_with_layout(
                vec2(width - BUTTON_WIDTH - 10.0, 0.0),
                Layout::top_down(Align::Min),
                contents,
            );
            let place = Rect::from_center_size(
                egui::pos2(
                    ui.max_rect().right() - BUTTON_WIDTH / 2.0,
                    text.response.rect.center().y,
                ),
                vec2(BUTTON_WIDTH, theme::BUTTON_HEIGHT),
            );
            button.is_some_and(|label| ui.place(place, egui::Button::new(label)).clicked())
        })
    });
    shown.inner.inner
}
