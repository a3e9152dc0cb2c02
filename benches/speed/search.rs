//! The soup search, in whole processes.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::contender::timed;

const SOUPS: u32 = 20_000;

pub(crate) fn report(apgsearch: Option<&Path>, repeats: u32) -> Result<()> {
    // apgsearch writes a log where it runs.
    let (folder, soups) = (tempfile::tempdir()?, SOUPS.to_string());
    let ours = |threads: usize| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_casim"));
        command.args(["search", "--root", "casimulator", "--soups", &soups]);
        command.args(["--threads", &threads.to_string()]);
        (format!("casimulator, threads: {threads}"), command, 0.0)
    };
    let mut contenders = vec![ours(1), ours(rayon::current_num_threads())];
    if let Some(path) = apgsearch {
        let mut command = Command::new(std::path::absolute(path)?);
        // `-t 1` keeps apgsearch from uploading.
        command.args([
            "-s",
            "casimulator",
            "-n",
            &soups,
            "-p",
            "1",
            "-t",
            "1",
            "-v",
            "0",
            "-i",
            "1",
        ]);
        contenders.push(("apgsearch".into(), command, 0.0));
    }
    for _ in 0..repeats {
        for (_, command, rate) in &mut contenders {
            *rate = f64::max(*rate, f64::from(SOUPS) / timed(command.current_dir(&folder))?.1);
        }
    }
    println!("\nsearch: {SOUPS} soups of B3/S23");
    for (name, _, rate) in &contenders {
        println!(
            "  {name:<24} {rate:8.0} a second, {:.2}x ours on one thread",
            rate / contenders[0].2
        );
    }
    let (_, mut highlife, _) = ours(1);
    let took = timed(highlife.args(["--rule", "B36/S23"]))?.1;
    println!("  HighLife on one thread: {:.0} a second", f64::from(SOUPS) / took);
    Ok(())
}
