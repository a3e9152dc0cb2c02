//! The user's own folders, and the stamps that they have kept.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use super::{Entry, Source, thumbnail_of};
use crate::gui::platform;
use casimulator_core::base::disk::{self, disk};
use casimulator_core::base::{Error, Progress, slices};
use casimulator_core::catalog::Setup;
use casimulator_core::formats::choice;
use casimulator_core::interface::{Format, Pattern, Picture};

/// The most files that are listed for one folder, including the folders inside it.
const MOST_FILES: usize = 3000;
const DEEPEST: usize = 4;
/// A larger file is listed by its name, and not read.
const LARGEST_READ: u64 = 4 << 20;

pub(in crate::gui) fn stamps_folder() -> Option<PathBuf> {
    disk().own_folder("stamps")
}

/// Writes RLE into the folder, under a name that replaces no other stamp.
pub(in crate::gui) fn keep_stamp(folder: &Path, name: &str, cells: &str) -> Result<(), Error> {
    let mut pattern = Pattern::read("the selection", cells.as_bytes())?;
    pattern.notes.name =
        Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Stamp").into();
    disk().make_folder(folder).map_err(|error| Error::io(&folder.to_string_lossy(), &error))?;
    let stem: String = pattern
        .notes
        .name
        .chars()
        .map(|it| if it.is_alphanumeric() { it } else { '-' })
        .take(40)
        .collect();
    let mut paths = (1..).map(|nth| folder.join(format!("{stem}-{nth}.rle")));
    paths.find(|path| !disk().has(path)).map_or(Ok(()), |path| pattern.save(path, Format::Rle))
}

/// Reads the patterns on these shelves in the background, until the receiver is dropped.
pub(in crate::gui) fn scan(
    shelves: Vec<(String, PathBuf)>,
    setup: Setup,
    wake: impl Fn() + Send + 'static,
) -> Receiver<(Entry, Option<Picture>)> {
    let (sender, receiver) = mpsc::channel();
    let work = async move || {
        for (shelf, folder) in shelves {
            let mut files = Vec::new();
            list(&folder, DEEPEST, &mut files);
            for path in files {
                if read(&shelf, path, &setup).await.is_some_and(|card| sender.send(card).is_err()) {
                    return;
                }
                wake();
                slices::pause().await;
            }
        }
        drop(sender);
        wake();
    };
    platform::in_background("library", work);
    receiver
}

/// A catalogue is listed like a folder of its creatures.
fn list(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    if choice::is_a_catalogue(folder) {
        let members = choice::members(folder).into_iter().flatten();
        return files.extend(members.take(MOST_FILES - files.len()).map(|it| folder.join(it)));
    }
    let mut paths = disk().list(folder).unwrap_or_default();
    paths
        .retain(|it| it.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    for path in paths {
        match disk().has_folder(&path) {
            _ if files.len() == MOST_FILES => return,
            false if choice::is_a_catalogue(&path) => list(&path, depth, files),
            true if depth > 0 => list(&path, depth - 1, files),
            _ => files.extend(disk().has_file(&path).then_some(path)),
        }
    }
}

/// Reads a file's entry and thumbnail, or gives `None` if the file holds no pattern.
async fn read(shelf: &str, path: PathBuf, setup: &Setup) -> Option<(Entry, Option<Picture>)> {
    let pattern = match disk().entry(&path) {
        Ok(disk::Entry::File(size)) if size > LARGEST_READ => {
            Format::for_path(&path).ok().map(|_| None)?
        }
        _ => Some(setup.load(&path, &Progress::default()).ok()?),
    };
    // A text has to run for its picture, so that waits until its card is seen.
    let thumbnail = match &pattern {
        Some(pattern) if !pattern.is_a_text() => thumbnail_of(pattern, setup).await,
        _ => None,
    };
    let mut notes = pattern.as_ref().map(|pattern| pattern.notes.clone()).unwrap_or_default();
    if notes.name.is_empty() {
        notes.name = path.file_name()?.to_string_lossy().into();
    }
    Some((
        Entry::new(shelf, notes, pattern.as_ref(), Source::File(path), &setup.registry),
        thumbnail,
    ))
}
