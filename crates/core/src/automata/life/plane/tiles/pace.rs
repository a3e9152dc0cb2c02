//! Finds out whether other threads speed short steps up. Where the cores share no cache, or one is
//! busy, handing a step's cells over can take longer than advancing them.

/// The steps that are timed together.
const SPELL: u32 = 16;
/// One spell in so many is a trial of the other way.
const SPELLS: u32 = 16;

#[derive(Default)]
pub(super) struct Pace {
    prefers_one_thread: bool,
    steps: u32,
    /// The seconds and the tiles of this spell so far.
    spell: (f64, usize),
    /// The seconds that a tile took in the last spell.
    last: f64,
}

impl Pace {
    fn is_a_trial(&self) -> bool {
        self.steps / SPELL == 1
    }

    pub(super) fn wants_threads(&self) -> bool {
        self.prefers_one_thread == self.is_a_trial()
    }

    pub(super) fn begins_a_spell(&self) -> bool {
        self.steps.is_multiple_of(SPELL)
    }

    pub(super) fn note_step(&mut self, seconds: f64, tiles: usize) {
        let was_a_trial = self.is_a_trial();
        self.spell = (self.spell.0 + seconds, self.spell.1 + tiles);
        self.steps = (self.steps + 1) % (SPELL * SPELLS);
        if self.begins_a_spell() {
            let (seconds, tiles) = std::mem::take(&mut self.spell);
            let before = std::mem::replace(&mut self.last, seconds / tiles as f64);
            self.prefers_one_thread ^= was_a_trial && self.last < before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearly_all_steps_go_the_quicker_way_also_when_that_changes() {
        let mut pace = Pace::default();
        for with_threads in [2.0, 0.5, 2.0] {
            let mut total = 0.0;
            for _ in 0..4096 {
                let seconds = if pace.wants_threads() { with_threads } else { 1.0 };
                pace.note_step(seconds, 200);
                total += seconds;
            }
            assert!(total < 1.1 * 4096.0 * f64::min(with_threads, 1.0), "{with_threads}: {total}");
        }
    }
}
