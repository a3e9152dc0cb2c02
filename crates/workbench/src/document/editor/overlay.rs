//! The changes that put a clip on the board, or take cells off it.

use std::ops::Range;

use indexmap::IndexMap;

use super::shapes::{MOST_CELLS, too_many};
use super::{Clip, numbers};
use crate::Context;
use crate::document::board::Board;
use crate::document::history::Change;
use casimulator_core::base::cells::Cells;
use casimulator_core::base::{Colour, Error, Point, Rect};
use casimulator_core::interface::{CellularAutomaton, Parameter, Pattern, Value};

/// What becomes of the cells under a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The board's cells stay where the clip is empty.
    #[default]
    Or,
    /// The clip's whole box replaces the board's cells.
    Copy,
    /// A cell that is alive in both the clip and the board becomes empty.
    Xor,
    /// Within the clip's box, only the board's cells under its live cells stay.
    And,
}

/// The shifts that bring each part of a span onto a side that wraps.
fn shifts(span: Range<i64>, girth: Option<i64>) -> Result<Vec<i64>, Error> {
    const MOST_ROUNDS: u64 = 16;
    let Some(girth) = girth else { return Ok(vec![0]) };
    let [first, last] = [span.start, span.end.saturating_sub(1)].map(|it| it.div_euclid(girth));
    if last.abs_diff(first) > MOST_ROUNDS {
        return Err(Error::Limit(format!(
            "these cells would go round the board more than {MOST_ROUNDS} times"
        )));
    }
    Ok((first..=last).map(|round| round.saturating_mul(-girth)).collect())
}

/// A board that is being edited. It only works out changes, and makes none.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub(super) board: &'a Board,
    pub(super) context: &'a Context,
}

impl Target<'_> {
    /// The changes that erase `source` and put `clip` at `place`, wrapping where the edges do.
    pub(super) fn overlay(
        &self,
        clip: &Clip,
        place: Rect,
        mode: Mode,
        source: Option<Rect>,
    ) -> Result<Vec<Change>, Error> {
        let (automaton, extent) = (&*self.board.automaton, self.board.automaton.info().extent);
        let lifted = automaton.tree_in(source.unwrap_or_default())?;
        let (covered, [width, height]) = (clip.covering(place), extent.girths());
        let across = shifts(covered.left..covered.right(), width)?;
        let down = shifts(covered.top..covered.bottom(), height)?;
        let corners = across.iter().flat_map(|&x| {
            down.iter().map(move |&y| {
                Point::new(place.left.saturating_add(x), place.top.saturating_add(y))
            })
        });
        let places: Vec<_> = corners
            .map(|it| place.moved_to(it))
            .filter(|&it| !clip.covering(it).intersection(extent.rect()).is_empty())
            .collect();
        let (mut erased, mut painted) = (lifted.clone(), Cells::empty());
        for &place in &places {
            let piece =
                clip.cells.moved(place.left.into(), place.top.into())?.cut_to(extent.rect())?;
            let under = |area| automaton.tree_in(area)?.without(&lifted);
            let (gone, new) = match mode {
                Mode::Or => (Cells::empty(), piece),
                Mode::Copy => (under(place)?, piece),
                Mode::Xor => {
                    let under = under(piece.bounding_box())?;
                    (under.within(&piece)?, piece.without(&under)?)
                }
                Mode::And => (under(place)?.without(&piece)?, Cells::empty()),
            };
            (erased, painted) = (erased.under(&gone)?, painted.under(&new)?);
        }
        let in_clip = |at: Point| {
            places
                .iter()
                .map(move |it| Point::new(at.x.wrapping_sub(it.left), at.y.wrapping_sub(it.top)))
        };
        let tint = |at: Point| in_clip(at).find_map(|it| clip.tints.get(&it)).copied();
        let text = clip.newcomers.as_ref().filter(|_| mode != Mode::And).map(|it| it.text.clone());
        let mut changes = Vec::from_iter(
            text.map(|it| Change::Parameter(Parameter::RULE.into(), Value::RuleFile(it))),
        );
        changes.extend(self.repainting(&erased, &painted, tint)?);
        changes.extend(self.numbers_of(clip, &places, mode, source)?);
        let is_at_home = clip.rule.as_ref() == Some(&automaton.info().rule)
            && clip.rule_file == automaton.rule_file();
        if is_at_home && !clip.private_states.is_empty() {
            let cells = painted.listed(Rect::PLANE, MOST_CELLS).ok_or_else(too_many)?.into_iter();
            let held = |at| {
                let mut bytes = in_clip(at).find_map(|it| clip.private_states.get(&it))?.clone();
                clip.turns.iter().for_each(|&way| automaton.turn_private_state(&mut bytes, way));
                Some((at, bytes))
            };
            changes.push(Change::Restore(cells.filter_map(|it| held(it.0)).collect()));
        }
        Ok(changes)
    }

    /// The changes that make the numbers blank in `source`, and put the clip's at each place. They
    /// go by name, so that they can be pasted under another rule.
    fn numbers_of(
        &self,
        clip: &Clip,
        places: &[Rect],
        mode: Mode,
        source: Option<Rect>,
    ) -> Result<Vec<Change>, Error> {
        let automaton = &*self.board.automaton;
        let replaced = places.iter().filter(|_| mode == Mode::Copy && !clip.numbers.is_empty());
        let mut changes = Vec::new();
        for &area in source.iter().chain(replaced) {
            changes.extend(numbers::erasure(automaton, area, Rect::default())?);
        }
        for place in places.iter().filter(|_| mode != Mode::And) {
            let to = |at: Point| {
                Point::new(at.x.saturating_add(place.left), at.y.saturating_add(place.top))
            };
            let known = numbers::moved(&clip.numbers, to).into_iter();
            let known =
                known.filter(|it| automaton.info().numbers.iter().any(|own| own.name == it.0));
            changes.extend(known.map(|(name, cells)| Change::Numbers(cells, name)));
        }
        Ok(changes)
    }

    pub(super) fn reopened(&self, pattern: &Pattern) -> Result<Box<dyn CellularAutomaton>, Error> {
        Ok(self.board.setup(self.context).open(pattern)?.automaton)
    }

    pub(super) fn erasure(&self, cells: &Cells) -> Result<Vec<Change>, Error> {
        self.repainting(cells, &Cells::empty(), |_| None)
    }

    /// The changes that erase some cells and paint others. For many cells, the board is rebuilt
    /// from its tree instead, if that loses nothing.
    fn repainting(
        &self,
        erased: &Cells,
        painted: &Cells,
        tint: impl Fn(Point) -> Option<Colour>,
    ) -> Result<Vec<Change>, Error> {
        let automaton = &self.board.automaton;
        if erased.population() + painted.population() > MOST_CELLS as u128 / 16
            && automaton.info().capabilities.is_decided_by_states()
        {
            let board = automaton.to_pattern()?;
            let board = Pattern { cells: board.cells.without(erased)?.under(painted)?, ..board };
            return Ok(vec![Change::Board(
                self.context.meter.snapshot_of(&*self.reopened(&board)?),
            )]);
        }
        let listed = |cells: &Cells| cells.listed(Rect::PLANE, MOST_CELLS).ok_or_else(too_many);
        let mut inks = IndexMap::from([(
            (0, None),
            Vec::from_iter(listed(erased)?.into_iter().map(|it| it.0)),
        )]);
        for (at, state) in listed(painted)? {
            inks.entry((state, tint(at))).or_default().push(at);
        }
        Ok(inks
            .into_iter()
            .map(|((state, tint), cells)| Change::Paint(cells, state, tint))
            .collect())
    }
}
