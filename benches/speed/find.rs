//! The search for a spaceship by description, in whole processes.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::contender::timed;

/// The width, the height, the period, and the cells that the ship moves up.
const SHIPS: [[&str; 4]; 2] = [["16", "5", "3", "1"], ["24", "5", "3", "1"]];

pub(crate) fn report(rlifesrc: Option<&Path>, repeats: u32) -> Result<()> {
    for [width, height, period, up] in SHIPS {
        let mut ours = Command::new(env!("CARGO_BIN_EXE_casim"));
        ours.args([
            "find",
            "--period",
            period,
            &format!("--move=0,-{up}"),
            &format!("--size={width}x{height}"),
        ]);
        let mut contenders = vec![("casimulator", ours, f64::INFINITY)];
        if let Some(path) = rlifesrc {
            let mut peer = Command::new(path);
            peer.args([width, height, period, "0", up]);
            contenders.push(("rlifesrc", peer, f64::INFINITY));
        }
        // The first search takes only milliseconds, and so needs more runs.
        for _ in 0..repeats * if width == SHIPS[0][0] { 10 } else { 1 } {
            for (_, command, best) in &mut contenders {
                *best = best.min(timed(command)?.1);
            }
        }
        println!("\nfind: a ship of period {period} in {width}x{height}");
        for (name, _, best) in &contenders {
            println!(
                "  {name:<24} {:8.1} ms, and ours takes {:.2} times that",
                best * 1e3,
                contenders[0].2 / best
            );
        }
    }
    Ok(())
}
