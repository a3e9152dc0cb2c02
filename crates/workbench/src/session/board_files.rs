//! Turns a document into its entry and its files in the session, and those into a document again.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use casimulator_core::base::{Error, Progress};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::interface::{Format, Notes, Studies};

use super::manifest::{Manifest, Revision, SavedDocument};
use crate::document::Document;
use crate::document::history::Origin;
use crate::document::records::{LoadedStudies, StudiesToSave};
use crate::files::{self, Found, SessionFolder};
use crate::job::{Outcome, Task};
use crate::meter::{MemoryMeter, SharedSnapshot};
use crate::open::Loaded;
use crate::{Context, Framing, JobKind, Report};

/// What a file of the session is to hold.
pub(super) enum SessionFile {
    Board(BoardFile),
    /// The pins and the sweep have a file of their own, so that a step does not write them again.
    Studies(StudiesToSave),
}

pub(super) struct BoardFile {
    snapshot: SharedSnapshot,
    notes: Arc<Notes>,
    plot: StudiesToSave,
}

/// An autosave that has taken effect.
#[derive(Clone)]
pub(crate) struct Commit {
    pub(super) manifest: Manifest,
    /// The files that no try could write, and why.
    pub(super) refused: BTreeMap<String, Error>,
}

/// A document that has been read from the session: its board and RESET's, unless they were damaged.
pub(crate) struct Restored {
    saved: SavedDocument,
    now: Loaded,
    start: Option<Opened>,
    warnings: Vec<String>,
}

pub(super) fn entry_of(
    Document { board, source, history, player, records, display, .. }: &Document,
) -> SavedDocument {
    let shares = board.shares_used().iter().map(|it| (it.name.to_string(), it.value.to_string()));
    SavedDocument {
        kind: board.about.kind.id().to_string(),
        rule: Some(board.automaton.info().rule.clone()),
        file: board.revision.map(Revision::file_name),
        start: history.origin.as_ref().map(|origin| origin.revision.file_name()),
        studies: records.results_revision().map(Revision::name_for_studies),
        has_unsaved_studies: records.hold_unsaved_results(),
        title: source.file.clone(),
        from_file: board.about.from_file.clone(),
        seed: board.about.seed,
        shares: shares.collect(),
        is_unsaved: source.has_an_unsaved_board(),
        text: source.saved_text(board),
        player: player.choices,
        colours_by_age: display.colours_by_age,
        ..SavedDocument::default()
    }
}

/// Copies of the board, of its start and of its studies, where the files in `entry` are `wanted`.
pub(super) fn files_of(
    document: &Document,
    entry: &SavedDocument,
    wanted: impl Fn(&str) -> bool,
) -> Vec<(String, SessionFile)> {
    let Document { board, source, history, records, .. } = document;
    let name = |file: &Option<String>| file.clone().filter(|name| wanted(name));
    let now = name(&entry.file).map(|name| {
        // The copy is soon gone again, and must not push any undo step out of the budget.
        let snapshot = MemoryMeter::default().snapshot_of(&*board.automaton);
        let plot = StudiesToSave::plot_of(records, board.automaton.generation());
        (name, SessionFile::Board(BoardFile { snapshot, notes: source.notes.clone(), plot }))
    });
    let start = name(&entry.start).zip(history.origin.clone()).map(|(name, origin)| {
        let plot = StudiesToSave::default();
        (name, SessionFile::Board(BoardFile { snapshot: origin.board, notes: origin.notes, plot }))
    });
    let studies = name(&entry.studies).map(|name| {
        (name, SessionFile::Studies(StudiesToSave::default().with_results_of(records)))
    });
    [now, start, studies].into_iter().flatten().collect()
}

/// Replaces the `last` session with the `wanted` one, of which `files` are still to be written.
pub(super) fn autosave(
    folder: SessionFolder,
    last: Commit,
    mut wanted: Manifest,
    files: BTreeMap<String, SessionFile>,
) -> Task {
    Task::new(JobKind::Autosave, move |progress| {
        let mut refused = last.refused;
        refused.retain(|name, _| wanted.files().any(|file| file == name));
        let manifest = folder.commit(|| {
            for (name, file) in files {
                refused
                    .extend(file.write(&folder.path.join(&name), progress)?.map(|why| (name, why)));
            }
            // A board that is too large stays as last saved, and does not hold up the others.
            for document in &mut wanted.documents {
                document.studies.take_if(|file| refused.contains_key(file));
                if document.files().any(|file| refused.contains_key(file)) {
                    let before =
                        last.manifest.documents.iter().find(|it| it.id == document.id).cloned();
                    *document = before.unwrap_or(SavedDocument {
                        file: None,
                        start: None,
                        ..document.clone()
                    });
                }
            }
            Ok(wanted)
        })?;
        Ok(Outcome::Autosaved(Commit { manifest, refused }.into()))
    })
}

