//! The plot, the pins and the sweep are kept in a world file and in the session.

use std::fs;

use casimulator_core::experiments::sweep::Plan;
use casimulator_core::interface::{Counting, Pattern, Studies};
use serde_json::json;

use super::launches::{files_in, folder_with, launch};
use super::*;
use casimulator_core::experiments::sweep::{Row, Shard};

fn small_garden() -> Command {
    let garden = Setup::new().rule("garden").size(Size::square(12)).seed(7);
    FileCommand::Open(Opening::AsChosen(None, garden.into())).into()
}

fn warnings(bench: &mut Workbench) -> Vec<String> {
    let text = |report| if let Report::Warning(text) = report { Some(text) } else { None };
    bench.take_reports().into_iter().filter_map(text).collect()
}

impl Workbench {
    fn sweep(&mut self, name: &str, repeats: u32, command: fn(Box<Plan>) -> RecordsCommand) {
        let varied = vec![(name.into(), vec!["2".into(), "5".into()])];
        let mut plan = SweepRun::plan(&self.now(), varied, (Size::square(10), repeats, 20));
        plan.burn_in = Some(5);
        self.send(command(plan.into()));
    }

    /// Makes a garden with a mark, a pin, repeats and a sweep of the board as drawn.
    fn study(&mut self) {
        self.all([
            small_garden(),
            PlayerCommand::GoTo(10).into(),
            RecordsCommand::Pin.into(),
            set("spider-starve", 9),
            RecordsCommand::Repeat.into(),
            PlayerCommand::GoTo(30).into(),
            PlayerCommand::GoTo(20).into(),
            click(1, 1),
        ]);
        self.sweep("aunt-breed", 2, RecordsCommand::SweepTheBoard);
        self.come_to_rest();
        self.take_reports();
    }

    fn exported(&mut self, saving: Saving) -> String {
        let (folder, task) = (tempfile::tempdir().unwrap(), self.prepare_save(saving));
        self.all([FileCommand::Save(task, folder.path().join("a.csv"), Consent::None).into()]);
        fs::read_to_string(folder.path().join("a.csv")).unwrap()
    }

    /// All that the user can see of the studies, and the board that a run of the sweep starts from.
    fn studies(&mut self) -> String {
        let Frame { series_history, pins, sweep, .. } = self.now();
        let pins = Vec::from_iter(
            pins.iter().map(|it| (&it.conditions, it.repeats.as_ref().map(|it| it.0))),
        );
        let sweep = sweep.map(|it| {
            let mut start = Vec::new();
            let run = it.plan.open(1).unwrap().automaton;
            run.to_pattern().unwrap().write(&mut start, Format::World).unwrap();
            let conditions = it.results().conditions.clone();
            let tables = [SweepTable::Rows, SweepTable::Summary].map(|table| it.csv(table));
            (tables, it.command_line(), conditions, start)
        });
        let table = self.exported(Saving::Counts(Counting::Usual));
        format!("{table}{:?}{pins:?}{sweep:?}", series_history.marks())
    }
}

