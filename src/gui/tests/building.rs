//! An engineer's jobs: aiming, choosing phases, identifying, searching and exploring.

use super::*;
use casimulator_core::base::Rect;

impl Window {
    pub(super) fn hold(&mut self, text: &str, x: i64, y: i64) {
        self.0.event(Event::Paste(text.into()));
        self.settle();
        self.0.hover_at(self.middle_of(x, y));
        self.settle();
    }

    fn foreseen_cells(&self) -> Vec<State> {
        let (_, picture) = self.frame().floating.clone().unwrap().future.unwrap();
        picture.texels().iter().map(|it| it.state).collect()
    }
}

#[test]
fn two_gliders_collide_as_was_foreseen_in_the_phase_that_was_chosen() {
    let mut window = Window::open();
    window.click("40");
    window.hold("bo$2bo$3o!", 12, 15);
    window.press(Modifiers::NONE, Key::Enter);
    window.hold("3o$o$bo!", 24, 26);
    window.enter("look ahead value", "30");
    window.0.hover_at(window.middle_of(24, 26));
    window.settle();
    let before = window.foreseen_cells();
    [Key::ArrowRight, Key::Comma, Key::Comma, Key::Period]
        .into_iter()
        .for_each(|key| window.press(Modifiers::NONE, key));
    let foreseen = window.foreseen_cells();
    assert!(window.shows("phase -1") && foreseen != before && window.population() == 5);
    window.click("Put down");
    window.click("View");
    window.enter("Step size", "30");
    window.click("STEP");
    window.wait_until(|window| window.frame().generation == 30);
    assert_eq!(Vec::from_iter(window.frame().picture.texels().iter().map(|it| it.state)), foreseen);
}

#[test]
fn a_moved_selection_floats_until_it_is_put_down() {
    let mut window = Window::open();
    window.click("40");
    window.hold("3o!", 20, 20);
    window.press(Modifiers::NONE, Key::Enter);
    window.press(Modifiers::NONE, Key::S);
    for (key, row) in [(Key::Escape, 20), (Key::Enter, 31)] {
        window.drag(PointerButton::Primary, &[window.middle_of(20, 20), window.middle_of(20, 30)]);
        window.press(Modifiers::NONE, Key::ArrowDown);
        assert_eq!(window.shown(20, 20), 1);
        window.press(Modifiers::NONE, key);
        assert_eq!(
            (window.shown(20, row), window.population(), window.frame().selection),
            (1, 3, Some(Rect::new(19, row, 3, 1)))
        );
    }
}

#[test]
fn a_search_turns_up_a_pulsar_whose_soup_settles_and_a_click_goes_to_it() {
    let mut window = Window::open();
    ["Study", "Search…"].into_iter().for_each(|label| window.click(label));
    window.type_into("Root", "casimulator");
    window.click("New search");
    window.wait_until(|window| window.0.query_by_label("pulsar").is_some());
    window.click("Pause search");
    let path = window.1.path().join("kept.search");
    window.save_as("Save search…", &path);
    window.drop_file(path);
    assert!(window.shows("root casimulator") && window.shows("Go on"));
    window.click("pulsar");
    assert!(window.copied_by("Copy apgcode").starts_with("xp3_co9nas0san9oc"));
    window.click("Its soup");
    assert_eq!(window.frame().notes.viewer.labels()[0].text, "pulsar");
    window.click("Run until it settles");
    window.wait_until(|window| {
        window.shows("It settles at generation")
            && window.frame().generation > 0
            && window.is_paused()
    });
    window.click("Identify");
    window.wait_until(|window| window.shows("1 pulsar"));
    window.click("1 pulsar");
    window.press(Modifiers::NONE, Key::I);
    window.wait_until(|window| window.shows("Heat 42.7, volatility 0.73"));
}

#[test]
fn a_click_in_the_explorer_adopts_a_rule() {
    let mut window = Window::open();
    ["Study", "Explore…"].into_iter().for_each(|label| window.click(label));
    window.wait_until(|window| window.shows("A click gives the board that rule"));
    let tile =
        window.0.query_all_by_label_contains("/S").find(|it| it.rect().height() > 100.0).unwrap();
    tile.click();
    window.settle();
    assert_ne!(window.frame().info.rule, "B3/S23");
}

#[test]
fn a_search_that_was_replaced_can_be_brought_back_and_the_last_is_remembered() {
    let mut window = Window::open();
    ["Study", "Search…"].into_iter().for_each(|label| window.click(label));
    for root in ["first", "second"] {
        window.type_into("Root", root);
        window.click("New search");
        window.wait_until(|window| window.shows("block"));
    }
    window.click("The search before");
    window.wait_until(|window| window.frame().settings.window.search.contains("root first\n"));
    assert!(window.shows("root first") && window.shows("block"));
}

#[test]
fn four_snarks_snap_into_a_loop_around_a_glider() {
    let mut window = Window::open();
    window.click("150");
    window.hold("bo$2bo$3o!", 31, 71);
    window.press(Modifiers::NONE, Key::Enter);
    let mut words = Vec::new();
    for (x, y) in [(51, 105), (102, 58), (63, 19), (17, 56)] {
        window.stamp("Snark");
        window.0.hover_at(window.middle_of(x, y));
        let snapped = |window: &Window| window.frame().floating.clone()?.snapped;
        window.settle();
        window.wait_until(|window| snapped(window).is_some());
        words.push(snapped(&window).unwrap().words);
        window.click_at(window.middle_of(x, y));
    }
    assert!(words[3].contains("on a lane that is in use"), "{words:?}");
    window.press(Modifiers::NONE, Key::I);
    window.wait_until(|window| window.shows("Oscillator of period"));
    assert_eq!(window.population(), 4 * 49 + 5);
}

#[test]
fn an_arrow_key_moves_a_snapped_part_by_one_cell() {
    let mut window = Window::open();
    window.click("40");
    window.hold("bo$2bo$3o!", 5, 5);
    window.press(Modifiers::NONE, Key::Enter);
    window.hold("2o$obo$2bo$2b2o!", 23, 19);
    assert!(window.shows("Eater: a signal comes in"));
    window.press(Modifiers::NONE, Key::ArrowRight);
    window.press(Modifiers::NONE, Key::Enter);
    window.press(Modifiers::NONE, Key::S);
    let place = window.frame().selection.unwrap();
    assert_eq!((place.left - place.top, place.width), (1, 4));
}

#[test]
fn a_selection_is_tiled_shifted_and_inverted_by_typed_amounts() {
    let mut window = Window::open();
    window.click("40");
    window.hold("obo!", 5, 5);
    window.press(Modifiers::NONE, Key::Enter);
    window.press(Modifiers::NONE, Key::S);
    for (button, numbers) in [("Tile…", "2, 3"), ("Shift…", "10, -1")] {
        window.click(button);
        window.enter("Two numbers", numbers);
    }
    assert_eq!((window.frame().selection, window.population()), (Some(Rect::new(14, 4, 6, 3)), 12));
    window.click("Invert");
    assert_eq!((window.population(), window.shown(15, 4)), (6, 1));
}
