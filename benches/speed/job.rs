//! The jobs that are run beside the peers.

use std::fs;
use std::path::{Path, PathBuf};

use casimulator::{CellularAutomaton, Format, Pattern, Setup, Size};

use crate::Result;

pub(crate) struct Job {
    pub(crate) name: &'static str,
    start: Start,
    pub(crate) generations: u128,
    /// The right result, where it is known beforehand.
    pub(crate) population: Option<u128>,
    /// bgolly's name for its best algorithm at this job.
    pub(crate) golly_algorithm: &'static str,
}

enum Start {
    /// A half-full random square of this side under this rule, on a torus or on the plane.
    Soup { rule: &'static str, side: u32, wraps: bool },
    /// A file in Golly's pattern collection.
    File(&'static str),
}

pub(crate) const ALL: &[Job] = &[
    Job {
        name: "torus",
        start: Start::Soup { rule: "life", side: 4096, wraps: true },
        generations: 1000,
        population: None,
        golly_algorithm: "QuickLife",
    },
    Job {
        name: "open-soup",
        start: Start::Soup { rule: "life", side: 4096, wraps: false },
        generations: 1000,
        population: None,
        golly_algorithm: "QuickLife",
    },
    Job {
        name: "regular",
        start: Start::File("HashLife/Eventful/metacatacryst.mc"),
        generations: 1 << 32,
        population: Some(96_610_819_553),
        golly_algorithm: "HashLife",
    },
    Job {
        name: "chaotic",
        start: Start::File("HashLife/Eventful/unlimited-novelty.mc"),
        generations: 1 << 18,
        population: Some(1_066_698),
        golly_algorithm: "HashLife",
    },
    Job {
        name: "isotropic",
        start: Start::Soup { rule: "B3/S2-i34q", side: 2048, wraps: false },
        generations: 1000,
        population: None,
        golly_algorithm: "QuickLife",
    },
    Job {
        name: "generations",
        start: Start::Soup { rule: "345/2/4", side: 512, wraps: false },
        generations: 500,
        population: None,
        golly_algorithm: "Generations",
    },
    Job {
        name: "table",
        start: Start::File("Loops/Evoloop.rle"),
        generations: 1 << 14,
        population: None,
        golly_algorithm: "RuleLoader",
    },
];

impl Job {
    pub(crate) fn file(&self, scratch: &Path, collection: &Path) -> Result<PathBuf> {
        match self.start {
            Start::File(name) => Ok(collection.join("patterns").join(name)),
            Start::Soup { rule, side, wraps } => {
                let soup = Setup::new()
                    .rule(rule)
                    .size(Size::new(side, side))
                    .density(0.5)
                    .seed(1)
                    .random()?;
                let path = scratch.join(self.name).with_extension("rle");
                soup.automaton.to_pattern()?.save(&path, Format::Rle)?;
                if !wraps {
                    fs::write(
                        &path,
                        fs::read_to_string(&path)?.replacen(&format!(":T{side},{side}"), "", 1),
                    )?;
                }
                Ok(path)
            }
        }
    }
}

/// The nearest `rules` folder above a file, or else the file's own folder.
pub(crate) fn rules_beside(file: &Path) -> PathBuf {
    let folder = std::fs::canonicalize(file.with_file_name(".")).unwrap_or_default();
    let rules = folder.ancestors().map(|it| it.join("rules")).find(|rules| rules.is_dir());
    rules.unwrap_or(folder)
}

pub(crate) fn open(file: &Path) -> Result<Box<dyn CellularAutomaton>> {
    Ok(Setup::new().rule_dir(rules_beside(file)).open(&Pattern::load(file)?)?.automaton)
}
