//! What every automaton in a registry must do, the examples' included.

use std::sync::atomic::{AtomicU32, Ordering};

use casimulator::{
    Edit, Format, Pattern, Picture, Point, Rect, Registry, Setup, Size, Stop, Value,
};

use crate::common::{Automaton, cells, run};
use crate::{honeycomb, voters};

/// Calls `check` for each named rule and a few models, with a way to make the same board again: a
/// random one, and its cells with the bounds taken away.
fn for_every_automaton(check: impl Fn(&dyn Fn() -> Automaton)) {
    let setup = setup();
    let models = ["life", "meadow", "ising"].map(|name| format!("patterns/models/{name}.model"));
    let models = models.iter().map(String::as_str);
    let named: Vec<_> = with_the_examples().rule_names().collect();
    for rule in named.iter().map(|it| it.as_str()).chain(models) {
        println!("rule {rule}");
        let setup = setup.clone().rule(rule).seed(9);
        let board = |height| setup.clone().size(Size::new(70, height)).random();
        // Triangles and blocks wrap only at even sides.
        let bounded = || board(45).or_else(|_| board(46)).expect(rule).automaton;
        check(&bounded);
        let text = saved(&bounded()).replace(":T70,45", "").replace(":P70,45", "");
        check(&|| {
            setup.open(&Pattern::read(rule, text.as_bytes()).expect(rule)).expect(rule).automaton
        });
    }
}

fn with_the_examples() -> Registry {
    voters::registry().unwrap().with(honeycomb::kind()).unwrap()
}

fn setup() -> Setup {
    Setup::new().registry(with_the_examples())
}

