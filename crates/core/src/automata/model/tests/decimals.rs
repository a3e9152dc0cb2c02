//! Sums of decimals come out as they do on paper, and all other arithmetic stays plain.

use super::open;
use crate::automata::model::decimal;
use crate::automata::model::expression::Expr;
use crate::automata::model::language::{self, Source};
use crate::automata::model::operator::{Binary, Reduction};
use crate::base::random::Random;

#[test]
fn decimals_of_six_digits_add_multiply_and_divide_exactly() {
    let mut random = Random::new(1);
    for _ in 0..200_000 {
        let unit = 10_f64.powi(random.below(12) as i32);
        let written = |units: i64| (units as f64 / unit) as f32;
        let [a, b] = [(); 2].map(|()| {
            let bound = 10_usize.pow(1 + random.below(6) as u32);
            random.below(2 * bound - 1) as i64 - (bound as i64 - 1)
        });
        assert_eq!(decimal::add(written(a), written(b)), written(a + b), "{a} + {b} in {unit}");
        let (a, b) = (a % 1000, b % 1000);
        assert_eq!(decimal::multiply(written(a), b as f32), written(a * b), "{a} * {b} in {unit}");
        if b > 0 {
            assert_eq!(decimal::divide(written(a * b), written(b)), a as f32);
            assert_eq!(decimal::modulo(written(a), written(b)), written(a.rem_euclid(b)));
        }
    }
}

#[test]
fn a_creature_dies_in_the_very_step_that_its_sum_says() {
    for (first, change, condition, steps) in [
        ("3", "e -= 0.3", "e <= 0", 10),
        ("100", "e -= 0.1", "e <= 0", 1000),
        ("100", "e -= 0.1", "e < 0", 1001),
        ("100", "e = e - 1%", "e = 0", 10_000),
        ("0", "e += 0.1", "e >= 100", 1000),
        ("0", "e += 0.1", "e > 1", 11),
        ("0", "e += rate", "e is 4.9", 7),
        ("-1", "e += 1 / 10", "not e != 0", 10),
        ("7", "e = max(0, e - 0.7)", "e = 0", 10),
        ("9.3", "e -= 1", "e = 0.3", 9),
        ("6", "e -= 0.1 * 3 * (on soil)", "e <= 0", 20),
        ("0", "e += 0.3, e -= 0.2", "floor(e) = 2", 20),
        ("0", "e += 0.1", "e > 1 and e mod 0.7 = 0", 14),
        ("6", "e -= 0.3, (e /= 2 if e = 3)", "e <= 0", 15),
    ] {
        let text = format!(
            "size 3\nslider rate = 0.7 from 0 to 1\nstate soil\ncreature cow start 1\n has e = {first}\n {change}\n die if {condition}"
        );
        let run = open(&text).after(steps - 1);
        assert_eq!(
            [run.value("cow"), run.after(1).value("cow")],
            [1.0, 0.0],
            "{change}, {condition}"
        );
    }
}

#[test]
fn the_ground_and_the_measures_add_decimals_exactly() {
    for order in ["", "order random"] {
        let text = format!(
            "size 130 by 70\n{order}\nnumber up\nnumber down = 100\nnumber mixed = 0.1 * (x mod 2) + 0.2 * (x mod 5 = 0) - 0.09
up becomes up + 0.1\ndown becomes down - 0.1
measure all = sum(up)\nmeasure each = mean(down)\nmeasure rest = sum(mixed)
measure agreed = count(sum(up) = 8 * up and mean(down within 3) = down and up + down = 100)
measure parts = each - 99.9"
        );
        let mut run = open(&text);
        for step in 1..=40 {
            run = run.after(1);
            let tenths = |count: i32| f64::from(count) / 10.0;
            assert_eq!(
                ["all", "each", "rest", "agreed", "parts"].map(|it| run.value(it)),
                [tenths(9100 * step), tenths(1000 - step), 0.0, 9100.0, tenths(1 - step)]
            );
        }
    }
    let constants = open("size 1\nstate a\nmeasure m = (1 - 0.9 = 0.1) + (0.7 * 3 = 2.1)");
    assert_eq!(constants.value("m"), 2.0);
}

#[test]
fn whole_numbers_and_continuous_values_keep_the_plain_operators() {
    let is_for_decimals = |expr: &Expr| match expr {
        Expr::Binary(operator, _) => {
            [Binary::Add, Binary::Subtract, Binary::Multiply, Binary::Divide]
                .map(Binary::for_decimals)
                .contains(operator)
        }
        other => matches!(other, Expr::Around(Reduction::DecimalSum, ..)),
    };
    for (lines, has_decimals) in [
        ("u becomes u + 0.1", true),
        ("u becomes u + v\nv becomes 0.1", true),
        ("u becomes u / 2 + sum(floor(u / 4)) - 0.5", false),
        ("u becomes u + 1 if chance(0.1 + 0.01 * u)", false),
        ("u becomes u + 0.2 * (mean(u) - u) + 0.1", false),
        ("v becomes sum(u) - 8 * u\nu becomes u + 0.1 * v", false),
        ("number w = random(1)\nw becomes w - 0.1", false),
    ] {
        let (program, _) =
            language::read(&format!("number u\nnumber v\n{lines}"), Source::Written).unwrap();
        assert_eq!(program.rules_have(is_for_decimals), has_decimals, "{lines}");
    }
}
