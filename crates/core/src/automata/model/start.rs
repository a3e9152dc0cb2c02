//! Fills a grid: its numbers' first values, the shares of a random start, and the `start` lines.

use super::crowd::MOST_SHARING;
use super::expression::Expr;
use super::grid::{Cell, Grid};
use super::herd::Herd;
use super::inputs::Inputs;
use super::interpreter::{Scope, Subject};
use super::operator::stored;
use super::program::{Creature, Gait, Kinds, Program, Rule, Start, Target};
use super::rows::{Evaluator, Kernel, STRETCH};
use super::space::Pose;
use crate::base::error::counted;
use crate::base::lanes::InstructionSet;
use crate::base::random::Random;
use crate::base::{Error, State};
use crate::interface::Amount;

/// Gives one of a new grid's numbers the value that its `number` line says.
pub(super) fn reset_number(scope: Scope<'_>, grid: &mut Grid, nth: usize) {
    let value = &scope.program.numbers[nth].first_value;
    if *value != Expr::Constant(0.0) {
        set_where(
            scope,
            grid,
            Target::Number(nth),
            [&Expr::TRUE, value],
            Kinds::default(),
            &mut scope.dice.stream(),
        );
    }
}

pub(super) fn reset_total(scope: Scope<'_>, grid: &mut Grid, nth: usize) {
    let corner = Subject::at(grid, Cell::default());
    grid.totals[nth] = stored(scope.value(grid, corner, &scope.program.totals[nth].first_value));
}

/// Applies the `start` lines of the wanted numbers to the cells that the grid has.
pub(super) fn start_numbers(scope: Scope<'_>, grid: &mut Grid, is_wanted: impl Fn(Target) -> bool) {
    // As in a random start, the ground's numbers come first, since a creature's can use them.
    let mut rules: Vec<_> =
        scope.program.number_starts().filter(|it| is_wanted(it.target)).collect();
    rules.sort_by_key(|it| it.target > Target::Creature);
    rules
        .into_iter()
        .for_each(|rule| apply(scope, grid, rule, Kinds::default(), &mut scope.dice.stream()));
}

/// Gives every number its first or its loaded value again, and then applies the `start` lines of
/// those that were not loaded.
pub(super) fn restart_numbers(scope: Scope<'_>, grid: &mut Grid, inputs: &Inputs) {
    grid.numbers.fill(0.0);
    (0..grid.number_count).for_each(|nth| reset_number(scope, grid, nth));
    inputs.write_numbers(scope.program, grid);
    (0..grid.totals.len()).for_each(|nth| reset_total(scope, grid, nth));
    grid.crowd
        .roster(scope.program.kinds())
        .into_iter()
        .for_each(|who| scope.give_first_values(grid, who));
    start_numbers(scope, grid, |target| inputs.raster(scope.program, target).is_none());
}

/// What a state competes with for room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Ground,
    Occupants,
    Sharers,
}

impl Program {
    pub(super) fn layer_of(&self, state: State) -> Layer {
        match self.kind_of(state).map(|kind| self.creature(kind).gait) {
            None => Layer::Ground,
            Some(Gait::OneToACell) => Layer::Occupants,
            Some(_) => Layer::Sharers,
        }
    }
}

/// Refuses shares that do not fit in so many cells, or that pass the limit of creatures.
pub(super) fn check_shares(
    program: &Program,
    shares: &[(State, Amount)],
    cells: u64,
) -> Result<(), Error> {
    let sharers = shares.iter().filter(|it| program.layer_of(it.0) == Layer::Sharers);
    if sharers.map(|it| it.1.count_of(cells)).fold(0, u64::saturating_add) > MOST_SHARING as u64 {
        return Err(Error::Limit(format!(
            "this start has too many creatures: the limit is {} million that share cells",
            MOST_SHARING / 1_000_000
        )));
    }
    for layer in [Layer::Ground, Layer::Occupants] {
        let shares = shares.iter().filter(|it| program.layer_of(it.0) == layer);
        if shares.clone().map(|it| it.1.percent_of(cells)).sum::<f64>() > 100.0 + 1e-9 {
            let named = shares.filter_map(|(state, amount)| {
                let (_, species) = program.species().find(|it| it.0 == *state)?;
                Some(format!("{amount} {}", species.name))
            });
            let list = named.collect::<Vec<_>>().join(" and ");
            return Err(Error::Invalid(format!(
                "a start with {list} does not fit in {}",
                counted(cells, "cell")
            )));
        }
    }
    Ok(())
}

