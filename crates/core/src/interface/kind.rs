//! An automaton's entry in a registry: how it is named, and how one is built.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, LazyLock};

use super::{CellularAutomaton, Data, Info, Language, RuleFinder, RuleText, SoupRule};
use crate::base::cells::Cells;
use crate::base::error::printable;
use crate::base::{Colour, Edges, Error, Extent, Generation, Name, Point, Size, State, limits};

type Build = dyn Fn(&BuildArgs<'_>) -> Result<Box<dyn CellularAutomaton>, Error>
    + Send
    + Sync
    + RefUnwindSafe;

type FindSoupRule = fn(&str, &dyn RuleFinder) -> Result<Option<Arc<dyn SoupRule>>, Error>;

/// An automaton that a [`Registry`](crate::catalog::Registry) can build, and the window lists.
#[derive(Clone)]
#[must_use]
pub struct Kind {
    /// The name in the window's list.
    pub title: Name,
    /// The language of the automaton's rules, if they are a text.
    pub language: Option<Language>,
    /// The rules that go by a name. There is at least one, and the first is the kind's usual one.
    pub rules: Arc<[NamedRule]>,
    /// Further names, each with its rule string, which [`Self::search`] finds.
    pub aliases: &'static [(&'static str, &'static str)],
    /// The edges of a board whose file or rule states none.
    pub edges: Edges,
    /// Whether the automaton can run on the infinite plane.
    pub runs_on_the_plane: bool,
    pub(crate) build: Arc<Build>,
    /// Prepares a rule for a soup search, or returns `None` if its soups cannot be searched.
    pub(crate) soup_rule: FindSoupRule,
}

/// A rule that the user can choose by name.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedRule {
    /// The name that `--rule` takes.
    pub name: Name,
    /// The rule as a file's header spells it.
    pub rule: Name,
    /// One sentence on what the rule does.
    pub about: Name,
}

impl Kind {
    /// The id of the kind that runs models. No rule can have this name, so it hides none.
    pub(crate) const MODELS: &str = ".model";

    /// An automaton on a bounded board that wraps.
    ///
    /// `rule` is what `--rule` takes and files say, and the automaton gives it as [`Info::rule`].
    /// `title` stands in the window's list, and `about` is one sentence on what it does.
    pub fn new<A: CellularAutomaton + 'static>(
        rule: &str,
        title: &str,
        about: &str,
        build: impl Fn(&BuildArgs<'_>) -> Result<A, Error> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            language: None,
            rules: [NamedRule { name: rule.into(), rule: rule.into(), about: about.into() }].into(),
            aliases: &[],
            edges: Edges::Wrap,
            runs_on_the_plane: false,
            soup_rule: |_, _| Ok(None),
            build: Arc::new(move |args| Ok(Box::new(build(args)?))),
        }
    }

    /// Sets the edges of a board whose file or rule states none.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Declares that the automaton runs on the infinite plane too.
    pub fn on_the_plane(self) -> Self {
        Self { runs_on_the_plane: true, ..self }
    }

    /// Declares that the rules are a text in this language, which the window's editor then shows.
    pub fn written_in(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// The name of the usual rule, which also identifies the kind in a saved session.
    pub fn id(&self) -> &Name {
        &self.rules[0].name
    }

    /// What a board under this rule is called. A relative of Life should not pass for Life itself.
    pub fn title_under(&self, rule: &str) -> String {
        const LONGEST: usize = 16;
        match self.rules.iter().position(|named| named.rule == rule) {
            Some(0) => self.title.to_string(),
            Some(nth) => format!("Rule: {}", self.rules[nth].name),
            None if let Some(language) = self.language.filter(|it| it.makes_a_start) => {
                let name = rule.trim_end_matches(&format!(".{}", language.extension));
                format!("{}: {}", self.title, printable(name).replace('-', " "))
            }
            None if rule.chars().count() <= LONGEST => format!("Rule: {}", printable(rule)),
            None => "A rule of your own".into(),
        }
    }

    /// The named rules and aliases that contain all the `words`, as names and rule strings. With no
    /// words, it lists the named rules alone.
    pub fn search(&self, words: &str) -> Vec<(&str, &str)> {
        let words = words.to_lowercase();
        let is_found = |&(name, rule): &(&str, &str)| {
            let text = format!("{name} {rule}").to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        let is_new = |(name, rule): &(&str, &str)| {
            !self.rules.iter().any(|it| it.name.eq_ignore_ascii_case(name) && it.rule == *rule)
        };
        let aliases =
            self.aliases.iter().copied().filter(|it| !words.trim().is_empty() && is_new(it));
        self.rules.iter().map(|it| (&*it.name, &*it.rule)).chain(aliases).filter(is_found).collect()
    }

    /// The text of a board that has none, if a text only adds to the automaton's own states.
    pub fn blank_text(&self) -> Option<RuleText> {
        let language = self.language.filter(Language::only_adds)?;
        Some(language.rule_text("", &RuleText::new(self.usual_rule(), "")))
    }

    /// The usual rule, as a file's header spells it.
    pub fn usual_rule(&self) -> &str {
        &self.rules[0].rule
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Kind").field(self.id()).finish()
    }
}

/// Everything that a new automaton starts from. Its parameters are set afterwards.
pub struct BuildArgs<'a> {
    /// The rule string, without any bounds.
    pub rule: &'a str,
    pub(crate) rule_files: Arc<dyn RuleFinder>,
    pub(crate) extent: Extent,
    /// The cells to start with. Those outside the extent are ignored.
    pub(crate) cells: &'a Cells,
    /// A colour for each non-empty cell, in reading order. The list may be empty.
    pub tints: &'a [Colour],
    /// A colour for each state, in place of the rule's own. The list may be empty.
    pub colours: &'a [Colour],
    pub(crate) generation: Generation,
    pub(crate) seed: u64,
    pub(crate) private_state: Option<&'a [u8]>,
    pub(crate) loaded_data: &'a [Data],
    pub(crate) is_seed_chosen: bool,
    /// The budget of an unbounded pattern, in bytes.
    pub(crate) memory: usize,
}

