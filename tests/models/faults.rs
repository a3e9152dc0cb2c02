//! The small models of `tests/faults/models`, each of which shows one kind of fault.

use crate::common::console::{assert_fails, casim, casim_with_input};
use crate::common::project;

const FOLDER: &str = "../faults/models";

#[test]
fn each_gives_its_right_value() {
    for (name, steps, line) in [
        ("hex-radius", 1, "lit: 7"),
        ("hex-distance", 0, "far: 2"),
        ("wide-radius", 0, "seen: 0"),
        ("drift", 9, "cow: 1"),
        ("drift", 10, "cow: 0"),
        ("share", 0, "alive: 3000"),
        ("stored-condition", 1, "total: 1"),
        ("bracketed-move", 9, "total: 5"),
        ("hindi", 1, "पेड़: 10"),
    ] {
        let run = casim(&format!("run {FOLDER}/{name}.model --seed 1 --steps {steps}"));
        assert!(run.out.lines().any(|it| it == line), "{name}: {}{}", run.out, run.err);
    }
    let blinker = "x = 3, y = 1, rule = B3/S23\n3o!";
    let run = casim_with_input(&format!("run - --rule {FOLDER}/heat.model"), blinker);
    assert!(run.out.ends_with("warmth: 300\n"), "{}", run.out);
}

#[test]
fn each_that_misleads_is_refused_at_its_line() {
    for (name, mistake) in [
        ("hash-colour", "line 3: \"#red\" is no colour"),
        ("tab", "line 7: which block this line is in depends on the width of a tab"),
        ("decimal-comma", "line 3: write this number as 0.5,"),
        ("own-value", "line 5: this compares a value with itself"),
        ("dice", "line 6: random(…) can give any fraction"),
        ("eaten", "line 8: the hare is gone"),
    ] {
        assert_fails(casim(&format!("run {FOLDER}/{name}.model")), 1, mistake);
    }
}

#[test]
fn a_board_of_numbers_alone_has_no_population() {
    for options in ["", " --json", " --csv -"] {
        let out = casim(&format!("run {FOLDER}/only-numbers.model{options}")).out;
        assert!(out.contains("mean_depth") && !out.contains("population"), "{out}");
    }
}

/// The first release saved both worlds, three steps apart. Their text has every misleading line.
#[test]
fn a_saved_world_opens_and_runs_as_it_was_saved_although_its_text_is_refused() {
    let run = casim(&format!("run {FOLDER}/misleading.casim --steps 3 -o - --format world"));
    let later = crate::common::open(project("tests/faults/models/misleading-later.casim"));
    let ours = super::open_text(&run.out, casimulator::Setup::new());
    let [ours, later] =
        [ours, later].map(|it| (super::checksum(&it), it.rule_file().unwrap().text));
    assert_eq!(ours, later);
    assert!(
        run.err.contains("with no comma") && run.err.contains("runs as it was saved"),
        "{}",
        run.err
    );
}

#[test]
fn a_state_may_be_called_on() {
    let run = |[off, on]: [&str; 2]| {
        let text = format!(
            "size 12\nstate {off}\nstate {on} start 40%\n\
             {off} becomes {on} if count({on}) = 3\n\
             any becomes {off} if on {on} and north is {on}\n"
        );
        let pattern = casimulator::Pattern::read("lights.model", text.as_bytes()).unwrap();
        let mut board = casimulator::Setup::new().seed(1).open(&pattern).unwrap().automaton;
        board.advance(3, casimulator::Stop::NEVER).unwrap();
        let cells = (0..144).map(|it| board.cell(casimulator::Point::new(it % 12, it / 12)));
        cells.collect::<Vec<_>>()
    };
    let lights = run(["off", "on"]);
    assert!(lights.contains(&1));
    assert_eq!(lights, run(["dark", "lit"]));
}
