//! The infinite plane: its engines, its budget and its limits.

use super::*;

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

/// The reference is a torus too large for anything to reach around.
#[test]
fn switches_edits_interruptions_and_a_tiny_budget_change_nothing() {
    let mut random = Random::new(6);
    let roomy = limits::MEMORY_BYTES;
    for (name, memory) in [("life", roomy), ("life", MIB / 4), ("tlife", roomy), ("tlife", MIB / 4)]
    {
        let start = shifted(soup(Size::square(90), 40, &mut random), 1000);
        let mut reference = build(
            name,
            Extent::Board(Size::square(2100), Edges::Wrap),
            &start,
            InstructionSet::fastest(),
            memory,
        );
        let mut contenders =
            ["tiles", "hashlife", "hashlife"].map(|engine| on_plane(name, &start, engine, memory));
        let mut plane = Plane::new(
            Contents::Tree(reference.to_pattern().unwrap().cells),
            AnyKernel::new(&rule(name), InstructionSet::fastest()),
            EngineChoice::Automatic,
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

            <dyn CellularAutomaton>::set_from_text(
                &mut contenders[2],
                "engine",
                EngineChoice::NAMES[random.below(3)],
            )
            .unwrap();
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
fn hashlife_gives_the_same_cells_on_any_number_of_threads_and_in_any_budget() {
    let start = soup(Size::square(300), 35, &mut Random::new(8));
    for name in ["life", "tlife", "B3/S23Super"] {
        let mut tiles = on_plane(name, &start, "tiles", limits::MEMORY_BYTES);
        tiles.advance(300, Stop::NEVER).unwrap();
        for (threads, memory) in [(1, 512 * MIB), (2, 512 * MIB), (5, 512 * MIB), (5, 2 * MIB)] {
            let (mut life, asked) = (on_plane(name, &start, "hashlife", memory), AtomicU32::new(0));
            let now_and_then = || asked.fetch_add(1, Ordering::Relaxed).is_multiple_of(50);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            while life.generation < 300 {
                let left = 300 - life.generation;
                pool.install(|| life.advance(left, Stop::when(&now_and_then))).unwrap();
            }
            assert!(live(&life) == live(&tiles), "{name} on {threads} threads in {memory}");
        }
    }
}

#[test]
fn a_snapshot_of_many_tiles_goes_on_as_the_original_does() {
    for rule in ["life", "345/2/4", "tlife", "Five"] {
        let start = shifted(soup(Size::new(400, 300), 40, &mut Random::new(9)), -77);
        let mut life = on_plane("life", &start, "tiles", limits::MEMORY_BYTES);
        <dyn CellularAutomaton>::set_from_text(&mut life, "rule", rule).unwrap();
        life.advance(11, Stop::NEVER).unwrap();
        let Ok(copy @ Contents::Tiles(_)) = life.container.checkpoint() else { panic!("a tree") };
        assert_eq!(copy.into_cells().unwrap().population(), life.census().population());
        let mut resumed = life.snapshot().resume().unwrap();
        life.advance(30, Stop::NEVER).unwrap();
        resumed.advance(30, Stop::NEVER).unwrap();
        let cells = resumed.to_pattern().unwrap().cells;
        assert!(
            cells.listed(Rect::PLANE, 1 << 20)
                == life.to_pattern().unwrap().cells.listed(Rect::PLANE, 1 << 20)
        );
    }
}

#[test]
fn a_pattern_that_outgrows_its_budget_stops_with_its_board_intact() {
    let start = soup(Size::square(30), 30, &mut Random::new(7));
    for engine in EngineChoice::NAMES {
        let mut life = on_plane("life", &start, engine, MIB / 8);
        <dyn CellularAutomaton>::set_from_text(&mut life, "rule", "seeds").unwrap();
        assert_eq!(
            life.advance(1 << 20, Stop::NEVER),
            Err(limits::out_of_memory(MIB / 8)),
            "{engine}"
        );
        let mut roomy = on_plane("life", &start, "tiles", limits::MEMORY_BYTES);
        <dyn CellularAutomaton>::set_from_text(&mut roomy, "rule", "seeds").unwrap();
        roomy.advance(life.generation, Stop::NEVER).unwrap();
        assert!(life.generation > 30 && live(&life) == live(&roomy), "{engine}");
    }
}

#[test]
fn a_glider_flies_to_the_edge_of_the_plane_and_stops_there() {
    let mut life = on_plane("life", &glider(), "auto", limits::MEMORY_BYTES);
    life.advance(1 << 63, Stop::NEVER).unwrap();
    assert_eq!(
        (live(&life), life.area()),
        (shifted(glider(), 1 << 61), Rect::new(1 << 61, 1 << 61, 3, 3))
    );
    assert_eq!(life.advance(1 << 100, Stop::NEVER), Err(limits::off_the_plane()));
    assert_eq!((life.census().population(), life.area().bottom()), (5, COORDINATE));
    let mut tiles =
        on_plane("life", &shifted(glider(), COORDINATE - 500), "tiles", limits::MEMORY_BYTES);
    assert_eq!(
        (tiles.advance(1 << 20, Stop::NEVER), tiles.census().population()),
        (Err(limits::off_the_plane()), 5)
    );
}

#[test]
fn a_blinker_reaches_the_last_generation() {
    let blinker: Live = [(0, 0), (0, 1), (0, 2)].map(|cell| (cell, 1)).into();
    for engine in EngineChoice::NAMES {
        let mut life = on_plane("life", &blinker, engine, limits::MEMORY_BYTES);
        life.advance(limits::GENERATION - 1, Stop::NEVER).unwrap();
        assert_eq!(life.area(), Rect::new(1, -1, 1, 3));
        life.advance(1, Stop::NEVER).unwrap();
        assert!(live(&life) == blinker && life.advance(1, Stop::NEVER).is_err());
    }
}

#[test]
fn cells_at_opposite_corners_of_the_plane_are_kept_and_drawn() {
    let corners = [-COORDINATE, COORDINATE - 1].map(|at| Point::new(at, at));
    let mut life = on_plane("life", &shifted(glider(), 1 << 61), "auto", limits::MEMORY_BYTES);
    life.edit(Edit::Paint(&corners, 1)).unwrap();
    let mut picture = Picture::new(&life.info, life.area(), 55);
    life.draw(&mut picture);
    assert_eq!((life.area(), live(&life).len()), (Rect::PLANE, 7));
    assert_eq!(picture.texels().iter().filter(|texel| texel.state == 1).count(), 3);
}

#[test]
fn an_engine_for_a_bounded_board_is_refused_with_the_reason() {
    let extent = Extent::Board(Size::square(20), Edges::Wrap);
    let mut life = build("life", extent, &glider(), InstructionSet::fastest(), MIB);
    let error = <dyn CellularAutomaton>::set_from_text(&mut life, "engine", "tiles")
        .unwrap_err()
        .to_string();
    assert!(error.contains("only on the infinite plane"), "{error}");
}
