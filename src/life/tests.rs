//! Every container, with every instruction set, against the rule applied one cell at a time.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::Size;
use crate::limits::{COORDINATE, MIB};
use crate::pattern::CellsBuilder;

/// By row and column.
type Live = BTreeMap<(i64, i64), State>;

fn naive_step(live: &Live, rule: &Rule, extent: Extent) -> Live {
    let mut counts: BTreeMap<_, usize> = live.keys().map(|&cell| (cell, 0)).collect();
    for &(y, x) in live.keys() {
        for (dy, dx) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
            let neighbour = match extent {
                Extent::Board(size, Edges::Wrap) => (
                    (y + dy).rem_euclid(size.height.into()),
                    (x + dx).rem_euclid(size.width.into()),
                ),
                _ => (y + dy, x + dx),
            };
            *counts.entry(neighbour).or_default() += 1;
        }
    }
    let lives = |&((y, x), count): &((i64, i64), usize)| {
        extent.rect().contains(Point::new(x, y)) && rule.next(live.contains_key(&(y, x)), count)
    };
    counts.into_iter().filter(lives).map(|(cell, _)| (cell, 1)).collect()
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
    Life::new(&Blueprint { rule, extent, cells, generation: 0, seed: 0, memory }, instructions)
        .unwrap()
}

