//! What holds a model's cells and steps them: a world of its own, or one of Life's engines.

use std::sync::Arc;

use super::definition::Config;
use super::grid::Grid;
use super::interpreter::Scope;
use super::life_rule::{self, LifeRule};
use super::start;
use super::world::World;
use crate::base::cells::Cells;
use crate::base::{Edges, Error, Extent, Generation, Size};
use crate::interface::{BuildArgs, CellularAutomaton, Kind, RuleFinder, RuleText};

pub(super) enum Engine {
    Own(Box<World>, Generation),
    Life(Box<dyn CellularAutomaton>),
}

/// The cells that a new engine starts with.
pub(super) enum Contents {
    /// States only. Every number gets its first value.
    Cells(Cells),
    Grid(Box<Grid>),
}

/// The kind that builds Life's engines, with their memory budget in bytes.
#[derive(Clone)]
pub(super) struct LifeEngines(pub(super) Kind, pub(super) usize);

/// The size of the grid for this extent and whether it wraps, if a [`World`] can run on it.
pub(super) fn grid_shape(extent: Extent) -> Option<(Size, bool)> {
    match extent {
        Extent::Board(size, edges @ (Edges::Wrap | Edges::Walls)) => {
            Some((size, edges == Edges::Wrap))
        }
        _ => None,
    }
}

impl Engine {
    pub(super) fn new(
        config: &Config,
        life: &LifeEngines,
        extent: Extent,
        contents: Contents,
        generation: Generation,
    ) -> Result<Self, Error> {
        let program = config.program();
        // With more than two states, rows are faster than a rule file. Only a world can measure.
        // Life's engines have their own random start, so this choice is part of what a seed means.
        let suits_life = |size: Size, wraps| {
            // Round a narrower board, Life's engines would count a cell twice.
            let counts_alike = match wraps {
                true => size.width.min(size.height) > 2,
                false => life_rule::treats_walls_as_empty(config),
            };
            program.states.len() == 2 && program.measures.is_empty() && counts_alike
        };
        let rule = match grid_shape(extent) {
            Some((size, wraps)) => match suits_life(size, wraps).then(|| LifeRule::of(config)) {
                Some(Ok(rule)) => rule,
                _ => {
                    let grid = match contents {
                        Contents::Grid(grid) => grid.with_edges(wraps),
                        Contents::Cells(cells) => grid_of(config, size, wraps, &cells)?,
                    };
                    return Ok(Self::Own(
                        World::new(program, grid, &config.globals(size, 0)).into(),
                        generation,
                    ));
                }
            },
            None => LifeRule::of(config).map_err(|refusal| {
                let text = &config.definition.text;
                let (name, reason) = (&text.name, refusal.reason(text));
                Error::Invalid(format!(
                    "{name} needs a board that wraps or has walls, because {reason}"
                ))
            })?,
        };
        let cells = match contents {
            Contents::Cells(cells) => cells,
            Contents::Grid(grid) => grid.to_cells(program)?,
        };
        life.build(config, rule, extent, &cells, generation)
    }

    pub(super) fn contents(&self) -> Result<Contents, Error> {
        match self {
            Self::Own(world, _) => Ok(Contents::Grid(world.grid().clone().into())),
            Self::Life(life) => Ok(Contents::Cells(life.to_pattern()?.cells)),
        }
    }
}

/// A grid of these cells, with every number at its first value.
pub(super) fn grid_of(
    config: &Config,
    size: Size,
    wraps: bool,
    cells: &Cells,
) -> Result<Grid, Error> {
    let (program, globals) = (config.program(), config.globals(size, 0));
    let scope = Scope {
        program,
        globals: &globals,
        dice: super::dice::Dice::of_start(config.seed),
        layers: &[],
    };
    let mut grid = Grid::new(program, size, wraps)?;
    (0..program.numbers.len()).for_each(|nth| start::reset_number(scope, &mut grid, nth));
    (0..program.totals.len()).for_each(|nth| start::reset_total(scope, &mut grid, nth));
    cells.for_each_run(size.rect(), |run| {
        for at in run.cells() {
            grid.cell_at(at).into_iter().for_each(|cell| scope.paint(&mut grid, cell, run.state));
        }
    });
    Ok(grid)
}

impl LifeEngines {
    fn build(
        &self,
        config: &Config,
        rule: LifeRule,
        extent: Extent,
        cells: &Cells,
        generation: Generation,
    ) -> Result<Engine, Error> {
        let colours: Vec<_> = config.program().states.iter().map(|it| it.colour).collect();
        let args = BuildArgs {
            cells,
            colours: &colours,
            generation,
            memory: self.1,
            ..BuildArgs::empty(&rule.name, Arc::new(EmbeddedRuleOnly(rule.file)), extent)
        };
        (self.0.build)(&args).map(Engine::Life)
    }
}

/// Finds only the generated rule file, so that no file on disk can change what a model does.
struct EmbeddedRuleOnly(Option<RuleText>);

impl RuleFinder for EmbeddedRuleOnly {
    fn own(&self, name: &str) -> Result<Option<RuleText>, Error> {
        Ok(self.0.clone().filter(|file| file.name == name))
    }

    fn installed(&self, _: &str) -> Result<Option<RuleText>, Error> {
        Ok(None)
    }

    fn missing(&self, _: &str) -> Option<Error> {
        None
    }
}
