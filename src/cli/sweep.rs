//! `casim sweep`: runs every combination of some parameters, and writes a row of CSV for each run.

use std::path::PathBuf;

use super::places::{self, Target, is_standard_stream};
use super::progress::{self, RunProgress};
use super::table::{RunOptions, Table};
use super::{Failure, interrupt};
use crate::options::{BoardOptions, report};
use casimulator_core::base::error::counted;
use casimulator_core::base::{Error, Generation, parse_generation};
use casimulator_core::catalog::Registry;
use casimulator_core::experiments::sweep::{Order, Plan, Shard, Summary, parse_list};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The seed of the first repeat; each further one has the next [default: 1]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,

    /// A parameter or size, and its values: 3,5,8 or 2..6 or 0..1:0.25, or with ; between rules that hold commas; may be repeated
    #[arg(long, value_name = "NAME=LIST", value_parser = parse_varied)]
    vary: Vec<(String, Vec<String>)>,

    /// Runs of each combination, each with a seed of its own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,

    /// Generations in each run: 1000 or 2^20
    #[arg(long, value_name = "N", value_parser = parse_generation)]
    steps: Generation,

    /// Leaves the first N generations out of the means, and adds each count's least and greatest value after them
    #[arg(long, value_name = "N", value_parser = parse_generation)]
    burn_in: Option<Generation>,

    /// Makes only the Ith of N equal parts of the runs, with I from 1 to N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Where the rows go; - is standard output [default: -, unless another table goes there]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Writes a row for each combination, with the mean and standard deviation over its repeats
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,

    /// Writes a row for each run and generation
    #[arg(long, value_name = "FILE")]
    series: Option<PathBuf>,

    /// nested, or even: an interrupted sweep is then still an even sample
    #[arg(long, value_name = "ORDER", default_value = "nested")]
    order: Order,

    #[command(flatten)]
    run: RunOptions,
}

fn parse_varied(text: &str) -> Result<(String, Vec<String>), Error> {
    let (name, list) = text
        .split_once('=')
        .ok_or_else(|| Error::Invalid("write NAME=LIST, as in spider-starve=2..6".into()))?;
    Ok((name.trim().into(), parse_list(list)?))
}

pub(super) fn sweep(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    let [summary, series] = [&arguments.summary, &arguments.series].map(Option::as_deref);
    let stdout_is_taken = [summary, series].into_iter().flatten().any(is_standard_stream);
    let rows = arguments.csv.as_deref().or((!stdout_is_taken).then_some("-".as_ref()));
    let places = [("--csv", rows), ("--summary", summary), ("--series", series)];
    let plan = plan(arguments, registry)?;
    plan.check().map_err(Failure::in_setup)?.iter().for_each(|warning| report("warning", warning));
    places::check(&plan.setup, &places.map(|(flag, path)| Target::new(flag, path)))?;

    let [rows, summary, series] = places.map(|(_, path)| path.map(Table::create).transpose());
    let (mut rows, summary, mut series) = (rows?, summary?, series?);
    let mut summary = summary.map(|table| (table, Summary::default()));
    let (counted_series, columns) = (plan.series()?, plan.columns()?);
    rows.iter_mut().try_for_each(|it| it.write([plan.csv_header(&columns)]))?;
    series.iter_mut().try_for_each(|it| it.write([plan.series_header(&counted_series)]))?;
    interrupt::catch();

    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let runs = shard.places(plan.runs());
    let (mut done, runs) = (0, runs.end - runs.start);
    let bar = progress::bar(runs, "{wide_bar} {pos}/{len} runs, {elapsed}, {eta} left");
    bar.enable_steady_tick(RunProgress::INTERVAL);
    let prints = places.iter().any(|(_, path)| path.is_some_and(is_standard_stream));
    let has_a_file = places.iter().any(|(_, path)| path.is_some_and(|it| !is_standard_stream(it)));
    let write = |table: &mut Option<Table>, lines: &mut dyn Iterator<Item = String>| {
        let mut write = || table.as_mut().map_or(Ok(()), |table| table.write(&mut *lines));
        match if prints { bar.suspend(write) } else { write() } {
            // The reader of one table has gone, but the others are still wanted.
            Err(Failure::PipeClosed) if has_a_file => *table = None,
            written => written?,
        }
        Ok::<_, Failure>(())
    };
    let ran = plan.execute(shard, &interrupt::WORK, |row| {
        done += 1;
        bar.set_position(done);
        summary.iter_mut().for_each(|(_, summary)| summary.add(&plan, &row));
        write(&mut series, &mut row.series_lines())?;
        write(&mut rows, &mut [row.csv_line()].into_iter())
    });
    drop(bar);
    if let Some((mut table, summary)) = summary {
        table.write(summary.csv_lines(&plan, &columns))?;
    }
    ran?;
    if done < runs {
        let done = counted(done, "run");
        return Err(Failure::Interrupted(format!("interrupted: the tables hold {done} of {runs}")));
    }
    Ok(())
}

fn plan(arguments: &Arguments, registry: &Registry) -> Result<Plan, Failure> {
    let setup = arguments.board.setup(registry).map_err(Failure::in_setup)?;
    let pattern = arguments.board.load(&setup)?;
    let mut plan =
        Plan::new(setup, pattern, arguments.vary.clone(), arguments.repeats, arguments.steps);
    plan.check_nothing_is_set_and_varied().map_err(Failure::Usage)?;
    plan.burn_in = arguments.burn_in;
    plan.order = arguments.order;
    plan.schedule = arguments.run.schedule();
    plan.counting = arguments.run.counting();
    plan.keeps_series = arguments.series.is_some();
    Ok(plan)
}
