//! The tool in hand, the selection and the clipboard, and what the pointer does with them.

use std::collections::HashMap;

use crate::automaton::{NumberInfo, Pencil};
use crate::base::{Orientation, Point, Rect, State};
use crate::gui::action::Action;
use crate::workbench::{
    BoardId, Brush, Command, DocumentId, Editing, Frame, Ink, Placing, Report, Source, Symmetry,
    Tint,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::gui) enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Fill,
    Select,
    Hand,
}

/// What is done to the selection, or to the cells in hand.
#[derive(Clone, Copy, Debug)]
pub(in crate::gui) enum SelectionAction {
    SelectAll,
    LetGo,
    Copy,
    Cut,
    /// As a stamp in the library.
    Keep,
    Erase,
    Turn(Orientation),
    /// Alone. Only the cells in hand go back.
    Step(i64),
    ClearOutside,
    Shrink,
    PutDown,
    /// At a density from 0 to 1.
    Scatter(f64, Symmetry),
}

/// What the user has chosen to draw with, under one rule.
#[derive(Clone, Copy, Debug)]
pub(in crate::gui) struct Pen {
    /// Without one, a click toggles.
    pub(in crate::gui) state: Option<State>,
    /// One of the cells' numbers and a value for it, which is painted in place of any state.
    pub(in crate::gui) number: Option<(&'static str, f64)>,
    /// It blows, and paints nothing.
    pub(in crate::gui) is_wind: bool,
    pub(in crate::gui) width: u32,
    pub(in crate::gui) tint: Tint,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Drag {
    #[default]
    None,
    /// Pressed on the canvas, but not yet over the board.
    Waiting,
    Stroke(Point),
    /// Of the view. Where the pencil stands in for the hand, a click that goes nowhere still draws.
    Pan {
        click: Option<(Point, Brush)>,
    },
    Figure {
        from: Point,
        to: Point,
        brush: Brush,
    },
    Select {
        from: Point,
    },
    /// Of the cells in hand, or of the selection, which the first move lifts.
    Move {
        grip: Point,
    },
}

#[derive(Default)]
pub(in crate::gui) struct Toolbox {
    pub(in crate::gui) tool: Tool,
    /// By rule.
    pens: HashMap<String, Pen>,
    /// The document's, or a newer one that it has not heard of yet.
    selection: Option<(BoardId, Rect)>,
    selection_sent: Option<(BoardId, Rect)>,
    pub(in crate::gui) held: Option<Held>,
    pub(in crate::gui) look_ahead: LookAhead,
    /// What the workbench was last told of those two.
    held_sent: Option<(DocumentId, Placing, u32)>,
    pub(super) drag: Drag,
}

/// Cells that float until they are put down.
pub(in crate::gui) struct Held {
    pub(in crate::gui) placing: Placing,
    /// A paste does, until a key moves it.
    pub(in crate::gui) follows_the_pointer: bool,
}

/// The generations to look ahead.
pub(in crate::gui) struct LookAhead(pub(in crate::gui) u32);

impl Default for LookAhead {
    fn default() -> Self {
        Self(120)
    }
}

impl Held {
    pub(in crate::gui) fn nudge(&mut self, by: Point) {
        let middle = &mut self.placing.middle;
        *middle = Point::new(middle.x.saturating_add(by.x), middle.y.saturating_add(by.y));
        self.follows_the_pointer = false;
    }

    /// While the pointer is off the canvas it stays where it is, if it can be seen there.
    pub(super) fn follow(&mut self, pointer: Option<Point>, camera: super::camera::Camera) {
        if self.follows_the_pointer {
            let seen = Some(self.placing.middle).filter(|&it| camera.visible().contains(it));
            self.placing.middle =
                pointer.or(seen).unwrap_or(camera.board_from_canvas(camera.canvas() / 2.0));
        }
    }

    /// Once the workbench has shaped it.
    pub(super) fn place(&self, frame: &Frame) -> Option<Rect> {
        Some(self.placing.place_of(&frame.floating.as_ref()?.clip, &frame.info, frame.generation))
    }
}

impl Toolbox {
    pub(in crate::gui) fn take_new_floating(&mut self, frame: &Frame) -> Option<Command> {
        let now =
            self.held.as_ref().map(|it| (frame.document, it.placing.clone(), self.look_ahead.0));
        let is_new = std::mem::replace(&mut self.held_sent, now.clone()) != now;
        is_new.then(|| Command::Float(now.map(|it| (it.1, it.2))))
    }

    /// A selection that has been lifted is only a place on its own board.
    pub(in crate::gui) fn drop_what_was_lifted(&mut self) -> Option<Placing> {
        self.held.take_if(|it| it.placing.lifted_from().is_some()).map(|it| it.placing)
    }

    pub(in crate::gui) fn pen(&mut self, frame: &Frame) -> &mut Pen {
        let ui = frame.info.ui;
        let usual = Pen {
            state: (ui.pencil == Pencil::Pours).then_some(1),
            number: None,
            is_wind: false,
            width: ui.pencil_width,
            tint: Tint::Rainbow,
        };
        let pen = self.pens.entry(frame.info.rule.clone()).or_insert(usual);
        // A model's text may have changed under it.
        pen.state.take_if(|&mut state| frame.info.check_state(state).is_err());
        pen.number.take_if(|&mut (name, _)| frame.info.numbers.iter().all(|it| it.name != name));
        if frame.info.states.len() == 1 && pen.number.is_none() {
            let mut numbers = frame.info.numbers.iter();
            pen.number = numbers.find(|it| it.shown_between.is_some()).map(NumberInfo::usual_paint);
        }
        pen
    }

    pub(in crate::gui) fn selection(&self, frame: &Frame) -> Option<Rect> {
        let selection =
            self.selection.filter(|&(board, _)| board == frame.board && self.tool == Tool::Select);
        selection.map(|(_, area)| area)
    }

    pub(in crate::gui) fn adopt_selection(&mut self, frame: &Frame) {
        if self.selection == self.selection_sent {
            self.selection = frame.selection.map(|area| (frame.board, area));
            self.selection_sent = self.selection;
        }
    }

    pub(in crate::gui) fn take_new_selection(&mut self, frame: &Frame) -> Option<Command> {
        let is_new = std::mem::replace(&mut self.selection_sent, self.selection) != self.selection;
        is_new.then(|| Command::Select(frame.board, self.selection.map(|(_, area)| area)))
    }

    pub(in crate::gui) fn select(&mut self, frame: &Frame, area: Rect) {
        let area = area.intersection(frame.info.extent.rect());
        self.selection = (!area.is_empty()).then_some((frame.board, area));
    }

    pub(in crate::gui) fn handle(
        &mut self,
        frame: &Frame,
        handling: SelectionAction,
    ) -> Vec<Action> {
        let edit = |editing| Action::Send(Command::Edit(frame.board, editing));
        match (handling, self.selection(frame)) {
            (SelectionAction::SelectAll, _) => {
                self.tool = Tool::Select;
                self.select(frame, frame.area);
            }
            (SelectionAction::LetGo, _) if self.held.is_some() => self.held = None,
            (SelectionAction::LetGo, _) => self.selection = None,
            (SelectionAction::Turn(way), _) if let Some(held) = &mut self.held => {
                held.placing.shaping.turns.push(way)
            }
            (SelectionAction::Step(by), _) if let Some(held) = &mut self.held => {
                let steps = &mut held.placing.shaping.steps;
                *steps = if frame.floating.as_ref().is_some_and(|it| it.has_no_past) {
                    (*steps).max(0)
                } else {
                    *steps
                } + by;
            }
            (SelectionAction::PutDown, _) => {
                return Vec::from_iter(
                    self.held.take().map(|it| edit(Editing::PutDown(it.placing))),
                );
            }
            (SelectionAction::Copy | SelectionAction::Cut | SelectionAction::Erase, _)
                if self.held.is_some() =>
            {
                // They are meant for the cells in hand, which first have to be somewhere.
                let note =
                    "Put the floating cells down first, with Enter, or cancel them with Esc.";
                return vec![Action::Tell(Report::Note(note.into()))];
            }
            (SelectionAction::Copy, area) => return vec![edit(Editing::Copy(area))],
            (_, None) | (SelectionAction::Step(..0), _) => {}
            (SelectionAction::Step(_), Some(area)) => return vec![edit(Editing::Step(area))],
            (SelectionAction::ClearOutside, Some(area)) => {
                return vec![edit(Editing::ClearOutside(area))];
            }
            (SelectionAction::Shrink, Some(area)) => return vec![edit(Editing::Shrink(area))],
            (SelectionAction::Cut, Some(area)) => {
                return vec![edit(Editing::Cut(area))];
            }
            (SelectionAction::Keep, Some(area)) => return vec![edit(Editing::Keep(area))],
            (SelectionAction::Erase, Some(area)) => return vec![edit(Editing::Erase(area))],
            (SelectionAction::Scatter(..), _) if self.pen(frame).is_wind => {
                return vec![Action::Tell(Report::Note(
                    "Wind fills nothing. Pick a material first.".into(),
                ))];
            }
            (SelectionAction::Scatter(density, symmetry), Some(area)) => {
                let Pen { state, number, tint, .. } = *self.pen(frame);
                let ink = number
                    .map_or(Ink::Chosen(state.unwrap_or(1).max(1)), |it| Ink::Number(it.0, it.1));
                let brush = Brush { ink, width: 1, tint };
                return vec![edit(Editing::Scatter(area, density, symmetry, brush))];
            }
            (SelectionAction::Turn(way), Some(area)) => {
                return vec![edit(Editing::Turn(area, way))];
            }
        }
        Vec::new()
    }

    /// Whether a drag moves the view: with the hand, or with a pencil too fine to be seen at this pitch.
    pub(super) fn pans(&mut self, frame: &Frame, pitch: f64) -> bool {
        let is_unseen = self.tool == Tool::Pencil && f64::from(self.pen(frame).width) * pitch < 0.5;
        self.held.is_none() && (self.tool == Tool::Hand || is_unseen)
    }

    /// The document in view has changed.
    pub(in crate::gui) fn leave_the_board(&mut self) {
        self.drag = Drag::None;
        self.selection = None;
        self.selection_sent = None;
        self.drop_what_was_lifted();
    }

    pub(super) fn press(&mut self, frame: &Frame, cell: Point, pitch: f64) -> Option<Editing> {
        let is_on_board = frame.info.extent.rect().contains(cell);
        if let Some(held) = &mut self.held {
            let covered = held
                .place(frame)
                .zip(frame.floating.as_ref())
                .map(|(place, it)| it.clip.covering(place));
            if held.follows_the_pointer {
                held.placing.middle = cell;
            } else if covered.is_some_and(|it| it.contains(cell)) {
                self.drag = Drag::Move { grip: cell };
                return None;
            }
            return self
                .held
                .take_if(|it| is_on_board || !it.follows_the_pointer)
                .map(|it| Editing::PutDown(it.placing));
        }
        let brush = self.brush(frame, cell);
        let pans = self.pans(frame, pitch);
        self.drag = match (self.tool, self.selection(frame)) {
            (Tool::Hand, _) => Drag::Pan { click: None },
            _ if pans => Drag::Pan { click: is_on_board.then_some((cell, brush)) },
            (Tool::Select, Some(from)) if from.contains(cell) => Drag::Move { grip: cell },
            (Tool::Select, _) => {
                self.selection = None;
                Drag::Select { from: cell }
            }
            (Tool::Line | Tool::Rectangle, _) => Drag::Figure { from: cell, to: cell, brush },
            (Tool::Pencil, _) if is_on_board => Drag::Stroke(cell),
            (Tool::Pencil, _) => Drag::Waiting,
            (Tool::Fill, _) => return is_on_board.then_some(Editing::Fill(cell, brush)),
        };
        matches!(self.drag, Drag::Stroke(_)).then_some(Editing::BeginStroke(cell, brush))
    }

    pub(super) fn drag_to(&mut self, frame: &Frame, cell: Point, pitch: f64) -> Option<Editing> {
        match &mut self.drag {
            Drag::Waiting => return self.press(frame, cell, pitch),
            Drag::Stroke(last) => {
                return (std::mem::replace(last, cell) != cell)
                    .then_some(Editing::ExtendStroke(cell));
            }
            Drag::Figure { to, .. } => *to = cell,
            &mut Drag::Select { from } if from != cell || self.selection.is_some() => {
                self.select(frame, Rect::around([from, cell]));
            }
            Drag::Move { grip } if *grip != cell => {
                let from = std::mem::replace(grip, cell);
                let lifted = self.selection(frame).map(|area| Held {
                    placing: Placing::of(Source::Board(area)),
                    follows_the_pointer: false,
                });
                self.held = self.held.take().or(lifted);
                self.held.as_mut()?.nudge(Point::new(
                    cell.x.saturating_sub(from.x),
                    cell.y.saturating_sub(from.y),
                ));
            }
            Drag::None | Drag::Pan { .. } | Drag::Select { .. } | Drag::Move { .. } => {}
        }
        None
    }

    pub(super) fn release(&mut self) -> Option<Editing> {
        match std::mem::take(&mut self.drag) {
            Drag::Stroke(_) => Some(Editing::EndStroke),
            Drag::Pan { click } => click.map(|(cell, brush)| Editing::Line(cell, cell, brush)),
            Drag::Figure { from, to, brush } if self.tool == Tool::Line => {
                Some(Editing::Line(from, to, brush))
            }
            Drag::Figure { from, to, brush } => Some(Editing::Rectangle(from, to, brush)),
            _ => None,
        }
    }

    /// A click of a fine pencil on a cell of its own state empties the cell, so it still toggles.
    fn brush(&mut self, frame: &Frame, cell: Point) -> Brush {
        let (picture, Pen { state, number, is_wind, width, tint }) =
            (&frame.picture, *self.pen(frame));
        let index = picture.index_of(cell).filter(|_| picture.shrink() == 0);
        let toggles =
            self.tool == Tool::Pencil && width == 1 && frame.info.ui.pencil == Pencil::Toggles;
        let ink = match (state, index.map(|index| picture.texels()[index].state)) {
            _ if is_wind => Ink::WIND,
            _ if let Some((name, value)) = number => Ink::Number(name, value),
            (Some(state), seen) => {
                Ink::Chosen(if toggles && seen == Some(state) { 0 } else { state })
            }
            (None, Some(seen)) => Ink::After(seen),
            (None, None) => Ink::Next,
        };
        Brush { ink, width, tint }
    }
}
