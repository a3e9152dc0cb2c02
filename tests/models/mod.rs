//! Models through the public API and the command line.

mod claims;
mod classics;
mod faults;
mod lenia;
mod manual;
mod plain;

use std::fs;

use crate::common::console::{assert_fails, casim, casim_with_input};
use crate::common::{Automaton, cells, open, project, run};
use casimulator::{Format, Pattern, Point, Setup, Size};

const MODELS: &str = "../../patterns/models";

fn text_of(name: &str) -> String {
    fs::read_to_string(project(&format!("patterns/models/{name}.model"))).unwrap()
}

#[track_caller]
fn open_text(text: &str, setup: Setup) -> Automaton {
    let opened = Pattern::read("test.model", text.as_bytes()).and_then(|it| setup.open(&it));
    opened.unwrap_or_else(|error| panic!("{error}\n{text}")).automaton
}

#[track_caller]
fn after(name: &str, setup: Setup, steps: u128) -> Automaton {
    let mut model = open_text(&text_of(name), setup);
    run(&mut model, steps);
    model
}

fn seed(seed: u64) -> Setup {
    Setup::new().seed(seed)
}

/// A count or a measure.
#[track_caller]
fn value(model: &Automaton, name: &str) -> f64 {
    match model.info().states.iter().position(|it| it.name == name) {
        Some(state) => model.census().count(state as u8) as f64,
        None => model.measures().iter().find(|it| it.name == name).unwrap().value,
    }
}

fn saved(model: &Automaton, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.to_pattern().unwrap().write(&mut bytes, format).unwrap();
    bytes
}

/// All that can be seen of a board: its cells, their numbers, and its creatures.
fn checksum(model: &Automaton) -> u32 {
    let (area, mut seen) = (model.area(), format!("{} {:?}", model.generation(), cells(model)));
    for at in (0..area.bottom()).flat_map(|y| (0..area.right()).map(move |x| Point::new(x, y))) {
        let numbers: Vec<_> =
            model.info().numbers.iter().map(|it| model.number(at, &it.name)).collect();
        seen += &format!("{numbers:?} {:?}", model.describe(at));
    }
    model.for_each_creature(&mut |it| {
        seen += &format!("{:?}", (it.cell, it.offset, it.heading, it.numbers))
    });
    crc32fast::hash(seen.as_bytes())
}

/// The saved texts do not change with the bundled ones.
#[test]
fn what_a_seed_gives_and_what_was_saved_stay_as_they_are() {
    // The first release saved all three worlds.
    let on_squares = fs::read_to_string(project("tests/saved/every-word.model")).unwrap();
    let mut fresh = open_text(&on_squares.replace("neighbours 6", "neighbours 8"), seed(1));
    run(&mut fresh, 50);
    let released = open(project("tests/faults/models/every-word-on-squares.casim"));
    assert_eq!(checksum(&released), checksum(&fresh));

    let saved_again = casim("run ../saved/model-3.casim -o - --format world").out;
    for mut world in
        [open(project("tests/saved/model-3.casim")), open_text(&saved_again, Setup::new())]
    {
        run(&mut world, 40);
        assert_eq!((checksum(&world), value(&world, "prey")), (663_278_389, 50.0));
    }
}

#[test]
fn a_saved_crowd_opens_whole_and_is_what_its_seed_gives() {
    let file = project("tests/saved/model-state-2.casim");
    let saved_again = casim("run ../saved/model-state-2.casim -o - --format world").out;
    assert_eq!(saved_again, fs::read_to_string(&file).unwrap());
    let mut fresh =
        open_text(&fs::read_to_string(project("tests/saved/crowds.model")).unwrap(), seed(1));
    run(&mut fresh, 30);
    assert_eq!(open(file).private_state(), fresh.private_state());
}

#[test]
fn rle_carries_the_model_and_its_sliders_and_says_what_it_loses() {
    let meadow = after("meadow", seed(1).size(Size::new(30, 20)).set("regrowth", "7%"), 5);
    assert_eq!(Format::Rle.losses(&meadow.to_pattern().unwrap()), ["the cells' numbers"]);
    let copy = seed(1)
        .open(&Pattern::read("copy", &saved(&meadow, Format::Rle)[..]).unwrap())
        .unwrap()
        .automaton;
    assert_eq!((cells(&copy), copy.info()), (cells(&meadow), meadow.info()));
    assert!(
        copy.parameters().iter().any(|it| it.name == "regrowth" && it.value.to_string() == "0.07")
    );
}

