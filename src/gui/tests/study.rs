//! The garden as a laboratory.

use super::*;

#[test]
fn the_large_plot_measures_the_cycle_and_exports_every_step() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open());
    window.switch_to("Aunts and spiders");
    window.enter("Seed", "1");
    window.click("Population plot");
    window.click("Change the rule…");
    window.run_past(500);
    assert!(
        ["Mean aunts", "One cycle takes", "steps behind"].iter().all(|text| window.shows(text))
    );
    for share in [0.2, 0.25] {
        window.slide("spider-starve", share);
        window.click("STEP");
    }
    assert_eq!(window.frame().series_history.marks().len(), 2);
    let generation = window.frame().generation;
    assert!(
        window.shows(&format!("From generation {}", crate::gui::widgets::compact(generation - 1)))
    );

    window.share("Counts as CSV…", &folder.path().join("counts.csv"));
    let text = std::fs::read_to_string(folder.path().join("counts.csv")).unwrap();
    assert!(text.starts_with("generation,aunts,spiders\n0,5625,1125\n"));
    assert_eq!(text.lines().count() as u128, generation + 2);
}

#[test]
fn the_large_plot_takes_any_generation() {
    let (file, mut window) = (tempfile::NamedTempFile::new().unwrap(), Window::open());
    std::fs::write(&file, "#CXRLE Gen=2^100\n2o$2o!").unwrap();
    window.drop_file(file.path().into());
    ["Population plot", "STEP", "STEP"].into_iter().for_each(|label| window.click(label));
    assert!(window.shows("Mean population: 4"));
}

#[test]
fn a_creature_under_the_pointer_shows_its_timers() {
    let mut window = Window::open();
    window.drop_file(sample("full-garden.txt"));
    window.0.hover_at(window.middle_of(2, 2));
    window.settle();
    assert!(window.shows("hunger: 0") && window.shows("breed clock: 0"));
    window.click("STEP");
    window.click("Study");
    assert!(window.shows("meals"));
}

#[test]
fn a_sweep_fills_in_is_exported_and_a_square_opens_its_run() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open());
    window.switch_to("Aunts and spiders");
    window.click("Study");
    window.click("Sweep…");
    assert!(window.shows("a new random board of 30×30. What you have drawn is not used"));
    window.enter("steps value", "40");
    window.enter("repeats value", "1");
    window.click("Start");
    window.wait_until(|window| window.shows("144 of 144 runs done"));
    window.share("Sweep's runs…", &folder.path().join("sweep.csv"));
    let text = std::fs::read_to_string(folder.path().join("sweep.csv")).unwrap();
    let row: Vec<_> =
        text.lines().find(|row| row.starts_with("9,4,")).unwrap().split(',').collect();

    let command = "casim sweep --rule garden --size 30x30 --set aunt-breed=3 --set edges=wrap --set aunts=25% --set spiders=5% --vary spider-breed=4,5,6,7,8,9,10,11,12,13,14,15 --vary spider-starve=1,2,3,4,5,6,7,8,9,10,11,12 --repeats 1 --steps 40";
    assert_eq!(window.frame().sweep.as_ref().unwrap().command_line().unwrap(), command);

    window.click("spider-starve 4, spider-breed 9");
    assert!(window.is_paused() && window.shows("144 of 144 runs done"));
    assert_eq!((window.frame().generation, window.frame().list.open.len()), (0, 3));
    window.click("View");
    window.enter("Go to generation", "40");
    window.wait_until(|window| window.is_paused() && window.frame().generation == 40);
    let counts = [0, 1].map(|nth| window.frame().series[nth].count().unwrap().to_string());
    assert_eq!((counts, text.lines().count()), ([row[3].to_owned(), row[6].to_owned()], 145));
}

#[test]
fn the_plots_span_is_in_generations_and_its_tooltip_has_the_counts() {
    let mut window = Window::open();
    window.drop_file(sample("glider.txt"));
    window.click("Population plot");
    window.run_past(2600);
    window.choose("Plotted generations", "Last 300");
    let first = (window.frame().generation - 300..=window.frame().generation)
        .find(|&it| window.shows(&format!("From generation {}", crate::gui::widgets::compact(it))));
    assert!(first.is_some());
    window.0.get_by_label("Counts over time").hover();
    window.wait_until(|window| window.shows("\npopulation 5"));
}