fn on_plane(live: &Live, engine: &str, memory: usize) -> Life {
    let mut life = build("life", Extent::Plane, live, InstructionSet::fastest(), memory);
    life.set_parameter("engine", engine).unwrap();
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

/// Runs `start` in these steps in every way there is, and compares after each.
fn assert_agrees(rule: &str, extent: Extent, start: &Live, steps: &[u32]) {
    let engines: &[&str] = if extent == Extent::Plane { Choice::NAMES } else { &[""] };
    let mut contenders = Vec::new();
    for instructions in InstructionSet::available() {
        for &engine in engines {
            let mut life = build(rule, extent, start, instructions, limits::MEMORY_BYTES);
            if !engine.is_empty() {
                life.set_parameter("engine", engine).unwrap();
            }
            contenders.push((format!("{rule} on {extent:?} with {instructions:?} {engine}"), life));
        }
    }
    let mut expected = start.clone();
    for &generations in steps {
        (0..generations)
            .for_each(|_| expected = naive_step(&expected, &rule.parse().unwrap(), extent));
        for (name, life) in &mut contenders {
            life.advance(generations.into(), Stop::NEVER).unwrap();
            assert!(live(life) == expected, "{name}, at generation {}", life.generation);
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
fn the_planes_engines_agree_with_the_naive_version() {
    let mut random = Random::new(4);
    for (round, corner) in [0, -37, 1000, -(1 << 61), (1 << 40) + 5].into_iter().enumerate() {
        let start = shifted(soup(Size::new(70, 50), 40, &mut random), corner);
        assert_agrees("life", Extent::Plane, &start, &[1, 1, 8, 64, 7, 7, 2, 100]);
        let rule = if round == 0 { "B1/S1".into() } else { random_rule(&mut random) };
        assert_agrees(&rule, Extent::Plane, &start, &[1, 16, 5, 32]);
    }
}

#[test]
fn threads_change_nothing() {
    let start = soup(Size::new(1300, 900), 40, &mut Random::new(5));
    let run_on = |threads, extent| {
        let mut life =
            build("life", extent, &start, InstructionSet::fastest(), limits::MEMORY_BYTES);
        if extent == Extent::Plane {
            life.set_parameter("engine", "tiles").unwrap();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| life.advance(35, Stop::NEVER)).unwrap();
        live(&life)
    };
    for extent in [Extent::Plane, Extent::Board(Size::new(1300, 900), Edges::Wrap)] {
        assert!(run_on(1, extent) == run_on(3, extent));
    }
}

/// The reference is a torus too large for anything to reach around.
#[test]
fn switches_edits_interruptions_and_a_tiny_budget_change_nothing() {
    let mut random = Random::new(6);
    for memory in [limits::MEMORY_BYTES, MIB / 4] {
        let start = shifted(soup(Size::square(90), 40, &mut random), 1000);
        let mut reference = build(
            "life",
            Extent::Board(Size::square(2100), Edges::Wrap),
            &start,
            InstructionSet::fastest(),
            memory,
        );
        let mut contenders =
            ["tiles", "hashlife", "hashlife"].map(|engine| on_plane(&start, engine, memory));
        let mut plane = Plane::new(
            &reference.to_pattern().unwrap().cells,
            kernel::for_rule(&Rule::LIFE, InstructionSet::fastest()),
            Choice::Automatic,
            memory,
        )
        .unwrap();
        let mut plane_generation = 0;
        let asked = AtomicU32::new(0);
        let often = || asked.fetch_add(1, Ordering::Relaxed).is_multiple_of(3);
        for _ in 0..12 {
            let stroke: Vec<_> = (0..20)
                .map(|_| Point::new(1030 + random.below(9) as i64, 1020 + random.below(9) as i64))
                .collect();
            let (state, generations) = (random.below(2) as State, [1, 8, 256, 77][random.below(4)]);
            reference.edit(Edit::Paint(&stroke, state)).unwrap();
            reference.advance(generations, Stop::NEVER).unwrap();
            let (target, expected) = (reference.generation, live(&reference));

            contenders[2].set_parameter("engine", Choice::NAMES[random.below(3)]).unwrap();
            for life in &mut contenders {
                life.edit(Edit::Paint(&stroke, state)).unwrap();
                while life.generation < target {
                    life.advance(target - life.generation, Stop::when(&often)).unwrap();
                }
                assert!(live(life) == expected);
            }
            plane.paint(&stroke, state).unwrap();
            while plane_generation < target {
                plane.advance(&mut plane_generation, target, Stop::when(&|| true)).unwrap();
                if random.below(4) == 0 {
                    plane.switch().unwrap();
                }
            }
            assert_eq!(plane.census(), [expected.len() as u128]);
            assert!(expected.keys().all(|&(y, x)| plane.cell(Point::new(x, y)) == 1));
        }
    }
}

#[test]
fn a_pattern_that_outgrows_its_budget_stops_with_its_board_intact() {
    let start = soup(Size::square(30), 30, &mut Random::new(7));
    for engine in Choice::NAMES {
        let mut life = on_plane(&start, engine, MIB / 8);
        life.set_parameter("rule", "seeds").unwrap();
        assert_eq!(
            life.advance(1 << 20, Stop::NEVER),
            Err(limits::out_of_memory(MIB / 8)),
            "{engine}"
        );
        let mut roomy = on_plane(&start, "tiles", limits::MEMORY_BYTES);
        roomy.set_parameter("rule", "seeds").unwrap();
        roomy.advance(life.generation, Stop::NEVER).unwrap();
        assert!(life.generation > 30 && live(&life) == live(&roomy), "{engine}");
    }
}

#[test]
fn a_glider_flies_to_the_edge_of_the_plane_and_stops_there() {
    let mut life = on_plane(&glider(), "auto", limits::MEMORY_BYTES);
    life.advance(1 << 63, Stop::NEVER).unwrap();
    assert_eq!(
        (live(&life), life.area()),
        (shifted(glider(), 1 << 61), Rect::new(1 << 61, 1 << 61, 3, 3))
    );
    assert_eq!(life.advance(1 << 100, Stop::NEVER), Err(limits::off_the_plane()));
    assert_eq!((life.census().population(), life.area().bottom()), (5, COORDINATE));
    let mut tiles = on_plane(&shifted(glider(), COORDINATE - 500), "tiles", limits::MEMORY_BYTES);
    assert_eq!(
        (tiles.advance(1 << 20, Stop::NEVER), tiles.census().population()),
        (Err(limits::off_the_plane()), 5)
    );
}

#[test]
fn a_blinker_reaches_the_last_generation() {
    let blinker: Live = [(0, 0), (0, 1), (0, 2)].map(|cell| (cell, 1)).into();
    for engine in Choice::NAMES {
        let mut life = on_plane(&blinker, engine, limits::MEMORY_BYTES);
        life.advance(limits::GENERATION - 1, Stop::NEVER).unwrap();
        assert_eq!(life.area(), Rect::new(1, -1, 1, 3));
        life.advance(1, Stop::NEVER).unwrap();
        assert!(live(&life) == blinker && life.advance(1, Stop::NEVER).is_err());
    }
}

#[test]
fn cells_at_opposite_corners_of_the_plane_are_kept_and_drawn() {
    let corners = [-COORDINATE, COORDINATE - 1].map(|at| Point::new(at, at));
    let mut life = on_plane(&shifted(glider(), 1 << 61), "auto", limits::MEMORY_BYTES);
    life.edit(Edit::Paint(&corners, 1)).unwrap();
    let mut picture = Picture::new(&life.info, life.area(), 55);
    life.draw(&mut picture);
    assert_eq!((life.area(), live(&life).len()), (Rect::PLANE, 7));
    assert_eq!(picture.texels().iter().filter(|texel| texel.state == 1).count(), 3);
}

#[test]
fn rules_are_read_in_every_spelling() {
    for (spellings, rule) in [
        ("B3/S23 b3/s32 S23/B3 B3S23 s23b3 B3/23 23/3 B33/S232 Life LIFE", "B3/S23"),
        ("B2/S /2 B2 b2s S/B2 seeds", "B2/S"),
        ("012345678/ S012345678", "B/S012345678"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), rule, "{spelling}");
        }
    }
    for text in ["", "23", "B9/S23", "B3/S23/", "B3/B3", "B3/S2x", "B3/S²", "Langtons-Loops"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}
