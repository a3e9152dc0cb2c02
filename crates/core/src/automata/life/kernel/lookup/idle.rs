//! Finds the cells that may cause a change. Wires with no signal, and an ant's trail, are as idle
//! as empty space, and are not looked up either.

use crate::base::State;
use crate::base::lanes::Four;

/// A place among the values: one of the two constants, or a gate's result.
type Slot = usize;
const IDLE: Slot = 0;
const BUSY: Slot = 1;
const CONSTANTS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Gate {
    plane: usize,
    if_set: Slot,
    if_clear: Slot,
}

/// A decision diagram over the bits of a state.
pub(super) struct IdleTest {
    gates: Vec<Gate>,
    result: Slot,
}

/// Room for an [`IdleTest`] to work in: each value for four vectors of cells.
pub(super) type Values = Vec<[[u64; 4]; 4]>;

impl IdleTest {
    pub(super) fn new(planes: usize, idle: &[State]) -> Self {
        let mut test = Self { gates: Vec::new(), result: IDLE };
        test.result = test.add(planes, 0, idle);
        test
    }

    /// Adds the gates for the states from `first` on that differ only in their lowest `planes`.
    fn add(&mut self, planes: usize, first: State, idle: &[State]) -> Slot {
        let Some(plane) = planes.checked_sub(1) else {
            return if idle.contains(&first) { IDLE } else { BUSY };
        };
        let [if_set, if_clear] = [first | 1 << plane, first].map(|it| self.add(plane, it, idle));
        if if_set == if_clear {
            return if_set;
        }
        let gate = Gate { plane, if_set, if_clear };
        let known = self.gates.iter().position(|&it| it == gate);
        CONSTANTS
            + known.unwrap_or_else(|| {
                self.gates.push(gate);
                self.gates.len() - 1
            })
    }

    pub(super) fn values(&self) -> Values {
        let mut values = vec![[[0; 4]; 4]; CONSTANTS + self.gates.len()];
        values[BUSY] = [[u64::MAX; 4]; 4];
        values
    }

    /// The places at which any of four vectors of cells is busy. `bits` gives one of their planes.
    #[inline(always)]
    pub(super) fn any_busy<V: Four>(
        &self,
        values: &mut Values,
        bits: impl Fn(usize) -> [V; 4],
    ) -> V {
        for (own, gate) in (CONSTANTS..).zip(&self.gates) {
            let (bits, if_set, if_clear) =
                (bits(gate.plane), values[gate.if_set], values[gate.if_clear]);
            for nth in 0..4 {
                bits[nth]
                    .select(V::load(&if_set[nth]), V::load(&if_clear[nth]))
                    .store(&mut values[own][nth]);
            }
        }
        let [a, b, c, d] = &values[self.result];
        V::load(a) | V::load(b) | V::load(c) | V::load(d)
    }
}
