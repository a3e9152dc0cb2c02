//! What an automaton can do, and how it is best shown. Each field has one meaning.

/// What holds for an automaton's runs. The defaults are those of the Game of Life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// Steps draw on a random stream, so every run has a seed to report.
    pub uses_chance: bool,
    /// Cells hold more than their states, such as timers or colours.
    pub has_private_state: bool,
    /// A count that falls to 0 is an extinction, and worth telling the user.
    pub can_die_out: bool,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { uses_chance: false, has_private_state: false, can_die_out: true }
    }
}

impl Capabilities {
    /// Whether the states alone decide every later generation. Only then does a board that looks
    /// the same repeat, and only then does a pattern file keep the run.
    pub(crate) fn is_decided_by_states(self) -> bool {
        !self.uses_chance && !self.has_private_state
    }
}

/// How the window first shows, runs and draws on an automaton. It changes no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UiDefaults {
    /// Generations a second.
    pub speed: u32,
    /// The side of the board that it first gets, and of a random start on the plane.
    pub side: u32,
    /// Whether it runs as soon as it is chosen from the list.
    pub starts_running: bool,
    /// Whether the panel opens on the drawing tools, and not on the rule.
    pub opens_on_tools: bool,
    /// Whether the panel has the seed beside RANDOMIZE, and not among the drawing tools.
    pub features_seed: bool,
    /// Whether the panel has the counts and their small plot.
    pub features_counts: bool,
    /// Whether a magnified view has gaps between the cells.
    pub has_gaps: bool,
    /// Whether the palette writes each state's name beside its colour.
    pub names_states: bool,
    /// What the pencil does.
    pub pencil: Pencil,
    /// The pencil's width in cells.
    pub pencil_width: u32,
}

/// What a press of the pencil does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pencil {
    /// It moves a cell on to another state.
    Toggles,
    /// It adds the chosen state at every step, for as long as it is held.
    Pours,
}

impl UiDefaults {
    /// What suits the Game of Life.
    pub(crate) const USUAL: Self = Self {
        speed: 10,
        side: 150,
        starts_running: false,
        opens_on_tools: false,
        features_seed: true,
        features_counts: true,
        has_gaps: true,
        names_states: false,
        pencil: Pencil::Toggles,
        pencil_width: 1,
    };
}
