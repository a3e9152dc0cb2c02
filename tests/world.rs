//! World files: a board that is saved and opened runs on as if it had never stopped.

use std::io::{Read, Write};

use crate::common::{Automaton, cells, project, run};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use casimulator::{Error, Format, Opened, Pattern, Picture, Point, Registry, Setup, Size, Stop};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::{GzEncoder, ZlibEncoder};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn saved(automaton: &Automaton) -> String {
    let mut bytes = Vec::new();
    automaton.to_pattern().expect("a pattern").write(&mut bytes, Format::World).expect("its text");
    String::from_utf8(bytes).expect("text")
}

fn open_with(setup: Setup, bytes: impl AsRef<[u8]>) -> Result<Opened, Error> {
    setup.open(&Pattern::read("w.casim", bytes.as_ref())?)
}

#[track_caller]
fn reopened(bytes: impl AsRef<[u8]>) -> Automaton {
    open_with(Setup::new(), bytes).unwrap_or_else(|error| panic!("{error}")).automaton
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = open_with(Setup::new(), text).err().expect("a refusal").to_string();
    assert!(error.starts_with("w.casim, line ") && error.contains(cause), "{error}");
}

/// A small board, some way into its run.
fn under_way(setup: Setup) -> Automaton {
    let board = |height| setup.clone().size(Size::new(24, height)).seed(5).random();
    // Triangles and blocks wrap only at even sides.
    let mut automaton = board(15).or_else(|_| board(16)).expect("a board").automaton;
    run(&mut automaton, 9);
    automaton
}

fn garden() -> Automaton {
    under_way(Setup::new().rule("garden").set("spider-starve", "4").set("colour", "hunger"))
}

/// The file with a right checksum in place of its last line.
fn resealed(text: &str) -> String {
    let body = text.rsplit_once("casim end").map_or(text, |(body, _)| body);
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    let body: String = lines.flat_map(|line| [line, "\n"]).collect();
    format!("{body}casim end {:08x}\n", crc32fast::hash(body.as_bytes()))
}

/// The file with its state changed, and otherwise sound.
fn with_state(text: &str, change: impl FnOnce(&mut Vec<u8>)) -> String {
    let (state, others): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.starts_with("state "));
    let packed: String = state.iter().map(|line| &line["state ".len()..]).collect();
    let (packed, mut bytes) = (BASE64.decode(packed).expect("base64"), Vec::new());
    if !packed.is_empty() {
        ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes).expect("zlib");
    }
    change(&mut bytes);
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&bytes).expect("room");
    let line = format!("\nstate {}\nboard\n", BASE64.encode(packer.finish().expect("room")));
    resealed(&others.join("\n").replacen("\nboard\n", &line, 1))
}

#[track_caller]
fn assert_runs_on(mut original: Automaton, steps: u128) {
    let mut copy = reopened(saved(&original));
    assert_eq!((copy.info(), copy.parameters()), (original.info(), original.parameters()));
    assert!(saved(&copy) == saved(&original));
    run(&mut original, steps);
    run(&mut copy, steps);
    assert_eq!((copy.generation(), copy.census()), (original.generation(), original.census()));
    assert!(cells(&copy) == cells(&original) && saved(&copy) == saved(&original));
}

#[test]
fn every_rule_runs_on_as_if_it_had_never_stopped() {
    for rule in Registry::new().rule_names() {
        let rule = rule.as_str();
        println!("rule {rule}");
        assert_runs_on(under_way(Setup::new().rule(rule)), 30);
    }
}

#[test]
fn so_do_the_plane_a_tiled_garden_an_empty_one_and_changed_parameters() {
    let mut acorn = crate::common::open(project("patterns/methuselahs/acorn.rle"));
    run(&mut acorn, 100);
    assert_runs_on(acorn, 100);
    let large = Setup::new().rule("doodlebugs").size(Size::new(600, 450)).seed(2);
    let mut large = large.random().unwrap().automaton;
    run(&mut large, 2);
    assert_runs_on(large, 3);
    assert_runs_on(under_way(Setup::new().rule("garden").density(0.0)), 1);
    let mut changed = garden();
    // These leave some timers beyond their times.
    for (name, value) in [("spider-breed", "2"), ("spider-starve", "1"), ("edges", "walls")] {
        changed.set_from_text(name, value).unwrap();
    }
    assert_runs_on(changed, 30);
}

#[test]
fn a_chosen_seed_replaces_the_stream_and_keeps_the_timers() {
    let (original, text) = (garden(), saved(&garden()));
    let timers = |garden: &Automaton| -> Vec<_> {
        cells(garden).into_keys().map(|(y, x)| garden.describe(Point::new(x, y))).collect()
    };
    let future = |setup: Setup| {
        let Opened { mut automaton, seed, .. } = open_with(setup, &text).unwrap();
        assert_eq!(timers(&automaton), timers(&original));
        run(&mut automaton, 5);
        (seed, cells(&automaton))
    };
    let [own, one, again, two] = [None, Some(1), Some(1), Some(2)]
        .map(|seed| future(seed.into_iter().fold(Setup::new(), Setup::seed)));
    assert_eq!((own.0, one.0), (None, Some(1)));
    assert!(one == again && one.1 != two.1 && one.1 != own.1);
}

#[test]
fn on_another_board_the_cells_carry_over_with_a_warning() {
    for setup in [Setup::new().size(Size::new(30, 30)), Setup::new().rule("doodlebugs")] {
        let opened = open_with(setup, saved(&garden())).unwrap();
        assert_eq!(opened.automaton.census(), garden().census());
        assert!(opened.warnings[0].contains("not their timers"));
    }
}

