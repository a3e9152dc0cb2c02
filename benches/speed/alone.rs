//! The figures that need no peer.

use std::path::Path;
use std::time::{Duration, Instant};

use casimulator::{CellularAutomaton, Edit, Pattern, Picture, Point, Setup, Size, Stop};

use crate::Result;

/// One trial: the rule, the side of a random torus, the generations in a run, and the threads.
type Trial = (&'static str, u32, u128, usize);

/// Generations a second, the best of `repeats`. The trials take turns, so that their ratios hold on
/// a busy machine.
fn rates<const N: usize>(trials: [Trial; N], repeats: u32) -> Result<[f64; N]> {
    let mut runners = Vec::new();
    for (rule, side, generations, threads) in trials {
        let automaton =
            Setup::new().rule(rule).size(Size::new(side, side)).seed(1).random()?.automaton;
        runners.push((
            automaton,
            generations,
            rayon::ThreadPoolBuilder::new().num_threads(threads).build()?,
        ));
    }
    let mut best = [0.0; N];
    // The first round settles the garden into its cycles, and does not count.
    for round in 0..=repeats {
        for ((automaton, generations, pool), best) in runners.iter_mut().zip(&mut best) {
            // Life would settle, and then sleep or skip whole periods.
            if !automaton.info().capabilities.uses_chance {
                automaton.edit(Edit::Randomize(1))?;
            }
            let started = Instant::now();
            pool.install(|| automaton.advance(*generations, Stop::NEVER))?;
            if round > 0 {
                *best = f64::max(*best, *generations as f64 / started.elapsed().as_secs_f64());
            }
        }
    }
    Ok(best)
}

pub(crate) fn report(repeats: u32) -> Result<()> {
    let trials = [
        ("life", 600, 2000, 1),
        ("garden", 600, 180, 1),
        ("life", 4096, 512, 1),
        ("B3678/S34678", 4096, 512, 1),
        ("life", 16384, 512, 1),
        ("life", 150, 1000, 1),
        ("life", 150, 1000, rayon::current_num_threads()),
    ];
    let [life, garden, large, other_rule, huge, small, small_on_all] = rates(trials, repeats)?;
    println!("alone, on one thread");
    println!("  Life, 600x600: {life:.0} generations a second");
    println!("  garden, 600x600: {garden:.0} steps a second");
    println!("  B3678/S34678, 4096x4096: {:.2} of Life's speed", other_rule / large);
    println!(
        "  Life, 16384x16384: {:.2} times the time per cell at 4096x4096",
        large / huge / 16.0
    );
    println!(
        "  Life, 150x150: {:.2} times as fast when all cores are allowed",
        small_on_all / small
    );
    explosion()
}

/// Prints the longest that PAUSE may wait while a pattern explodes and the engines try it in turn.
fn explosion() -> Result<()> {
    const GENERATIONS: u128 = 12_000;
    let seed = Pattern::read("seed", "x = 4, y = 3, rule = B2/S\n2o$2b2o$obo!".as_bytes())?;
    let (mut automaton, mut longest) = (Setup::new().open(&seed)?.automaton, Duration::ZERO);
    while automaton.generation() < GENERATIONS {
        let started = run_a_slice(&mut *automaton, GENERATIONS)?;
        longest = longest.max(started.elapsed());
    }
    let (area, started) = (automaton.area(), Instant::now());
    std::hint::black_box(automaton.snapshot());
    println!(
        "  Seeds, on all cores, until it is {}x{}: the longest slice takes {} ms, and a checkpoint {} ms",
        area.width,
        area.height,
        longest.as_millis(),
        started.elapsed().as_millis()
    );
    Ok(())
}

/// Runs one slice of time, as the window's worker does. Returns when the slice began.
fn run_a_slice(automaton: &mut dyn CellularAutomaton, target: u128) -> Result<Instant> {
    let started = Instant::now();
    let is_over = || started.elapsed() >= Duration::from_millis(25);
    automaton.advance(target - automaton.generation(), Stop::when(&is_over))?;
    Ok(started)
}

/// Runs a job as the window's worker does, with a click after every slice. The worst case is a
/// click that just misses a slice: it waits for that, its picture, the edit and the next picture.
pub(crate) fn longest_wait(file: &Path, generations: u128) -> Result<f64> {
    let mut automaton = crate::job::open(file)?;
    let mut longest = Duration::ZERO;
    while automaton.generation() < generations {
        let started = run_a_slice(&mut *automaton, generations)?;
        show(&*automaton);
        let at = Point::new(0, 0);
        automaton.edit(Edit::Paint(&[at], automaton.cell(at)))?;
        show(&*automaton);
        longest = longest.max(started.elapsed());
    }
    Ok(longest.as_secs_f64())
}

/// Does the work of one frame: the counts, and the whole pattern on a canvas of 600 pixels.
fn show(automaton: &dyn CellularAutomaton) {
    let area = automaton.area();
    let shrink = area.width.max(area.height).div_ceil(600).next_power_of_two().ilog2();
    let mut picture = Picture::new(automaton.info(), area, shrink);
    automaton.draw(&mut picture);
    std::hint::black_box((picture, automaton.census()));
}
