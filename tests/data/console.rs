//! `--load`, `--save` and `--save-every`.

use std::fs;
use std::process::Command;

use super::FARM;
use crate::common::console::{Outcome, assert_fails};

const MAP: &str =
    "ncols 3\nnrows 2\nxllcorner 10.5\nyllcorner 20\ncellsize 5\nNODATA_value -9\n5 7 9\n4 -9 8\n";

pub(super) struct Folder(tempfile::TempDir);

impl Folder {
    pub(super) fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    pub(super) fn casim(&self, arguments: &str) -> Outcome {
        let mut casim = Command::new(env!("CARGO_BIN_EXE_casim"));
        let output = casim.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub(super) fn succeed(&self, arguments: &str) -> String {
        let outcome = self.casim(arguments);
        assert_eq!(outcome.code, Some(0), "{}", outcome.err);
        outcome.out
    }

    pub(super) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_map_goes_out_as_it_came_in_also_by_way_of_a_world() {
    let folder = Folder::with(&[("farm.model", FARM), ("map.asc", MAP)]);
    let first = folder
        .casim("run farm.model --load height=map.asc --steps 2 -o a.casim --save height=a.npy");
    assert!(first.out.contains("size: 3x2") && first.err.contains("map.asc: 1 cell had no data"));
    folder.succeed("run a.casim --save height=b.asc --save warmth=c.asc");
    assert_eq!(folder.read("b.asc"), MAP);
    assert_eq!(folder.read("c.asc"), MAP.replace("5 7 9\n4 -9 8", "10 14 18\n8 -2 16"));
    folder.succeed("run farm.model --load height=a.npy --save height=d.tsv");
    assert_eq!(folder.read("d.tsv"), "5\t7\t9\n4\tNaN\t8\n");
}

#[test]
fn saves_on_the_way_are_numbered_files_and_one_table() {
    let clock = "size 1\nnumber t\nt becomes t + 1\ncreature a start 1\n  has age = 0\n  age += 2";
    for counts in ["", " --csv counts.csv"] {
        let folder = Folder::with(&[("clock.model", clock)]);
        folder.succeed(&format!("run clock.model --steps 12 --save t=t.csv --save creatures=c.csv --save-every 5{counts}"));
        let grids = ["t-00.csv", "t-05.csv", "t-10.csv", "t.csv"].map(|it| folder.read(it));
        assert_eq!(grids, ["0\n", "5\n", "10\n", "12\n"]);
        let table = folder.read("c.csv");
        let ends =
            table.lines().map(|it| (it.split(',').next().unwrap(), it.rsplit(',').next().unwrap()));
        assert_eq!(
            Vec::from_iter(ends),
            [("generation", "age"), ("0", "0"), ("5", "10"), ("10", "20"), ("12", "24")]
        );
        let again = folder.casim("run clock.model --load creatures=c.csv --save creatures=d.csv");
        assert!(again.err.contains("only the last, 12") && folder.read("d.csv").ends_with(",24\n"));
    }
}

#[test]
fn a_wrong_option_is_refused_before_anything_is_written() {
    let folder = Folder::with(&[("farm.model", FARM), ("m-0.asc", MAP)]);
    for (options, code, message) in [
        ("--load height=m-0.asc --size 5", 1, "m-0.asc: the grid is 3x2, and the board is 5x5"),
        ("--load height=none.asc", 1, "none.asc: "),
        ("--load depth=m-0.asc", 2, "has no number \"depth\""),
        ("--load height=m-0.asc --load height=m-0.asc", 2, "names height twice"),
        ("--load height=m-0.asc --labels height=row", 2, "no --load gives that a CSV"),
        ("--load height=m-0.asc --rule life", 2, "takes no data"),
        ("--load height=m-0.asc --save warmth=m-0.asc", 2, "would overwrite m-0.asc"),
        ("--load height=m-0.asc --save warmth=m.asc --save-every 1", 2, "would overwrite m-0.asc"),
        ("--save creatures=a.npy", 2, "ends in .csv or .tsv"),
        ("--save height=a.csv --save warmth=a.csv", 2, "cannot both go to the same place"),
        ("--save height=a.csv --save-every 1 --steps 2^40", 2, "100,000 files"),
    ] {
        let mut outcome = folder.casim(&format!("run farm.model {options}"));
        outcome.err = outcome.err.lines().filter(|it| !it.starts_with("warning")).collect();
        assert_fails(outcome, code, message);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn a_row_that_starts_with_a_spreadsheets_error_is_no_comment() {
    let folder = Folder::with(&[("farm.model", FARM), ("a.csv", "# heights\n#DIV/0!,7\n4,6\n")]);
    let outcome = folder.casim("run farm.model --load height=a.csv");
    assert_fails(outcome, 1, "a.csv, line 2: \"#DIV/0!\" in column 1 is not a number");
}

#[test]
fn a_picture_that_runs_under_a_model_says_what_it_became() {
    let folder =
        Folder::with(&[("two.model", "size 4\nstate a\nstate b\nnumber h\nstart h = x / 3")]);
    folder.succeed("run two.model --save h=h.png");
    let warning = folder.casim("run h.png --rule two.model").err;
    assert!(warning.contains("became states 0 and 1") && warning.contains("--load"), "{warning}");
}
