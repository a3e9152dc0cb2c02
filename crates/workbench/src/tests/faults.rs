//! Ways in which work could be lost or go wrong.

use std::fs;

use super::*;
use casimulator_core::base::{State, Stop};
use casimulator_core::interface::{CellularAutomaton, Edit, Info, Kind, Snapshot};

const STILL: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

#[test]
fn a_save_writes_the_board_of_the_click_whatever_is_shown_when_the_dialog_closes() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), after([PlayerCommand::Step.into()]));
    let (task, clicked) = (bench.prepare_save(Saving::Board), bench.world());
    bench.all([BoardCommand::Clear.into(), switch_to(1)]);
    bench.carry_out(FileCommand::Save(task, folder.path().join("a.casim"), Consent::None));
    assert_eq!(after([load(folder.path().join("a.casim"))]).world(), clicked);
}

#[test]
fn quitting_waits_for_a_save_and_says_when_that_failed() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), after([]));
    let task = bench.prepare_save(Saving::Board);
    for (name, is_saved) in [("a.rle", true), ("no folder/a.rle", false)] {
        bench.send(FileCommand::Save(task.clone(), folder.path().join(name), Consent::None));
        assert_eq!(
            (bench.try_to_quit().is_ok(), folder.path().join(name).exists()),
            (is_saved, is_saved)
        );
    }
}

#[test]
fn pause_drops_slow_steps_that_have_not_begun() {
    let mut bench = after([switch_to(1)]);
    bench.document_mut().player.last_step = Duration::from_secs(1);
    (0..30).for_each(|_| bench.send(PlayerCommand::Step));
    assert_eq!(bench.now().activity, Activity::Seeking { from: 0, to: 30 });
    bench.work(Instant::now(), Duration::ZERO);
    bench.all([PlayerCommand::Pause.into()]);
    assert_eq!((bench.now().generation, bench.wait(Instant::now())), (1, None));
}

#[test]
fn replay_reset_and_a_new_board_keep_a_rule_whose_file_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Mine.rule"), STILL).unwrap();
    fs::write(folder.path().join("block.rle"), "2o$2o!").unwrap();
    let mut bench = after([
        load(folder.path().join("block.rle")),
        PlayerCommand::Step.into(),
        set("rule", "Mine"),
        PlayerCommand::GoTo(5).into(),
    ]);
    let seen = bench.world();
    fs::write(folder.path().join("Mine.rule"), "@TABLE\nbroken").unwrap();
    bench.document_mut().history.timeline.thin_to(1);
    bench.all([PlayerCommand::GoTo(0).into(), PlayerCommand::GoTo(5).into()]);
    assert_eq!(bench.world(), seen);
    for command in [BoardCommand::Reset.into(), BoardCommand::Resize(None).into()] {
        bench.all([command]);
        assert_eq!(bench.now().info.states.len(), 3);
    }
}

#[test]
fn a_replayed_edit_ends_the_cycle_that_was_noticed_before_it() {
    let blinker = [click(3, 3), click(4, 3), click(5, 3)];
    let mut bench =
        after([BoardCommand::Resize(Some(Size::square(40))).into()].into_iter().chain(blinker));
    // An R-pentomino, which does not repeat for a long time.
    bench.all([
        PlayerCommand::GoTo(500).into(),
        click(3, 4),
        click(4, 2),
        PlayerCommand::GoTo(0).into(),
    ]);
    assert!(
        (0..490).any(
            |_| bench.finish(PlayerCommand::Step.into()).is_ok() && bench.now().cycle.is_some()
        )
    );
    for _ in bench.now().generation..500 {
        bench.all([PlayerCommand::Step.into()]);
    }
    assert_eq!((bench.now().cycle, bench.population()), (None, 5));
}

#[test]
fn a_rule_that_does_not_take_the_cells_switches_nothing() {
    let mut bench = after([switch_to(1)]);
    let (before, undo) = (bench.world(), bench.now().undo);
    assert!(bench.finish(ListCommand::UseRule("B3/S23:T3,3".into(), None).into()).is_err());
    assert_eq!((bench.world(), bench.now().undo), (before, undo));
}

