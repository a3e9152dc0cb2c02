//! Models with creatures: the jobs of the public comparison beside MASON, and how crowds scale.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use casimulator::{Pattern, Setup, Size, Stop};
use rayon::ThreadPoolBuilder;

use crate::Result;
use crate::garden::peak_bytes;

const SEEDS: u64 = 100;

/// Each bundled model, the steps of its jobs, and the name of its class among MASON's programs.
const JOBS: [(&str, u128, &str); 3] =
    [("wolf-sheep", 100, "Wsg"), ("schelling", 20, "Schelling"), ("flocking", 100, "Flocking")];

fn bundled(name: &str) -> Result<Pattern> {
    Ok(Pattern::load(format!("{}/patterns/models/{name}.model", env!("CARGO_MANIFEST_DIR")))?)
}

fn median(mut seconds: Vec<f64>) -> Option<f64> {
    seconds.sort_by(f64::total_cmp);
    seconds.get(seconds.len() / 2).copied()
}

/// The median of the seeds, each timed from the reading of the model's text to the last step.
fn our_time(model: &Pattern, preset: &str, steps: u128) -> Result<f64> {
    let time = |seed| {
        let started = Instant::now();
        let mut run = Setup::new().seed(seed).set("preset", preset).open(model)?.automaton;
        run.advance(steps, Stop::NEVER)?;
        Ok::<_, casimulator::Error>(started.elapsed().as_secs_f64())
    };
    let pool = ThreadPoolBuilder::new().num_threads(1).build()?;
    let times = pool.install(|| (0..SEEDS).map(time).collect::<std::result::Result<_, _>>())?;
    Ok(median(times).ok_or("no runs")?)
}

/// The median of the times that the program prints, in one process for all seeds.
fn masons_time(classpath: &Path, class: &str, steps: u128) -> Result<f64> {
    let arguments = format!("{class} -seed 1 -for {steps} -repeat {SEEDS} -quiet");
    let output =
        Command::new("java").arg("-cp").arg(classpath).args(arguments.split(' ')).output()?;
    let lines = String::from_utf8(output.stdout)?;
    let times = lines.lines().filter_map(|it| it.strip_prefix("JobTime: ")?.parse::<f64>().ok());
    Ok(median(times.collect()).ok_or(format!("{class} printed no times"))? / 1e9)
}

/// `mason` is a Java class path with MASON and the comparison's programs.
pub(crate) fn report(mason: Option<&Path>, repeats: u32) -> Result<()> {
    println!("creatures");
    report_memory()?;
    let mut ratios = Vec::new();
    for (name, steps, class) in JOBS {
        for preset in ["small", "large"] {
            let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
            // Take turns, so that a busy spell on the machine slows both alike.
            for _ in 0..repeats {
                ours = ours.min(our_time(&bundled(name)?, preset, steps)?);
                if let Some(mason) = mason {
                    theirs = theirs.min(masons_time(mason, &format!("{class}_{preset}"), steps)?);
                }
            }
            ratios.extend(mason.map(|_| theirs / ours));
            let beside = mason.map(|_| format!(", {:.2} times as fast as MASON", theirs / ours));
            println!("  {name} {preset}: {:.2} ms{}", ours * 1e3, beside.unwrap_or_default());
        }
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("  geometric mean: {mean:.2} times as fast as MASON");
    }
    report_scaling(repeats)
}

/// Times each model at the density of its large preset, with 10, and with 100 times that area.
fn report_scaling(repeats: u32) -> Result<()> {
    let pool = ThreadPoolBuilder::new().num_threads(1).build()?;
    for (name, side, counts) in [
        ("wolf-sheep", 100.0, &[("sheep", 1000.0), ("wolf", 500.0)][..]),
        ("schelling", 100.0, &[("oranges", 4000.0), ("blues", 4000.0)]),
        ("flocking", 150.0, &[("bird", 400.0)]),
    ] {
        let mut best = [f64::MAX; 3];
        for _ in 0..repeats {
            for (times, best) in [1.0_f64, 10.0, 100.0].into_iter().zip(&mut best) {
                let side = (side * times.sqrt()).round() as u32;
                let mut setup =
                    Setup::new().seed(1).set("preset", "large").size(Size::new(side, side));
                for (kind, count) in counts {
                    setup = setup.set(*kind, (count * times).to_string());
                }
                let (mut run, started) = (setup.open(&bundled(name)?)?.automaton, Instant::now());
                pool.install(|| run.advance(20, Stop::NEVER))?;
                *best = best.min(started.elapsed().as_secs_f64());
            }
        }
        let [once, again] = [best[1] / best[0], best[2] / best[1]];
        println!(
            "  {name}, ten times the creatures: {once:.1} times the time, and then {again:.1}"
        );
    }
    Ok(())
}

/// The peak of the process only rises, so the creatures that need least come first.
fn report_memory() -> Result<()> {
    for gait in ["", "shares cells", "moves freely"] {
        let text = format!(
            "size 1000\ncreature walker {gait} start 1000000\n has a\n has b\n has c\n has d\n \
             wander\n a = count(walker within 1)"
        );
        let model = Pattern::read("crowd.model", text.as_bytes())?;
        Setup::new().seed(1).open(&model)?.automaton.advance(3, Stop::NEVER)?;
        if let Some(bytes) = peak_bytes() {
            let gait = if gait.is_empty() { "one to a cell" } else { gait };
            println!(
                "  a million with four numbers, {gait}: a peak of {:.0} MiB",
                bytes / 1_048_576.0
            );
        }
    }
    Ok(())
}
