//! The window itself: its size, its title, its theme and its text size, all remembered.

use egui::{Vec2, ViewportCommand, vec2};

use super::{WINDOW, theme};
use casimulator_workbench::{Frame, WindowSettings};

pub(super) const TEXT_SIZES: [f32; 6] = [1.0, 1.15, 1.3, 1.5, 1.75, 2.0];
/// The smallest window at the usual text size.
pub(super) const SMALLEST: Vec2 = vec2(760.0, 520.0);
/// The points that a pane, a canvas and the panel need, at any text size.
const LEAST_ROOM: Vec2 = vec2(680.0, 340.0);
/// What a title bar and a task bar take of the screen's height.
const BARS: f32 = 70.0;

pub(super) struct Window {
    pub(super) settings: WindowSettings,
    title: String,
    /// The size to ask for once a new text size has taken effect.
    regrow_to: Option<Vec2>,
    /// The text size of the pass before. The screen's size in points lags one pass behind it.
    earlier_scale: f32,
    /// How far growing has moved the window's left edge.
    shifted: f32,
}

pub(super) fn text_scale(settings: &WindowSettings) -> f32 {
    TEXT_SIZES[settings.text_size.min(TEXT_SIZES.len() - 1)]
}

impl Window {
    pub(super) fn new(ctx: &egui::Context, settings: WindowSettings) -> Self {
        theme::install(ctx);
        theme::choose(ctx, settings.is_light);
        ctx.set_zoom_factor(text_scale(&settings));
        // The window may have been saved on a larger screen.
        let regrow_to = settings.size.filter(|_| settings.text_size > 0).map(Vec2::from);
        Self { settings, title: "casimulator".into(), regrow_to, earlier_scale: 0.0, shifted: 0.0 }
    }

    /// Notes what the user has done to the window, and names the file in its title.
    pub(super) fn follow(&mut self, ctx: &egui::Context, frame: &Frame) {
        let title = frame
            .file
            .as_ref()
            .map_or("casimulator".into(), |file| format!("{file} - casimulator"));
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let (is_maximised, is_full_screen) =
            ctx.input(|input| (input.viewport().maximized, input.viewport().fullscreen));
        self.settings.is_full_screen = is_full_screen == Some(true);
        if !self.settings.is_full_screen {
            self.settings.is_maximised = is_maximised == Some(true);
        }
        let scales =
            [std::mem::replace(&mut self.earlier_scale, ctx.zoom_factor()), ctx.zoom_factor()];
        let has_its_text_size = scales == [self.text_scale(); 2];
        if let Some(size) = self.regrow_to.take_if(|_| has_its_text_size) {
            ctx.send_viewport_cmd(ViewportCommand::MinInnerSize(smallest(ctx)));
            self.resize(ctx, size.min(largest(ctx)));
        } else if self.regrow_to.is_some() {
            ctx.request_repaint();
        } else if self.is_resizable() && has_its_text_size {
            self.settings.size = Some(ctx.content_rect().size().round().into());
        }
    }

    fn is_resizable(&self) -> bool {
        !self.settings.is_maximised && !self.settings.is_full_screen
    }

    /// Grows a small window by the `room` that panes and tabs need, and shrinks it when they go.
    pub(super) fn make_room(&mut self, ctx: &egui::Context, room: Vec2) {
        let before = Vec2::from(std::mem::replace(&mut self.settings.room, room.into()));
        if room != before && self.is_resizable() {
            let (size, grown) =
                (ctx.content_rect().size(), Vec2::from(self.settings.grown).max(Vec2::ZERO));
            let lacking = (Vec2::from(WINDOW) + room - size).min(room - before).max(Vec2::ZERO);
            let spare = (grown - room).max(Vec2::ZERO);
            self.settings.grown = (grown
                + self.resize(ctx, (size + lacking).min(largest(ctx).max(size)) - spare)
                - size)
                .into();
        }
    }

    /// Notes new `room` without resizing the window, for when the user drags the pane's edge.
    pub(super) fn note_room(&mut self, room: Vec2) {
        self.settings.room = room.into();
    }

    /// Resizes the window, and keeps it on the screen. Returns the size that was asked for.
    fn resize(&mut self, ctx: &egui::Context, wanted: Vec2) -> Vec2 {
        let size = ctx.content_rect().size();
        let (screen, outer) =
            ctx.input(|input| (input.viewport().monitor_size, input.viewport().outer_rect));
        let wanted = wanted.max(smallest(ctx));
        if wanted != size && self.is_resizable() {
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(wanted));
            // Grow leftwards if possible, to keep the canvas and the panel under the pointer.
            if let Some((screen, outer)) =
                screen.zip(outer).filter(|(screen, outer)| (0.0..screen.x).contains(&outer.left()))
            {
                let growth = wanted - size;
                let left = growth.x.min(outer.left()).max(-self.shifted);
                let up =
                    (outer.bottom() + growth.y - screen.y).min(outer.top()).min(growth.y).max(0.0);
                self.shifted += left;
                if left != 0.0 || up != 0.0 {
                    ctx.send_viewport_cmd(ViewportCommand::OuterPosition(
                        outer.min - vec2(left, up),
                    ));
                }
            }
        }
        wanted
    }

    /// The place of the text's size among the [`TEXT_SIZES`].
    pub(super) fn text_size(&self) -> usize {
        self.settings.text_size.min(TEXT_SIZES.len() - 1)
    }

    fn text_scale(&self) -> f32 {
        text_scale(&self.settings)
    }

    /// Makes the text larger by so many steps, or smaller if `by` is negative.
    pub(super) fn change_text_size(&mut self, ctx: &egui::Context, by: isize) {
        let last = TEXT_SIZES.len() - 1;
        self.settings.text_size =
            self.settings.text_size.min(last).saturating_add_signed(by).min(last);
        self.regrow_to =
            Some(ctx.content_rect().size().max(Vec2::from(WINDOW) + self.settings.grown.into()));
        ctx.set_zoom_factor(self.text_scale());
    }

    pub(super) fn toggle_theme(&mut self, ctx: &egui::Context) {
        self.settings.is_light ^= true;
        theme::choose(ctx, self.settings.is_light);
    }

    pub(super) fn toggle_full_screen(&self, ctx: &egui::Context) {
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!self.settings.is_full_screen));
    }
}

/// The largest window that the screen has room for, in points.
fn largest(ctx: &egui::Context) -> Vec2 {
    let screen = ctx.input(|input| input.viewport().monitor_size);
    screen.map_or(Vec2::INFINITY, |screen| screen - vec2(0.0, BARS / ctx.zoom_factor()))
}

/// The smallest window at the present text size, in points.
fn smallest(ctx: &egui::Context) -> Vec2 {
    (SMALLEST / ctx.zoom_factor()).max(LEAST_ROOM.min(largest(ctx)))
}