#[test]
fn a_world_file_and_the_session_bring_all_studies_back() {
    let (session, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut bench = launch(session.path());
    bench.study();
    let (studies, path) = (bench.studies(), folder.path().join("a.casim"));
    assert_eq!((bench.now().pins.len(), bench.now().series_history.marks().len()), (2, 1));
    bench.save(path.clone(), Consent::None);
    let world = bench.quit();
    for mut again in [after([load(path)]), launch(session.path())] {
        assert_eq!(warnings(&mut again), [""; 0]);
        assert_eq!((again.world(), again.studies()), (world.clone(), studies.clone()));
        again.all([PlayerCommand::GoTo(25).into(), RecordsCommand::Pin.into()]);
        assert_eq!(again.now().pins[2].history.len(), 26);
    }
}

#[test]
fn a_models_sweep_that_was_stopped_keeps_its_rows_and_its_text() {
    let session = tempfile::tempdir().unwrap();
    let mut bench = launch(session.path());
    let model = "model Drift\nslider pace = 3 from 1 to 9\nnumber heat\nmeasure third = pace / 3\n";
    bench.all([new_model(), SourceCommand::SetText(model.into()).into()]);
    assert_eq!(bench.now().text.unwrap().mistake, None);
    bench.sweep("pace", 1_000_000, RecordsCommand::Sweep);
    let rows =
        |bench: &Workbench| bench.document().records.sweep.as_ref().unwrap().results().rows.len();
    bench.work_until(|bench| rows(bench) > 2);
    let job = bench.now().job(JobKind::Sweep).unwrap().id;
    bench.all([
        ProgramCommand::CancelJob(job).into(),
        SourceCommand::SetText(TEMPLATE.into()).into(),
    ]);
    // A row that was under way may still arrive.
    bench.document_mut().records.sweep = bench.now().sweep.map(|it| it.as_it_stands());
    let studies = bench.studies();
    bench.quit();
    let mut again = launch(session.path());
    assert_eq!(again.studies(), studies);
    again.all([FileCommand::OpenBeside(Opening::RunOfTheSweep(1_000_000)).into()]);
    let Frame { text, parameters, .. } = again.now();
    let pace = parameters.iter().find(|it| it.name == "pace").unwrap().value.to_string();
    assert_eq!((&*text.unwrap().text, &*pace), (model, "5"));
}

#[test]
fn the_studies_of_version_4_and_of_the_third_session_open_whole() {
    let session = folder_with(&files_in(&sample("../saved/session-3")));
    for mut bench in [after([load(sample("../saved/studies-4.casim"))]), launch(session.path())] {
        assert_eq!(warnings(&mut bench), [""; 0]);
        let Frame { series_history, pins, sweep, .. } = bench.now();
        assert_eq!((series_history.len(), pins.len()), (3, 2));
        assert_eq!((pins[1].history.len(), pins[1].repeats.as_ref().unwrap().0), (301, 20));
        let (sweep, progress) = (sweep.unwrap(), Default::default());
        let mut again = std::collections::BTreeMap::new();
        let keep = |row: Row| Ok::<_, Error>(_ = again.insert(row.index, row));
        sweep.plan.execute(Shard::WHOLE, &progress, keep).unwrap();
        assert_eq!(sweep.results().rows, again);
        assert!(sweep.board().is_some() && sweep.plan.burn_in.is_some());
    }
}

#[test]
fn damage_to_the_studies_of_a_world_costs_no_board() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), after([]));
    let path = folder.path().join("a.casim");
    bench.study();
    bench.save(path.clone(), Consent::None);
    let (text, pattern) = (fs::read_to_string(&path).unwrap(), Pattern::load(&path).unwrap());
    let sound: serde_json::Value =
        serde_json::from_slice(pattern.studies.as_ref().unwrap().bytes().unwrap()).unwrap();
    let with = |bytes: Vec<u8>| {
        let (studies, mut text) = (Some(Studies::Whole(bytes.into())), Vec::new());
        Pattern { studies, ..pattern.clone() }.write(&mut text, Format::World).unwrap();
        String::from_utf8(text).unwrap()
    };
    let changed = |place: &str, value| {
        let mut studies = sound.clone();
        *studies.pointer_mut(place).unwrap() = value;
        with(studies.to_string().into())
    };
    for (text, cause) in [
        (text[..text.len() - 200].into(), "damaged"),
        (text[..text.find("\nstudy ").unwrap()].into(), "damaged"),
        (text.replacen("\nstudy ", "\nstody ", 1), "damaged"),
        (text.replacen("\nstudy ", "\nstudy AAAA", 1), "damaged"),
        (with(vec![b' '; Studies::MOST_BYTES + 1]), "limit of 64 MiB"),
        (changed("/version", json!(2)), "newer casimulator"),
        (changed("/history/generations/3", json!(0)), "damaged"),
        (changed("/pins/0/history/generations", json!([])), "damaged"),
        (changed("/pins/1/repeats/1/series", json!([["aunts", []]])), "damaged"),
        (changed("/sweep/species", json!(3)), "damaged"),
        (changed("/sweep/rows/0/run", json!(4)), "damaged"),
        (changed("/sweep/rows/0/outcomes", json!([])), "damaged"),
        (changed("/sweep/plan/repeats", json!(0)), "no runs"),
        (changed("/sweep/plan/varied/0/1", json!(vec!["1"; 30_000])), "20,000 combinations"),
    ] {
        fs::write(&path, text).unwrap();
        let mut again = after([load(path.clone())]);
        let told = warnings(&mut again);
        assert!(
            matches!(&told[..], [it] if it.contains("the board is whole") && it.contains(cause)),
            "{told:?}"
        );
        assert_eq!((again.world(), again.now().pins.len()), (bench.world(), 0));
    }
}

