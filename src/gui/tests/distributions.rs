//! The plot's histogram and scatter, and the end of a run.

use super::*;

fn plot_of_a_fuse() -> Window {
    let setup = Setup::new().registry(fuse::registry());
    let mut window =
        Window::served(setup, 1.0, |_, _| Box::pin(async { None }), |it, _| Box::new(Lockstep(it)));
    window.switch_to("Fuse");
    assert!(window.frame().distributions.histograms.is_empty());
    window.click("Population plot");
    window
}

#[test]
fn a_listed_histogram_is_shown_unasked_and_any_other_on_request() {
    let mut window = plot_of_a_fuse();
    assert!(window.shows("Histogram of wealth") && window.shows("Counts over time"));
    let words = window.figure("Histogram as SVG…");
    assert!(
        ["cats|dogs", "|creatures|", "|wealth (mean 4.5)"].iter().all(|it| words.contains(it)),
        "{words}"
    );
    ["Histogram", "Axes…", "Log scale across", "Axes…"].into_iter().for_each(|it| window.click(it));
    assert!(window.figure("Histogram as SVG…").contains("(mean 4.5; 10 at 0 or less)"));
    window.choose("Histogram of", "heat");
    assert!(window.figure("Histogram as SVG…").contains("|cells|"));
    window.click("Close Plot pane");
    assert!(window.frame().distributions.histograms.is_empty());
}

#[test]
fn any_two_numbers_make_a_scatter() {
    let mut window = plot_of_a_fuse();
    window.click("Scatter");
    assert!(window.shows("Scatter of age against wealth"));
    window.choose("Scatter up", "wealth");
    assert!(window.shows("Scatter of wealth against age"));
    let words = window.figure("Scatter as SVG…");
    assert!(words.contains("|cats|") && !words.contains("dogs"), "{words}");
    let path = window.1.path().join("scatter.png");
    window.share("Scatter as PNG…", &path);
    let picture = image::open(path).unwrap().into_rgb8();
    assert!(picture.pixels().filter(|it| it[0] > 150 && it[2] < 90).count() > 1000, "the dots");
}

#[test]
fn a_run_pauses_at_its_end_with_a_note() {
    let mut window = plot_of_a_fuse();
    window.click("RUN");
    window.wait_until(|window| window.shows("The run has ended at generation"));
    assert!(window.is_paused() && [5, 10].contains(&window.frame().generation));
}

#[test]
fn any_automaton_that_lists_its_creatures_has_them_followed() {
    let mut window = plot_of_a_fuse();
    window.drag(PointerButton::Secondary, &[window.middle_of(0, 0)]);
    let followed = window.frame().followed.as_ref().unwrap();
    assert_eq!(followed.numbers[0].0, "wealth");
}
