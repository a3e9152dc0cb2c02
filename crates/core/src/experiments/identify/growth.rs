//! How a population goes on, judged by its last few thousand generations.

use md5::{Digest, Md5};

/// A population that changes by the same amounts in every period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::experiments) struct Growth {
    pub(in crate::experiments) period: usize,
    /// The growth's name on Catagolue, such as `yl144_1_16_afb5…`, or `None` if nothing grows.
    pub(in crate::experiments) code: Option<String>,
}

impl Growth {
    /// Finds the growth in one population per generation. Their second half must hold four periods.
    pub(in crate::experiments) fn of(populations: &[i64]) -> Option<Self> {
        let recent = &populations[populations.len() / 2..];
        let rises = |over: usize| recent.iter().zip(&recent[over..]).map(|(then, now)| now - then);
        let repeats = |over: usize, period: usize| {
            rises(over).zip(rises(over).skip(period)).all(|(a, b)| a == b)
        };
        let period = (1..=recent.len() / 4).find(|&period| repeats(period, period))?;
        let shorter = (1..=period).find(|&it| repeats(period, it))?;
        let moment = |power| {
            rises(shorter)
                .take(period)
                .map(|it| i128::from(it).saturating_pow(power))
                .fold(0, i128::saturating_add)
        };
        let code = (moment(1) > 0).then(|| {
            let digest = Md5::digest(format!("{}#{}", moment(2), moment(3)));
            let digits: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
            format!("yl{period}_{shorter}_{}_{digits}", moment(1))
        });
        (moment(1) >= 0).then_some(Self { period, code })
    }
}