#[test]
fn a_step_does_not_write_the_sessions_studies_again_and_their_damage_costs_no_board() {
    let session = tempfile::tempdir().unwrap();
    let studies = || {
        Vec::from_iter(files_in(session.path()).into_keys().filter(|it| it.starts_with("studies-")))
    };
    let mut bench = launch(session.path());
    bench.study();
    bench.quit();
    let (before, mut bench) = (studies(), launch(session.path()));
    bench.all([PlayerCommand::Step.into()]);
    let world = bench.quit();
    assert_eq!((studies(), before.len()), (before.clone(), 1));

    fs::write(session.path().join(&before[0]), "{\"pins\": [").unwrap();
    let mut bench = launch(session.path());
    let told = warnings(&mut bench);
    assert!(matches!(&told[..], [it] if it.contains("the pins and the sweep")), "{told:?}");
    assert_eq!((bench.now().series_history.len(), bench.quit()), (22, world));
    assert_eq!(studies(), [format!("{}.damaged-1", before[0])]);
    assert_eq!(launch(session.path()).take_reports(), []);
}

#[test]
fn another_format_asks_about_pins_but_not_about_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = after([load(sample("glider.txt")), PlayerCommand::GoTo(9).into()]);
    bench.save(folder.path().join("a.rle"), Consent::None);
    assert_eq!(bench.take_reports(), [Report::Note("Saved a.rle.".into())]);
    bench.all([RecordsCommand::Pin.into()]);
    assert_eq!(bench.prepare_save(Saving::Board).suggested_name(), "glider-9.casim");
    bench.save(folder.path().join("b.rle"), Consent::None);
    let [Report::AskBeforeSaving(_, _, concern)] = &bench.take_reports()[..] else { panic!() };
    assert!(
        concern.contains("not keep the pinned runs and sweeps. A name that ends in .casim"),
        "{concern}"
    );
}

#[test]
fn a_world_with_studies_opens_beside_other_studies_and_under_another_rule_has_no_plot() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), after([]));
    let path = folder.path().join("a.casim");
    bench.study();
    bench.save(path.clone(), Consent::None);
    bench.all([RecordsCommand::Pin.into(), load(path.clone())]);
    assert_eq!((bench.titles().len(), bench.now().pins.len()), (2, 2));
    let mut other =
        after([FileCommand::Open(Opening::FileUnder(path, "doodlebugs".into())).into()]);
    assert_eq!((other.now().series_history.len(), other.now().pins.len()), (1, 2));
}

#[test]
fn the_plots_table_has_columns_for_each_pin() {
    let mut bench = after([
        small_garden(),
        PlayerCommand::GoTo(2).into(),
        RecordsCommand::Pin.into(),
        RecordsCommand::Repeat.into(),
        PlayerCommand::GoTo(1).into(),
    ]);
    let table = bench.exported(Saving::Counts(Counting::Usual));
    let rows = Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split(','))));
    let header = "generation,aunts,spiders,pin1_aunts,pin1_spiders,pin2_aunts_mean,pin2_spiders_mean,pin2_aunts_sd,pin2_spiders_sd";
    assert_eq!(
        (rows[0].join(","), rows[1].join(","), rows.len()),
        (header.into(), "0,36,7,36,7,36,7,0,0".into(), 302)
    );
    let gaps = |row: &[&str]| row.iter().filter(|it| it.is_empty()).count();
    assert_eq!([2, 3, 4].map(|nth| gaps(&rows[nth])), [0, 2, 4]);
}
