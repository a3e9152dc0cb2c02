//! Tests of Macrocell files, whose trees are never expanded.

use super::*;
use crate::interface::Format;

#[test]
fn a_macrocell_root_lies_around_the_middle_with_one_row_more() {
    assert_eq!(assert_glider(GLIDERS[3]).cells.bounding_box(), Rect::new(0, 1, 3, 3));
    assert_eq!(assert_glider("[M2]\n.*$..*$***").cells.bounding_box(), Rect::new(-4, -3, 3, 3));
    let states = read("[M2]\n#G 7\n1 0 200 3 0\n2 0 0 0 1").unwrap();
    assert_eq!(
        (states.generation, cells(&states)),
        (7, vec![(Point::new(1, 1), 1, 200), (Point::new(0, 2), 1, 3)])
    );
}

/// A square of 2^`level` cells a side, full of blocks.
fn field_of_blocks(level: usize) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    "[M2]\n**$**$\n".to_owned() + &branches.collect::<String>()
}

#[test]
fn a_vast_macrocell_is_read_moved_and_written_without_being_expanded() {
    let mut pattern = read(field_of_blocks(60)).unwrap();
    assert_eq!(pattern.population(), 1 << 116);
    pattern.cells = pattern.cells.moved(12_345, -777).unwrap();
    let text = written(&pattern, Format::Macrocell);
    let back = read(&text).unwrap();
    assert_eq!(
        (back.population(), back.cells.bounding_box()),
        (1 << 116, pattern.cells.bounding_box())
    );
    assert!(text.len() < 100_000);
    for format in [Format::Rle, Format::Matrix, Format::Plaintext] {
        assert!(
            pattern
                .write(std::io::sink(), format)
                .unwrap_err()
                .to_string()
                .ends_with("save it as .mc")
        );
    }
}

#[test]
fn a_bad_macrocell_is_refused() {
    assert_refused(
        "[M2]\n*$\n4 1 2 0 0",
        "file, line 3: node 2 is used here, but only 1 come before",
    );
    assert_refused(
        "[M2]\n*$\n5 1 0 0 0",
        "file, line 3: node 1 is of level 3, and cannot be a quarter of level 5",
    );
    assert_refused("[M2]\n........*", "file, line 2: a leaf holds no more than 8 by 8 cells");
    assert_refused("[M2]\n4 0 0 0", "file, line 2: \"4 0 0 0\" is not a node");
    assert_refused("[M2]\n1 0 0 0 256", "file, line 2: there is no state 256");
    assert_refused("[M2]\n9999999 0 0 0 0", "file, line 2: a tree of depth 9999999 is too deep");
    assert_refused(&field_of_blocks(64), "file, line 63: the pattern reaches past ±2^62");
    assert_refused(&field_of_blocks(200), "file, line 199: the pattern reaches past ±2^62");
}
