//! Names the clumps of a soup's ash, and remembers them. It steps lists of cells by the rule's
//! table, which for a few dozen cells is far quicker than setting up a board.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::parts;
use crate::automaton::SoupRule;
use crate::base::Point;
use crate::base::random::Random;
use crate::study::identify::Cycle;
use crate::study::identify::ash::Object;
use crate::study::identify::code::{self, Spellings};
use crate::study::identify::test_board::{Cell, LARGEST_SIDE, corner, from_corner};

/// So many cells of clumps are remembered, which keeps the memory level.
const MOST_KNOWN_CELLS: usize = 1 << 18;

pub(super) struct Known {
    object: Object,
    /// Of each of its parts that would do the same alone.
    pub(super) codes: Vec<Rc<str>>,
}

impl AsRef<Object> for Known {
    fn as_ref(&self) -> &Object {
        &self.object
    }
}

pub(super) struct Classifier<'a> {
    rule: &'a dyn SoupRule,
    /// For each of the lattice's symmetries, whether the rule has it too.
    symmetries: Vec<bool>,
    /// Or the longest period that was tried in vain.
    known: FxHashMap<Vec<Cell>, Result<Rc<Known>, u32>>,
    known_cells: usize,
}

impl<'a> Classifier<'a> {
    pub(super) fn new(rule: &'a dyn SoupRule) -> Self {
        let mut random = Random::new(1);
        // It holds every three by three square several times.
        let soup: Vec<_> = (0..80 * 80)
            .map(|it| (Point::new(it % 80, it / 80), 1))
            .filter(|_| random.chance(0.5))
            .collect();
        let (lattice, after) = (rule.lattice(), step(rule, &soup));
        let symmetries = lattice.symmetries().map(|image| {
            let turned = |cells: &[Cell]| {
                Vec::from_iter(cells.iter().map(|&(at, state)| (image(at), state)))
            };
            from_corner(&step(rule, &turned(&soup)), lattice)
                == from_corner(&turned(&after), lattice)
        });
        Self { rule, symmetries: symmetries.collect(), known: FxHashMap::default(), known_cells: 0 }
    }

    /// The cells are in reading order, and counted from their corner.
    pub(super) fn examine(&mut self, cells: &[Cell], longest: u32) -> Option<Rc<Known>> {
        match self.known.get(cells) {
            Some(Ok(known)) => return Some(known.clone()),
            Some(&Err(tried)) if tried >= longest => return None,
            _ => {}
        }
        let known = self
            .object_of(cells, longest)
            .map(|object| Rc::new(Known { codes: self.codes_of(&object), object }));
        if self.known_cells > MOST_KNOWN_CELLS {
            self.known.clear();
            self.known_cells = 0;
        }
        self.known_cells +=
            known.as_ref().map_or(cells.len(), |it| it.object.phases.iter().map(Vec::len).sum());
        self.known.insert(cells.to_vec(), known.clone().ok_or(longest));
        known
    }

    fn object_of(&self, cells: &[Cell], longest: u32) -> Option<Object> {
        let (lattice, mut phases) = (self.rule.lattice(), vec![cells.to_vec()]);
        for period in 1..=longest {
            let next = step(self.rule, phases.last()?);
            if next.is_empty() || next.len() > 8 * cells.len() + 200 {
                return None;
            } else if next.len() == cells.len() && from_corner(&next, lattice) == cells {
                return Some(Object::new(
                    Cycle { period, displacement: corner(&next, lattice), lattice },
                    phases,
                ));
            } else if phases.iter().rev().take(2).any(|it| *it == next) {
                // It has become something else, which stays.
                return None;
            }
            phases.push(next);
        }
        None
    }

    fn codes_of(&mut self, object: &Object) -> Vec<Rc<str>> {
        let (lattice, period) = (self.rule.lattice(), object.cycle.period);
        let parts = parts::split(object, self.rule);
        let known = parts.iter().map(|part| self.examine(&from_corner(part, lattice), period));
        if let Some(known) = known.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) {
            return known.iter().flat_map(|it| it.codes.iter().cloned()).collect();
        }
        let prefix = code::prefix(object.cycle, object.phases[0].len());
        let far = |&(at, _): &Cell| at.x.unsigned_abs().max(at.y.unsigned_abs()) > LARGEST_SIDE;
        let mut spellings = Spellings::new(lattice);
        object
            .phases
            .iter()
            .filter(|it| !it.iter().any(far))
            .for_each(|phase| spellings.add(phase));
        let best = spellings.best_first().into_iter().find(|it| self.symmetries[it.symmetry]);
        vec![
            best.map_or_else(
                || format!("ov_{}", &prefix[1..]),
                |it| format!("{prefix}_{}", it.body),
            )
            .into(),
        ]
    }
}

/// Each cell that has a live one in its three by three square, in reading order: its place, the
/// live cell's bit in that square, and the live cell's number.
pub(super) fn squares(cells: &[Cell]) -> Vec<(Point, usize, usize)> {
    let mut bits = Vec::with_capacity(9 * cells.len());
    for bit in 0..9 {
        let seen_from = |at: Point| Point::new(at.x + bit % 3 - 1, at.y + bit / 3 - 1);
        bits.extend(cells.iter().enumerate().map(|(nth, &(at, _))| (seen_from(at), 1 << bit, nth)));
    }
    bits.sort_unstable_by_key(|&(at, ..)| at.in_reading_order());
    bits
}

/// In reading order.
fn step(rule: &dyn SoupRule, cells: &[Cell]) -> Vec<Cell> {
    let squares = squares(cells);
    let alive =
        squares.chunk_by(|a, b| a.0 == b.0).filter(|it| rule.next(it.iter().map(|it| it.1).sum()));
    alive.map(|it| (it[0].0, 1)).collect()
}
