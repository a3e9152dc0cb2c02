//! The board's notes: to read beside the controls, and to edit.

use egui::{Button, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::gui::action::Action;
use crate::gui::theme::{self, BUTTON_HEIGHT};
use crate::gui::widgets::{inside, lit, quiet, refuse_a_long_paste, row};
use casimulator_core::base::error::printable;
use casimulator_core::interface::Notes;
use casimulator_workbench::{BoardId, Frame, SourceCommand};

/// The most bytes of notes that are shown. Laying out more could take longer than a frame.
const LONGEST: usize = 16_000;
const LONGEST_TITLE: usize = 200;

#[derive(Default)]
pub(super) struct NotesPane {
    draft: Option<Draft>,
}

struct Draft {
    board: BoardId,
    name: String,
    text: String,
    /// Whether one of the draft's fields had the keyboard's focus in the last pass.
    is_being_typed: bool,
}

impl Draft {
    fn of(frame: &Frame) -> Self {
        let (name, text) = (frame.notes.name.clone(), paragraphs(&frame.notes, LONGEST).join("\n"));
        Self { board: frame.board, name, text, is_being_typed: false }
    }
}

impl NotesPane {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        self.draft.take_if(|draft| draft.board != frame.board);
        let [hint, place] = row(ui, BUTTON_HEIGHT, [ui.available_width() - 85.0, 80.0]);
        let can_be_edited = frame.notes.comments.len() <= LONGEST;
        let words = if can_be_edited {
            "SAVE keeps the notes with the board."
        } else {
            "These notes are too long to edit here."
        };
        inside(ui, hint).add(Label::new(quiet(words).small()).truncate());
        let toggle = if self.draft.is_some() { lit("Done") } else { Button::new("Edit notes") };
        let mut was_opened = false;
        // Whoever clicks into empty notes means to type, and not to press shortcuts.
        let is_empty = self.draft.is_none() && frame.notes.words() == Notes::default();
        let is_clicked = is_empty
            && ui.rect_contains_pointer(ui.available_rect_before_wrap())
            && ui.input(|it| it.pointer.primary_clicked());
        if (can_be_edited && ui.place(place, toggle).clicked()) || is_clicked {
            was_opened = self.draft.take().is_none();
            self.draft = was_opened.then(|| Draft::of(frame));
        }
        match &mut self.draft {
            Some(draft) => edit(ui, frame, draft, was_opened, actions),
            None => drop(
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| read(ui, &frame.notes)),
            ),
        }
    }
}

fn edit(
    ui: &mut Ui,
    frame: &Frame,
    draft: &mut Draft,
    takes_the_keys: bool,
    actions: &mut Vec<Action>,
) {
    if !draft.is_being_typed {
        // An undo may have changed the notes.
        *draft = Draft::of(frame);
    }
    let [title, body] = ["title of the notes", "text of the notes"].map(egui::Id::unique);
    actions.extend(refuse_a_long_paste(ui, title, LONGEST_TITLE.saturating_sub(draft.name.len())));
    actions.extend(refuse_a_long_paste(ui, body, (LONGEST - 1).saturating_sub(draft.text.len())));
    let name = TextEdit::singleline(&mut draft.name)
        .id(title)
        .hint_text("title")
        .char_limit(LONGEST_TITLE)
        .desired_width(f32::INFINITY);
    let name = ui.add(name).accessible_name("Title");
    let room = ui.available_size() - vec2(8.0, 0.0);
    let text = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let limit = draft.text.chars().count() + (LONGEST - 1).saturating_sub(draft.text.len());
        let hint = "The task, or what you found. Start a line with 1. or - for a list.";
        let text = TextEdit::multiline(&mut draft.text).id(body).hint_text(hint).char_limit(limit);
        ui.add(text.desired_width(f32::INFINITY).min_size(room))
            .accessible_name("Text of the notes")
    });
    let text = text.inner;
    if takes_the_keys {
        text.request_focus();
    }
    draft.is_being_typed = name.has_focus() || text.has_focus();
    if name.changed() || text.changed() {
        let notes = Notes::written(&draft.name, &frame.notes.author, &draft.text);
        actions.push(SourceCommand::SetNotes(frame.board, notes).into());
    }
}

