//! Our cells against those of Golly, an independent program.

mod common;

use std::path::Path;
use std::process::Command;

use casimulator::{Format, Pattern, Setup, Size};
use common::{Automaton, open, project, run, shape};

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
    let plain = rule.split(':').next().unwrap_or_default();
    let board =
        Setup::new().rule(plain).size(size).density(0.4).seed(seed).random().expect(rule).automaton;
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
    for (seed, rule) in (1..).zip(["B3/S23", "B36/S23", "B368/S245"]) {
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
    for name in ["welcome.rle", "acorn.rle", "glider.txt"] {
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
