//! The figures that need no peer.

use std::path::Path;
use std::time::{Duration, Instant};

use casimulator::{CellularAutomaton, Edit, Pattern, Picture, Point, Setup, Size, Stop};

use crate::Result;

/// Generations a second on a random torus, the best of `repeats`.
fn rate(setup: Setup, side: u32, generations: u128, threads: usize, repeats: u32) -> Result<f64> {
    let mut automaton = setup.size(Size::new(side, side)).seed(1).random()?.automaton;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let mut best = 0.0;
    // The first run settles the garden into its cycles, and does not count.
    for run in 0..=repeats {
        let started = Instant::now();
        pool.install(|| automaton.advance(generations, Stop::NEVER))?;
        if run > 0 {
            best = f64::max(best, generations as f64 / started.elapsed().as_secs_f64());
        }
    }
    Ok(best)
}

pub(crate) fn report(repeats: u32) -> Result<()> {
    let on_one = |rule: &str, side, generations| {
        rate(Setup::new().rule(rule), side, generations, 1, repeats)
    };
    println!("alone, on one thread");
    println!("  Life, 600x600: {:.0} generations a second", on_one("life", 600, 20_000)?);
    println!("  garden, 600x600: {:.0} steps a second", on_one("garden", 600, 180)?);
    let life = on_one("life", 4096, 1000)?;
    println!(
        "  B3678/S34678, 4096x4096: {:.2} of Life's speed",
        on_one("B3678/S34678", 4096, 400)? / life
    );
    println!(
        "  Life, 16384x16384: {:.2} times the time per cell at 4096x4096",
        life / on_one("life", 16384, 64)? / 16.0
    );
    let on_all = rate(Setup::new(), 150, 200_000, rayon::current_num_threads(), repeats)?;
    println!(
        "  Life, 150x150: {:.2} times as fast when all cores are allowed",
        on_all / on_one("life", 150, 200_000)?
    );
    Ok(())
}

/// Runs a job as the window's worker does, with a click after every slice. The worst case is a
/// click that just misses a slice: it waits for that, its picture, the edit and the next picture.
pub(crate) fn longest_wait(file: &Path, generations: u128) -> Result<f64> {
    const SLICE: Duration = Duration::from_millis(25);
    let mut automaton = Setup::new().open(&Pattern::load(file)?)?.automaton;
    let mut longest = Duration::ZERO;
    while automaton.generation() < generations {
        let started = Instant::now();
        automaton.advance(
            generations - automaton.generation(),
            Stop::when(&|| started.elapsed() >= SLICE),
        )?;
        show(&*automaton);
        let at = Point::new(0, 0);
        automaton.edit(Edit::Paint(&[at], automaton.cell(at)))?;
        show(&*automaton);
        longest = longest.max(started.elapsed());
    }
    Ok(longest.as_secs_f64())
}

/// The counts, and the whole pattern on a canvas of 600 pixels.
fn show(automaton: &dyn CellularAutomaton) {
    let area = automaton.area();
    let shrink = area.width.max(area.height).div_ceil(600).next_power_of_two().ilog2();
    let mut picture = Picture::new(automaton.info(), area, shrink);
    automaton.draw(&mut picture);
    std::hint::black_box((picture, automaton.census()));
}