fn read(ui: &mut Ui, notes: &Notes) {
    const SIZE: f32 = 14.0;
    let label = |ui: &mut Ui, text: RichText| ui.add(Label::new(text).wrap().selectable(true));
    if notes.words() == Notes::default() {
        label(
            ui,
            quiet(
                "This board has no notes. Click here to write a task, and whoever opens the saved file sees it beside the board.",
            ),
        );
    }
    if !notes.name.is_empty() {
        label(
            ui,
            RichText::new(printable(&format!("{:.200}", notes.name)))
                .heading()
                .color(theme::colours().accent),
        );
    }
    if !notes.author.is_empty() {
        label(ui, quiet(printable(&format!("{:.200}", notes.author))));
    }
    for paragraph in paragraphs(notes, LONGEST) {
        match list_item(&paragraph) {
            _ if paragraph.is_empty() => ui.add_space(6.0),
            Some((marker, text)) => {
                ui.horizontal_top(|ui| {
                    let (place, _) = ui.allocate_exact_size(vec2(24.0, SIZE), egui::Sense::hover());
                    let (marker, font) = (
                        if marker.len() == 1 { "•" } else { marker },
                        egui::FontId::proportional(SIZE),
                    );
                    ui.painter().text(
                        place.right_top(),
                        egui::Align2::RIGHT_TOP,
                        marker,
                        font,
                        theme::colours().quiet_text,
                    );
                    label(ui, RichText::new(text).size(SIZE));
                });
            }
            None => drop(label(ui, RichText::new(paragraph).size(SIZE))),
        }
    }
}

/// The marker and the text of a line that starts with `1.`, `b)`, `-` or `*`.
fn list_item(line: &str) -> Option<(&str, &str)> {
    let (marker, text) = line.split_once(' ')?;
    let is_a_marker = match marker.as_bytes() {
        [b'-' | b'*'] | [b'a'..=b'z', b')'] => true,
        [digits @ .., b'.' | b')'] => {
            (1..=2).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
        }
        _ => marker == "•",
    };
    is_a_marker.then(|| (marker, text.trim_start()))
}

/// Splits the first `most_bytes` of the notes into paragraphs, list items and empty lines. Lines
/// that another program broke at about 70 columns are joined again.
fn paragraphs(notes: &Notes, most_bytes: usize) -> Vec<String> {
    let shown = &notes.comments[..notes.comments.floor_char_boundary(most_bytes)];
    let (mut paragraphs, mut goes_on) = (Vec::<String>::new(), false);
    for line in shown.lines().map(printable) {
        match paragraphs
            .last_mut()
            .filter(|_| goes_on && !line.is_empty() && list_item(&line).is_none())
        {
            Some(paragraph) => paragraph.extend([" ", &line]),
            None => paragraphs.push(line.clone()),
        }
        goes_on = !notes.is_kept && (50..=100).contains(&line.len());
    }
    paragraphs.extend((shown.len() < notes.comments.len()).then(|| "…".into()));
    paragraphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_lines_are_joined_but_lists_paragraphs_and_the_users_own_lines_stay() {
        let long = "A line that is long enough to have been broken by its writer";
        let text = format!(
            "{long}\ngoes on.\n1. {long}\n2) {long}\nover.\n- {long}\n\n{long}\n1970. No item."
        );
        let written = Notes::written("", "", &text);
        assert_eq!(paragraphs(&written, LONGEST).join("\n"), text);
        assert_eq!(
            paragraphs(&Notes { is_kept: false, ..written }, LONGEST).join("|").replace(long, "L"),
            "L goes on.|1. L|2) L over.|- L||L 1970. No item."
        );
    }
}
