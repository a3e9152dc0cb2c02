//! Every fast path against the interpreter, on random models.

use std::sync::Arc;

use super::generator::Generator;
use super::{Run, drawn, open, try_to_open};
use crate::automata::model::definition::{Config, Definition};
use crate::automata::model::dice::Dice;
use crate::automata::model::engine::grid_of;
use crate::automata::model::expression::Expr;
use crate::automata::model::grid::Grid;
use crate::automata::model::ground::GroundKernel;
use crate::automata::model::interpreter::Scope;
use crate::automata::model::operator::Reduction;
use crate::automata::model::world::World;
use crate::automata::model::{private_state, start};
use crate::base::cells::Cells;
use crate::base::lanes::InstructionSet;
use crate::base::{Point, Size, Stop};
use crate::catalog::Setup;
use crate::formats::model::rule_text;
use crate::interface::{Edit, Pattern, Picture};

/// The sizes include some narrower than a radius, and some on either side of a whole stretch.
const SIZES: [(u32, u32); 7] = [(1, 1), (2, 3), (17, 9), (3, 23), (127, 3), (128, 2), (131, 4)];

fn started(text: &str, seed: u64) -> (Config, Grid) {
    let definition =
        Definition::read(&rule_text(text, "")).unwrap_or_else(|it| panic!("{it}\n{text}"));
    let (config, (width, height)) =
        (Config::new(Arc::new(definition), seed), SIZES[seed as usize % SIZES.len()]);
    let (program, size) = (config.program(), Size::new(width, height));
    let mut grid =
        grid_of(&config, size, program.edges == crate::base::Edges::Wrap, &Cells::empty()).unwrap();
    let scope = Scope { program, globals: &config.globals(size, 0), dice: Dice::of_start(seed) };
    start::populate(scope, &mut grid, &config.shares);
    (config, grid)
}

/// The ground's next generation, a cell at a time from a copy of the grid.
fn plain_step(scope: Scope<'_>, grid: &Grid) -> Grid {
    let (mut next, mut changes) = (grid.clone(), Vec::new());
    for cell in grid.cells() {
        scope.changes(grid, cell, &mut changes);
        changes.iter().for_each(|&(target, value)| next.write(cell, target, value));
    }
    next
}

#[test]
fn rows_change_the_ground_as_the_interpreter_does() {
    let (mut changed, mut with_decimals) = (0, 0);
    for seed in 0..300 {
        let text = Generator::model(seed, false);
        let (config, mut grid) = started(&text, seed);
        let (program, kernel) = (config.program(), GroundKernel::new(config.program(), &grid));
        let is_decimal = |it: &Expr| matches!(it, Expr::Around(Reduction::DecimalSum, ..));
        with_decimals += usize::from(program.rules_have(is_decimal));
        for step in 0..2 {
            let scope = Scope {
                program,
                globals: &config.globals(grid.size, step),
                dice: Dice::of_step(seed, step),
            };
            let wanted = plain_step(scope, &grid);
            for instructions in InstructionSet::available() {
                let mut next = grid.clone();
                kernel.step(scope, &mut next, None, 0..grid.height(), instructions);
                assert!(next == wanted, "seed {seed}, {instructions:?}:\n{text}");
            }
            assert!(wanted.numbers.iter().all(|number| number.is_finite()), "{text}");
            changed += usize::from(wanted.ground != grid.ground);
            grid = wanted;
        }
    }
    assert!(changed > 300, "only {changed} steps changed a state");
    assert!(with_decimals > 30, "only {with_decimals} models add their neighbours' decimals");
}

#[test]
fn a_measure_is_what_a_plain_loop_over_the_cells_finds() {
    for seed in 0..200 {
        let text =
            Generator::model(seed, false) + "\nmeasure n = sum(count(s1) + u of east where s0)";
        let (config, grid) = started(&text, seed);
        let (program, mut globals) = (config.program(), config.globals(grid.size, 0));
        World::new(program, grid.clone()).measure(program, &mut globals);
        let scope = Scope { program, globals: &globals, dice: Dice::of_start(0) };
        for total in &program.totals {
            let values: Vec<f64> =
                grid.cells().map(|it| scope.value_at(&grid, it, &total.of).into()).collect();
            let wanted = match total.reduction {
                Reduction::Sum | Reduction::DecimalSum => values.iter().sum(),
                Reduction::Highest => values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
                Reduction::Lowest => values.iter().copied().fold(f64::INFINITY, f64::min),
            } as f32;
            // The two add in different orders.
            let (found, slack) =
                (globals[total.slot.0], values.iter().map(|it| it.abs()).sum::<f64>() * 1e-6);
            let is_near = f64::from(found - wanted).abs() <= slack && slack.is_finite();
            assert!(
                found.total_cmp(&wanted).is_eq() || is_near || (found.is_nan() && wanted.is_nan()),
                "{found} for {wanted}:\n{text}"
            );
        }
    }
}

