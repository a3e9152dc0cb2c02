//! The grains as few bytes, for world files and for snapshots.
//!
//! Version 1 is that number, the seed in eight bytes from the lowest, and then each grain in
//! reading order: a byte with its shade in the low half and a flag for each of the fall, the drift,
//! the age and the tint in the high half, followed by those that are flagged.

use super::board::{Grain, Grains};
use super::material::Material;
use super::{SandParameters, Sandbox};
use crate::automaton::{CellularAutomaton, Info, Snapshot};
use crate::base::{Colour, Error, Generation, Size};

const VERSION: u8 = 1;
const FLAGS: [u8; 3] = [0x10, 0x20, 0x40];
const TINTED: u8 = 0x80;

impl Sandbox {
    pub(super) fn pack(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        bytes.extend(self.seed.to_le_bytes());
        self.board.occupied().for_each(|index| pack_grain(self.board.grains[index], &mut bytes));
        bytes
    }

    /// Gives the board's materials their grains, and takes the seed.
    pub(super) fn unpack(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let misfit = || Error::Invalid("the saved grains do not match the board's cells".into());
        let Some((&VERSION, bytes)) = bytes.split_first() else {
            return Err(Error::Invalid("the saved grains need a newer casimulator".into()));
        };
        let (seed, bytes) = bytes.split_first_chunk().ok_or_else(misfit)?;
        self.seed = u64::from_le_bytes(*seed);
        let mut bytes = bytes.iter().copied();
        for index in self.board.rows().flatten() {
            if self.board.materials[index] != Material::Empty {
                self.board.grains[index] = unpack_grain(&mut bytes).ok_or_else(misfit)?;
            }
        }
        bytes.next().map_or(Ok(()), |_| Err(misfit()))
    }
}

fn pack_grain(grain: Grain, bytes: &mut Vec<u8>) {
    let head = bytes.len();
    bytes.push(grain.shade);
    for (flag, value) in FLAGS.into_iter().zip([grain.fall as u8, grain.drift as u8, grain.age]) {
        if value != 0 {
            bytes[head] |= flag;
            bytes.push(value);
        }
    }
    if let Some(Colour(channels)) = grain.tint {
        bytes[head] |= TINTED;
        bytes.extend(channels);
    }
}

fn unpack_grain(bytes: &mut impl Iterator<Item = u8>) -> Option<Grain> {
    let head = bytes.next()?;
    let [fall, drift, age] =
        FLAGS.map(|flag| if head & flag == 0 { Some(0) } else { bytes.next() });
    let tint = match head & TINTED {
        0 => None,
        _ => Some(Colour([bytes.next()?, bytes.next()?, bytes.next()?])),
    };
    Some(Grain {
        shade: head % Grain::SHADES,
        fall: fall? as i8,
        drift: drift? as i8,
        age: age?,
        tint,
    })
}

/// A snapshot. It takes a byte for each cell, and one more for a grain at rest.
pub(super) struct Packed {
    info: Info,
    settings: SandParameters,
    generation: Generation,
    size: Size,
    materials: Vec<Material>,
    grains: Box<[u8]>,
}

impl Packed {
    pub(super) fn of(sandbox: &Sandbox) -> Self {
        Self {
            info: sandbox.info.clone(),
            settings: sandbox.settings,
            generation: sandbox.generation,
            size: sandbox.board.size,
            materials: sandbox.board.materials.clone(),
            grains: sandbox.pack().into(),
        }
    }
}

impl Snapshot for Packed {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        let Self { settings, generation, size, .. } = *self;
        let board = Grains { materials: self.materials.clone(), ..Grains::new(size) };
        let mut sandbox = Sandbox { info: self.info.clone(), settings, board, seed: 0, generation };
        sandbox.unpack(&self.grains)?;
        Ok(Box::new(sandbox))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.info.states[..])
            + self.materials.len()
            + self.grains.len()
    }
}

#[cfg(test)]
mod tests {
    use crate::automaton::{Edit, Picture};
    use crate::base::random::Random;
    use crate::base::{Point, Size, Stop};
    use crate::catalog::Setup;

    #[test]
    fn wrong_grains_are_refused_or_run_without_harm() {
        let start = Setup::new().rule("sand").size(Size::square(16)).seed(1).random().unwrap();
        let mut pattern = start.automaton.to_pattern().unwrap();
        let right = pattern.private_state.clone().unwrap();
        for wrong in [&[], &[2][..], &right[..5], &right[..right.len() - 1], &right.repeat(2)] {
            pattern.private_state = Some(wrong.into());
            assert!(Setup::new().open(&pattern).is_err());
        }

        // Every material, with any speed, age and tint.
        let (mut sand, mut random) = (start.automaton, Random::new(1));
        for _ in 0..50 {
            let mut bytes = right[..9].to_vec();
            for nth in 0..256 {
                let at = [Point::new(nth % 16, nth / 16)];
                let state = random.below(32).saturating_sub(16) as u8;
                sand.edit(Edit::Paint(&at, state)).unwrap();
                if state != 0 {
                    bytes.extend(&(random.bits() | 0xf0).to_le_bytes()[..7]);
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
