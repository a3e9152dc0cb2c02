//! `casim`: the automata with no window.

mod board;
mod checkpoint;
mod describe;
mod find;
mod identify;
mod interrupt;
mod manual;
mod output;
mod pipe;
mod places;
mod progress;
mod run;
mod saves;
mod search;
mod sweep;
mod table;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::options::{BoardOptions, parse_or_exit, report};
use casimulator_core::base::Error;
use casimulator_core::base::error::printable;
use casimulator_core::catalog::Registry;

/// Runs cellular automata, converts their files, and shows them as text.
#[derive(Parser)]
#[command(name = "casim", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a file or a random board, and prints a summary
    Run(run::Arguments),
    /// Shows the board as text: Enter steps, q quits
    Watch(BoardOptions),
    /// Describes a file: format, name, comments, rule, size and population
    Info(describe::InfoArguments),
    /// Says whether a pattern is a still life, oscillator or spaceship, and counts its objects
    Identify(identify::Arguments),
    /// Lists the named rules and their parameters
    Rules(describe::RulesArguments),
    /// Runs every combination of some parameters, and writes a row of CSV for each run
    Sweep(sweep::Arguments),
    /// Runs random soups until they settle, and counts the objects that they leave
    Search(search::Arguments),
    /// Looks for a still life, oscillator or spaceship by description, or for a parent of a pattern
    Find(find::Arguments),
    /// Prints a completion script for a shell
    Completions(manual::CompletionArguments),
    /// Writes the manual pages of casim and casimulator into a folder
    Manual {
        /// A folder that exists
        folder: std::path::PathBuf,
    },
}

/// Why a command ended early.
enum Failure {
    /// The command line asks for something that makes no sense.
    Usage(Error),
    /// A file or the run failed.
    Failed(Error),
    /// Whoever was reading our output has seen enough.
    PipeClosed,
    /// A complete search has found nothing, as this sentence says.
    NoneExists(String),
    /// A signal came. The text says what was kept.
    Interrupted(String),
}

impl Failure {
    /// Blames an error in setting up a board on the command line, unless a file is at fault.
    fn in_setup(error: Error) -> Self {
        match error {
            Error::File { .. } => Self::Failed(error),
            _ => Self::Usage(error),
        }
    }

    fn writing(file: &str) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Failed(Error::io(file, &error)),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::writing("standard output")(error)
    }
}

/// The whole of `casim`, with the automata of `registry`. The first argument is the program's name.
///
/// It ends the process where the arguments make no sense, and after Ctrl-C once the work is saved.
pub fn run_command_line(
    registry: &Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    let outcome = match parse_or_exit::<Arguments>(arguments).command {
        Command::Run(arguments) => run::run(&arguments, registry),
        Command::Watch(board) => watch::watch(&board, registry),
        Command::Info(arguments) => describe::info(&arguments, registry),
        Command::Identify(arguments) => identify::identify(&arguments, registry),
        Command::Rules(arguments) => describe::rules(&arguments, registry),
        Command::Completions(arguments) => manual::completions(&arguments),
        Command::Manual { folder } => manual::manual(&folder),
        Command::Search(arguments) => search::search(&arguments, registry),
        Command::Find(arguments) => find::find(&arguments, registry),
        Command::Sweep(arguments) => sweep::sweep(&arguments, registry),
    };
    let (error, code) = match outcome {
        Ok(()) => (None, 0),
        Err(Failure::PipeClosed) => {
            (None, if interrupt::is_raised() { interrupt::EXIT_CODE } else { 0 })
        }
        Err(Failure::Interrupted(text)) => (Some(Error::Invalid(text)), interrupt::EXIT_CODE),
        Err(Failure::NoneExists(sentence)) => {
            let _ = writeln!(io::stderr(), "{}", printable(&sentence));
            (None, 1)
        }
        Err(Failure::Failed(error)) => (Some(error), 1),
        Err(Failure::Usage(error)) => (Some(error), 2),
    };
    error.inspect(|error| report("error", error));
    interrupt::pass_on();
    ExitCode::from(code)
}
