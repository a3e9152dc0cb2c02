//! A board's contents in bulk: a value for every cell, or all creatures as columns.

use std::fmt;
use std::sync::Arc;

use super::{CellularAutomaton, Edit, Info};
use crate::base::error::quoted;
use crate::base::{Error, Generation, Lattice, Name, Point, Size, State};

/// A part of a board that can be read or written at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DataPart {
    /// The number of this name, which every cell holds.
    Number(Name),
    /// The state of every cell. Under a creature that [has a ground](super::StateInfo::is_counted),
    /// it is the ground's.
    States,
    /// All creatures.
    Creatures,
}

/// What a [part](DataPart) of a board holds. Cloning it is cheap.
#[derive(Clone, Debug)]
pub enum Data {
    /// The values of the number of this name.
    Number(Name, Raster),
    /// The cells' states, as whole numbers.
    States(Raster),
    /// The creatures.
    Creatures(Arc<Creatures>),
}

/// A value for each cell in reading order. NaN stands for a cell with no data.
#[derive(Clone, Debug)]
pub struct Raster {
    size: Size,
    values: Arc<[f32]>,
    /// Where the cells lie on a map, if that is known.
    pub geography: Option<Geography>,
}

/// Where a raster lies on a map, as an ESRI ASCII grid states it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geography {
    /// The map's x and y at the bottom left.
    pub origin: [f64; 2],
    /// For x and for y, whether the origin is the middle of the corner cell, and not its edge.
    pub is_centred: [bool; 2],
    /// A cell's width and height on the map.
    pub cell_size: [f64; 2],
    /// The value that stands for no data in a file.
    pub no_data: Option<f64>,
}

/// Creatures as columns of equal length. NaN stands for a value that is not given.
#[derive(Clone, Debug, Default)]
pub struct Creatures {
    /// The name of each creature's kind.
    pub kinds: Vec<Name>,
    /// Each creature's column. A whole number is the middle of a cell.
    pub x: Vec<f64>,
    /// Each creature's row, from the top.
    pub y: Vec<f64>,
    /// The way that each faces, in degrees clockwise from the top.
    pub headings: Option<Vec<f32>>,
    /// The id that each keeps for life. With ids, the table stands for a board's whole population.
    /// Without them, it stands only for the kinds that it names.
    pub ids: Option<Vec<u64>>,
    /// The numbers that the creatures carry, by name.
    pub numbers: Vec<(Name, Vec<f32>)>,
    /// The generation at which the creatures were taken from a board.
    pub generation: Option<Generation>,
    /// For messages, the line of a file's header and then that of each creature. It may be empty.
    pub lines: Vec<usize>,
}

impl DataPart {
    /// The part that a user means by `states`, by `creatures`, or by the name of a number.
    pub fn named(name: &str) -> Self {
        match name.trim().to_lowercase().as_str() {
            "states" => Self::States,
            "creatures" => Self::Creatures,
            _ => Self::Number(name.trim().into()),
        }
    }

    /// The same part as the automaton spells it, or an error that lists the parts that it has.
    pub fn within(&self, info: &Info) -> Result<Self, Error> {
        let parts = Self::all_of(info);
        let is_a_namesake = |it: &Self| it != self && it.to_string() == self.to_string();
        if !matches!(self, Self::Number(_)) && parts.iter().any(is_a_namesake) {
            let cause =
                format!("{self} could also mean the number of that name: rename the number");
            return Err(Error::Invalid(cause));
        }
        let is_meant = |part: &&Self| match (part, self) {
            (Self::Number(own), Self::Number(name)) => own.to_lowercase() == name.to_lowercase(),
            _ => *part == self,
        };
        parts.iter().find(is_meant).cloned().ok_or_else(|| {
            let lack = match self {
                Self::Number(name) => format!("has no number {} in its cells", quoted(name)),
                Self::States => "has no states to tell apart".into(),
                Self::Creatures => "has no creatures that it tells apart".into(),
            };
            let names: Vec<_> = parts.iter().map(Self::to_string).collect();
            let others = if names.is_empty() { "none".into() } else { names.join(", ") };
            Error::Invalid(format!("{} {lack}. Its data are: {others}", info.rule))
        })
    }

    /// The parts that an automaton has.
    pub fn all_of(info: &Info) -> Vec<Self> {
        let numbers = info.numbers.iter().map(|it| Self::Number(it.name.clone()));
        let has_creatures = info.capabilities.takes_data && info.species().next().is_some();
        numbers
            .chain((info.ground_states() > 1).then_some(Self::States))
            .chain(has_creatures.then_some(Self::Creatures))
            .collect()
    }
}

impl fmt::Display for DataPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number(name) => name,
            Self::States => "states",
            Self::Creatures => "creatures",
        })
    }
}

impl Info {
    /// How many states, from 0 on, [`DataPart::States`] can have.
    pub(crate) fn ground_states(&self) -> usize {
        let creatures = if self.capabilities.takes_data { self.species().count() } else { 0 };
        self.states.len() - creatures
    }

