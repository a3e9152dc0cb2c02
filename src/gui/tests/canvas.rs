use egui::{pos2, vec2};

use super::*;

impl Window {
    fn wheel(&mut self, at: Pos2, lines: f32) {
        self.0.hover_at(at);
        self.0.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: vec2(0.0, lines),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        });
        self.0.run_steps(40);
        self.settle();
    }
}

#[test]
fn a_click_toggles_the_cell_under_the_pointer_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut window = Window::open_with(scale, |_, _| Box::pin(async { None }));
        window.click("40");
        for (x, y, cell) in [(0.0, 0.0, (0, 0)), (44.5, 15.0, (2, 1)), (599.5, 599.5, (39, 39))] {
            for state in [1, 0] {
                window.click_at(pos2(x, y));
                assert_eq!(
                    (window.shown(cell.0, cell.1), window.population()),
                    (state, state.into())
                );
            }
        }
    }
}

#[test]
fn a_click_in_a_garden_cycles_empty_prey_predator() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    window.click("40");
    for state in [1, 2, 0] {
        window.click_at(pos2(20.0, 20.0));
        assert_eq!(window.shown(1, 1), state);
    }
}

#[test]
fn a_click_lands_during_a_run_and_the_run_goes_on() {
    let mut window = Window::open();
    window.click("40");
    // Under this rule nothing is born and nothing dies, so the clicks can be counted.
    window.enter_rule("B/S012345678");
    window.slide("speed", 1.0);
    window.click("RUN");
    for nth in 0..10 {
        window.click_at(window.middle_of(nth, 2 * nth));
    }
    window.click_at(window.middle_of(0, 0));
    assert_eq!(
        (window.population(), window.shown(0, 0), window.shown(9, 18), window.is_paused()),
        (9, 0, 1, false)
    );
}

#[test]
fn a_drag_paints_what_its_first_cell_became() {
    let mut window = Window::open();
    window.click("40");
    let corners = [(5, 10), (15, 10), (10, 5), (10, 15)].map(|(x, y)| window.middle_of(x, y));
    window.drag(PointerButton::Primary, &corners);
    assert_eq!((window.population(), window.shown(10, 10)), (25, 1));
    window.drag(PointerButton::Primary, &[corners[0], pos2(700.0, corners[0].y)]);
    assert_eq!(window.population(), 14);
}

#[test]
fn zoom_and_pan_keep_clicks_under_the_pointer_and_fit_undoes_them() {
    let mut window = Window::open();
    window.click("150");
    let pointer = window.middle_of(100, 30);
    window.wheel(pointer, 5.0);
    assert!(window.pitch() > 8.0);
    window.click_at(pointer);
    window.drag(
        PointerButton::Secondary,
        &[pos2(300.0, 300.0), pos2(280.0, 330.0), pos2(250.0, 400.0)],
    );
    window
        .drag(PointerButton::Middle, &[pos2(300.0, 300.0), pos2(290.0, 300.0), pos2(280.0, 300.0)]);
    assert_eq!((window.population(), window.shown(100, 30)), (1, 1));
    window.click_at(pointer + vec2(-70.0, 100.0));
    assert_eq!(window.population(), 0);
    window.find("Fit");
    assert_eq!(window.middle_of(100, 30), pointer);
    window.click("View");
    window.click("Zoom in");
    assert_eq!(window.pitch(), 8.0);
    window.click("Zoom out");
    assert_eq!(window.pitch(), 4.0);
}

#[test]
fn a_lone_cell_still_shows_when_zoomed_out() {
    let mut window = Window::open();
    window.click("Other size");
    window.type_into("Width", "5000");
    window.enter("Height", "5000");
    window.click_at(pos2(123.0, 456.0));
    let picture = &window.frame().picture;
    let lit: Vec<_> = picture
        .texels()
        .iter()
        .filter(|texel| texel.colour != casimulator_core::base::Colour::EMPTY)
        .collect();
    assert_eq!((picture.shrink(), lit.len()), (3, 1));
    assert!(lit[0].colour.0[1] > 100);
}

#[test]
fn a_click_that_closes_a_menu_or_a_message_draws_nothing() {
    let mut window = Window::open();
    window.click("40");
    window.click("Automaton");
    window.click_at(pos2(100.0, 100.0));
    window.drop_file(sample("short-row.txt"));
    window.click("Dismiss");
    window.click("Help");
    window.click_at(pos2(10.0, 10.0));
    assert_eq!(
        (window.population(), window.shows("How it works"), window.shows("Dismiss")),
        (0, false, false)
    );
}

#[test]
fn the_canvas_takes_the_room_of_a_larger_window() {
    let mut window = Window::open();
    window.click("150");
    window.0.set_size(vec2(1400.0, 900.0));
    window.settle();
    assert_eq!(
        (window.0.get_by_label("Board").rect().size(), window.pitch()),
        (vec2(1200.0, 900.0), 6.0)
    );
}

#[test]
fn on_the_plane_clicks_land_at_negative_coordinates_and_after_a_far_zoom() {
    let mut window = Window::open();
    window.use_the_plane();
    window.click_at(pos2(299.0, 299.0));
    assert_eq!(window.frame().area, casimulator_core::base::Rect::new(-1, -1, 1, 1));
    window.wheel(pos2(300.0, 300.0), -150.0);
    window.click_at(pos2(100.0, 500.0));
    assert!(window.frame().area.left < -(1 << 40) && window.frame().area.bottom() > 1 << 40);
    window.find("Fit");
    let lit = window.frame().picture.texels().iter().filter(|texel| texel.state == 1).count();
    assert_eq!((window.population(), lit), (2, 2));
    window.press(Modifiers::NONE, Key::L);
    window.drag(PointerButton::Primary, &[pos2(10.0, 10.0), pos2(50.0, 10.0)]);
    assert!(window.shows("Zoom in to draw"));
}

#[test]
fn the_view_follows_a_pattern_past_generation_2_to_the_64() {
    let mut window = Window::open();
    window.drop_file(sample("../../patterns/guns/gosper-glider-gun.rle"));
    window.click("View");
    window.click("Follow the pattern");
    window.click("hashlife");
    window.enter("Go to generation", "2^63");
    window.wait_until(|window| window.is_paused());
    window.settle();
    let camera = window.0.state().canvas.camera(window.frame()).unwrap();
    assert!(camera.visible().encloses(window.frame().area) && window.frame().area.width > 1 << 60);
    assert!(window.frame().picture.texels().iter().filter(|texel| texel.state == 1).count() > 100);

    window.enter("Go to generation", "2^70");
    window.wait_until(|window| window.shows("the limit for coordinates"));
    assert!(window.is_paused() && window.frame().generation > 1 << 63);
    window.drop_file(sample("two-blocks.cells"));
    window.enter("Go to generation", "2^70");
    window.wait_until(|window| {
        window.0.get_by_label("timeline").value().as_deref() == Some("1.1806e21")
    });
}
