//! The folders of `src` are layers, and imports only point down.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. Those in one row do not know each other.
const LAYERS: [&[&str]; 9] = [
    &["base"],
    &["automaton"],
    &["formats"],
    &["automata::life", "automata::garden", "automata::sand", "automata::model"],
    &["catalog"],
    &["study"],
    &["workbench"],
    &["options", "signals"],
    &["cli", "gui"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn layer_of(module: &str) -> Option<(usize, &'static str)> {
    let rows = LAYERS
        .iter()
        .enumerate()
        .flat_map(|(height, row)| row.iter().map(move |name| (height, *name)));
    let is_within = |name: &str| {
        module.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    rows.into_iter().find(|(_, name)| is_within(name))
}

/// What is wrong with the code of a module, such as `base::cells::tree`.
fn faults(module: &str, code: &str) -> Vec<String> {
    let Some((height, own)) = layer_of(module) else {
        return vec![format!("{module} is in no layer")];
    };
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let too_far_up = "super::".repeat(module.split("::").count() - own.split("::").count() + 1);
    let is_wrong = |line: &&str| {
        let points_up = line.split("crate::").skip(1).any(|path| match layer_of(path) {
            Some((other, name)) => name != own && other >= height,
            None => !(own == "catalog" && path.starts_with("automata::")),
        });
        let uses = |names: &[&str]| names.iter().any(|name| line.contains(name));
        points_up
            || line.contains(&too_far_up)
            || (own != "gui" && uses(&["egui::", "eframe::", "rfd::", "feature = \"gui\""]))
            || (height > 4 && uses(&["crate::automata"]))
    };
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.filter(is_wrong).map(|line| format!("{module}: {}", line.trim())).collect()
}

#[test]
fn imports_only_point_down() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in sources(&top) {
        let path = file.strip_prefix(&top).unwrap().with_extension("");
        let parts: Vec<_> =
            path.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        if !matches!(parts[..], ["lib"] | ["automata"] | ["bin", _]) && !parts.contains(&"tests") {
            found.extend(faults(&parts.join("::"), &fs::read_to_string(&file).unwrap()));
        }
    }
    assert_eq!(found, Vec::<String>::new());
}

#[test]
fn each_sort_of_wrong_import_is_noticed() {
    for (module, line) in [
        ("automaton::kind", "use crate::formats::text;"),
        ("gui::app", "use crate::cli::Failure;"),
        ("automata::sand", "use super::garden::Garden;"),
        ("study", "use crate::automata::life::kind;"),
        ("formats::rle", "use crate::{Error, Point};"),
        ("base::geometry", "#[cfg(feature = \"gui\")]"),
    ] {
        assert_eq!(faults(module, line).len(), 1, "{line}");
    }
}
