//! Each bundled model does what its notes say.

use casimulator::{Edit, Point, Setup, Size};
use rayon::prelude::*;

use super::{after, open_text, seed, text_of, value};
use crate::common::{Automaton, cells, run};

fn square(side: u32) -> Setup {
    seed(1).size(Size::new(side, side))
}

/// The shares of the board that these have, over so many further steps.
fn mean_shares<const N: usize>(model: &mut Automaton, names: [&str; N], steps: u32) -> [f64; N] {
    let (area, mut means) = (model.area(), [0.0; N]);
    for _ in 0..steps {
        run(model, 1);
        for (mean, name) in means.iter_mut().zip(names) {
            *mean += value(model, name) / (area.width * area.height) as f64 / f64::from(steps);
        }
    }
    means
}

#[test]
fn the_gardens_have_the_densities_of_an_independent_implementation() {
    // For the mean of two seeds, four times the deviation across seeds is a generous margin.
    for (name, species, wanted, deviations) in [
        ("aunts-and-spiders", ["aunts", "spiders"], [0.4517, 0.08987], [0.0036, 0.00058]),
        ("ants-and-doodlebugs", ["ants", "doodlebugs"], [0.3986, 0.06417], [0.0020, 0.00022]),
    ] {
        let means = |it| mean_shares(&mut after(name, seed(it), 500), species, 1000);
        let (one, other) = rayon::join(|| means(1), || means(2));
        for nth in 0..2 {
            let mean = (one[nth] + other[nth]) / 2.0;
            assert!(
                (mean - wanted[nth]).abs() < 4.0 * deviations[nth] / 2_f64.sqrt(),
                "{}: {mean}",
                species[nth]
            );
        }
    }
    let mut hungry = after("aunts-and-spiders", square(80).set("spider-starve", "1"), 150);
    assert!((mean_shares(&mut hungry, ["aunts"], 100)[0] - 0.7).abs() < 0.03);
}

#[test]
fn a_lone_aunt_and_a_lone_spider_keep_the_gardens_times() {
    for (state, name, counts) in
        [(2, "aunts", &[1, 1, 2, 2, 2, 4, 4, 4, 8][..]), (1, "spiders", &[1, 1, 1, 1, 0])]
    {
        let mut model = after("aunts-and-spiders", square(9), 0);
        model.edit(Edit::Clear).unwrap();
        model.edit(Edit::Paint(&[Point::new(4, 4)], state)).unwrap();
        for &count in counts {
            run(&mut model, 1);
            assert_eq!(value(&model, name), f64::from(count));
        }
    }
}

#[test]
fn the_meadow_lasts_unless_the_grass_is_slow() {
    let lasts = |&it: &u64| {
        let meadow = after("meadow", seed(it), 2000);
        ["grass", "rabbit", "fox"].iter().all(|name| value(&meadow, name) > 0.0)
    };
    assert!((1..=20).into_par_iter().filter(lasts).count() >= 19);
    assert_eq!(value(&after("meadow", seed(1).set("regrowth", "0.5%"), 600), "fox"), 0.0);
}

#[test]
fn forest_fires_come_in_every_size() {
    // On a small board with slow growth, one fire is out before the next begins.
    let sizes = |lightning| {
        let mut forest = after(
            "forest-fire",
            seed(1).size(Size::new(128, 32)).set("growth", "0.1%").set("lightning", lightning),
            0,
        );
        let (mut sizes, mut burnt) = (Vec::new(), 0.0);
        for _ in 0..15_000 {
            run(&mut forest, 1);
            burnt += value(&forest, "fire");
            if burnt > 0.0 && value(&forest, "fire") == 0.0 {
                sizes.push(std::mem::take(&mut burnt));
            }
        }
        sizes
    };
    let (rare, often) = rayon::join(|| sizes("0.001%"), || sizes("0.004%"));
    for least in [1.0, 10.0, 100.0, 1000.0] {
        assert!(rare.iter().any(|size| (least..10.0 * least).contains(size)), "none from {least}");
    }
    let mean = |sizes: &[f64]| sizes.iter().sum::<f64>() / sizes.len() as f64;
    assert!(mean(&often) < mean(&rare) / 2.0);
}

#[test]
fn fire_crosses_from_a_share_of_about_0_593() {
    let crossings = |(share, runs): (&str, u64)| {
        let crosses = |&it: &u64| {
            let mut wood = after("percolation", square(100).seed(it).set("tree", share), 0);
            while value(&wood, "fire") > 0.0 {
                run(&mut wood, 20);
            }
            value(&wood, "crossed") == 1.0
        };
        (0..runs).into_par_iter().filter(crosses).count()
    };
    let [below, at, above] = [("55%", 8), ("59.3%", 16), ("63%", 8)].map(crossings);
    assert!(below == 0 && (4..=12).contains(&at) && above == 8, "{below}, {at}, {above}");
}

