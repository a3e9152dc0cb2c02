//! What a histogram and a scatter share: a colour for each kind of creature, and a caption.

use egui::Color32;

use crate::gui::chart::Swatch;
use crate::gui::theme;
use crate::gui::widgets::compact;
use casimulator_core::base::State;
use casimulator_core::base::error::printable;
use casimulator_workbench::{Conditions, Frame};

/// The colour of a kind of creature, or for `None` that of the cells.
pub(super) fn colour(frame: &Frame, kind: Option<State>) -> Color32 {
    kind.map_or(theme::colours().accent, |state| theme::legible(frame.info.colour(state)))
}

pub(super) fn name(frame: &Frame, kind: Option<State>) -> String {
    let state = kind.and_then(|it| frame.info.states.get(usize::from(it)));
    state.map_or("cells".into(), |it| printable(&it.name))
}

/// An entry for each kind of creature. Cells need none.
pub(super) fn legend(
    frame: &Frame,
    kinds: impl IntoIterator<Item = Option<State>>,
) -> Vec<(Swatch, Color32, String)> {
    let kinds = kinds.into_iter().filter(Option::is_some);
    kinds.map(|kind| (Swatch::Square, colour(frame, kind), name(frame, kind))).collect()
}

pub(super) fn noun(is_of_creatures: bool) -> &'static str {
    if is_of_creatures { "creatures" } else { "cells" }
}

pub(super) fn caption(frame: &Frame) -> String {
    let generation = compact(frame.distributions.generation);
    format!("{}. At generation {generation}.", Conditions::shared(&[&frame.conditions]))
}

/// An axis's title, with whatever the reader must know about it in brackets.
pub(super) fn title(name: &str, remarks: impl IntoIterator<Item = Option<String>>) -> String {
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    match remarks.is_empty() {
        true => printable(name),
        false => format!("{} ({})", printable(name), remarks.join("; ")),
    }
}
