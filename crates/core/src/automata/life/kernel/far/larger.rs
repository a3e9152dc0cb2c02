//! The kernel for Larger than Life, and for rules on triangles.

use super::stencil::{Count, Stencil};
use super::{CHUNK, FarKernel, Window};
use crate::automata::life::kernel::{InstructionSet, planes_for};
use crate::automata::life::rule::Larger;
use crate::base::lanes::{Job, Lanes};
use crate::base::{Lattice, State};

/// Up to this many spans of counts are tested one by one, which is quicker than a table.
const FEW_SPANS: usize = 8;

pub(in crate::automata::life::kernel) struct LargerKernel {
    last_state: State,
    reach: usize,
    growth: usize,
    /// Whether every count fits 16 bits, so that a vector holds twice as many.
    has_short_counts: bool,
    /// What each state adds to a count, beyond what an empty cell does, if that is not the usual.
    state_weights: Option<[i32; 256]>,
    /// Triangles have a second stencil, for those that point up.
    stencils: Vec<Stencil>,
    lives: FateTable,
    /// The phases for a step from an even and from an odd generation.
    phases: [Phase; 2],
    instructions: InstructionSet,
}

/// Bit 0 is set where a dead cell is born, and bit 1 where a live one survives.
type Fates = u8;

enum FateTable {
    /// Each span's first count, how many more counts it has, and its fates.
    Spans(Vec<(u32, u32, Fates)>),
    ByCount(Vec<Fates>),
}

/// The background before and after a step. With B0, cells are stored as differences from it.
#[derive(Clone, Copy)]
struct Phase {
    /// The count in empty space.
    background: i32,
    is_alive_before: bool,
    is_alive_after: bool,
}

impl FateTable {
    /// The table ends at the count `highest`.
    fn new(rule: &Larger, highest: u32) -> Self {
        let mut spans = Vec::new();
        for (fate, own) in [1, 2].into_iter().zip(&rule.lives_at) {
            let own = own.iter().filter(|it| !it.is_empty() && *it.start() <= highest);
            spans.extend(own.map(|it| (*it.start(), highest.min(*it.end()) - it.start(), fate)));
        }
        if spans.len() <= FEW_SPANS {
            return Self::Spans(spans);
        }
        // Sorting keeps spans that overlap from being filled in again and again.
        spans.sort_unstable();
        let (mut fates, mut filled) = (Vec::new(), [0; 3]);
        for (first, more, fate) in spans {
            let (filled, end) =
                (&mut filled[usize::from(fate)], first as usize + more as usize + 1);
            fates.resize(fates.len().max(end), 0);
            ((first as usize).max(*filled)..end).for_each(|count| fates[count] |= fate);
            *filled = end.max(*filled);
        }
        Self::ByCount(fates)
    }

    #[inline(always)]
    fn look_up<T: Count>(&self, mut counts: [T; CHUNK], phase: Phase) -> [Fates; CHUNK] {
        let (background, mut fates) = (T::wrapped(phase.background), [0; CHUNK]);
        let sign = T::wrapped(if phase.is_alive_before { -1 } else { 1 });
        counts.iter_mut().for_each(|it| *it = background.wrapping_add(&it.wrapping_mul(&sign)));
        match self {
            Self::Spans(spans) => {
                for &(first, more, fate) in spans {
                    let (first, more) = (T::wrapped(first as i32), T::wrapped(more as i32));
                    for (fates, count) in fates.iter_mut().zip(&counts) {
                        *fates |= if count.wrapping_sub(&first) <= more { fate } else { 0 };
                    }
                }
            }
            Self::ByCount(table) => {
                for (fates, count) in fates.iter_mut().zip(counts) {
                    *fates = table.get(count.as_()).copied().unwrap_or(0);
                }
            }
        }
        fates
    }
}

/// How far beyond the live cells one can be born. Further out, too few of them are in sight.
fn growth(rule: &Larger, state_weights: &[i32]) -> usize {
    let (shape, reach) = (&rule.neighbourhood, rule.neighbourhood.reach);
    let births = rule.lives_at[0].iter().filter(|it| !it.is_empty());
    let lacking = births.map(|it| i64::from(*it.start())).min().unwrap_or(i64::MAX / 2)
        - i64::from(shape.count_among(0));
    let extremes = [state_weights.iter().min(), state_weights.iter().max()];
    let most = |weight: i32| extremes.into_iter().flatten().map(move |&it| i64::from(weight * it));
    let towards = |(x, y): (i32, i32)| {
        let mut in_sight = 0;
        (1..=reach).rev().find(|&away| {
            let line =
                (-reach..=reach).map(|it| shape.weight(x * away + y * it, y * away + x * it));
            in_sight += line.filter_map(|weight| most(weight).max()).sum::<i64>();
            in_sight >= lacking
        })
    };
    let furthest = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(towards).max();
    (if rule.has_b0() { reach } else { furthest.unwrap_or(0) }) as usize
}

