//! `casim`, as a script sees it.

use std::io::Read;

use crate::common::console::{assert_fails, casim, casim_with_input, start};

#[test]
fn run_prints_a_summary_as_lines_or_json() {
    assert_eq!(
        casim("run glider.txt --steps 4").out,
        "rule: B3/S23\nsize: 10x7\ngeneration: 4\npopulation: 5\n"
    );
    let json = "{\"rule\":\"B3/S23\",\"size\":\"10x7\",\"generation\":256,\"population\":5}\n";
    assert_eq!(casim("run glider.txt --steps 2^8 --json").out, json);
    let garden =
        "rule: garden\nsize: 5x5\ngeneration: 0\npopulation: 25\nseed: 3\naunts: 24\nspiders: 1\n";
    assert_eq!(casim("run full-garden.txt --seed 3").out, garden);
}

/// These figures pin the meaning of a seed, which must be the same on every machine.
#[test]
fn a_seed_gives_the_same_run_everywhere() {
    for (arguments, ending) in [
        ("--size 1100x1000 --threads 1", "population: 104968\nseed: 42\n"),
        ("--size 1100x1000 --threads 3", "population: 104968\nseed: 42\n"),
        ("--rule GARDEN", "aunts: 10590\nspiders: 2757\n"),
        ("--rule doodlebugs", "ants: 5264\ndoodlebugs: 1709\n"),
    ] {
        let out = casim(&format!("run --seed 42 --steps 100 {arguments}")).out;
        assert!(out.ends_with(ending), "{out}");
    }
}

#[test]
fn a_chosen_seed_is_reported_and_repeats_the_run() {
    let first = casim("run --rule garden --steps 20").out;
    let seed = first.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    assert_eq!(casim(&format!("run --rule garden --steps 20 --seed {seed}")).out, first);
}

#[test]
fn board_options_shape_the_start() {
    for (arguments, expected) in [
        ("--size 30x20 --density 1", "size: 30x20\ngeneration: 0\npopulation: 600\n"),
        (
            "--rule 23/36:P9,8 --density 0",
            "rule: B36/S23\nsize: 9x8\ngeneration: 0\npopulation: 0\n",
        ),
        ("--rule garden --size 10 --density 0.6", "aunts: 50\nspiders: 10\n"),
        (
            "--rule doodlebugs --size 20 --set ants=100 --set doodlebugs=5",
            "ants: 100\ndoodlebugs: 5\n",
        ),
        ("full-garden.txt --set spiders=20% --set aunts=20", "aunts: 20\nspiders: 5\n"),
        ("glider.txt --rule doodlebugs", "ants: 5\ndoodlebugs: 0\n"),
    ] {
        let outcome = casim(&format!("run {arguments}"));
        assert!(outcome.out.contains(expected), "{arguments}: {}{}", outcome.out, outcome.err);
    }
}

#[test]
fn output_converts_and_moves_the_summary_aside() {
    let centred = casim("run r-pentomino.rle --size 5 --output - --format matrix");
    assert_eq!(centred.out, "5 5\n0 0 0 0 0\n0 0 1 1 0\n0 1 1 0 0\n0 0 1 0 0\n0 0 0 0 0\n");
    assert!(centred.err.starts_with(
        "warning: the matrix format does not keep the name and comments\nrule: B3/S23\n"
    ));

    let garden = casim(
        "run full-garden.txt --rule doodlebugs --set ant-breed=4 --steps 1 --seed 1 --output -",
    );
    assert!(garden.out.starts_with(
        "#CXRLE Pos=-2,-2 Gen=1\n#C set ant-breed=4\nx = 5, y = 5, rule = doodlebugs:P5,5\n"
    ));
    assert!(
        garden.err.starts_with("warning: the rle format does not keep the creatures' timers\n")
    );
    let again = casim_with_input("run - --output -", &garden.out);
    assert_eq!(again.out, garden.out);
}

