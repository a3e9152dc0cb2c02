//! Experiments with no window: it identifies a pattern, sweeps a garden, and films a glider gun.
//!
//! ```text
//! cargo run --example experiments -- gun.gif
//! ```

use std::error::Error;
use std::io::Write;

use casimulator::experiments::export::Animation;
use casimulator::experiments::identify::{Depth, identify};
use casimulator::experiments::sweep::{Plan, Shard};
use casimulator::{Pattern, Progress, Rect, Setup, Size};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Writes five cells in one go, and asks what they are.
pub(crate) fn name_a_pattern(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let setup = Setup::new();
    let mut life = setup.clone().unbounded().open(&Pattern::blank())?.automaton;
    life.set_cells(Rect::new(0, 0, 3, 3), &[0, 1, 0, 0, 0, 1, 1, 1, 1])?;
    let identity = identify(&*life, None, Depth::Full, &setup, &Progress::new())?;
    let (name, code) =
        (identity.name.unwrap_or("nameless"), identity.apgcode.clone().unwrap_or_default());
    Ok(writeln!(out, "{name}: a {}, {code}", identity.kind())?)
}

/// Writes a row of CSV for each run, until half of the sweep is done.
pub(crate) fn sweep_a_garden(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let setup = Setup::new().rule("garden").size(Size::square(30));
    let varied = vec![("spider-starve".into(), ["2", "4", "6", "8"].map(String::from).into())];
    let plan = Plan::new(setup, None, varied, 3, 100);
    plan.check()?;
    // Any thread may read or cancel a `Progress`. A listener hears of each part that is done.
    let progress = Progress::reported_to(|progress| {
        if progress.share() >= 0.5 {
            progress.cancel();
        }
    });
    out.write_all(plan.csv_header(&plan.columns()?).as_bytes())?;
    plan.execute(Shard::WHOLE, &progress, |row| Ok(out.write_all(row.csv_line().as_bytes())?))
}

pub(crate) fn film_a_gun(out: impl Write) -> Result<(), Box<dyn Error>> {
    let gun = Setup::new().open(&Pattern::read("the gun", GUN.as_bytes())?)?.automaton;
    Ok(Animation::new(&*gun.snapshot(), 120).write(out, &Progress::new())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    name_a_pattern(&mut std::io::stdout())?;
    sweep_a_garden(&mut std::io::stdout())?;
    match std::env::args_os().nth(1) {
        Some(path) => film_a_gun(std::fs::File::create(path)?),
        None => Ok(()),
    }
}
