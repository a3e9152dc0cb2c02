//! Lines that could run but would not do what they seem to, and their look-alikes that are right.

use super::mistakes::mistake_in;

const HEAD: &str = "slider k = 1.0 from 0 to 9\nstate soil\nnumber u\nnumber v
creature hare\n  has fat = 7\ncreature fox\n  has fat\n";

/// The mistake is to be in the last line of each text.
#[track_caller]
fn assert_refused(cause: &str, texts: &[&str]) {
    for text in texts.iter().map(|lines| format!("{HEAD}{lines}")) {
        let (mistake, line) = (mistake_in(&text), format!("line {}: ", text.lines().count()));
        assert!(mistake.contains(&line) && mistake.contains(cause), "{mistake}\n{text}");
    }
}

#[track_caller]
fn assert_accepted(texts: &[&str]) {
    for lines in texts {
        assert_eq!(mistake_in(&format!("{HEAD}{lines}")), "", "{lines}");
    }
}

#[test]
fn a_word_after_a_hash_is_no_comment_where_a_colour_can_stand() {
    assert_refused(
        "\"#red\" is no colour: write red with no #",
        &[
            "state b #red start 50%",
            "state b start 5% solid #red",
            "state b dark #red",
            "creature c ant #red",
            "number w shown in #red",
            "number w shown from 0 to 1 in black, #red",
        ],
    );
    assert_refused(
        "is no colour",
        &["state b #gold", "state b #ff88oo", "state b #f0", "state b #Gray"],
    );
    assert_accepted(&[
        "state b # red",
        "state b red #tall",
        "number w #warmth",
        "#red",
        "state b #",
    ]);
}

#[test]
fn no_block_depends_on_the_width_of_a_tab() {
    assert_refused(
        "depends on the width of a tab",
        &[
            "creature c\n    if on soil:\n        wander\n\tdie",
            "creature c\n  if on soil:\n    wander\n\tdie",
            "creature c\n\tif on soil:\n        die",
            "creature c\n    if on soil:\n\tdie",
            "creature c\n\tif on soil:\n\t\twander\n    else: die",
            "    creature c\n\twander",
        ],
    );
    assert_accepted(&[
        "creature c\n\tif on soil:\n\t\twander\n\tdie",
        "creature c\n\tif on soil:\n\t  wander\n\tdie",
        "creature c\n    wander\n\tdie",
        "creature c\n\tif on soil:\n\t\twander\n  # a note\n\t\tdie",
    ]);
}

#[test]
fn a_decimal_comma_is_named_wherever_a_number_stands() {
    assert_refused(
        "as 0.5",
        &[
            "measure m = max(0,5, 0,7)",
            "measure m = max(0,5,0,7)",
            "u becomes min(u, 0,5)",
            "u becomes min(u,0,5)",
            "u becomes max(0,5 * u, v)",
            "u becomes random(0,5, 1)",
            "u becomes distance(0,5, 2)",
            "u becomes max(1, abs(0,5))",
            "u becomes 1 if 0,5 < v",
            "start u = 1 at (0,5, 2)",
            "slider s = 0 from 0 to 0,5",
            "preset p: k = 0,5",
            "number w = 0,5",
            "number w shown from 0 to 0,5",
            "state b start 0,5%",
            "speed 0,5",
            "  fat -= 0,5, wander",
        ],
    );
    assert_refused("as 2.5%", &["u becomes 1 if chance(2,5%)"]);
    assert_refused("as 0.05", &["u becomes random(0,05)"]);
    assert_refused("as 1.000 or 1000", &["u becomes min(u, 1,000)"]);
    assert_accepted(&[
        "u becomes random(0,5) + distance(10,20) + max(0,5) + min(1,2,3) + max(u,0.5,1)",
        "start u = 1 at (3,7)",
        "u becomes max(0, 5, 0, 7) # not 0,5",
    ]);
}

