mod looks;
mod tiled;

use super::*;
use crate::base::{Point, Stop};
use crate::interface::{CellularAutomaton, Edit};

const AUNTS: Preset = Preset::AuntsAndSpiders;
const ANTS: Preset = Preset::AntsAndDoodlebugs;

/// Rows are separated by `/`. `.` is prey, `0` a predator and `-` an empty cell.
fn garden(preset: Preset, board: &str, settings: &str, seed: u64) -> Garden {
    let rows: Vec<_> = board.split('/').map(str::trim).collect();
    let mut garden =
        Garden::with_preset(preset, rows[0].len() as u32, rows.len() as u32, seed).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            garden
                .edit(Edit::Paint(&[Point::new(x, y)], "-.0".find(symbol).unwrap() as State))
                .unwrap();
        }
    }
    for (name, value) in settings.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        <dyn CellularAutomaton>::set_from_text(&mut garden, name, value).unwrap();
    }
    garden
}

/// Checks the prey/predators after each step, for many seeds.
#[track_caller]
fn assert_counts(preset: Preset, board: &str, settings: &str, expected: &str) {
    for seed in 0..200 {
        let mut garden = garden(preset, board, settings, seed);
        let step = |_| {
            garden.step();
            format!("{}/{}", garden.aunt_count(), garden.spider_count())
        };
        let counts: Vec<_> = expected.split(' ').map(step).collect();
        assert_eq!(counts.join(" "), expected, "seed {seed}");
    }
}

fn alone(symbol: char) -> String {
    format!("{0}----{symbol}----/{0}", "---------/".repeat(4)).trim_end_matches('/').to_owned()
}

#[test]
fn a_lone_aunt_doubles_every_third_step() {
    assert_counts(AUNTS, &alone('.'), "", "1/0 1/0 2/0 2/0 2/0 4/0 4/0 4/0 8/0 8/0 8/0");
}

#[test]
fn a_newborn_waits_for_the_next_step() {
    assert_counts(AUNTS, &alone('.'), "aunt-breed=1", "2/0 4/0 8/0");
}

#[test]
fn a_lone_predator_starves() {
    assert_counts(AUNTS, &alone('0'), "", "0/1 0/1 0/1 0/1 0/0");
    assert_counts(ANTS, &alone('0'), "", "0/1 0/1 0/0");
}

#[test]
fn a_spider_that_breeds_as_it_starves_leaves_its_child_and_the_user_is_told() {
    let settings = "spider-breed=3 spider-starve=3";
    assert_counts(AUNTS, &alone('0'), settings, &["0/1"; 30].join(" "));
    let cautions = |settings| {
        garden(AUNTS, "-", settings, 0).parameters().iter().filter(|p| p.caution.is_some()).count()
    };
    assert_eq!((cautions(settings), cautions("spider-breed=4 spider-starve=3")), (1, 0));
}

#[test]
fn doodlebugs_do_not_eat_each_other() {
    assert_counts(ANTS, "00000/00000/00000/00000/00000", "", "0/25 0/25 0/0");
}

#[test]
fn blocked_aunts_stay_due_and_fill_each_gap() {
    let expected = ["24/1"; 11].join(" ") + " 23/2";
    assert_counts(AUNTS, "...../...../..0../...../.....", "aunt-breed=1", &expected);
}

#[test]
fn a_meal_starts_hunger_again() {
    assert_counts(AUNTS, "-----/-----/-0.--/-----/-----", "", "0/1 0/1 0/1 0/1 0/1 0/0");
}

#[test]
fn a_predator_reaches_across_the_edge_only_if_it_wraps() {
    for board in
        ["0---./-----/-----/-----/-----", ".---0/-----/-----", "0--/---/---/.--", "--./---/---/--0"]
    {
        assert_counts(AUNTS, board, "spider-starve=1", "0/1");
        assert_counts(AUNTS, board, "spider-starve=1 edges=walls", "1/0");
        assert_counts(ANTS, board, "doodlebug-starve=1", "1/0");
        assert_counts(ANTS, board, "doodlebug-starve=1 edges=wrap", "0/1");
    }
}

