//! How the window is shared out.

use egui::Rect;

use super::panes::Panes;
use super::{PANEL_WIDTH, tab_strip};
use casimulator_workbench::Frame;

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
        let (rest, panel) = whole.split_left_right_at_x(whole.right() - PANEL_WIDTH);
        let (pane, rest) =
            rest.split_left_right_at_x(rest.left() + panes.width_within(rest.size()));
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
