//! Orbium at 512×512 on one thread, beside NumPy, and with a kernel four times as wide.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use casimulator::{Pattern, Setup, Size, Stop};
use rayon::ThreadPoolBuilder;

use crate::Result;

const STEPS: u32 = 300;

fn our_rate(radius: &str, threads: usize) -> Result<f64> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/lenia/orbium-unicaudatus.model");
    let setup = Setup::new().size(Size::new(512, 512)).set("radius", radius);
    let mut orbium = setup.open(&Pattern::load(file)?)?.automaton;
    let (pool, started) = (ThreadPoolBuilder::new().num_threads(threads).build()?, Instant::now());
    pool.install(|| orbium.advance(STEPS.into(), Stop::NEVER))?;
    Ok(f64::from(STEPS) / started.elapsed().as_secs_f64())
}

fn rate_of_numpy(python: &Path) -> Result<f64> {
    let arguments = ["-c", include_str!("lenia_in_numpy.py"), "512", "13", &STEPS.to_string()];
    let output = Command::new(python).args(arguments).output()?;
    let rate = String::from_utf8(output.stdout)?.trim().parse();
    Ok(rate.map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?)
}

/// `python` is an interpreter that has NumPy.
pub(crate) fn report(python: Option<&Path>, repeats: u32) -> Result<()> {
    let (mut best, cores) = ([0.0_f64; 4], rayon::current_num_threads());
    // Take turns, so that a busy spell on the machine slows all alike.
    for _ in 0..repeats {
        let numpy = python.map_or(Ok(0.0), rate_of_numpy)?;
        let rates = [our_rate("13", 1)?, our_rate("52", 1)?, our_rate("13", cores)?, numpy];
        best = std::array::from_fn(|nth| best[nth].max(rates[nth]));
    }
    let [narrow, wide, on_all, numpy] = best;
    println!("Orbium at 512x512: {narrow:.0} steps a second");
    println!("  radius 52: {:.2} times the time of radius 13", narrow / wide);
    println!("  {cores} threads: {:.2} times one", on_all / narrow);
    if python.is_some() {
        println!("  NumPy: {numpy:.0}, so we are {:.2} times as fast", narrow / numpy);
    }
    Ok(())
}
