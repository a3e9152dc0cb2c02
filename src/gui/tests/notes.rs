//! A teacher writes a task, and hands out one file.

use super::*;

const TASK: &str = "A first paragraph, which is long enough to look like a broken line.\nA second.\n\n1. Press RUN.\n2. set aunts=5\nset aunts=5\n: @RULE #1";

impl Window {
    fn write_the_task(&mut self) {
        ["Study", "Notes…", "Edit notes"].into_iter().for_each(|label| self.click(label));
        self.type_into("Text of the notes", TASK);
        self.click("Done");
    }

    #[track_caller]
    fn assert_has_the_task(&self) {
        assert_eq!(self.frame().notes.comments.trim_end(), TASK);
        assert!(self.shows("Press RUN.") && self.shows("Notes pane"));
    }
}

#[test]
fn notes_open_with_the_file_and_stay_through_new_starts() {
    let (folder, mut teacher) = (tempfile::tempdir().unwrap(), Window::open());
    teacher.write_the_task();
    for name in ["task.rle", "task.mc", "task.casim"] {
        teacher.save_as("SAVE", &folder.path().join(name));
    }
    teacher.press(Modifiers::COMMAND, Key::Z);
    assert!(!teacher.frame().notes.is_kept);

    let mut student = Window::open();
    for name in ["task.rle", "task.mc", "task.casim"] {
        student.drop_file(folder.path().join(name));
        student.assert_has_the_task();
        student.click("Close Notes pane");
    }
    ["Study", "Notes…"].into_iter().for_each(|label| student.click(label));
    for button in ["STEP", "RESET", "RANDOMIZE", "CLEAR", "40"] {
        student.click(button);
        student.assert_has_the_task();
    }
}

#[test]
fn a_models_own_file_carries_the_notes() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open());
    window.switch_to("New model…");
    window.write_the_task();
    window.save_as("SAVE", &folder.path().join("task.model"));
    let mut student = Window::open();
    student.drop_file(folder.path().join("task.model"));
    student.assert_has_the_task();
}

#[test]
fn a_click_in_empty_notes_starts_them_and_a_long_paste_is_refused() {
    let mut window = Window::open();
    ["40", "STEP", "Study", "Notes…"].into_iter().for_each(|label| window.click(label));
    window.click_at(egui::pos2(200.0, 300.0));
    window.0.key_press(Key::R);
    window.0.event(Event::Text("r".into()));
    window.0.event(Event::Paste("x".repeat(20_000)));
    window.settle();
    assert_eq!((window.frame().generation, window.frame().notes.comments.as_str()), (1, "r\n"));
    assert!(window.shows("Nothing was pasted"));
}
