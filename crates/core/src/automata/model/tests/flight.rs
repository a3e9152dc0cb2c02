//! Creatures that move freely: their positions and headings, and what they see of each other.

use super::{Run, open};

/// Birds at these columns and rows and with these headings, which then have this turn once.
fn birds(head: &str, poses: &[[f32; 3]], turn: &str) -> Run {
    let mut text = format!(
        "size 10\n{head}\ntotal placed\ncreature bird moves freely start {}\n has seen\n has nth\n placed += 1\n nth = placed\n",
        poses.len()
    );
    for (nth, [x, y, heading]) in (1..).zip(poses) {
        text += &format!(" if nth = {nth}: jump to ({x}, {y}), heading = {heading}\n");
    }
    open(&format!("{text} then:\n {turn}")).after(1)
}

#[track_caller]
fn assert_near(found: &[f32], wanted: &[f32], what: &str) {
    let is_near = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(is_near && found.len() == wanted.len(), "{what}: {found:?} for {wanted:?}");
}

#[test]
fn a_heading_is_in_degrees_clockwise_from_north() {
    for (head, turn, wanted) in [
        ("", "go forward 1.25", [5.0, 3.75, 0.0]),
        ("", "turn right 90, go forward 2.25", [7.25, 5.0, 90.0]),
        ("", "turn left 30, go forward 2", [4.0, 3.268, 330.0]),
        ("", "go forward -1", [5.0, 6.0, 0.0]),
        ("", "face east, go forward 7", [2.0, 5.0, 90.0]),
        ("edges walls", "face east, go forward 7", [5.0, 5.0, 90.0]),
        ("", "heading = angle(-1, 1)", [5.0, 5.0, 225.0]),
        ("", "heading = -450", [5.0, 5.0, 270.0]),
        ("", "turn towards 300 by 20", [5.0, 5.0, 340.0]),
        ("", "turn away from 300 by 200", [5.0, 5.0, 120.0]),
        ("state a\nstate b solid\nstart b at (5, 3)", "go forward 4", [5.0, 5.0, 0.0]),
        ("neighbours 6", "face southeast, go forward 3", [8.0, 8.0, 150.0]),
    ] {
        assert_near(&birds(head, &[[5.0, 5.0, 0.0]], turn).poses()[0], &wanted, turn);
    }
}

#[test]
fn across_an_edge_that_wraps_another_is_seen_the_short_way() {
    let pair = [[0.25, 0.0, 350.0], [9.0, 9.0, 30.0]];
    for (asked, wanted) in [
        ("sum(dx where bird within 2)", [-1.25, 1.25]),
        ("sum(dy where bird within 40)", [-1.0, 1.0]),
        ("sum(gap where bird within 2)", [1.601, 1.601]),
        ("mean(bearing where bird within 2)", [308.66, 128.66]),
        ("mean(heading within 2)", [30.0, 350.0]),
        ("mean(heading within 1)", [350.0, 30.0]),
        ("count(bird within 1.6)", [0.0, 0.0]),
        ("count(bird within 1.61)", [1.0, 1.0]),
        ("count(bird within square 1.3)", [1.0, 1.0]),
        ("count(bird within 50)", [1.0, 1.0]),
    ] {
        assert_near(&birds("", &pair, &format!("seen = {asked}")).numbers(), &wanted, asked);
    }
    assert_eq!(birds("edges walls", &pair, "seen = count(bird within 9)").numbers(), [0.0; 2]);
}

#[test]
fn the_mean_of_headings_goes_round_the_circle() {
    let three = [[5.0, 4.0, 180.0], [4.0, 5.0, 350.0], [6.0, 5.0, 30.0]];
    assert_near(&birds("", &three, "seen = mean(heading within 2)").numbers()[..1], &[10.0], "");
}

#[test]
fn a_feeler_reaches_at_an_angle() {
    let run = birds("number n = 10 * x + y", &[[5.0, 5.0, 90.0]], "seen = n of ahead(3, -45)");
    assert_eq!(run.numbers(), [73.0]);
}

#[test]
fn a_look_finds_those_that_a_loop_over_all_pairs_finds() {
    for (neighbours, edges, sight) in [
        (8, "wrap", 2.5),
        (8, "walls", 4.0),
        (8, "wrap", 9.0),
        (6, "wrap", 2.5),
        (6, "wrap", 7.5),
        (6, "walls", 5.0),
    ] {
        let run = open(&format!(
            "size 23 by 14\nneighbours {neighbours}\nedges {edges}\ncreature bird moves freely start 150\n has seen\n seen = count(bird within {sight})"
        ))
        .after(1);
        let [slant, row] = if neighbours == 6 { [-0.5, 0.75_f32.sqrt()] } else { [0.0, 1.0] };
        let mut places = Vec::new();
        run.0.for_each_creature(&mut |it| {
            let (x, y) = (it.cell.x as f32, it.cell.y as f32);
            places.push([x + slant * y + it.offset[0], row * y + it.offset[1]]);
        });
        let laps: &[f32] = if edges == "wrap" { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        let sees = |a: &[f32; 2], b: &[f32; 2]| {
            let mut ways = laps.iter().flat_map(|x| laps.iter().map(move |y| (23.0 * x, 14.0 * y)));
            ways.any(|(x, y)| (b[0] - a[0] + x + slant * y).hypot(b[1] - a[1] + row * y) <= sight)
        };
        let count = |a| places.iter().filter(|&b| a != b && sees(a, b)).count() as f32;
        assert_eq!(run.numbers(), places.iter().map(count).collect::<Vec<_>>(), "{edges} {sight}");
    }
}
