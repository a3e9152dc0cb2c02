//! How things change when they meet.

use super::*;
use crate::common::run;

#[test]
fn each_material_does_to_another_what_the_guide_says() {
    for (upper, lower, gone, made) in [
        (SALT, WATER, SALT, BRINE),
        (SALT, ICE, ICE, BRINE),
        (BRINE, PLANT, PLANT, ASH),
        (BRINE, LAVA, BRINE, SALT),
        (ACID, METAL, METAL, GAS),
        (ACID, ASH, ACID, SALT),
        (ACID, WOOD, WOOD, SMOKE),
        (SEED, SOIL, SEED, PLANT),
        (SEED, ASH, SEED, PLANT),
        (SEED, WATER, SEED, PLANT),
        (FIRE, WOOD, WOOD, ASH),
    ] {
        let mut sand = empty(40, 30, 1);
        fill(&mut sand, 0..40, 18..22, upper);
        fill(&mut sand, 0..40, 22..30, lower);
        let (before, mut most) = (count(&sand, gone), 0);
        for _ in 0..30 {
            run(&mut sand, 20);
            most = most.max(count(&sand, made));
        }
        assert!(
            most > 5 && count(&sand, gone) + 10 < before,
            "{upper} on {lower}: {:?}",
            sand.census()
        );
    }
}

#[test]
fn acid_stays_in_glass_and_stone() {
    let mut sand = empty(20, 12, 1);
    fill(&mut sand, 0..20, 0..8, ACID);
    fill(&mut sand, 0..10, 8..12, GLASS);
    fill(&mut sand, 10..20, 8..12, STONE);
    let census = sand.census();
    run(&mut sand, 300);
    assert_eq!(sand.census(), census);
}

#[test]
fn fire_spreads_down_and_along_through_its_fuel_and_then_dies() {
    for fuel in [WOOD, PLANT, OIL] {
        let mut sand = empty(60, 50, 1);
        fill(&mut sand, 0..60, 38..50, fuel);
        fill(&mut sand, 0..6, 34..38, FIRE);
        run(&mut sand, 1500);
        // A few stray drops of oil may be spared.
        assert!(count(&sand, fuel) < 720 / 10, "state {fuel}: {:?}", sand.census());
        assert_eq!(sand.census().population(), count(&sand, fuel) + count(&sand, ASH));
    }
}

#[test]
fn fire_leaves_smoke_and_steam_comes_back_as_rain() {
    let mut sand = empty(40, 60, 1);
    fill(&mut sand, 0..40, 50..60, FIRE);
    run(&mut sand, 90);
    assert!(count(&sand, FIRE) < 5 && count(&sand, SMOKE) > 30);
    let mut sand = empty(40, 60, 1);
    fill(&mut sand, 0..40, 50..60, STEAM);
    run(&mut sand, 1200);
    assert!(count(&sand, STEAM) == 0 && count_in(&sand, 0..40, 50..60, WATER) > 150);
}

#[test]
fn a_plant_grows_only_when_it_is_watered() {
    let mut sand = empty(40, 100, 1);
    fill(&mut sand, 0..40, 99..100, PLANT);
    run(&mut sand, 200);
    assert_eq!(sand.census().population(), 40);
    fill(&mut sand, 0..40, 96..99, WATER);
    run(&mut sand, 900);
    assert!(count(&sand, WATER) < 20 && count_in(&sand, 0..40, 0..80, PLANT) > 50);
}

#[test]
fn a_spout_pours_whatever_first_touches_it() {
    let pours = |sand: &Automaton| sand.describe(Point::new(22, 22))[0].1.clone();
    for (state, name) in [(SAND, "sand"), (WATER, "water"), (LAVA, "lava"), (SMOKE, "smoke")] {
        let mut sand = empty(40, 60, 1);
        fill(&mut sand, 18..23, 20..23, SPOUT);
        fill(&mut sand, 17..18, 20..23, WOOD);
        run(&mut sand, 10);
        assert_eq!(
            (pours(&sand).as_str(), sand.census().population()),
            ("whatever you first drop on it", 18)
        );
        fill(&mut sand, 18..23, 18..20, state);
        fill(&mut sand, 18..23, 23..25, state);
        run(&mut sand, 30);
        fill(&mut sand, 18..23, 18..20, OIL);
        run(&mut sand, 60);
        assert!(pours(&sand) == name && count(&sand, state) > 100 && count(&sand, OIL) <= 10);
    }
}

#[test]
fn a_lit_heap_of_fireworks_burns_down() {
    for seed in 1..=3 {
        let mut sand = empty(80, 200, seed);
        fill(&mut sand, 25..55, 170..200, FIREWORK);
        run(&mut sand, 100);
        fill(&mut sand, 36..44, 184..192, FIRE);
        run(&mut sand, 900);
        assert!(count(&sand, FIREWORK) < 90, "{:?}", sand.census());
    }
}

#[test]
fn no_debris_stays_in_the_sky() {
    for seed in 1..=12 {
        let mut sand = empty(200, 160, seed);
        fill(&mut sand, 70..130, 130..160, WOOD);
        fill(&mut sand, 92..108, 144..158, GUNPOWDER);
        fill(&mut sand, 99..101, 150..152, LAVA);
        run(&mut sand, 600);
        assert_eq!(count_in(&sand, 1..199, 1..110, WOOD), 0, "seed {seed}");
    }
}
