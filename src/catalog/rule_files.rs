//! Where rule files and models are looked for. The name in a file's header is never a path.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::automaton::{RuleFinder, RuleSources, RuleText};
use crate::base::error::quoted;
use crate::base::{Error, limits};
use crate::formats::{model, text};

impl RuleFinder for RuleSources {
    fn own(&self, name: &str) -> Result<Option<RuleText>, Error> {
        match self.embedded.as_ref().filter(|embedded| embedded.name.eq_ignore_ascii_case(name)) {
            Some(embedded) => Ok(Some(embedded.clone())),
            None if self.built_in.as_deref() == Some(name) => Ok(None),
            None => search(self.folders.iter().cloned().chain(user_folder()), name),
        }
    }

    fn installed(&self, name: &str) -> Result<Option<RuleText>, Error> {
        let personal = [
            dirs::home_dir().map(|home| home.join(".golly")),
            dirs::data_dir().map(|data| data.join("Golly")),
        ];
        let shared = [
            "/usr/share/golly",
            "/usr/local/share/golly",
            "/Applications/Golly",
            r"C:\Program Files\Golly",
        ]
        .map(PathBuf::from);
        let folders =
            personal.into_iter().flatten().chain(shared).filter(|folder| folder.is_absolute());
        search(folders.map(|folder| folder.join("Rules")), name)
    }

    fn missing(&self, name: &str) -> Option<Error> {
        if model::is_a_models_name(name) {
            return Some(Error::Invalid(format!(
                "there is no model {}: its file was not found",
                quoted(name)
            )));
        }
        let or_there =
            user_folder().map(|folder| format!(" or in {}", folder.display())).unwrap_or_default();
        is_a_name(name).then(|| Error::Invalid(format!("the rule {} is not built in, and needs {name}.rule; put it beside the pattern{or_there}", quoted(name))))
    }
}

fn user_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("casimulator").join("rules"))
}

pub(super) fn is_a_name(name: &str) -> bool {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_+.".contains(symbol);
    (1..=240).contains(&name.len()) && !name.starts_with('.') && name.chars().all(is_plain)
}

fn search(
    folders: impl Iterator<Item = PathBuf> + Clone,
    name: &str,
) -> Result<Option<RuleText>, Error> {
    let in_any = |file_name: &str| folders.clone().find_map(|folder| in_folder(&folder, file_name));
    let as_a_model = || model::is_a_models_name(name).then(|| in_any(name)).flatten();
    let found = is_a_name(name).then(|| in_any(&format!("{name}.rule")).or_else(as_a_model));
    found.flatten().map(|path| read(&path)).transpose()
}

/// The exact name if there is one, and else the name in another letter case.
fn in_folder(folder: &Path, file_name: &str) -> Option<PathBuf> {
    Some(folder.join(file_name)).filter(|path| path.is_file()).or_else(|| {
        let entries = fs::read_dir(folder)
            .ok()?
            .flatten()
            .filter(|entry| entry.file_name().eq_ignore_ascii_case(file_name));
        entries.map(|entry| entry.path()).filter(|path| path.is_file()).min()
    })
}

pub(crate) fn read(path: &Path) -> Result<RuleText, Error> {
    let file = path.display().to_string();
    let text = File::open(path).and_then(text::read).map_err(|error| Error::io(&file, &error))?;
    if model::is_a_models_name(path) {
        model::check_length(&text).map_err(|error| Error::in_file(&file, None, error))?;
        return Ok(model::rule_text(&text, &file));
    }
    limits::check_rule_file(&text).map_err(|error| Error::in_file(&file, None, error))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(RuleText { file, ..RuleText::of_rule_file(&name, &text) })
}
