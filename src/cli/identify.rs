//! `casim identify`.

use std::io;

use super::Failure;
use super::progress::RunProgress;
use super::saves::Saves;
use crate::options::BoardOptions;
use casimulator_core::base::{Generation, Progress, limits, parse_generation};
use casimulator_core::catalog::Registry;
use casimulator_core::experiments::identify::{self, Depth};
use casimulator_core::experiments::{Schedule, Summary};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,

    /// Generations to run first: 1000 or 2^20
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_generation)]
    steps: Generation,

    /// Adds heat, volatility, mod and box, the names of the library, and the fate of what does not come back
    #[arg(long)]
    full: bool,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn identify(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    let setup = arguments.board.setup(registry).map_err(Failure::in_setup)?;
    let mut opened = arguments.board.open(&setup)?;
    let automaton = &mut *opened.automaton;
    let target = limits::generation_after(automaton.generation(), arguments.steps)?;
    RunProgress::new(automaton.generation(), target).run(
        automaton,
        &Schedule::default(),
        &mut Saves::default(),
    )?;
    let budget = setup.for_any_board();
    let depth = if arguments.full { Depth::Full } else { Depth::Brief };
    let identity = identify::identify(automaton, None, depth, &budget, &Progress::default())?;

    let mut summary = Summary::default();
    summary.identity(&identity, depth);
    if let Some(seed) = opened.seed {
        summary.number("seed", seed.into());
    }
    for tally in identity.objects {
        summary.number(&tally.name, tally.count.into());
    }
    Ok(summary.print(arguments.json, &mut io::stdout().lock())?)
}
