//! Every fast path against the interpreter, on random models.

use std::sync::Arc;

use super::generator::Generator;
use super::{Run, crowds, drawn, open, try_to_open};
use crate::automata::model::definition::{Config, Definition};
use crate::automata::model::dice::Dice;
use crate::automata::model::effort::Effort;
use crate::automata::model::engine::grid_of;
use crate::automata::model::expression::Expr;
use crate::automata::model::grid::Grid;
use crate::automata::model::ground::GroundKernel;
use crate::automata::model::interpreter::{Scope, Subject};
use crate::automata::model::operator::Reduction;
use crate::automata::model::program::{Measures, Program};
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

pub(super) fn started(text: &str, seed: u64) -> (Config, Grid) {
    let definition =
        Definition::read(&rule_text(text, "")).unwrap_or_else(|it| panic!("{it}\n{text}"));
    let (config, (width, height)) =
        (Config::new(Arc::new(definition), seed), SIZES[seed as usize % SIZES.len()]);
    let (program, size) = (config.program(), Size::new(width, height));
    let mut grid =
        grid_of(&config, size, program.edges == crate::base::Edges::Wrap, &Cells::empty()).unwrap();
    let scope = Scope {
        program,
        globals: &config.globals(size, 0),
        dice: Dice::of_start(seed),
        layers: &[],
    };
    start::populate(scope, &mut grid, &config.shares, &Default::default());
    (config, grid)
}

