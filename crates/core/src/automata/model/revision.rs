//! Gives a running model a new text, and keeps as much of the board as that has a place for.

use super::automaton::{Model, Stage};
use super::definition::{Config, Definition};
use super::dice::Dice;
use super::engine::{Contents, grid_of, grid_shape};
use super::grid::Grid;
use super::interpreter::Scope;
use super::life_rule::LifeRule;
use super::migrants::Migrants;
use super::program::{Creature, Program, Species, Target};
use super::removed::RemovedStates;
use super::{edit, start};
use crate::base::cells::Cells;
use crate::base::error::quoted;
use crate::base::{Error, Extent, Generation, Name, Size, State};
use crate::interface::TextFormat;
use crate::interface::{CellularAutomaton, RuleText};

/// For each old name, its index among the new ones. A name that has gone counts as renamed if a new
/// one has come in its place.
fn matching<'a>(
    old: impl Iterator<Item = &'a String>,
    new: impl Iterator<Item = &'a String>,
) -> Vec<Option<usize>> {
    let (old, new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
    let renamed = |nth: usize| new.get(nth).is_some_and(|it| !old.contains(it)).then_some(nth);
    let place = |(nth, name)| new.iter().position(|it| it == name).or(renamed(nth));
    old.iter().enumerate().map(place).collect()
}

fn matching_species(old: &[Species], new: &[Species]) -> Vec<Option<usize>> {
    matching(old.iter().map(|it| &it.name), new.iter().map(|it| &it.name))
}

/// What each of the old program's states and creatures becomes, by their states.
fn successors(old: &Program, new: &Program) -> Vec<Option<State>> {
    let mut states = matching_species(&old.states, &new.states);
    states.resize(old.ground_states().into(), Some(0));
    let creatures = matching_species(&old.creatures, &new.creatures).into_iter();
    let creatures = creatures.map(|nth| Some(new.state_of(nth? as Creature + 1)));
    states.into_iter().map(|nth| Some(nth? as State)).chain(creatures).collect()
}

/// Gives the name that a state, a creature or a number has in the new program, or else its old one.
fn renaming<'a>(old: &'a Program, new: &'a Program) -> impl Fn(&Name) -> Name {
    let names = |it: &'a Program| -> [Vec<&'a String>; 4] {
        [
            it.states.iter().map(|it| &it.name).collect(),
            it.creatures.iter().map(|it| &it.name).collect(),
            it.numbers.iter().map(|it| &it.name).collect(),
            it.carried.iter().collect(),
        ]
    };
    let mut pairs = Vec::new();
    for (old, new) in names(old).into_iter().zip(names(new)) {
        let places = matching(old.iter().copied(), new.iter().copied());
        pairs.extend(old.into_iter().zip(places).filter_map(|(name, nth)| Some((name, new[nth?]))));
    }
    move |name| pairs.iter().find(|it| *it.0 == *name).map_or(name.clone(), |it| it.1.into())
}

impl Model {
    pub(super) fn revise(&mut self, text: &RuleText) -> Result<(), Error> {
        if text.format != TextFormat::Model {
            return Err(Error::Invalid(format!(
                "{} is a rule file, and no model",
                quoted(&text.name)
            )));
        }
        let config = self.config.revised(Definition::read(text)?);
        let (old, new, generation) = (self.config.program(), config.program(), self.generation());
        let (mut extent, is_untouched) = (self.info.extent, self.stage == Stage::RandomStart);
        if let Extent::Board(size, edges) = &mut extent {
            *edges = if new.edges == old.edges { *edges } else { new.edges };
            // Only an untouched board is resized: typing `size 100` passes through `size 1`.
            *size = if new.size != old.size && is_untouched { new.size } else { *size };
        }
        let needs_a_board = grid_shape(extent).is_none() && LifeRule::of(&config).is_err();
        if is_untouched {
            let extent = if needs_a_board { Extent::Board(new.size, new.edges) } else { extent };
            *self = self.random_start(config, extent)?;
            return Ok(());
        }
        let (successors, mut removed) = (successors(old, new), self.removed.clone());
        let contents = match (self.engine.contents()?, grid_shape(extent)) {
            (Contents::Cells(cells), None) => {
                let mut cells = cells.with_states(|it| successors[usize::from(it)].unwrap_or(0))?;
                if needs_a_board {
                    (cells, extent) = moved_to_a_board(&cells, extent, new)?;
                }
                match grid_shape(extent) {
                    Some((size, wraps)) => {
                        Contents::Grid(started_grid(&cells, size, wraps, &config)?.into())
                    }
                    None => Contents::Cells(cells),
                }
            }
            (Contents::Cells(cells), Some(_))
                if new.states.len() == 2
                    && new.numbers.is_empty()
                    && new.creatures.is_empty()
                    && new.totals.is_empty()
                    && successors == [Some(0), Some(1)] =>
            {
                Contents::Cells(cells)
            }
            (Contents::Cells(cells), Some((size, wraps))) => {
                let grid = grid_of(&self.config, size, wraps, &cells)?;
                Contents::Grid(
                    carried_over(&self.config, &grid, &config, generation, &mut removed)?.into(),
                )
            }
            (Contents::Grid(grid), _) => Contents::Grid(
                carried_over(&self.config, &grid, &config, generation, &mut removed)?.into(),
            ),
        };
        let model = self.rebuilt(config, extent, contents, generation)?;
        *self = Self { removed, stage: self.stage, ..model };
        self.renew_the_numbers_of_given_cells();
        Ok(())
    }
}

