//! The models in the manual run as it says.

use std::fs;

use casimulator::Size;

use super::{open_text, seed, text_of, value};
use crate::common::{project, run};

/// Those that name no language.
fn code_blocks(page: &str) -> Vec<String> {
    let text = fs::read_to_string(project(page)).unwrap();
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|it| Some(it.strip_prefix('\n')?.to_owned()))
        .collect()
}

#[test]
fn every_model_in_the_reference_and_the_readme_runs() {
    let blocks = ["docs/models.md", "docs/crowds.md", "docs/kernels.md", "README.md"]
        .map(code_blocks)
        .concat();
    assert_eq!(blocks.len(), 10);
    blocks.iter().for_each(|text| run(&mut open_text(text, seed(1).size(Size::new(20, 20))), 5));
}

#[test]
fn the_tutorial_makes_a_meadow_that_lasts_and_then_a_flock() {
    let (garden, blocks) = (text_of("aunts-and-spiders"), code_blocks("docs/tutorial.md"));
    let [_, grass, aunts, rocks, strays, streams, flock] = &blocks[..] else {
        panic!("{blocks:?}")
    };
    let text = [garden.split("creature aunts").next().unwrap(), aunts, grass, rocks].concat();
    let with = |birds: &str, sight: Option<&str>| {
        let setup = seed(1).set("spider_starve", "15").set("spider_breed", "20");
        let setup = sight.into_iter().fold(setup, |setup, it| setup.set("sight", it));
        let mut meadow = open_text(&format!("{text}{birds}"), setup);
        run(&mut meadow, 600);
        assert!(["grass", "aunts", "spiders"].iter().all(|name| value(&meadow, name) > 200.0));
        meadow
    };
    with("", None);
    assert_eq!(value(&with(strays, None), "bird"), 300.0);
    let alignment = |sight| value(&with(streams, Some(sight)), "alignment");
    assert!(alignment("1") < 0.4 && alignment("6") > 0.8, "{} {}", alignment("1"), alignment("6"));
    let head = streams.split("creature").next().unwrap();
    let flock = with(&format!("{head}{flock}histogram of meals\nstop when spiders = 0"), None);
    let mut meals = 0.0;
    flock.for_each_creature(&mut |it| meals += it.numbers.last().copied().flatten().unwrap_or(0.0));
    assert!(meals > 50.0 && !flock.has_ended(), "{meals}");
}

#[test]
fn the_template_runs_with_its_wolves_too() {
    let template = fs::read_to_string(project("assets/template.model")).unwrap();
    let (head, wolves) = template.split_once("# creature").unwrap();
    let mut pasture = open_text(&format!("{head} creature{}", wolves.replace('#', "")), seed(1));
    run(&mut pasture, 500);
    assert!(value(&pasture, "sheep") > 20.0 && value(&pasture, "wolves") > 3.0);
}
