//! The strip at the top of the canvas: a message, or the progress of long work.

use egui::{Align, Align2, Color32, Layout, ProgressBar, Rect, Ui, vec2};

use super::action::Action;
use super::theme;
use super::widgets::{compact, sentence};
use casimulator_workbench::{Activity, Command, Frame, JobStatus, PlayerCommand, ProgramCommand};

/// Work shorter than this gets no notice. These times are in seconds, by egui's clock.
const PATIENCE: f64 = 0.5;
const JOB_PATIENCE: f64 = 0.15;
const NOTE_LIFE: f64 = 4.0;
const ALERT_LIFE: f64 = 15.0;

struct Message {
    text: String,
    colour: Color32,
    is_alert: bool,
    shown_since: Option<f64>,
    /// A further button, and what it asks for.
    offer: Option<(&'static str, Command)>,
}

#[derive(Default)]
pub(super) struct Notice {
    message: Option<Message>,
    /// What shows whenever there is no other message, until the user answers it.
    lasting: Option<Message>,
    waiting_since: Option<f64>,
    busy_since: Option<f64>,
}

impl Notice {
    pub(super) fn note(&mut self, text: &str) {
        self.message = Some(Message {
            text: sentence(text),
            colour: theme::colours().accent,
            is_alert: false,
            shown_since: None,
            offer: None,
        });
    }

    pub(super) fn alert(&mut self, text: &str, colour: Color32) {
        // An earlier alert that is still showing stays above the new one.
        let (unread, text) = (self.message.take().filter(|it| it.is_alert), sentence(text));
        let unread = unread.filter(|it| !it.text.contains(&text) && it.text.len() < 600);
        let text = unread.map(|it| it.text + "\n").unwrap_or_default() + &text;
        self.message =
            Some(Message { text, colour, is_alert: true, shown_since: None, offer: None });
    }

    pub(super) fn offer(&mut self, text: &str, label: &'static str, command: Command) {
        self.alert(text, theme::colours().accent);
        if let Some(message) = &mut self.message {
            message.offer = Some((label, command));
        }
    }

    /// Like an offer, for what must not be missed.
    pub(super) fn insist(&mut self, text: &str, label: &'static str, command: Command) {
        let (text, colour, offer) =
            (sentence(text), theme::colours().warning, Some((label, command)));
        self.lasting = Some(Message { text, colour, is_alert: true, shown_since: None, offer });
    }

    /// Dismisses the message, if it is this one.
    pub(super) fn withdraw(&mut self, text: &str) {
        self.message.take_if(|it| it.text == sentence(text));
    }

    pub(super) fn dismiss(&mut self) {
        self.message = None;
    }

