//! Phases, totals, distributions, the end of a run, and the limits of a step.

use super::{drawn, open};
use crate::base::Stop;

#[test]
fn a_later_phase_sees_what_an_earlier_one_did() {
    let text = |between: &str| {
        format!("size 2\nnumber a\nnumber b\na becomes a + 1\n{between}\nb becomes a")
    };
    assert_eq!(open(&text("")).after(3).number(0, 0, "b"), 2.0);
    assert_eq!(open(&text("then:")).after(3).number(0, 0, "b"), 3.0);
    let measured =
        "size 2\nnumber a\nnumber b\nmeasure m = sum(a)\na becomes a + 1\nthen:\nb becomes m";
    assert_eq!(open(measured).after(1).number(0, 0, "b"), 4.0);
    let in_a_turn =
        "size 2\ncreature c start 2\n has b\n has a\n a = 3\n then:\n b = m\nmeasure m = sum(a)";
    assert_eq!(open(in_a_turn).after(1).numbers(), [6.0; 2]);
}

#[test]
fn a_pile_settles_within_one_step_as_it_does_in_many() {
    let head = "size 15\nneighbours 4\nedges walls\nnumber g\nstart g = 200 at the middle\nmeasure m = sum(g * distance)\n";
    let topple = "g becomes g mod 4 + sum(floor(g / 4))";
    let at_once = open(&format!("{head}until it settles:\n  {topple}")).after(1);
    assert_eq!(at_once.value("m"), open(&format!("{head}{topple}")).after(500).value("m"));
    assert_ne!(at_once.value("m"), open(&format!("{head}{topple}")).after(1).value("m"));
}

#[test]
fn a_total_is_changed_by_its_lines_and_by_turns() {
    let text = "size 5\ntotal pot = 1\npot becomes 0 if pot > 20\npot becomes 2 * pot\ncreature a start 3\n pot += 1";
    let pots = [0, 1, 2, 3, 4].map(|steps| open(text).after(steps).value("pot"));
    assert_eq!(pots, [1.0, 5.0, 13.0, 29.0, 3.0]);
}

#[test]
fn a_distribution_is_described_as_the_textbooks_do() {
    for (measure, wanted) in [
        ("median(n)", 6.5),
        ("median(n where x > 0)", 9.0),
        ("sd(n where x < 2)", 0.5),
        // The differences of all ordered pairs of 0, 1 and 4 come to 16.
        ("gini(n where x < 3)", 16.0 / (2.0 * 3.0 * 5.0)),
        ("gini(0 * n)", 0.0),
        ("median(n where x > 9) + sd(n where x > 9)", 0.0),
    ] {
        for holder in
            ["number n = x * x", "creature c shares cells\n has n = x * x\nstart c where x >= 0"]
        {
            let found = open(&format!("size 6 by 1\n{holder}\nmeasure m = {measure}")).value("m");
            assert!((found - wanted).abs() < 1e-6, "{measure} of {holder}: {found}");
        }
    }
}

#[test]
fn regions_are_joined_by_the_models_neighbours() {
    for (head, wanted) in [
        ("neighbours 4\nedges walls", [4.0, 2.0]),
        ("neighbours 8\nedges walls", [2.0, 4.0]),
        ("neighbours 6\nedges walls", [3.0, 3.0]),
        ("neighbours 4", [3.0, 3.0]),
    ] {
        let text = format!(
            "{head}\nstate a\nstate b\nmeasure n = regions(b)\nmeasure most = largest region(b)"
        );
        let run = drawn(&text, "110001/001000/010000/000000");
        assert_eq!([run.value("n"), run.value("most")], wanted, "{head}");
    }
    assert_eq!(open("size 9\nnumber n = floor(x / 3)\nmeasure m = regions(n)").value("m"), 3.0);
}

#[test]
fn a_run_has_ended_while_any_stop_line_holds() {
    let text = "size 3\nnumber n\nn becomes n + 1\nstop when sum(n) = 18\nstop when step >= 4";
    let ends = [0, 1, 2, 3, 4].map(|steps| open(text).after(steps).0.has_ended());
    assert_eq!(ends, [false, false, true, false, true]);
}

#[test]
fn at_a_limit_the_board_is_as_the_last_step_left_it() {
    for (text, cause) in [
        ("creature a shares cells start 1500000\n leave a child", "the limit is 4 million"),
        (
            "creature a start 1\n has n = 49\n n += 1\n wander\n jump within n",
            "a range has come to 51",
        ),
        ("creature a start 1\n has n\n n += 1\n go forward -4e7 if n > 1", "one turn would be"),
        ("number n\nuntil it settles:\n n becomes (1 - n) * step", "in line 3 still change"),
        (
            "creature a start 1\n has n = 2\n go forward n\n n = 1e9",
            "one turn would be too much work",
        ),
    ] {
        let mut run = open(&format!("size 3\n{text}")).after(1);
        let before = run.0.private_state();
        let message = run.0.advance(5, Stop::NEVER).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(run.0.generation() == 1 && run.0.private_state() == before, "{text}");
    }
}

#[test]
fn within_a_measure_a_look_is_from_each_cell() {
    assert_eq!(open("size 10\nnumber h = x\nmeasure m = mean(median(h))").value("m"), 4.5);
}

#[test]
fn births_and_deaths_within_a_step_take_no_more_room() {
    let text = format!(
        "size 40\ncreature egg\ncreature a start 20%\n{}",
        " leave an egg, eat egg\n".repeat(50)
    );
    assert!(open(&text).after(1).0.snapshot().bytes() < 3 * open(&text).0.snapshot().bytes());
}
