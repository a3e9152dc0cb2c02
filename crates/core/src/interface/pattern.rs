//! A pattern as plain data: cells, and what a file says about them. `formats` reads and writes it.

use std::sync::Arc;

use super::{
    Anchor, CellularAutomaton, Data, Parameter, Role, RuleSources, RuleText, TextFormat, Value,
    ViewerScript,
};
use crate::base::cells::Cells;
use crate::base::{Colour, Error, Extent, Generation, Lattice, Point, State};

/// Cells, with what a file says about them. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The pattern's name, author and comments.
    pub notes: Notes,
    /// The rule, without its bounds. A pattern that names no rule states no edges either.
    pub rule: Option<String>,
    /// Where to look for the rule, if it is a file's name.
    pub rule_sources: RuleSources,
    /// The bounds that the pattern states, or the plane if it states none.
    pub extent: Extent,
    /// The parameters that differ from the rule's own, as names and values.
    pub settings: Vec<(String, String)>,
    /// The generation that the cells are at.
    pub generation: Generation,
    /// The live cells.
    pub cells: Cells,
    /// For a picture, the colour of each non-empty cell in reading order. Otherwise it is empty.
    pub tints: Arc<[Colour]>,
    /// The bytes of the picture that the pattern came from. An automaton that takes no colours has
    /// them read again at full size.
    pub photo: Option<Arc<[u8]>>,
    /// The shape of the cells, if the pattern comes from a board. Otherwise it is square.
    pub lattice: Lattice,
    /// How many states the rule has, as far as is known. Golly spells files with more than two
    /// differently.
    pub states: usize,
    /// Words for what the board holds besides its cells, which only a world file keeps.
    pub left_out: Option<&'static str>,
    /// The bytes from [`CellularAutomaton::private_state`]. World files keep them, so an automaton
    /// must always be able to read what its earlier versions wrote.
    pub private_state: Option<Arc<[u8]>>,
    /// The maps and tables that the board's random starts have. Only a world file keeps them.
    pub loaded_data: Vec<Data>,
    /// The parameters that do not govern a step. Only a world file keeps them.
    pub options: Vec<(String, String)>,
    /// The plot, the pins and the sweep that were saved with the board. Only a world file keeps them.
    pub studies: Option<Studies>,
    /// The pattern's apgcode, once it has been identified.
    pub apgcode: Option<String>,
    /// Where the pattern was read from.
    pub source: Source,
}

/// The studies in a world file. The workbench writes and reads them, and the board needs none.
#[derive(Clone, Debug)]
pub enum Studies {
    /// The studies as the workbench wrote them.
    Whole(Arc<[u8]>),
    /// Why the studies could not be unpacked.
    Unreadable(&'static str),
}

impl Studies {
    /// The most bytes that studies may take, unpacked.
    pub const MOST_BYTES: usize = 64 * crate::base::limits::MIB;
    /// The reason that is given for studies of more than [`MOST_BYTES`](Self::MOST_BYTES).
    pub const TOO_LARGE: &str = "they are larger than the limit of 64 MiB";
    /// The reason that is given for studies that have been cut short or changed.
    pub const DAMAGED: &str = "they are damaged";

    /// The bytes of the studies, or why there are none.
    pub fn bytes(&self) -> Result<&[u8], &'static str> {
        match self {
            Self::Whole(bytes) => Ok(bytes),
            Self::Unreadable(cause) => Err(cause),
        }
    }
}

/// The words that come with a pattern. Each is empty where the file has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The pattern's name.
    pub name: String,
    /// Who found or made the pattern.
    pub author: String,
    /// The comments, with a line feed at the end of each line.
    pub comments: String,
    /// Whether the user wrote the notes, so that they stay when the board is cleared.
    pub is_kept: bool,
    /// The labels and LifeViewer's other commands, which a file has among its comments.
    pub viewer: ViewerScript,
}

