//! A pattern's labels and first view, the camera's lock on a ship, and the small map.

use super::*;

impl Window {
    fn middle_cell(&self) -> Point {
        self.0.state().canvas.camera(self.frame()).unwrap().middle()
    }

    /// Whether these words are painted.
    fn paints(&self, words: &str) -> bool {
        let is_them = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(it) if it.galley.text() == words);
        self.0.output().shapes.iter().any(|it| is_them(&it.shape))
    }
}

#[test]
fn a_file_has_its_first_view_and_its_labels_are_found_by_their_words_and_never_in_the_notes() {
    let mut window = Window::open();
    window.open_text(
        "#C Two blocks.\n#C [[ THEME 6 X -490 ZOOM 10 LABEL 0 0 10 \"near\\n#P cells\" LABEL 999 0 20 \"far\\naway\" ]]\nx = 1000, y = 2\n2o996b2o$2o996b2o!",
    );
    assert_eq!((window.middle_cell(), window.pitch()), (Point::new(10, 1), 10.0));
    assert!(
        window.paints("near\n8 cells")
            && !window.paints("far\naway")
            && window.shows("It has 2 labels")
    );
    window.find("notes");
    assert!(window.shows("Two blocks.") && !window.shows("THEME"));
    window.find("labels…");
    window.enter("Search the labels", "AWAY");
    assert!(window.shows("1 of 2 labels") && window.paints("far\naway"));
    assert_eq!((window.middle_cell(), window.pitch()), (Point::new(999, 0), 20.0));
    window.click("Show labels");
    assert!(!window.paints("far\naway"));

    let map = window.0.get_by_label("Map of the pattern").rect();
    window.click_at(map.center());
    assert!((495..505).contains(&window.middle_cell().x) && window.population() == 8);
    window.find("small map");
    assert!(!window.shows("Map of the pattern"));
}

#[test]
fn a_label_is_added_worded_dragged_and_removed_and_no_cell_changes() {
    let mut window = Window::open();
    window.click("40");
    window.find("add or move labels");
    window.click_at(window.middle_of(10, 10));
    window.0.event(Event::Text("gun".into()));
    window.settle();
    window.drag(PointerButton::Primary, &[10, 15, 20].map(|x| window.middle_of(x, 10)));
    let [label] = window.frame().notes.viewer.labels() else { panic!() };
    assert_eq!(
        (&*label.text, label.place(0).0, window.population()),
        ("gun", Point::new(20, 10), 0)
    );
    window.click("Remove");
    assert!(window.shows("This board has no labels"));
}

#[test]
fn the_camera_keeps_up_with_a_ship_that_it_is_locked_on_to_or_that_its_file_tracks() {
    let mut window = Window::open();
    for (commands, find) in [("GRID", Some("lock on")), ("TRACK 1/4 1/4", None)] {
        window.open_text(&format!("#C [[ {commands} ]]\nx = 3, y = 3\nbo$2bo$3o!"));
        find.inspect(|words| window.find(words));
        window.wait_until(|window| window.0.state().canvas.track(window.frame()).is_some());
        let before = window.middle_of(1, 0);
        window.click("View");
        window.enter("Go to generation", "4000000");
        window.wait_until(|window| window.frame().generation == 4_000_000);
        assert_eq!(
            (window.middle_of(1_000_001, 1_000_000), window.shown(1_000_001, 1_000_000)),
            (before, 1)
        );
        window.click("Lock on to a ship");
        assert!(window.0.state().canvas.track(window.frame()).is_none());
    }
}
