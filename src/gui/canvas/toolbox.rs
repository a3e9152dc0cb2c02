//! The tool in hand, the selection and the floating cells, and what the pointer does with them.

use std::collections::HashMap;

use crate::gui::action::Action;
use casimulator_core::base::{Name, Point, Rect, State};
use casimulator_core::interface::{NumberInfo, Pencil};
use casimulator_workbench::{
    BoardId, Brush, Command, DocumentId, Editing, Frame, Ink, OnSelection, Placing, Report,
    Snapped, Taken, Tint,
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
    /// A click follows a creature, and a drag moves the view.
    Follow,
    /// A click adds a label, and a drag moves one.
    Label,
    /// A click fixes a cell for the pattern that is to be found.
    Fix,
}

impl Tool {
    /// Whether the Draw tab has this tool.
    pub(in crate::gui) fn is_for_drawing(self) -> bool {
        !matches!(self, Self::Follow | Self::Label | Self::Fix)
    }
}

/// What the user has chosen to draw with, under one rule.
#[derive(Clone, Debug)]
pub(in crate::gui) struct Pen {
    /// The state to paint. With `None`, a click toggles.
    pub(in crate::gui) state: Option<State>,
    /// One of the cells' numbers and a value for it, which is painted in place of any state.
    pub(in crate::gui) number: Option<(Name, f64)>,
    /// Whether a number fades towards the rim of the brush.
    pub(in crate::gui) is_soft: bool,
    /// What the pen does to the cells' contents, in place of painting.
    pub(in crate::gui) force: Option<Ink>,
    /// The name of a state to pick, as soon as the board's text has made it.
    pub(in crate::gui) awaited: Option<String>,
    /// The state that was last seen picked, and its name then. A change of text can move it.
    known_as: Option<(State, String)>,
    /// The palette's heading that is open, and the state that was picked when it was last shown.
    pub(in crate::gui) heading: (Name, Option<State>),
    pub(in crate::gui) width: u32,
    pub(in crate::gui) tint: Tint,
}

impl Pen {
    pub(in crate::gui) fn pick(&mut self, state: State) {
        (self.state, self.number, self.force, self.awaited) = (Some(state), None, None, None);
    }

    /// Keeps the pen on its state as a text adds, moves and removes states.
    fn follow_the_text(&mut self, frame: &Frame) {
        let states = &frame.info.states;
        let named =
            |name: &String| states.iter().position(|it| it.name == *name).map(|it| it as State);
        if let Some(state) = self.awaited.as_ref().and_then(named) {
            self.pick(state);
        } else if let Some((_, name)) = self.known_as.as_ref().filter(|it| self.state == Some(it.0))
        {
            self.state = named(name).or(self.state);
        }
        if self.state.is_some_and(|state| frame.info.check_state(state).is_err()) {
            self.state = (frame.info.ui.pencil == Pencil::Pours).then_some(1);
        }
        let name_of = |state: State| Some((state, states.get(usize::from(state))?.name.clone()));
        self.known_as = self.state.and_then(name_of);
    }

    /// The force or the number that the pen applies in place of a state, if any.
    fn stateless_ink(&self, frame: &Frame) -> Option<Ink> {
        let place = |name: &Name| frame.info.numbers.iter().position(|it| it.name == *name);
        let ink = if self.is_soft { Ink::SoftNumber } else { Ink::Number };
        let number = self.number.as_ref().and_then(|(name, value)| Some(ink(place(name)?, *value)));
        self.force.or(number)
    }