fn saved(automaton: &Automaton) -> String {
    let mut bytes = Vec::new();
    automaton.to_pattern().expect("a pattern").write(&mut bytes, Format::Rle).expect("its text");
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn advancing_a_and_then_b_is_advancing_their_sum() {
    for_every_automaton(|start| {
        let (mut in_parts, mut at_once) = (start(), start());
        [0, 1, 11, 8, 3].into_iter().for_each(|part| run(&mut in_parts, part));
        run(&mut at_once, 23);
        assert_eq!((in_parts.generation(), cells(&in_parts)), (23, cells(&at_once)));
    });
}

#[test]
fn a_snapshot_replays_exactly() {
    for_every_automaton(|start| {
        let mut original = start();
        run(&mut original, 7);
        let snapshot = original.snapshot();
        run(&mut original, 12);
        let mut resumed = snapshot.resume().unwrap();
        assert_eq!((resumed.generation(), resumed.info()), (7, original.info()));
        run(&mut resumed, 12);
        assert_eq!(cells(&resumed), cells(&original));
    });
}

#[test]
fn an_interruption_changes_nothing() {
    for_every_automaton(|start| {
        let (mut interrupted, mut steady) = (start(), start());
        let asked = AtomicU32::new(0);
        let every_other_time = || asked.fetch_add(1, Ordering::Relaxed).is_multiple_of(2);
        interrupted.advance(40, Stop::when(&|| true)).unwrap();
        assert!(interrupted.generation() < 40);
        while interrupted.generation() < 40 {
            interrupted
                .advance(40 - interrupted.generation(), Stop::when(&every_other_time))
                .unwrap();
        }
        run(&mut steady, 40);
        assert_eq!(cells(&interrupted), cells(&steady));
    });
}

#[test]
fn the_census_agrees_with_the_cells() {
    for_every_automaton(|start| {
        let mut automaton = start();
        run(&mut automaton, 5);
        let (cells, census) = (cells(&automaton), automaton.census());
        assert_eq!(census.population(), cells.len() as u128);
        let (live, (rows, columns)): (_, (Vec<_>, Vec<_>)) =
            (automaton.live_area(), cells.keys().copied().unzip());
        let ends =
            |all: Vec<i64>| all.iter().min().copied().zip(all.iter().max().map(|last| last + 1));
        let stated = [(live.top, live.bottom()), (live.left, live.right())]
            .map(|ends| Some(ends).filter(|_| live.width > 0));
        assert_eq!(stated, [ends(rows), ends(columns)]);
        for state in 1..=u8::MAX {
            let shown = cells.values().filter(|&&other| other == state).count();
            // Ground counts also where a creature stands on it.
            let name = automaton.info().states.get(usize::from(state)).map(|it| &it.name);
            let is_on_it = |&&(y, x): &&(i64, i64)| {
                automaton
                    .describe(Point::new(x, y))
                    .iter()
                    .any(|it| it.0 == "on" && Some(&it.1) == name)
            };
            let covered = name.map_or(0, |_| cells.keys().filter(is_on_it).count());
            assert_eq!(census.count(state), (shown + covered) as u128);
        }
    });
}

#[test]
fn a_picture_shows_the_cells_and_loses_none_when_shrunk() {
    for_every_automaton(|start| {
        let mut automaton = start();
        run(&mut automaton, 3);
        for (shrink, left) in [(0, 3), (1, 2), (3, 8), (3, 5), (6, 0)] {
            let mut picture = Picture::new(automaton.info(), Rect::new(left, 0, 64, 64), shrink);
            automaton.draw(&mut picture);
            let area = picture.area();
            let mut expected = vec![0; picture.texels().len()];
            for ((y, x), state) in cells(&automaton) {
                if (0..area.width as i64).contains(&(x - left))
                    && (0..area.height as i64).contains(&y)
                {
                    expected[(y >> shrink) as usize * picture.columns()
                        + ((x - left) >> shrink) as usize] = state;
                }
            }
            for (texel, state) in picture.texels().iter().zip(expected) {
                let shown = &automaton.info().states[usize::from(state)];
                if shrink == 0 {
                    assert_eq!(texel.state, state);
                }
                // Each grain of a material has a shade of its own, and some light the air.
                if shrink == 0 && automaton.info().states.iter().all(|it| !it.is_material) {
                    assert_eq!(texel.colour, shown.colour);
                } else if state != 0 {
                    assert_ne!(texel.colour, automaton.info().states[0].colour);
                }
            }
        }
    });
}

#[test]
fn edits_do_what_they_say_and_a_refused_one_does_nothing() {
    for_every_automaton(|start| {
        let mut automaton = start();
        run(&mut automaton, 2);
        let before = cells(&automaton);
        let states = automaton.info().states.len() as u8;
        assert!(automaton.edit(Edit::Paint(&[Point::new(1, 1)], states)).is_err());
        assert!(automaton.set_from_text("no-such-thing", "1").is_err());
        assert!(automaton.advance(u128::MAX, Stop::NEVER).is_err());
        assert_eq!((automaton.generation(), cells(&automaton)), (2, before));

        automaton.edit(Edit::Clear).unwrap();
        automaton
            .edit(Edit::Paint(&[Point::new(69, 44), Point::new(i64::MIN, i64::MAX)], states - 1))
            .unwrap();
        assert_eq!(
            (automaton.generation(), cells(&automaton)),
            (0, [((44, 69), states - 1)].into())
        );
    });
}

#[test]
fn every_parameter_takes_its_own_value() {
    for_every_automaton(|start| {
        let mut automaton = start();
        let (parameters, before) = (automaton.parameters(), cells(&automaton));
        for parameter in &parameters {
            automaton.set_from_text(&parameter.name, &parameter.value.to_string()).unwrap();
        }
        assert_eq!((automaton.parameters(), cells(&automaton)), (parameters, before));
    });
}

#[test]
fn a_saved_board_opens_as_it_was() {
    for_every_automaton(|start| {
        let mut automaton = start();
        run(&mut automaton, 5);
        let reopened = setup()
            .open(&Pattern::read("saved", saved(&automaton).as_bytes()).unwrap())
            .unwrap()
            .automaton;
        assert_eq!(
            (reopened.info(), reopened.generation(), cells(&reopened)),
            (automaton.info(), 5, cells(&automaton))
        );
    });
}

#[test]
fn every_named_rule_has_a_random_start_that_does_something() {
    for rule in Registry::new().rule_names() {
        let rule = rule.as_str();
        for seed in 1..=3 {
            let mut automaton = Setup::new().rule(rule).seed(seed).random().unwrap().automaton;
            run(&mut automaton, 10);
            let before = cells(&automaton);
            run(&mut automaton, 1);
            assert!(!before.is_empty() && cells(&automaton) != before, "{rule} with seed {seed}");
        }
    }
}

#[test]
fn a_value_that_is_set_reads_back_and_a_world_file_runs_on_with_it() {
    for_every_automaton(|start| {
        let mut automaton = start();
        for (nth, parameter) in automaton.parameters().into_iter().enumerate() {
            let value = match parameter.value {
                Value::Whole(now, range) => Value::Whole(now + 1, range),
                Value::Real(_, range) => Value::Real(range.end() / 3.0, range),
                Value::Choice(_, words) if parameter.name != "preset" => {
                    Value::Choice(words[1].clone(), words)
                }
                _ => continue,
            };
            assert!(automaton.set_value(&parameter.name, &Value::Real(1e9, 0.0..=1e9)).is_err());
            automaton.set_value(&parameter.name, &value).unwrap();
            let now = &automaton.parameters()[nth];
            assert_eq!((&now.value, &now.default), (&value, &parameter.default));
        }
        run(&mut automaton, 3);
        let mut world = Vec::new();
        automaton.to_pattern().unwrap().write(&mut world, Format::World).unwrap();
        let mut reopened =
            setup().open(&Pattern::read("world", &world[..]).unwrap()).unwrap().automaton;
        run(&mut automaton, 5);
        run(&mut reopened, 5);
        // A rule's text also knows the file that it is from.
        let values = |it: &Automaton| {
            let parameters = it.parameters().into_iter();
            parameters.map(|it| [it.value, it.default].map(|it| it.to_string())).collect::<Vec<_>>()
        };
        assert_eq!((values(&reopened), cells(&reopened)), (values(&automaton), cells(&automaton)));
    });
}

#[test]
fn cells_are_read_and_written_in_bulk_as_they_are_one_by_one() {
    for_every_automaton(|start| {
        let mut automaton = start();
        let area = Rect::new(3, 2, 31, 17);
        let one_by_one = |it: &Automaton| -> Vec<_> {
            (2..19)
                .flat_map(|y| (3..34).map(move |x| Point::new(x, y)))
                .map(|at| it.cell(at))
                .collect()
        };
        let mut states = automaton.cells_in(area).unwrap();
        assert_eq!(states, one_by_one(&automaton));
        states.reverse();
        automaton.set_cells(area, &states).unwrap();
        assert_eq!(one_by_one(&automaton), states);
        assert!(automaton.set_cells(area, &states[1..]).is_err());
        run(&mut automaton, 3);
        let whole = automaton.area();
        let places = (whole.top..whole.bottom())
            .flat_map(|y| (whole.left..whole.right()).map(move |x| Point::new(x, y)));
        let plain: Vec<_> = places.map(|at| automaton.cell(at)).collect();
        let mut states = vec![99; plain.len()];
        automaton.read_cells(&mut states).unwrap();
        assert_eq!(states, plain);
    });
}
