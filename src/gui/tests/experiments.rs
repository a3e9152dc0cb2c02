//! Runs are compared, and handed in as figures and as tables that can be made again.

use std::fs;
use std::process::ExitCode;

use super::*;
use casimulator_core::base::Stop;
use casimulator_core::catalog::Registry;
use casimulator_workbench::{PlayerCommand, SweepTable};

impl Window {
    fn small_garden() -> Self {
        let mut window = Self::open();
        window.switch_to("Aunts and spiders");
        window.click("40");
        window.enter("Seed", "1");
        window.click("Change the rule…");
        window.click("Population plot");
        window
    }

    fn go_to(&mut self, generation: u128) {
        let document = self.frame().document;
        self.0.state_mut().worker.send(document, PlayerCommand::GoTo(generation).into());
        self.wait_until(|window| window.is_paused() && window.frame().generation == generation);
    }

    pub(super) fn choose(&mut self, list: &str, name: &str) {
        self.click(list);
        self.0.query_all_by_label(name).last().unwrap().click();
        self.settle();
    }

    /// The words of a figure, between bars.
    pub(super) fn figure(&mut self, offer: &str) -> String {
        let path = self.1.path().join("figure.svg");
        self.click("Share…");
        self.save_as(offer, &path);
        let svg = fs::read_to_string(&path).unwrap();
        fs::remove_file(path).unwrap();
        assert!(svg.starts_with("<svg width=\"880\""), "{svg:.80}");
        let words = svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.trim()));
        words.collect::<Vec<_>>().join("|")
    }
}

/// What the commands beside a table print, under one header.
fn made_again(table: &Path) -> String {
    let (about, out) = (
        fs::read_to_string(table.with_extension("about.txt")).unwrap(),
        table.with_extension("again"),
    );
    let mut text = String::new();
    for command in about.lines().filter(|line| line.starts_with("casim ")) {
        let words = command.split(' ').map(|word| match word {
            "-" => out.clone(),
            _ if table.with_file_name(word).is_file() => table.with_file_name(word),
            _ => word.into(),
        });
        assert_eq!(
            crate::run_command_line(&Registry::new(), words),
            ExitCode::SUCCESS,
            "{command}"
        );
        let printed = fs::read_to_string(&out).unwrap();
        text.extend(printed.split_inclusive('\n').skip(usize::from(!text.is_empty())));
    }
    text
}

#[test]
fn a_pinned_run_stays_through_reset_and_is_labelled_with_what_differed() {
    let mut window = Window::small_garden();
    window.click("Pin");
    assert!(window.shows("There is no run to pin yet"));
    window.go_to(80);
    assert!(window.figure("Plot as SVG…").contains("|aunts|"));
    window.click("Pin");
    window.click("RESET");
    window.enter("spider-starve value", "2");
    window.go_to(30);
    let words = window.figure("Plot as SVG…");
    for wanted in [
        "|spider-starve 5|spider-starve 2|",
        "|80|",
        "|spiders|",
        "|generation (smoothed over 12)",
        "garden, size 40x40, ",
    ] {
        assert!(words.contains(wanted), "{wanted} in {words}");
    }
    window.click("Unpin…");
    window.click("spider-starve 5");
    assert!(window.frame().pins.is_empty());
    assert!(
        egui_kittest::kittest::NodeT::accesskit_node(&window.0.get_by_label("Unpin…"))
            .is_disabled()
    );
}

#[test]
fn repeats_are_the_runs_of_the_first_twenty_seeds_with_the_same_changes() {
    let mut window = Window::small_garden();
    window.go_to(10);
    window.enter("spider-starve value", "3");
    // The second leaves the first running.
    (0..2).for_each(|_| window.click("Repeat"));
    window.wait_until(|window| {
        window.frame().pins.iter().filter(|pin| pin.repeats.as_ref().unwrap().0 == 20).count() == 2
    });
    let aunts = (1..=20).map(|seed| {
        let setup =
            Setup::new().rule("garden").size(casimulator_core::base::Size::square(40)).seed(seed);
        let mut garden = setup.random().unwrap().automaton;
        garden.advance(10, Stop::NEVER).unwrap();
        garden.set_from_text("spider-starve", "3").unwrap();
        garden.advance(290, Stop::NEVER).unwrap();
        garden.census().count(1) as f64
    });
    let (expected, pin): (casimulator_core::experiments::Statistics, _) =
        (aunts.collect(), &window.frame().pins[0]);
    let drawn = [&pin.history, &pin.repeats.as_ref().unwrap().1].map(|it| Some(it.count(0, 300)));
    assert_eq!(drawn, [expected.mean(), expected.standard_deviation()]);
    assert!(window.figure("Plot as SVG…").contains("mean ± sd, 20 runs"));

    window.drop_file(sample("glider.txt"));
    window.click("Repeat");
    window.wait_until(|window| window.shows("every repeat would be the same"));
}

#[test]
fn a_table_can_be_made_again_whatever_was_changed_on_the_way() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::small_garden());
    let export = |window: &mut Window, name: &str| {
        let path = folder.path().join(name);
        window.share("Counts as CSV…", &path);
        let table = fs::read_to_string(&path).unwrap();
        assert_eq!(made_again(&path), table, "{name}");
        table
    };
    window.go_to(20);
    window.enter("spider-starve value", "3");
    window.go_to(30);
    window.enter("spiders now value", "200");
    window.go_to(50);
    assert!(export(&mut window, "changed.csv").starts_with("generation,aunts,spiders\n0,400,80\n"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "a seed needs no board's file");

    window.click_at(window.middle_of(3, 3));
    window.go_to(70);
    export(&mut window, "drawn.csv");

    window.click("Edit these rules");
    window.go_to(90);
    export(&mut window, "model.csv");

    let rule = "x = 2, y = 2, rule = Odd\n2A$AB!\n@RULE Odd\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n@NAMES\n1 =1+1\n2 =1+1\n";
    fs::write(folder.path().join("odd.rle"), rule).unwrap();
    window.drop_file(folder.path().join("odd.rle"));
    window.click("STEP");
    assert!(
        export(&mut window, "states.csv")
            .starts_with("generation,population,'=1+1,'=1+1 (2)\n0,4,3,1\n")
    );
}

