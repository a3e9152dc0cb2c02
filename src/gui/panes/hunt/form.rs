//! What the user asks a hunt for, and the controls to say so.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use egui::{Button, DragValue, Ui, emath::Numeric};

use crate::gui::action::Action;
use crate::gui::canvas::{Canvas, Tool};
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{button, choice, inside, quiet, row};
use casimulator_core::base::{Point, Rect};
use casimulator_core::experiments::hunt::{Description, Goal, Symmetry};
use casimulator_workbench::{BoardId, Frame, Quest, Report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Wanted {
    StillLife,
    Oscillator,
    Spaceship,
    Parent,
    Catalyst,
}

pub(super) struct Form {
    pub(super) wanted: Wanted,
    period: u32,
    displacement: Point,
    area: Rect,
    symmetry: Symmetry,
    margin: u32,
    generations: u32,
    /// The board on which the box was last brought into view.
    board: Option<BoardId>,
    /// The box and the fixed cells that were left on each other board.
    elsewhere: HashMap<BoardId, (Rect, Vec<(Point, bool)>)>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            wanted: Wanted::Spaceship,
            period: 3,
            displacement: Point::new(0, -1),
            area: Rect::new(0, 0, 16, 5),
            symmetry: Symmetry::NONE,
            margin: Goal::USUAL_MARGIN,
            generations: 30,
            board: None,
            elsewhere: HashMap::new(),
        }
    }
}

impl Form {
    pub(super) fn quest(&self, frame: &Frame) -> Quest {
        let Self { period, displacement, area, symmetry, .. } = *self;
        let (period, displacement) = match self.wanted {
            Wanted::Parent => return Quest::Parent(frame.selection, self.margin),
            Wanted::Catalyst => return Quest::Catalysts(frame.selection, self.generations),
            Wanted::StillLife => (1, Point::default()),
            Wanted::Oscillator => (period, Point::default()),
            Wanted::Spaceship => (period, displacement),
        };
        Quest::Periodic(Description { period, displacement, area, symmetry })
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        let kinds = [
            (Wanted::StillLife, "Still life"),
            (Wanted::Oscillator, "Oscillator"),
            (Wanted::Spaceship, "Spaceship"),
            (Wanted::Parent, "Parent"),
            (Wanted::Catalyst, "Catalyst"),
        ];
        for (place, (wanted, name)) in
            row(ui, BUTTON_HEIGHT, [1.0, 1.2, 1.25, 0.9, 1.05]).into_iter().zip(kinds)
        {
            let button = Button::new(name)
                .selected(self.wanted == wanted)
                .wrap_mode(egui::TextWrapMode::Extend);
            if ui.place(place, button).clicked() {
                self.wanted = wanted;
            }
        }
        self.bring_the_box_into_view(frame, canvas);
        let subject = if frame.selection.is_some() { "the selection" } else { "the board's cells" };
        let words = match self.wanted {
            Wanted::Catalyst => {
                let [place, _] = row(ui, ROW_HEIGHT, [2.0, 1.0]);
                number(
                    ui,
                    place,
                    "within generations",
                    &mut self.generations,
                    1..=Goal::LONGEST_REACTION,
                );
                canvas.tools.tool =
                    if canvas.tools.tool == Tool::Fix { Tool::Select } else { canvas.tools.tool };
                format!(
                    "Tries the library's still lifes all round {subject}, and lists those that take part and come back whole."
                )
            }
            Wanted::Parent => {
                let [place, _] = row(ui, ROW_HEIGHT, [1.0, 2.0]);
                number(ui, place, "margin", &mut self.margin, 0..=Goal::LONGEST_SIDE as u32 / 2);
                fixing(ui, frame, canvas, actions);
                format!("Looks for cells that turn into exactly {subject}.")
            }
            _ => {
                self.description(ui, frame);
                fixing(ui, frame, canvas, actions);
                "Looks in the white box on the board, which holds every generation.".into()
            }
        };
        ui.label(quiet(words).small());
    }

    /// Gives each board a box and fixed cells of its own. A new board's are in the middle of its view.
    fn bring_the_box_into_view(&mut self, frame: &Frame, canvas: &mut Canvas) {
        let Some(camera) =
            canvas.camera_once_aimed(frame).filter(|_| self.board != Some(frame.board))
        else {
            return;
        };
        let fixed = std::mem::take(&mut canvas.search_box.fixed);
        let by = camera.middle().minus(self.area.middle_cell());
        // A parent's fixed cells belong to the board's own cells, and a description's to its box.
        let moved = fixed.iter().filter(|_| self.wanted != Wanted::Parent);
        let moved = (self.area.moved_by(by), moved.map(|(&at, &it)| (at.plus(by), it)).collect());
        if let Some(left) = self.board.replace(frame.board) {
            self.elsewhere.insert(left, (self.area, Vec::from_iter(fixed)));
        }
        let (area, fixed) = self.elsewhere.remove(&frame.board).unwrap_or(moved);
        (self.area, canvas.search_box.fixed) = (area, fixed.into_iter().collect());
    }

