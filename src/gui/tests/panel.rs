use super::*;
use casimulator_core::base::{Edges, Size};
use casimulator_workbench::Speed;

const MAIN_BUTTONS: [&str; 14] = [
    "STEP",
    "RUN",
    "PAUSE",
    "RESET",
    "CLEAR",
    "RANDOMIZE",
    "LOAD",
    "SAVE",
    "600",
    "150",
    "40",
    "Help",
    "Share…",
    "QUIT",
];

#[test]
fn it_opens_paused_on_a_pattern_and_then_rests() {
    let mut window = Window::open();
    assert!(window.is_paused() && window.population() > 0);
    assert_eq!(
        window.0.get_by_label("Board").rect(),
        egui::Rect::from_min_size(Pos2::ZERO, Vec2::splat(600.0))
    );
    window.0.run_steps(60);
    assert!(!window.0.ctx.has_requested_repaint());
}

#[test]
fn the_main_buttons_are_in_the_panel_and_never_move() {
    let mut window = Window::open();
    let places = |window: &Window| MAIN_BUTTONS.map(|label| window.0.get_by_label(label).rect());
    let first = places(&window);
    let panel = egui::Rect::from_x_y_ranges(600.0..=800.0, 0.0..=600.0);
    for (nth, place) in first.iter().enumerate() {
        assert!(
            panel.contains_rect(*place)
                && !first[..nth].iter().any(|other| other.intersects(*place)),
            "{place:?}"
        );
    }
    for title in ["Aunts and spiders", "Ants and doodlebugs"] {
        window.switch_to(title);
        for tab in ["Draw", "View", "Study", "Rule"] {
            window.click(tab);
            assert_eq!(places(&window), first);
        }
    }
}

#[test]
fn step_run_pause_and_reset() {
    let mut window = Window::open();
    window.click("STEP");
    window.click("STEP");
    assert_eq!(window.frame().generation, 2);
    window.click("RUN");
    window.wait_until(|window| window.frame().generation >= 5);
    window.click("PAUSE");
    assert!(window.is_paused());
    window.click("RUN");
    window.click("STEP");
    assert!(window.is_paused());
    window.click("RESET");
    assert_eq!((window.frame().generation, window.population()), (0, 280));
}

#[test]
fn the_speed_goes_from_one_a_second_to_the_fastest_and_the_window_still_answers() {
    let mut window = Window::open();
    window.slide("speed", 0.0);
    assert_eq!(window.frame().speed, Speed::PerSecond(1));
    window.slide("speed", 1.0);
    assert_eq!(window.frame().speed, Speed::Fastest);
    window.click("RUN");
    window.wait_until(|window| window.frame().generation > 20_000);
    window.click("PAUSE");
    assert!(window.is_paused());
}

#[test]
fn clear_randomize_and_a_typed_seed() {
    let mut window = Window::open();
    window.click("STEP");
    window.click("CLEAR");
    assert_eq!((window.frame().generation, window.population()), (0, 0));
    window.click("RANDOMIZE");
    let (seed, board) =
        (window.0.get_by_label("Seed").value().unwrap(), window.frame().picture.texels().to_vec());
    window.enter("Seed", "0");
    assert_ne!(window.frame().picture.texels(), board);
    window.enter("Seed", &seed);
    assert_eq!(window.frame().picture.texels(), board);
    window.type_into("Seed", "77");
    window.click("RANDOMIZE");
    assert_eq!(window.frame().seed, Some(77));
    window.enter("Seed", "lucky");
    assert!(window.shows("A seed is a whole number"));
}

#[test]
fn the_size_buttons_make_an_empty_board_that_fills_the_canvas() {
    let mut window = Window::open();
    for (side, pitch) in [(600, 1.0), (150, 4.0), (40, 15.0)] {
        window.click("RANDOMIZE");
        window.click(&side.to_string());
        assert_eq!(
            (window.frame().info.extent.size(), window.pitch(), window.population()),
            (Some(Size::square(side)), pitch, 0)
        );
    }
}

#[test]
fn a_size_of_ones_own_is_checked_as_it_is_typed() {
    let mut window = Window::open();
    window.click("Other size");
    window.type_into("Width", "99999");
    window.enter("Height", "99999");
    assert!(window.shows("too large"));
    window.type_into("Height", "7");
    window.click("Create");
    assert_eq!(window.frame().info.extent.size(), Some(Size::new(99_999, 7)));
}

#[test]
fn a_change_of_rule_keeps_the_cells() {
    let mut window = Window::open();
    window.switch_to("Other rules…");
    window.enter("What to find", "highlife");
    window.unfold_the_rule();
    assert_eq!((window.parameter("rule"), window.population()), ("B36/S23".into(), 280));
    window.type_into("Rule string", "B39/S2");
    assert!(window.shows("is not supported"));
    window.enter_rule("/2");
    assert_eq!(
        (window.0.get_by_label("Rule string").value().unwrap(), window.population()),
        ("B2/S".into(), 280)
    );
}

