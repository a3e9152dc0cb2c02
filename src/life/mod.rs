//! The Game of Life and its relatives. A rule becomes a `kernel`, and a container holds the cells
//! and feeds them to it.

mod board;
mod kernel;
mod named;
mod plane;
mod rule;
mod sketch;
#[cfg(test)]
mod tests;

use self::board::{Board, Grid};
use self::kernel::InstructionSet;
use self::plane::{Choice, Plane};
use self::rule::Rule;
use self::sketch::Sketch;
use crate::automaton::{Blueprint, Kind, parse_choice, unknown_parameter};
use crate::pattern::Cells;
use crate::random::Random;
use crate::{
    Amount, CellularAutomaton, Census, Colour, Edges, Edit, Error, Extent, Generation, Info,
    Parameter, Pattern, Picture, Point, Rect, Role, Snapshot, State, StateInfo, Stop, Value,
    limits,
};

pub(crate) const GAME_OF_LIFE: Kind = Kind {
    title: "Game of Life",
    rules: named::RULES,
    edges: Edges::Wrap,
    runs_on_the_plane: true,
    steps_at_random: false,
    build: |blueprint| Ok(Box::new(Life::new(blueprint, InstructionSet::fastest())?)),
};

/// Holds cells and advances them with a kernel. It is only asked about cells within its extent.
trait Container: Send {
    /// Moves `generation` towards `target`, on the terms of [`CellularAutomaton::advance`].
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error>;
    fn cell(&self, at: Point) -> State;
    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error>;
    /// The counts of state 1 and up.
    fn census(&self) -> Vec<u128>;
    fn draw(&self, sketch: &mut Sketch<'_>);
    fn area(&self) -> Rect;
    fn contents(&self) -> Result<Contents, Error>;
}

/// A container's cells without its working memory.
#[derive(Clone)]
enum Contents {
    Grid(Grid),
    Tree(Cells),
}

impl Contents {
    fn into_cells(self) -> Result<Cells, Error> {
        match self {
            Self::Grid(grid) => grid.to_cells(),
            Self::Tree(cells) => Ok(cells),
        }
    }
}

/// Everything but the cells and the generation.
#[derive(Clone)]
struct Settings {
    rule: Rule,
    extent: Extent,
    density: Amount,
    engine: Choice,
    /// In bytes.
    memory: usize,
    instructions: InstructionSet,
}

struct Life {
    settings: Settings,
    info: Info,
    generation: Generation,
    container: Box<dyn Container>,
}

impl Life {
    fn new(blueprint: &Blueprint<'_>, instructions: InstructionSet) -> Result<Self, Error> {
        let settings = Settings {
            rule: blueprint.rule.parse()?,
            extent: blueprint.extent,
            density: Amount::Percent(35.0),
            engine: Choice::Automatic,
            memory: blueprint.memory,
            instructions,
        };
        Self::assemble(settings, Contents::Tree(blueprint.cells.clone()), blueprint.generation)
    }

    fn assemble(
        settings: Settings,
        contents: Contents,
        generation: Generation,
    ) -> Result<Self, Error> {
        let states = vec![
            StateInfo::new("dead", Colour::EMPTY, ' '),
            StateInfo::new("alive", Colour([0x6e, 0xe7, 0xc0]), 'O'),
        ];
        let info = Info::new(settings.rule.to_string(), settings.extent, states);
        let kernel = kernel::for_rule(&settings.rule, settings.instructions);
        if let Contents::Tree(cells) = &contents {
            info.check_state(cells.highest_state())?;
        }
        let container: Box<dyn Container> = match settings.extent {
            Extent::Board(size, edges) => {
                limits::check_board(size, info.states.len())?;
                let grid = match contents {
                    Contents::Grid(grid) => grid,
                    Contents::Tree(cells) => Grid::from_cells(size, kernel.planes(), &cells),
                };
                Box::new(Board::new(grid, edges, kernel))
            }
            Extent::Plane => Box::new(Plane::new(
                &contents.into_cells()?,
                kernel,
                settings.engine,
                settings.memory,
            )?),
        };
        Ok(Self { settings, info, generation, container })
    }

