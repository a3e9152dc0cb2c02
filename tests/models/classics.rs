//! The textbook models with creatures are short, and show the results that they are known for.

use casimulator::{Point, Setup, Size};
use rayon::prelude::*;

use super::plain::{self, Pasture};
use super::{after, seed, text_of, value};
use crate::common::{Automaton, run};

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// A count or a measure after each of so many further steps.
fn course(model: &mut Automaton, name: &str, steps: u32) -> Vec<f64> {
    (0..steps).map(|_| (run(model, 1), value(model, name)).1).collect()
}

/// The means of both over so many seeds differ by less than four standard errors.
#[track_caller]
fn assert_agree(
    (name, preset, measures): (&str, &str, &[&str]),
    (steps, seeds): (u32, u64),
    plain: impl Fn(u64) -> Vec<f64> + Sync,
) {
    let ours = |it| {
        let model = after(name, seed(it).set("preset", preset), steps.into());
        measures.iter().map(|name| value(&model, name)).collect::<Vec<_>>()
    };
    let runs: Vec<_> = (0..seeds).into_par_iter().map(|it| [ours(it), plain(it)]).collect();
    for (nth, measure) in measures.iter().enumerate() {
        let [(ours, one), (plain, other)] = [0, 1].map(|whose| {
            let values: Vec<_> = runs.iter().map(|it| it[whose][nth]).collect();
            let squares: Vec<_> = values.iter().map(|it| (it - mean(&values)).powi(2)).collect();
            (mean(&values), mean(&squares) / (seeds - 1) as f64)
        });
        let error = (one + other).sqrt();
        assert!(
            4.0 * error < 0.4 * plain,
            "{measure} of {preset} varies too much to tell: {error}"
        );
        assert!((ours - plain).abs() < 4.0 * error, "{measure} of {preset}: {ours} for {plain}");
    }
}

#[test]
fn each_is_within_its_lines() {
    for (name, most) in [
        ("wolf-sheep", 35),
        ("schelling", 25),
        ("flocking", 30),
        ("vicsek", 20),
        ("wealth", 15),
        ("sugarscape", 35),
        ("civil-violence", 40),
        ("spatial-dilemma", 20),
        ("highway", 20),
        ("slime-mould", 25),
        ("aggregation", 20),
        ("evolution", 15),
        ("culture", 30),
    ] {
        let is_code =
            |it: &&str| !it.is_empty() && !it.starts_with('#') && !it.starts_with("about ");
        assert!(text_of(name).lines().map(str::trim).filter(is_code).count() <= most, "{name}");
    }
}

#[test]
fn wolves_and_sheep_have_the_counts_of_a_plain_program() {
    let small = Pasture { side: 25, regrowth: 20, counts: [60, 40], births: [0.2, 0.1] };
    let large = Pasture { side: 100, regrowth: 10, counts: [1000, 500], births: [0.4, 0.2] };
    for (preset, pasture, steps, seeds) in [("small", &small, 30, 400), ("large", &large, 25, 12)] {
        let plain = |seed| plain::wolves_and_sheep(pasture, steps, seed);
        assert_agree(("wolf-sheep", preset, &["sheep", "wolf", "grass"]), (steps, seeds), plain);
    }
}

#[test]
fn wolves_last_unless_the_grass_is_slow() {
    let last = |regrowth: &str| {
        let wolves =
            |it| value(&after("wolf-sheep", seed(it).set("regrowth", regrowth), 1000), "wolf");
        (0..10).filter(|&it| wolves(it) > 0.0).count()
    };
    assert!(last("20") >= 9 && last("60") <= 1, "{} {}", last("20"), last("60"));
}

#[test]
fn schellings_town_is_as_happy_as_a_plain_programs() {
    for (preset, town, seeds) in
        [("small", [40, 1000, 1, 3], 100), ("large", [100, 8000, 2, 8], 12)]
    {
        for steps in [2, 20] {
            let plain = |seed| vec![plain::schelling(town, steps, seed)];
            assert_agree(("schelling", preset, &["happy"]), (steps, seeds), plain);
        }
    }
}

#[test]
fn birds_align_as_a_plain_programs_do() {
    for (preset, sky, seeds) in
        [("small", (100.0, 200, 5.0), 80), ("large", (150.0, 400, 15.0), 80)]
    {
        let plain = |seed| vec![plain::flocking(sky, 100, seed)];
        assert_agree(("flocking", preset, &["alignment"]), (100, seeds), plain);
    }
}

#[test]
fn vicseks_swarm_aligns_unless_it_is_all_noise() {
    assert!(value(&after("vicsek", seed(1).set("noise", "0"), 1500), "alignment") > 0.95);
    let noisy = course(&mut after("vicsek", seed(1).set("noise", "360"), 0), "alignment", 400);
    // The mean square of the sum of so many random steps is their number.
    let squares: Vec<_> = noisy.iter().map(|it| it * it * 600.0).collect();
    assert!((mean(&squares) - 1.0).abs() < 0.2, "{}", mean(&squares));
}

#[test]
fn a_fair_exchange_keeps_the_total_and_ends_unequal() {
    let mut town = after("wealth", seed(1), 200);
    assert!(course(&mut town, "total", 200).iter().all(|&it| it == 400.0));
    let gini = mean(&course(&mut town, "gini", 1000));
    assert!((gini - 2.0 / 3.0).abs() < 0.03, "{gini}");
}

#[test]
fn on_the_sugarscape_wealth_is_skewed() {
    let mut scape = after("sugarscape", seed(1), 0);
    assert!(value(&scape, "gini") < 0.26);
    let gini = mean(&course(&mut scape, "gini", 800)[200..]);
    assert!((gini - 0.5).abs() < 0.05 && value(&scape, "person") == 250.0, "{gini}");
}

