//! The keys. Each does what some control does, and that control's tooltip names it.

use egui::{Event, Key, Modifiers};

use super::action::Action;
use super::canvas::Tool;
use super::file_dialog::Purpose;
use super::panes::Pane;
use casimulator_core::base::{Orientation, Point};
use casimulator_workbench::{
    BoardCommand, HistoryCommand, ListCommand, OnSelection, PlayerCommand, Saving,
};

pub(super) struct Shortcut {
    modifiers: Modifiers,
    key: Key,
    action: fn() -> Action,
}

const fn plain(key: Key, action: fn() -> Action) -> Shortcut {
    Shortcut { modifiers: Modifiers::NONE, key, action }
}

const fn command(key: Key, action: fn() -> Action) -> Shortcut {
    Shortcut { modifiers: Modifiers::COMMAND, key, action }
}

const fn shift(key: Key, action: fn() -> Action) -> Shortcut {
    Shortcut { modifiers: Modifiers::SHIFT, key, action }
}

const fn command_shift(key: Key, action: fn() -> Action) -> Shortcut {
    Shortcut { modifiers: Modifiers::COMMAND.plus(Modifiers::SHIFT), key, action }
}

/// A key that changes cells here does the same in Golly, or nothing.
const SHORTCUTS: &[Shortcut] = &[
    command_shift(Key::Z, || HistoryCommand::Redo.into()),
    command(Key::Z, || HistoryCommand::Undo.into()),
    command(Key::Y, || HistoryCommand::Redo.into()),
    command(Key::A, || Action::SelectAll),
    command(Key::R, || BoardCommand::Reset.into()),
    command_shift(Key::R, || BoardCommand::Randomize(None).into()),
    command(Key::Backspace, || BoardCommand::Clear.into()),
    shift(Key::F, || Action::Follow(true)),
    shift(Key::N, || PlayerCommand::StepBack.into()),
    plain(Key::Home, || PlayerCommand::GoToStart.into()),
    plain(Key::P, || Action::Tool(Tool::Pencil)),
    plain(Key::L, || Action::Tool(Tool::Line)),
    plain(Key::B, || Action::Tool(Tool::Rectangle)),
    plain(Key::G, || Action::Tool(Tool::Fill)),
    plain(Key::S, || Action::Tool(Tool::Select)),
    plain(Key::H, || Action::Tool(Tool::Hand)),
    plain(Key::X, || Action::OnSelection(OnSelection::Turn(Orientation::LEFT_TO_RIGHT))),
    plain(Key::Y, || Action::OnSelection(OnSelection::Turn(Orientation::TOP_TO_BOTTOM))),
    plain(Key::Period, || Action::StepAlone(1)),
    plain(Key::Comma, || Action::StepAlone(-1)),
    plain(Key::Delete, || Action::OnSelection(OnSelection::Erase)),
    plain(Key::Escape, || Action::Escape),
    plain(Key::I, || Action::Identify),
    plain(Key::Space, || Action::RunOrPause),
    plain(Key::N, || PlayerCommand::Step.into()),
    plain(Key::R, || BoardCommand::Reset.into()),
    plain(Key::F, || Action::Fit),
    plain(Key::Plus, || Action::Zoom(2.0)),
    plain(Key::Equals, || Action::Zoom(2.0)),
    plain(Key::Minus, || Action::Zoom(0.5)),
    plain(Key::OpenBracket, || PlayerCommand::ShiftSpeed(-1).into()),
    plain(Key::CloseBracket, || PlayerCommand::ShiftSpeed(1).into()),
];

/// The shortcuts that also work while the user is typing.
const ANYWHERE: &[Shortcut] = &[
    command(Key::L, || Action::Open(Pane::Library)),
    command(Key::E, || Action::Open(Pane::Editor)),
    command(Key::O, || Action::ChooseFile(Purpose::Load)),
    command_shift(Key::O, || Action::AskToPaste { in_a_tab: true }),
    command(Key::S, || Action::Save(Saving::Board)),
    command(Key::Q, || Action::Quit),
    command(Key::T, || ListCommand::New.into()),
    command_shift(Key::T, || ListCommand::Reopen.into()),
    command(Key::D, || ListCommand::Duplicate.into()),
    command(Key::W, || Action::CloseTab),
    command(Key::PageDown, || Action::NextTab(1)),
    command(Key::PageUp, || Action::NextTab(-1)),
    command(Key::Plus, || Action::TextSize(1)),
    command(Key::Equals, || Action::TextSize(1)),
    command(Key::Minus, || Action::TextSize(-1)),
    command(Key::Num0, || Action::TextSize(isize::MIN)),
    plain(Key::F1, || Action::Help),
    plain(Key::F11, || Action::FullScreen),
];

