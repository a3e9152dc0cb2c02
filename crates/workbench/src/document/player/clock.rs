//! The pace of a run: by the clock and not by the frame, and with no backlog.

use std::fmt;

use web_time::{Duration, Instant};

use casimulator_core::base::Generation;

/// How fast a board runs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    /// This many steps a second.
    PerSecond(u32),
    /// 2^n generations for each picture. Powers of two are what HashLife is quickest at.
    Leap(u32),
    /// As fast as the machine can.
    Fastest,
}

impl Speed {
    /// The stops of the speed control, slowest first.
    pub fn stops() -> Vec<Self> {
        let rates = [1, 2, 3, 5, 10, 15, 20, 30, 60, 100, 200, 500, 1000].map(Self::PerSecond);
        let leaps = [6, 8, 10, 12, 16, 20, 24, 32, 48, 64].map(Self::Leap);
        rates.into_iter().chain(leaps).chain([Self::Fastest]).collect()
    }

    /// The index of the first of the [stops](Self::stops) that is at least this fast. A model can
    /// ask for a rate between two stops.
    pub fn stop(self) -> usize {
        Self::stops().iter().position(|&stop| stop >= self).unwrap_or(0)
    }

    pub(crate) fn shifted(self, by: isize) -> Self {
        Self::stops().get(self.stop().saturating_add_signed(by)).copied().unwrap_or(Self::Fastest)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PerSecond(rate) => write!(f, "{rate}/s"),
            Self::Leap(power) => write!(f, "2^{power} a frame"),
            Self::Fastest => f.write_str("max"),
        }
    }
}

/// Deals out generations, a tick's worth at a time.
#[derive(Debug)]
pub(super) struct Clock {
    speed: Speed,
    /// When the next tick is due. It is `None` before the first, which is due at once.
    next_tick: Option<Instant>,
    /// The generations of the current tick that have not been run yet.
    owed: Generation,
    /// How many ticks were finished before the next was due. This lengthens the fastest stride.
    quick_ticks: u32,
}

impl Clock {
    const MOST_TICKS_A_SECOND: u32 = 60;

    pub(super) fn new(speed: Speed) -> Self {
        Self { speed, next_tick: None, owed: 0, quick_ticks: 0 }
    }

    /// How long until there is something to do.
    pub(super) fn wait(&self, now: Instant) -> Duration {
        let next_tick = self.next_tick.filter(|_| self.owed == 0);
        next_tick.map_or(Duration::ZERO, |tick| tick.saturating_duration_since(now))
    }

    /// The generations to run now.
    pub(super) fn due(&mut self, now: Instant, step_size: Generation) -> Generation {
        let this_tick = self.next_tick.unwrap_or(now);
        if self.owed == 0 && now >= this_tick {
            let (generations, period) = self.tick();
            self.owed = generations.saturating_mul(step_size).min(1 << 120);
            // Ticks keep to their beat, but one that was missed is gone.
            self.next_tick = Some((this_tick + period).max(now));
        }
        self.owed
    }

    pub(super) fn pay(&mut self, generations: Generation, now: Instant) {
        self.owed -= generations.min(self.owed);
        if self.owed == 0 && Some(now) < self.next_tick {
            self.quick_ticks = self.quick_ticks.saturating_add(1);
        }
    }

    fn tick(&self) -> (Generation, Duration) {
        let second = Duration::from_secs(1);
        match self.speed {
            Speed::PerSecond(rate) => {
                let stride = rate.div_ceil(Self::MOST_TICKS_A_SECOND).next_power_of_two();
                (stride.into(), second * stride / rate)
            }
            Speed::Leap(power) => (1 << power, second / Self::MOST_TICKS_A_SECOND),
            // 2^16 generations are more than most boards can do in a tick. For a regular pattern on
            // the plane that can, the stride doubles twice a second: slowly enough to watch.
            Speed::Fastest => {
                (1 << (16 + self.quick_ticks / 30).min(100), second / Self::MOST_TICKS_A_SECOND)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generations dealt in `millis`, when the clock is asked every `every` milliseconds.
    fn dealt(clock: &mut Clock, start: Instant, millis: u64, every: usize) -> Generation {
        let ask = |after| {
            let now = start + Duration::from_millis(after);
            let due = clock.due(now, 1);
            clock.pay(due, now);
            due
        };
        (0..millis).step_by(every).map(ask).sum()
    }

    #[test]
    fn the_rate_goes_by_the_clock_and_not_by_how_often_it_is_asked() {
        let start = Instant::now();
        for (rate, every) in [(1, 1), (10, 1), (10, 7), (10, 33), (100, 3), (1000, 1)] {
            let total = dealt(&mut Clock::new(Speed::PerSecond(rate)), start, 10_000, every);
            assert!(
                total.abs_diff(10 * Generation::from(rate)) <= Generation::from(rate / 25),
                "{rate}/s gave {total}"
            );
        }
    }

    #[test]
    fn a_slow_step_builds_no_backlog() {
        let start = Instant::now();
        let mut clock = Clock::new(Speed::PerSecond(10));
        assert_eq!(dealt(&mut clock, start, 1, 1), 1);
        assert_eq!(dealt(&mut clock, start + Duration::from_secs(60), 1000, 1), 11);
    }
}
