//! `casim sweep`: runs every combination of some parameters, and writes a row of CSV for each run.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::board::is_standard_stream;
use super::progress::{self, RunProgress};
use crate::base::error::quoted;
use crate::base::{Error, Generation, Progress, Stop, parse_generation};
use crate::catalog::Registry;
use crate::options::{BoardOptions, report};
use crate::study::sweep::{FIRST_SEED, Plan, Shard, parse_list};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The seed of the first repeat; each further one has the next [default: 1]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,

    /// A parameter and its values, as 3,5,8 or 2..6; may be repeated
    #[arg(long, value_name = "NAME=LIST", required = true, value_parser = parse_varied)]
    vary: Vec<(String, Vec<String>)>,

    /// Runs of each combination, each with a seed of its own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,

    /// Generations in each run: 1000 or 2^20
    #[arg(long, value_name = "N", value_parser = parse_generation)]
    steps: Generation,

    /// Makes only the Ith of N equal parts of the runs, with I from 1 to N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Where the rows go; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    csv: PathBuf,
}

fn parse_varied(text: &str) -> Result<(String, Vec<String>), Error> {
    let (name, list) = text
        .split_once('=')
        .ok_or_else(|| Error::Invalid("write NAME=LIST, as in spider-starve=2..6".into()))?;
    Ok((name.trim().into(), parse_list(list)?))
}

pub(super) fn sweep(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    let plan = plan(arguments, registry)?;
    plan.check().map_err(Failure::in_setup)?.iter().for_each(|warning| report("warning", warning));
    let header = plan.csv_header()?;

    let (name, mut out): (_, Box<dyn Write>) = if is_standard_stream(&arguments.csv) {
        ("standard output".into(), Box::new(io::stdout()))
    } else {
        let name = arguments.csv.display().to_string();
        let file = File::create(&arguments.csv).map_err(Failure::writing(&name))?;
        (name, Box::new(file))
    };
    // Each line goes out whole and at once, so an interrupted sweep keeps what it has done.
    let mut write = |line: &str| {
        out.write_all(line.as_bytes()).and_then(|()| out.flush()).map_err(Failure::writing(&name))
    };
    write(&header)?;

    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let indices = shard.indices(plan.runs());
    let template = "{wide_bar} {pos}/{len} runs, {elapsed}, {eta} left";
    let bar = progress::bar(indices.end - indices.start, template);
    bar.enable_steady_tick(RunProgress::INTERVAL);
    plan.execute(shard, Stop::NEVER, |row| {
        bar.set_position(row.index + 1 - indices.start);
        match is_standard_stream(&arguments.csv) {
            true => bar.suspend(|| write(&row.csv_line())),
            false => write(&row.csv_line()),
        }
    })
}

fn plan(arguments: &Arguments, registry: &Registry) -> Result<Plan, Failure> {
    let (setup, file) = (arguments.board.setup(registry), arguments.board.file.as_deref());
    let usage = |text: String| Err(Failure::Usage(Error::Invalid(text)));
    for (name, _) in &arguments.vary {
        if setup.settings.iter().any(|(set, _)| set.eq_ignore_ascii_case(name)) {
            return usage(format!("{} cannot be both set and varied", quoted(name)));
        }
    }
    arguments.board.check_not_overwritten_by(&arguments.csv)?;
    arguments.board.start_threads()?;
    Ok(Plan {
        pattern: file.map(|file| setup.load(file, &Progress::default())).transpose()?,
        varied: arguments.vary.clone(),
        repeats: arguments.repeats,
        steps: arguments.steps,
        first_seed: setup.seed.unwrap_or(FIRST_SEED),
        setup,
    })
}
