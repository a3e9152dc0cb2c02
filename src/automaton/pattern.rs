//! A pattern as plain data: cells, and what a file says about them. `formats` reads and writes it.

use std::sync::Arc;

use super::{CellularAutomaton, Parameter, Role, RuleSources, Value};
use crate::base::cells::Cells;
use crate::base::{Colour, Error, Extent, Generation, Lattice, Point, State};

/// Cells, with what a file says about them. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) notes: Notes,
    /// Without its bounds. A pattern that names no rule states no edges either.
    pub(crate) rule: Option<String>,
    /// Where to look for the rule, if it is a file's name.
    pub(crate) rule_sources: RuleSources,
    /// The plane, where the pattern states no bounds.
    pub(crate) extent: Extent,
    /// The parameters that differ from the rule's own, as names and values.
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) generation: Generation,
    pub(crate) cells: Cells,
    /// A picture's colours: one for each cell that is not empty, in reading order. Others have none.
    pub(crate) tints: Arc<[Colour]>,
    /// The bytes of the picture that it was read from. They are read again, at their full size, for an
    /// automaton that takes no colours.
    pub(crate) photo: Option<Arc<[u8]>>,
    /// The shape of the cells, where an automaton has said it.
    pub(crate) lattice: Lattice,
    /// How many states the rule has, as far as is known. Golly spells files with more than two
    /// differently.
    pub(crate) states: usize,
    /// What the board holds besides its cells, and any file but a world file therefore loses.
    pub(crate) left_out: Option<&'static str>,
    /// From [`CellularAutomaton::private_state`]. Only a world file keeps it, so an automaton must
    /// read whatever it once wrote here for ever.
    pub(crate) private_state: Option<Arc<[u8]>>,
    /// The parameters that do not govern a step. Only a world file keeps them.
    pub(crate) options: Vec<(String, String)>,
    /// Known once the pattern has been identified.
    pub(crate) apgcode: Option<String>,
    pub(crate) source: Source,
}

/// The words that come with a pattern. Each is empty where the file has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) name: String,
    pub(crate) author: String,
    /// Each line ends in a line feed.
    pub(crate) comments: String,
    /// Whether the user wrote them, so that they stay when the cells go.
    pub(crate) is_kept: bool,
}

/// Where things stood in the file, for the faults that only show once the rule is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub(crate) file: String,
    pub(crate) format: Option<Format>,
    /// Whether it is laid out as casimulator saves a board. The name of a built-in rule then means
    /// that rule, even beside a rule file of the same name.
    pub(crate) is_as_we_save: bool,
    /// Whether the rule's name may be a word of a comment.
    pub(crate) is_rule_in_doubt: bool,
    /// Where the file's first cell went, if only that cell says how the others lie in the lattice. It
    /// is a triangle that points down, or the corner of a block in the next step.
    pub(crate) first_cell: Option<Point>,
    pub(crate) rule_line: Option<usize>,
    pub(crate) size_line: Option<usize>,
    pub(crate) settings_line: Option<usize>,
    /// What the reader has left out, or had to decide.
    pub(crate) warnings: Vec<String>,
    /// Each state that is higher than all before it, and its line.
    rising_states: Vec<(State, usize)>,
}

impl Pattern {
    /// The pattern's own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        Some(self.notes.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// An automaton's board, given its cells.
    pub(crate) fn of(automaton: &(impl CellularAutomaton + ?Sized), cells: Cells) -> Self {
        let (info, parameters) = (automaton.info(), automaton.parameters());
        let as_text = |wanted: fn(&Parameter) -> bool| {
            let chosen = parameters.iter().filter(|parameter| wanted(parameter));
            chosen
                .map(|parameter| (parameter.name.to_owned(), parameter.value.to_string()))
                .collect()
        };
        Self {
            rule: Some(info.rule.clone()),
            rule_sources: RuleSources { embedded: automaton.rule_file(), ..RuleSources::default() },
            extent: info.extent,
            generation: automaton.generation(),
            states: info.states.len(),
            lattice: info.lattice,
            settings: as_text(|it| it.role == Role::Rule && !it.is_at_default()),
            options: as_text(|it| it.role != Role::Rule && it.value != Value::Colours([].into())),
            private_state: automaton.private_state().map(Arc::from),
            left_out: (info.capabilities.has_private_state)
                .then_some("what the cells hold besides their states"),
            source: Source { is_as_we_save: true, ..Source::default() },
            cells,
            ..Self::blank()
        }
    }

