//! An automaton from outside the crate gets all that ours get.

use super::*;
use casimulator_core::catalog::Setup;

#[test]
fn the_example_has_a_slider_a_plot_rewind_save_and_a_sweep() {
    let setup = Setup::new().registry(voters::registry().unwrap());
    let mut window = Window::served(
        setup,
        1.0,
        |_, _| Box::pin(async { None }),
        |bench, _| Box::new(Lockstep(bench)),
    );
    window.switch_to("Voters");
    window.click("Change the rule…");
    window.slide("whim", 0.5);
    assert_eq!(window.parameter("whim"), "0.25");

    window.click("STEP");
    let first = window.frame().series.clone();
    assert!(window.shows("agreement") && (0.3..0.7).contains(&first[2].value.as_float()));
    window.click("STEP");
    window.find("Step back");
    assert_eq!(window.frame().series, first);
    window.click("Population plot");
    assert!(window.shows("Measures over time"));

    let folder = tempfile::tempdir().unwrap();
    window.save_as("SAVE", &folder.path().join("vote"));
    window.click("CLEAR");
    window.drop_file(folder.path().join("vote.casim"));
    assert_eq!((&window.frame().series, window.parameter("whim").as_str()), (&first, "0.25"));

    window.click("Study");
    window.click("Sweep…");
    window.enter("steps value", "10");
    window.click("Start");
    window.wait_until(|window| window.shows("132 of 132 runs done"));
    let table = window.frame().sweep.as_ref().unwrap().csv(casimulator_workbench::SweepTable::Rows);
    assert!(
        table.lines().next().unwrap().ends_with("extinct_oranges,final_agreement,mean_agreement")
    );
    assert!(table.lines().count() == 1 + 11 * 4 * 3 && table.contains("\n0.15,2,1,"), "{table}");
}

#[test]
fn an_outsider_has_hexagons_numbers_a_text_and_a_pouring_brush() {
    let setup =
        Setup::new().registry(casimulator::Registry::new().with(honeycomb::kind()).unwrap());
    let mut window = Window::served(
        setup,
        1.0,
        |_, _| Box::pin(async { None }),
        |bench, _| Box::new(Lockstep(bench)),
    );
    window.switch_to("New recipe…");
    window.click("40");
    assert_eq!(
        window.0.state().canvas.camera(window.frame()).unwrap().lattice(),
        casimulator::Lattice::Hexagonal
    );
    window.append("spreads many");
    assert!(window.shows("Line 3 has a mistake"));
    window.type_into("Text", "spreads 1");
    window.0.run_steps(10);
    window.click("Draw");
    let middle = window.canvas().center();
    (0..2).for_each(|_| window.click_at(middle));
    assert_eq!(window.population(), 1, "a brush that pours does not toggle");
    window.click("Draw ripeness");
    window.click_at(middle);
    window.click("STEP");
    window.0.hover_at(middle);
    window.settle();
    assert!(window.population() == 7 && window.shows("ripeness: 2"));

    let folder = tempfile::tempdir().unwrap();
    window.save_as("SAVE", &folder.path().join("comb"));
    window.save_as("Save text…", &folder.path().join("mine"));
    for name in ["mine.recipe", "comb.casim"] {
        window.switch_to("Game of Life");
        window.drop_file(folder.path().join(name));
        assert_eq!(
            (window.frame().kind.id().as_str(), window.text().trim()),
            ("honeycomb", "spreads 1")
        );
    }
    assert_eq!((window.frame().generation, window.population()), (1, 7));
}
