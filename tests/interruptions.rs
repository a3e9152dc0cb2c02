//! `casim` keeps its work when its reader goes, a signal comes, or it is killed.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::common::console::{assert_fails, casim, casim_with_input, start};
use crate::common::open;

#[test]
fn the_board_is_saved_though_nobody_reads_the_counts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    let mut child = start(&format!("run glider.txt --steps 100000 --csv - -o {}", path.display()));
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(open(path).generation(), 100_000);
}

fn send(signal: &str, child: &Child) {
    let kill = Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status();
    assert!(kill.expect("kill").success());
}

/// Starts `casim` through another program, and reads its first lines, by which time it catches signals.
fn under_way(starter: &str, arguments: &str) -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut command = Command::new("env");
    command.args(starter.split(' ')).arg(env!("CARGO_BIN_EXE_casim")).args(arguments.split(' '));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("casim");
    let mut rows = BufReader::new(child.stdout.take().expect("a pipe")).lines();
    rows.nth(5).expect("rows").expect("text");
    (child, rows)
}

/// The tests themselves may have been started with hang-ups ignored.
const PLAINLY: &str = if cfg!(target_os = "linux") { "--default-signal" } else { "--" };

#[test]
fn a_signal_saves_the_generation_reached_and_ctrl_c_is_raised_again() {
    for (signal, ending) in
        [("INT", (None, Some(2))), ("TERM", (Some(130), None)), ("HUP", (Some(130), None))]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.rle");
        let arguments = format!("run xq4_153 --steps 2^60 --csv - -o {}", path.display());
        let (child, rows) = under_way(PLAINLY, &arguments);
        send(signal, &child);
        let (last, output) = (rows.last().unwrap().unwrap(), child.wait_with_output().unwrap());
        let reached = open(path).generation();
        assert_eq!((output.status.code(), output.status.signal()), ending);
        assert_eq!((last, folder.path().read_dir().unwrap().count()), (format!("{reached},5"), 1));
        assert!(
            String::from_utf8_lossy(&output.stderr)
                .contains(&format!("interrupted at generation {reached}, which is saved"))
        );
    }
}

#[test]
fn a_hang_up_that_comes_twice_keeps_a_sweeps_summary_though_the_terminal_has_gone() {
    let summary = tempfile::NamedTempFile::new().unwrap();
    let flags =
        format!("--size 8 --repeats 999999 --steps 1 --summary {}", summary.path().display());
    let (mut child, rows) = under_way(PLAINLY, &format!("sweep {flags}"));
    send("HUP", &child);
    send("HUP", &child);
    drop(rows);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_to_string(&summary).unwrap().lines().count(), 2);
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let (mut child, rows) = under_way("nohup", "run xq4_153 --steps 100000 --csv -");
    send("HUP", &child);
    assert_eq!(rows.last().unwrap().unwrap(), "100000,5");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_who_has_stopped_does_not_hold_up_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    let arguments = format!("run xq4_153 --steps 2^60 --csv - -o {}", path.display());
    let (mut child, _unread) = under_way(PLAINLY, &arguments);
    // The pipe is full long before this is over.
    sleep(Duration::from_millis(700));
    send("TERM", &child);
    assert!(soon(|| child.try_wait().unwrap().is_some()));
    assert!(open(path).generation() > 0);
}

/// Whether something comes about within the minute that a kill may cost.
fn soon(mut has_happened: impl FnMut() -> bool) -> bool {
    (0..600).any(|_| {
        sleep(Duration::from_millis(100));
        has_happened()
    })
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_search_goes_on_from_its_file_or_from_a_spare_one() {
    let data = tempfile::tempdir().unwrap();
    let chosen = data.path().join("a.search");
    let start = |flags: &[&str]| {
        let mut casim = Command::new(env!("CARGO_BIN_EXE_casim"));
        casim.args("search --root a --soups 1000000000 --threads 1".split(' ')).args(flags);
        casim.env("XDG_DATA_HOME", data.path()).stdout(Stdio::null()).stderr(Stdio::piped());
        casim.spawn().unwrap()
    };
    let mut children = [start(&["--save", chosen.to_str().unwrap()]), start(&[])];
    let soups_in = |path: &Path| {
        let text = fs::read_to_string(path).ok()?;
        text.lines()
            .find_map(|it| it.strip_prefix("soups 0 ")?.parse().ok())
            .filter(|&it: &u64| it > 0)
    };
    let spare = || {
        let files = data.path().join("casimulator/searches").read_dir().ok()?.flatten();
        files.map(|it| it.path()).find(|it| it.extension().is_some_and(|it| it == "search"))
    };
    let are_kept = soon(|| soups_in(&chosen).and(spare().and_then(|it| soups_in(&it))).is_some());
    children.iter_mut().for_each(|child| child.kill().unwrap());
    let [_, said] = children.map(|child| child.wait_with_output().unwrap().stderr);
    assert!(
        are_kept && String::from_utf8_lossy(&said).contains(spare().unwrap().to_str().unwrap())
    );
    for path in [chosen, spare().unwrap()] {
        let soups = soups_in(&path).unwrap() + 3;
        let resumed = casim(&format!("search --resume {} --soups {soups}", path.display()));
        assert_eq!((resumed.code, soups_in(&path)), (Some(0), Some(soups)));
    }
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
