//! Decides which engine runs. The tiles show their speed within a few passes. HashLife may begin
//! slowly and then gain without end, so it may lose a share of the whole run's time in trying.

use std::sync::LazyLock;

use web_time::Instant;

use crate::base::Generation;

/// The shortest time that the clock can tell. A browser's clock is coarse, and work that seemed to
/// take no time would win every race.
pub(super) static TICK: LazyLock<f64> = LazyLock::new(|| {
    let tick = |_| {
        let (started, look) = (Instant::now(), |it: Instant| it.elapsed().as_secs_f64());
        std::iter::repeat_n(started, 1 << 20).map(look).find(|&it| it > 0.0).unwrap_or(FIRST_CHECK)
    };
    (0..3).map(tick).fold(FIRST_CHECK, f64::min)
});

/// The share of the run's time that HashLife may lose. Each turn may use half of what is left.
const SHARE_TO_LOSE: f64 = 0.25;
/// The most seconds of the remaining run that count, since it may be stopped long before its end.
const MOST_SECONDS_AHEAD: f64 = 2.0;
const FIRST_CHECK: f64 = 1e-3;

/// Rough costs of a leaf, in seconds: to move it to the other engine, and for the tiles to take it
/// through a generation of Life while all are awake, and while nearly all sleep.
const MOVE_COST: f64 = 120e-9;
const AWAKE_COST: f64 = 3e-9;
const ASLEEP_COST: f64 = 0.2e-9;

/// Times are in seconds of stepping, and rates in generations a second.
#[derive(Default)]
pub(super) struct Race {
    spent: f64,
    /// The value of `spent` when the other engine was last checked.
    checked_at: f64,
    trial_time: f64,
    /// The time that HashLife has lost to the tiles in its earlier turns, and in this one.
    lost_before: f64,
    lost: f64,
    /// The rate of the tiles, or 0 if it is not known or they cannot win.
    tiles_rate: f64,
    /// The rates of HashLife's last two steps.
    step_rates: [f64; 2],
    /// The length of a step or pass that was stopped half way, and the time that it has had.
    unfinished: Option<(Generation, f64)>,
    /// The value of [`Self::catch_up_chance`] when HashLife last gave way.
    last_catch_up_chance: f64,
}

impl Race {
    /// For how long an engine may run before the next decision.
    pub(super) fn slice(&self) -> f64 {
        (self.spent / 8.0).max(FIRST_CHECK)
    }

    pub(super) fn note_step(&mut self, step: Generation, is_finished: bool, took: f64) {
        let so_far = took + self.unfinished.filter(|it| it.0 == step).map_or(0.0, |it| it.1);
        self.unfinished = (!is_finished).then_some((step, so_far));
        if is_finished {
            self.step_rates = [self.step_rates[1], step as f64 / so_far];
        }
        self.spent += took;
        self.lost = (self.lost + took * (1.0 - self.ratio())).max(0.0);
    }

    /// Updates the rate of the tiles. A short slice is averaged with the earlier rate.
    pub(super) fn note_tiles(&mut self, generations: Generation, took: f64) {
        let took = took + self.unfinished.take().map_or(0.0, |it| it.1);
        if generations == 0 {
            self.unfinished = Some((0, took));
            return;
        }
        let known = if self.tiles_rate > 0.0 { (self.slice() - took).max(0.0) } else { 0.0 };
        self.tiles_rate =
            (self.tiles_rate * known + generations as f64) / (known + took).max(*TICK);
        self.spent += took;
    }

    /// Notes a check. The tiles count as too slow until a trial shows otherwise.
    pub(super) fn note_check(&mut self) {
        (self.tiles_rate, self.checked_at) = (0.0, self.spent);
    }

    pub(super) fn note_trial(&mut self, rate: f64, took: f64) {
        (self.tiles_rate, self.trial_time) = (rate, took);
    }

    /// Notes an attempt to move to HashLife, whether or not it succeeded.
    pub(super) fn note_move_to_hashlife(&mut self) {
        self.step_rates = [0.0; 2];
        self.delay_next_check();
    }

    pub(super) fn note_move_to_tiles(&mut self) {
        self.last_catch_up_chance = self.catch_up_chance();
        let given_up = self.unfinished.map_or(0.0, |(_, so_far)| so_far * self.ratio().min(1.0));
        self.lost_before += std::mem::take(&mut self.lost) + given_up;
        self.delay_next_check();
    }

    fn delay_next_check(&mut self) {
        self.unfinished = None;
        self.checked_at = self.spent;
    }

    fn finished_rate(&self) -> f64 {
        self.step_rates[0].max(self.step_rates[1])
    }

    pub(super) fn hashlife_rate(&self) -> f64 {
        match (self.finished_rate(), self.unfinished) {
            (0.0, Some((step, so_far))) => step as f64 / so_far,
            (rate, Some((step, so_far))) => rate.min(step as f64 / so_far),
            (rate, None) => rate,
        }
    }

    /// How much quicker HashLife's next step is likely to be than its last.
    fn gain(&self) -> f64 {
        let [before, last] = self.step_rates;
        if before > 0.0 { (last / before).clamp(1.0, 2.0) } else { 2.0 }
    }

