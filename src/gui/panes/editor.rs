//! The text editor's pane, for the document's rules. A change applies when the typing stops, or
//! during a run once the line is finished, since half a rule could wipe the board.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Event, Id, Key, Label, RichText, ScrollArea, TextEdit, Ui, UiBuilder};

use super::{Pane, code};
use crate::gui::action::Action;
use crate::gui::theme::{self, BUTTON_HEIGHT, SPACE};
use crate::gui::widgets::{button, buttons, inside, quiet, refuse_a_long_paste, row, sentence};
use crate::gui::{board_list, commands};
use casimulator_core::base::Error;
use casimulator_core::interface::{Language, Paragraph};
use casimulator_workbench::{
    Activity, Command, DocumentId, EditedText, Frame, HistoryCommand, SourceCommand,
};

// These delays are in seconds since the last key.
const UNTIL_APPLIED: f64 = 0.06;
/// A mistake is pointed out only after this delay, since its line may be half typed.
const UNTIL_EXPLAINED: f64 = 0.7;
const UNTIL_A_NEW_UNDO: f64 = 1.5;

#[derive(Default)]
pub(in crate::gui) struct EditorPane {
    text: String,
    document: Option<DocumentId>,
    /// When the last key was typed, until that has become an undo step.
    typed_at: Option<f64>,
    is_unsent: bool,
    /// Whether the workbench has the text only as a draft.
    is_a_draft: bool,
    /// The cursor's line while the field has focus, and whether the user has typed in that line.
    line: Option<(usize, bool)>,
    shows_the_reference: bool,
    /// The blanks that were just put at the start of a line. Typing them again adds none.
    given_blanks: usize,
    /// The index of the character that the cursor should jump to.
    goes_to: Option<usize>,
    /// The height of the note about a mistake, as it was last shown.
    note_height: f32,
}

fn id() -> Id {
    Id::unique("model text")
}

impl EditorPane {
    pub(in crate::gui) fn has_the_keys(ctx: &egui::Context) -> bool {
        ctx.memory(|memory| memory.has_focus(id()))
    }

    /// Applies what has been typed, whether the user has finished or not.
    pub(in crate::gui) fn flush(&mut self) -> Option<(DocumentId, Command)> {
        let is_due = std::mem::take(&mut self.is_unsent) | std::mem::take(&mut self.is_a_draft);
        Some((
            self.document.filter(|_| is_due)?,
            SourceCommand::SetText(self.text.as_str().into()).into(),
        ))
    }

    /// Takes the text that `find` makes of the present one, and goes to its paragraph. Returns the
    /// paragraph's name.
    pub(in crate::gui) fn open(
        &mut self,
        frame: &Frame,
        find: impl Fn(&str) -> Paragraph,
    ) -> String {
        let Paragraph { text, name, place } = find(&self.text);
        self.is_unsent |= text != self.text;
        // The addition is an undo step of its own, and needs no pause.
        (self.text, self.document, self.line) = (text, Some(frame.document), None);
        (self.goes_to, self.typed_at) = (Some(place), Some(f64::NEG_INFINITY));
        name
    }

    /// Sends what was typed, and takes up the document's text. Call it every pass, even if hidden.
    pub(in crate::gui) fn follow(
        &mut self,
        ctx: &egui::Context,
        frame: &Frame,
        is_caught_up: bool,
    ) -> Option<(DocumentId, Command)> {
        let (pause, is_elsewhere) = (self.pause(ctx), self.document != Some(frame.document));
        let is_mid_line =
            self.line.is_some_and(|it| it.1) && Self::has_the_keys(ctx) && !is_elsewhere;
        if (self.is_unsent || self.is_a_draft)
            && (!is_mid_line || (frame.activity == Activity::Paused && pause >= UNTIL_APPLIED))
        {
            ctx.request_repaint();
            return self.flush();
        } else if self.is_unsent && pause >= UNTIL_APPLIED {
            (self.is_unsent, self.is_a_draft) = (false, true);
            return Some((
                frame.document,
                SourceCommand::SetDraft(self.text.as_str().into()).into(),
            ));
        }
        let text = frame.text.as_ref().map_or("", |it| &it.text);
        if is_elsewhere || (is_caught_up && !self.is_unsent && self.text != text) {
            (self.document, self.is_a_draft) = (Some(frame.document), false);
            text.clone_into(&mut self.text);
            // The field's own undo must not bring another board's text here.
            let mut state = TextEdit::load_state(ctx, id()).unwrap_or_default();
            state.clear_undoer();
            state.store(ctx, id());
        }
        match [UNTIL_APPLIED, UNTIL_EXPLAINED, UNTIL_A_NEW_UNDO].into_iter().find(|&it| it > pause)
        {
            Some(next) => ctx.request_repaint_after_secs((next - pause) as f32),
            None => {
                return self
                    .typed_at
                    .take()
                    .map(|_| (frame.document, HistoryCommand::EndGesture.into()));
            }
        }
        None
    }

