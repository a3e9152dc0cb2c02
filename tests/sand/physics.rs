//! How things move.

use super::*;
use crate::common::run;

const LOOSE: [State; 10] = [SAND, WATER, OIL, LAVA, FIRE, SMOKE, STEAM, SPARK, ANT, ROCKET];

#[test]
fn without_reactions_every_material_is_conserved() {
    for seed in 1..=4 {
        let mut sand = landscape(190, 80, seed);
        sand.set_from_text("reactions", "off").unwrap();
        for state in 1..=ROCKET {
            let left = 6 * i64::from(state - 1);
            fill(&mut sand, left..left + 5, 5..25, state);
        }
        let (census, start) = (sand.census(), cells(&sand));
        for _ in 0..300 {
            run(&mut sand, 1);
            assert_eq!(sand.census(), census);
        }
        assert_ne!(cells(&sand), start);
    }
}

#[test]
fn a_collapsing_column_does_not_lean() {
    for state in [SAND, WATER] {
        let mut drifts = [0.0; 3];
        for seed in 1..=100 {
            let mut sand = empty(101, 50, seed);
            fill(&mut sand, 40..61, 5..50, state);
            for (drift, steps) in drifts.iter_mut().zip([10, 30, 120]) {
                run(&mut sand, steps);
                let grains = places(&sand, state);
                let sum: i64 = grains.iter().map(|(x, _)| x - 50).sum();
                *drift += sum as f64 / grains.len() as f64 / 100.0;
            }
            assert!(surface(&sand, 50, state) > 15, "it has not collapsed");
        }
        println!("state {state} drifts by {drifts:.3?}");
        assert!(drifts.iter().all(|drift| drift.abs() < 0.2), "state {state}: {drifts:?}");
    }
}

/// A square and a diamond of stone, one cell thick. The diamond's cells touch only at their corners.
const RINGS: [fn(i64, i64) -> i64; 2] =
    [|x, y| (x - 40).abs().max((y - 75).abs()), |x, y| (x - 40).abs() + (y - 75).abs()];

#[test]
fn nothing_passes_through_a_wall_one_cell_thick() {
    const RADIUS: i64 = 24;
    for (distance, state) in RINGS.into_iter().flat_map(|ring| LOOSE.map(|state| (ring, state))) {
        for starts_inside in [true, false] {
            let is_home = |at: &Point| (distance(at.x, at.y) < RADIUS) == starts_inside;
            let (wall, rest): (Vec<_>, Vec<_>) =
                points(0..81, 0..110).into_iter().partition(|at| distance(at.x, at.y) == RADIUS);
            let (home, away): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_home);
            let mut sand = empty(81, 110, state.into());
            sand.edit(Edit::Paint(&wall, STONE)).unwrap();
            // In bands, so that grains hit the wall at speed and from all sides, and then press on it.
            let bands: Vec<_> = home.into_iter().filter(|at| at.y % 50 < 12).collect();
            for _ in 0..4 {
                sand.edit(Edit::Paint(&bands, state)).unwrap();
                for _ in 0..40 {
                    run(&mut sand, 1);
                    assert!(away.iter().all(|&at| sand.cell(at) == EMPTY), "state {state}");
                }
            }
            assert_eq!(count(&sand, STONE), wall.len() as u128);
        }
    }
}

#[test]
fn heat_does_not_pass_through_a_wall_either() {
    for (distance, heat) in RINGS.into_iter().flat_map(|ring| [(ring, FIRE), (ring, LAVA)]) {
        let mut sand = empty(81, 110, 1);
        for at in points(0..81, 0..110) {
            let state =
                [heat, STONE, WOOD][(distance(at.x, at.y) - 20).signum().wrapping_add(1) as usize];
            sand.edit(Edit::Paint(&[at], state)).unwrap();
        }
        let wood = count(&sand, WOOD);
        run(&mut sand, 100);
        assert_eq!(count(&sand, WOOD), wood);
    }
}