impl LargerKernel {
    pub(in crate::automata::life::kernel) fn new(
        rule: &Larger,
        instructions: InstructionSet,
    ) -> Self {
        let (shape, reach) = (&rule.neighbourhood, rule.neighbourhood.reach);
        let ways = [1].into_iter().chain((shape.lattice == Lattice::Triangular).then_some(-1));
        let stencil =
            |down| Stencil::new(2 * reach + 1, |x, y| shape.weight(x - reach, down * (y - reach)));
        let phase = |is_alive_before: bool, is_alive_after| Phase {
            background: shape.count_among(is_alive_before.into()),
            is_alive_before,
            is_alive_after,
        };
        let weights: [i32; 256] =
            std::array::from_fn(|state| shape.state_weight(state) - shape.state_weight(0));
        let own_weights = &weights[..=usize::from(rule.last_state)];
        let heaviest = (0..own_weights.len()).map(|it| shape.state_weight(it).unsigned_abs()).max();
        let places = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        let total: u64 = places.map(|(x, y)| u64::from(shape.weight(x, y).unsigned_abs())).sum();
        // A negative count wraps around to one that is too high to have a fate.
        let has_short_counts = total * u64::from(heaviest.unwrap_or(0)) <= i16::MAX as u64;
        let highest = if has_short_counts { i16::MAX as u32 } else { i32::MAX as u32 };
        Self {
            growth: growth(rule, own_weights),
            has_short_counts,
            last_state: rule.last_state,
            reach: reach as usize,
            state_weights: Some(weights)
                .filter(|it| *it != std::array::from_fn(|state| i32::from(state == 1))),
            stencils: ways.map(stencil).collect(),
            lives: FateTable::new(rule, highest),
            phases: match (rule.has_b0(), rule.lives(true, shape.count_among(1))) {
                (false, _) => [phase(false, false); 2],
                (true, true) => [phase(true, true); 2],
                (true, false) => [phase(false, true), phase(true, false)],
            },
            instructions,
        }
    }
}

impl FarKernel for LargerKernel {
    fn planes(&self) -> usize {
        planes_for(self.last_state)
    }

    fn range(&self) -> usize {
        self.reach
    }

    fn growth(&self) -> usize {
        self.growth
    }

    fn advance(&self, window: &Window) -> Vec<State> {
        self.instructions.run(WindowJob { kernel: self, window })
    }
}

struct WindowJob<'a> {
    kernel: &'a LargerKernel,
    window: &'a Window,
}

impl Job for WindowJob<'_> {
    type Output = Vec<State>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<State> {
        if self.kernel.has_short_counts { self.advance::<u16>() } else { self.advance::<u32>() }
    }
}

impl WindowJob<'_> {
    #[inline(always)]
    fn advance<T: Count>(self) -> Vec<State> {
        let Self { kernel, window } = self;
        let (reach, phase) = (kernel.reach, kernel.phases[usize::from(window.is_odd_generation)]);
        let (width, height) = (window.width - 2 * reach, window.height - 2 * reach);
        let mut sums = Vec::new();
        for stencil in &kernel.stencils {
            sums.push(stencil.sums::<T>(window, kernel.state_weights.as_ref()));
        }
        // Whole vectors are quicker than odd cells at the end. The next row overwrites the excess.
        let (mut next, last_state) = (vec![0; width * height + CHUNK], kernel.last_state);
        for y in 0..height {
            for x in (0..width).step_by(CHUNK) {
                let mut counts = sums[0].count(x, y);
                if let Some(upside_down) = sums.get(1) {
                    let first = (window.corner.x ^ window.corner.y) as usize ^ y;
                    let pairs = counts.iter_mut().zip(upside_down.count(x, y)).enumerate();
                    for (x, (count, other)) in pairs {
                        *count = if (first ^ x) & 1 == 1 { other } else { *count };
                    }
                }
                let mut cells = kernel.lives.look_up(counts, phase);
                let states = &window.cells[(y + reach) * window.width + reach + x..][..CHUNK];
                for (cell, &state) in cells.iter_mut().zip(states) {
                    let fate = if (state == 1) != phase.is_alive_before { 2 } else { 1 };
                    let lives = (state <= 1) & ((*cell & fate != 0) != phase.is_alive_after);
                    let older = if (state == 0) | (state == last_state) {
                        0
                    } else {
                        state.wrapping_add(1)
                    };
                    *cell = if lives { 1 } else { older };
                }
                next[y * width + x..][..CHUNK].copy_from_slice(&cells);
            }
        }
        next.truncate(width * height);
        next
    }
}
