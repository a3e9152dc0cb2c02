//! `casim run`: steps a board, and writes its summary, its last generation and its time series.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::output::{ImageOptions, Output, OutputFormat};
use super::places::{Target, is_standard_stream};
use super::progress::RunProgress;
use super::saves::{SaveOptions, Saves};
use super::table::{RunOptions, Table};
use super::{Failure, board, interrupt};
use crate::options::BoardOptions;
use casimulator_core::base::{Error, Generation, limits, parse_generation};
use casimulator_core::catalog::Registry;
use casimulator_core::experiments::{Schedule, Summary};
use casimulator_core::formats::csv;
use casimulator_core::interface::{CellularAutomaton, Counting};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,

    /// Generations to run, counted from the file's own: 1000 or 2^20
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_generation)]
    steps: Generation,

    /// Saves the last generation, or as .gif the whole run; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format of the output, where its extension does not say: rle, world, html, matrix, cells, mc, life106, apgcode, png or gif
    #[arg(long, value_name = "NAME", requires = "output")]
    format: Option<OutputFormat>,

    /// Writes the counts at every generation; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    saves: SaveOptions,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    image: ImageOptions,
}

pub(super) fn run(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    // What can be refused is refused before a long run, not after it.
    let mut output = arguments
        .output
        .as_deref()
        .map(|path| Output::new(path, arguments.format, arguments.image))
        .transpose()?;
    let setup = arguments.board.setup(registry).map_err(Failure::in_setup)?;
    let pattern = arguments.board.load(&setup)?;
    let mut opened = board::open(pattern.as_ref(), &setup)?;
    let continued = arguments.board.file.as_deref().filter(|file| {
        let both = output.as_ref().zip(pattern.as_ref());
        both.is_some_and(|(output, pattern)| output.continues(file, &pattern.source, &opened))
    });
    // A world that is advanced in place must not lose its pins and its sweep.
    let keeps_studies = continued.is_some() || output.as_ref().is_some_and(Output::is_a_page);
    let file = pattern.as_ref().map(|it| it.source.file.clone()).unwrap_or_default();
    let studies = pattern.and_then(|it| it.studies).filter(|_| keeps_studies);
    let automaton = &mut *opened.automaton;
    let target = limits::generation_after(automaton.generation(), arguments.steps)?;
    let (schedule, counting) = (arguments.run.schedule(), arguments.run.counting());
    schedule.check(automaton, target, counting).map_err(Failure::in_setup)?;
    let targets = [
        Target::new("--output", arguments.output.as_deref()).continuing(continued),
        Target::new("--csv", arguments.csv.as_deref()),
    ];
    let mut saves = Saves::new(&arguments.saves, automaton, target).map_err(Failure::in_setup)?;
    saves.check_places(&setup, &targets)?;
    schedule.apply_due(automaton)?;

    output.iter_mut().for_each(|output| output.begin(automaton));
    if output.is_some() || arguments.csv.is_some() || !saves.is_empty() {
        interrupt::catch();
    }
    saves.on_the_way(automaton)?;
    let progress = RunProgress::new(automaton.generation(), target);
    let ran = match &arguments.csv {
        Some(path) => {
            match run_with_csv(automaton, (&schedule, counting), path, &progress, &mut saves) {
                // The reader of the counts has gone, but the board is still wanted.
                Err(Failure::PipeClosed) if output.is_some() || !saves.is_empty() => {
                    progress.run(automaton, &schedule, &mut saves).map_err(Failure::Failed)
                }
                ran => ran,
            }
        }
        None => progress.run(automaton, &schedule, &mut saves).map_err(Failure::Failed),
    };
    drop(progress);
    // A run that reaches a limit or cannot write its counts fails, but its board is still saved.
    let reached = automaton.generation();
    let saved = saves.at_the_end(automaton);
    if let Some(output) = output {
        output.write(&opened, (&file, studies), &setup, &schedule)?;
    }
    saved?;
    match ran {
        Err(Failure::Failed(Error::Limit(limit))) => {
            Err(Error::Limit(format!("stopped at generation {reached}: {limit}")).into())
        }
        other => other,
    }?;
    let has_ended = opened.automaton.has_ended();
    if reached < target && !has_ended {
        let saved =
            arguments.output.as_ref().map(|it| format!(", which is saved in {}", it.display()));
        let saved = saved.unwrap_or_default();
        return Err(Failure::Interrupted(format!("interrupted at generation {reached}{saved}")));
    }
    let mut summary = Summary::default();
    summary.board(&*opened.automaton, opened.seed);
    if opened.automaton.info().capabilities.can_end {
        summary.optional("ended", Some(has_ended));
    }
    let stdout_is_taken = [&arguments.output, &arguments.csv]
        .into_iter()
        .flatten()
        .any(|path| is_standard_stream(path));
    let out: &mut dyn Write = if stdout_is_taken { &mut io::stderr() } else { &mut io::stdout() };
    Ok(summary.print(arguments.json, out)?)
}

/// Runs and writes each row of counts as it comes, so an interrupted run keeps what it has done.
fn run_with_csv(
    automaton: &mut dyn CellularAutomaton,
    (schedule, counting): (&Schedule, Counting),
    path: &Path,
    progress: &RunProgress,
    saves: &mut Saves<'_>,
) -> Result<(), Failure> {
    let mut table = Table::create(path)?;
    table.add(&csv::series_header(&counting.series(automaton)))?;
    let mut flushed = Instant::now();
    loop {
        let values = counting.series(automaton).into_iter().map(|series| series.value);
        table.add(&csv::series_row(automaton.generation(), values))?;
        if flushed.elapsed() >= RunProgress::INTERVAL {
            table.flush()?;
            flushed = Instant::now();
        }
        let counted = automaton.generation();
        if progress.goes_on(automaton) {
            schedule.advance(automaton, 1, interrupt::WORK.stop())?;
        }
        if automaton.generation() == counted {
            return table.flush();
        }
        saves.on_the_way(automaton)?;
        progress.show(automaton.generation());
    }
}
