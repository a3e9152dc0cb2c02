//! The editor, the timeline and the library, with the mouse alone.

use super::*;

const GUN: &str = "x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

impl Window {
    /// The system's clipboard answers the button with this text.
    fn paste(&mut self, text: &str) {
        self.click("Draw");
        self.0.get_by_label("Paste").click();
        self.0.event(Event::Paste(text.into()));
        self.settle();
    }

    fn drag_over(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.drag(PointerButton::Primary, &[from, to].map(|(x, y)| self.middle_of(x, y)));
    }

    /// Clicks the timeline, and then steps to the very generation.
    fn scrub_to(&mut self, generation: u128) {
        self.slide("timeline", generation as f32 / *self.frame().timeline.end() as f32);
        self.wait_until(Self::is_paused);
        for _ in 0..self.frame().generation.abs_diff(generation) {
            self.find(if self.frame().generation > generation { "Step back" } else { "STEP" });
        }
    }

    fn cells(&self) -> Vec<State> {
        self.frame().picture.texels().iter().map(|texel| texel.state).collect()
    }
}

#[test]
fn a_gun_is_pasted_turned_and_aimed_at_an_eater_then_rewound_and_undone() {
    let mut window = Window::open();
    window.click("150");
    window.stamp("Eater");
    window.click("Turn");
    window.click_at(window.middle_of(EATER.0, EATER.1));
    let eater = window.cells();
    window.paste(GUN);
    assert_eq!((window.shows("Click the board"), window.population()), (true, 7));
    window.click("Turn");
    window.click_at(window.middle_of(100, 50));
    assert_eq!((window.shows("Click the board"), window.population()), (false, 43));

    window.run_past(400);
    // Every glider is eaten, so the board comes back every 30 generations.
    let (end, last) = (window.frame().generation, window.cells());
    window.scrub_to(end - 30);
    assert_eq!(window.cells(), last);
    window.scrub_to(30);
    assert_eq!(window.population(), 43 + 5);

    window.click("Undo");
    assert_eq!((window.frame().generation, window.frame().undo), (0, Some("the paste")));
    window.click("Undo");
    assert_eq!(window.cells(), eater);
    window.click("Redo");
    assert_eq!(window.population(), 43);
}

/// In the path of the gun at (100, 50).
const EATER: (i64, i64) = (74, 77);

#[test]
fn the_r_pentomino_is_run_to_1103_and_its_census_taken() {
    let mut window = Window::open();
    window.open_from_library("Methuselahs", "R-pentomino");
    window.run_past(1103);
    window.scrub_to(1103);
    window.click("Study");
    window.click("Identify");
    window.wait_until(|window| window.shows("Findings pane"));
    for line in ["8 blocks", "6 gliders", "4 beehives", "4 blinkers", "1 boat", "1 loaf", "1 ship"]
    {
        window.0.get_by_label(line);
    }
}

#[test]
fn a_garden_rewound_by_fifty_steps_runs_on_to_the_same_board() {
    let mut window = Window::open();
    window.switch_to("Aunts and spiders");
    window.run_past(80);
    let (end, last) = (window.frame().generation, window.cells());
    window.scrub_to(end - 50);
    assert_ne!(window.cells(), last);
    (0..50).for_each(|_| window.click("STEP"));
    assert_eq!((window.frame().generation, window.cells()), (end, last));
}

