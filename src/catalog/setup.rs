//! The choices that make a board, and the order in which they override a file's.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::registry::{MATRIX_RULE, PICTURE_RULE};
use super::{Registry, models, placement, rule_files};
use crate::automata::life::meaning_in_a_header;
use crate::automata::model::Outline;
use crate::automaton::{
    Amount, BuildArgs, CellularAutomaton, Edit, Format, Info, Kind, Notes, Pattern, Role,
    RuleFinder, RuleSources, RuleText, Source, Value,
};
use crate::base::bounds::split_bounds;
use crate::base::cells::Cells;
use crate::base::error::counted;
use crate::base::random::fresh_seed;
use crate::base::{Edges, Error, Extent, Progress, Size, State, limits};
use crate::formats::USUAL_RULE;
use crate::formats::model::is_a_models_name;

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
            Pattern::read_within("standard input", io::stdin().lock(), self.budget(), progress)
        } else {
            Pattern::load_within(path, self.budget(), progress)
        }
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
        let silhouette = self.as_a_silhouette(pattern);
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

    /// A picture under a two-state rule: one that is chosen, or for a picture of two colours, the one in view.
    fn as_a_silhouette(&self, pattern: &Pattern) -> Option<Pattern> {
        let silhouette = pattern.silhouette.as_ref()?;
        let (rule, states) = match (&self.rule, &self.selected) {
            (Some(_), _) => (
                None,
                self.for_the_rule_alone()
                    .open(&Pattern::blank())
                    .ok()?
                    .automaton
                    .info()
                    .states
                    .len(),
            ),
            (None, Some((_, info))) if silhouette.is_exact => {
                (Some(info.rule.clone()), info.states.len())
            }
            _ => return None,
        };
        (states == 2).then(|| Pattern {
            rule,
            cells: silhouette.cells.clone(),
            rule_sources: pattern.rule_sources.clone(),
            source: pattern.source.clone(),
            ..Pattern::blank()
        })
    }

    fn for_the_rule_alone(&self) -> Self {
        Self {
            kind: self.kind.clone(),
            rule: self.rule.clone(),
            size: Some(Size::square(1)),
            ..self.for_any_board()
        }
    }

    fn build(&self, pattern: &Pattern, start: Start) -> Result<Opened, Error> {
        let source = &pattern.source;
        let mut rule_sources = RuleSources {
            embedded: pattern
                .rule_sources
                .embedded
                .clone()
                .or_else(|| self.rule_sources.embedded.clone()),
            folders: [&pattern.rule_sources.folders[..], &self.rule_sources.folders].concat(),
            built_in: pattern
                .rule
                .clone()
                .filter(|rule| source.is_as_we_save && self.registry.has_rule(rule))
                .or_else(|| self.rule_sources.built_in.clone()),
        };
        let (own_kind, own_rule) = self.rule_of(pattern, &rule_sources);
        let own_sources = rule_sources.clone();
        let chosen_model = self.chosen_model()?;
        let (kind, rule, rule_extent) = match self.rule.as_deref().map(split_bounds).transpose() {
            _ if let Some((text, extent)) = &chosen_model => {
                rule_sources.embedded = Some(text.clone());
                (self.registry.models(), text.name.as_str(), *extent)
            }
            Err(error) => return Err(error),
            Ok(Some((rule, extent))) => (
                self.kind.as_ref().unwrap_or_else(|| self.registry.kind_for(rule, &rule_sources)),
                rule,
                extent,
            ),
            Ok(None) => (own_kind, own_rule, None),
        };
        // One model is no more another's kind than Life is the garden's.
        let is_own_kind =
            pattern.rule.is_some() && own_kind.id() == kind.id() && chosen_model.is_none();
        let model =
            (kind.id() == Kind::MODELS).then(|| rule_sources.own(rule)).transpose()?.flatten();
        let outline = model.as_ref().map(Outline::of).transpose()?;
        let extent =
            self.extent_of(pattern, (kind, outline.as_ref()), rule_extent, is_own_kind, start);
        let lattice =
            || kind.sample(rule, &rule_sources).map(|it| it.info().lattice).unwrap_or_default();
        let mut cells = placement::placed(pattern, extent, lattice)
            .map_err(|error| source.blame(None, error))?;
        if chosen_model.is_some()
            && let Ok(own) = own_kind.sample(own_rule, &own_sources)
        {
            cells = models::by_name(&cells, own.info(), kind.sample(rule, &rule_sources)?.info())?;
        } else if source.format == Some(Format::MCell)
            && let Ok(sample) = kind.sample(rule, &rule_sources)
        {
            // MCell colours its live cells by age. Golly too reads what the rule lacks as alive.
            cells = cells.with_states(|state| {
                if sample.info().check_state(state).is_ok() { state } else { 1 }
            })?;
        }
        let seed = self.seed.or(self.fallback_seed).unwrap_or_else(fresh_seed);
        let generation = pattern.generation;
        let is_own_board = is_own_kind && extent.sides() == pattern.extent.sides();
        let private_state = pattern.private_state.as_deref().filter(|_| is_own_board);
        let args = BuildArgs {
            cells: &cells,
            tints: &pattern.tints,
            generation,
            seed,
            private_state,
            is_seed_chosen: self.seed.is_some(),
            memory: self.budget(),
            ..BuildArgs::empty(rule, Arc::new(rule_sources.clone()), extent)
        };
        let mut automaton = (kind.build)(&args)
            .map_err(|error| self.explain(error, kind.sample(rule, &rule_sources), source))?;

        let mut notes = match &model {
            Some(model) if start == Start::Random => crate::formats::model::notes(&model.text),
            _ => pattern.notes.clone(),
        };
        self.apply_settings(&mut *automaton, pattern, is_own_kind, &mut notes)?;
        let warnings = warnings(pattern, &cells, &*automaton, private_state.is_some());
        let is_seed_used = private_state.is_none() || self.seed.is_some();
        let seed = (automaton.info().capabilities.uses_chance && is_seed_used).then_some(seed);
        Ok(Opened { automaton, seed, warnings, notes, kind: kind.clone(), rule_sources })
    }

    /// Those of the file, and then the user's.
    fn apply_settings(
        &self,
        automaton: &mut dyn CellularAutomaton,
        pattern: &Pattern,
        is_own_kind: bool,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let source = &pattern.source;
        let parameters = automaton.parameters();
        // Life's parameters all follow from its rule string, so there a `set` line is only a comment.
        if is_own_kind && !parameters.iter().any(|own| matches!(own.value, Value::Rule(_))) {
            for (name, value) in &pattern.settings {
                automaton
                    .set_parameter(name, value)
                    .map_err(|error| source.blame(source.settings_line, error))?;
            }
        } else if let Some(line) = pattern.settings_comment() {
            notes.add_comment(&line);
        }
        // Under another rule or on another board, some options are gone.
        for (name, value) in pattern.options.iter().filter(|_| self.rule.is_none()) {
            if parameters.iter().any(|own| own.name == name && own.value.to_string() != *value) {
                automaton.set_parameter(name, value).map_err(|error| source.blame(None, error))?;
            }
        }
        self.apply_density(automaton)?;
        for (name, value) in &self.settings {
            automaton.set_parameter(name, value)?;
        }
        Ok(())
    }

    /// The model whose path the user has given as the rule, and the bounds behind that.
    fn chosen_model(&self) -> Result<Option<(RuleText, Option<Extent>)>, Error> {
        let Some(rule) = self.rule.as_deref().filter(|_| self.kind.is_none()) else {
            return Ok(None);
        };
        let (path, extent) =
            if is_a_models_name(rule) { (rule, None) } else { split_bounds(rule)? };
        let is_a_file = is_a_models_name(path) && Path::new(path).is_file();
        is_a_file.then(|| Ok((rule_files::read(path.as_ref())?, extent))).transpose()
    }

    /// The automaton and the rule that the pattern has when the user chooses none.
    fn rule_of<'a>(&'a self, pattern: &'a Pattern, sources: &RuleSources) -> (&'a Kind, &'a str) {
        let (registry, source) = (&self.registry, &pattern.source);
        let built_in = |rule| (registry.built_in(rule), rule);
        let highest = usize::from(pattern.cells.highest_state());
        match (pattern.rule.as_deref(), &self.selected) {
            (Some(name), _)
                if let Some(rule) = meaning_in_a_header(name)
                    && source.rule_line.is_some()
                    && !source.is_as_we_save
                    && (pattern.extent == Extent::Plane || name != "Sand")
                    && matches!(sources.own(name), Ok(None)) =>
            {
                (registry.life(), rule)
            }
            (Some(rule), _) => (registry.kind_for(rule, sources), rule),
            _ if matches!(source.format, Some(Format::Png | Format::Jpeg)) => {
                built_in(PICTURE_RULE)
            }
            _ if highest <= 1 => built_in(USUAL_RULE),
            (_, Some((kind, info))) if highest < info.states.len() => (kind, &info.rule),
            _ => built_in(MATRIX_RULE),
        }
    }

    fn extent_of(
        &self,
        pattern: &Pattern,
        (kind, outline): (&Kind, Option<&Outline>),
        rule_extent: Option<Extent>,
        is_own_kind: bool,
        start: Start,
    ) -> Extent {
        let stated = rule_extent.unwrap_or(pattern.extent);
        let keeps_edges = rule_extent.is_some() || is_own_kind;
        let usual_edges = outline.map_or(kind.edges, Outline::edges);
        let edges = stated.edges().filter(|_| keeps_edges).unwrap_or(usual_edges);
        let runs_on_the_plane =
            || kind.runs_on_the_plane && outline.is_none_or(Outline::runs_on_the_plane);
        match self.size.or(stated.size()) {
            _ if self.is_unbounded => Extent::Plane,
            Some(size) if edges == Edges::Sphere && size.width != size.height => {
                Extent::Board(size, usual_edges)
            }
            Some(size) => Extent::Board(size, edges),
            None if start == Start::Random && rule_extent.is_none() => {
                Extent::Board(outline.map_or(Self::RANDOM_SIZE, Outline::size), edges)
            }
            None if (keeps_edges && stated != Extent::Plane) || runs_on_the_plane() => stated,
            None => Extent::Board(placement::roomy(pattern), edges),
        }
    }

    /// Finds out whose fault it was that an automaton could not be built, by trying a simpler one:
    /// the rule's, the cells' or the board's, and so which line of the file to name.
    fn explain(
        &self,
        error: Error,
        sample: Result<Box<dyn CellularAutomaton>, Error>,
        source: &Source,
    ) -> Error {
        match sample {
            Err(error) if self.rule.is_some() => error,
            Err(error) => source.blame(source.rule_line, error),
            Ok(empty) => match source.first_state_beyond(empty.info().states.len()) {
                Some((state, line))
                    if self.rule.is_none()
                        && source.rule_line.is_none()
                        && source.format == Some(Format::Matrix) =>
                {
                    let cause = format!(
                        "there is a {state} here, and the file names no rule: 0 and 1 would be Life, and 0 to 2 a garden. For more states, choose the rule first"
                    );
                    source.blame(Some(line), Error::Invalid(cause))
                }
                Some((state, line)) => {
                    source.blame(Some(line), empty.info().check_state(state).err().unwrap_or(error))
                }
                None if self.size.is_some() || self.is_unbounded => error,
                None => source.blame(source.size_line, error),
            },
        }
    }

    fn apply_density(&self, automaton: &mut dyn CellularAutomaton) -> Result<(), Error> {
        let Some(density) = self.density else {
            return Ok(());
        };
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::Invalid(format!("the density must be from 0 to 1, not {density}")));
        }
        let cells = automaton.info().extent.size().unwrap_or(Self::RANDOM_SIZE).cells();
        let shares: Vec<_> =
            starts(automaton).map(|(name, _, amount)| (name, amount.percent_of(cells))).collect();
        let total: f64 = shares.iter().map(|(_, percent)| percent).sum();
        for &(name, percent) in &shares {
            let part = if total > 0.0 { percent / total } else { 1.0 / shares.len() as f64 };
            automaton.set_value(name, &Value::Amount(Amount::Percent(100.0 * density * part)))?;
        }
        Ok(())
    }

    /// With a file there is no random start, so a species or ground that is set gets that count at once.
    fn apply_counts(&self, automaton: &mut dyn CellularAutomaton) -> Result<(), Error> {
        let cells = automaton.info().extent.size().map_or(0, Size::cells);
        let mut counts: Vec<_> = starts(automaton)
            .filter(|(name, ..)| {
                self.settings.iter().any(|(set, _)| set.eq_ignore_ascii_case(name))
            })
            .filter(|&(_, state, _)| {
                cells > 0 && automaton.info().counted().any(|it| it.0 == state)
            })
            .map(|(_, state, amount)| (state, amount.count_of(cells)))
            .collect();
        // Those that shrink go first, and make room for those that grow.
        counts.sort_by_cached_key(|&(state, count)| {
            u128::from(count) > automaton.census().count(state)
        });
        counts
            .into_iter()
            .try_for_each(|(state, count)| automaton.edit(Edit::SetCount(state, count)))
    }
}

