//! Maps in and out of the window.

use super::*;

#[test]
fn a_dropped_map_asks_where_it_goes_and_share_saves_it_again() {
    let (project, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let (mut window, map) = (Window::open(), project.join("docs/valley.asc"));
    window.drop_file(project.join("patterns/models/rain.model"));
    window.wait_until(|window| window.frame().info.rule == "rain.model");
    window.drop_file(project.join("assets/icon.png"));
    window.wait_until(|window| window.shows("Where should it go?"));
    window.click("Cancel");
    window.drop_file(map.clone());
    window.wait_until(|window| window.shows("Where should it go?"));
    window.click("The number height");
    window.wait_until(|window| window.frame().info.extent.to_string() == "60x40");

    let saved = folder.path().join("height.asc");
    window.share("ASC…", &saved);
    window.wait_until(|_| saved.exists());
    assert!(
        std::fs::read_to_string(saved)
            .unwrap()
            .lines()
            .eq(std::fs::read_to_string(map).unwrap().lines())
    );
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.frame().info.extent.to_string(), "120x120");
}
