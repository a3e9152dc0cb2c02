//! The figures of docs/performance.md. Every program runs each job in a process of its own, on the
//! same file, and the best of a few runs counts.

mod alone;
mod contender;
mod creatures;
mod find;
mod garden;
mod identify;
mod job;
mod lenia;
mod models;
mod sand;
mod search;
mod suite;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use self::contender::{Contender, Measurement};
use self::job::Job;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Arguments {
    /// Only the jobs whose names hold one of these; "alone", "creatures", "find", "garden", "identify",
    /// "lenia", "models", "sand", "search" and "suite" count as jobs
    jobs: Vec<String>,

    /// A bgolly to compare with; may be repeated
    #[arg(long, value_name = "PATH", default_value = "bgolly")]
    golly: Vec<PathBuf>,

    /// A program that, given JOB FILE GENERATIONS, prints "SECONDS POPULATION", or nothing if the
    /// job is not for it; may be repeated
    #[arg(long, value_name = "PATH")]
    peer: Vec<PathBuf>,

    /// A Python that has Mesa, to compare the garden with
    #[arg(long, value_name = "PATH")]
    mesa: Option<PathBuf>,

    /// A Python that has NumPy 2, to compare Lenia with
    #[arg(long, value_name = "PATH")]
    numpy: Option<PathBuf>,

    /// A Java class path with MASON and the programs of the public comparison of modelling tools
    #[arg(long, value_name = "CLASSPATH")]
    mason: Option<PathBuf>,

    /// An apgsearch that is built for B3/S23 and C1, to compare the search with
    #[arg(long, value_name = "PATH")]
    apgsearch: Option<PathBuf>,

    /// An rlifesrc that is built without its terminal interface, to compare `casim find` with
    #[arg(long, value_name = "PATH")]
    rlifesrc: Option<PathBuf>,

    /// Golly's pattern collection
    #[arg(long, value_name = "DIR", default_value = "../shared/collection")]
    collection: PathBuf,

    #[arg(long, default_value_t = 5)]
    repeats: u32,

    /// Runs FILE for GENERATIONS on THREADS, and answers as a peer would
    #[arg(long, hide = true, num_args = 3)]
    as_contender: Vec<String>,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let [file, generations, threads] = &arguments.as_contender[..] {
        return contender::answer(file.as_ref(), generations.parse()?, threads.parse()?);
    }
    let is_wanted = |name: &str| {
        arguments.jobs.is_empty() || arguments.jobs.iter().any(|part| name.contains(part))
    };
    // These two go first, since they read the peak memory of this process.
    if is_wanted("creatures") {
        creatures::report(arguments.mason.as_deref(), arguments.repeats)?;
    }
    if is_wanted("garden") {
        garden::report(arguments.mesa.as_deref(), arguments.repeats)?;
    }
    if is_wanted("alone") {
        alone::report(arguments.repeats)?;
    }
    if is_wanted("find") {
        find::report(arguments.rlifesrc.as_deref(), arguments.repeats)?;
    }
    if is_wanted("identify") {
        identify::report(arguments.repeats)?;
    }
    if is_wanted("lenia") {
        lenia::report(arguments.numpy.as_deref(), arguments.repeats)?;
    }
    if is_wanted("models") {
        models::report(arguments.repeats)?;
    }
    if is_wanted("sand") {
        sand::report(arguments.repeats)?;
    }
    if is_wanted("search") {
        search::report(arguments.apgsearch.as_deref(), arguments.repeats)?;
    }
    for golly in arguments.golly.iter().filter(|_| is_wanted("suite")) {
        suite::report(golly, &arguments.collection, arguments.repeats)?;
    }
    let mut peers: Vec<_> = arguments.golly.into_iter().map(Contender::Golly).collect();
    peers.extend(arguments.peer.into_iter().map(Contender::Peer));
    let folder = tempfile::tempdir()?;
    for job in job::ALL.iter().filter(|job| is_wanted(job.name)) {
        let file = job.file(folder.path(), &arguments.collection)?;
        println!("\n{}: {} generations", job.name, job.generations);
        compare(job, &file, &peers, arguments.repeats)?;
        println!(
            "  longest wait for a click to show: {:.0} ms",
            alone::longest_wait(&file, job.generations)? * 1e3
        );
    }
    Ok(())
}

fn compare(job: &Job, file: &std::path::Path, peers: &[Contender], repeats: u32) -> Result<()> {
    const TOO_SLOW_TO_REPEAT: f64 = 5.0;
    let ours = [Contender::Us(1), Contender::Us(rayon::current_num_threads())];
    let contenders: Vec<_> = ours.iter().chain(peers).collect();
    let mut best: Vec<Option<Measurement>> = vec![None; contenders.len()];
    // Take turns, so that a busy spell on the machine slows all alike.
    for _ in 0..repeats {
        for (contender, best) in contenders.iter().zip(&mut best) {
            if best.is_none_or(|best| best.seconds < TOO_SLOW_TO_REPEAT) {
                let runs = contender.measure(job, file)?.into_iter().chain(*best);
                *best = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds));
            }
        }
    }
    let fastest_peer = best[ours.len()..].iter().flatten().map(|run| run.seconds).reduce(f64::min);
    let population = job.population.or(best[0].map(|run| run.population));
    for (contender, run) in
        contenders.iter().zip(&best).filter_map(|(contender, run)| Some((contender, (*run)?)))
    {
        let ratio = fastest_peer
            .map(|peer| format!("{:6.2}x the fastest peer", peer / run.seconds))
            .unwrap_or_default();
        let memory = run.peak_megabytes.map(|peak| format!("{peak:6.0} MB")).unwrap_or_default();
        let remark = if Some(run.population) == population { "" } else { " (differs)" };
        println!(
            "  {:<24} {:8.3} s {memory} {ratio}  population {}{remark}",
            contender.name(),
            run.seconds,
            run.population
        );
    }
    if best[..ours.len()].iter().any(|run| run.map(|run| run.population) != population) {
        return Err(format!("{}: our population is wrong", job.name).into());
    }
    Ok(())
}
