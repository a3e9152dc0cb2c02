//! `@COLORS`, `@NAMES` and `@ICONS`: what a rule file says of its states. A line that makes no
//! sense is passed over, since it changes no run.

use std::sync::Arc;

use super::{icons, section, whole_section};
use crate::base::Colour;
use crate::base::error::printable;
use crate::interface::{Icon, StateInfo};

#[derive(Clone, Default)]
pub(in crate::automata::life::rule) struct Looks {
    /// The numbers on each line of `@COLORS`.
    colours: Vec<Vec<u8>>,
    names: Vec<(usize, String)>,
    /// The icons from state 1 on. The last stands for all further states.
    icons: Vec<Arc<Icon>>,
}

impl Looks {
    pub(in crate::automata::life::rule) fn of(text: &str) -> Self {
        let colours = section(text, "@COLORS").map(|line| {
            let fields = line.text.split([' ', '\t', ',']).filter(|field| !field.is_empty());
            fields.map_while(|field| field.parse().ok()).take(6).collect()
        });
        let names = section(text, "@NAMES").filter_map(|line| {
            let (state, name) = line.text.split_once(char::is_whitespace)?;
            Some((state.parse().ok()?, printable(name.trim()).chars().take(60).collect()))
        });
        let icons = icons::read(whole_section(text, "@ICONS").map(|line| line.text));
        Self { colours: colours.collect(), names: names.collect(), icons }
    }

    /// Each section that is missing comes from `other`.
    pub(in crate::automata::life::rule) fn or(self, other: Self) -> Self {
        fn either<T>(own: Vec<T>, other: Vec<T>) -> Vec<T> {
            if own.is_empty() { other } else { own }
        }
        Self {
            colours: either(self.colours, other.colours),
            names: either(self.names, other.names),
            icons: either(self.icons, other.icons),
        }
    }

    pub(in crate::automata::life::rule) fn apply(&self, states: &mut [StateInfo]) {
        for numbers in &self.colours {
            match numbers[..] {
                [r, g, b, last_r, last_g, last_b] => {
                    let steps = (states.len() - 2).max(1) as f32;
                    for (nth, state) in states[1..].iter_mut().enumerate() {
                        state.colour = Colour([r, g, b])
                            .towards(Colour([last_r, last_g, last_b]), nth as f32 / steps);
                    }
                }
                [state, r, g, b, ..] if usize::from(state) < states.len() => {
                    states[usize::from(state)].colour = Colour([r, g, b])
                }
                _ => {}
            }
        }
        for (state, name) in &self.names {
            states.get_mut(*state).into_iter().for_each(|state| state.name.clone_from(name));
        }
        let icons = self.icons.iter().chain(self.icons.last().into_iter().cycle());
        states[1..].iter_mut().zip(icons).for_each(|(state, icon)| state.icon = Some(icon.clone()));
    }
}
