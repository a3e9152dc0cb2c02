//! Tests of the classroom matrix.

use super::*;

#[test]
fn a_matrix_may_come_from_a_spreadsheet() {
    for text in [
        "3 4\n0100\n0010\n1110",
        "Glider\n\n3 4\n\n0 1 0 0\n\n0 0 1 0\n1 1 1 0",
        "# Glider\n3 4\n0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0",
        "Glider,,,\n3,4,,\n0,1,0,0\n0,0,1,0\n1,1,1,0\n,,,",
        "sep=;\n0;1,0;0;0\n0;0;1,0;0\n1;1;1;0",
        "\"0\",\"1\",\"0\",\"0\"\n0, 0, 1, 0,\n1.0,1.000e+00,1,0",
        "0100\n0010\n1110",
    ] {
        assert_eq!(assert_glider(text).extent.size(), Some(Size::new(4, 3)), "{text}");
    }
}

#[test]
fn a_first_line_of_two_numbers_is_a_header_unless_every_line_is_two_cells() {
    for (text, width, height, population) in [
        ("1 1\n0 1\n1 0", 2, 3, 4),
        ("1 1\n1", 1, 1, 1),
        ("2 2\n0 1\n1 0", 2, 2, 2),
        ("150 40", 40, 150, 0),
        ("2 1\n12\n0", 1, 2, 1),
    ] {
        let pattern = read(text).unwrap();
        assert_eq!(
            (pattern.extent.size(), pattern.population()),
            (Some(Size::new(width, height)), population)
        );
    }
}

#[test]
fn a_bad_matrix_is_refused_with_its_line_and_both_counts() {
    assert_refused("2 3\n0 1 0\n0 1", "file, line 3: this row has 2 cells, but the header says 3");
    assert_refused(
        "2 3\n0 1 0 1\n0 1 0",
        "file, line 2: this row has 4 cells, but the header says 3",
    );
    assert_refused(
        "3 3\n0 1 0\n\n0 1 0\n",
        "file, line 4: the file has 2 rows, but the header says 3",
    );
    assert_refused(
        "1 3\n0 1 0\n0 1 0\n0 0 0",
        "file, line 3: the file has 3 rows, but the header says 1",
    );
    assert_refused("0 1 0\n1", "file, line 2: this row has 1 cell, but the first row has 3");
    assert_refused("2,3\n0,,1\n0,1,0", "file, line 2: cell 2 is empty");
    assert_refused("0 1 l 0\n0 1 1 0", "file, line 1: cell 3 is \"l\"");
    assert_refused("00O00\n00100", "file, line 1: cell 1 is \"00O00\"");
    assert_refused("0 1 0 0 O\n0 0 1 0", "file, line 1: cell 5 is \"O\"");
    assert_refused("0,1,0\n,,\n1,1,1", "file, line 2: this row has only empty cells");
    assert_refused("#DIV/0!;0;1\n0;1;0", "file, line 1: cell 1 is \"#DIV/0!\"");
    assert_refused("0;1;0\n#N/A;0;1", "file, line 2: cell 1 is \"#N/A\"");
    assert_refused("1 2\n0 256", "file, line 2: cell 2 is \"256\"");
    assert_refused("1 2\n0 -1", "file, line 2: cell 2 is \"-1\"");
    assert_refused("0 5", "file, line 1: a board of 5x0 has no cells");
    assert_refused("99999 99999", "file, line 1: a board of 99999x99999 is too large");
}