    /// HashLife's speed divided by that of the tiles.
    fn ratio(&self) -> f64 {
        if self.tiles_rate > 0.0 { self.hashlife_rate() / self.tiles_rate } else { 1.0 }
    }

    /// The chance, from 0 to 1, that HashLife catches up. It falls as HashLife falls behind.
    fn catch_up_chance(&self) -> f64 {
        // Until a step has been finished, the ratio is only an upper bound.
        let is_only_a_bound = self.finished_rate() == 0.0 && self.tiles_rate > 0.0;
        (self.ratio() * if is_only_a_bound { 0.125 } else { 4.0 }).min(1.0)
    }

    pub(super) fn is_hopeless(&self) -> bool {
        self.last_catch_up_chance < 0.25
    }

    fn may_lose(&self, remaining: Generation) -> f64 {
        let to_come = (remaining as f64 / self.tiles_rate).min(MOST_SECONDS_AHEAD);
        (SHARE_TO_LOSE * (self.spent + to_come) - self.lost_before) / 2.0
    }

    pub(super) fn is_time_to_check(&self) -> bool {
        self.spent >= (2.0 * self.checked_at).max(FIRST_CHECK)
    }

    pub(super) fn has_just_checked(&self) -> bool {
        self.spent < 1.2 * self.checked_at
    }

    /// `cost` is the kernel's time for a cell, as a multiple of Life's.
    pub(super) fn are_tiles_worth_a_try(&self, leaves: f64, cost: f64) -> bool {
        let trial_time = self.trial_time.max(leaves * (MOVE_COST + 16.0 * AWAKE_COST * cost));
        let rate = self.hashlife_rate();
        let are_sure_to_win = rate * leaves * AWAKE_COST * cost < 0.5;
        let could_win = rate * (leaves * ASLEEP_COST + 20.0 * AWAKE_COST) < 1.0;
        let is_cheap = trial_time < self.spent * if are_sure_to_win { 4.0 } else { 0.125 };
        could_win && is_cheap
    }

    pub(super) fn should_leave_hashlife(
        &self,
        next_step: Generation,
        remaining: Generation,
    ) -> bool {
        let (ratio, by_tiles) = (self.ratio(), next_step as f64 / self.tiles_rate);
        // All the time of a step that is given up is lost.
        let to_be_lost = match self.unfinished {
            Some((_, so_far)) if so_far < by_tiles => return false,
            Some(_) => 0.0,
            None => by_tiles * (1.0 / (ratio * self.gain()) - 1.0),
        };
        ratio < 1.0 && self.lost + to_be_lost > self.may_lose(remaining) * self.catch_up_chance()
    }

    pub(super) fn should_leave_tiles(&self, leaves: f64, remaining: Generation) -> bool {
        // The longer since HashLife failed, the more the pattern may have changed.
        let has_had_a_turn = self.checked_at > 0.0;
        let chance = if has_had_a_turn {
            (self.last_catch_up_chance * self.spent / self.checked_at / 2.0).min(1.0)
        } else {
            1.0
        };
        let is_affordable = 8.0 * leaves * MOVE_COST < self.may_lose(remaining) * chance;
        let was_faster = self.finished_rate() > 4.0 * self.tiles_rate && !self.has_just_checked();
        (was_faster || self.is_time_to_check()) && is_affordable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Simulates a race and returns its seconds. HashLife reaches generation `g` in `hashlife(g)`.
    fn seconds(target: Generation, tiles_rate: f64, hashlife: impl Fn(f64) -> f64) -> f64 {
        let (mut race, mut done, mut step, mut is_on_tiles) = (Race::default(), 0, 8, false);
        while done < target {
            if is_on_tiles {
                let generations = ((race.slice() * tiles_rate) as Generation).min(target - done);
                race.note_tiles(generations, generations as f64 / tiles_rate);
                done += generations;
            } else {
                race.note_step(step, true, hashlife((done + step) as f64) - hashlife(done as f64));
                done += step;
                step = (2 * step).min(target - done);
                race.note_trial(tiles_rate, 0.0);
            }
            let changes = match is_on_tiles {
                true => race.should_leave_tiles(100.0, target - done),
                false => race.should_leave_hashlife(step, target - done),
            };
            if changes {
                if is_on_tiles {
                    race.note_move_to_hashlife()
                } else {
                    race.note_move_to_tiles()
                }
                (is_on_tiles, step) = (!is_on_tiles, step.min(target - done));
            }
        }
        race.spent
    }

    #[test]
    fn a_hashlife_that_never_catches_up_costs_little_and_the_less_the_slower_it_is() {
        for (slowness, most) in [(1.5, 1.5), (4.0, 1.5), (100.0, 1.3)] {
            let took = seconds(100_000, 1e5, |generation| generation * slowness / 1e5);
            assert!((1.0..most).contains(&took), "{slowness}: {took}");
        }
    }

    #[test]
    fn a_hashlife_that_starts_slowly_and_then_gains_is_given_its_time() {
        let hashlife = |generation: f64| 0.02 * (1.0 + generation / 400.0).ln();
        let took = seconds(1 << 20, 1e5, hashlife);
        assert!(took < 1.01 * hashlife(f64::from(1 << 20)), "{took}");
    }
}
