//! Gives a running board another text. Each grain keeps its material by name, and the grains of a
//! material that has gone are remembered, so that a paragraph can be cut and typed again.

use std::sync::Arc;

use super::Sandbox;
use super::cell::{Cell, Grain};
use super::material::{EMPTY, FRAME, Material};
use super::text::Materials;
use crate::base::Name;

/// How many materials are remembered. The oldest are forgotten first.
const MOST_REMOVED: usize = 8;

/// The grains of a material that a text has taken away.
pub(super) struct Removed {
    name: Name,
    /// The place of its paragraph, if that has only passed through a built-in name, as it does
    /// while `fire` is typed on the way to `firefly`.
    place: Option<usize>,
    grains: Vec<(usize, Grain)>,
}

impl Removed {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.grains[..])
    }
}

impl Sandbox {
    pub(super) fn revise(&mut self, new: Arc<Materials>) {
        let old = std::mem::replace(&mut self.materials, new.clone());
        // A paragraph that has got a name which nothing had before counts as renamed.
        let new_at = |place: usize| {
            new.material_at(place).filter(|&it| old.table.named(new.name_of(it)).is_none())
        };
        let successors = Vec::from_iter(old.table.all().map(|nature| {
            let renamed = || old.place_of(nature.material()).and_then(new_at);
            new.table.named(&nature.recipe.entry.name).or_else(renamed).unwrap_or(EMPTY)
        }));
        let lost = self.carry_over(&old, &successors);
        for removed in std::mem::take(&mut self.removed) {
            match new.table.named(&removed.name).or_else(|| removed.place.and_then(new_at)) {
                Some(material) => self.bring_back(&removed, material),
                None => self.removed.push(removed),
            }
        }
        for (material, grains) in (0..=Material::MAX).zip(lost).filter(|it| !it.1.is_empty()) {
            let is_built_in = |&place: &usize| {
                let now = new.material_at(place);
                now.is_some_and(|it| Materials::built_in().table.named(new.name_of(it)).is_some())
            };
            let place = old.place_of(material).filter(is_built_in);
            self.removed
                .push(Removed { name: old.name_of(material).clone(), place, grains }.into());
        }
        self.removed.drain(..self.removed.len().saturating_sub(MOST_REMOVED));
        self.info = self.info_under(&new);
    }

    /// Gives each grain its successor. Returns the grains of each old material that has none.
    fn carry_over(&mut self, old: &Materials, successors: &[Material]) -> Vec<Vec<(usize, Grain)>> {
        let (table, mut lost) = (self.materials.table.clone(), vec![Vec::new(); successors.len()]);
        self.grid.table = table.clone();
        for at in 0..self.grid.cells.len() {
            let (cell, mut grain) = (self.grid.cells[at], self.grid.grains[at]);
            if cell == Cell::EMPTY || cell.material() == FRAME {
                continue;
            }
            let nature = &table[successors[usize::from(cell.material())]];
            // The byte that held a speed must not be taken for a material, nor the other way round.
            grain = match [&old.table[cell], nature].map(|it| it.recipe.remembers_what_it_pours()) {
                [true, true] => {
                    let poured = successors.get(usize::from(grain.drift as Material));
                    grain.pouring(poured.copied().unwrap_or(EMPTY))
                }
                [false, false] => grain,
                _ => grain.pouring(EMPTY),
            };
            if nature.material() == EMPTY {
                lost[usize::from(cell.material())].push((at, grain.pouring(EMPTY)));
            }
            self.grid.put(at, nature.material(), nature.fitted(grain));
        }
        lost
    }

    /// Puts the grains back where they were, in those cells that are still empty.
    fn bring_back(&mut self, removed: &Removed, material: Material) {
        for &(at, grain) in &removed.grains {
            if self.grid.cells[at] == Cell::EMPTY {
                self.grid.put(at, material, self.materials.table[material].fitted(grain));
            }
        }
    }
}
