//! The grains as few bytes, for world files and for snapshots.
//!
//! The bytes begin with the version and the seed, in eight bytes from the lowest. Then each grain
//! has a byte with its shade in the low half and four flags in the high, and the flagged fields.
//!
//! | Version | Order | Fields, from the lowest flag |
//! |---|---|---|
//! | 1 | Row by row | Fall; drift; age, or what a spout pours; tint |
//! | 2 | Column by column | Fall and drift, or what a spout pours; heat; memory; tint |

use super::cell::{Cell, Grain};
use super::grid::Grid;
use super::material::Material;
use super::{SandParameters, Sandbox};
use crate::base::{Colour, Error, Generation, Point, Size};
use crate::interface::{CellularAutomaton, Info, Snapshot};

const VERSION: u8 = 2;
const FLAGS: [u8; 4] = [0x10, 0x20, 0x40, 0x80];

impl Sandbox {
    pub(super) fn pack(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        bytes.extend(self.seed.to_le_bytes());
        self.grid.for_each_grain(|_, grain| pack_grain(grain, &mut bytes));
        bytes
    }

    pub(super) fn pack_one(&self, at: Point) -> Option<Box<[u8]>> {
        let index =
            self.grid.index_of(at).filter(|&it| self.grid.material(it) != Material::Empty)?;
        let mut bytes = Vec::new();
        pack_grain(self.grid.grains[index], &mut bytes);
        Some(bytes.into())
    }

    pub(super) fn unpack_one(&mut self, at: Point, mut bytes: &[u8]) {
        let Some(index) = self.grid.index_of(at) else { return };
        let material = self.grid.material(index);
        if let Some(grain) =
            unpack_grain(material, &mut bytes).filter(|_| material != Material::Empty)
        {
            self.grid.put(index, material, grain);
        }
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
                if material != Material::Empty {
                    let unpack = if version == 1 { unpack_version_1 } else { unpack_grain };
                    grid.put(at, material, unpack(material, &mut bytes).ok_or_else(mismatch)?);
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

/// Builds a grain with only what the material can have, and no speed that a turn could not follow.
fn grain_of(
    material: Material,
    head: u8,
    [fall, drift]: [u8; 2],
    memory: [u8; 3],
    tint: [u8; 3],
) -> Grain {
    let moves = material.is_in(Material::LOOSE | Material::SOLIDS);
    let mut grain = Grain::of_shade(head)
        .moving((drift as i8).into(), i32::from(fall as i8) * i32::from(moves));
    grain.memory = memory;
    grain.tinted((head & FLAGS[3] != 0 && material.is_in(Material::TINTED)).then_some(Colour(tint)))
}

fn unpack_grain(material: Material, bytes: &mut &[u8]) -> Option<Grain> {
    let head = *bytes.split_off_first()?;
    let (speed, heat) = (field(bytes, head, 0)?, i16::from_le_bytes(field(bytes, head, 1)?));
    let mut grain = grain_of(material, head, speed, field(bytes, head, 2)?, field(bytes, head, 3)?);
    grain.heat = heat;
    Some(grain)
}

fn unpack_version_1(material: Material, bytes: &mut &[u8]) -> Option<Grain> {
    let head = *bytes.split_off_first()?;
    let ([fall], [drift], [age]) =
        (field(bytes, head, 0)?, field(bytes, head, 1)?, field(bytes, head, 2)?);
    let (drift, age) = if material == Material::Spout { (age, 0) } else { (drift, age) };
    Some(grain_of(material, head, [fall, drift], [age, 0, 0], field(bytes, head, 3)?))
}

/// A snapshot. It takes a byte for each cell, and one more for a grain at rest.
pub(super) struct Packed {
    info: Info,
    settings: SandParameters,
    generation: Generation,
    size: Size,
    cells: Vec<Cell>,
    grains: Box<[u8]>,
}

impl Packed {
    pub(super) fn of(sandbox: &Sandbox) -> Self {
        Self {
            info: sandbox.info.clone(),
            settings: sandbox.settings,
            generation: sandbox.generation,
            size: sandbox.grid.size,
            cells: sandbox.grid.cells.clone(),
            grains: sandbox.pack().into(),
        }
    }
}

impl Snapshot for Packed {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        let Self { settings, generation, size, .. } = *self;
        let grid = Grid { cells: self.cells.clone(), ..Grid::new(size) };
        let mut sandbox =
            Sandbox { info: self.info.clone(), settings, grid, seed: 0, generation, turns: 0 };
        sandbox.unpack(&self.grains)?;
        Ok(Box::new(sandbox))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.info.states[..])
            + self.cells.len()
            + self.grains.len()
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
        for wrong in [&[], &[3][..], &right[..5], &right[..right.len() - 1], &right.repeat(2)] {
            pattern.private_state = Some(wrong.into());
            assert!(Setup::new().open(&pattern).is_err());
        }

        // Every material, with any speed, heat, memory and tint.
        let (mut sand, mut random) = (start.automaton, Random::new(1));
        for emptiness in (32..400).step_by(8) {
            let mut bytes = right[..9].to_vec();
            for nth in 0..128 * 16 {
                let at = [Point::new(nth / 16, nth % 16)];
                let state = random.below(emptiness).saturating_sub(emptiness - 32) as u8;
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
