//! A board's own materials as they change, and in files.

use casimulator::{Format, Parameter, Value};

use super::*;
use crate::common::console::{assert_fails, casim};
use crate::common::{open, project, run};

const TWO: &str = "material goo pink\n  is a liquid\n\nmaterial grit grey\n  is a powder\n";

fn retype(sand: &mut Automaton, text: &str) -> Result<(), Error> {
    let mut new = sand.rule_file().unwrap();
    new.text = text.into();
    sand.set_value(Parameter::RULE, &Value::RuleFile(new))
}

fn row(sand: &Automaton) -> Vec<String> {
    let name = |x| sand.info().states[usize::from(sand.cell(Point::new(x, 1)))].name.clone();
    (0..3).map(name).collect()
}

/// Goo, a spout that pours it, and grit.
fn with_both() -> Automaton {
    let mut sand = under(TWO, 3, 2).unwrap();
    fill(&mut sand, 0..3, 0..1, STONE);
    fill(&mut sand, 2..3, 1..2, STONE);
    fill(&mut sand, 0..1, 1..2, 64);
    fill(&mut sand, 1..2, 1..2, SPOUT);
    run(&mut sand, 2);
    fill(&mut sand, 2..3, 1..2, 65);
    sand
}

#[test]
fn grains_keep_their_materials_by_name_or_through_a_renaming() {
    let mut sand = with_both();
    let poured = |sand: &Automaton| sand.describe(Point::new(1, 1))[0].1.clone();
    retype(&mut sand, "material new\nmaterial grit\nmaterial goo\n is a gas").unwrap();
    assert_eq!((row(&sand).join(" "), poured(&sand)), ("goo spout grit".into(), "goo".into()));
    retype(&mut sand, "material new\nmaterial grit\nmaterial ooze\n is a gas").unwrap();
    assert_eq!((row(&sand).join(" "), poured(&sand)), ("ooze spout grit".into(), "ooze".into()));
    assert!(retype(&mut sand, "material new\n is a mistake").is_err());
    assert_eq!(row(&sand).join(" "), "ooze spout grit");
    retype(&mut sand, " \n").unwrap();
    assert_eq!((row(&sand).join(" "), sand.rule_file()), ("empty spout empty".into(), None));
}

#[test]
fn grains_outlast_a_paragraph_that_is_cut_or_a_name_that_is_typed_through_a_built_in_one() {
    let mut sand = with_both();
    for name in ["fir", "fire", "firef", "firefly"] {
        retype(&mut sand, &format!("material {name}\nmaterial grit")).unwrap();
    }
    assert_eq!(row(&sand).join(" "), "firefly spout grit");
    retype(&mut sand, "material grit").unwrap();
    let mut sand = sand.snapshot().resume().unwrap();
    retype(&mut sand, "material grit\nmaterial tar").unwrap();
    assert_eq!(row(&sand).join(" "), "empty spout grit");
    retype(&mut sand, "material grit\nmaterial tar\nmaterial firefly").unwrap();
    assert_eq!(row(&sand).join(" "), "firefly spout grit");
}

#[test]
fn files_and_links_carry_the_materials_along() {
    let sand = with_both();
    let board = sand.to_pattern().unwrap();
    for format in [Format::Rle, Format::World, Format::Macrocell] {
        let mut bytes = Vec::new();
        board.write(&mut bytes, format).unwrap();
        let again =
            Setup::new().open(&Pattern::read("saved", &bytes[..]).unwrap()).unwrap().automaton;
        assert_eq!((row(&again), &*again.rule_file().unwrap().text), (row(&sand), TWO), "{format}");
    }
    let link = Setup::new().link_to(&board, None).unwrap();
    assert_eq!(row(&Setup::new().open_link(&link).unwrap().1.automaton), row(&sand));
}

#[test]
fn a_file_of_materials_is_a_rule_that_keeps_a_patterns_own() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, chosen) = (folder.path().join("scene.rle"), folder.path().join("a.materials"));
    with_both()
        .to_pattern()
        .unwrap()
        .write(&mut std::fs::File::create(&scene).unwrap(), Format::Rle)
        .unwrap();
    std::fs::write(&chosen, "material dust\r\n eats goo\r\nmaterial grit\r\n about Changed.")
        .unwrap();
    let setup = Setup::new().rule(chosen.to_str().unwrap());
    let sand = setup.open(&Pattern::load(&scene).unwrap()).unwrap().automaton;
    assert_eq!(row(&sand).join(" "), "goo spout grit");
    assert_eq!((&*sand.info().states[65].about, state_of(&sand, "dust")), ("Changed.", 66));

    let path = chosen.display();
    std::fs::write(&chosen, "material dust").unwrap();
    for start in [format!("{path} --size 20"), format!("--rule {path}:P20,20")] {
        let summary = casim(&format!("run {start} --steps 2")).out;
        assert!(summary.contains("dust") && summary.contains("20x20"), "{start}: {summary}");
    }
    std::fs::write(&chosen, "material dust\n is a dust").unwrap();
    assert_fails(casim(&format!("run --rule {path} --steps 1")), 1, "a.materials, line 2");
}

/// These files were written by the first version with materials, and are never to be written again.
#[test]
fn what_the_third_version_saved_opens_whole() {
    let [world, rle] =
        ["casim", "rle"].map(|it| open(project("tests/saved/sand-6").with_extension(it)));
    let text = open(project("tests/saved/own.materials"));
    for sand in [&world, &rle, &text] {
        assert_eq!([state_of(sand, "muncher"), state_of(sand, "glowworm")], [64, 65]);
    }
    assert!(cells(&world) == cells(&rle) && (1..=65).all(|state| count(&world, state) > 0));
    assert_eq!(world.describe(Point::new(24, 1)), [("pours", "muncher".to_owned())]);
}
