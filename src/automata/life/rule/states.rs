//! The names and colours of each family's states.

use super::{Memory, Rule, RuleFamily};
use crate::automaton::StateInfo;
use crate::base::{Colour, State};

const ALIVE: Colour = Colour([0x6e, 0xe7, 0xc0]);
const FIRST_FADE: Colour = Colour([0x3d, 0x9b, 0xd9]);
const LAST_FADE: Colour = Colour([0x45, 0x35, 0x78]);

impl Rule {
    pub(in crate::automata::life) fn states(&self) -> Vec<StateInfo> {
        let mut states =
            vec![StateInfo::new("dead", Colour::EMPTY, ' '), StateInfo::new("alive", ALIVE, 'O')];
        match &self.family {
            RuleFamily::File(file) => return file.states.clone(),
            RuleFamily::Near { memory: Memory::History(_), .. } => states.extend([
                StateInfo::new("once alive", Colour([0x2b, 0x45, 0x7a]), '.'),
                StateInfo::new("marked, alive", Colour([0xff, 0xff, 0xff]), '@'),
                StateInfo::new("marked, dead", Colour([0xc2, 0x52, 0x3c]), 'x'),
                StateInfo::new("alive from the start", Colour([0xf7, 0xd9, 0x4c]), '*'),
                StateInfo::new("boundary", Colour([0x7d, 0x85, 0x92]), '#'),
            ]),
            _ => states.extend((2..=self.last_state()).map(|state| {
                let age = f32::from(state - 2) / f32::from((self.last_state() - 2).max(1));
                StateInfo::new(
                    format!("dying {}", state - 1),
                    FIRST_FADE.towards(LAST_FADE, age),
                    '.',
                )
            })),
        }
        states
    }
}

/// For a state that its rule file says nothing about. Each round of the colours is darker.
pub(super) fn unnamed(state: State) -> StateInfo {
    const COLOURS: [[u8; 3]; 8] = [
        ALIVE.0,
        [0xff, 0xb0, 0x3b],
        FIRST_FADE.0,
        [0xf2, 0x6d, 0x8c],
        [0xf7, 0xec, 0x7a],
        [0x9b, 0x8c, 0xf2],
        [0xe8, 0xed, 0xf2],
        [0x5c, 0xa8, 0x4f],
    ];
    let Some(nth) = usize::from(state).checked_sub(1) else {
        return StateInfo::new("empty", Colour::EMPTY, ' ');
    };
    let colour = Colour(COLOURS[nth % 8]).towards(Colour::EMPTY, (nth / 8 * 3 % 8) as f32 * 0.08);
    StateInfo::new(
        format!("state {state}"),
        colour,
        char::from_digit(state.into(), 36).unwrap_or('#'),
    )
}
