use std::cell::Cell;

use web_time::Instant;

use super::*;
use crate::base::random::Random;
use crate::experiments::transitions::{holds, moved};

fn described(
    period: u32,
    (x, y): (i64, i64),
    (width, height): (u64, u64),
    symmetry: &str,
) -> Description {
    let area = Rect::new(-3, 7, width, height);
    Description {
        period,
        displacement: Point::new(x, y),
        area,
        symmetry: symmetry.parse().unwrap(),
    }
}

fn subject(rle: &str) -> Subject {
    Subject { cells: Pattern::read("", rle.as_bytes()).unwrap().cells, generation: 0 }
}

fn hunt(rule: &str, goal: Goal) -> Hunt {
    Hunt::new(rule, goal, &Setup::new()).unwrap()
}

fn finds(hunt: &Hunt) -> Vec<Pattern> {
    hunt.run(&|_| {}, &Progress::new()).unwrap()
}

/// Every way to fill a box that respects the fixed cells.
fn every_filling(area: Rect, fixed: &[(Point, bool)]) -> impl Iterator<Item = Vec<Point>> {
    let filling = move |bits: u32| {
        Vec::from_iter((0..).zip(area.cells()).filter(|it| bits >> it.0 & 1 == 1).map(|it| it.1))
    };
    (0..1 << (area.width * area.height))
        .map(filling)
        .filter(|cells| fixed.iter().all(|it| holds(cells, it.0) == it.1))
}

fn some_fixed_cells(area: Rect, random: &mut Random) -> Vec<(Point, bool)> {
    let share = [0, 0, 2, 10][random.below(4)];
    let chosen = Vec::from_iter(area.cells().filter(|_| random.below(10) < share));
    chosen.into_iter().map(|at| (at, random.below(2) == 0)).collect()
}

/// Rules with many small oscillators and ships. Some have B0, hexagons, or no symmetry at all.
const RULES: [&str; 9] = [
    "B3/S23",
    "B2/S",
    "B2ae3/S1e2",
    "B2/S34H",
    "B013/S2",
    "B024/S013",
    "B2/S013V",
    "B2-a/S12",
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ",
];

const MOTIONS: [(u32, (i64, i64)); 12] = [
    (1, (0, 0)),
    (1, (0, 0)),
    (2, (0, 0)),
    (2, (0, 0)),
    (2, (0, 0)),
    (4, (0, 0)),
    (1, (1, 0)),
    (1, (0, -1)),
    (2, (1, -1)),
    (2, (-2, 0)),
    (3, (0, 1)),
    (4, (-1, 1)),
];

#[test]
fn a_description_has_a_find_exactly_if_some_filling_of_its_box_fits_it() {
    let (mut random, mut answers) = (Random::new(3), [0; 2]);
    for rule in RULES.into_iter().cycle().take(420) {
        let (period, moves) = MOTIONS[random.below(MOTIONS.len())];
        let size = [(3, 3), (3, 3), (4, 3), (2, 5), (3, 4), (4, 2)][random.below(6)];
        let description =
            described(period, moves, size, Symmetry::ALL[random.below(30).saturating_sub(20)].name);
        let Ok(mut hunt) = Hunt::new(rule, Goal::Periodic(description), &Setup::new()) else {
            continue;
        };
        let Description { area, symmetry, .. } = description;
        hunt.fixed = some_fixed_cells(area, &mut random);
        let is_symmetric = |cells: &[Point]| {
            let mut images =
                cells.iter().flat_map(|at| symmetry.images(at.minus(area.corner()), area));
            images.all(|at| holds(cells, at.plus(area.corner())))
        };
        let fits = |cells: &Vec<Point>| {
            let phases = (0..period.into()).scan(cells.clone(), |cells, generation| {
                *cells = hunt.rule.transitions_at(generation).step(cells);
                Some(cells.clone())
            });
            let shift =
                |(nth, it): (usize, Vec<Point>)| is_symmetric(&it) || nth + 1 == period as usize;
            is_symmetric(cells)
                && description.describes(cells, &hunt.rule)
                && phases.enumerate().all(shift)
        };
        let exists = every_filling(area, &hunt.fixed).any(|cells| fits(&cells));
        assert_eq!(
            finds(&hunt).len(),
            usize::from(exists),
            "{rule} {description:?} {:?}",
            hunt.fixed
        );
        answers[usize::from(exists)] += 1;
    }
    assert!(answers.iter().all(|&count| count >= 20), "{answers:?}");
}

