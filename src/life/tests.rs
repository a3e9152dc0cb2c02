//! Every container, with every instruction set, against the rule applied one cell at a time.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use super::rule::{Memory, Transitions};
use super::*;
use crate::Axis;
use crate::limits::{COORDINATE, MIB};
use crate::pattern::CellsBuilder;

/// By row and column.
type Live = BTreeMap<(i64, i64), State>;

/// One generation on a board, or on a part of the plane that holds all that can be reached.
fn naive_step(live: &Live, rule: &Rule, extent: Extent, generation: Generation) -> Live {
    let range = if let Law::Larger(larger) = &rule.law { i64::from(larger.range) } else { 1 };
    let used = live.keys().fold(Rect::default(), |used, &(y, x)| {
        used.union(Rect::between(x - range, y - range, x + range + 1, y + range + 1))
    });
    let area = match extent.sides() {
        [None, None] => used,
        [None, Some(height)] => Rect { top: 0, height: height.into(), ..used },
        [Some(width), None] => Rect { left: 0, width: width.into(), ..used },
        _ => extent.rect(),
    };
    let size = Size::new(area.width as u32, area.height as u32);
    let mut cells = vec![0; size.cells() as usize];
    live.iter().for_each(|(&(y, x), &state)| {
        cells[((y - area.top) * area.width as i64 + x - area.left) as usize] = state
    });
    let phases = if let Law::Near { transitions, .. } = &rule.law {
        Some(transitions.phases()[generation as usize % 2])
    } else {
        None
    };
    let mut next = Live::new();
    for (x, y) in (0..size.height.into()).flat_map(|y| (0..size.width.into()).map(move |x| (x, y)))
    {
        let at = |dx: i64, dy: i64| {
            let place = Point::new(x + dx, y + dy);
            let is_past_an_open_end = extent
                .sides()
                .into_iter()
                .zip([(place.x, size.width), (place.y, size.height)])
                .any(|(side, (at, length))| side.is_none() && !(0..length.into()).contains(&at));
            let seen = if size.rect().contains(place) {
                Some(place)
            } else {
                extent
                    .edges()
                    .filter(|_| !is_past_an_open_end)
                    .and_then(|edges| edges.cell_seen_at(place, size))
            };
            seen.map_or(0, |seen| cells[(seen.y * area.width as i64 + seen.x) as usize])
        };
        match naive_cell(rule, phases, at) {
            0 => None,
            state => next.insert((area.top + y, area.left + x), state),
        };
    }
    next
}

fn naive_cell(
    rule: &Rule,
    transitions: Option<Transitions>,
    at: impl Fn(i64, i64) -> State,
) -> State {
    let state = at(0, 0);
    let square = |is_set: fn(State) -> bool| {
        (0..9)
            .fold(0, |square, nth| square << 1 | usize::from(is_set(at(nth % 3 - 1, nth / 3 - 1))))
    };
    let lives =
        |is_alive| transitions.is_some_and(|transitions| transitions.next(square(is_alive)));
    let fading = |lives: bool| match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ if state == rule.last_state() => 0,
        _ => state + 1,
    };
    match &rule.law {
        Law::Near { memory: Memory::History(neighbours), .. } => {
            let is_beside_boundary = square(|state| state == 6) & neighbours.mask() != 0;
            match (state, lives(|state| state % 2 == 1) && !(state % 2 == 1 && is_beside_boundary))
            {
                (0 | 2, true) => 1,
                (4, true) => 3,
                (1, false) => 2,
                (3 | 5, false) => 4,
                _ => state,
            }
        }
        Law::Near { .. } => fading(lives(|state| state == 1)),
        Law::Larger(larger) => {
            let rows = (-i64::from(larger.range)..=larger.range.into())
                .map(|dy| (dy, i64::from(larger.half_width(dy.unsigned_abs() as u32))));
            let around = rows
                .flat_map(|(dy, half)| (-half..=half).map(move |dx| (dx, dy)))
                .filter(|&offset| offset != (0, 0));
            let count = around.filter(|&(dx, dy)| at(dx, dy) == 1).count() as u32;
            fading(larger.lives_at(state == 1).any(|span| span.contains(&count)))
        }
        Law::File(file) => {
            file.lookup.next(file.inputs.iter().map(|&(dx, dy)| at(dx as i64, dy as i64)))
        }
    }
}

