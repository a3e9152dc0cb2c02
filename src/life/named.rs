//! The rules that go by a name.

use crate::automaton::NamedRule;

const fn named(name: &'static str, rule: &'static str, about: &'static str) -> NamedRule {
    NamedRule { name, rule, about }
}

pub(super) const RULES: &[NamedRule] = &[
    named("life", "B3/S23", "Conway's rule: gliders, guns and long, lively chaos."),
    named("highlife", "B36/S23", "Much like Life, with a small pattern that copies itself."),
    named("day-and-night", "B3678/S34678", "Live and dead regions behave alike."),
    named("maze", "B3/S12345", "Grows corridors until the board is a labyrinth."),
    named("seeds", "B2/S", "Every cell dies at once, yet nearly everything explodes."),
];

/// The rule string behind a name. Any other text is its own spelling.
pub(super) fn spelling(text: &str) -> &str {
    let found = RULES.iter().find(|named| named.name.eq_ignore_ascii_case(text));
    found.map_or(text, |named| named.rule)
}
