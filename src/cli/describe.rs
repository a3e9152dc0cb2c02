//! `casim info` and `casim rules`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::summary::Summary;
use crate::automaton::Pattern;
use crate::base::Progress;
use crate::catalog::{Registry, Setup};
use crate::options::report;

#[derive(clap::Args)]
pub(super) struct InfoArguments {
    /// A pattern file, or - for standard input
    file: PathBuf,

    /// One more folder to search for .rule files; may be repeated
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn info(arguments: &InfoArguments, registry: &Registry) -> Result<(), Failure> {
    let pattern = Setup::new().load(&arguments.file, &Progress::default())?;
    let opened = arguments
        .rule_dir
        .iter()
        .fold(Setup::new().registry(registry.clone()), Setup::rule_dir)
        .open(&pattern)?;
    opened.warnings.iter().for_each(|warning| report("warning", warning));
    let mut summary = Summary::default();
    if let Some(format) = pattern.source.format {
        summary.text("format", format);
    }
    summary.text("name", &pattern.notes.name);
    summary.text("author", &pattern.notes.author);
    summary.list("comments", pattern.notes.comments.lines());
    summary.board(&*opened.automaton, None);
    Ok(summary.print(arguments.json, &mut io::stdout().lock())?)
}

pub(super) fn rules(registry: &Registry) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    for kind in registry.kinds() {
        writeln!(out, "{}", kind.title)?;
        for named in kind.rules.iter() {
            let spelling =
                if named.rule == named.name { String::new() } else { format!(" ({})", named.rule) };
            writeln!(out, "  {:<20} {}{spelling}", named.name, named.about)?;
        }
        writeln!(out, "  Parameters, for --set:")?;
        let example = Setup::new().automaton(kind, kind.usual_rule()).open(&Pattern::blank())?;
        for parameter in example.automaton.parameters() {
            writeln!(
                out,
                "    {:<20} {}",
                format!("{}={}", parameter.name, parameter.value),
                parameter.about
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(super) fn found_rules(registry: &Registry, words: &str) -> Result<(), Failure> {
    let found: Vec<_> = registry.kinds().flat_map(|kind| kind.search(words)).collect();
    if found.is_empty() {
        let cause = format!("no rule has {} in its name", crate::base::error::quoted(words));
        return Err(crate::base::Error::Invalid(cause).into());
    }
    let mut out = io::stdout().lock();
    Ok(found.iter().try_for_each(|(name, rule)| writeln!(out, "{name:<32} {rule}"))?)
}
