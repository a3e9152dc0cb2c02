//! An automaton's entry in a registry: how it is named, and how one is built.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, LazyLock};

use super::{CellularAutomaton, Info, RuleFinder, SoupRule};
use crate::base::cells::Cells;
use crate::base::error::printable;
use crate::base::{Colour, Edges, Error, Extent, Generation, Point, Size, State, intern, limits};

type Build = dyn Fn(&BuildArgs<'_>) -> Result<Box<dyn CellularAutomaton>, Error>
    + Send
    + Sync
    + RefUnwindSafe;

type FindSoupRule = fn(&str, &dyn RuleFinder) -> Result<Option<Arc<dyn SoupRule>>, Error>;

/// An automaton that a [`Registry`](crate::Registry) can build: one choice in the window's list.
#[derive(Clone)]
#[must_use]
pub struct Kind {
    pub(crate) title: &'static str,
    /// The rules that go by a name. There is at least one, and the first is the kind's usual one.
    pub(crate) rules: Arc<[NamedRule]>,
    /// Further names, each with its rule string, which a search finds.
    pub(crate) aliases: &'static [(&'static str, &'static str)],
    /// The edges of a board that states none.
    pub(crate) edges: Edges,
    pub(crate) runs_on_the_plane: bool,
    pub(crate) build: Arc<Build>,
    /// It gives nothing for a rule whose soups cannot be searched.
    pub(crate) soup_rule: FindSoupRule,
}

/// The name of a kind's usual rule. A saved session knows the kind by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct KindId(pub(crate) &'static str);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NamedRule {
    /// What `--rule` takes.
    pub(crate) name: &'static str,
    /// What a file's header says.
    pub(crate) rule: &'static str,
    pub(crate) about: &'static str,
}

impl Kind {
    /// No rule can have this name, so models shadow none.
    pub(crate) const MODELS: KindId = KindId(".model");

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
        let rule = intern(rule);
        Self {
            title: intern(title),
            rules: [NamedRule { name: rule, rule, about: intern(about) }].into(),
            aliases: &[],
            edges: Edges::Wrap,
            runs_on_the_plane: false,
            soup_rule: |_, _| Ok(None),
            build: Arc::new(move |args| Ok(Box::new(build(args)?))),
        }
    }

    /// The edges of a board whose file or rule states none.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Says that it runs on the infinite plane too.
    pub fn on_the_plane(self) -> Self {
        Self { runs_on_the_plane: true, ..self }
    }

    pub(crate) fn id(&self) -> KindId {
        KindId(self.rules[0].name)
    }

    /// A relative of Life should not pass for Life itself.
    pub(crate) fn title_under(&self, rule: &str) -> String {
        const LONGEST: usize = 16;
        match self.rules.iter().position(|named| named.rule == rule) {
            Some(0) => self.title.into(),
            Some(nth) => format!("Rule: {}", self.rules[nth].name),
            None if self.id() == Self::MODELS => {
                format!(
                    "Model: {}",
                    printable(rule.trim_end_matches(Self::MODELS.0)).replace('-', " ")
                )
            }
            None if rule.chars().count() <= LONGEST => format!("Rule: {}", printable(rule)),
            None => "A rule of your own".into(),
        }
    }

    /// The names and rule strings that hold all these words. With no words, the named rules alone.
    pub(crate) fn search(&self, words: &str) -> Vec<(&'static str, &'static str)> {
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
        self.rules.iter().map(|it| (it.name, it.rule)).chain(aliases).filter(is_found).collect()
    }

    /// As a file's header says it.
    pub(crate) fn usual_rule(&self) -> &'static str {
        self.rules[0].rule
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Kind").field(&self.id().0).finish()
    }
}

/// Everything that a new automaton starts from. Its parameters are set afterwards.
pub struct BuildArgs<'a> {
    pub(crate) rule: &'a str,
    pub(crate) rule_files: Arc<dyn RuleFinder>,
    pub(crate) extent: Extent,
    /// Only those inside the extent count.
    pub(crate) cells: &'a Cells,
    /// A colour for each of those cells that is not empty, in reading order; or none at all.
    pub(crate) tints: &'a [Colour],
    /// For each state, in place of its rule's own; or none at all.
    pub(crate) colours: &'a [Colour],
    pub(crate) generation: Generation,
    pub(crate) seed: u64,
    pub(crate) private_state: Option<&'a [u8]>,
    pub(crate) is_seed_chosen: bool,
    /// The budget of an unbounded pattern, in bytes.
    pub(crate) memory: usize,
}

impl<'a> BuildArgs<'a> {
    /// No cells, at generation 0.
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
            is_seed_chosen: false,
            memory: limits::MEMORY_BYTES,
        }
    }
}

impl BuildArgs<'_> {
    /// The board or the plane.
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

    /// Visits each cell that is not empty, in reading order. A file can hold any state.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point, State)) {
        self.cells.for_each_run(self.extent.rect(), |run| {
            run.cells().for_each(|at| visit(at, run.state))
        });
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

    /// What [`CellularAutomaton::private_state`] gave when the world file was saved. It is a file's
    /// content, and may be wrong.
    pub fn private_state(&self) -> Option<&[u8]> {
        self.private_state
    }
}
