//! `casim identify`.

use std::io;

use super::Failure;
use super::progress::RunProgress;
use super::summary::Summary;
use crate::base::{Generation, Progress, limits, parse_generation};
use crate::catalog::Registry;
use crate::options::BoardOptions;
use crate::study::Schedule;
use crate::study::identify::{self, Cycle};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    board: BoardOptions,

    /// Generations to run first: 1000 or 2^20
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_generation)]
    steps: Generation,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn identify(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    let mut opened = arguments.board.open(&arguments.board.setup(registry))?;
    let automaton = &mut *opened.automaton;
    let target = limits::generation_after(automaton.generation(), arguments.steps)?;
    RunProgress::new(automaton.generation(), target).run(automaton, &Schedule::default())?;
    let budget = arguments.board.setup(registry).for_any_board();
    let identity = identify::identify(automaton, None, &budget, &Progress::default())?;

    let (mut summary, cycle) = (Summary::default(), identity.cycle);
    summary.text("kind", identity.kind());
    summary.optional("period", cycle.map(|cycle| cycle.period));
    let displacement = cycle.map(|cycle| cycle.displacement);
    summary.optional("displacement", displacement.map(|by| format!("{},{}", by.x, by.y)));
    summary.optional("apgcode", identity.apgcode);
    summary.optional("speed", cycle.and_then(Cycle::speed));
    if let Some(seed) = opened.seed {
        summary.number("seed", seed.into());
    }
    for tally in identity.objects {
        summary.number(&tally.name, tally.count.into());
    }
    Ok(summary.print(arguments.json, &mut io::stdout().lock())?)
}
