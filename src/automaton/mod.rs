//! The trait that every automaton stands behind, and the small types that it speaks in.
//! The window and the command line know an automaton only by what it says here.

mod capabilities;
mod icon;
mod info;
mod kind;
mod parameter;
mod pattern;
mod picture;
mod rule_file;
mod series;
mod soup;
mod table;
mod tiling;

pub use capabilities::{Capabilities, Pencil, UiDefaults};
pub(crate) use icon::Icon;
pub(crate) use info::NumberInfo;
pub use info::{Census, Figure, Info, StateInfo};
pub use kind::{BuildArgs, Kind};
pub(crate) use kind::{KindId, NamedRule};
pub use parameter::{Amount, Parameter, Role, Value};
pub(crate) use parameter::{percent_of_share, share_of_percent};
pub use pattern::{Format, Pattern};
pub(crate) use pattern::{Notes, Source};
pub(crate) use picture::Blend;
pub use picture::{Picture, Texel};
pub use rule_file::RuleText;
pub(crate) use rule_file::{FilesRead, RuleFinder, RuleSources};
pub use series::Measure;
pub(crate) use series::{Counting, Quantity, Series};
pub(crate) use soup::{SoupEnd, SoupRule, SoupRunner};
pub use table::ParameterTable;
pub(crate) use tiling::Tiling;

use crate::base::cells::CellsBuilder;
use crate::base::{Colour, Error, Generation, Point, Rect, State, Stop};

/// A board and the rule that moves it on.
///
/// Seven methods are required. The others have plain versions that suit any bounded board.
pub trait CellularAutomaton: Send {
    /// The rule, the extent and the states.
    fn info(&self) -> &Info;

    /// How many steps the board has taken.
    fn generation(&self) -> Generation;

    /// Takes `generations` steps, or fewer once `stop` is raised.
    ///
    /// It ends on a whole generation, also after an error. A call that is stopped may finish
    /// none, but keeps its work: calls for the same goal, with no edit between them, do arrive.
    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Result<(), Error>;

    /// The state of one cell; 0 outside the board.
    fn cell(&self, at: Point) -> State;

    /// Changes the board. After an error the board is as it was.
    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error>;

    /// How many cells are in each state.
    fn census(&self) -> Census;

    /// A copy of everything, timers and random stream included.
    fn snapshot(&self) -> Box<dyn Snapshot>;

    /// Fills in `picture`, which arrives showing empty cells.
    fn draw(&self, picture: &mut Picture) {
        picture.draw_cells(self.info(), |at| self.cell(at));
    }

    /// What a view must take in to show everything: the board, or on the infinite plane the
    /// live cells.
    fn area(&self) -> Rect {
        self.info().extent.size().map(|size| size.rect()).unwrap_or_default()
    }

    /// The smallest rectangle around the cells that are not empty.
    fn live_area(&self) -> Rect {
        self.area().around_those(|at| self.cell(at) != 0)
    }

    /// What the user can adjust.
    fn parameters(&self) -> Vec<Parameter> {
        Vec::new()
    }

    /// Gives one of the [`parameters`](Self::parameters) a value. After an error nothing has changed.
    fn set_value(&mut self, name: &str, _value: &Value) -> Result<(), Error> {
        let name = Parameter::find(name, self.parameters())?.name;
        Err(Error::Invalid(format!("{name} cannot be set: the automaton lacks `set_value`")))
    }