/// The file and the lines that a pattern came from, for errors that show once the rule is known.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file's name as messages give it. It is empty if there was no file.
    pub file: String,
    /// The file's format.
    pub format: Option<Format>,
    /// Whether the file is laid out as casimulator saves a board. The name of a built-in rule then
    /// means that rule, even beside a rule file of the same name.
    pub is_as_we_save: bool,
    /// Whether what was taken for the rule's name may be only a word of a comment.
    pub(crate) is_rule_in_doubt: bool,
    /// Where the file's first cell went, if nothing else fixes how the cells lie in the lattice.
    /// That cell is a triangle that points down, or the corner of a block in the next step.
    pub(crate) first_cell: Option<Point>,
    /// The line that names the rule.
    pub rule_line: Option<usize>,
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

    /// Whether the pattern is only a text, such as a model, with no cells and a random start.
    pub fn is_a_text(&self) -> bool {
        matches!(self.source.format, Some(Format::Model | Format::Materials))
    }

    /// A pattern that is only a text, and starts at random.
    pub fn of_text(text: RuleText) -> Self {
        let mut pattern = Self { rule: Some(text.name.clone()), ..Self::blank() };
        let is_a_model = text.format == TextFormat::Model;
        pattern.source.format = Some(if is_a_model { Format::Model } else { Format::Materials });
        pattern.source.file.clone_from(&text.file);
        pattern.rule_sources.embedded = Some(text);
        pattern
    }

    /// The pattern of a board, given the board's cells.
    pub fn of(automaton: &(impl CellularAutomaton + ?Sized), cells: Cells) -> Self {
        let (info, parameters) = (automaton.info(), automaton.parameters());
        let as_text = |wanted: fn(&Parameter) -> bool| {
            let chosen = parameters.iter().filter(|parameter| wanted(parameter));
            chosen
                .map(|parameter| (parameter.name.to_string(), parameter.value.to_string()))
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
            loaded_data: automaton.loaded_data().to_vec(),
            left_out: (info.capabilities.has_private_state)
                .then_some("what the cells hold besides their states"),
            source: Source { is_as_we_save: true, ..Source::default() },
            cells,
            ..Self::blank()
        }
    }

    /// The shift that puts the cells in phase with the lattice, as the file means them to lie.
    pub fn phase_shift(&self) -> Point {
        let first_cell = self.source.first_cell;
        first_cell.map(|at| Lattice::phase(at, self.generation)).unwrap_or_default()
    }

    /// What LifeViewer's commands count from, in a file that keeps the bounds and starts at `first`.
    pub(crate) fn anchor(&self, first: Point) -> Anchor {
        Anchor::of(self.extent, first, self.cells.bounding_box(), self.generation)
    }

    /// Takes LifeViewer's commands out of the comments of a file that starts at the cell `first`.
    pub(crate) fn take_viewer_script(&mut self, first: Point) {
        if self.notes.viewer.is_empty() {
            let anchor = self.anchor(first);
            self.notes.viewer = ViewerScript::taken_from(&mut self.notes.comments, anchor);
        }
    }

    /// The settings as a file has them: `set aunt-breed=4 spider-starve=6`.
    pub(crate) fn settings_comment(&self) -> Option<String> {
        let pairs: Vec<_> =
            self.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
        (!pairs.is_empty()).then(|| format!("set {}", pairs.join(" ")))
    }

    /// A pattern with no cells and no rule, on the plane.
    pub fn blank() -> Self {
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
            loaded_data: Vec::new(),
            options: Vec::new(),
            studies: None,
            source: Source::default(),
        }
    }
}

impl Notes {
    /// Marks kept notes in a file. It is a comment, which suits every format that has comments, and
    /// older releases too.
    const KEPT_MARK: &str = "(These notes stay when the board is cleared.)";

    /// Notes that the user has typed, which stay when the board is cleared.
    pub fn written(name: &str, author: &str, text: &str) -> Self {
        let mut notes =
            Self { name: name.trim().into(), author: author.trim().into(), ..Self::default() };
        text.trim().lines().for_each(|line| notes.add_comment(line));
        Self { is_kept: notes != Self::default(), ..notes }
    }

    /// The notes without the labels and commands.
    pub fn words(&self) -> Self {
        Self { viewer: ViewerScript::default(), ..self.clone() }
    }

    /// The comments as a file with this anchor has them.
    pub(crate) fn comments_for(&self, anchor: Anchor) -> String {
        let mark = if self.is_kept { &[Self::KEPT_MARK, "\n"].concat() } else { "" };
        let lines = self.comments.lines().flat_map(|line| [line, "\n"]);
        lines.chain([mark, &self.viewer.comments_for(anchor)]).collect()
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
    /// `rows columns`, then a number for each cell. Boards of letters and JSON count as this too.
    Matrix,
    /// Run-length encoded, as Golly and LifeWiki use it.
    Rle,
    /// Rows of `.` and `O`. dblife's files, whose rows have counts, count as this too.
    Plaintext,
    /// Golly's quadtree, for patterns too large to list.
    Macrocell,
    /// Life 1.02 to 1.05: small pictures, each with its place. It can be read but not written.
    Life105,
    /// A line of coordinates for each live cell.
    Life106,
    /// MCell's format. It is only read.
    MCell,
    /// The code of a still life, oscillator or spaceship, such as `xq4_153`. See
    /// [`Pattern::ready_for`].
    Apgcode,
    /// All that a board holds, so that it runs on as if it had never stopped.
    World,
    /// A web page that runs casimulator, with a world in it.
    Page,
    /// A PNG picture, whose pixels become cells in their own colours.
    Png,
    /// A JPEG picture, whose pixels become cells in their own colours.
    Jpeg,
    /// An automaton that is written as a text. It has no cells, and opens on a random start.
    Model,
    /// Materials for sand. They have no cells, and open on a random landscape.
    Materials,
}
