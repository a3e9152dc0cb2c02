//! Tells a finger that draws from the first of two that zoom. Its press is held back for a moment,
//! so that a pinch leaves no mark.

use egui::{Event, InputState, PointerButton, Pos2, TouchPhase};

/// The seconds for which a finger waits for a second one.
const PATIENCE: f64 = 0.25;

#[derive(Default)]
pub(super) struct Fingers {
    /// When a lone finger came down, and what it has done since.
    held: Option<(f64, Vec<Event>)>,
    /// Whether there have been two fingers since the first came down.
    is_pinching: bool,
}

fn primary_button(event: &Event) -> Option<bool> {
    match *event {
        Event::PointerButton { button: PointerButton::Primary, pressed, .. } => Some(pressed),
        _ => None,
    }
}

impl Fingers {
    /// The events that the tools should see in this pass.
    pub(super) fn sift(&mut self, ctx: &egui::Context) -> Vec<Event> {
        let events = ctx.input(|input| self.let_through(input));
        if self.held.is_some() {
            ctx.request_repaint();
        }
        events
    }

    fn let_through(&mut self, input: &InputState) -> Vec<Event> {
        if input.multi_touch().is_some() || self.is_pinching {
            (self.held, self.is_pinching) = (None, input.any_touches());
            let (pos, button, modifiers) = (Pos2::ZERO, PointerButton::Primary, input.modifiers);
            return vec![Event::PointerButton { pos, button, pressed: false, modifiers }];
        }
        let has_come_down =
            |it: &Event| matches!(it, Event::Touch { phase: TouchPhase::Start, .. });
        if input.events.iter().any(has_come_down) {
            self.held.get_or_insert((input.time, Vec::new()));
        }
        let Some((since, mut events)) = self.held.take() else { return input.events.clone() };
        events.extend_from_slice(&input.events);
        if input.time < since + PATIENCE
            && !events.iter().any(|it| primary_button(it) == Some(false))
        {
            self.held = Some((since, events));
            return Vec::new();
        }
        events
    }
}
