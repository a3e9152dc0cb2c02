//! Boards as class projects type them.

use super::{GLIDER, open_text, picture, refusal};

#[test]
fn a_glider_is_a_glider_however_it_is_typed() {
    for (text, extent) in [
        ("-X-\n--X\nXXX", "unbounded"),
        ("_ # _\n_ _ #\n# # #\n\nA glider, by Sam", "unbounded"),
        (" X\n  X\nXXX", "unbounded"),
        ("DAD\nDDA\nAAA", "unbounded"),
        ("0X0\n00X\nXXX", "unbounded"),
        (".1.\n..1\n111", "unbounded"),
        ("!Name: Glider\n.#.\n..#\n###", "unbounded"),
        (".O.\n..O\nOOO\nThe glider moves down.", "unbounded"),
        ("OOOOO\nOOXOO\nOOOXO\nOXXXO", "unbounded"),
        ("3\n4\n-X--\n--X-\nXXX-\n", "4x3"),
        ("My first board\n4 3\n.*..\n..*.\n***.\nIt should glide.", "4x3"),
        ("3x4\n-,X,-,-\n-,-,X,-\nX,X,X,-", "4x3"),
        ("3\n⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "3x3"),
        ("3\n4\n0100\n0010\n1110", "4x3"),
        ("3\n0 1 0\n0 0 1\n1 1 1", "3x3"),
        ("3 3\n0 1 0\n0 0 1\n1 1 1\n\nThis glider needs 4 steps.", "3x3"),
        ("FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE", "3x3"),
        ("[[0,1,0],[0,0,1],[1,1,1]]", "3x3"),
        (
            "[\n [\n  false,\n  true,\n  false\n ],\n [false, false, true],\n [true, true, true]\n]\n",
            "3x3",
        ),
        ("[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]", "3x3"),
        ("[\".X.\", \"..X\", \"XXX\"]", "3x3"),
        ("[[\".\",\"#\",\".\"],[\".\",\".\",\"#\"],[\"#\",\"#\",\"#\"]]", "3x3"),
        ("[\" X \",\"  X\",\"XXX\"]", "3x3"),
        ("[['.', 'X', '.'], ['.', '.', 'X'], ['X', 'X', 'X']]", "3x3"),
        ("\tX\t\n\t\tX\nX\tX\tX", "unbounded"),
        ("# O # #\n# # O #\nO O O #\n# # # #\n# # # #", "unbounded"),
        ("!Name: x\n.O.\n..O\n! ----\nOOO", "unbounded"),
        ("!Name: x\n##########\n.O.\n..O\nOOO", "unbounded"),
        ("x = 3, y = 3, rule = Life (a remark)\nbo$2bo$3o!\n[code]\n2o$2o!\n[/code]", "unbounded"),
        ("row,column\n0,1\n1,2\n2,0\n2,1\n2,2", "unbounded"),
        ("(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)", "unbounded"),
        ("5\n11 -2\n12 -1\n10 0\n11 0\n12 0", "unbounded"),
        ("20 10\nx y\n1 0\n2 1\n0 2\n1 2\n2 2", "20x10"),
    ] {
        for text in [text.to_owned(), format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))] {
            let board =
                open_text(&text).unwrap_or_else(|error| panic!("{text:?}: {error}")).automaton;
            assert_eq!(
                (&*picture(&board), &*board.info().extent.to_string()),
                (GLIDER, extent),
                "{text:?}"
            );
        }
    }
}

#[test]
fn what_could_be_two_things_or_has_a_slip_is_refused_with_its_line() {
    for (text, message) in [
        ("OXO\nOOX\nXXX", "line 1: either \"X\" or \"O\" could be the dead cells"),
        ("10 10\n1 0\n2 1\n0 2", "line 1: this could be the board's size, or a live cell"),
        (
            "[[1,0],[2,1],[0,2]]",
            "line 1: these could be the rows of a board two cells wide, or the coordinates",
        ),
        ("-X-\n--X\nXYX", "line 3: \"Y\" is not a cell"),
        ("3 3\n-X-\n--\nXXX", "line 3: this row has 2 cells, but the header says 3"),
        ("4\n3\n-X-\n--X\nXXX\n-X-\nX-X", "line 7: the file has 5 rows, but the header says 4"),
        ("0,X,0\n0,,X\nX,X,X", "line 2: this row is not as long as the one above"),
        ("------\n X\n  X\nXXX", "line 2: this row is not as long as the one above"),
        ("5 5\n3 2\n3 3\n3 4\n5 1", "line 1: this could be the board's size"),
        ("x,y\n1,0\nfive,three\n0,2", "line 3: \"five,three\" is not a pair"),
        ("x,y\n#DIV/0!,0\n2,1\n0,2", "line 2: \"#DIV/0!,0\" is not a pair"),
        ("x,y\nabout 1,0\n2,1\n0,2", "line 2: \"about 1,0\" is not a pair"),
        ("x,y\n11,\n12,\n", "line 3: \"12,\" is not a pair"),
        ("x,y\n1,0\n2\n", "line 3: \"2\" is not a pair"),
        ("5 5\nx,y\n1,0\n5,1", "line 4: this cell lies outside"),
        ("[[0,1,0],\n[0,1]]", "line 2: this row has 2 cells"),
        ("[[0,1,0],\n[0,1,1]", "line 2: the array is not closed"),
    ] {
        assert!(refusal(text).contains(message), "{text:?}: {}", refusal(text));
    }
    let warnings = open_text("OOOOO\nOOXOO\nOOOXO\nOXXXO").unwrap().warnings;
    assert!(warnings[0].contains("\"O\" as dead"), "{warnings:?}");
}

#[test]
fn blanks_and_empty_lines_keep_their_places() {
    let board = |text| open_text(text).unwrap().automaton;
    assert_eq!(picture(&board("XX-\nXX-\n\n\nXX-")), "11/11/00/00/11");
    assert_eq!(picture(&board("o oX\n Xo\no  o")), "1012/0210/1001");
    assert_eq!(board("5 5\n\n\n XXX").live_area().top, 2);
}

#[test]
fn coordinates_open_under_excels_separator_line_and_in_a_fence() {
    let list = "x,y\n11,10\n12,11\n10,12\n11,12\n12,12\n";
    for text in [format!("sep=,\n{list}"), format!("```csv\n{list}```\n")] {
        assert_eq!(picture(&open_text(text).unwrap().automaton), GLIDER);
    }
}
