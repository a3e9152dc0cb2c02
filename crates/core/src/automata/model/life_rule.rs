//! Turns a model into a rule for Life's engines, where it is plain enough to be one.
//!
//! The interpreter says what becomes of the middle of a 3×3 grid. Two states give a rule string,
//! and more give the text of a rule file.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::definition::Config;
use super::effort::Effort;
use super::expression::{Expr, Place};
use super::grid::{Cell, Grid};
use super::interpreter::{Scope, Subject};
use super::neighbours::{Neighbours, Offset};
use super::operator::Reduction;
use super::program::{Obstacle, Program, Target};
use crate::base::{Size, State};
use crate::interface::RuleText;

const MIDDLE: Cell = Cell { x: 1, y: 1 };

pub(super) struct LifeRule {
    pub(super) name: String,
    pub(super) file: Option<RuleText>,
}

/// Why a model cannot be a rule for Life's engines.
pub(super) enum Refusal {
    Line(Obstacle),
    OneState,
    TooManyCases,
}

impl Refusal {
    /// The end of a sentence about the model that has this text.
    pub(super) fn reason(&self, text: &RuleText) -> String {
        match self {
            Self::Line(it) => format!("line {} {}", text.line_in_file(it.line), it.does),
            Self::OneState => "it has only one state".into(),
            Self::TooManyCases => "its lines tell too many neighbourhoods apart".into(),
        }
    }
}

/// A cell and its eight neighbours.
struct Square<'a> {
    config: &'a Config,
    globals: Vec<f32>,
    grid: Grid,
}

/// What a rule asks of the neighbours. One neighbour by its direction is a sum over that one.
struct Query<'a> {
    reduction: Reduction,
    offsets: Vec<Offset>,
    inner: &'a Expr,
}

fn queries(program: &Program) -> Vec<Query<'_>> {
    let mut unseen: Vec<_> =
        program.rules.iter().flat_map(|it| [&it.condition, &it.value]).collect();
    let mut queries = Vec::new();
    while let Some(expr) = unseen.pop() {
        match expr {
            Expr::Around(reduction, neighbours, inner) => {
                queries.push(Query {
                    reduction: *reduction,
                    offsets: neighbours.offsets().into(),
                    inner,
                });
            }
            Expr::At(Place::Compass(offset), inner) => {
                queries.push(Query { reduction: Reduction::Sum, offsets: vec![*offset], inner });
            }
            _ => unseen.extend(expr.parts()),
        }
    }
    queries
}

/// Whether the model can be a rule for Life's engines, unless its rule file takes too long to make.
pub(super) fn is_plain_enough(config: &Config) -> bool {
    Square::new(config).is_ok()
}

/// Whether a wall acts on the model as a row of empty cells does, which is how Life's walls work.
pub(super) fn treats_walls_as_empty(config: &Config) -> bool {
    Square::new(config).is_ok_and(|square| {
        let ignores_walls =
            |query: &Query<'_>| square.value(query.inner) == query.reduction.identity();
        queries(config.program()).iter().all(ignores_walls)
    })
}

