//! The keys. Each does what some control does, and that control's tooltip names it.

use egui::{Key, Modifiers, vec2};

use super::app::Action;
use crate::workbench::Command;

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
    command(Key::O, || Action::Load),
    command(Key::S, || Action::Save),
    command(Key::Q, || Action::Quit),
    command(Key::R, || Command::Randomize(None).into()),
    command(Key::Backspace, || Command::Clear.into()),
    Shortcut { modifiers: Modifiers::SHIFT, ..plain(Key::F, || Action::Follow(true)) },
    plain(Key::Space, || Action::RunOrPause),
    plain(Key::N, || Command::Step.into()),
    plain(Key::R, || Command::Reset.into()),
    plain(Key::F, || Action::Fit),
    plain(Key::F1, || Action::Help),
    plain(Key::Plus, || Action::Zoom(2.0)),
    plain(Key::Equals, || Action::Zoom(2.0)),
    plain(Key::Minus, || Action::Zoom(0.5)),
    plain(Key::OpenBracket, || Action::ShiftSpeed(-1)),
    plain(Key::CloseBracket, || Action::ShiftSpeed(1)),
];

const ARROWS: &[Shortcut] = &[
    plain(Key::ArrowLeft, || Action::Pan(vec2(PAN_STEP, 0.0))),
    plain(Key::ArrowRight, || Action::Pan(vec2(-PAN_STEP, 0.0))),
    plain(Key::ArrowUp, || Action::Pan(vec2(0.0, PAN_STEP))),
    plain(Key::ArrowDown, || Action::Pan(vec2(0.0, -PAN_STEP))),
];

/// For the Help window.
pub(super) const SUMMARY: [(&str, &str); 6] = [
    ("Space", "Runs and pauses. N takes one step"),
    ("[ and ]", "Slower and faster"),
    ("+ and −", "Zoom. The arrows pan, and F is Fit"),
    ("R", "Resets. Ctrl+R randomizes, and Ctrl+Backspace clears"),
    ("Ctrl+O", "Loads. Ctrl+S saves"),
    ("Ctrl+Q", "Quits"),
];

pub(super) fn take_pressed(ctx: &egui::Context, actions: &mut Vec<Action>) {
    let focused = ctx.memory(|memory| memory.focused());
    let is_typing = focused.is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some());
    let while_typing = [Key::O, Key::S, Key::Q];
    // A control that has the keyboard's focus needs the arrows for itself.
    let shortcuts = SHORTCUTS.iter().chain(ARROWS.iter().filter(|_| focused.is_none()));
    ctx.input_mut(|input| {
        for shortcut in
            shortcuts.filter(|shortcut| !is_typing || while_typing.contains(&shortcut.key))
        {
            let presses = input.count_and_consume_key(shortcut.modifiers, shortcut.key);
            actions.extend(std::iter::repeat_with(shortcut.action).take(presses));
        }
    });
}
