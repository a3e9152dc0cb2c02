//! The session folder. New boards go into new files, and then the manifest is replaced, so a
//! session changes as a whole or not at all.
//!
//! Each running copy of the program has a manifest of its own. The next launch takes in those
//! whose copies have ended.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use casimulator_core::base::Error;
use casimulator_core::base::disk::{DRAFT_PREFIX, Lock, disk, save_with};
use casimulator_core::formats::{self, text};
use casimulator_core::interface::Studies;

use crate::session::{Manifest, Revision, VERSION, Version1, Version2};

const MOST_COPIES: u32 = 64;
/// The lock file that is held while files are added or removed.
const WRITE_LOCK: &str = "write.lock";

#[derive(Clone, Debug)]
pub(crate) struct SessionFolder {
    pub(crate) path: PathBuf,
    /// Which of the running copies this is, from 1.
    copy: u32,
    /// The lock that marks this copy as running.
    _claim: Arc<Lock>,
}

fn manifest_name(copy: u32) -> String {
    if copy == 1 { "session.json".into() } else { format!("session-{copy}.json") }
}

fn try_to_claim(folder: &Path, copy: u32) -> Option<Lock> {
    disk().try_lock(&folder.join(format!("copy-{copy}.lock")))
}

impl SessionFolder {
    /// Takes the first manifest that no running copy has.
    pub(crate) fn claim(path: PathBuf) -> Result<Self, Error> {
        // A folder that cannot be made is reported at the first save.
        let _ = disk().make_folder(&path);
        Self::claim_among(1..=MOST_COPIES, &path)
    }

    /// Takes a manifest that does not exist yet.
    pub(crate) fn claim_anew(&self) -> Result<Self, Error> {
        let is_unused = |&copy: &u32| !disk().has(&self.path.join(manifest_name(copy)));
        Self::claim_among((1..=MOST_COPIES).filter(is_unused), &self.path)
    }

    fn claim_among(mut copies: impl Iterator<Item = u32>, path: &Path) -> Result<Self, Error> {
        let (copy, lock) =
            copies.find_map(|copy| Some((copy, try_to_claim(path, copy)?))).ok_or_else(|| {
                Error::Limit(format!("{MOST_COPIES} copies of casimulator are running"))
            })?;
        Ok(Self { path: path.into(), copy, _claim: lock.into() })
    }

    /// Reads this copy's session. An error means that a session exists and must be left alone.
    pub(crate) fn read(&self, warnings: &mut Vec<String>) -> Result<Manifest, Error> {
        let name = manifest_name(self.copy);
        let mut manifest = match self.read_manifest(&name, warnings)? {
            Some(manifest) => manifest,
            // There was a manifest, so any files of the first session format are out of date.
            None if disk().has(&self.path.join(format!("{name}.damaged-1"))) => Manifest::default(),
            // A further window starts with no boards, and with the settings of the first.
            None if self.copy > 1 => {
                let first = self.read_manifest(&manifest_name(1), warnings)?;
                Manifest { settings: first.unwrap_or_default().settings, ..Manifest::default() }
            }
            None => {
                let old = self.read_json(Version1::SETTINGS, warnings, |text, _| {
                    serde_json::from_str::<Version1>(text)
                })?;
                old.unwrap_or_default().into_manifest(|file| disk().has(&self.path.join(file)))
            }
        };
        for copy in self.copy + 1..=MOST_COPIES {
            self.take_in(copy, &mut manifest, warnings);
        }
        Ok(manifest.cleaned())
    }

    /// Moves the documents of a copy that has ended into this one's manifest.
    fn take_in(&self, copy: u32, ours: &mut Manifest, warnings: &mut Vec<String>) {
        let name = manifest_name(copy);
        if disk().has(&self.path.join(&name))
            && let Some(_claim) = try_to_claim(&self.path, copy)
            && let Ok(Some(theirs)) = self.read_manifest(&name, warnings)
            // While another copy is saving, this can wait for the next launch.
            && let Some(_writing) = disk().try_lock(&self.path.join(WRITE_LOCK))
        {
            let mut both = ours.clone();
            both.documents.extend(theirs.documents.into_iter().filter(|it| {
                (it.file.is_some() || it.studies.is_some())
                    && (!it.is_closed || it.has_unsaved_work())
            }));
            if self.write_manifest(&both.clone().cleaned()).is_ok() {
                *ours = both;
                let _ = disk().remove(&self.path.join(name));
            }
        }
    }

