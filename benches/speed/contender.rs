//! Runs one program on one job, and notes its stepping time and its peak memory.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use casimulator::Stop;

use crate::Result;
use crate::job::Job;

pub(crate) enum Contender {
    /// casimulator, with this many threads.
    Us(usize),
    Golly(PathBuf),
    Peer(PathBuf),
}

#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    pub(crate) seconds: f64,
    pub(crate) population: u128,
    /// The peak memory of the whole process, loading included. Only Linux reports it.
    pub(crate) peak_megabytes: Option<f64>,
}

impl Contender {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Us(threads) => format!("casimulator, threads: {threads}"),
            Self::Golly(path) | Self::Peer(path) => {
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
        }
    }

    /// Runs the job once, or gives `None` if this program cannot do it.
    pub(crate) fn measure(&self, job: &Job, file: &Path) -> Result<Option<Measurement>> {
        let generations = job.generations.to_string();
        let (output, peak_megabytes) = match self {
            Self::Us(threads) => watch(
                Command::new(env::current_exe()?)
                    .arg("--as-contender")
                    .arg(file)
                    .args([generations, threads.to_string()]),
            )?,
            Self::Peer(path) => watch(Command::new(path).arg(job.name).arg(file).arg(generations))?,
            Self::Golly(path) => return golly(path, job, file).map(Some),
        };
        let Some((seconds, population)) = output.trim().split_once(' ') else {
            return Ok(None);
        };
        Ok(Some(Measurement {
            seconds: seconds.parse()?,
            population: population.parse()?,
            peak_megabytes,
        }))
    }
}

pub(crate) fn bgolly(path: &Path, algorithm: &str, file: &Path, generations: u128) -> Command {
    let mut command = Command::new(path);
    command.args(["-a", algorithm, "-m", &generations.to_string()]);
    command.args(["-i", &generations.max(1).to_string()]);
    command.arg("-s").arg(crate::job::rules_beside(file).join("")).arg(file);
    command
}

/// The population, which is the last number that both bgolly and casim print.
pub(crate) fn last_number(output: &str) -> Result<u128> {
    Ok(output.split_whitespace().last().unwrap_or_default().replace(',', "").parse()?)
}

/// bgolly does not time its steps, so the time of a run that only loads is taken off.
fn golly(path: &Path, job: &Job, file: &Path) -> Result<Measurement> {
    let (_, loading) = timed(&mut bgolly(path, job.golly_algorithm, file, 0))?;
    let started = Instant::now();
    let (output, peak_megabytes) =
        watch(&mut bgolly(path, job.golly_algorithm, file, job.generations))?;
    let seconds = started.elapsed().as_secs_f64() - loading;
    Ok(Measurement { seconds, population: last_number(&output)?, peak_megabytes })
}

/// The program's output, and the seconds from its start to its end.
pub(crate) fn timed(command: &mut Command) -> Result<(String, f64)> {
    let (name, started) = (command.get_program().to_string_lossy().into_owned(), Instant::now());
    let output = command.output().map_err(|error| format!("{name}: {error}"))?;
    let seconds = started.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{name}: {}", output.status).into());
    }
    Ok((String::from_utf8_lossy(&output.stdout).into_owned(), seconds))
}

/// The program's output, and its peak memory.
fn watch(command: &mut Command) -> Result<(String, Option<f64>)> {
    let name = command.get_program().to_string_lossy().into_owned();
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| format!("{name}: {error}"))?;
    let status = format!("/proc/{}/status", child.id());
    let peak_so_far = move || {
        thread::sleep(Duration::from_millis(10));
        Some(peak_bytes(&fs::read_to_string(&status).ok()?)? / 1e6)
    };
    let watcher = thread::spawn(move || std::iter::from_fn(peak_so_far).last());
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(format!("{name}: {}", output.status).into());
    }
    Ok((String::from_utf8(output.stdout)?, watcher.join().unwrap_or_default()))
}

/// The peak memory, read from the text of a process's status in Linux's `/proc`.
pub(crate) fn peak_bytes(status: &str) -> Option<f64> {
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0)
}

/// Runs casimulator's side of a job, in the process that [`Contender::measure`] starts.
pub(crate) fn answer(file: &Path, generations: u128, threads: usize) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let mut automaton = crate::job::open(file)?;
    let started = Instant::now();
    automaton.advance(generations, Stop::NEVER)?;
    println!("{} {}", started.elapsed().as_secs_f64(), automaton.census().population());
    // Gives the watcher a last look at the memory.
    thread::sleep(Duration::from_millis(30));
    Ok(())
}
