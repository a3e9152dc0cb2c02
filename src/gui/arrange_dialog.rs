//! Asks by how much to shift a selection, or how often to repeat it.

use super::action::Action;
use super::dialogs::{Answer, answers, modal};
use super::widgets::{is_entered, quiet, two_numbers};
use casimulator_core::base::{Point, Size};
use casimulator_workbench::OnSelection;

#[derive(Clone, Copy)]
pub(super) enum Arrangement {
    Shift,
    Tile,
}

impl Arrangement {
    fn edit(self, text: &str) -> Option<OnSelection> {
        let [x, y] = two_numbers(text)?;
        let copies = |count: i64| u32::try_from(count).ok().filter(|&it| it > 0);
        Some(match self {
            Self::Shift => OnSelection::Shift(Point::new(x, y)),
            Self::Tile => OnSelection::Tile(Size::new(copies(x)?, copies(y)?)),
        })
    }

    pub(super) fn ask(
        self,
        ctx: &egui::Context,
        text: &mut String,
        actions: &mut Vec<Action>,
    ) -> Answer {
        let (verb, hint, advice) = match self {
            Self::Shift => {
                ("Shift", "right, down", "Write the cells to the right and down, as in 10, -3.")
            }
            Self::Tile => (
                "Tile",
                "across, down",
                "Write the copies across and down, as in 4, 2. They replace what they cover, and the selection's box sets their spacing.",
            ),
        };
        modal(ctx, &format!("{verb} the selection"), 280.0, |ui| {
            let field = egui::TextEdit::singleline(text)
                .hint_text(hint)
                .char_limit(60)
                .desired_width(f32::INFINITY);
            let (field, edit) = (ui.add(field).accessible_name("Two numbers"), self.edit(text));
            let is_entered = is_entered(ui, &field) && edit.is_some();
            if ui.memory(|memory| memory.focused().is_none()) && !is_entered {
                field.request_focus();
            }
            ui.label(quiet(advice).small());
            let answer = answers(ui, edit.map(|_| verb), "Cancel");
            let answer = if is_entered { Answer::Yes } else { answer };
            actions.extend(edit.filter(|_| answer == Answer::Yes).map(Action::OnSelection));
            answer
        })
    }
}
