//! `casim info` and `casim rules`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::options::report;
use casimulator_core::base::error::{printable, quoted};
use casimulator_core::base::{Error, Progress};
use casimulator_core::catalog::{Registry, Setup};
use casimulator_core::experiments::Summary;
use casimulator_core::interface::Pattern;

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

#[derive(clap::Args)]
pub(super) struct RulesArguments {
    /// Lists the rules whose names or strings hold these words, out of over 600
    words: Vec<String>,

    /// One more folder whose .rule files are listed; may be repeated
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,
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

pub(super) fn rules(arguments: &RulesArguments, registry: &Registry) -> Result<(), Failure> {
    for folder in &arguments.rule_dir {
        folder.read_dir().map_err(|error| Error::io(&folder.display().to_string(), &error))?;
    }
    let setup = arguments.rule_dir.iter().fold(Setup::new(), Setup::rule_dir);
    let files = setup.rule_sources.own_rule_files().into_iter();
    let files = files.map(|(name, path)| (name, printable(&path.display().to_string())));
    match arguments.words.is_empty() {
        true => all_rules(registry, files.collect()),
        false => found_rules(registry, files, &arguments.words.join(" ")),
    }
}

/// Each of the `files` is a rule's name and its path.
fn all_rules(registry: &Registry, files: Vec<(String, String)>) -> Result<(), Failure> {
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
    if !files.is_empty() {
        writeln!(out, "Your rule files")?;
    }
    Ok(files.iter().try_for_each(|(name, path)| writeln!(out, "  {name:<20} {path}"))?)
}

fn found_rules(
    registry: &Registry,
    files: impl Iterator<Item = (String, String)>,
    words: &str,
) -> Result<(), Failure> {
    let holds_the_words = |name: &str| {
        words.to_lowercase().split_whitespace().all(|word| name.to_lowercase().contains(word))
    };
    let built_in = registry.kinds().flat_map(|kind| kind.search(words));
    let found: Vec<_> = (files.filter(|(name, _)| holds_the_words(name)))
        .chain(built_in.map(|(name, rule)| (name.into(), rule.into())))
        .collect();
    if found.is_empty() {
        return Err(Error::Invalid(format!("no rule has {} in its name", quoted(words))).into());
    }
    let mut out = io::stdout().lock();
    Ok(found.iter().try_for_each(|(name, rule)| writeln!(out, "{name:<32} {rule}"))?)
}
