//! Where `casim run` saves its board, and as what.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::str::FromStr;

use super::Failure;
use super::places::is_standard_stream;
use super::progress::RunProgress;
use crate::options::report;
use casimulator_core::base::disk::save_with;
use casimulator_core::base::{Error, Progress};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::experiments::Schedule;
use casimulator_core::experiments::export::{self, Animation, ImageFormat, Look};
use casimulator_core::formats::page;
use casimulator_core::interface::{CellularAutomaton, Format, Snapshot, Source, Studies};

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

#[derive(clap::Args, Clone, Copy)]
pub(super) struct ImageOptions {
    /// Pixels from one cell to the next in a PNG or GIF, as far as the picture's size allows
    #[arg(long, value_name = "PX", requires = "output", value_parser = clap::value_parser!(u32).range(1..=i64::from(Look::LARGEST_CELL)))]
    cell_size: Option<u32>,

    /// Generations a second in a GIF
    #[arg(long, value_name = "N", requires = "output", value_parser = clap::value_parser!(u32).range(1..=i64::from(Animation::FASTEST)))]
    gif_speed: Option<u32>,
}

pub(super) struct Output<'a> {
    path: &'a Path,
    format: OutputFormat,
    image: ImageOptions,
    /// The board and the generation at which the run began, kept for a GIF.
    start: Option<(Box<dyn Snapshot>, u128)>,
}

impl<'a> Output<'a> {
    pub(super) fn new(
        path: &'a Path,
        format: Option<OutputFormat>,
        image: ImageOptions,
    ) -> Result<Self, Failure> {
        let format = match format.or(ImageFormat::for_path(path).map(OutputFormat::Image)) {
            Some(format) => format,
            None if is_standard_stream(path) => OutputFormat::Pattern(Format::Rle),
            None => Format::for_path(path).map(OutputFormat::Pattern).map_err(|error| {
                Failure::Usage(Error::Invalid(format!("{error}, .png, .gif, or use --format")))
            })?,
        };
        let idle_flag = match format {
            OutputFormat::Image(ImageFormat::Gif) => None,
            OutputFormat::Pattern(_) if image.cell_size.is_some() => {
                Some("--cell-size needs a PNG or a GIF")
            }
            _ => image.gif_speed.map(|_| "--gif-speed needs a GIF"),
        };
        if let Some(cause) = idle_flag {
            return Err(Failure::Usage(Error::Invalid(format!("{cause} as the output"))));
        }
        let output = Self { path, format, image, start: None };
        if output.is_a_page() {
            page::check_the_player()?;
        }
        Ok(output)
    }

    pub(super) fn is_a_page(&self) -> bool {
        matches!(self.format, OutputFormat::Pattern(Format::Page))
    }

    /// Whether the user plainly means to advance `file` in place: the output has the same name and
    /// format, and the file opened without warnings.
    pub(super) fn continues(&self, file: &Path, source: &Source, opened: &Opened) -> bool {
        file == self.path
            && opened.warnings.is_empty()
            && Format::for_path(file).ok() == source.format
            && matches!(self.format, OutputFormat::Pattern(it) if Some(it) == source.format)
    }

    pub(super) fn begin(&mut self, automaton: &dyn CellularAutomaton) {
        if matches!(self.format, OutputFormat::Image(ImageFormat::Gif)) {
            self.start = Some((automaton.snapshot(), automaton.generation()));
        }
    }

    pub(super) fn write(
        &self,
        opened: &Opened,
        (file, studies): (&str, Option<Studies>),
        setup: &Setup,
        schedule: &Schedule,
    ) -> Result<(), Failure> {
        let automaton = &*opened.automaton;
        let look = Look { cell_size: self.image.cell_size, ..Look::default() };
        match (self.format, &self.start) {
            (OutputFormat::Pattern(format), _) => {
                let mut pattern = automaton.to_pattern()?;
                pattern.notes = opened.notes.clone();
                (pattern.source.file, pattern.studies) = (file.into(), studies);
                let pattern = pattern.ready_for(format, &setup.for_any_board())?;
                format.describe_losses(&pattern).inspect(|losses| report("warning", losses));
                format
                    .caution(&pattern, automaton.info(), self.path)
                    .inspect(|caution| report("warning", caution));
                if is_standard_stream(self.path) {
                    return Ok(pattern.write(io::stdout().lock(), format)?);
                }
                Ok(pattern.save(self.path, format)?)
            }
            (_, &Some((ref start, first))) => {
                let steps = automaton.generation() - first;
                let bar = RunProgress::new(first, automaton.generation());
                let progress = Progress::reported_to(move |progress| {
                    bar.show(
                        first + ((steps as f64 * f64::from(progress.share())) as u128).min(steps),
                    )
                });
                let mut animation = Animation::new(&**start, steps);
                (animation.script, animation.speed, animation.look) =
                    (schedule, self.image.gif_speed, look);
                self.fill(|out| animation.write(out, &progress))
            }
            _ => self.fill(|out| export::write_png(automaton, look, out)),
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
