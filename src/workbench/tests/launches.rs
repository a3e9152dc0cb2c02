//! What is kept from one launch to the next, and through a fault.

use std::fs;

use super::*;
use crate::automaton::{CellularAutomaton, Edit, Info, Snapshot};
use crate::base::Stop;

fn launch(folder: &Path) -> Workbench {
    after([Command::Restore(Session::in_folder(folder.to_owned()))])
}

#[test]
fn every_board_and_setting_comes_back_paused_and_runs_on_the_same() {
    let (folder, kinds) = (tempfile::tempdir().unwrap(), KindId::all().count());
    let mut first = launch(folder.path());
    first.all([
        load(sample("glider.txt")),
        Command::SetSpeed(Speed::Leap(8)),
        Command::ColourByAge(true),
    ]);
    for kind in 0..kinds {
        first.all([switch_to(kind), Command::GoTo(7), click(2, 2)]);
    }
    first.all([Command::Run]);
    first.save_for_the_next_launch();

    let mut second = launch(folder.path());
    assert_eq!(
        (second.kind, second.activity, second.take_reports()),
        (first.kind, Activity::Paused, Vec::new())
    );
    assert_eq!(second.wait(Instant::now()), None);
    for kind in (0..kinds).rev() {
        for command in [|| Command::GoTo(15), || Command::Reset] {
            first.all([switch_to(kind), command()]);
            second.all([switch_to(kind), command()]);
            assert_eq!((second.world(), second.frame().seed), (first.world(), first.frame().seed));
        }
    }
    let frame = second.frame();
    assert_eq!((frame.speed, frame.file.as_deref()), (Speed::Leap(8), Some("glider.txt")));
    assert!(frame.colours_by_age && frame.settings.recent_files == [sample("glider.txt")]);
}

#[test]
fn a_file_opened_at_launch_is_one_undo_away_from_the_last_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = launch(folder.path());
    first.all([Command::GoTo(33)]);
    first.save_for_the_next_launch();
    let mut second = launch(folder.path());
    second.all([load(sample("glider.txt")), Command::Undo]);
    assert_eq!(second.world(), first.world());
}

#[test]
fn a_change_is_saved_within_half_a_minute_with_no_quit() {
    let folder = tempfile::tempdir().unwrap();
    let mut killed = launch(folder.path());
    killed.all([Command::Step]);
    let wait = killed.wait(Instant::now()).unwrap();
    assert!(wait <= Duration::from_secs(20));
    killed.autosave(Instant::now() + wait);
    killed.finish_saving();
    assert_eq!(launch(folder.path()).world(), killed.world());
}

#[test]
fn damaged_state_is_set_aside_and_reported() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.json"), "{\"shown\": ").unwrap();
    fs::write(folder.path().join("life.casim"), "casim world 1\nboard\n3o!").unwrap();
    let mut bench = launch(folder.path());
    let reports = format!("{:?}", bench.take_reports());
    assert!(
        reports.contains("settings.json, line 1") && reports.contains("life.casim, line 3"),
        "{reports}"
    );
    assert_eq!(bench.population(), 280);
    assert_eq!(fs::read(folder.path().join("settings.json.damaged-1")).unwrap(), b"{\"shown\": ");
    assert_eq!(launch(folder.path()).take_reports(), []);
}

#[test]
fn the_settings_of_each_version_are_still_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(sample("../saved/settings-1.json"), folder.path().join("settings.json")).unwrap();
    let mut bench = launch(folder.path());
    let Frame { speed, colours_by_age, settings, .. } = bench.frame();
    assert_eq!(
        (speed, colours_by_age, settings.pauses_at_extinction),
        (Speed::PerSecond(30), true, true)
    );
    assert_eq!(
        (settings.recent_files, bench.take_reports()),
        (vec!["glider.rle".into()], Vec::new())
    );
}

#[test]
fn two_copies_saving_at_once_leave_the_board_of_one_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let keep_saving = |seed| {
        let mut bench = launch(folder.path());
        for _ in 0..10 {
            bench.all([Command::Randomize(Some(seed))]);
            bench.save_for_the_next_launch();
            assert_eq!(launch(folder.path()).take_reports(), []);
        }
        bench.world()
    };
    let boards = std::thread::scope(|scope| {
        [1, 2].map(|seed| scope.spawn(move || keep_saving(seed))).map(|it| it.join().unwrap())
    });
    assert!(boards.contains(&launch(folder.path()).world()));
}

#[test]
fn an_autosave_that_fails_says_so_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut bench = launch(&file.path().join("no folder"));
    bench.all([Command::Step]);
    (0..3).for_each(|_| bench.save_for_the_next_launch());
    assert!(
        matches!(&bench.take_reports()[..], [Report::Warning(text)] if text.starts_with("Autosave failed"))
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
    let mut bench = after([load(sample("glider.txt")), Command::GoTo(4), click(9, 0)]);
    bench.board.automaton = Box::new(Faulty(bench.board.automaton.snapshot().resume().unwrap()));
    let (mut worker, _) = Worker::start(bench, || ()).unwrap();
    let mut step = || {
        worker.send(Command::Step);
        worker.wait_briefly(Duration::from_secs(60));
        let news = worker.take_news();
        let frame = news.frame.unwrap();
        (frame.generation, frame.series[0].count, news.reports)
    };
    let message = "Stopped by a fault in casimulator (half way through a step). The board is as it was at generation 4.";
    assert_eq!(step(), (4, 6, vec![Report::Error(message.into())]));
    assert_eq!(step(), (5, 5, Vec::new()));
}