#[test]
fn the_small_ship_of_a_third_of_the_speed_of_light_is_found_in_each_direction() {
    for (moves, size) in
        [((0, 1), (16, 5)), ((0, -1), (16, 5)), ((1, 0), (5, 16)), ((-1, 0), (5, 16))]
    {
        let [ship] = &finds(&hunt("life", Goal::Periodic(described(3, moves, size, "C1"))))[..]
        else {
            panic!()
        };
        assert_eq!((ship.population(), ship.name()), (25, Some("c/3 orthogonal spaceship")));
    }
}

#[test]
fn a_fast_ship_is_not_taken_for_one_of_a_shorter_period() {
    let rule =
        "MAPEHhgbwMLAKEs5uuQLCQNBFfg1IREbDiioYk2QQgcIQ5ClkCAVbxhEGJKMKRoeUFQLE1Qg4KAADAwEkCSiIRdgA";
    let wanted = described(6, (-6, 0), (7, 5), "none");
    assert_eq!(finds(&hunt(rule, Goal::Periodic(wanted))).len(), 1);
}

#[test]
fn an_easy_find_in_a_roomy_box_is_a_small_one() {
    for (period, side, symmetry) in [(1, 64, "none"), (2, 32, "none"), (3, 31, "full")] {
        let wanted = described(period, (0, 0), (side, side), symmetry);
        let found = finds(&hunt("B3/S23", Goal::Periodic(wanted)))[0].cells.bounding_box();
        assert!(found.width.max(found.height) <= 15, "{found:?}");
    }
}

#[test]
fn of_several_ships_side_by_side_one_is_the_find() {
    let hunt = hunt("B34/S34", Goal::Periodic(described(3, (0, -1), (16, 5), "none")));
    assert_eq!(finds(&hunt)[0].population(), 8);
}

#[test]
fn fixed_cells_are_kept_and_earlier_finds_are_passed_over() {
    let mut hunt = hunt("LifeHistory", Goal::Periodic(described(1, (0, 0), (3, 3), "none")));
    hunt.fixed = vec![(Point::new(-2, 8), false)];
    while let [find] = &finds(&hunt)[..] {
        hunt.known.push(find.clone());
    }
    let mut names = Vec::from_iter(hunt.known.iter().filter_map(Pattern::name));
    names.sort_unstable();
    assert_eq!(names, ["boat", "ship", "tub"]);
    assert_eq!(
        hunt.verdict_of_none(),
        "There is no other still life in a box of 3x3 under B3/S23 with these fixed cells."
    );
    hunt.fixed.push((Point::new(50, 0), true));
    assert!(
        hunt.run(&|_| {}, &Progress::new()).unwrap_err().to_string().contains("outside the box")
    );
}

#[test]
fn a_pattern_has_a_parent_exactly_if_some_filling_of_the_box_turns_into_it() {
    let (mut random, mut answers) = (Random::new(5), [0; 2]);
    for (nth, rule) in RULES.into_iter().cycle().take(90).enumerate() {
        let (small, margin) = [(Rect::new(0, 0, 4, 3), 0), (Rect::new(0, 0, 2, 1), 1)][nth % 2];
        let cells =
            Vec::from_iter(small.cells().filter(|at| at.x + at.y == 0 || random.below(2) == 0));
        let generation = random.below(3) as Generation;
        let child =
            Subject { cells: Cells::of_list(cells.iter().map(|&at| (at, 1))).unwrap(), generation };
        let mut hunt = hunt(rule, Goal::Parent(child, margin));
        hunt.fixed = some_fixed_cells(hunt.area().unwrap(), &mut random);
        let before = hunt.rule.transitions_at(generation + 1);
        let exists =
            every_filling(hunt.area().unwrap(), &hunt.fixed).any(|it| before.step(&it) == cells);
        assert_eq!(finds(&hunt).len(), usize::from(exists), "{rule} {cells:?}");
        answers[usize::from(exists)] += 1;
    }
    assert!(answers.iter().all(|&count| count >= 10), "{answers:?}");
}

#[test]
fn a_rules_table_steps_as_its_board_does() {
    let mut random = Random::new(7);
    for (rule, generation) in RULES.into_iter().zip([0, 1].into_iter().cycle()) {
        let rule = TwoStateRule::new(rule, &Setup::new()).unwrap();
        let soup =
            Vec::from_iter(Rect::new(-9, -9, 20, 20).cells().filter(|_| random.below(2) == 0));
        let stepped = (generation..generation + 5)
            .fold(soup.clone(), |cells, at| rule.transitions_at(at).step(&cells));
        assert_eq!(
            rule.run(&rule.pattern(&soup, generation).unwrap(), 5).unwrap(),
            stepped,
            "{}",
            rule.name
        );
    }
}

