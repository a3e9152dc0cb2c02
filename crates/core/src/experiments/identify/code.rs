//! The shortest way to spell an object, over its phases and the ways to turn it.

use super::Cycle;
use super::scratch_board::{Cell, from_corner};
use crate::base::Lattice;
use crate::formats::apgcode;

/// The start of an object's apgcode, such as `xq4`.
pub(in crate::experiments) fn prefix(cycle: Cycle, population: usize) -> String {
    match cycle.period {
        period if cycle.moves() => format!("xq{period}"),
        1 => format!("xs{population}"),
        period => format!("xp{period}"),
    }
}

/// For each of the lattice's symmetries, the best spelling of any phase so far.
pub(in crate::experiments) struct Spellings {
    lattice: Lattice,
    best: Vec<Spelling>,
}

pub(in crate::experiments) struct Spelling {
    pub(in crate::experiments) body: String,
    /// The index of the spelling's symmetry in [`Lattice::symmetries`].
    pub(in crate::experiments) symmetry: usize,
    pub(super) cells: Vec<Cell>,
}

impl Spelling {
    fn rank(&self) -> (usize, &str) {
        (self.body.len(), &self.body)
    }
}

impl Spellings {
    pub(in crate::experiments) fn new(lattice: Lattice) -> Self {
        Self { lattice, best: Vec::new() }
    }

    pub(in crate::experiments) fn add(&mut self, phase: &[Cell]) {
        for (symmetry, image) in self.lattice.symmetries().enumerate() {
            let turned: Vec<_> = phase.iter().map(|&(at, state)| (image(at), state)).collect();
            let cells = from_corner(&turned, self.lattice);
            let body = apgcode::body(cells.iter().map(|(at, _)| (at.x as usize, at.y as usize)));
            let new = Spelling { body, symmetry, cells };
            match self.best.get_mut(symmetry) {
                Some(old) if new.rank() < old.rank() => *old = new,
                Some(_) => {}
                None => self.best.push(new),
            }
        }
    }

    pub(in crate::experiments) fn best_first(mut self) -> Vec<Spelling> {
        self.best.sort_by(|a, b| a.rank().cmp(&b.rank()));
        self.best
    }
}
