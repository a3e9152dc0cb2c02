//! Finds rules that are worth a look: those under which a soup neither dies nor explodes.

use crate::base::random::Random;
use crate::base::{Error, Size, Stop};
use crate::catalog::Setup;
use crate::interface::{CellularAutomaton, Value};

const SOUP_SIDE: u32 = 32;
const COUNTS: [&str; 2] = ["birth", "survival"];

/// How far from the given rule to look for others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Rules that differ in one count of birth or survival, and after those in two.
    Neighbouring,
    /// Rules with random counts of birth and survival.
    Random,
}

/// Calls `found` with each lively rule that has the neighbourhood and the states of `rule`, until
/// it returns false or no more turn up. If `rule` has no birth and survival counts, Life is used.
/// The work goes [in slices](crate::base::slices).
pub async fn explore(
    rule: &str,
    reach: Reach,
    setup: &Setup,
    seed: u64,
    stop: Stop<'_>,
    mut found: impl FnMut(String) -> bool,
) -> Result<(), Error> {
    const MOST_TRIES: usize = 600;
    let counts = |it: &dyn CellularAutomaton| {
        let digits = |name| {
            it.parameters().into_iter().find_map(|it| match it.value {
                Value::Digits(bits, most) if it.name == name => Some((bits, most)),
                _ => None,
            })
        };
        Some([digits(COUNTS[0])?, digits(COUNTS[1])?])
    };
    let sample = |rule: &str| {
        Ok::<_, Error>(setup.clone().rule(rule).size(Size::square(2)).seed(1).random()?.automaton)
    };
    let mut board = sample(rule)
        .ok()
        .filter(|it| counts(&**it).is_some())
        .map_or_else(|| sample(crate::formats::USUAL_RULE), Ok)?;
    let Some([(birth, most), (survival, _)]) = counts(&*board) else { return Ok(()) };
    let (mut random, mut tried) = (Random::new(seed), vec![[birth, survival]]);
    // Birth at 0 is left alone.
    let mut toggles: Vec<_> =
        (0..2).flat_map(|list| (0..=most).map(move |count| (list, count))).skip(1).collect();
    random.shuffle(&mut toggles);
    for nth in (0..MOST_TRIES).take_while(|_| !stop.is_raised()) {
        let mut lists = if reach == Reach::Random { [0; 2] } else { [birth, survival] };
        let chosen = match reach {
            Reach::Neighbouring if nth < toggles.len() => vec![toggles[nth]],
            Reach::Neighbouring => random.sample(&mut toggles, 2).to_vec(),
            // Birth at 1 always explodes.
            Reach::Random => {
                toggles.iter().copied().filter(|&it| it != (0, 1) && random.chance(0.4)).collect()
            }
        };
        chosen.into_iter().for_each(|(list, count)| lists[list] ^= 1 << count);
        if !tried.contains(&lists) {
            tried.push(lists);
            COUNTS
                .into_iter()
                .zip(lists)
                .try_for_each(|(name, bits)| board.set_value(name, &Value::Digits(bits, most)))?;
            let rule = board.info().rule.clone();
            // Three soups are tried, since a rule that explodes slowly lets some soups settle.
            let mut passes = true;
            for _ in 0..3 {
                passes = passes && is_lively(&rule, setup, random.bits()).await?;
            }
            if passes && !found(rule) {
                break;
            }
        }
    }
    Ok(())
}

/// Whether a soup on the plane is still changing after a while, and does not go on growing.
async fn is_lively(rule: &str, setup: &Setup, seed: u64) -> Result<bool, Error> {
    let soup = setup
        .clone()
        .rule(rule)
        .size(Size::square(SOUP_SIDE))
        .density(0.45)
        .seed(seed)
        .random()?
        .automaton
        .to_pattern()?;
    let mut board = setup.clone().unbounded().open(&soup)?.automaton;
    let mut population_after = async |generations| {
        board
            .advance_in_slices(generations, Stop::NEVER)
            .await
            .map(|()| board.census().population())
    };
    let early =
        [population_after(40).await?, population_after(12).await?, population_after(12).await?];
    if early.contains(&0) || early == [early[0]; 3] {
        return Ok(false);
    }
    let mut populations = Vec::new();
    while populations.len() < 16 && populations.last().is_none_or(|it| (1..6000).contains(it)) {
        populations.push(population_after(64).await?);
    }
    Ok(
        matches!(populations[..], [_, _, _, _, _, _, _, half, .., last] if populations.len() == 16 && last > 0 && (last < 1000 || 2 * last < 3 * half)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::slices::finish;

    #[test]
    fn the_dead_and_the_exploding_are_left_out() {
        for (rule, is_kept) in [
            ("B3/S23", true),
            ("B36/S23", true),
            ("B3678/S34678", true),
            ("B2/S", false),
            ("B3/S12345", false),
            ("B34/S34", false),
            ("B4/S", false),
            ("B/S012345678", false),
        ] {
            assert_eq!(finish(is_lively(rule, &Setup::new(), 1)).unwrap(), is_kept, "{rule}");
        }
    }

    #[test]
    fn a_neighbour_differs_in_one_count() {
        let mut rules = Vec::new();
        finish(explore("B3/S23", Reach::Neighbouring, &Setup::new(), 1, Stop::NEVER, |rule| {
            rules.push(rule);
            rules.len() < 4
        }))
        .unwrap();
        assert!(rules.len() == 4 && rules.iter().all(|it| it.len().abs_diff(6) == 1), "{rules:?}");
    }
}
