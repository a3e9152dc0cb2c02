//! What a file declares decides how it is read. One that declares nothing must have one reading.

use std::fs;

use casimulator::{Pattern, Point};

use super::{GLIDER, open_text, picture, refusal, small_file};
use crate::common::console::casim;
use crate::common::open;

#[track_caller]
fn assert_gliders(texts: &[(&str, &str)]) {
    for &(text, extent) in texts {
        let board = open_text(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).automaton;
        let found = (&*picture(&board), &*board.info().rule, &*board.info().extent.to_string());
        assert_eq!(found, (GLIDER, "B3/S23", extent), "{text:?}");
    }
}

#[test]
fn each_small_file_is_a_glider() {
    let names = "banner.rle xlife.lif negative-size.rle position-word.rle extra-field.mc quoted.txt ragged.txt ships.sss";
    for name in names.split(' ') {
        assert_gliders(&[(&fs::read_to_string(small_file(name)).unwrap(), "unbounded")]);
    }
    assert_gliders(&[(&fs::read_to_string(small_file("size-then-cells.txt")).unwrap(), "10x10")]);
    assert_eq!(picture(&open(small_file("empty-row.cells"))), "11/11/00/00/11/11");
}

#[test]
fn a_comment_never_chooses_the_reader() {
    assert_gliders(&[
        ("#Life 1.06 has this too\nx = 3, y = 3\nbo$2bo$3o!", "unbounded"),
        ("#MCell found it\nx = 3, y = 3\nbo$2bo$3o!", "unbounded"),
        ("#\u{1}\u{2}\n#P 0 0\n#R a:b\nx = 3, y = 3\nbo$2bo$3o!", "unbounded"),
        ("#r no:rule\nx = 3, y = 3, rule = Life\nbo$2bo$3o!\n@rule of thumb: wait", "unbounded"),
        ("#####\n#C a note\n#####\nbo$2bo$3o!", "unbounded"),
        ("#####\n#C a note\n#####\n.O.\n..O\nOOO", "unbounded"),
        ("#####\n# a note\n#####\n0 1 0\n0 0 1\n1 1 1", "3x3"),
        (&("# a note\n".repeat(40) + "0 1 0\n0 0 1\n1 1 1"), "3x3"),
        (&("# a note\n".repeat(40) + "-X-\n--X\nXXX"), "unbounded"),
        ("# x y\n3 3\n0 1 0\n0 0 1\n1 1 1", "3x3"),
        ("!x = 1, y = 1\n!3 3\n![M2]\n#..#\n.O\n..O\nOOO", "unbounded"),
        ("#C a note\nxq4_456", "unbounded"),
    ]);
}

#[test]
fn older_and_looser_spellings_read_the_same() {
    assert_gliders(&[
        ("x = ?, y = 3.0\nbo$2bo$3o!", "unbounded"),
        ("#N\n#O someone\n#C\n#P 5 5\n#C a note\n.*\n..*\n***", "unbounded"),
        ("#C a list\n#R\n1 0\n2 1\n0 2\n1 2\n2 2", "unbounded"),
        ("Sam wrote:\n>> #N Glider\n> > x = 3, y = 3\n>>bo$2bo$3o!\n\nWhat is it?", "unbounded"),
        (">  X\n>   X\n> XXX", "unbounded"),
        ("> my board\n0 1 0\n0 0 1\n1 1 1", "3x3"),
        ("!X for alive\n.X\n..X\nXXX", "unbounded"),
        ("12 10\n5\n1 0\n2 1\n0 2\n1 2\n2 2", "12x10"),
        ("12\n10\nrow,column\n0,1\n1,2\n2,0\n2,1\n2,2", "10x12"),
        ("State of play\n0 1 0\n0 0 1\n1 1 1", "3x3"),
    ]);
    let highlife = open_text("#R HighLife\nx = 1, y = 1\no!").unwrap().automaton;
    assert_eq!(highlife.info().rule, "B36/S23");
    assert!(refusal("#R B9/S\nx = 1, y = 1\no!").contains("line 1: the rule \"B9/S\""));
}

