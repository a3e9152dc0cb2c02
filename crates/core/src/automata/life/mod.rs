//! The Game of Life and its relatives. A rule becomes a `kernel`, and a container holds the cells
//! and feeds them to it.

mod bounded;
mod container;
mod cycle;
mod kernel;
mod pages;
mod parameters;
mod picture_builder;
mod plane;
mod rounds;
mod rule;
mod soup;
#[cfg(test)]
mod tests;
mod tube;

pub(crate) use self::rule::meaning_in_a_header;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::bounded::{Bounded, Grid};
use self::container::{Container, Contents, tally};
use self::kernel::{AnyKernel, InstructionSet};
use self::picture_builder::PictureBuilder;
use self::plane::{EngineChoice, Plane};
use self::rule::{Rule, RuleFamily};
use self::tube::Tube;
use crate::base::bounds::middle;
use crate::base::cells::Cells;
use crate::base::random::Random;
use crate::base::{
    Axis, Colour, Edges, Error, Extent, Generation, Lattice, Point, Rect, Size, State, Stop, limits,
};
use crate::interface::{
    Amount, BuildArgs, CellularAutomaton, Census, Edit, Info, Kind, Parameter, Pattern, Picture,
    RuleFinder, RuleText, Snapshot, Value,
};

pub(crate) fn kind() -> Kind {
    let build = |args: &BuildArgs<'_>| Life::new(args, InstructionSet::fastest());
    Kind {
        rules: rule::named_rules().collect(),
        aliases: rule::aliases(),
        soup_rule: soup::rule,
        ..Kind::new("life", "Game of Life", "", build)
    }
    .on_the_plane()
    .written_in(rule::LANGUAGE)
}

/// Everything about a board but its cells and its generation.
#[derive(Clone)]
struct LifeConfig {
    rule: Rule,
    rule_files: Arc<dyn RuleFinder>,
    extent: Extent,
    /// Colours that replace the rule's own.
    colours: BTreeMap<State, Colour>,
    density: Amount,
    engine: EngineChoice,
    budget_bytes: usize,
    instructions: InstructionSet,
}

impl LifeConfig {
    fn info(&self) -> Info {
        let mut states = self.rule.states();
        for (state, info) in (0..=State::MAX).zip(&mut states) {
            info.colour = self.colours.get(&state).copied().unwrap_or(info.colour);
        }
        Info {
            lattice: self.rule.lattice(),
            range: match &self.rule.family {
                RuleFamily::Larger(larger) => larger.neighbourhood.reach as u32,
                _ => 1,
            },
            alternates: self.rule.alternates(),
            flashes: self.rule.flashes(),
            fades: self.rule.fades(),
            is_unknown_to_golly: self.rule.is_unknown_to_golly(),
            unmarked_rule: self.rule.unmarked(),
            plain_rule: self.rule.without_suffix(),
            needs_bounds: matches!(self.rule.family, RuleFamily::Row(_)),
            ..Info::new(&self.rule.name, self.extent, states)
        }
    }
}

struct Life {
    config: LifeConfig,
    info: Info,
    generation: Generation,
    kernel: AnyKernel,
    container: Box<dyn Container>,
}

impl Life {
    fn new(args: &BuildArgs<'_>, instructions: InstructionSet) -> Result<Self, Error> {
        let rule = Rule::find(args.rule, &*args.rule_files)?;
        let config = LifeConfig {
            density: Amount::Percent(rule.default_density()),
            rule,
            rule_files: args.rule_files.clone(),
            extent: args.extent,
            colours: (0..=State::MAX).zip(args.colours.iter().copied()).collect(),
            engine: EngineChoice::Automatic,
            budget_bytes: args.memory,
            instructions,
        };
        Self::assemble(config, Contents::Tree(args.cells.clone()), args.generation)
    }

    fn assemble(
        config: LifeConfig,
        contents: Contents,
        generation: Generation,
    ) -> Result<Self, Error> {
        let kernel = AnyKernel::new(&config.rule, config.instructions);
        Self::with_kernel(config, kernel, contents, generation)
    }

    fn with_kernel(
        mut config: LifeConfig,
        kernel: AnyKernel,
        mut contents: Contents,
        generation: Generation,
    ) -> Result<Self, Error> {
        let fitted = fit_extent(config.extent, &kernel)?;
        if fitted != config.extent {
            contents = Contents::Tree(recentred(
                &contents.into_cells()?,
                config.extent,
                fitted,
                config.rule.lattice(),
            )?);
            config.extent = fitted;
        }
        let info = config.info();
        if let Contents::Tree(cells) = &contents {
            info.check_state(cells.highest_state())?;
        }
        let container: Box<dyn Container> = match config.extent {
            Extent::Board(size, edges) => {
                limits::check_board(size, info.states.len())?;
                let grid = match contents {
                    Contents::Grid(grid) => grid,
                    other => Grid::from_cells(size, kernel.planes(), &other.into_cells()?),
                };
                Box::new(Bounded::new(grid, edges, kernel.clone()))
            }
            Extent::Plane => {
                Box::new(Plane::new(contents, kernel.clone(), config.engine, config.budget_bytes)?)
            }
            Extent::Tube(..) => Box::new(Tube::new(
                &contents.into_cells()?,
                config.extent,
                kernel.clone(),
                config.budget_bytes,
            )?),
        };
        Ok(Self { config, info, generation, kernel, container })
    }

    fn restart_with(&mut self, contents: Contents) -> Result<(), Error> {
        *self = Self::assemble(self.config.clone(), contents, 0)?;
        Ok(())
    }

