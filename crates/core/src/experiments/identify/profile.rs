//! The figures that Life's engineers quote for an oscillator or a ship.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Cycle;
use super::scratch_board::{Cell, from_corner};
use crate::base::{Point, Rect, State};
use crate::interface::Info;

/// The figures of an oscillator or a ship.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// The cells that change in a generation, on average. As in LifeViewer, only births and deaths
    /// count under Generations, and the stages of dying do not.
    pub heat: f64,
    /// The share of the cells that are ever alive which change, or `None` for a ship.
    pub volatility: Option<f64>,
    /// The generations until the pattern is itself again, perhaps turned or mirrored.
    pub modulus: u32,
    /// The width and height of the phases: all together, or for a ship one at a time.
    pub size: (u64, u64),
    /// The lowest and the highest population of a phase.
    pub population: RangeInclusive<usize>,
    /// Each cell that is ever alive, with its own period. The list is empty for a ship.
    pub periods: Vec<(Point, u32)>,
}

impl Profile {
    pub(super) fn of(cycle: Cycle, phases: &[Vec<Cell>], info: &Info) -> Self {
        let (by, lattice, period) = (cycle.displacement, cycle.lattice, cycle.period);
        let again: Vec<_> = phases[0]
            .iter()
            .map(|&(at, state)| (Point::new(at.x + by.x, at.y + by.y), state))
            .collect();
        // For each cell, the generations at which it changes, and to what.
        let mut changes = FxHashMap::<Point, Vec<(u32, State)>>::default();
        for (generation, (before, after)) in
            (0..).zip(phases.iter().zip(phases[1..].iter().chain([&again])))
        {
            let mut before: FxHashMap<_, _> = before.iter().copied().collect();
            for &(at, state) in after {
                let is_new = before.remove(&at) != Some(state);
                changes.entry(at).or_default().extend(is_new.then_some((generation, state)));
            }
            before.into_keys().for_each(|at| changes.entry(at).or_default().push((generation, 0)));
        }
        let divisors = || (1..=period).filter(|&it| period.is_multiple_of(it));
        let period_of = |changes: &[(u32, State)]| {
            let holds = |&by: &u32| {
                changes
                    .iter()
                    .all(|&(at, state)| changes.binary_search(&((at + by) % period, state)).is_ok())
            };
            divisors().find(holds).unwrap_or(period)
        };
        let mut periods: Vec<_> = changes
            .iter()
            .filter(|_| !cycle.moves())
            .map(|(&at, it)| (at, period_of(it)))
            .collect();
        periods.sort_unstable_by_key(|(at, _)| at.in_reading_order());

        let images: Vec<_> = (lattice.symmetries())
            .map(|image| {
                from_corner(
                    &Vec::from_iter(phases[0].iter().map(|&(at, state)| (image(at), state))),
                    lattice,
                )
            })
            .collect();
        let is_an_image = |&nth: &u32| {
            phases.get(nth as usize).is_none_or(|it| images.contains(&from_corner(it, lattice)))
        };
        let areas = phases.iter().map(|phase| Rect::around(phase.iter().map(|it| it.0)));
        let area = areas.fold(Rect::default(), |all, it| {
            all.union(if cycle.moves() { it.moved_to(Point::default()) } else { it })
        });
        let populations = || phases.iter().map(Vec::len);
        let is_heat = |&&(_, state): &&(u32, State)| !info.fades || matches!(state, 1 | 2);
        let has_the_same_background = |nth: &u32| !info.flashes || nth.is_multiple_of(2);
        Self {
            heat: changes.values().flatten().filter(is_heat).count() as f64 / f64::from(period),
            volatility: (!periods.is_empty()).then(|| {
                periods.iter().filter(|it| it.1 > 1).count() as f64 / periods.len() as f64
            }),
            modulus: divisors().filter(has_the_same_background).find(is_an_image).unwrap_or(period),
            size: (area.width, area.height),
            population: populations().min().unwrap_or(0)..=populations().max().unwrap_or(0),
            periods,
        }
    }
}
