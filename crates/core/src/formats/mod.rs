//! The files that hold patterns. Each format has a module with its reader and writer;
//! `text` turns bytes into clean lines for all of them.

pub(crate) mod apgcode;
mod bundle;
pub mod choice;
mod coordinates;
pub mod csv;
pub mod data;
mod format;
mod guess;
mod json;
pub(crate) mod lenia;
mod letters;
mod lif;
mod macrocell;
pub(crate) mod materials;
mod matrix;
mod mcell;
pub(crate) mod model;
pub mod old_rules;
pub mod page;
pub(crate) mod photo;
mod plaintext;
mod quotation;
mod recognise;
mod rle;
mod save;
mod ships;
#[cfg(test)]
mod tests;
pub mod text;
pub(crate) mod world;

pub(crate) use format::{USUAL_RULE, is_gzip_name};
pub use rle::rule_named_in;

use std::io::Read;
use std::path::Path;

use self::recognise::{Declared, Input};
use crate::base::bounds::split_bounds;
use crate::base::disk::{Entry, disk};
use crate::base::{Error, Extent, Lattice, Point, Progress, Rect, limits};
use crate::interface::{Format, Pattern};

/// What a reader finds wrong, and on which line.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

impl Pattern {
    /// Reads a file in any supported format, or a model, which is recognised by its content. An
    /// apgcode can stand in for the name of a file, and `bundle.zip/inner.rle` picks a pattern from
    /// a zip file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_within(path.as_ref(), limits::MEMORY_BYTES, &Progress::default())
    }

    /// Like [`load`](Self::load), from any reader. `name` stands for the file in messages.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, Error> {
        Self::read_within(name, reader, limits::MEMORY_BYTES, &Progress::default())
    }

    /// Whether a pasted text describes a whole board with its start, and not cells to put on one.
    pub fn is_a_whole_text(text: &str) -> bool {
        model::is_model(text)
    }

    pub(crate) fn load_within(
        path: &Path,
        budget: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let name = path.display().to_string();
        if apgcode::is_apgcode(&name) && !name.contains('.') && !disk().has(path) {
            return Self::read_within(&name, name.as_bytes(), budget, progress);
        }
        let (outer, member) = choice::split_path(path);
        let name = outer.display().to_string();
        let file = disk().open(outer).map_err(|error| Error::io(&name, &error))?;
        if matches!(disk().entry(outer), Ok(Entry::File(bytes)) if bytes > limits::FILE_BYTES as u64)
        {
            return Err(Error::in_file(&name, None, text::TOO_LARGE));
        }
        let mut pattern = Self::read_member(&name, file, member.as_deref(), budget, progress)?;
        let files_read = pattern.rule_sources.files_read.clone();
        files_read.add(outer);
        if let Some(rule) = pattern
            .rule_sources
            .embedded
            .as_mut()
            .filter(|it| it.file == name && it.is_of_an_old_file())
        {
            old_rules::add_colours_beside(rule, path, &files_read);
        }
        pattern
            .rule_sources
            .folders
            .extend(disk().absolute(outer).ok().and_then(|path| Some(path.parent()?.to_owned())));
        Ok(pattern)
    }

    /// Like [`read`](Self::read), with a memory budget in bytes and a way to follow and cancel.
    pub fn read_within(
        name: &str,
        reader: impl Read,
        budget: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        Self::read_member(name, reader, None, budget, progress)
    }

    /// Reads a file. If it holds several patterns, `member` is the one that the user chose.
    fn read_member(
        name: &str,
        reader: impl Read,
        member: Option<&str>,
        budget: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        match text::read_bytes(reader).map_err(|error| Error::io(name, &error))? {
            bytes if bundle::is_zip(&bytes) => bundle::read(name, &bytes, member, budget, progress),
            bytes => Self::of_bytes(name, bytes, member, budget, progress),
        }
    }

    fn of_bytes(
        name: &str,
        bytes: Vec<u8>,
        member: Option<&str>,
        budget: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let refusal = |cause: &str| Error::in_file(name, None, cause);
        let (format, mut pattern) = if let Some(format) = photo::recognise(&bytes) {
            (format, photo::read(bytes, format).map_err(|cause| refusal(&cause))?)
        } else if text::is_binary(&bytes) {
            return Err(refusal(
                "this is not a pattern: it is neither text, nor a zip file, nor a PNG or JPEG picture",
            ));
        } else {
            let text = quotation::unquoted(text::from_bytes(&bytes));
            drop(bytes);
            if member.is_some()
                && !matches!(Declared::by(&text, name), Some(Declared::Ships | Declared::Lenia))
            {
                return Err(refusal(
                    "this is neither a folder, nor a zip file, nor a list of ships or creatures",
                ));
            }
            recognise::read(Input { text: &text, name, member, budget, progress })
                .map_err(|fault| Error::in_file(name, Some(fault.line), fault.cause))?
        };
        if !matches!(format, Format::Model | Format::Materials) {
            pattern.take_viewer_script(pattern.cells.bounding_box().corner());
        }
        pattern.source.file = name.to_owned();
        pattern.source.format = Some(format);
        pattern.rule_sources.embedded.iter_mut().for_each(|rule| name.clone_into(&mut rule.file));
        Ok(pattern)
    }

    fn is_two_state(&self) -> bool {
        self.states <= 2 && self.cells.highest_state() <= 1
    }

    /// `area`, with a column or a row more if its first cell would be out of phase. Like
    /// LifeViewer, we take a file's first cell for a triangle that points down, or for the corner
    /// of a block.
    fn in_phase(&self, area: Rect) -> Rect {
        let corner =
            self.lattice.snapped(area.corner(), Lattice::phase(Point::default(), self.generation));
        if area.is_empty() { area } else { area.union(Rect::new(corner.x, corner.y, 1, 1)) }
    }

    /// Takes a rule string from a line of the file, with the bounds that it may state.
    fn set_rule(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        let (rule, extent) = split_bounds(text).map_err(Fault::at(line))?;
        self.rule = Some(rule.to_owned());
        self.extent = extent.unwrap_or(Extent::Plane);
        self.source.rule_line = Some(line);
        self.source.size_line = Some(line);
        Ok(())
    }
}

impl Fault {
    pub(crate) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// A function for `map_err` that turns an error into a fault on `line`.
    pub(crate) fn at<E: ToString>(line: usize) -> impl FnOnce(E) -> Self {
        move |cause| Self::new(line, cause)
    }
}

/// Whether a file saved as a world has been cut short or changed since. Macrocell is never
/// counted as damaged, and any other text always is. An undamaged file may still be too large, too
/// new or unreadable just now.
pub fn is_damaged(path: &Path) -> bool {
    disk().open(path).and_then(text::read).is_ok_and(|text| match Declared::by(&text, "") {
        Some(Declared::World) => world::is_damaged(&text),
        declared => declared != Some(Declared::Macrocell),
    })
}
