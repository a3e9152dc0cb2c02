//! `casim search`: runs soups, and writes a census of what they leave.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::checkpoint::Checkpoint;
use super::places::{self, Target, is_standard_stream};
use super::progress::{self, RunProgress};
use super::table::Table;
use super::{Failure, interrupt};
use crate::options::{report, start_threads};
use casimulator_core::base::Error;
use casimulator_core::base::error::counted;
use casimulator_core::catalog::{Registry, Setup};
use casimulator_core::experiments::search::{Haul, MOST_SOUPS, Search, Symmetry};
use casimulator_core::experiments::sweep::Shard;
use casimulator_core::interface::Format;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A two-state rule of range 1, without B0
    #[arg(long, default_value = "life")]
    rule: String,

    /// Any text, from which the soups are made; without it, one is chosen and reported
    #[arg(long, value_name = "TEXT")]
    root: Option<String>,

    /// How many soups, counted from 0
    #[arg(long, value_name = "N", required_unless_present = "show", value_parser = clap::value_parser!(u64).range(1..=MOST_SOUPS))]
    soups: Option<u64>,

    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: Symmetry,

    /// Runs only the Ith of N equal parts of the soups, with I from 1 to N
    #[arg(long, value_name = "I/N", requires = "root")]
    shard: Option<Shard>,

    /// Where the census goes; - is standard output [default: -, unless --json is given]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Prints one JSON object, which has the longest-lived soups too
    #[arg(long)]
    json: bool,

    /// Keeps the search in a .search file: every ten seconds, and at its end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Goes on with a saved search, until it has --soups in all or its shard is done; it is kept in that file, unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rule", "root", "symmetry", "shard"])]
    resume: Option<PathBuf>,

    /// Only prints the soup of this number, as RLE
    #[arg(long, value_name = "N", requires = "root", conflicts_with_all = ["soups", "csv", "json", "save"])]
    show: Option<u64>,

    /// How many threads search [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(super) fn search(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    let (setup, Arguments { csv, save, resume, .. }) =
        (Setup::new().registry(registry.clone()), arguments);
    match (save.as_deref(), resume.as_deref()) {
        (Some(path), _) if is_standard_stream(path) => {
            return Err(Failure::Usage(Error::Invalid("--save needs a file".into())));
        }
        (Some(path), Some(resumed)) if places::is_same_file(path, resumed) => {}
        // The existing file may hold days of searching.
        (Some(path), _) if path.is_file() => {
            let cause = "it exists: go on from it with --resume, or choose another name";
            return Err(Failure::Usage(Error::in_file(&path.display().to_string(), None, cause)));
        }
        _ => {}
    }
    let numbers = arguments.shard.unwrap_or(Shard::WHOLE).places(arguments.soups.unwrap_or(0));
    let (search, haul) = match resume {
        Some(path) => {
            setup.rule_sources.files_read.add(path);
            Search::load(path, &setup)?
        }
        None => {
            let root = arguments.root.clone().unwrap_or_else(|| Search::fresh_root(rand::random()));
            let mut search = Search::new(&arguments.rule, &root, arguments.symmetry, &setup)
                .map_err(Failure::in_setup)?;
            search.first = numbers.start;
            search.most_soups = arguments.shard.map_or(MOST_SOUPS, |_| numbers.end - numbers.start);
            if arguments.root.is_none() {
                report("root", &root);
            }
            (search, Haul::default())
        }
    };
    if let Some(number) = arguments.show {
        return Ok(search.soup(number)?.write(io::stdout().lock(), Format::Rle)?);
    }
    let soups = search.most_soups.min(numbers.end - numbers.start);
    // A search that only has its census printed again leaves its file alone.
    let file = save.as_deref().or(resume.as_deref().filter(|_| haul.soups < soups));
    let table = csv.as_deref().or((!arguments.json).then_some("-".as_ref()));
    let targets = [
        Target::new("--json", arguments.json.then_some("-".as_ref())),
        Target::new(if save.is_some() { "--save" } else { "--resume" }, file)
            .continuing(resume.as_deref()),
        Target::new("--csv", table),
    ];
    places::check(&setup, &targets)?;
    let mut checkpoint = Checkpoint::new(&search, file);
    checkpoint.save(&haul)?;
    let mut table = table.map(Table::create).transpose()?;
    start_threads(arguments.threads)?;
    interrupt::catch();

    let haul = Mutex::new(haul);
    let ran = run(&search, &haul, soups, &mut checkpoint);
    let haul = haul.into_inner().unwrap_or_else(PoisonError::into_inner);
    // If saving fails, the census is still printed, since it is then the only copy.
    let saved = checkpoint.save(&haul);
    let mut print = || {
        table.iter_mut().try_for_each(|table| table.write(search.csv_lines(&haul)))?;
        let json = arguments.json.then(|| as_json(&search, &haul));
        Ok::<_, Failure>(json.map_or(Ok(()), |json| writeln!(io::stdout(), "{json}"))?)
    };
    let printed = print();
    saved?;
    printed?;
    if ran.is_ok() && haul.soups < soups {
        let kept = checkpoint.path().map(|it| format!(", and --resume {} goes on", it.display()));
        return Err(Failure::Interrupted(format!(
            "interrupted: the census is of the first {}{}",
            counted(haul.soups, "soup"),
            kept.unwrap_or_default()
        )));
    }
    checkpoint.discard_the_spare();
    Ok(ran?)
}

/// Searches on other threads, while this one shows the progress and keeps the file up to date.
fn run(
    search: &Search,
    haul: &Mutex<Haul>,
    soups: u64,
    checkpoint: &mut Checkpoint<'_>,
) -> Result<(), Error> {
    let bar = progress::bar(soups, "{wide_bar} {pos}/{len} soups, {per_sec}, {eta} left");
    let so_far = || haul.lock().unwrap_or_else(PoisonError::into_inner);
    let (sender, outcome) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || sender.send(search.run(haul, soups, &interrupt::WORK)));
        loop {
            match outcome.recv_timeout(RunProgress::INTERVAL) {
                Err(RecvTimeoutError::Timeout) => bar.set_position(so_far().soups),
                // If the thread has panicked, the scope passes that on.
                ended => return ended.unwrap_or(Ok(())),
            }
            if checkpoint.is_due() {
                let copy = so_far().clone();
                bar.suspend(|| checkpoint.update(&copy));
            }
        }
    })
}

fn as_json(search: &Search, haul: &Haul) -> serde_json::Value {
    let finds = haul.commonest_first().into_iter().map(|(code, it)| {
        json!({ "apgcode": code, "name": search.name_of(code), "count": it.count, "first_soup": it.first_soup })
    });
    let lives =
        haul.long_lives.iter().map(|it| json!({ "soup": it.soup, "settled_by": it.settled_by }));
    json!({
        "rule": search.rule,
        "root": search.root,
        "symmetry": search.symmetry.name(),
        "first_soup": search.first,
        "soups": haul.soups,
        "census": Vec::from_iter(finds),
        "longest_lived": Vec::from_iter(lives),
    })
}