#[test]
fn a_doodlebug_eats_its_way_down_a_corridor() {
    assert_counts(
        ANTS,
        "0...........",
        "",
        "10/1 9/1 8/1 7/1 6/1 5/1 4/1 3/2 2/2 1/2 0/1 0/1 0/1 0/0",
    );
}

#[test]
fn a_creature_on_a_board_of_one_cell_stays_put() {
    assert_counts(AUNTS, ".", "aunt-breed=1", "1/0 1/0 1/0");
    assert_counts(AUNTS, "0", "spider-breed=1 spider-starve=2", "0/1 0/0");
}

/// An empty square garden, which takes its turns in tiles if they are given a side.
fn square(preset: Preset, side: u32, tile_side: Option<u32>, seed: u64) -> Garden {
    let mut garden = Garden::with_preset(preset, side, side, seed).unwrap();
    garden.tiles = tile_side.map(|tile| tiles::cut(Size::square(side), tile)).unwrap_or_default();
    garden
}

fn assert_reference_densities(preset: Preset, tile_side: Option<u32>, seeds: u32) {
    // The tolerances are for a mean of eight seeds.
    let (expected, tolerance) = match preset {
        AUNTS => ([0.4517, 0.08987], [0.0052, 0.00085]),
        ANTS => ([0.3986, 0.06417], [0.0029, 0.00033]),
    };
    let mut means = [0.0; 2];
    for seed in 1..=seeds {
        let mut garden = square(preset, 150, tile_side, 0);
        garden.randomize(seed.into()).unwrap();
        garden.advance(500, Stop::NEVER).unwrap();
        for _ in 0..1000 {
            garden.step();
            for (mean, count) in means.iter_mut().zip([garden.aunt_count(), garden.spider_count()])
            {
                *mean += count as f64 / (f64::from(seeds) * 1000.0 * 150.0 * 150.0);
            }
        }
    }
    for species in 0..2 {
        let tolerance = tolerance[species] * (8.0 / f64::from(seeds)).sqrt();
        assert!((means[species] - expected[species]).abs() < tolerance, "{means:?}");
    }
}

#[test]
fn aunts_and_spiders_meet_the_reference_densities() {
    assert_reference_densities(AUNTS, None, 8);
}

#[test]
fn ants_and_doodlebugs_meet_the_reference_densities() {
    assert_reference_densities(ANTS, None, 8);
}

#[test]
fn a_crowd_of_aunts_does_not_drift() {
    assert_no_drift(None);
}

/// Turns in reading order would move a crowd by about a quarter of a cell in each step.
fn assert_no_drift(tile_side: Option<u32>) {
    let crowd: Vec<_> = (0..40 * 40).map(|nth| Point::new(20 + nth % 40, 20 + nth / 40)).collect();
    let mut shift = [0.0; 2];
    for seed in 0..20 {
        let mut garden = square(AUNTS, 80, tile_side, seed);
        garden.set_aunt_breed_time(255).unwrap();
        garden.edit(Edit::Paint(&crowd, PREY)).unwrap();
        garden.advance(15, Stop::NEVER).unwrap();
        for place in garden.grid.places_of(PREY) {
            shift[0] += (place.index() % 80) as f64 - 39.5;
            shift[1] += (place.index() / 80) as f64 - 39.5;
        }
    }
    let per_step = shift.map(|shift| shift / (20.0 * 1600.0 * 15.0));
    assert!(per_step.iter().all(|drift| drift.abs() < 0.003), "{per_step:?}");
}

#[test]
fn events_are_counted_for_the_last_step_only() {
    let mut garden = garden(ANTS, "0.", "doodlebug-breed=1 doodlebug-starve=1", 1);
    let mut step = || {
        garden.step();
        garden.events()
    };
    assert_eq!(step(), [("births", 1), ("meals", 1), ("starvations", 0)]);
    assert!(matches!(step()[..], [_, ("meals", 0), ("starvations", 2)]));
    assert_eq!(step(), [("births", 0), ("meals", 0), ("starvations", 0)]);
}