impl<'a> Square<'a> {
    fn new(config: &'a Config) -> Result<Self, Refusal> {
        let program = config.program();
        if let Some(obstacle) = program.obstacle {
            return Err(Refusal::Line(obstacle));
        }
        let grid = Grid::new(program, Size::square(3), false).ok();
        let grid = grid.filter(|_| program.states.len() > 1).ok_or(Refusal::OneState)?;
        let square = Self { config, globals: config.globals(grid.size, 0), grid };
        let (grid, middle) = (&square.grid, Subject::at(&square.grid, MIDDLE));
        let first = program
            .rules
            .iter()
            .find(|it| square.scope().value(grid, middle, &it.condition) != 0.0);
        match first.filter(|it| square.value(&it.value) != 0.0) {
            Some(rule) => {
                Err(Refusal::Line(Obstacle { line: rule.line, does: "fills empty space" }))
            }
            None => Ok(square),
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope {
            program: self.config.program(),
            globals: &self.globals,
            dice: self.config.dice_for_edits(0),
            layers: &[],
        }
    }

    fn put(&mut self, (across, down): Offset, state: State) {
        self.grid.ground[(4 + across + 3 * down) as usize] = state;
    }

    /// The expression's value at the middle cell.
    fn value(&self, expr: &Expr) -> f32 {
        self.scope().value(&self.grid, Subject::at(&self.grid, MIDDLE), expr)
    }

    fn next(&self) -> State {
        let (mut changes, effort) = (Vec::new(), Effort::default());
        let middle = self.scope().about(&self.grid, Subject::at(&self.grid, MIDDLE), &effort);
        middle.changes(&self.config.program().rules, &mut changes);
        changes.first().map_or(self.grid.read(MIDDLE, Target::Ground), |it| it.1) as State
    }
}

impl LifeRule {
    pub(super) fn of(config: &Config) -> Result<Self, Refusal> {
        let square = Square::new(config)?;
        if config.program().states.len() == 2 {
            return Ok(Self { name: rule_string(square), file: None });
        }
        let name = config.definition.text.name.clone();
        let file = rule_file(square).ok_or(Refusal::TooManyCases)?;
        Ok(Self { file: Some(RuleText::of_rule_file(&name, &file)), name })
    }
}

fn rule_string(mut square: Square<'_>) -> String {
    // As in a MAP rule, the north-west is the highest of the nine bits.
    let bit = |(across, down): Offset| 1_usize << (4 - across - 3 * down);
    let table: [bool; 512] = std::array::from_fn(|cells| {
        for (nth, state) in square.grid.ground.iter_mut().enumerate() {
            *state = (cells >> (8 - nth) & 1) as State;
        }
        square.next() == 1
    });
    for (neighbours, suffix) in
        [(Neighbours::Eight, ""), (Neighbours::Four, "V"), (Neighbours::Six, "H")]
    {
        let mask: usize = neighbours.offsets().iter().map(|&it| bit(it)).sum();
        let with_count = |middle: usize, count: u32| {
            middle | neighbours.offsets()[..count as usize].iter().map(|&it| bit(it)).sum::<usize>()
        };
        let like = |cells: usize| with_count(cells & bit((0, 0)), (cells & mask).count_ones());
        if (0..512).all(|cells| table[cells] == table[like(cells)]) {
            let [birth, survival] = [0, bit((0, 0))].map(|middle| {
                let counts = (0..=mask.count_ones()).filter(|&it| table[with_count(middle, it)]);
                counts.map(|count| count.to_string()).collect::<String>()
            });
            return format!("B{birth}/S{survival}{suffix}");
        }
    }
    let bytes = table
        .as_chunks::<8>()
        .0
        .iter()
        .map(|bits| bits.iter().fold(0, |all, &it| all << 1 | u8::from(it)));
    format!("MAP{}", BASE64.encode(bytes.collect::<Vec<_>>()))
}

/// The order in which a rule file's tree takes the cells.
const INPUTS: [Offset; 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

fn rule_file(mut square: Square<'_>) -> Option<String> {
    let program = square.config.program();
    let queries = queries(program);
    let answers = |state| {
        square.put((0, 0), state);
        queries.iter().map(|query| square.value(query.inner)).collect()
    };
    let answers = (0..program.ground_states()).map(answers).collect();
    let start: Vec<_> = queries.iter().map(|query| query.reduction.identity().to_bits()).collect();
    let cost = program.rules.iter().map(|rule| rule.cost()).sum();
    let (by_sums, nodes) = (FxHashMap::default(), IndexSet::new());
    let mut tree = Tree { square, queries, answers, cost, by_sums, nodes, effort: 0 };
    tree.node(0, start)?;
    let (states, count) = (program.ground_states(), tree.nodes.len());
    let mut text = format!("@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes={count}");
    for (level, entries) in &tree.nodes {
        write!(text, "\n{level}").ok()?;
        entries.iter().try_for_each(|entry| write!(text, " {entry}")).ok()?;
    }
    Some(text)
}

/// Neighbourhoods that have given every query the same sum so far share a node, which keeps a model
/// that only counts from needing a node for each of them.
struct Tree<'a> {
    square: Square<'a>,
    queries: Vec<Query<'a>>,
    /// For each state, what such a neighbour adds to each query.
    answers: Vec<Vec<f32>>,
    /// The operations that the rules take for one cell.
    cost: usize,
    by_sums: FxHashMap<(usize, Vec<u32>), usize>,
    /// Each node is a level and its entries.
    nodes: IndexSet<(usize, Vec<usize>)>,
    effort: usize,
}

impl Tree<'_> {
    /// The operations after which the tree is given up: about a tenth of a second.
    const MOST_EFFORT: usize = 1 << 25;

    fn node(&mut self, input: usize, sums: Vec<u32>) -> Option<usize> {
        let key = (input, sums);
        if let Some(&node) = self.by_sums.get(&key) {
            return Some(node);
        }
        let is_last = input + 1 == INPUTS.len();
        self.effort +=
            self.answers.len() * if is_last { self.cost } else { 20 + 4 * self.queries.len() };
        if self.effort > Self::MOST_EFFORT {
            return None;
        }
        let states = self.answers.len();
        let entry = |state: usize| {
            self.square.put(INPUTS[input], state as State);
            if is_last {
                return Some(self.square.next().into());
            }
            let queries = self.queries.iter().zip(&self.answers[state]).zip(&key.1);
            let sums = queries.map(|((query, &answer), &sum)| {
                match query.offsets.contains(&INPUTS[input]) {
                    true => query.reduction.operator().apply(f32::from_bits(sum), answer).to_bits(),
                    false => sum,
                }
            });
            self.node(input + 1, sums.collect())
        };
        let entries = (0..states).map(entry).collect::<Option<_>>()?;
        let node = self.nodes.insert_full((INPUTS.len() - input, entries)).0;
        self.by_sums.insert(key, node);
        Some(node)
    }
}