const ARROWS: &[Shortcut] = &[
    plain(Key::ArrowLeft, || Action::Arrow(Point::new(-1, 0))),
    plain(Key::ArrowRight, || Action::Arrow(Point::new(1, 0))),
    plain(Key::ArrowUp, || Action::Arrow(Point::new(0, -1))),
    plain(Key::ArrowDown, || Action::Arrow(Point::new(0, 1))),
    shift(Key::ArrowLeft, || Action::Arrow(Point::new(-10, 0))),
    shift(Key::ArrowRight, || Action::Arrow(Point::new(10, 0))),
    shift(Key::ArrowUp, || Action::Arrow(Point::new(0, -10))),
    shift(Key::ArrowDown, || Action::Arrow(Point::new(0, 10))),
    plain(Key::Enter, || Action::PutDown),
];

/// The keys as the Help window lists them.
pub(super) const SUMMARY: [(&str, &str); 13] = [
    ("Space", "Runs and pauses. N takes one step, and Shift+N one back"),
    ("R", "Resets. Home goes back to your own start"),
    ("Ctrl+Shift+R", "Randomizes. Ctrl+Backspace clears"),
    ("Ctrl+Z", "Undoes. Ctrl+Y redoes"),
    ("P, L, B, G, S, H", "Pencil, line, rectangle, fill, select and hand. I identifies"),
    (">, <, X, Y", "Turn and flip the selection. Delete erases it"),
    ("Ctrl+C, X, V", "Copy, cut and paste. Arrows move a paste; comma and full stop step it"),
    ("[ and ]", "Slower and faster"),
    ("+ and −", "Zoom. The arrows pan, and F is Fit"),
    ("Ctrl+O", "Loads. Ctrl+S saves. Ctrl+L is the library, Ctrl+E the editor"),
    ("Ctrl+T", "A new tab. Ctrl+D duplicates one, and Ctrl+W closes it"),
    ("Ctrl + and −", "Larger and smaller text. F11 is full screen"),
    ("Ctrl+Q", "Quits"),
];

impl Shortcut {
    fn is(&self, key: Key, held: Modifiers) -> bool {
        // Some keyboards need Shift or AltGr for these.
        let is_symbol = matches!(
            key,
            Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket | Key::Num0
        );
        key == self.key
            && if is_symbol {
                held.matches_logically(self.modifiers)
            } else {
                held.matches_exact(self.modifiers)
            }
    }
}

/// Turns key presses into actions. While the workbench `is_behind`, a held N asks for no more
/// steps, so that stepping ends when the key is released.
pub(super) fn take_pressed(ctx: &egui::Context, is_behind: bool, actions: &mut Vec<Action>) {
    let focused = ctx.memory(|memory| memory.focused());
    let is_typing = ctx.text_edit_focused();
    // A control that has the keyboard's focus needs the arrows and Enter for itself.
    let tables = [(ANYWHERE, true), (SHORTCUTS, !is_typing), (ARROWS, focused.is_none())];
    let shortcuts = tables.into_iter().filter(|&(_, applies)| applies).flat_map(|(table, _)| table);
    let is_in_a_menu = egui::Popup::is_any_open(ctx);
    let turn = |way| Some(Action::OnSelection(OnSelection::Turn(way)));
    ctx.input_mut(|input| {
        let is_shifted = input.modifiers.shift;
        input.events.retain(|event| {
            let action = match event {
                Event::Key { key: Key::Escape, .. } if is_in_a_menu => None,
                Event::Key { key: Key::N, repeat: true, .. } if is_behind && !is_typing => {
                    return false;
                }
                &Event::Key { key, pressed: true, modifiers, .. } => {
                    shortcuts.clone().find(|it| it.is(key, modifiers)).map(|it| (it.action)())
                }
                _ if is_typing => None,
                Event::Text(text) if text == ">" => turn(Orientation::CLOCKWISE),
                Event::Text(text) if text == "<" => turn(Orientation::ANTICLOCKWISE),
                Event::Copy => Some(Action::OnSelection(OnSelection::Copy)),
                // Windows reports Shift+Delete as a cut, but in Golly that key keeps the selection.
                Event::Cut if !is_shifted => Some(Action::OnSelection(OnSelection::Cut)),
                Event::Paste(text) => Some(Action::Paste(text.clone())),
                _ => None,
            };
            action.map(|action| actions.push(action)).is_none()
        });
    });
}
