//! Turns key presses into the actions of commands.

use egui::{Event, Key, Modifiers};

use super::{KeysApply, NamedCommand};
use crate::gui::action::Action;
use casimulator_workbench::Frame;

/// Splits a key such as `Ctrl+Shift+R` into its modifiers and the rest.
fn split(mut key: &str) -> (Modifiers, &str) {
    let mut modifiers = Modifiers::NONE;
    for (prefix, modifier) in [("Ctrl+", Modifiers::COMMAND), ("Shift+", Modifiers::SHIFT)] {
        if let Some(rest) = key.strip_prefix(prefix) {
            (modifiers, key) = (modifiers | modifier, rest);
        }
    }
    (modifiers, key)
}

/// Whether `event` is a press of `key`.
fn is_press_of(key: &str, event: &Event, is_shifted: bool) -> bool {
    let (wanted, name) = split(key);
    match (event, Key::from_name(name)) {
        (&Event::Key { key, pressed: true, modifiers, .. }, Some(named)) if key == named => {
            // Some keyboards need Shift or AltGr for symbols and digits.
            match name.starts_with(char::is_alphabetic) {
                true => modifiers.matches_exact(wanted),
                false => modifiers.matches_logically(wanted),
            }
        }
        (Event::Text(text), None) => text == key,
        (Event::Copy, _) => key == "Ctrl+C",
        // Windows reports Shift+Delete as a cut, but in Golly that key keeps the selection.
        (Event::Cut, _) => key == "Ctrl+X" && !is_shifted,
        _ => false,
    }
}

/// Takes the presses that stand for commands out of the input. While the workbench `is_behind`, a
/// held N asks for no more steps, so that stepping ends when the key is released.
pub(in crate::gui) fn take_pressed(
    ctx: &egui::Context,
    frame: &Frame,
    is_behind: bool,
    actions: &mut Vec<Action>,
) {
    let (is_typing, is_in_a_menu) = (ctx.text_edit_focused(), egui::Popup::is_any_open(ctx));
    let applies = |command: &&NamedCommand| match command.keys_apply {
        KeysApply::Always => true,
        KeysApply::UnlessTyping => !is_typing,
        KeysApply::OnTheCanvas => false,
    };
    ctx.input_mut(|input| {
        let is_shifted = input.modifiers.shift;
        let is_a_turn = |it: &Event| matches!(it, Event::Text(text) if text == "<" || text == ">");
        let is_turning = input.events.iter().any(is_a_turn);
        input.events.retain(|event| {
            let action = match event {
                // egui has no keys for < and >, and reports the keys that they are printed on.
                Event::Key { key: Key::Comma | Key::Period, .. } if is_turning => None,
                Event::Key { key: Key::Escape, .. } if is_in_a_menu => None,
                Event::Key { key: Key::N, repeat: true, .. } if is_behind && !is_typing => {
                    return false;
                }
                Event::Paste(text) if !is_typing => Some(Action::Paste(text.clone())),
                // A key is not checked for obstacles, since the frame may lag behind the keys.
                Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut => {
                    NamedCommand::all()
                        .filter(applies)
                        .find(|it| it.own_keys().any(|key| is_press_of(key, event, is_shifted)))
                        .map(|it| (it.action)(frame))
                }
                _ => None,
            };
            action.map(|action| actions.push(action)).is_none()
        });
    });
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_key_exists_and_belongs_to_one_command() {
        let (mut keys, mut labels) = (HashSet::new(), HashSet::new());
        for command in NamedCommand::all() {
            assert!(labels.insert(command.label), "{}", command.label);
            for &key in command.keys.iter().filter(|_| command.keys_apply != KeysApply::OnTheCanvas)
            {
                assert!(Key::from_name(split(key).1).is_some() || key.len() == 1, "{key}");
                assert!(keys.insert(key), "{key}");
            }
        }
    }

    #[test]
    fn a_turn_is_not_also_the_key_that_it_is_printed_on() {
        let setup = casimulator_core::catalog::Setup::new();
        let frame = casimulator_workbench::Workbench::new(&setup, 1).unwrap().frame().unwrap();
        let (ctx, mut actions) = (egui::Context::default(), Vec::new());
        let (key, modifiers) = (Key::Period, Modifiers::SHIFT);
        let press =
            Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers };
        ctx.input_mut(|input| input.events = vec![press, Event::Text(">".into())]);
        take_pressed(&ctx, &frame, false, &mut actions);
        assert!(matches!(actions[..], [Action::OnSelection(_)]));
    }

    #[test]
    fn no_key_that_types_something_applies_while_typing() {
        let always = NamedCommand::all().filter(|it| it.keys_apply == KeysApply::Always);
        for key in always.flat_map(|it| it.keys) {
            assert!(key.starts_with("Ctrl+") || ["F1", "F11"].contains(key), "{key}");
        }
    }
}
