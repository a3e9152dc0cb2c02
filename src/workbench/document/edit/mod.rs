//! Drawing, and what can be done with a selection. All of it is painting, so it suits every
//! automaton.

mod clip;
mod floating;
mod overlay;
mod shapes;
mod tiles;

pub(crate) use clip::Clip;
pub(super) use floating::Trial;
pub(crate) use floating::{Floating, Placing, Source};
pub(crate) use overlay::Mode;
pub(crate) use shapes::Symmetry;

use self::clip::cells_in;
use super::Document;
use crate::automaton::{Info, Pencil};
use crate::base::random::Random;
use crate::base::{Colour, Error, Orientation, Point, Rect, State};
use crate::workbench::Report;
use crate::workbench::past::Change;

#[derive(Clone, Debug)]
pub(crate) enum Editing {
    BeginStroke(Point, Brush),
    ExtendStroke(Point),
    EndStroke,
    Line(Point, Point, Brush),
    /// Between two corners.
    Rectangle(Point, Point, Brush),
    Fill(Point, Brush),
    Erase(Rect),
    /// At a density from 0 to 1.
    Scatter(Rect, f64, Symmetry, Brush),
    /// Its new box becomes the selection.
    Turn(Rect, Orientation),
    /// A selection, or else everything.
    Copy(Option<Rect>),
    Cut(Rect),
    /// Is answered with [`Report::Stamp`].
    Keep(Rect),
    PutDown(Placing),
    /// By the step size, as if it were alone.
    Step(Rect),
    ClearOutside(Rect),
    /// The selection becomes the box around its live cells.
    Shrink(Rect),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    pub(crate) ink: Ink,
    pub(crate) width: u32,
    pub(crate) tint: Tint,
}

/// The state that is painted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ink {
    /// The state after the one that the user saw, which a running board may since have changed.
    After(State),
    /// The state after the cell's own, when the view is too far out to show single cells.
    Next,
    Chosen(State),
    /// No state, but a value for one of the cells' numbers.
    Number(&'static str, f64),
    /// No state, but a push for what is loose: at this speed, until the stroke shows another way.
    Wind(Point),
}

impl Ink {
    pub(crate) const WIND: Self = Self::Wind(Point::new(0, -6));

    /// Wind blows along the line, and lifts a little.
    fn along(self, from: Point, to: Point) -> Self {
        let [right, down] = [to.x as f64 - from.x as f64, to.y as f64 - from.y as f64];
        let part = |of: f64| (6.0 * of / right.hypot(down)).round() as i64;
        match self {
            Self::Wind(_) if from != to => Self::Wind(Point::new(part(right), part(down) - 2)),
            _ => self,
        }
    }
}

/// What a brush pours leaves it at this speed, in cells a step.
const POURING: Point = Point::new(0, 4);

/// The colour, for a state that takes one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tint {
    #[default]
    Own,
    Chosen(Colour),
    Rainbow,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// Its ink is chosen at the first cell and then kept, so a stroke that crosses itself erases
    /// nothing.
    brush: Brush,
    last: Point,
}

/// What is kept from one event of the pointer to the next.
#[derive(Default)]
pub(super) struct Pointer {
    pub(super) stroke: Option<Stroke>,
    /// The rainbow brush's hue.
    rainbow: f32,
}

