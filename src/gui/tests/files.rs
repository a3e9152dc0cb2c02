use super::*;
use casimulator_core::base::Size;
use casimulator_core::interface::Pattern;

#[test]
fn an_example_is_loaded_from_among_the_bundled_patterns_and_pauses() {
    let mut window = Window::open_with(1.0, |_, folder| {
        let path = folder.join("glider.txt");
        Box::pin(async { Some(path) })
    });
    window.click("RUN");
    window.find("load an example");
    window.wait_until(|window| window.frame().file.as_deref() == Some("glider.txt"));
    assert_eq!(
        (window.is_paused(), window.frame().generation, window.population(), window.pitch()),
        (true, 0, 5, 12.0)
    );
}

#[test]
fn the_window_stays_alive_while_the_dialog_is_open() {
    let mut window = Window::open_with(1.0, |_, _| Box::pin(std::future::pending()));
    window.click("LOAD");
    window.click("STEP");
    assert_eq!((window.frame().generation, window.shows("File name")), (1, false));
}

#[test]
fn with_no_system_dialog_the_built_in_browser_opens() {
    let mut window = Window::open();
    window.click("LOAD");
    window.wait_until(|window| window.shows("File name"));
    window.click("Examples");
    window.click("glider.txt");
    window.click("Open");
    assert!(window.population() == 5 && window.shows("Loaded glider.txt"));

    window.press(Modifiers::COMMAND, Key::O);
    window.wait_until(|window| window.shows("spaceships.txt"));
    window.settle();
    window.click("Up");
    assert!(!window.shows("spaceships.txt"));
    window.click("Cancel");
    assert_eq!((window.shows("File name"), window.population()), (false, 5));
}

#[test]
fn a_dropped_file_loads_and_chooses_its_automaton() {
    let mut window = Window::open();
    window.drop_file(sample("full-garden.txt"));
    assert_eq!(
        (window.frame().info.extent.size(), window.shown(2, 2), window.population()),
        (Some(Size::square(5)), 2, 25)
    );
    assert_eq!(window.0.get_by_label("Automaton").value().as_deref(), Some("Aunts and spiders"));
}

#[test]
fn a_bad_file_gets_a_message_and_the_board_stays() {
    let mut window = Window::open();
    window.drop_file(sample("short-row.txt"));
    assert!(window.shows("short-row.txt, line 5: this row has 9 cells, but the header says 10"));
    assert_eq!(window.population(), 280);
}

#[test]
fn save_writes_the_board_and_says_first_what_would_be_lost() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open();
    let save_as = |window: &mut Window, name| window.save_as("SAVE", &folder.path().join(name));
    save_as(&mut window, "guns.rle");
    assert!(window.shows("Saved guns.rle"));
    let saved = Pattern::load(folder.path().join("guns.rle")).unwrap();
    assert_eq!((saved.population(), saved.name()), (280, Some("Four guns and a pulsar")));

    save_as(&mut window, "guns.cells");
    assert!(window.shows("does not keep the bounds") && !folder.path().join("guns.cells").exists());
    window.click("Save anyway");
    assert_eq!(Pattern::load(folder.path().join("guns.cells")).unwrap().population(), 280);
}

#[test]
fn a_window_that_does_not_end_the_process_leaves_the_saves_of_others_alone() {
    let folder = tempfile::tempdir().unwrap();
    let save = casimulator_core::base::disk::save_with(&folder.path().join("kept.txt"), |out| {
        drop(Window::open());
        out.write_all(b"kept")
    });
    assert_eq!(save, Ok(()));
}

#[test]
fn load_and_save_start_in_the_same_folder() {
    static FOLDERS: std::sync::Mutex<Vec<PathBuf>> = std::sync::Mutex::new(Vec::new());
    for button in ["LOAD", "SAVE"] {
        let mut window = Window::open_with(1.0, |_, folder| {
            FOLDERS.lock().unwrap().push(folder.into());
            Box::pin(std::future::pending())
        });
        window.click(button);
        assert_eq!(window.shows("For a picture or an animation"), button == "SAVE");
    }
    let folders = FOLDERS.lock().unwrap();
    assert_eq!(folders[0], folders[1]);
}

#[test]
fn typing_replaces_the_suggested_name_and_keeps_its_ending() {
    let mut window = Window::open();
    window.click("SAVE");
    window.wait_until(|window| window.shows("File name"));
    window.0.run_steps(4);
    window.0.event(Event::Text(window.1.path().join("mine").to_str().unwrap().into()));
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(Pattern::load(window.1.path().join("mine.rle")).unwrap().population(), 280);
}

#[test]
fn save_leads_on_to_an_animation() {
    let mut window = Window::open();
    window.click("SAVE");
    window.wait_until(|window| window.shows("File name"));
    window.click("Save a picture or an animation…");
    assert!(window.shows("Save an animation…") && !window.shows("File name"));
}
