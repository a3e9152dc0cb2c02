//! Golly's older `.table`, `.tree` and `.colors` files, which become the sections of a rule file.

use std::path::Path;

use super::{Fault, quotation, text};
use crate::base::disk::disk;
use crate::base::limits;
use crate::interface::{FilesRead, Pattern, RuleText};

/// The extensions of the files that can hold a rule, in order of preference.
pub(crate) const ENDINGS: [&str; 3] = ["rule", "table", "tree"];

fn first_statement(text: &str) -> &str {
    text::statements(text).next().map_or("", |line| line.text)
}

/// The line to put above an old rule file to make it a section, or `None` for any other text.
fn missing_title(text: &str) -> Option<&'static str> {
    let first = first_statement(text);
    let starts = |keys: &[&str]| keys.iter().any(|key| text::after(first, key).is_some());
    match first.split([':', '=']).next().unwrap_or_default().trim() {
        "n_states" | "neighborhood" | "symmetries" if first.contains(':') => Some("@TABLE\n"),
        "num_states" | "num_neighbors" | "num_nodes" => Some("@TREE\n"),
        _ if starts(&["@TABLE", "@TREE"]) => Some("\n"),
        _ => None,
    }
}

pub(super) fn is_bare(text: &str) -> bool {
    missing_title(text).is_some()
}

pub(super) fn is_colours(text: &str) -> bool {
    let key = first_statement(text).split('=').next().unwrap_or_default().trim();
    matches!(key, "color" | "gradient")
}

/// An empty board under the rule, which is named after its file.
pub(super) fn read(text: &str, file: &str) -> Result<Pattern, Fault> {
    limits::check_rule_file(text).map_err(Fault::at(1))?;
    let stem = Path::new(file).file_stem().filter(|_| file.contains('.'));
    let rule = rule_text(&stem.map_or("Pasted".into(), |it| it.to_string_lossy()), text);
    let mut pattern = Pattern { rule: Some(rule.name.clone()), ..Pattern::blank() };
    pattern.rule_sources.embedded = Some(rule);
    Ok(pattern)
}

/// The rule in a pasted text, if the text holds nothing else.
pub fn standing_alone(text: &str) -> Option<RuleText> {
    let text = &quotation::unquoted(text.to_owned());
    let starts_a_rule = text::after(first_statement(text), "@RULE").is_some();
    let pattern =
        (starts_a_rule || is_bare(text)).then(|| Pattern::read("the pasted text", text.as_bytes()));
    pattern?.ok()?.rule_sources.embedded
}

/// The name with `_` in place of each character that a pattern's header could not hold.
pub(super) fn plain_name(name: &str) -> String {
    name.replace(|it: char| it.is_whitespace() || it.is_control() || "\":,;=$!#".contains(it), "_")
}

/// The text of a `.rule`, `.table` or `.tree` file, as that of a rule file.
pub(crate) fn rule_text(name: &str, text: &str) -> RuleText {
    let name = plain_name(name);
    match missing_title(text) {
        Some(title) => {
            RuleText { lines_before: -1, ..RuleText::of_rule_file(&name, &[title, text].concat()) }
        }
        None => RuleText::of_rule_file(&name, text),
    }
}

/// Adds a `.colors` file, which has lines such as `color=1 255 0 0` and `gradient=0 0 255 255 0 0`.
pub(super) fn add_colours(rule: &mut RuleText, colours: &str) {
    let numbers = text::lines(colours).filter(|it| !it.text.starts_with('#'));
    let lines: String =
        numbers.filter_map(|it| it.text.split_once('=')).flat_map(|it| [it.1, "\n"]).collect();
    rule.text = format!("{}\n@COLORS\n{lines}", rule.text).into();
}

pub(crate) fn add_colours_beside(rule: &mut RuleText, path: &Path, files_read: &FilesRead) {
    let beside = path.with_extension("colors");
    if disk().has_file(&beside)
        && let Ok(colours) = disk().open(&beside).and_then(text::read)
    {
        files_read.add(&beside);
        add_colours(rule, &colours);
    }
}
