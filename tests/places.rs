//! `casim` destroys no file by accident, whatever name or link leads to it.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const TABLE: &str = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";

fn folder_of_inputs() -> std::io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("rules"))?;
    for (name, text) in [
        ("a.rle", "x = 3, y = 3\nbo$2bo$3o!"),
        ("two.rle", "x = 1, y = 1\no!\nx = 2, y = 1\n2o!"),
        ("grow.rle", "x = 1, y = 1, rule = Grow\no!"),
        ("Grow.table", TABLE),
        ("Grow.colors", "color=1 9 9 9\n"),
        ("rules/Far.table", TABLE),
        ("own.model", "size 9\nstate off\nstate lit start 3\n"),
        ("old.csv", "old"),
        ("locked.rle", "o!"),
    ] {
        fs::write(at(name), text)?;
    }
    let mut zip = zip::ZipWriter::new(fs::File::create(at("a.zip"))?);
    zip.start_file("in.rle", zip::write::SimpleFileOptions::default())?;
    zip.write_all(b"3o!")?;
    zip.finish()?;
    fs::set_permissions(at("locked.rle"), fs::Permissions::from_mode(0o444))?;
    fs::hard_link(at("a.rle"), at("hard.rle"))?;
    fs::hard_link(at("old.csv"), at("twin.csv"))?;
    for (link, target) in [("soft.rle", "a.rle"), ("here", "."), ("ahead.rle", "new.rle")] {
        symlink(target, at(link))?;
    }
    Ok(folder)
}

/// Runs in a shell, for its redirections.
fn casim_in(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let script = format!("exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_casim")]).current_dir(folder);
    let output = shell.output().expect("a shell");
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

fn contents(folder: &Path) -> BTreeMap<std::path::PathBuf, Option<Vec<u8>>> {
    let entries = [folder, &folder.join("rules")].map(|it| it.read_dir().expect("a folder"));
    entries
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| (it.path(), fs::read(it.path()).ok()))
        .collect()
}

#[test]
fn an_output_that_would_destroy_something_is_refused_and_nothing_changes() {
    let folder = folder_of_inputs().unwrap();
    casim_in(folder.path(), "search --root a --soups 2 --save a.search");
    let before = contents(folder.path());
    let sweep = "sweep --repeats 1 --steps 1";
    for (arguments, code, message) in [
        ("run --rule own.model --csv own.model", 2, "--csv would overwrite own.model"),
        ("run own.model -o own.model --format rle", 2, "would overwrite"),
        ("run a.rle --csv a.rle", 2, "would overwrite"),
        ("run a.rle -o a.rle --format cells", 2, "would overwrite"),
        ("run two.rle -o two.rle", 2, "would overwrite"),
        ("run a.rle -o ./a.rle", 2, "would overwrite"),
        ("run a.rle -o here/rules/../a.rle", 2, "would overwrite"),
        ("run a.rle -o soft.rle", 2, "would overwrite"),
        ("run soft.rle --csv hard.rle", 2, "would overwrite"),
        ("run - --csv hard.rle <a.rle", 2, "would overwrite standard input"),
        ("run a.rle --csv - >>a.rle", 2, "would overwrite"),
        ("run a.zip/in.rle --csv a.zip", 2, "would overwrite"),
        ("run a.zip -o a.zip --format rle", 2, "would overwrite"),
        ("run grow.rle --csv Grow.table", 2, "would overwrite"),
        ("run grow.rle --csv Grow.colors", 2, "would overwrite"),
        ("run Grow.table --csv Grow.colors", 2, "would overwrite"),
        ("run --rule Far --rule-dir rules --csv rules/Far.table", 2, "would overwrite"),
        (&format!("{sweep} --rule own.model --summary own.model"), 2, "would overwrite"),
        (
            &format!("{sweep} grow.rle --vary rule=life,Grow --series Grow.table"),
            2,
            "would overwrite",
        ),
        ("search --resume a.search --soups 2 --csv here/a.search", 2, "would overwrite"),
        ("run a.rle -o ahead.rle --csv here/new.rle", 2, "the same place"),
        (&format!("{sweep} --csv old.csv --summary twin.csv"), 2, "the same place"),
        (&format!("{sweep} --summary old.csv >>twin.csv"), 2, "the same place"),
        ("search --soups 1 --save ahead.rle --csv new.rle", 2, "the same place"),
        ("run a.rle -o locked.rle --csv old.csv", 1, "locked.rle: the file is read-only"),
        ("run a.rle --csv locked.rle", 1, "locked.rle: the file is read-only"),
        (&format!("{sweep} --csv old.csv --series absent/a.csv"), 1, "there is no such folder"),
    ] {
        let (found, said) = casim_in(folder.path(), arguments);
        assert!(found == Some(code) && said.contains(message), "{arguments}: {found:?}, {said}");
        assert!(contents(folder.path()) == before, "{arguments}");
    }
}

#[test]
fn a_file_that_is_named_twice_alike_goes_on_in_place_and_a_link_leads_to_a_new_file() {
    let folder = folder_of_inputs().unwrap();
    for arguments in ["run a.rle --steps 4 -o a.rle", "run a.rle --steps 4 -o ahead.rle"] {
        assert_eq!(casim_in(folder.path(), arguments), (Some(0), String::new()));
    }
    let saved = fs::read_to_string(folder.path().join("new.rle")).unwrap();
    assert!(saved.contains("Gen=8") && folder.path().join("ahead.rle").is_symlink(), "{saved}");
}
