//! Shared cells, far sight, long moves, and what one creature does to another.

use super::{drawn, open};

#[test]
fn a_range_has_its_shape_and_reaches_no_cell_twice() {
    for (head, range, cells) in [
        ("size 41", "square 3", 48.0),
        ("size 41", "cross 3", 12.0),
        ("size 41", "line 3", 3.0),
        ("size 41", "2", 20.0),
        ("size 41", "square 15", 960.0),
        ("size 41", "square far", 24.0),
        ("size 41", "square (far - 2)", 0.0),
        ("size 41\nneighbours 6", "12", 468.0),
        ("size 41\nneighbours 6", "cross 2", 12.0),
        ("size 5 by 4", "square 50", 19.0),
        ("size 5 by 4", "cross 50", 7.0),
        ("size 4", "line 50", 3.0),
        ("size 5\nedges walls", "square 50", 24.0),
    ] {
        let text = format!(
            "{head}\nstate soil\nstart ant at the middle\ncreature ant\n has seen\n has far = 2\n seen = count(soil within {range})"
        );
        assert_eq!(open(&text).after(1).numbers(), [cells], "{range} on {head}");
    }
}

#[test]
fn a_creature_goes_far_and_acts_on_what_it_picks() {
    // The states are 0 soil, 1 grass, 2 ant and 3 fly.
    for (turn, before, after) in [
        ("face east, go forward 3", "2000000", "0002000"),
        ("face east, go forward 5", "2000300", "0002300"),
        ("face east, go forward -2", "0002000", "0200000"),
        ("jump to the nearest grass", "2001010", "0002010"),
        ("jump to the nearest grass within 2", "2001010", "2001010"),
        ("jump to the highest n within 4", "2000300", "0002300"),
        ("jump to the lowest n within 4", "2000300", "2000300"),
        ("jump to the highest n where on grass within 6", "2101000", "0102000"),
        ("jump to (5, 0)", "2000000", "0000020"),
        ("with the nearest fly: it dies", "3002030", "3002000"),
        ("with the nearest fly: it becomes ant", "3002030", "3002020"),
        ("with the nearest fly: turn towards it, go forward", "3002030", "3000230"),
        ("with the highest n within 2: it becomes grass", "2000000", "2010000"),
        ("with any fly: it dies\n else: die", "2030000", "0030000"),
        (
            "with any fly within 2:\n  with the nearest grass: it becomes soil\n  it dies",
            "2031000",
            "2000000",
        ),
    ] {
        let text = format!(
            "edges walls\nstate soil\nstate grass\nnumber n = x\ncreature ant\n {turn}\ncreature fly"
        );
        assert_eq!(drawn(&text, before).after(1).picture(), after, "{turn} on {before}");
    }
}

#[test]
fn its_is_the_others_and_my_is_ones_own() {
    let text = "edges walls\ncreature ant\n has n = 1\n let twice = 2 * n\n\
                \x20with the highest n where n > my n within 3: n = its n + its gap / 10, its n -= twice\n\
                creature fly\n has n = x";
    assert_eq!(drawn(text, "10220").after(1).numbers(), [3.3, 2.0, 1.0]);
}

#[test]
fn any_number_share_a_cell_with_one_that_does_not() {
    let run = open(
        "size 1\ncreature sheep shares cells start 5\n has others\n others = count(sheep here)\n\
         creature wolf start 1\n eat sheep here\n leave a child",
    )
    .after(2);
    assert_eq!(run.numbers(), [3.0; 3]);
    assert_eq!([run.value("sheep"), run.value("wolf")], [3.0, 1.0]);
    assert_eq!(run.0.census().population(), 4);
}

#[test]
fn a_child_that_shares_cells_stays_with_its_parent_and_rests() {
    let run =
        open("size 5\nstart a at (1, 2)\ncreature a shares cells\n has n\n n += 1\n leave a child");
    let run = run.after(3);
    assert_eq!(run.numbers(), [3.0; 8]);
    assert!(run.poses().iter().all(|it| it[..2] == [1.0, 2.0]));
}

#[test]
fn after_a_then_all_have_done_what_is_above_it() {
    let text = "size 9 by 1\ncreature a start 9\n has n = x\n has next\n next = n of west\n then:\n n = next";
    assert_eq!(open(text).after(2).numbers(), [7.0, 8.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn mixed_turns_give_no_kind_the_first_move() {
    let winners = |head: &str| {
        let text = format!("{head}\ncreature a\n eat b\ncreature b\n eat a\nedges walls");
        drawn(&text, &"1200".repeat(200)).after(1).value("a")
    };
    assert_eq!(winners(""), 200.0);
    assert!((70.0..130.0).contains(&winners("turns mixed")));
}

#[test]
fn a_new_word_takes_no_name_from_an_old_text() {
    let words = "let then until it its my settles total stop when histogram coloured sized by shares \
                 moves freely arrow turns mixed here anywhere disc square cross line the nearest dies \
                 heading vx vy dx dy gap bearing angle dice normal one weight gini sd median regions \
                 region largest towards away kernel drawing bell smoothly viridis";
    let uses = [
        "state a\nstate W start 30%\nW becomes a if count(W within 2) > 6\na becomes W if north is W",
        "number W = x\nW becomes mean(W) + W of north\nmeasure m = sum(W)",
        "slider W = 2 from 0 to 5\nnumber n\nn becomes n + W\nmeasure m = sum(n) * W",
        "creature c start 9\n has W = 1\n W += 1\n W = W + sum(W)\n turn left\n go forward\n leave a child with W = 2\nmeasure m = sum(W)",
        "number W = x\ncreature c start 9\n climb W\n W -= 3\nmeasure m = sum(W)",
        "creature W start 20\n wander\ncreature c start 9\n if not eat W: chase W within 4\nmeasure m = W",
        "creature c start 9\n has n\n n += W\n wander\nmeasure W = count(c)\nmeasure m = sum(n)",
    ];
    for text in uses.map(|it| format!("size 12\nnumber keeps_off_life\n{it}")) {
        let outcome = |word: &str| {
            let run = open(&text.replace('W', word)).after(3);
            (run.picture(), run.0.measures().iter().map(|it| it.value).collect::<Vec<_>>())
        };
        let wanted = outcome("plain");
        words.split(' ').for_each(|word| assert_eq!(outcome(word), wanted, "{word} in {text}"));
    }
}

#[test]
fn what_a_creature_is_differs_from_what_it_is_on() {
    for (gait, asked, wanted) in [
        ("", "count(wolf and on sheep)", 1.0),
        ("", "count(wolf and not on sheep)", 2.0),
        ("shares cells", "count(sheep and on wolf)", 4.0),
        ("", "count(sheep and on wolf)", 4.0),
        ("", "count(on sheep)", 1.0),
        ("", "count(wolf and west is sheep)", 1.0),
    ] {
        let text = format!(
            "size 3 by 1\ncreature wolf {gait}\ncreature sheep shares cells\nstart wolf where x >= 0\n\
             start 4 sheep at the middle\nmeasure m = {asked}"
        );
        assert_eq!(open(&text).value("m"), wanted, "{asked}");
    }
}

#[test]
fn the_number_of_a_picked_cell_can_be_ones_own() {
    let text = "size 1\nstate grass\ncreature a start 1\n has e\n with any grass here: its e += 10\n e += 1";
    assert_eq!(open(text).after(1).numbers(), [11.0]);
}
