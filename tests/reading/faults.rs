//! Small inputs that once went wrong, with their right results.

use casimulator::{Colour, Edges, Format, Pattern, Point, Setup};

use super::{GLIDER, open_text, picture, refusal};
use crate::common::console::casim;
use crate::common::{Automaton, open, project, run};

fn fault(name: &str) -> Automaton {
    open(project("tests/faults").join(name))
}

fn after_a_step(name: &str) -> Automaton {
    let mut automaton = fault(name);
    run(&mut automaton, 1);
    automaton
}

#[test]
fn each_has_its_rule_and_its_cells() {
    for (name, rule, cells) in [
        ("name-of-several-words.rle", "B3/S012345678", GLIDER),
        ("name-leaplife.rle", "B2n3/S23-q", "011/110/010"),
        ("hash-picture.txt", "B3/S23", "11/11"),
        ("timeline.mc", "B3/S23", "011/110/010"),
        ("mc-glued.mc", "B36/S23", GLIDER),
        ("l105-RN.lif", "B3/S23", GLIDER),
        ("hensel-repeat.rle", "B2-ac/S", "11"),
        ("size-on-two-lines.txt", "B3/S23", "1/1/1"),
        ("doodlebugs.txt", "doodlebugs", "102/001/100"),
        ("mcell-wire.mcl", "WireWorld", "12333"),
        ("colours-only/ww.rle", "WireWorld", "21333"),
    ] {
        assert_eq!((&*fault(name).info().rule, &*picture(&fault(name))), (rule, cells), "{name}");
    }
    for name in "text-X.txt dblife.l l102.lif niemiec-z.rle trailing-newline.rle.gz forum-code-tags.txt coordinates.csv".split(' ') {
        assert_eq!((&*fault(name).info().rule, &*picture(&fault(name))), ("B3/S23", GLIDER), "{name}");
    }
    let glued = fault("l105-glued.lif");
    assert_eq!(
        (&*glued.info().rule, glued.cell(Point::new(11, 11)), glued.census().population()),
        ("B36/S23", 1, 9)
    );
    assert_eq!(["timeline.mc", "mc-glued.mc"].map(|it| fault(it).generation()), [0, 100]);
    assert_eq!(fault("size-on-two-lines.txt").info().extent.to_string(), "3x3");
    assert!(matches!(fault("klein-shift.rle").info().extent.edges(), Some(Edges::Klein(_, false))));
    assert_eq!(fault("colours-only/ww.rle").info().states[3].colour, Colour([255, 255, 0]));
}

#[test]
fn each_takes_the_step_that_golly_takes() {
    assert_eq!(
        ["own-rule-named-sand.rle", "own-sand/lone.rle"]
            .map(|it| after_a_step(it).census().population()),
        [2, 0]
    );
    assert_eq!(after_a_step("table-var-order.rle").cell(Point::new(0, 0)), 2);
    assert_eq!(after_a_step("map-history-state6.rle").cell(Point::new(1, 1)), 1);
    // Golly counts from the middle of the board, which is 20 by 21.
    let live = after_a_step("mcell-margin.mcl").live_area();
    assert_eq!((live.left - 10, live.top - 10), (1, 2));
    for name in ["PermuteBig", "TitleInProse", "TrailSemi", "VarNoEq"] {
        assert_eq!(fault(&format!("tables/{name}.rule")).info().rule, name);
    }
}

#[test]
fn a_timeline_opens_at_the_frame_of_its_generation() {
    let text = std::fs::read_to_string(project("tests/faults/timeline.mc")).unwrap();
    let (mut first, later) =
        (fault("timeline.mc"), open_text(text.replace("#FRAMES", "#G 16\n#FRAMES")).unwrap());
    run(&mut first, 16);
    assert_eq!(picture(&later.automaton), picture(&first));
    assert!(later.warnings[0].contains("5 frames, only generation 16"));
    assert_eq!(
        picture(&open_text("[M1] (hlife 0.96)\n.*$..*$***$\n4 0 0 0 1").unwrap().automaton),
        GLIDER
    );
}

#[test]
fn a_picture_is_cells_under_a_two_state_rule_and_a_second_pattern_is_mentioned() {
    let load = |name: &str| Pattern::load(project("tests/faults").join(name)).unwrap();
    assert_eq!(
        picture(&Setup::new().rule("highlife").open(&load("glider.png")).unwrap().automaton),
        GLIDER
    );
    assert_eq!(fault("glider.png").info().rule, "sand");
    let warnings = Setup::new().open(&load("two-patterns.rle")).unwrap().warnings;
    assert!(warnings[0].ends_with("another starts on line 5"), "{warnings:?}");
}

#[test]
fn a_name_in_a_header_is_taken_whole_and_means_what_it_means_elsewhere() {
    let rule = |name: &str| {
        open_text(format!("x = 1, y = 1, rule = {name}\no!")).unwrap().automaton.info().rule.clone()
    };
    for (name, meant) in [
        ("HexLife", "B3o/S234mp6H"),
        ("Majority", "B45678/S5678"),
        ("Day & Night:T20,20", "B3678/S34678"),
        ("34 Life, h = 3", "B34/S34"),
        ("Vote 4/5", "B4678/S35678"),
        ("9:43 at Knight", "237/34578/4"),
        ("Brian’s Brain # a remark", "/2/3"),
        ("B3 / S23 a remark", "B3/S23"),
    ] {
        assert_eq!(rule(name), meant);
    }
    assert!(rule("Sand").starts_with("M0,4,8"));
    assert!(
        refusal("x = 1, y = 1, rule = Life with Nothing\no!")
            .contains("\"Life with Nothing\" is not supported")
    );
    let chosen = ["hexlife", "Majority"]
        .map(|it| Setup::new().rule(it).random().unwrap().automaton.info().rule.clone());
    assert_eq!(chosen, ["B2/S34H", "R4,C0,M1,S41..81,B41..81,NM"]);
}

#[test]
fn what_is_saved_opens_again_or_comes_with_a_warning() {
    let mut saved = Vec::new();
    fault("odd-name.rule").to_pattern().unwrap().write(&mut saved, Format::Rle).unwrap();
    let as_once_saved = String::from_utf8(saved.clone()).unwrap().replace("a_b", "a\"b");
    for text in [saved, as_once_saved.into()] {
        assert!(open_text(text).unwrap().automaton.rule_file().is_some());
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, output, is_warned_of) in [
        ("embedded-rule.rle", "a.rle.gz", true),
        ("embedded-rule.rle", "a.rle", false),
        ("ltl-save-as-mc.rle", "a.mc", true),
    ] {
        let said = casim(&format!(
            "run ../faults/{name} --output {}",
            folder.path().join(output).display()
        ))
        .err;
        assert_eq!(said.contains("warning: Golly"), is_warned_of, "{output}");
    }
}

#[test]
fn a_message_quotes_no_binary_bytes_and_blames_no_garden() {
    assert!(
        refusal(b"\x7fELF\x02\x01\x01\0\0\0\0\x03\0>\0\x01").ends_with("nor a PNG or JPEG picture")
    );
    assert!(refusal(b"%PDF\0\x01\x02").contains("neither text"));
    assert!(
        refusal("0 1 0\n0 7 0\n0 1 0")
            .starts_with("board.txt, line 2: there is a 7 here, and the file names no rule")
    );
}
