//! Choosing a rule: from the named ones, or by typing its string.

use egui::{Button, ComboBox, PopupCloseBehavior, RichText, TextEdit, Ui};

use crate::gui::action::Action;
use crate::gui::theme::{self, BUTTON_HEIGHT};
use crate::gui::widgets::{Field, buttons, inside, is_entered, quiet, row, sentence};
use casimulator_core::catalog::can_be_written_out;
use casimulator_workbench::Frame;

#[derive(Default)]
pub(super) struct RuleEditor {
    field: Field,
    /// The search words, while the list of rules is open.
    search: Option<String>,
    /// The text last checked, and what is wrong with it.
    checked: (String, Option<String>),
}

impl RuleEditor {
    /// Returns the rule that the user chose, if any.
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, rule: &str) -> Option<String> {
        let rules = &*frame.kind.rules;
        let named = rules.iter().find(|named| named.rule == rule);
        let mut chosen = None;

        let [list] = row(ui, BUTTON_HEIGHT, [1.0]);
        let alias = || frame.kind.aliases.iter().find(|it| it.1 == rule).map(|it| it.0);
        let title = named.map(|it| it.name.as_str()).or_else(alias).unwrap_or("another rule");
        let menu = ComboBox::from_id_salt("named rules")
            .width(list.width())
            .height(460.0)
            .truncate()
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .selected_text(title);
        let menu = menu.show_ui(&mut inside(ui, list), |ui| chosen = self.list(ui, frame, rule));
        if menu.inner.is_none() {
            self.search = None;
        }
        menu.response
            .accessible_name("Named rules")
            .on_hover_text("Changes the rule, and keeps the cells.");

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
        chosen
    }

    fn list(&mut self, ui: &mut Ui, frame: &Frame, rule: &str) -> Option<String> {
        const MOST: usize = 100;
        let has_just_opened = self.search.is_none();
        let words = self.search.get_or_insert_default();
        let field = TextEdit::singleline(words).hint_text("search 600 names").char_limit(60);
        let field = ui.add(field.desired_width(160.0)).accessible_name("Search the rules");
        if has_just_opened {
            field.request_focus();
        }
        let found = frame.kind.search(words);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut chosen =
            found.first().copied().filter(|_| !words.is_empty() && is_entered(ui, &field));
        for &(name, spelling) in found.iter().take(MOST) {
            let about =
                frame.kind.rules.iter().find(|it| it.name == name).map_or(spelling, |it| &it.about);
            if ui
                .add(Button::selectable(spelling == rule, name).truncate())
                .on_hover_text(about)
                .clicked()
            {
                chosen = Some((name, spelling));
            }
        }
        match found.len() {
            0 => drop(ui.label(quiet("No rule has such a name."))),
            1..=MOST => {}
            count => drop(ui.label(quiet(format!("and {} more", count - MOST)))),
        }
        // An alias is chosen by its rule string, since its name could also mean a rule or a file.
        chosen.inspect(|_| ui.close()).map(|(name, spelling)| {
            (if frame.kind.rules.iter().any(|it| it.name == name) { name } else { spelling })
                .to_owned()
        })
    }
}

/// Shows "Edit these rules", if the rule has a text or can be written as one.
pub(super) fn edit_button(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let tip = match &frame.text {
        Some(_) => "Opens its text in the editor. (Ctrl+E)",
        None if can_be_written_out(&frame.info, &frame.parameters) => {
            "Opens the same board as a model, whose text you can change."
        }
        None => return,
    };
    actions.extend(buttons(ui, [("Edit these rules", tip, Action::EditRules)]));
}

/// Shows what a named rule or a model does. It goes below the controls, so as not to move them.
pub(super) fn describe(ui: &mut Ui, frame: &Frame) {
    if let Some(named) = frame.kind.rules.iter().find(|named| named.rule == frame.info.rule) {
        ui.label(quiet(&*named.about).small());
    } else if !frame.info.about.is_empty() {
        ui.label(quiet(frame.info.about.chars().take(2000).collect::<String>()).small());
    }
}
