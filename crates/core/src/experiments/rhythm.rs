//! The length of a population's cycle, and how far another lags behind it, found by correlation.

/// How a population rises and falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rhythm {
    /// The length of one cycle, in samples.
    pub length: usize,
    /// How many samples the second population lags behind, if there is one and it changes.
    pub lag: Option<usize>,
}

impl Rhythm {
    /// Finds the rhythm of `leader`, or `None` unless the samples hold about three cycles.
    pub fn of(leader: &[f64], follower: Option<&[f64]>) -> Option<Self> {
        // Changes, and not counts, so that a slow drift does not drown the cycle.
        let leader = changes(leader);
        let echoes: Vec<_> =
            (0..leader.len() / 3).map(|shift| correlation(&leader, &leader, shift)).collect();
        // Noise alone seldom correlates as well as this.
        let faintest = 5.0 / (leader.len() as f64).sqrt();
        // The cycle is the first peak of the correlation after its first trough.
        let opposed = echoes.iter().position(|&echo| echo < -faintest)?;
        let start = opposed + echoes[opposed..].iter().position(|&echo| echo > faintest)?;
        let end = start + echoes[start..].iter().position(|&echo| echo < 0.0)?;
        let length = best(start..end, |shift| echoes[shift])?;
        let follower = follower.map(changes).filter(|changes| changes.iter().any(|&by| by != 0.0));
        let lag = follower
            .and_then(|follower| best(0..length, |shift| correlation(&leader, &follower, shift)));
        Some(Self { length, lag })
    }
}

/// The changes in the counts. A long series takes them over six samples, which evens out a breeding
/// beat of three steps.
fn changes(counts: &[f64]) -> Vec<f64> {
    let apart = if counts.len() >= 60 { 6 } else { 1 };
    let changes: Vec<_> = counts.windows(apart + 1).map(|ends| ends[apart] - ends[0]).collect();
    // The first rush of a run is far larger than its cycles, and must not outweigh them.
    let mut sizes: Vec<_> = changes.iter().map(|by| by.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let usual = sizes.get(sizes.len() * 3 / 4).copied().unwrap_or(0.0);
    changes.into_iter().map(|by| by.clamp(-usual, usual)).collect()
}

fn correlation(earlier: &[f64], later: &[f64], shift: usize) -> f64 {
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let later = &later[shift.min(later.len())..];
    let earlier = &earlier[..later.len().min(earlier.len())];
    product(earlier, later) / (product(earlier, earlier) * product(later, later)).sqrt().max(1e-9)
}

fn best(shifts: std::ops::Range<usize>, score: impl Fn(usize) -> f64) -> Option<usize> {
    shifts.map(|shift| (score(shift), shift)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Stop;
    use crate::base::random::Random;
    use crate::catalog::Setup;

    #[test]
    fn a_noisy_wave_gives_its_length_and_lag_and_noise_alone_gives_none() {
        let mut random = Random::new(1);
        let mut wave = |height: f64, behind: f64| -> Vec<_> {
            let phase = |at| (f64::from(at) - behind) / 47.0 * std::f64::consts::TAU;
            (0..900).map(|at| 900.0 + height * phase(at).sin() + random.below(20) as f64).collect()
        };
        let rhythm = Rhythm::of(&wave(300.0, 0.0), Some(&wave(100.0, 11.0)));
        assert_eq!(rhythm, Some(Rhythm { length: 47, lag: Some(11) }));
        assert_eq!(Rhythm::of(&[5.0; 500], None), None);
        for samples in (100..1200).step_by(50) {
            assert_eq!(
                Rhythm::of(
                    &(0..samples).map(|_| random.below(20) as f64).collect::<Vec<_>>(),
                    None
                ),
                None
            );
        }
        assert_eq!(Rhythm::of(&[], None), None);
    }

    #[test]
    fn the_garden_cycles_in_about_sixty_steps_with_the_spiders_behind() {
        for seed in 1..=4 {
            let mut garden = Setup::new().rule("garden").seed(seed).random().unwrap().automaton;
            let step = |_| {
                garden.advance(1, Stop::NEVER).unwrap();
                (garden.census().count(1) as f64, garden.census().count(2) as f64)
            };
            let (aunts, spiders): (Vec<_>, Vec<_>) = (0..600).map(step).unzip();
            let Rhythm { length, lag } = Rhythm::of(&aunts, Some(&spiders)).unwrap();
            assert!(
                (48..72).contains(&length) && (5..25).contains(&lag.unwrap()),
                "{length} {lag:?}"
            );
        }
    }
}