    fn restart_with(&mut self, contents: Contents) -> Result<(), Error> {
        *self = Self::assemble(self.settings.clone(), contents, 0)?;
        Ok(())
    }

    fn randomize(&mut self, seed: u64) -> Result<(), Error> {
        let size = self.settings.extent.size().unwrap_or(crate::Size::square(150));
        let density = self.settings.density.percent_of(size.cells()) / 100.0;
        self.restart_with(Contents::Grid(Grid::random(size, 1, density, &mut Random::new(seed))))
    }
}

impl CellularAutomaton for Life {
    fn info(&self) -> &Info {
        &self.info
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Result<(), Error> {
        let target = limits::generation_after(self.generation, generations)?;
        self.container.advance(&mut self.generation, target, stop)
    }

    fn cell(&self, at: Point) -> State {
        if self.info.extent.rect().contains(at) { self.container.cell(at) } else { 0 }
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        match edit {
            Edit::Paint(cells, state) => {
                self.info.check_state(state)?;
                let inside: Vec<_> = cells
                    .iter()
                    .copied()
                    .filter(|&at| self.info.extent.rect().contains(at))
                    .collect();
                self.container.paint(&inside, state)
            }
            Edit::Clear => self.restart_with(Contents::Tree(Cells::empty())),
            Edit::Randomize(seed) => self.randomize(seed),
            Edit::SetCount(state, _) => Err(self.info.not_a_species(state)),
        }
    }

    fn census(&self) -> Census {
        Census::new(self.container.census().into_iter().take(self.info.states.len() - 1))
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        Box::new(Moment {
            settings: self.settings.clone(),
            contents: self.container.contents(),
            generation: self.generation,
        })
    }

    fn draw(&self, picture: &mut Picture) {
        let mut sketch = Sketch::new(picture);
        self.container.draw(&mut sketch);
        sketch.finish(&self.info);
    }

    fn area(&self) -> Rect {
        self.container.area()
    }

    fn parameters(&self) -> Vec<Parameter> {
        let mut parameters = vec![
            Parameter::new(
                "rule",
                "The neighbour counts at which a cell is born (B) and survives (S).",
                Role::Rule,
                Value::Rule(self.info.rule.clone()),
            ),
            Parameter::new(
                "density",
                "The chance that a cell of a random start is alive.",
                Role::Start(1),
                Value::Amount(self.settings.density),
            ),
        ];
        if self.settings.extent == Extent::Plane {
            let about = "Tiles suit chaos, and HashLife regular patterns. Auto finds the faster.";
            let engine = Value::Choice(Choice::NAMES[self.settings.engine as usize], Choice::NAMES);
            parameters.push(Parameter::new("engine", about, Role::Engine, engine));
        }
        parameters
    }

    fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        match name.to_ascii_lowercase().as_str() {
            "density" => {
                self.settings.density = Amount::parse(name, value)?;
                return Ok(());
            }
            "rule" => settings.rule = value.parse()?,
            "engine" if settings.extent == Extent::Plane => {
                settings.engine = Choice::ALL[parse_choice(name, value, Choice::NAMES)?]
            }
            _ => return Err(unknown_parameter(name, &self.parameters())),
        }
        *self = Self::assemble(settings, self.container.contents()?, self.generation)?;
        Ok(())
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        Ok(Pattern::of(self, self.container.contents()?.into_cells()?))
    }
}

struct Moment {
    settings: Settings,
    contents: Result<Contents, Error>,
    generation: Generation,
}

impl Snapshot for Moment {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        Ok(Box::new(Life::assemble(
            self.settings.clone(),
            self.contents.clone()?,
            self.generation,
        )?))
    }
}

/// Adds up to 64 cells, given as one word for each bit plane, to the counts of state 1 and up,
/// as many `times` as they occur.
#[inline]
fn tally(planes: &[u64], times: u128, counts: &mut [u128]) {
    if let [alive] = planes {
        counts[0] += times * u128::from(alive.count_ones());
        return;
    }
    for (state, cells) in crate::pattern::tree::by_state(planes) {
        counts[usize::from(state) - 1] += times * u128::from(cells.count_ones());
    }
}
