//! Cells that have been lifted off a board, or read from the clipboard, to be put down elsewhere.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers;
use super::shapes::{MOST_CELLS, too_many};
use casimulator_core::base::cells::Cells;
use casimulator_core::base::{
    Colour, Error, Extent, Generation, Lattice, Name, Orientation, Point, Progress, Rect, limits,
};
use casimulator_core::interface::{CellularAutomaton, Format, Pattern, RuleSources, RuleText};

/// A box of cells that was copied or lifted off a board, to be put down elsewhere.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The width of the box, in cells.
    pub width: u64,
    /// The height of the box, in cells.
    pub height: u64,
    /// The cells, relative to the box's corner. After a step they may lie outside the box.
    pub cells: Cells,
    /// The colours of the cells that have one of their own.
    pub tints: FxHashMap<Point, Colour>,
    /// What the cells held besides their states. This has a meaning only under the clip's own rule.
    pub private_states: FxHashMap<Point, Box<[u8]>>,
    /// The turns and flips that the directions within the private states have yet to make.
    pub turns: Vec<Orientation>,
    /// Each number of the cells by name, with its value wherever that is not blank.
    pub numbers: Vec<(Name, Vec<(Point, f64)>)>,
    /// Where the box's corner belongs in the lattice, as [`Lattice::phase`] gives it.
    pub phase: Point,
    /// Where the box's corner was on the board that it came from.
    pub origin: Point,
    /// The rule that the clip's board or file named, if any.
    pub rule: Option<String>,
    /// The text of the clip's rule, if the rule has one.
    pub rule_file: Option<RuleText>,
    /// What the board that the clip floats over must add to its text, to have all of its states.
    pub newcomers: Option<Arc<Newcomers>>,
}

