//! An automaton from outside the crate gets all that ours get.

use super::*;
use crate::catalog::Setup;

#[test]
fn the_example_has_a_slider_a_plot_rewind_save_and_a_sweep() {
    let setup = Setup::new().registry(crate::voters::registry().unwrap());
    let mut window = Window::served(
        setup,
        1.0,
        |_, _| Box::pin(async { None }),
        |bench, _| Worker::in_lockstep(bench),
    );
    window.switch_to("Voters");
    window.slide("whim", 0.5);
    assert_eq!(window.parameter("whim"), "0.25");

    window.click("STEP");
    let first = window.frame().series.clone();
    assert!(window.shows("agreement") && (0.3..0.7).contains(&first[2].value.as_float()));
    window.click("STEP");
    window.click("Step back");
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
    let table = window.frame().experiment.as_ref().unwrap().csv(crate::workbench::SweepTable::Rows);
    assert!(
        table.lines().next().unwrap().ends_with("extinct_oranges,final_agreement,mean_agreement")
    );
    assert!(table.lines().count() == 1 + 11 * 4 * 3 && table.contains("\n0.15,2,1,"), "{table}");
}