#[test]
fn calm_is_broken_by_outbursts() {
    let rebels = course(&mut after("civil-violence", seed(1), 50), "rebels", 400);
    let calm = rebels.iter().filter(|&&it| it < 20.0).count();
    let outbursts = rebels.windows(2).filter(|it| it[0] < 100.0 && it[1] >= 100.0).count();
    assert!(calm > 240 && outbursts >= 4, "{calm} calm steps, {outbursts} outbursts");
}

#[test]
fn cooperators_settle_at_nowak_and_mays_share() {
    let share = mean(&course(&mut after("spatial-dilemma", seed(1), 200), "share", 300));
    assert!((0.312..0.324).contains(&share), "{share}");
}

#[test]
fn the_highway_has_the_exact_flow() {
    let road = |setup: Setup| setup.set("top_speed", "1").set("dawdle", "50%").set("car", "50%");
    for (size, slack) in [(Size::new(4000, 1), 0.001), (Size::new(100, 50), 0.002)] {
        let flow =
            mean(&course(&mut after("highway", road(seed(1).size(size)), 500), "flow", 1000));
        assert!((flow - 0.14645).abs() < slack, "{flow}");
    }
    let free = seed(1).size(Size::new(1000, 1)).set("dawdle", "0%").set("car", "10%");
    assert_eq!(value(&after("highway", free, 500), "flow"), 0.5);
}

fn all_cells(model: &Automaton) -> Vec<Point> {
    let area = model.area();
    (0..area.bottom()).flat_map(|y| (0..area.right()).map(move |x| Point::new(x, y))).collect()
}

#[test]
fn slime_mould_gathers_into_a_network() {
    // Veins are a small part of the board, hold most of the trail, and hang together.
    let text = text_of("slime-mould")
        + "measure usual = mean(trail)\nmeasure veins = count(trail > usual) / cells\n\
           measure held = sum(trail where trail > usual) / sum(trail)\n\
           measure joined = largest region(trail > usual) / count(trail > usual)\n\
           measure meshes = regions(trail <= usual)";
    let mut mould = super::open_text(&text, seed(1));
    run(&mut mould, 500);
    let found = ["veins", "held", "joined", "meshes"].map(|it| value(&mould, it));
    assert!(found[0] < 0.35 && found[1] > 0.8 && found[2] > 0.9 && found[3] >= 10.0, "{found:?}");
}

#[test]
fn an_aggregate_has_witten_and_sanders_dimension() {
    // The number of cells, and their radius of gyration.
    let size = |model: &Automaton| {
        let cells: Vec<_> =
            all_cells(model).into_iter().filter(|&it| model.cell(it) == 1).collect();
        let variance = |of: fn(&Point) -> i64| {
            let values: Vec<_> = cells.iter().map(|it| of(it) as f64).collect();
            mean(&values.iter().map(|it| it * it).collect::<Vec<_>>()) - mean(&values).powi(2)
        };
        [cells.len() as f64, (variance(|it| it.x) + variance(|it| it.y)).sqrt()]
    };
    let dimension = |it| {
        let mut crystal = after("aggregation", seed(it), 400);
        let young = size(&crystal);
        while !crystal.has_ended() && crystal.generation() < 100_000 {
            run(&mut crystal, 20);
        }
        let grown = size(&crystal);
        (grown[0] / young[0]).ln() / (grown[1] / young[1]).ln()
    };
    let found = mean(&(0..16).into_par_iter().map(dimension).collect::<Vec<_>>());
    assert!((found - 1.71).abs() < 0.07, "{found}");
}

#[test]
fn fitness_ends_up_even_above_two_thirds() {
    let (mut ring, mut all) =
        (after("evolution", seed(1).size(Size::new(300, 1)), 60_000), Vec::new());
    for _ in 0..40 {
        run(&mut ring, 2000);
        all.extend(all_cells(&ring).into_iter().filter_map(|it| ring.number(it, "fitness")));
    }
    let share = |from: f64, to: f64| {
        all.iter().filter(|it| (from..to).contains(it)).count() as f64 / all.len() as f64
    };
    assert!(share(0.0, 0.6) < 0.04, "{}", share(0.0, 0.6));
    // A ring of 300 has its threshold a little lower, and so 0.27 in each tenth where 0.3 is the limit.
    let tenths = [0.7, 0.8, 0.9].map(|from| share(from, from + 0.1));
    assert!(tenths.iter().all(|it| (0.255..0.3).contains(it)), "{tenths:?}");
}

#[test]
fn more_features_leave_fewer_cultures_and_more_traits_leave_more() {
    let regions = |features: &str, traits: &str| {
        let of_a_seed = |it| {
            let setup =
                seed(it).size(Size::new(10, 10)).set("features", features).set("traits", traits);
            let mut land = after("culture", setup, 0);
            while !land.has_ended() && land.generation() < 50_000 {
                run(&mut land, 50);
            }
            assert!(land.has_ended());
            value(&land, "regions")
        };
        mean(&(0..10).into_par_iter().map(of_a_seed).collect::<Vec<_>>())
    };
    // Axelrod's table has 1.0, 3.2 and 20.0 for five features.
    let found = [regions("5", "5"), regions("5", "10"), regions("5", "15"), regions("3", "15")];
    assert!(
        found.is_sorted_by(|a, b| a < b) && found[0] < 2.0 && (10.0..32.0).contains(&found[2]),
        "{found:?}"
    );
}
