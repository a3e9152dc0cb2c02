//! The bundled patterns: for the library's browser, and as files, so that LOAD has somewhere to start.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use include_dir::{Dir, include_dir};

use crate::automaton::Pattern;

static PATTERNS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// From the simple to the elaborate. Any other folder comes last.
const SHELF_ORDER: [&str; 6] =
    ["guns", "spaceships", "oscillators", "still-lifes", "methuselahs", "puffers"];

pub(super) struct Entry {
    pub(super) shelf: &'static str,
    pub(super) pattern: Pattern,
    /// All that a search looks through, in lower case.
    pub(super) words: String,
}

/// A folder is a shelf.
pub(super) fn entries() -> Vec<Entry> {
    let files = PATTERNS.dirs().flat_map(|shelf| shelf.files().map(move |file| (shelf, file)));
    let entries = files.filter_map(|(shelf, file)| {
        let shelf = shelf.path().to_str()?;
        let mut pattern =
            Pattern::read(file.path().file_name()?.to_str()?, file.contents()).ok()?;
        pattern.source.is_as_we_save = true;
        let (notes, rule) = (&pattern.notes, pattern.rule.as_deref().unwrap_or_default());
        let words =
            [&notes.name, &notes.author, &notes.comments, rule, shelf].join(" ").to_lowercase();
        Some(Entry { shelf, pattern, words })
    });
    let mut entries: Vec<_> = entries.collect();
    let place = |shelf| SHELF_ORDER.iter().position(|&known| known == shelf).unwrap_or(usize::MAX);
    entries.sort_by_key(|entry| (place(entry.shelf), entry.shelf, entry.pattern.population()));
    entries
}

/// The `patterns` folder that the program came with, or else a copy in the user's data folder.
pub(super) fn folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    // Far enough up to get from target/release to the top of a checkout.
    let places = ["patterns", "share/casimulator/patterns", "Resources/patterns"];
    let mut nearby =
        program.ancestors().skip(1).take(4).flat_map(|folder| places.map(|it| folder.join(it)));
    nearby.find(|folder| folder.join("welcome.rle").is_file()).or_else(|| {
        let folder = dirs::data_dir()?.join("casimulator").join("patterns");
        unpack(&PATTERNS, &folder).ok().map(|()| folder)
    })
}

/// Files that are already there stay as they are: the user may have saved over them.
fn unpack(bundled: &Dir<'_>, top: &Path) -> io::Result<()> {
    fs::create_dir_all(top.join(bundled.path()))?;
    for file in bundled.files().filter(|file| !top.join(file.path()).exists()) {
        fs::write(top.join(file.path()), file.contents())?;
    }
    bundled.dirs().try_for_each(|shelf| unpack(shelf, top))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_adds_what_is_missing_and_replaces_nothing() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("glider.txt"), "mine").unwrap();
        unpack(&PATTERNS, home.path()).unwrap();
        assert_eq!(fs::read_to_string(home.path().join("glider.txt")).unwrap(), "mine");
        let entries = entries();
        assert_eq!(entries.len(), PATTERNS.dirs().flat_map(Dir::files).count());
        assert!(
            entries.iter().all(|it| home
                .path()
                .join(it.shelf)
                .join(&it.pattern.source.file)
                .is_file())
        );
    }
}