    fn size_for_data(&self) -> Result<Size, Error> {
        let size = self.extent.size().ok_or_else(|| {
            Error::Invalid("data needs a board that is bounded both ways: choose a size".into())
        })?;
        Raster::check_size(size).map(|()| size)
    }
}

impl Raster {
    /// The largest size that a value can have, either side of 0.
    pub const LARGEST_VALUE: f32 = 1e30;
    /// The most cells along a side.
    pub const LONGEST_SIDE: u32 = 8192;

    /// Refuses values that do not fill `size`, and any that is infinite or too large.
    pub fn new(size: Size, values: impl Into<Arc<[f32]>>) -> Result<Self, Error> {
        let raster = Self { size, values: values.into(), geography: None };
        Self::check_size(size)?;
        if raster.values.len() as u64 != size.cells() {
            let count = raster.values.len();
            return Err(Error::Invalid(format!("{count} values do not fill {size} cells")));
        }
        raster.check(|it| it.abs() <= Self::LARGEST_VALUE, "beyond ±1e30, the limit")?;
        Ok(raster)
    }

    pub(crate) fn check_size(size: Size) -> Result<(), Error> {
        match size.width.max(size.height) {
            _ if size.cells() == 0 => Err(Error::Invalid("the grid has no cells".into())),
            ..=Self::LONGEST_SIDE => Ok(()),
            _ => Err(Error::Limit(format!(
                "a grid of {size} is too large: the limit for a side is {} cells",
                Self::LONGEST_SIDE
            ))),
        }
    }

    /// The columns and the rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The values, in reading order.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks(self.size.width as usize)
    }

    /// How many cells have no data.
    pub fn missing(&self) -> u64 {
        self.values.iter().filter(|it| it.is_nan()).count() as u64
    }

    fn cells(&self) -> impl Iterator<Item = (Point, f32)> {
        let width = i64::from(self.size.width);
        let cells = (0..).map(move |nth| Point::new(nth % width, nth / width));
        cells.zip(self.values.iter().copied()).filter(|it| !it.1.is_nan())
    }

    fn check(&self, is_sound: impl Fn(f32) -> bool, fault: &str) -> Result<(), Error> {
        let Some(nth) = self.values.iter().position(|&it| !it.is_nan() && !is_sound(it)) else {
            return Ok(());
        };
        let (width, value) = (self.size.width as usize, self.values[nth]);
        let (row, column) = (nth / width + 1, nth % width + 1);
        Err(Error::Invalid(format!("row {row}, column {column} has {value:?}, which is {fault}")))
    }
}

impl Data {
    /// The part of a board that this is for.
    pub fn part(&self) -> DataPart {
        match self {
            Self::Number(name, _) => DataPart::Number(name.clone()),
            Self::States(_) => DataPart::States,
            Self::Creatures(_) => DataPart::Creatures,
        }
    }

    /// The values, if there is one for each cell.
    pub fn raster(&self) -> Option<&Raster> {
        match self {
            Self::Number(_, raster) | Self::States(raster) => Some(raster),
            Self::Creatures(_) => None,
        }
    }

    /// The data under the automaton's own name for it. It refuses a part that the automaton lacks,
    /// another size than the board's, a value that is no state, and columns of unequal length.
    pub fn checked(&self, info: &Info) -> Result<Self, Error> {
        let (part, board) = (self.part().within(info)?, info.size_for_data()?);
        if let Some(size) = self.raster().map(Raster::size).filter(|&it| it != board) {
            return Err(Error::Invalid(format!("the grid is {size}, and the board is {board}")));
        }
        match (self, part) {
            (Self::Number(_, raster), DataPart::Number(name)) => {
                return Ok(Self::Number(name, raster.clone()));
            }
            (Self::States(raster), _) => {
                let count = info.ground_states();
                let fault = format!("no state of {}: those go from 0 to {}", info.rule, count - 1);
                raster
                    .check(|it| it.fract() == 0.0 && (0.0..count as f32).contains(&it), &fault)?;
            }
            (Self::Creatures(creatures), _) => creatures.check_lengths()?,
            _ => {}
        }
        Ok(self.clone())
    }

    /// Reads a part of any board, a cell or a creature at a time.
    pub(crate) fn plainly_read(
        automaton: &(impl CellularAutomaton + ?Sized),
        part: &DataPart,
    ) -> Result<Self, Error> {
        let info = automaton.info();
        let (part, size) = (part.within(info)?, info.size_for_data()?);
        let [width, height] = [size.width, size.height].map(i64::from);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
        Ok(match part {
            DataPart::Number(name) => {
                let value = |at| automaton.number(at, &name).map_or(f32::NAN, |it| it as f32);
                let raster = Raster::new(size, Vec::from_iter(cells.map(value)))?;
                Self::Number(name, raster)
            }
            DataPart::States => {
                let states = cells.map(|at| f32::from(automaton.cell(at)));
                Self::States(Raster::new(size, Vec::from_iter(states))?)
            }
            DataPart::Creatures => Self::Creatures(Creatures::of(automaton).into()),
        })
    }