/// The parameters of the random start.
fn starts(
    automaton: &dyn CellularAutomaton,
) -> impl Iterator<Item = (&'static str, State, Amount)> {
    automaton.parameters().into_iter().filter_map(|parameter| {
        match (parameter.role, parameter.value) {
            (Role::Start(state), Value::Amount(amount)) => Some((parameter.name, state, amount)),
            _ => None,
        }
    })
}

/// What the reader has left out, and what the board has not taken of the pattern's placed `cells`.
fn warnings(
    pattern: &Pattern,
    cells: &Cells,
    automaton: &dyn CellularAutomaton,
    has_private_state: bool,
) -> Vec<String> {
    let (source, extent) = (&pattern.source, automaton.info().extent);
    let mut warnings: Vec<_> =
        source.warnings.iter().map(|it| format!("{}: {it}", source.file)).collect();
    if !extent.rect().encloses(cells.bounding_box())
        && automaton.census().population() < cells.population()
    {
        let lost =
            u64::try_from(cells.population() - automaton.census().population()).unwrap_or(u64::MAX);
        warnings.push(format!(
            "{}: left out {} beyond the board of {extent}",
            source.file,
            counted(lost, "cell")
        ));
    }
    if pattern.private_state.is_some() && !has_private_state && source.format.is_some() {
        warnings.push(format!(
            "{}: only the cells carry over to another rule or size, not their timers or colours",
            source.file
        ));
    }
    warnings
}
