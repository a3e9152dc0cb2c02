//! The grains as few bytes, for world files and for snapshots.
//!
//! The bytes begin with the version and the seed, in eight bytes from the lowest. Then each grain
//! has a byte with its shade in the low half and four flags in the high, and the flagged fields.
//!
//! | Version | Order | Fields, from the lowest flag |
//! |---|---|---|
//! | 1 | Row by row | Fall; drift; age, or what a spout pours; tint |
//! | 2 | Column by column | Fall and drift, or what a spout pours; heat; memory; tint |
//! | 3 | Column by column | As in 2, but the memory means the same for every material |

use std::sync::Arc;

use super::cell::{Cell, Grain, LOOSE, MOVABLE};
use super::material::{EMPTY, Material};
use super::revision::Removed;
use super::table::Nature;
use super::text::Materials;
use super::{SandParameters, Sandbox};
use crate::base::{Colour, Error, Generation, Point, Size};
use crate::interface::{CellularAutomaton, Snapshot};

const VERSION: u8 = 3;
/// The materials for which earlier versions had a layout of their own.
const SPOUT: Material = 12;
const METAL: Material = 24;
const ANT: Material = 26;
const SPIDER: Material = 27;
const FLAGS: [u8; 4] = [0x10, 0x20, 0x40, 0x80];

impl Sandbox {
    pub(super) fn pack(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        bytes.extend(self.seed.to_le_bytes());
        self.grid.for_each_grain(|_, grain| pack_grain(grain, &mut bytes));
        bytes
    }

    /// The first byte is the material that the grain pours, so that a paste can renumber it.
    pub(super) fn pack_one(&self, at: Point) -> Option<Box<[u8]>> {
        let index = self.grid.index_of(at).filter(|&it| self.grid.material(it) != EMPTY)?;
        let (grain, nature) = (self.grid.grains[index], self.grid.nature(index));
        let remembers = nature.recipe.remembers_what_it_pours();
        let mut bytes = vec![if remembers { grain.drift as Material } else { EMPTY }];
        pack_grain(grain, &mut bytes);
        Some(bytes.into())
    }

    pub(super) fn unpack_one(&mut self, at: Point, bytes: &[u8]) -> Option<()> {
        let (index, (&poured, mut bytes)) = (self.grid.index_of(at)?, bytes.split_first()?);
        let (nature, mut grain) = (self.grid.nature(index), unpack_grain(&mut bytes)?);
        if nature.recipe.remembers_what_it_pours() {
            grain = grain.pouring(poured);
        }
        self.grid.put(index, nature.material(), nature.fitted(grain));
        Some(())
    }

    /// Gives the grid's materials their grains, and takes the seed.
    pub(super) fn unpack(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mismatch = || Error::Invalid("the saved grains do not match the board's cells".into());
        let Some((&version @ 1..=VERSION, bytes)) = bytes.split_first() else {
            return Err(Error::Invalid("the saved grains need a newer casimulator".into()));
        };
        let (seed, mut bytes) = bytes.split_first_chunk().ok_or_else(mismatch)?;
        self.seed = u64::from_le_bytes(*seed);
        let (grid, [width, height]) =
            (&mut self.grid, [self.info.extent.rect().width, self.info.extent.rect().height]);
        let ([lines, length], [between, along]) = match version {
            1 => ([height, width], [1, grid.stride]),
            _ => ([width, height], [grid.stride, 1]),
        };
        for line in 1..=lines as usize {
            for at in (1..=length as usize).map(|nth| line * between + nth * along) {
                let material = grid.material(at);
                if material != EMPTY {
                    let grain = match version {
                        1 => unpack_version_1(material, &mut bytes),
                        2 => unpack_grain(&mut bytes).map(|it| from_version_2(material, it)),
                        _ => unpack_grain(&mut bytes),
                    };
                    grid.put(at, material, grid.nature(at).fitted(grain.ok_or_else(mismatch)?));
                }
            }
        }
        bytes.is_empty().then_some(()).ok_or_else(mismatch)
    }
}

fn pack_grain(grain: Grain, bytes: &mut Vec<u8>) {
    let (head, is_tinted) = (bytes.len(), grain.tint().is_some());
    bytes.push(grain.shade());
    let mut add = |flag: u8, is_needed: bool, field: &[u8]| {
        if is_needed {
            bytes[head] |= flag;
            bytes.extend_from_slice(field);
        }
    };
    add(FLAGS[0], grain.fall | grain.drift != 0, &[grain.fall as u8, grain.drift as u8]);
    add(FLAGS[1], grain.heat != 0, &grain.heat.to_le_bytes());
    add(FLAGS[2], !is_tinted && grain.memory != [0; 3], &grain.memory);
    add(FLAGS[3], is_tinted, &grain.memory);
}

/// Reads a grain's nth field, which is all zeros if it is not flagged.
fn field<const BYTES: usize>(bytes: &mut &[u8], head: u8, nth: usize) -> Option<[u8; BYTES]> {
    if head & FLAGS[nth] == 0 {
        return Some([0; BYTES]);
    }
    bytes.split_off(..BYTES)?.try_into().ok()
}

impl Nature {
    /// The grain with only what this material can have, and no speed that a turn could not follow.
    pub(super) fn fitted(&self, grain: Grain) -> Grain {
        let fits = grain.tint().is_some() == self.can_be_tinted();
        let kept = if fits { grain } else { grain.forgetful() };
        match grain.fall {
            Grain::HELD if self.cell.is_in(LOOSE) => {
                let mut held = kept.moving(grain.drift.into(), 0);
                held.fall = Grain::HELD;
                held
            }
            fall if self.cell.is_in(MOVABLE) => kept.moving(grain.drift.into(), fall.into()),
            _ if self.recipe.remembers_what_it_pours() => {
                kept.moving(0, 0).pouring(grain.drift as Material)
            }
            _ => kept.moving(0, 0),
        }
    }
}

