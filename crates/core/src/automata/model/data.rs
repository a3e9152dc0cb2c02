//! Reads, writes and loads a whole number, all states or all creatures of a model's board.

use super::automaton::{Model, Stage};
use super::definition::Config;
use super::engine::{Engine, grid_of};
use super::grid::Grid;
use super::herd::{self, Herd};
use super::inputs;
use super::interpreter::Scope;
use super::program::Target;
use crate::base::Error;
use crate::base::cells::Cells;
use crate::base::error::counted;
use crate::interface::{Data, DataPart, Raster};

impl Model {
    pub(super) fn read_data(&self, part: &DataPart) -> Result<Data, Error> {
        let (part, program) = (part.within(&self.info)?, self.config.program());
        match (&part, &self.engine) {
            (DataPart::Number(name), Engine::Own(world, _))
                if let Some(nth) = program.numbers.iter().position(|it| it.name == *name) =>
            {
                Ok(Data::Number(name.clone(), self.raster(world.grid(), Target::Number(nth))?))
            }
            (DataPart::States, Engine::Own(world, _)) => {
                self.raster(world.grid(), Target::Ground).map(Data::States)
            }
            _ => Ok(match Data::plainly_read(self, &part)? {
                Data::States(mut raster) => {
                    raster.geography = self.config.inputs.geography();
                    Data::States(raster)
                }
                other => other,
            }),
        }
    }

    /// A cell that was loaded with no data has none for as long as it holds what it got instead.
    fn raster(&self, grid: &Grid, target: Target) -> Result<Raster, Error> {
        let mut values = Vec::from_iter(grid.cells().map(|cell| grid.read(cell, target)));
        let loaded = self.config.inputs.raster(self.config.program(), target);
        if let Some(loaded) = loaded.filter(|it| it.missing() > 0) {
            let blank = blank_grid(&self.config, loaded)?;
            for ((value, given), cell) in values.iter_mut().zip(loaded.values()).zip(grid.cells()) {
                if given.is_nan() && *value == blank.read(cell, target) {
                    *value = f32::NAN;
                }
            }
        }
        let mut raster = Raster::new(grid.size, values)?;
        raster.geography = loaded.and_then(|it| it.geography).or(self.config.inputs.geography());
        Ok(raster)
    }

    /// The data as the model spells it, and notes on what it lacks.
    fn checked(&self, data: &Data) -> Result<(Data, Vec<String>), Error> {
        match (data.checked(&self.info)?, self.info.extent.size()) {
            (Data::Creatures(all), Some(size)) => {
                let (all, notes) = herd::checked(self.config.program(), size, &all)?;
                Ok((Data::Creatures(all.into()), notes))
            }
            (data, _) => Ok((data, Vec::new())),
        }
    }

    pub(super) fn write_data(&mut self, data: &Data) -> Result<(), Error> {
        self.write_checked(&self.checked(data)?.0)?;
        self.stage = Stage::Changed;
        Ok(())
    }

    fn write_checked(&mut self, data: &Data) -> Result<(), Error> {
        let Engine::Own(world, generation) = &mut self.engine else {
            return data.plainly_write(self);
        };
        let (program, dice) = (self.config.program(), self.config.dice_for_edits(*generation));
        let globals = self.config.globals(world.grid().size, *generation);
        let scope = Scope { program, globals: &globals, dice, layers: &[] };
        world.change(|grid| match (data, inputs::target_of(data, program).zip(data.raster())) {
            (Data::Creatures(all), _) => drop(Herd::place(scope, grid, all, &mut dice.stream())),
            (_, Some((target, raster))) => inputs::write(grid, target, raster),
            _ => {}
        });
        Ok(())
    }

    pub(super) fn load(&mut self, data: &Data) -> Result<Vec<String>, Error> {
        let (data, mut notes) = self.checked(data)?;
        let program = self.config.program();
        let inputs = self.config.inputs.with(data.clone(), program).into();
        let config = Config { inputs, ..self.config.clone() };
        let grid = inputs::target_of(&data, program).zip(data.raster());
        let mut filled = data.clone();
        if let Some((target, raster)) = grid.filter(|it| it.1.missing() > 0) {
            let values;
            (values, notes) = without_gaps(&config, target, raster)?;
            if let Data::Number(_, raster) | Data::States(raster) = &mut filled {
                *raster = values;
            }
        }
        if self.stage == Stage::RandomStart {
            *self = self.random_start(config, self.info.extent)?;
            return Ok(notes);
        }
        self.write_checked(&filled)?;
        let old = std::mem::replace(&mut self.config, config);
        if let (Some((target, raster)), Engine::Own(world, _)) = (grid, &mut self.engine) {
            world.change(|grid| {
                old.inputs.unmark_gaps(old.program(), grid, target);
                inputs::mark_gaps(old.program(), grid, target, raster)
            });
        }
        // The start lines would otherwise give the creatures other numbers at the next slider.
        if grid.is_none() {
            self.stage = Stage::Changed;
        }
        self.renew_the_numbers_of_given_cells();
        Ok(notes)
    }
}

fn blank_grid(config: &Config, like: &Raster) -> Result<Grid, Error> {
    grid_of(config, like.size(), true, &Cells::empty())
}

/// The raster with first values in its cells with no data, and a note unless the text asks for them.
fn without_gaps(
    config: &Config,
    target: Target,
    raster: &Raster,
) -> Result<(Raster, Vec<String>), Error> {
    let (program, blank) = (config.program(), blank_grid(config, raster)?);
    let (mut values, mut least, mut most) = (raster.values().to_vec(), f32::MAX, f32::MIN);
    for (cell, value) in blank.cells().zip(&mut values).filter(|it| it.1.is_nan()) {
        *value = blank.read(cell, target);
        (least, most) = (least.min(*value), most.max(*value));
    }
    let outcome = match target {
        Target::Number(nth) if program.numbers[nth].missing.is_some() => None,
        Target::Number(nth) => {
            let name = &program.numbers[nth].name;
            let value =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            Some(format!(
                "{value}, the first value of {name}. To tell them apart, write \"missing is\" and a state on that number's line"
            ))
        }
        _ => program.states.first().map(|it| format!("{}, the first state", it.name)),
    };
    let cells = counted(raster.missing(), "cell");
    let note = outcome.map(|outcome| format!("{cells} had no data, and became {outcome}"));
    Ok((Raster::new(raster.size(), values)?, Vec::from_iter(note)))
}
