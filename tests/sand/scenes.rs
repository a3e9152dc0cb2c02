//! Each bundled scene does what its comment says.

use super::*;
use crate::common::{open, project, run};

fn scene(name: &str) -> Automaton {
    open(project("patterns/sand").join(name).with_extension("rle"))
}

/// Runs until `is_done`, which must not take more than `seconds` at the usual speed.
#[track_caller]
fn run_until(sand: &mut Automaton, seconds: u128, is_done: impl Fn(&Automaton) -> bool) {
    while !is_done(sand) {
        assert!(sand.generation() < 60 * seconds, "{:?}", sand.census());
        run(sand, 60);
    }
    println!("{} s", sand.generation() / 60);
}

#[test]
fn the_hourglass_runs_for_about_forty_seconds() {
    let mut sand = scene("hourglass");
    let all = count(&sand, SAND) as usize;
    run_until(&mut sand, 50, |sand| count_in(sand, 165..435, 300..540, SAND) > all * 98 / 100);
    assert!(sand.generation() > 30 * 60);
}

#[test]
fn the_volcano_burns_the_pines_and_makes_land_in_the_sea() {
    let mut sand = scene("volcano");
    let pines = count(&sand, PLANT);
    run_until(&mut sand, 30, |sand| {
        count(sand, PLANT) < pines / 10 && count(sand, ROCK) > 200 && count(sand, STEAM) > 50
    });
}

#[test]
fn the_wildfire_reaches_the_oil() {
    let mut sand = scene("wildfire");
    let (plants, oil) = (count(&sand, PLANT), count(&sand, OIL));
    run_until(&mut sand, 55, |sand| count(sand, OIL) < oil / 2 && count(sand, PLANT) < plants / 4);
}

#[test]
fn the_vessels_find_one_level() {
    let mut sand = scene("vessels");
    run_until(&mut sand, 45, |sand| {
        let levels = [95, 235, 350, 435, 520].map(|x| surface(sand, x, WATER));
        levels.iter().all(|level| level.abs_diff(levels[0]) <= 5)
    });
}

#[test]
fn the_fountain_drains_and_waters_both_beds() {
    let mut sand = scene("fountain");
    run_until(&mut sand, 30, |sand| {
        [0..140, 460..600].into_iter().all(|bed| count_in(sand, bed, 0..560, PLANT) > 300)
    });
    assert!(count_in(&sand, 140..460, 590..600, WATER) < 300);
}

#[test]
fn the_fireworks_burst_high_above_the_town() {
    let mut sand = scene("fireworks");
    run_until(&mut sand, 10, |sand| count_in(sand, 0..600, 0..400, SPARK) > 200);
}

#[test]
fn the_ants_dig_deep() {
    let mut sand = scene("ant-farm");
    run_until(&mut sand, 40, |sand| count_in(sand, 0..600, 220..600, EMPTY) > 1000);
}

#[test]
fn the_mine_is_blown_open_and_flooded() {
    let mut sand = scene("mine");
    run_until(&mut sand, 20, |sand| {
        count(sand, GUNPOWDER) < 100
            && count(sand, GAS) < 100
            && count_in(sand, 0..600, 280..600, WATER) > 1000
    });
}

#[test]
fn the_machine_lights_its_lamps_and_lets_the_soap_into_the_water() {
    let mut sand = scene("machine");
    let [light, bubble] = ["light", "bubble"].map(|it| state_of(&sand, it));
    run(&mut sand, 60);
    assert_eq!(count(&sand, light), 0);
    run_until(&mut sand, 40, |sand| count(sand, light) > 1800 && count(sand, bubble) > 300);
}

#[test]
fn the_fish_eat_the_algae_and_breed() {
    let mut sand = scene("aquarium");
    let fish = state_of(&sand, "fish");
    let first = count(&sand, fish);
    run_until(&mut sand, 30, |sand| count(sand, fish) > first + 10);
}

#[test]
fn the_virus_eats_one_half_of_the_town_and_not_the_other() {
    let mut sand = scene("outbreak");
    let [concrete, virus] = ["concrete", "virus"].map(|it| state_of(&sand, it));
    let [left, right] = [0..300, 300..600].map(|xs| count_in(&sand, xs, 0..600, concrete));
    run_until(&mut sand, 90, |sand| count(sand, virus) == 0);
    assert!(count_in(&sand, 0..300, 0..600, concrete) < left / 4);
    assert_eq!(count_in(&sand, 300..600, 0..600, concrete), right);
}
