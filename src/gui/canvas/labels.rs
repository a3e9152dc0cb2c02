//! Paints a board's labels, and lets the label tool add, choose and move them.

use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, PointerButton, Pos2, Response, Vec2, emath::Rot2};

use super::Canvas;
use super::paint::BoardPainter;
use crate::gui::action::Action;
use crate::gui::theme;
use casimulator_core::base::{Point, Velocity};
use casimulator_core::interface::{Label, LabelEdit, Series};
use casimulator_workbench::{BoardId, Frame, HistoryCommand, SourceCommand};

/// The words of a label that has just been added.
pub(in crate::gui) const NEW_LABEL: &str = "label";

/// Smaller letters cannot be read, and larger ones would fill the font's texture.
const SIZES: [f64; 2] = [4.0, 160.0];
/// The most characters of a label that are shown.
const LONGEST: usize = 1000;
/// Where more labels than this are in view, one that would lie on an earlier one is left out.
const CROWD: usize = 200;

#[derive(Default)]
pub(in crate::gui) struct Labels {
    pub(in crate::gui) are_hidden: bool,
    /// Whether a label has just been added, whose words the user will want to type.
    pub(in crate::gui) wants_the_keys: bool,
    chosen: Option<(BoardId, usize)>,
    /// The label that is being dragged, and how far it lies from the cell that it is held by.
    grip: Option<(usize, Point)>,
}

/// A label as it lies on the screen.
pub(super) struct Shown {
    nth: usize,
    middle: Pos2,
    size: Vec2,
    turn: Rot2,
}

impl Shown {
    fn covers(&self, at: Pos2) -> bool {
        let off = (self.turn.inverse() * (at - self.middle)).abs() - self.size / 2.0;
        off.max_elem() <= 4.0
    }

    /// Whether a label of its size, with its middle there, would overlap it.
    fn crowds(&self, at: Pos2) -> bool {
        ((self.turn.inverse() * (at - self.middle)).abs() - self.size).max_elem() < 0.0
    }

    fn corners(&self) -> Vec<Pos2> {
        let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
        signs
            .map(|sign| self.middle + self.turn * (sign * (self.size / 2.0 + Vec2::splat(3.0))))
            .into()
    }
}

impl Labels {
    pub(in crate::gui) fn chosen(&self, frame: &Frame) -> Option<usize> {
        self.chosen
            .filter(|it| it.0 == frame.board && it.1 < frame.notes.viewer.labels().len())
            .map(|it| it.1)
    }

    pub(in crate::gui) fn choose(&mut self, frame: &Frame, nth: Option<usize>) {
        self.chosen = nth.map(|nth| (frame.board, nth));
    }

    /// Paints the labels that are in view. While they are being edited, the chosen one has a frame.
    pub(super) fn paint(&self, board: BoardPainter<'_>, is_editing: bool) -> Vec<Shown> {
        let (frame, canvas, pitch) = (board.frame, board.painter.clip_rect(), board.camera.pitch());
        let labels = if self.are_hidden && !is_editing { &[] } else { frame.notes.viewer.labels() };
        let (chosen, mut shown) = (self.chosen(frame), Vec::<Shown>::new());
        let mut in_view = Vec::new();
        for (nth, label) in labels.iter().enumerate() {
            let (cell, [x, y]) = label.place_on(frame.info.extent, frame.generation);
            let [across, down] = board.camera.lattice().centre(cell);
            let middle = board.place(cell, [across + x, down + y]);
            let distance = f64::from(middle.distance(canvas.center())) / pitch;
            let (opacity, size) =
                (label.opacity(pitch, distance, frame.generation), label.size_at(pitch));
            let is_marked = chosen == Some(nth) && (is_editing || opacity > 0.0);
            // No label is wider than its letters would be if each were a square.
            let reach = (size * label.text.len().min(LONGEST) as f64 / 2.0) as f32;
            if !(is_marked || (opacity > 0.0 && size >= SIZES[0]))
                || !canvas.expand(reach).contains(middle)
            {
                continue;
            }
            in_view.push((nth, (middle, size, if is_marked { 1.0 } else { opacity as f32 })));
        }
        let is_crowded = in_view.len() > CROWD;
        for (nth, look @ (middle, ..)) in in_view {
            if !is_crowded || chosen == Some(nth) || !shown.iter().any(|it| it.crowds(middle)) {
                shown.extend(paint_one(board, &labels[nth], look).map(|it| Shown { nth, ..it }));
            }
        }
        if let Some(it) = shown.iter().find(|it| Some(it.nth) == chosen) {
            board.painter.add(egui::Shape::closed_line(it.corners(), (1.0, theme::DARK.warning)));
        }
        shown
    }

