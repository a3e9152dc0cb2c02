//! What can be done with any find: one from a soup, from a description, or from a trial.

use egui::{Button, Ui};

use crate::gui::action::Action;
use crate::gui::sketch;
use crate::gui::theme::{self, BUTTON_HEIGHT};
use crate::gui::widgets::{button, quiet, row};
use casimulator_core::base::error::printable;
use casimulator_core::base::{Colour, Lattice, Point, Rect};
use casimulator_core::catalog::Setup;
use casimulator_core::interface::{Format, Pattern};
use casimulator_workbench::{FileCommand, Opening, Report};

/// Shows the chosen find and its buttons. `soup` opens the soup that it came from, if it has one.
pub(super) fn show(ui: &mut Ui, find: Option<&Pattern>, soup: Option<Opening>) -> Option<Action> {
    let words = find.map_or("Choose a find, to open, copy or keep it.".into(), |it| {
        printable(&format!("{}: {}", it.notes.name, it.notes.comments.trim()))
    });
    ui.add(egui::Label::new(quiet(words).small()).truncate());
    let buttons = |ui: &mut Ui| {
        let [open, keep, trace] = row(ui, BUTTON_HEIGHT - 2.0, [1.0; 3]);
        let [rle, apgcode] = row(ui, BUTTON_HEIGHT - 2.0, [1.0; 2]);
        let clicks = [
            button(ui, open, "Open it", "As a board of its own, under its rule."),
            button(ui, keep, "Keep it…", "Puts it in the library as a stamp."),
            button(ui, rle, "Copy RLE", "Copies its cells to the clipboard."),
            button(
                ui,
                apgcode,
                "Copy apgcode",
                "Copies the name that Catagolue gives it. For a catalyst, that is the still life's.",
            ),
        ];
        let trace =
            ui.add_enabled(soup.is_some(), |ui: &mut Ui| ui.place(trace, Button::new("Its soup")));
        let trace = trace
            .on_hover_text("Opens the first soup that left one, with a label where it ends up.");
        if trace.on_disabled_hover_text("No soup of the soup search has left one.").clicked() {
            return soup.map(|it| FileCommand::Open(it).into());
        }
        let mut find = find.filter(|_| clicks.contains(&true))?.clone();
        find.source.file = find.notes.name.clone();
        Some(match clicks {
            [true, ..] => FileCommand::Open(Opening::Pattern(find.into())).into(),
            [_, true, ..] => Action::Tell(Report::Stamp(rle_of(&find))),
            [_, _, true, _] => Action::CopyText(rle_of(&find), "Copied it as RLE.".into()),
            _ => match apgcode_of(&find) {
                Some(code) => Action::CopyText(code.clone(), format!("Copied {code:.80}.")),
                None => Action::Tell(Report::Warning(
                    "Only what repeats has an apgcode. Copy this as RLE.".into(),
                )),
            },
        })
    };
    ui.add_enabled_ui(find.is_some(), buttons).inner
}

pub(super) fn rle_of(find: &Pattern) -> String {
    let mut text = Vec::new();
    // A find is small, and memory takes any bytes.
    let _ = find.write(&mut text, Format::Rle);
    String::from_utf8_lossy(&text).into_owned()
}

pub(super) fn apgcode_of(find: &Pattern) -> Option<String> {
    find.apgcode
        .clone()
        .or_else(|| find.clone().ready_for(Format::Apgcode, &Setup::new()).ok()?.apgcode)
}

pub(super) fn cells_of(find: &Pattern) -> Vec<Point> {
    find.cells.listed(Rect::PLANE, 20_000).into_iter().flatten().map(|it| it.0).collect()
}

pub(super) fn paint(ui: &Ui, place: egui::Rect, lattice: Lattice, cells: &[Point]) {
    sketch::paint(
        ui,
        place,
        lattice,
        Colour::EMPTY,
        cells.iter().map(|&at| (at, theme::DARK.accent)),
    );
}
