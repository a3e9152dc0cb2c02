//! Lenia's catalogue, and the bundled models with kernels.

use std::fs;

use casimulator::{Pattern, Point, Setup, Size};
use rayon::prelude::*;

use super::{after, seed, value};
use crate::common::console::{assert_fails, casim};
use crate::common::{Automaton, project, run};

/// The middle of the life on a board that it does not wrap round.
fn centre(model: &Automaton) -> [f64; 2] {
    let (area, mut sums) = (model.area(), [0.0; 2]);
    for (x, y) in (0..area.bottom()).flat_map(|y| (0..area.right()).map(move |x| (x, y))) {
        let life = model.number(Point::new(x, y), "life").unwrap();
        sums = [sums[0] + life * x as f64, sums[1] + life * y as f64];
    }
    sums.map(|it| it / value(model, "mass"))
}

#[test]
#[ignore = "needs ../shared"]
fn every_creature_of_the_catalogue_runs_and_has_the_mass_that_numpy_gives() {
    let (folder, setup) = (project("../shared/lenia"), Setup::new().size(Size::new(256, 256)));
    let masses = |place: usize| {
        let pattern = Pattern::load(folder.join(format!("animals.json/{place}"))).unwrap();
        let mut model = setup.open(&pattern).unwrap().automaton;
        [value(&model, "mass"), (run(&mut model, 20), value(&model, "mass")).1]
    };
    let found: Vec<_> = (1..=548).into_par_iter().map(masses).collect();
    assert!(found.iter().all(|it| it[0] > 0.0));
    let table = fs::read_to_string(folder.join("masses.tsv")).unwrap();
    let is_off = |row: &&str| {
        let fields: Vec<_> = row.split('\t').collect();
        let found = found[fields[0].parse::<usize>().unwrap() - 1];
        let wanted = [2, 3].map(|nth| fields[nth].parse::<f64>().unwrap());
        (0..2).any(|nth| (found[nth] - wanted[nth]).abs() > 0.005 * wanted[nth])
    };
    let off: Vec<_> = table.lines().skip(1).filter(is_off).collect();
    assert_eq!((table.lines().count(), off), (275, vec![]));
}

#[test]
fn orbium_keeps_its_mass_and_its_pace() {
    let orbium = Pattern::load(project("patterns/lenia/orbium-unicaudatus.model")).unwrap();
    let mut orbium = Setup::new().size(Size::new(256, 256)).open(&orbium).unwrap().automaton;
    run(&mut orbium, 40);
    let from = centre(&orbium);
    run(&mut orbium, 100);
    let (to, mass) = (centre(&orbium), value(&orbium, "mass"));
    let pace = (to[0] - from[0]).hypot(to[1] - from[1]) / 100.0;
    assert!((pace - 0.62).abs() < 0.01 && (mass - 73.6).abs() < 0.5, "{pace}, {mass}");
}

#[test]
fn a_dozen_creatures_are_bundled_and_last() {
    let files: Vec<_> =
        fs::read_dir(project("patterns/lenia")).unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(files.len(), 12);
    files.par_iter().for_each(|file| {
        let opened = Setup::new().open(&Pattern::load(file).unwrap()).unwrap();
        assert!(opened.notes.comments.contains("Bert Chan"));
        let (mut model, name) = (opened.automaton, file.display());
        let start = value(&model, "mass");
        run(&mut model, 300);
        assert!((0.7..1.4).contains(&(value(&model, "mass") / start)), "{name}");
    });
}

#[test]
fn the_other_smooth_worlds_neither_die_nor_fill_the_board() {
    for (name, shares) in [
        ("smoothlife", &["alive"][..]),
        ("lenia-in-three-colours", &["mean_rose", "mean_leaf", "mean_sky"]),
        ("turing-pattern", &["dark"]),
    ] {
        let model = after(name, seed(1), 300);
        assert!(shares.iter().all(|it| (0.003..0.7).contains(&value(&model, it))), "{name}");
    }
}

#[test]
fn a_creature_is_picked_by_its_place_or_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let creature = |name: &str, radius: &str, cells: &str| {
        format!(
            r#"{{"name":"{name}","params":{{"R":{radius},"T":10,"b":"1,1/2","m":0.2,"s":0.1,"kn":2,"gn":2}},"cells":"{cells}"}}"#
        )
    };
    let entries = [
        r#"{"code":">1","name":"class: Made up"}"#.into(),
        creature("Twin", "3", "o!"),
        creature("Twin", "3", "2o!"),
        creature("Odd (c/4)\\nsize 1", "3", "3o$qC!"),
        creature("Vast", "101", "o!"),
        creature("Torn", "3", "o?!"),
        creature("Short", "3", "3o$2o"),
    ];
    let file = folder.path().join("zoo.json").display().to_string();
    fs::write(&file, format!("[{}]", entries.join(",\n"))).unwrap();
    let pick = |pick: &str| casim(format!("run {file} {pick}").trim());
    assert!(
        pick("--pick 2").out.contains("mass: 2\n") && pick("--pick 3").out.contains("mass: 3.2\n")
    );
    let odd = Pattern::load(format!("{file}/odd (C/4) size 1")).unwrap();
    assert!(odd.notes.name == "Odd (c/4) size 1" && odd.notes.comments.contains("class: Made up"));
    assert_fails(pick(""), 1, "it holds 6 patterns: 1 Twin, 2 Twin, 3 Odd");
    assert_fails(pick("--pick twin"), 1, "fits 2 creatures: 1 Twin, 2 Twin");
    assert_fails(pick("--pick 7"), 1, "it has no \"7\"");
    assert_fails(
        pick("--pick vast"),
        1,
        "line 5: creature 4 Vast: \"R\" in its \"params\" must be",
    );
    assert_fails(pick("--pick torn"), 1, "line 6: creature 5 Torn: \"?\" has no meaning");
    assert_fails(pick("--pick short"), 1, "line 7: creature 6 Short: its \"cells\" are cut short");
    assert_fails(pick("--pick ../zoo.json"), 2, "a name within the file");
}
