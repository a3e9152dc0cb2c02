//! What an automaton can do, and how it is best shown.

/// Facts about how an automaton runs. The defaults are those of the Game of Life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// Steps draw on a random stream, so every run has a seed to report.
    pub uses_chance: bool,
    /// Cells hold more than their states, such as timers or colours.
    pub has_private_state: bool,
    /// A count that falls to 0 is an extinction, and worth telling the user.
    pub can_die_out: bool,
    /// The rule states an end, so a run must ask after every step whether it
    /// [has ended](super::CellularAutomaton::has_ended).
    pub can_end: bool,
    /// Maps and tables can be [loaded](super::CellularAutomaton::load_data). Any species then stand
    /// on a ground, come last among the states, and are told apart as individuals.
    pub takes_data: bool,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self {
            uses_chance: false,
            has_private_state: false,
            can_die_out: true,
            can_end: false,
            takes_data: false,
        }
    }
}

impl Capabilities {
    /// Whether the states alone decide every later generation. Only then does a board that looks
    /// the same repeat, and only then does a pattern file keep the run.
    pub fn is_decided_by_states(self) -> bool {
        !self.uses_chance && !self.has_private_state
    }
}

/// How the window first shows, runs and draws on an automaton. None of this changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UiDefaults {
    /// The speed at first, in generations a second.
    pub speed: u32,
    /// The side of a new bounded board, and of a random start on the plane.
    pub side: u32,
    /// Whether the automaton runs as soon as it is chosen from the list.
    pub starts_running: bool,
    /// Whether a run goes on through CLEAR, RESET, RANDOMIZE, undo and a change of size.
    pub keeps_running: bool,
    /// Whether a file's board fills the canvas, and does not get a cell size that suits its side.
    pub fills_the_canvas: bool,
    /// Whether the panel opens on the drawing tools, and not on the rule.
    pub opens_on_tools: bool,
    /// Whether the panel has the seed beside RANDOMIZE, and not among the drawing tools.
    pub features_seed: bool,
    /// Whether the panel has the counts and their small plot.
    pub features_counts: bool,
    /// Whether the Draw tab offers the library's patterns as scenes, and folds the tools away.
    pub features_scenes: bool,
    /// Whether a magnified view has gaps between the cells.
    pub has_gaps: bool,
    /// Whether magnified cells run into each other, as suits a smooth field.
    pub is_smooth: bool,
    /// Whether the palette writes each state's name beside its colour.
    pub names_states: bool,
    /// Whether the slider of a start share changes the board at once, not at the next random start.
    pub shares_act_at_once: bool,
    /// What the pencil does.
    pub pencil: Pencil,
    /// The pencil's width in cells.
    pub pencil_width: u32,
}

/// What a press of the pencil does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pencil {
    /// The pencil moves a cell on to another state.
    Toggles,
    /// The pencil adds the chosen state at every step, for as long as it is held.
    Pours,
}

impl UiDefaults {
    /// The defaults that suit the Game of Life.
    pub(crate) const USUAL: Self = Self {
        speed: 10,
        side: 150,
        starts_running: false,
        keeps_running: false,
        fills_the_canvas: false,
        opens_on_tools: false,
        features_seed: true,
        features_counts: true,
        features_scenes: false,
        has_gaps: true,
        is_smooth: false,
        names_states: false,
        shares_act_at_once: false,
        pencil: Pencil::Toggles,
        pencil_width: 1,
    };
}
