//! `casim search`: runs soups, and writes a census of what they leave.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::board::{is_same_place, is_standard_stream};
use super::progress::{self, RunProgress};
use super::table::Table;
use super::{Failure, interrupt};
use crate::automaton::Format;
use crate::base::error::counted;
use crate::base::{Error, Stop};
use crate::catalog::{Registry, Setup};
use crate::formats::save_with;
use crate::options::{report, start_threads};
use crate::study::search::{Haul, MOST_SOUPS, Search, Symmetry};
use crate::study::sweep::Shard;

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

    /// Saves the search as a .search file, also after Ctrl-C
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Goes on with a saved search, until it has --soups in all or its shard is done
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
    let is_same = |one: &Option<PathBuf>, other: &Option<PathBuf>| {
        one.as_deref().zip(other.as_deref()).is_some_and(|(one, other)| is_same_place(one, other))
    };
    if arguments.json && csv.as_deref().is_some_and(is_standard_stream)
        || is_same(csv, save)
        || is_same(csv, resume)
    {
        return Err(Failure::Usage(Error::Invalid("--csv needs a place of its own".into())));
    }
    match save.as_deref() {
        Some(path) if is_standard_stream(path) => {
            return Err(Failure::Usage(Error::Invalid("--save needs a file".into())));
        }
        // It may hold days of searching.
        Some(path) if path.is_file() && !is_same(save, resume) => {
            let cause = "it exists: go on from it with --resume, or choose another name";
            return Err(Failure::Usage(Error::in_file(&path.display().to_string(), None, cause)));
        }
        _ => {}
    }
    let places = arguments.shard.unwrap_or(Shard::WHOLE).places(arguments.soups.unwrap_or(0));
    let (search, haul) = match resume {
        Some(path) => Search::load(path, &setup)?,
        None => {
            let root = arguments.root.clone().unwrap_or_else(|| Search::fresh_root(rand::random()));
            let mut search = Search::new(&arguments.rule, &root, arguments.symmetry, &setup)
                .map_err(Failure::in_setup)?;
            search.first = places.start;
            search.most_soups = arguments.shard.map_or(MOST_SOUPS, |_| places.end - places.start);
            if arguments.root.is_none() {
                report("root", &root);
            }
            (search, Haul::default())
        }
    };
    if let Some(number) = arguments.show {
        return Ok(search.soup(number)?.write(io::stdout().lock(), Format::Rle)?);
    }
    let keep = |haul: &Haul| {
        save.iter().try_for_each(|path| {
            save_with(path, |out| out.write_all(search.text_with(haul).as_bytes()))
        })
    };
    // A file that cannot be written should not show only after hours.
    keep(&haul)?;
    let mut table = csv
        .as_deref()
        .or((!arguments.json).then_some("-".as_ref()))
        .map(Table::create)
        .transpose()?;
    start_threads(arguments.threads)?;
    interrupt::catch();

    let (soups, haul) = (search.most_soups.min(places.end - places.start), Mutex::new(haul));
    let bar = progress::bar(soups, "{wide_bar} {pos}/{len} soups, {per_sec}, {eta} left");
    let ran = std::thread::scope(|scope| {
        let run = scope.spawn(|| search.run(&haul, soups, Stop::when(&interrupt::is_raised)));
        while !bar.is_hidden() && !run.is_finished() {
            bar.set_position(haul.lock().map_or(0, |it| it.soups));
            std::thread::sleep(RunProgress::INTERVAL / 4);
        }
        run.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    drop(bar);
    let haul = haul.into_inner().unwrap_or_else(PoisonError::into_inner);
    keep(&haul)?;
    table.iter_mut().try_for_each(|table| table.write(search.csv_lines(&haul)))?;
    if arguments.json {
        writeln!(io::stdout(), "{}", as_json(&search, &haul))?;
    }
    ran?;
    if haul.soups < soups {
        return Err(Failure::Interrupted(format!(
            "interrupted: the census is of the first {}",
            counted(haul.soups, "soup")
        )));
    }
    Ok(())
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
