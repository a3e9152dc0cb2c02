//! Fills a board: its numbers' first values, the shares of a random start, and the `start` lines.

use super::board::{Board, Cell};
use super::expression::Expr;
use super::interpreter::Scope;
use super::program::{Creature, Program, Rule, Target};
use super::rows::{Evaluator, Kernel, STRETCH};
use crate::automaton::Amount;
use crate::base::error::counted;
use crate::base::lanes::InstructionSet;
use crate::base::random::Random;
use crate::base::{Error, State};

/// Gives one of a new board's numbers the value that its `number` line says.
pub(super) fn reset_number(scope: Scope<'_>, board: &mut Board, nth: usize) {
    let value = &scope.program.numbers[nth].first_value;
    if *value != Expr::Constant(0.0) {
        set_where(
            scope,
            board,
            Target::Number(nth),
            [&Expr::TRUE, value],
            &mut scope.dice.stream(),
        );
    }
}

/// Applies the `start` lines of the wanted numbers to the cells that the board has.
pub(super) fn start_numbers(
    scope: Scope<'_>,
    board: &mut Board,
    is_wanted: impl Fn(Target) -> bool,
) {
    // As in a random start, the ground's come first, since a creature's can be made from them.
    let mut rules: Vec<_> =
        scope.program.number_starts().filter(|it| is_wanted(it.target)).collect();
    rules.sort_by_key(|it| it.target > Target::Creature);
    rules.into_iter().for_each(|rule| apply(scope, board, rule, &mut scope.dice.stream()));
}

/// Gives every number its first value again, and then applies the `start` lines of them all.
pub(super) fn restart_numbers(scope: Scope<'_>, board: &mut Board) {
    board.numbers.fill(0.0);
    (0..board.number_count).for_each(|nth| reset_number(scope, board, nth));
    for kind in 1..=scope.program.creatures.len() as Creature {
        for cell in board.cells_of(kind) {
            scope.create(board, cell, kind, board.occupant(cell).facing());
        }
    }
    start_numbers(scope, board, |_| true);
}

/// Refuses shares that do not fit on a board of so many cells. They go by state.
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

/// On an empty board. The ground comes first, so that creatures keep off what is solid.
pub(super) fn populate(scope: Scope<'_>, board: &mut Board, shares: &[(State, Amount)]) {
    let (program, cells, random) = (scope.program, board.size.cells(), &mut scope.dice.stream());
    let lines = |is_wanted: fn(Target) -> bool| {
        program.starts.iter().map(|it| &it.rule).filter(move |it| is_wanted(it.target))
    };
    let counts = |are_creatures: bool| {
        let wanted = shares.iter().filter(|it| program.kind_of(it.0).is_some() == are_creatures);
        wanted.map(|&(state, amount)| (state, amount.count_of(cells))).collect()
    };
    scatter(scope, board, counts(false), random);
    lines(|it| it < Target::Creature).for_each(|rule| apply(scope, board, rule, random));
    lines(|it| it == Target::Creature).for_each(|rule| apply(scope, board, rule, random));
    scatter(scope, board, counts(true), random);
    lines(|it| it > Target::Creature).for_each(|rule| apply(scope, board, rule, random));
}

/// Whether a random start could put this state in a cell.
fn has_room(program: &Program, board: &Board, cell: Cell, state: State) -> bool {
    let ground = board.ground[board.index(cell)];
    match program.kind_of(state) {
        None => ground == 0,
        Some(_) => {
            board.occupant(cell).kind() == 0
                && program.states.get(usize::from(ground)).is_none_or(|it| !it.is_solid)
        }
    }
}

pub(super) fn room_for(program: &Program, board: &Board, state: State) -> u64 {
    board.cells().filter(|&cell| has_room(program, board, cell, state)).count() as u64
}

/// Adds so many cells of each state, as far as there is room. Either all are ground, or none.
pub(super) fn scatter(
    scope: Scope<'_>,
    board: &mut Board,
    mut counts: Vec<(State, u64)>,
    random: &mut Random,
) {
    counts.retain(|it| it.1 > 0);
    let Some(&(like, _)) = counts.first() else { return };
    let mut room = room_for(scope.program, board, like);
    // Where room is short, each gets its part of it.
    let wanted = counts.iter().map(|it| it.1).sum::<u64>().max(room).max(1);
    counts.iter_mut().for_each(|(_, count)| *count = *count * room / wanted);
    for cell in board.cells() {
        if !has_room(scope.program, board, cell, like) {
            continue;
        }
        // One ticket for each cell that is left, of which each state holds as many as it still needs.
        let mut ticket = random.below(room as usize) as u64;
        room -= 1;
        for (state, count) in &mut counts {
            if ticket < *count {
                *count -= 1;
                match scope.program.kind_of(*state) {
                    Some(kind) => create(scope, board, cell, kind, random),
                    None => board.write(cell, Target::Ground, (*state).into()),
                }
                break;
            }
            ticket -= *count;
        }
    }
}

fn create(scope: Scope<'_>, board: &mut Board, cell: Cell, kind: Creature, random: &mut Random) {
    let facing = random.below(scope.program.neighbours.directions().len());
    scope.create(board, cell, kind, facing as u8);
}

fn apply(scope: Scope<'_>, board: &mut Board, rule: &Rule, random: &mut Random) {
    set_where(scope, board, rule.target, [&rule.condition, &rule.value], random);
}

/// A start line looks at no neighbour, so it can change each cell as it comes.
fn set_where(
    scope: Scope<'_>,
    board: &mut Board,
    target: Target,
    condition_and_value: [&Expr; 2],
    random: &mut Random,
) {
    let kernel = Kernel::of(condition_and_value, board);
    let mut evaluator = Evaluator::new(&kernel, scope, board.width(), InstructionSet::fastest());
    for cell in board.cells() {
        let column = usize::from(cell.x) % STRETCH;
        if let Some(row) = (column == 0).then(|| board.row(cell.y as isize)).flatten() {
            evaluator.evaluate(row, cell.x.into());
        }
        let [condition, value] = [0, 1].map(|nth| evaluator.output(nth)[column]);
        match target {
            _ if condition == 0.0 => {}
            Target::Creature => create(scope, board, cell, value as Creature, random),
            target => board.write(cell, target, value),
        }
    }
}
