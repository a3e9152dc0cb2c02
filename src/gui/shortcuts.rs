//! The keys. Each does what some control does, and that control's tooltip names it.

use egui::{Event, Key, Modifiers, vec2};

use super::app::Action;
use super::canvas::{SelectionAction, Tool};
use super::panes::Pane;
use crate::base::Orientation;
use crate::workbench::{Command, Saving};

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

const PAN_STEP: f32 = 60.0;

/// Those with modifiers come first, since a plain one also matches with Shift held.
const SHORTCUTS: &[Shortcut] = &[
    Shortcut {
        modifiers: Modifiers::COMMAND.plus(Modifiers::SHIFT),
        ..plain(Key::Z, || Command::Redo.into())
    },
    command(Key::Z, || Command::Undo.into()),
    command(Key::Y, || Command::Redo.into()),
    command(Key::A, || Action::Handle(SelectionAction::SelectAll)),
    command(Key::L, || Action::Open(Pane::Library)),
    command(Key::O, || Action::Load),
    command(Key::S, || Action::Save(Saving::Board)),
    command(Key::Q, || Action::Quit),
    command(Key::R, || Command::Randomize(None).into()),
    command(Key::Backspace, || Command::Clear.into()),
    Shortcut { modifiers: Modifiers::SHIFT, ..plain(Key::F, || Action::Follow(true)) },
    Shortcut { modifiers: Modifiers::SHIFT, ..plain(Key::N, || Command::StepBack.into()) },
    plain(Key::P, || Action::Tool(Tool::Pencil)),
    plain(Key::L, || Action::Tool(Tool::Line)),
    plain(Key::B, || Action::Tool(Tool::Rectangle)),
    plain(Key::G, || Action::Tool(Tool::Fill)),
    plain(Key::S, || Action::Tool(Tool::Select)),
    plain(Key::T, || Action::Handle(SelectionAction::Turn(Orientation::CLOCKWISE))),
    plain(Key::X, || Action::Handle(SelectionAction::Turn(Orientation::LEFT_TO_RIGHT))),
    plain(Key::Y, || Action::Handle(SelectionAction::Turn(Orientation::TOP_TO_BOTTOM))),
    plain(Key::Delete, || Action::Handle(SelectionAction::Erase)),
    plain(Key::Escape, || Action::Escape),
    plain(Key::I, || Action::Identify),
    plain(Key::Space, || Action::RunOrPause),
    plain(Key::N, || Command::Step.into()),
    plain(Key::R, || Command::Reset.into()),
    plain(Key::F, || Action::Fit),
    plain(Key::F1, || Action::Help),
    plain(Key::Plus, || Action::Zoom(2.0)),
    plain(Key::Equals, || Action::Zoom(2.0)),
    plain(Key::Minus, || Action::Zoom(0.5)),
    plain(Key::OpenBracket, || Command::ShiftSpeed(-1).into()),
    plain(Key::CloseBracket, || Command::ShiftSpeed(1).into()),
];

const ARROWS: &[Shortcut] = &[
    plain(Key::ArrowLeft, || Action::Pan(vec2(PAN_STEP, 0.0))),
    plain(Key::ArrowRight, || Action::Pan(vec2(-PAN_STEP, 0.0))),
    plain(Key::ArrowUp, || Action::Pan(vec2(0.0, PAN_STEP))),
    plain(Key::ArrowDown, || Action::Pan(vec2(0.0, -PAN_STEP))),
];

/// For the Help window.
pub(super) const SUMMARY: [(&str, &str); 10] = [
    ("Space", "Runs and pauses. N takes one step, and Shift+N one back"),
    ("Ctrl+Z", "Undoes. Ctrl+Y redoes"),
    ("P, L, B, G, S", "Pencil, line, rectangle, fill and select. I identifies"),
    ("T, X, Y", "Turn and flip the selection. Delete erases it"),
    ("Ctrl+C, X, V", "Copy, cut and paste, as RLE"),
    ("[ and ]", "Slower and faster"),
    ("+ and −", "Zoom. The arrows pan, and F is Fit"),
    ("R", "Resets. Ctrl+R randomizes, and Ctrl+Backspace clears"),
    ("Ctrl+O", "Loads. Ctrl+S saves, and Ctrl+L opens the library"),
    ("Ctrl+Q", "Quits"),
];

/// While the workbench `is_behind`, a held N asks for no more steps, so that they end with its release.
pub(super) fn take_pressed(ctx: &egui::Context, is_behind: bool, actions: &mut Vec<Action>) {
    let focused = ctx.memory(|memory| memory.focused());
    let is_typing = focused.is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some());
    let while_typing = [Key::O, Key::S, Key::Q];
    // A control that has the keyboard's focus needs the arrows for itself.
    let shortcuts = SHORTCUTS.iter().chain(ARROWS.iter().filter(|_| focused.is_none()));
    let is_in_a_menu = egui::Popup::is_any_open(ctx);
    let is_ours = |shortcut: &&Shortcut| match shortcut.key {
        key if is_typing => while_typing.contains(&key) && shortcut.modifiers == Modifiers::COMMAND,
        key => key != Key::Escape || !is_in_a_menu,
    };
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            is_typing
                || !is_behind
                || !matches!(event, Event::Key { key: Key::N, repeat: true, .. })
        });
        actions.extend(input.events.iter().filter(|_| !is_typing).filter_map(
            |event| match event {
                Event::Copy => Some(Action::Handle(SelectionAction::Copy)),
                Event::Cut => Some(Action::Handle(SelectionAction::Cut)),
                Event::Paste(text) => Some(Action::Paste(text.clone())),
                _ => None,
            },
        ));
        for shortcut in shortcuts.filter(is_ours) {
            let presses = input.count_and_consume_key(shortcut.modifiers, shortcut.key);
            actions.extend(std::iter::repeat_with(shortcut.action).take(presses));
        }
    });
}
