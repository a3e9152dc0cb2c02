//! Removes the digits that are only rounding error from the numbers of a table.

/// A measure as it was meant: 0.7 for 0.70000005, and 0.3 for 0.30000000000000004.
pub(crate) fn without_noise(number: f64) -> f64 {
    if number.fract() == 0.0 {
        return number + 0.0;
    }
    // A model works in `f32`, and gives the shortest digits that stand for its result.
    if (number as f32).to_string() != number.to_string() {
        return rounded(number, number);
    }
    let (exact, epsilon) = (f64::from(number as f32), f64::from(f32::EPSILON));
    // A difference such as 0.2 - 0.21 has the error of the larger numbers that it was made of.
    let of_a_difference = (epsilon / 2.0).min(2e-5 * exact.abs());
    let shorter = [(2, of_a_difference), (6, 2.0 * epsilon * exact.abs())].into_iter();
    let mut shorter = shorter.map(|(digits, error)| (to_digits(exact, exact, digits), error));
    let near = shorter.find(|(short, error)| (short - exact).abs() <= *error);
    near.map_or_else(|| to_digits(exact, exact, 7), |(short, _)| short)
}

/// Rounds a result of sums to the twelfth digit of `largest`, the largest number summed. Later
/// digits would depend on the order of the sums.
pub(crate) fn rounded(number: f64, largest: f64) -> f64 {
    to_digits(number, largest, 12)
}

/// Rounds `number` to the decimals that `digits` digits of `scale` reach. Whole digits are kept.
fn to_digits(number: f64, scale: f64, digits: i32) -> f64 {
    let first = if scale.is_normal() { scale.abs().log10().floor() as i32 } else { 0 };
    let decimals = (digits - 1 - first).max(0) as usize;
    // Adding 0 turns -0 into 0.
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_goes_and_true_digits_stay() {
        for (number, written) in [
            (0.700_000_05, "0.7"),
            (0.900_000_1, "0.9"),
            (0.333_333_34, "0.3333333"),
            (-0.009_999_99, "-0.01"),
            (0.500_004, "0.500004"),
            (12_345.67, "12345.67"),
            (16_777_215.0, "16777215"),
            (0.1 + 0.2, "0.3"),
            (0.123_456_789_012, "0.123456789012"),
            (3e-20, "0.00000000000000000003"),
            (-0.0, "0"),
        ] {
            assert_eq!(without_noise(number).to_string(), written);
        }
        assert_eq!(rounded(0.3 - 0.2 - 0.1, 0.3).to_string(), "0");
    }
}
