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
    let blocks = [code_blocks("docs/models.md"), code_blocks("README.md")].concat();
    assert_eq!(blocks.len(), 4);
    blocks.iter().for_each(|text| run(&mut open_text(text, seed(1).size(Size::new(20, 20))), 5));
}

#[test]
fn the_tutorial_ends_with_a_meadow_that_lasts() {
    let (garden, blocks) = (text_of("aunts-and-spiders"), code_blocks("docs/tutorial.md"));
    let [_, grass, aunts, rocks] = &blocks[..] else { panic!("{blocks:?}") };
    let text = [garden.split("creature aunts").next().unwrap(), aunts, grass, rocks].concat();
    let mut meadow = open_text(&text, seed(1).set("spider_starve", "15").set("spider_breed", "20"));
    run(&mut meadow, 600);
    assert!(["grass", "aunts", "spiders"].iter().all(|name| value(&meadow, name) > 200.0));
}

#[test]
fn the_template_runs_with_its_wolves_too() {
    let template = fs::read_to_string(project("assets/template.model")).unwrap();
    let (head, wolves) = template.split_once("# creature").unwrap();
    let mut pasture = open_text(&format!("{head} creature{}", wolves.replace('#', "")), seed(1));
    run(&mut pasture, 500);
    assert!(value(&pasture, "sheep") > 20.0 && value(&pasture, "wolves") > 3.0);
}