    /// The pattern behaves as its file means it to once it is moved by this, or by an equivalent shift.
    pub(crate) fn phase_shift(&self) -> Point {
        let first_cell = self.source.first_cell;
        first_cell.map(|at| Lattice::phase(at, self.generation)).unwrap_or_default()
    }

    /// The settings as a file has them: `set aunt-breed=4 spider-starve=6`.
    pub(crate) fn settings_comment(&self) -> Option<String> {
        let pairs: Vec<_> =
            self.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
        (!pairs.is_empty()).then(|| format!("set {}", pairs.join(" ")))
    }

    pub(crate) fn blank() -> Self {
        Self {
            notes: Notes::default(),
            rule: None,
            rule_sources: RuleSources::default(),
            apgcode: None,
            extent: Extent::Plane,
            settings: Vec::new(),
            generation: 0,
            cells: Cells::empty(),
            tints: Arc::default(),
            photo: None,
            lattice: Lattice::Square,
            states: 2,
            left_out: None,
            private_state: None,
            options: Vec::new(),
            source: Source::default(),
        }
    }
}

impl Notes {
    /// As a comment it suits every format that has any, and older releases show it as one.
    const KEPT_MARK: &str = "(These notes stay when the board is cleared.)";

    /// As the user has typed them.
    pub(crate) fn written(name: &str, author: &str, text: &str) -> Self {
        let mut notes =
            Self { name: name.trim().into(), author: author.trim().into(), ..Self::default() };
        text.trim().lines().for_each(|line| notes.add_comment(line));
        Self { is_kept: notes != Self::default(), ..notes }
    }

    /// The comments as a file has them.
    pub(crate) fn comment_lines(&self) -> impl Iterator<Item = &str> {
        self.comments.lines().chain(self.is_kept.then_some(Self::KEPT_MARK))
    }

    pub(crate) fn add_comment(&mut self, line: &str) {
        match line.trim() {
            Self::KEPT_MARK => self.is_kept = true,
            line => self.comments.extend([line, "\n"]),
        }
    }

    /// The first name is the name; a further one is kept as a comment.
    pub(crate) fn add_name(&mut self, name: &str) {
        match self.name.as_str() {
            "" => self.name = name.trim().to_owned(),
            _ => self.add_comment(name),
        }
    }

    pub(crate) fn add_author(&mut self, author: &str) {
        match self.author.as_str() {
            "" => self.author = author.trim().to_owned(),
            _ => self.add_comment(author),
        }
    }
}

impl Source {
    pub(crate) fn note_state(&mut self, state: State, line: usize) {
        if state > self.rising_states.last().map_or(0, |&(highest, _)| highest) {
            self.rising_states.push((state, line));
        }
    }

    /// The first state that a rule with this many states lacks, and its line.
    pub(crate) fn first_state_beyond(&self, states: usize) -> Option<(State, usize)> {
        self.rising_states.iter().copied().find(|&(state, _)| usize::from(state) >= states)
    }

    /// Puts the file and line in front of an error.
    pub(crate) fn blame(&self, line: Option<usize>, error: Error) -> Error {
        match error {
            Error::File { .. } => error,
            _ if self.file.is_empty() => error,
            _ => Error::in_file(&self.file, line, error),
        }
    }
}

/// A kind of pattern file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `rows columns`, then a number for each cell. Boards of letters, and JSON, are read as this.
    Matrix,
    /// Run-length encoded, as Golly and LifeWiki use it.
    Rle,
    /// Rows of `.` and `O`. dblife's, which have counts, are read as this.
    Plaintext,
    /// Golly's quadtree, for patterns too large to list.
    Macrocell,
    /// Life 1.02 to 1.05: small pictures, each with its place. It is only read.
    Life105,
    /// Life 1.06: a line for each live cell. Other lists of coordinates are read as this.
    Life106,
    /// MCell's format. It is only read.
    MCell,
    /// The name of a still life, oscillator or spaceship, such as `xq4_153`. See [`Pattern::identified`].
    Apgcode,
    /// All that a board holds, so that it runs on as if it had never stopped.
    World,
    /// A PNG picture, whose pixels become cells in their own colours.
    Png,
    /// A JPEG picture, likewise.
    Jpeg,
    /// An automaton that is written as a text. It has no cells, and opens on a random start.
    Model,
}
