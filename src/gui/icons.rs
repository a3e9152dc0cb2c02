//! The icons of buttons that have no room for a word. The fonts have no suitable symbols.

use egui::{Button, Pos2, Rect, Response, Shape, Ui, pos2};

use super::theme;

/// Lines through points on a square of 14 by 14.
pub(super) type Icon = &'static [&'static [(f32, f32)]];

#[rustfmt::skip]
mod lines {
    use super::Icon;

    pub(in crate::gui) const PENCIL: Icon = &[
        &[(1., 13.), (2., 9.), (10., 1.), (13., 4.), (5., 12.), (1., 13.)], &[(8., 3.), (11., 6.)],
    ];
    pub(in crate::gui) const LINE: Icon = &[&[(1., 13.), (13., 1.)]];
    pub(in crate::gui) const RECTANGLE: Icon = &[&[(1., 3.), (13., 3.), (13., 12.), (1., 12.), (1., 3.)]];
    pub(in crate::gui) const FILL: Icon = &[
        &[(4., 1.), (10.5, 7.), (6., 11.8), (1.5, 7.), (5.7, 2.7)], &[(1.5, 7.), (10.5, 7.)],
        &[(11.5, 9.5), (12.4, 12.), (11.5, 13.), (10.6, 12.), (11.5, 9.5)],
    ];
    pub(in crate::gui) const SELECT: Icon = &[
        &[(1., 5.), (1., 1.), (5., 1.)], &[(9., 1.), (13., 1.), (13., 5.)],
        &[(13., 9.), (13., 13.), (9., 13.)], &[(5., 13.), (1., 13.), (1., 9.)],
    ];
    pub(in crate::gui) const UNDO: Icon = &[
        &[(5., 1.), (1., 5.), (5., 9.)],
        &[(1., 5.), (9., 5.), (12., 6.2), (13., 9.), (12., 11.8), (9., 13.), (7., 13.)],
    ];
    pub(in crate::gui) const REDO: Icon = &[
        &[(9., 1.), (13., 5.), (9., 9.)],
        &[(13., 5.), (5., 5.), (2., 6.2), (1., 9.), (2., 11.8), (5., 13.), (7., 13.)],
    ];
    pub(in crate::gui) const SIDE_BY_SIDE: Icon = &[&[(1., 3.), (13., 3.), (13., 12.), (1., 12.), (1., 3.)], &[(7., 3.), (7., 12.)]];
    pub(in crate::gui) const FIND: Icon = &[
        &[(10., 5.5), (8.7, 8.7), (5.5, 10.), (2.3, 8.7), (1., 5.5), (2.3, 2.3), (5.5, 1.), (8.7, 2.3), (10., 5.5)],
        &[(8.7, 8.7), (13.5, 13.5)],
    ];
    pub(in crate::gui) const CLOSE: Icon = &[&[(3., 3.), (11., 11.)], &[(11., 3.), (3., 11.)]];
    pub(in crate::gui) const HAND: Icon = &[
        &[(5., 14.), (0.5, 8.5), (2., 7.5), (4., 9.), (4., 2.), (6.2, 2.), (6.2, 0.5), (8.5, 0.5), (8.5, 2.), (10.8, 2.), (10.8, 4.), (13., 4.), (13., 10.), (11.5, 14.), (5., 14.)],
        &[(6.2, 2.), (6.2, 7.)], &[(8.5, 2.), (8.5, 7.)], &[(10.8, 4.), (10.8, 7.)],
    ];
}
pub(super) use lines::*;

pub(super) fn button(
    ui: &mut Ui,
    place: Rect,
    icon: Icon,
    name: &str,
    is_selected: bool,
) -> Response {
    let response = ui.place(place, Button::new("").selected(is_selected)).accessible_name(name);
    draw(ui, place, icon);
    response
}

/// The cross that closes a tab or a pane.
pub(super) fn close_button(ui: &mut Ui, place: Rect, name: &str) -> Response {
    let response =
        ui.place(place, Button::new("").frame_when_inactive(false)).accessible_name(name);
    draw(ui, place, CLOSE);
    response
}

fn draw(ui: &Ui, place: Rect, icon: Icon) {
    let corner = (place.center() - egui::Vec2::splat(7.0)).round();
    for line in icon {
        let points: Vec<Pos2> =
            line.iter().map(|&(x, y)| pos2(corner.x + x, corner.y + y)).collect();
        ui.painter().add(Shape::line(points, (1.3, theme::colours().text)));
    }
}