#[test]
fn the_eater_is_the_smallest_catalyst_that_leaves_nothing_of_a_glider() {
    let hunt = hunt("life", Goal::Catalysts(subject("bo$2bo$3o!"), 12));
    let (all, glider) = (finds(&hunt), subject("bo$2bo$3o!").live_cells());
    assert_eq!((all[0].name(), all[0].apgcode.as_deref()), (Some("Eater"), Some("xs7_178c")));
    let own =
        Vec::from_iter(live_cells(&all[0].cells).into_iter().filter(|&at| !holds(&glider, at)));
    assert_eq!(hunt.rule.run(&all[0], 200).unwrap(), own);
    // The same meal further along the lane is listed once, and its mirror image once.
    assert_eq!(
        all.iter()
            .filter(|it| it.name() == Some("Eater") && it.notes.comments.starts_with("Eats"))
            .count(),
        2
    );
    assert!(
        all.iter().all(|it| !holds(
            &hunt.rule.run(it, 200).unwrap(),
            moved(&glider, Point::new(50, 50))[0]
        ))
    );

    let progress = Progress::new();
    let mut work = std::pin::pin!(hunt.run_in_slices(&|_| {}, &progress));
    let sliced = std::iter::repeat_with(|| slices::take_a_slice(work.as_mut(), Instant::now()))
        .flatten()
        .next();
    let notes = |finds: &[Pattern]| {
        Vec::from_iter(finds.iter().map(|it| (it.notes.clone(), live_cells(&it.cells))))
    };
    assert_eq!(notes(&sliced.unwrap().unwrap()), notes(&all));
}

#[test]
fn a_hunt_that_is_stopped_has_shown_its_cells_and_does_not_say_that_there_is_none() {
    let soup =
        Setup::new().size(crate::base::Size::square(50)).density(0.6).seed(1).random().unwrap();
    let soup = Subject { cells: soup.automaton.to_pattern().unwrap().cells, generation: 0 };
    for goal in [Goal::Periodic(described(19, (0, 0), (30, 30), "C1")), Goal::Parent(soup, 2)] {
        let (progress, looks) = (Progress::new(), Cell::new(0));
        let watcher = |partial: Partial| {
            looks.set(
                looks.get() + usize::from(!partial.alive.is_empty() && !partial.open.is_empty()),
            );
            if looks.get() == 2 {
                progress.cancel();
            }
        };
        assert!(
            hunt("life", goal)
                .run(&watcher, &progress)
                .unwrap_err()
                .to_string()
                .contains("stopped")
        );
    }
}

#[test]
fn what_cannot_be_hunted_is_refused_with_its_reason() {
    let periodic =
        |period, moves, size, symmetry| Goal::Periodic(described(period, moves, size, symmetry));
    for (rule, goal, cause) in [
        ("life", periodic(3, (0, 0), (129, 2), "C1"), "too large"),
        ("life", periodic(u32::MAX, (0, 0), (u64::MAX, u64::MAX), "C1"), "too large"),
        ("life", periodic(9, (0, 0), (64, 64), "C1"), "too large"),
        ("life", periodic(3, (i64::MIN, 0), (9, 9), "C1"), "faster"),
        ("life", periodic(3, (0, 1), (9, 9), "D2-"), "can move"),
        ("life", periodic(3, (0, 0), (9, 8), "C4"), "square"),
        ("B03/S23", periodic(3, (0, 0), (9, 8), "C1"), "even"),
        ("B3/S23:T9,9", periodic(1, (0, 0), (4, 4), "C1"), "bounds"),
        ("B2/S/3", periodic(1, (0, 0), (4, 4), "C1"), "two states"),
        ("garden", periodic(1, (0, 0), (4, 4), "C1"), "two states"),
        ("life", Goal::Parent(subject("3o!"), u32::MAX), "too large"),
        ("life", Goal::Catalysts(subject("x = 1, y = 1\n!"), 9), "no live cells"),
        ("life", Goal::Catalysts(subject("3o!"), 301), "at most 300"),
    ] {
        let error = Hunt::new(rule, goal, &Setup::new()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
