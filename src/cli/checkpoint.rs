//! Keeps a running search in a file, so that a kill or a power cut costs only seconds of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::options::report;
use casimulator_core::base::Error;
use casimulator_core::base::disk::save_with;
use casimulator_core::experiments::search::{Haul, Search};

pub(super) struct Checkpoint<'a> {
    search: &'a Search,
    /// The user's own file. Without one, a long search gets a spare file until it is done.
    chosen: Option<&'a Path>,
    spare: Option<PathBuf>,
    last_try: Instant,
    has_failed: bool,
}

impl<'a> Checkpoint<'a> {
    const INTERVAL: Duration = Duration::from_secs(10);

    pub(super) fn new(search: &'a Search, chosen: Option<&'a Path>) -> Self {
        Self { search, chosen, spare: None, last_try: Instant::now(), has_failed: false }
    }

    pub(super) fn is_due(&self) -> bool {
        self.last_try.elapsed() >= Self::INTERVAL
    }

    /// Saves the haul so far. A failure only warns, since there may be room again by the next try.
    pub(super) fn update(&mut self, haul: &Haul) {
        let saved = self.make_a_spare().and_then(|()| self.save(haul));
        if let (Err(error), false) = (&saved, self.has_failed) {
            report("warning", &format!("the search goes on, but cannot be kept just now: {error}"));
        }
        (self.last_try, self.has_failed) = (Instant::now(), saved.is_err());
    }

    /// Writes the search to its file. A short search for which the user named no file has none.
    pub(super) fn save(&self, haul: &Haul) -> Result<(), Error> {
        let text = || self.search.text_with(haul);
        self.path().map_or(Ok(()), |path| save_with(path, |out| out.write_all(text().as_bytes())))
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.chosen.or(self.spare.as_deref())
    }

    /// Deletes the spare file, once the whole census has reached the user.
    pub(super) fn discard_the_spare(self) {
        self.spare.map(fs::remove_file);
    }

    fn make_a_spare(&mut self) -> Result<(), Error> {
        if self.path().is_some() {
            return Ok(());
        }
        let data = dirs::data_local_dir().unwrap_or_else(std::env::temp_dir);
        let folder = data.join("casimulator").join("searches");
        let ending = format!(".{}", Search::EXTENSION);
        let make = || {
            fs::create_dir_all(&folder)?;
            let file =
                tempfile::Builder::new().prefix("soups-").suffix(&ending).tempfile_in(&folder)?;
            Ok(file.keep()?.1)
        };
        let path = make().map_err(|error| Error::io(&folder.display().to_string(), &error))?;
        report("note", &format!("until it is done, the search is kept in {}", path.display()));
        self.spare = Some(path);
        Ok(())
    }
}
