//! The workbench's part of `cargo bench --features measure --bench window`: what keeping the past
//! and editing a large board cost. It is here because the workbench is private.

use std::time::{Duration, Instant};

use super::load::Loaded;
use super::{Activity, Command, Editing, Request, Speed, Workbench};
use crate::base::{Error, Rect, Size, Stop};
use crate::catalog::{Registry, Setup};

const SLICE: Duration = Duration::from_millis(14);

/// Prints the figures for each automaton at 600×600.
pub fn main() -> Result<(), Error> {
    for kind in Registry::new().kinds() {
        let mut bench = Workbench::new(&Setup::new(), 1)?;
        let setup = Setup::new().automaton(kind, kind.usual_rule()).size(Size::square(600)).seed(1);
        let loaded = Loaded::at_random("the new board", &setup)?;
        for command in
            [Command::Install(loaded.into()), Command::SetSpeed(Speed::Fastest), Command::Run]
        {
            bench.apply(Request::To(bench.shown, command));
        }
        // A bare copy takes the same steps in turn with it, so that the ratio holds on a busy machine.
        let mut bare = bench.documents[0].board.automaton.snapshot().resume()?;
        let mut costs = Vec::new();
        for _ in 0..41 {
            let with_past = timed(|| (0..20).for_each(|_| _ = bench.work(Instant::now(), SLICE)));
            let (behind, started) = (
                bench.documents[0].board.automaton.generation() - bare.generation(),
                Instant::now(),
            );
            rayon::scope(|_| bare.advance(behind, Stop::NEVER))?;
            costs.push(100.0 * (1.0 - started.elapsed().as_secs_f64() / with_past.as_secs_f64()));
        }
        costs.sort_by(f64::total_cmp);
        let step_back = |_| {
            timed(|| {
                bench.apply(Request::To(bench.shown, Command::StepBack));
                while bench.documents[0].playback.activity != Activity::Paused {
                    bench.work(Instant::now(), SLICE);
                }
                bench.frame();
            })
        };
        let slowest = (0..100).map(step_back).max().unwrap_or_default();
        println!(
            "{}: the past costs {:.1}% of top speed and holds {} MiB after {} steps; the slowest of 100 steps back takes {} ms",
            kind.id().0,
            costs[costs.len() / 2],
            bench.shared.meter.bytes() >> 20,
            bare.generation(),
            slowest.as_millis(),
        );
    }
    selection()
}

/// Prints what a small selection costs on a large board.
fn selection() -> Result<(), Error> {
    let mut bench = Workbench::new(&Setup::new(), 1)?;
    let loaded =
        Loaded::at_random("the new board", &Setup::new().size(Size::square(16_000)).seed(1))?;
    bench.apply(Request::To(bench.shown, Command::Install(loaded.into())));
    let (board, from) = (bench.documents[0].board.about.id, Rect::new(100, 100, 5, 5));
    let [copy, shift] = [
        Editing::Copy(Some(from)),
        Editing::PutDown(super::Placing {
            middle: crate::base::Point::new(200, 100),
            ..super::Placing::of(super::Source::Board(from))
        }),
    ]
    .map(|editing| timed(|| bench.apply(Request::To(bench.shown, Command::Edit(board, editing)))));
    println!("5x5 cells on a 16000x16000 board: a copy takes {copy:.1?}, and a move {shift:.1?}");
    Ok(())
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