/// A grid of cells that had no numbers, on which every number starts as the text says.
fn started_grid(cells: &Cells, size: Size, wraps: bool, config: &Config) -> Result<Grid, Error> {
    let (mut grid, globals) = (grid_of(config, size, wraps, cells)?, config.globals(size, 0));
    let dice = Dice::of_start(config.seed);
    start::start_numbers(
        Scope { program: config.program(), globals: &globals, dice, layers: &[] },
        &mut grid,
        |_| true,
    );
    Ok(grid)
}

/// Puts the cells of a model that now needs bounds on a board, with room around them.
fn moved_to_a_board(
    cells: &Cells,
    extent: Extent,
    program: &Program,
) -> Result<(Cells, Extent), Error> {
    if let Some(size) = extent.size() {
        return Ok((cells.clone(), Extent::Board(size, program.edges)));
    }
    let live = cells.bounding_box();
    let side = |live: u64, usual: u32| u32::try_from(live + 100).unwrap_or(u32::MAX).max(usual);
    let size =
        Size::new(side(live.width, program.size.width), side(live.height, program.size.height));
    Grid::check(program, size)?;
    let shift = |side: u32, live: u64, from: i64| {
        i128::from((u64::from(side) - live) / 2) - i128::from(from)
    };
    let cells = cells.moved(
        shift(size.width, live.width, live.left),
        shift(size.height, live.height, live.top),
    )?;
    Ok((cells, Extent::Board(size, program.edges)))
}

impl Config {
    /// A value that the user has chosen stays, unless the text now says another.
    fn revised(&self, definition: Definition) -> Self {
        let mut new = Self::new(definition.into(), self.seed);
        let (old, program) = (self.program(), &new.definition.program);
        let places = matching(
            old.sliders.iter().map(|it| &it.name),
            program.sliders.iter().map(|it| &it.name),
        );
        for ((slider, &value), place) in old.sliders.iter().zip(&self.sliders).zip(places) {
            if let Some((nth, now)) = place.map(|nth| (nth, &program.sliders[nth]))
                && (now.default, now.is_whole) == (slider.default, slider.is_whole)
                && now.range.contains(&value)
            {
                new.sliders[nth] = value;
            }
        }
        let successors = successors(old, program);
        for &(state, share) in &self.shares {
            let successor = successors[usize::from(state)];
            if successor.and_then(|it| program.share_of(it)) == old.share_of(state) {
                new.shares
                    .iter_mut()
                    .filter(|it| Some(it.0) == successor)
                    .for_each(|it| it.1 = share);
            }
        }
        new.inputs = self.inputs.revised(program, renaming(old, program)).into();
        new
    }
}

fn carried_over(
    old: &Config,
    before: &Grid,
    new: &Config,
    generation: Generation,
    removed: &mut RemovedStates,
) -> Result<Grid, Error> {
    let (was, program) = (old.program(), new.program());
    let globals = new.globals(before.size, generation);
    let scope =
        Scope { program, globals: &globals, dice: new.dice_for_edits(generation), layers: &[] };
    let mut grid = Grid::new(program, before.size, before.wraps)?;
    let successors = successors(was, program);
    for (state, &old) in grid.ground.iter_mut().zip(&before.ground) {
        *state = successors[usize::from(old)].unwrap_or(0);
    }
    for (state, gone) in (0..).zip(&was.states).filter(|it| successors[usize::from(it.0)].is_none())
    {
        removed.add(&gone.name, state, before);
    }
    removed.bring_back(program, &mut grid);

    let places =
        matching(was.numbers.iter().map(|it| &it.name), program.numbers.iter().map(|it| &it.name));
    let mut kept = Vec::from_iter(places.iter().flatten().map(|&nth| Target::Number(nth)));
    for nth in 0..program.numbers.len() {
        match places.iter().position(|&place| place == Some(nth)) {
            Some(old) => grid.copy_number(nth, before, old),
            None => start::reset_number(scope, &mut grid, nth),
        }
    }

    let places = matching(was.carried.iter(), program.carried.iter());
    kept.extend(places.iter().flatten().map(|&nth| Target::Carried(nth)));
    grid.crowd.next_id = before.crowd.next_id;
    for kind in was.kinds().iter() {
        let migrants = Migrants::of(kind, was, before);
        let place_of = |name: &str| places[was.carried.iter().position(|it| it == name)?];
        match successors[usize::from(was.state_of(kind))].and_then(|it| program.kind_of(it)) {
            Some(successor) => drop(migrants.settle_in(scope, &mut grid, successor, place_of)),
            None => removed.add_creatures(migrants),
        }
    }

    let places =
        matching(was.totals.iter().map(|it| &it.name), program.totals.iter().map(|it| &it.name));
    for nth in 0..program.totals.len() {
        match places.iter().position(|&place| place == Some(nth)) {
            Some(old) => grid.totals[nth] = before.totals[old],
            None => start::reset_total(scope, &mut grid, nth),
        }
    }

    let returned = removed.bring_creatures_back(scope, &mut grid, &mut kept);

    // Whoever adds grass to a running model wants to see some.
    for &(state, share) in new.shares.iter().filter(|it| !returned.contains(&it.0)) {
        let predecessor = (0..).zip(&successors).find(|it| *it.1 == Some(state)).map(|it| it.0);
        let cells = grid.size.cells();
        let count_in_text =
            |program: &Program, state| program.share_of(state).map_or(0, |it| it.count_of(cells));
        if count_in_text(program, state) > predecessor.map_or(0, |it| count_in_text(was, it)) {
            edit::top_up(scope, &mut grid, state, share.count_of(cells));
        }
    }
    // A number that is deleted and typed again gets its map back.
    for (target, raster) in new.inputs.rasters(program) {
        if target != Target::Ground && !kept.contains(&target) {
            super::inputs::write(&mut grid, target, raster);
            kept.push(target);
        }
    }
    start::start_numbers(scope, &mut grid, |target| !kept.contains(&target));
    Ok(grid)
}