#[test]
fn events_account_for_the_change_in_counts() {
    for (preset, tile_side) in [(AUNTS, None), (ANTS, None), (AUNTS, Some(9)), (ANTS, Some(20))] {
        let mut garden = square(preset, 50, tile_side, 0);
        garden.randomize(3).unwrap();
        for _ in 0..100 {
            let before = garden.aunt_count() + garden.spider_count();
            garden.step();
            let [births, meals, starvations] = [0, 1, 2].map(|nth| garden.events()[nth].1);
            let after = garden.aunt_count() + garden.spider_count();
            assert_eq!(before + births, after + meals + starvations);
            // Those that ate, and the newborn, are the only predators with no hunger.
            let sated = garden.grid.places_of(PREDATOR).into_iter();
            let sated = sated.filter(|place| garden.grid.timers[place.index()].hunger == 0);
            assert!((meals..=meals + births).contains(&(sated.count() as u64)) && meals > 0);
        }
        garden.edit(Edit::Clear).unwrap();
        assert!(garden.events().iter().all(|&(_, count)| count == 0));
    }
}

#[test]
fn setters_add_and_remove_only_their_own_species() {
    let mut garden = Garden::new(10, 6).unwrap();
    assert_eq!((garden.width(), garden.height()), (10, 6));
    garden.set_aunt_count(50).unwrap();
    garden.set_spider_count(10).unwrap();
    let error = garden.set_aunt_count(51).unwrap_err();
    assert_eq!(error.to_string(), "51 aunts are too many: there is room for 50");
    garden.set_aunt_count(7).unwrap();
    let creatures: Vec<_> = (0..60).filter_map(|nth| garden.cell(nth % 10, nth / 10)).collect();
    assert_eq!(
        (creatures.len(), creatures.iter().filter(|creature| creature.is_spider()).count()),
        (17, 10)
    );
    assert_eq!(garden.cell(10, 0), None);
    assert!(garden.set_spider_starve_time(0).is_err() && Garden::new(0, 5).is_err());
}

#[test]
fn one_creature_can_be_given_a_turn() {
    let mut garden = garden(ANTS, "0.", "", 1);
    let (bug, around) = garden.visit(0, 0).unwrap();
    bug.take_turn(around);
    let fed = garden.cell(1, 0).unwrap();
    assert_eq!(
        (garden.cell(0, 0), fed.is_spider(), fed.breed_clock(), fed.hunger()),
        (None, true, 1, 0)
    );
}

#[test]
fn a_random_start_has_the_presets_numbers_and_ages() {
    for (preset, counts, oldest) in [(AUNTS, (400, 80), 11), (ANTS, (400, 20), 0)] {
        let mut garden = Garden::with_preset(preset, 40, 40, 0).unwrap();
        garden.randomize(5).unwrap();
        assert_eq!((garden.aunt_count(), garden.spider_count()), counts);
        assert_eq!(garden.grid.timers.iter().map(|timers| timers.breed_clock).max(), Some(oldest));
    }
}

/// The share of the spiders whose breed clocks have the commonest of their twelve values.
fn share_in_step(garden: &Garden) -> f64 {
    let mut counts = std::collections::HashMap::<_, u32>::new();
    for index in garden.grid.places_of(PREDATOR).into_iter().map(|it| it.index() as i64) {
        let (_, clock) = garden.describe(Point::new(index % 60, index / 60)).swap_remove(0);
        *counts.entry(clock).or_default() += 1;
    }
    f64::from(*counts.values().max().unwrap()) / garden.spider_count() as f64
}

/// The lesson gives this as the cause of the sawtooth.
#[test]
fn breed_clocks_fall_into_step_and_births_then_come_every_twelfth_step() {
    let mut garden = square(AUNTS, 60, None, 0);
    garden.randomize(1).unwrap();
    assert!(share_in_step(&garden) < 0.15);
    garden.advance(2000, Stop::NEVER).unwrap();
    assert!(share_in_step(&garden) > 0.3, "{}", share_in_step(&garden));
    let mut gains = [0.0; 12];
    for step in 0..120 {
        let before = garden.spider_count() as f64;
        garden.step();
        gains[step % 12] += (garden.spider_count() as f64 / before - 1.0) / 10.0;
    }
    assert!(gains.iter().any(|&gain| gain > 0.15), "{gains:?}");
}
