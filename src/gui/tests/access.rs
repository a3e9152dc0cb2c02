//! Every control has a name, is within reach of the keyboard, and is in view.

use std::collections::HashSet;

use egui::accesskit::Action;
use egui_kittest::kittest::NodeT;

use super::*;
use casimulator_core::catalog::Registry;

impl Window {
    #[track_caller]
    fn assert_accessible(&mut self, place: &str) {
        let controls = self.0.query_all_by(|node| {
            node.data().supports_action(Action::Click) || node.data().supports_action(Action::Focus)
        });
        let mut unreached = HashSet::new();
        for control in controls.filter(|it| !it.accesskit_node().is_disabled()) {
            let (node, name) =
                (control.accesskit_node(), control.accesskit_node().label().unwrap_or_default());
            // Words that can be selected, the frames of panes and scroll bars are no controls.
            if matches!(
                node.role(),
                egui::Role::Button
                    | egui::Role::CheckBox
                    | egui::Role::RadioButton
                    | egui::Role::Slider
                    | egui::Role::SpinButton
                    | egui::Role::ComboBox
                    | egui::Role::TextInput
                    | egui::Role::ColorWell
            ) {
                assert!(!name.is_empty(), "a {:?} in {place} has no name", node.role());
                assert!(control.rect().right() <= self.size().x, "{name} in {place} is cut off");
                unreached.insert(name);
            }
        }
        assert!(unreached.contains("QUIT"));
        for _ in 0..4 * unreached.len() {
            self.0.key_press(Key::Tab);
            self.0.step();
            let focused = self.0.query_all_by(|node| node.is_focused());
            focused
                .filter_map(|it| it.accesskit_node().label())
                .for_each(|name| _ = unreached.remove(&name));
            if unreached.is_empty() {
                return;
            }
        }
        panic!("in {place}, Tab does not reach {unreached:?}");
    }
}

#[test]
fn every_tab_of_every_automaton_is_named_and_reached_by_the_keyboard() {
    let mut window = Window::open();
    for kind in Registry::new().kinds().skip(1).chain([Registry::new().life()]) {
        window.switch_to(&kind.title);
        window.click("STEP");
        window.assert_accessible("the first screen");
        window.unfold_the_rule();
        for tab in ["Rule", "View", "Study", "Draw"] {
            window.click(tab);
            window.assert_accessible(tab);
        }
    }
    window.press(Modifiers::COMMAND, Key::A);
    window.assert_accessible("a selection");
}

#[test]
fn so_is_every_pane() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    for [tab, pane] in
        [["Study", "Large plot…"], ["Study", "Sweep…"], ["Study", "Notes…"], ["Study", "Library"]]
    {
        window.click(tab);
        window.click(pane);
        window.assert_accessible(pane);
    }
}
