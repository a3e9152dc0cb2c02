//! Rule files with the slips that Golly passes over, and a rule file that travels in a pattern.

use std::fs;

use casimulator::Format;

use super::{open_text, picture, refusal, small_file};
use crate::common::{open, run};

const HEADING: &str = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
const CROSS: &str = "010/111/010";

/// What the rule makes of a lone cell in one step.
#[track_caller]
fn grown(rule: &str) -> String {
    let name = rule.split_whitespace().nth(1).expect("a name");
    let opened = open_text(format!("x = 1, y = 1, rule = {name}\no!\n{rule}"));
    let mut automaton = opened.unwrap_or_else(|error| panic!("{rule}: {error}")).automaton;
    run(&mut automaton, 1);
    picture(&automaton)
}

#[test]
fn a_table_loads_as_in_golly() {
    for name in ["Words.rule", "Bracket.rule"] {
        assert_eq!(grown(&fs::read_to_string(small_file(name)).unwrap()), CROSS);
    }
    for rule in [
        format!("@RULE A\n{HEADING}010001 grows: one way"),
        format!("@RULE A\n{HEADING}0,1,0,0,0,1,1"),
        format!("@RULE A\n{HEADING}0,1,0,0,0,1. note: it grows"),
        format!("@RULE A\n{}0,1,0,0,0,1\nsymmetries:rotate4", HEADING.replace("rotate4", "none")),
        format!("@RULE A\nIt has\n  @TABLE\n  @TREE\n  @COLORS\n  @RULE B\n{HEADING}0,1,0,0,0,1"),
    ] {
        assert_eq!(grown(&rule), CROSS, "{rule}");
    }
    assert_eq!(grown(&format!("@RULE A\n{HEADING}0,1,0,0,0,1\nsymmetries:none")), "1/1");
    let moore = format!("@RULE A\n{HEADING}0,1,0,0,0,0,0,0,0,1");
    assert!(refusal(moore).contains("line 6: a transition in this neighborhood has 6 fields"));
}

#[test]
fn a_macrocell_file_carries_its_rule_file_in_comments() {
    let (pattern, mut saved) = (open(small_file("own-rule.rle")).to_pattern().unwrap(), Vec::new());
    pattern.write(&mut saved, Format::Macrocell).unwrap();
    let text = String::from_utf8(saved).unwrap();
    assert!(text.contains("\n#|@RULE Tiny\n#|@TABLE\n") && !text.contains("\n@"), "{text}");
    assert_eq!(Format::Macrocell.losses(&pattern), [""; 0]);
    let mut again = open_text(&text).unwrap().automaton;
    run(&mut again, 1);
    assert_eq!(picture(&again), CROSS);
    let line = text.lines().position(|line| line.contains("n_states")).unwrap() + 1;
    let message = refusal(text.replace("n_states:2", "n_states:1"));
    assert!(
        message.starts_with(&format!("board.txt, line {line}: the number of states")),
        "{message}"
    );
}

#[test]
fn a_macrocell_file_carries_its_model() {
    let model =
        "model Drift\nsize 9\nstate off\nstate lit start 20\noff becomes lit if count(lit) = 1\n";
    let (mut first, mut saved) = (open_text(model).unwrap().automaton, Vec::new());
    first.to_pattern().unwrap().write(&mut saved, Format::Macrocell).unwrap();
    let mut again = open_text(saved).unwrap().automaton;
    [&mut first, &mut again].into_iter().for_each(|board| run(board, 2));
    assert_eq!((&*again.info().rule, picture(&again)), ("drift.model", picture(&first)));
}
