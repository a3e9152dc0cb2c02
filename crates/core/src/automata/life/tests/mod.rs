//! Every container, with every instruction set, against the rule applied one cell at a time.

mod families;
mod kernels;
mod lone;
mod naive;
mod patches;
mod plane;
mod rule_files;
mod shortcuts;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use self::naive::naive_step;
use super::rule::{Memory, Transitions};
use super::*;
use crate::base::Axis;
use crate::base::cells::CellsBuilder;
use crate::base::limits::{COORDINATE, MIB};
use crate::interface::RuleSources;

/// The cells that are not empty, keyed by row and column.
type Live = BTreeMap<(i64, i64), State>;

fn rule(text: &str) -> Rule {
    Rule::find(text, &sources()).unwrap()
}

/// Rule sources with the rule "Five", whose states leave some patterns of three planes unused.
fn sources() -> RuleSources {
    let text = "@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={0,1,2,3,4}\nvar b={a}\nvar c={a}\n0,1,a,b,c,4\n1,a,b,c,0,2\n2,4,a,b,c,3\n3,a,b,c,0,0\n4,2,a,b,c,1";
    let embedded = Some(crate::interface::RuleText {
        name: "Five".into(),
        file: String::new(),
        lines_before: 0,
        format: crate::interface::TextFormat::RuleFile,
        text: text.into(),
    });
    RuleSources { embedded, ..RuleSources::default() }
}

fn soup(size: Size, percent: usize, random: &mut Random) -> Live {
    let all = (0..size.height.into()).flat_map(|y| (0..size.width.into()).map(move |x| (y, x)));
    all.filter(|_| random.below(100) < percent).map(|cell| (cell, 1)).collect()
}

fn shifted(live: Live, by: i64) -> Live {
    live.into_iter().map(|((y, x), state)| ((y + by, x + by), state)).collect()
}

fn build(
    rule: &str,
    extent: Extent,
    live: &Live,
    instructions: InstructionSet,
    memory: usize,
) -> Life {
    let corner = live.keys().map(|&(y, x)| x.min(y)).min().unwrap_or(0);
    let mut cells = CellsBuilder::new();
    live.iter().for_each(|(&(y, x), &state)| {
        cells.push(x.abs_diff(corner), y.abs_diff(corner), 1, state).unwrap()
    });
    let cells = &cells.finish_at(corner.into(), corner.into()).unwrap();
    let empty = BuildArgs::empty(rule, std::sync::Arc::new(sources()), extent);
    Life::new(&BuildArgs { cells, memory, ..empty }, instructions).unwrap()
}

fn on_plane(rule: &str, live: &Live, engine: &str, memory: usize) -> Life {
    let mut life = build(rule, Extent::Plane, live, InstructionSet::fastest(), memory);
    <dyn CellularAutomaton>::set_from_text(&mut life, "engine", engine).unwrap();
    life
}

fn live(life: &Life) -> Live {
    let mut live = Live::new();
    life.to_pattern().unwrap().cells.for_each_run(Rect::PLANE, |run| {
        live.extend(
            (run.start.x..).take(run.length as usize).map(|x| ((run.start.y, x), run.state)),
        );
    });
    assert_eq!(life.census().population(), live.len() as u128);
    live
}

fn glider() -> Live {
    [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)].map(|cell| (cell, 1)).into()
}

/// Runs `start` on each engine and instruction set, and compares after each of `steps`.
fn assert_agrees(rule: &str, extent: Extent, start: &Live, steps: &[u32]) {
    let parsed = self::rule(rule);
    let engines: &[&str] = if extent == Extent::Plane
        && matches!(parsed.family, RuleFamily::Near { .. } | RuleFamily::Lookup(_))
    {
        EngineChoice::NAMES
    } else {
        &[""]
    };
    let mut contenders = Vec::new();
    for instructions in InstructionSet::available() {
        for &engine in engines {
            let mut life = build(rule, extent, start, instructions, limits::MEMORY_BYTES);
            if !engine.is_empty() {
                <dyn CellularAutomaton>::set_from_text(&mut life, "engine", engine).unwrap();
            }
            contenders.push((format!("{rule} on {extent:?} with {instructions:?} {engine}"), life));
        }
    }
    let (mut expected, mut generation) = (start.clone(), 0);
    for &generations in steps {
        for _ in 0..generations {
            expected = naive_step(&expected, &parsed, extent, generation);
            generation += 1;
        }
        for (name, life) in &mut contenders {
            life.advance(generations.into(), Stop::NEVER).unwrap();
            assert!(live(life) == expected, "{name}, at generation {}", life.generation);
        }
    }
}

