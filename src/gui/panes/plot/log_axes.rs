//! Which axes of a chart are logarithmic.

use egui::Ui;

use crate::gui::widgets::checkbox;

#[derive(Clone, Copy, Default)]
pub(super) struct LogAxes {
    pub(super) across: bool,
    pub(super) up: bool,
}

impl LogAxes {
    pub(super) fn checkboxes(&mut self, ui: &mut Ui) {
        let tip = "Gives equal room to 1, 10 and 100. Such an axis has no place for 0 or less.";
        for (label, is_log) in
            [("Log scale up", &mut self.up), ("Log scale across", &mut self.across)]
        {
            *is_log = checkbox(ui, label, tip, *is_log).unwrap_or(*is_log);
        }
    }
}
