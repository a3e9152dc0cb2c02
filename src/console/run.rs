//! `casim run`: steps a board, and writes its summary, its last generation and its time series.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::options::{BoardOptions, is_standard_stream};
use super::summary::Summary;
use super::{Failure, report};
use crate::automaton::parse_generation;
use crate::{CellularAutomaton, Error, Format, Generation, Pattern, Stop, limits};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,

    /// Generations to run, counted from the file's own: 1000 or 2^20
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_generation)]
    steps: Generation,

    /// Saves the last generation; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format of the output, where its extension does not say: rle, matrix, cells, mc, life106 or apgcode
    #[arg(long, value_name = "NAME", requires = "output")]
    format: Option<Format>,

    /// Writes the counts at every generation; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    // What can be refused is refused before a long run, not after it.
    let output =
        arguments.output.as_deref().map(|path| Output::new(path, arguments.format)).transpose()?;
    check_paths_differ(arguments)?;
    let mut opened = arguments.board.open(&arguments.board.setup())?;
    let automaton = &mut *opened.automaton;
    let target = limits::generation_after(automaton.generation(), arguments.steps)?;

    let progress = Progress::new(automaton.generation(), target);
    let ran = match &arguments.csv {
        Some(path) => run_with_csv(automaton, target, path, &progress),
        None => run_to(automaton, target, &progress).map_err(Failure::Failed),
    };
    drop(progress);
    // A run that reaches a limit fails, but its board is intact, and is saved all the same.
    let limit = match ran {
        Err(Failure::Failed(Error::Limit(limit))) => {
            Some(format!("stopped at generation {}: {limit}", automaton.generation()))
        }
        other => other.map(|()| None)?,
    };

    if let Some(output) = output {
        let mut pattern = automaton.to_pattern()?;
        pattern.notes = opened.notes;
        output.write(&pattern.ready_for(output.format)?)?;
    }
    if let Some(limit) = limit {
        return Err(Error::Limit(limit).into());
    }
    let mut summary = Summary::default();
    summary.board(automaton, opened.seed);
    let stdout_is_taken = [&arguments.output, &arguments.csv]
        .into_iter()
        .flatten()
        .any(|path| is_standard_stream(path));
    let out: &mut dyn Write = if stdout_is_taken { &mut io::stderr() } else { &mut io::stdout() };
    Ok(summary.print(arguments.json, out)?)
}

fn check_paths_differ(arguments: &Arguments) -> Result<(), Failure> {
    let Some(csv) = &arguments.csv else {
        return Ok(());
    };
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let is_csv = |path: &Path| real(path) == real(csv);
    let clash = if arguments.output.as_deref().is_some_and(is_csv) {
        "--output and --csv cannot both go to the same place"
    } else if !is_standard_stream(csv) && arguments.board.file.as_deref().is_some_and(is_csv) {
        "--csv would overwrite the pattern file"
    } else {
        return Ok(());
    };
    Err(Failure::Usage(Error::Invalid(clash.into())))
}

fn run_to(
    automaton: &mut dyn CellularAutomaton,
    target: Generation,
    progress: &Progress,
) -> Result<(), Error> {
    while automaton.generation() < target {
        let deadline = Instant::now() + Progress::INTERVAL;
        automaton
            .advance(target - automaton.generation(), Stop::when(&|| Instant::now() >= deadline))?;
        progress.show(automaton.generation());
    }
    Ok(())
}

/// Rows are written as they come, so an interrupted run keeps what it has done.
fn run_with_csv(
    automaton: &mut dyn CellularAutomaton,
    target: Generation,
    path: &Path,
    progress: &Progress,
) -> Result<(), Failure> {
    let name = path.display().to_string();
    let failed = Failure::writing(&name);
    let file: Box<dyn Write> = match is_standard_stream(path) {
        true => Box::new(io::stdout().lock()),
        false => Box::new(File::create(path).map_err(&failed)?),
    };
    let mut out = BufWriter::new(file);
    let series = |automaton: &dyn CellularAutomaton| {
        automaton.info().series(&automaton.census()).into_iter()
    };
    let names: Vec<_> = series(automaton).map(|series| series.name).collect();
    writeln!(out, "generation,{}", names.join(",")).map_err(&failed)?;
    let mut flushed = Instant::now();
    loop {
        let counts: Vec<_> = series(automaton).map(|series| series.count.to_string()).collect();
        // In one piece, so that the buffer never passes on half a row.
        out.write_all(format!("{},{}\n", automaton.generation(), counts.join(",")).as_bytes())
            .map_err(&failed)?;
        if flushed.elapsed() >= Progress::INTERVAL {
            out.flush().map_err(&failed)?;
            flushed = Instant::now();
        }
        if automaton.generation() == target {
            return out.flush().map_err(&failed);
        }
        automaton.advance(1, Stop::NEVER)?;
        progress.show(automaton.generation());
    }
}

struct Output<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> Output<'a> {
    fn new(path: &'a Path, format: Option<Format>) -> Result<Self, Failure> {
        let format = match format {
            Some(format) => format,
            None if is_standard_stream(path) => Format::Rle,
            None => Format::for_path(path).map_err(|error| {
                Failure::Usage(Error::Invalid(format!("{error}, or use --format")))
            })?,
        };
        if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
            return Err(Error::in_file(
                &path.display().to_string(),
                None,
                "there is no such folder",
            )
            .into());
        }
        if path.is_dir() {
            return Err(
                Error::in_file(&path.display().to_string(), None, "this is a folder").into()
            );
        }
        Ok(Self { path, format })
    }

    fn write(&self, pattern: &Pattern) -> Result<(), Failure> {
        if let Some(losses) = self.format.describe_losses(pattern) {
            report("warning", &losses);
        }
        if is_standard_stream(self.path) {
            pattern.write(io::stdout().lock(), self.format)?;
        } else {
            pattern.save(self.path, self.format)?;
        }

        Ok(())
    }
}

/// A bar on standard error. It stays hidden for short work, and where there is no terminal.
struct Progress {
    bar: ProgressBar,
    started: Instant,
    first: Generation,
    target: Generation,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(250);
    const TICKS: u64 = 10_000;

    fn new(first: Generation, target: Generation) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}% generation {msg}, {elapsed}");
        let bar = ProgressBar::new(Self::TICKS)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now(), first, target }
    }

    fn show(&self, generation: Generation) {
        if !self.bar.is_hidden() && self.started.elapsed() >= Self::INTERVAL {
            let share = (generation - self.first) as f64 / (self.target - self.first) as f64;
            self.bar.set_message(generation.to_string());
            self.bar.set_position((share * Self::TICKS as f64) as u64);
        }
    }
}
