//! Names the clumps of a soup's ash, and remembers them. It steps lists of cells by the rule's
//! table, which for a few dozen cells is far quicker than setting up a board.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{parts, squares};
use crate::base::Point;
use crate::base::random::Random;
use crate::experiments::identify::Cycle;
use crate::experiments::identify::ash::Periodic;
use crate::experiments::identify::code::{self, Spellings};
use crate::experiments::identify::scratch_board::{Cell, LARGEST_SIDE, corner, from_corner};
use crate::interface::SoupRule;

/// The most cells of clumps that are remembered, so that memory does not keep growing.
const MOST_KNOWN_CELLS: usize = 1 << 18;
/// The most work for one clump, in cells times generations. A large one could take seconds.
const MOST_WORK: usize = 1 << 17;

pub(super) struct KnownObject {
    object: Periodic,
    /// The apgcode of each part that would do the same alone.
    pub(super) codes: Vec<Rc<str>>,
}

impl AsRef<Periodic> for KnownObject {
    fn as_ref(&self) -> &Periodic {
        &self.object
    }
}

pub(super) struct Classifier<'a> {
    rule: &'a dyn SoupRule,
    /// For each of the lattice's symmetries, whether the rule has it too.
    symmetries: Vec<bool>,
    /// For each clump seen, its object, or the longest period that was tried in vain.
    known: FxHashMap<Vec<Cell>, Result<Rc<KnownObject>, u32>>,
    known_cells: usize,
}

impl<'a> Classifier<'a> {
    pub(super) fn new(rule: &'a dyn SoupRule) -> Self {
        let mut random = Random::new(1);
        // A soup this large holds every three by three square several times.
        let soup: Vec<_> = (0..80 * 80)
            .map(|it| (Point::new(it % 80, it / 80), 1))
            .filter(|_| random.chance(0.5))
            .collect();
        let (lattice, after) = (rule.lattice(), step(rule, &soup));
        let symmetries = lattice.symmetries().map(|image| {
            let turned = |cells: &[Cell]| {
                from_corner(
                    &Vec::from_iter(cells.iter().map(|&(at, state)| (image(at), state))),
                    lattice,
                )
            };
            from_corner(&step(rule, &turned(&soup)), lattice) == turned(&after)
        });
        Self { rule, symmetries: symmetries.collect(), known: FxHashMap::default(), known_cells: 0 }
    }

    /// The object that the cells form, if any. Give them in reading order, from their corner.
    pub(super) fn examine(&mut self, cells: &[Cell], longest: u32) -> Option<Rc<KnownObject>> {
        match self.known.get(cells) {
            Some(Ok(known)) => return Some(known.clone()),
            Some(&Err(tried)) if tried >= longest => return None,
            _ => {}
        }
        let known = self
            .object_of(cells, longest)
            .map(|object| Rc::new(KnownObject { codes: self.codes_of(&object), object }));
        if self.known_cells > MOST_KNOWN_CELLS {
            self.known.clear();
            self.known_cells = 0;
        }
        self.known_cells +=
            known.as_ref().map_or(cells.len(), |it| it.object.phases.iter().map(Vec::len).sum());
        self.known.insert(cells.to_vec(), known.clone().ok_or(longest));
        known
    }

    fn object_of(&self, cells: &[Cell], longest: u32) -> Option<Periodic> {
        let (lattice, mut phases) = (self.rule.lattice(), vec![cells.to_vec()]);
        for period in 1..=longest.min((MOST_WORK / cells.len()).max(2) as u32) {
            let next = step(self.rule, phases.last()?);
            if next.is_empty() || next.len() > 8 * cells.len() + 200 {
                return None;
            } else if next.len() == cells.len() && from_corner(&next, lattice) == cells {
                return Some(Periodic::new(
                    Cycle { period, displacement: corner(&next, lattice), lattice },
                    phases,
                ));
            } else if phases.iter().rev().take(2).any(|it| *it == next) {
                // The clump has turned into something else that is stable.
                return None;
            }
            phases.push(next);
        }
        None
    }

    fn codes_of(&mut self, object: &Periodic) -> Vec<Rc<str>> {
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

/// The next generation of the cells. Both lists are in reading order.
pub(super) fn step(rule: &dyn SoupRule, cells: &[Cell]) -> Vec<Cell> {
    let mut next = Vec::with_capacity(cells.len() + 8);
    squares::for_each(cells, |it| next.extend(rule.next(it.bits).then(|| (it.middle(), 1))));
    next
}
