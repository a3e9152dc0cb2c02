//! Fills a grid: its numbers' first values, the shares of a random start, and the `start` lines.

use super::expression::Expr;
use super::grid::{Cell, Grid};
use super::interpreter::Scope;
use super::program::{Creature, Program, Rule, Target};
use super::rows::{Evaluator, Kernel, STRETCH};
use crate::base::error::counted;
use crate::base::lanes::InstructionSet;
use crate::base::random::Random;
use crate::base::{Error, State};
use crate::interface::Amount;

/// Gives one of a new grid's numbers the value that its `number` line says.
pub(super) fn reset_number(scope: Scope<'_>, grid: &mut Grid, nth: usize) {
    let value = &scope.program.numbers[nth].first_value;
    if *value != Expr::Constant(0.0) {
        set_where(scope, grid, Target::Number(nth), [&Expr::TRUE, value], &mut scope.dice.stream());
    }
}

/// Applies the `start` lines of the wanted numbers to the cells that the grid has.
pub(super) fn start_numbers(scope: Scope<'_>, grid: &mut Grid, is_wanted: impl Fn(Target) -> bool) {
    // As in a random start, the ground's numbers come first, since a creature's can use them.
    let mut rules: Vec<_> =
        scope.program.number_starts().filter(|it| is_wanted(it.target)).collect();
    rules.sort_by_key(|it| it.target > Target::Creature);
    rules.into_iter().for_each(|rule| apply(scope, grid, rule, &mut scope.dice.stream()));
}

/// Gives every number its first value again, and then applies the `start` lines of them all.
pub(super) fn restart_numbers(scope: Scope<'_>, grid: &mut Grid) {
    grid.numbers.fill(0.0);
    (0..grid.number_count).for_each(|nth| reset_number(scope, grid, nth));
    for kind in 1..=scope.program.creatures.len() as Creature {
        for cell in grid.cells_of(kind) {
            scope.create(grid, cell, kind, grid.occupant(cell).facing());
        }
    }
    start_numbers(scope, grid, |_| true);
}

/// Refuses shares that do not fit in so many cells. Ground and creatures are summed apart.
pub(super) fn check_shares(
    program: &Program,
    shares: &[(State, Amount)],
    cells: u64,
) -> Result<(), Error> {
    for are_creatures in [false, true] {
        let shares = shares.iter().filter(|it| program.kind_of(it.0).is_some() == are_creatures);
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

/// Fills an empty grid. The ground comes first, so that creatures keep off what is solid.
pub(super) fn populate(scope: Scope<'_>, grid: &mut Grid, shares: &[(State, Amount)]) {
    let (program, cells, random) = (scope.program, grid.size.cells(), &mut scope.dice.stream());
    let lines = |is_wanted: fn(Target) -> bool| {
        program.starts.iter().map(|it| &it.rule).filter(move |it| is_wanted(it.target))
    };
    let counts = |are_creatures: bool| {
        let wanted = shares.iter().filter(|it| program.kind_of(it.0).is_some() == are_creatures);
        wanted.map(|&(state, amount)| (state, amount.count_of(cells))).collect()
    };
    scatter(scope, grid, counts(false), random);
    lines(|it| it < Target::Creature).for_each(|rule| apply(scope, grid, rule, random));
    lines(|it| it == Target::Creature).for_each(|rule| apply(scope, grid, rule, random));
    scatter(scope, grid, counts(true), random);
    lines(|it| it > Target::Creature).for_each(|rule| apply(scope, grid, rule, random));
}

/// Whether a random start could put this state in a cell.
fn has_room(program: &Program, grid: &Grid, cell: Cell, state: State) -> bool {
    let ground = grid.ground[grid.index(cell)];
    match program.kind_of(state) {
        None => ground == 0,
        Some(_) => {
            grid.occupant(cell).kind() == 0
                && program.states.get(usize::from(ground)).is_none_or(|it| !it.is_solid)
        }
    }
}

pub(super) fn room_for(program: &Program, grid: &Grid, state: State) -> u64 {
    grid.cells().filter(|&cell| has_room(program, grid, cell, state)).count() as u64
}

/// Adds so many cells of each state, as far as there is room. All are ground, or all are creatures.
pub(super) fn scatter(
    scope: Scope<'_>,
    grid: &mut Grid,
    mut counts: Vec<(State, u64)>,
    random: &mut Random,
) {
    counts.retain(|it| it.1 > 0);
    let Some(&(like, _)) = counts.first() else { return };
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

fn create(scope: Scope<'_>, grid: &mut Grid, cell: Cell, kind: Creature, random: &mut Random) {
    let facing = random.below(scope.program.neighbours.directions().len());
    scope.create(grid, cell, kind, facing as u8);
}

fn apply(scope: Scope<'_>, grid: &mut Grid, rule: &Rule, random: &mut Random) {
    set_where(scope, grid, rule.target, [&rule.condition, &rule.value], random);
}

/// A start line looks at no neighbour, so it can change each cell as it comes.
fn set_where(
    scope: Scope<'_>,
    grid: &mut Grid,
    target: Target,
    condition_and_value: [&Expr; 2],
    random: &mut Random,
) {
    let kernel = Kernel::of(condition_and_value, grid);
    let mut evaluator = Evaluator::new(&kernel, scope, grid.width(), InstructionSet::fastest());
    for cell in grid.cells() {
        let column = usize::from(cell.x) % STRETCH;
        if let Some(row) = (column == 0).then(|| grid.row(cell.y as isize)).flatten() {
            evaluator.evaluate(row, cell.x.into());
        }
        let [condition, value] = [0, 1].map(|nth| evaluator.output(nth)[column]);
        match target {
            _ if condition == 0.0 => {}
            Target::Creature => create(scope, grid, cell, value as Creature, random),
            target => grid.write(cell, target, value),
        }
    }
}
