//! Shell completions and manual pages, made from the same definitions as `--help`.

use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Failure};
use crate::options::WindowArguments;

#[derive(clap::Args)]
pub(super) struct CompletionArguments {
    shell: Shell,

    /// The program to complete
    #[arg(long, default_value = "casim", value_parser = ["casim", "casimulator"])]
    program: String,
}

fn programs() -> [clap::Command; 2] {
    [Arguments::command(), WindowArguments::command()]
}

pub(super) fn completions(arguments: &CompletionArguments) -> Result<(), Failure> {
    // Straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    for mut program in programs().into_iter().filter(|it| it.get_name() == arguments.program) {
        clap_complete::generate(arguments.shell, &mut program, &arguments.program, &mut script);
    }
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn manual(folder: &Path) -> Result<(), Failure> {
    let write = |()| programs().into_iter().try_for_each(|it| clap_mangen::generate_to(it, folder));
    std::fs::create_dir_all(folder)
        .and_then(write)
        .map_err(Failure::writing(&folder.display().to_string()))
}
