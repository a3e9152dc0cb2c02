//! A new text for a running model.

use super::generator::Generator;
use super::{drawn, open, try_to_open};
use crate::base::{Extent, Point, Size};
use crate::catalog::Setup;
use crate::interface::Edit;

const TEXT: &str =
    "state soil\nstate grass\nstate rock\nnumber wet = x\ncreature ant\n has age = 4\n";

#[test]
fn cells_and_numbers_follow_their_names_or_else_their_places() {
    let mut run = drawn(TEXT, "0123");
    run.revise("number new = 9\nnumber wet\nstate soil\nstate rock\nstate sea\nstate grass\ncreature bee\ncreature ant\n has legs = 6\n has age").unwrap();
    assert_eq!(run.picture(), "0315");
    assert_eq!(["wet", "new", "age", "legs"].map(|it| run.number(3, 0, it)), [3.0, 9.0, 4.0, 6.0]);

    let mut run = drawn(TEXT, "0123");
    run.revise("state soil\nstate lawn\nnumber damp\ncreature emmet\n has years").unwrap();
    assert_eq!(
        (run.picture().as_str(), run.number(3, 0, "damp"), run.number(3, 0, "years")),
        ("0102", 3.0, 4.0)
    );
}

#[test]
fn a_mistake_changes_nothing() {
    let mut run = drawn(TEXT, "0123");
    let before = run.world();
    assert!(run.revise("state soil\nsoil becomes").is_err());
    assert_eq!(run.world(), before);
}

#[test]
fn a_chosen_value_stays_until_the_text_gives_another() {
    let text = |default| {
        format!("size 10\nslider k = {default} from 0 to 9\nstate a\nstate b start {default}\n")
    };
    let mut run = open(&text(1)).after(1);
    ["k", "b"].into_iter().for_each(|name| run.0.set_from_text(name, "5").unwrap());
    run.revise(&(text(1) + "state c start 20%")).unwrap();
    assert_eq!(
        (run.parameter("k"), run.parameter("b"), run.value("b"), run.value("c")),
        ("5".into(), "5".into(), 1.0, 20.0)
    );
    run.revise(&text(3)).unwrap();
    assert_eq!(
        (run.parameter("k"), run.parameter("b"), run.value("b")),
        ("3".into(), "3".into(), 3.0)
    );
}

#[test]
fn only_a_start_that_has_not_run_is_made_anew() {
    let [old, new] = [
        "size 9\nstate a\nstate b start 9",
        "size 6\nstate a\nstate b start 50%\ncreature c start 2",
    ];
    let (mut fresh, mut used) = (open(old), open(old).after(1));
    [&mut fresh, &mut used].into_iter().for_each(|run| run.revise(new).unwrap());
    assert_eq!(fresh.world(), open(new).world());
    assert_eq!((used.0.info().extent.size(), used.0.generation()), (Some(Size::square(9)), 1));
}

#[test]
fn a_model_that_gains_chance_moves_from_the_plane_to_a_board() {
    let text = "size 10\nstate a\nstate b start 50%\n";
    let mut run = try_to_open(text, Setup::new().seed(1).unbounded()).unwrap().after(1);
    let population = run.0.census().population();
    run.revise(&format!("{text}state c")).unwrap();
    assert_eq!((run.0.info().extent, run.0.census().population()), (Extent::Plane, population));
    run.revise(&format!("{text}b becomes a if chance(1%)")).unwrap();
    assert_eq!(
        (run.0.info().extent.size(), run.0.census().population()),
        (Some(Size::square(110)), population)
    );
}

#[test]
fn any_model_can_follow_any_other() {
    let mut run =
        try_to_open(&Generator::model(0, true), Setup::new().seed(1).size(Size::new(9, 7)))
            .unwrap();
    for seed in 0..200 {
        run = run.after(1);
        run.revise(&Generator::model(seed, seed % 5 < 2)).unwrap();
        assert_eq!(run.0.generation(), u128::from(seed) + 1);
    }
}

#[test]
fn a_state_that_is_deleted_and_typed_again_gets_its_cells_back() {
    let mut run = drawn("state soil\nstate grass\nstate rock", "0212");
    for (ending, picture) in [("", "0010"), ("state r", "0010"), ("state rock", "0212")] {
        run.revise(&format!("state soil\nstate grass\n{ending}\nnumber n")).unwrap();
        assert_eq!(run.picture(), picture);
    }
}

#[test]
fn creatures_that_are_cut_and_put_back_return_with_their_numbers() {
    let mut run = drawn(TEXT, "0313");
    run.0.edit(Edit::SetNumber(&[Point::new(3, 0)], "age", 9.0)).unwrap();
    run.revise(&TEXT.replace("creature ant\n has age = 4\n", "")).unwrap();
    assert_eq!(run.picture(), "0010");
    run.revise(TEXT).unwrap();
    assert_eq!(run.picture(), "0313");
    assert_eq!([1, 3].map(|x| run.number(x, 0, "age")), [4.0, 9.0]);
}
