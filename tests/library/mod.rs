//! The bundled patterns: each opens, and does exactly what its last comment claims.

mod circuits;
mod claim;

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{open, project};
use casimulator::{Pattern, Setup};
use claim::Claim;

/// Their notes make no exact claim. `scenarios`, `models` and `sand` test what they say.
const UNCHECKED_SHELVES: [&str; 4] = ["gardens", "lenia", "models", "sand"];

/// In characters: a note is read at a glance.
const LONGEST_NOTE: usize = 140;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Every file that is in a subfolder, after that subfolder's name.
fn shelved() -> Vec<(String, PathBuf)> {
    let top = project("patterns");
    let with_shelf = |file: PathBuf| {
        let shelf = file.parent()?.strip_prefix(&top).ok()?.iter().next()?;
        Some((shelf.to_str().unwrap().to_owned(), file))
    };
    files_under(&top).into_iter().filter_map(with_shelf).collect()
}

fn checked() -> impl Iterator<Item = (String, PathBuf)> {
    shelved().into_iter().filter(|(shelf, _)| !UNCHECKED_SHELVES.contains(&shelf.as_str()))
}

/// A part's lanes and times are left out, since the tests of circuits check those.
fn comments(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let is_of_a_part =
        |line: &str| ["In: ", "Out: ", "Repeat time "].iter().any(|it| line.starts_with(it));
    text.lines()
        .filter_map(|line| line.strip_prefix("#C "))
        .filter(|it| !is_of_a_part(it))
        .map(str::to_owned)
        .collect()
}

fn claim_of(file: &Path) -> Option<Claim> {
    Claim::parse(comments(file).last()?)
}

#[test]
fn every_file_opens_with_no_warning() {
    let files = files_under(&project("patterns"));
    assert!(files.len() >= 60, "only {} files", files.len());
    for file in files {
        let opened = Pattern::load(&file).and_then(|pattern| Setup::new().seed(1).open(&pattern));
        let opened = opened.unwrap_or_else(|error| panic!("{error}"));
        assert!(opened.warnings.is_empty(), "{:?}", opened.warnings);
        let has_numbers = !opened.automaton.facts_about(casimulator::Point::new(0, 0)).is_empty();
        assert!(opened.automaton.census().population() > 0 || has_numbers, "{}", file.display());
    }
}

#[test]
fn every_file_on_a_shelf_has_a_name_and_a_comment() {
    for (_, file) in shelved() {
        assert!(Pattern::load(&file).unwrap().name().is_some(), "{}", file.display());
        if file.extension().is_some_and(|ending| ending == "rle") {
            assert!(!comments(&file).is_empty(), "{}", file.display());
        }
    }
}

#[test]
fn a_note_is_short_and_leaves_all_figures_to_the_claim() {
    for (_, file) in checked() {
        let mut lines = comments(&file);
        if claim_of(&file).is_some() {
            lines.pop();
        }
        let note = lines.join(" ");
        assert!((1..=LONGEST_NOTE).contains(&note.len()), "{}: {note}", file.display());
        assert!(!note.contains(|c: char| c.is_ascii_digit()), "{}: {note}", file.display());
    }
}

#[test]
fn each_shelf_holds_its_own_kind() {
    for (shelf, file) in checked() {
        let fits = matches!(
            (shelf.as_str(), claim_of(&file)),
            ("still-lifes" | "eaters" | "conduits", Some(Claim::Oscillator(1)))
                | ("reflectors", Some(Claim::Oscillator(_)))
                | ("oscillators" | "wireworld", Some(Claim::Oscillator(2..)))
                | ("spaceships", Some(Claim::Spaceship(..)))
                | ("guns", Some(Claim::Gun(_)))
                | ("puffers", Some(Claim::Puffer(..)))
                | ("methuselahs", Some(Claim::Settles(_) | Claim::DiesOut(_)))
                | ("other-rules", _)
        );
        assert!(fits, "{}", file.display());
        let is_life = open(&file).info().rule == "B3/S23";
        assert_eq!(is_life, shelf != "other-rules" && shelf != "wireworld", "{}", file.display());
    }
}

#[test]
fn every_claim_holds() {
    let is_false = |file: &PathBuf| claim_of(file).is_some_and(|claim| !claim.holds(open(file)));
    let faults: Vec<_> = checked().map(|(_, file)| file).filter(is_false).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_claim_that_is_nearly_right_does_not_hold() {
    for (name, line) in [
        ("oscillators/blinker.rle", "Still life."),
        ("oscillators/pulsar.rle", "Period 6."),
        ("spaceships/glider.rle", "Period 4."),
        ("spaceships/glider.rle", "Period 8, speed c/4 diagonal."),
        ("spaceships/glider.rle", "Period 4, speed c/4 orthogonal."),
        ("guns/gosper-glider-gun.rle", "Gun of period 15."),
        ("guns/gosper-glider-gun.rle", "Gun of period 60."),
        ("oscillators/queen-bee-shuttle.rle", "Gun of period 30."),
        ("puffers/first-puffer.rle", "Puffer of period 64, speed c/2 orthogonal."),
        ("puffers/blinker-puffer.rle", "Puffer of period 16, speed c/2 orthogonal."),
        ("puffers/blinker-puffer.rle", "Puffer of period 8, speed c/4 orthogonal."),
        ("spaceships/glider.rle", "Puffer of period 4, speed c/4 diagonal."),
        ("methuselahs/r-pentomino.rle", "Settles at generation 1102."),
        ("methuselahs/r-pentomino.rle", "Settles at generation 1104."),
        ("methuselahs/diehard.rle", "Dies out at generation 129."),
        ("methuselahs/diehard.rle", "Dies out at generation 131."),
        ("other-rules/highlife-replicator.rle", "Becomes two copies at generation 11."),
    ] {
        let claim = Claim::parse(line).unwrap();
        assert!(!claim.holds(open(project("patterns").join(name))), "{name}: {line}");
    }
}
