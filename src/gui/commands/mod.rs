//! The commands that the user can ask for by name. Buttons, keys, Help and the finder all come from
//! the one table in `table.rs`.

mod controls;
mod keys;
mod table;

pub(super) use controls::buttons;
pub(super) use keys::take_pressed;
pub(super) use table::*;

use super::action::Action;
use super::platform::ABILITIES;
use casimulator_workbench::Frame;

/// Something that the user can ask for, with all that the window says about it.
pub(super) struct NamedCommand {
    /// The words on its button.
    pub(super) label: &'static str,
    tip: &'static str,
    /// Further words by which the finder knows the command.
    pub(super) synonyms: &'static str,
    /// The keys, as in `Ctrl+Shift+R`. The first is the one that the window names.
    keys: &'static [&'static str],
    keys_apply: KeysApply,
    /// Whether the command exists on this platform.
    pub(super) is_offered: bool,
    pub(super) action: fn(&Frame) -> Action,
    /// Says why the command cannot be used now, if that is so.
    pub(super) obstacle: fn(&Frame) -> Option<&'static str>,
    /// A sentence about what the command would do now, to follow the tip.
    detail: fn(&Frame) -> Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeysApply {
    UnlessTyping,
    Always,
    /// The canvas reads these keys itself, while no other control has the focus.
    OnTheCanvas,
}

impl NamedCommand {
    const fn new(label: &'static str, tip: &'static str, action: fn(&Frame) -> Action) -> Self {
        Self {
            label,
            tip,
            synonyms: "",
            keys: &[],
            keys_apply: KeysApply::UnlessTyping,
            is_offered: true,
            action,
            obstacle: |_| None,
            detail: |_| None,
        }
    }

    const fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    const fn keys_even_while_typing(self, keys: &'static [&'static str]) -> Self {
        Self { keys, keys_apply: KeysApply::Always, ..self }
    }

    const fn keys_on_the_canvas(self, keys: &'static [&'static str]) -> Self {
        Self { keys, keys_apply: KeysApply::OnTheCanvas, ..self }
    }

    const fn only_if(self, is_offered: bool) -> Self {
        Self { is_offered, ..self }
    }

    const fn also(self, synonyms: &'static str) -> Self {
        Self { synonyms, ..self }
    }

    const fn unless(self, obstacle: fn(&Frame) -> Option<&'static str>) -> Self {
        Self { obstacle, ..self }
    }

    const fn detail(self, detail: fn(&Frame) -> Option<String>) -> Self {
        Self { detail, ..self }
    }

    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied()).filter(|it| it.is_offered)
    }

    fn own_keys(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().copied().filter(|key| !ABILITIES.foreign_keys.contains(key))
    }

    /// The command's key, as this system's keyboards label it.
    pub(super) fn key(&self) -> Option<String> {
        let control = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        self.own_keys().next().map(|key| key.replace("Ctrl", control))
    }

    /// What the command does, in a sentence or two.
    pub(super) fn description(&self, frame: &Frame) -> String {
        (self.detail)(frame).map_or(self.tip.into(), |detail| format!("{} {detail}", self.tip))
    }

    pub(super) fn is_available(&self, frame: &Frame) -> bool {
        self.is_offered && (self.obstacle)(frame).is_none()
    }
}