    fn pause(&self, ctx: &egui::Context) -> f64 {
        self.typed_at.map_or(f64::INFINITY, |at| ctx.input(|input| input.time) - at)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let Some(edited) = &frame.text else { return without_a_text(ui, frame, actions) };
        self.heading(ui, frame, edited, actions);
        let mut rest = ui.available_rect_before_wrap();
        if let Some(reference) = edited.language.reference.filter(|_| self.shows_the_reference) {
            let (upper, lower) = rest.split_top_bottom_at_fraction(0.5);
            rest = upper.with_max_y(upper.bottom() - SPACE);
            ScrollArea::vertical()
                .id_salt("reference")
                .auto_shrink(false)
                .show(&mut ui.new_child(UiBuilder::new().max_rect(lower)), |ui| {
                    code::reference(ui, reference, &edited.language)
                });
        }
        let is_current = *edited.text == self.text;
        let mistake = edited.mistake.as_ref().filter(|_| is_current);
        let shown = mistake
            .filter(|_| self.pause(ui.ctx()) >= UNTIL_EXPLAINED)
            .map(|it| code::Mistake::new(it, &self.text));
        // The note has a place of its own below the text, so that it covers no line.
        let note = shown.as_ref().map(|it| {
            let font = egui::TextStyle::Body.resolve(ui.style());
            ui.painter().layout(it.cause.clone(), font, theme::colours().text, rest.width() - 14.0)
        });
        let note_height =
            note.as_ref().map_or(0.0, |it| (it.size().y + 12.0).min(rest.height() / 2.0));
        let (rest, status) = rest.split_top_bottom_at_y(rest.bottom() - BUTTON_HEIGHT);
        let (field, plate) = rest.split_top_bottom_at_y(rest.bottom() - note_height);
        note.into_iter().for_each(|note| show_note(ui, plate.with_min_y(plate.top() + 4.0), note));
        let growth = note_height - std::mem::replace(&mut self.note_height, note_height);
        actions.extend(refuse_a_long_paste(
            ui,
            id(),
            EditedText::LONGEST.saturating_sub(self.text.len()),
        ));
        self.field(
            &mut ui.new_child(UiBuilder::new().max_rect(field)),
            &edited.language,
            shown.as_ref(),
            growth,
        );
        let mut status = inside(ui, status);
        match (mistake, shown) {
            (Some(Error::File { line: Some(line), .. }), Some(shown)) => {
                let words = format!("Line {line} has a mistake. The last good text runs on.");
                let link = Button::new(RichText::new(words).small().color(theme::colours().error))
                    .frame(false);
                if status.add(link).on_hover_text(&shown.cause).clicked() {
                    self.goes_to = Some(shown.characters.start);
                }
            }
            (Some(error), Some(_)) => {
                drop(
                    status.add(
                        Label::new(
                            RichText::new(sentence(&error.to_string()))
                                .small()
                                .color(theme::colours().error),
                        )
                        .truncate(),
                    ),
                );
            }
            _ if self.is_a_draft || (self.is_unsent && frame.activity != Activity::Paused) => {
                let words = quiet("This line applies when you leave it, or press PAUSE.");
                status.add(Label::new(words.small()).truncate());
            }
            (None, _) if is_current && !edited.runs => {
                let words =
                    RichText::new("The board runs an earlier text. Click here to apply this one.");
                let link = Button::new(words.small().color(theme::colours().warning)).frame(false);
                if status.add(link).clicked() {
                    actions.push(SourceCommand::SetText(edited.text.clone()).into());
                }
            }
            _ => {
                let words =
                    quiet("A change applies as you type, or during a run when you leave the line.");
                status.add(Label::new(words.small()).truncate());
            }
        }
    }

