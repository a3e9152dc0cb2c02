//! The mean and the standard deviation of numbers that come one at a time.

/// Running statistics by Welford's method, which stays accurate for large numbers close together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics {
    count: u64,
    mean: f64,
    squares: f64,
    largest: f64,
}

impl Statistics {
    /// Adds a number.
    pub fn add(&mut self, number: f64) {
        let from_the_old_mean = number - self.mean;
        self.count += 1;
        self.largest = self.largest.max(number.abs());
        self.mean += from_the_old_mean / self.count as f64;
        self.squares += from_the_old_mean * (number - self.mean);
    }

    /// How many numbers have been added.
    pub fn count(self) -> u64 {
        self.count
    }

    /// The largest absolute value among the numbers.
    pub fn largest(self) -> f64 {
        self.largest
    }

    /// The mean, or `None` if there are no numbers.
    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The sample standard deviation, as STDEV and pandas give it, or `None` for under two numbers.
    pub fn standard_deviation(self) -> Option<f64> {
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
