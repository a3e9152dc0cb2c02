//! Our cells against those of Golly, an independent program.

use std::path::Path;
use std::process::Command;

use crate::common::{Automaton, open, project, run, shape};
use casimulator::{Format, Pattern, Setup, Size};

/// The cells that bgolly makes of a file. It crops them, so only their shape can be compared.
fn golly(file: &Path, algorithm: &str, generation: u128) -> Automaton {
    let result = file.with_file_name("result.rle");
    let mut command = Command::new("bgolly");
    command
        .args(["-q", "-q", "-a", algorithm, "-m", &generation.to_string(), "-o"])
        .arg(&result)
        .arg(file);
    let output = command.output().expect("bgolly");
    assert!(output.status.success(), "{output:?}");
    open(result)
}

/// A random soup in a file, under a rule string that may end in other bounds, or in none.
fn soup(folder: &Path, rule: &str, size: Size, seed: u64) -> std::path::PathBuf {
    let board = Setup::new().size(size).density(0.4).seed(seed).random().expect(rule).automaton;
    let mut text = Vec::new();
    board.to_pattern().expect("cells").write(&mut text, Format::Rle).expect("text");
    let data = String::from_utf8_lossy(&text).split_once('\n').expect("a header").1.to_owned();
    let path = folder.join("soup.rle");
    std::fs::write(
        &path,
        format!("x = {}, y = {}, rule = {rule}\n{data}", size.width, size.height),
    )
    .expect("a file");
    path
}

