//! What a newcomer sees first.

use egui::Role;
use egui::accesskit::Action;
use egui_kittest::kittest::NodeT;

use super::*;
use crate::gui::theme;

impl Window {
    /// The names of all that can be clicked, disabled or not. A pouring palette counts as one.
    fn controls(&self) -> Vec<String> {
        let is_in_the_palette = |node: &egui_kittest::Node<'_>| {
            let mut above = std::iter::successors(node.accesskit_node().parent(), |it| it.parent());
            above.any(|it| it.role() == Role::RadioGroup)
        };
        let controls = self.0.query_all_by(|node| {
            let responds = [Action::Click, Action::Focus].map(|it| node.data().supports_action(it));
            responds.contains(&true) || node.role() == Role::RadioGroup
        });
        let controls = controls.filter(|it| !is_in_the_palette(it));
        controls.map(|it| it.accesskit_node().label().unwrap_or_default()).collect()
    }

    /// The labels among RUN and PAUSE that are painted on the accent colour.
    fn lit_buttons(&self) -> Vec<&'static str> {
        let is_lit = |label: &&str| {
            let middle = self.0.get_by_label(label).rect().center();
            self.0.output().shapes.iter().any(|it| {
                matches!(&it.shape, egui::Shape::Rect(it) if it.fill == theme::DARK.accent && it.rect.contains(middle))
            })
        };
        ["RUN", "PAUSE"].into_iter().filter(is_lit).collect()
    }
}

#[test]
fn it_has_at_most_thirty_controls() {
    let mut window = Window::open();
    for title in ["Game of Life", "Aunts and spiders", "Ants and doodlebugs", "Sand"] {
        window.switch_to(title);
        window.0.run_steps(30);
        let controls = window.controls();
        assert!(
            (25..=30).contains(&controls.len()),
            "{title} has {}: {controls:?}",
            controls.len()
        );
    }
}

#[test]
fn the_next_thing_to_do_is_the_brightest() {
    let mut window = Window::open();
    assert_eq!(window.lit_buttons(), ["RUN"]);
    window.click("RUN");
    assert_eq!(window.lit_buttons(), ["PAUSE"]);
    window.click("STEP");
    assert_eq!(window.lit_buttons(), ["RUN"]);
}

#[test]
fn the_hint_goes_for_good_after_the_first_stroke() {
    let mut window = Window::open();
    window.click("RANDOMIZE");
    let hint = window.0.get_by_label("Click or drag to draw").rect();
    assert!(window.canvas().contains_rect(hint));
    let population = window.population();
    window.click_at(hint.center());
    assert_eq!(window.population().abs_diff(population), 1);
    window.switch_to("Sand");
    assert!(!window.shows("button to pour") && window.frame().settings.window.has_drawn);
}

#[test]
fn sand_has_each_headings_materials_in_view_and_offers_its_scenes() {
    let mut window = Window::open();
    window.switch_to("Sand");
    let info = window.frame().info.clone();
    for (heading, members) in &info.groups {
        window.click(heading);
        let place = |label: &str| window.0.get_by_label(label).rect();
        let names = members.iter().map(|&it| &*info.states[usize::from(it)].name);
        for name in names.chain(["eraser", "wind", "heat", "cool", "drag"]) {
            assert!(place(&format!("Draw {name}")).bottom() < place("More tools…").top());
        }
        assert!(place("More tools…").bottom() < place("QUIT").top(), "{heading}");
    }
    let is_listed = |state: &State| info.groups.iter().any(|it| it.1.contains(state));
    assert!((1..64).all(|it| is_listed(&it) != info.states[usize::from(it)].is_by_product));
    window.click("Scenes…");
    window.click("Volcano");
    assert_eq!(window.frame().notes.name, "Volcano");
}

#[test]
fn an_animation_of_what_has_just_happened_has_what_was_drawn_on_the_way() {
    let mut window = Window::open();
    window.click("40");
    window.click("STEP");
    for x in 5..8 {
        window.click_at(window.middle_of(x, 5));
    }
    (0..3).for_each(|_| window.click("STEP"));
    let path = window.1.path().join("past.gif");
    window.share("Save an animation…", &path);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut frames = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    let (alive, mut is_alive, mut seen) = (window.frame().info.colour(1).0, [false; 2], Vec::new());
    while let Some(frame) = frames.read_next_frame().unwrap() {
        // The cells to the left of the blinker's middle, and above it.
        for (is_alive, (x, y)) in is_alive.iter_mut().zip([(5, 5), (6, 4)]) {
            let pixel = &frame.buffer[4 * ((15 * y + 7) * 600 + 15 * x + 7)..][..4];
            *is_alive = if pixel[3] == 0 { *is_alive } else { pixel[..3] == alive };
        }
        seen.push(is_alive);
    }
    let (across, upright) = ([true, false], [false, true]);
    assert_eq!(seen, [[false; 2], across, upright, across, upright]);
    assert_eq!(window.frame().generation, 4);
}

#[test]
fn a_stamp_counts_as_a_stroke() {
    let mut window = Window::open();
    window.stamp("Glider");
    window.click_at(window.canvas().center());
    assert!(window.population() != 280 && !window.shows("Click or drag to draw"));
}

#[test]
fn the_theme_and_the_text_size_need_no_scrolling() {
    let mut window = Window::open();
    window.click("View");
    for label in ["Light theme", "Text size"] {
        let place = |label| window.0.get_by_label(label).rect();
        assert!(place(label).bottom() < place("Fit").top(), "{label}");
    }
    window.choose("Text size", "text 150%");
    assert_eq!(window.0.ctx.zoom_factor(), 1.5);
}

#[test]
fn the_small_plot_marks_a_change_and_an_empty_editor_leaves_the_large_one_its_room() {
    let marks = |window: &Window| {
        let plot = window.0.get_by_label("Population plot").rect();
        let is_a_mark = |it: &&egui::epaint::ClippedShape| matches!(it.shape, egui::Shape::LineSegment { points, stroke } if stroke.color == theme::DARK.warning && plot.contains(points[0]));
        window.0.output().shapes.iter().filter(is_a_mark).count()
    };
    let mut window = Window::open();
    ["Automaton", "Aunts and spiders", "STEP", "STEP"].into_iter().for_each(|it| window.click(it));
    assert_eq!(marks(&window), 0);
    window.unfold_the_rule();
    window.enter("spider-starve value", "2");
    window.click("STEP");
    assert_eq!(marks(&window), 1);

    window.press(Modifiers::COMMAND, Key::E);
    assert!(window.shows("does not run a model"));
    window.click("Population plot");
    assert!(window.shows("Counts over time") && !window.shows("does not run a model"));
}