    /// What the label tool does. A new label moves at `velocity`, to stay with a locked camera.
    pub(super) fn edit(
        &mut self,
        board: BoardPainter<'_>,
        shown: &[Shown],
        (response, clicked): (&Response, Option<(Pos2, Point)>),
        velocity: Option<Velocity>,
    ) -> Option<Action> {
        let (frame, labels) = (board.frame, board.frame.notes.viewer.labels());
        let under = |at: Pos2| shown.iter().rfind(|it| it.covers(at)).map(|it| it.nth);
        let cell = |at: Pos2| board.camera.board_from_canvas(at - response.rect.min);
        let command = |edit| Some(SourceCommand::Label(frame.board, edit).into());
        if let Some((at, cell)) = clicked {
            self.choose(frame, under(at).or(Some(labels.len())));
            self.wants_the_keys = true;
            let new = LabelEdit::Add {
                at: cell,
                zoom: board.camera.pitch(),
                velocity,
                text: NEW_LABEL.into(),
            };
            return if under(at).is_none() { command(new) } else { None };
        } else if response.drag_started_by(PointerButton::Primary) {
            let from = response.ctx.input(|input| input.pointer.press_origin())?;
            self.grip = under(from).map(|nth| {
                (nth, labels[nth].place_on(frame.info.extent, frame.generation).0.minus(cell(from)))
            });
            self.choose(frame, under(from));
        } else if !response.dragged_by(PointerButton::Primary) {
            return self.grip.take().map(|_| HistoryCommand::EndGesture.into());
        }
        let (nth, by) = self.grip?;
        let to = cell(response.interact_pointer_pos()?).plus(by);
        if labels.get(nth)?.place_on(frame.info.extent, frame.generation).0 == to {
            None
        } else {
            command(LabelEdit::Move(nth, to))
        }
    }
}

fn paint_one(
    board: BoardPainter<'_>,
    label: &Label,
    (middle, size, opacity): (Pos2, f64, f32),
) -> Option<Shown> {
    // Each size has letters of its own in the font's texture, so a zoom goes through only a few.
    let size = ((size.clamp(SIZES[0], SIZES[1]).log2() * 8.0).round() / 8.0).exp2().round() as f32;
    let mut job = LayoutJob::simple(
        words_of(label, board.frame),
        FontId::proportional(size),
        Color32::PLACEHOLDER,
        f32::INFINITY,
    );
    job.halign = [Align::Min, Align::Center, Align::Max][(2.0 * label.style.alignment) as usize];
    let (words, turn) =
        (board.painter.layout_job(job), Rot2::from_angle(label.style.angle.to_radians() as f32));
    let shown = Shown { nth: 0, middle, size: words.size(), turn };
    Some(()).filter(|()| {
        egui::Rect::from_points(&shown.corners()).intersects(board.painter.clip_rect())
    })?;
    let corner = middle - turn * words.rect.center().to_vec2();
    let shadow = label
        .style
        .has_a_shadow
        .then_some((Vec2::splat((size / 24.0).floor().min(2.0) + 1.0), Color32::BLACK));
    for (by, colour) in shadow.into_iter().chain([(Vec2::ZERO, theme::colour(label.style.colour))])
    {
        let text = TextShape::new(corner + by, words.clone(), colour.gamma_multiply(opacity));
        board.painter.add(text.with_angle(turn.angle()));
    }
    Some(shown)
}

/// A label's words, with the figures that `#G` and `#P` stand for.
fn words_of(label: &Label, frame: &Frame) -> String {
    let words = &label.text[..label.text.floor_char_boundary(LONGEST)];
    if !words.contains('#') {
        return words.into();
    }
    let population = frame.series.first().and_then(Series::count).unwrap_or_default();
    let filled = |part: &str| {
        part.replace("#G", &frame.generation.to_string()).replace("#P", &population.to_string())
    };
    Vec::from_iter(words.split("##").map(filled)).join("#")
}

impl Canvas {
    /// Chooses a label, and brings it to the middle at the zoom that it is meant for.
    pub(in crate::gui) fn show_label(&mut self, frame: &Frame, nth: usize) {
        if let Some(label) = frame.notes.viewer.labels().get(nth) {
            self.steer(frame, |camera| {
                camera.look_at(label.place_on(frame.info.extent, frame.generation).0, label.zoom)
            });
            self.labels.choose(frame, Some(nth));
            self.labels.are_hidden = false;
        }
    }
}
