//! Where rule files and models are looked for. The name in a file's header is never a path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::disk::disk;
use crate::base::error::quoted;
use crate::base::{Error, limits};
use crate::formats::{materials, model, old_rules, text};
use crate::interface::{FilesRead, Language, RuleFinder, RuleSources, RuleText, TextFormat};

impl RuleFinder for RuleSources {
    fn own(&self, name: &str) -> Result<Option<RuleText>, Error> {
        match self.embedded(name) {
            Some(embedded) => Ok(Some(embedded)),
            None if self.built_in.as_deref() == Some(name) => Ok(None),
            None => self.search(self.own_folders(), name),
        }
    }

    fn embedded(&self, name: &str) -> Option<RuleText> {
        self.embedded.clone().filter(|embedded| embedded.name.eq_ignore_ascii_case(name))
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
        self.search(folders.map(|folder| folder.join("Rules")), name)
    }

    fn missing(&self, name: &str) -> Option<Error> {
        if model::is_a_models_name(name) {
            return Some(Error::Invalid(format!(
                "there is no model {}: its file was not found",
                quoted(name)
            )));
        }
        let or_there = user_folder()
            .filter(|it| disk().keeps(it))
            .map(|folder| format!(" or in {}", folder.display()))
            .unwrap_or_default();
        is_a_name(name).then(|| Error::Invalid(format!("the rule {} is not built in, and needs {name}.rule; put it beside the pattern{or_there}", quoted(name))))
    }
}

fn user_folder() -> Option<PathBuf> {
    disk().own_folder("rules")
}

pub(super) fn is_a_name(name: &str) -> bool {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_+.".contains(symbol);
    (1..=240).contains(&name.len()) && !name.starts_with('.') && name.chars().all(is_plain)
}

impl RuleSources {
    fn own_folders(&self) -> impl Iterator<Item = PathBuf> + Clone {
        self.folders.iter().cloned().chain(user_folder())
    }

    /// The name and the path of each rule file in the chosen folders and the user's rules folder.
    pub fn own_rule_files(&self) -> Vec<(String, PathBuf)> {
        let named = |path: PathBuf| {
            let ending = path.extension()?.to_str()?.to_ascii_lowercase();
            let name = path.file_stem()?.to_str().filter(|name| is_a_name(name))?.to_owned();
            (old_rules::ENDINGS.contains(&&*ending) && disk().has_file(&path))
                .then_some((name, path))
        };
        let entries = self.own_folders().flat_map(|it| disk().list(&it)).flatten();
        let mut files: Vec<_> = entries.filter_map(named).collect();
        files.sort();
        files
    }

    fn search(
        &self,
        folders: impl Iterator<Item = PathBuf> + Clone,
        name: &str,
    ) -> Result<Option<RuleText>, Error> {
        let in_any = |file: &str| folders.clone().find_map(|folder| in_folder(&folder, file));
        let as_a_model = || model::is_a_models_name(name).then(|| in_any(name)).flatten();
        let as_a_rule = || old_rules::ENDINGS.iter().find_map(|it| in_any(&format!("{name}.{it}")));
        let found = is_a_name(name).then(|| as_a_rule().or_else(as_a_model));
        found.flatten().map(|path| read(&path, &self.files_read)).transpose()
    }
}

/// Finds a file by its exact name, or else by its name in another letter case.
fn in_folder(folder: &Path, file_name: &str) -> Option<PathBuf> {
    Some(folder.join(file_name)).filter(|path| disk().has_file(path)).or_else(|| {
        let is_named =
            |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(file_name));
        disk().list(folder).ok()?.into_iter().filter(|it| is_named(it) && disk().has_file(it)).min()
    })
}

impl Language {
    /// Reads a file in this language.
    pub fn read_file(&self, path: &Path) -> Result<Arc<str>, Error> {
        Ok(match self.format {
            TextFormat::Model => short_text(path, model::check_length)?.into(),
            TextFormat::Materials => short_text(path, materials::check_length)?.into(),
            TextFormat::RuleFile => read(path, &FilesRead::default())?.text,
        })
    }
}

fn text_of(path: &Path) -> Result<String, Error> {
    let text = disk().open(path).and_then(text::read);
    text.map_err(|error| Error::io(&path.display().to_string(), &error))
}

fn short_text(path: &Path, check: fn(&str) -> Result<(), &'static str>) -> Result<String, Error> {
    let text = text_of(path)?;
    check(&text).map_err(|it| Error::in_file(&path.display().to_string(), None, it))?;
    Ok(text)
}

pub(crate) fn read(path: &Path, files_read: &FilesRead) -> Result<RuleText, Error> {
    files_read.add(path);
    let file = path.display().to_string();
    if model::is_a_models_name(path) {
        return Ok(model::rule_text(&short_text(path, model::check_length)?, &file));
    } else if materials::is_their_name(path) {
        return Ok(materials::rule_text(&short_text(path, materials::check_length)?, &file));
    }
    let text = text_of(path)?;
    limits::check_rule_file(&text).map_err(|error| Error::in_file(&file, None, error))?;
    let mut rule =
        old_rules::rule_text(&path.file_stem().unwrap_or_default().to_string_lossy(), &text);
    if rule.is_of_an_old_file() {
        old_rules::add_colours_beside(&mut rule, path, files_read);
    }
    Ok(RuleText { file, ..rule })
}
