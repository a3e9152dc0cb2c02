//! Patterns from Golly's collection, each under the algorithm of Golly's that is quickest on it.
//! Whole processes are timed, as a user would wait for them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::contender::{bgolly, last_number, timed};

/// Families of rules that the collection's `speed.tsv` leaves out, in the same columns.
const FAMILIES: &str = include_str!("families.tsv");

/// Two other sixths of the collection, each with as many generations as take Golly up to a second.
const OTHERS: &str = include_str!("others.tsv");

/// A run that takes Golly fewer seconds than this is mostly the start of the process.
const SHORT: f64 = 0.02;
const WORST: usize = 12;

struct Row {
    file: String,
    algorithm: String,
    /// The seconds that we take on one thread and on all cores, and that Golly takes.
    times: [f64; 3],
}

pub(crate) fn report(golly: &Path, collection: &Path, repeats: u32) -> Result<()> {
    let list = collection.join("speed.tsv");
    let text = fs::read_to_string(&list).map_err(|error| format!("{}: {error}", list.display()))?;
    let mut rows = measure_all(&text, golly, collection, repeats)?;
    println!("\nsuite: beside {}, on one thread and on all cores", golly.display());
    summarise("the suite", rows.iter());
    let others = measure_all(OTHERS, golly, collection, repeats)?;
    summarise("two other sixths", others.iter());
    let families = measure_all(FAMILIES, golly, collection, repeats)?;
    rows.extend(others);
    let all = || rows.iter().chain(&families);
    let isotropic = || {
        all().filter(|it| it.file.starts_with("Non-Totalistic/") && it.algorithm.ends_with("Life"))
    };
    summarise("isotropic rules", isotropic());
    summarise("those that QuickLife suits", isotropic().filter(|it| it.algorithm == "QuickLife"));
    summarise(
        "rule files and JvN",
        all().filter(|it| ["RuleLoader", "JvN"].contains(&&*it.algorithm)),
    );
    rows.retain(|it| it.times[2] > SHORT);
    rows.sort_by(|a, b| (a.times[2] / a.times[1]).total_cmp(&(b.times[2] / b.times[1])));
    print("the worst of over 20 ms", &rows[..WORST.min(rows.len())]);
    print("other families", &families);
    Ok(())
}

fn summarise<'a>(title: &str, rows: impl Iterator<Item = &'a Row> + Clone) {
    let count = rows.clone().count();
    let figures = [0, 1].map(|nth| {
        let logarithms = rows.clone().map(|row| (row.times[2] / row.times[nth]).ln());
        let slower = rows.clone().filter(|it| it.times[2] > SHORT && it.times[nth] > it.times[2]);
        format!("{:.2}x, {} slower", (logarithms.sum::<f64>() / count as f64).exp(), slower.count())
    });
    println!("  {title}, a geometric mean of {count}: {}", figures.join("; "));
}

fn print(title: &str, rows: &[Row]) {
    println!("  {title}: ms on one thread, on all cores and in Golly");
    for Row { file, times, .. } in rows {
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
            rows.push(Row { file: name.into(), algorithm: algorithm.into(), times });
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