impl<'a> BuildArgs<'a> {
    /// The arguments for an empty board at generation 0.
    pub(crate) fn empty(rule: &'a str, rule_files: Arc<dyn RuleFinder>, extent: Extent) -> Self {
        static NO_CELLS: LazyLock<Cells> = LazyLock::new(Cells::empty);
        Self {
            rule,
            rule_files,
            extent,
            cells: &NO_CELLS,
            tints: &[],
            colours: &[],
            generation: 0,
            seed: 0,
            private_state: None,
            loaded_data: &[],
            is_seed_chosen: false,
            memory: limits::MEMORY_BYTES,
        }
    }
}

impl BuildArgs<'_> {
    /// Whether the board is bounded, a tube or the plane.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// The size of the board, and the state of each cell in reading order.
    ///
    /// It refuses an extent with no bounds, a board past the limits, and a state that `info` lacks.
    pub fn board(&self, info: &Info) -> Result<(Size, Vec<State>), Error> {
        let size = self.extent.size().ok_or_else(|| {
            Error::Invalid(format!("{} needs a board that is bounded both ways", info.rule))
        })?;
        limits::check_board(size, info.states.len())?;
        info.check_state(self.cells.highest_state())?;
        let mut states = vec![0; size.cells() as usize];
        self.cells.for_each_run(size.rect(), |run| {
            let start = run.start.y as usize * size.width as usize + run.start.x as usize;
            states[start..][..run.length as usize].fill(run.state);
        });
        Ok((size, states))
    }

    /// Visits each non-empty cell in reading order. A file may hold states that the rule lacks.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point, State)) {
        self.cells.for_each_run(self.extent.rect(), |run| {
            run.cells().for_each(|at| visit(at, run.state))
        });
    }

    /// The text that came with the board, if there is a [`Language`]. A new board has none.
    pub fn text(&self) -> Option<RuleText> {
        self.rule_files.embedded(self.rule)
    }

    /// The generation to start at.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// The seed of the random stream, unless the private state has a stream.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the user chose the seed, which then replaces any stream in the private state.
    pub fn is_seed_chosen(&self) -> bool {
        self.is_seed_chosen
    }

    /// What [`CellularAutomaton::private_state`] gave when the world file was saved. It comes from
    /// a file, so it may be invalid.
    pub fn private_state(&self) -> Option<&[u8]> {
        self.private_state
    }

    /// What [`CellularAutomaton::loaded_data`] gave when the world file was saved. It comes from a
    /// file, so it may not fit the board.
    pub fn loaded_data(&self) -> &[Data] {
        self.loaded_data
    }
}
