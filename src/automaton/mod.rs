//! The trait that every automaton stands behind, and the small types that it speaks in.
//! The window and the console know an automaton only by what it says here.

mod info;
mod kind;
mod parameter;
mod pattern;
mod picture;
mod sources;

pub(crate) use info::Series;
pub(crate) use info::UiDefaults;
pub use info::{Census, Info, StateInfo};
pub(crate) use kind::{BuildArgs, Kind, NamedRule};
pub use parameter::{Amount, Parameter, Role, Value};
pub(crate) use parameter::{parse_choice, parse_digits, parse_whole, unknown_parameter};
pub use pattern::{Format, Pattern};
pub(crate) use pattern::{Notes, Source};
pub(crate) use picture::Blend;
pub use picture::{Picture, Texel};
pub(crate) use sources::{RuleSources, RuleText};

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
    /// It ends on a whole generation, also after an error. Every call gets some work done and
    /// keeps it, so calls that are stopped again and again still arrive.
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

    /// What the user can adjust.
    fn parameters(&self) -> Vec<Parameter> {
        Vec::new()
    }

    /// Sets a parameter from its text, as typed on a command line.
    fn set_parameter(&mut self, name: &str, _value: &str) -> Result<(), Error> {
        Err(unknown_parameter(name, &self.parameters()))
    }

    /// The colour that a cell was given by [`Edit::Tint`], if it was.
    fn tint(&self, _at: Point) -> Option<Colour> {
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
pub(crate) fn advance_by_steps<A: CellularAutomaton>(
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

/// The snapshot of an automaton that can be cloned.
pub(crate) struct Cloned<A> {
    pub(crate) automaton: A,
    pub(crate) bytes: usize,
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
}
