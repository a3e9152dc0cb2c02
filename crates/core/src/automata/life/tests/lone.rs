//! Small patterns under rules of long range, which run in a window of their own.

use super::*;

/// Life, with the cells two apart left out of the count.
const WIDE_LIFE: &str = "R2,C2,S2-3,B3,N@0399c0";

fn alone(name: &str, start: &Live) -> Life {
    build(name, Extent::Plane, start, InstructionSet::fastest(), 64 * MIB)
}

/// The reference takes single steps, which stay on the tiles.
#[test]
fn a_pattern_is_the_same_as_on_the_tiles_while_it_moves_dies_or_outgrows_its_window() {
    let (mut random, mut widths) = (Random::new(1), Vec::new());
    for name in
        ["bosco", WIDE_LIFE, "R2,C4,S4-7,9,B5-7,NN", "critters", "B4/S345L", "R3,C2,S1-9,B1-4"]
    {
        for corner in [-9, 40, (1 << 61) + 1] {
            let start = shifted(soup(Size::square(16), 50, &mut random), corner);
            let (mut life, mut stepped) = (alone(name, &start), alone(name, &start));
            for generations in [9, if name.starts_with("R3") { 40 } else { 500 }] {
                life.advance(generations, Stop::NEVER).unwrap();
                (0..generations).for_each(|_| stepped.advance(1, Stop::NEVER).unwrap());
                assert!(live(&life) == live(&stepped), "{name} at {corner}");
            }
            widths.push(life.area().width);
        }
    }
    assert!(widths.contains(&0) && widths.iter().any(|&it| it > 250), "{widths:?}");
}

#[test]
fn a_lone_ship_skips_its_periods_and_stops_at_the_edge_of_the_plane() {
    let mut life = alone(WIDE_LIFE, &glider());
    life.advance((1 << 50) + 4, Stop::NEVER).unwrap();
    assert_eq!(live(&life), shifted(glider(), (1 << 48) + 1));
    assert_eq!(life.advance(1 << 100, Stop::NEVER), Err(limits::off_the_plane()));
    assert!(live(&life).len() == 5 && life.area().right() > COORDINATE - 200);
}

#[test]
fn cells_are_born_as_far_out_as_the_lowest_birth_count_allows() {
    let block = Live::from_iter((0..81).map(|it| ((it / 9, it % 9), 1)));
    for shape in "M N C X H L G W1a1121311f0e1203745123412".split(' ') {
        let RuleFamily::Larger(larger) = rule(&format!("R2,C2,S,B,N{shape}")).family else {
            panic!("{shape}")
        };
        let most = larger.neighbourhood.count_among(1);
        for birth in 1..=most.min(30) {
            let name = format!("R2,C2,S0-4,B{birth}-{most},N{shape}");
            let mut life = alone(&name, &block);
            life.advance(1, Stop::NEVER).unwrap();
            assert!(live(&life) == naive_step(&block, &rule(&name), Extent::Plane, 0), "{name}");
        }
    }
}

#[test]
fn counts_that_need_more_than_16_bits_agree_with_the_naive_version() {
    let size = Size::square(40);
    let start = soup(size, 50, &mut Random::new(2));
    // The weights add up to 20^4, so a usual count is 80,000.
    let name = "R19,C2,S70000-80000,B80000-82000,NG";
    assert_agrees(name, Extent::Board(size, Edges::Wrap), &start, &[1]);
    assert!(!naive_step(&start, &rule(name), Extent::Board(size, Edges::Wrap), 0).is_empty());
}

#[test]
fn a_pattern_whose_box_would_not_fit_the_budget_runs_on_the_tiles() {
    let start = [((0, 0), 1), ((300, 300), 1)].into();
    let mut life =
        build("R150,C9,S0-5,B9", Extent::Plane, &start, InstructionSet::fastest(), MIB / 8);
    life.advance(8, Stop::NEVER).unwrap();
    assert_eq!(live(&life), start);
}
