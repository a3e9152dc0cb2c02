//! The jobs that write a session's boards and read them back.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, set_aside};
use super::manifest::{Manifest, SavedBoard};
use crate::automaton::{Format, KindId, Notes, Snapshot};
use crate::base::{Error, Progress};
use crate::catalog::{Opened, Setup};
use crate::formats;
use crate::formats::save_with;
use crate::workbench::JobKind;
use crate::workbench::job::{Outcome, Task};
use crate::workbench::load::{file_name, shortened};

pub(in crate::workbench) struct BoardFile {
    pub(in crate::workbench) snapshot: Box<dyn Snapshot>,
    pub(in crate::workbench) notes: Arc<Notes>,
}

/// An autosave that has taken effect.
#[derive(Clone)]
pub(in crate::workbench) struct Commit {
    pub(super) manifest: Manifest,
    /// The files that no try could write, and why.
    pub(super) refused: BTreeMap<String, Error>,
}

/// A board and its start, as far as they were not damaged.
pub(in crate::workbench) struct Restored {
    pub(in crate::workbench) now: Option<Opened>,
    pub(in crate::workbench) start: Option<Opened>,
    pub(in crate::workbench) warnings: Vec<String>,
}

/// Replaces the `last` session with the `wanted` one, of which `files` are still to be written.
pub(super) fn autosave(
    folder: Folder,
    last: Commit,
    mut wanted: Manifest,
    files: BTreeMap<String, BoardFile>,
) -> Task {
    Task::new(JobKind::Autosave, move |progress| {
        let mut refused = last.refused;
        refused.retain(|name, _| wanted.files().any(|file| file == name));
        let manifest =
            folder.commit(|| {
                for (name, board) in files {
                    refused.extend(
                        board.write(&folder.path.join(&name), progress)?.map(|why| (name, why)),
                    );
                }
                // A board that is too large stays as it was last saved, and does not hold up the others.
                for document in &mut wanted.documents {
                    let before = last.manifest.documents.iter().find(|it| it.id == document.id);
                    let is_refused = |_: &String, board: &mut SavedBoard| {
                        board.files().any(|file| refused.contains_key(file))
                    };
                    let rules: Vec<_> =
                        document.boards.extract_if(.., is_refused).map(|(rule, _)| rule).collect();
                    document.boards.extend(rules.into_iter().filter_map(|rule| {
                        Some((rule.clone(), before?.boards.get(&rule)?.clone()))
                    }));
                }
                Ok(wanted)
            })?;
        Ok(Outcome::Autosaved(Commit { manifest, refused }.into()))
    })
}

impl BoardFile {
    /// Returns the reason, if the board is too large for any try to succeed.
    fn write(self, path: &Path, progress: &Progress) -> Result<Option<Error>, Error> {
        let mut pattern = match self.snapshot.resume().and_then(|board| board.to_pattern()) {
            Ok(pattern) => pattern,
            Err(error) => return Ok(Some(error)),
        };
        pattern.notes = Notes::clone(&self.notes);
        let mut refusal = None;
        let saved = save_with(path, |out| {
            pattern.write_watched(out, Format::World, progress).inspect_err(|error| {
                refusal = (error.kind() == io::ErrorKind::FileTooLarge)
                    .then(|| Error::Limit(error.to_string()));
            })
        });
        if refusal.is_some() { Ok(refusal) } else { saved.map(|()| None) }
    }
}

/// It fails if a file is whole, and yet cannot be opened now.
pub(in crate::workbench) fn restore(
    folder: PathBuf,
    saved: SavedBoard,
    kind: KindId,
    setup: Setup,
) -> Task {
    Task::new(JobKind::Restore, move |progress| {
        let mut warnings = Vec::new();
        let mut open_unless_damaged = |file: &str| {
            let path = folder.join(file);
            match open(&path, kind, &setup, progress) {
                Ok(opened) => Ok(Some(opened)),
                Err(error)
                    if matches!(path.try_exists(), Ok(false)) || formats::is_damaged(&path) =>
                {
                    warnings.push(set_aside(&path, &error));
                    Ok(None)
                }
                Err(error) => Err(error),
            }
        };
        let start = saved.start.as_deref().map(&mut open_unless_damaged).transpose()?.flatten();
        let restored = match open_unless_damaged(&saved.file)? {
            Some(now) => Restored { now: Some(now), start, warnings },
            // The start is then the best that is left of the board.
            None => Restored { now: start, start: None, warnings },
        };
        Ok(Outcome::Restored(restored.into()))
    })
}

fn open(path: &Path, kind: KindId, setup: &Setup, progress: &Progress) -> Result<Opened, Error> {
    let mut pattern = setup.load(path, progress).map_err(shortened)?;
    pattern.source.file = file_name(path);
    let opened = Some(setup.open(&pattern)?).filter(|opened| opened.kind.id() == kind);
    opened.ok_or_else(|| Error::in_file(&file_name(path), None, "it is of another automaton"))
}
