//! The open documents as a strip of tabs, where the window has room, and the menu that adds one.

use egui::{Button, Popup, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::action::Action;
use super::{commands, theme, widgets};
use casimulator_workbench::{DocumentId, Frame, ListCommand};

pub(super) fn height(frame: &Frame, window: f32) -> f32 {
    let has_room = window >= super::CANVAS_SIDE + widgets::TAB_HEIGHT;
    if frame.list.open.len() > 1 && has_room { widgets::TAB_HEIGHT } else { 0.0 }
}

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    if ui.max_rect().height() < 1.0 {
        return;
    }
    let (whole, beside) = (ui.max_rect(), frame.beside.as_ref().map(|other| other.document));
    ui.painter().rect_filled(whole, 0.0, theme::colours().well);
    let mut controls = ui.new_child(
        UiBuilder::new()
            .max_rect(whole.shrink(3.0))
            .layout(egui::Layout::right_to_left(egui::Align::Center)),
    );
    side_by_side(&mut controls, frame, actions);
    let (tabs, plus) = whole
        .with_max_x(controls.min_rect().left())
        .split_left_right_at_x(controls.min_rect().left() - 32.0);
    let width = (tabs.width() / frame.list.open.len() as f32)
        .clamp(90.0, 170.0)
        .min(tabs.width())
        .max(30.0)
        .floor();
    let mut strip = ui.new_child(UiBuilder::new().max_rect(tabs));
    strip.style_mut().always_scroll_the_only_direction = true;
    let area = ScrollArea::horizontal()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
    area.show(&mut strip, |ui| {
        let all = vec2(width * frame.list.open.len() as f32, whole.height());
        let first = Rect::from_min_size(
            ui.allocate_exact_size(all, Sense::hover()).0.min,
            vec2(width, all.y),
        );
        let shown_before = ui.data_mut(|data| data.get_temp::<(DocumentId, f32)>(ui.scope_id()));
        ui.data_mut(|data| data.insert_temp(ui.scope_id(), (frame.document, tabs.width())));
        for (nth, (id, title)) in frame.list.open.iter().enumerate() {
            let place = first.translate(vec2(nth as f32 * width, 0.0));
            let is_in_front = *id == frame.document;
            if is_in_front && shown_before != Some((*id, tabs.width())) {
                ui.scroll_to_rect(place, None);
            }
            let (tab, is_closed) = widgets::tab(ui, place, title, "tab", is_in_front);
            if beside == Some(*id) {
                ui.painter().hline(
                    place.x_range(),
                    place.bottom() - 1.0,
                    (2.0, theme::colours().quiet_text),
                );
            }
            if is_closed {
                actions.push(ListCommand::Close(*id).into());
            } else if tab.on_hover_text(title).clicked() {
                actions.push(ListCommand::Show(*id).into());
            }
        }
    });
    let after_the_tabs = (tabs.left() + width * frame.list.open.len() as f32).min(plus.left());
    let plus = plus.translate(vec2(after_the_tabs - plus.left(), 0.0)).shrink2(vec2(4.0, 3.0));
    new_tab_menu(&ui.place(plus, Button::new("+")).accessible_name("New tab"), frame, actions);
}

fn side_by_side(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let is_narrow = ui.available_width() < 420.0;
    let button = ui.add(
        Button::new(if is_narrow { "Split" } else { "Side by side" })
            .selected(frame.beside.is_some()),
    );
    let button = button
        .on_hover_text("Shows a second tab beside this one. A click on either gives it the panel.");
    let mut others = frame.list.open.iter().filter(|(id, _)| *id != frame.document);
    if frame.beside.is_some() {
        actions.extend(button.clicked().then_some(ListCommand::Beside(None).into()));
        actions.extend(super::board_list::in_step(ui, frame));
    } else if frame.list.open.len() == 2 {
        actions.extend(
            others
                .next()
                .filter(|_| button.clicked())
                .map(|&(id, _)| ListCommand::Beside(Some(id)).into()),
        );
    } else {
        Popup::menu(&button).show(|ui| {
            for (id, title) in others {
                if ui.add(Button::new(format!("With {title}")).truncate()).clicked() {
                    actions.push(ListCommand::Beside(Some(*id)).into());
                }
            }
        });
    }
}

fn new_tab_menu(button: &Response, frame: &Frame, actions: &mut Vec<Action>) {
    button.clone().on_hover_text("Another board, with a timeline and an undo of its own.");
    Popup::menu(button).show(|ui| {
        use commands::{BOARD_FROM_A_FILE, BOARD_FROM_THE_CLIPBOARD, DUPLICATE, NEW_BOARD, REOPEN};
        for command in [NEW_BOARD, DUPLICATE, BOARD_FROM_A_FILE, BOARD_FROM_THE_CLIPBOARD, REOPEN] {
            actions.extend(command.menu_item(ui, frame));
        }
    });
}