#[test]
fn a_sweep_of_the_drawn_board_takes_a_step_and_a_burn_in_and_comes_back_with_its_settings() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::small_garden());
    window.go_to(5);
    window.click_at(window.middle_of(3, 3));
    window.find("sweep…");
    window.click("Start from the board as drawn");
    assert!(
        window.shows("this board as it stands at generation 5") && !window.shows("is not used")
    );
    window.choose("Up parameter", "nothing");
    for (field, value) in [("Across step", "4"), ("steps value", "30"), ("burn-in value", "10")] {
        window.enter(field, value);
    }
    window.click("Start");
    window.wait_until(|window| window.shows("9 of 9 runs done"));
    window.choose("What the sweep shows", "lowest aunts");
    let path = folder.path().join("runs.csv");
    window.share("Sweep's runs…", &path);
    let table = fs::read_to_string(&path).unwrap();
    assert!(table.starts_with("spider-starve,seed,final_aunts,mean_aunts,min_aunts,max_aunts,"));
    assert_eq!(made_again(&path), table);
    window.save_as("SAVE", &folder.path().join("study.casim"));

    let mut later = Window::open();
    later.drop_file(folder.path().join("study.casim"));
    later.find("sweep…");
    assert!(later.shows("9 of 9 runs done") && later.shows("this board as it stands"));
    let saved = later.frame().sweep.clone();
    later.click("Start");
    later.wait_until(|it| it.frame().sweep != saved && it.shows("9 of 9 runs done"));
    assert_eq!(later.frame().sweep.as_ref().unwrap().csv(SweepTable::Rows), table);
    later.click("spider-starve 9");
    assert_eq!((later.frame().generation, later.population()), (5, window.population()));
    assert_eq!(later.parameter("spider-starve"), "9");
}

#[test]
fn the_curves_can_have_log_axes() {
    let mut window = Window::small_garden();
    window.go_to(1200);
    ["Lines…", "Log scale across", "Log scale up", "Lines…"]
        .into_iter()
        .for_each(|it| window.click(it));
    let words = window.figure("Plot as SVG…");
    assert!(
        words.contains("|1|10|100|1,000|") || words.contains("|1|2|5|10|20|50|100|"),
        "{words}"
    );
}

#[test]
fn any_two_series_make_the_phase_plot_and_a_png_is_white_on_request() {
    let mut window = Window::open();
    window.open_from_library("Models", "Epidemic");
    window.click("Population plot");
    window.go_to(20);
    window.choose("Phase plot up", "recovered");
    window.choose("Phase plot across", "ill");
    let words = window.figure("Phase plot as SVG…");
    assert!(
        words.contains("|recovered|") && words.contains("|ill") && !words.contains("|susceptible"),
        "{words}"
    );

    let path = window.1.path().join("plot.png");
    window.click("Share…");
    window.click("On white");
    window.save_as("Plot as PNG…", &path);
    let picture = image::open(path).unwrap().into_rgb8();
    let count =
        |is_wanted: fn([u8; 3]) -> bool| picture.pixels().filter(|it| is_wanted(it.0)).count();
    assert_eq!((picture.dimensions(), picture[(5, 5)].0), ((1760, 1040), [255; 3]));
    assert!(count(|[red, green, _]| red > 180 && green < 120) > 1000, "the line of the ill");
    assert!(count(|colour| colour.iter().all(|&it| it < 90)) > 1000, "the labels");
}

#[test]
fn one_parameter_gives_a_curve_and_two_a_map_of_any_number() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open());
    window
        .drop_file(Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns/models/percolation.model"));
    ["Study", "Sweep…"].into_iter().for_each(|label| window.click(label));
    for (field, value) in [
        ("Across from", "50"),
        ("Across to", "70"),
        ("board side value", "12"),
        ("steps value", "30"),
    ] {
        window.enter(field, value);
    }
    window.click("Start");
    window.wait_until(|window| window.shows("55 of 55 runs done"));
    let words = window.figure("Sweep as SVG…");
    assert!(
        ["mean ± sd, 5 runs", "|crossed at the end|", "|60%|", "|tree"]
            .iter()
            .all(|it| words.contains(it)),
        "{words}"
    );
    let path = folder.path().join("summary.csv");
    window.share("Sweep's summary…", &path);
    assert_eq!(made_again(&path), fs::read_to_string(&path).unwrap());

    window.choose("Up parameter", "size");
    window.enter("Up to", "12");
    window.click("Start");
    window.wait_until(|window| window.shows("165 of 165 runs done"));
    window.choose("What the sweep shows", "steps to extinction of fire");
    let words = window.figure("Sweep as SVG…");
    assert!(
        ["|steps to extinction of fire|", "counts as 30", "|size|"]
            .iter()
            .all(|it| words.contains(it)),
        "{words}"
    );
    window.click("tree 52%, size 11");
    assert_eq!(window.frame().info.extent.to_string(), "11x11");
}