#[test]
fn a_step_that_is_stopped_again_and_again_comes_to_the_same_board() {
    let mut stops = 0;
    for seed in 0..70 {
        let text =
            Generator::model(seed, false) + if seed % 4 == 0 { "\norder random" } else { "" };
        let (config, grid) = started(&text, seed);
        let (program, size) = (config.program(), grid.size);
        let [mut whole, mut sliced] = [(); 2].map(|()| World::new(program, grid.clone()));
        for step in 0..3 {
            let (dice, globals) = (Dice::of_step(seed, step), config.globals(size, step));
            let before = sliced.grid().clone();
            assert!(whole.step_in_slices(program, dice, globals.clone(), None, Stop::NEVER));
            while !sliced.step_in_slices(
                program,
                dice,
                globals.clone(),
                Some(900),
                Stop::when(&|| true),
            ) {
                assert!(*sliced.grid() == before);
                stops += 1;
            }
            let [whole, sliced] = [&whole, &sliced].map(World::grid);
            let saved = |grid: &Grid| {
                (grid.ground.clone(), grid.occupants.clone(), private_state::save(program, grid, 0))
            };
            assert!(saved(whole) == saved(sliced), "seed {seed}:\n{text}");
        }
    }
    assert!(stops > 1000, "{stops}");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for seed in 0..3 {
        let text = Generator::model(seed, false)
            + "\nsize 220 by 190\nnumber w = 1\nw becomes mean(w + u within 6)";
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let run = open(&text).after(2);
                (run.world(), run.value("m"))
            })
        });
        assert!(one == five, "{text}");
    }
}

#[test]
fn a_saved_world_and_a_snapshot_run_on_as_the_board_does() {
    for seed in 0..60 {
        let text = Generator::model(seed, false) + "\nsize 13 by 11";
        let mut run = open(&text).after(2);
        run.0.set_from_text("k", "0.25").unwrap();
        let saved = Pattern::read("saved", run.world().as_bytes()).unwrap();
        let copies =
            [Setup::new().open(&saved).unwrap().automaton, run.0.snapshot().resume().unwrap()];
        let wanted = run.after(4).world();
        assert!(copies.into_iter().all(|copy| Run(copy).after(4).world() == wanted), "{text}");
    }
}

#[test]
fn as_a_rule_for_lifes_engines_a_model_does_what_the_interpreter_does() {
    let (mut on_the_plane, mut on_a_board) = (0, 0);
    for seed in 0..98 {
        let text = Generator::model(seed, true);
        let (config, mut grid) = started(&text, seed);
        let scope = Scope {
            program: config.program(),
            globals: &config.globals(grid.size, 0),
            dice: Dice::of_start(0),
        };
        let picture = |grid: &Grid| {
            let rows =
                grid.ground.chunks(grid.width()).map(|row| row.iter().map(u8::to_string).collect());
            rows.collect::<Vec<String>>().join("/")
        };
        let run = drawn(&text, &picture(&grid)).after(3);
        on_a_board += usize::from(run.0.info().runs_as.is_some());
        (0..3).for_each(|_| grid = plain_step(scope, &grid));
        assert_eq!(run.picture(), picture(&grid), "{text}");

        let Ok(mut plane) =
            try_to_open(&(text.clone() + "\nsize 6"), Setup::new().seed(seed).unbounded())
        else {
            continue;
        };
        let mut grid = grid_of(
            &config,
            Size::square(16),
            true,
            &plane.0.to_pattern().unwrap().cells.moved(5, 5).unwrap(),
        )
        .unwrap();
        (0..4).for_each(|_| grid = plain_step(scope, &grid));
        plane = plane.after(4);
        let is_same = |cell: crate::automata::model::grid::Cell| {
            grid.ground[grid.index(cell)]
                == plane.0.cell(Point::new(i64::from(cell.x) - 5, i64::from(cell.y) - 5))
        };
        assert!(grid.cells().all(is_same), "{text}");
        on_the_plane += 1;
    }
    assert!(on_the_plane > 35 && on_a_board > 7, "{on_the_plane}, {on_a_board}");
}

#[test]
fn a_picture_and_the_counts_are_those_of_the_cells() {
    for seed in 0..20 {
        let text = Generator::model(seed, false).replace(" shown", "") + "\nsize 37 by 21";
        let mut run = open(&text).after(1);
        for shrink in 0..3 {
            let mut fast = Picture::new(run.0.info(), run.0.area(), shrink);
            let mut plain = fast.clone();
            run.0.draw(&mut fast);
            plain.draw_cells(run.0.info(), |at| run.0.cell(at));
            assert!(fast.texels() == plain.texels(), "{text}");
        }
        let shown = run.picture().bytes().filter(|&it| it > b'0').count();
        assert_eq!(run.0.census().population(), shown as u128);
        let ground: f64 = run
            .0
            .info()
            .states
            .iter()
            .filter(|it| it.is_counted)
            .map(|it| run.value(&it.name))
            .sum();
        assert_eq!(ground, 37.0 * 21.0);
        run.0.edit(Edit::Clear).unwrap();
        assert_eq!((run.0.census().population(), run.value("s0")), (0, ground));
    }
}