    fn description(&mut self, ui: &mut Ui, frame: &Frame) {
        if self.wanted != Wanted::StillLife {
            let [period, right, down] = row(ui, ROW_HEIGHT, [1.0; 3]);
            let least = if self.wanted == Wanted::Oscillator { 2 } else { 1 };
            number(ui, period, "period", &mut self.period, least..=Description::LONGEST_PERIOD);
            if self.wanted == Wanted::Spaceship {
                let most = i64::from(Description::LONGEST_PERIOD);
                number(ui, right, "moves right", &mut self.displacement.x, -most..=most);
                number(ui, down, "moves down", &mut self.displacement.y, -most..=most);
            }
        }
        let [width, height, take] = row(ui, ROW_HEIGHT, [1.0; 3]);
        number(ui, width, "width", &mut self.area.width, 1..=Description::LONGEST_SIDE);
        number(ui, height, "height", &mut self.area.height, 1..=Description::LONGEST_SIDE);
        if on_the_selection(ui, take, frame, "As selected", "Puts the box where the selection is.")
        {
            self.area = frame.selection.unwrap_or(self.area);
        }
        let [name, list] = row(ui, ROW_HEIGHT, [1.0, 2.05]);
        inside(ui, name).label(quiet("symmetry"));
        let chosen = choice(
            ui,
            list,
            "Symmetry of the pattern",
            &Symmetry::ALL.map(|it| it.name),
            self.symmetry.name,
        );
        self.symmetry = chosen.map_or(self.symmetry, |nth| Symmetry::ALL[nth]);
    }
}

fn number<T: Numeric>(
    ui: &mut Ui,
    place: egui::Rect,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) {
    let (words, field) = place.split_left_right_at_x(place.right() - 44.0);
    inside(ui, words).add(egui::Label::new(quiet(name)).truncate());
    ui.place(field, DragValue::new(value).range(range).speed(0.1))
        .accessible_name(format!("{name} value"));
}

/// A button that needs a selection. Returns whether it was clicked.
fn on_the_selection(ui: &mut Ui, place: egui::Rect, frame: &Frame, label: &str, tip: &str) -> bool {
    let button =
        |ui: &mut Ui| ui.place(place, Button::new(label).wrap_mode(egui::TextWrapMode::Extend));
    let response =
        inside(ui, place).add_enabled(frame.selection.is_some(), button).on_hover_text(tip);
    response
        .on_disabled_hover_text("Select some cells first, with the Draw tab's Select tool.")
        .clicked()
}

/// The buttons that fix cells and free them.
fn fixing(ui: &mut Ui, frame: &Frame, canvas: &mut Canvas, actions: &mut Vec<Action>) {
    let ([tool, take, free], fixed) = (row(ui, ROW_HEIGHT, [1.0; 3]), &mut canvas.search_box.fixed);
    let is_fixing = canvas.tools.tool == Tool::Fix;
    let tip = "Each click on the board then fixes a cell alive (yellow), fixes it dead (red), or frees it.";
    if ui.place(tool, Button::new("Fix cells").selected(is_fixing)).on_hover_text(tip).clicked() {
        actions.push(Action::Tool(if is_fixing { Tool::Select } else { Tool::Fix }));
    }
    if on_the_selection(
        ui,
        take,
        frame,
        "Fix selection",
        "Fixes each selected cell as it is on the board, alive or dead.",
    ) {
        let (area, picture) = (frame.selection.unwrap_or_default(), &frame.picture);
        let is_known = picture.shrink() == 0 && picture.area().encloses(area);
        if is_known && area.width.max(area.height) <= Description::LONGEST_SIDE {
            let is_alive =
                |at| picture.index_of(at).is_some_and(|nth| picture.texels()[nth].state % 2 == 1);
            fixed.extend(area.cells().map(|at| (at, is_alive(at))));
        } else {
            let text = format!(
                "To be fixed, a selection must be all in view, and at most {} cells a side.",
                Description::LONGEST_SIDE
            );
            actions.push(Action::Tell(Report::Warning(text)));
        }
    }
    if button(ui, free, "Free all", "Frees every fixed cell.") {
        fixed.clear();
    }
}
