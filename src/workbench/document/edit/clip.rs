//! Cells that have been lifted off a board, or read from the clipboard, to be put down elsewhere.

use indexmap::IndexMap;

use super::shapes::{MOST_CELLS, too_many};
use crate::automaton::{CellularAutomaton, Format, Pattern, RuleSources, RuleText};
use crate::base::cells::Cells;
use crate::base::{Colour, Error, Extent, Orientation, Point, Progress, Rect, State, limits};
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
        Ok(Self { width: area.width, height: area.height, cells, rule, rule_file })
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
        let alone = Pattern {
            cells,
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