fn grain_of(head: u8, [fall, drift]: [u8; 2], memory: [u8; 3], tint: [u8; 3]) -> Grain {
    let mut grain = Grain::of_shade(head);
    (grain.fall, grain.drift, grain.memory) = (fall as i8, drift as i8, memory);
    grain.tinted((head & FLAGS[3] != 0).then_some(Colour(tint)))
}

fn unpack_grain(bytes: &mut &[u8]) -> Option<Grain> {
    let head = *bytes.split_off_first()?;
    let (speed, heat) = (field(bytes, head, 0)?, i16::from_le_bytes(field(bytes, head, 1)?));
    let mut grain = grain_of(head, speed, field(bytes, head, 2)?, field(bytes, head, 3)?);
    grain.heat = heat;
    Some(grain)
}

/// Metal had its charge first. A creature had its heading, its meals, and its work or its hunger.
fn from_version_2(material: Material, old: Grain) -> Grain {
    let ([first, meals, last], mut grain) = (old.memory, old.forgetful());
    match material {
        METAL => grain.set_mood(Grain::CHARGE, first),
        ANT => grain.set_mood(Grain::DIGGING | Grain::CARRYING, (last & 3) * Grain::DIGGING),
        SPIDER => grain.set_age(last),
        _ => return old,
    }
    if material != METAL {
        grain.set_heading(first);
        grain.set_meals(meals);
    }
    grain
}

fn unpack_version_1(material: Material, bytes: &mut &[u8]) -> Option<Grain> {
    let head = *bytes.split_off_first()?;
    let ([fall], [drift], [age]) =
        (field(bytes, head, 0)?, field(bytes, head, 1)?, field(bytes, head, 2)?);
    let (drift, age) = if material == SPOUT { (age, 0) } else { (drift, age) };
    Some(grain_of(head, [fall, drift], [age, 0, 0], field(bytes, head, 3)?))
}

/// A snapshot. It takes a byte for each cell, and one more for a grain at rest.
pub(super) struct Packed {
    materials: Arc<Materials>,
    removed: Vec<Arc<Removed>>,
    settings: SandParameters,
    generation: Generation,
    size: Size,
    cells: Box<[Material]>,
    grains: Box<[u8]>,
}

impl Packed {
    pub(super) fn of(sandbox: &Sandbox) -> Self {
        Self {
            materials: sandbox.materials.clone(),
            removed: sandbox.removed.clone(),
            settings: sandbox.settings,
            generation: sandbox.generation,
            size: sandbox.grid.size,
            cells: sandbox.grid.cells.iter().map(|it| it.material()).collect(),
            grains: sandbox.pack().into(),
        }
    }
}

impl Snapshot for Packed {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        let mut sandbox = Sandbox::new(self.materials.clone(), self.size, self.settings);
        let at_rest: [Cell; 256] =
            std::array::from_fn(|it| self.materials.table[it as Material].cell);
        for (cell, &material) in sandbox.grid.cells.iter_mut().zip(&self.cells) {
            *cell = at_rest[usize::from(material)];
        }
        (sandbox.generation, sandbox.removed) = (self.generation, self.removed.clone());
        sandbox.unpack(&self.grains)?;
        Ok(Box::new(sandbox))
    }

    fn bytes(&self) -> usize {
        let text = self.materials.text.as_ref().map_or(0, |it| it.text.len());
        let removed: usize = self.removed.iter().map(|it| it.bytes()).sum();
        size_of::<Self>() + text + removed + self.cells.len() + self.grains.len()
    }
}

#[cfg(test)]
mod tests {
    use crate::base::random::Random;
    use crate::base::{Point, Size, Stop};
    use crate::catalog::Setup;
    use crate::interface::{Edit, Picture};

    #[test]
    fn wrong_grains_are_refused_or_run_without_harm() {
        let start = Setup::new().rule("sand").size(Size::new(128, 16)).seed(1).random().unwrap();
        let mut pattern = start.automaton.to_pattern().unwrap();
        let right = pattern.private_state.clone().unwrap();
        for wrong in [&[], &[4][..], &right[..5], &right[..right.len() - 1], &right.repeat(2)] {
            pattern.private_state = Some(wrong.into());
            assert!(Setup::new().open(&pattern).is_err());
        }

        // Every material, with any speed, heat, memory and tint.
        let (mut sand, mut random) = (start.automaton, Random::new(1));
        for emptiness in (64..800).step_by(16) {
            let mut bytes = right[..9].to_vec();
            for nth in 0..128 * 16 {
                let at = [Point::new(nth / 16, nth % 16)];
                let state = random.below(emptiness).saturating_sub(emptiness - 64) as u8;
                sand.edit(Edit::Paint(&at, state)).unwrap();
                if state != 0 {
                    bytes.extend(&(random.bits() | 0xf0).to_le_bytes()[..3]);
                    // Mostly not so hot that all goes up in smoke at once.
                    bytes.extend(&(random.bits() as i16 >> random.below(16)).to_le_bytes());
                    bytes.extend(&random.bits().to_le_bytes()[..6]);
                }
            }
            let mut pattern = sand.to_pattern().unwrap();
            pattern.private_state = Some(bytes.into());
            let mut opened = Setup::new().open(&pattern).unwrap().automaton;
            opened.draw(&mut Picture::new(opened.info(), opened.area(), 0));
            assert_eq!(opened.advance(20, Stop::NEVER), Ok(()));
        }
    }
}
