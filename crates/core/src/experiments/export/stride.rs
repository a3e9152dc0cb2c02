//! How many generations lie between two frames of an animation. A stride that shares a factor with
//! the pattern's period would skip the same phases each time, and a blinker would stand still.

use num_integer::Integer;

use crate::base::{Error, Generation, Size, Stop};
use crate::experiments::Script;
use crate::experiments::identify::growth::Growth;
use crate::experiments::identify::{CycleSearch, LONGEST_PERIOD};
use crate::interface::CellularAutomaton;

/// The product of the prime factors in the periods of common oscillators and ships.
const COMMON_PERIODS: Generation = 2 * 3 * 5;
/// The most work spent looking for a period, in live cells times generations.
const MOST_WORK: u128 = 1 << 26;
/// The cells of a larger pattern are not compared one by one.
const MOST_CELLS: u128 = 1 << 20;

/// A number that has the prime factors of whatever repeats in a run, judged by the run's end.
pub(super) async fn period_of(
    mut board: Box<dyn CellularAutomaton>,
    (script, steps): (&dyn Script, Generation),
    stop: Stop<'_>,
) -> Result<Generation, Error> {
    let capabilities = board.info().capabilities;
    if capabilities.uses_chance {
        // Little repeats where there is chance, but something may still blink.
        return Ok(2);
    }
    script.play_in_slices(&mut board, steps, stop).await?;
    let population = board.census().population();
    let words = board.info().extent.size().map_or(0, Size::cells) / 64;
    let longest = (MOST_WORK / population.max(words.into()).max(1)).min(LONGEST_PERIOD.into());
    let (may_repeat, searched_to) = (
        population <= MOST_CELLS && capabilities.is_decided_by_states(),
        board.generation().saturating_add(longest),
    );
    if may_repeat
        && let Some(cycle) =
            CycleSearch::new(&*board)?.run_in_slices(&mut *board, longest as u32, stop).await?
    {
        let earlier = if script.is_empty() { 1 } else { COMMON_PERIODS };
        return Ok(earlier * Generation::from(cycle.period));
    }
    if may_repeat {
        // The search may have ended early, and the start of a run would hide a period.
        board.advance_in_slices(searched_to.saturating_sub(board.generation()), stop).await?;
    }
    // A gun, or an oscillator among ships, shows its period in the population.
    let mut populations = Vec::new();
    while (populations.len() as u128) < longest && !stop.is_raised() {
        populations.push((board.census().population() % (1 << 62)) as i64);
        board.advance_in_slices(1, stop).await?;
    }
    Ok(COMMON_PERIODS * Growth::of(&populations).map_or(1, |it| it.period as Generation))
}

/// The stride nearest to `wanted` that shares no factor with `period`. It is `shortest` or more,
/// unless that would pass `longest`.
pub(super) fn nearest(
    wanted: Generation,
    [shortest, longest]: [Generation; 2],
    period: Generation,
) -> Generation {
    let shows_every_phase = |stride: &Generation| stride.gcd(&period) == 1;
    let below = (1..=wanted).rfind(shows_every_phase).unwrap_or(1);
    let is_nearer = |&above: &Generation| {
        below < shortest || above as f64 / wanted as f64 <= wanted as f64 / below as f64
    };
    (wanted..=longest).find(shows_every_phase).filter(is_nearer).unwrap_or(below)
}
