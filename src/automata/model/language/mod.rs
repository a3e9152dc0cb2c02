//! Reads a model's text into a [`Program`], or finds its first mistake.
//!
//! The first pass takes the settings and the names, so that a line can use a name from further
//! down. The second reads everything that has an expression in it.

mod actions;
mod colours;
mod declarations;
mod expressions;
mod functions;
mod highlight;
mod hints;
mod line;
mod names;
mod rules;
mod tokens;
mod values;

pub(crate) use highlight::{Highlight, highlight};
pub(crate) use values::with_chosen_values;

use std::ops::Range;

use self::line::Line;
use self::names::Names;
use super::expression::Slot;
use super::neighbours::Neighbours;
use super::program::{Creature, Program, Site, Target};
use crate::base::{Edges, Size, State};
use crate::formats::{model, text};

/// What is wrong with a text, in a sentence for a student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mistake {
    /// From 1.
    pub(super) line: usize,
    /// In characters, from 0.
    pub(super) columns: Range<usize>,
    pub(super) cause: String,
}

type Read<T> = Result<T, Mistake>;

/// Of brackets, and of `if` lines within one another.
const DEEPEST: usize = 32;

/// A limit on the work for one cell, in the units of [`Expr::cost`](super::expression::Expr::cost).
#[derive(Clone, Copy)]
enum Budget {
    Step,
    Start,
    Measures,
}

impl Budget {
    /// A start and the measures cannot be interrupted, and so get less.
    const fn operations(self) -> usize {
        match self {
            Self::Step => 10_000,
            Self::Start => 1_000,
            Self::Measures => 2_000,
        }
    }

    fn mistake(self, line: &Line) -> Mistake {
        let part = match self {
            Self::Step => "a step",
            Self::Start => "the start",
            Self::Measures => "measuring",
        };
        let limit = self.operations();
        line.mistake_since(
            0,
            format!("{part} is too much work by now: the limit is {limit} operations a cell"),
        )
    }
}

struct Reader {
    program: Program,
    names: Names,
    /// For each of the creatures' numbers, the kinds that have it.
    owners: Vec<Vec<Creature>>,
    last_site: Site,
    /// How often the text has looked at neighbours.
    looks: usize,
    /// The ground's lines with no condition: what each is for, and its line.
    unconditional: Vec<(Target, Option<State>, usize)>,
    /// Whether the turn that is being read has tried a move so far.
    has_tried_a_move: bool,
    /// Each line that makes a creature pays for its `has` lines, once those have been read.
    creations: Vec<(Creature, Budget, Mistake)>,
    /// By [`Budget`].
    spent: [usize; 3],
}

/// A line that is indented under no creature, with those that are indented under it.
struct Paragraph {
    head: Line,
    body: Vec<Line>,
}

pub(super) fn read(text: &str) -> Read<Program> {
    model::check_length(text).map_err(|it| Mistake { line: 1, columns: 0..1, cause: it.into() })?;
    let mut reader = Reader::new();
    let mut paragraphs = paragraphs(text)?;
    for paragraph in &mut paragraphs {
        reader.declare(paragraph)?;
    }
    let program = &reader.program;
    if program.states.is_empty() && program.creatures.is_empty() && program.numbers.is_empty() {
        let cause = "a model needs a state, a creature or a number, such as: state tree green";
        let line = paragraphs.last().map_or(1, |it| it.head.number);
        return Err(Mistake { line, columns: 0..1, cause: cause.into() });
    }
    for paragraph in &mut paragraphs {
        reader.define(paragraph)?;
    }
    for (kind, budget, too_much) in std::mem::take(&mut reader.creations) {
        let cost = reader.program.creature(kind).has.iter().map(|it| it.1.cost()).sum();
        reader.is_affordable(budget, cost).then_some(()).ok_or(too_much)?;
    }
    reader.fill_in_what_is_unsaid();
    Ok(reader.program)
}

fn paragraphs(text: &str) -> Read<Vec<Paragraph>> {
    let is_a_creature =
        |line: &Line| line.keyword() == Some("creature") && !actions::is_an_assignment(line);
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for line in text::lines(text) {
        let line = Line::new(line)?;
        match paragraphs.last_mut() {
            _ if line.is_at_its_end() => {}
            Some(Paragraph { head, body })
                if is_a_creature(head) && !is_a_creature(&line) && line.indent > head.indent =>
            {
                body.push(line);
            }
            _ => paragraphs.push(Paragraph { head: line, body: Vec::new() }),
        }
    }
    Ok(paragraphs)
}

impl Reader {
    fn new() -> Self {
        let program = Program {
            size: Size::square(150),
            edges: Edges::Wrap,
            speed: 10,
            neighbours: Neighbours::Eight,
            is_in_random_order: false,
            states: Vec::new(),
            creatures: Vec::new(),
            numbers: Vec::new(),
            carried: Vec::new(),
            sliders: Vec::new(),
            presets: Vec::new(),
            measures: Vec::new(),
            totals: Vec::new(),
            slots: Slot::BUILT_IN,
            rules: Vec::new(),
            steps_use_measures: false,
            starts: Vec::new(),
        };
        let names = Names::default();
        Self {
            program,
            names,
            owners: Vec::new(),
            last_site: 0,
            looks: 0,
            unconditional: Vec::new(),
            has_tried_a_move: false,
            creations: Vec::new(),
            spent: [0; 3],
        }
    }

    fn new_site(&mut self) -> Site {
        self.last_site += 1;
        self.last_site
    }

    fn new_slot(&mut self) -> Slot {
        self.program.slots += 1;
        Slot(self.program.slots - 1)
    }

    fn spend(&mut self, budget: Budget, cost: usize, line: &Line) -> Read<()> {
        if self.is_affordable(budget, cost) { Ok(()) } else { Err(budget.mistake(line)) }
    }

    fn spend_on_creating(&mut self, kind: Creature, budget: Budget, line: &Line) {
        self.creations.push((kind, budget, budget.mistake(line)));
    }

    fn is_affordable(&mut self, budget: Budget, cost: usize) -> bool {
        self.spent[budget as usize] += cost;
        self.spent[budget as usize] <= budget.operations()
    }
}