    fn randomize(&mut self, seed: u64) -> Result<(), Error> {
        let LifeConfig { rule, extent, density, .. } = &self.config;
        check_wrapping(*extent, self.info.lattice)?;
        let [width, height] = extent.sides().map(|side| side.unwrap_or(self.info.ui.side));
        let (size, mut random) = (Size { width, height }, Random::new(seed));
        limits::check_board(size, self.info.states.len())?;
        let mut grid = Grid::random(
            size,
            kernel::planes_for(rule.last_state()),
            density.percent_of(size.cells()) / 100.0,
            &mut random,
        );
        // In a rule file, state 1 need not be the one that matters.
        if matches!(rule.family, RuleFamily::Lookup(_)) {
            grid.mix_states(rule.last_state(), &mut random);
        }
        self.restart_with(Contents::Grid(grid))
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
        if generations > 0 {
            check_wrapping(self.info.extent, self.info.lattice)?;
        }
        let (container, generation) = (&mut self.container, &mut self.generation);
        let mut advance = || container.advance(generation, target, stop);
        // Inside the pool, its threads stay awake between passes. Entering it takes a while.
        if generations >= 256 { rayon::scope(|_| advance()) } else { advance() }
    }

    fn cell(&self, at: Point) -> State {
        if self.info.extent.rect().contains(at) { self.container.cell(at) } else { 0 }
    }

    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        self.container.read_cells(states)
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        match edit {
            Edit::Paint(cells, state) | Edit::Tint(cells, state, _) => {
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
            Edit::Push(..) | Edit::Warm(..) | Edit::Drag(..) | Edit::Restore(_) => Ok(()),
            Edit::SetNumber(_, name, _) => Err(self.info.no_such_number(name)),
        }
    }

    fn census(&self) -> Census {
        Census::new(self.container.census().into_iter().take(self.info.states.len() - 1))
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        Box::new(LifeSnapshot {
            config: self.config.clone(),
            kernel: self.kernel.clone(),
            contents: self.container.checkpoint(),
            generation: self.generation,
        })
    }

    fn draw(&self, picture: &mut Picture) {
        let mut builder = PictureBuilder::new(picture);
        self.container.draw(&mut builder);
        builder.finish(&self.info);
    }

    fn area(&self) -> Rect {
        self.container.area()
    }

    fn live_area(&self) -> Rect {
        self.container.live_area()
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.config.parameters()
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        self.set(name, value)
    }

    fn rule_file(&self) -> Option<RuleText> {
        self.config.rule.text.clone()
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        Ok(Pattern::of(self, self.container.contents()?.into_cells()?))
    }
}

fn needs_a_bounded_row() -> Error {
    Error::Invalid("an odd Wolfram number fills empty space, so its rows need ends: give it a board, as in W45:T150,150".into())
}

/// Triangles and blocks repeat every second cell, so they do not fit where an odd side wraps. Such
/// a board still opens, so that the cells of a saved one can be moved to another.
fn check_wrapping(extent: Extent, lattice: Lattice) -> Result<(), Error> {
    let [width, height] = extent.girths().map(|girth| girth.unwrap_or(0));
    if lattice.allows(Point::new(width, 0)) && lattice.allows(Point::new(0, height)) {
        return Ok(());
    }
    let cells = if lattice == Lattice::Blocks { "Margolus's blocks" } else { "triangles" };
    let [width, height] = [width, height].map(|side| side + side % 2);
    Err(Error::Invalid(format!(
        "{cells} cannot wrap at an odd side, and the board is {extent}: give it even sides, as with :T{width},{height} after the rule"
    )))
}

/// Refuses an extent that the kernel cannot run on. As in Golly, a bounded side grows to at least
/// twice the range of a long-range rule.
fn fit_extent(extent: Extent, kernel: &AnyKernel) -> Result<Extent, Error> {
    let side = |cells: u32| match kernel {
        AnyKernel::Far(kernel) => cells.max(2 * kernel.range() as u32),
        _ => cells,
    };
    Ok(match (extent, kernel) {
        (_, AnyKernel::Near(_)) => extent,
        (Extent::Plane | Extent::Tube(Axis::X, ..), AnyKernel::Row(_)) => {
            return Err(needs_a_bounded_row());
        }
        (Extent::Board(size, edges @ (Edges::Wrap | Edges::Walls)), _) => {
            Extent::Board(Size::new(side(size.width), side(size.height)), edges)
        }
        (Extent::Board(..), _) => {
            return Err(Error::Invalid(
                "a rule of this family runs only on :T and :P bounds".into(),
            ));
        }
        (Extent::Tube(axis, girth, edges), _) => Extent::Tube(axis, side(girth), edges),
        (Extent::Plane, _) => extent,
    })
}

/// Moves the cells so that they keep their distance from the middle of the extent.
fn recentred(cells: &Cells, from: Extent, to: Extent, lattice: Lattice) -> Result<Cells, Error> {
    let by =
        Point::new((middle(to).0 - middle(from).0) as i64, (middle(to).1 - middle(from).1) as i64);
    let by = lattice.snapped(by, Point::default());
    cells.moved(by.x.into(), by.y.into())
}

struct LifeSnapshot {
    config: LifeConfig,
    /// The kernel is kept, since making one for a rule file would slow down a step back.
    kernel: AnyKernel,
    contents: Result<Contents, Error>,
    generation: Generation,
}

impl Snapshot for LifeSnapshot {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        Ok(Box::new(Life::with_kernel(
            self.config.clone(),
            self.kernel.clone(),
            self.contents.clone()?,
            self.generation,
        )?))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.contents {
                Ok(Contents::Grid(grid)) => grid.bytes(),
                Ok(Contents::Tiles(copy)) => copy.bytes(),
                Ok(Contents::Tree(cells)) => cells.bytes(),
                Err(_) => 0,
            }
    }
}
