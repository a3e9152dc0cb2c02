//! Radii, distances and the nearest cell, on hexagons and on boards that a radius reaches round.

use super::{drawn, open};

#[test]
fn on_hexagons_a_radius_is_so_many_rings() {
    for (radius, cells) in [(1, 7.0), (2, 19.0), (3, 37.0), (10, 331.0)] {
        let head = "neighbours 6\nsize 31\nstate off\nstate lit\nstart lit at the middle\n";
        let line = format!("off becomes lit if count(lit within {radius}) > 0\n");
        let grown = open(&format!("{head}off becomes lit if count(lit) > 0")).after(radius);
        assert_eq!(grown.value("lit"), cells);
        assert_eq!(open(&format!("{head}{line}")).after(1).picture(), grown.picture());
        let seen = format!("{head}measure m = sum(count(off within {radius}) where lit)");
        assert_eq!(open(&seen).value("m"), cells - 1.0);
    }
}

#[test]
fn on_hexagons_a_distance_is_the_straight_line_between_them() {
    let run = open("neighbours 6\nsize 9\nnumber d = distance\nnumber e = distance(4, 4)");
    for name in ["d", "e"] {
        let found = [(4, 3), (5, 4), (5, 5), (3, 3), (6, 6), (5, 3), (6, 5)];
        let root = f64::from(3_f32.sqrt());
        for ((x, y), wanted) in found.into_iter().zip([1.0, 1.0, 1.0, 1.0, 2.0, root, root]) {
            assert!((run.number(x, y, name) - wanted).abs() < 1e-6, "{x}, {y}");
        }
    }
}

#[test]
fn on_hexagons_a_creature_sees_and_steps_by_their_distances() {
    // The states are 0 soil, 1 grass and 2 ant.
    for (turn, before, after) in [
        // The grass in the corner is 2 away, and the other 2.6.
        ("chase grass", "00010/00000/00200/00000/00001", "00010/00000/00000/00020/00001"),
        ("chase grass within 1", "001/020/000", "001/020/000"),
        ("chase grass within 2", "2000/0000/0010", "0000/0200/0010"),
        ("chase grass", "001/000/200", "001/000/200"),
        ("flee grass", "010/020/000", "010/000/020"),
        ("flee grass", "000/120/000", "000/102/000"),
    ] {
        let text =
            format!("neighbours 6\nedges walls\nstate soil\nstate grass\ncreature ant\n {turn}");
        assert_eq!(drawn(&text, before).after(1).picture(), after, "{turn} on {before}");
    }
}

#[test]
fn round_a_small_board_no_cell_counts_twice_or_itself() {
    for (neighbours, within, size, others) in [
        ("radius 3", "", "3", 8.0),
        ("radius 10", "", "1", 0.0),
        ("radius 2", "", "4", 14.0),
        ("radius 2", "", "200 by 1", 4.0),
        ("radius 2", "", "2 by 200", 9.0),
        ("radius 2", "", "5", 20.0),
        ("radius 1", "", "2", 3.0),
        ("8", "", "9 by 1", 2.0),
        ("4", "", "2 by 9", 3.0),
        ("4", "within 3", "3", 8.0),
        ("6", "within 4", "4 by 3", 11.0),
    ] {
        for order in ["", "order random"] {
            let run = open(&format!(
                "neighbours {neighbours}\nsize {size}\n{order}\nstate off\nstate lit\nstart lit at the middle
number n\nnumber all\nn becomes count(lit {within})\nall becomes sum(1 {within})
creature ant\n has seen\n seen = count(off or lit {within})\nstart ant at (0, 0)
measure own = sum(count(lit {within}) where lit) + sum(n where lit)\nmeasure most = highest(n)
measure watchers = sum(n)\nmeasure each = mean(all)\nmeasure ants = sum(seen)"
            ));
            let run = run.after(1);
            assert_eq!(
                ["own", "most", "watchers", "each", "ants"].map(|it| run.value(it)),
                [0.0, f64::min(others, 1.0), others, others, others],
                "{neighbours} {within} on {size}"
            );
        }
    }
}

#[test]
fn a_narrow_board_counts_alike_whichever_engine_could_run_the_model() {
    let text = "state a\nstate b\na becomes b if count(b) = 1\nb becomes a if count(b) > 0";
    assert_eq!(drawn(text, "00100").after(1).picture(), "01110");
    assert_eq!(drawn(text, "10/00").after(1).picture(), "11/11");
    let mut walled = drawn(&format!("edges walls\n{text}\nmeasure m = b"), "00100");
    walled.0.set_from_text("edges", "wrap").unwrap();
    assert_eq!(walled.after(1).picture(), "01110");
}

#[test]
fn the_neighbour_that_is_picked_is_never_the_cell_itself() {
    let picture = "01".repeat(50);
    let run = drawn("state a\nstate b\nany becomes neighbour", &picture).after(1);
    assert_eq!(run.picture(), "10".repeat(50));
    assert_eq!(drawn("state a\nstate b\nany becomes neighbour", "1").after(1).picture(), "1");
}

#[test]
fn nobody_flees_round_the_board_towards_what_they_flee() {
    let text = "neighbours 4\nstate soil\nstate fire\ncreature ant\n flee fire";
    assert_eq!(drawn(text, "100200").after(1).picture(), "100200");
}