#[test]
fn the_same_seed_gives_the_same_run_and_a_rewind_is_exact() {
    let (mut first, mut second) = (landscape(120, 120, 5), landscape(120, 120, 5));
    run(&mut first, 30);
    let snapshot = first.snapshot();
    run(&mut first, 150);
    run(&mut second, 180);
    let mut rewound = snapshot.resume().unwrap();
    run(&mut rewound, 150);
    assert!(texels(&first) == texels(&second) && texels(&first) == texels(&rewound));

    let [one, other] = [1, 2].map(|seed| {
        let mut sand = empty(30, 30, seed);
        fill(&mut sand, 10..20, 0..10, SAND);
        run(&mut sand, 20);
        cells(&sand)
    });
    assert_ne!(one, other);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let [one, three] = [1, 3].map(|threads| {
        let mut sand = landscape(330, 200, 4);
        for state in 1..=ROCKET {
            let left = 10 * i64::from(state);
            fill(&mut sand, left..left + 10, 20..50, state);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(move || {
            run(&mut sand, 120);
            let mut rewound = sand.snapshot().resume().unwrap();
            run(&mut sand, 60);
            run(&mut rewound, 60);
            assert!(sand.private_state() == rewound.private_state());
            (cells(&sand), sand.private_state())
        })
    });
    assert!(one == three);
}

#[test]
fn a_beam_comes_down_with_no_loss_when_its_post_is_gone_and_a_shelf_in_the_air_stays() {
    for how in [EMPTY, FIRE, ACID] {
        let mut sand = empty(120, 100, 1);
        fill(&mut sand, 20..100, 10..14, METAL);
        fill(&mut sand, 58..61, 14..100, WOOD);
        fill(&mut sand, 105..118, 50..52, WOOD);
        run(&mut sand, 30);
        assert_eq!(surface(&sand, 25, METAL), 10);
        fill(&mut sand, 50..70, 94..100, how);
        while surface(&sand, 25, METAL) < 80 && sand.generation() < 600 {
            run(&mut sand, 1);
        }
        // What lies on the post stays with it, and each end of the beam comes down level.
        let top = surface(&sand, 25, METAL);
        let ends = [20..55, 65..100].map(|end| count_in(&sand, end, top..top + 4, METAL));
        assert_eq!((top >= 80, ends, count(&sand, METAL)), (true, [140; 2], 320), "state {how}");
        run(&mut sand, 300);
        assert!(surface(&sand, 25, METAL) > 90, "state {how}");
        // The beam lands in what is left of the acid, which eats metal.
        assert_eq!(count(&sand, METAL) == 320, how != ACID, "state {how}");
        assert_eq!(count_in(&sand, 105..118, 50..52, WOOD), 26);
    }
}

#[test]
fn wind_throws_what_is_loose_and_leaves_the_rest() {
    let mut sand = empty(200, 80, 1);
    fill(&mut sand, 20..40, 70..80, SAND);
    fill(&mut sand, 10..20, 70..80, WOOD);
    sand.edit(Edit::Push(&points(0..50, 60..80), Point::new(5, -4))).unwrap();
    run(&mut sand, 100);
    assert!(count_in(&sand, 60..200, 0..80, SAND) > 120, "{:?}", places(&sand, SAND));
    assert_eq!(count_in(&sand, 10..20, 70..80, WOOD), 100);
}

#[test]
fn a_wall_of_water_levels_quickly_and_comes_to_rest() {
    let mut sand = empty(300, 150, 1);
    fill(&mut sand, 0..70, 10..150, WATER);
    let unevenness = |sand: &Automaton| {
        let heights = || (0..300).map(|x| count_in(sand, x..x + 1, 0..150, WATER));
        heights().max().unwrap() - heights().min().unwrap()
    };
    run(&mut sand, 300);
    assert!(unevenness(&sand) <= 4, "{}", unevenness(&sand));
    run(&mut sand, 700);
    let at_rest = sand.private_state();
    run(&mut sand, 50);
    assert!(unevenness(&sand) <= 1 && sand.private_state() == at_rest);
}

#[test]
fn sand_comes_to_rest_in_a_pile() {
    let mut sand = empty(120, 80, 1);
    fill(&mut sand, 50..70, 0..50, SAND);
    run(&mut sand, 400);
    let heights: Vec<_> = (0..120).map(|x| count_in(&sand, x..x + 1, 0..80, SAND)).collect();
    assert!(heights[60] >= 15 && heights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1));
    let at_rest = texels(&sand);
    run(&mut sand, 50);
    assert!(texels(&sand) == at_rest);
}

