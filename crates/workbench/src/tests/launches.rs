//! What is kept from one launch to the next.

use std::collections::BTreeMap;
use std::fs;

use super::*;
use casimulator_core::base::Rect;

fn launch_with(folder: &Path, setup: Setup) -> Workbench {
    let mut bench = Workbench::new(&setup, 2).unwrap();
    bench.restore(folder.to_owned());
    bench.come_to_rest();
    bench
}

pub(super) fn launch(folder: &Path) -> Workbench {
    launch_with(folder, Setup::new())
}

fn left_after(folder: &Path, commands: impl IntoIterator<Item = Command>) -> String {
    let mut bench = launch(folder);
    bench.all(commands);
    bench.quit()
}

pub(super) fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

pub(super) fn folder_with(files: &BTreeMap<String, Vec<u8>>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn every_board_and_setting_comes_back_paused_and_runs_on_the_same() {
    let (folder, kinds) = (tempfile::tempdir().unwrap(), Registry::new().kinds().count());
    let mut first = launch(folder.path());
    first.all([
        load(sample("glider.txt")),
        PlayerCommand::SetSpeed(Speed::Leap(8)).into(),
        DisplayCommand::ColourByAge(true).into(),
    ]);
    for kind in 0..kinds {
        first.all([switch_to(kind), PlayerCommand::GoTo(7).into(), click(2, 2)]);
    }
    first.all([PlayerCommand::Run.into()]);
    first.try_to_quit().unwrap();
    first.session = None;

    let mut second = launch(folder.path());
    assert_eq!((second.world(), second.take_reports()), (first.world(), Vec::new()));
    assert_eq!(second.wait(Instant::now()), None);
    for kind in (0..kinds).rev() {
        for command in [|| PlayerCommand::GoTo(15).into(), || BoardCommand::Reset.into()] {
            first.all([switch_to(kind), command()]);
            second.all([switch_to(kind), command()]);
            assert_eq!((second.world(), second.now().seed), (first.world(), first.now().seed));
        }
    }
    let frame = second.now();
    assert_eq!((frame.speed, frame.file.as_deref()), (Speed::Leap(8), Some("glider.txt")));
    assert!(frame.colours_by_age && frame.settings.recent_files == [sample("glider.txt")]);
}

#[test]
fn a_file_opened_at_launch_goes_beside_unsaved_work_and_otherwise_takes_the_place_of_the_last_board()
 {
    for is_read_first in [false, true] {
        for (last, open) in [(click(1, 1), 2), (PlayerCommand::GoTo(33).into(), 1)] {
            let folder = tempfile::tempdir().unwrap();
            let last = left_after(folder.path(), [last]);
            let mut second = Workbench::new(&Setup::new(), 1).unwrap().without_threads();
            second.restore(folder.path().into());
            if !is_read_first {
                // As if the last board were large, and the file small.
                second.jobs = Jobs::default();
            }
            second.all([load(sample("glider.txt"))]);
            assert_eq!((second.population(), second.titles().len()), (5, open));
            second.all([match (open, is_read_first) {
                (2, _) => ListCommand::Show(
                    second.list.entries.iter().find(|it| it.id != second.shown()).unwrap().id,
                )
                .into(),
                (_, true) => HistoryCommand::Undo.into(),
                _ => ListCommand::Reopen.into(),
            }]);
            assert_eq!(second.world(), last);
        }
    }
}

#[test]
fn a_change_is_saved_within_half_a_minute_with_no_quit() {
    let folder = tempfile::tempdir().unwrap();
    let mut killed = launch(folder.path());
    killed.all([PlayerCommand::Step.into()]);
    let wait = killed.wait(Instant::now()).unwrap();
    assert!(wait <= Duration::from_secs(20));
    killed.autosave(Instant::now() + wait);
    killed.come_to_rest();
    assert_eq!(killed.wait(Instant::now()), None);
    killed.session = None;
    assert_eq!(launch(folder.path()).world(), killed.world());
}

#[test]
fn a_kill_at_any_point_of_an_autosave_leaves_one_session_whole() {
    let folder = tempfile::tempdir().unwrap();
    let seen = |mut bench: Workbench| {
        let now = (bench.world(), bench.now().file, bench.take_reports());
        bench.all([BoardCommand::Reset.into()]);
        (now, bench.world())
    };
    left_after(folder.path(), [load(sample("glider.txt")), PlayerCommand::Step.into()]);
    let (mut files, old) = (files_in(folder.path()), seen(launch(folder.path())));
    left_after(
        folder.path(),
        [load(sample("../saved/glider.rle")), PlayerCommand::GoTo(1000).into()],
    );
    let (mut later, new) = (files_in(folder.path()), seen(launch(folder.path())));
    assert!(old != new && later.len() == files.len());
    // The manifest is the last to be written.
    let manifest = later.remove_entry("session.json");
    for (name, bytes) in later {
        files.insert(name, bytes);
        assert_eq!(seen(launch(folder_with(&files).path())), old);
    }
    files.extend(manifest);
    assert_eq!(seen(launch(folder_with(&files).path())), new);
}

#[test]
fn an_autosave_that_fails_half_way_leaves_the_last_session_says_so_once_and_holds_up_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let last = left_after(folder.path(), [load(sample("glider.txt"))]);
    let mut bench = launch(folder.path());
    bench.all([PlayerCommand::Step.into(), switch_to(1)]);
    let unwritable = bench.document().board.revision.unwrap().file_name();
    fs::create_dir(folder.path().join(unwritable)).unwrap();
    assert!((0..3).all(|_| bench.try_to_quit().is_err()));
    assert!(
        matches!(&bench.take_reports()[..], [Report::NotKept(text)] if text.starts_with("Autosave failed"))
    );
    drop(bench);
    assert_eq!(launch(folder.path()).world(), last);
}

