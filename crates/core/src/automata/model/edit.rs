//! What the user does to a model's board: painting, clearing, a random start, and setting a count.

use indexmap::IndexSet;

use super::automaton::{Model, Stage};
use super::definition::Config;
use super::dice::Dice;
use super::engine::{Contents, Engine, grid_of};
use super::grid::Grid;
use super::interpreter::Scope;
use super::program::{Kinds, Target};
use super::{private_state, start};
use crate::base::cells::Cells;
use crate::base::{Error, Extent, Generation, Point, Size, State};
use crate::interface::{Amount, CellularAutomaton, Edit, Info, UiDefaults, Value};

impl Model {
    pub(super) fn change(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        match (edit, &mut self.engine) {
            (Edit::Randomize(seed), _) => {
                *self =
                    self.random_start(Config { seed, ..self.config.clone() }, self.info.extent)?;
                return Ok(());
            }
            (Edit::Clear, _) => *self = self.cleared(self.config.clone(), self.info.extent)?,
            (Edit::SetNumber(_, name, _), Engine::Life(_)) => {
                return Err(self.info.no_such_number(name));
            }
            (Edit::SetCount(state, count), Engine::Life(_)) => {
                self.set_count_in_life(state, count)?
            }
            (_, Engine::Life(life)) => {
                if let Edit::Paint(_, state) | Edit::Tint(_, state, _) = edit {
                    self.info.check_state(state)?;
                }
                life.edit(edit)?;
            }
            (_, Engine::Own(world, generation)) => {
                world.change(|grid| {
                    change_grid(&self.config, &self.info, grid, *generation, edit)
                })?;
            }
        }
        self.stage = Stage::Changed;
        Ok(())
    }

    fn set_count_in_life(&mut self, state: State, count: u64) -> Result<(), Error> {
        let (extent, generation) = (self.info.extent, self.generation());
        let size = extent.size().ok_or_else(|| self.info.not_a_species(state))?;
        let mut grid = grid_of(&self.config, size, true, &self.to_pattern()?.cells)?;
        change_grid(&self.config, &self.info, &mut grid, generation, Edit::SetCount(state, count))?;
        *self =
            self.rebuilt(self.config.clone(), extent, Contents::Grid(grid.into()), generation)?;
        Ok(())
    }

    fn cleared(&self, config: Config, extent: Extent) -> Result<Self, Error> {
        self.rebuilt(config, extent, Contents::Cells(Cells::empty()), 0)
    }

    /// Where the extent has no bounds, the start is as large as the model's usual board.
    pub(super) fn random_start(&self, config: Config, mut extent: Extent) -> Result<Self, Error> {
        // A map keeps its size, whatever a new text or a preset says.
        if let (Extent::Board(size, _), Some(of_the_map)) = (&mut extent, config.inputs.size()) {
            *size = of_the_map;
        }
        let mut model = self.cleared(config.clone(), extent)?;
        let (program, [width, height]) = (config.program(), extent.sides());
        let size =
            Size::new(width.unwrap_or(program.size.width), height.unwrap_or(program.size.height));
        start::check_shares(program, &config.shares, size.cells())?;
        let globals = config.globals(size, 0);
        let scope =
            Scope { program, globals: &globals, dice: Dice::of_start(config.seed), layers: &[] };
        match (&mut model.engine, &config.shares[..]) {
            (Engine::Own(world, _), shares) => {
                world.change(|grid| start::populate(scope, grid, shares, &config.inputs))
            }
            // Life's own start is quicker, and fills boards that are too large for a `Grid`.
            (Engine::Life(life), &[(_, share @ Amount::Percent(_))])
                if program.states.len() == 2
                    && program.starts.is_empty()
                    && config.inputs.fitted().is_empty()
                    && (extent.size().is_some()
                        || program.size == Size::square(UiDefaults::USUAL.side)) =>
            {
                life.set_value("density", &Value::Amount(share))?;
                life.edit(Edit::Randomize(config.seed))?;
                make_exact(&mut **life, size, share.count_of(size.cells()), scope.dice)?;
            }
            (Engine::Life(_), shares) => {
                let mut grid = Grid::new(program, size, true)?;
                start::populate(scope, &mut grid, shares, &config.inputs);
                model = self.rebuilt(config.clone(), extent, Contents::Grid(grid.into()), 0)?;
            }
        }
        Ok(Self { stage: Stage::RandomStart, ..model })
    }
}

