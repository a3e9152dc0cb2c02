//! The garden: its turns a second beside the same model in Mesa, and how a large one scales.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use casimulator::{CellularAutomaton, Setup, Size, Stop};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Result;

const MESA_MODEL: &str = include_str!("garden_in_mesa.py");

/// Prints the garden's figures. `python` is an interpreter that has Mesa.
pub(crate) fn report(python: Option<&Path>, repeats: u32) -> Result<()> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let cores = rayon::current_num_threads();
    let (one, all) = (pool(1)?, pool(cores)?);
    println!("garden, in millions of turns a second");

    let mut garden = settled(600, 300)?;
    let (mut ours, mut mesa) = (0.0_f64, 0.0_f64);
    // Take turns, so that a busy spell on the machine slows both alike.
    for _ in 0..repeats {
        ours = ours.max(rate(&mut *garden, 120, &one)?);
        mesa = mesa.max(python.map_or(Ok(0.0), |python| rate_of_mesa(python, 600, 2))?);
    }
    println!("  600x600, one thread: {ours:.1}");
    if python.is_some() {
        println!("  600x600, Mesa: {mesa:.3}, so we are {:.0} times as fast", ours / mesa);
    }

    let mut garden = settled(4096, 40)?;
    let (mut on_one, mut on_all) = (0.0_f64, 0.0_f64);
    for _ in 0..repeats {
        // One step at a time, so that both meet the same part of the cycle.
        let mut seconds_a_turn = [0.0; 2];
        for _ in 0..6 {
            for (sum, pool) in seconds_a_turn.iter_mut().zip([&one, &all]) {
                *sum += 1.0 / rate(&mut *garden, 1, pool)? / 6.0;
            }
        }
        on_one = on_one.max(1.0 / seconds_a_turn[0]);
        on_all = on_all.max(1.0 / seconds_a_turn[1]);
    }
    println!("  4096x4096, one thread: {on_one:.1}");
    println!("  4096x4096, {cores} threads: {on_all:.1}, or {:.2} times one", on_all / on_one);
    if let Some(bytes) = peak_bytes() {
        println!("  4096x4096, peak of the process: {:.1} bytes a cell", bytes / 4096.0 / 4096.0);
    }
    Ok(())
}

fn settled(side: u32, steps: u128) -> Result<Box<dyn CellularAutomaton>> {
    let mut garden = Setup::new().rule("garden").size(Size::new(side, side)).seed(1).random()?;
    garden.automaton.advance(steps, Stop::NEVER)?;
    Ok(garden.automaton)
}

/// Millions of turns a second. Each creature has one turn a step, unless it is eaten first.
fn rate(garden: &mut dyn CellularAutomaton, steps: u32, pool: &ThreadPool) -> Result<f64> {
    let (mut turns, mut time) = (0, Duration::ZERO);
    pool.install(|| {
        for _ in 0..steps {
            turns += garden.census().population() as u64;
            let started = Instant::now();
            garden.advance(1, Stop::NEVER)?;
            time += started.elapsed();
            turns -= garden.events().iter().find(|event| event.0 == "meals").map_or(0, |e| e.1);
        }
        Ok::<_, casimulator::Error>(())
    })?;
    Ok(turns as f64 / time.as_secs_f64() / 1e6)
}

fn rate_of_mesa(python: &Path, side: u32, steps: u32) -> Result<f64> {
    let output = Command::new(python)
        .args(["-c", MESA_MODEL, &side.to_string(), &steps.to_string()])
        .output()
        .map_err(|error| format!("{}: {error}", python.display()))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? / 1e6)
}

/// The peak memory of this process. Only Linux reports it.
pub(crate) fn peak_bytes() -> Option<f64> {
    crate::contender::peak_bytes(&fs::read_to_string("/proc/self/status").ok()?)
}
