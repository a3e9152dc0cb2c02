//! The files that hold a value for each cell, or a table of creatures. A file's ending gives its
//! format.

mod ascii_grid;
mod creatures;
mod grid;
mod npy;
mod picture;
pub(super) mod saved;
mod sheet;
#[cfg(test)]
mod tests;

pub use grid::Labels;

use std::io::{self, Read, Write};
use std::path::Path;

use self::picture::Pixels;
use super::{Fault, text};
use crate::base::disk::disk;
use crate::base::error::quoted;
use crate::base::{Error, Size};
use crate::interface::{CellularAutomaton, Data, DataPart, Info};

/// A kind of data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataFormat {
    /// Rows of values with commas or semicolons between them.
    Csv,
    /// Rows of values with tabs between them.
    Tsv,
    /// An ESRI ASCII grid, which says where it lies on a map.
    AsciiGrid,
    /// An array of NumPy.
    Npy,
    /// A picture: grey for a number, and in the states' colours for states.
    Png,
}

impl DataFormat {
    /// Every format, with its ending.
    const ENDINGS: [(Self, &str); 5] = [
        (Self::Csv, "csv"),
        (Self::Tsv, "tsv"),
        (Self::AsciiGrid, "asc"),
        (Self::Npy, "npy"),
        (Self::Png, "png"),
    ];

    /// The format that a file's ending names.
    pub fn for_path(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ENDINGS.into_iter().find(|it| ending.eq_ignore_ascii_case(it.1)).map(|it| it.0)
    }

    /// The format in which a file of this name is read. A JPEG is read like a PNG.
    pub fn for_reading(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        let is_a_jpeg = ["jpg", "jpeg"].iter().any(|it| ending.eq_ignore_ascii_case(it));
        is_a_jpeg.then_some(Self::Png).or(Self::for_path(path))
    }

    /// The format in which `part` is saved under this name, or an error that lists the endings.
    pub fn for_saving(part: &DataPart, path: &Path) -> Result<Self, Error> {
        Self::suited(Self::for_path(path), part, path)
    }

    fn suited(format: Option<Self>, part: &DataPart, path: &Path) -> Result<Self, Error> {
        format.filter(|it| it.holds(part)).ok_or_else(|| {
            let endings = match part {
                DataPart::Creatures => "a table of creatures ends in .csv or .tsv",
                _ => "a grid ends in .csv, .tsv, .asc, .npy or .png",
            };
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            Error::Invalid(format!("{name} cannot hold {part}: the name of {endings}"))
        })
    }

    /// Whether a file of this format can hold the part.
    pub fn holds(self, part: &DataPart) -> bool {
        *part != DataPart::Creatures || matches!(self, Self::Csv | Self::Tsv)
    }

    /// The ending, without its dot.
    pub fn extension(self) -> &'static str {
        Self::ENDINGS.into_iter().find(|it| it.0 == self).map_or("", |it| it.1)
    }

    fn delimiter(self) -> u8 {
        if self == Self::Tsv { b'\t' } else { b',' }
    }

    /// Writes the data. A picture of states gets its colours from `info`.
    pub fn write(self, data: &Data, info: &Info, out: &mut dyn Write) -> io::Result<()> {
        match (self, data) {
            (Self::Png, Data::States(raster)) => picture::write_states(raster, info, out),
            _ => self.write_values(data, out),
        }
    }

    /// Like [`write`](Self::write), where no colours are needed.
    pub fn write_values(self, data: &Data, out: &mut dyn Write) -> io::Result<()> {
        match (self, data) {
            (Self::Csv | Self::Tsv, Data::Creatures(all)) => {
                creatures::write(all, self.delimiter(), true, out)
            }
            (_, Data::Creatures(_)) | (Self::Png, Data::States(_)) => {
                Err(io::Error::other(format!("this format cannot hold {}", data.part())))
            }
            (_, Data::Number(_, raster) | Data::States(raster)) => match self {
                Self::Csv | Self::Tsv => grid::write(raster, self.delimiter().into(), out),
                Self::AsciiGrid => ascii_grid::write(raster, out),
                Self::Npy => npy::write(raster, out),
                Self::Png => picture::write_grey(raster, out),
            },
        }
    }

    /// Writes creatures with no header, to go below those of an earlier generation.
    pub fn write_more(self, data: &Data, out: &mut dyn Write) -> io::Result<()> {
        match data {
            Data::Creatures(all) => creatures::write(all, self.delimiter(), false, out),
            _ => Err(io::Error::other("a file holds only one grid")),
        }
    }

    /// What the data would lose in this format, if anything.
    pub fn loss(self, data: &Data) -> Option<String> {
        match (self, data) {
            (Self::Png, Data::Number(name, raster)) => picture::loss(name, raster),
            _ => None,
        }
    }
}

/// Data that is ready to be loaded into a board, and the file that it came from.
#[derive(Clone, Debug)]
pub struct Input {
    /// The file's name as messages give it. It is empty if there was no file.
    pub file: String,
    contents: Contents,
    /// What the reader had to decide.
    doubts: Vec<String>,
}

