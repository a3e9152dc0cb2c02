//! Patterns from Golly's collection, each under the algorithm of Golly's that is quickest on it.
//! Whole processes are timed, as a user would wait for them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::contender::{bgolly, last_number, timed};

/// Families of rules that the collection's `speed.tsv` leaves out, in the same columns.
const FAMILIES: &str = include_str!("families.tsv");

/// What a process may take beyond Golly's time without counting as slower.
const GRACE: f64 = 0.02;
const WORST: usize = 8;

struct Row {
    file: String,
    /// The seconds that we take on one thread and on all cores, and that Golly takes.
    times: [f64; 3],
}

pub(crate) fn report(golly: &Path, collection: &Path, repeats: u32) -> Result<()> {
    let list = collection.join("speed.tsv");
    let text = fs::read_to_string(&list).map_err(|error| format!("{}: {error}", list.display()))?;
    let mut rows = measure_all(&text, golly, collection, repeats)?;
    println!("\nsuite: {} patterns beside {}", rows.len(), golly.display());
    for (nth, threads) in ["one thread", "all cores"].into_iter().enumerate() {
        let logarithms = rows.iter().map(|row| (row.times[2] / row.times[nth]).ln());
        let mean = (logarithms.sum::<f64>() / rows.len() as f64).exp();
        let slower = rows.iter().filter(|row| row.times[nth] > row.times[2] + GRACE).count();
        println!("  {threads}: a geometric mean of {mean:.2}x, and over 20 ms slower on {slower}");
    }
    rows.sort_by(|a, b| (a.times[2] / a.times[1]).total_cmp(&(b.times[2] / b.times[1])));
    print("the worst", &rows[..WORST.min(rows.len())]);
    print("other families", &measure_all(FAMILIES, golly, collection, repeats)?);
    Ok(())
}

fn print(title: &str, rows: &[Row]) {
    println!("  {title}: ms on one thread, on all cores and in Golly");
    for Row { file, times } in rows {
        let [one, all, golly] = times.map(|seconds| seconds * 1e3);
        println!("  {one:7.0} {all:7.0} {golly:7.0} {:7.2}x  {file}", golly / all);
    }
}

fn measure_all(list: &str, golly: &Path, collection: &Path, repeats: u32) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for line in list.lines().skip(1) {
        let [name, algorithm, generations, population] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            return Err(format!("a row of the suite has four columns, unlike \"{line}\"").into());
        };
        let file = collection.join("patterns").join(name);
        let (generations, population) = (generations.parse()?, population.parse()?);
        let mut commands = [
            casim(&file, generations, 1),
            casim(&file, generations, rayon::current_num_threads()),
            bgolly(golly, algorithm, &file, generations),
        ];
        let mut times = [f64::INFINITY; 3];
        // Take turns, so that a busy spell on the machine slows all alike.
        for _ in 0..repeats {
            for (nth, (command, best)) in commands.iter_mut().zip(&mut times).enumerate() {
                match timed(command).and_then(|(output, took)| Ok((last_number(&output)?, took))) {
                    Ok((found, took)) if found == population => *best = best.min(took),
                    // An older Golly lacks some rules.
                    _ if nth == 2 => {}
                    found => {
                        return Err(
                            format!("{name}: expected {population}, but got {found:?}").into()
                        );
                    }
                }
            }
        }
        if times[2].is_finite() {
            rows.push(Row { file: name.into(), times });
        } else {
            println!("  left out, since this Golly does not give its population: {name}");
        }
    }
    Ok(rows)
}

fn casim(file: &Path, generations: u128, threads: usize) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_casim"));
    command.arg("run").arg(file).arg("--rule-dir").arg(crate::job::rules_beside(file));
    command.args(["--steps", &generations.to_string(), "--threads", &threads.to_string()]);
    command
}
