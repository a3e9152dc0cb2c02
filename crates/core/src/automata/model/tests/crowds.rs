//! Writes random models with the words for crowds: shared cells, free movement, picks and totals.

use crate::automata::model::language::{self, Source};
use crate::base::random::Random;

/// Each list fills the gaps that bear its name. A later list never has an earlier one's name.
#[rustfmt::skip]
const FILLINGS: [(&str, &[&str]); 13] = [
    ("LINE", &[
        "ACTION", "ACTION", "if TEST: ACTION\n  else: ACTION", "e = VALUE", "then:",
        "with any s1 here: its e += 3\n  e += 1", "with PICK RANGE: DEED, ACTION\n  else: ACTION", "with PICK: DEED",
        "with PICK RANGE:\n    with PICK RANGE: DEED\n    DEED",
        "if e > 1:\n    let mine = VALUE\n    ACTION\n    mine += VALUE\n    e = mine",
        "e = LOOK + LOOK", "e = mean(vx within k) + sum(dy where KIND within k)",
    ]),
    ("GROUND", &[
        "u becomes mean(u + t by ring) + count(KIND by ring)", "u becomes bell(u, 2, k) + dot", "u becomes LOOK", "s0 becomes s1 if LOOK > 1", "s1 becomes one of(s0, s2 weight u)",
        "t becomes mean(e) + gini(u) if chance(50%)", "u becomes near + t", "s1 becomes s0 if on KIND",
        "until it settles:\n  u becomes u - 1 if u > 1", "then:", "t becomes regions(s1)",
    ]),
    ("TEST", &["MOVE", "not MOVE", "MOVE or MOVE", "e > 2 and MOVE", "VALUE > VALUE", "on KIND", "ahead is KIND", "chance(30%)"]),
    ("ACTION", &[
        "MOVE", "MOVE", "MOVE", "e += VALUE", "u = VALUE", "t += VALUE", "heading = 50 * VALUE",
        "turn left VALUE", "turn right", "turn randomly", "face east", "turn towards mean(heading RANGE) by 20",
        "turn away from mean(bearing where KIND RANGE)", "leave a child", "leave KIND with e = VALUE",
        "(become KIND if chance(20%))", "(die if chance(10%))", "ground becomes s2",
    ]),
    ("DEED", &[
        "its e += 1, my e -= 1", "it dies", "it becomes KIND", "turn towards it", "e = its e + its gap",
        "its u = e", "its ground becomes s1", "MOVE, e = its bearing", "it dies, its e = 3, it becomes KIND",
    ]),
    ("MOVE", &[
        "wander", "wander to s1", "eat KIND", "eat KIND here", "go forward", "go forward VALUE", "jump", "jump within k",
        "jump to PICK RANGE", "jump to PICK", "jump to (x + VALUE, VALUE)", "climb u", "chase KIND RANGE", "flee KIND",
    ]),
    ("PICK", &["any KIND", "any s1", "the nearest KIND", "the highest e", "the lowest u", "any KIND where e > my e", "any KIND where on KIND", "highest (u - gap)"]),
    ("VALUE", &["LOOK", "LOOK", "e", "k", "t", "near", "m", "2.5", "-3", "dice(6)", "normal(1, 2)", "heading / 100", "x", "u of ahead(k, 30)", "one of(1, e weight k)"]),
    ("LOOK", &["count(KIND RANGE)", "count(KIND where e > my u RANGE)", "STATISTIC(ASKED RANGE)", "STATISTIC(ASKED where KIND RANGE)"]),
    ("STATISTIC", &["sum", "mean", "highest", "lowest", "median", "sd", "gini"]),
    ("ASKED", &["e", "u", "gap", "dx * e", "vy - u", "(e > 2) + 0.5", "u - my u"]),
    ("RANGE", &["", "here", "within 2", "within k", "within square k", "within cross 3", "within line 4", "within 12", "within u"]),
    ("KIND", &["a", "b", "c"]),
];

/// A model that has no mistake. Each line is drawn again until the text can be read.
pub(super) fn model(seed: u64) -> String {
    let random = &mut Random::new(seed);
    let mut parts = vec![format!(
        "neighbours {}\nedges {}\n{}\nslider k = 2 from 1 to 3\nstate s0\nstate s1 start 30%\nstate s2 {} start 5%\n\
         kernel ring within 3 * k = gap\ndrawing dot\n | oA$.o\nnumber u = random(4)\ntotal t = 1\nlet near = count(s1) + dice(2)\nmeasure m = sd(e) + median(u)",
        pick(random, &["4", "6", "8"]),
        pick(random, &["wrap", "walls"]),
        pick(random, &["", "turns mixed"]),
        pick(random, &["", "solid"]),
    )];
    for kind in ["a", "b", "c"] {
        let gait = pick(random, &["", "shares cells", "moves freely"]);
        parts.push(format!("creature {kind} {gait} start 10%\n  has e = random(5)"));
    }
    for (part, gap) in
        [0, 0, 1, 1, 1, 2, 2, 2, 3, 3].map(|it| (it, if it == 0 { "\nGROUND" } else { "\n  LINE" }))
    {
        let before = parts[part].clone();
        let is_sound = |_: &u32| {
            parts[part] = before.clone() + &filled(random, gap);
            language::read(&parts.join("\n"), Source::Saved).is_ok_and(|it| it.1.is_none())
        };
        (0..100).find(is_sound).unwrap();
    }
    parts.join("\n")
}

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn filled(random: &mut Random, text: &str) -> String {
    let mut text = text.to_owned();
    for (gap, fillings) in FILLINGS {
        while text.contains(gap) {
            text = text.replacen(gap, pick(random, fillings), 1);
        }
    }
    text
}

#[test]
fn every_filling_is_one_that_a_model_can_have() {
    let texts: String = (0..700).map(model).collect();
    for filling in FILLINGS.iter().flat_map(|it| it.1) {
        let mut words = filling.split(|it: char| it.is_ascii_uppercase());
        assert!(words.all(|it| texts.contains(it)), "{filling}");
    }
}
