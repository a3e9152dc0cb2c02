//! John von Neumann's 29 states, Renato Nobili's three more for crossing wires, and Tim Hutton's
//! version of those, in which a single wire can build.

use std::sync::Arc;

use super::lookup::Lookup;
use crate::base::{Colour, State};
use crate::interface::{Icon, StateInfo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::automata::life) enum Variant {
    Original,
    Nobili,
    Hutton,
}

/// East, north, west and south are 0 to 3.
type Direction = u8;

/// A transmission state. They are the states from 9 to 24.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Arrow {
    direction: Direction,
    is_excited: bool,
    is_special: bool,
}

impl Arrow {
    fn of(state: State) -> Option<Self> {
        let bits = state.checked_sub(9).filter(|&bits| bits < 16)?;
        Some(Self { direction: bits % 4, is_excited: bits & 4 != 0, is_special: bits & 8 != 0 })
    }

    fn state(self) -> State {
        9 + self.direction % 4 + 4 * u8::from(self.is_excited) + 8 * u8::from(self.is_special)
    }

    fn with(self, is_special: bool, is_excited: bool) -> State {
        Self { is_special, is_excited, ..self }.state()
    }
}

/// The first of four confluent states. A pulse that came in adds 1, and one that goes out adds 2.
const CONFLUENT: State = 25;
/// The states above this are crossings. A pulse from side to side adds 1, and one up or down 2.
const CROSSING: State = 28;

/// The four neighbours, by the direction in which each lies.
#[derive(Clone, Copy)]
struct Around([State; 4]);

impl Around {
    /// The arrows that point at the cell. Where several write, the first counts.
    fn inputs(self) -> impl Iterator<Item = Arrow> + Clone {
        let from = move |side: Direction| {
            Arrow::of(self.0[usize::from(side)]).filter(|it| it.direction == side ^ 2)
        };
        [2, 3, 0, 1].into_iter().filter_map(from)
    }

    /// The sides with an arrow that does not point at the cell.
    fn outputs(self) -> impl Iterator<Item = Direction> + Clone {
        (0..4).filter(move |&side| {
            Arrow::of(self.0[usize::from(side)]).is_some_and(|it| it.direction != side ^ 2)
        })
    }

    /// The neighbours without the one that `arrow` points at.
    fn behind(mut self, arrow: Arrow) -> Self {
        self.0[usize::from(arrow.direction)] = 0;
        self
    }

    fn has_pulse(self, is_special: bool) -> bool {
        self.inputs().any(|it| it.is_excited && it.is_special == is_special)
    }

    /// Whether a confluent state or a crossing sends a pulse this way.
    fn is_fed(self) -> bool {
        let feeds = |(side, state): (usize, State)| match state.checked_sub(CROSSING) {
            Some(axes @ 1..) => axes >> (side % 2) & 1 == 1,
            _ => state >= CONFLUENT + 2,
        };
        self.0.into_iter().enumerate().any(feeds)
    }

    fn ordinary_inputs(self) -> impl Iterator<Item = Arrow> + Clone {
        self.inputs().filter(|it| !it.is_special)
    }

    fn all_inputs_fire(self) -> bool {
        self.has_pulse(false) && self.ordinary_inputs().all(|it| it.is_excited)
    }

    fn crossing(self) -> State {
        let pulses = self.ordinary_inputs().filter(|it| it.is_excited);
        match pulses.fold(0, |axes, it| axes | 1 << (it.direction % 2)) {
            0 => CONFLUENT,
            axes => CROSSING + axes,
        }
    }

    /// A confluent state passes a pulse on after two steps.
    fn delayed(self, state: State) -> State {
        let has_one_waiting = state <= CROSSING && (state - CONFLUENT) % 2 == 1;
        CONFLUENT + 2 * u8::from(has_one_waiting) + u8::from(self.all_inputs_fire())
    }
}

