//! What each part of the language does.

use super::{drawn, open, try_to_open};
use crate::automata::model::language::FOR_THE_EDITOR;
use crate::base::Point;
use crate::catalog::Setup;
use crate::interface::Edit;

/// The value at the middle of a row with u = 0, 1, 4 and the states a, b, b, between walls.
fn value_of(expression: &str) -> f64 {
    let text = format!(
        "edges walls\nstate a\nstate b\nnumber u = x * x\nnumber r\nr becomes {expression}"
    );
    drawn(&text, "011").after(1).number(1, 0, "r")
}

#[test]
fn arithmetic_has_the_usual_order_and_a_result_for_everything() {
    for (expression, value) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("-2 ^ 2 + 2 ^ 3 ^ 2", 508.0),
        ("-7 mod 3", 2.0),
        ("50% × 4 − 1 ÷ 2", 1.5),
        ("u / 0 + u mod 0 + sqrt(-u) + log(-u) + log(0)", 0.0),
        ("(-u) ^ 0.5 + (u - 1) ^ -1 + (cos(90) = 0)", 1.0),
        ("exp(1000 * u)", 1e30),
        ("1e-20 * u", 0.0),
        ("round(2.5) + floor(-0.5) + abs(-3) + min(5, 4, 6) + max(1, 2)", 11.0),
        ("sin(90) + cos(180) * 3", -2.0),
        ("(1 < 2) + (2 <= 2) + (1 != 1) + (u is not 2 or 3) + (u = 0 or 1)", 4.0),
        ("(1 = 1 or 1 = 2 and 1 = 2) + (not 1 = 2)", 2.0),
        ("x + 10 * width + 100 * height + 1000 * cells + step", 3131.0),
        ("distance(4, 4)", 5.0),
    ] {
        assert_eq!(value_of(expression), value, "{expression}");
    }
}

#[test]
fn beyond_a_wall_nothing_is_counted() {
    for (expression, value) in [
        ("count(a)", 1.0),
        ("count(not b)", 1.0),
        ("sum(u) + mean(u) / 10", 4.2),
        ("highest(-u - 1) + lowest(u + 10)", 9.0),
        ("mean(u where b) + highest(u where u > 9) + mean(u where u > 9)", 4.0),
        ("u of east + u of north", 4.0),
        ("(north is wall) + (east is wall) + (north is a) + (west is not b or wall)", 2.0),
    ] {
        assert_eq!(value_of(expression), value, "{expression}");
    }
}

#[test]
fn each_neighbourhood_has_its_cells() {
    let grown = |neighbours| {
        let text =
            format!("neighbours {neighbours}\nstate a\nstate b\na becomes b if count(b) > 0");
        drawn(&text, "00000/00000/00100/00000/00000").after(1).picture()
    };
    assert_eq!(grown("4"), "00000/00100/01110/00100/00000");
    assert_eq!(grown("6"), "00000/01100/01110/00110/00000");
    assert_eq!(grown("8"), "00000/01110/01110/01110/00000");
    assert_eq!(grown("radius 2"), "01110/11111/11111/11111/01110");
}

#[test]
fn the_first_line_that_applies_wins_and_all_cells_change_at_once() {
    let text =
        "state a\nstate b\nstate c\nb becomes c if x < 9\nb becomes a\nc becomes a\na becomes west";
    assert_eq!(drawn(text, "0100").after(1).picture(), "0210");
    // In random order a change is seen within the same step.
    let text = "size 500 by 1\nstate a\nstate b\nstart b where x mod 10 = 0\na becomes west\n";
    assert_eq!(open(text).after(1).value("b"), 100.0);
    assert!(open(&format!("{text}order random")).after(1).value("b") > 115.0);
}

#[test]
fn chance_is_as_likely_as_it_says_and_each_has_its_own_draw() {
    let run = open("size 200\nstate a\nstate b\nstate c\na becomes b if chance(50%) and chance(20%)\na becomes c if chance(50%)").after(1);
    assert!((run.value("b") - 4000.0).abs() < 200.0 && (run.value("c") - 18_000.0).abs() < 400.0);
}