#[test]
fn each_tool_draws_and_the_selection_is_moved_turned_copied_and_filled() {
    let mut window = Window::open();
    ["40", "Draw", "Rectangle"].into_iter().for_each(|label| window.click(label));
    window.drag_over((2, 2), (8, 5));
    assert_eq!(window.population(), 18);
    window.click("Fill");
    window.click_at(window.middle_of(4, 4));
    window.click("Line");
    window.drag_over((2, 6), (2, 7));
    assert_eq!(window.population(), 30);

    window.click("Select");
    window.drag_over((2, 2), (8, 7));
    window.drag_over((4, 4), (14, 24));
    window.click("Put down");
    assert_eq!((window.shown(2, 2), window.shown(12, 27), window.shows("7 by 6")), (0, 1, true));
    window.click("Flip X");
    assert_eq!((window.shown(12, 27), window.shown(18, 27)), (0, 1));
    window.click("Turn");
    assert_eq!((window.shown(12, 28), window.shows("6 by 7")), (1, true));
    window.click("Cut");
    assert!(window.population() == 0 && window.shows("Copied 30 cells"));
    window.slide("fill density", 1.0);
    window.click("Fill at random");
    assert_eq!(window.population(), 42);

    window.click("Pencil");
    window.slide("brush", 0.333);
    window.click_at(window.middle_of(30, 5));
    assert_eq!(window.population(), 42 + 12);
}

#[test]
fn a_paste_that_names_another_rule_offers_to_switch() {
    let mut window = Window::open();
    window.click("40");
    window.paste("x = 3, y = 1, rule = 23/3\n3o!");
    assert!(window.0.query_by_label("Switch").is_none());
    window.paste("x = 2, y = 1, rule = /2/3\nAB!");
    window.click("Switch");
    window.click_at(window.middle_of(5, 20));
    assert_eq!((window.parameter("rule").as_str(), window.shown(5, 20)), ("/2/3", 2));
    window.paste("See you on Monday");
    assert!(window.shows("pasted text, line 1"));
}

#[test]
fn the_panel_says_when_a_board_repeats_or_has_died_out() {
    let mut window = Window::open();
    window.open_from_library("Oscillators", "Toad");
    window.click("RUN");
    window.wait_until(|window| window.shows("Repeats every 2 generations"));
    window.open_from_library("Methuselahs", "Diehard");
    window.run_past(130);
    assert!(window.shows("Everything has died out"));
}

#[test]
fn a_picture_and_an_animation_are_exported() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open());
    window.click("View");
    window.share("Save a picture…", &folder.path().join("board"));
    window.wait_until(|window| window.shows("Saved board.png"));
    let picture = image::open(folder.path().join("board.png")).unwrap();
    assert!(picture.width() > 400 && picture.width() == picture.height());
    window.click("Share…");
    window.enter("GIF steps value", "3");
    window.save_as("Save an animation…", &folder.path().join("run.gif"));
    let film =
        |name| gif::Decoder::new(std::fs::File::open(folder.path().join(name)).unwrap()).unwrap();
    assert_eq!(
        f64::from(film("run.gif").width()),
        window.pitch() * window.frame().area.width as f64
    );
    assert_eq!((film("run.gif").into_iter().count(), window.frame().generation), (4, 0));

    window.click("Colour by age");
    window.click("Share…");
    window.enter("GIF speed value", "4");
    window.save_as("Save an animation…", &folder.path().join("aged.gif"));
    let [plain, aged] =
        ["run.gif", "aged.gif"].map(|name| film(name).into_iter().last().unwrap().unwrap());
    assert_eq!([plain.delay, aged.delay], [10, 25]);
    assert!(aged.palette.unwrap().len() > plain.palette.unwrap().len());
}

#[test]
fn sand_runs_at_once_and_is_poured_in_the_colour_picked_whatever_life_was_left_with() {
    let mut window = Window::open();
    ["View", "Colour by age", "Draw", "Select"].into_iter().for_each(|label| window.click(label));
    window.switch_to("Sand");
    assert_eq!((window.is_paused(), window.frame().speed.to_string().as_str()), (false, "60/s"));
    ["PAUSE", "40", "Colour", "Bright colour 7", "Colour"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.click_at(window.middle_of(20, 20));
    let picture = &window.frame().picture;
    let [red, _, blue] = picture.texels()[picture.index_of(Point::new(20, 20)).unwrap()].colour.0;
    assert!(window.population() > 100 && blue > red + 60 && !window.frame().colours_by_age);
    window.click("Draw eraser");
    window.click_at(window.middle_of(20, 20));
    assert_eq!(window.population(), 0);
}
