//! Reads a model's text into a [`Program`], or finds its first mistake.
//!
//! The first pass takes the settings and the names, so that a line can use a name from further
//! down. The second reads everything that has an expression in it. Then `equality` and `decimals`
//! follow the values through the whole model.

mod actions;
mod appearance;
mod board;
mod chances;
mod decimals;
mod declarations;
mod drawings;
mod editing;
mod equality;
mod expressions;
mod flow;
mod functions;
mod gone;
mod highlight;
mod hints;
mod kernels;
mod looks;
mod moves;
mod names;
mod rules;
mod shorthands;
mod tabs;
mod values;

pub(super) use editing::FOR_THE_EDITOR;

use self::equality::Equality;
use self::gone::{Meal, Question};
use self::line::{Dialect, Line};
use self::names::Names;
use self::shorthands::Shorthand;
use super::expression::Slot;
use super::neighbours::Neighbours;
use super::program::{
    Aggregate, Creature, Kinds, Measures, Obstacle, Phase, Program, Site, Target,
};
use crate::automata::script::{Mistake, Read, colours, commas, line, tokens};
use crate::base::{Edges, Size, State};
use crate::formats::{model, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// The editor, or a file of its own.
    Written,
    /// A saved board, which must open even if its text does not do what it seems to.
    Saved,
}

const DIALECT: Dialect = Dialect {
    is_free_text: |line| line.starts_with(model::DRAWING_MARK) || model::free_text(line).is_some(),
    hint: hints::for_a_token,
};

/// How deeply brackets, and `if` lines, can be nested.
const MOST_LEVELS: usize = 32;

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
    owners: Vec<Kinds>,
    shorthands: Vec<Shorthand>,
    /// The words and signs that the uses of shorthands have come to.
    shorthand_tokens: usize,
    /// The aggregates and the measures that the formula which is being read has needed so far.
    aggregates: Vec<Aggregate>,
    measures_used: Measures,
    /// The `until it settles` whose lines are being read.
    settling: Option<Line>,
    /// For each `with` around the line that is being read, the kinds that it picks among.
    picked: Vec<Kinds>,
    last_site: Site,
    /// How often the text has looked at neighbours.
    looks: usize,
    /// The ground's lines with no condition: what each is for, and its line.
    unconditional: Vec<(Target, Option<State>, usize)>,
    /// Whether the turn that is being read has tried a move so far.
    has_tried_a_move: bool,
    /// Each line that makes a creature pays for its `has` lines, once those have been read.
    creations: Vec<(Creature, Budget, Mistake)>,
    /// The operations that each [`Budget`] has spent so far.
    spent: [usize; 3],
    /// The line that says which cells are neighbours.
    neighbours_line: usize,
    equalities: Vec<Equality>,
    /// What has been eaten at this point of the turn that is being read.
    meal: Meal,
    questions: Vec<Question>,
    source: Source,
    /// The first mistake that was let through because the text is a saved one.
    overlooked: Option<Mistake>,
}

/// A line that is indented under no creature, with those that are indented under it.
struct Paragraph {
    head: Line,
    body: Vec<Line>,
}

/// Returns the program, and for a saved text the first mistake that was overlooked.
pub(super) fn read(text: &str, source: Source) -> Read<(Program, Option<Mistake>)> {
    model::check_length(text).map_err(|it| Mistake { line: 1, columns: 0..1, cause: it.into() })?;
    let mut reader = Reader::new(source);
    let mut lines = text::lines(text).map(|it| Line::new(it, DIALECT)).collect::<Read<Vec<_>>>()?;
    lines.retain(|line| !line.is_at_its_end() || line.runs.is_some());
    let misleading = lines.iter().find_map(commas::within_a_number);
    if let Some(mistake) = misleading.or_else(|| tabs::first_ambiguous(&lines)) {
        reader.refuse_unless_saved(mistake)?;
    }
    let mut paragraphs = paragraphs(lines);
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
    reader.leave_the_settling(None)?;
    reader.check_unused_shorthands()?;
    for (kind, budget, too_much) in std::mem::take(&mut reader.creations) {
        let cost = reader.program.creature(kind).has.iter().map(|it| it.1.cost()).sum();
        reader.is_affordable(budget, cost).then_some(()).ok_or(too_much)?;
    }
    let equalities = std::mem::take(&mut reader.equalities);
    if let Some(mistake) = equality::first_never_equal(&mut reader.program, equalities) {
        reader.refuse_unless_saved(mistake)?;
    }
    reader.fill_in_defaults();
    decimals::keep_exact(&mut reader.program);
    Ok((reader.program, reader.overlooked))
}

/// Whether the lines that are indented under this one belong to it.
fn is_a_head(line: &Line) -> bool {
    matches!(line.keyword(), Some("creature" | "kernel" | "drawing"))
        && !actions::is_an_assignment(line)
}

fn paragraphs(lines: Vec<Line>) -> Vec<Paragraph> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for line in lines {
        match paragraphs.last_mut() {
            Some(Paragraph { head, body })
                if is_a_head(head) && !is_a_head(&line) && line.indent > head.indent =>
            {
                body.push(line);
            }
            _ => paragraphs.push(Paragraph { head: line, body: Vec::new() }),
        }
    }
    paragraphs
}

impl Reader {
    fn new(source: Source) -> Self {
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
            kernels: Vec::new(),
            weighings: Vec::new(),
            drawings: Vec::new(),
            rules: Vec::new(),
            are_turns_mixed: false,
            end: None,
            histograms: Vec::new(),
            phases: vec![Phase::default()],
            measures_in_steps: 0,
            is_open_ended: false,
            looks_anywhere: false,
            starts: Vec::new(),
            obstacle: None,
        };
        let names = Names::default();
        Self {
            program,
            names,
            owners: Vec::new(),
            shorthands: Vec::new(),
            shorthand_tokens: 0,
            aggregates: Vec::new(),
            measures_used: 0,
            settling: None,
            picked: Vec::new(),
            last_site: 0,
            looks: 0,
            unconditional: Vec::new(),
            has_tried_a_move: false,
            creations: Vec::new(),
            spent: [0; 3],
            neighbours_line: 0,
            equalities: Vec::new(),
            meal: Meal::default(),
            questions: Vec::new(),
            source,
            overlooked: None,
        }
    }

    /// Reports a line that can be run, but does not do what it seems to.
    fn refuse_unless_saved(&mut self, mistake: Mistake) -> Read<()> {
        if self.source == Source::Written {
            return Err(mistake);
        }
        self.overlooked.get_or_insert(mistake);
        Ok(())
    }

    /// Notes a line that Life's engines cannot run. The earliest in the text is kept.
    fn note_obstacle(&mut self, line: usize, does: &'static str) {
        if self.program.obstacle.is_none_or(|it| line < it.line) {
            self.program.obstacle = Some(Obstacle { line, does });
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
        self.program.is_open_ended |=
            matches!(budget, Budget::Step) && self.program.sharing().has(kind);
        self.creations.push((kind, budget, budget.mistake(line)));
    }

    fn is_affordable(&mut self, budget: Budget, cost: usize) -> bool {
        self.spent[budget as usize] += cost;
        self.spent[budget as usize] <= budget.operations()
    }
}