#[test]
fn dblife_has_counts_and_a_cursor() {
    for (cursor, left, top) in [("5k100h@!", -100, -5), ("6k@!", 0, -6), ("2j3l@!", 3, 2)] {
        let board = open_text(format!("! \"main\"\n{cursor}\n.O\n2.O\n3O")).unwrap().automaton;
        let corner = Point::new(board.live_area().left, board.live_area().top);
        assert_eq!((&*picture(&board), corner), (GLIDER, Point::new(left, top)));
    }
    for (text, message) in [
        ("!\n.O\n.0.", "line 3: \"0\" is not a cell"),
        ("!\n.11.\n.11.", "line 2: \"1\" is not a cell"),
        ("!\nO\n5k@!\nO", "line 3: the cursor can only be moved above the first row"),
        ("!\n.O.\n#.#", "line 3: this could be a comment or a row"),
    ] {
        assert!(refusal(text).contains(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn a_model_may_start_with_any_of_its_lines() {
    let text = fs::read_to_string(small_file("order-first.txt")).unwrap();
    let lines: Vec<_> = text.lines().collect();
    // The order of the states has a meaning, so only the first of them may come first.
    let later_states: Vec<_> = lines.iter().filter(|it| it.starts_with("state")).skip(1).collect();
    for first in lines.iter().filter(|it| !later_states.contains(it)) {
        let rest: Vec<_> = lines.iter().copied().filter(|it| it != first).collect();
        let opened = open_text(format!("{first}\n{}", rest.join("\n"))).unwrap();
        assert_eq!(opened.automaton.info().rule, "untitled.model");
    }
}

#[test]
fn two_readings_are_both_named_and_the_advice_settles_it() {
    for (text, one, other, declarations, cells) in [
        (
            "0 0\n0 1\n1 0\n1 1",
            "a matrix",
            "a list of coordinates",
            ["4 2", "x,y"],
            ["01/10/11", "11/11"],
        ),
        (
            "O.\n\nO.\n\n.O",
            "plaintext",
            "a typed board",
            ["!", "3 2"],
            ["10/00/10/00/01", "10/10/01"],
        ),
    ] {
        let message = refusal(text);
        assert!(message.contains(&format!("line 1: this could be {one} with ")), "{message}");
        assert!(message.contains(&format!(", or {other} with ")), "{message}");
        let declared = |line| picture(&open_text(format!("{line}\n{text}")).unwrap().automaton);
        assert_eq!(declarations.map(declared), cells);
    }
    // We save a board of two columns so, whatever its states.
    assert_eq!(Pattern::read("saved", &b"2 2\n0 5\n7 0\n"[..]).unwrap().population(), 2);
}

#[test]
fn a_row_that_lacks_its_numbers_is_no_title_and_no_note() {
    let nan = fs::read_to_string(small_file("nan.csv")).unwrap();
    for (text, message) in [
        (&*nan, "line 1: cell 1 is \"NaN\""),
        ("NA,NA,NA\n0,0,1\n1,1,1", "line 1: cell 1 is \"NA\""),
        ("nan nan 1\n0 0 1\n1 1 1", "line 1: cell 1 is \"nan\""),
        ("unknown;1;0\n0;0;1\n1;1;1", "line 1: cell 1 is \"unknown\""),
        ("NaN,1\n0,1\n0,1", "line 1: the header gives rows and columns"),
        ("0,1,0\n0,0,1\nNone,null,NaN", "line 3: cell 1 is \"None\""),
        ("0,1,0\n0,0,1\nunknown,unknown,1", "line 3: cell 1 is \"unknown\""),
        ("0100\n001\n1110", "line 2: this row has 3 cells, but the first row has 4"),
    ] {
        assert!(refusal(text).contains(message), "{text:?}: {}", refusal(text));
    }
    assert_gliders(&[
        ("a,b,c\n0,1,0\n0,0,1\n1,1,1", "3x3"),
        ("Glider number 1\n0 1 0\n0 0 1\n1 1 1", "3x3"),
    ]);
}

#[test]
fn a_ship_is_chosen_from_its_list_by_its_speed_or_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("ships.sss");
    let ships = "# Small ships\n5, B3/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 0, 1, 1, b2o$o2bo!\n5, R1,C2,S2-3,B3, 1, 1, 4, 3o$o$bo!\n";
    fs::write(&list, ships).unwrap();
    let message = Pattern::load(&list).unwrap_err().to_string();
    assert!(
        message.contains("it holds 3 patterns: 1,1c4, 0,1c1, 1,1c4-2. Choose one"),
        "{message}"
    );
    let cells = ["1,1c4", "2", "1,1c4-2"].map(|ship| picture(&open(list.join(ship))));
    assert_eq!(cells, [GLIDER, "0110/1001", "111/100/010"]);
    assert_eq!(open(list.join("0,1c1")).info().rule, "B2/S");
    assert!(Pattern::load(list.join("4")).unwrap_err().to_string().contains("it has no \"4\""));
    assert!(
        refusal(format!("{ships}6, B3/S23, 1")).contains("line 5: \"6, B3/S23, 1\" is not a ship")
    );
    assert!(casim("info glider.txt/1").err.contains("glider.txt: this is neither a folder"));
}