    /// Restarts the wait for the worker. Call it at every answer, so that only a real wait counts.
    pub(super) fn heard_from_worker(&mut self) {
        self.waiting_since = None;
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        canvas: Rect,
        frame: &Frame,
        job: Option<&JobStatus>,
        is_waiting: bool,
        actions: &mut Vec<Action>,
    ) {
        let now = ctx.input(|input| input.time);
        let has_lasted = |since: &mut Option<f64>, holds: bool, seconds: f64| {
            *since = holds.then(|| since.unwrap_or(now));
            let left = since.map(|since| since + seconds - now);
            left.filter(|&left| left > 0.0)
                .inspect(|&left| ctx.request_repaint_after_secs(left as f32));
            left.is_some_and(|left| left <= 0.0)
        };
        // A message does not expire while the pointer is on it.
        let is_pointed_at = ctx
            .pointer_hover_pos()
            .and_then(|at| ctx.layer_id_at(at))
            .is_some_and(|layer| layer.id == strip_id("notice"));
        let is_passing = !is_pointed_at;
        self.message.take_if(|it| {
            has_lasted(
                &mut it.shown_since,
                is_passing,
                if it.is_alert { ALERT_LIFE } else { NOTE_LIFE },
            )
        });
        let is_kept_waiting = has_lasted(&mut self.waiting_since, is_waiting, PATIENCE);
        let is_busy = has_lasted(&mut self.busy_since, job.is_some(), JOB_PATIENCE);

        let bar = |ui: &mut Ui, words: String, share: f32| {
            ui.label(words);
            if share > 0.0 {
                ui.add(ProgressBar::new(share).desired_height(5.0).fill(theme::colours().accent))
                    .accessible_name("Progress");
            }
        };
        if let Activity::Seeking { from, to } = frame.activity {
            let share = ((frame.generation - from) as f64 / (to - from) as f64) as f32;
            let words =
                format!("Going to generation {}: {:.0}%", compact(to), (share * 100.0).floor());
            let cancel = vec![("Cancel", PlayerCommand::Pause.into())];
            actions.extend(strip(ctx, "notice", canvas, theme::colours().accent, cancel, |ui| {
                bar(ui, words, share.max(1e-6))
            }));
        } else if is_kept_waiting {
            strip::<()>(ctx, "notice", canvas, theme::colours().quiet_text, Vec::new(), |ui| {
                drop(ui.label("Working…"))
            });
        } else if let Some(&JobStatus { id, kind, share, .. }) = job.filter(|_| is_busy) {
            let message =
                self.message.as_ref().map(|it| format!("\n{}", it.text)).unwrap_or_default();
            let cancel = vec![("Cancel", ProgramCommand::CancelJob(id).into())];
            actions.extend(strip(ctx, "notice", canvas, theme::colours().accent, cancel, |ui| {
                bar(ui, format!("{}…{message}", kind.title()), share)
            }));
        } else if let Some(Message { text, colour, is_alert: false, .. }) = &self.message {
            strip::<()>(ctx, "note", canvas, *colour, Vec::new(), |ui| drop(ui.label(text)));
        } else if let Some(Message { text, colour, offer, .. }) =
            self.message.as_ref().or(self.lasting.as_ref())
        {
            let buttons = offer.iter().map(|it| (it.0, true)).chain([("Dismiss", false)]).collect();
            if let Some(is_taken) =
                strip(ctx, "notice", canvas, *colour, buttons, |ui| drop(ui.label(text)))
            {
                let offer = self
                    .message
                    .take()
                    .or_else(|| self.lasting.take())
                    .and_then(|it| it.offer)
                    .filter(|_| is_taken);
                actions.extend(offer.map(|it| it.1.into()));
            }
        }
    }
}

fn strip_id(name: &str) -> egui::Id {
    egui::Id::unique(("strip", name))
}

/// Shows a strip along the top of the canvas. Returns the value of the button that was clicked.
pub(super) fn strip<T>(
    ctx: &egui::Context,
    name: &str,
    canvas: Rect,
    colour: Color32,
    buttons: Vec<(&str, T)>,
    contents: impl FnOnce(&mut Ui),
) -> Option<T> {
    let button_width = if buttons.iter().any(|it| it.0.len() > 7) { 70.0 } else { 58.0 };
    let pitch = button_width + theme::SPACE;
    // A strip with no buttons lets clicks through to the board.
    let area = egui::Area::new(strip_id(name))
        .order(egui::Order::Foreground)
        .interactable(!buttons.is_empty());
    let area = area.pivot(Align2::CENTER_TOP).fixed_pos(canvas.shrink(10.0).center_top());
    let frame = egui::Frame::new()
        .fill(theme::colours().panel)
        .stroke((1.0, colour))
        .corner_radius(theme::RADIUS);
    let width = (canvas.width() - 46.0).clamp(130.0 + pitch * buttons.len() as f32, 520.0);
    let text_width = (width - pitch * buttons.len() as f32).max(40.0);
    let shown = area.fade_in(false).show(ctx, |ui| {
        frame.inner_margin(10).show(ui, |ui| {
            if buttons.is_empty() {
                ui.set_max_width(width);
            } else {
                ui.set_width(width);
            }
            let text = ui.allocate_ui_with_layout(
                vec2(text_width, 0.0),
                Layout::top_down(Align::Min),
                contents,
            );
            // A screen reader speaks what appears here.
            let spoken = text.response.id;
            ui.ctx().accesskit_node_builder(spoken, |node| {
                node.set_live(egui::accesskit::Live::Polite)
            });
            let first = egui::pos2(
                ui.max_rect().left() + text_width + pitch / 2.0,
                text.response.rect.center().y,
            );
            let (mut place, mut clicked) =
                (Rect::from_center_size(first, vec2(button_width, theme::BUTTON_HEIGHT)), None);
            for (label, choice) in buttons {
                if ui.place(place, egui::Button::new(label)).clicked() {
                    clicked = Some(choice);
                }
                place = place.translate(vec2(pitch, 0.0));
            }
            clicked
        })
    });
    shown.inner.inner
}
