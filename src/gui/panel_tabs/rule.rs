//! The field for a rule's string, and the words that describe a rule.

use egui::{RichText, Ui};

use crate::gui::action::Action;
use crate::gui::widgets::{Field, quiet, sentence};
use crate::gui::{commands, theme};
use casimulator_workbench::Frame;

#[derive(Default)]
pub(super) struct RuleEditor {
    field: Field,
    /// The text last checked, and what is wrong with it.
    checked: (String, Option<String>),
}

impl RuleEditor {
    /// Returns the rule that the user chose, if any.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        rule: &str,
        actions: &mut Vec<Action>,
    ) -> Option<String> {
        let mut chosen = None;
        let (field, is_entered) = self.field.show_wrapped(ui, "Rule string", "B3/S23", rule);
        field.on_hover_text("Type a rule and press Enter. In B3/S23, a cell is born with 3 live neighbours, and survives with 2 or 3.");
        let typed = self.field.text.trim();
        if typed != rule && self.checked.0 != typed {
            self.checked = (
                typed.to_owned(),
                frame
                    .kind
                    .sample(typed, &frame.rule_sources)
                    .err()
                    .map(|error| sentence(&error.to_string())),
            );
        }
        match &self.checked.1 {
            _ if typed == rule => {}
            Some(mistake) => {
                drop(ui.label(RichText::new(mistake).small().color(theme::colours().warning)))
            }
            None if is_entered => chosen = Some(typed.to_owned()),
            None => drop(ui.label(quiet("Press Enter to use this rule.").small())),
        }
        if chosen.is_some() {
            self.field = Field::default();
        }
        actions.extend(commands::buttons(ui, frame, [&commands::NAMED_RULES]));
        chosen
    }
}

/// Shows what a named rule or a model does.
pub(super) fn describe(ui: &mut Ui, frame: &Frame) {
    if let Some(named) = frame.kind.rules.iter().find(|named| named.rule == frame.info.rule) {
        ui.label(quiet(&*named.about).small());
    } else if let Some((name, _)) = frame.kind.aliases.iter().find(|it| it.1 == frame.info.rule) {
        ui.label(quiet(format!("This rule is known as {name}.")).small());
    } else if !frame.info.about.is_empty() {
        ui.label(quiet(frame.info.about.chars().take(2000).collect::<String>()).small());
    }
}
