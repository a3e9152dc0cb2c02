//! The workbench's part of `cargo bench --features measure --bench window`: what keeping the past
//! costs. It is here because the workbench is private.

use std::time::{Duration, Instant};

use super::{Activity, Command, Speed, Workbench};
use crate::base::{Error, Size, Stop};
use crate::catalog::{KindId, Setup};

const SLICE: Duration = Duration::from_millis(14);

/// Prints the figures for each automaton at 600×600.
pub fn main() -> Result<(), Error> {
    for kind in KindId::all() {
        let mut bench = Workbench::new(&Setup::new())?;
        let setup = Setup::new().rule(kind.usual_rule()).size(Size::square(600)).seed(1);
        for command in [
            Command::Open(None, Some(setup.into())),
            Command::SetSpeed(Speed::Fastest),
            Command::Run,
        ] {
            bench.apply(command);
        }
        // A bare copy takes the same steps in turn with it, so that the ratio holds on a busy machine.
        let mut bare = bench.board.automaton.snapshot().resume()?;
        let mut costs = Vec::new();
        for _ in 0..41 {
            let with_past = timed(|| (0..20).for_each(|_| _ = bench.work(SLICE)));
            let (behind, started) =
                (bench.board.automaton.generation() - bare.generation(), Instant::now());
            rayon::scope(|_| bare.advance(behind, Stop::NEVER))?;
            costs.push(100.0 * (1.0 - started.elapsed().as_secs_f64() / with_past.as_secs_f64()));
        }
        costs.sort_by(f64::total_cmp);
        let step_back = |_| {
            timed(|| {
                bench.apply(Command::StepBack);
                while bench.activity != Activity::Paused {
                    bench.work(SLICE);
                }
                bench.frame();
            })
        };
        let slowest = (0..100).map(step_back).max().unwrap_or_default();
        println!(
            "{}: the past costs {:.1}% of top speed and holds {} MiB after {} steps; the slowest of 100 steps back takes {} ms",
            kind.usual_rule(),
            costs[costs.len() / 2],
            bench.meter.bytes() >> 20,
            bare.generation(),
            slowest.as_millis(),
        );
    }
    Ok(())
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