#[test]
fn each_action_does_what_the_manual_says() {
    // The states are 0 soil, 1 grass, 2 rock, 3 ant and 4 egg.
    for (turn, before, after) in [
        ("wander", "230", "203"),
        ("wander", "234", "234"),
        ("wander to grass", "031", "003"),
        ("eat egg", "034", "003"),
        ("face east, go forward, go forward, go forward", "3002", "0032"),
        ("face north, turn left, forward", "030", "300"),
        ("face west, turn around, go forward, leave a child", "030", "033"),
        ("leave an egg", "230", "234"),
        ("climb x", "030", "003"),
        ("descend x", "030", "300"),
        ("climb -abs(x - 1)", "030", "030"),
        ("chase egg", "4030004", "4300004"),
        ("chase grass within 2", "03001", "03001"),
        ("chase grass within 3", "03001", "00301"),
        ("flee egg", "00304", "03004"),
        ("if not flee from egg: die", "2304", "2004"),
        ("jump", "3220", "0223"),
        ("ground becomes grass, die, leave an egg", "030", "010"),
        ("become egg, wander", "030", "040"),
        ("if not eat egg or wander: die", "232", "202"),
        ("face east\n  if ahead is grass and behind is rock and left is wall: die", "231", "201"),
        ("wander\n  die if moved", "30", "00"),
        ("(wander)", "230", "203"),
        ("(wander, become egg) if on soil", "230", "204"),
        ("if on soil: (wander), ((die if moved))", "230", "200"),
        ("if (wander) and x = 2: die", "230", "200"),
        ("if not (eat egg or (wander)): die", "232", "202"),
        ("if (x = 0 or wander) and not not moved: die", "230", "200"),
        ("die if (not (wander to grass))", "030", "000"),
        ("climb x > 1", "030", "003"),
        ("if on grass:\n    die\n  else if on soil:\n    become egg\n  else: die", "3", "4"),
    ] {
        let text = format!(
            "neighbours 4\nedges walls\nstate soil\nstate grass\nstate rock solid\ncreature ant\n  {turn}\ncreature egg"
        );
        assert_eq!(drawn(&text, before).after(1).picture(), after, "{turn}");
    }
}

#[test]
fn a_newborn_waits_and_has_its_parents_numbers() {
    let text = "neighbours 4\nedges walls\ncreature a\n has n = 5\n has m = 1\n n += 1, face east, go forward, leave a b with m = n * 2\ncreature b\n has n\n has m\n has own = 9\n n += 100";
    let run = drawn(text, "100").after(1);
    assert_eq!(["n", "m", "own"].map(|name| run.number(0, 0, name)), [6.0, 12.0, 9.0]);
    assert_eq!((run.number(1, 0, "m"), run.0.number(Point::new(1, 0), "own")), (1.0, None));
    assert_eq!(run.after(1).number(0, 0, "n"), 106.0);
}

#[test]
fn a_start_has_exact_shares_and_keeps_creatures_off_what_is_solid() {
    let text = "size 20\nstate soil\nstate rock solid start 50%\ncreature ant start 30\ncreature bee start 25%\n has age\n start age = 3 where x < 20\nmeasure stuck = count(rock and not soil and (ant or bee))\nmeasure ages = mean(age)";
    let run = open(text);
    assert_eq!(
        ["rock", "soil", "ant", "bee", "stuck", "ages"].map(|it| run.value(it)),
        [200.0, 200.0, 30.0, 100.0, 0.0, 3.0]
    );
    let error = try_to_open(text, Setup::new().set("bee", "99%")).err().unwrap();
    assert_eq!(error.to_string(), "a start with 30 ant and 99% bee does not fit in 400 cells");

    let places = "size 5 by 4\nstate a\nstate b\nstate c\nstart b at the edge\nstart a at the top edge\nstart c at the middle\nstart c at (1, 1)";
    assert_eq!(open(places).picture(), "00000/12001/10201/11111");
}

#[test]
fn a_rule_sees_a_measure_as_it_was_before_the_step() {
    let text =
        "state a\nstate b\nmeasure share = b / cells\na becomes b if share < 50% and west is b";
    assert_eq!(drawn(text, "100000").after(9).picture(), "111000");
}

#[test]
fn sliders_presets_and_counts_can_be_set() {
    let mut run = open(
        "size 10\nslider p = 7% from 0% to 50%\nslider n = 2 from 0 to 9\npreset big: p = 50%, n = 9\nstate a\nstate b start 5\ncreature c",
    );
    assert_eq!(["p", "preset"].map(|it| run.parameter(it)), ["0.07", "custom"]);
    run.0.set_from_text("preset", "BIG").unwrap();
    assert_eq!(["p", "n", "preset"].map(|it| run.parameter(it)), ["0.5", "9", "big"]);
    run.0.set_from_text("p", "7 %").unwrap();
    assert_eq!(run.parameter("p"), "0.07");
    for (name, value, message) in [
        ("p", "7", "p must be a share from 0% to 50%, not \"7\""),
        ("n", "2.5", "n must be a whole number from 0 to 9, not \"2.5\""),
        ("rule", "life", "a model's rule is its text: open another file for another"),
    ] {
        assert_eq!(run.0.set_from_text(name, value).unwrap_err().to_string(), message);
    }
    for (state, count) in [(1, 60), (2, 100), (1, 3), (2, 1)] {
        run.0.edit(Edit::SetCount(state, count)).unwrap();
        assert_eq!(run.0.census().count(state), count.into());
    }
    assert!(
        run.0.edit(Edit::SetCount(2, 101)).is_err()
            && run.0.edit(Edit::SetNumber(&[], "u", 1.0)).is_err()
    );
}

