//! `casim find`, run as a program.

use crate::common::console::{assert_fails, casim, casim_with_input};
use crate::common::{cells, open, run, shape};

#[test]
fn a_described_ship_is_written_as_rle_and_is_what_was_asked_for() {
    let found =
        casim("find --rule B34/S34 --period 3 --move -1,0 --size 6x9 --symmetry top-bottom").out;
    let identity = casim_with_input("identify -", &found).out;
    assert!(
        identity.starts_with("kind: spaceship\nperiod: 3\ndisplacement: -1,0\n"),
        "{found}{identity}"
    );
}

#[test]
fn a_parent_turns_into_its_file_under_that_files_rule() {
    let folder = tempfile::tempdir().unwrap();
    let [child, parent] = ["child.rle", "parent.rle"].map(|it| folder.path().join(it));
    std::fs::write(&child, "x = 7, y = 5, rule = B36/S23\nobob3o$obo2bo$3o2bo$obo2bo$obob3o!")
        .unwrap();
    let find = |to: &std::path::Path| {
        casim(&format!("find --parent {} -o {}", child.display(), to.display()))
    };
    assert_eq!(find(&parent).out, "");
    let mut board = open(&parent);
    assert_ne!(shape(&board), shape(&open(&child)));
    run(&mut board, 1);
    assert_eq!((cells(&board), &*board.info().rule), (cells(&open(&child)), "B36/S23"));
    assert_fails(find(&child), 2, "would overwrite");
}

#[test]
fn where_there_is_none_it_says_so_and_a_bad_request_is_refused() {
    let none = "There is no spaceship of period 3 that moves by 0,1 in a box of 6x5 under B3/S23.";
    for (outcome, sentence) in [
        (casim("find --period 3 --move 0,1 --size 6x5"), none),
        (
            casim_with_input("find --parent - --margin 0", "o!"),
            "There is no parent in a box of 1x1 under B3/S23.",
        ),
    ] {
        assert_eq!((outcome.code, &*outcome.out, outcome.err.trim()), (Some(1), "", sentence));
    }
    for (arguments, cause) in [
        ("--period 3 --size 500", "too large"),
        ("--period 0 --size 5", "start at 1"),
        ("--period 3", "--size"),
        ("--period 3 --size 5 --move up", "two whole numbers"),
        ("--period 3 --size 5 --symmetry D3", "left-right (D2|)"),
        ("--period 3 --size 5 --margin 1", "cannot be used with"),
        ("--period 1 --size 5 --rule sand", "two states"),
        ("--period 1 --size 5 -o find.doc", "find.doc"),
    ] {
        assert_fails(casim(&format!("find {arguments}")), 2, cause);
    }
}