#[test]
fn sand_sinks_and_oil_floats() {
    let mut sand = empty(12, 30, 1);
    for (top, state) in [(0, SAND), (10, WATER), (20, OIL)] {
        fill(&mut sand, 0..12, top..top + 10, state);
    }
    run(&mut sand, 400);
    for (rows, state) in [(0..10, OIL), (10..17, WATER), (23..30, SAND)] {
        assert_eq!(count_in(&sand, 0..12, rows.clone(), state), 12 * rows.count());
    }
}

#[test]
fn a_fall_gathers_speed_and_a_gas_rises() {
    let mut sand = empty(40, 600, 1);
    fill(&mut sand, 20..21, 0..1, SAND);
    fill(&mut sand, 10..30, 595..600, STEAM);
    let [early, late] = [20, 20].map(|steps| {
        run(&mut sand, steps);
        places(&sand, SAND)[0].1
    });
    assert!(late > 3 * early, "{early} and {late}");
    assert!(places(&sand, STEAM).iter().all(|&(_, y)| y < 590));
}

#[test]
fn a_heap_at_rest_runs_out_when_the_floor_opens_and_takes_its_load_along() {
    let mut sand = empty(30, 30, 1);
    fill(&mut sand, 0..30, 20..30, SAND);
    fill(&mut sand, 10..20, 18..20, WOOD);
    run(&mut sand, 20);
    sand.set_from_text("floor", "open").unwrap();
    run(&mut sand, 100);
    assert_eq!(sand.census().population(), 0);
}

#[test]
fn an_open_floor_lets_out_what_falls() {
    let mut sand = empty(30, 30, 1);
    sand.set_from_text("floor", "open").unwrap();
    fill(&mut sand, 0..10, 0..20, SAND);
    fill(&mut sand, 10..20, 0..30, WATER);
    fill(&mut sand, 29..30, 0..30, WOOD);
    run(&mut sand, 100);
    assert_eq!((sand.census().population(), count(&sand, WOOD)), (30, 30));
}

#[test]
fn a_stream_makes_a_cone_and_no_spire() {
    let mut sand = empty(300, 300, 1);
    for step in 0..150 {
        let row = |y: i64| {
            (140..160).filter(move |x| (x + y + step) % 3 == 0).map(move |x| Point::new(x, y))
        };
        let cells: Vec<_> = (0..6).flat_map(row).collect();
        sand.edit(Edit::Paint(&cells, SAND)).unwrap();
        sand.edit(Edit::Push(&cells, Point::new(0, 7))).unwrap();
        run(&mut sand, 1);
    }
    let is_sand = |x, y| sand.cell(Point::new(x, y)) == SAND;
    let height =
        (0..300).rev().take_while(|&y| (147..153).filter(|&x| is_sand(x, y)).count() > 4).count();
    let width = (0..300).filter(|&x| is_sand(x, 299)).count();
    assert!(height > 30 && width > height, "{width} wide and {height} high");
}

#[test]
fn a_log_goes_down_with_the_water_that_it_floats_on() {
    let mut sand = empty(30, 40, 1);
    fill(&mut sand, 0..30, 20..40, WATER);
    fill(&mut sand, 0..10, 10..12, WOOD);
    // It breaks off the wall.
    fill(&mut sand, 0..1, 10..12, 0);
    run(&mut sand, 100);
    assert_eq!(sand.cell(Point::new(5, 19)), WOOD);
    sand.set_from_text("floor", "open").unwrap();
    run(&mut sand, 200);
    assert_eq!(sand.census().population(), 0);
}

#[test]
fn a_shelf_that_was_drawn_in_the_air_can_be_trimmed() {
    let mut sand = empty(30, 30, 1);
    fill(&mut sand, 5..25, 10..12, WOOD);
    fill(&mut sand, 14..16, 10..12, 0);
    let trimmed = cells(&sand);
    run(&mut sand, 30);
    assert_eq!(cells(&sand), trimmed);
}