impl Document {
    pub(super) fn edit(&mut self, editing: Editing) -> Result<(), Error> {
        let lattice = self.board.automaton.info().lattice;
        let (name, changes) = match editing {
            Editing::BeginStroke(at, brush) => {
                let ink = match brush.ink {
                    Ink::Number(..) | Ink::Wind(_) => brush.ink,
                    ink => Ink::Chosen(self.state_of(ink, at)),
                };
                let brush = Brush { ink, ..brush };
                self.pointer.stroke = None;
                let dab = self.dab(at, at, brush)?;
                self.change_undoably("the stroke", dab)?;
                self.pointer.stroke = Some(Stroke { brush, last: at });
                return Ok(());
            }
            Editing::ExtendStroke(to) => return self.extend_stroke(Some(to)),
            Editing::EndStroke => {
                self.pointer.stroke = None;
                return Ok(());
            }
            Editing::Line(from, to, brush) => {
                let brush = Brush { ink: brush.ink.along(from, to), ..brush };
                ("the line", vec![self.paint(self.line(from, to, brush)?, brush, from)])
            }
            Editing::Rectangle(from, to, brush) => {
                let area = Rect::around([from, to]).intersection(Rect::PLANE);
                (
                    "the rectangle",
                    vec![self.paint(shapes::rectangle(area, brush.width)?, brush, from)],
                )
            }
            Editing::Fill(at, brush) => (
                "the fill",
                vec![self.paint(shapes::flood(&*self.board.automaton, at)?, brush, at)],
            ),
            Editing::Erase(area) => ("the erasing", self.erasure_of(area)?),
            Editing::Scatter(area, density, symmetry, brush) => {
                let cells = match lattice.has_squares() {
                    true => shapes::scatter(area, density, symmetry, self.seeds.bits())?,
                    false => tiles::scatter(area, density, symmetry, self.seeds.bits(), lattice)?,
                };
                let paint = self.paint(cells, brush, Point::default());
                ("the random fill", self.erasure_of(area)?.into_iter().chain([paint]).collect())
            }
            Editing::Turn(area, way) => return self.turn(area, way),
            Editing::Copy(area) => {
                return self.copy(area.unwrap_or_else(|| self.board.automaton.area()));
            }
            Editing::Keep(area) => {
                let (_, text) = Clip::copy(&*self.board.automaton, area)?;
                self.reports.push(Report::Stamp(text));
                return Ok(());
            }
            Editing::Cut(area) => {
                ("the cut", self.copy(area).and_then(|()| self.erasure_of(area))?)
            }
            Editing::PutDown(placing) => {
                return self
                    .put_down(&placing, placing.lifted_from().map_or("the paste", |_| "the move"));
            }
            Editing::Step(area) => {
                let mut placing = Placing::of(Source::Board(area));
                placing.shaping.steps = self.step_size().try_into().unwrap_or(i64::MAX);
                return self.put_down(&placing, "the step of the selection");
            }
            Editing::ClearOutside(area) => {
                let all = self.board.automaton.to_pattern()?.cells;
                ("the clearing outside", self.erasure(&all.without(&all.cut_to(area)?)?)?)
            }
            Editing::Shrink(area) => {
                let live = cells_in(&*self.board.automaton, area)?.bounding_box();
                return self.undoably("the shrinking", |board| {
                    board.about.selection = Some(if live.is_empty() { area } else { live });
                    Ok(())
                });
            }
        };
        self.change_undoably(name, changes)
    }

    fn turn(&mut self, area: Rect, way: Orientation) -> Result<(), Error> {
        let (clip, automaton) = (Clip::lift(&*self.board.automaton, area)?, &self.board.automaton);
        let Info { extent, lattice, .. } = *automaton.info();
        let turned = clip.turned(way, lattice)?;
        // A step back to a fitting place can leave the board, so the places one further on are tried too.
        let place = |by: i64| {
            let middle = area.middle(turned.width, turned.height).pushed_into(extent.rect())?;
            let corner = Point::new(middle.left + by % 2, middle.top + by / 2);
            Some(turned.near(corner, lattice, automaton.generation()))
                .filter(|&it| extent.rect().encloses(it))
        };
        let place = (0..4).find_map(place);
        let place = place.ok_or_else(|| {
            Error::Invalid("turned, the selection would not fit on the board".into())
        })?;
        self.change_undoably("the turn", self.overlay(&turned, place, Mode::Or, Some(area))?)?;
        self.board.about.selection = Some(place);
        Ok(())
    }

    fn line(&self, from: Point, to: Point, brush: Brush) -> Result<Vec<Point>, Error> {
        match self.board.automaton.info().lattice {
            lattice if lattice.has_squares() => shapes::line(from, to, brush.width),
            lattice => tiles::line(from, to, brush.width, lattice),
        }
    }

