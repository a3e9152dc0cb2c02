//! A user's rule file outranks a built-in automaton of the same name, except in a file that we saved.

use std::fs;

use crate::common::{open, run};
use casimulator::{Format, Setup, Size};

/// A lone live cell dies.
const TABLE: &str = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";

#[test]
fn theirs_wins_inside_the_pattern_or_beside_it_and_stays_theirs_when_saved() {
    for name in ["Sand", "Garden", "Doodlebugs", "Life", "sand"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pattern");
        // The pair would die in Life, and move in the others.
        let pattern = format!("x = 6, y = 1, rule = {name}:P6,1\no3b2o!\n");
        let assert_theirs = || {
            let mut board = open(&path);
            run(&mut board, 1);
            assert_eq!(
                (
                    board.info().rule.as_str(),
                    board.info().states.len(),
                    board.census().population()
                ),
                (name, 2, 2)
            );
            board
        };
        fs::write(&path, format!("{pattern}@RULE {name}\n{TABLE}")).unwrap();
        assert_theirs();
        fs::write(&path, pattern).unwrap();
        fs::write(folder.path().join(format!("{name}.rule")), TABLE).unwrap();
        for format in [Format::Rle, Format::Macrocell, Format::World] {
            assert_theirs().to_pattern().unwrap().save(&path, format).unwrap();
        }
        assert_theirs();
    }
}

#[test]
fn a_file_that_we_saved_means_ours_beside_such_a_rule_file() {
    for name in ["sand", "garden", "doodlebugs", "life", "WireWorld"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pattern");
        fs::write(folder.path().join(format!("{name}.rule")), TABLE).unwrap();
        let ours =
            Setup::new().rule(name).size(Size::new(20, 20)).seed(1).random().unwrap().automaton;
        for format in [Format::Rle, Format::Macrocell, Format::World] {
            ours.to_pattern().unwrap().save(&path, format).unwrap();
            assert_eq!(open(&path).info(), ours.info(), "{name} as {format}");
        }
    }
}