    /// The brush of a random fill or an inversion, which never paints empty cells.
    pub(in crate::gui) fn for_scattering(&self, frame: &Frame) -> Brush {
        let ink = self.stateless_ink(frame).unwrap_or(Ink::Chosen(self.state.unwrap_or(1).max(1)));
        Brush { ink, width: 1, tint: self.tint }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Drag {
    #[default]
    None,
    /// The button was pressed on the canvas, but the pointer is not yet over the board.
    Waiting,
    Stroke(Point),
    /// Moves the view. If a pencil is panning, `click` is drawn should the pointer not move.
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
    /// Moves the cells in hand, or the selection, which the first move lifts.
    Move {
        grip: Point,
    },
}

#[derive(Default)]
pub(in crate::gui) struct Toolbox {
    pub(in crate::gui) tool: Tool,
    /// The pen for each rule.
    pens: HashMap<String, Pen>,
    /// The document's selection, or a newer one that the workbench has not been told of yet.
    selection: Option<(BoardId, Rect)>,
    selection_sent: Option<(BoardId, Rect)>,
    pub(in crate::gui) held: Option<Held>,
    pub(in crate::gui) look_ahead: LookAhead,
    /// `held` and `look_ahead` as they were last sent to the workbench.
    held_sent: Option<(DocumentId, Placing, u32)>,
    pub(super) drag: Drag,
}

/// Cells that float until they are put down.
pub(in crate::gui) struct Held {
    pub(in crate::gui) placing: Placing,
    /// Whether the cells follow the pointer, as a paste does until a key moves it.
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
    pub(in crate::gui) fn of(source: Taken) -> Self {
        let follows_the_pointer = matches!(source, Taken::Clip(_));
        Self { placing: Placing { snaps: true, ..Placing::of(source) }, follows_the_pointer }
    }

    /// Leaves a part where it has snapped to, for the user to adjust by hand.
    pub(in crate::gui) fn stop_snapping(&mut self, frame: &Frame) {
        if let Some(snapped) = self.snapped(frame) {
            (self.placing, self.follows_the_pointer) =
                (Placing { clears: Vec::new(), ..snapped.placing.clone() }, false);
        }
    }

    pub(in crate::gui) fn snapped<'a>(&self, frame: &'a Frame) -> Option<&'a Snapped> {
        frame.floating.as_ref()?.snapped.as_ref().filter(|_| self.placing.snaps)
    }

    pub(in crate::gui) fn nudge(&mut self, by: Point) {
        let middle = &mut self.placing.middle;
        *middle = Point::new(middle.x.saturating_add(by.x), middle.y.saturating_add(by.y));
        self.follows_the_pointer = false;
    }

    /// Steps the floating cells forwards or back. Only periodic cells can go before their start.
    pub(in crate::gui) fn step(&mut self, by: i64, frame: &Frame) {
        self.stop_snapping(frame);
        let steps = &mut self.placing.shaping.steps;
        let has_no_past = frame.floating.as_ref().is_some_and(|it| it.has_no_past);
        *steps = if has_no_past { (*steps).max(0) } else { *steps } + by;
    }

    /// Moves the cells to the pointer. If that is off the canvas, they only keep in view.
    pub(super) fn follow(&mut self, pointer: Option<Point>, camera: super::camera::Camera) {
        if self.follows_the_pointer {
            let seen = Some(self.placing.middle).filter(|&it| camera.visible().contains(it));
            self.placing.middle = pointer.or(seen).unwrap_or(camera.middle());
        }
    }

    /// The box of the floating cells, once the workbench has turned and stepped them.
    pub(super) fn place(&self, frame: &Frame) -> Option<Rect> {
        let placing = self.snapped(frame).map_or(&self.placing, |it| &it.placing);
        Some(placing.place_of(&frame.floating.as_ref()?.clip, &frame.info, frame.generation))
    }
}

impl Toolbox {
    pub(in crate::gui) fn take_new_floating(&mut self, frame: &Frame) -> Option<Command> {
        let now =
            self.held.as_ref().map(|it| (frame.document, it.placing.clone(), self.look_ahead.0));
        let is_new = std::mem::replace(&mut self.held_sent, now.clone()) != now;
        is_new.then(|| Command::Editor(frame.board, Editing::Float(now.map(|it| (it.1, it.2)))))
    }

    /// Lets go of a lifted selection, which is only an area and means nothing on another board.
    pub(in crate::gui) fn drop_what_was_lifted(&mut self) -> Option<Placing> {
        self.held.take_if(|it| it.placing.lifted_from().is_some()).map(|it| it.placing)
    }

    pub(in crate::gui) fn pen(&mut self, frame: &Frame) -> &mut Pen {
        let ui = frame.info.ui;
        let usual = Pen {
            state: (ui.pencil == Pencil::Pours).then_some(1),
            number: None,
            is_soft: false,
            force: None,
            awaited: None,
            known_as: None,
            heading: Default::default(),
            width: ui.pencil_width,
            tint: Tint::Rainbow,
        };
        let pen = self.pens.entry(frame.info.rule.clone()).or_insert(usual);
        pen.follow_the_text(frame);
        pen.number.take_if(|(name, _)| frame.info.numbers.iter().all(|it| it.name != *name));
        if frame.info.states.len() == 1 && pen.number.is_none() {
            let mut numbers = frame.info.numbers.iter();
            pen.number = numbers.find(|it| it.shown_between.is_some()).map(NumberInfo::usual_paint);
        }
        pen
    }

