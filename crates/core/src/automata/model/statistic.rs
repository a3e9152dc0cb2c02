//! What a list of values comes to.

use super::decimal;
use super::operator::Reduction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Statistic {
    /// In 32 bits and in the order given, as rows of cells are reduced.
    Plain(Reduction),
    Sum,
    DecimalSum,
    Mean,
    Highest,
    Lowest,
    /// The standard deviation of all the values, and not of a sample.
    Deviation,
    Median,
    Gini,
}

impl Statistic {
    /// Of no values, all but a plain reduction are 0. The values may end up in another order.
    #[inline(always)]
    pub(super) fn of(self, values: &mut [f32]) -> f32 {
        let count = values.len() as f64;
        let extreme = |reduction: Reduction| reduction.of(values.iter().copied());
        match self {
            Self::Plain(reduction) => extreme(reduction),
            _ if values.is_empty() => 0.0,
            Self::Sum => sum(values) as f32,
            Self::DecimalSum => decimal::sum(values.iter().copied()),
            Self::Mean => (sum(values) / count) as f32,
            Self::Highest => extreme(Reduction::Highest),
            Self::Lowest => extreme(Reduction::Lowest),
            Self::Deviation => {
                let mean = sum(values) / count;
                let squares =
                    values.iter().map(|&it| (f64::from(it) - mean) * (f64::from(it) - mean));
                (squares.sum::<f64>() / count).sqrt() as f32
            }
            Self::Median => median(values),
            Self::Gini => gini(values),
        }
    }
}

/// Adds in four runs side by side, so that no addition has to wait for the one before.
#[inline(always)]
fn sum(values: &[f32]) -> f64 {
    let ((fours, rest), mut sums) = (values.as_chunks::<4>(), [0.0; 4]);
    for four in fours {
        sums = std::array::from_fn(|nth| sums[nth] + f64::from(four[nth]));
    }
    rest.iter().fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, &it| sum + f64::from(it))
}

fn median(values: &mut [f32]) -> f32 {
    let is_even = values.len().is_multiple_of(2);
    let (below, &mut middle, _) = values.select_nth_unstable_by(values.len() / 2, f32::total_cmp);
    let other = below.iter().copied().max_by(f32::total_cmp).filter(|_| is_even);
    other.map_or(middle, |other| other.midpoint(middle))
}

/// Half the mean difference between two of the values, over their mean. It is 0 unless their sum
/// is positive.
fn gini(values: &mut [f32]) -> f32 {
    values.sort_unstable_by(f32::total_cmp);
    let count = values.len() as f64;
    let (mut sum, mut weighted) = (0.0, 0.0);
    for (nth, &value) in values.iter().enumerate() {
        sum += f64::from(value);
        weighted += (2.0 * nth as f64 + 1.0 - count) * f64::from(value);
    }
    if sum > 0.0 { (weighted / (count * sum)) as f32 } else { 0.0 }
}
