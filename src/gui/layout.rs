//! How the window is shared out.

use egui::Rect;

use super::panes::{Pane, Panes};
use super::{PANEL_WIDTH, tab_strip};
use casimulator_workbench::Frame;

/// Room for the list of boards, the buttons that run them, and the footer.
const PANEL_BELOW_A_PANE: f32 = 112.0;

/// Whether the window is so narrow that the panel and any pane go below the canvas.
pub(super) fn is_upright(whole: Rect, panes: &Panes) -> bool {
    let narrow = if panes.front().is_some() { 830.0 } else { 660.0 };
    whole.width() < narrow && whole.height() > 1.1 * whole.width()
}

/// The parts of the window.
pub(super) struct Layout {
    pub(super) pane: Rect,
    pub(super) tab_strip: Rect,
    /// Both canvases together.
    pub(super) boards: Rect,
    pub(super) canvas: Rect,
    pub(super) beside: Rect,
    pub(super) panel: Rect,
}

impl Layout {
    pub(super) fn of(whole: Rect, panes: &Panes, frame: &Frame) -> Self {
        let (pane, rest, panel) = if is_upright(whole, panes) {
            // A lesson's notes leave room for its sliders.
            let [canvas, pane] = match panes.front() {
                None => [0.56, 0.0],
                Some(Pane::Notes) => [0.38, 0.24],
                Some(_) => [0.33, 0.67],
            }
            .map(|share| (share * whole.height()).round());
            let (rest, below) =
                whole.split_top_bottom_at_y(whole.top() + canvas.min(whole.width()));
            let pane = pane.min(below.height() - PANEL_BELOW_A_PANE).max(0.0);
            let (pane, panel) = below.split_top_bottom_at_y(below.top() + pane);
            (pane, rest, panel)
        } else {
            let (rest, panel) = whole.split_left_right_at_x(whole.right() - PANEL_WIDTH);
            let (pane, rest) =
                rest.split_left_right_at_x(rest.left() + panes.width_within(rest.size()));
            (pane, rest, panel)
        };
        let (tab_strip, boards) =
            rest.split_top_bottom_at_y(rest.top() + tab_strip::height(frame, whole.height()));
        let (mut canvas, mut beside) = (boards, boards);
        if let Some(other) = &frame.beside {
            (canvas, beside) = boards.split_left_right_at_x(boards.center().x.round());
            let mut in_order = frame.list.open.iter().map(|&(id, _)| id);
            if in_order.find(|&id| id == other.document || id == frame.document)
                == Some(other.document)
            {
                std::mem::swap(&mut canvas, &mut beside);
            }
        }
        Self { pane, tab_strip, boards, canvas, beside, panel }
    }
}
