//! The choices that make a board.

mod build;
mod settings;
mod silhouette;

use std::io;
use std::path::{Path, PathBuf};

use super::Registry;
use crate::automaton::{CellularAutomaton, Edit, Format, Info, Kind, Notes, Pattern, RuleSources};
use crate::base::random::fresh_seed;
use crate::base::{Error, Progress, Size, limits};

/// How to set a board up. Whatever is not chosen comes from the file, or else from the rule.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    pub(crate) registry: Registry,
    /// The automaton that runs `rule`, whatever rule files there are.
    pub(crate) kind: Option<Kind>,
    pub(crate) rule: Option<String>,
    pub(crate) size: Option<Size>,
    /// The infinite plane, where a random start would else get a board.
    pub(crate) is_unbounded: bool,
    pub(crate) density: Option<f64>,
    pub(crate) seed: Option<u64>,
    /// Stands in for a fresh seed, without counting as the user's choice.
    pub(crate) fallback_seed: Option<u64>,
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) rule_sources: RuleSources,
    /// In bytes.
    pub(crate) memory: Option<usize>,
    /// The automaton that the user has in view. It gets the first try at a
    /// file that names no rule and has more than two states.
    pub(crate) selected: Option<(Kind, Info)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Cells,
    Random,
}

/// An automaton, ready to run.
#[non_exhaustive]
pub struct Opened {
    /// The automaton.
    pub automaton: Box<dyn CellularAutomaton>,
    /// The seed, if the start or the steps depend on it.
    pub seed: Option<u64>,
    /// What the user should know, though it stopped nothing.
    pub warnings: Vec<String>,
    pub(crate) notes: Notes,
    pub(crate) kind: Kind,
    pub(crate) rule_sources: RuleSources,
}

impl Setup {
    const RANDOM_SIZE: Size = Size::square(crate::automaton::UiDefaults::USUAL.side);

    /// Nothing chosen.
    pub fn new() -> Self {
        Self::default()
    }

    /// The automata to choose from, in place of the built-in ones alone.
    pub fn registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// Only what holds for every board: the registry, the memory budget and the rule folders.
    pub(crate) fn for_any_board(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            rule_sources: self.rule_sources.clone(),
            memory: self.memory,
            ..Self::new()
        }
    }

    /// This automaton under this rule, whatever rule files there are.
    pub(crate) fn automaton(self, kind: &Kind, rule: &str) -> Self {
        Self { kind: Some(kind.clone()), ..self.rule(rule) }
    }

    /// A rule's name or string, in any letter case, or the path of a `.model` file. It may end in
    /// bounds such as `:T30,20`.
    pub fn rule(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// A bounded board. A pattern is centred on it.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), is_unbounded: false, ..self }
    }

    /// The infinite plane, whatever bounds a file or a model states.
    pub fn unbounded(self) -> Self {
        Self { size: None, is_unbounded: true, ..self }
    }

    /// How full a random start is, from 0 to 1. Species keep their proportions.
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    /// The same seed gives the same run. Without one, one is chosen.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets one of the rule's parameters.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    /// One more folder to search for `.rule` files.
    pub fn rule_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_sources.folders.push(folder.into());
        self
    }

    /// The memory budget of an unbounded pattern, in MiB. It is 2048 unless chosen.
    pub fn max_memory(self, mebibytes: u32) -> Self {
        Self { memory: Some((mebibytes.max(1) as usize).saturating_mul(limits::MIB)), ..self }
    }

    /// Reads a file, or standard input for `-`, within the memory budget.
    pub(crate) fn load(&self, path: &Path, progress: &Progress) -> Result<Pattern, Error> {
        if path == Path::new("-") {
            self.rule_sources.files_read.add(path);
            let input = io::stdin().lock();
            return Pattern::read_within("standard input", input, self.budget(), progress);
        }
        let pattern = Pattern::load_within(path, self.budget(), progress)?;
        let paths = pattern.rule_sources.files_read.paths();
        paths.iter().for_each(|path| self.rule_sources.files_read.add(path));
        Ok(pattern)
    }

    pub(crate) fn budget(&self) -> usize {
        self.memory.unwrap_or(limits::MEMORY_BYTES)
    }

    /// A random board, 150×150 unless a size is chosen or a model states one.
    pub fn random(&self) -> Result<Opened, Error> {
        self.random_under(&Pattern::blank())
    }

    /// `blank` has no cells, and may have a rule.
    fn random_under(&self, blank: &Pattern) -> Result<Opened, Error> {
        let seed = self.seed.or(self.fallback_seed).unwrap_or_else(fresh_seed);
        let mut opened = self.clone().seed(seed).build(blank, Start::Random)?;
        let randomized = opened.automaton.edit(Edit::Randomize(seed));
        let is_the_files_fault =
            self.settings.is_empty() && self.density.is_none() && self.size.is_none();
        randomized
            .map_err(|it| if is_the_files_fault { blank.source.blame(None, it) } else { it })?;
        opened.seed = Some(seed);
        Ok(opened)
    }

    /// A board that holds `pattern`, or for a model's own file a random one.
    pub fn open(&self, pattern: &Pattern) -> Result<Opened, Error> {
        if pattern.source.format == Some(Format::Model) {
            return self.random_under(pattern);
        }
        let silhouette = self.as_a_silhouette(pattern)?;
        let mut opened = self.build(silhouette.as_ref().unwrap_or(pattern), Start::Cells)?;
        self.apply_counts(&mut *opened.automaton)?;
        if self.density.is_some() {
            opened.warnings.push(
                "a density only shapes a random start, and leaves a file's cells as they are"
                    .into(),
            );
        }
        Ok(opened)
    }
}
