//! Each bundled garden does what its notes say, whatever the seed.

use crate::common::{Automaton, cells, project, run};
use casimulator::{Edges, Extent, Pattern, Point, Setup, Size};

const SEEDS: std::ops::Range<u64> = 1..5;
const PREY: u8 = 1;
const PREDATOR: u8 = 2;

fn scenario(name: &str, seed: u64) -> Automaton {
    let pattern = Pattern::load(project("patterns/gardens").join(name)).expect(name);
    Setup::new().seed(seed).open(&pattern).expect(name).automaton
}

fn counts(garden: &Automaton) -> [u128; 2] {
    [PREY, PREDATOR].map(|state| garden.census().count(state))
}

/// The counts of prey and of predators, from now on.
fn series(garden: &mut Automaton, steps: usize) -> [Vec<f64>; 2] {
    let mut series = [Vec::new(), Vec::new()];
    for _ in 0..steps {
        series.iter_mut().zip(counts(garden)).for_each(|(series, count)| series.push(count as f64));
        run(garden, 1);
    }
    series
}

/// The delay at which `later` is most like `earlier`.
fn best_delay(earlier: &[f64], later: &[f64], delays: std::ops::Range<usize>) -> usize {
    // Changes over a few steps, so that a slow drift of the level does not hide the cycle.
    let changes = |series: &[f64]| series.windows(9).map(|run| run[8] - run[0]).collect::<Vec<_>>();
    let (earlier, later) = (changes(earlier), changes(later));
    let likeness = |delay| earlier.iter().zip(&later[delay..]).map(|(a, b)| a * b).sum::<f64>();
    delays.max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).expect("some delays")
}

#[test]
fn the_cycles_last_and_the_spiders_lag() {
    for seed in SEEDS {
        let [aunts, spiders] = series(&mut scenario("stable-cycles.rle", seed), 1500);
        assert!(aunts[1499] > 0.0 && spiders[1499] > 0.0, "seed {seed}");
        let (cycle, lag) =
            (best_delay(&aunts, &aunts, 25..100), best_delay(&aunts, &spiders, 0..50));
        assert!(
            (45..=75).contains(&cycle) && (12..=19).contains(&lag),
            "seed {seed}: {cycle} {lag}"
        );
    }
}

#[test]
fn the_waves_circle_the_board_until_the_aunts_are_slowed() {
    for seed in SEEDS {
        let mut garden = scenario("travelling-waves.rle", seed);
        let aunts = |garden: &Automaton, moved: i64| -> Vec<_> {
            let is_aunt = |nth| garden.cell(Point::new((nth + moved) % 200, nth / 200)) == PREY;
            (0..200 * 100).map(is_aunt).collect()
        };
        let start = aunts(&garden, 0);
        for moved in (30..=210).step_by(30) {
            run(&mut garden, 30);
            assert!(aunts(&garden, moved) == start, "seed {seed}, step {moved}");
        }
        garden.set_from_text("aunt-breed", "2").unwrap();
        run(&mut garden, 250);
        let is_straight = |x| (0..100).all(|y| garden.cell(Point::new(x, y)) == PREY);
        assert!(!(0..200).any(is_straight) && !counts(&garden).contains(&0), "seed {seed}");
    }
}

#[test]
fn the_spiders_overshoot_and_collapse() {
    for seed in SEEDS {
        let [aunts, spiders] = series(&mut scenario("overshoot-and-collapse.rle", seed), 150);
        assert!(spiders.iter().any(|&count| count >= 3.0 * spiders[0]), "seed {seed}");
        assert!(aunts.iter().any(|&count| count < 0.02 * aunts[0]), "seed {seed}");
        assert_eq!(spiders[149], 0.0, "seed {seed}");
    }
}

#[test]
fn the_invasion_crosses_the_lawn_and_the_aunts_grow_back() {
    for seed in SEEDS {
        let mut garden = scenario("invasion.rle", seed);
        let (mut fronts, mut aunts_behind) = (Vec::new(), Vec::new());
        for _ in 0..30 {
            run(&mut garden, 10);
            let cells = cells(&garden);
            let from_corner =
                |state| cells.iter().filter(move |cell| *cell.1 == state).map(|(&(y, x), _)| x + y);
            fronts.push(from_corner(PREDATOR).max().unwrap());
            aunts_behind.push(from_corner(PREY).filter(|&distance| distance < 60).count());
        }
        assert!(fronts[4] < 70 && fronts[14] < 170 && fronts[4] < fronts[14], "{seed}: {fronts:?}");
        assert!(fronts.iter().any(|&front| front > 190), "seed {seed}: {fronts:?}");
        assert!(aunts_behind[15..].iter().any(|&count| count > 300), "{seed}: {aunts_behind:?}");
    }
}

#[test]
fn chance_rules_the_classic_doodlebugs() {
    let start = scenario("classic-doodlebugs.rle", 1);
    let board = Extent::Board(Size::new(20, 20), Edges::Walls);
    assert_eq!((start.info().extent, counts(&start)), (board, [100, 5]));
    let lose_their_doodlebugs = (1..=60).filter(|&seed| {
        let mut garden = scenario("classic-doodlebugs.rle", seed);
        run(&mut garden, 1000);
        counts(&garden)[1] == 0
    });
    assert!((10..=30).contains(&lose_their_doodlebugs.count()));
}