#[test]
fn a_vast_pattern_comes_back_with_its_rule_file() {
    let (folder, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let levels: String =
        (4..=24).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    fs::write(theirs.path().join("vast.mc"), format!("[M2]\n#R Still\n$**$**$\n{levels}")).unwrap();
    fs::write(
        theirs.path().join("Still.rule"),
        "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none",
    )
    .unwrap();
    let last = left_after(folder.path(), [load(theirs.path().join("vast.mc"))]);
    drop(theirs);
    let mut bench = launch(folder.path());
    assert_eq!(
        (bench.take_reports(), bench.world(), bench.population()),
        (Vec::new(), last, 1 << 44)
    );
}

#[test]
fn a_board_that_cannot_be_opened_now_is_kept_for_a_later_launch() {
    let folder = tempfile::tempdir().unwrap();
    let soup = Editing::On(
        Rect::new(0, 0, 2000, 2000),
        OnSelection::Scatter(
            0.03,
            Symmetry::ALL[0].0,
            Brush { ink: Ink::Chosen(1), width: 1, tint: Tint::Own },
        ),
    );
    let large = left_after(folder.path(), [BoardCommand::Resize(None).into(), edit(soup)]);
    let manifest = fs::read_to_string(folder.path().join("session.json")).unwrap();
    for (kind, setup) in [("life", Setup::new().max_memory(1)), ("unheard-of", Setup::new())] {
        let folder = folder_with(&files_in(folder.path()));
        let path = folder.path().join("session.json");
        fs::write(&path, manifest.replace("\"life\"", &format!("{kind:?}"))).unwrap();
        let mut unable = launch_with(folder.path(), setup);
        assert!(
            matches!(&unable.take_reports()[..], [Report::Warning(text)] if text.contains("kept for a later launch"))
        );
        unable.all([PlayerCommand::Step.into()]);
        let stand_in = unable.quit();

        fs::write(&path, fs::read_to_string(&path).unwrap().replace("unheard-of", "life")).unwrap();
        let mut bench = launch(folder.path());
        assert_eq!((bench.world(), bench.take_reports()), (stand_in, Vec::new()));
        bench.tab(ListCommand::Show(bench.list.entries[1].id));
        assert_eq!(bench.world(), large);
    }
}

#[test]
fn damaged_files_are_set_aside_and_reported() {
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
    bench.all([PlayerCommand::Step.into()]);
    bench.quit();
    assert_eq!(launch(folder.path()).take_reports(), []);

    fs::write(folder.path().join("session.json"), "{").unwrap();
    left_after(folder.path(), [BoardCommand::Clear.into()]);
    let files = files_in(folder.path());
    assert_eq!(
        files.keys().filter(|name| name.starts_with("board-") && name.contains("damaged")).count(),
        2
    );
}

#[test]
fn a_session_of_a_newer_release_is_left_alone() {
    let folder = folder_with(
        &[("session.json".into(), b"{\"version\": 99, \"documents\": 7}".into())].into(),
    );
    let mut bench = launch(folder.path());
    let before = files_in(folder.path());
    assert!(format!("{:?}", bench.take_reports()).contains("newer casimulator"));
    bench.all([PlayerCommand::Step.into()]);
    bench.quit();
    assert_eq!(files_in(folder.path()), before);
}

#[test]
fn the_settings_of_each_version_are_still_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(sample("../saved/settings-1.json"), folder.path().join("settings.json")).unwrap();
    let mut bench = launch(folder.path());
    assert_eq!((bench.now().speed, bench.now().colours_by_age), (Speed::Fastest, false));
    bench.all([switch_to(0)]);
    let Frame { speed, colours_by_age, settings, .. } = bench.now();
    assert_eq!(
        (speed, colours_by_age, settings.pauses_at_extinction),
        (Speed::PerSecond(30), true, true)
    );
    assert_eq!(
        (settings.recent_files, bench.take_reports()),
        (vec!["glider.rle".into()], Vec::new())
    );
}

