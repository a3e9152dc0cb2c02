//! The board's labels: a list to search, and the words of the one that is chosen.

use egui::{Button, ScrollArea, TextEdit, Ui};

use crate::gui::action::Action;
use crate::gui::canvas::{Canvas, NEW_LABEL, Tool};
use crate::gui::commands;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{Field, button, grouped, inside, is_entered, quiet, row};
use casimulator_core::interface::{Label, LabelEdit};
use casimulator_workbench::{Frame, SourceCommand};

#[derive(Default)]
pub(super) struct LabelsPane {
    search: Field,
    /// The words that are being typed, and the label that they are for.
    draft: Option<(usize, String)>,
}

impl LabelsPane {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        let (labels, [tool, shown]) =
            (frame.notes.viewer.labels(), row(ui, BUTTON_HEIGHT, [1.0; 2]));
        let is_editing = canvas.tools.tool == Tool::Label;
        let toggle = Button::new(commands::PLACE_LABELS.label).selected(is_editing);
        let toggled = commands::PLACE_LABELS.styled(ui, tool, frame, toggle);
        actions.extend(
            toggled.map(|action| if is_editing { Action::Tool(Tool::Pencil) } else { action }),
        );
        actions.extend(commands::SHOW_LABELS.checkbox(
            &mut inside(ui, shown),
            frame,
            !canvas.labels.are_hidden,
        ));
        actions.extend(
            self.chosen(ui, frame, canvas)
                .map(|edit| SourceCommand::Label(frame.board, edit).into()),
        );

        let [search] = row(ui, BUTTON_HEIGHT, [1.0]);
        let search = self.search.show(ui, search, "Search the labels", "search the labels", "");
        if search.changed() {
            canvas.labels.choose(frame, None);
        }
        let wanted = self.search.text.to_lowercase();
        let has_the_words = |label: &Label| {
            let words = label.text.to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word))
        };
        let is_listed = |&nth: &usize| wanted.is_empty() || has_the_words(&labels[nth]);
        let found = Vec::from_iter((0..labels.len()).filter(is_listed));
        ui.label(
            quiet(match labels.len() {
                0 => "This board has no labels.".into(),
                all => format!(
                    "{} of {} labels. A click goes to one.",
                    grouped(found.len() as u128),
                    grouped(all as u128)
                ),
            })
            .small(),
        );
        let chosen = canvas.labels.chosen(frame);
        // Each Enter goes on to the next that matches.
        let mut next = found
            .iter()
            .find(|&&nth| Some(nth) > chosen)
            .or(found.first())
            .copied()
            .filter(|_| is_entered(ui, &search));
        next.inspect(|_| search.request_focus());
        ScrollArea::vertical().id_salt(&wanted).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            found.len(),
            |ui, rows| {
                for &nth in &found[rows] {
                    let ([place], words) = (
                        row(ui, ROW_HEIGHT, [1.0]),
                        format!("{:.200}", labels[nth].text).replace('\n', " · "),
                    );
                    let words = if words.is_empty() { "(no words)".into() } else { words };
                    let entry =
                        Button::selectable(chosen == Some(nth), &words).right_text("").truncate();
                    next = next.or(ui
                        .place(place, entry)
                        .accessible_name(words)
                        .clicked()
                        .then_some(nth));
                }
            },
        );
        next.inspect(|&nth| canvas.show_label(frame, nth));
    }

    /// Shows the words of the chosen label, to be changed.
    fn chosen(&mut self, ui: &mut Ui, frame: &Frame, canvas: &mut Canvas) -> Option<LabelEdit> {
        let [field, remove] = row(ui, BUTTON_HEIGHT, [ui.available_width() - 85.0, 80.0]);
        let Some(nth) = canvas.labels.chosen(frame) else {
            let hint = match canvas.tools.tool {
                Tool::Label => "Click the board for a new label, or drag one to move it.",
                _ => "Choose a label to change its words.",
            };
            inside(ui, field.union(remove)).add(egui::Label::new(quiet(hint)).truncate());
            return None;
        };
        // A new label's words make way for the first that are typed.
        let own = Some(&frame.notes.viewer.labels()[nth].text).filter(|&it| it != NEW_LABEL);
        let draft = self.draft.take().filter(|it| it.0 == nth).map(|it| it.1);
        let mut words =
            draft.unwrap_or_else(|| own.map(|it| it.replace('\n', "\\n")).unwrap_or_default());
        let edit = TextEdit::singleline(&mut words)
            .id_salt("label")
            .hint_text("its words; \\n starts a line");
        let field = ui
            .place(field, edit.char_limit(1000).align(egui::Align2::LEFT_CENTER))
            .accessible_name("Words of the label");
        if std::mem::take(&mut canvas.labels.wants_the_keys) {
            field.request_focus();
        }
        self.draft = field.has_focus().then(|| (nth, words.clone()));
        if button(ui, remove, "Remove", "Takes this label away.") {
            canvas.labels.choose(frame, None);
            return Some(LabelEdit::Remove(nth));
        }
        let words = if words.trim().is_empty() { NEW_LABEL.into() } else { words };
        field.changed().then_some(LabelEdit::Reword(nth, words))
    }
}