/// Fills an empty grid. The ground comes first, so that creatures keep off what is solid. The
/// shares and the lines see what was loaded, and leave it as it is.
pub(super) fn populate(
    scope: Scope<'_>,
    grid: &mut Grid,
    shares: &[(State, Amount)],
    inputs: &Inputs,
) {
    let (program, cells, random) = (scope.program, grid.size.cells(), &mut scope.dice.stream());
    let is_loaded = |target| inputs.raster(program, target).is_some();
    let lines =
        |grid: &mut Grid, random: &mut Random, herd: &Herd, is_wanted: fn(Target) -> bool| {
            let is_wanted = |target| is_wanted(target) && !is_loaded(target);
            for Start { rule, count, .. } in
                program.starts.iter().filter(|it| is_wanted(it.rule.target))
            {
                match count {
                    Some(count) => place_some(scope, grid, rule, count, herd.kinds, random),
                    None => apply(scope, grid, rule, herd.kinds, random),
                }
                match rule.target {
                    Target::Ground => inputs.write_ground(program, grid),
                    Target::Carried(_) => herd.give_values(grid),
                    _ => {}
                }
            }
        };
    let counts = |layer: Layer, herd: &Herd| {
        let is_given = |state| {
            program.kind_of(state).map_or(is_loaded(Target::Ground), |it| herd.kinds.has(it))
        };
        let wanted = shares.iter().filter(|it| program.layer_of(it.0) == layer && !is_given(it.0));
        wanted.map(|&(state, amount)| (state, amount.count_of(cells))).collect()
    };
    let nobody = Herd::default();
    inputs.write_numbers(program, grid);
    inputs.write_ground(program, grid);
    scatter(scope, grid, counts(Layer::Ground, &nobody), random);
    inputs.write_ground(program, grid);
    lines(grid, random, &nobody, |it| it < Target::Creature);
    let herd = &inputs.creatures().map_or(nobody, |all| Herd::place(scope, grid, all, random));
    lines(grid, random, herd, |it| it == Target::Creature);
    scatter(scope, grid, counts(Layer::Occupants, herd), random);
    scatter(scope, grid, counts(Layer::Sharers, herd), random);
    lines(grid, random, herd, |it| it > Target::Creature);
}

/// Whether a new creature would add to the `loaded` kinds, or take the place of one of them.
fn disturbs(grid: &Grid, cell: Cell, kind: Creature, loaded: Kinds) -> bool {
    loaded.has(kind) || (!grid.crowd.sharing().has(kind) && loaded.has(grid.crowd.kind_at(cell)))
}

/// Whether a random start could put this state in a cell.
fn has_room(program: &Program, grid: &Grid, cell: Cell, state: State) -> bool {
    match program.kind_of(state) {
        None => grid.ground[grid.index(cell)] == 0,
        Some(kind) => grid.has_room(program, cell, kind),
    }
}

/// How many more of a state there is room for.
pub(super) fn room_for(program: &Program, grid: &Grid, state: State) -> u64 {
    let cells = grid.cells().filter(|&cell| has_room(program, grid, cell, state)).count();
    let is_unbounded = program.layer_of(state) == Layer::Sharers && cells > 0;
    (if is_unbounded { grid.crowd.room_for_sharers() } else { cells }) as u64
}

/// Adds so many cells of each state, as far as there is room. All are of one layer.
pub(super) fn scatter(
    scope: Scope<'_>,
    grid: &mut Grid,
    mut counts: Vec<(State, u64)>,
    random: &mut Random,
) {
    counts.retain(|it| it.1 > 0);
    let Some(&(like, _)) = counts.first() else { return };
    if scope.program.layer_of(like) == Layer::Sharers {
        let cells: Vec<_> =
            grid.cells().filter(|&it| has_room(scope.program, grid, it, like)).collect();
        for (kind, count) in
            counts.into_iter().filter_map(|it| Some((scope.program.kind_of(it.0)?, it.1)))
        {
            strew(scope, grid, &cells, (kind, count), random);
        }
        return;
    }
    let mut room = room_for(scope.program, grid, like);
    // Where room is short, each state gets its part of it.
    let wanted = counts.iter().map(|it| it.1).sum::<u64>().max(room).max(1);
    counts.iter_mut().for_each(|(_, count)| *count = *count * room / wanted);
    for cell in grid.cells() {
        if !has_room(scope.program, grid, cell, like) {
            continue;
        }
        // A lottery: each cell left is a ticket, and each state holds as many as it still needs.
        let mut ticket = random.below(room as usize) as u64;
        room -= 1;
        for (state, count) in &mut counts {
            if ticket < *count {
                *count -= 1;
                match scope.program.kind_of(*state) {
                    Some(kind) => create(scope, grid, cell, kind, random),
                    None => grid.write(cell, Target::Ground, (*state).into()),
                }
                break;
            }
            ticket -= *count;
        }
    }
}

