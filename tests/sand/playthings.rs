//! The materials that make games of their own do what their tooltips say.

use super::*;
use crate::common::run;

fn put(sand: &mut Automaton, xs: Range<i64>, ys: Range<i64>, name: &str) {
    let state = state_of(sand, name);
    fill(sand, xs, ys, state);
}

fn amount(sand: &Automaton, name: &str) -> u128 {
    count(sand, state_of(sand, name))
}

#[test]
fn each_does_to_another_what_its_tooltip_says() {
    for (upper, lower, gone, made) in [
        ("soap", "water", "water", "bubble"),
        ("soap", "virus", "virus", "bubble"),
        ("virus", "wood", "wood", "virus"),
        ("lava", "wax", "wax", "hot_wax"),
        ("cement", "water", "cement", "concrete"),
        ("nitrogen", "water", "water", "ice"),
        ("nitrogen", "lava", "lava", "rock"),
        ("lava", "mud", "mud", "soil"),
        ("lava", "coal", "coal", "ember"),
        ("fire", "thermite", "thermite", "lava"),
        ("fire", "fuse", "fuse", "spark"),
        ("fire", "dynamite", "dynamite", "fire"),
        ("rust", "metal", "metal", "rust"),
        ("brine", "crystal", "brine", "crystal"),
        ("water", "algae", "water", "algae"),
        ("torch", "empty", "empty", "fire"),
        ("cloud", "empty", "empty", "water"),
        ("vine", "empty", "empty", "vine"),
        ("battery", "lamp", "lamp", "light"),
    ] {
        let mut sand = empty(80, 30, 1);
        put(&mut sand, 0..80, 16..22, upper);
        put(&mut sand, 0..80, 22..30, lower);
        let (before, first, mut most, mut least) =
            (amount(&sand, gone), amount(&sand, made), 0, u128::MAX);
        for _ in 0..120 {
            run(&mut sand, 8);
            (most, least) = (most.max(amount(&sand, made)), least.min(amount(&sand, gone)));
        }
        assert!(
            most > first + 10 && (gone == "empty" || least + 10 < before),
            "{upper} on {lower}: {most} {least}"
        );
    }
}

#[test]
fn a_switch_lets_the_battery_light_a_lamp_only_while_something_lies_on_it() {
    let mut sand = empty(60, 20, 1);
    for (xs, name) in [(0..4, "battery"), (4..10, "switch"), (10..50, "metal"), (50..56, "lamp")] {
        put(&mut sand, xs, 17..20, name);
    }
    for (load, lit) in [(EMPTY, 0), (SAND, 18), (EMPTY, 0)] {
        fill(&mut sand, 0..60, 12..17, load);
        run(&mut sand, 250);
        assert_eq!(amount(&sand, "light"), lit);
    }
}

#[test]
fn a_clone_makes_more_of_a_solid_and_a_void_swallows_all() {
    let mut sand = empty(30, 30, 1);
    put(&mut sand, 10..20, 10..12, "clone");
    fill(&mut sand, 10..11, 9..10, WOOD);
    run(&mut sand, 60);
    assert_eq!(count(&sand, WOOD), 24);
    let mut sand = empty(30, 30, 1);
    put(&mut sand, 0..30, 29..30, "void");
    fill(&mut sand, 0..30, 0..20, WATER);
    run(&mut sand, 200);
    assert_eq!(sand.census().population(), 30);
}

#[test]
fn a_belt_carries_and_a_fan_throws() {
    let mut sand = empty(100, 100, 1);
    put(&mut sand, 0..60, 60..62, "belt");
    put(&mut sand, 60..100, 99..100, "fan");
    fill(&mut sand, 5..15, 57..60, SAND);
    run(&mut sand, 400);
    assert_eq!(count_in(&sand, 0..50, 0..60, SAND), 0);
    assert!(count_in(&sand, 50..100, 0..90, SAND) > 3);
}

#[test]
fn fish_stay_in_their_water_and_die_without_it() {
    let mut sand = empty(60, 40, 1);
    fill(&mut sand, 0..60, 15..40, WATER);
    put(&mut sand, 30..31, 5..6, "fish");
    run(&mut sand, 2400);
    assert_eq!(count_in(&sand, 0..60, 14..40, state_of(&sand, "fish")), 1);
    let water = Vec::from_iter(places(&sand, WATER).into_iter().map(|(x, y)| Point::new(x, y)));
    sand.edit(Edit::Paint(&water, EMPTY)).unwrap();
    run(&mut sand, 900);
    assert_eq!(sand.census().population(), 0);
}
