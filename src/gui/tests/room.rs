//! Panes, tabs, the status line, and the look of the window.

use egui::{pos2, vec2};

use super::*;

impl Window {
    pub(super) fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            let key = Key::from_name(&letter.to_string());
            key.into_iter().for_each(|key| self.0.key_press(key));
            self.0.event(Event::Text(letter.into()));
        }
        self.settle();
    }
}

#[test]
fn a_pane_widens_a_small_window_leaves_the_canvas_whole_and_gives_the_room_back() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    window.click("Population plot");
    assert_eq!((window.size(), window.canvas().size()), (vec2(1220.0, 600.0), Vec2::splat(600.0)));
    assert!(window.0.get_by_label("Counts over time").rect().right() < window.canvas().left());
    window.drag(
        PointerButton::Primary,
        &[pos2(417.0, 300.0), pos2(450.0, 300.0), pos2(497.0, 300.0)],
    );
    assert_eq!(
        (window.size().x, window.canvas().left(), window.frame().undo),
        (1220.0, 500.0, None)
    );
    assert_eq!(window.frame().settings.window.pane_width, Some(500.0));
    window.click("Close Plot pane");
    assert_eq!(window.size(), vec2(800.0, 600.0));
}

#[test]
fn a_large_window_keeps_its_size_and_its_pane_is_wider() {
    let mut window = Window::open();
    window.0.set_size(vec2(1920.0, 1080.0));
    window.settle();
    window.click("Population plot");
    assert_eq!((window.size().x, window.canvas().size()), (1920.0, Vec2::splat(1080.0)));
}

#[test]
fn at_the_first_size_the_list_holds_the_boards_and_the_canvas_stays_whole() {
    let mut window = Window::open();
    window.click_at(window.middle_of(1, 1));
    window.drop_file(sample("glider.txt"));
    window.switch_to("Sand");
    assert_eq!(
        (window.size(), window.canvas().size(), window.shows("Sand tab")),
        (vec2(800.0, 600.0), Vec2::splat(600.0), false)
    );
    for (label, population) in [
        ("Game of Life", 5),
        ("Game of Life (1)", 281),
        ("Close Game of Life (1)", 5),
        ("Reopen Game of Life", 281),
    ] {
        window.switch_to(label);
        assert_eq!(window.population(), population, "{label}");
    }
}

#[test]
fn with_room_to_spare_the_strip_comes_with_the_second_board_and_a_close_can_be_undone() {
    let mut window = Window::open();
    window.0.set_size(vec2(800.0, 628.0));
    assert!(!window.shows("Side by side"));
    window.switch_to("Empty board");
    assert_eq!((window.population(), window.canvas().size()), (0, Vec2::splat(600.0)));
    window.drop_file(sample("glider.txt"));
    window.click("Game of Life (1) tab");
    assert_eq!(window.population(), 280);
    window.click("Close glider.txt tab");
    assert_eq!((window.shows("Side by side"), window.size()), (false, vec2(800.0, 628.0)));
    window.find("Reopen the closed board");
    assert_eq!(window.population(), 5);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::O);
    assert!(window.frame().list.open.len() == 2);
    window.0.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::O);
    window.0.event(Event::Paste("xs4_33".into()));
    window.settle();
    assert_eq!((window.frame().list.open.len(), window.population()), (3, 4));
}

#[test]
fn two_boards_run_in_step_and_a_click_on_the_other_only_gives_it_the_panel() {
    let mut window = Window::open();
    window.switch_to("Duplicate this board");
    window.switch_to("Side by side with Game of Life (1)");
    window.click("STEP");
    let (before, other) = (window.canvas(), window.0.get_by_label("Second board").rect());
    assert_eq!(window.frame().beside.as_ref().unwrap().generation, 1);
    window.click_at(other.center());
    assert_eq!((window.canvas(), window.0.get_by_label("Second board").rect()), (other, before));
    assert_eq!(window.frame().series, window.frame().beside.as_ref().unwrap().series);
}

#[test]
fn the_status_line_says_where_the_pointer_is_and_a_position_can_be_gone_to() {
    let mut window = Window::open();
    assert!(!window.shows("px a cell"));
    window.use_the_plane();
    window.click("View");
    window.enter("Go to position", "1000000, -40");
    window.click_at(window.canvas().center());
    assert!(
        window.shows("x 1000000, y -40  ·  alive  ·  pattern 1×1 at 1000000, -40  ·  12 px a cell")
    );
    window.enter("Go to position", "here");
    assert!(window.shows("is not a position"));
}