#[test]
fn what_editors_and_mail_do_to_a_file_changes_nothing() {
    let text = saved(&garden());
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes()).unwrap();
    for variant in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \n\n\t").into_bytes(),
        format!("\u{feff}{}", text.trim_end()).into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        packer.finish().unwrap(),
    ] {
        assert_eq!(saved(&reopened(variant)), text);
    }
}

#[test]
fn a_file_that_is_cut_short_or_changed_anywhere_is_refused() {
    let text = saved(&garden());
    for at in "casim world 1".len()..text.trim_end().len() {
        assert_refused(&text[..at], "damaged");
        let other = if text.as_bytes()[at] == b'7' { "8" } else { "7" };
        let changed = [&text[..at], other, &text[at + 1..]].concat();
        assert_refused(&changed, "damaged");
    }
}

#[test]
fn a_newer_file_asks_for_a_newer_program() {
    let text = saved(&garden());
    assert_refused(&text.replace("casim world 1", "casim world 7"), "needs a newer casimulator");
    assert_refused(&with_state(&text, |state| state[0] = 2), "needs a newer casimulator");
}

#[test]
fn a_right_checksum_does_not_excuse_wrong_content() {
    let text = saved(&garden());
    assert_eq!(saved(&reopened(with_state(&text, |_| ()))), text);
    for (from, to, cause) in [
        ("casim world 1", "casim world 0", "its version"),
        ("\nstate ", "\nstate !", "not base64"),
        ("\nstate ", "\nstate AAAA", "cannot be unpacked"),
        ("\nboard\n", "\nweather fine\nboard\n", "is no line of a world file"),
        ("spider-starve=4", "spider-starve=0", "from 1 to 255"),
    ] {
        assert_refused(&resealed(&text.replacen(from, to, 1)), cause);
    }
    assert_refused(&resealed(text.split_once("board\n").unwrap().0), "has no board");
    assert_refused(&with_state(&text, |state| state[0] = 0), "no version");
    assert_refused(&with_state(&text, |state| state.truncate(20)), "no random stream");
    assert_refused(&with_state(&text, |state| state[1..33].fill(0)), "no random stream");
    assert_refused(&with_state(&text, |state| state.truncate(40)), "timers do not match");
    assert_refused(&with_state(&text, |state| state.push(0)), "timers do not match");
}

#[test]
fn mutated_files_never_panic() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut mutate = |bytes: &mut Vec<u8>| {
        let (at, byte): (_, u8) = (random.random_range(0..=bytes.len()), random.random());
        let end = bytes.len().min(at + random.random_range(0..3));
        let new = [byte, byte & 127, 255, b'\n', b'9'].get(random.random_range(0..6)).copied();
        bytes.splice(at..end, new);
    };
    let (mut opened, mut refused) = (0, 0);
    for rule in Registry::new().rule_names() {
        let rule = rule.as_str();
        let text = saved(&under_way(Setup::new().rule(rule)));
        for _ in 0..if text.contains("\nstate ") { 400 } else { 15 } {
            let mut bytes = text.clone().into_bytes();
            mutate(&mut bytes);
            let sealed = resealed(&String::from_utf8_lossy(&bytes));
            for file in [bytes, sealed.into_bytes(), with_state(&text, &mut mutate).into_bytes()] {
                let Ok(Opened { mut automaton, .. }) = open_with(Setup::new(), file) else {
                    refused += 1;
                    continue;
                };
                automaton.draw(&mut Picture::new(automaton.info(), automaton.area(), 1));
                automaton.advance(2, Stop::NEVER).unwrap();
                opened += 1;
            }
        }
    }
    assert!(opened > 100 && refused > 100, "{opened} opened, {refused} refused");
}

/// These files were written by the first version, and are never to be written again.
#[test]
fn what_the_first_version_saved_runs_on_as_it_did() {
    let fixture = |name| reopened(std::fs::read(project("tests/saved").join(name)).unwrap());
    let mut garden = fixture("garden.casim");
    let values: Vec<_> = garden.parameters().iter().map(|own| own.value.to_string()).collect();
    assert_eq!(values.join(" "), "3 12 9 wrap 30 25 hunger");
    run(&mut garden, 100);
    let census = garden.census();
    assert_eq!((garden.generation(), census.count(1), census.count(2)), (106, 586, 10));

    let mut glider = fixture("glider.casim");
    run(&mut glider, 272);
    let start = crate::common::open(project("tests/samples/glider.txt"));
    assert_eq!((glider.generation(), cells(&glider)), (280, cells(&start)));
}

#[test]
fn casim_opens_a_world_with_studies_quietly_and_keeps_them_when_it_advances_it_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.casim");
    std::fs::copy(project("tests/saved/studies-4.casim"), &path).unwrap();
    let studies = || Pattern::load(&path).unwrap().studies.unwrap().bytes().unwrap().to_vec();
    let (before, name) = (studies(), path.display());
    let outcome = crate::common::console::casim(&format!("run {name} --steps 3 --output {name}"));
    assert_eq!((outcome.code, outcome.err.as_str()), (Some(0), ""));
    assert!(outcome.out.contains("generation: 5\n") && studies() == before);
}

#[test]
fn a_world_of_version_2_opens_with_its_tree_and_its_rule() {
    let mut vast = crate::common::open(project("tests/saved/vast-2.casim"));
    run(&mut vast, 3);
    assert_eq!(
        (vast.info().rule.as_str(), vast.generation(), vast.census().population()),
        ("Still", 10, 1 << 44)
    );
}
