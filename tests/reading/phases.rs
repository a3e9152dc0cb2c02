//! Triangles and Margolus's blocks keep their phase in a file. LifeViewer takes the first cell of the
//! data for a triangle that points down, or for the corner of a block, whatever else the file says.

use casimulator::{Format, Pattern, Random, Setup, Size};

use super::{open_text, picture};
use crate::common::{Automaton, cells, run};

const RULES: [&str; 2] = ["M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "B1/S12LE"];

fn board(text: &str) -> Automaton {
    open_text(text).unwrap_or_else(|error| panic!("{text}: {error}")).automaton
}

fn future(mut automaton: Automaton) -> String {
    run(&mut automaton, 2);
    picture(&automaton)
}

/// The run data alone, on the plane at generation 0, which is how LifeViewer starts it.
fn by_its_first_cell(rule: &str, rle: &str) -> Automaton {
    let data = rle.lines().filter(|line| !line.starts_with(['#', 'x']));
    board(&format!("x = 0, y = 0, rule = {rule}\n{}", String::from_iter(data)))
}

fn written(automaton: &Automaton, format: Format) -> String {
    let mut text = Vec::new();
    automaton.to_pattern().expect("cells").write(&mut text, format).expect("room");
    String::from_utf8(text).expect("text")
}

#[test]
fn on_a_board_the_first_cell_has_the_phase_that_it_has_on_the_plane() {
    for rule in RULES {
        let expected = future(by_its_first_cell(rule, "2o$o$2bo!"));
        assert_ne!(expected, future(by_its_first_cell(rule, "b2o$bo$3bo!")));
        for bounds in ["T20,20", "T22,20", "P20,22", "P22,22", "T0,22"] {
            for (head, size) in [("", 3), ("", 4), ("#CXRLE Gen=1\n", 3), ("#CXRLE Pos=-1,0\n", 3)]
            {
                let text = format!("{head}x = {size}, y = 3, rule = {rule}:{bounds}\n2o$o$2bo!");
                // On a tube, as on the plane, a position says the phase itself.
                if bounds != "T0,22" || !head.contains("Pos") {
                    assert_eq!(future(board(&text)), expected, "{text}");
                }
                let pattern =
                    Pattern::read("text", text.replace("T0,", "T24,").as_bytes()).unwrap();
                for setup in [Setup::new().size(Size::new(30, 28)), Setup::new().unbounded()] {
                    assert_eq!(future(setup.open(&pattern).unwrap().automaton), expected, "{text}");
                }
            }
        }
    }
}

#[test]
fn what_is_written_starts_in_phase_and_comes_back_in_its_place() {
    let mut random = Random::new(7);
    for round in 0..120 {
        let (rule, bounds) = (RULES[round % 2], ["", ":T40,42", ":P42,40"][round % 3]);
        let [x, y] = [(); 2].map(|()| random.below(4));
        let mut first =
            board(&format!("#CXRLE Pos={x},{y}\nx = 3, y = 3, rule = {rule}{bounds}\n2o$o$2bo!"));
        run(&mut first, random.below(4) as u128);
        let (rle, plain) = (written(&first, Format::Rle), written(&first, Format::Plaintext));
        let (again, plain) = (board(&rle), Pattern::read("cells", plain.as_bytes()).unwrap());
        assert_eq!(cells(&again), cells(&first), "{rle}");
        let expected = future(first);
        assert_eq!(future(by_its_first_cell(rule, &rle)), expected, "{rle}");
        assert_eq!(
            future(Setup::new().rule(rule).open(&plain).unwrap().automaton),
            expected,
            "{rle}"
        );
    }
}

#[test]
fn a_pattern_that_fills_its_torus_wraps_and_loses_no_cell() {
    let full =
        open_text(format!("#CXRLE Gen=1\nx = 4, y = 2, rule = {}:T4,2\n4o$o!", RULES[0])).unwrap();
    assert_eq!((&*picture(&full.automaton), full.warnings.len()), ("0100/1111", 0));
}

/// These are as the release wrote them, with the phase in the position.
#[test]
fn a_file_that_gave_its_phase_by_its_position_opens_where_it_was() {
    for (text, place) in [
        ("#CXRLE Pos=1,0 Gen=3\nx = 1, y = 1, rule = RULE\no!", (0, 1)),
        ("#CXRLE Pos=-3,-2 Gen=1\nx = 6, y = 4, rule = RULE:T6,4\n$2bo!", (1, 2)),
    ] {
        for rule in RULES {
            assert_eq!(Vec::from_iter(cells(&board(&text.replace("RULE", rule)))), [(place, 1)]);
        }
    }
}