#[test]
fn a_generation_can_be_given_from_here() {
    let mut window = Window::open();
    window.click("View");
    for (text, generation) in [("30", 30), ("+100", 130), ("-5", 125)] {
        window.enter("Go to generation", text);
        window.wait_until(|window| window.is_paused() && window.frame().generation == generation);
    }
    window.click("My start");
    assert_eq!(window.frame().generation, 0);
}

#[test]
fn letters_go_to_the_librarys_search_only_while_it_has_the_focus() {
    let mut window = Window::open();
    let seen = |window: &Window| {
        (window.0.get_by_label("Search").value().unwrap(), window.frame().generation)
    };
    window.click("Library");
    window.0.hover_at(window.canvas().center());
    window.type_text("n");
    assert_eq!(seen(&window), ("".into(), 1));
    window.press(Modifiers::COMMAND, Key::L);
    window.type_text("r pentomino");
    assert_eq!(seen(&window), ("r pentomino".into(), 1));
    assert!(window.is_paused() && window.shows("Stamp R-pentomino"));
    window.click("Guns");
    window.type_text("n");
    assert_eq!(seen(&window), ("".into(), 2));
}

#[test]
fn a_kept_stamp_and_a_folder_of_ones_own_are_in_the_library() {
    let mut window = Window::open();
    window.drop_file(sample("glider.txt"));
    window.press(Modifiers::COMMAND, Key::A);
    window.click("Keep as a stamp…");
    window.enter("Stamp name", "../my ship");
    assert!(window.1.path().join("---my-ship-1.rle").exists());
    window.click("40");
    window.press(Modifiers::COMMAND, Key::L);
    window.wait_until(|window| window.shows("My stamps"));
    window.click("My stamps");
    window.click("Stamp ../my ship");
    window.click_at(window.middle_of(20, 20));
    assert_eq!(window.population(), 5);

    window.click("Add a folder…");
    window.wait_until(|window| window.shows("File name"));
    window.type_into("File name", sample("").to_str().unwrap());
    window.click("Add this one");
    window.type_into("Search", "full-garden");
    window.wait_until(|window| window.shows("Open full-garden.txt"));
    window.click("Open full-garden.txt");
    assert_eq!(
        (window.population(), window.frame().settings.window.library_folders.len()),
        (25, 1)
    );
}

#[test]
fn game_of_life_in_the_list_gives_life_and_the_other_rule_has_a_line_of_its_own() {
    let mut window = Window::open();
    window.enter_rule("highlife");
    window.switch_to("Sand");
    window.switch_to("Rule: highlife");
    assert_eq!(window.parameter("rule"), "B36/S23");
    window.switch_to("Game of Life");
    assert_eq!((window.parameter("rule"), window.population()), ("B3/S23".into(), 280));
}

#[test]
fn parameters_go_back_to_their_defaults_in_one_undo() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    window.click("Change the rule…");
    assert!(!window.shows("Back to defaults"));
    window.enter("aunt-breed value", "9");
    window.click("walls");
    window.click("Back to defaults");
    assert!(window.frame().parameters.iter().all(|it| it.is_at_default()));
    window.click("Undo");
    assert_eq!([window.parameter("aunt-breed"), window.parameter("edges")], ["9", "walls"]);
}

#[test]
fn far_out_a_drag_pans_and_the_hand_pans_anywhere() {
    let mut window = Window::open();
    let path = [pos2(100.0, 100.0), pos2(150.0, 120.0), pos2(200.0, 140.0)];
    for keys in [&[Key::Minus; 8][..], &[Key::F, Key::H]] {
        window.use_the_plane();
        keys.iter().for_each(|&key| window.press(Modifiers::NONE, key));
        let before = window.middle_of(0, 0);
        window.drag(PointerButton::Primary, &path);
        assert_eq!(
            ((window.middle_of(0, 0) - before).round(), window.population()),
            (vec2(100.0, 40.0), 0)
        );
    }
}

#[test]
fn no_key_of_golly_destroys() {
    let mut window = Window::open();
    window.drop_file(sample("glider.txt"));
    window.press(Modifiers::COMMAND, Key::A);
    let before = window.frame().picture.texels().to_vec();
    window.click("STEP");
    for (modifiers, key) in
        [(Modifiers::COMMAND, Key::R), (Modifiers::SHIFT, Key::Delete), (Modifiers::NONE, Key::T)]
    {
        window.press(modifiers, key);
        assert!(window.frame().picture.texels() == before, "{key:?}");
    }
}

#[test]
fn a_message_keeps_off_the_floor_and_leaves_by_itself() {
    let mut window = Window::open();
    window.drop_file(sample("short-row.txt"));
    assert!(window.0.get_by_label("Dismiss").rect().bottom() < 100.0);
    window.0.input_mut().time = Some(1000.0);
    window.0.run_steps(2);
    assert!(!window.shows("Dismiss"));
}