fn rule(text: &str) -> Rule {
    Rule::find(text, &sources()).unwrap()
}

/// With a rule whose five states leave some patterns of its three planes unused.
fn sources() -> RuleSources {
    let text = "@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={0,1,2,3,4}\nvar b={a}\nvar c={a}\n0,1,a,b,c,4\n1,a,b,c,0,2\n2,4,a,b,c,3\n3,a,b,c,0,0\n4,2,a,b,c,1";
    let embedded = Some(crate::automaton::RuleText {
        name: "Five".into(),
        file: String::new(),
        lines_before: 0,
        text: text.into(),
    });
    RuleSources { embedded, folders: Vec::new() }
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
    Life::new(
        &Blueprint {
            rule,
            rule_sources: &sources(),
            extent,
            cells,
            generation: 0,
            seed: 0,
            memory,
        },
        instructions,
    )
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
    let parsed = self::rule(rule);
    let engines: &[&str] = if extent == Extent::Plane && !matches!(parsed.law, Law::Larger(_)) {
        Choice::NAMES
    } else {
        &[""]
    };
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
            AnyKernel::new(&rule("life"), InstructionSet::fastest()),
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

const FAMILIES: [&str; 17] = [
    "B2-a3ik/S12cn4-w",
    "B2/S013V",
    "B24/S35H",
    "W110",
    "MAPAAD//zAwPz8AAP//MDA/Pw",
    "B0123/S0128",
    "B026/S1",
    "345/2/4",
    "23/3-c/7",
    "2/13/256",
    "B36/S23History",
    "wireworld",
    "Five",
    "tlife",
    "MAPCfUk3xQ9zLm0Ba7HhP2sVw/eR8+dTnJ5oGy1cXiKE4ZuMqN6gDtYlWbOjIrSvAFp0Ba7HhP2sVw3xQ9zLmfUkA",
    "R2,C4,S4-7,9,B5-7,NN",
    "R5,C0,M1,S30..52,B30..40,NC",
];

/// In all the rule's states, with the first the most common.
fn mixed_soup(size: Size, rule: &Rule, random: &mut Random) -> Live {
    let mut live = soup(size, 55, random);
    live.values_mut().for_each(|state| {
        *state +=
            (random.below(rule.last_state().into()) * usize::from(random.below(3) == 0)) as State
    });
    live
}

#[test]
fn every_family_agrees_with_the_naive_version_on_the_plane() {
    let mut random = Random::new(8);
    for name in FAMILIES {
        let start = shifted(mixed_soup(Size::new(60, 40), &rule(name), &mut random), -20);
        assert_agrees(name, Extent::Plane, &start, &[1, 8, 8, 3, 1, 16]);
    }
}

#[test]
fn every_family_agrees_with_the_naive_version_on_every_surface() {
    let mut random = Random::new(9);
    let joined = [
        Edges::Shifted(Axis::X, 5),
        Edges::Shifted(Axis::Y, 51),
        Edges::Klein(Axis::X, true),
        Edges::Klein(Axis::Y, false),
        Edges::Cross,
        Edges::Sphere,
    ];
    for name in FAMILIES {
        let size = Size::square(54);
        let plain = [Edges::Wrap, Edges::Walls].into_iter().flat_map(|edges| {
            [
                Extent::Board(size, edges),
                Extent::Tube(Axis::X, 54, edges),
                Extent::Tube(Axis::Y, 54, edges),
            ]
        });
        let twisted = joined
            .into_iter()
            .filter(|_| !name.starts_with('R'))
            .map(|edges| Extent::Board(size, edges));
        for extent in plain.chain(twisted) {
            assert_agrees(name, extent, &mixed_soup(size, &rule(name), &mut random), &[1, 10]);
        }
    }
}

/// With few states a rule file is looked up in a flat table, and with many in its tree.
#[test]
fn rule_files_of_every_neighbourhood_agree_with_the_naive_version() {
    let mut random = Random::new(10);
    for (neighborhood, neighbours) in
        [("oneDimensional", 2), ("vonNeumann", 4), ("hexagonal", 6), ("Moore", 8)]
    {
        for states in [3, 70] {
            let line = |nth: usize| {
                let ring: Vec<_> = (0..neighbours)
                    .map(|place| {
                        if place == nth % neighbours {
                            ["1", "2"][nth % 2]
                        } else {
                            ["a", "b", "c", "d", "e", "f", "g", "h"][place]
                        }
                    })
                    .collect();
                format!("{},{},{}\n", nth % 3, ring.join(","), random.below(3))
            };
            let variables: String =
                ('a'..='h').map(|name| format!("var {name}={{0,1,2}}\n")).collect();
            let text = format!(
                "@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:none\n{variables}{}",
                (0..12).map(line).collect::<String>()
            );
            let mut sources = sources();
            sources.embedded.iter_mut().for_each(|rule| rule.text = text.as_str().into());
            let (size, cells) = (Size::new(50, 20), &Cells::empty());
            let blueprint = Blueprint {
                rule: "Five",
                rule_sources: &sources,
                extent: Extent::Board(size, Edges::Wrap),
                cells,
                generation: 0,
                seed: 0,
                memory: MIB,
            };
            let mut life = Life::new(&blueprint, InstructionSet::fastest()).unwrap();
            for (y, x) in soup(size, 50, &mut random).into_keys() {
                life.edit(Edit::Paint(&[Point::new(x, y)], 1 + random.below(2) as State)).unwrap();
            }
            let expected = (0..9).fold(live(&life), |cells, _| {
                naive_step(&cells, &life.settings.rule, blueprint.extent, 0)
            });
            life.advance(9, Stop::NEVER).unwrap();
            assert!(
                live(&life) == expected && !expected.is_empty(),
                "{neighborhood} with {states} states"
            );
        }
    }
}

#[test]
fn a_glider_goes_on_for_ever_along_a_tube() {
    let mut life = build(
        "life",
        Extent::Tube(Axis::X, 10, Edges::Wrap),
        &glider(),
        InstructionSet::fastest(),
        MIB,
    );
    life.advance(4000, Stop::NEVER).unwrap();
    life.edit(Edit::Paint(&[Point::new(-300, 9)], 1)).unwrap();
    let expected: Live = glider()
        .into_keys()
        .map(|(y, x)| (y, x + 1000))
        .chain([(9, -300)])
        .map(|cell| (cell, 1))
        .collect();
    let mut picture = Picture::new(&life.info, life.area(), 0);
    life.draw(&mut picture);
    assert_eq!((live(&life), life.area()), (expected, Rect::new(-300, 0, 1303, 10)));
    assert_eq!(picture.texels()[9 * 1303].state, 1);
}

#[test]
fn a_change_of_rule_keeps_the_cells_that_the_new_rule_has_states_for() {
    let row: Live = (1..=6).map(|state| ((0, i64::from(state)), state)).collect();
    let after = |from: &str, to: &str| {
        let mut life = build(
            from,
            Extent::Board(Size::square(9), Edges::Wrap),
            &row,
            InstructionSet::fastest(),
            MIB,
        );
        life.set_parameter("rule", to).unwrap();
        live(&life).into_iter().map(|((_, x), state)| (x, state)).collect::<Vec<_>>()
    };
    assert_eq!(after("LifeHistory", "life"), [(1, 1), (3, 1), (5, 1)]);
    assert_eq!(after("/2/7", "/2/3"), [(1, 1), (2, 2)]);
    assert_eq!(after("/2/7", "/2/30").len(), 6);
}