/// Puts so many creatures that share cells anywhere in these cells.
fn strew(
    scope: Scope<'_>,
    grid: &mut Grid,
    cells: &[Cell],
    (kind, count): (Creature, u64),
    random: &mut Random,
) {
    for _ in 0..count.min(grid.crowd.room_for_sharers() as u64) {
        let Some(&cell) = cells.get(random.below(cells.len())) else { return };
        create(scope, grid, cell, kind, random);
    }
}

fn create(scope: Scope<'_>, grid: &mut Grid, cell: Cell, kind: Creature, random: &mut Random) {
    let facing = random.below(scope.program.neighbours.directions().len());
    let pose = match scope.program.creature(kind).gait {
        Gait::MovesFreely => Pose::new(
            grid.neighbours.any_shift(random),
            random.below(360 << 14) as f32 / (1 << 14) as f32,
        ),
        _ => Pose::default(),
    };
    scope.create(grid, cell, kind, facing as u8, pose);
}

/// Puts so many of a state or a creature at random where the line's condition holds.
fn place_some(
    scope: Scope<'_>,
    grid: &mut Grid,
    rule: &Rule,
    count: &Expr,
    loaded: Kinds,
    random: &mut Random,
) {
    let value_at = |grid: &Grid, cell, expr| scope.value(grid, Subject::at(grid, cell), expr);
    let [count, state] = [count, &rule.value].map(|it| value_at(grid, Cell::default(), it));
    let (count, kind) =
        ((count + 0.5) as usize, (rule.target == Target::Creature).then_some(state as Creature));
    if kind.is_some_and(|it| loaded.has(it)) {
        return;
    }
    let is_sharing = kind.is_some_and(|it| grid.crowd.sharing().has(it));
    let is_open = |cell| kind.is_none() || is_sharing || grid.crowd.kind_at(cell) == 0;
    let mut cells: Vec<_> = grid
        .cells()
        .filter(|&it| is_open(it) && value_at(grid, it, &rule.condition) != 0.0)
        .collect();
    if let Some(kind) = kind.filter(|_| is_sharing) {
        return strew(scope, grid, &cells, (kind, count as u64), random);
    }
    let count = count.min(cells.len());
    for &cell in random.sample(&mut cells, count) {
        match kind {
            Some(kind) => create(scope, grid, cell, kind, random),
            None => grid.write(cell, Target::Ground, state),
        }
    }
}

fn apply(scope: Scope<'_>, grid: &mut Grid, rule: &Rule, loaded: Kinds, random: &mut Random) {
    let Target::Carried(nth) = rule.target else {
        return set_where(scope, grid, rule.target, [&rule.condition, &rule.value], loaded, random);
    };
    let owners = scope.program.owners(nth);
    for kind in
        owners.within(rule.condition.kinds_needed().unwrap_or(owners)).iter().map(Kinds::just)
    {
        let [condition, value] =
            [&rule.condition, &rule.value].map(|it| it.clone().of_one_of(kind));
        for who in grid.crowd.roster(kind) {
            let value_of = |expr| scope.value(grid, Subject::of(grid, who), expr);
            if let Some(value) = (value_of(&condition) != 0.0).then(|| value_of(&value)) {
                grid.crowd.set_number(who, nth, value);
            }
        }
    }
}

/// A start line looks at no neighbour, so it can change each cell as it comes.
fn set_where(
    scope: Scope<'_>,
    grid: &mut Grid,
    target: Target,
    condition_and_value: [&Expr; 2],
    loaded: Kinds,
    random: &mut Random,
) {
    let suits_rows = condition_and_value.iter().all(|it| it.suits_rows());
    let kernel = Kernel::of(condition_and_value.into_iter().filter(|_| suits_rows), grid);
    let mut evaluator = Evaluator::new(&kernel, scope, grid.width(), InstructionSet::fastest());
    for cell in grid.cells() {
        let column = usize::from(cell.x) % STRETCH;
        if let Some(row) = (column == 0).then(|| grid.row(cell.y as isize)).flatten() {
            evaluator.evaluate(row, cell.x.into());
        }
        let [condition, value] = [0, 1].map(|nth| match suits_rows {
            true => evaluator.output(nth)[column],
            false => scope.value(grid, Subject::at(grid, cell), condition_and_value[nth]),
        });
        match target {
            _ if condition == 0.0 => {}
            Target::Creature if disturbs(grid, cell, value as Creature, loaded) => {}
            Target::Creature => create(scope, grid, cell, value as Creature, random),
            target => grid.write(cell, target, value),
        }
    }
}