#[test]
fn the_theme_and_the_text_size_are_remembered_and_the_window_grows_with_its_text() {
    let mut window = Window::open();
    window.click("View");
    window.click("Light theme");
    (0..5).for_each(|_| window.press(Modifiers::COMMAND, Key::Plus));
    (0..2).for_each(|_| window.press(Modifiers::COMMAND, Key::Minus));
    let settings = &window.frame().settings.window;
    assert_eq!((settings.is_light, settings.text_size, window.0.ctx.zoom_factor()), (true, 3, 1.5));
    assert_eq!(
        (window.0.ctx.theme(), window.size(), window.pitch()),
        (egui::Theme::Light, vec2(800.0, 600.0), 6.0)
    );
}

#[test]
fn findings_belong_to_their_board() {
    let mut window = Window::open();
    window.drop_file(sample("glider.txt"));
    window.press(Modifiers::NONE, Key::I);
    window.wait_until(|window| window.shows("1 glider"));
    window.press(Modifiers::COMMAND, Key::T);
    assert!(!window.shows("1 glider"));
    window.press(Modifiers::COMMAND, Key::PageUp);
    assert!(window.shows("1 glider"));
}

#[test]
fn in_a_low_window_the_panel_scrolls_and_quit_stays_in_view() {
    let mut window = Window::open();
    let before = window.0.get_by_label("600").rect();
    window.0.set_size(vec2(800.0, 400.0));
    window.0.run_steps(30);
    assert_eq!(window.0.get_by_label("600").rect(), before);
    assert!(window.0.get_by_label("QUIT").rect().bottom() < 400.0);
}

#[test]
fn findings_go_when_the_board_is_changed_and_stay_while_it_steps() {
    let mut window = Window::open();
    window.drop_file(sample("glider.txt"));
    window.press(Modifiers::NONE, Key::I);
    window.wait_until(|window| window.shows("1 glider"));
    window.click("STEP");
    assert!(window.shows("1 glider"));
    let changes: [fn(&mut Window); 4] = [
        |window| window.click_at(window.middle_of(1, 1)),
        |window| window.click("CLEAR"),
        |window| window.click("RANDOMIZE"),
        |window| window.enter_rule("B36/S23"),
    ];
    for change in changes {
        change(&mut window);
        assert!(!window.shows("1 glider") && window.shows("has been changed since"));
        window.click("Undo");
        assert!(window.shows("1 glider"));
    }
}

#[test]
fn a_models_text_and_its_plot_are_in_view_together() {
    let mut window = Window::open();
    window.switch_to("New model…");
    window.click("Plot");
    for size in [vec2(1220.0, 600.0), vec2(2400.0, 1000.0)] {
        window.0.set_size(size);
        window.settle();
        let plot = window.0.get_by_label("Counts over time").rect();
        let text = window.0.get_by_label("Text").rect();
        assert!(plot.bottom() < size.y && plot.height() > 60.0, "{plot:?}");
        assert!(text.top() + 200.0 < plot.top() || text.right() < plot.left(), "{text:?} {plot:?}");
    }
}

#[test]
fn every_pane_and_dialog_fits_the_least_room_that_a_large_text_leaves() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    for command in
        ["Library", "Large plot", "Sweep", "Notes", "Editor", "Share", "Help", "Find", "Other size"]
    {
        window.find(command);
        window.0.set_size(vec2(680.0, 340.0));
        window.0.run_steps(5);
        let (canvas, screen) = (window.canvas(), window.0.ctx.content_rect());
        let controls = window.0.query_all_by(|node| {
            matches!(node.role(), egui::Role::Button | egui::Role::ComboBox | egui::Role::TextInput)
        });
        let is_a_dialog =
            window.shows("What to find") || ["Share", "Help", "Other size"].contains(&command);
        let cut_off = { controls }.find(|it| {
            let place = it.rect();
            place.left() < 0.0
                || place.right() > screen.right()
                || !is_a_dialog && place.left() < canvas.left() && place.right() > canvas.left()
        });
        assert!(cut_off.is_none() && canvas.width() >= 160.0, "{command}: {cut_off:?}");
        if command == "Library" {
            let first = window.0.query_all_by_label_contains("Open ").next().unwrap().rect();
            assert!(first.bottom() < 150.0, "{first:?}");
        }
        window.press(Modifiers::NONE, Key::Escape);
        window.press(Modifiers::NONE, Key::Escape);
    }
}