impl SessionFile {
    /// Writes the file. `Some` holds the reason why it is too large for any try to succeed.
    fn write(self, path: &Path, progress: &Progress) -> Result<Option<Error>, Error> {
        match self {
            Self::Board(board) => board.write(path, progress),
            Self::Studies(studies) => match studies.encoded() {
                Ok(bytes) => files::write(path, |out| out.write_all(&bytes.unwrap_or_default()))
                    .map(|()| None),
                Err(refusal) => Ok(Some(refusal)),
            },
        }
    }
}

impl BoardFile {
    fn write(self, path: &Path, progress: &Progress) -> Result<Option<Error>, Error> {
        let mut pattern = match self.snapshot.resume().and_then(|board| board.to_pattern()) {
            Ok(pattern) => pattern,
            Err(error) => return Ok(Some(error)),
        };
        pattern.notes = Notes::clone(&self.notes);
        pattern.studies = self.plot.encoded().ok().flatten().map(Studies::Whole);
        let mut refusal = None;
        let saved = files::write(path, |out| {
            pattern.write_watched(out, Format::World, progress).inspect_err(|error| {
                refusal = (error.kind() == io::ErrorKind::FileTooLarge)
                    .then(|| Error::Limit(error.to_string()));
            })
        });
        if refusal.is_some() { Ok(refusal) } else { saved.map(|()| None) }
    }
}

/// The job that reads a document. It fails if a file is whole and yet cannot be opened now.
pub(super) fn restore(folder: SessionFolder, saved: SavedDocument, setup: Setup) -> Task {
    Task::new(JobKind::Restore, move |progress| {
        let unknown = || Error::Invalid("this program lacks its automaton".into());
        let (kind, mut warnings) =
            (setup.registry.get(&saved.kind).ok_or_else(unknown)?, Vec::new());
        let mut open_unless_damaged = |file: &Option<String>| match file {
            None => Ok::<_, Error>(None),
            Some(file) => open(&folder.path.join(file), &saved.kind, &setup, progress)
                .map(Some)
                .or_else(|error| {
                    warnings.push(folder.set_aside_if_damaged(file, &error).ok_or(error)?);
                    Ok(None)
                }),
        };
        let (mut start, now) =
            (open_unless_damaged(&saved.start)?, open_unless_damaged(&saved.file)?);
        // Without the board, its start is the best that is left.
        let now = match now.or_else(|| start.take()) {
            Some((opened, studies)) => Loaded {
                studies,
                framing: if saved.title.is_some() { Framing::of(&opened) } else { Framing::Fill },
                file: saved.title.clone().filter(|_| start.is_some()),
                from_file: saved.from_file.clone(),
                ..Loaded::new("", opened)
            },
            None => Loaded::first_of(kind, &setup)?,
        };
        let mut now = Loaded { draft: saved.text.draft.clone(), runs: false, ..now };
        if let Some(file) = &saved.studies {
            match folder.read_studies(file, |bytes| LoadedStudies::decoded(bytes, &setup)) {
                Ok(results) => now.studies = now.studies.with_results_of(results),
                Err(warning) => now.opened.warnings.push(warning),
            }
        }
        let start = start.map(|(opened, _)| opened);
        Ok(Outcome::Restored(Restored { saved, now, start, warnings }.into()))
    })
}

fn open(
    path: &Path,
    kind: &str,
    setup: &Setup,
    progress: &Progress,
) -> Result<(Opened, LoadedStudies), Error> {
    let refusal =
        || Error::in_file(&files::file_name(path), None, "it is no board of this automaton");
    let Found::Pattern(mut pattern) = files::read(path, setup, progress)? else {
        return Err(refusal());
    };
    pattern.source.file = files::file_name(path);
    let mut opened =
        Some(setup.open(&pattern)?).filter(|it| it.kind.id() == kind).ok_or_else(refusal)?;
    // The user saw these warnings when the board was first opened.
    opened.warnings.clear();
    let plot = LoadedStudies::of_a_world(&pattern, &mut opened, setup);
    Ok((opened, plot))
}

impl Restored {
    pub(super) fn into_document(self, context: &mut Context) -> Document {
        let Self { saved, now, start, warnings } = self;
        let mut document = Document::new(now, context);
        let Document { id, board, source, history, player, records, display, .. } = &mut document;
        (*id, player.choices, display.colours_by_age) =
            (saved.id, saved.player, saved.colours_by_age);
        history.origin = start.zip(saved.start).map(|(start, file)| Origin {
            board: context.meter.snapshot_of(&*start.automaton),
            notes: start.notes.into(),
            revision: Revision::of_file(&file),
        });
        if let Some(file) = saved.file.filter(|_| warnings.is_empty()) {
            (board.revision, board.about.seed) = (Some(Revision::of_file(&file)), saved.seed);
        }
        for share in &mut board.about.shares {
            let used = saved.shares.iter().find(|(name, _)| *name == share.name);
            if let Some(value) = used.and_then(|(_, text)| share.parse(text).ok()) {
                share.value = value;
            }
        }
        if let Some(file) = &saved.studies {
            records.adopt_revision(Revision::of_file(file), saved.has_unsaved_studies);
        }
        source.restore_text(saved.text);
        if saved.is_unsaved {
            source.note_work();
        }
        context.reports.extend(warnings.into_iter().map(Report::Warning));
        document
    }
}