fn assert_folded_agrees(size: Size, steps: &[usize], random: &mut Random) {
    for (edges, name) in [(Edges::Wrap, "life"), (Edges::Walls, "B13/S0238")] {
        let (extent, start) = (Extent::Board(size, edges), soup(size, 35, random));
        let expected = (0..steps.iter().sum::<usize>() as Generation)
            .fold(start.clone(), |live, generation| {
                naive_step(&live, &rule(name), extent, generation)
            });
        for instructions in InstructionSet::available() {
            let mut life = build(name, extent, &start, instructions, MIB);
            let (Ok(Contents::Grid(mut grid)), AnyKernel::Near(kernel)) =
                (life.container.contents(), life.kernel.clone())
            else {
                panic!("not a board")
            };
            let mut folded = bounded::Folded::new(&grid, edges, instructions, 3);
            steps.iter().for_each(|&it| folded.pass(kernel.folded().unwrap(), it));
            folded.write_to(&mut grid);
            life.restart_with(Contents::Grid(grid)).unwrap();
            assert!(live(&life) == expected, "{extent:?} with {instructions:?}");
        }
    }
}

fn random_rule(random: &mut Random) -> String {
    let mut counts = |first| (first..='8').filter(|_| random.below(2) == 0).collect::<String>();
    format!("B{}/S{}", counts('1'), counts('0'))
}

#[test]
fn boards_of_awkward_sizes_agree_with_the_naive_version() {
    let mut random = Random::new(1);
    let sizes = [
        (1, 1),
        (2, 3),
        (1, 40),
        (40, 1),
        (7, 9),
        (8, 8),
        (9, 7),
        (47, 5),
        (48, 4),
        (49, 6),
        (63, 63),
        (64, 64),
        (65, 65),
        (383, 3),
        (384, 4),
        (385, 5),
        (3, 530),
    ];
    for size in sizes.map(|(width, height)| Size::new(width, height)) {
        for edges in [Edges::Wrap, Edges::Walls] {
            for rule in ["B3/S23".into(), random_rule(&mut random)] {
                assert_agrees(
                    &rule,
                    Extent::Board(size, edges),
                    &soup(size, 45, &mut random),
                    &[1, 8, 3, 13],
                );
            }
        }
    }
}

#[test]
fn a_board_of_600_agrees_with_the_naive_version() {
    let size = Size::square(600);
    assert_agrees(
        "life",
        Extent::Board(size, Edges::Wrap),
        &soup(size, 30, &mut Random::new(2)),
        &[1, 9],
    );
}

#[test]
fn every_count_of_every_rule_does_its_part() {
    let (mut random, size) = (Random::new(3), Size::square(24));
    for _ in 0..150 {
        let start = soup(size, 10 + random.below(85), &mut random);
        assert_agrees(&random_rule(&mut random), Extent::Board(size, Edges::Wrap), &start, &[1]);
    }
}

#[test]
fn threads_change_nothing() {
    let start = soup(Size::new(1300, 900), 40, &mut Random::new(5));
    let run_on = |threads, extent| {
        let mut life =
            build("life", extent, &start, InstructionSet::fastest(), limits::MEMORY_BYTES);
        if extent == Extent::Plane {
            <dyn CellularAutomaton>::set_from_text(&mut life, "engine", "tiles").unwrap();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| life.advance(35, Stop::NEVER)).unwrap();
        live(&life)
    };
    for extent in [Extent::Plane, Extent::Board(Size::new(1300, 900), Edges::Wrap)] {
        assert!(run_on(1, extent) == run_on(3, extent));
    }
}