/// The ground's next generation, a cell at a time from a copy of the grid.
fn plain_step(scope: Scope<'_>, grid: &Grid) -> Grid {
    let (mut next, mut changes, effort) = (grid.clone(), Vec::new(), Effort::default());
    for cell in grid.cells() {
        scope
            .about(grid, Subject::at(grid, cell), &effort)
            .changes(&scope.program.rules, &mut changes);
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
        let (program, sliders) = (config.program(), config.globals(grid.size, 0));
        let kernel = GroundKernel::new(program, 0, &grid, &sliders);
        let is_decimal = |it: &Expr| matches!(it, Expr::Around(Reduction::DecimalSum, ..));
        with_decimals += usize::from(program.rules_have(is_decimal));
        for step in 0..2 {
            let scope = Scope {
                program,
                globals: &config.globals(grid.size, step),
                dice: Dice::of_step(seed, step),
                layers: &[],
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
fn rows_compare_a_cell_with_its_neighbours_as_the_interpreter_does() {
    let heads = ["edges walls", "edges wrap", "neighbours 4\nedges walls", "neighbours 6"];
    let looks = [
        "sum(max(n - my n, 0 - my n))",
        "mean(n * my x - y where n > my n)",
        "highest(n - my n where b)",
        "lowest(my n + 1)",
        "count(n < my n)",
    ];
    for seed in 0..7 * 4 * 5 {
        let text = format!(
            "{}\nstate a\nstate b start 50%\nnumber n = random(-1, 3)\nn becomes {}",
            heads[seed / 7 % 4],
            looks[seed / 28]
        );
        let (config, mut grid) = started(&text, seed as u64);
        let (program, globals) = (config.program(), config.globals(grid.size, 0));
        let scope = Scope { program, globals: &globals, dice: Dice::of_step(0, 0), layers: &[] };
        let (kernel, wanted) =
            (GroundKernel::new(program, 0, &grid, &globals), plain_step(scope, &grid));
        assert!(kernel.is_by_rows(), "{text}");
        let rows = 0..grid.height();
        kernel.step(scope, &mut grid, None, rows, InstructionSet::fastest());
        // The interpreter adds with 64 bits.
        let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= 1e-4 * b.abs().max(1.0);
        assert!(grid.numbers.iter().zip(&wanted.numbers).all(is_near), "seed {seed}:\n{text}");
    }
}

#[test]
fn a_measure_is_what_a_plain_loop_over_the_cells_finds() {
    for seed in 0..200 {
        let text =
            Generator::model(seed, false) + "\nmeasure n = sum(count(s1) + u of east where s0)";
        let (config, grid) = started(&text, seed);
        let (program, globals) = (config.program(), config.globals(grid.size, 0));
        let world = World::new(program, grid.clone(), &globals);
        let globals = world.measured(program, Measures::MAX, globals);
        let scope = Scope { program, globals: &globals, dice: Dice::of_start(0), layers: &[] };
        for total in program.measures.iter().flat_map(|it| &it.formula.aggregates) {
            let value_at = |cell| scope.value(&grid, Subject::at(&grid, cell), &total.of).into();
            let values: Vec<f64> = grid.cells().map(value_at).collect();
            let wanted = match total.reduction().unwrap() {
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

/// Random models: every other one has the words for crowds.
fn any_model(seed: u64) -> String {
    if seed.is_multiple_of(2) { Generator::model(seed / 2, false) } else { crowds::model(seed / 2) }
}

/// All that decides a grid's future.
fn saved(program: &Program, world: &World) -> (Vec<u8>, Vec<u8>) {
    (world.grid().ground.clone(), private_state::save(program, world.grid(), 0))
}

#[test]
fn the_machine_takes_turns_as_the_interpreter_does() {
    let (mut changed, mut overruns) = (0, 0);
    for seed in 0..1400 {
        let text = any_model(seed);
        let (config, grid) = started(&text, seed);
        let (program, sliders) = (config.program(), config.globals(grid.size, 0));
        let [mut fast, mut plain] = [(); 2].map(|()| World::new(program, grid.clone(), &sliders));
        Arc::get_mut(&mut plain.plan).unwrap().interprets_turns = true;
        for step in 0..3 {
            let (dice, before) = (Dice::of_step(seed, step), saved(program, &plain));
            let [one, other] = [&mut fast, &mut plain]
                .map(|it| it.step(program, dice, config.globals(grid.size, step), Stop::NEVER));
            assert!(
                one == other && saved(program, &fast) == saved(program, &plain),
                "seed {seed}:\n{text}"
            );
            assert!(one.is_ok() || saved(program, &fast) == before, "seed {seed}:\n{text}");
            changed += usize::from(saved(program, &fast) != before);
            overruns += usize::from(one.is_err());
            assert_is_in_order(program, fast.grid(), &text);
        }
    }
    assert!(changed > 3000 && (1..400).contains(&overruns), "{changed}, {overruns}");
}

/// Every creature is in the cell that it says, once, and only those that may share one do so.
fn assert_is_in_order(program: &Program, grid: &Grid, text: &str) {
    let (crowd, mut ids) = (&grid.crowd, Vec::new());
    for cell in grid.cells() {
        let bodies = crowd.at(cell).map(|who| crowd.body(who));
        assert!(bodies.clone().all(|it| it.cell == cell && it.kind > 0), "{text}");
        assert!(bodies.clone().filter(|it| !program.sharing().has(it.kind)).count() <= 1, "{text}");
        assert!(
            crowd.at(cell).all(|who| grid.shift_of(who).iter().all(|it| it.abs() < 0.6)),
            "{text}"
        );
        ids.extend(bodies.map(|it| it.id));
    }
    let living = crowd.bodies.iter().filter(|it| it.kind > 0).count();
    let different = ids.iter().collect::<std::collections::BTreeSet<_>>().len();
    assert_eq!([ids.len(), different, crowd.count(program.kinds())], [living; 3], "{text}");
}

/// The digest was taken before creatures could share cells, and were compiled.
#[test]
fn the_words_of_the_first_release_give_the_runs_that_they_gave() {
    let mut digest = crc32fast::Hasher::new();
    for seed in 0..200 {
        let text = Generator::model(seed, false) + "\nsize 19 by 14\nmeasure n = sum(e) + sum(u)";
        let run = open(&text).after(6);
        digest
            .update(format!("{} {} {}", run.picture(), run.value("m"), run.value("n")).as_bytes());
    }
    assert_eq!(digest.finalize(), 1_924_156_400);
}

#[test]
fn a_step_that_is_stopped_again_and_again_comes_to_the_same_board() {
    let mut stops = 0;
    for seed in 0..210 {
        let text = any_model(seed) + if seed % 5 == 0 { "\norder random" } else { "" };
        let (config, grid) = started(&text, seed);
        let (program, size, sliders) = (config.program(), grid.size, config.globals(grid.size, 0));
        let [mut whole, mut sliced] = [(); 2].map(|()| World::new(program, grid.clone(), &sliders));
        for step in 0..3 {
            let (dice, globals) = (Dice::of_step(seed, step), config.globals(size, step));
            let before = sliced.grid().clone();
            if whole.step_in_slices(program, dice, globals.clone(), None, Stop::NEVER).is_err() {
                break;
            }
            let always = Stop::when(&|| true);
            while !sliced.step_in_slices(program, dice, globals.clone(), Some(900), always).unwrap()
            {
                assert!(*sliced.grid() == before);
                stops += 1;
            }
            assert!(saved(program, &whole) == saved(program, &sliced), "seed {seed}:\n{text}");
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
    // A run that meets a limit stays where it is.
    let after = |mut run: Run, steps| (run.0.advance(steps, Stop::NEVER).is_ok(), run).1;
    for seed in 0..240 {
        let text = any_model(seed) + "\nsize 13 by 11";
        let mut run = after(open(&text), 2);
        run.0.set_from_text("k", if seed % 2 == 0 { "0.25" } else { "3" }).unwrap();
        let saved = Pattern::read("saved", run.world().as_bytes()).unwrap();
        let copies =
            [Setup::new().open(&saved).unwrap().automaton, run.0.snapshot().resume().unwrap()];
        let wanted = after(run, 4).world();
        assert!(copies.into_iter().all(|copy| after(Run(copy), 4).world() == wanted), "{text}");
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
            layers: &[],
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