    /// To a new cell, or else where it is, which is how a held brush pours.
    pub(super) fn extend_stroke(&mut self, to: Option<Point>) -> Result<(), Error> {
        let Some(stroke) = &mut self.pointer.stroke else {
            return Ok(());
        };
        let to = to.unwrap_or(stroke.last);
        let from = std::mem::replace(&mut stroke.last, to);
        stroke.brush.ink = stroke.brush.ink.along(from, to);
        let brush = stroke.brush;
        match self.dab(from, to, brush)? {
            dab if matches!(&dab[0], Change::Paint(cells, ..) if cells.is_empty()) => Ok(()),
            dab => self.board.change(dab, true),
        }
    }

    fn dab(&mut self, from: Point, to: Point, brush: Brush) -> Result<Vec<Change>, Error> {
        let (mut cells, automaton) = (self.line(from, to, brush)?, &self.board.automaton);
        let mut push = None;
        if let Ink::Chosen(state) = brush.ink
            && let Some(poured) = automaton.info().states.get(usize::from(state))
            && automaton.info().ui.pencil == Pencil::Pours
        {
            let gives_way =
                |old: State| old != state && poured.pours_over.unbounded_shr(old.into()) & 1 == 1;
            cells.retain(|&at| gives_way(automaton.cell(at)));
            // A click gives a whole lump, but a stream with no air in it would stack up to a tower.
            let (streams, is_first) =
                (poured.falls && self.is_pouring(), self.pointer.stroke.is_none());
            let one_in = poured.pours_one_in.max(if streams && !is_first { 6 } else { 1 }) as usize;
            if one_in > 1 {
                let mut random = Random::new(self.seeds.bits());
                // A click gives at least one.
                let first = cells.get(cells.len() / 2).copied().filter(|_| is_first);
                cells.retain(|&at| Some(at) == first || random.below(one_in) == 0);
            }
            cells.shrink_to_fit();
            push = streams.then(|| Change::Push(cells.clone(), POURING));
        }
        Ok([self.paint(cells, brush, from)].into_iter().chain(push).collect())
    }

    fn paint(&mut self, cells: Vec<Point>, brush: Brush, first: Point) -> Change {
        match brush.ink {
            Ink::Number(name, value) => return Change::Number(cells, name, value),
            Ink::Wind(speed) => return Change::Push(cells, speed),
            _ => {}
        }
        let state = self.state_of(brush.ink, first);
        let states = &self.board.automaton.info().states;
        let tint = match brush.tint {
            _ if states.get(usize::from(state)).is_none_or(|info| !info.takes_colour) => None,
            Tint::Own => None,
            Tint::Chosen(colour) => Some(colour),
            Tint::Rainbow => {
                // About fifteen seconds of pouring go once round.
                self.pointer.rainbow = (self.pointer.rainbow + 1.0 / 900.0).fract();
                Some(Colour::of_hue(self.pointer.rainbow))
            }
        };
        Change::Paint(cells, state, tint)
    }

    /// A click goes through the states that are counted by name, and otherwise toggles.
    fn state_of(&self, ink: Ink, at: Point) -> State {
        let info = self.board.automaton.info();
        let last = info.counted().map(|it| usize::from(it.0)).max().unwrap_or(1);
        let states = info.states.len().min(last + 1);
        let after = |state: State| if usize::from(state) + 1 < states { state + 1 } else { 0 };
        match ink {
            Ink::After(seen) => after(seen),
            Ink::Chosen(state) => state,
            Ink::Next | Ink::Number(..) | Ink::Wind(_) => after(self.board.automaton.cell(at)),
        }
    }

    fn copy(&mut self, area: Rect) -> Result<(), Error> {
        let (clip, text) = Clip::copy(&*self.board.automaton, area)?;
        self.reports.push(Report::Copied(text, clip.into()));
        Ok(())
    }

    fn erasure_of(&self, area: Rect) -> Result<Vec<Change>, Error> {
        self.erasure(&cells_in(&*self.board.automaton, area)?)
    }
}
