//! Everything can be found by typing.

use super::*;
use crate::gui::commands::NamedCommand;
use crate::gui::library;

impl Window {
    fn look_for(&mut self, words: &str) {
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(words.into()));
        self.0.run_steps(2);
    }
}

#[test]
fn every_command_model_and_pattern_is_found_by_its_name() {
    let mut window = Window::open();
    window.click("Find");
    let commands = NamedCommand::all().map(|it| (it.label, it.key().unwrap_or_default()));
    let patterns = library::bundled().iter().map(|it| (&*it.notes.name, it.shelf.to_lowercase()));
    for (name, tag) in commands.chain(patterns) {
        window.look_for(name);
        assert!(window.shows(&format!("{name}, {tag}: ")), "{name}");
    }
    assert!(window.is_paused() && window.population() == 280);
}

#[test]
fn an_unavailable_command_says_why_and_does_nothing() {
    let mut window = Window::open();
    window.find("crop");
    assert!(window.shows("Crop, : Select some cells first") && window.shows("What to find"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("What to find") && window.frame().undo.is_none());
}

#[test]
fn enter_takes_the_item_that_the_arrows_have_chosen() {
    let mut window = Window::open();
    window.find("forest fire");
    assert_eq!(window.frame().info.rule, "forest-fire.model");
    window.find("sand");
    window.find("lava");
    let frame = window.frame().clone();
    let picked = window.0.state_mut().canvas.tools.pen(&frame).state.unwrap();
    assert_eq!(frame.info.states[usize::from(picked)].name, "lava");

    window.find("aunts and spiders");
    window.find("starve");
    assert!(window.shows("spider-starve value"));
    window.press(Modifiers::COMMAND, Key::K);
    window.look_for("zoom ");
    let pitch = window.pitch();
    [Key::ArrowDown, Key::Enter].into_iter().for_each(|key| window.press(Modifiers::NONE, key));
    assert_eq!(window.pitch(), pitch / 2.0);
}

#[test]
fn help_lists_every_key() {
    let mut window = Window::open();
    window.press(Modifiers::NONE, Key::F1);
    for key in NamedCommand::all().filter_map(NamedCommand::key) {
        assert!(window.0.query_all_by_label(&key).next().is_some(), "{key}");
    }
}
