//! Published patterns and a published census, with the figures that other programs find.

use crate::common::{open, project, run};
use casimulator::{Error, Pattern, Setup, Stop};
use rayon::prelude::*;

#[test]
#[ignore = "needs ../shared"]
fn the_long_runs_of_the_benchmark_come_out_exactly() {
    for (name, generations, population) in [
        ("metacatacryst.mc", 1 << 32, 96_610_819_553),
        ("unlimited-novelty.mc", 1 << 18, 1_066_698),
    ] {
        let mut pattern =
            open(project("../shared/collection/patterns/HashLife/Eventful").join(name));
        run(&mut pattern, generations);
        assert_eq!(pattern.census().population(), population, "{name}");
    }
}

/// The generation and population at the start, and the population 64 generations on.
fn figures(file: &str) -> Result<[u128; 3], Error> {
    let pattern = Pattern::load(project("../shared/collection/patterns").join(file))?;
    let mut automaton =
        Setup::new().rule_dir(project("../shared/collection/rules")).open(&pattern)?.automaton;
    let (generation, population) = (automaton.generation(), automaton.census().population());
    automaton.advance(64, Stop::NEVER)?;
    Ok([generation, population, automaton.census().population()])
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_runs_as_in_golly() {
    let table = std::fs::read_to_string(project("../shared/collection/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 546);
    let fault = |row: &Vec<&str>| match figures(row[0]) {
        Ok(found) if found.map(|figure| figure.to_string()) == row[3..] => None,
        other => Some(format!("{row:?}: {other:?}")),
    };
    let faults: Vec<_> = rows.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn a_search_finds_what_apgsearch_finds() {
    let expected = std::fs::read_to_string(project("../shared/census.txt")).unwrap();
    let found = crate::common::console::casim("search --root casimulator --soups 20000").out;
    let counts =
        |text: &str, separator: char, column: usize| -> std::collections::BTreeMap<String, u64> {
            let rows = text.lines().map(|line| Vec::from_iter(line.split(separator)));
            rows.filter_map(|row| Some((row[0].into(), row[column].parse().ok()?))).collect()
        };
    let (mut expected, mut found) = (counts(&expected, ' ', 1), counts(&found, ',', 2));
    // apgsearch takes any five cells with a trail beside them for a glider, and some are boats.
    for counts in [&mut expected, &mut found] {
        let boats = counts.remove("xs5_253").unwrap();
        *counts.get_mut("xq4_153").unwrap() += boats;
    }
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(expected.keys()));
    for (code, count) in expected {
        assert!(
            found[&code].abs_diff(count) <= (count / 1000).max(1),
            "{code}: {}, and not {count}",
            found[&code]
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_published_plaintext_and_dblife_file_opens_whole() {
    let table = std::fs::read_to_string(project("../shared/corpus/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 300);
    for row in rows {
        let mut automaton = open(project("../shared/corpus").join(row[0]));
        let first = automaton.census().population();
        run(&mut automaton, 8);
        let found = [first, automaton.census().population()].map(|it| it.to_string());
        assert_eq!(found, row[1..], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_oscillators_keep_their_labels_on_their_cells_through_a_save() {
    let file = "../shared/collection/patterns/Life/Oscillators/oscillator-stamp-collection-31January2023.rle";
    let (pattern, mut text) = (Pattern::load(project(file)).unwrap(), Vec::new());
    pattern.write(&mut text, casimulator::Format::Rle).unwrap();
    for pattern in [Pattern::read("saved", &text[..]).unwrap(), pattern] {
        let labels = pattern.notes.viewer.labels();
        assert_eq!((labels.len(), pattern.notes.comments.contains("LABEL")), (1553, false));
        // A tub is a ring of four cells around an empty one.
        let casimulator::Point { x, y } =
            labels.iter().find(|it| it.text.starts_with("Tub\n")).unwrap().place(0).0;
        let tub = pattern.cells.listed(casimulator::Rect::new(x - 1, y - 1, 3, 3), 9).unwrap();
        assert_eq!(
            Vec::from_iter(tub.iter().map(|it| (it.0.x - x, it.0.y - y))),
            [(0, -1), (-1, 0), (1, 0), (0, 1)]
        );
    }
}
