//! Writing a pattern out. A file is replaced whole or not at all, and is never too large to be
//! opened again.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::format::is_gzip_name;
use crate::automaton::{Format, Pattern};
use crate::base::Error;
use crate::base::limits::FILE_BYTES;

/// How a file's name begins while it is being written.
pub(crate) const DRAFT_PREFIX: &str = ".casim-";

impl Pattern {
    /// Saves the pattern, packed with gzip if the name ends in `.gz`. After an error, the file
    /// that was there before is untouched. See also [`Format::losses`].
    pub fn save(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        let path = path.as_ref();
        save_with(path, |file| {
            if !is_gzip_name(path) {
                return self.write(file, format);
            }
            let mut packer = GzEncoder::new(file, Compression::default());
            self.write(&mut packer, format)?;
            packer.try_finish()
        })
    }

    /// Writes the pattern as the text of a file.
    pub fn write(&self, out: impl Write, format: Format) -> io::Result<()> {
        if format.is_too_vast(self) {
            return Err(io::Error::other(format!(
                "there are too many cells to list as {format}: save it as .mc"
            )));
        }
        if format.least_bytes(self) > FILE_BYTES as u128 {
            return Err(too_large(format));
        }
        let mut out = BufWriter::new(limited(out, format));
        format.write(self, &mut out)?;
        out.flush()
    }
}

fn too_large(format: Format) -> io::Error {
    let advice = if format == Format::Macrocell { "no format holds it" } else { "save it as .mc" };
    let message = format!(
        "as {format} this would pass the limit of 512 MiB, and could not be opened again: {advice}"
    );
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Refuses to take more than could be opened again.
pub(super) fn limited(out: impl Write, format: Format) -> impl Write {
    Limited { out, room: FILE_BYTES, format }
}

struct Limited<W> {
    out: W,
    room: usize,
    format: Format,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room {
            return Err(too_large(self.format));
        }
        let written = self.out.write(bytes)?;
        self.room -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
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
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fill(&mut File::options().write(true).open(path)?);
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
    fill(draft.as_file_mut())?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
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