#[test]
fn a_models_own_names_outrank_the_words_of_the_language() {
    let text = "state empty\nstate left\nstate wall\nslider x = 2 from 0 to 9\nnumber count\ncreature speed\n has turn = 1\n turn += x, turn left\ncount becomes count + count(left)\nleft becomes wall if west is empty";
    let run = drawn(text, "01030").after(1);
    assert_eq!(
        (run.picture().as_str(), run.number(3, 0, "turn"), run.number(0, 0, "count")),
        ("02030", 3.0, 1.0)
    );
}

#[test]
fn chosen_values_are_written_into_the_text_and_read_back_the_same() {
    let text = "Slider Äb = -1.5 from -2 to 9 # é\r\nslider p=1% from 0% to 9%\nslider n = 1 from 0 to 9\nstate a\nstate b start 5 red\ncreature c start 1%";
    let mut run = open(text);
    assert_eq!((FOR_THE_EDITOR.to_save)(text, &*run.0, None), text);
    for (name, value) in [("äb", "2"), ("p", "7%"), ("n", "3"), ("b", "2.5%"), ("c", "9")] {
        run.0.set_from_text(name, value).unwrap();
    }
    assert_eq!(
        (FOR_THE_EDITOR.to_save)(text, &*run.0, None),
        "Slider Äb = 2.0 from -2 to 9 # é\r\nslider p=7% from 0% to 9%\nslider n = 3 from 0 to 9\nstate a\nstate b start 2.5% red\ncreature c start 9"
    );
}

#[test]
fn a_saved_text_has_shares_that_fit_and_the_chosen_edges() {
    for edges in ["", "edges wrap"] {
        let text = format!("size 10\n{edges}\nstate a\nstate b start 10%\nstate c start 10%");
        let mut run = open(&text);
        for (name, value) in [("b", "90%"), ("c", "60%"), ("edges", "walls")] {
            run.0.set_from_text(name, value).unwrap();
        }
        let saved = open(&(FOR_THE_EDITOR.to_save)(&text, &*run.0, None));
        assert_eq!(["b", "c"].map(|it| saved.value(it)), [60.0, 40.0], "{text}");
        assert_eq!(saved.parameter("edges"), "walls", "{text}");
    }
}

#[test]
fn a_condition_is_a_value_wherever_one_is_stored() {
    for (turn, value) in [
        ("a = 3 > 2", 1.0),
        ("a = not on soil", 0.0),
        ("a += a = 5 and x < 9", 6.0),
        ("a -= x > 9 and y > 9 or a is 4 or 5", 4.0),
        ("a = a > 9 if on soil", 0.0),
        ("if on soil: a = a > 1, a += 1", 2.0),
        ("leave a child with a = a > 1 and x < 9 and b = 2, die", 1.0),
    ] {
        let text = format!(
            "size 9\nstate soil\ncreature cow start 1\n has a = 5\n has b\n {turn}\nmeasure all = sum(a)"
        );
        assert_eq!(open(&text).after(1).value("all"), value, "{turn}");
    }
}

#[test]
fn a_name_can_be_in_any_script() {
    for name in [
        "मिट्टी",
        "பச்சை",
        "ไม้",
        "ផ្កា",
        "မြက်",
        "ಹುಲ್ಲು",
        "ශ්\u{200d}රී",
        "گل\u{200c}ها",
        "עֵץ",
        "か\u{3099}",
    ] {
        let text = format!("size 9\nstate a\nstate {name} start 9\nmeasure twice = 2 * {name}");
        assert_eq!([name, "twice"].map(|it| open(&text).value(it)), [9.0, 18.0]);
    }
    for (whole, in_parts) in [("pré", "pre\u{301}"), ("पे\u{95c}", "पेड\u{93c}")] {
        let text = format!("size 9\nstate a\nstate {whole}\na becomes {in_parts}");
        assert_eq!(open(&text).after(1).value(whole), 81.0);
    }
}

#[test]
fn a_model_that_needs_a_board_names_the_line_that_says_why() {
    for (lines, reason) in [
        ("a becomes b if chance(1%)\ncreature c", "line 4 uses chance"),
        ("a becomes neighbour", "line 4 uses chance"),
        ("\ncreature c\nnumber n", "line 5 has a creature"),
        ("number n", "line 4 gives the cells a number"),
        ("order random", "line 4 changes the cells in a random order"),
        ("a becomes b if count(b within 2) = 1", "line 4 looks further than the adjacent cells"),
        ("neighbours radius 2", "line 4 looks further than the adjacent cells"),
        ("a becomes b if step = 3", "line 4 uses a place, the board's size, the step or a measure"),
        ("a becomes b if count(b) = 3\na becomes b if count(b) < 2", "line 5 fills empty space"),
    ] {
        let text = format!("state a\nstate b\nb becomes a if count(b) > 3\n{lines}");
        let error = try_to_open(&text, Setup::new().unbounded()).err().unwrap().to_string();
        assert!(error.ends_with(&format!("has walls, because {reason}")), "{error}");
    }
}