#[test]
#[ignore = "needs bgolly"]
fn soups_on_a_torus_agree() {
    let folder = tempfile::tempdir().unwrap();
    for (seed, (width, height)) in
        (1..).zip([(2, 3), (63, 63), (64, 64), (65, 65), (100, 37), (600, 600)])
    {
        for rule in ["B3/S23", "B36/S23", "B3678/S34678"] {
            let file = soup(
                folder.path(),
                &format!("{rule}:T{width},{height}"),
                Size::new(width, height),
                seed,
            );
            let mut ours = open(&file);
            run(&mut ours, 101);
            assert!(
                shape(&ours) == shape(&golly(&file, "QuickLife", 101)),
                "{rule} on {width}x{height}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn soups_on_the_plane_agree_in_every_engine_and_with_little_memory() {
    let folder = tempfile::tempdir().unwrap();
    for (seed, rule) in
        (1..).zip(["B3/S23", "B36/S23", "B368/S245", "B3/S2-i34q", "B2-a/S12", "B2/S34H"])
    {
        let file = soup(folder.path(), rule, Size::new(150, 130), seed);
        let theirs = shape(&golly(&file, "QuickLife", 1500));
        for (engine, memory) in
            [("auto", 2048), ("tiles", 2048), ("hashlife", 2048), ("hashlife", 1), ("auto", 1)]
        {
            let setup = Setup::new().set("engine", engine).max_memory(memory);
            let mut ours = setup.open(&Pattern::load(&file).unwrap()).unwrap().automaton;
            run(&mut ours, 1500);
            assert!(shape(&ours) == theirs, "{rule} with {engine} in {memory} MiB");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_what_we_save() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["welcome.rle", "methuselahs/acorn.rle", "glider.txt"] {
        for (file, format) in [
            ("saved.rle", Format::Rle),
            ("saved.mc", Format::Macrocell),
            ("saved.mc.gz", Format::Macrocell),
        ] {
            let (mut ours, file) = (open(project("patterns").join(name)), folder.path().join(file));
            run(&mut ours, 61);
            ours.to_pattern().unwrap().save(&file, format).unwrap();
            run(&mut ours, 39);
            assert!(shape(&ours) == shape(&golly(&file, "HashLife", 100)), "{name} as {format}");
        }
    }
}

fn assert_soup_agrees(rule: &str, algorithm: &str, size: Size, generations: u128) {
    let folder = tempfile::tempdir().expect("a folder");
    let file = soup(folder.path(), rule, size, generations as u64);
    let mut ours = open(&file);
    run(&mut ours, generations);
    assert!(
        ours.census().population() > 0
            && shape(&ours) == shape(&golly(&file, algorithm, generations)),
        "{rule}"
    );
}

/// A table of random next states, as base64. Its first and last characters decide about B0.
fn random_map(length: usize, first: char, last: &str, seed: usize) -> String {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let symbol =
        |nth: usize| char::from(BASE64[(nth * nth * 31 + nth * seed * 7 + seed) % 67 % 64]);
    format!("MAP{first}{}{last}", (2..length).map(symbol).collect::<String>())
}

#[test]
#[ignore = "needs bgolly"]
fn the_rules_that_the_collection_barely_covers_agree() {
    let maps = [
        random_map(86, 'C', "A", 1),
        random_map(86, 'k', "A", 2),
        random_map(86, 'k', "w", 3),
        random_map(6, 'F', "g", 4),
    ];
    let spelled = [
        "B2/S34H",
        "B245/S3H",
        "B13/S012V",
        "B2/S013V",
        "B02/S1V",
        "B013/S26H",
        "B03/S238",
        "B2-a5ky/S12e4-wz7c",
        "W30",
    ];
    for rule in maps.iter().map(String::as_str).chain(spelled) {
        for bounds in ["", ":T41,30", ":P41,30"] {
            assert_soup_agrees(&format!("{rule}{bounds}"), "QuickLife", Size::new(41, 30), 23);
        }
    }
    for rule in
        ["234/2/5H", "12/2/4V", "2-a34/2-c3/6", &format!("{}/5", random_map(22, 'D', "A", 5))]
    {
        assert_soup_agrees(rule, "Generations", Size::new(41, 30), 20);
    }
    for rule in [
        "R3,C0,M0,S8..15,B9..12,NC",
        "R4,C5,M1,S8..24,B9..14,NN:T60,50",
        "R2,C0,M1,S7..12,B7..9,NM:P60,50",
    ] {
        assert_soup_agrees(rule, "Larger than Life", Size::new(60, 50), 9);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_surface_agrees() {
    let surfaces = [
        "T30+5,20",
        "T30-7,20",
        "T30,20+3",
        "T30,20-1",
        "K30*,20",
        "K30,20*",
        "K30*+1,20",
        "K30,20*+1",
        "K31*+1,20",
        "C30,20",
        "S30",
        "T0,20",
        "T30,0",
        "P0,20",
        "P30,0",
    ];
    for surface in surfaces {
        // A rule with no symmetry shows up an edge that is joined the wrong way round.
        for rule in ["B34/S34".to_owned(), random_map(86, 'C', "A", 1)] {
            assert_soup_agrees(&format!("{rule}:{surface}"), "QuickLife", Size::new(30, 20), 150);
        }
    }
}

/// Debian's bgolly has these three, and none of the other families that Golly 4 brought.
#[test]
#[ignore = "needs bgolly"]
fn von_neumanns_rules_agree_on_soups_of_every_state() {
    let folder = tempfile::tempdir().unwrap();
    for (seed, rule) in (1..).zip(["JvN29", "Nobili32", "Hutton32"]) {
        let file = folder.path().join("soup.rle");
        let setup = Setup::new().rule(rule).size(Size::new(200, 200)).density(0.9).seed(seed);
        let soup = setup.random().unwrap().automaton.to_pattern().unwrap();
        let mut engines = ["auto", "tiles", "hashlife"]
            .map(|it| Setup::new().unbounded().set("engine", it).open(&soup).unwrap().automaton);
        engines[0].to_pattern().unwrap().save(&file, Format::Rle).unwrap();
        for (steps, generation) in [(1, 1), (5, 6), (294, 300)] {
            let theirs = shape(&golly(&file, "JvN", generation));
            for ours in &mut engines {
                run(ours, steps);
                assert!(shape(ours) == theirs, "{rule} at {generation}");
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_lone_bug_agrees_after_many_periods() {
    let folder = tempfile::tempdir().unwrap();
    let (mut ours, file) =
        (open(project("patterns/other-rules/boscos-bug.rle")), folder.path().join("bug.rle"));
    ours.to_pattern().unwrap().save(&file, Format::Rle).unwrap();
    run(&mut ours, 3001);
    assert!(
        ours.census().population() > 0
            && shape(&ours) == shape(&golly(&file, "Larger than Life", 3001))
    );
}
