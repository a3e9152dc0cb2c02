//! The mean and the standard deviation of numbers that come one at a time.

/// Welford's sums, which stay exact where the numbers are large and close together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Statistics {
    count: u64,
    mean: f64,
    squares: f64,
    largest: f64,
}

impl Statistics {
    pub(crate) fn add(&mut self, number: f64) {
        let from_the_old_mean = number - self.mean;
        self.count += 1;
        self.largest = self.largest.max(number.abs());
        self.mean += from_the_old_mean / self.count as f64;
        self.squares += from_the_old_mean * (number - self.mean);
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    /// The largest of the numbers, whatever its sign.
    pub(crate) fn largest(self) -> f64 {
        self.largest
    }

    pub(crate) fn mean(self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// That of a sample, as a spreadsheet's STDEV and pandas give it. It takes two numbers.
    pub(crate) fn standard_deviation(self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }
}

impl FromIterator<f64> for Statistics {
    fn from_iter<T: IntoIterator<Item = f64>>(numbers: T) -> Self {
        let mut statistics = Self::default();
        numbers.into_iter().for_each(|number| statistics.add(number));
        statistics
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_keep_their_small_spread_and_one_number_has_none() {
        let of = |numbers: &[f64]| {
            let statistics: Statistics = numbers.iter().copied().collect();
            (statistics.mean(), statistics.standard_deviation())
        };
        assert_eq!(of(&[1e12 - 3.0, 1e12, 1e12 + 3.0]), (Some(1e12), Some(3.0)));
        assert_eq!([of(&[7.0]), of(&[])], [(Some(7.0), None), (None, None)]);
    }
}
