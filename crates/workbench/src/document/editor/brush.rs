//! The brush: what it paints, and the stroke that it is in.

use casimulator_core::base::random::Random;
use casimulator_core::base::{Colour, Error, Point, State};
use casimulator_core::interface::Pencil;

use super::soft::Coat;
use super::{shapes, tiles};
use crate::Context;
use crate::document::board::Board;
use crate::document::history::Change;
use crate::document::player::Player;

/// The speed at which poured cells leave the brush, in cells a step.
const POURING: Point = Point::new(0, 4);

/// What the user draws with.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    /// What the brush gives the cells.
    pub ink: Ink,
    /// The brush's width in cells.
    pub width: u32,
    /// The colour for a state that takes one.
    pub tint: Tint,
}

/// What a brush gives the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// The state after the one that the user saw, which a running board may since have changed.
    After(State),
    /// The state after the cell's own, when the view is too far out to show single cells.
    Next,
    /// This state.
    Chosen(State),
    /// Sets one of the automaton's numbers, given by its index, to this value.
    Number(usize, f64),
    /// Like `Number`, but a stroke or a line fades towards its rim.
    SoftNumber(usize, f64),
    /// Pushes loose cells with this velocity, until the stroke's direction sets another.
    Wind(Point),
    /// Warms the cells by so many degrees at each dab, or cools them.
    Warmth(i32),
    /// Carries what is under the brush this far. A stroke sets the way at each of its moves.
    Drag(Point),
}

impl Ink {
    /// A wind that blows upwards.
    pub const WIND: Self = Self::Wind(Point::new(0, -6));

    /// A brush that holds what is under it.
    pub const DRAG: Self = Self::Drag(Point::new(0, 0));

    /// Whether the ink acts on what is in the cells, and paints nothing.
    pub fn is_a_force(self) -> bool {
        matches!(self, Self::Wind(_) | Self::Warmth(_) | Self::Drag(_))
    }

    /// Turns a wind to blow along the line and slightly upwards, and a drag to follow it.
    fn along(self, from: Point, to: Point) -> Self {
        let [right, down] = [to.x as f64 - from.x as f64, to.y as f64 - from.y as f64];
        let part = |of: f64| (6.0 * of / right.hypot(down)).round() as i64;
        match self {
            Self::Wind(_) if from != to => Self::Wind(Point::new(part(right), part(down) - 2)),
            Self::Drag(_) => Self::Drag(to.minus(from)),
            _ => self,
        }
    }

    /// Resolves an ink that toggles to one state. A click cycles through the states that are
    /// counted by name, or else toggles between 0 and 1.
    fn at(self, cell: Point, board: &Board) -> Self {
        let info = board.automaton.info();
        let last = info.counted().map(|it| usize::from(it.0)).max().unwrap_or(1);
        let states = info.states.len().min(last + 1);
        let after = |state: State| if usize::from(state) + 1 < states { state + 1 } else { 0 };
        match self {
            Self::After(seen) => Self::Chosen(after(seen)),
            Self::Next => Self::Chosen(after(board.automaton.cell(cell))),
            settled => settled,
        }
    }
}

/// The colour that a brush gives to a state that takes one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tint {
    /// The state's own colour.
    #[default]
    Own,
    /// This colour.
    Chosen(Colour),
    /// A hue that turns slowly as it is painted.
    Rainbow,
}

#[derive(Default)]
pub(super) struct Painter {
    /// The brush and its last cell. The ink is settled at the first cell, so a stroke that crosses
    /// itself erases nothing.
    pub(super) stroke: Option<(Brush, Point)>,
    /// The rainbow's hue, from 0 to 1.
    hue: f32,
    coat: Coat,
}

/// The cells that a brush covers on a line. A drag takes only what lies at its start.
fn cells_along(from: Point, to: Point, brush: Brush, board: &Board) -> Result<Vec<Point>, Error> {
    let to = if matches!(brush.ink, Ink::Drag(_)) { from } else { to };
    match board.automaton.info().lattice {
        lattice if lattice.has_squares() => shapes::line(from, to, brush.width),
        lattice => tiles::line(from, to, brush.width, lattice),
    }
}

