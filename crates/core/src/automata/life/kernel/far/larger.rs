//! The kernel for Larger than Life, and for rules on triangles.

use super::stencil::{Stencil, Sums};
use super::{FarKernel, Window};
use crate::automata::life::kernel::{InstructionSet, planes_for};
use crate::automata::life::rule::Larger;
use crate::base::lanes::{Job, Lanes};
use crate::base::{Lattice, State};

/// Up to this many spans of counts are tested one by one, which is quicker than a table.
const FEW_SPANS: usize = 8;

pub(in crate::automata::life::kernel) struct LargerKernel {
    last_state: State,
    reach: usize,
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
    fn new(rule: &Larger) -> Self {
        let mut spans = Vec::new();
        for (fate, own) in [1, 2].into_iter().zip(&rule.lives_at) {
            let own = own.iter().filter(|it| !it.is_empty());
            spans.extend(own.map(|it| (*it.start(), it.end() - it.start(), fate)));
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
    fn look_up(&self, counts: &[i32], phase: Phase, fates: &mut [Fates]) {
        let whole = |count: i32| {
            let count = if phase.is_alive_before { count.wrapping_neg() } else { count };
            phase.background.wrapping_add(count) as u32
        };
        match self {
            Self::Spans(spans) => {
                fates.fill(0);
                for &(first, more, fate) in spans {
                    for (fates, &count) in fates.iter_mut().zip(counts) {
                        *fates |= if whole(count).wrapping_sub(first) <= more { fate } else { 0 };
                    }
                }
            }
            Self::ByCount(table) => {
                for (fates, &count) in fates.iter_mut().zip(counts) {
                    *fates = table.get(whole(count) as usize).copied().unwrap_or(0);
                }
            }
        }
    }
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
        Self {
            last_state: rule.last_state,
            reach: reach as usize,
            state_weights: Some(weights)
                .filter(|it| *it != std::array::from_fn(|state| i32::from(state == 1))),
            stencils: ways.map(stencil).collect(),
            lives: FateTable::new(rule),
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
        let Self { kernel, window } = self;
        let (reach, phase) = (kernel.reach, kernel.phases[usize::from(window.is_odd_generation)]);
        let width = window.width - 2 * reach;
        let height = window.cells.len() / window.width - 2 * reach;
        let mut sums = Vec::new();
        for stencil in &kernel.stencils {
            sums.push(stencil.sums(window, kernel.state_weights.as_ref()));
        }
        let (mut counts, mut others) = (Sums::row_of(width), Sums::row_of(width));
        // Whole vectors are quicker than odd cells at the end. The next row overwrites the excess.
        let (mut next, last_state) = (vec![0; width * height + counts.len()], kernel.last_state);
        for y in 0..height {
            sums[0].count(y, &mut counts);
            if let Some(upside_down) = sums.get(1) {
                upside_down.count(y, &mut others);
                let first = (window.corner.x ^ window.corner.y) as usize ^ y;
                for (x, (count, &other)) in counts.iter_mut().zip(&others).enumerate() {
                    *count = if (first ^ x) & 1 == 1 { other } else { *count };
                }
            }
            let next = &mut next[y * width..][..counts.len()];
            kernel.lives.look_up(&counts, phase, next);
            let states = &window.cells[(y + reach) * window.width + reach..];
            for (next, &state) in next.iter_mut().zip(states) {
                let fate = if (state == 1) != phase.is_alive_before { 2 } else { 1 };
                let lives = (state <= 1) & ((*next & fate != 0) != phase.is_alive_after);
                let older =
                    if (state == 0) | (state == last_state) { 0 } else { state.wrapping_add(1) };
                *next = if lives { 1 } else { older };
            }
        }
        next.truncate(width * height);
        next
    }
}
