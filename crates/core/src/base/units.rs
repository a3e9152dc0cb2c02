//! The numbers that every layer uses: states and generations.

use super::error::quoted;
use super::{Error, limits};

/// What a cell holds. 0 is empty.
pub type State = u8;

/// A count of steps.
pub type Generation = u128;

/// Reads `1000000`, `1,000,000` or `2^20`.
pub fn parse_generation(text: &str) -> Result<Generation, Error> {
    let number = |text: &str| {
        let mut groups = text.trim().split([',', '_']).skip(1);
        let digits = text.trim().replace([',', '_'], "");
        groups.all(|group| group.len() == 3).then(|| digits.parse::<Generation>().ok())?
    };
    let value = match text.split_once('^') {
        Some((base, power)) => number(base)
            .zip(power.trim().parse().ok())
            .and_then(|(base, power)| base.checked_pow(power)),
        None => number(text),
    };
    value.filter(|&value| value <= limits::GENERATION).ok_or_else(|| {
        Error::Invalid(format!(
            "{} is not a number of generations: write 1000 or 2^20, up to 2^127",
            quoted(text)
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_are_read_as_people_write_them() {
        for (text, value) in [("0", 0), ("1,000", 1000), (" 2^20 ", 1 << 20), ("10^3", 1000)] {
            assert_eq!(parse_generation(text), Ok(value));
        }
        assert_eq!(parse_generation("2^127"), Ok(1 << 127));
        for text in ["", "-1", "1,5", "1.5", "2^128", "3^81", "2^", "many"] {
            assert!(parse_generation(text).is_err(), "{text}");
        }
    }
}
