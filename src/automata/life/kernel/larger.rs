//! The kernel for Larger than Life, and for rules on triangles. It takes running sums along the
//! rows, so a neighbourhood costs in proportion to its outline, and a square the same at any range.

use super::far::{FarKernel, Window};
use super::planes_for;
use crate::automata::life::rule::{Larger, Neighbourhood};
use crate::base::{Lattice, State};

pub(super) struct LargerKernel {
    last_state: State,
    reach: usize,
    /// What each state adds to a count, beyond what an empty cell does.
    state_weights: [i32; 256],
    /// A running sum takes every cell, or for a checkerboard every other one.
    stride: usize,
    /// On triangles there is a second one, for those that point up.
    stencils: Vec<Stencil>,
    /// For each count, whether a dead cell is born and whether a live one survives.
    lives: Vec<[bool; 2]>,
    /// For a step from an even and from an odd generation.
    phases: [Phase; 2],
}

/// A running sum, by its row and column from the neighbourhood's corner, and how often it counts.
type Tap = (usize, usize, i32);

struct Stencil {
    whole: Vec<Tap>,
    /// What a count gains on that of the cell above, from that cell's corner, if this is the shorter list.
    downwards: Option<Vec<Tap>>,
}

/// With B0, what is stored is where cells differ from the background, as for range 1.
#[derive(Clone, Copy)]
struct Phase {
    /// The count in empty space.
    background: i32,
    is_alive_before: bool,
    is_alive_after: bool,
}

impl Stencil {
    fn new(shape: &Neighbourhood, stride: usize, is_upside_down: bool) -> Self {
        let reach = shape.reach;
        let weight = |x: i32, y: i32| {
            shape.weight(x - reach, if is_upside_down { reach - y } else { y - reach })
        };
        let taps = |weight: &dyn Fn(i32, i32) -> i32| -> Vec<Tap> {
            let places = (0..2 * reach + 2)
                .flat_map(|y| (0..=2 * reach + stride as i32).map(move |x| (x, y)));
            let tap = |(x, y): (i32, i32)| {
                (y as usize, x as usize, weight(x - stride as i32, y) - weight(x, y))
            };
            places.map(tap).filter(|tap| tap.2 != 0).collect()
        };
        let (whole, downwards) = (taps(&weight), taps(&|x, y| weight(x, y - 1) - weight(x, y)));
        Self { downwards: (downwards.len() < whole.len()).then_some(downwards), whole }
    }

    /// Makes the counts of the row `top`, given those of the row above.
    fn count(&self, counts: &mut [i32], sums: &[Option<Vec<i32>>], top: usize) {
        let (taps, sums) = match &self.downwards {
            Some(taps) if top > 0 => (taps, &sums[top - 1..]),
            _ => {
                counts.fill(0);
                (&self.whole, &sums[top..])
            }
        };
        for &(y, x, times) in taps {
            let Some(sums) = &sums[y] else { continue };
            let pairs = counts.iter_mut().zip(&sums[x..]);
            match times {
                1 => pairs.for_each(|(count, &sum)| *count = count.wrapping_add(sum)),
                -1 => pairs.for_each(|(count, &sum)| *count = count.wrapping_sub(sum)),
                _ => pairs
                    .for_each(|(count, &sum)| *count = count.wrapping_add(sum.wrapping_mul(times))),
            }
        }
    }
}

impl LargerKernel {
    pub(super) fn new(rule: &Larger) -> Self {
        let shape = &rule.neighbourhood;
        // A row of a checkerboard changes at every cell, and never from one cell to the next but one.
        let changes = |by: i32| {
            (-shape.reach..=shape.reach)
                .filter(|&x| shape.weight(x, 1) != shape.weight(x + by, 1))
                .count()
        };
        let stride = if changes(2) < changes(1) { 2 } else { 1 };
        let ways =
            [false].into_iter().chain((shape.lattice == Lattice::Triangular).then_some(true));

        let highest = rule.lives_at.iter().flatten().map(|span| *span.end() as usize).max();
        let mut lives = vec![[false; 2]; highest.map_or(0, |count| count + 1)];
        for (alive, spans) in rule.lives_at.iter().enumerate() {
            // In order, so that spans that overlap are not filled in again and again.
            let mut spans: Vec<_> =
                spans.iter().map(|it| (*it.start() as usize, *it.end() as usize + 1)).collect();
            spans.sort_unstable();
            spans.into_iter().fold(0, |filled, (start, end)| {
                (start.max(filled)..end).for_each(|count| lives[count][alive] = true);
                end.max(filled)
            });
        }
        let phase = |is_alive_before: bool, is_alive_after| Phase {
            background: shape.count_among(is_alive_before.into()),
            is_alive_before,
            is_alive_after,
        };
        Self {
            last_state: rule.last_state,
            reach: shape.reach as usize,
            state_weights: std::array::from_fn(|state| {
                shape.state_weight(state) - shape.state_weight(0)
            }),
            stride,
            stencils: ways
                .map(|is_upside_down| Stencil::new(shape, stride, is_upside_down))
                .collect(),
            lives,
            phases: match (rule.has_b0(), rule.lives(true, shape.count_among(1))) {
                (false, _) => [phase(false, false); 2],
                (true, true) => [phase(true, true); 2],
                (true, false) => [phase(false, true), phase(true, false)],
            },
        }
    }

    /// The weights before each place in a row, or `None` if the row is empty.
    fn running_sums(&self, row: &[State]) -> Option<Vec<i32>> {
        (row.iter().fold(0, |any, state| any | state) != 0).then(|| {
            let (mut sums, mut latest) = (vec![0; self.stride], [0; 2]);
            sums.extend(row.iter().map(|&state| {
                latest =
                    [latest[self.stride - 1] + self.state_weights[usize::from(state)], latest[0]];
                latest[0]
            }));
            sums
        })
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
        let (reach, phase) = (self.reach, self.phases[usize::from(window.is_odd_generation)]);
        let rows: Vec<_> = window.cells.chunks_exact(window.width).collect();
        let sums: Vec<_> = rows.iter().map(|row| self.running_sums(row)).collect();
        let (width, height) = (window.width - 2 * reach, rows.len() - 2 * reach);
        let (mut counts, mut mixed) = (vec![vec![0; width]; self.stencils.len()], Vec::new());
        let (mut next, sign) =
            (vec![0; width * height], if phase.is_alive_before { -1 } else { 1 });
        for (top, next) in next.chunks_exact_mut(width).enumerate() {
            self.stencils
                .iter()
                .zip(&mut counts)
                .for_each(|(it, counts)| it.count(counts, &sums, top));
            let counts = if let [only] = &counts[..] {
                only
            } else {
                let first = (window.corner.x ^ window.corner.y) as usize ^ top;
                mixed.clear();
                mixed.extend((0..width).map(|x| counts[(first ^ x) & 1][x]));
                &mixed
            };
            let states = &rows[top + reach][reach..][..width];
            if counts.iter().fold(0, |any, count| any | count) == 0
                && states.iter().fold(0, |any, it| any | it) == 0
            {
                continue;
            }
            for ((next, &count), &state) in next.iter_mut().zip(counts).zip(states) {
                let lives = self.lives.get((phase.background + sign * count) as usize);
                let lives =
                    lives.is_some_and(|it| it[usize::from((state == 1) != phase.is_alive_before)]);
                *next = match state {
                    0 | 1 if lives != phase.is_alive_after => 1,
                    _ if state == 0 || state == self.last_state => 0,
                    _ => state + 1,
                };
            }
        }
        next
    }
}
