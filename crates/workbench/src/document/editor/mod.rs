//! The editor: the stroke, the selection and the floating paste. It turns each edit into changes
//! that only paint cells, and so suits every automaton.

mod arranging;
mod brush;
mod clip;
mod conversion;
mod floating;
mod numbers;
mod overlay;
mod shapes;
mod snapping;
mod soft;
mod tiles;

pub use brush::{Brush, Ink, Tint};
pub use clip::{Clip, Newcomers};
pub use floating::{Floating, Forecast, Placing, Shaping, Taken};
pub use overlay::Mode;
pub use shapes::Symmetry;
pub use snapping::Snapped;

use casimulator_core::base::{Error, Orientation, Point, Rect, Size};

use self::brush::Painter;
use self::floating::{Trial, put_down};
use self::overlay::Target;
use super::board::Board;
use super::history::Change;
use super::player::Player;
use crate::{Context, Report};

/// A command for the editor.
#[derive(Clone, Debug)]
pub enum Editing {
    /// Puts the brush down on a cell.
    BeginStroke(Point, Brush),
    /// Draws on to another cell, with no gaps.
    ExtendStroke(Point),
    /// Lifts the brush.
    EndStroke,
    /// Draws a line from one cell to another.
    Line(Point, Point, Brush),
    /// Draws the outline of a box between two corners.
    Rectangle(Point, Point, Brush),
    /// Fills the region around a cell.
    Fill(Point, Brush),
    /// Selects a box, or nothing.
    Select(Option<Rect>),
    /// Does something to the cells in a box.
    On(Rect, OnSelection),
    /// Copies the whole board.
    CopyAll,
    /// Says what is about to be put down, and how many generations to look ahead.
    Float(Option<(Placing, u32)>),
    /// Puts floating cells on the board. Their box becomes the selection.
    PutDown(Placing),
}

/// What can be done to a selection.
#[derive(Clone, Copy, Debug)]
pub enum OnSelection {
    /// Copies the selection. [`Report::Copied`] answers this.
    Copy,
    /// Copies and erases the selection.
    Cut,
    /// Copies the selection for the library. [`Report::Stamp`] answers this.
    Keep,
    /// Empties the selection.
    Erase,
    /// Empties everything outside the selection.
    ClearOutside,
    /// Turns or flips the selection.
    Turn(Orientation),
    /// Moves the selection's cells by so many to the right and down.
    Shift(Point),
    /// Repeats the selection, to so many copies across and down.
    Tile(Size),
    /// Empties the selection's live cells, and paints its empty ones.
    Invert(Brush),
    /// Advances the selection one step, as if it were alone.
    Step,
    /// Shrinks the selection to the box around its live cells.
    Shrink,
    /// Fills the selection at random, at a density from 0 to 1.
    Scatter(f64, Symmetry, Brush),
}

