//! Ants and spiders.

use super::*;
use crate::common::run;

fn with_ants(ground: State) -> Automaton {
    let mut sand = empty(120, 140, 1);
    fill(&mut sand, 0..120, 60..140, ground);
    (10..110).step_by(4).for_each(|x| fill(&mut sand, x..x + 1, 59..60, ANT));
    sand
}

#[test]
fn ants_dig_tunnels_that_stay_open_and_leave_most_of_the_soil() {
    let mut sand = with_ants(SOIL);
    run(&mut sand, 2500);
    let open = count_in(&sand, 0..120, 70..140, EMPTY);
    assert!((200..3000).contains(&open) && count(&sand, ANT) == 25, "{open}");
}

#[test]
fn ants_breed_on_seeds_and_spiders_eat_them_and_then_starve() {
    let mut sand = with_ants(STONE);
    fill(&mut sand, 20..100, 54..58, SEED);
    run(&mut sand, 1500);
    let ants = count(&sand, ANT);
    assert!(ants > 35, "{ants}");
    (10..110).step_by(10).for_each(|x| fill(&mut sand, x..x + 1, 30..31, SPIDER));
    run(&mut sand, 1500);
    assert!(count(&sand, ANT) < ants / 2 && count(&sand, SPIDER) > 0, "{:?}", sand.census());
    let ants: Vec<_> = places(&sand, ANT).into_iter().map(|(x, y)| Point::new(x, y)).collect();
    sand.edit(Edit::Paint(&ants, EMPTY)).unwrap();
    run(&mut sand, 3500);
    assert_eq!(count(&sand, SPIDER), 0);
}