/// All hold glider.txt after three steps, and in view a garden of seed 7 after two.
#[test]
fn the_session_of_each_version_opens_whole_and_again_once_it_is_saved_anew() {
    let garden = Setup::new().rule("garden").size(Size::square(12)).seed(7);
    let mut expected = after([
        load(sample("glider.txt")),
        PlayerCommand::GoTo(3).into(),
        FileCommand::OpenBeside(Opening::AsChosen(None, garden.into())).into(),
        PlayerCommand::GoTo(2).into(),
    ]);
    let whole = |bench: &mut Workbench| {
        let commands = [
            PlayerCommand::Pause.into(),
            BoardCommand::Reset.into(),
            HistoryCommand::Undo.into(),
            switch_to(0),
            BoardCommand::Reset.into(),
            HistoryCommand::Undo.into(),
            switch_to(1),
        ];
        commands.map(|command| {
            (bench.finish(command), bench.world(), bench.now().file, bench.now().seed)
        })
    };
    let expected = whole(&mut expected);
    for version in ["../saved/session-1", "../saved/session-2", "../saved/session-3"] {
        let folder = folder_with(&files_in(&sample(version)));
        for _ in 0..2 {
            let mut bench = launch(folder.path());
            assert_eq!(whole(&mut bench), expected, "{version}");
            bench.quit();
        }
    }
}

#[test]
fn the_boards_of_two_copies_that_ran_at_once_both_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let keep_saving = |(mut bench, seed): (Workbench, u64)| {
        for _ in 0..10 {
            bench.all([BoardCommand::Randomize(Some(seed)).into()]);
            bench.try_to_quit().unwrap();
        }
        bench.world()
    };
    let copies = [1, 2].map(|seed| (launch(folder.path()), seed));
    let boards = std::thread::scope(|scope| {
        copies.map(|copy| scope.spawn(move || keep_saving(copy))).map(|it| it.join().unwrap())
    });
    let mut bench = launch(folder.path());
    assert_eq!(bench.list.entries.len(), 2);
    for (nth, board) in boards.into_iter().enumerate() {
        bench.tab(ListCommand::Show(bench.list.entries[nth].id));
        assert_eq!((bench.world(), bench.now().undo), (board, None));
        bench.all([BoardCommand::Clear.into()]);
    }
}

#[test]
fn clear_on_the_stand_in_does_not_reach_the_board_that_is_still_being_read() {
    let folder = tempfile::tempdir().unwrap();
    let last = left_after(folder.path(), [PlayerCommand::GoTo(33).into()]);
    let mut second = Workbench::new(&Setup::new(), 1).unwrap();
    second.restore(folder.path().into());
    second.all([BoardCommand::Clear.into()]);
    assert_eq!(second.world(), last);
}

#[test]
fn the_hidden_boards_of_a_closed_tab_and_a_rewound_text_become_documents() {
    let mut files = files_in(&sample("../saved/session-2"));
    files.extend(files_in(&sample("../saved/session-2-model")));
    let read = |name: &str| -> serde_json::Value {
        serde_json::from_slice(&fs::read(sample(name).join("session.json")).unwrap()).unwrap()
    };
    let (mut manifest, mut closed) = (read("../saved/session-2-model"), read("../saved/session-2"));
    closed["documents"][0]["closed"] = 0.into();
    manifest["documents"].as_array_mut().unwrap().push(closed["documents"][0].take());
    manifest["documents"][0]["boards"][".model"]["text"] =
        serde_json::json!({ "newest": TEMPLATE, "is_edited": true });
    files.insert("session.json".into(), manifest.to_string().into());
    let folder = folder_with(&files);
    let mut bench = launch(folder.path());
    let Frame { text, list, .. } = bench.now();
    assert_eq!(
        text.map(|it| (it.text, it.runs, it.is_edited)),
        Some((TEMPLATE.into(), false, true))
    );
    assert_eq!(
        Vec::from_iter(list.closed.iter().map(|it| &*it.1)),
        ["Aunts and spiders", "glider.txt"]
    );
    bench.tab(ListCommand::Show(list.closed[1].0));
    assert_eq!((bench.now().generation, bench.population()), (3, 5));
}