    fn read_manifest(
        &self,
        name: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Manifest>, Error> {
        self.read_json(name, warnings, |text, version| match version {
            Some(2) => serde_json::from_str(text).map(Version2::into_manifest),
            _ => serde_json::from_str(text),
        })
    }

    /// Reads a JSON file with `parse`, which gets the text and its version. A damaged file is set
    /// aside with the boards that only it named, and then counts as absent.
    fn read_json<T>(
        &self,
        name: &str,
        warnings: &mut Vec<String>,
        parse: impl Fn(&str, Option<u64>) -> serde_json::Result<T>,
    ) -> Result<Option<T>, Error> {
        let path = self.path.join(name);
        if !disk().has(&path) {
            return Ok(None);
        }
        let text =
            disk().open(&path).and_then(text::read).map_err(|error| Error::io(name, &error))?;
        let version = serde_json::from_str::<serde_json::Value>(&text)
            .ok()
            .and_then(|it| it["version"].as_u64());
        if version > Some(VERSION.into()) {
            return Err(Error::in_file(name, None, "this session is from a newer casimulator"));
        }
        let damage = match parse(&text, version) {
            Ok(contents) => return Ok(Some(contents)),
            Err(error) => Error::in_file(name, Some(error.line()), "it is damaged"),
        };
        warnings.push(set_aside(&path, &damage));
        // A copy that is saving has files which no manifest names yet.
        let _writing = disk().lock(&self.path.join(WRITE_LOCK));
        let boards = self.unnamed_files(|file| Revision::named_by(file).is_some());
        boards.iter().for_each(|board| drop(set_aside(board, &damage)));
        if !boards.is_empty() {
            warnings
                .push("Its boards are set aside in the same folder, and LOAD opens them.".into());
        }
        Ok(None)
    }

    /// Sets a board's file aside if it is missing or damaged, and returns what to tell the user. A
    /// whole file stays, since a later launch may be able to open it.
    pub(crate) fn set_aside_if_damaged(&self, file: &str, error: &Error) -> Option<String> {
        let path = self.path.join(file);
        (disk().entry(&path).is_err_and(|it| it.kind() == io::ErrorKind::NotFound)
            || formats::is_damaged(&path))
        .then(|| set_aside(&path, error))
    }

    /// Reads a file of studies with `decode`. After a failure the file is set aside, and the error
    /// is what to tell the user.
    pub(crate) fn read_studies<T>(
        &self,
        file: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, String> {
        let (path, mut bytes) = (self.path.join(file), Vec::new());
        let most = Studies::MOST_BYTES as u64 + 1;
        let read = disk().open(&path).and_then(|it| it.take(most).read_to_end(&mut bytes));
        let decoded = read.map_err(|error| error.to_string()).and_then(|_| Ok(decode(&bytes)?));
        decoded.map_err(|cause| {
            set_aside(
                &path,
                &Error::Invalid(format!("the pins and the sweep of this board: {cause}")),
            )
        })
    }

    /// Calls `write_boards`, saves the manifest that it returns, and deletes unused files.
    pub(crate) fn commit(
        &self,
        write_boards: impl FnOnce() -> Result<Manifest, Error>,
    ) -> Result<Manifest, Error> {
        let failed = |error| Error::io(&self.path.to_string_lossy(), &error);
        disk().make_folder(&self.path).map_err(failed)?;
        let _writing = disk().lock(&self.path.join(WRITE_LOCK)).map_err(failed)?;
        let committed =
            write_boards().and_then(|manifest| self.write_manifest(&manifest).map(|()| manifest));
        for file in self.unnamed_files(|file| {
            Revision::named_by(file).is_some() || file.starts_with(DRAFT_PREFIX)
        }) {
            let _ = disk().remove(&file);
        }
        committed
    }

    fn write_manifest(&self, manifest: &Manifest) -> Result<(), Error> {
        save_with(&self.path.join(manifest_name(self.copy)), |out| {
            Ok(serde_json::to_writer_pretty(out, manifest)?)
        })
    }

    /// The files of a `sort` that no manifest mentions, not even another copy's or release's.
    fn unnamed_files(&self, sort: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let entries = disk().list(&self.path).into_iter().flatten();
        let names: Vec<_> =
            entries.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
        let manifests =
            names.iter().filter(|name| name.starts_with("session") && name.ends_with(".json"));
        let texts = manifests.map(|name| disk().open(&self.path.join(name)).and_then(text::read));
        let Ok(mentioned) = texts.collect::<io::Result<String>>() else {
            return Vec::new();
        };
        let unnamed = names.iter().filter(|name| sort(name) && !mentioned.contains(name.as_str()));
        unnamed.map(|name| self.path.join(name)).collect()
    }
}

/// Gives a damaged file another name, so that it is neither lost nor tried again. Returns what to
/// tell the user.
fn set_aside(path: &Path, damage: &Error) -> String {
    let mut names = (1..).map(|nth| path.with_added_extension(format!("damaged-{nth}")));
    let new_name =
        names.find(|name| !disk().has(name)).filter(|name| disk().rename(path, name).is_ok());
    let fate = new_name.map(|name| format!(" It is now {}.", name.display())).unwrap_or_default();
    format!("Could not bring back {damage}.{fate}")
}
