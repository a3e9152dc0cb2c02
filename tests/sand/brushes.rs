//! The brushes that heat, cool and drag.

use super::*;
use crate::common::run;

#[test]
fn a_held_brush_melts_lights_freezes_and_sets() {
    for (start, degrees, made) in
        [(ICE, 15, WATER), (WOOD, 15, FIRE), (WATER, -25, ICE), (LAVA, -25, ROCK)]
    {
        let mut sand = empty(20, 20, 1);
        fill(&mut sand, 0..20, 10..20, start);
        let mut most = 0;
        for _ in 0..90 {
            sand.edit(Edit::Warm(&points(0..20, 0..20), degrees)).unwrap();
            run(&mut sand, 1);
            most = most.max(count(&sand, made));
        }
        assert!(most > 15, "{start}: {most}");
    }
}

#[test]
fn a_drag_lifts_all_but_walls_holds_it_and_stops_at_a_wall() {
    let mut sand = empty(60, 60, 1);
    for (left, state) in [(10, SAND), (14, WOOD), (18, STONE)] {
        fill(&mut sand, left..left + 4, 56..60, state);
    }
    fill(&mut sand, 40..41, 0..60, STONE);
    sand.edit(Edit::Drag(&points(10..22, 56..60), Point::new(0, -30))).unwrap();
    for _ in 0..20 {
        run(&mut sand, 1);
        sand.edit(Edit::Drag(&points(10..22, 26..30), Point::new(0, 0))).unwrap();
    }
    let lifted = [SAND, WOOD, STONE].map(|it| count_in(&sand, 10..22, 26..30, it));
    assert_eq!(lifted, [16, 16, 0]);
    sand.edit(Edit::Drag(&points(10..22, 26..30), Point::new(i64::MAX, 0))).unwrap();
    assert_eq!(
        [count_in(&sand, 32..36, 26..30, SAND), count_in(&sand, 36..40, 26..30, WOOD)],
        [16, 16]
    );
    run(&mut sand, 100);
    assert_eq!(count_in(&sand, 0..40, 50..60, SAND), 16);
}
