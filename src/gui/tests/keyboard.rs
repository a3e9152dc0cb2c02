//! The canvas without a mouse.

use super::*;

impl Window {
    fn press_all(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.press(Modifiers::NONE, key));
    }

    fn spoken(&self) -> String {
        self.0.get_by_label("Board").value().unwrap()
    }
}

#[test]
fn a_glider_is_drawn_and_run_with_the_keys_and_the_canvas_says_so() {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, Enter};
    let mut window = Window::open();
    window.find("40");
    assert_eq!(window.spoken(), "Generation 0, population 0");
    window.press_all(&[ArrowRight, Enter, ArrowRight, ArrowDown, Enter, ArrowDown, Enter]);
    window.press_all(&[ArrowLeft, Enter, ArrowLeft, Enter, ArrowLeft, Enter, Enter]);
    assert_eq!(window.spoken(), "Generation 0, population 5, cursor at x 18, y 22, dead");
    window.press_all(&[Key::N; 4]);
    let glider = [(21, 21), (22, 22), (20, 23), (21, 23), (22, 23)];
    assert_eq!(glider.map(|(x, y)| window.shown(x, y)), [1; 5]);
    (0..3).for_each(|_| window.press(Modifiers::SHIFT, ArrowLeft));
    assert_eq!(window.spoken(), "Generation 4, population 5, cursor at x 0, y 22, dead");
}

#[test]
fn a_dragged_tool_takes_one_enter_to_press_and_one_to_release() {
    let mut window = Window::open();
    window.click("40");
    window.press_all(&[Key::L, Key::ArrowUp, Key::Enter]);
    window.press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(window.population(), 0);
    window.press_all(&[Key::Enter]);
    assert_eq!(window.population(), 11);
}

#[test]
fn the_view_follows_the_cursor_and_a_focused_control_keeps_its_keys() {
    let mut window = Window::open();
    window.use_the_plane();
    (0..12).for_each(|_| window.press(Modifiers::SHIFT, Key::ArrowUp));
    let cursor = window.0.state().canvas.cursor(window.frame()).unwrap();
    assert!(cursor.y <= -110 && window.canvas().contains(window.middle_of(cursor.x, cursor.y)));
    window.0.get_by_label("STEP").focus();
    window.settle();
    window.press_all(&[Key::Enter]);
    assert_eq!((window.frame().generation, window.population()), (1, 0));
}
