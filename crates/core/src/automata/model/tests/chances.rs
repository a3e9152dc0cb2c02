//! Each kind of chance has the distribution that the manual gives it, and no tie has a drift.

use super::open;

/// Whether a count is within four deviations of what so many tries at this chance should give.
fn is_likely(count: f64, tries: f64, chance: f64) -> bool {
    (count - tries * chance).abs() <= 4.0 * (tries * chance * (1.0 - chance)).sqrt()
}

#[test]
fn dice_show_each_of_their_sides_alike() {
    for side in 0..=7 {
        let run = open(&format!("size 100\nnumber d = dice(6)\nmeasure m = count(d = {side})"));
        let chance = if (1..=6).contains(&side) { 1.0 / 6.0 } else { 0.0 };
        assert!(is_likely(run.value("m"), 1e4, chance), "{side}");
    }
}

#[test]
fn a_normal_number_has_its_mean_its_deviation_and_its_tails() {
    let run = open(
        "size 200\nnumber n = normal(10, 2)\nmeasure a = mean(n)\nmeasure b = sd(n)\nmeasure c = count(n > 14)",
    );
    assert!((run.value("a") - 10.0).abs() < 0.04 && (run.value("b") - 2.0).abs() < 0.03);
    assert!(is_likely(run.value("c"), 4e4, 0.02275));
}

#[test]
fn one_of_several_is_drawn_by_its_weight() {
    let head = "size 100\nstate a\nstate b\nstate c\nstate d\nnumber n = 0\n";
    let run = open(&format!("{head}a becomes one of(b, c weight 3, d weight n)")).after(1);
    assert!(is_likely(run.value("b"), 1e4, 0.25));
    assert_eq!([run.value("b") + run.value("c"), run.value("d")], [1e4, 0.0]);
    assert_eq!(open(&format!("{head}a becomes one of(b weight n)")).after(1).value("a"), 1e4);
}

#[test]
fn a_let_draws_once_for_a_cell_and_a_step() {
    let text = "size 30\nlet roll = random(9)\nnumber a\nnumber b\na becomes roll\nb becomes roll\n\
                measure apart = highest(abs(a - b))\nmeasure spread = sd(a)";
    let run = open(text).after(1);
    assert!(run.value("apart") == 0.0 && run.value("spread") > 2.0);
}

#[test]
fn a_tie_sends_a_creature_every_way_alike() {
    for (neighbours, turn, places) in [
        (8, "wander", 8),
        (6, "wander", 6),
        (8, "jump to the highest (u + (gap > 0)) within square 2", 24),
        (4, "jump to the nearest soil", 4),
        (6, "jump to the nearest soil within 3", 6),
        (6, "jump within 2", 18),
        (8, "jump within cross 2", 8),
        (8, "jump to any soil anywhere", 48),
        (4, "heading = 45, go forward", 2),
    ] {
        let text = format!(
            "size 7\nneighbours {neighbours}\nstate soil\nnumber u\nstart 9000 ant at the middle\ncreature ant shares cells\n {turn}"
        );
        let mut counts = std::collections::BTreeMap::new();
        for [x, y, _] in open(&text).after(1).poses() {
            *counts.entry((x as i32, y as i32)).or_insert(0.0) += 1.0;
        }
        assert!(counts.len() == places && !counts.contains_key(&(3, 3)), "{turn}: {counts:?}");
        let is_even = counts.values().all(|&it| is_likely(it, 9000.0, 1.0 / places as f64));
        assert!(is_even, "{turn}: {counts:?}");
    }
}

#[test]
fn any_other_creature_is_picked_alike_and_never_the_picker() {
    for range in ["here", "anywhere"] {
        let text = format!(
            "size 1\ncreature p shares cells start 4\n has hits\n has own\n own = 1\n\
             \x20with any p {range}: its hits += 1 + 1e6 * its own\n own = 0"
        );
        let hits = open(&text).after(3000).numbers();
        assert_eq!(hits.iter().sum::<f32>(), 12_000.0);
        assert!(hits.iter().all(|&it| is_likely(it.into(), 9000.0, 1.0 / 3.0)), "{hits:?}");
    }
}

#[test]
fn a_turn_with_nothing_to_go_by_goes_either_way() {
    for turn in ["with any p here: turn away from it", "flee p", "turn towards 180 by 90"] {
        let text = format!(
            "size 9\ncreature p moves freely start 1000\n jump to (4, 4), heading = 0\n then:\n {turn}\nmeasure m = mean(vx)\nmeasure n = mean(vy)"
        );
        let run = open(&text).after(1);
        assert!(run.value("m").hypot(run.value("n")) < 0.1, "{turn}");
    }
}

#[test]
fn a_newborn_can_be_picked_like_any_other() {
    let text = "size 9\ntotal young\ncreature a shares cells start 4000\n has fresh\n\
                \x20leave a child with fresh = 1\n with any a anywhere: young += its fresh";
    // The young's share grows from 0 to a half, and its mean on the way is 1 - ln 2.
    assert!(is_likely(open(text).after(1).value("young"), 4000.0, 1.0 - 2_f64.ln()));
}
