//! The model of rain, and its lesson.

use std::fs;

use super::console::Folder;
use crate::common::{open, project, run};

#[test]
fn rain_makes_its_own_hills_fills_their_hollows_and_loses_no_water() {
    let mut rain = open(project("patterns/models/rain.model"));
    run(&mut rain, 300);
    let value = |name| rain.measures().iter().find(|it| it.name == name).unwrap().value;
    let [fallen, runoff, stored, deepest] = ["fallen", "runoff", "stored", "deepest"].map(value);
    assert!(
        (fallen - 12_960.0).abs() < 1.0 && (fallen - runoff - stored).abs() < 1.0,
        "{fallen} {runoff} {stored}"
    );
    assert!(runoff > 1000.0 && deepest > 2.0, "{runoff} {deepest}");
}

#[test]
fn the_lesson_goes_from_a_map_to_its_table() {
    let [lesson, model, map] =
        ["docs/lesson-rain.md", "patterns/models/rain.model", "docs/valley.asc"]
            .map(|it| fs::read_to_string(project(it)).unwrap());
    let folder = Folder::with(&[("rain.model", &model), ("valley.asc", &map)]);
    let commands = Vec::from_iter(lesson.lines().filter_map(|it| it.strip_prefix("casim ")));
    assert_eq!(commands.len(), 2);
    commands.iter().for_each(|it| drop(folder.succeed(it)));
    assert!(folder.read("water.asc").lines().take(6).eq(map.lines().take(6)));

    let table = folder.read("results.csv");
    let rows = Vec::from_iter(table.lines().map(|it| Vec::from_iter(it.split(','))));
    assert_eq!(rows.len(), 7);
    for row in &rows[1..] {
        let value =
            |name| row[rows[0].iter().position(|it| *it == name).unwrap()].parse::<f64>().unwrap();
        let values = ["rain", "final_fallen", "final_runoff", "final_stored", "final_flooded"]
            .map(|it| format!("{:.0}", value(it)));
        assert!(lesson.contains(&format!("| {} |", values.join(" | "))), "{values:?}");
    }
}
