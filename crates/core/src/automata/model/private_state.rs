//! What a world file keeps of a model's board besides the states that its cells show.
//!
//! It starts with a byte for the version, which is 2, and the seed in eight bytes. Then follow:
//!
//! 1. for each row of cells, a row of each of the ground's numbers;
//! 2. for each cell that shows a creature, in reading order, a byte for the ground under it, the
//!    count of its creatures, and those creatures, the one that it shows last;
//! 3. the id that the next creature gets, and the totals.
//!
//! A creature is a byte for its kind, a byte for the direction that it faces, and its id. If it
//! moves freely, its shift to the right and down and its heading follow. Last come the numbers that
//! its `has` lines name. Counts and ids have four bytes, and numbers are `f32`. All have their
//! lowest byte first.
//!
//! Version 1 has no third part. In its second part, a cell has one creature, with no count, kind or id.

use super::crowd::Who;
use super::grid::{Cell, Grid};
use super::operator::stored;
use super::program::{Creature, Gait, Program, Target};
use super::space::{Pose, heading_of};
use crate::base::{Error, Lattice, Orientation, Point};

const VERSION: u8 = 2;

pub(super) fn save(program: &Program, grid: &Grid, seed: u64) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    bytes.extend(seed.to_le_bytes());
    bytes.extend(grid.numbers.iter().flat_map(|number| number.to_le_bytes()));
    for cell in grid.cells().filter(|&cell| grid.crowd.first_at(cell).is_some()) {
        write_cell(program, grid, cell, true, &mut bytes);
    }
    bytes.extend(grid.crowd.next_id.to_le_bytes());
    bytes.extend(grid.totals.iter().flat_map(|total| total.to_le_bytes()));
    bytes
}

fn write_cell(program: &Program, grid: &Grid, cell: Cell, keeps_ids: bool, bytes: &mut Vec<u8>) {
    let creatures: Vec<Who> = grid.crowd.at(cell).collect();
    bytes.push(grid.ground[grid.index(cell)]);
    bytes.extend((creatures.len() as u32).to_le_bytes());
    // Each that is read goes in front of those before it.
    for who in creatures.into_iter().rev() {
        let body = grid.crowd.body(who);
        let id = if keeps_ids { body.id } else { 0 };
        bytes.extend([body.kind, body.facing].into_iter().chain(id.to_le_bytes()));
        let pose = grid.crowd.moves_freely(who).then(|| grid.pose(who));
        let pose = pose.into_iter().flat_map(|it| [it.shift[0], it.shift[1], it.heading]);
        let numbers = program.creature(body.kind).has.iter().map(|it| grid.crowd.number(who, it.0));
        bytes.extend(pose.chain(numbers).flat_map(f32::to_le_bytes));
    }
}

/// Restores a grid that already has its states, and a creature where one shows. Returns the seed.
pub(super) fn restore(program: &Program, grid: &mut Grid, bytes: &[u8]) -> Result<u64, Error> {
    match *bytes {
        [version, ..] if version > VERSION => Err(Error::Invalid(format!(
            "this model's board is of version {version}, and needs a newer casimulator: this one reads up to version {VERSION}"
        ))),
        [version @ 1..=VERSION, ref bytes @ ..]
            if let Some(seed) = (Reader { program, grid, bytes }).board(version) =>
        {
            Ok(seed)
        }
        _ => Err(Error::Invalid(
            "the world file is damaged: its state does not match its model".into(),
        )),
    }
}

struct Reader<'a> {
    program: &'a Program,
    grid: &'a mut Grid,
    bytes: &'a [u8],
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<f32> {
        self.take().map(f32::from_le_bytes).map(stored)
    }

    fn board(mut self, version: u8) -> Option<u64> {
        let seed = u64::from_le_bytes(self.take()?);
        for nth in 0..self.grid.numbers.len() {
            self.grid.numbers[nth] = self.number()?;
        }
        for cell in self.grid.cells() {
            let Some(shown) = self.grid.crowd.first_at(cell) else { continue };
            let kind = self.grid.crowd.body(shown).kind;
            if version == 1 {
                let [ground, facing] = self.take()?;
                self.ground(cell, ground)?;
                self.details(shown, facing)?;
            } else {
                self.cell(cell, true)?;
                self.grid
                    .crowd
                    .at(cell)
                    .next()
                    .filter(|&it| self.grid.crowd.body(it).kind == kind)?;
            }
        }
        if version > 1 {
            self.grid.crowd.next_id = u32::from_le_bytes(self.take()?);
            self.grid.totals =
                (0..self.grid.totals.len()).map(|_| self.number()).collect::<Option<_>>()?;
        }
        self.bytes.is_empty().then_some(seed)
    }

    fn ground(&mut self, cell: Cell, ground: u8) -> Option<()> {
        (ground < self.program.ground_states())
            .then(|| self.grid.write(cell, Target::Ground, ground.into()))
    }

    /// Reads a cell's ground and its creatures, in place of those that it has.
    fn cell(&mut self, cell: Cell, keeps_ids: bool) -> Option<()> {
        let ([ground], count) = (self.take()?, u32::from_le_bytes(self.take()?));
        self.ground(cell, ground)?;
        self.grid.crowd.clear(cell);
        self.grid.crowd.settle();
        for _ in 0..count {
            let ([kind, facing], id) = (self.take::<2>()?, u32::from_le_bytes(self.take()?));
            let who = self.has_room(cell, kind).then(|| self.grid.crowd.add(kind, cell, 0))?;
            if keeps_ids {
                self.grid.crowd.bodies[who as usize].id = id;
            }
            self.details(who, facing)?;
        }
        Some(())
    }

    fn has_room(&self, cell: Cell, kind: Creature) -> bool {
        let crowd = &self.grid.crowd;
        let has_room = if crowd.sharing().has(kind) {
            crowd.room_for_sharers() > 0
        } else {
            crowd.kind_at(cell) == 0
        };
        (1..=self.program.creatures.len()).contains(&kind.into()) && has_room
    }

    /// Gives a creature its facing, and reads its pose and its numbers.
    fn details(&mut self, who: Who, facing: u8) -> Option<()> {
        (usize::from(facing) < self.grid.neighbours.directions().len()).then_some(())?;
        self.grid.crowd.bodies[who as usize].facing = facing;
        if self.grid.crowd.moves_freely(who) {
            let [across, down, heading] =
                [self.take()?, self.take()?, self.take()?].map(f32::from_le_bytes);
            (across.abs() <= 1.0 && down.abs() <= 1.0).then_some(())?;
            self.grid.set_pose(who, Pose::new([across, down], heading));
        }
        for &(nth, _) in &self.program.creature(self.grid.crowd.body(who).kind).has {
            let value = self.number()?;
            self.grid.crowd.set_number(who, nth, value);
        }
        Some(())
    }
}

