//! What the compiler cannot check of the layers: the order of the modules within a crate.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::project;

/// Each folder, and what its code must not name.
const WALLS: [(&str, &[&str]); 14] = [
    (
        "crates/core/src/base",
        &["::interface", "::formats", "::automata", "::catalog", "::experiments"],
    ),
    ("crates/core/src/interface", &["::formats", "::automata", "::catalog", "::experiments"]),
    ("crates/core/src/formats", &["::automata", "::catalog", "::experiments"]),
    ("crates/core/src/automata", &["::catalog", "::experiments"]),
    ("crates/core/src/automata/life", &["::garden", "::sand", "automata::model"]),
    ("crates/core/src/automata/garden", &["::life", "::sand", "automata::model"]),
    ("crates/core/src/automata/sand", &["::life", "::garden", "automata::model"]),
    ("crates/core/src/automata/model", &["automata::life", "::garden", "::sand"]),
    ("crates/core/src/automata/script", &["::life", "::garden", "::sand", "automata::model"]),
    ("crates/core/src/catalog", &["::experiments"]),
    ("crates/core/src/experiments", &["::automata"]),
    ("crates/workbench/src", &["::automata", "fs::", ".exists()", ".is_file()"]),
    ("src/cli", &["::automata", "crate::gui", "egui"]),
    ("src/gui", &["::automata", "crate::cli"]),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.ends_with("tests") || path.ends_with("tests.rs") => Vec::new(),
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn imports_only_point_down() {
    for (folder, forbidden) in WALLS {
        for file in sources(&project(folder)) {
            let code = fs::read_to_string(&file).unwrap();
            let lines = code.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            for line in lines.filter(|line| !line.trim_start().starts_with("//")) {
                assert!(
                    !forbidden.iter().any(|it| line.contains(it)),
                    "{}: {line}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn only_the_seam_knows_the_platform() {
    let all =
        ["src/gui", "crates/core/src", "crates/workbench/src"].map(|it| sources(&project(it)));
    for file in all.concat().into_iter().filter(|it| !it.starts_with(project("src/gui/platform"))) {
        let code = fs::read_to_string(&file).unwrap();
        let signs = ["target_family", "web_sys", "rfd::", "std::time::Instant"];
        assert!(!signs.iter().any(|it| code.contains(it)), "{}", file.display());
    }
}
