//! Exact shares on every engine, and numbers that start as the text says on cells that are given.

use super::{Run, drawn, try_to_open};
use crate::base::{Point, Size};
use crate::catalog::Setup;
use crate::interface::{Edit, Pattern};

const HEAT: &str =
    "slider warm = 100 from 0 to 200\nstate soil\nstate fire\nnumber heat = warm / 100
start heat = warm where fire\nstart fire at the edge
creature ant\n has load = warm\n has age\n start age = 9\nstart load = load + heat where ant
measure warmth = sum(heat where fire)\nmeasure loads = sum(load)\nmeasure ages = sum(age)";

/// Opens the model on given cells: three fires and an ant.
fn over_cells(text: &str, setup: Setup) -> Run {
    let cells = Pattern::read("cells", &b"x = 4, y = 1\n3AB!"[..]).unwrap();
    Run(super::under(text, setup).open(&cells).unwrap().automaton)
}

#[test]
fn a_share_is_exact_on_lifes_engines_too() {
    let text = "state dead\nstate alive start 30%\nalive becomes dead if count(alive) > 3";
    for seed in 0..6 {
        let setup = Setup::new().seed(seed);
        for (setup, count) in [
            (setup.clone().size(Size::square(100)), 3000.0),
            (setup.clone().size(Size::new(9000, 10)).set("alive", "0.01%"), 9.0),
            (setup.clone().size(Size::square(7)).set("alive", "100%"), 49.0),
            (setup.clone().size(Size::square(50)).set("edges", "walls").density(0.5), 1250.0),
            (setup.unbounded(), 6750.0),
        ] {
            let run = try_to_open(text, setup).unwrap();
            assert!(run.0.info().runs_as.is_some());
            assert_eq!(run.value("alive"), count);
        }
    }
}

#[test]
fn given_cells_get_the_numbers_of_the_start_lines_and_keep_their_states() {
    let names = ["fire", "warmth", "loads", "ages"];
    let run = over_cells(HEAT, Setup::new());
    assert_eq!(names.map(|it| run.value(it)), [3.0, 300.0, 101.0, 0.0]);
    let run = over_cells(HEAT, Setup::new().set("warm", "200"));
    assert_eq!(names.map(|it| run.value(it)), [3.0, 600.0, 202.0, 0.0]);
}

#[test]
fn a_slider_leaves_the_numbers_alone_once_they_have_run_or_been_edited_or_saved() {
    let mut edited = over_cells(HEAT, Setup::new());
    edited.0.edit(Edit::SetNumber(&[Point::new(0, 0)], "heat", 5.0)).unwrap();
    let saved = Pattern::read("saved", edited.world().as_bytes()).unwrap();
    let saved = Run(Setup::new().open(&saved).unwrap().automaton);
    for mut run in [over_cells(HEAT, Setup::new()).after(1), edited, saved] {
        run.0.set_from_text("warm", "7").unwrap();
        assert_eq!(run.value("warmth"), 300.0);
    }
}

#[test]
fn a_world_at_another_size_starts_its_numbers_anew_and_clear_leaves_first_values() {
    let saved = Pattern::read("saved", over_cells(HEAT, Setup::new()).world().as_bytes()).unwrap();
    let mut run = Run(Setup::new().size(Size::square(200)).open(&saved).unwrap().automaton);
    assert_eq!(run.value("warmth"), 300.0);
    run.revise("state soil\nnumber heat = 2\nstart heat = 9 at (0, 0)").unwrap();
    assert_eq!(run.number(0, 0, "heat"), 9.0);
    run.0.edit(Edit::Clear).unwrap();
    assert_eq!(run.number(0, 0, "heat"), 2.0);
}

#[test]
fn a_number_that_a_new_text_adds_starts_as_that_says() {
    let plain = "state soil\nstate fire\n";
    let heated =
        format!("{plain}number heat\nstart heat = 100 where fire\nmeasure warmth = sum(heat)");
    let mut on_the_plane = try_to_open(plain, Setup::new().unbounded()).unwrap();
    on_the_plane.0.edit(Edit::Paint(&[Point::new(-5, 0), Point::new(9, 9)], 1)).unwrap();
    let measured = drawn(&format!("{plain}measure m = fire"), "110/000/000");
    for mut run in [drawn(plain, "110/000/000"), measured, on_the_plane] {
        run.revise(&heated).unwrap();
        assert_eq!(run.value("warmth"), 200.0);
        run.revise(&heated.replace("100", "7")).unwrap();
        assert_eq!(run.value("warmth"), 200.0);
    }
}
