//! Heat, and what it sets off.

use super::*;
use crate::common::run;

fn degrees(sand: &Automaton, x: i64, y: i64) -> i32 {
    let heat = sand.describe(Point::new(x, y)).into_iter().find(|it| it.0 == "heat");
    heat.map_or(20, |it| it.1.trim_end_matches(" °C").parse().expect("a number"))
}

#[test]
fn heat_melts_boils_and_freezes() {
    for (upper, lower, made) in [
        (LAVA, SAND, GLASS),
        (LAVA, WATER, STEAM),
        (LAVA, WATER, ROCK),
        (LAVA, ICE, WATER),
        (SNOW, WATER, WATER),
        (WATER, ICE, ICE),
    ] {
        let mut sand = empty(40, 60, 1);
        fill(&mut sand, 0..40, 44..50, upper);
        fill(&mut sand, 0..40, 50..60, lower);
        let (before, mut most) = (count(&sand, made), 0);
        for _ in 0..60 {
            run(&mut sand, 10);
            most = most.max(count(&sand, made));
        }
        assert!(most > before + 25, "{upper} on {lower}: {:?}", sand.census());
    }
}

#[test]
fn lava_melts_its_way_through_a_bar_of_ice() {
    let mut sand = empty(100, 120, 1);
    fill(&mut sand, 0..100, 50..58, ICE);
    fill(&mut sand, 35..65, 20..45, LAVA);
    run(&mut sand, 600);
    assert!(count_in(&sand, 35..65, 50..58, ICE) < 60, "{:?}", sand.census());
    assert!(count_in(&sand, 0..100, 90..120, ROCK) + count_in(&sand, 0..100, 90..120, LAVA) > 300);
}

#[test]
fn metal_carries_heat_where_glass_does_not_and_all_cools_again() {
    let [metal, glass] = [METAL, GLASS].map(|bar| {
        let mut sand = empty(80, 10, 1);
        fill(&mut sand, 0..20, 0..10, LAVA);
        fill(&mut sand, 20..80, 0..10, bar);
        run(&mut sand, 400);
        let reached = degrees(&sand, 45, 5);
        fill(&mut sand, 0..20, 0..10, STONE);
        run(&mut sand, 6000);
        assert_eq!(degrees(&sand, 21, 5), 20);
        reached
    });
    assert!(metal > 120 && glass == 20, "{metal} and {glass}");
}

#[test]
fn the_view_of_heat_tells_hot_from_cold_and_changes_no_cell() {
    let mut sand = empty(30, 1, 1);
    for (left, state) in [(0, ICE), (10, STONE), (20, LAVA)] {
        fill(&mut sand, left..left + 10, 0..1, state);
    }
    let before = sand.private_state();
    sand.set_from_text("view", "heat").unwrap();
    let [ice, stone, lava] = [5, 15, 25].map(|x| texels(&sand)[x].colour.0);
    assert!(ice[2] > ice[0] + 50 && stone[0] < 130 && lava[0] > 240, "{ice:?} {stone:?} {lava:?}");
    assert!(sand.private_state() == before);
}

#[test]
fn fire_lights_what_is_near_and_not_what_is_far() {
    let mut sand = empty(300, 40, 1);
    let dark = texels(&sand)[0].colour.0;
    fill(&mut sand, 10..30, 10..30, FIRE);
    let [near, far] = [45, 290].map(|x| texels(&sand)[20 * 300 + x]);
    assert!(near.state == EMPTY && near.colour.0[0] > dark[0] + 15 && far.colour.0 == dark);
}

#[test]
fn a_spark_runs_along_metal_to_a_charge_which_throws_sand_but_spares_what_is_behind_stone() {
    let mut sand = empty(300, 200, 1);
    fill(&mut sand, 0..150, 198..200, METAL);
    fill(&mut sand, 150..170, 190..200, GUNPOWDER);
    fill(&mut sand, 145..175, 178..190, SAND);
    fill(&mut sand, 178..179, 0..200, STONE);
    fill(&mut sand, 179..185, 190..200, GUNPOWDER);
    fill(&mut sand, 0..3, 196..198, SPARK);
    let mut highest = 200;
    for _ in 0..60 {
        run(&mut sand, 5);
        highest = highest.min(places(&sand, SAND).first().map_or(200, |it| it.1));
    }
    assert!(highest < 120 && count_in(&sand, 0..178, 0..200, GUNPOWDER) < 30, "{highest}");
    assert_eq!((count_in(&sand, 179..300, 0..200, GUNPOWDER), count(&sand, METAL)), (60, 300));
}

#[test]
fn gas_waits_under_a_roof_and_goes_off_at_a_flame() {
    let mut sand = empty(60, 60, 1);
    fill(&mut sand, 0..60, 30..40, GAS);
    run(&mut sand, 200);
    assert!(count_in(&sand, 0..60, 0..14, GAS) > 560);
    fill(&mut sand, 28..32, 8..12, FIRE);
    run(&mut sand, 40);
    assert!(count(&sand, GAS) < 60, "{:?}", sand.census());
}

#[test]
fn a_beam_falls_when_a_blast_takes_its_post_or_its_snow_melts() {
    for (post, beside) in [(WOOD, GUNPOWDER), (SNOW, LAVA)] {
        let mut sand = empty(200, 60, 1);
        fill(&mut sand, 80..120, 50..52, METAL);
        fill(&mut sand, 98..102, 52..60, post);
        fill(&mut sand, 90..98, 56..60, beside);
        fill(&mut sand, 86..90, 56..60, LAVA);
        run(&mut sand, 400);
        assert!(surface(&sand, 118, METAL) > 54, "state {post}");
    }
}
