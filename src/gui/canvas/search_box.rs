//! The box of a hunt on the canvas: the cells that the user has fixed, and those that the solver is trying.

use std::collections::HashMap;

use egui::{Color32, PointerButton, Response, Shape};

use super::paint::BoardPainter;
use crate::gui::theme;
use casimulator_core::base::{Point, Rect};
use casimulator_core::experiments::hunt::Partial;

#[derive(Default)]
pub(in crate::gui) struct SearchBox {
    /// Whether each fixed cell is alive.
    pub(in crate::gui) fixed: HashMap<Point, bool>,
    /// What to paint in this pass, which the pane says anew in each.
    pub(in crate::gui) shown: Option<(Option<Rect>, Partial)>,
    /// What a drag makes of the cells that it crosses.
    stroke: Option<Option<bool>>,
}

impl SearchBox {
    /// A click takes a cell from free to alive, to dead, and back. A drag does as for its first cell.
    pub(super) fn fix(
        &mut self,
        response: &Response,
        clicked: Option<Point>,
        pointer: Option<Point>,
    ) {
        let is_dragged = response.dragged_by(PointerButton::Primary);
        self.stroke.take_if(|_| !is_dragged);
        let Some(cell) = clicked.or(pointer.filter(|_| is_dragged)) else { return };
        let next = self.fixed.get(&cell).map_or(Some(true), |&is_alive| is_alive.then_some(false));
        match *self.stroke.get_or_insert(next) {
            Some(is_alive) => self.fixed.insert(cell, is_alive),
            None => self.fixed.remove(&cell),
        };
    }

    pub(super) fn paint(&mut self, board: BoardPainter<'_>) {
        let Some((area, Partial { alive, open })) = self.shown.take() else { return };
        let (colours, near) = (theme::DARK, board.camera.visible().grown(2));
        if let Some(area) = area.map(|it| it.intersection(near)).filter(|it| !it.is_empty()) {
            // The solver's cells would be mistaken for the board's own.
            let veil = if alive.len() + open.len() > 0 { 0.92 } else { 0.0 };
            let ground = theme::colour(board.frame.info.colour(0)).gamma_multiply(veil);
            board.painter.add(Shape::convex_polygon(
                board.corners(area).into(),
                ground,
                (1.5, colours.text),
            ));
        }
        let seen = |cells: Vec<Point>, colour: Color32| {
            cells.into_iter().filter(|&at| near.contains(at)).map(move |at| (at, colour))
        };
        board.fill(seen(open, colours.quiet_text), 0.25);
        board.fill(seen(alive, colours.text), 0.8);
        let fixed = |wanted: bool| {
            Vec::from_iter(self.fixed.iter().filter(|it| *it.1 == wanted).map(|it| *it.0))
        };
        // Size tells the two apart as well as colour does.
        board.fill(seen(fixed(true), colours.warning), 0.8);
        board.fill(seen(fixed(false), colours.error), 0.5);
    }
}
