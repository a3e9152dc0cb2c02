//! The list at the top of the panel: the open boards, and then what can be made new.

use egui::{Button, ComboBox, RichText, Ui, vec2};

use super::action::Action;
use super::theme::BUTTON_HEIGHT;
use super::widgets::{checkbox, inside, quiet, row};
use super::{commands, icons};
use casimulator_core::base::error::printable;
use casimulator_workbench::{DocumentId, FileCommand, Frame, ListCommand, Opening};

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [place] = row(ui, 28.0, [1.0]);
    let mut ui = inside(ui, place);
    ui.spacing_mut().button_padding = vec2(8.0, 5.0);
    let list = ComboBox::from_id_salt("automaton")
        .width(place.width())
        .height(ui.ctx().content_rect().height() - 80.0)
        .truncate()
        .selected_text(RichText::new(frame.kind.title_under(&frame.info.rule)).size(15.0));
    let list = list.show_ui(&mut ui, |ui| {
        ui.set_width(if frame.list.open.len() > 1 { 250.0 } else { 200.0 });
        ui.spacing_mut().item_spacing.y = 2.0;
        frame.list.open.iter().for_each(|(id, title)| open_board(ui, frame, *id, title, actions));
        actions.extend(in_step(ui, frame));
        ui.separator();
        new_boards(frame).for_each(|it| actions.extend(it.show(ui, frame)));
        for command in [&commands::NAMED_RULES, &commands::MODELS] {
            actions.extend(command.menu_item(ui, frame));
        }
        new_texts(frame).for_each(|it| actions.extend(it.show(ui, frame)));
        ui.separator();
        for command in [&commands::NEW_BOARD, &commands::DUPLICATE] {
            actions.extend(command.menu_item(ui, frame));
        }
        if !frame.list.closed.is_empty() {
            ui.separator();
            ui.label(quiet("Closed").small());
        }
        for (id, title) in &frame.list.closed {
            let response = choice(ui, title, false).accessible_name(format!("Reopen {title}"));
            actions.extend(response.clicked().then_some(ListCommand::Show(*id).into()));
        }
        if !frame.settings.recent_files.is_empty() {
            ui.separator();
            ui.label(quiet("Recent files").small());
        }
        recent_files(frame).for_each(|it| actions.extend(it.show(ui, frame)));
    });
    (list.response.accessible_name("Automaton"))
        .on_hover_text("Goes to another board, or makes a new one. Each stays as you left it.");
}

fn choice(ui: &mut Ui, label: &str, is_selected: bool) -> egui::Response {
    ui.add(
        Button::selectable(is_selected, label)
            .truncate()
            .right_text("")
            .min_size(vec2(0.0, BUTTON_HEIGHT)),
    )
    .accessible_name(label)
}

fn open_board(ui: &mut Ui, frame: &Frame, id: DocumentId, title: &str, actions: &mut Vec<Action>) {
    let is_shown = id == frame.document;
    if frame.list.open.len() == 1 {
        choice(ui, title, is_shown);
        return;
    }
    let [name, beside, close] = row(ui, BUTTON_HEIGHT, [ui.available_width() - 54.0, 24.0, 20.0]);
    let button = Button::selectable(is_shown, title).truncate().right_text("");
    let response = ui.place(name, button).accessible_name(title).on_hover_text(title);
    actions.extend(response.clicked().then_some(ListCommand::Show(id).into()));
    if !is_shown {
        let is_beside = frame.beside.as_ref().is_some_and(|other| other.document == id);
        let response = icons::button(
            ui,
            beside,
            icons::SIDE_BY_SIDE,
            &format!("Side by side with {title}"),
            is_beside,
        )
        .on_hover_text("Shows it beside the board in view. A click on either gives it the panel.");
        actions.extend(
            response.clicked().then_some(ListCommand::Beside((!is_beside).then_some(id)).into()),
        );
    }
    let response =
        icons::close_button(ui, close.shrink2(vec2(1.0, 2.0)), &format!("Close {title}"));
    actions.extend(response.clicked().then_some(ListCommand::Close(id).into()));
}

pub(super) fn in_step(ui: &mut Ui, frame: &Frame) -> Option<Action> {
    let tip = "Steps, runs, rewinding and RESET move both boards alike.";
    let is_on =
        frame.beside.as_ref().and_then(|_| checkbox(ui, "In step", tip, frame.list.is_in_step));
    is_on.map(|is_on| ListCommand::InStep(is_on).into())
}

/// A way to a board that is not open.
pub(super) struct Offer {
    pub(super) label: String,
    pub(super) tip: String,
    pub(super) action: Box<dyn Fn(&Frame) -> Action>,
}

impl Offer {
    fn show(&self, ui: &mut Ui, frame: &Frame) -> Option<Action> {
        choice(ui, &self.label, false)
            .on_hover_text(&self.tip)
            .clicked()
            .then(|| (self.action)(frame))
    }
}

/// An offer for each automaton whose title is not in the list of open boards.
pub(super) fn new_boards(frame: &Frame) -> impl Iterator<Item = Offer> {
    let kinds =
        frame.registry.kinds().filter(|kind| frame.list.open.iter().all(|it| it.1 != kind.title));
    kinds.map(|kind| {
        let id = kind.id().clone();
        Offer {
            label: kind.title.to_string(),
            tip: kind.rules[0].about.to_string(),
            action: Box::new(move |_| ListCommand::Choose(id.clone()).into()),
        }
    })
}

/// An offer for each language that has a text to start from.
pub(super) fn new_texts(frame: &Frame) -> impl Iterator<Item = Offer> {
    frame.registry.all().filter_map(|kind| {
        let noun = kind.language.filter(|language| language.template.is_some())?.noun;
        let id = kind.id().clone();
        Some(Offer {
            label: format!("New {noun}…"),
            tip: format!("Write a {noun} of your own, starting from a small one that runs."),
            action: Box::new(move |_| Action::NewText(id.clone())),
        })
    })
}

pub(super) fn recent_files(frame: &Frame) -> impl Iterator<Item = Offer> {
    frame.settings.recent_files.iter().cloned().map(|path| Offer {
        label: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        tip: printable(&path.to_string_lossy()),
        action: Box::new(move |_| FileCommand::Open(Opening::File(path.clone())).into()),
    })
}
