//! The choices that make a board.

mod build;
mod settings;
mod silhouette;

use std::io;
use std::path::{Path, PathBuf};

use super::Registry;
use crate::base::random::fresh_seed;
use crate::base::{Error, Progress, Size, limits};
use crate::formats::data::{Input, Labels};
use crate::interface::{
    CellularAutomaton, DataPart, Edit, Info, Kind, Language, Notes, Pattern, RuleSources, RuleText,
};

/// How to set a board up. Whatever is not chosen comes from the file, or else from the rule.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    /// The automata to choose from.
    pub registry: Registry,
    /// The automaton that runs `rule`, whatever rule files there are.
    pub kind: Option<Kind>,
    /// The chosen [rule](Self::rule()), perhaps with bounds.
    pub rule: Option<String>,
    /// The chosen size of a bounded board.
    pub size: Option<Size>,
    /// Whether the user chose the infinite plane. Otherwise a random start gets a bounded board.
    pub is_unbounded: bool,
    /// How full a random start is, from 0 to 1.
    pub density: Option<f64>,
    /// The seed that the user chose.
    pub seed: Option<u64>,
    /// A seed to use in place of a fresh one. It does not count as the user's choice.
    pub fallback_seed: Option<u64>,
    /// The parameters to set, as names and values.
    pub settings: Vec<(String, String)>,
    /// The maps and tables to load. Unless a size is chosen, the first grid gives the board its own.
    pub inputs: Vec<Input>,
    /// Where to look for rule files.
    pub rule_sources: RuleSources,
    /// The memory budget of an unbounded pattern, in bytes.
    pub memory: Option<usize>,
    /// The automaton that the user has in view. It gets the first try at a
    /// file that names no rule and has more than two states.
    pub selected: Option<(Kind, Info)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Cells,
    Random,
}

/// A board that is ready to run, with what was learnt in opening it.
#[non_exhaustive]
pub struct Opened {
    /// The board.
    pub automaton: Box<dyn CellularAutomaton>,
    /// The seed, if the start or the steps depend on it.
    pub seed: Option<u64>,
    /// What the user should know, though the board did open.
    pub warnings: Vec<String>,
    /// The pattern's name, author and comments.
    pub notes: Notes,
    /// The registry's entry for the automaton.
    pub kind: Kind,
    /// Where the board's rule files are looked for.
    pub rule_sources: RuleSources,
}

impl Setup {
    const RANDOM_SIZE: Size = Size::square(crate::interface::UiDefaults::USUAL.side);

    /// A setup with nothing chosen.
    pub fn new() -> Self {
        Self::default()
    }

    /// The automata to choose from, in place of the built-in ones alone.
    pub fn registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// A setup with only the choices that suit any board: registry, memory budget and rule folders.
    pub fn for_any_board(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            rule_sources: self.rule_sources.clone(),
            memory: self.memory,
            ..Self::new()
        }
    }

    /// Chooses an automaton and its rule, whatever rule files there are.
    pub fn automaton(self, kind: &Kind, rule: &str) -> Self {
        Self { kind: Some(kind.clone()), ..self.rule(rule) }
    }

    /// Chooses a rule by its name or string, in any letter case, or by the path of a `.model` or
    /// `.materials` file. The rule may end in bounds such as `:T30,20`.
    pub fn rule(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// Chooses an automaton, with `text` as its rules.
    pub fn text(mut self, kind: &Kind, text: RuleText) -> Self {
        let name = text.name.clone();
        self.rule_sources.embedded = Some(text);
        self.automaton(kind, &name)
    }

    /// Chooses an automaton, with its language's [template](Language::template) as its rules.
    pub fn template(self, kind: &Kind) -> Result<Self, Error> {
        let template = kind.language.and_then(|it| Some((it, it.template?)));
        let (language, text) = template
            .ok_or_else(|| Error::Invalid(format!("{} has no text to start from", kind.title)))?;
        let blank =
            RuleText { file: "the template".into(), ..RuleText::new(kind.usual_rule(), "") };
        Ok(self.text(kind, language.rule_text(text, &blank)))
    }

    /// The places to look for rule files, in place of those chosen so far.
    pub fn rule_sources(self, rule_sources: RuleSources) -> Self {
        Self { rule_sources, ..self }
    }

    /// The seed of a board that needs one and is given none, in place of a fresh one.
    pub fn fallback_seed(self, seed: u64) -> Self {
        Self { fallback_seed: Some(seed), ..self }
    }

    /// Chooses a bounded board of this size. A pattern is centred on it.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), is_unbounded: false, ..self }
    }

    /// Chooses the infinite plane, whatever bounds a file or a model states.
    pub fn unbounded(self) -> Self {
        Self { size: None, is_unbounded: true, ..self }
    }

    /// How full a random start is, from 0 to 1. Species keep their proportions.
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    /// Chooses the seed. The same seed gives the same run; without one, a fresh seed is drawn.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets one of the rule's parameters.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    /// Adds [data](crate::interface::Data) to load into the board.
    pub fn input(mut self, input: impl Into<Input>) -> Self {
        self.inputs.push(input.into());
        self
    }

    /// Reads a file of data for a part of the board. See [`Input::load`].
    pub fn input_file(
        self,
        part: &DataPart,
        path: &Path,
        labels: Option<Labels>,
    ) -> Result<Self, Error> {
        self.rule_sources.files_read.add(path);
        Ok(self.input(Input::load(part, path, labels)?))
    }

    /// Adds a folder to search for `.rule` files.
    pub fn rule_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_sources.folders.push(folder.into());
        self
    }

    /// The memory budget of an unbounded pattern, in MiB. It is 2048 unless chosen.
    pub fn max_memory(self, mebibytes: u32) -> Self {
        Self { memory: Some((mebibytes.max(1) as usize).saturating_mul(limits::MIB)), ..self }
    }

    /// Reads a file, or standard input for `-`, within the memory budget.
    pub fn load(&self, path: &Path, progress: &Progress) -> Result<Pattern, Error> {
        if path == Path::new("-") {
            self.rule_sources.files_read.add(path);
            let input = io::stdin().lock();
            return Pattern::read_within("standard input", input, self.budget(), progress);
        }
        let is_its_file = |it: &Language| {
            it.makes_a_start && path.extension().is_some_and(|own| own == it.extension)
        };
        let written =
            self.registry.kinds().find_map(|kind| Some((kind, kind.language.filter(is_its_file)?)));
        if let Some((kind, language)) = written {
            self.rule_sources.files_read.add(path);
            let blank = RuleText {
                file: path.display().to_string(),
                ..RuleText::new(kind.usual_rule(), "")
            };
            return Ok(Pattern::of_text(language.rule_text(&language.read_file(path)?, &blank)));
        }
        let pattern = Pattern::load_within(path, self.budget(), progress)?;
        let paths = pattern.rule_sources.files_read.paths();
        paths.iter().for_each(|path| self.rule_sources.files_read.add(path));
        Ok(pattern)
    }

    /// The memory budget of an unbounded pattern, in bytes.
    pub fn budget(&self) -> usize {
        self.memory.unwrap_or(limits::MEMORY_BYTES)
    }

    /// A random board, 150×150 unless a size is chosen or a model states one.
    pub fn random(&self) -> Result<Opened, Error> {
        self.random_under(&Pattern::blank())
    }

    /// A random board under the rule of `blank`, if it names one. `blank` must have no cells.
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
        if pattern.is_a_text() {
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
