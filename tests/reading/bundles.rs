//! Zip files, and Golly's older rule files.

use std::fs;
use std::io::{Cursor, Write};

use casimulator::{Colour, Format, Pattern};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{open_text, picture, refusal};
use crate::common::{Automaton, open, run};

/// A cell moves to the right.
const TABLE: &str =
    "# Drift\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000\n";
const COLOURS: &str = "# red\ncolor=1 200 0 0\n";
const PATTERN: &str = "x = 4, y = 1, rule = Drift\no2bo!";

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(*name, SimpleFileOptions::default()).expect("a member");
        zip.write_all(text.as_bytes()).expect("its text");
    }
    zip.finish().expect("a zip file").into_inner()
}

/// Also once it has been saved, far from its rule's files.
#[track_caller]
fn assert_drifts_in_red(automaton: &Automaton) {
    let mut saved = Vec::new();
    automaton.to_pattern().expect("cells").write(&mut saved, Format::Rle).expect("text");
    let mut again = open_text(saved).expect("its own file").automaton;
    run(&mut again, 3);
    assert_eq!((again.live_area().left, &*picture(&again)), (3, "1001"));
    assert_eq!(again.info().states[1].colour, Colour([200, 0, 0]));
}

#[test]
fn a_bundle_opens_with_its_rule_and_its_colours() {
    let rule = format!("@RULE Drift\n@TABLE\n{TABLE}@COLORS\n1 200 0 0");
    let junk =
        [("__MACOSX/a/._one.rle", "\0\x05"), ("readme.txt", "Read me."), ("a/one.rle", PATTERN)];
    for rules in [
        &[("a/Drift.rule", &*rule), ("Drift.rule", "@TABLE")][..],
        &[("drift.table", TABLE), ("Drift.colors", COLOURS)],
    ] {
        assert_drifts_in_red(&open_text(zipped(&[&junk, rules].concat())).unwrap().automaton);
    }
    assert_eq!(
        open_text(zipped(&[("Drift.table", TABLE)])).unwrap().automaton.info().rule,
        "Drift"
    );
    let message =
        refusal(zipped(&[("one.rle", PATTERN), ("Drift.table", &TABLE.replace("1000", "100"))]));
    assert!(message.starts_with("board.txt/Drift.table, line 6: "), "{message}");
}

#[test]
fn of_several_patterns_one_is_chosen_by_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.zip");
    let bytes = zipped(&[("b/two.rle", "3o!"), ("a/one.rle", "2o$2o!"), ("../up.rle", "o!")]);
    fs::write(&path, &bytes).unwrap();
    assert!(refusal(&bytes).ends_with(
        "it holds 2 patterns: a/one.rle, b/two.rle. Choose one, as in board.txt/a/one.rle"
    ));
    assert_eq!(["b/two.rle", "one.rle"].map(|it| picture(&open(path.join(it)))), ["111", "11/11"]);
    assert!(
        Pattern::load(path.join("three.rle"))
            .unwrap_err()
            .to_string()
            .contains("it has no \"three.rle\"")
    );
    assert!(refusal(&bytes[..bytes.len() / 2]).contains("the zip file cannot be read"));
    assert!(refusal(zipped(&[("a.py", "")])).ends_with("it holds no pattern and no rule"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_old_table_is_found_beside_a_pattern_and_opens_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("one.rle", PATTERN), ("Drift.table", TABLE), ("Drift.colors", COLOURS)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_drifts_in_red(&open(folder.path().join("one.rle")));
    assert_eq!(
        open(folder.path().join("Drift.table")).info().states[1].colour,
        Colour([200, 0, 0])
    );
    assert!(refusal(COLOURS.replace("# red\n", "")).contains("only a rule's colours"));
}

#[test]
fn old_names_are_told_apart_and_a_name_that_fits_several_is_refused() {
    let old = super::small_file("old-names.zip");
    let populations = ["für.rle", "för.rle"].map(|it| open(old.join(it)).census().population());
    assert_eq!(populations, [4, 5]);

    let file = tempfile::NamedTempFile::new().unwrap();
    let members = [
        ("a/x.rle", "o!"),
        ("b/x.rle", "2o!"),
        ("y.rle", "3o!"),
        ("Y.rle", "4o!"),
        ("a/y.rle", "5o!"),
    ];
    fs::write(&file, zipped(&members)).unwrap();
    let load = |member| Pattern::load(file.path().join(member)).map(|it| it.population());
    assert_eq!(["b/x.rle", "y.rle", "Y.rle", "a/y.rle"].map(|it| load(it).unwrap()), [2, 3, 4, 5]);
    for (member, message) in
        [("x.rle", "fits 2 members: a/x.rle, b/x.rle"), ("y.RLE", "Y.rle, y.rle")]
    {
        assert!(load(member).unwrap_err().to_string().contains(message), "{:?}", load(member));
    }
    let two_rules =
        zipped(&[("one.rle", PATTERN), ("a/Drift.table", TABLE), ("b/Drift.table", TABLE)]);
    assert!(
        refusal(two_rules).contains("fits a/Drift.table and b/Drift.table. Put one beside one.rle")
    );
}

#[test]
fn a_member_is_picked_by_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("two.zip");
    std::fs::write(&file, zipped(&[("a.rle", "o!"), ("b.rle", "3o!")])).unwrap();
    let population = |place| Pattern::load(file.join(place)).map(|it| it.population()).ok();
    assert_eq!(["1", "2", "3"].map(population), [Some(1), Some(3), None]);
}
