//! The numbers, states and creatures that `casim run` saves, at its end and on its way.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::places::{self, Target};
use crate::data_options::parse_file;
use crate::options::report;
use casimulator_core::base::disk::save_with;
use casimulator_core::base::{Error, Generation, parse_generation};
use casimulator_core::catalog::Setup;
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::{CellularAutomaton, Data, DataPart};

/// The most files that one `--save` makes.
const MOST_FILES: Generation = 100_000;

#[derive(clap::Args)]
pub(super) struct SaveOptions {
    /// Saves one of the cells' numbers, the states or the creatures at the end, as .csv, .tsv, .asc, .npy or .png; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = parse_file)]
    save: Vec<(DataPart, PathBuf)>,

    /// Also saves at the start and every N generations: a grid as FILE-GENERATION, and creatures as more rows
    #[arg(long, value_name = "N", requires = "save", value_parser = parse_interval)]
    save_every: Option<Generation>,
}

fn parse_interval(text: &str) -> Result<Generation, Error> {
    Some(parse_generation(text)?)
        .filter(|&it| it > 0)
        .ok_or_else(|| Error::Invalid("the least is 1".into()))
}

#[derive(Default)]
pub(super) struct Saves<'a> {
    all: Vec<Save<'a>>,
    every: Option<Generation>,
    first: Generation,
    last: Generation,
}

struct Save<'a> {
    part: DataPart,
    path: &'a Path,
    format: DataFormat,
    /// The table that gets more creatures as the run goes, and the last generation that it has.
    table: Option<(BufWriter<File>, Generation)>,
    has_warned: bool,
}

impl<'a> Saves<'a> {
    /// Refuses what could not be saved in a run up to the generation `last`.
    pub(super) fn new(
        options: &'a SaveOptions,
        automaton: &dyn CellularAutomaton,
        last: Generation,
    ) -> Result<Self, Error> {
        let (every, first, mut all) = (options.save_every, automaton.generation(), Vec::new());
        for (part, path) in &options.save {
            let (part, format) =
                (automaton.data(part)?.part(), DataFormat::for_saving(part, path)?);
            if part != DataPart::Creatures
                && every.is_some_and(|it| (last - first) / it >= MOST_FILES)
            {
                return Err(Error::Limit(
                    "--save-every would make more than 100,000 files, the limit".into(),
                ));
            }
            all.push(Save { part, path, format, table: None, has_warned: false });
        }
        Ok(Self { all, every, first, last })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Checks every file that will be written, together with the command's `others`.
    pub(super) fn check_places(&self, setup: &Setup, others: &[Target<'_>]) -> Result<(), Failure> {
        let own = self.all.iter().map(|it| Target::new("--save", Some(it.path)));
        let mut targets: Vec<_> = others.iter().copied().chain(own).collect();
        places::check(setup, &targets)?;
        let grids = || self.all.iter().filter(|it| it.part != DataPart::Creatures);
        let next = |&now: &Generation| self.next_after(now).filter(|&it| it <= self.last);
        let first = self.every.and(grids().next()).map(|_| self.first);
        let generations = std::iter::successors(first, next);
        let paths = Vec::from_iter(
            generations.flat_map(|now| grids().map(move |it| numbered(it.path, now, self.last))),
        );
        // Files of different generations differ in their names, and need no check against each other.
        let fixed = targets.len();
        paths.chunks(grids().count().max(1)).try_for_each(|paths| {
            targets.truncate(fixed);
            targets.extend(paths.iter().map(|it| Target::new("--save-every", Some(it))));
            places::check(setup, &targets)
        })
    }

    /// The next generation at which something is saved on the way.
    pub(super) fn next_after(&self, now: Generation) -> Option<Generation> {
        self.every.map(|every| now.saturating_add(every - (now - self.first) % every))
    }

    /// Saves what is due at the board's generation.
    pub(super) fn on_the_way(&mut self, automaton: &dyn CellularAutomaton) -> Result<(), Error> {
        let now = automaton.generation();
        if !self.every.is_some_and(|every| (now - self.first).is_multiple_of(every)) {
            return Ok(());
        }
        self.all.iter_mut().try_for_each(|save| match save.part {
            DataPart::Creatures => save.add_rows(automaton),
            _ => save.write(&numbered(save.path, now, self.last), automaton),
        })
    }

    /// Saves all that it can, and returns the first failure.
    pub(super) fn at_the_end(self, automaton: &dyn CellularAutomaton) -> Result<(), Error> {
        let results = self.all.into_iter().map(|mut save| match save.table {
            Some(_) => save.add_last_rows(automaton),
            None => save.write(save.path, automaton),
        });
        Vec::from_iter(results).into_iter().collect()
    }
}

/// `water-050.npy` for `water.npy`. All names have as many digits as `last`, so that they sort.
fn numbered(path: &Path, generation: Generation, last: Generation) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{generation:0digits$}.", digits = last.to_string().len()));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

impl Save<'_> {
    fn write(&mut self, path: &Path, automaton: &dyn CellularAutomaton) -> Result<(), Error> {
        let data = automaton.data(&self.part)?;
        if let Some(loss) = self.format.loss(&data).filter(|_| !self.has_warned) {
            report("warning", &format!("{}: {loss}", path.display()));
            self.has_warned = true;
        }
        save_with(path, |out| self.format.write(&data, automaton.info(), out))
    }

    fn add_last_rows(&mut self, automaton: &dyn CellularAutomaton) -> Result<(), Error> {
        if matches!(automaton.data(&self.part)?, Data::Creatures(all) if all.kinds.is_empty()) {
            let (path, now) = (self.path.display(), automaton.generation());
            let cause = format!("no creature is left at generation {now}, so it has no rows");
            report("warning", &format!("{path}: {cause}"));
        }
        self.add_rows(automaton)
    }

    fn add_rows(&mut self, automaton: &dyn CellularAutomaton) -> Result<(), Error> {
        let (data, now) = (automaton.data(&self.part)?, automaton.generation());
        let written = match &mut self.table {
            Some((_, last)) if *last == now => Ok(()),
            Some((out, last)) => {
                *last = now;
                self.format.write_more(&data, out).and_then(|()| out.flush())
            }
            None => File::create(self.path).and_then(|file| {
                let (out, _) = self.table.insert((BufWriter::new(file), now));
                self.format.write_values(&data, out).and_then(|()| out.flush())
            }),
        };
        written.map_err(|error| Error::io(&self.path.display().to_string(), &error))
    }
}
