//! The names and colours of each family's states.

use super::von_neumann::{self, Variant};
use super::{Memory, Rule, RuleFamily};
use crate::base::{Colour, State};
use crate::interface::StateInfo;

const ALIVE: Colour = Colour([0x6e, 0xe7, 0xc0]);
const FIRST_FADE: Colour = Colour([0x3d, 0x9b, 0xd9]);
const LAST_FADE: Colour = Colour([0x45, 0x35, 0x78]);

/// The name, colour and glyph of Super's states from 2 on. History has the first five.
#[rustfmt::skip]
const SUPER: [(&str, u32, char); 24] = [
    ("once alive", 0x2b457a, '.'), ("marked, alive", 0xffffff, '@'), ("marked, dead", 0xc2523c, 'x'),
    ("alive from the start", 0xf7d94c, '*'), ("boundary", 0x7d8592, '#'),
    ("ends trails, alive", 0xff5fb0, '@'), ("ends trails, dead", 0x7a3f9c, 'x'),
    ("second trail, alive", 0x7cc4ff, 'O'), ("second trail", 0x41566e, '.'),
    ("third trail, alive", 0x2fd0d8, 'O'), ("third trail", 0x1f6560, '.'),
    ("no trail, white", 0xdfe3ea, 'O'), ("vanishing label", 0xff6a4d, '-'),
    ("no trail, salmon", 0xfa9480, 'O'), ("removable label", 0xc97684, '-'),
    ("no trail, orange", 0xffa52e, 'O'), ("cycling label 1", 0xe8d3a8, '-'),
    ("no trail, cyan", 0x3cf2ff, 'O'), ("cycling label 2", 0xb0b5bd, '-'),
    ("no trail, lime", 0xbfe84a, 'O'), ("cycling label 3", 0xf5b8cc, '-'),
    ("no trail, green", 0x35e865, 'O'), ("hidden label", 0x232a38, ' '),
    ("no trail, magenta", 0xf03a8c, 'O'),
];

/// The name, colour and glyph of Investigator's states from 2 on.
#[rustfmt::skip]
const INVESTIGATOR: [(&str, u32, char); 19] = [
    ("killer, alive", 0x3cd2f2, 'K'), ("killer, dead", 0xd94a3c, 'k'),
    ("fixed, alive", 0xffffff, '#'), ("fixed, dead", 0x4a505c, '-'),
    ("blinking killer, alive", 0xe85fe0, 'K'), ("blinking killer, dead", 0x63307f, 'k'),
    ("egg, alive", 0xf7ec5a, 'E'), ("egg, dead", 0xb8962e, 'e'),
    ("blinking, alive", 0x4aa84f, '#'), ("blinking, dead", 0x245a30, '-'),
    ("blinking egg, alive", 0xffa03b, 'E'), ("blinking egg, dead", 0xa35a1c, 'e'),
    ("inverter", 0x4667f0, 'I'), ("catalyst", 0xc0c5cd, 'C'), ("killing catalyst", 0x858b96, 'c'),
    ("alive for births", 0xf5a3c0, 'B'), ("alive for survival", 0x8f2a6e, 'S'),
    ("blinking, alive for births", 0x6fb0b5, 'B'), ("blinking, alive for survival", 0x1f7078, 'S'),
];

impl Rule {
    pub(in crate::automata::life) fn states(&self) -> Vec<StateInfo> {
        let mut states: Vec<_> =
            (0..=self.last_state()).map(|state| self.plain_state(state)).collect();
        self.looks.apply(&mut states);
        states
    }

    fn plain_state(&self, state: State) -> StateInfo {
        let from = |table: &[(&str, u32, char)]| {
            let (name, colour, glyph) = table[usize::from(state) - 2];
            let [_, colour @ ..] = colour.to_be_bytes();
            StateInfo::new(name, Colour(colour), glyph)
        };
        let is_looked_up = matches!(self.family, RuleFamily::Lookup(_));
        match (state, self.memory()) {
            (1.., _) if is_looked_up && Variant::named(&self.name).is_some() && state < 32 => {
                von_neumann::describe(state)
            }
            _ if is_looked_up => unnamed(state),
            (0, _) => StateInfo::new("dead", Colour::EMPTY, ' '),
            (1, _) => StateInfo::new("alive", ALIVE, 'O'),
            (_, Memory::History | Memory::Super) => from(&SUPER),
            (_, Memory::Investigator) => from(&INVESTIGATOR),
            _ => {
                let age = f32::from(state - 2) / f32::from((self.last_state() - 2).max(1));
                StateInfo::new(
                    format!("dying {}", state - 1),
                    FIRST_FADE.towards(LAST_FADE, age),
                    '.',
                )
            }
        }
    }
}

/// Describes a state that its rule file says nothing about. Each round of the colours is darker.
fn unnamed(state: State) -> StateInfo {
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
