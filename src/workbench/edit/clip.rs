//! Cells that have been lifted off a board, or read from the clipboard, to be put down elsewhere.

use indexmap::IndexMap;

use super::shapes::{MOST_CELLS, too_many};
use crate::automaton::{CellularAutomaton, Format, Pattern, RuleText};
use crate::base::cells::Cells;
use crate::base::{Colour, Error, Extent, Orientation, Point, Rect, State, limits};
use crate::workbench::past::Change;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clip {
    pub(crate) width: u64,
    pub(crate) height: u64,
    /// The live cells, from the corner.
    pub(crate) cells: Vec<(Point, State, Option<Colour>)>,
    /// The rule that its source named, if any.
    pub(crate) rule: Option<String>,
    pub(crate) rule_file: Option<RuleText>,
}

impl Clip {
    /// The cells within `area`.
    pub(super) fn lift(automaton: &dyn CellularAutomaton, area: Rect) -> Result<Self, Error> {
        Self::cut(&automaton.to_pattern()?, area, |at| automaton.tint(at))
    }

    /// The same, and as RLE.
    pub(super) fn copy(
        automaton: &dyn CellularAutomaton,
        area: Rect,
    ) -> Result<(Self, String), Error> {
        let board = automaton.to_pattern()?;
        let clip = Self::cut(&board, area, |at| automaton.tint(at))?;
        if clip.cells.is_empty() {
            return Err(Error::Invalid("there are no live cells to copy".into()));
        }
        let cells = Cells::of_list(clip.cells.iter().map(|&(at, state, _)| (at, state)))?;
        let alone =
            Pattern { cells, extent: Extent::Plane, generation: 0, settings: Vec::new(), ..board };
        Ok((clip, as_rle(&alone)?))
    }

    /// Any format that is text will do.
    pub(crate) fn read(text: &str) -> Result<Self, Error> {
        Self::of(&Pattern::read_within("the pasted text", text.as_bytes(), 256 * limits::MIB)?)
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
        Ok(Self { width: area.width, height: area.height, cells, rule, rule_file })
    }

    pub(crate) fn turned(&self, way: Orientation) -> Self {
        let Self { width, height, .. } = *self;
        let turn = |&(at, state, tint): &_| (way.apply(at, width, height), state, tint);
        let (cells, rule) = (self.cells.iter().map(turn).collect(), self.rule.clone());
        let (width, height) = if way.swaps_sides() { (height, width) } else { (width, height) };
        Self { width, height, cells, rule, rule_file: self.rule_file.clone() }
    }

    /// Where it lies with its middle on this cell.
    pub(crate) fn around(&self, middle: Point) -> Rect {
        let start = |middle: i64, side: u64| middle.saturating_sub_unsigned(side / 2);
        Rect::new(
            start(middle.x, self.width),
            start(middle.y, self.height),
            self.width,
            self.height,
        )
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
