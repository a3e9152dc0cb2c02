//! What the workbench reads from the disk, and writes to it.

mod session_folder;

pub(crate) use casimulator_core::base::disk::save_with as write;
pub(crate) use session_folder::SessionFolder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use casimulator_core::base::disk::{Folder, disk};
use casimulator_core::base::error::printable;
use casimulator_core::base::{Error, Progress};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::search::Search;
use casimulator_core::formats::choice;
use casimulator_core::formats::data::{Input, Labels};
use casimulator_core::interface::{DataPart, Format, Language, Pattern};

use crate::SearchRun;

/// What a file that the user has chosen turns out to hold.
pub(crate) enum Found {
    Pattern(Box<Pattern>),
    /// The names of the patterns in a zip file or a list of ships.
    Several(Vec<String>),
    Search(SearchRun),
}

pub(crate) fn read(path: &Path, setup: &Setup, progress: &Progress) -> Result<Found, Error> {
    let found = match choice::members(path) {
        Some(members) => Ok(Found::Several(members)),
        None if Search::is_saved_in(path) => {
            Search::load(path, setup).map(SearchRun::new).map(Found::Search)
        }
        None => setup.load(path, progress).map(|pattern| Found::Pattern(pattern.into())),
    };
    found.map_err(shortened)
}

pub(crate) fn read_data(
    part: &DataPart,
    path: &Path,
    labels: Option<Labels>,
) -> Result<Input, Error> {
    let mut input = Input::load(part, path, labels).map_err(shortened)?;
    input.file = file_name(path);
    Ok(input)
}

pub(crate) fn read_text(path: &Path, language: &Language) -> Result<Arc<str>, Error> {
    language.read_file(path)
}

pub(crate) fn write_pattern(
    path: &Path,
    pattern: &Pattern,
    format: Format,
    progress: &Progress,
) -> Result<(), Error> {
    pattern.save_watched(path, format, progress)
}

pub(crate) fn exists(path: &Path) -> bool {
    disk().has(path)
}

/// The absolute path of a file, if a later launch can use it: JSON holds only valid Unicode, and a
/// pipe cannot be read again.
pub(crate) fn lasting_path(path: &Path) -> Option<PathBuf> {
    let lasts = |it: &PathBuf| it.to_str().is_some() && disk().has_file(it) && disk().keeps(it);
    disk().absolute(path).ok().filter(lasts)
}

/// The folder in which this user's documents are kept from one launch to the next.
pub fn users_session_folder() -> Option<PathBuf> {
    Some(disk().folder(Folder::LocalData)?.join("casimulator").join("session"))
}

/// Drops the folder from an error's file name, since the user has only just chosen it.
pub(crate) fn shortened(error: Error) -> Error {
    match error {
        Error::File { ref file, .. } => error.clone().in_place_of(&file_name(file.as_ref())),
        other => other,
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