#[test]
fn csv_has_a_row_for_each_generation_from_the_first() {
    assert_eq!(
        casim("run glider.txt --steps 2 --csv -").out,
        "generation,population\n0,5\n1,5\n2,5\n"
    );
    let garden = casim("run full-garden.txt --set aunt-breed=1 --steps 1 --csv -").out;
    assert_eq!(garden, "generation,aunts,spiders\n0,24,1\n1,24,1\n");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start("run glider.txt --steps 2^60 --csv -");
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_bad_file_fails_with_1_and_names_the_line() {
    assert_fails(
        casim("run short-row.txt"),
        1,
        "short-row.txt, line 5: this row has 9 cells, but the header says 10",
    );
    assert_fails(casim("info absent.rle"), 1, "absent.rle: ");
    assert_fails(
        casim("run glider.txt --size 2x9"),
        1,
        "glider.txt: the pattern is 3x3, and does not fit on a board of 2x9",
    );
    assert_fails(
        casim("run full-garden.txt --rule life"),
        1,
        "full-garden.txt, line 4: there is no state 2 in B3/S23",
    );
    assert_fails(casim("run glider.txt --output absent/glider.rle"), 1, "there is no such folder");
    for (text, message) in [
        (
            "#C\nx = 1, y = 1, rule = Unheard-of\no!",
            "standard input, line 2: the rule \"Unheard-of\"",
        ),
        (
            "#C set aunt-breed=0\nx = 1, y = 1, rule = garden:T5,5\nA!",
            "line 1: aunt-breed must be a whole number from 1 to 255",
        ),
        ("x = 1, y = 1, rule = garden:T9000,9000\nA!", "line 1: a board of 9000x9000 is too large"),
    ] {
        assert_fails(casim_with_input("run -", text), 1, message);
    }
}

#[test]
fn a_wrong_command_line_fails_with_2() {
    for (arguments, message) in [
        ("--steps soon", "is not a number of generations"),
        ("--size 0", "is not a size"),
        ("--size 100000", "the limit for a two-state board is 2^32 cells"),
        ("--density 1.5", "the density must be from 0 to 1"),
        ("glider.txt --rule B9/S", "the rule \"B9/S\""),
        ("--rule ../samples/x", "is not supported"),
        ("--output new.rle --csv ./new.rle", "the same place"),
        (
            "--rule garden --set aunt-speed=2",
            "this rule has aunt-breed, spider-breed, spider-starve, edges, aunts, spiders",
        ),
        ("--rule garden --size 3 --set aunts=10", "too many for 9 cells"),
        ("--output board.doc", "does not say which format"),
        ("--output - --csv -", "cannot both go to the same place"),
        (
            "glider.txt --csv ./glider.txt",
            "--csv would overwrite glider.txt, which this command reads",
        ),
    ] {
        assert_fails(casim(&format!("run {arguments}")), 2, message);
    }
}

#[test]
fn cells_beyond_a_files_own_bounds_are_left_out_with_a_warning() {
    let outcome = casim_with_input("run -", "x = 0, y = 0, rule = B3/S23:T3,3\n5o!");
    assert_eq!(outcome.err, "warning: standard input: left out 2 cells beyond the board of 3x3\n");
    assert!(outcome.out.ends_with("population: 3\n"));
}

#[test]
fn watch_steps_on_enter_and_ends_on_q_or_the_end_of_input() {
    let first =
        ".....\n.....\n..0..\n.....\n.....\ngeneration: 0  aunts: 24  spiders: 1  seed: 1\n";
    for (input, boards) in [("", 1), ("\n\r\n", 3), ("\nq\n\n", 2)] {
        let outcome = casim_with_input("watch full-garden.txt --seed 1", input);
        assert!(outcome.out.starts_with(first), "{}", outcome.out);
        assert_eq!((outcome.code, outcome.out.matches("generation").count()), (Some(0), boards));
    }
    assert!(casim("watch --rule garden --size 4x1 --density 0").out.starts_with("    \n"));
}

#[test]
fn info_and_rules_describe() {
    let info = casim("info two-blocks.cells").out;
    assert!(
        info.starts_with("format: cells\nname:\nauthor:\ncomments: Two blocks\nrule: B3/S23\n"),
        "{info}"
    );
    let json: serde_json::Value =
        serde_json::from_str(&casim("info r-pentomino.rle --json").out).unwrap();
    assert_eq!((&json["name"], &json["population"]), (&"R-pentomino".into(), &5.into()));
    let rules = casim("rules").out;
    let defaults =
        ["spider-starve=5", "doodlebugs=1.25%", "edges=walls"].map(casimulator::Name::from);
    for word in casimulator::Registry::new().rule_names().chain(defaults) {
        assert!(rules.contains(&*word), "{word}");
    }
}

#[test]
fn a_run_that_reaches_a_limit_fails_but_saves_its_board() {
    let outcome = casim("run xq4_153 --steps 2^70 --output -");
    assert_eq!(outcome.code, Some(1));
    assert!(
        outcome.out.contains("rule = B3/S23")
            && outcome.err.starts_with("error: stopped at generation 1844674407370955"),
        "{}",
        outcome.err
    );
}

#[test]
fn populations_and_generations_go_past_2_to_the_64() {
    let nodes: String =
        (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let out = casim_with_input("run - --steps 2^100 --json", &format!("[M2]\n**$**\n{nodes}")).out;
    assert!(
        out.contains(&format!(
            "\"size\":\"unbounded\",\"generation\":{},\"population\":{}",
            1_u128 << 100,
            1_u128 << 76
        )),
        "{out}"
    );
}

#[test]
fn notes_survive_a_conversion_and_a_loss_is_reported() {
    let text = "#N Name\n#O Author\n#C set speed=5\nx = 2, y = 2\n2o$2o!";
    for format in ["rle", "cells", "mc"] {
        let converted = casim_with_input(&format!("run - --output - --format {format}"), text).out;
        assert!(
            casim_with_input("info -", &converted)
                .out
                .contains("name: Name\nauthor: Author\ncomments: set speed=5\n"),
            "{converted}"
        );
    }
    let code = casim_with_input("run - --output - --format apgcode", text);
    assert_eq!(code.out, "xs4_33\n");
    assert!(
        code.err.starts_with("warning: the apgcode format does not keep the name and comments\n")
    );
}

#[test]
fn rules_lists_and_searches_the_files_in_a_chosen_folder() {
    let listed = casim("rules --rule-dir ../faults/tables").out;
    assert!(listed.contains("Your rule files\n") && listed.contains("\n  TrailSemi "), "{listed}");
    let found = casim("rules trailsemi --rule-dir ../faults/tables").out;
    assert!(found.starts_with("TrailSemi ") && found.lines().count() == 1, "{found}");
    assert_fails(casim("rules --rule-dir absent"), 1, "absent: ");
}
