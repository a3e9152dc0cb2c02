//! Boards as web pages and as links, and work in slices. The page with no program stands in for
//! the player, which `web/tests` runs in a browser.

use std::fs;
use std::path::Path;
use std::pin::pin;
use std::process::{Command, Output};
use std::sync::Mutex;
use std::time::Instant;

use casimulator::experiments::export::Animation;
use casimulator::experiments::identify::{self, Depth};
use casimulator::experiments::search::{Haul, Search};
use casimulator::experiments::sweep::{Plan, Shard};
use casimulator::{Edit, Error, Format, Pattern, Point, Progress, Setup, Size};
use casimulator_core::base::slices;

use crate::common::{open, project, run};

fn save_as_a_page(file: &Path, page: &Path, player: &str) -> Output {
    let mut casim = Command::new(env!("CARGO_BIN_EXE_casim"));
    casim
        .env("CASIM_PLAYER", project(player))
        .arg("run")
        .arg(file)
        .arg("-o")
        .arg(page)
        .output()
        .unwrap()
}

fn world(pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, Format::World).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn world_in(file: &Path) -> String {
    world(
        &Setup::new().open(&Pattern::load(file).unwrap()).unwrap().automaton.to_pattern().unwrap(),
    )
}

#[test]
fn a_page_holds_all_that_a_world_does() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["garden", "sand-2", "model-state-2", "studies-4", "data-5", "vast-2"] {
        let (file, page) =
            (project(&format!("tests/saved/{name}.casim")), folder.path().join("a.html"));
        assert!(save_as_a_page(&file, &page, "web/page.html").status.success(), "{name}");
        assert_eq!(world_in(&page), world_in(&file), "{name}");
        let [page, file] = [page, file].map(|it| Pattern::load(it).unwrap());
        assert_eq!((page.notes, page.studies.is_some()), (file.notes, file.studies.is_some()));
    }
}

#[test]
fn markup_stays_text_and_a_page_that_is_spoilt_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (file, page) = (folder.path().join("a.rle"), folder.path().join("a.html"));
    let markup = r#"</title></script><script id="casim-board">alert(1)"#;
    fs::write(&file, format!("#N {markup}\n#C {markup}\n3o!")).unwrap();
    save_as_a_page(&file, &page, "web/page.html");
    let (text, player) = (fs::read_to_string(&page).unwrap(), include_str!("../web/page.html"));
    assert_eq!(text.matches('<').count(), player.matches('<').count());
    assert_eq!(Pattern::load(&page).unwrap().notes.name, markup);

    let board = text.find("casim-board\">").unwrap() + 13;
    for (spoilt, cause) in [
        (&text[..board + 20], "line 1: this web page has been cut short"),
        (&[&text[..board + 20], &text[board + 24..]].concat(), "the board in this page is damaged"),
        (player, "this web page holds no board"),
    ] {
        let error = Pattern::read("a.html", spoilt.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn without_the_player_casim_says_how_to_get_it() {
    let page = tempfile::tempdir().unwrap().path().join("a.html");
    let output = save_as_a_page(Path::new("xq4_153"), &page, "no-such.html");
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("make web")
    );
}

#[test]
fn the_page_and_the_links_of_a_release_open_whole() {
    let garden = world_in(&project("tests/saved/garden.casim"));
    assert_eq!(world_in(&project("tests/saved/garden-1.html")), garden);
    let opened =
        |link| world(&Setup::new().open_link(link).unwrap().1.automaton.to_pattern().unwrap());
    let links = Vec::from_iter(include_str!("saved/links-1.txt").lines().map(opened));
    let start = Setup::new().rule("garden").seed(7).random().unwrap().automaton;
    assert_eq!(links, [garden, world(&start.to_pattern().unwrap())]);
}

#[test]
fn a_link_gives_its_board_and_has_only_the_seed_of_an_untouched_start() {
    let meadow = project("patterns/models/meadow.model");
    for rule in ["life", "garden", "sand", meadow.to_str().unwrap()] {
        let mut board =
            Setup::new().rule(rule).size(Size::square(60)).seed(3).random().unwrap().automaton;
        for change in 0..3 {
            let pattern = board.to_pattern().unwrap();
            let link = Setup::new().link_to(&pattern, Some(3)).unwrap();
            assert_eq!(link.starts_with("seed=3&"), change == 0, "{rule}");
            let back = Setup::new().open_link(&link).unwrap().1.automaton;
            assert_eq!(world(&back.to_pattern().unwrap()), world(&pattern), "{rule}");
            match change {
                0 => board
                    .edit(Edit::Paint(&Vec::from_iter((0..60).map(|x| Point::new(x, 9))), 1))
                    .unwrap(),
                _ => run(&mut board, 2),
            }
        }
    }
}

#[test]
fn every_cut_of_a_link_is_refused_and_a_large_board_gets_none() {
    let link = include_str!("saved/links-1.txt").lines().last().unwrap();
    for end in 0..link.len() {
        let error = Setup::new().open_link(&link[..end]).err().unwrap().to_string();
        assert!(error.contains("cut off"), "{end}: {error}");
    }
    assert!(matches!(Setup::new().open_link(&link.repeat(1000)), Err(Error::Limit(_))));
    let soup = Setup::new().size(Size::square(1000)).random().unwrap().automaton;
    assert_eq!(Setup::new().link_to(&soup.to_pattern().unwrap(), None), None);
}

/// Does work in slices that are over as soon as they begin.
#[track_caller]
fn in_the_shortest_slices<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    let mut slices = (0..).map(|nth| (nth, slices::take_a_slice(work.as_mut(), Instant::now())));
    let (pauses, result) = slices.find(|it| it.1.is_some()).unwrap();
    assert!(pauses > 10, "it paused {pauses} times");
    result.unwrap()
}