    /// Sets a parameter from its text, as typed on a command line.
    fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let parameter = Parameter::find(name, self.parameters())?;
        self.set_value(parameter.name, &parameter.parse(value)?)
    }

    /// Real numbers to plot and to save beside the counts. Their names stay the same from step to step.
    fn measures(&self) -> Vec<Measure> {
        Vec::new()
    }

    /// All that decides the run besides the cells' states and the parameters: the random stream, for
    /// one. A world file keeps it, and it comes back as [`BuildArgs::private_state`].
    fn private_state(&self) -> Option<Vec<u8>> {
        None
    }

    /// What one cell holds besides its state, such as a creature's timers. A cell that is moved or
    /// pasted gets it back through [`Edit::Restore`].
    fn private_state_at(&self, _at: Point) -> Option<Box<[u8]>> {
        None
    }

    /// The rule file or the model that it was read from, if it was. A saved board carries it along.
    fn rule_file(&self) -> Option<RuleText> {
        None
    }

    /// The colour that a cell was given by [`Edit::Tint`], if it was.
    fn tint(&self, _at: Point) -> Option<Colour> {
        None
    }

    /// One of the numbers that a cell or its creature holds, if it has one of this name.
    fn number(&self, _at: Point, _name: &str) -> Option<f64> {
        None
    }

    /// What there is to know about a cell besides its state, as names and values.
    fn describe(&self, _at: Point) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// What happened in the last step, and how often: births, for one.
    fn events(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }

    /// The board, ready to be saved.
    fn to_pattern(&self) -> Result<Pattern, Error> {
        let area = self.area();
        let mut cells = CellsBuilder::new();
        for y in 0..area.height {
            for x in 0..area.width {
                let at = Point::new(area.left + x as i64, area.top + y as i64);
                cells.push(x, y, 1, self.cell(at))?;
            }
        }
        let cells = cells.finish()?.moved(area.left.into(), area.top.into())?;
        Ok(Pattern::of(self, cells))
    }
}

/// [`CellularAutomaton::advance`], for an automaton that takes one step at a time.
pub fn advance_by_steps<A: CellularAutomaton>(
    automaton: &mut A,
    generations: Generation,
    stop: Stop<'_>,
    step: impl Fn(&mut A),
) -> Result<(), Error> {
    let target = crate::base::limits::generation_after(automaton.generation(), generations)?;
    while automaton.generation() < target {
        step(automaton);
        if stop.is_raised() {
            break;
        }
    }
    Ok(())
}

/// An automaton at one moment.
pub trait Snapshot: Send + Sync {
    /// A new automaton that carries on from that moment.
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error>;

    /// Roughly the memory that it takes, which decides how many are kept for undo and rewinding.
    fn bytes(&self) -> usize {
        crate::base::limits::MIB
    }
}

/// [`CellularAutomaton::snapshot`], for an automaton that can be cloned and takes about so many bytes.
pub fn snapshot_by_clone<A>(automaton: &A, bytes: usize) -> Box<dyn Snapshot>
where
    A: CellularAutomaton + Clone + Sync + 'static,
{
    Box::new(Cloned { automaton: automaton.clone(), bytes })
}

struct Cloned<A> {
    automaton: A,
    bytes: usize,
}

impl<A: CellularAutomaton + Clone + Sync + 'static> Snapshot for Cloned<A> {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        Ok(Box::new(self.automaton.clone()))
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

/// A change to the board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Edit<'a> {
    /// Gives these cells this state. Cells outside the board are passed over.
    Paint(&'a [Point], State),
    /// Like `Paint`, in a colour of the user's if the state [takes one](StateInfo::takes_colour).
    Tint(&'a [Point], State, Colour),
    /// Empties the board, and returns to generation 0.
    Clear,
    /// Makes the random start that belongs to this seed, at generation 0.
    Randomize(u64),
    /// Adds or removes cells at random until this state has this count. See
    /// [`StateInfo::is_species`].
    SetCount(State, u64),
    /// Gives these cells, or the creatures in them, a value for the
    /// [number](CellularAutomaton::number) of this name.
    SetNumber(&'a [Point], &'a str, f64),
    /// Gives what is loose in these cells a speed, in cells a step to the right and down. Where
    /// nothing has a speed, it does nothing.
    Push(&'a [Point], Point),
    /// Gives each cell what [`CellularAutomaton::private_state_at`] said of a cell in the same
    /// state, under the same rule. Bytes that do not fit the cell are passed over.
    Restore(&'a [(Point, Box<[u8]>)]),
}
