//! Builds a board from a pattern. The user's choices of rule and extent override the file's.

use std::path::Path;
use std::sync::Arc;

use super::{Opened, Setup, Start};
use crate::automata::life::meaning_in_a_header;
use crate::automata::model::Outline;
use crate::automata::sand::overlaid;
use crate::base::bounds::split_bounds;
use crate::base::cells::Cells;
use crate::base::disk::disk;
use crate::base::error::counted;
use crate::base::random::fresh_seed;
use crate::base::{Edges, Error, Extent};
use crate::catalog::registry::{MATRIX_RULE, PICTURE_RULE};
use crate::catalog::{placement, rule_files, written_out};
use crate::formats::data::Input;
use crate::formats::model::is_a_models_name;
use crate::formats::{USUAL_RULE, materials};
use crate::interface::{
    BuildArgs, CellularAutomaton, Format, Kind, Pattern, RuleFinder, RuleSources, RuleText, Source,
    TextFormat,
};

impl Setup {
    pub(super) fn build(&self, pattern: &Pattern, start: Start) -> Result<Opened, Error> {
        if let Some((setup, pattern)) = self.with_chosen_materials(pattern)? {
            return setup.build(&pattern, start);
        }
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
            files_read: self.rule_sources.files_read.clone(),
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
        // All models share one kind, but a chosen model is still not the pattern's own automaton.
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
            cells =
                written_out::by_name(&cells, own.info(), kind.sample(rule, &rule_sources)?.info())?;
        } else if source.format == Some(Format::MCell)
            && let Ok(sample) = kind.sample(rule, &rule_sources)
        {
            // MCell's states can be ages. Like Golly, we read a state that the rule lacks as alive.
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
            loaded_data: if is_own_board { &pattern.loaded_data } else { &[] },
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
        let shift = cells.bounding_box().corner().minus(pattern.cells.bounding_box().corner());
        notes.viewer = notes.viewer.moved_by(shift);
        self.apply_settings(&mut *automaton, pattern, is_own_kind, &mut notes)?;
        let mut warnings =
            warnings(pattern, (&cells, extent), &*automaton, private_state.is_some());
        if !is_own_board && !pattern.loaded_data.is_empty() {
            let cause = "the loaded data does not carry over to another rule or size";
            warnings.push(format!("{}: {cause}", source.file));
        }
        // Creatures come last, since their first values can depend on the ground.
        let (grids, tables): (Vec<_>, Vec<_>) =
            self.inputs.iter().partition(|it| it.size().is_some());
        for input in grids.into_iter().chain(tables) {
            warnings.extend(input.load_into(&mut *automaton)?);
        }
        warnings.extend(outline.as_ref().and_then(Outline::warning));
        let started = outline.zip(extent.size()).filter(|_| start == Start::Random);
        warnings.extend(started.and_then(|(outline, size)| outline.crops_a_drawing(size)));
        let is_seed_used = private_state.is_none() || self.seed.is_some();
        let seed = (automaton.info().capabilities.uses_chance && is_seed_used).then_some(seed);
        Ok(Opened { automaton, seed, warnings, notes, kind: kind.clone(), rule_sources })
    }

    /// The model whose path the user gave as the rule, and any bounds after the path.
    fn chosen_model(&self) -> Result<Option<(RuleText, Option<Extent>)>, Error> {
        let Some(rule) = self.rule.as_deref().filter(|_| self.kind.is_none()) else {
            return Ok(None);
        };
        let (path, extent) =
            if is_a_models_name(rule) { (rule, None) } else { split_bounds(rule)? };
        let is_a_file = is_a_models_name(path) && disk().has_file(Path::new(path));
        let read = || rule_files::read(path.as_ref(), &self.rule_sources.files_read);
        is_a_file.then(|| Ok((read()?, extent))).transpose()
    }

    /// Where the rule is the path of a file of materials: the setup for sand, and the pattern with
    /// those materials in place of its own of the same names.
    fn with_chosen_materials(&self, pattern: &Pattern) -> Result<Option<(Self, Pattern)>, Error> {
        let rule = self.rule.as_deref().filter(|_| self.kind.is_none()).unwrap_or_default();
        let (path, bounds) = match rule.rsplit_once(':') {
            Some((path, _)) if !materials::is_their_name(rule) => rule.split_at(path.len()),
            _ => (rule, ""),
        };
        if !materials::is_their_name(path) {
            return Ok(None);
        }
        let (chosen, sand) = (
            rule_files::read(path.as_ref(), &self.rule_sources.files_read)?,
            self.registry.built_in(materials::RULE),
        );
        let mut pattern = pattern.clone();
        let own = pattern.rule_sources.embedded.take_if(|it| it.format == TextFormat::Materials);
        let mut setup = self.clone().automaton(sand, &format!("{}{bounds}", materials::RULE));
        let text = own.map_or(chosen.clone(), |own| {
            materials::rule_text(&overlaid(&own.text, &chosen.text), &chosen.file)
        });
        // Only the file alone has the lines that a message should name.
        let check = |text| sand.check_text(text, &self.rule_sources);
        check(&text).or_else(|error| check(&chosen).and(Err(error)))?;
        setup.rule_sources.embedded = Some(text);
        if pattern.rule_sources.embedded.take().is_some() {
            // The pattern's own rule went with its text, and so cannot be looked up.
            (pattern.rule, pattern.private_state) = (None, None);
        }
        Ok(Some((setup, pattern)))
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
            (Some(word), _)
                if source.is_rule_in_doubt
                    && registry.kind_for(word, sources).sample(word, sources).is_err() =>
            {
                built_in(USUAL_RULE)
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
        match self.size.or(stated.size()).or(self.inputs.iter().find_map(Input::size)) {
            _ if self.is_unbounded => Extent::Plane,
            Some(size) if edges == Edges::Sphere && size.width != size.height => {
                Extent::Board(size, usual_edges)
            }
            Some(size) => Extent::Board(size, edges),
            None if start == Start::Random && rule_extent.is_none() => {
                let presets = self.settings.iter().filter(|it| it.0.eq_ignore_ascii_case("preset"));
                let size = outline.map(|it| it.size(presets.map(|it| it.1.as_str())));
                Extent::Board(size.unwrap_or(Self::RANDOM_SIZE), edges)
            }
            None if (keeps_edges && stated != Extent::Plane) || runs_on_the_plane() => stated,
            None => Extent::Board(placement::roomy(pattern), edges),
        }
    }

    /// Names the line of the file that is to blame for a board that could not be built. Whether an
    /// empty `sample` could be built shows if the rule, the cells or the size is at fault.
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
}

/// Warnings about what the reader left out, and about `cells` that the board could not take.
fn warnings(
    pattern: &Pattern,
    (cells, extent): (&Cells, Extent),
    automaton: &dyn CellularAutomaton,
    has_private_state: bool,
) -> Vec<String> {
    let source = &pattern.source;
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
