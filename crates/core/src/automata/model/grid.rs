//! A model's cells: a byte of ground each, a byte for the creature if the model has any, and four
//! bytes for each number.

use super::neighbours::{Neighbourhoods, Neighbours, Offset};
use super::operator::stored;
use super::program::{Creature, Program, Target};
use crate::base::cells::{Cells, CellsBuilder};
use crate::base::{Error, Point, Size, State, limits};

/// The side is limited because the rows that a step keeps at hand grow with the width.
const LONGEST_SIDE: u32 = 8192;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) wraps: bool,
    pub(super) neighbourhoods: Neighbourhoods,
    pub(super) ground: Vec<State>,
    /// For each row of cells, a row of each number. A band of the grid is then one slice.
    pub(super) numbers: Vec<f32>,
    pub(super) number_count: usize,
    /// The creature in each cell. The list is empty for a model with no creatures.
    pub(super) occupants: Vec<Occupant>,
    /// For each cell, the numbers that a creature there carries. Those its kind lacks mean nothing.
    pub(super) carried: Vec<f32>,
    pub(super) carried_count: usize,
}

/// A creature's kind in the low four bits, the direction that it faces in the next three, and in
/// the top one whether it came here during this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Occupant(u8);

impl Occupant {
    pub(super) const MOST_KINDS: usize = 15;
    pub(super) const NOBODY: Self = Self(0);

    pub(super) fn new(kind: Creature, facing: u8) -> Self {
        Self(kind | facing << 4)
    }

    /// Marks the creature so that it gets no turn for the rest of this step.
    pub(super) fn arrived(self) -> Self {
        Self(self.0 | 0x80)
    }

    pub(super) fn ready(self) -> Self {
        Self(self.0 & 0x7f)
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Creature {
        self.0 & 0x0f
    }

    pub(super) fn facing(self) -> u8 {
        self.0 >> 4 & 7
    }

    pub(super) fn awaits_a_turn(self, kind: Creature) -> bool {
        self.0 & 0x8f == kind
    }
}

/// The position of a cell that is known to be on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) x: u16,
    pub(super) y: u16,
}

/// One row of a grid, as it was before the step.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) y: usize,
    pub(super) ground: &'a [State],
    pub(super) numbers: &'a [f32],
    pub(super) occupants: &'a [Occupant],
    pub(super) carried: &'a [f32],
}

impl Grid {
    /// A grid with every cell in the first state, and every number 0.
    pub(super) fn new(program: &Program, size: Size, wraps: bool) -> Result<Self, Error> {
        Self::check(program, size)?;
        let cells = size.cells() as usize;
        Ok(Self {
            size,
            wraps,
            neighbourhoods: Neighbourhoods::of_grid(size, wraps),
            ground: vec![0; cells],
            numbers: vec![0.0; cells * program.numbers.len()],
            number_count: program.numbers.len(),
            occupants: vec![Occupant::NOBODY; cells * program.creatures.len().min(1)],
            carried: vec![0.0; cells * program.carried.len()],
            carried_count: program.carried.len(),
        })
    }

    pub(super) fn with_edges(self, wraps: bool) -> Self {
        Self { wraps, neighbourhoods: Neighbourhoods::of_grid(self.size, wraps), ..self }
    }

    /// Refuses a size that could not be saved as a world file and opened again.
    pub(super) fn check(program: &Program, size: Size) -> Result<(), Error> {
        let bytes_a_cell = 3 + 4 * (program.numbers.len() + program.carried.len()) as u64;
        if size.width.max(size.height) > LONGEST_SIDE {
            Err(Error::Limit(format!(
                "a board of {size} is too large: the limit for a model's side is {LONGEST_SIDE} cells"
            )))
        } else if size.cells() * bytes_a_cell > limits::FILE_BYTES as u64 {
            Err(Error::Limit(format!(
                "a board of {size} is too large for this model's numbers: they would pass the limit of 512 MiB"
            )))
        } else {
            limits::check_board(size, 2)
        }
    }

    pub(super) fn width(&self) -> usize {
        self.size.width as usize
    }

    pub(super) fn height(&self) -> usize {
        self.size.height as usize
    }

    pub(super) fn bytes(&self) -> usize {
        self.ground.len() + self.occupants.len() + 4 * (self.numbers.len() + self.carried.len())
    }