#[test]
fn no_value_is_compared_with_itself() {
    assert_refused(
        "itself",
        &[
            "measure m = sum(count(u > u))",
            "u becomes count(u = u)",
            "u becomes count(u >= u + 1)",
            "u becomes mean(v where x < x)",
            "u becomes sum(abs(u - u))",
            "u becomes 1 if v != v",
            "  fat = count(fat > fat)",
            "  wander to u > u",
            "  chase fat < fat",
        ],
    );
    assert_accepted(&[
        "u becomes count(u > v) + (highest(u) > u) + (u of north > u) + (1 = 1)",
        "u becomes (random(1) > random(1)) + count(u > 2 * u - 1) + count(u > k - u)",
    ]);
}

#[test]
fn a_random_fraction_is_never_asked_to_be_equal() {
    assert_refused(
        "floor(random(…))",
        &[
            "u becomes random(6)\nv becomes 1 if u = 3",
            "u becomes random(k)\nv becomes 1 if 3 is not u",
            "u becomes random(k, 9) + 1\nv becomes count(u = 0 or 3)",
            "u becomes random(6)\nv becomes u of north\nmeasure m = count(v = k)",
            "u becomes random(6)\nv becomes random(6)\nmeasure doubles = count(u = v)",
            "start u = random(6)\nmeasure m = highest(u)\nv becomes m = 6",
            "number w = random(6)\nstart u = 1 where w = 0",
            "creature c\n  has life = random(5, 9)\n  life -= 1\n  die if life = 0",
            "u becomes 3 = random(6)",
            "u becomes random(6) * 2 + 1 = 3",
        ],
    );
    assert_accepted(&[
        "u becomes floor(random(6))\nv becomes u = 3",
        "u becomes random(6)\nv becomes (round(u) = 3) + (u < 3)",
        "u becomes random(6) if u = 0",
        "u becomes 3 if x = 0\nu becomes random(6)\nv becomes u = 3",
        "u becomes min(5, u + random(1))\nv becomes u = 5",
        "number w = random(1)\nw becomes w of neighbour\nv becomes (w = w of north) + (w = highest(w))",
    ]);
}

#[test]
fn nothing_is_read_from_a_creature_that_is_gone() {
    assert_refused(
        "the hare is gone",
        &[
            "  if eat hare: fat += fat of ahead",
            "  if eat hare:\n    u += 1\n    fat += fat of behind",
            "  if (eat hare) and fat of ahead > 3: die",
            "  if eat hare or eat fox: fat += sum(fat where hare)",
            "  fat += fat of ahead if eat hare",
            "  if not eat hare: wander\n  else: fat += fat of ahead",
            "  if east is hare: eat hare, fat += fat of east",
            "  eat hare\n  u += 1\n  leave a child with fat = fat of ahead",
        ],
    );
    assert_refused(
        "gone once it has died",
        &["  die, u += fat", "  if u > 1: die, u += fat", "  die\n  u = fat"],
    );
    assert_accepted(&[
        "  has meal\n  meal = mean(fat where hare)\n  if eat hare: fat += meal",
        "  if ahead is hare: fat += fat of ahead, eat hare",
        "  if not eat hare: fat = fat of ahead",
        "  if eat hare: fat += u of ahead + mean(fat where fox)\n  else: fat = fat of ahead",
        "  if eat hare and ahead is hare: u = fat of ahead",
        "  if eat hare: turn left, u = fat of ahead",
        "  if eat hare: fat += 1\n  u = fat of ahead",
        "  u += fat, die",
        "  die if fat < 0\n  u = fat",
    ]);
}

#[test]
fn a_hexagon_has_six_ways_to_look() {
    let texts = ["neighbours 6\nu becomes v of northeast", "neighbours 6\nsoil becomes southwest"];
    assert_refused("a hexagon has no neighbour that way", &texts);
    assert_accepted(&[
        "neighbours 6\nu becomes v of northwest",
        "neighbours 4\nsoil becomes southwest",
    ]);
}

#[test]
fn a_radius_does_not_turn_hexagons_into_squares() {
    let texts = ["neighbours 6\nneighbours radius 2", "neighbours radius 2\nneighbours 6"];
    assert_refused("count(tree within 2)", &texts);
}