#[test]
fn run_watch_info_and_sweep_take_a_model() {
    let percolation = format!("{MODELS}/percolation.model --size 4x2 --seed 1");
    assert_eq!(
        casim(&format!("run {percolation} --set tree=100% --steps 2 --json")).out,
        "{\"rule\":\"percolation.model\",\"size\":\"4x2\",\"generation\":2,\"population\":8,\"seed\":1,\"soil\":0,\"tree\":2,\"fire\":2,\"ash\":4,\"crossed\":0}\n"
    );
    assert_eq!(
        casim(&format!("run {percolation} --density 1 --steps 1 --csv -")).out,
        "generation,soil,tree,fire,ash,crossed\n0,0,6,2,0,0\n1,0,4,2,2,0\n"
    );
    let watched = casim_with_input(&format!("watch {percolation} --set tree=8"), "\n").out;
    assert!(watched.starts_with("#...\n#...\n") && watched.contains("*#..\n*#..\n"), "{watched}");
    assert!(
        casim(&format!("watch {MODELS}/sandpile.model --size 3")).out.starts_with("   \n X \n")
    );
    assert!(
        casim(&format!("info {MODELS}/ising.model"))
            .out
            .starts_with("format: model\nname: Ising magnet\n")
    );
    let rows = casim(&format!("sweep {percolation} --vary tree=0%,100% --repeats 1 --steps 9")).out;
    let crossed: Vec<_> = rows.lines().map(|row| row.rsplit(',').nth(1).unwrap()).collect();
    assert_eq!(crossed, ["final_crossed", "0", "1"]);
}

#[test]
fn other_cells_run_under_a_model_by_their_names() {
    let run = |file: &str, model: &str| {
        casim(&format!("run ../../patterns/{file} --rule {MODELS}/{model}")).out
    };
    let garden = casim("run ../../patterns/garden-one-spider.txt").out;
    let model = run("garden-one-spider.txt", "aunts-and-spiders.model");
    assert!(
        garden
            .lines()
            .filter(|it| it.starts_with(['a']) || it.starts_with("sp"))
            .all(|it| model.contains(it)),
        "{model}"
    );
    assert!(
        run("methuselahs/r-pentomino.rle --steps 1103", "life.model")
            .contains("size: unbounded\ngeneration: 1103\npopulation: 116\n")
    );
    assert!(
        casim(&format!("identify xq4_153 --rule {MODELS}/life.model")).out.ends_with("glider: 1\n")
    );
}

#[test]
fn what_is_wrong_is_named() {
    let mistake = "line 3: there is no state \"tre\". Did you mean \"tree\"? (column 1)";
    assert_fails(casim_with_input("run -", "model X\nstate tree\ntre becomes tree"), 1, mistake);
    assert_fails(
        casim_with_input(
            "run -",
            "x = 1, y = 1, rule = x.model\nA!\n@MODEL x.model\nstate a\nb becomes a",
        ),
        1,
        "line 5: ",
    );
    assert_fails(casim("run --rule nowhere.model"), 2, "there is no model \"nowhere.model\"");
    assert_fails(
        casim(&format!("run {MODELS}/meadow.model --size unbounded")),
        2,
        "needs a board that wraps or has walls",
    );
    assert_fails(
        casim(&format!("run {MODELS}/meadow.model --set growth=1")),
        2,
        "there is no parameter \"growth\"",
    );
}

#[test]
fn a_model_shadows_no_rule() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("life.model"), "state a\nstate b\nb becomes a").unwrap();
    fs::copy(project("patterns/spaceships/glider.rle"), folder.path().join("glider.rle")).unwrap();
    let glider = Pattern::load(folder.path().join("glider.rle")).unwrap();
    let rule = |name| Setup::new().rule(name).open(&glider).unwrap().automaton.info().rule.clone();
    assert_eq!(["life", "life.model"].map(rule), ["B3/S23", "untitled.model"]);
}
