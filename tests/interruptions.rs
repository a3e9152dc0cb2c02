//! `casim` keeps its work when its reader goes, or the user presses Ctrl-C.
#![cfg(unix)]

mod common;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Command;

use common::console::{assert_fails, casim, casim_with_input, start};
use common::open;

#[test]
fn the_board_is_saved_though_nobody_reads_the_counts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    let mut child = start(&format!("run glider.txt --steps 100000 --csv - -o {}", path.display()));
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(open(path).generation(), 100_000);
}

#[test]
fn ctrl_c_saves_the_generation_reached_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    let mut child = start(&format!("run glider.txt --steps 2^60 --csv - -o {}", path.display()));
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    rows.nth(5).unwrap().unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let (last, output) = (rows.last().unwrap().unwrap(), child.wait_with_output().unwrap());
    let reached = open(path).generation();
    assert_eq!(
        (output.status.code(), last, folder.path().read_dir().unwrap().count()),
        (Some(130), format!("{reached},5"), 1)
    );
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains(&format!("interrupted at generation {reached}, which is saved"))
    );
}

#[test]
fn standard_output_by_its_name_is_added_to_and_not_replaced() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "earlier\n").unwrap();
    for arguments in ["-o /dev/stdout --format rle", "--csv /dev/stdout"] {
        let mut casim = Command::new(env!("CARGO_BIN_EXE_casim"));
        casim.args(["run", "xs4_33"]).args(arguments.split(' '));
        assert!(
            casim
                .stdout(File::options().append(true).open(&log).unwrap())
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    let expected = "earlier\nx = 2, y = 2, rule = B3/S23\n2o$2o!\ngeneration,population\n0,4\n";
    assert_eq!(fs::read_to_string(&log).unwrap().replace("#N xs4_33\n", ""), expected);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    for arguments in [
        "run a\x1b]0;b\x07",
        "run glider.txt a\x07\x1b[2J",
        "run -o a\x1b[2J/b.rle",
        "run --size \x07",
    ] {
        let error = casim(arguments).err;
        assert!(error.starts_with("error") && !error.contains(['\x1b', '\x07']), "{error:?}");
    }
}

#[test]
fn a_tube_keeps_to_the_memory_budget() {
    let tube = "x = 1, y = 1, rule = B1/S012345678:T0,1000000\no!";
    assert_fails(
        casim_with_input("run - --max-memory 8 --steps 300", tube),
        1,
        "memory budget of 8 MiB",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_board_is_saved_though_the_disk_of_the_counts_is_full() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    assert_fails(
        casim(&format!("run glider.txt --steps 9 --csv /dev/full -o {}", path.display())),
        1,
        "no space",
    );
    assert_eq!(open(path).generation(), 9);
}