    fn heading(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        edited: &EditedText,
        actions: &mut Vec<Action>,
    ) {
        let spare = (ui.available_width() - 260.0).max(1.0);
        let [name, restart, save, plot, reference] =
            row(ui, BUTTON_HEIGHT, [spare, 55.0, 76.0, 37.0, 72.0]);
        let save = if frame.info.ui.features_counts { save } else { save.union(plot) };
        let title = format!("{}{}", if edited.is_edited { "• " } else { "" }, edited.name);
        let tip = if edited.is_edited {
            "It has changes that are in no file of its own. They are kept for your next launch."
        } else {
            &edited.name
        };
        inside(ui, name)
            .add(Label::new(quiet(title)).truncate().show_tooltip_when_elided(false))
            .on_hover_text(tip);
        if commands::RESTART.is_available(frame) {
            actions.extend(commands::RESTART.button(ui, restart, frame));
        } else if edited.language.only_adds() {
            let tip = format!("Adds a new {} at the end of the text.", edited.language.noun);
            actions.extend(
                button(ui, restart, "New", &tip).then(|| Action::NewText(frame.kind.id().clone())),
            );
        }
        actions.extend(commands::SAVE_TEXT.button(ui, save, frame));
        let tip = "Shows the counts over time, together with the text.";
        if frame.info.ui.features_counts {
            actions.extend(button(ui, plot, "Plot", tip).then_some(Action::Open(Pane::Plot)));
        }
        if edited.language.reference.is_some() {
            let toggle =
                ui.place(reference, Button::new("Reference").selected(self.shows_the_reference));
            self.shows_the_reference ^=
                toggle.on_hover_text("The whole language on one page.").clicked();
        }
    }