impl Painter {
    pub(super) fn begin_stroke(
        &mut self,
        at: Point,
        brush: Brush,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Result<Vec<Change>, Error> {
        (self.stroke, self.coat) = (None, Coat::default());
        let brush = Brush { ink: brush.ink.at(at, board), ..brush };
        let dab = self.dab([at, at], brush, board, player, context)?;
        self.stroke = Some((brush, at));
        Ok(dab)
    }

    /// Draws on to a new cell, or else once more where the brush is.
    pub(super) fn extend_stroke(
        &mut self,
        to: Option<Point>,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Result<Vec<Change>, Error> {
        let Some((brush, from)) = self.stroke else { return Ok(Vec::new()) };
        let to = to.unwrap_or(from);
        let brush = Brush { ink: brush.ink.along(from, to), ..brush };
        self.stroke = Some((brush, to));
        self.dab([from, to], brush, board, player, context)
    }

    pub(super) fn line(
        &mut self,
        from: Point,
        to: Point,
        brush: Brush,
        board: &Board,
    ) -> Result<Vec<Change>, Error> {
        let brush = Brush { ink: brush.ink.along(from, to), ..brush };
        self.coat = Coat::default();
        Ok(self.paint_along(cells_along(from, to, brush, board)?, [from, to], brush, board))
    }

    fn paint_along(
        &mut self,
        cells: Vec<Point>,
        line: [Point; 2],
        brush: Brush,
        board: &Board,
    ) -> Vec<Change> {
        let Ink::SoftNumber(nth, value) = brush.ink else {
            return self.paint(cells, brush, line[0], board);
        };
        Vec::from_iter(self.coat.paint(
            &cells,
            (line, brush.width),
            (nth, value),
            &*board.automaton,
        ))
    }

    fn dab(
        &mut self,
        [from, to]: [Point; 2],
        brush: Brush,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Result<Vec<Change>, Error> {
        let (mut cells, automaton) = (cells_along(from, to, brush, board)?, &board.automaton);
        let mut push = None;
        if let Ink::Chosen(state) = brush.ink
            && let Some(poured) = automaton.info().states.get(usize::from(state))
            && automaton.info().ui.pencil == Pencil::Pours
        {
            let gives_way = |old: State| old != state && poured.pours_over.contains(old);
            cells.retain(|&at| gives_way(automaton.cell(at)));
            // A click gives a whole lump, but a stream with no air in it would stack up to a tower.
            let (streams, is_first) =
                (poured.falls && player.is_pouring(board), self.stroke.is_none());
            let one_in = poured.pours_one_in.max(if streams && !is_first { 6 } else { 1 }) as usize;
            if one_in > 1 {
                let mut random = Random::new(context.seeds.bits());
                // A click paints at least one cell.
                let first = cells.get(cells.len() / 2).copied().filter(|_| is_first);
                cells.retain(|&at| Some(at) == first || random.below(one_in) == 0);
            }
            cells.shrink_to_fit();
            push = (streams && !cells.is_empty()).then(|| Change::Push(cells.clone(), POURING));
        }
        Ok(self.paint_along(cells, [from, to], brush, board).into_iter().chain(push).collect())
    }

    /// The changes that paint `cells`. An ink that toggles takes its state from the `first` cell.
    pub(super) fn paint(
        &mut self,
        cells: Vec<Point>,
        brush: Brush,
        first: Point,
        board: &Board,
    ) -> Vec<Change> {
        let info = board.automaton.info();
        let change = match brush.ink.at(first, board) {
            _ if cells.is_empty() => None,
            Ink::Number(nth, value) | Ink::SoftNumber(nth, value) => {
                info.numbers.get(nth).map(|it| Change::Number(cells, it.name.clone(), value))
            }
            Ink::Wind(speed) => Some(Change::Push(cells, speed)),
            Ink::Warmth(degrees) => Some(Change::Warm(cells, degrees)),
            Ink::Drag(by) => Some(Change::Drag(cells, by)),
            Ink::Chosen(state) => {
                let takes_colour =
                    info.states.get(usize::from(state)).is_some_and(|it| it.takes_colour);
                Some(Change::Paint(
                    cells,
                    state,
                    takes_colour.then(|| self.colour(brush.tint)).flatten(),
                ))
            }
            Ink::After(_) | Ink::Next => None,
        };
        Vec::from_iter(change)
    }

    fn colour(&mut self, tint: Tint) -> Option<Colour> {
        match tint {
            Tint::Own => None,
            Tint::Chosen(colour) => Some(colour),
            Tint::Rainbow => {
                // The hue goes round once in about fifteen seconds of pouring.
                self.hue = (self.hue + 1.0 / 900.0).fract();
                Some(Colour::of_hue(self.hue))
            }
        }
    }
}