    /// Writes to any board, a cell at a time.
    pub(crate) fn plainly_write(
        &self,
        automaton: &mut (impl CellularAutomaton + ?Sized),
    ) -> Result<(), Error> {
        match self.checked(automaton.info())? {
            Self::Number(name, raster) => raster.cells().try_for_each(|(at, value)| {
                automaton.edit(Edit::SetNumber(&[at], &name, value.into()))
            }),
            Self::States(raster) => {
                let mut changes = vec![Vec::new(); automaton.info().states.len()];
                let changed = raster.cells().filter(|it| f32::from(automaton.cell(it.0)) != it.1);
                changed.for_each(|(at, state)| changes[state as usize].push(at));
                let mut changes = (0..=State::MAX).zip(changes).filter(|it| !it.1.is_empty());
                changes.try_for_each(|(state, cells)| automaton.edit(Edit::Paint(&cells, state)))
            }
            Self::Creatures(_) => Err(Self::not_taken_by(automaton.info())),
        }
    }

    pub(crate) fn not_taken_by(info: &Info) -> Error {
        Error::Invalid(format!("{} takes no data: choose a model", info.rule))
    }
}

impl Creatures {
    /// The distance between two rows of hexagons.
    const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

    fn of(automaton: &(impl CellularAutomaton + ?Sized)) -> Self {
        let info = automaton.info();
        let names: Vec<Name> = info.states.iter().map(|it| it.name.as_str().into()).collect();
        let numbers = info.carried_numbers.iter().map(|it| (it.clone(), Vec::new())).collect();
        let mut all = Self { numbers, generation: Some(automaton.generation()), ..Self::default() };
        let (mut headings, mut ids) = (Vec::new(), Vec::new());
        automaton.for_each_creature(&mut |it| {
            let [mut across, mut down] = it.offset.map(f64::from);
            if info.lattice == Lattice::Hexagonal {
                down /= Self::HEXAGON_ROW;
                across += 0.5 * down;
            }
            all.kinds.push(names.get(usize::from(it.state)).cloned().unwrap_or_default());
            all.x.push(it.cell.x as f64 + across);
            all.y.push(it.cell.y as f64 + down);
            headings.push(it.heading);
            ids.push(it.id);
            for (nth, (_, column)) in all.numbers.iter_mut().enumerate() {
                column.push(it.numbers.get(nth).copied().flatten().unwrap_or(f32::NAN));
            }
        });
        Self { headings: Some(headings), ids: Some(ids), ..all }
    }

    /// The cell of the board that a creature is in, and its [offset](super::Individual::offset).
    pub(crate) fn place(
        &self,
        nth: usize,
        size: Size,
        lattice: Lattice,
    ) -> Option<(Point, [f32; 2])> {
        let (x, y, is_hexagonal) = (self.x[nth], self.y[nth], lattice == Lattice::Hexagonal);
        let from = |[column, row]: [f64; 2]| match is_hexagonal {
            true => [x - column - 0.5 * (y - row), Self::HEXAGON_ROW * (y - row)],
            false => [x - column, y - row],
        };
        let length = |cell| Some(from(cell)).map_or(0.0, |[a, b]| a * a + b * b);
        // Half way between two cells, the later one comes first and wins.
        let near = [[1.0, 1.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        let near = near.map(|[right, down]| [x.floor() + right, y.floor() + down]);
        let least = near.into_iter().map(length).fold(f64::INFINITY, f64::min);
        let is_on_the_board = |&[column, row]: &[f64; 2]| {
            (0.0..size.width.into()).contains(&column) && (0.0..size.height.into()).contains(&row)
        };
        let cells = near.into_iter().filter(is_on_the_board);
        let cell = cells.min_by(|&one, &other| length(one).total_cmp(&length(other)))?;
        // Rounding can leave a creature a hair beyond the board's edge.
        (length(cell) <= least + 1e-5)
            .then(|| (Point::new(cell[0] as i64, cell[1] as i64), from(cell).map(|it| it as f32)))
    }

    pub(crate) fn check_lengths(&self) -> Result<(), Error> {
        let optional = [self.headings.as_ref().map(Vec::len), self.ids.as_ref().map(Vec::len)];
        let mut lengths = (self.numbers.iter().map(|it| it.1.len()))
            .chain([self.x.len(), self.y.len()])
            .chain(optional.into_iter().flatten());
        match lengths.all(|length| length == self.kinds.len()) {
            true => Ok(()),
            false => Err(Error::Invalid("the creatures' columns differ in length".into())),
        }
    }

    /// The error for one creature, or with `None` for the header.
    pub(crate) fn fault(&self, nth: Option<usize>, cause: String) -> Error {
        match (self.lines.get(nth.map_or(0, |nth| nth + 1)), nth) {
            (Some(&line), _) => Error::in_file("the table", Some(line), cause),
            (None, Some(nth)) => Error::Invalid(format!("creature {}: {cause}", nth + 1)),
            (None, None) => Error::Invalid(cause),
        }
    }
}