impl Variant {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Original => "JvN29",
            Self::Nobili => "Nobili32",
            Self::Hutton => "Hutton32",
        }
    }

    /// Finds a variant by its name, or by the name that Golly once gave it.
    pub(super) fn named(name: &str) -> Option<Self> {
        let all =
            [(Self::Original, "JvN-29"), (Self::Nobili, "JvN-32"), (Self::Hutton, "modJvN-32")];
        let is_it = |(it, old): &(Self, &str)| {
            [it.name(), old].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        all.into_iter().find(is_it).map(|it| it.0)
    }

    pub(super) fn lookup(self) -> Lookup {
        Lookup::of_function(
            if self == Self::Original { 29 } else { 32 },
            "E N W S C",
            &[0, 9, 10, 11, 12, 17, 18, 19, 20, CONFLUENT],
            move |cells| {
                let (state, around) = (cells[4], Around([cells[0], cells[1], cells[2], cells[3]]));
                match self {
                    Self::Hutton => after_hutton(state, around),
                    _ => after_von_neumann(state, around, self == Self::Nobili),
                }
            },
        )
    }
}

fn after_von_neumann(state: State, around: Around, has_crossings: bool) -> State {
    if let Some(arrow) = Arrow::of(state) {
        let behind = around.behind(arrow);
        return match around.has_pulse(!arrow.is_special) {
            true => 0,
            false => {
                arrow.with(arrow.is_special, behind.has_pulse(arrow.is_special) || behind.is_fed())
            }
        };
    } else if state < CONFLUENT {
        // The pulses spell a number, which says what is built.
        const BUILT: [State; 9] = [11, 12, 17, 18, 19, 20, CONFLUENT, 9, 10];
        let number = 2 * state + u8::from(around.inputs().any(|it| it.is_excited));
        return number.checked_sub(9).map_or(number, |nth| BUILT[usize::from(nth)]);
    }
    let runs_along = |axis: u8| {
        around.ordinary_inputs().any(|it| it.direction % 2 == axis)
            && around.outputs().any(|side| side % 2 == axis)
    };
    if around.has_pulse(true) {
        0
    } else if has_crossings && runs_along(0) && runs_along(1) {
        around.crossing()
    } else if has_crossings && around.outputs().next().is_none() && !around.all_inputs_fire() {
        // With nowhere to send its pulse, it holds it.
        if state > CROSSING { CONFLUENT } else { state }
    } else {
        around.delayed(state)
    }
}

fn after_hutton(state: State, around: Around) -> State {
    if let Some(arrow) = Arrow::of(state) {
        return hutton_arrow(arrow, around);
    } else if state < CONFLUENT {
        return hutton_building(state, around);
    }
    let is_a_crossing = around.inputs().count() == 2 && around.outputs().count() == 2;
    match state {
        _ if around.has_pulse(true) => 0,
        _ if state > CROSSING || state == CONFLUENT && is_a_crossing => around.crossing(),
        _ => around.delayed(state),
    }
}

/// While the end of an ordinary wire writes, it is an excited special arrow for a 0. A pulse that
/// comes as the writing ends takes the end away.
fn hutton_arrow(arrow: Arrow, around: Around) -> State {
    let (ahead, behind) = (around.0[usize::from(arrow.direction)], around.behind(arrow));
    let Arrow { is_excited, is_special, .. } = arrow;
    let (has_pulse, is_struck) = (behind.has_pulse(is_special), around.has_pulse(!is_special));
    let is_lit = has_pulse || behind.is_fed();
    let writes_on = matches!(ahead, 1..=3) || ahead == 0 && is_excited || ahead == 4 && is_special;
    if !is_special {
        let ends_an_arrow = ahead == 8 || ahead == if is_excited { 4 } else { 5 };
        let meets_a_special = Arrow::of(ahead).is_some_and(|it| it.is_special && !it.is_excited);
        return match is_lit {
            _ if is_struck => 0,
            true if ends_an_arrow || meets_a_special => 0,
            _ if ahead == 7 && is_excited => is_lit.into(),
            true => arrow.with(false, true),
            false => arrow.with(is_excited && writes_on, is_excited && writes_on),
        };
    }
    let is_an_end =
        is_excited && matches!(ahead, 1..=8) && around.ordinary_inputs().next().is_some();
    match is_struck {
        _ if is_an_end && writes_on => arrow.with(!is_struck, true),
        false if is_an_end => arrow.with(false, false),
        _ if is_excited && ahead == 0 => arrow.with(true, has_pulse),
        true => 0,
        false => arrow.with(true, is_lit),
    }
}

