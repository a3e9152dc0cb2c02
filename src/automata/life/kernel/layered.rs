//! Kernels that are built on two-state ones: B0's alternation, Generations and History.

use std::sync::Arc;

use super::{InstructionSet, Kernel, LANES, Pass, Row, Strip, planes_for};
use crate::base::State;
use crate::base::lanes::{Job, Lanes};

/// One rule for a step from an even generation, and another from an odd one.
pub(super) struct Alternating(pub(super) [Arc<dyn Kernel>; 2]);

impl Kernel for Alternating {
    fn alternates(&self) -> bool {
        true
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        pass.steps()
            .for_each(|step| self.0[usize::from(step.starts_odd)].advance_strip(strip, step));
    }
}

/// Only state 1 is alive, and a cell that dies counts on to the last state before it is empty.
pub(super) struct Generations {
    pub(super) life: Arc<dyn Kernel>,
    pub(super) last_state: State,
    pub(super) instructions: InstructionSet,
}

impl Kernel for Generations {
    fn planes(&self) -> usize {
        planes_for(self.last_state)
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        let kernel = self;
        match self.planes() {
            2 => self.instructions.run(FadeJob::<2> { kernel, strip, pass }),
            3 => self.instructions.run(FadeJob::<3> { kernel, strip, pass }),
            4 => self.instructions.run(FadeJob::<4> { kernel, strip, pass }),
            _ => self.instructions.run(FadeJob::<8> { kernel, strip, pass }),
        }
    }
}

/// `MOST` is the number of planes, or more. A constant lets a cell stay in registers.
struct FadeJob<'a, const MOST: usize> {
    kernel: &'a Generations,
    strip: &'a mut Strip,
    pass: Pass,
}

impl<const MOST: usize> Job for FadeJob<'_, MOST> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let planes = if MOST < 8 { MOST } else { self.kernel.planes() };
        let (strip, none) = (self.strip, V::splat(0));
        let mut last = [none; MOST];
        for (plane, bit) in last.iter_mut().enumerate() {
            *bit = V::splat(u64::from(self.kernel.last_state >> plane & 1).wrapping_neg());
        }
        let mut alive = strip.select(
            |words| words[1..planes].iter().fold(words[0], |alive, high| alive & !high),
            planes,
        );
        for (done, step) in self.pass.steps().enumerate() {
            self.kernel.life.advance_strip(&mut alive, step);
            let height = strip.height;
            for (y, lives) in alive.rows.iter_mut().enumerate().take(height - 2 * (done + 1)) {
                for lane in (0..LANES).step_by(V::WORDS) {
                    let (mut state, mut dying, mut is_not_last) = ([none; MOST], none, none);
                    for plane in 0..planes {
                        state[plane] = V::load(&strip.rows[plane * height + y + 1].0[lane..]);
                        dying = if plane > 0 { dying | state[plane] } else { none };
                        is_not_last = is_not_last | (state[plane] ^ last[plane]);
                    }
                    let next_alive = V::load(&lives.0[lane..]).and_not(dying);
                    next_alive.store(&mut lives.0[lane..]);
                    // Every other cell that is not empty goes up by one.
                    let mut carry = (dying | state[0]).and_not(next_alive);
                    for (plane, &old) in state[..planes].iter().enumerate() {
                        let bit = (old ^ carry) & is_not_last;
                        carry = carry & old;
                        (if plane == 0 { bit | next_alive } else { bit })
                            .store(&mut strip.rows[plane * height + y].0[lane..]);
                    }
                }
            }
        }
    }
}

/// Odd states are alive. 2 is where life has been, 3 to 5 are marked, and 6 is a boundary.
pub(super) struct History {
    pub(super) life: Arc<dyn Kernel>,
    /// Makes a cell alive if any of its neighbours is.
    pub(super) spread: Arc<dyn Kernel>,
}

impl Kernel for History {
    fn planes(&self) -> usize {
        3
    }

    fn alternates(&self) -> bool {
        self.life.alternates()
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        let height = strip.height;
        for step in pass.steps() {
            let mut lives = strip.select(|words| words[0], 1);
            self.life.advance_strip(&mut lives, step);
            let mut doomed = strip.select(|words| words[1] & words[2], 3);
            if doomed.rows.iter().any(|row| row.0 != [0; LANES]) {
                self.spread.advance_strip(&mut doomed, step);
            }
            for y in 0..height - 2 {
                let old: [Row; 3] = std::array::from_fn(|plane| strip.rows[plane * height + y + 1]);
                for lane in 0..LANES {
                    let [alive, two, four] = old.map(|row| row.0[lane]);
                    let boundary = two & four;
                    let marked = (four | (alive & two)) & !boundary;
                    let next_alive =
                        lives.rows[y].0[lane] & !boundary & !(alive & doomed.rows[y].0[lane]);
                    // 5 is the marked cell that has never died; one that is born again is 3.
                    let stays_five = next_alive & alive & four;
                    let next_two = (next_alive & marked & !stays_five)
                        | (!next_alive & !marked & (alive | two));
                    let next_four = boundary | stays_five | (marked & !next_alive);
                    for (plane, word) in [next_alive, next_two, next_four].into_iter().enumerate() {
                        strip.rows[plane * height + y].0[lane] = word;
                    }
                }
            }
        }
    }
}

impl Strip {
    /// A two-state strip, each word made from that word of the first `planes` planes.
    #[inline(always)]
    fn select(&self, pick: impl Fn(&[u64]) -> u64, planes: usize) -> Self {
        let mut rows = vec![Row::default(); self.height];
        let mut words = [0; State::BITS as usize];
        for (y, row) in rows.iter_mut().enumerate() {
            for (lane, word) in row.0.iter_mut().enumerate() {
                (0..planes)
                    .for_each(|plane| words[plane] = self.rows[plane * self.height + y].0[lane]);
                *word = pick(&words);
            }
        }
        Self { rows, height: self.height }
    }
}
