//! Turns a model into a rule for Life's engines, where it is plain enough to be one.
//!
//! The interpreter says what becomes of the middle of a 3×3 board. Two states give a rule string,
//! and more give the text of a rule file.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::board::{Board, Cell};
use super::definition::Config;
use super::expression::{Expr, Place};
use super::interpreter::{Scope, Subject};
use super::neighbours::{Neighbours, Offset};
use super::operator::Reduction;
use super::program::{Obstacle, Program, Target};
use crate::automaton::RuleText;
use crate::base::{Size, State};

const MIDDLE: Cell = Cell { x: 1, y: 1 };

pub(super) struct LifeRule {
    pub(super) name: String,
    pub(super) file: Option<RuleText>,
}

/// Why a model is no rule for Life's engines.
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
    board: Board,
}

/// What a rule asks of the neighbours. One neighbour by its direction is a sum over that one.
struct Look<'a> {
    reduction: Reduction,
    offsets: Vec<Offset>,
    inner: &'a Expr,
}

fn looks(program: &Program) -> Vec<Look<'_>> {
    let mut unseen: Vec<_> =
        program.rules.iter().flat_map(|it| [&it.condition, &it.value]).collect();
    let mut looks = Vec::new();
    while let Some(expr) = unseen.pop() {
        match expr {
            Expr::Around(reduction, neighbours, inner) => {
                looks.push(Look {
                    reduction: *reduction,
                    offsets: neighbours.offsets().into(),
                    inner,
                });
            }
            Expr::At(Place::Compass(offset), inner) => {
                looks.push(Look { reduction: Reduction::Sum, offsets: vec![*offset], inner });
            }
            _ => unseen.extend(expr.parts()),
        }
    }
    looks
}

/// It is one, unless its rule file would take too long to make.
pub(super) fn could_be_one(config: &Config) -> bool {
    Square::new(config).is_ok()
}

/// Whether a wall acts on it as a row of empty cells does, which is all that Life's walls are.
pub(super) fn takes_walls_for_empty(config: &Config) -> bool {
    Square::new(config).is_ok_and(|square| {
        let is_blind = |look: &Look<'_>| square.value(look.inner) == look.reduction.of_nothing();
        looks(config.program()).iter().all(is_blind)
    })
}

impl<'a> Square<'a> {
    fn new(config: &'a Config) -> Result<Self, Refusal> {
        let program = config.program();
        if let Some(obstacle) = program.obstacle {
            return Err(Refusal::Line(obstacle));
        }
        let board = Board::new(program, Size::square(3), false).ok();
        let board = board.filter(|_| program.states.len() > 1).ok_or(Refusal::OneState)?;
        let square = Self { config, globals: config.globals(board.size, 0), board };
        let (board, middle) = (&square.board, Subject::at(&square.board, MIDDLE));
        let first =
            program.rules.iter().find(|it| square.scope().holds(board, &middle, &it.condition));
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
        }
    }

    fn put(&mut self, (across, down): Offset, state: State) {
        self.board.ground[(4 + across + 3 * down) as usize] = state;
    }

    /// Of the middle cell.
    fn value(&self, expr: &Expr) -> f32 {
        self.scope().value_at(&self.board, MIDDLE, expr)
    }

    fn next(&self) -> State {
        let mut changes = Vec::new();
        self.scope().changes(&self.board, MIDDLE, &mut changes);
        changes.first().map_or(self.board.read(MIDDLE, Target::Ground), |it| it.1) as State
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
        for (nth, state) in square.board.ground.iter_mut().enumerate() {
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
    let looks = looks(program);
    let answers = |state| {
        square.put((0, 0), state);
        looks.iter().map(|look| square.value(look.inner)).collect()
    };
    let answers = (0..program.ground_states()).map(answers).collect();
    let start: Vec<_> = looks.iter().map(|look| look.reduction.of_nothing().to_bits()).collect();
    let cost = program.rules.iter().map(|rule| rule.cost()).sum();
    let (by_sums, nodes) = (FxHashMap::default(), IndexSet::new());
    let mut tree = Tree { square, looks, answers, cost, by_sums, nodes, effort: 0 };
    tree.node(0, start)?;
    let (states, count) = (program.ground_states(), tree.nodes.len());
    let mut text = format!("@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes={count}");
    for (level, entries) in &tree.nodes {
        write!(text, "\n{level}").ok()?;
        entries.iter().try_for_each(|entry| write!(text, " {entry}")).ok()?;
    }
    Some(text)
}

/// Neighbourhoods that have given every look the same sum so far share a node, which keeps a model
/// that only counts from needing a node for each of them.
struct Tree<'a> {
    square: Square<'a>,
    looks: Vec<Look<'a>>,
    /// For each state, what such a neighbour adds to each look.
    answers: Vec<Vec<f32>>,
    /// Of one cell's rules.
    cost: usize,
    by_sums: FxHashMap<(usize, Vec<u32>), usize>,
    /// Each is a level and its entries.
    nodes: IndexSet<(usize, Vec<usize>)>,
    effort: usize,
}

impl Tree<'_> {
    /// In operations: about a tenth of a second.
    const MOST_EFFORT: usize = 1 << 25;

    fn node(&mut self, input: usize, sums: Vec<u32>) -> Option<usize> {
        let key = (input, sums);
        if let Some(&node) = self.by_sums.get(&key) {
            return Some(node);
        }
        let is_last = input + 1 == INPUTS.len();
        self.effort +=
            self.answers.len() * if is_last { self.cost } else { 20 + 4 * self.looks.len() };
        if self.effort > Self::MOST_EFFORT {
            return None;
        }
        let states = self.answers.len();
        let entry = |state: usize| {
            self.square.put(INPUTS[input], state as State);
            if is_last {
                return Some(self.square.next().into());
            }
            let looks = self.looks.iter().zip(&self.answers[state]).zip(&key.1);
            let sums =
                looks.map(|((look, &answer), &sum)| match look.offsets.contains(&INPUTS[input]) {
                    true => look.reduction.operator().apply(f32::from_bits(sum), answer).to_bits(),
                    false => sum,
                });
            self.node(input + 1, sums.collect())
        };
        let entries = (0..states).map(entry).collect::<Option<_>>()?;
        let node = self.nodes.insert_full((INPUTS.len() - input, entries)).0;
        self.by_sums.insert(key, node);
        Some(node)
    }
}
