//! How the time to identify what a soup has left grows with its area.

use std::time::Instant;

use casimulator::experiments::identify::{Depth, identify};
use casimulator::{Progress, Setup, Size, Stop};

use crate::Result;

/// Each torus has ten times the area of the one before.
const SIDES: [u32; 3] = [500, 1581, 5000];

pub(crate) fn report(repeats: u32) -> Result<()> {
    let (mut boards, mut best) = (Vec::new(), [f64::INFINITY; SIDES.len()]);
    for side in SIDES {
        let mut board =
            Setup::new().size(Size::square(side)).density(0.4).seed(1).random()?.automaton;
        board.advance(5000, Stop::NEVER)?;
        boards.push(board);
    }
    for _ in 0..repeats {
        for (board, best) in boards.iter().zip(&mut best) {
            let started = Instant::now();
            identify(&**board, None, Depth::Brief, &Setup::new(), &Progress::new())?;
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    println!("\nidentify: a soup of Life after 5000 generations");
    for (nth, (side, took)) in SIDES.iter().zip(best).enumerate() {
        let ratio = nth.checked_sub(1).map(|it| format!(", {:.1} times the last", took / best[it]));
        println!("  {side}x{side}: {took:.2} s{}", ratio.unwrap_or_default());
    }
    Ok(())
}
