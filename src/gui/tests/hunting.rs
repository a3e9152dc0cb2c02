//! Finding a pattern by description, a parent and a catalyst, and what can be done with a find.

use super::*;

impl Window {
    fn hunt(&mut self, button: &str, outcome: &str) {
        self.click(button);
        self.wait_until(|window| window.shows(outcome) && window.frame().jobs.is_empty());
    }
}

#[test]
fn a_ship_is_found_in_the_boards_rule_and_can_be_copied_kept_and_opened() {
    let mut window = Window::open();
    window.enter_rule("B34/S34");
    window.find("find a pattern");
    window.enter("width value", "9");
    window.enter("height value", "6");
    window.hunt("Find it", "Found: c/3 orthogonal spaceship");
    assert!(window.copied_by("Copy apgcode").starts_with("xq3_"));
    assert!(window.copied_by("Copy RLE").contains("rule = B34/S34"));
    assert_eq!(window.frame().settings.window.finds.len(), 1);
    window.click("Keep it…");
    window.enter("Stamp name", "mine");
    assert!(window.1.path().join("mine-1.rle").exists());
    window.click("Open it");
    window.press(Modifiers::NONE, Key::I);
    window.wait_until(|window| window.shows("Spaceship of period 3"));
    assert_eq!(window.frame().info.rule, "B34/S34");
}

#[test]
fn fixed_cells_are_respected_and_only_a_complete_search_says_that_there_is_none() {
    let mut window = Window::open();
    window.click("40");
    window.press(Modifiers::NONE, Key::S);
    window.drag(PointerButton::Primary, &[window.middle_of(5, 5), window.middle_of(7, 7)]);
    window.find("find a pattern");
    ["Still life", "As selected", "Fix cells"].into_iter().for_each(|label| window.click(label));
    for (x, y) in [(5, 5), (7, 7), (6, 6), (6, 6)] {
        window.click_at(window.middle_of(x, y));
    }
    window.hunt("Find it", "Found: ship");
    window.hunt("Find another", "There is no other still life in a box of 3x3");
    assert_eq!(window.population(), 0);

    ["Oscillator", "Free all"].into_iter().for_each(|label| window.click(label));
    [("period value", "19"), ("width value", "30"), ("height value", "30")]
        .into_iter()
        .for_each(|it| window.enter(it.0, it.1));
    window.click("Find it");
    window.hunt("Stop", "The search was not complete");
}

#[test]
fn a_glider_has_a_parent_and_the_eater_for_a_catalyst() {
    let mut window = Window::open();
    window.open_text("bo$2bo$3o!");
    window.find("find a catalyst");
    window.enter("within generations value", "10");
    window.hunt("Find it", "Eater: Eats it all.");
    assert_eq!(window.copied_by("Copy apgcode"), "xs7_178c");
    window.click("Parent");
    window.hunt("Find it", "Found: parent");
    window.click("Open it");
    window.click("STEP");
    assert_eq!([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| window.shown(x, y)), [1; 5]);
    assert_eq!(window.population(), 5);
}
