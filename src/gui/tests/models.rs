//! Writing a model in the window.

use super::*;

impl Window {
    pub(super) fn text(&self) -> String {
        self.frame().text.as_ref().unwrap().text.to_string()
    }

    /// At the end of the editor's text, with a key for each line end and each tab.
    pub(super) fn append(&mut self, keys: &str) {
        self.0.get_by_label("Text").focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::End);
        for key in keys.chars() {
            match key {
                '\n' => self.0.key_press(Key::Enter),
                '\t' => self.0.key_press(Key::Tab),
                _ => self.0.event(Event::Text(key.into())),
            }
            self.0.step();
        }
        self.0.run_steps(120);
        self.settle();
    }
}

#[test]
fn typing_changes_a_running_model_and_a_mistake_is_explained_in_place() {
    let mut window = Window::open();
    window.switch_to("New model…");
    let template = window.text();
    window.click("RUN");
    window.append("creature bee start 7\n  if jump:\nturn left\n\n\t# done");
    assert_eq!(
        window.text(),
        format!("{template}creature bee start 7\n  if jump:\n    turn left\n    \n  # done")
    );
    assert!(!window.is_paused() && window.frame().series.iter().any(|it| it.name == "bee"));

    window.append("\n\nsoil becomes gras");
    assert!(
        window.shows("There is no state \"gras\". Did you mean \"grass\"?") && !window.is_paused()
    );
    window.click("Undo");
    assert!(window.text().ends_with("# done") && !window.shows("There is no state"));
    window.click("Reference");
    assert!(window.shows("wander to grass"));
}

#[test]
fn the_library_has_the_models_and_their_sliders_come_to_the_panel() {
    let mut window = Window::open();
    window.switch_to("Models…");
    window.type_into("Search", "spots");
    window.click("Open Spots and stripes");
    window.0.get_by_role_and_label(egui::Role::ComboBox, "preset").click();
    window.settle();
    window.click("holes");
    assert_eq!(window.parameter("feed"), "0.039");
    window.type_into("Search", "forest");
    window.click("Open Forest fire");
    window.enter("growth value", "7");
    assert_eq!(window.parameter("growth"), "0.07");
}

#[test]
fn a_gardens_rules_open_in_the_editor_and_can_be_saved() {
    let (mut window, folder) = (Window::open(), tempfile::tempdir().unwrap());
    window.switch_to("Aunts and spiders");
    let population = window.population();
    window.click("Change the rule…");
    window.click("Edit these rules");
    assert!(window.population() == population && window.text().contains("if eat aunts"));
    let path = folder.path().join("mine.model");
    window.save_as("Save text…", &path);
    assert_eq!(std::fs::read_to_string(path).unwrap(), window.text());
    window.switch_to("Game of Life");
    window.switch_to("Model: aunts and spiders");
    assert_eq!(window.population(), population);
}

#[test]
fn a_file_with_a_mistake_leaves_the_board_alone_and_can_be_mended() {
    let (mut window, file) = (Window::open(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, "state soil\n\nsoil becomes tree").unwrap();
    let population = window.population();
    window.drop_file(file.path().into());
    assert!(window.shows("line 3: there is no state") && window.population() == population);
    window.click("Mend it");
    window.wait_until(|window| window.shows("Line 3 has a mistake"));
    window.append("\nstate tree start 9");
    assert_eq!((window.frame().series[1].count(), window.frame().list.open.len()), (Some(9), 2));
}

#[test]
fn during_a_run_a_half_typed_rule_waits_for_the_end_of_its_line() {
    let mut window = Window::open();
    window.switch_to("New model…");
    window.click("RUN");
    window.append("grass becomes soil");
    let typed_at = window.frame().generation;
    window.wait_until(|window| window.frame().generation > typed_at + 2);
    assert!(
        window.shows("This line applies when you leave it")
            && !window.frame().text.as_ref().unwrap().runs
    );
    window.append(" if chance(0)\n");
    let grass = window.frame().series.iter().find(|it| it.name == "grass").unwrap().count();
    assert!(window.frame().text.as_ref().unwrap().runs && grass > Some(200), "{grass:?}");
}

#[test]
fn a_paste_that_is_too_long_for_the_editor_is_refused() {
    let mut window = Window::open();
    window.switch_to("New model…");
    window.append("#");
    let before = window.text();
    window.0.event(Event::Paste("x".repeat(1 << 18)));
    window.0.run_steps(10);
    window.settle();
    assert!(window.shows("Nothing was pasted") && window.text() == before);
}

#[test]
fn the_note_about_a_mistake_lies_below_the_text() {
    let mut window = Window::open();
    window.switch_to("New model…");
    window.append("\nsoil becomes nothing_known");
    window.wait_until(|window| window.shows("has a mistake"));
    let note = window.0.get_by_label_contains("nothing_known").rect();
    assert!(note.top() > 480.0 && note.bottom() < 570.0, "{note:?}");
}

#[test]
fn a_board_that_its_text_resizes_fills_the_canvas_and_a_rewind_says_nothing_of_the_text() {
    let mut window = Window::open();
    window.switch_to("New model…");
    (0..2).for_each(|_| window.click("STEP"));
    window.find("step back");
    assert!(!window.shows("earlier text") && !window.shows("rewound"));
    for side in [30, 200, 60] {
        window.type_into("Text", &format!("size {side}\nstate soil\nstate tree start 50%"));
        window.click("Restart");
        assert_eq!(window.pitch() * f64::from(side), 600.0);
    }
}