#[test]
fn work_in_slices_gives_what_it_does_on_threads() {
    let (setup, progress) = (Setup::new(), &Progress::new());
    let gardens = setup.clone().rule("garden").size(Size::square(20));
    let plan = Plan::new(
        gardens,
        None,
        vec![("spider-starve".into(), vec!["2".into(), "5".into()])],
        2,
        30,
    );
    let (mut whole, mut sliced) = (String::new(), String::new());
    let add = |table: &mut String, line: String| {
        table.push_str(&line);
        Ok::<_, Error>(())
    };
    plan.execute(Shard::WHOLE, progress, |row| add(&mut whole, row.csv_line())).unwrap();
    in_the_shortest_slices(
        plan.execute_in_slices(Shard::WHOLE, progress, |row| add(&mut sliced, row.csv_line())),
    )
    .unwrap();
    assert_eq!(sliced, whole);

    let search = Search::new("life", "slices", "C1".parse().unwrap(), &setup).unwrap();
    let (whole, sliced) = (Mutex::<Haul>::default(), Mutex::default());
    search.run(&whole, 100, progress).unwrap();
    in_the_shortest_slices(search.run_in_slices(&sliced, 100, progress)).unwrap();
    assert_eq!(search.csv_lines(&sliced.lock().unwrap()), search.csv_lines(&whole.lock().unwrap()));

    let gun = open(project("patterns/guns/gosper-glider-gun.rle"));
    let whole = identify::identify(&*gun, None, Depth::Full, &setup, progress).unwrap();
    let sliced = identify::identify_in_slices(&*gun, None, Depth::Full, &setup, progress);
    assert_eq!(in_the_shortest_slices(sliced).unwrap(), whole);

    let (start, mut whole, mut sliced) = (gun.snapshot(), Vec::new(), Vec::new());
    let animation = Animation::new(&*start, 40);
    animation.write(&mut whole, progress).unwrap();
    in_the_shortest_slices(animation.write_in_slices(&mut sliced, progress)).unwrap();
    assert_eq!(sliced, whole);
}
