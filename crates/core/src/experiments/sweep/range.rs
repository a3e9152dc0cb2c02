//! The values of a range such as `0.5..0.7:0.05`. A range is counted in whole multiples of its last
//! decimal place, so that 0.1 and 0.2 make 0.3.

/// A number as it was typed: `digits` times 10 to the power of `exponent`.
#[derive(Clone, Copy)]
struct Number {
    digits: i128,
    exponent: i32,
    is_percent: bool,
}

impl Number {
    const ONE: Self = Self { digits: 1, exponent: 0, is_percent: false };

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let bare = text.strip_suffix('%').unwrap_or(text).trim_end();
        let (plain, power) = bare.split_once(['e', 'E']).unwrap_or((bare, "0"));
        let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
        let is_plain = plain.ends_with(|last: char| last.is_ascii_digit())
            && fraction.bytes().all(|byte| byte.is_ascii_digit());
        let decimals = u8::try_from(fraction.len()).ok().filter(|_| is_plain)?;
        Some(Self {
            digits: format!("{whole}{fraction}").parse().ok()?,
            exponent: i32::from(power.parse::<i8>().ok()?) - i32::from(decimals),
            is_percent: text.ends_with('%'),
        })
    }

    /// The number as a percentage. One that was typed without a `%` is taken as a share.
    fn in_percent(self) -> Self {
        let exponent = self.exponent + if self.is_percent { 0 } else { 2 };
        Self { exponent, is_percent: true, ..self }
    }

    fn roughly(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or_default()
    }

    /// The number times 10 to the power of `decimals`.
    fn scaled(self, decimals: i32) -> Option<i128> {
        (0..self.exponent + decimals).try_fold(self.digits, |digits, _| digits.checked_mul(10))
    }
}

/// Lists a range, given the texts before and after its two dots. An error continues "the list …".
pub(super) fn range(first: &str, rest: &str) -> Result<impl Iterator<Item = String>, &'static str> {
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let typed =
        [Number::parse(first), Number::parse(last), step.map_or(Some(Number::ONE), Number::parse)];
    let [Some(first), Some(last), Some(by)] = typed else {
        return Err("has a range that is not of numbers, as 2..6 and 0..1:0.25 are");
    };
    let has_shares = has_shares(first, last, by);
    let is_percent = [first, last, by].iter().any(|it| it.is_percent);
    let numbers = [first, last, by].map(|it| if has_shares { it.in_percent() } else { it });
    let decimals = numbers.iter().map(|it| -it.exponent).fold(0, i32::max);
    if step.is_none() && (decimals > 0 || has_shares) {
        return Err("has a range of real numbers that needs a step, as in 0.5..0.7:0.05");
    }
    const TOO_LONG: &str = "has a range whose numbers would need more than 38 digits";
    let [Some(first), Some(last), Some(step)] = numbers.map(|it| it.scaled(decimals)) else {
        return Err(TOO_LONG);
    };
    if first > last {
        return Err("has a range that goes down: put the smaller number first, as in 2..6");
    } else if step <= 0 {
        return Err("has a range whose step is not above 0");
    }
    let steps = last.checked_sub(first).ok_or(TOO_LONG)? / step;
    let unit = if is_percent { "%" } else { "" };
    Ok((0..=steps).map(move |nth| unscaled(first + nth * step, decimals as usize) + unit))
}

/// Whether the numbers without a `%` are shares among percentages, as in `10%..0.3:0.1` and
/// `0.1..30%:0.1`. In `4..5%` and `0%..1%:0.5` the sign is only left out.
fn has_shares(first: Number, last: Number, step: Number) -> bool {
    match (first.is_percent, last.is_percent) {
        (_, false) => first.is_percent || step.is_percent,
        (false, true) => {
            let is_a_fraction = first.digits != 0 && first.roughly().abs() < 1.0;
            is_a_fraction && first.in_percent().roughly() <= last.roughly()
        }
        (true, true) => false,
    }
}

fn unscaled(number: i128, decimals: usize) -> String {
    let digits = format!("{:01$}", number.unsigned_abs(), decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let text = format!("{}{whole}.{fraction}", if number < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').into()
}