    /// `growth` is the height that the note below has just taken from the field.
    fn field(
        &mut self,
        ui: &mut Ui,
        language: &Language,
        mistake: Option<&code::Mistake>,
        growth: f32,
    ) {
        ui.painter().rect_filled(ui.max_rect(), theme::RADIUS, theme::colours().well);
        self.indent_as_keys_are_typed(ui.ctx(), language);
        let goes_to = self.goes_to.take();
        if let Some(character) = goes_to {
            let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(character))));
            state.store(ui.ctx(), id());
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        let least_size = ui.available_size() - egui::vec2(8.0, 0.0);
        ScrollArea::vertical().id_salt(self.document).auto_shrink(false).show(ui, |ui| {
            let mut layouter =
                |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| -> Arc<egui::Galley> {
                    ui.fonts_mut(|fonts| {
                        fonts.layout_job(code::coloured(text.as_str(), language, width))
                    })
                };
            let field = TextEdit::multiline(&mut self.text)
                .id(id())
                .code_editor()
                .font(code::font())
                .frame(egui::Frame::new().inner_margin(code::MARGIN))
                .desired_width(f32::INFINITY)
                .min_size(least_size)
                .hint_text(language.paragraphs.map_or(String::new(), |_| {
                    format!("Press New to make a {} of your own.", language.noun)
                }))
                .layouter(&mut layouter);
            let output = field.show(ui);
            let is_changed = output.response.response.clone().accessible_name("Text").changed();
            let line_of = |cursor: CCursorRange| {
                self.text.chars().take(cursor.primary.index.0).filter(|&it| it == '\n').count()
            };
            let before = self.line;
            self.line = output.cursor_range.map(line_of).map(|line| {
                (
                    line,
                    before.is_some_and(|(old, was_typed)| old == line && (was_typed || is_changed)),
                )
            });
            if self.line != before {
                ui.ctx().request_repaint();
            }
            if is_changed {
                self.typed_at = Some(ui.input(|input| input.time));
                self.is_unsent = true;
                ui.ctx().request_repaint();
            }
            code::number_the_lines(ui, &output);
            let Some(place) = mistake.map(|it| it.point_out(ui, &output)) else {
                let line = goes_to.map(|it| output.galley.pos_from_cursor(CCursor::new(it)));
                let line = line.map(|it| it.translate(output.galley_pos.to_vec2()).expand(6.0));
                return line
                    .into_iter()
                    .for_each(|it| ui.scroll_to_rect(it, Some(egui::Align::Min)));
            };
            let seen_before = ui.clip_rect().with_max_y(ui.clip_rect().bottom() + growth);
            if goes_to.is_some() {
                ui.scroll_to_rect(place, Some(egui::Align::Center));
            } else if growth > 0.0 && seen_before.intersects(place) {
                ui.scroll_to_rect(place.expand(4.0), None);
            }
        });
    }

    /// Turns Tab into two blanks, and indents each new line.
    fn indent_as_keys_are_typed(&mut self, ctx: &egui::Context, language: &Language) {
        let cursor = TextEdit::load_state(ctx, id()).and_then(|state| state.cursor.char_range());
        let Some(cursor) = cursor.filter(|_| Self::has_the_keys(ctx)) else { return };
        let mut before: String =
            self.text.chars().take(cursor.sorted_cursors()[0].index.0).collect();
        ctx.input_mut(|input| {
            for event in std::mem::take(&mut input.events) {
                let typed = match &event {
                    Event::Key { key: Key::Tab, pressed: true, modifiers, .. }
                        if modifiers.is_none() =>
                    {
                        "  ".into()
                    }
                    Event::Key { key: Key::Enter, pressed: true, modifiers, .. }
                        if modifiers.is_none() =>
                    {
                        input.events.push(event);
                        let indentation =
                            indentation_after(before.rsplit('\n').next().unwrap_or_default(), language);
                        before.push('\n');
                        self.given_blanks = indentation.len();
                        indentation
                    }
                    Event::Text(text) if text == " " && self.given_blanks > 0 => {
                        self.given_blanks -= 1;
                        continue;
                    }
                    Event::Text(text) => {
                        self.given_blanks = 0;
                        text.clone()
                    }
                    _ => {
                        if matches!(event, Event::Key { key, pressed: true, .. } if key != Key::Space) || matches!(event, Event::PointerButton { .. }) {
                            self.given_blanks = 0;
                        }
                        input.events.push(event);
                        continue;
                    }
                };
                before += &typed;
                input.events.push(Event::Text(typed));
            }
        });
    }
}

/// The indentation of the line after `line`. An empty line ends a block.
fn indentation_after(line: &str, language: &Language) -> String {
    let words = line.trim();
    let own = if words.is_empty() { "" } else { &line[..line.len() - line.trim_start().len()] };
    format!("{own}{}", if (language.opens_a_block)(line) { "  " } else { "" })
}

fn without_a_text(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    ui.label(quiet(
        "This board does not run a model. That is an automaton that you write yourself.",
    ));
    for command in
        [commands::EDIT_RULES, commands::MODELS].iter().filter(|it| it.is_available(frame))
    {
        actions.extend(commands::buttons(ui, frame, [command]));
    }
    for offer in board_list::new_texts(frame) {
        actions.extend(buttons(ui, [(&offer.label, &offer.tip, (offer.action)(frame))]));
    }
}

fn show_note(ui: &mut Ui, plate: egui::Rect, note: Arc<egui::Galley>) {
    let colours = theme::colours();
    ui.painter().rect(
        plate,
        theme::RADIUS,
        colours.control,
        (1.0, colours.error),
        egui::StrokeKind::Inside,
    );
    let mut inner = ui.new_child(UiBuilder::new().max_rect(plate.shrink2(egui::vec2(7.0, 4.0))));
    inner.shrink_clip_rect(plate);
    inner.label(note);
}