    pub(in crate::gui) fn selection(&self, frame: &Frame) -> Option<Rect> {
        let selection = self.selection.filter(|&(board, _)| {
            board == frame.board && matches!(self.tool, Tool::Select | Tool::Fix)
        });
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
        is_new.then(|| Command::Editor(frame.board, Editing::Select(self.selection.map(|it| it.1))))
    }

    pub(in crate::gui) fn select(&mut self, frame: &Frame, area: Rect) {
        let area = area.intersection(frame.info.extent.rect());
        self.selection = (!area.is_empty()).then_some((frame.board, area));
    }

    pub(in crate::gui) fn on_selection(
        &mut self,
        frame: &Frame,
        what: OnSelection,
    ) -> Option<Action> {
        let note = |text: &str| Some(Action::Tell(Report::Note(text.into())));
        let editing = match (what, self.selection(frame), &mut self.held) {
            (OnSelection::Turn(way), _, Some(held)) => {
                // Snapping would turn a part straight back. A flip only changes its hand.
                if way.swaps_sides() {
                    held.stop_snapping(frame);
                }
                held.placing.shaping.turns.push(way);
                return None;
            }
            (_, _, Some(_)) => {
                return note(
                    "Put the floating cells down first, with Enter, or cancel them with Esc.",
                );
            }
            (OnSelection::Scatter(_, _, brush) | OnSelection::Invert(brush), ..)
                if brush.ink.is_a_force() =>
            {
                return note("This brush fills nothing. Pick a material first.");
            }
            (OnSelection::Copy, None, _) => Editing::CopyAll,
            (_, area, _) => Editing::On(area?, what),
        };
        Some(Command::Editor(frame.board, editing).into())
    }

    pub(in crate::gui) fn let_go(&mut self) {
        if self.held.take().is_none() {
            self.selection = None;
        }
    }

    /// The edit that puts the floating cells down. Cells that do not fit stay in hand.
    pub(in crate::gui) fn put_down(&mut self, frame: &Frame) -> Option<Editing> {
        let placing = self.held.as_ref()?.placing.clone();
        self.held.take_if(|_| {
            frame
                .floating
                .as_ref()
                .is_none_or(|it| placing.fits(&it.clip, &frame.info, frame.generation))
        });
        Some(Editing::PutDown(placing))
    }

    /// Whether a drag moves the view, as with the hand or a pencil too fine to see at this pitch.
    pub(super) fn pans(&mut self, frame: &Frame, pitch: f64) -> bool {
        let is_unseen = self.tool == Tool::Pencil && f64::from(self.pen(frame).width) * pitch < 0.5;
        self.held.is_none() && (matches!(self.tool, Tool::Hand | Tool::Follow) || is_unseen)
    }

    /// Forgets the drag and the selection, since another document has come into view.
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
            return (is_on_board || !held.follows_the_pointer).then(|| self.put_down(frame))?;
        }
        let brush = self.brush(frame, cell);
        let pans = self.pans(frame, pitch);
        self.drag = match (self.tool, self.selection(frame)) {
            (Tool::Hand | Tool::Follow, _) => Drag::Pan { click: None },
            (Tool::Label | Tool::Fix, _) => Drag::None,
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
                let lifted = self.selection(frame).map(|area| Held::of(Taken::Board(area)));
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

    /// The brush for a press on `cell`. A fine pencil empties a cell that has the pen's state.
    fn brush(&mut self, frame: &Frame, cell: Point) -> Brush {
        let (picture, pen) = (&frame.picture, self.pen(frame).clone());
        let Pen { state, width, tint, .. } = pen;
        let index = picture.index_of(cell).filter(|_| picture.shrink() == 0);
        let toggles =
            self.tool == Tool::Pencil && width == 1 && frame.info.ui.pencil == Pencil::Toggles;
        let ink = match (state, index.map(|index| picture.texels()[index].state)) {
            _ if let Some(ink) = pen.stateless_ink(frame) => ink,
            (Some(state), seen) => {
                Ink::Chosen(if toggles && seen == Some(state) { 0 } else { state })
            }
            (None, Some(seen)) => Ink::After(seen),
            (None, None) => Ink::Next,
        };
        Brush { ink, width, tint }
    }
}