#[test]
fn our_automata_stay_in_the_list_beside_rule_files_of_their_names() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Garden.rule"), STILL).unwrap();
    let mut bench = Workbench::new(&Setup::new().rule_dir(folder.path()), 1).unwrap();
    bench.all([switch_to(1), BoardCommand::Resize(Some(Size::square(9))).into()]);
    assert_eq!(bench.now().series[0].name, "aunts");
    bench.all([ListCommand::UseRule("Garden".into(), None).into()]);
    assert_eq!(
        (bench.now().kind.title.as_str(), bench.now().info.rule.as_str()),
        ("Game of Life", "Garden")
    );
}

struct Faulty(Box<dyn CellularAutomaton>);

impl CellularAutomaton for Faulty {
    fn info(&self) -> &Info {
        self.0.info()
    }
    fn generation(&self) -> Generation {
        self.0.generation()
    }
    fn advance(&mut self, _: Generation, _: Stop<'_>) -> Result<(), Error> {
        self.0.edit(Edit::Clear)?;
        panic!("half way through a step")
    }
    fn cell(&self, at: Point) -> State {
        self.0.cell(at)
    }
    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        self.0.edit(edit)
    }
    fn census(&self) -> Census {
        self.0.census()
    }
    fn snapshot(&self) -> Box<dyn Snapshot> {
        self.0.snapshot()
    }
}

#[test]
fn a_panic_in_the_worker_is_reported_and_the_last_good_board_runs_on() {
    let mut bench = after([load(sample("glider.txt")), PlayerCommand::GoTo(4).into(), click(9, 0)]);
    bench.document_mut().board.automaton =
        Box::new(Faulty(bench.document().board.automaton.snapshot().resume().unwrap()));
    let document = bench.shown();
    let (wake, woken) = std::sync::mpsc::channel();
    let (mut worker, _) = Worker::start(bench, move || _ = wake.send(())).unwrap();
    let mut step = || {
        worker.send(document, PlayerCommand::Step.into());
        woken.recv_timeout(PATIENCE).unwrap();
        let news = worker.take_news();
        let frame = news.frame.unwrap();
        (frame.generation, frame.series[0].count().unwrap(), news.reports)
    };
    let message = "Stopped by a fault in casimulator (half way through a step). The board is as it was at generation 4.";
    assert_eq!(step(), (4, 6, vec![Report::Error(message.into())]));
    assert_eq!(step(), (5, 5, Vec::new()));
}

#[test]
fn an_automaton_that_panics_as_it_is_made_costs_no_other_board() {
    let kind = Kind::new("faulty", "Faulty", "", |_| -> Result<Faulty, _> { panic!("no board") });
    let setup = Setup::new().registry(Registry::new().with(kind).unwrap());
    let mut bench = Workbench::new(&setup, 1).unwrap();
    let failure = bench.finish(ListCommand::Choose("faulty".into()).into()).unwrap_err();
    assert_eq!(failure, "Stopped by a fault in casimulator (no board).");
    bench.all([PlayerCommand::Step.into()]);
    assert_eq!(bench.now().generation, 1);
}

#[test]
fn without_threads_long_work_goes_on_in_slices_to_the_same_results() {
    let rows = |mut bench: Workbench| {
        bench.all([load(sample("full-garden.txt"))]);
        let varied = vec![("aunt-breed".into(), vec!["2".into(), "5".into()])];
        let plan = SweepRun::plan(&bench.now(), varied, (Size::square(12), 3, 20));
        bench.send(RecordsCommand::Sweep(plan.into()));
        bench.work(Instant::now(), Duration::ZERO);
        let sweep = bench.now().sweep.unwrap();
        let at_first = sweep.results().rows.len();
        bench.come_to_rest();
        (at_first, sweep.csv(SweepTable::Rows))
    };
    let (in_one_slice, table) = rows(after([]).without_threads());
    assert_eq!((in_one_slice, table.lines().count()), (0, 7), "a slice can end within a run");
    assert_eq!(table, rows(after([])).1);
}
