//! The automata that a program knows, and which of them a rule's name means.

use std::sync::{Arc, LazyLock};

use super::rule_files::is_a_name;
use crate::automata::{garden, life, model, sand};
use crate::base::bounds::split_bounds;
use crate::base::error::quoted;
use crate::base::{Error, Extent, Name, Size};
use crate::formats;
use crate::interface::{
    BuildArgs, CellularAutomaton, Kind, RuleFinder, RuleSources, RuleText, TextFormat,
};

/// The rule of a file that names none and has states above 1.
pub(super) const MATRIX_RULE: &str = "garden";
/// The rule that a PNG or JPEG picture opens under.
pub(super) const PICTURE_RULE: &str = "sand";

static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| {
    let [spiders, doodlebugs] = garden::kinds();
    Registry([life::kind(), spiders, doodlebugs, sand::kind()].into())
});

/// The kind that runs models. It is not listed, since it has no rule until it is given a text.
static MODELS: LazyLock<Kind> = LazyLock::new(|| model::kind(life::kind()));

/// The automata that a program knows, in the order of the window's list. Cloning one is cheap.
///
/// `examples/voters.rs` adds one, and runs it in the window and on the command line.
#[derive(Clone, Debug)]
#[must_use]
pub struct Registry(Arc<[Kind]>);

impl Default for Registry {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Registry {
    /// Life and its relatives, the two gardens and sand.
    pub fn new() -> Self {
        Self::default()
    }

    /// The registry with one more automaton. It refuses a rule name that is taken, or that a file
    /// could not hold.
    pub fn with(&self, kind: Kind) -> Result<Self, Error> {
        let name = kind.id();
        if !is_a_name(name) {
            Err(Error::Invalid(format!(
                "{} cannot name a rule: use letters, digits, - and _",
                quoted(name)
            )))
        } else if self.named(name).is_some() {
            Err(Error::Invalid(format!("there is a rule {} already", quoted(name))))
        } else {
            Ok(Self(self.kinds().cloned().chain([kind]).collect()))
        }
    }

    /// The name of every rule that has one, for [`Setup::rule`](super::Setup::rule).
    pub fn rule_names(&self) -> impl Iterator<Item = Name> {
        self.kinds().flat_map(|kind| kind.rules.iter()).map(|named| named.name.clone())
    }

    /// The automata in the window's list.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.0.iter()
    }

    /// Whether `rule` is a named rule, spelled exactly as casimulator saves it.
    pub(super) fn has_rule(&self, rule: &str) -> bool {
        self.kinds().flat_map(|kind| kind.rules.iter()).any(|named| named.rule == rule)
    }

    /// The kind whose [id](Kind::id) this is.
    pub fn get(&self, id: &str) -> Option<&Kind> {
        self.all().find(|kind| kind.id() == id)
    }

    /// The listed automata, and the kind that runs models.
    pub fn all(&self) -> impl Iterator<Item = &Kind> {
        self.kinds().chain([self.models()])
    }

    pub(crate) fn models(&self) -> &Kind {
        &MODELS
    }

    /// The automaton that reads rule strings and rule files.
    pub fn life(&self) -> &Kind {
        &self.0[0]
    }

    /// The kind that has a rule of this name, in any letter case.
    pub(crate) fn named(&self, rule: &str) -> Option<&Kind> {
        self.kinds()
            .find(|kind| kind.rules.iter().any(|named| named.name.eq_ignore_ascii_case(rule)))
    }

    /// The kind that runs a rule when there are no rule files.
    pub(crate) fn built_in(&self, rule: &str) -> &Kind {
        self.named(rule).unwrap_or(self.life())
    }

    /// The kind that runs a rule. The user's rule file outranks a built-in rule of the same name.
    pub fn kind_for(&self, rule: &str, sources: &RuleSources) -> &Kind {
        if self.named(rule).is_none() && !formats::model::is_a_models_name(rule) {
            return self.life();
        }
        match sources.own(rule) {
            Ok(Some(text)) if text.format == TextFormat::Materials => self.built_in(rule),
            Ok(Some(text)) if text.format == TextFormat::Model => {
                let reads_texts = |kind: &&Kind| kind.language.is_some_and(|it| it.makes_a_start);
                self.named(rule).filter(reads_texts).unwrap_or(self.models())
            }
            Ok(None) => self.built_in(rule),
            _ => self.life(),
        }
    }
}

impl Kind {
    /// An empty board of one cell under `rule`: the cheap way to learn about a rule.
    pub fn sample(
        &self,
        rule: &str,
        sources: &RuleSources,
    ) -> Result<Box<dyn CellularAutomaton>, Error> {
        let extent = Extent::Board(Size::square(1), self.edges);
        (self.build)(&BuildArgs::empty(split_bounds(rule)?.0, Arc::new(sources.clone()), extent))
    }

    /// Fails with the first mistake in a text for this automaton.
    pub fn check_text(&self, text: &RuleText, sources: &RuleSources) -> Result<(), Error> {
        let sources = RuleSources { embedded: Some(text.clone()), ..sources.clone() };
        self.sample(&text.name, &sources).map(drop)
    }
}