#[derive(Clone, Debug)]
enum Contents {
    Data(Data),
    /// A picture, whose states depend on the automaton's colours.
    Colours(Pixels),
}

impl From<Data> for Input {
    fn from(data: Data) -> Self {
        Self { file: String::new(), contents: Contents::Data(data), doubts: Vec::new() }
    }
}

impl Input {
    /// Reads a file for a part of a board. Without `labels`, a CSV grid's labels are recognised.
    pub fn load(part: &DataPart, path: &Path, labels: Option<Labels>) -> Result<Self, Error> {
        let name = path.display().to_string();
        let format = DataFormat::suited(DataFormat::for_reading(path), part, path)?;
        let file = disk().open(path).map_err(|error| Error::io(&name, &error))?;
        Self::read(part, (&name, format), file, labels)
    }

    /// Like [`load`](Self::load), from any reader. The name stands for the file in messages.
    pub fn read(
        part: &DataPart,
        (name, format): (&str, DataFormat),
        reader: impl Read,
        labels: Option<Labels>,
    ) -> Result<Self, Error> {
        DataFormat::suited(Some(format), part, name.as_ref())?;
        let bytes = text::read_bytes(reader).map_err(|error| Error::io(name, &error))?;
        let on_a_line = |fault: Fault| Error::in_file(name, Some(fault.line), fault.cause);
        let in_the_file = |cause: String| Error::in_file(name, None, cause);
        let as_text = || match text::is_binary(&bytes) {
            true => Err(in_the_file(format!("this is not text, as .{} is", format.extension()))),
            false => Ok(text::from_bytes(&bytes)),
        };
        let mut doubts = Vec::new();
        let of_cells = |raster| match part {
            DataPart::Number(name) => Contents::Data(Data::Number(name.clone(), raster)),
            _ => Contents::Data(Data::States(raster)),
        };
        let contents = match (format, part) {
            (_, DataPart::Creatures) => {
                let all = creatures::read(&as_text()?, format, &mut doubts).map_err(on_a_line)?;
                Contents::Data(Data::Creatures(all.into()))
            }
            (DataFormat::Csv | DataFormat::Tsv, _) => of_cells(
                grid::read((&as_text()?, format), part, labels, &mut doubts).map_err(on_a_line)?,
            ),
            (DataFormat::AsciiGrid, _) => {
                of_cells(ascii_grid::read(&as_text()?, &mut doubts).map_err(on_a_line)?)
            }
            (DataFormat::Npy, _) => of_cells(npy::read(&bytes).map_err(in_the_file)?),
            (DataFormat::Png, DataPart::States) => {
                Contents::Colours(picture::read_colours(&bytes).map_err(in_the_file)?)
            }
            (DataFormat::Png, _) => of_cells(picture::read_grey(&bytes).map_err(in_the_file)?),
        };
        Ok(Self { file: name.into(), contents, doubts })
    }

    /// The part of a board that the data is for.
    pub fn part(&self) -> DataPart {
        match &self.contents {
            Contents::Data(data) => data.part(),
            Contents::Colours(_) => DataPart::States,
        }
    }

    /// The data, unless it is a picture whose states depend on an automaton's colours.
    pub fn data(&self) -> Option<&Data> {
        if let Contents::Data(data) = &self.contents { Some(data) } else { None }
    }

    /// The size of the board that the data needs. Creatures need none.
    pub fn size(&self) -> Option<Size> {
        match &self.contents {
            Contents::Data(data) => data.raster().map(|it| it.size()),
            Contents::Colours(pixels) => Some(pixels.size),
        }
    }

    /// [Loads](CellularAutomaton::load_data) the data, and returns what the user should know.
    pub fn load_into(&self, automaton: &mut dyn CellularAutomaton) -> Result<Vec<String>, Error> {
        let info = automaton.info();
        if !info.capabilities.takes_data {
            return Err(Data::not_taken_by(info));
        }
        self.part().within(info)?;
        let mut notes = self.doubts.clone();
        let data = match &self.contents {
            Contents::Data(data) => data.clone(),
            Contents::Colours(pixels) => Data::States(pixels.states(info, &mut notes)?),
        };
        notes.extend(automaton.load_data(&data).map_err(|error| self.blame(error))?);
        let file = if self.file.is_empty() { self.part().to_string() } else { self.file.clone() };
        Ok(notes.into_iter().map(|note| format!("{file}: {note}")).collect())
    }

    /// Names the file, and what its reader had to decide, since that may be the cause.
    fn blame(&self, error: Error) -> Error {
        match (error, self.doubts.first()) {
            (error, _) if self.file.is_empty() => error,
            (Error::Invalid(cause), Some(doubt)) => {
                Error::in_file(&self.file, None, format!("{cause}; {doubt}"))
            }
            (error, _) => error.in_place_of(&self.file),
        }
    }
}
