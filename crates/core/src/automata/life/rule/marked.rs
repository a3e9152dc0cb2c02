//! Super and Investigator: any two-state rule of range 1, with more states that mark and steer it.

use super::lookup::Lookup;
use super::transitions::{Neighbours, Transitions};
use crate::base::State;

/// A bit for each state.
type States = u32;

const fn set_of(states: &[State]) -> States {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set_of(rest),
    }
}

const ODD: States = 0xaaaa_aaaa;

/// A cell and what is around it.
struct Surroundings<'a> {
    /// The three by three cells, in reading order.
    square: [State; 9],
    /// The states of the rule's own neighbours.
    around: States,
    transitions: &'a Transitions,
}

impl Surroundings<'_> {
    /// Whether the cell lives under the two-state rule, if the states in `alive` count as alive.
    fn lives(&self, alive: States) -> bool {
        let bit = |state: State| (alive >> state & 1) as usize;
        self.transitions.next(self.square.iter().fold(0, |bits, &state| bits << 1 | bit(state)))
    }

    fn has(&self, states: &[State]) -> bool {
        self.around & set_of(states) != 0
    }
}

fn lookup(
    states: usize,
    transitions: &Transitions,
    neighbours: Neighbours,
    next: fn(State, &Surroundings<'_>) -> State,
) -> Lookup {
    let [transitions, _] = transitions.phases();
    Lookup::of_function(states, "NW N NE W E SW S SE C", &[0], move |cells| {
        let square = [0, 1, 2, 3, 8, 4, 5, 6, 7].map(|nth| cells[nth]);
        let counted = (0..9).filter(|nth| neighbours.mask() >> (8 - nth) & 1 == 1);
        let around = counted.fold(0, |around, nth| around | 1 << square[nth]);
        next(square[4], &Surroundings { square, around, transitions: &transitions })
    })
}

/// Builds the Super rule. Odd states are alive, and the first seven states are History's.
pub(in crate::automata::life) fn with_super(
    transitions: &Transitions,
    neighbours: Neighbours,
) -> Lookup {
    lookup(26, transitions, neighbours, |state, cells| {
        let (is_alive, is_by_a_boundary) = (state % 2 == 1, cells.has(&[6]));
        if is_by_a_boundary && matches!(state, 7 | 8 | 13..) {
            return 0;
        }
        match (state, cells.lives(ODD) && !(is_alive && is_by_a_boundary)) {
            (6, _) => 6,
            (_, true) if is_alive => state,
            (4 | 8, true) => state - 1,
            (_, true) => newborn(cells.around & ODD),
            (5, false) => 4,
            (..=11, false) if is_alive => state + 1,
            (_, false) if is_alive || state == 14 => 0,
            (16, false) if cells.around & ODD != 0 || cells.has(&[14]) => 14,
            (18, false) if cells.has(&[22]) => 22,
            (20 | 22, false) if cells.has(&[state - 2]) => state - 2,
            (24, false) if cells.around & ODD != 0 || cells.has(&[14, 18]) => 18,
            _ => state,
        }
    })
}

/// Parents of one colour pass it on. A marked parent that leaves trails as they do is ignored.
fn newborn(parents: States) -> State {
    const TRAILING: States = set_of(&[9, 11]);
    const TRACELESS: States = ODD & !0 << 13;
    let only = |colours: States, ignored: State| {
        let others = parents & !(1 << ignored);
        (others.is_power_of_two() && others & colours != 0).then(|| others.ilog2() as State)
    };
    let leaves_no_trail = parents != 0 && parents & !(TRACELESS | 1 << 7) == 0;
    only(TRACELESS, 3).or(only(TRAILING, 7)).unwrap_or(if leaves_no_trail { 13 } else { 1 })
}

/// Only states 0 and 1 follow the rule. The others stay or blink, and act on their neighbours.
pub(in crate::automata::life) fn with_investigator(
    transitions: &Transitions,
    neighbours: Neighbours,
) -> Lookup {
    const ALIVE: States = set_of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
    lookup(21, transitions, neighbours, |state, cells| match state {
        0 if cells.has(&[8, 9, 12, 13, 14]) => 1,
        0 if cells.has(&[15, 16]) && !cells.has(&[1]) => 0,
        0 => cells.lives(ALIVE | set_of(&[17, 19])).into(),
        1 if cells.has(&[2, 3, 6, 7, 14, 16]) => 0,
        1 => cells.lives(ALIVE | set_of(&[18, 20])).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    })
}
