//! The sample files, the bundled patterns, and a saved file of each format.

use crate::common::{Automaton, cells, open, project, run, shape};
use casimulator::{Edges, Extent, Size};

fn sample(name: &str) -> Automaton {
    open(project("tests/samples").join(name))
}

fn bundled(name: &str) -> Automaton {
    open(project("patterns").join(name))
}

/// The first generation at which the cells are as they began.
fn period(mut automaton: Automaton) -> Option<u128> {
    let start = cells(&automaton);
    (1..=400).find(|_| {
        run(&mut automaton, 1);
        cells(&automaton) == start
    })
}

#[test]
fn the_glider_samples_are_one_board_that_returns_at_280() {
    let glider = sample("glider.txt");
    assert_eq!(
        (glider.info().extent, glider.census().population()),
        (Extent::Board(Size::new(10, 7), Edges::Wrap), 5)
    );
    for name in ["glider-windows.txt", "glider-spreadsheet.csv"] {
        assert_eq!((sample(name).info(), cells(&sample(name))), (glider.info(), cells(&glider)));
    }
    assert_eq!(period(glider), Some(280));
}

#[test]
fn the_other_samples_give_their_results() {
    let empty = sample("empty-board");
    assert_eq!(
        (empty.info().extent.size(), empty.census().population()),
        (Some(Size::new(150, 150)), 0)
    );
    let garden = sample("full-garden.txt");
    assert_eq!(
        (garden.info().rule.as_str(), garden.census().count(1), garden.census().count(2)),
        ("garden", 24, 1)
    );
    let blocks = sample("two-blocks.cells");
    assert_eq!((shape(&blocks).len(), shape(&blocks).pop_last()), (8, Some(((5, 4), 1))));
    assert_eq!(period(blocks), Some(1));
    let mut pentomino = sample("r-pentomino.rle");
    run(&mut pentomino, 1103);
    assert_eq!(pentomino.census().population(), 116);
}

#[test]
fn the_bundled_patterns_do_what_their_notes_say() {
    for (name, expected) in [("welcome.rle", 30), ("spaceships.txt", 80)] {
        assert_eq!(period(bundled(name)), Some(expected), "{name}");
    }
    for (name, generation, population) in [
        ("methuselahs/r-pentomino.rle", 1103, 116),
        ("methuselahs/acorn.rle", 5206, 633),
        ("methuselahs/diehard.rle", 129, 2),
        ("methuselahs/diehard.rle", 130, 0),
        ("guns/gosper-glider-gun.rle", 300, 36 + 10 * 5),
        ("other-rules/highlife-replicator.rle", 12, 2 * 12),
    ] {
        let mut pattern = bundled(name);
        run(&mut pattern, generation);
        assert_eq!(pattern.census().population(), population, "{name}");
    }
}

/// These files were written by the first version, and are never to be written again.
#[test]
fn what_earlier_versions_saved_opens_whole() {
    let saved = |name: &str| open(project("tests/saved").join(name));
    let mut glider = sample("glider.txt");
    run(&mut glider, 8);
    for name in ["glider.rle", "glider.mc", "glider.txt"] {
        assert_eq!(
            (saved(name).info(), cells(&saved(name))),
            (glider.info(), cells(&glider)),
            "{name}"
        );
    }
    for name in ["glider.cells", "glider.lif"] {
        assert_eq!(shape(&saved(name)), shape(&glider), "{name}");
    }
    assert_eq!(
        (
            saved("glider.rle").generation(),
            saved("glider.mc").generation(),
            saved("glider.apg").census().population()
        ),
        (8, 8, 5)
    );
    for name in ["garden.rle", "garden.mc"] {
        let garden = saved(name);
        assert_eq!(
            (garden.info().rule.as_str(), garden.info().extent),
            ("doodlebugs", Extent::Board(Size::new(5, 5), Edges::Walls))
        );
        assert_eq!(
            (cells(&garden), garden.parameters()[0].value.to_string()),
            (cells(&sample("full-garden.txt")), "4".into())
        );
    }
}
