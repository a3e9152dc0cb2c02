//! Cells that have been lifted off a board, or read from the clipboard, to be put down elsewhere.

use indexmap::IndexMap;

use super::shapes::{MOST_CELLS, too_many};
use crate::automaton::{CellularAutomaton, Format, Pattern, RuleSources, RuleText};
use crate::base::cells::Cells;
use crate::base::{
    Colour, Error, Extent, Generation, Lattice, Orientation, Point, Progress, Rect, State, limits,
};
use crate::workbench::Frame;
use crate::workbench::past::Change;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clip {
    pub(crate) width: u64,
    pub(crate) height: u64,
    /// The live cells, from the corner.
    pub(crate) cells: Vec<(Point, State, Option<Colour>)>,
    /// Where its corner belongs in the lattice, as [`Lattice::phase`] gives it.
    pub(crate) phase: Point,
    /// The rule that its source named, if any.
    pub(crate) rule: Option<String>,
    pub(crate) rule_file: Option<RuleText>,
}

impl Clip {
    /// The cells within `area`, at a cost that goes by the area and not by the board.
    pub(super) fn lift(automaton: &dyn CellularAutomaton, area: Rect) -> Result<Self, Error> {
        let (info, used) = (automaton.info(), area.intersection(automaton.area()));
        if info.extent.size().is_none()
            && used.width.saturating_mul(used.height) > MOST_CELLS as u64
        {
            // On the plane a large area is mostly empty, and the tree passes over that.
            return Self::cut(&automaton.to_pattern()?, area, |at| automaton.tint(at));
        }
        let mut cells = Vec::new();
        for y in used.top..used.bottom() {
            for at in (used.left..used.right()).map(|x| Point::new(x, y)) {
                match automaton.cell(at) {
                    0 => {}
                    _ if cells.len() == MOST_CELLS => return Err(too_many()),
                    state => cells.push((
                        Point::new(at.x - area.left, y - area.top),
                        state,
                        automaton.tint(at),
                    )),
                }
            }
        }
        let (rule, rule_file) = (Some(info.rule.clone()), automaton.rule_file());
        let phase = Lattice::phase(area.corner(), automaton.generation());
        Ok(Self { width: area.width, height: area.height, cells, phase, rule, rule_file })
    }

    /// The same, and as RLE.
    pub(super) fn copy(
        automaton: &dyn CellularAutomaton,
        area: Rect,
    ) -> Result<(Self, String), Error> {
        let clip = Self::lift(automaton, area)?;
        if clip.cells.is_empty() {
            return Err(Error::Invalid("there are no live cells to copy".into()));
        }
        let cells = Cells::of_list(clip.cells.iter().map(|&(at, state, _)| (at, state)))?;
        // The text starts at a place where triangles and blocks lie as they did.
        let corner = automaton.info().lattice.snapped(Point::default(), clip.phase);
        let alone = Pattern {
            cells: cells.moved(corner.x.abs().into(), corner.y.abs().into())?,
            rule: clip.rule.clone(),
            rule_sources: RuleSources {
                embedded: clip.rule_file.clone(),
                ..RuleSources::default()
            },
            states: automaton.info().states.len(),
            ..Pattern::blank()
        };
        Ok((clip, as_rle(&alone)?))
    }

    /// Any format that is text will do.
    pub(crate) fn read(text: &str) -> Result<Self, Error> {
        Self::of(&Pattern::read_within(
            "the pasted text",
            text.as_bytes(),
            256 * limits::MIB,
            &Progress::default(),
        )?)
    }

    pub(crate) fn of(pattern: &Pattern) -> Result<Self, Error> {
        if pattern.population() == 0 {
            return Err(Error::Invalid("there are no live cells to paste".into()));
        }
        let clip = Self::cut(pattern, pattern.cells.bounding_box(), |_| None)?;
        Ok(Self { rule: clip.rule.filter(|_| pattern.source.rule_line.is_some()), ..clip })
    }

    fn cut(
        pattern: &Pattern,
        area: Rect,
        tint: impl Fn(Point) -> Option<Colour>,
    ) -> Result<Self, Error> {
        let cells = pattern.cells.listed(area, MOST_CELLS).ok_or_else(too_many)?.into_iter();
        let from_corner = |at: Point| Point::new(at.x - area.left, at.y - area.top);
        let cells = cells.map(|(at, state)| (from_corner(at), state, tint(at))).collect();
        let (rule, rule_file) = (pattern.rule.clone(), pattern.rule_sources.embedded.clone());
        let phase = Lattice::phase(area.corner(), pattern.generation);
        Ok(Self { width: area.width, height: area.height, cells, phase, rule, rule_file })
    }

    /// On squares it keeps its margins. Otherwise it is the box around its turned cells.
    pub(crate) fn turned(&self, way: Orientation, lattice: Lattice) -> Self {
        let Self { width, height, phase, .. } = *self;
        let (rule, rule_file) = (self.rule.clone(), self.rule_file.clone());
        let turn = |at: Point| lattice.turned(way, Point::new(at.x + phase.x, at.y + phase.y));
        let last = Point::new(width.saturating_sub(1) as i64, height.saturating_sub(1) as i64);
        let area = match lattice.has_squares() || self.cells.is_empty() {
            true => Rect::around([Point::default(), last].map(turn)),
            false => Rect::around(self.cells.iter().map(|it| turn(it.0))),
        };
        let from_corner =
            |at: Point| Point::new(at.x.saturating_sub(area.left), at.y.saturating_sub(area.top));
        let cells = self
            .cells
            .iter()
            .map(|&(at, state, tint)| (from_corner(turn(at)), state, tint))
            .collect();
        Self {
            width: area.width,
            height: area.height,
            cells,
            phase: Lattice::phase(area.corner(), 0),
            rule,
            rule_file,
        }
    }

    /// Where it lies with its middle on this cell, as nearly as the lattice allows.
    pub(crate) fn around(&self, middle: Point, frame: &Frame) -> Rect {
        let start = |middle: i64, side: u64| middle.saturating_sub_unsigned(side / 2);
        let corner = Point::new(start(middle.x, self.width), start(middle.y, self.height));
        self.near(corner, frame.info.lattice, frame.generation)
    }

    /// Where it lies with its corner at this cell, or just before.
    pub(super) fn near(&self, corner: Point, lattice: Lattice, generation: Generation) -> Rect {
        let Point { x, y } = lattice.snapped(corner, Lattice::phase(self.phase, generation));
        Rect::new(x, y, self.width, self.height)
    }

    /// Its empty cells leave the board as it is. On a torus it goes on past an edge.
    pub(super) fn changes(&self, place: Rect, extent: Extent) -> Vec<Change> {
        let mut inks: IndexMap<_, Vec<_>> = IndexMap::new();
        for &(at, state, tint) in &self.cells {
            let at = Point::new(place.left.saturating_add(at.x), place.top.saturating_add(at.y));
            inks.entry((state, tint)).or_default().push(extent.wrapped(at));
        }
        inks.into_iter().map(|((state, tint), cells)| Change::Paint(cells, state, tint)).collect()
    }
}

fn as_rle(pattern: &Pattern) -> Result<String, Error> {
    let mut text = Vec::new();
    pattern.write(&mut text, Format::Rle).map_err(|error| Error::io("the clipboard", &error))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
