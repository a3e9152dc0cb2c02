//! Sleeping, skipping cycles and stopping half way must change no cell.

use super::*;

/// Small soups here and there, some across the edges.
fn scattered(size: Size, states: State, random: &mut Random) -> Live {
    let (width, height, mut live) = (i64::from(size.width), i64::from(size.height), Live::new());
    for (left, top) in [(-4, -5), (width / 2, -3), (41, height / 2), (width - 9, height - 20)] {
        for (y, x) in soup(Size::square(9), 45, random).into_keys() {
            let state = 1 + random.below(states.into()) as State;
            live.insert(((top + y).rem_euclid(height), (left + x).rem_euclid(width)), state);
        }
    }
    live
}

#[test]
fn a_board_that_mostly_sleeps_agrees_with_the_naive_version() {
    let (mut random, size) = (Random::new(15), Size::new(203, 275));
    for (name, states) in
        [("tlife", 1), ("wireworld", 3), ("Five", 4), ("B3/S23Super", 2), ("23/3/3", 2)]
    {
        for edges in [Edges::Wrap, Edges::Walls, Edges::Klein(Axis::X, false)] {
            let start = scattered(size, states, &mut random);
            assert_agrees(name, Extent::Board(size, edges), &start, &[24, 3]);
        }
    }
}

/// The reference is rebuilt for each generation, so it can take no shortcut.
#[test]
fn edits_and_stops_half_way_through_a_pass_change_nothing() {
    let (mut random, size) = (Random::new(16), Size::new(450, 600));
    let board = Extent::Board(size, Edges::Walls);
    let bugs = "R5,C2,S33-57,B34-45";
    for (name, extent) in [
        ("life", board),
        ("Five", board),
        (bugs, board),
        ("B36/S23", Extent::Plane),
        ("tlife", Extent::Plane),
        (bugs, Extent::Plane),
    ] {
        let mut start = scattered(size, 1, &mut random);
        if name == "tlife" {
            // A step of patches can stop only if it has many tiles. Each of these has a block.
            let corners = (0..100).map(|it| (-64 * (1 + it / 10), it % 10 * 64));
            let block = |(y, x): (i64, i64)| (0..4).map(move |it| ((y + it / 2, x + it % 2), 1));
            start.extend(corners.flat_map(block));
        }
        let fresh = |live: &Live| {
            build(name, extent, live, InstructionSet::fastest(), limits::MEMORY_BYTES)
        };
        let mut expected = start;
        for generations in [33, 8, 17] {
            // New soups see to it that a pass has several parts, whatever has died out.
            (0..14).for_each(|nth| {
                expected.extend(shifted(soup(Size::square(20), 50, &mut random), 30 * nth))
            });
            // A new board begins with short rounds.
            let mut life = fresh(&expected);
            if extent == Extent::Plane && name != bugs {
                <dyn CellularAutomaton>::set_from_text(&mut life, "engine", "tiles").unwrap();
            }
            life.advance(generations, Stop::when(&|| true)).unwrap();
            assert_eq!(life.generation, 0, "{name} on {extent:?} has not stopped half way");
            for target in [generations, 2 * generations] {
                let stroke: Vec<_> =
                    (0..5).map(|x| Point::new(300 + x, random.below(590) as i64)).collect();
                let stroke: Vec<_> = stroke
                    .iter()
                    .flat_map(|&at| [at, Point::new(at.x, at.y + 1), Point::new(at.x + 1, at.y)])
                    .collect();
                life.edit(Edit::Paint(&stroke, 1)).unwrap();
                expected.extend(stroke.iter().map(|at| ((at.y, at.x), 1)));
                for _ in life.generation..target {
                    let mut once = fresh(&expected);
                    once.advance(1, Stop::NEVER).unwrap();
                    expected = live(&once);
                }
                while life.generation < target {
                    life.advance(target - life.generation, Stop::when(&|| true)).unwrap();
                }
                assert!(live(&life) == expected, "{name} on {extent:?}");
            }
        }
    }
}

