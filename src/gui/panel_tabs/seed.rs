//! The field that shows the seed of a random board, and takes one.

use egui::{Rect, Ui};

use crate::gui::action::Action;
use crate::gui::widgets::{Field, is_entered};
use casimulator_core::base::error::quoted;
use casimulator_workbench::{BoardCommand, Frame, Report};

#[derive(Default)]
pub(in crate::gui) struct SeedField(Field);

impl SeedField {
    pub(in crate::gui) fn show(
        &mut self,
        ui: &mut Ui,
        place: Rect,
        frame: &Frame,
    ) -> Option<Action> {
        let shown = frame.seed.map(|seed| seed.to_string()).unwrap_or_default();
        let field = self.0.show(ui, place, "Seed", "seed", &shown);
        let field = field.on_hover_text(
            "The seed of the random board. Type one and press Enter to get its board again.",
        );
        is_entered(ui, &field).then(|| self.take())
    }

    /// The random board of a seed that the user has typed and not yet entered.
    pub(in crate::gui) fn take_if_typed(&mut self) -> Option<Action> {
        (self.0.is_edited() && !self.0.text.trim().is_empty()).then(|| self.take())
    }

    fn take(&mut self) -> Action {
        let text = std::mem::take(&mut self.0).text;
        match text.trim().parse() {
            Ok(seed) => BoardCommand::Randomize(Some(seed)).into(),
            Err(_) => Action::Tell(Report::Error(format!(
                "a seed is a whole number, such as 42, and cannot be {}",
                quoted(&text)
            ))),
        }
    }
}