/// One cell's numbers, ground and creatures as bytes. A model of states alone gives `None`.
pub(super) fn of_cell(program: &Program, grid: &Grid, cell: Cell) -> Option<Box<[u8]>> {
    let numbers = (0..program.numbers.len()).map(|nth| grid.read(cell, Target::Number(nth)));
    let mut bytes: Vec<_> = layout_of(program)
        .to_le_bytes()
        .into_iter()
        .chain(numbers.flat_map(f32::to_le_bytes))
        .collect();
    write_cell(program, grid, cell, false, &mut bytes);
    (!program.numbers.is_empty() || !program.creatures.is_empty()).then(|| bytes.into())
}

/// Gives a cell what [`of_cell`] gave, with new ids. Bytes of another layout are ignored.
pub(super) fn restore_cell(
    program: &Program,
    grid: &mut Grid,
    cell: Cell,
    bytes: &[u8],
) -> Option<()> {
    let mut reader = Reader { program, grid, bytes };
    (u32::from_le_bytes(reader.take()?) == layout_of(program)).then_some(())?;
    for nth in 0..program.numbers.len() {
        let value = reader.number()?;
        reader.grid.write(cell, Target::Number(nth), value);
    }
    reader.cell(cell, false)
}

/// Turns or flips the creatures in what [`of_cell`] gave. Bytes of another layout are ignored.
pub(super) fn turn_cell(
    program: &Program,
    mut bytes: &mut [u8],
    lattice: Lattice,
    way: Orientation,
) -> Option<()> {
    let neighbours = program.neighbours;
    // Where a step to the next column, and one to the next row, lead after the turn.
    let [column, row] = [Point::new(1, 0), Point::new(0, 1)].map(|step| {
        let [from, to] = [Point::default(), step].map(|at| lattice.turned(way, at));
        neighbours.vector_of(((to.x - from.x) as i32, (to.y - from.y) as i32))
    });
    let sense = (column[0] * row[1] - column[1] * row[0]).signum();
    let turned = |heading: f32| heading_of(column).round() - sense * 90.0 + sense * heading;

    (*bytes.split_off_mut(..4)? == layout_of(program).to_le_bytes()).then_some(())?;
    bytes.split_off_mut(..4 * program.numbers.len() + 5)?;
    while let Some([kind, facing, ..]) = bytes.split_off_mut(..6) {
        let species = program.creatures.get(usize::from(*kind).checked_sub(1)?)?;
        *facing = neighbours.facing_of(turned(neighbours.heading_of(*facing)), true);
        if species.gait == Gait::MovesFreely {
            let (pose, _) = bytes.split_off_mut(..12)?.as_chunks_mut::<4>();
            let [across, down, heading] = [0, 1, 2].map(|nth| f32::from_le_bytes(pose[nth]));
            let [columns, rows] = neighbours.in_columns_and_rows([across, down]);
            let [across, down] = [0, 1].map(|axis| columns * column[axis] + rows * row[axis]);
            pose.copy_from_slice(&[across, down, turned(heading)].map(f32::to_le_bytes));
        }
        bytes.split_off_mut(..4 * species.has.len())?;
    }
    Some(())
}

/// A checksum of all that decides which bytes a cell has. A text may change between copy and paste.
fn layout_of(program: &Program) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    sum.update(&[
        program.numbers.len() as u8,
        program.ground_states(),
        program.neighbours.directions().len() as u8,
    ]);
    program.creatures.iter().for_each(|it| sum.update(&[it.gait as u8, it.has.len() as u8]));
    sum.finalize()
}
