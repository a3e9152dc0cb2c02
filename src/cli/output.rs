//! Where `casim run` saves its board, and as what.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::str::FromStr;

use super::Failure;
use super::board::is_standard_stream;
use super::progress::RunProgress;
use crate::automaton::{CellularAutomaton, Format, Snapshot};
use crate::base::{Error, Stop};
use crate::catalog::{Opened, Setup};
use crate::formats::save_with;
use crate::options::report;
use crate::study::export::{self, Animation, ImageFormat};

#[derive(Clone, Copy)]
pub(super) enum OutputFormat {
    Pattern(Format),
    Image(ImageFormat),
}

impl FromStr for OutputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let pattern = || name.parse().map_err(|error| Error::Invalid(format!("{error}, png, gif")));
        ImageFormat::named(name).map(Self::Image).map_or_else(|| pattern().map(Self::Pattern), Ok)
    }
}

pub(super) struct Output<'a> {
    path: &'a Path,
    format: OutputFormat,
    /// Where the run began, for a film of it.
    start: Option<(Box<dyn Snapshot>, u128)>,
}

impl<'a> Output<'a> {
    pub(super) fn new(path: &'a Path, format: Option<OutputFormat>) -> Result<Self, Failure> {
        let format = match format.or(ImageFormat::for_path(path).map(OutputFormat::Image)) {
            Some(format) => format,
            None if is_standard_stream(path) => OutputFormat::Pattern(Format::Rle),
            None => Format::for_path(path).map(OutputFormat::Pattern).map_err(|error| {
                Failure::Usage(Error::Invalid(format!("{error}, .png, .gif, or use --format")))
            })?,
        };
        let refuse = |cause| Err(Error::in_file(&path.display().to_string(), None, cause).into());
        if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
            refuse("there is no such folder")
        } else if path.is_dir() {
            refuse("this is a folder")
        } else {
            Ok(Self { path, format, start: None })
        }
    }

    pub(super) fn begin(&mut self, automaton: &dyn CellularAutomaton) {
        if matches!(self.format, OutputFormat::Image(ImageFormat::Gif)) {
            self.start = Some((automaton.snapshot(), automaton.generation()));
        }
    }

    pub(super) fn write(&self, opened: &Opened, setup: &Setup) -> Result<(), Failure> {
        let automaton = &*opened.automaton;
        match (self.format, &self.start) {
            (OutputFormat::Pattern(format), _) => {
                let mut pattern = automaton.to_pattern()?;
                pattern.notes = opened.notes.clone();
                let pattern = pattern.ready_for(format, &setup.for_any_board())?;
                format.describe_losses(&pattern).inspect(|losses| report("warning", losses));
                if is_standard_stream(self.path) {
                    return Ok(pattern.write(io::stdout().lock(), format)?);
                }
                Ok(pattern.save(self.path, format)?)
            }
            (_, Some((start, first))) => {
                let steps = automaton.generation() - first;
                let bar = RunProgress::new(*first, automaton.generation());
                let progress =
                    &|share| bar.show(first + ((steps as f64 * share) as u128).min(steps));
                let animation =
                    Animation { start: &**start, steps, area: None, stop: Stop::NEVER, progress };
                self.fill(|out| animation.write(out))
            }
            _ => self.fill(|out| export::write_png(automaton, None, out)),
        }
    }

    fn fill(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        if is_standard_stream(self.path) {
            let mut out = BufWriter::new(io::stdout().lock());
            return Ok(write(&mut out).and_then(|()| out.flush())?);
        }
        Ok(save_with(self.path, write)?)
    }
}
