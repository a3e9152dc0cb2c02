//! What a world file keeps of a model's board besides the states that its cells show.
//!
//! Version 1 is a byte that says so, the seed in eight bytes, and then in reading order:
//!
//! 1. for each row of cells, a row of each of the ground's numbers;
//! 2. for each creature, a byte for the ground under it, a byte for the direction that it faces,
//!    and the numbers that its `has` lines name.
//!
//! A number is an `f32`. It and the seed have their lowest byte first.

use super::grid::{Cell, Grid, Occupant};
use super::operator::stored;
use super::program::{Program, Target};
use crate::base::Error;

const VERSION: u8 = 1;

pub(super) fn save(program: &Program, grid: &Grid, seed: u64) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    bytes.extend(seed.to_le_bytes());
    bytes.extend(grid.numbers.iter().flat_map(|number| number.to_le_bytes()));
    for (cell, occupant) in grid.cells().zip(&grid.occupants).filter(|it| it.1.kind() > 0) {
        bytes.extend([grid.ground[grid.index(cell)], occupant.facing()]);
        for &(nth, _) in &program.creature(occupant.kind()).has {
            bytes.extend(grid.read(cell, Target::Carried(nth)).to_le_bytes());
        }
    }
    bytes
}

/// Restores a grid that already has its states and creatures. Returns the seed.
pub(super) fn restore(program: &Program, grid: &mut Grid, bytes: &[u8]) -> Result<u64, Error> {
    match bytes {
        [version, ..] if *version > VERSION => Err(Error::Invalid(format!(
            "this model's board is of version {version}, and needs a newer casimulator: this one reads up to version {VERSION}"
        ))),
        [VERSION, rest @ ..] if let Some(seed) = read(program, grid, rest) => Ok(seed),
        _ => Err(Error::Invalid(
            "the world file is damaged: its state does not match its model".into(),
        )),
    }
}

fn read(program: &Program, grid: &mut Grid, mut bytes: &[u8]) -> Option<u64> {
    fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
        bytes.split_off(..N)?.try_into().ok()
    }
    let seed = u64::from_le_bytes(take(&mut bytes)?);
    for number in &mut grid.numbers {
        *number = stored(f32::from_le_bytes(take(&mut bytes)?));
    }
    for cell in grid.cells().take(grid.occupants.len()) {
        let (index, kind @ 1..) = (grid.index(cell), grid.occupant(cell).kind()) else {
            continue;
        };
        let [ground, facing] = take(&mut bytes)?;
        if ground >= program.ground_states()
            || usize::from(facing) >= program.neighbours.directions().len()
        {
            return None;
        }
        grid.ground[index] = ground;
        grid.occupants[index] = Occupant::new(kind, facing);
        for &(nth, _) in &program.creature(kind).has {
            grid.write(cell, Target::Carried(nth), f32::from_le_bytes(take(&mut bytes)?));
        }
    }
    bytes.is_empty().then_some(seed)
}

/// The numbers of a cell's ground, and those that a creature there carries.
fn numbers_of(program: &Program) -> impl Iterator<Item = Target> + use<> {
    let ground = (0..program.numbers.len()).map(Target::Number);
    ground.chain((0..program.carried.len()).map(Target::Carried))
}

/// One cell's ground, facing and numbers as bytes. A model of states alone gives `None`.
pub(super) fn of_cell(program: &Program, grid: &Grid, cell: Cell) -> Option<Box<[u8]>> {
    let head = [grid.ground[grid.index(cell)], grid.occupant(cell).facing()];
    let numbers = numbers_of(program).flat_map(|it| grid.read(cell, it).to_le_bytes());
    let has_more = !program.numbers.is_empty() || !program.creatures.is_empty();
    has_more.then(|| head.into_iter().chain(numbers).collect())
}

pub(super) fn restore_cell(program: &Program, grid: &mut Grid, cell: Cell, bytes: &[u8]) {
    let [ground, facing, numbers @ ..] = bytes else { return };
    if usize::from(*ground) >= program.states.len()
        || usize::from(*facing) >= program.neighbours.directions().len()
        || numbers.len() != 4 * numbers_of(program).count()
    {
        return;
    }
    let (index, kind) = (grid.index(cell), grid.occupant(cell).kind());
    if kind > 0 {
        grid.ground[index] = *ground;
        grid.occupants[index] = Occupant::new(kind, *facing);
    }
    for (target, value) in numbers_of(program).zip(numbers.as_chunks().0) {
        grid.write(cell, target, f32::from_le_bytes(*value));
    }
}