    /// All cells, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.size.width as u16, self.size.height as u16);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    pub(super) fn cell_at(&self, at: Point) -> Option<Cell> {
        self.size.rect().contains(at).then_some(Cell { x: at.x as u16, y: at.y as u16 })
    }

    #[inline(always)]
    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width() + usize::from(cell.x)
    }

    /// The cell at an offset from `cell`, or `None` beyond a wall.
    #[inline(always)]
    pub(super) fn beside(&self, cell: Cell, (across, down): Offset) -> Option<Cell> {
        let along = |at: u16, by: i32, side: u32| match i32::from(at) + by {
            at if (at as u32) < side => Some(at as u16),
            at => self.wraps.then(|| at.rem_euclid(side as i32) as u16),
        };
        Some(Cell {
            x: along(cell.x, across, self.size.width)?,
            y: along(cell.y, down, self.size.height)?,
        })
    }

    /// Measures the shortest way round the grid. The offset is at most one step out of `sight`.
    pub(super) fn squared_distance(&self, sight: Neighbours, (across, down): Offset) -> i32 {
        let direct = sight.squared_distance((across, down));
        if !self.wraps || self.width().min(self.height()) > 2 * (sight.reach() + 1) {
            return direct;
        }
        let ways = |by: i32, side: u32| [by, by - side as i32, by + side as i32];
        let ways_round = ways(across, self.size.width)
            .into_iter()
            .flat_map(|x| ways(down, self.size.height).map(|y| sight.squared_distance((x, y))));
        ways_round.fold(direct, i32::min)
    }

    /// Row `y`, wrapped round the grid, or `None` beyond a wall.
    pub(super) fn row(&self, y: isize) -> Option<Row<'_>> {
        let height = self.height() as isize;
        let y = (self.wraps || (0..height).contains(&y)).then(|| y.rem_euclid(height) as usize)?;
        let width = self.width();
        Some(Row {
            y,
            ground: row_of(&self.ground, y, width),
            numbers: row_of(&self.numbers, y, width * self.number_count),
            occupants: row_of(&self.occupants, y, width),
            carried: row_of(&self.carried, y, width * self.carried_count),
        })
    }

    #[inline(always)]
    pub(super) fn occupant(&self, cell: Cell) -> Occupant {
        self.occupants.get(self.index(cell)).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn number_index(&self, cell: Cell, nth: usize) -> usize {
        (usize::from(cell.y) * self.number_count + nth) * self.width() + usize::from(cell.x)
    }

    #[inline(always)]
    pub(super) fn read(&self, cell: Cell, target: Target) -> f32 {
        match target {
            Target::Carried(nth) => self.carried[self.index(cell) * self.carried_count + nth],
            Target::Ground => self.ground[self.index(cell)].into(),
            Target::Number(nth) => self.numbers[self.number_index(cell, nth)],
            Target::Creature => self.occupant(cell).kind().into(),
        }
    }

    /// A creature that is written faces north, and has yet to be given its numbers.
    #[inline(always)]
    pub(super) fn write(&mut self, cell: Cell, target: Target, value: f32) {
        let index = self.index(cell);
        match target {
            Target::Carried(nth) => self.carried[index * self.carried_count + nth] = stored(value),
            Target::Ground => self.ground[index] = value as State,
            Target::Number(nth) => {
                let index = self.number_index(cell, nth);
                self.numbers[index] = stored(value);
            }
            Target::Creature => self.occupants[index] = Occupant::new(value as Creature, 0),
        }
    }

    /// Copies one of the ground's numbers from another grid of the same size.
    pub(super) fn copy_number(&mut self, nth: usize, other: &Self, others_nth: usize) {
        let width = self.width();
        for cell in (0..self.size.height as u16).map(|y| Cell { x: 0, y }) {
            let (to, from) = (self.number_index(cell, nth), other.number_index(cell, others_nth));
            self.numbers[to..][..width].copy_from_slice(&other.numbers[from..][..width]);
        }
    }

    /// The creature's state, or else the ground's.
    pub(super) fn state(&self, program: &Program, cell: Cell) -> State {
        match self.occupant(cell).kind() {
            0 => self.ground[self.index(cell)],
            kind => program.state_of(kind),
        }
    }

    pub(super) fn to_cells(&self, program: &Program) -> Result<Cells, Error> {
        let mut cells = CellsBuilder::new();
        for cell in self.cells() {
            cells.push(cell.x.into(), cell.y.into(), 1, self.state(program, cell))?;
        }
        cells.finish()
    }

    /// The cells where a creature of this kind stands, or with 0 none, in reading order.
    pub(super) fn cells_of(&self, kind: Creature) -> Vec<Cell> {
        let count = count_of(&self.occupants, |it| it.kind() == kind);
        // Every cell is written and only some are kept, which leaves no branch to guess wrong.
        let (mut cells, mut kept) = (vec![Cell { x: 0, y: 0 }; count + 1], 0);
        for (y, row) in (0..).zip(self.occupants.chunks_exact(self.width())) {
            for (x, occupant) in (0..).zip(row) {
                cells[kept] = Cell { x, y };
                kept += usize::from(occupant.kind() == kind);
            }
        }
        cells.truncate(kept);
        cells
    }
}

/// Row `y` of the items, or an empty slice if the model has no such items.
pub(super) fn row_of<T>(items: &[T], y: usize, length: usize) -> &[T] {
    items.get(y * length..(y + 1) * length).unwrap_or_default()
}

/// Counts in bytes, which the compiler can turn into wide vector code.
pub(super) fn count_of<T: Copy>(items: &[T], is_wanted: impl Fn(T) -> bool) -> usize {
    let count =
        |chunk: &[T]| chunk.iter().fold(0_u8, |sum, &it| sum.wrapping_add(is_wanted(it).into()));
    items.chunks(192).map(|chunk| usize::from(count(chunk))).sum()
}
