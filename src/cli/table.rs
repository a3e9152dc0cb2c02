//! The tables that a command writes as it goes, and the options that `run` and `sweep` share.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::Failure;
use super::pipe::Pipe;
use super::places::is_standard_stream;
use casimulator_core::experiments::{Schedule, TimedChange};
use casimulator_core::interface::Counting;

#[derive(clap::Args)]
pub(super) struct RunOptions {
    /// Sets a parameter, or the count of a species, at a generation: 300:spider-starve=2; may be repeated
    #[arg(long = "change", value_name = "GEN:NAME=VALUE")]
    changes: Vec<TimedChange>,

    /// Gives the tables a column for each state, where a rule has more than two
    #[arg(long)]
    states: bool,
}

impl RunOptions {
    pub(super) fn schedule(&self) -> Schedule {
        Schedule::new(self.changes.clone())
    }

    pub(super) fn counting(&self) -> Counting {
        if self.states { Counting::EveryState } else { Counting::Usual }
    }
}

pub(super) struct Table {
    name: String,
    out: BufWriter<Box<dyn Write>>,
}

impl Table {
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let (name, out): (_, Box<dyn Write>) = if is_standard_stream(path) {
            ("standard output".into(), Box::new(Pipe::new(io::stdout())?))
        } else {
            let name = path.display().to_string();
            let open = || -> io::Result<Box<dyn Write>> {
                let file = File::create(path)?;
                Ok(if path.is_file() { Box::new(file) } else { Box::new(Pipe::new(file)?) })
            };
            let out = open().map_err(Failure::writing(&name))?;
            (name, out)
        };
        Ok(Self { name, out: BufWriter::new(out) })
    }

    /// Adds a line in one write, so that the buffer never passes on half a line.
    pub(super) fn add(&mut self, line: &str) -> Result<(), Failure> {
        self.out.write_all(line.as_bytes()).map_err(Failure::writing(&self.name))
    }

    pub(super) fn flush(&mut self) -> Result<(), Failure> {
        self.out.flush().map_err(Failure::writing(&self.name))
    }

    /// Writes lines and flushes them, so that an interrupted command keeps what it has done.
    pub(super) fn write(&mut self, lines: impl IntoIterator<Item = String>) -> Result<(), Failure> {
        lines.into_iter().try_for_each(|line| self.add(&line))?;
        self.flush()
    }
}
