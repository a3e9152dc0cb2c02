//! The data that has been loaded into a model, which every start has. It follows a new text by
//! name, and what a text has no place for waits for one that has.

use super::grid::Grid;
use super::program::{Program, Target};
use crate::base::{Name, Size, State};
use crate::interface::{Creatures, Data, Geography, Raster};

#[derive(Clone, Default)]
pub(super) struct Inputs {
    all: Vec<Data>,
    /// The name of each state in the loaded states.
    state_names: Vec<Name>,
    /// The data as far as the present text has a place for it.
    fitted: Vec<Data>,
}

impl Inputs {
    /// These inputs, with `data` in place of any for the same part.
    pub(super) fn with(&self, data: Data, program: &Program) -> Self {
        let mut new = self.clone();
        if let Data::States(_) = data {
            new.state_names = program.states.iter().map(|it| it.name.as_str().into()).collect();
        }
        new.all.retain(|it| it.part() != data.part());
        new.all.push(data);
        new.fitted_to(program)
    }

    /// The inputs under a new text. `renamed` gives the name that something has there.
    pub(super) fn revised(&self, program: &Program, renamed: impl Fn(&Name) -> Name) -> Self {
        let revised = |data: &Data| match data {
            Data::Number(name, raster) => Data::Number(renamed(name), raster.clone()),
            Data::States(_) => data.clone(),
            Data::Creatures(all) => {
                let mut all = Creatures::clone(all);
                let names = all.kinds.iter_mut().chain(all.numbers.iter_mut().map(|it| &mut it.0));
                names.for_each(|name| *name = renamed(name));
                Data::Creatures(all.into())
            }
        };
        let state_names = self.state_names.iter().map(&renamed).collect();
        Self { all: self.all.iter().map(revised).collect(), state_names, fitted: Vec::new() }
            .fitted_to(program)
    }

    fn fitted_to(self, program: &Program) -> Self {
        let fitted = |data: &Data| match data {
            Data::Number(name, _) => {
                program.numbers.iter().any(|it| it.name == *name).then(|| data.clone())
            }
            Data::States(raster) => self.fitted_states(raster, program).map(Data::States),
            Data::Creatures(all) => {
                let known = super::herd::known_to(program, all);
                // An empty table would stand for every kind.
                let has_a_place =
                    all.kinds.is_empty() || all.ids.is_some() || !known.kinds.is_empty();
                (has_a_place && !program.creatures.is_empty())
                    .then(|| Data::Creatures(known.into()))
            }
        };
        Self { fitted: self.all.iter().filter_map(fitted).collect(), ..self }
    }

    fn fitted_states(&self, raster: &Raster, program: &Program) -> Option<Raster> {
        let place = |name: &Name| program.states.iter().position(|it| it.name == *name);
        let places = Vec::from_iter(self.state_names.iter().map(|it| place(it).unwrap_or(0)));
        let state = |&it: &f32| match it.is_nan() {
            true => it,
            false => places.get(it as usize).map_or(0.0, |&nth| nth as f32),
        };
        let states = Vec::from_iter(raster.values().iter().map(state));
        let mut fitted = Raster::new(raster.size(), states).ok()?;
        fitted.geography = raster.geography;
        (program.states.len() > 1).then_some(fitted)
    }

    pub(super) fn fitted(&self) -> &[Data] {
        &self.fitted
    }

    /// The size of the loaded grids, which the board keeps.
    pub(super) fn size(&self) -> Option<Size> {
        self.all.iter().find_map(Data::raster).map(Raster::size)
    }

    pub(super) fn geography(&self) -> Option<Geography> {
        self.all.iter().find_map(|it| it.raster()?.geography)
    }

    /// Each grid, and what it is for.
    pub(super) fn rasters(&self, program: &Program) -> impl Iterator<Item = (Target, &Raster)> {
        self.fitted.iter().filter_map(|it| Some((target_of(it, program)?, it.raster()?)))
    }

    pub(super) fn raster(&self, program: &Program, target: Target) -> Option<&Raster> {
        self.rasters(program).find(|it| it.0 == target).map(|it| it.1)
    }

    pub(super) fn creatures(&self) -> Option<&Creatures> {
        self.fitted
            .iter()
            .find_map(|it| if let Data::Creatures(all) = it { Some(&**all) } else { None })
    }

    /// Writes the loaded numbers.
    pub(super) fn write_numbers(&self, program: &Program, grid: &mut Grid) {
        let numbers = self.rasters(program).filter(|it| it.0 != Target::Ground);
        numbers.for_each(|(target, raster)| write(grid, target, raster));
    }

    /// Writes the loaded states, and those that the text gives to cells with no data.
    pub(super) fn write_ground(&self, program: &Program, grid: &mut Grid) {
        if let Some(states) = self.raster(program, Target::Ground) {
            write(grid, Target::Ground, states);
        }
        self.rasters(program).for_each(|(target, raster)| mark_gaps(program, grid, target, raster));
    }

    /// Takes back the state that the gaps of a number's map gave, before another map replaces it.
    pub(super) fn unmark_gaps(&self, program: &Program, grid: &mut Grid, target: Target) {
        let (Target::Number(nth), Some(map)) = (target, self.raster(program, target)) else {
            return;
        };
        let states = self.raster(program, Target::Ground).map_or(&[][..], Raster::values);
        for (cell, (ground, value)) in grid.ground.iter_mut().zip(map.values()).enumerate() {
            if value.is_nan() && Some(*ground) == program.numbers[nth].missing {
                *ground = states.get(cell).map_or(0, |&it| it as State);
            }
        }
    }
}

pub(super) fn target_of(data: &Data, program: &Program) -> Option<Target> {
    match data {
        Data::Number(name, _) => {
            program.numbers.iter().position(|it| it.name == *name).map(Target::Number)
        }
        Data::States(_) => Some(Target::Ground),
        Data::Creatures(_) => None,
    }
}

/// Leaves the cells with no data as they are.
pub(super) fn write(grid: &mut Grid, target: Target, raster: &Raster) {
    for (cell, &value) in grid.cells().zip(raster.values()).filter(|it| !it.1.is_nan()) {
        grid.write(cell, target, value);
    }
}

/// Gives the cells with no data the state that the number's line names for them, if it names one.
pub(super) fn mark_gaps(program: &Program, grid: &mut Grid, target: Target, raster: &Raster) {
    if let Target::Number(nth) = target
        && let Some(state) = program.numbers[nth].missing
    {
        let gaps = grid.ground.iter_mut().zip(raster.values()).filter(|it| it.1.is_nan());
        gaps.for_each(|it| *it.0 = state);
    }
}