/// States that a clip brings to a board.
#[derive(Debug)]
pub struct Newcomers {
    /// The board's text, with their paragraphs at its end.
    pub(super) text: RuleText,
    /// The colour of each state under that text.
    pub colours: Vec<Colour>,
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Clip {
    pub(super) fn lift(automaton: &dyn CellularAutomaton, area: Rect) -> Result<Self, Error> {
        let (cells, info) = (automaton.tree_in(area)?, automaton.info());
        let mut clip = Self::cut(&cells, area, automaton.generation())?;
        if info.capabilities.has_private_state || info.states.iter().any(|it| it.takes_colour) {
            for (at, _) in cells.listed(area, MOST_CELLS).ok_or_else(too_many)? {
                let from_corner = Point::new(at.x - area.left, at.y - area.top);
                clip.tints.extend(automaton.tint(at).map(|it| (from_corner, it)));
                clip.private_states
                    .extend(automaton.private_state_at(at).map(|it| (from_corner, it)));
            }
        }
        let from_corner = |at: Point| Point::new(at.x - area.left, at.y - area.top);
        clip.numbers = numbers::moved(&numbers::lift(automaton, area)?, from_corner);
        Ok(Self { rule: Some(info.rule.clone()), rule_file: automaton.rule_file(), ..clip })
    }

    /// Copies an area as a clip, and as a text that keeps its position and generation. The text is
    /// RLE, or Macrocell for very many cells.
    pub(super) fn copy(
        automaton: &dyn CellularAutomaton,
        area: Rect,
    ) -> Result<(Self, String), Error> {
        let clip = Self::lift(automaton, area)?;
        if clip.filled_box().is_empty() {
            return Err(Error::Invalid("there are no live cells to copy".into()));
        }
        let alone = Pattern {
            generation: automaton.generation(),
            states: automaton.info().states.len(),
            lattice: automaton.info().lattice,
            ..clip.pattern_at(clip.origin)?
        };
        let format =
            if alone.population() > MOST_CELLS as u128 { Format::Macrocell } else { Format::Rle };
        let mut text = Vec::new();
        alone.write(&mut text, format).map_err(|error| Error::io("the clipboard", &error))?;
        Ok((clip, String::from_utf8_lossy(&text).into_owned()))
    }

    /// The clip as a pattern on the plane under its own rule, with its corner at `corner`.
    pub(super) fn pattern_at(&self, corner: Point) -> Result<Pattern, Error> {
        Ok(Pattern {
            cells: self.cells.moved(corner.x.into(), corner.y.into())?,
            rule: self.rule.clone(),
            rule_sources: RuleSources {
                embedded: self.rule_file.clone(),
                ..RuleSources::default()
            },
            ..Pattern::blank()
        })
    }

    /// Reads a clip from text in any format.
    pub fn read(text: &str) -> Result<Self, Error> {
        Self::of(&Pattern::read_within(
            "the pasted text",
            text.as_bytes(),
            256 * limits::MIB,
            &Progress::default(),
        )?)
    }

    /// Makes a clip of the box around a pattern's live cells. An empty pattern is an error.
    pub fn of(pattern: &Pattern) -> Result<Self, Error> {
        if pattern.population() == 0 {
            return Err(Error::Invalid("there are no live cells to paste".into()));
        }
        let clip = Self::cut(&pattern.cells, pattern.cells.bounding_box(), pattern.generation)?;
        let shift = pattern.phase_shift();
        Ok(Self {
            rule: pattern.rule.clone().filter(|_| pattern.source.rule_line.is_some()),
            rule_file: pattern.rule_sources.embedded.clone(),
            phase: Point::new(clip.phase.x ^ shift.x, clip.phase.y ^ shift.y),
            ..clip
        })
    }

    fn cut(cells: &Cells, area: Rect, generation: Generation) -> Result<Self, Error> {
        Ok(Self {
            width: area.width,
            height: area.height,
            cells: cells.moved(-i128::from(area.left), -i128::from(area.top))?,
            tints: FxHashMap::default(),
            private_states: FxHashMap::default(),
            turns: Vec::new(),
            numbers: Vec::new(),
            phase: Lattice::phase(area.corner(), generation),
            origin: area.corner(),
            rule: None,
            rule_file: None,
            newcomers: None,
        })
    }

    /// The clip turned or flipped. It keeps its margins only on a lattice of squares.
    pub(super) fn turned(&self, way: Orientation, lattice: Lattice) -> Result<Self, Error> {
        let Self { width, height, phase, .. } = *self;
        let turn = |at: Point| lattice.turned(way, Point::new(at.x + phase.x, at.y + phase.y));
        let cells = if lattice.has_squares() {
            self.cells.turned(turn)?
        } else {
            let mut cells = self.cells.listed(Rect::PLANE, MOST_CELLS).ok_or_else(too_many)?;
            cells.iter_mut().for_each(|it| it.0 = turn(it.0));
            cells.sort_unstable_by_key(|(at, _)| at.in_reading_order());
            Cells::of_list(cells.into_iter())?
        };
        let last = Point::new(
            width.saturating_sub(1).min(1 << 62) as i64,
            height.saturating_sub(1).min(1 << 62) as i64,
        );
        let numbers = numbers::moved(&self.numbers, turn);
        let filled = cells.bounding_box().union(numbers::bounding_box(&numbers));
        let area = match lattice.has_squares() || filled.is_empty() {
            true => Rect::around([Point::default(), last].map(turn)),
            false => filled,
        };
        let from_corner =
            |at: Point| Point::new(at.x.saturating_sub(area.left), at.y.saturating_sub(area.top));
        Ok(Self {
            tints: self.tints.iter().map(|(&at, &tint)| (from_corner(turn(at)), tint)).collect(),
            private_states: (self.private_states.iter())
                .map(|(&at, bytes)| (from_corner(turn(at)), bytes.clone()))
                .collect(),
            turns: [&self.turns[..], &[way]].concat(),
            numbers: numbers::moved(&numbers, from_corner),
            origin: self.origin,
            rule: self.rule.clone(),
            rule_file: self.rule_file.clone(),
            newcomers: self.newcomers.clone(),
            ..Self::cut(&cells, area, 0)?
        })
    }

    /// The clip's box with its corner at `corner`, or just before where the lattice demands it.
    pub(super) fn near(&self, corner: Point, lattice: Lattice, generation: Generation) -> Rect {
        let Point { x, y } = lattice.snapped(corner, Lattice::phase(self.phase, generation));
        Rect::new(x, y, self.width, self.height)
    }

    /// The box around the cells that are alive or hold a number.
    pub(super) fn filled_box(&self) -> Rect {
        self.cells.bounding_box().union(numbers::bounding_box(&self.numbers))
    }

    /// Whether every live cell gets a place of its own on the board, wrapping where the edges do.
    pub(super) fn fits(&self, place: Rect, extent: Extent) -> bool {
        let (live, whole) = (self.filled_box().moved_by(place.corner()), extent.rect());
        let [across, down] = extent.girths();
        let is_within = |girth: Option<i64>, [from, to]: [i64; 2], [first, last]: [i64; 2]| {
            girth.map_or(from >= first && to <= last, |girth| to.saturating_sub(from) <= girth)
        };
        live.is_empty()
            || (is_within(across, [live.left, live.right()], [whole.left, whole.right()])
                && is_within(down, [live.top, live.bottom()], [whole.top, whole.bottom()]))
    }

    /// How many cells are alive or hold a number.
    pub fn filled_cells(&self) -> u128 {
        let cells = self.numbers.iter().flat_map(|it| &it.1).map(|it| it.0);
        let mut cells: FxHashSet<_> = cells.collect();
        if !cells.is_empty() {
            let live = self.cells.listed(Rect::PLANE, MOST_CELLS).unwrap_or_default();
            live.iter().for_each(|it| _ = cells.remove(&it.0));
        }
        self.cells.population() + cells.len() as u128
    }

    /// The area that the clip covers with its box at `place`, including cells outside the box.
    pub fn covering(&self, place: Rect) -> Rect {
        place.union(self.cells.bounding_box().moved_by(place.corner()))
    }
}
