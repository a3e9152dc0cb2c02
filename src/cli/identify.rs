//! `casim identify`.

use std::io;

use super::Failure;
use super::progress::RunProgress;
use super::saves::Saves;
use super::summary::Summary;
use crate::options::BoardOptions;
use casimulator_core::base::{Generation, Progress, limits, parse_generation};
use casimulator_core::catalog::Registry;
use casimulator_core::experiments::Schedule;
use casimulator_core::experiments::identify::{self, Cycle, Depth, Fate, Identity};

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

    let (mut summary, cycle) = (Summary::default(), identity.cycle);
    summary.text("kind", identity.kind());
    summary.optional("period", cycle.map(|cycle| cycle.period));
    let displacement = cycle.map(|cycle| cycle.displacement);
    summary.optional("displacement", displacement.map(|by| format!("{},{}", by.x, by.y)));
    summary.optional("apgcode", identity.apgcode.clone());
    summary.optional("speed", cycle.and_then(Cycle::speed));
    if arguments.full {
        in_full(&mut summary, &identity);
    }
    if let Some(seed) = opened.seed {
        summary.number("seed", seed.into());
    }
    for tally in identity.objects {
        summary.number(&tally.name, tally.count.into());
    }
    Ok(summary.print(arguments.json, &mut io::stdout().lock())?)
}

fn in_full(summary: &mut Summary, identity: &Identity) {
    let (profile, rounded) =
        (identity.profile.as_ref(), |value: f64, parts: f64| (value * parts).round() / parts);
    summary.optional("heat", profile.map(|it| rounded(it.heat, 10.0)));
    summary
        .optional("volatility", profile.and_then(|it| it.volatility).map(|it| rounded(it, 100.0)));
    summary.optional("mod", profile.map(|it| it.modulus));
    summary.optional("box", profile.map(|it| format!("{}x{}", it.size.0, it.size.1)));
    summary.optional("min_population", profile.map(|it| *it.population.start()));
    summary.optional("max_population", profile.map(|it| *it.population.end()));
    summary.optional("name", identity.name);
    if identity.kind() == "unknown" {
        summary.optional("fate", identity.fate.as_ref().map(Fate::word));
    }
    match &identity.fate {
        Some(Fate::Grows(engine)) => summary.number("fate_period", engine.period.into()),
        Some(Fate::Settles(lifespan, period)) => {
            summary.number("lifespan", *lifespan);
            summary.number("fate_period", *period);
        }
        Some(Fate::Dies(lifespan)) => summary.number("lifespan", *lifespan),
        None => {}
    }
}