impl Editing {
    /// The name of this edit's undo step, or `None` if it makes none.
    pub(super) fn name(&self) -> Option<&'static str> {
        Some(match self {
            Self::BeginStroke(..) => "the stroke",
            Self::Line(..) => "the line",
            Self::Rectangle(..) => "the rectangle",
            Self::Fill(..) => "the fill",
            Self::PutDown(placing) => placing.lifted_from().map_or("the paste", |_| "the move"),
            Self::On(_, OnSelection::Cut) => "the cut",
            Self::On(_, OnSelection::Erase) => "the erasing",
            Self::On(_, OnSelection::ClearOutside) => "the clearing outside",
            Self::On(_, OnSelection::Turn(_)) => "the turn",
            Self::On(_, OnSelection::Shift(_)) => "the shift",
            Self::On(_, OnSelection::Tile(_)) => "the tiling",
            Self::On(_, OnSelection::Invert(_)) => "the inversion",
            Self::On(_, OnSelection::Step) => "the step of the selection",
            Self::On(_, OnSelection::Shrink) => "the shrinking",
            Self::On(_, OnSelection::Scatter(..)) => "the random fill",
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(crate) struct Editor {
    pub(crate) selection: Option<Rect>,
    pub(crate) trial: Trial,
    painter: Painter,
}

impl Editor {
    /// Returns the changes that the board is to get.
    pub(super) fn apply(
        &mut self,
        editing: Editing,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Result<Vec<Change>, Error> {
        let (painter, automaton) = (&mut self.painter, &*board.automaton);
        match editing {
            Editing::BeginStroke(at, brush) => {
                return painter.begin_stroke(at, brush, board, player, context);
            }
            Editing::ExtendStroke(to) => {
                return painter.extend_stroke(Some(to), board, player, context);
            }
            Editing::EndStroke => self.end_stroke(),
            Editing::Line(from, to, brush) => return painter.line(from, to, brush, board),
            Editing::Rectangle(from, to, brush) => {
                let cells = shapes::rectangle(
                    Rect::around([from, to]).intersection(Rect::PLANE),
                    brush.width,
                )?;
                return Ok(painter.paint(cells, brush, from, board));
            }
            Editing::Fill(at, brush) => {
                return Ok(painter.paint(shapes::flood(automaton, at)?, brush, at, board));
            }
            Editing::Select(area) => self.selection = area,
            Editing::On(area, what) => {
                return self.on_selection(area, what, board, player, context);
            }
            Editing::CopyAll => {
                return self.on_selection(
                    automaton.area(),
                    OnSelection::Copy,
                    board,
                    player,
                    context,
                );
            }
            Editing::Float(wanted) => self.trial.wanted = wanted,
            Editing::PutDown(placing) => {
                let placing = self
                    .trial
                    .snapped(&placing, Target { board, context }, player)
                    .map_or(placing, |it| it.placing);
                return Ok(self.select_what_moved(put_down(&placing, board, context)?));
            }
        }
        Ok(Vec::new())
    }

    fn on_selection(
        &mut self,
        area: Rect,
        what: OnSelection,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Result<Vec<Change>, Error> {
        let automaton = &*board.automaton;
        let erase_cells =
            |context: &Context| Target { board, context }.erasure(&automaton.tree_in(area)?);
        let erasure = |context: &Context| {
            let numbers = numbers::erasure(automaton, area, Rect::default())?;
            Ok(erase_cells(context)?.into_iter().chain(numbers).collect())
        };
        match what {
            OnSelection::Copy | OnSelection::Cut => {
                let (clip, text) = Clip::copy(automaton, area)?;
                context.reports.push(Report::Copied(text, clip.into()));
                if let OnSelection::Cut = what {
                    return erasure(context);
                }
            }
            OnSelection::Keep => {
                let (clip, text) = Clip::copy(automaton, area)?;
                if clip.cells.population() == 0 {
                    let cause = "a stamp keeps only states, and there are only numbers here";
                    return Err(Error::Invalid(cause.into()));
                }
                context.reports.push(Report::Stamp(text))
            }
            OnSelection::Erase => return erasure(context),
            OnSelection::ClearOutside => {
                let all = automaton.to_pattern()?.cells;
                let mut changes =
                    Target { board, context }.erasure(&all.without(&all.cut_to(area)?)?)?;
                changes.extend(numbers::erasure(automaton, automaton.area(), area)?);
                return Ok(changes);
            }
            OnSelection::Turn(way) => {
                return Ok(self.select_what_moved(Target { board, context }.turn(area, way)?));
            }
            OnSelection::Shift(by) => {
                return Ok(self.select_what_moved(Target { board, context }.shift(area, by)?));
            }
            OnSelection::Tile(copies) => {
                return Ok(self.select_what_moved(Target { board, context }.tile(area, copies)?));
            }
            OnSelection::Invert(brush) => {
                let empty = shapes::all_of(area)?.filter(|&at| automaton.cell(at) == 0).collect();
                let paint = self.painter.paint(empty, brush, area.corner(), board);
                return Ok(erase_cells(context)?.into_iter().chain(paint).collect());
            }
            OnSelection::Step => {
                let mut placing = Placing::of(Taken::Board(area));
                placing.shaping.steps = player.step_size().try_into().unwrap_or(i64::MAX);
                return Ok(self.select_what_moved(put_down(&placing, board, context)?));
            }
            OnSelection::Shrink => {
                let live = automaton
                    .tree_in(area)?
                    .bounding_box()
                    .union(numbers::bounding_box(&numbers::lift(automaton, area)?));
                self.selection = Some(if live.is_empty() { area } else { live });
            }
            OnSelection::Scatter(density, symmetry, brush) => {
                let (lattice, seed) = (automaton.info().lattice, context.seeds.bits());
                let cells = match lattice.has_squares() {
                    true => shapes::scatter(area, density, symmetry, seed)?,
                    false => tiles::scatter(area, density, symmetry, seed, lattice)?,
                };
                let paint = self.painter.paint(cells, brush, Point::default(), board);
                return Ok(erase_cells(context)?.into_iter().chain(paint).collect());
            }
        }
        Ok(Vec::new())
    }

    fn select_what_moved(&mut self, (changes, place): (Vec<Change>, Rect)) -> Vec<Change> {
        self.selection = Some(place).filter(|it| !it.is_empty());
        changes
    }

    /// A brush that is held still pours at every step.
    pub(super) fn pour(
        &mut self,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Result<Vec<Change>, Error> {
        match player.is_pouring(board) {
            true => self.painter.extend_stroke(None, board, player, context),
            false => Ok(Vec::new()),
        }
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.painter.stroke.is_some()
    }

    pub(super) fn end_stroke(&mut self) {
        self.painter.stroke = None;
    }
}
