//! The trait that every automaton implements, and the small types that its methods use.
//! The window and the command line know an automaton only by what it says here.

mod any;
mod capabilities;
mod data;
mod figure;
mod icon;
mod individual;
mod info;
mod kind;
mod language;
mod parameter;
mod pattern;
mod picture;
mod rule_file;
mod series;
mod soup;
mod states;
mod table;
mod tiling;
mod viewer;

pub use capabilities::{Capabilities, Pencil, UiDefaults};
pub use data::{Creatures, Data, DataPart, Geography, Raster};
pub use figure::{Figure, Sprite};
pub use icon::Icon;
pub use individual::Individual;
pub use info::{Census, Info, NumberInfo, StateInfo};
pub use kind::{BuildArgs, Kind, NamedRule};
pub use language::{Highlight, Language, Merger, Paragraph, Paragraphs};
pub use parameter::{Amount, Parameter, Role, Value, percent_of_share, share_of_percent};
pub use pattern::{Format, Notes, Pattern, Source, Studies};
pub(crate) use picture::Blend;
pub use picture::{Picture, Texel};
pub use rule_file::{FilesRead, RuleSources, RuleText};
pub(crate) use rule_file::{RuleFinder, TextFormat};
pub use series::{Counting, Measure, Quantity, Series};
pub(crate) use soup::{SoupEnd, SoupRule, SoupRunner};
pub use states::StateSet;
pub use table::ParameterTable;
pub use tiling::Tiling;
pub(crate) use viewer::Anchor;
pub use viewer::{Directions, Label, LabelEdit, LabelStyle, ViewerScript};

use crate::base::cells::CellsBuilder;
use crate::base::{Colour, Error, Generation, Orientation, Point, Rect, State, Stop};

/// An automaton, seen through one of its boards: the cells, and the rule that steps them.
///
/// Seven methods are required. The others have plain versions that suit any bounded board.
pub trait CellularAutomaton: Send {
    /// The rule, the extent and the states.
    fn info(&self) -> &Info;

    /// How many steps the board has taken.
    fn generation(&self) -> Generation;

    /// Takes `generations` steps, or fewer once `stop` is raised.
    ///
    /// It ends on a whole generation, even after an error. A stopped call may finish no generation,
    /// but keeps its work: repeated calls for the same goal, with no edit between them, reach it.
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

    /// Writes the state of each cell of the [area](Self::area) into `states`, in reading order.
    /// There must be room for exactly those.
    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        let area = self.area();
        for (y, row) in (area.top..).zip(states.chunks_mut(area.width.max(1) as usize)) {
            (area.left..).zip(row).for_each(|(x, state)| *state = self.cell(Point::new(x, y)));
        }
        Ok(())
    }

    /// The area that shows everything: a bounded board, or the live cells on the infinite plane.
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

    /// Sets one of the [`parameters`](Self::parameters). After an error nothing has
    /// changed.
    fn set_value(&mut self, name: &str, _value: &Value) -> Result<(), Error> {
        let name = Parameter::find(name, self.parameters())?.name;
        Err(Error::Invalid(format!("{name} cannot be set: the automaton lacks `set_value`")))
    }

    /// Real numbers to plot and to save beside the counts. Their names are the same at every step.
    fn measures(&self) -> Vec<Measure> {
        Vec::new()
    }

    /// All that decides the run besides the cells' states and the parameters, such as the random
    /// stream. A world file keeps it, and it comes back as [`BuildArgs::private_state`].
    fn private_state(&self) -> Option<Vec<u8>> {
        None
    }

    /// What one cell holds besides its state, such as a creature's timers. A cell that is moved or
    /// pasted gets it back through [`Edit::Restore`].
    fn private_state_at(&self, _at: Point) -> Option<Box<[u8]>> {
        None
    }

    /// Turns or flips the directions in the bytes that [`private_state_at`](Self::private_state_at)
    /// gave, as [`Lattice::turned`](crate::base::Lattice::turned) does the cells.
    fn turn_private_state(&self, _bytes: &mut [u8], _way: Orientation) {}

    /// The states that the bytes from [`private_state_at`](Self::private_state_at) refer to. A paste
    /// from a board with another text renumbers them.
    fn states_in_private_state<'a>(&self, _bytes: &'a mut [u8]) -> &'a mut [State] {
        &mut []
    }

    /// The text of the rules, if the automaton has a [`Language`]. A saved board includes it.
    fn rule_file(&self) -> Option<RuleText> {
        None
    }

    /// The colour that a cell was given by [`Edit::Tint`], if it was.
    fn tint(&self, _at: Point) -> Option<Colour> {
        None
    }

    /// The number called `name` that a cell or its creature holds, if there is one.
    fn number(&self, _at: Point, _name: &str) -> Option<f64> {
        None
    }

    /// What there is to know about a cell besides its state and its numbers, as names and values.
    fn describe(&self, _at: Point) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Visits every creature, in reading order, if the automaton can tell them apart.
    fn for_each_creature(&self, _visit: &mut dyn FnMut(Individual<'_>)) {}

    /// A number of all cells, their states, or all creatures. The board must be bounded.
    fn data(&self, part: &DataPart) -> Result<Data, Error> {
        Data::plainly_read(self, part)
    }

    /// Writes to all cells, or replaces creatures. A cell with no data stays as it is. Data that
    /// does not [fit](Data::checked) is refused, and changes nothing.
    fn set_data(&mut self, data: &Data) -> Result<(), Error> {
        data.plainly_write(self)
    }

    /// Like [`set_data`](Self::set_data), and every later random start has the data too. Returns
    /// what the user should know, such as what became of the cells with no data. It needs
    /// [`Capabilities::takes_data`].
    fn load_data(&mut self, _data: &Data) -> Result<Vec<String>, Error> {
        Err(Data::not_taken_by(self.info()))
    }

    /// The data that has been [loaded](Self::load_data). A world file keeps it, and it comes back
    /// as [`BuildArgs::loaded_data`].
    fn loaded_data(&self) -> &[Data] {
        &[]
    }

    /// Whether the run has reached an end that its rule states. Whoever runs the board should stop
    /// there, though `advance` goes on if it is asked to. See [`Capabilities::can_end`].
    fn has_ended(&self) -> bool {
        false
    }

    /// What happened in the last step, such as births, and how often.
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

/// Implements [`CellularAutomaton::advance`] for an automaton that takes one step at a time.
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

/// A board at one moment.
pub trait Snapshot: Send + Sync {
    /// A new board that carries on from that moment.
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error>;

    /// The snapshot's rough size, which decides how many are kept for undo and rewinding.
    fn bytes(&self) -> usize {
        crate::base::limits::MIB
    }
}

/// Implements [`CellularAutomaton::snapshot`] by cloning. `bytes` is the rough size of a clone.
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
    /// Gives these cells this state. Cells outside the board are ignored.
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
    /// Gives the loose contents of these cells a speed, in cells per step to the right and down. An
    /// automaton without speeds ignores it.
    Push(&'a [Point], Point),
    /// Warms the contents of these cells by about so many degrees, or cools them. An automaton
    /// without [forces](Info::has_forces) ignores it.
    Warm(&'a [Point], i32),
    /// Carries the contents of these cells so far to the right and down, and holds them there for a
    /// step. An automaton without [forces](Info::has_forces) ignores it.
    Drag(&'a [Point], Point),
    /// Gives each cell the bytes that [`CellularAutomaton::private_state_at`] gave for a cell in
    /// the same state, under the same rule. Bytes that do not fit the cell are ignored.
    Restore(&'a [(Point, Box<[u8]>)]),
}
