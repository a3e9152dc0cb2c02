//! The list at the top of the panel: the open boards, and then what can be made new.

use egui::{Button, ComboBox, RichText, Ui, vec2};

use super::action::Action;
use super::icons;
use super::theme::BUTTON_HEIGHT;
use super::widgets::{checkbox, inside, quiet, row};
use casimulator_workbench::{DocumentId, Frame, ListCommand};

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [place] = row(ui, 28.0, [1.0]);
    let mut ui = inside(ui, place);
    ui.spacing_mut().button_padding = vec2(8.0, 5.0);
    let list = ComboBox::from_id_salt("automaton")
        .width(place.width())
        .height(520.0)
        .truncate()
        .selected_text(RichText::new(frame.kind.title_under(&frame.info.rule)).size(15.0));
    let list = list.show_ui(&mut ui, |ui| {
        ui.set_width(if frame.list.open.len() > 1 { 250.0 } else { place.width() - 12.0 });
        ui.spacing_mut().item_spacing.y = 2.0;
        frame.list.open.iter().for_each(|(id, title)| open_board(ui, frame, *id, title, actions));
        actions.extend(in_step(ui, frame));
        ui.separator();
        for (label, tip, action) in new_boards(frame) {
            actions
                .extend(choice(ui, &label, false).on_hover_text(tip).clicked().then_some(action));
        }
        if !frame.list.closed.is_empty() {
            ui.separator();
            ui.label(quiet("Closed").small());
        }
        for (id, title) in &frame.list.closed {
            let response = choice(ui, title, false).accessible_name(format!("Reopen {title}"));
            actions.extend(response.clicked().then_some(ListCommand::Show(*id).into()));
        }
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

/// The label, tip and action of each way to a new board. It leaves out an automaton whose title is
/// already in the list of open boards.
fn new_boards(frame: &Frame) -> Vec<(String, String, Action)> {
    let kinds =
        frame.registry.kinds().filter(|kind| frame.list.open.iter().all(|it| it.1 != kind.title));
    let mut choices: Vec<_> = kinds
        .map(|kind| {
            (
                kind.title.to_string(),
                kind.rules[0].about.to_string(),
                ListCommand::Choose(kind.id().clone()).into(),
            )
        })
        .collect();
    let tip = "Forest fire, meadow, epidemic and more, to run and to change.";
    choices.push(("Models…".into(), tip.into(), Action::BrowseModels));
    choices.extend(new_texts(frame));
    choices
}

/// A choice for each language that has a text to start from.
pub(super) fn new_texts(frame: &Frame) -> impl Iterator<Item = (String, String, Action)> {
    frame.registry.all().filter_map(|kind| {
        let noun = kind.language.filter(|language| language.template.is_some())?.noun;
        let tip = format!("Write a {noun} of your own, starting from a small one that runs.");
        Some((format!("New {noun}…"), tip, Action::NewText(kind.id().clone())))
    })
}