/// Corrects Life's random start, which leaves each cell to chance, to exactly `count` live cells.
fn make_exact(
    life: &mut dyn CellularAutomaton,
    size: Size,
    count: u64,
    dice: Dice,
) -> Result<(), Error> {
    let now = life.census().population() as u64;
    let (state, mut random, mut cells) = (State::from(now < count), dice.stream(), IndexSet::new());
    while (cells.len() as u64) < now.abs_diff(count) {
        let [x, y] = [size.width, size.height].map(|side| random.below(side as usize) as i64);
        cells.extend(Some(Point::new(x, y)).filter(|&at| life.cell(at) != state));
    }
    life.edit(Edit::Paint(&Vec::from_iter(cells), state))
}

fn change_grid(
    config: &Config,
    info: &Info,
    grid: &mut Grid,
    generation: Generation,
    edit: Edit<'_>,
) -> Result<(), Error> {
    let globals = config.globals(grid.size, generation);
    let scope = Scope {
        program: config.program(),
        globals: &globals,
        dice: config.dice_for_edits(generation),
        layers: &[],
    };
    match edit {
        Edit::Paint(cells, state) | Edit::Tint(cells, state, _) => {
            info.check_state(state)?;
            for &at in cells {
                grid.cell_at(at).into_iter().for_each(|cell| scope.paint(grid, cell, state));
            }
            Ok(())
        }
        Edit::Push(..) | Edit::Warm(..) | Edit::Drag(..) => Ok(()),
        Edit::Restore(cells) => {
            for (at, bytes) in cells {
                if let Some(cell) = grid.cell_at(*at) {
                    private_state::restore_cell(scope.program, grid, cell, bytes);
                }
            }
            Ok(())
        }
        Edit::SetNumber(cells, name, value) => {
            set_number(scope, grid, cells, name, value).ok_or_else(|| info.no_such_number(name))
        }
        Edit::SetCount(state, count) => {
            info.states
                .get(usize::from(state))
                .filter(|_| state > 0)
                .ok_or_else(|| info.not_a_species(state))?;
            set_count(scope, grid, state, count).map_err(|room| {
                let name = &info.states[usize::from(state)].name;
                Error::Invalid(format!("{count} {name} are too many: there is room for {room}"))
            })
        }
        Edit::Clear | Edit::Randomize(_) => Ok(()),
    }
}

fn set_number(
    scope: Scope<'_>,
    grid: &mut Grid,
    cells: &[Point],
    name: &str,
    value: f64,
) -> Option<()> {
    let of_ground = scope.program.numbers.iter().position(|it| it.name == name).map(Target::Number);
    let target = of_ground.or(scope
        .program
        .carried
        .iter()
        .position(|it| it == name)
        .map(Target::Carried))?;
    for &at in cells {
        grid.cell_at(at).into_iter().for_each(|cell| grid.write(cell, target, value as f32));
    }
    Some(())
}

/// How many cells have this state as their ground, or how many creatures of it there are.
fn count_of(scope: Scope<'_>, grid: &Grid, state: State) -> u64 {
    match scope.program.kind_of(state) {
        Some(kind) => grid.crowd.count(Kinds::just(kind)) as u64,
        None => grid.ground.iter().filter(|&&it| it == state).count() as u64,
    }
}

/// Adds or removes cells at random. The error is the highest count that there is room for.
fn set_count(scope: Scope<'_>, grid: &mut Grid, state: State, count: u64) -> Result<(), u64> {
    let now = count_of(scope, grid, state);
    let room = now + start::room_for(scope.program, grid, state);
    if count > room {
        return Err(room);
    }
    let (surplus, mut random) =
        (now.saturating_sub(count) as usize, scope.dice.other(count).stream());
    if let Some(kind) = scope.program.kind_of(state) {
        let mut own = grid.crowd.roster(Kinds::just(kind));
        random.sample(&mut own, surplus).iter().for_each(|&who| grid.crowd.remove(who));
    } else {
        let mut own: Vec<_> =
            grid.cells().filter(|&it| grid.ground[grid.index(it)] == state).collect();
        random
            .sample(&mut own, surplus)
            .iter()
            .for_each(|&cell| grid.write(cell, Target::Ground, 0.0));
    }
    top_up(scope, grid, state, count);
    Ok(())
}

/// Adds cells of `state` at random until there are `count`, as far as there is room.
pub(super) fn top_up(scope: Scope<'_>, grid: &mut Grid, state: State, count: u64) {
    let now = count_of(scope, grid, state);
    if count > now {
        let mut random = scope.dice.other(count << 8 | u64::from(state)).stream();
        start::scatter(scope, grid, vec![(state, count - now)], &mut random);
    }
}