#[test]
fn a_garden_is_adjusted_while_it_runs() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    assert!(window.shows("aunts") && window.shows("5,625") && window.shows("1,125"));
    window.click("RUN");
    window.click("Change the rule…");
    window.slide("aunt-breed", 0.0);
    window.enter("spider-starve value", "20");
    assert!(window.shows("they last without prey"));
    window.enter("spider-breed value", "21");
    assert!(!window.shows("they last without prey"));
    window.click("walls");
    assert_eq!(
        ["aunt-breed", "spider-breed", "spider-starve"].map(|name| window.parameter(name)),
        ["1", "21", "20"]
    );
    assert_eq!(window.frame().info.extent.edges(), Some(Edges::Walls));
    window.slide("spiders now", 0.0);
    assert_eq!((window.frame().series[1].count().unwrap(), window.is_paused()), (0, false));
    window.click("PAUSE");
    window.enter("aunts now value", "123");
    assert_eq!(window.population(), 123);
}

#[test]
fn the_draw_tab_shapes_the_next_random_board() {
    let mut window = Window::open();
    window.switch_to("Ants and doodlebugs");
    window.click("Draw");
    window.enter("ants value", "10");
    window.slide("doodlebugs", 0.0);
    window.click("RANDOMIZE");
    assert_eq!(window.population(), 2250);
}

#[test]
fn go_to_generation_arrives_or_is_cancelled() {
    let mut window = Window::open();
    window.click("View");
    window.enter("Go to generation", "2^10");
    window.wait_until(|window| window.is_paused() && window.frame().generation == 1024);
    // Under this rule the board never repeats, so no period can be skipped.
    window.click("Rule");
    window.enter_rule("B2/S");
    window.click("View");
    window.type_into("Go to generation", "2^100");
    window.click("Go");
    assert!(window.shows("Progress"));
    window.click("Cancel");
    assert!(window.is_paused() && !window.shows("Progress"));
}

#[test]
fn help_notes_and_tooltips_explain() {
    let mut window = Window::open();
    ["Study", "Notes…"].into_iter().for_each(|label| window.click(label));
    assert!(window.shows("Four guns and a pulsar"));
    window.click("Help");
    assert!(window.shows("How it works"));
    window.click("Close");
    assert!(!window.shows("How it works"));
    window.drop_file(sample("glider.txt"));
    window.0.get_by_label("RESET").hover();
    window.wait_until(|window| window.shows("The start is glider.txt"));
}

#[test]
fn keys_do_what_the_buttons_do_except_while_typing() {
    let mut window = Window::open();
    window.press(Modifiers::NONE, Key::N);
    assert_eq!(window.frame().generation, 1);
    window.press(Modifiers::NONE, Key::R);
    assert_eq!(window.frame().generation, 0);
    for is_paused in [false, true] {
        window.press(Modifiers::NONE, Key::Space);
        assert_eq!(window.is_paused(), is_paused);
    }
    window.press(Modifiers::NONE, Key::CloseBracket);
    assert_eq!(window.frame().speed, Speed::PerSecond(15));
    window.press(Modifiers::COMMAND, Key::Backspace);
    assert_eq!(window.population(), 0);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::R);
    assert!(window.population() > 0);
    window.click("Seed");
    window.press(Modifiers::NONE, Key::N);
    assert_eq!(window.frame().generation, 0);
}

#[test]
fn quit_closes_the_window() {
    let mut window = Window::open();
    window.0.get_by_label("QUIT").click();
    window.wait_until(|window| {
        window.0.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::Close)
    });
}

#[test]
fn the_check_boxes_spell_the_rule() {
    let mut window = Window::open();
    window.click("Change the rule…");
    window.click("birth 6");
    window.click("survival 2");
    assert_eq!(
        (window.0.get_by_label("Rule string").value().unwrap(), window.population()),
        ("B36/S3".into(), 280)
    );
    window.enter_rule("345/2/4V");
    assert!(window.shows("from 0 to 4"));
    window.enter_rule("34/2/4V");
    window.click("birth 1");
    assert_eq!((window.parameter("rule"), window.shows("birth 5")), ("34/12/4V".into(), false));
    window.type_into("Rule string", "B2z/S");
    assert!(window.shows("2 has no letter \"z\": it takes aceikn"));
    window.enter_rule("life:K120*,110");
    assert_eq!(window.frame().info.extent.size(), Some(Size::new(120, 110)));
}

#[test]
fn the_palette_draws_a_wire_that_carries_an_electron() {
    let mut window = Window::open();
    window.click("40");
    window.enter_rule("wireworld");
    window.click("Draw");
    window.click("Draw wire");
    window.drag(PointerButton::Primary, &[window.middle_of(2, 5), window.middle_of(12, 5)]);
    window.click("Draw electron head");
    window.click_at(window.middle_of(2, 5));
    window.click("STEP");
    assert_eq!([2, 3, 4].map(|x| window.shown(x, 5)), [2, 1, 3]);
    window.click("toggle");
    window.click_at(window.middle_of(4, 5));
    assert_eq!(window.population(), 10);
}

#[test]
fn a_count_can_be_typed_while_it_keeps_changing() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    window.click("RUN");
    window.click("Change the rule…");
    window.type_into("spiders now value", "0");
    let typed_at = window.frame().generation;
    window.wait_until(|window| window.frame().generation > typed_at + 1);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.frame().series[1].count().unwrap(), 0);
}

#[test]
fn a_tap_within_one_frame_moves_a_slider() {
    let mut window = Window::open();
    let pos = window.0.get_by_label("speed").rect().right_center() - Vec2::X;
    window.0.hover_at(pos);
    window.settle();
    let taps = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    window.0.input_mut().events.extend(taps);
    window.settle();
    assert_eq!(window.frame().speed, Speed::Fastest);
}
