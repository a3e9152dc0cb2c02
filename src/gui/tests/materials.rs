//! Making a material, changing a built-in one, and the palette that follows.

use super::*;

impl Window {
    fn on_empty_sand() -> Self {
        let mut window = Self::open();
        window.switch_to("Sand");
        ["PAUSE", "40"].into_iter().for_each(|label| window.click(label));
        window
    }

    fn materials(&self) -> String {
        self.frame().text.as_ref().unwrap().text.to_string()
    }
}

#[test]
fn a_new_material_pours_at_once_and_keeps_its_grains_as_it_is_changed() {
    let mut window = Window::on_empty_sand();
    window.click("New material…");
    window.wait_until(|window| window.0.query_by_label("Draw goo").is_some());
    window.click_at(window.middle_of(20, 20));
    assert_eq!(window.shown(20, 20), 64);

    window.type_into("Text", "material muncher red, is a");
    window.wait_until(|window| window.shows("Line 1 has a mistake"));
    window.type_into("Text", "material muncher red");
    window.wait_until(|window| window.0.query_by_label("Draw muncher").is_some());
    assert_eq!(window.shown(20, 20), 64);

    window.click("New");
    window.wait_until(|window| window.0.query_by_label("Draw goo").is_some());
    assert!(window.materials().starts_with("material muncher red\n\nmaterial goo"));
}

#[test]
fn a_built_in_material_shows_its_text_once_and_an_undo_takes_that_away() {
    let mut window = Window::on_empty_sand();
    ["Draw lava", "Edit this material", "Edit this material"]
        .into_iter()
        .for_each(|it| window.click(it));
    window.wait_until(|window| window.materials().contains("sets at 650 into rock"));
    assert_eq!(window.materials().matches("material ").count(), 1);
    window.find("undo");
    assert_eq!(window.materials(), "");
}

#[test]
fn the_drag_brush_carries_a_lump_along() {
    let mut window = Window::on_empty_sand();
    window.click("Draw wood");
    window.click_at(window.middle_of(12, 12));
    let lump = window.population();
    window.click("Draw drag");
    window.drag(PointerButton::Primary, &[12, 20, 28].map(|it| window.middle_of(it, it)));
    assert_eq!((window.shown(12, 12), window.shown(28, 28), window.population()), (0, 4, lump));
}