#[test]
fn an_epidemic_has_a_threshold_and_vaccination_spares_the_others() {
    let struck = |name, chosen| {
        let town = after("epidemic", seed(1).set(name, chosen), 400);
        assert_eq!(value(&town, "ill"), 0.0);
        value(&town, "recovered") / (value(&town, "recovered") + value(&town, "susceptible"))
    };
    assert!(
        struck("spread", "4%") < 0.03
            && struck("spread", "10%") > 0.95
            && struck("vaccinated", "50%") < 0.05
    );
}

#[test]
fn a_mild_wish_segregates() {
    let alike =
        |wish, steps| value(&after("segregation", seed(1).set("wish", wish), steps), "alike");
    assert!(alike("0%", 1) < 0.53 && alike("30%", 40) > 0.7 && alike("60%", 80) > 0.9);
}

#[test]
fn langtons_ant_has_834_black_cells_after_11000_steps() {
    assert_eq!(
        [1, 2].map(|it| value(&after("langtons-ant", seed(it), 11_000), "black")),
        [834.0; 2]
    );
}

#[test]
fn a_trail_joins_the_nest_to_the_food_and_speeds_the_harvest() {
    let (ants, blind) =
        (after("ant-trails", seed(1), 200), after("ant-trails", seed(1).set("drop", "0"), 200));
    let scent = |x, y| ants.number(Point::new(x, y), "scent").unwrap();
    // Halfway to the first pile, and as far the other way.
    assert!(scent(35, 35) > 3.0 && scent(65, 65) < 0.1);
    let taken =
        |ants: &Automaton| value(&after("ant-trails", seed(1), 0), "food") - value(ants, "food");
    assert!(taken(&ants) > 1.3 * taken(&blind));
}

#[test]
fn rock_paper_and_scissors_all_last_and_wind_round_cores() {
    let game = after("rock-paper-scissors", seed(1), 500);
    assert!(["rock", "paper", "scissors"].iter().all(|name| value(&game, name) > 10_000.0));
    // Only at a spiral's core do all three meet. In noise they do so nearly everywhere.
    let is_a_core = |&(x, y): &(i64, i64)| {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .iter()
            .fold(0, |seen, it| seen | 1 << game.cell(Point::new(x + it.0, y + it.1)))
            == 7
    };
    let cores = (0..199).flat_map(|y| (0..199).map(move |x| (x, y))).filter(is_a_core).count();
    assert!((10..600).contains(&cores), "{cores}");
    let [frozen, later] = [100, 101]
        .map(|steps| cells(&after("rock-paper-scissors", square(40).set("threshold", "4"), steps)));
    assert!(frozen.iter().filter(|it| later.get(it.0) != Some(it.1)).count() < 20);
}

#[test]
fn the_magnet_settles_at_0_911_when_cold_and_near_0_when_hot() {
    let magnetisation = |temperature| {
        let [up, down] = mean_shares(
            &mut after("ising", square(50).set("temperature", temperature), 100),
            ["up", "down"],
            300,
        );
        up - down
    };
    let (cold, hot) = rayon::join(|| magnetisation("2"), || magnetisation("3"));
    assert!((cold - 0.911).abs() < 0.006 && hot.abs() < 0.05, "{cold}, {hot}");
}

#[test]
fn ten_thousand_grains_settle_as_stated() {
    let pile = after("sandpile", seed(1), 4000);
    assert_eq!(["ones", "twos", "threes"].map(|it| value(&pile, it)), [452.0, 1360.0, 2276.0]);
}

#[test]
fn the_flow_is_the_density_or_its_complement() {
    for percent in [10, 40, 50, 60, 90] {
        let lane = after(
            "traffic",
            seed(1).size(Size::new(200, 1)).set("car", format!("{percent}%")),
            200,
        );
        assert_eq!(value(&lane, "flow"), f64::from(percent.min(100 - percent)) / 100.0);
    }
}

#[test]
fn each_preset_makes_a_pattern_of_its_own() {
    let cover = |preset| {
        let coat = after(
            "spots-and-stripes",
            seed(1).size(Size::new(128, 60)).set("preset", preset),
            2500,
        );
        let is_high =
            |nth: &i64| coat.number(Point::new(nth % 128, nth / 128), "v").unwrap() > 0.17;
        (0..7680).filter(is_high).count() as f64 / 7680.0
    };
    let covers: Vec<_> = ["waves", "spots", "maze", "holes"].into_par_iter().map(cover).collect();
    assert!(
        covers.is_sorted() && covers[0] > 0.02 && covers[3] < 0.95 && cover("stripes") > 0.05,
        "{covers:?}"
    );
}

#[test]
fn life_has_the_cells_of_b3_s23_on_a_board_and_on_the_plane() {
    for (text, rule) in
        [(text_of("life"), "B3/S23"), (text_of("life").replace(") = 3", ") = 3 or 6"), "B36/S23")]
    {
        for setup in [square(70), seed(2).unbounded()] {
            let mut model = open_text(&text, setup.clone());
            let mut life = setup.rule(rule).open(&model.to_pattern().unwrap()).unwrap().automaton;
            assert_eq!(life.info().rule, rule);
            [&mut life, &mut model].into_iter().for_each(|it| run(it, 200));
            assert!(cells(&life) == cells(&model) && life.census().population() > 0);
        }
    }
}
