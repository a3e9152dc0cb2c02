//! The public API is a promise. `tests/api.txt` lists it: a line may be added, and never changed.
//!
//! The `unreachable_pub` lint makes `pub` mean public, and rustfmt gives the sources one layout.

use std::collections::BTreeSet;
use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use casimulator::garden::{Creature, Garden};
use casimulator::{
    Census, Error, Info, Kind, Opened, Parameter, Pattern, Picture, Registry, Setup, Stop,
};

/// The declarations of a file, each on one line with its depth of indentation.
fn declarations(code: &str) -> Vec<(usize, String)> {
    let (mut found, mut open) = (Vec::new(), None::<(usize, String)>);
    for line in
        code.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"))
    {
        let (depth, mut text) =
            open.take().unwrap_or((line.len() - line.trim_start().len(), String::new()));
        text = format!("{text} {}", line.trim());
        let is_function =
            [" fn ", " pub fn ", " pub const fn "].iter().any(|it| text.starts_with(it));
        let goes_on = (is_function && !text.ends_with('{')) || text.starts_with(" pub use ");
        if goes_on && !text.ends_with(';') {
            open = Some((depth, text));
        } else {
            let text =
                text.trim().replace("( ", "(").replace(", )", ")").replace("(mut self", "(self");
            found.push((depth, text));
        }
    }
    found
}

fn public_items(code: &str, items: &mut BTreeSet<String>) {
    let (mut owner, mut attributes) = (String::new(), Vec::new());
    for (depth, line) in declarations(code) {
        let text = line.trim_end_matches(['{', ',', ' ']);
        let text =
            text.split(" = ").next().filter(|_| text.starts_with("pub const")).unwrap_or(text);
        // Whether a struct's private fields have names is no part of the promise.
        let text = text
            .split_once('(')
            .filter(|it| it.0.starts_with("pub struct") && !it.1.starts_with("pub"))
            .map_or(text, |it| it.0);
        if let Some((_, names)) =
            text.strip_prefix("pub use ").and_then(|path| path.rsplit_once("::"))
        {
            let names = names
                .split(|it: char| !it.is_alphanumeric() && it != '_' && it != ' ')
                .map(str::trim);
            items
                .extend(names.filter(|name| !name.is_empty()).map(|name| format!("export {name}")));
        } else if depth == 0 && text.starts_with("#[") {
            attributes.push(text.to_owned());
        } else if depth == 0 {
            owner = text.to_owned();
            let marks = std::mem::take(&mut attributes);
            if text.starts_with("pub ") {
                items.insert(owner.clone());
                let marks = marks
                    .iter()
                    .filter(|mark| mark.starts_with("#[derive") || mark.contains("non_exhaustive"));
                let marks = marks.flat_map(|mark| {
                    mark.trim_matches(['#', '[', ']', ')'])
                        .trim_start_matches("derive(")
                        .split(", ")
                });
                items.extend(marks.map(|mark| format!("{owner} is {mark}")));
            }
        } else if depth == 4 && !text.starts_with(['#', '}']) {
            let is_open = owner.starts_with("pub enum") || owner.starts_with("pub trait");
            if is_open || text.starts_with("pub ") {
                items.insert(format!("{owner} has {text}"));
            }
        }
    }
}

fn collect(path: &Path, items: &mut BTreeSet<String>) {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().for_each(|entry| collect(&entry.path(), items)),
        Err(_) => public_items(&fs::read_to_string(path).expect("a source file"), items),
    }
}

#[test]
fn the_public_api_is_the_one_on_record() {
    let (top, mut actual) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeSet::new());
    collect(&top.join("src"), &mut actual);
    let recorded: BTreeSet<_> = include_str!("api.txt").lines().map(str::to_owned).collect();
    let list = |one: &BTreeSet<String>, other| {
        one.difference(other).cloned().collect::<Vec<_>>().join("\n")
    };
    assert!(
        actual == recorded,
        "Gone, which breaks programs:\n{}\nNew, for api.txt:\n{}\n",
        list(&recorded, &actual),
        list(&actual, &recorded)
    );
}

/// This one is checked by the compiler.
#[test]
fn the_types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn sent<T: Send>() {}
    shared::<(
        Setup,
        Pattern,
        Info,
        Parameter,
        Picture,
        Census,
        Error,
        Garden,
        Creature,
        Registry,
        Kind,
    )>();
    sent::<(Opened, Stop<'_>)>();
}
