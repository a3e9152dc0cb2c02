//! What keeping the past and editing a large board cost.

use std::time::{Duration, Instant};

use casimulator::workbench::{
    Command, Editing, FileCommand, OnSelection, Opening, Placing, PlayerCommand, Speed, Taken,
    Workbench,
};
use casimulator::{Error, Point, Rect, Registry, Setup, Size, Stop};

const SLICE: Duration = Duration::from_millis(14);

fn opened(setup: &Setup) -> Result<Workbench, Error> {
    let mut bench = Workbench::new(&Setup::new(), 1)?;
    bench.apply(bench.shown(), FileCommand::Open(Opening::AsChosen(None, setup.clone().into())));
    bench.settle(Duration::MAX);
    Ok(bench)
}

/// Prints the figures for each automaton at 600×600.
pub(crate) fn main() -> Result<(), Error> {
    for kind in Registry::new().kinds() {
        let setup = Setup::new().rule(kind.id().as_str()).size(Size::square(600)).seed(1);
        let mut bench = opened(&setup)?;
        bench.apply(bench.shown(), PlayerCommand::SetSpeed(Speed::Fastest));
        bench.apply(bench.shown(), PlayerCommand::Run);
        // A bare copy takes the same steps in turn, so that the ratio holds on a busy machine.
        let (mut bare, mut costs) = (setup.random()?.automaton, Vec::new());
        for _ in 0..41 {
            let with_past = timed(|| (0..20).for_each(|_| _ = bench.work(Instant::now(), SLICE)));
            let behind = bench.frame().map_or(0, |frame| frame.generation - bare.generation());
            let started = Instant::now();
            rayon::scope(|_| bare.advance(behind, Stop::NEVER))?;
            costs.push(100.0 * (1.0 - started.elapsed().as_secs_f64() / with_past.as_secs_f64()));
        }
        costs.sort_by(f64::total_cmp);
        let step_back = |_| {
            timed(|| {
                bench.apply(bench.shown(), PlayerCommand::StepBack);
                bench.settle(Duration::MAX);
                bench.frame();
            })
        };
        let slowest = (0..100).map(step_back).max().unwrap_or_default();
        println!(
            "{}: the past costs {:.1}% of top speed and holds {} MiB after {} steps; the slowest of 100 steps back takes {} ms",
            kind.id(),
            costs[costs.len() / 2],
            bench.history_bytes() >> 20,
            bare.generation(),
            slowest.as_millis(),
        );
    }
    selection()
}

/// Prints what a small selection costs on a large board.
fn selection() -> Result<(), Error> {
    let mut bench = opened(&Setup::new().size(Size::square(16_000)).seed(1))?;
    let (board, from) =
        (bench.frame().map(|frame| frame.board).unwrap_or_default(), Rect::new(100, 100, 5, 5));
    let moved = Placing { middle: Point::new(200, 100), ..Placing::of(Taken::Board(from)) };
    let [copy, shift] = [Editing::On(from, OnSelection::Copy), Editing::PutDown(moved)]
        .map(|editing| timed(|| bench.apply(bench.shown(), Command::Editor(board, editing))));
    println!("5x5 cells on a 16000x16000 board: a copy takes {copy:.1?}, and a move {shift:.1?}");
    Ok(())
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