/// What is built is turned with the wire that writes it.
fn hutton_building(state: State, around: Around) -> State {
    let (bit, writer) = (around.has_pulse(false), around.inputs().find(|it| it.is_excited));
    let Some(writer) = writer else {
        // No working machine has a half-built cell with no writer. These are Golly's results.
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(state)];
    };
    let built = |left_turns: u8, is_special: bool| {
        Arrow { direction: writer.direction + left_turns, ..writer }.with(is_special, false)
    };
    match (state, bit) {
        (0, false) | (8, false) => built(0, false),
        (0..=3, _) | (4, false) => 2 * state + u8::from(bit),
        (4, true) => built(2, false),
        (5, false) => built(3, false),
        (5, true) => writer.with(writer.is_special, false) + 8,
        (6, _) => built(1 + u8::from(bit), true),
        (7, false) => built(3, true),
        (7, true) => CONFLUENT,
        _ => built(1, false),
    }
}

/// The name, the colour and the icon of a state above 0.
pub(super) fn describe(state: State) -> StateInfo {
    let (name, colour, glyph, icon) = match Arrow::of(state) {
        Some(Arrow { direction, is_excited, is_special }) => {
            let (kind, colours) = match is_special {
                false => ("ordinary", [[0x4f, 0x7d, 0xe8], [0x6e, 0xe7, 0x8a]]),
                true => ("special", [[0xd9, 0x4a, 0x4a], [0xe0, 0x8c, 0xff]]),
            };
            let (way, glyph) = [("east", '>'), ("north", '^'), ("west", '<'), ("south", 'v')]
                [usize::from(direction)];
            let icon = Icon::of_shape(|x, y| {
                let (along, aside) = [(x, y), (-y, x), (-x, y), (y, x)][usize::from(direction)];
                let head = ((1.0 - along - aside.abs()) * 0.7).min(along - 0.1);
                head.max((0.24 - aside.abs()).min(0.3 - along))
            });
            let name = format!("{kind}, {way}{}", if is_excited { ", excited" } else { "" });
            (name, colours[usize::from(is_excited)], glyph, icon)
        }
        None if state < CONFLUENT => {
            let icon = Icon::of_shape(|x, y| 0.85 - x.hypot(y));
            (format!("being built, {state:b}"), [0xff, 0x70 + 16 * state, 0x30], '*', icon)
        }
        None if state <= CROSSING => {
            let nth = usize::from(state - CONFLUENT);
            let name = [
                "confluent",
                "confluent, taking a pulse",
                "confluent, giving a pulse",
                "confluent, taking and giving",
            ];
            let colour = [[0x3f, 0xb8, 0x9c], [0xff, 0xb0, 0x3b], [0xf7, 0xec, 0x7a], [0xff; 3]];
            (
                name[nth].into(),
                colour[nth],
                'C',
                Icon::of_shape(|x, y| (1.05 - x.abs() - y.abs()) * 0.7),
            )
        }
        None => {
            let axes = state - CROSSING;
            let bar = move |axis: u8, aside: f32| if axes >> axis & 1 == 1 { 0.36 } else { 0.1 } - aside.abs();
            let name = ["crossing, across", "crossing, up or down", "crossing, both ways"]
                [usize::from(axes - 1)];
            (
                name.into(),
                [0x5c, 0xd6 + 8 * axes, 0xf2],
                '+',
                Icon::of_shape(|x, y| bar(0, y).max(bar(1, x))),
            )
        }
    };
    StateInfo { icon: Some(Arc::new(icon)), ..StateInfo::new(name, Colour(colour), glyph) }
}
