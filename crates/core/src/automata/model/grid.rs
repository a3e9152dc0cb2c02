//! A model's board: a byte of ground for each cell, four bytes for each of its numbers, the
//! creatures, and the totals.

use super::crowd::{Crowd, Who};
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
    pub(super) neighbours: Neighbours,
    pub(super) neighbourhoods: Neighbourhoods,
    pub(super) ground: Vec<State>,
    /// For each row of cells, a row of each number. A band of the grid is then one slice.
    pub(super) numbers: Vec<f32>,
    pub(super) number_count: usize,
    pub(super) crowd: Crowd,
    /// The value of each of the program's totals.
    pub(super) totals: Vec<f32>,
}

/// The position of a cell that is known to be on the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) x: u16,
    pub(super) y: u16,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

/// One row of a grid, as it was before the step.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub(super) y: usize,
    pub(super) ground: &'a [State],
    pub(super) numbers: &'a [f32],
    /// The creatures of the whole grid. Rows see only the cells' occupants.
    pub(super) crowd: Option<&'a Crowd>,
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
            neighbours: program.neighbours,
            crowd: Crowd::new(program, size),
            totals: vec![0.0; program.totals.len()],
        })
    }

    pub(super) fn with_edges(self, wraps: bool) -> Self {
        Self { wraps, neighbourhoods: Neighbourhoods::of_grid(self.size, wraps), ..self }
    }

    /// Refuses a size that could not be saved as a world file and opened again.
    pub(super) fn check(program: &Program, size: Size) -> Result<(), Error> {
        // A kernel's result and its transform take room too, though they are not saved.
        let layers = program.numbers.len() + program.carried.len() + 3 * program.weighings.len();
        let bytes_a_cell = 3 + 4 * layers as u64;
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
        self.ground.len() + 4 * self.numbers.len() + self.crowd.bytes()
    }

    /// A copy of the ground and its numbers, with no creatures.
    pub(super) fn bare_copy(&mut self) -> Self {
        let crowd = std::mem::take(&mut self.crowd);
        let copy = self.clone();
        self.crowd = crowd;
        copy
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

    /// Measures the shortest way round the grid, for an offset that goes round it at most once.
    pub(super) fn squared_distance(&self, (across, down): Offset) -> i32 {
        let direct = self.neighbours.squared_distance((across, down));
        let is_near = 4 * across.abs().max(down.abs()) as usize <= self.width().min(self.height());
        if !self.wraps || is_near {
            return direct;
        }
        let ways = |by: i32, side: u32| [by, by - side as i32, by + side as i32];
        let ways_round = ways(across, self.size.width).into_iter().flat_map(|x| {
            ways(down, self.size.height).map(|y| self.neighbours.squared_distance((x, y)))
        });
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
            crowd: Some(&self.crowd),
        })
    }

    #[inline(always)]
    fn number_index(&self, cell: Cell, nth: usize) -> usize {
        (usize::from(cell.y) * self.number_count + nth) * self.width() + usize::from(cell.x)
    }

    #[inline(always)]
    pub(super) fn read(&self, cell: Cell, target: Target) -> f32 {
        match target {
            Target::Carried(nth) => {
                self.crowd.occupant(cell).map_or(0.0, |who| self.crowd.number(who, nth))
            }
            Target::Ground => self.ground[self.index(cell)].into(),
            Target::Number(nth) => self.numbers[self.number_index(cell, nth)],
            Target::Creature => self.crowd.kind_at(cell).into(),
        }
    }

    /// Changes the ground, one of its numbers, or a number of every creature in the cell.
    #[inline(always)]
    pub(super) fn write(&mut self, cell: Cell, target: Target, value: f32) {
        let index = self.index(cell);
        match target {
            Target::Carried(nth) => self.write_carried(cell, nth, value),
            Target::Ground => self.ground[index] = value as State,
            Target::Number(nth) => {
                let index = self.number_index(cell, nth);
                self.numbers[index] = stored(value);
            }
            Target::Creature => {}
        }
    }

    fn write_carried(&mut self, cell: Cell, nth: usize, value: f32) {
        let all: Vec<Who> = self.crowd.at(cell).collect();
        all.into_iter().for_each(|who| self.crowd.set_number(who, nth, value));
    }

    pub(super) fn is_solid(&self, program: &Program, cell: Cell) -> bool {
        program.states.get(usize::from(self.ground[self.index(cell)])).is_some_and(|it| it.is_solid)
    }

    /// Whether a creature of this kind could be put in the cell.
    pub(super) fn has_room(&self, program: &Program, cell: Cell, kind: Creature) -> bool {
        (self.crowd.sharing().has(kind) || self.crowd.kind_at(cell) == 0)
            && !self.is_solid(program, cell)
    }

    /// Copies one of the ground's numbers from another grid of the same size.
    pub(super) fn copy_number(&mut self, nth: usize, other: &Self, others_nth: usize) {
        let width = self.width();
        for cell in (0..self.size.height as u16).map(|y| Cell { x: 0, y }) {
            let (to, from) = (self.number_index(cell, nth), other.number_index(cell, others_nth));
            self.numbers[to..][..width].copy_from_slice(&other.numbers[from..][..width]);
        }
    }

    /// The state of the cell's first creature, or else the ground's.
    pub(super) fn state(&self, program: &Program, cell: Cell) -> State {
        let first = self.crowd.first_at(cell);
        first.map_or(self.ground[self.index(cell)], |who| {
            program.state_of(self.crowd.body(who).kind)
        })
    }

    /// Writes the [state](Self::state) of every cell, in reading order.
    pub(super) fn read_states(&self, program: &Program, states: &mut [State]) {
        if self.crowd.occupants.is_empty() {
            states.copy_from_slice(&self.ground);
        }
        let before_the_kinds = program.state_of(1).wrapping_sub(1);
        for ((state, &ground), &kind) in
            states.iter_mut().zip(&self.ground).zip(&self.crowd.occupants)
        {
            *state = if kind == 0 { ground } else { before_the_kinds.wrapping_add(kind) };
        }
        if !self.crowd.firsts.is_empty() {
            self.crowd.for_each_shared(0..states.len(), |index| {
                let [x, y] = [index % self.width(), index / self.width()].map(|it| it as u16);
                states[index] = self.state(program, Cell { x, y });
            });
        }
    }

    pub(super) fn to_cells(&self, program: &Program) -> Result<Cells, Error> {
        let mut cells = CellsBuilder::new();
        for cell in self.cells() {
            cells.push(cell.x.into(), cell.y.into(), 1, self.state(program, cell))?;
        }
        cells.finish()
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
