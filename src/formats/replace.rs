//! A file is replaced whole or not at all: a draft is filled beside it, and then takes its name.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::Error;

/// How a file's name begins while it is being written.
pub(crate) const DRAFT_PREFIX: &str = ".casim-";

/// The drafts that this process is writing.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end in the middle of a save.
pub(crate) fn discard_drafts() {
    drafts().drain(..).for_each(|draft| drop(fs::remove_file(draft)));
}

/// Replaces a file with what `write` gives, whole or not at all.
pub(crate) fn save_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let fill = |file: &mut File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    replace_file(path, fill).map_err(|error| Error::io(&path.display().to_string(), &error))
}

/// Fills a new file beside `path`, and only then gives it that name.
fn replace_file(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // These names stand for a stream that is already open, perhaps on a log that is being added to.
    let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|stream| path.starts_with(stream));
    if is_stream || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fill(&mut File::options().append(true).open(path)?);
    }
    let permissions = existing.map(|existing| existing.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Through a link, it is the file behind it that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Made by hand, it gets the usual permissions of a new file, and its errors name no path.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |draft| File::create_new(draft))?;
    let name = draft.path().to_owned();
    drafts().push(name.clone());
    let filled = fill(draft.as_file_mut()).and_then(|()| draft.as_file().sync_all());
    drafts().retain(|other| *other != name);
    filled?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }

    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_fails_half_way_or_is_not_allowed_leaves_the_old_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.rle");
        fs::write(&path, "old").unwrap();
        let full = save_with(&path, |out| {
            out.write_all(&[b'o'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(full.unwrap_err().to_string().ends_with("board.rle: no storage space"));

        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let locked = save_with(&path, |out| out.write_all(b"new"));
        assert!(locked.unwrap_err().to_string().ends_with("the file is read-only"));
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"old".into(), 1)
        );
    }
}
