//! What `casim` and the window share as programs: the options that choose a board, and messages
//! on the terminal.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use casimulator_core::base::error::printable;
use casimulator_core::base::{Error, Size};
use casimulator_core::catalog::{Registry, Setup};

use crate::data_options::DataOptions;

/// A workbench for cellular automata. For the same without a window, see casim.
#[derive(clap::Parser)]
#[command(name = "casimulator", version)]
pub(crate) struct WindowArguments {
    #[command(flatten)]
    pub(crate) board: BoardOptions,
}

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct BoardOptions {
    /// A pattern, world, model or picture, or - for standard input. Without one the board starts random
    pub(crate) file: Option<PathBuf>,

    /// Which of the file's patterns or creatures to open: its place, counted from 1, or its name
    #[arg(long, value_name = "PLACE|NAME", requires = "file", value_parser = parse_pick)]
    pub(crate) pick: Option<String>,

    /// life, garden, doodlebugs, sand, another named rule, a rule string, or a .model or .materials file; overrides the file's
    #[arg(long)]
    rule: Option<String>,

    /// A bounded board, width first: 200x100, or 150 for a square; or unbounded
    #[arg(long, value_name = "WxH", value_parser = parse_bounds)]
    size: Option<Bounds>,

    /// How full a random start is, from 0 to 1
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    density: Option<f64>,

    /// The same seed gives the same run; without it, one is chosen and reported
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Sets a parameter of the rule; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_setting)]
    settings: Vec<(String, String)>,

    #[command(flatten)]
    pub(crate) data: DataOptions,

    /// How many threads may work on a large board [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// One more folder to search for .rule files; may be repeated
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,

    /// The memory budget of an unbounded pattern [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bounds(Option<Size>);

fn parse_bounds(text: &str) -> Result<Bounds, Error> {
    let is_bounded = !text.trim().eq_ignore_ascii_case("unbounded");
    is_bounded.then(|| text.parse()).transpose().map(Bounds)
}

/// A pick goes on the end of the file's path, and so must not lead out of the file.
fn parse_pick(text: &str) -> Result<String, &'static str> {
    let is_within = Path::new(text).components().all(|it| matches!(it, Component::Normal(_)));
    (is_within && !text.is_empty())
        .then(|| text.into())
        .ok_or("write a number, or a name within the file")
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in aunt-breed=4")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl BoardOptions {
    /// The path of the file, which goes on inside it if one of its patterns has been picked.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        let file = self.file.clone()?;
        Some(self.pick.iter().fold(file, |file, pick| file.join(pick)))
    }

    pub(crate) fn setup(&self, registry: &Registry) -> Result<Setup, Error> {
        let setup = Setup {
            registry: registry.clone(),
            rule: self.rule.clone(),
            size: self.size.and_then(|it| it.0),
            is_unbounded: self.size == Some(Bounds(None)),
            density: self.density,
            seed: self.seed,
            settings: self.settings.clone(),
            ..Setup::new()
        };
        let setup = self.rule_dir.iter().fold(setup, Setup::rule_dir);
        self.data.add_to(self.max_memory.into_iter().fold(setup, Setup::max_memory))
    }

    /// Whether any option says what is on the board, as opposed to how it is run.
    #[cfg(feature = "gui")]
    pub(crate) fn chooses_a_board(&self) -> bool {
        *self
            != Self {
                threads: self.threads,
                max_memory: self.max_memory,
                rule_dir: self.rule_dir.clone(),
                ..Self::default()
            }
    }

    pub(crate) fn start_threads(&self) -> Result<(), Error> {
        start_threads(self.threads)
    }
}

pub(crate) fn start_threads(threads: Option<u16>) -> Result<(), Error> {
    let Some(threads) = threads else {
        return Ok(());
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
    pool.build_global()
        .map_err(|error| Error::Limit(format!("{threads} threads could not be started: {error}")))
}

/// Prints a message on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn report(severity: &str, message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{severity}: {}", printable(&message.to_string()));
}

/// Like [`clap::Parser::parse_from`]. clap repeats a wrong argument in its message, so that message
/// is made from arguments that hold no control characters.
pub(crate) fn parse_or_exit<P: clap::Parser>(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> P {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    P::try_parse_from(&arguments).unwrap_or_else(|error| {
        let cleaned =
            arguments.iter().map(|it| it.to_string_lossy().replace(char::is_control, "?"));
        P::try_parse_from(cleaned).err().unwrap_or(error).exit()
    })
}