#[test]
fn a_board_that_repeats_reaches_any_generation_and_forgets_its_period_at_an_edit() {
    let torus = Extent::Board(Size::square(10), Edges::Wrap);
    let mut life = build("life", torus, &glider(), InstructionSet::fastest(), MIB);
    life.advance((40 << 90) + 8, Stop::NEVER).unwrap();
    assert_eq!(live(&life), shifted(glider(), 2));

    life.edit(Edit::Paint(&[Point::new(3, 3), Point::new(2, 2)], 1)).unwrap();
    let mut expected = live(&life);
    for generation in 0..200 {
        expected = naive_step(&expected, &rule("life"), torus, generation);
    }
    life.advance(200, Stop::NEVER).unwrap();
    assert_eq!(live(&life), expected);
}

#[test]
fn an_oscillator_of_long_range_reaches_any_generation_on_the_plane() {
    // Life, with the cells two apart left out of the count.
    let (name, blinker): (_, Live) =
        ("R2,C2,S2-3,B3,N@0399c0", [(0, 0), (0, 1), (0, 2)].map(|it| (it, 1)).into());
    let mut life = build(name, Extent::Plane, &blinker, InstructionSet::fastest(), MIB);
    life.advance((1 << 90) + 1, Stop::NEVER).unwrap();
    assert_eq!(life.area(), Rect::new(1, -1, 1, 3));
}

/// In tests, a store of a few thousand squares counts as large, and goes to another thread.
#[test]
fn hashlife_is_drawn_and_edited_while_its_store_grows_or_is_collected() {
    let mut random = Random::new(17);
    let start = soup(Size::square(150), 40, &mut random);
    for memory in [limits::MEMORY_BYTES, 3 * MIB] {
        let [mut life, mut reference] = ["hashlife", "tiles"].map(|engine| {
            let mut life = build("life", Extent::Plane, &start, InstructionSet::fastest(), memory);
            <dyn CellularAutomaton>::set_from_text(&mut life, "engine", engine)
                .map(|()| life)
                .unwrap()
        });
        for call in 0.. {
            life.advance(2048 - life.generation, Stop::when(&|| true)).unwrap();
            reference.advance(life.generation - reference.generation, Stop::NEVER).unwrap();
            assert_eq!(life.area(), reference.area());
            if life.generation == 2048 {
                break;
            } else if call % 16 == 0 && call < 500 {
                let at = [Point::new(random.below(150) as i64, random.below(150) as i64)];
                life.edit(Edit::Paint(&at, 1)).unwrap();
                reference.edit(Edit::Paint(&at, 1)).unwrap();
            }
        }
        assert!(live(&life) == live(&reference));
    }
}

#[test]
fn a_folded_grid_agrees_with_the_naive_version() {
    let mut random = Random::new(17);
    // Rows that fill their words or do not, bands of two heights, and two and three slabs.
    let sizes =
        [(1, 64), (9, 70), (63, 77), (512, 64), (513, 65), (4160, 64), (20, 771), (8, 1203)];
    for size in sizes.map(|(width, height)| Size::new(width, height)) {
        assert_folded_agrees(size, if size.width < 4000 { &[8, 3, 1] } else { &[2] }, &mut random);
    }
}

/// The reference takes single steps, which are never folded.
#[test]
fn a_grid_is_folded_and_unfolded_between_stops_and_edits() {
    let size = Size::new(777, 790);
    for edges in [Edges::Wrap, Edges::Walls] {
        let [mut life, mut stepped] = [(); 2].map(|()| {
            let mut life = build(
                "life",
                Extent::Board(size, edges),
                &Live::new(),
                InstructionSet::fastest(),
                MIB,
            );
            life.edit(Edit::Randomize(18)).unwrap();
            life
        });
        for (generations, is_stopped) in [(61, false), (1, false), (70, true), (1100, false)] {
            let target = life.generation + generations;
            while life.generation < target {
                life.advance(target - life.generation, Stop::when(&|| is_stopped)).unwrap();
            }
            (0..generations).for_each(|_| stepped.advance(1, Stop::NEVER).unwrap());
            assert!(live(&life) == live(&stepped), "{edges:?}, at {target}");
            if generations == 1 {
                let stroke: Vec<_> = (0..777).map(|x| Point::new(x, 400)).collect();
                for it in [&mut life, &mut stepped] {
                    it.edit(Edit::Paint(&stroke, 1)).unwrap();
                }
            }
        }
    }
}
