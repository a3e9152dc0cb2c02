//! Macrocell (`.mc`): a quadtree, one node to a line. The tree is never expanded.

mod timeline;
mod write;

pub(super) use write::{write, write_tree};

use self::timeline::Timeline;
use super::Fault;
use super::format::USUAL_RULE;
use super::rle::{self, Preamble};
use super::text::{self, Line};
use crate::base::cells::tree::{LEAF_LEVEL, NodeId, Planes, Tree};
use crate::base::cells::{Cells, Square};
use crate::base::error::quoted;
use crate::base::{Extent, Progress, State, bounds, parse_generation};
use crate::interface::Pattern;

const OUR_TAG: &str = "[M2] (casimulator)";

/// Starts each line of the rule file or the model at the end. To Golly, such a line is a comment.
const RULE_MARK: &str = "#|";

/// A root may be padded with empty space far past the plane, but not without end.
const DEEPEST: u32 = 255;

/// What the reader keeps for each line, besides the tree.
const LINE_BYTES: usize = 64;

/// The level of a two-state file's leaves.
const PICTURE_LEVEL: u32 = 3;

/// The middle of a file's root. Golly has it one row below its own (0, 0).
fn root_middle(extent: Extent) -> (i128, i128) {
    let (x, y) = bounds::middle(extent);
    (x, y + 1)
}

enum Node {
    /// A square smaller than a leaf: its level, and a word for each bit plane, with a byte per row.
    Small(u32, Box<[u64]>),
    Large(u32, NodeId),
}

struct Reader {
    tree: Tree,
    nodes: Vec<Node>,
}

pub(super) fn read(text: &str, budget: usize, progress: &Progress) -> Result<Pattern, Fault> {
    let opens_a_rule =
        |line: &Line<'_>| line.text.strip_prefix(RULE_MARK).and_then(rle::rule_named_in).is_some();
    let with_rule_file = |text| rle::with_rule_file(text, |it| read_tree(it, budget, progress));
    let Some(first) = text::lines(text).find(opens_a_rule) else { return with_rule_file(text) };
    let (tree, rule) = text.split_at(first.offset_in(text));
    let unmarked = text::lines(rule)
        .flat_map(|line| [line.raw.trim_start().strip_prefix(RULE_MARK).unwrap_or(line.raw), "\n"]);
    with_rule_file(&[tree].into_iter().chain(unmarked).collect::<String>())
}

fn read_tree(text: &str, budget: usize, progress: &Progress) -> Result<Pattern, Fault> {
    let mut preamble = Preamble::new();
    let mut reader = Reader { tree: Tree::new(budget), nodes: Vec::new() };
    let (mut last_line, mut timeline) = (1, Timeline::default());
    let mut lines = text::filled_lines(text);
    preamble.pattern.source.is_as_we_save = lines.next().is_some_and(|first| first.text == OUR_TAG);
    for line in lines {
        line.report(text, progress)?;
        // Golly needs no blank behind a tag. A comment such as "#Gun by Gosper" has more words.
        let tagged = |tag: &str| {
            text::after(line.text, tag)
                .filter(|rest| rest.starts_with(' ') || !rest.is_empty() && !rest.contains(' '))
        };
        if let Some(generation) = tagged("#G").filter(|it| !it.starts_with(char::is_alphabetic)) {
            preamble.pattern.generation =
                parse_generation(generation).map_err(Fault::at(line.number))?;
        } else if let Some(rule) = tagged("#R").filter(|it| !it.chars().all(char::is_lowercase)) {
            preamble.pattern.set_rule(&rule.replace(' ', ""), line.number)?;
        } else if let Some(fields) = text::after(line.text, "#FRAMES ") {
            timeline = Timeline::parse(fields).map_err(Fault::at(line.number))?;
        } else if let Some(fields) = text::after(line.text, "#FRAME ") {
            timeline.add(fields, reader.nodes.len()).map_err(Fault::at(line.number))?;
        } else if line.text.starts_with('#') {
            preamble.take(line)?;
        } else {
            let highest_state = reader.add(line).map_err(Fault::at(line.number))?;
            preamble.pattern.source.note_state(highest_state, line.number);
            last_line = line.number;
        }
    }
    let mut pattern = preamble.pattern;
    pattern.rule.get_or_insert_with(|| USUAL_RULE.into());
    if let Some(root) = timeline.root(&mut pattern, reader.nodes.len()) {
        reader.nodes.truncate(root);
    }
    pattern.cells = reader.finish(root_middle(pattern.extent)).map_err(Fault::at(last_line))?;
    Ok(pattern)
}

impl Reader {
    /// Returns the highest state that the line itself names.
    fn add(&mut self, line: Line<'_>) -> Result<State, String> {
        let (node, highest_state) = if line.text.starts_with(['.', '*', '$']) {
            (Node::Small(PICTURE_LEVEL, [picture(line.text)?].into()), 1)
        } else {
            // Like Golly, we ignore any further fields: hlife wrote a sixth.
            let numbers: Result<Vec<usize>, _> =
                line.text.split_whitespace().take(5).map(str::parse).collect();
            match numbers.as_deref() {
                Ok(&[1, nw, ne, sw, se]) => four_cells([nw, ne, sw, se])?,
                Ok(&[level, ..]) if level > DEEPEST as usize => {
                    return Err(format!(
                        "a tree of depth {level} is too deep: the limit for coordinates is ±2^62"
                    ));
                }
                Ok(&[level @ 2..=usize::MAX, nw, ne, sw, se]) => {
                    (self.branch(level as u32, [nw, ne, sw, se])?, 0)
                }
                _ => {
                    return Err(format!(
                        "{} is not a node: expected a level and four numbers, or a leaf of . * and $",
                        quoted(line.text)
                    ));
                }
            }
        };
        self.nodes.push(node);
        self.tree.check_room(self.nodes.len() * LINE_BYTES).map_err(|error| error.to_string())?;
        Ok(highest_state)
    }

    fn branch(&mut self, level: u32, numbers: [usize; 4]) -> Result<Node, String> {
        let (mut large, mut small): ([NodeId; 4], [&[u64]; 4]) = Default::default();
        for (quarter, number) in numbers.into_iter().enumerate().filter(|&(_, number)| number > 0) {
            match self.nodes.get(number - 1) {
                Some(Node::Large(below, node)) if below + 1 == level => large[quarter] = *node,
                Some(Node::Small(below, planes)) if below + 1 == level => small[quarter] = planes,
                Some(Node::Large(below, _) | Node::Small(below, _)) => {
                    return Err(format!(
                        "node {number} is of level {below}, and cannot be a quarter of level {level}"
                    ));
                }
                None => {
                    return Err(format!(
                        "node {number} is used here, but only {} come before",
                        self.nodes.len()
                    ));
                }
            }
        }
        let node = match level {
            ..LEAF_LEVEL => return Ok(Node::Small(level, join_small(small, 1 << (level - 1)))),
            LEAF_LEVEL => self.tree.leaf(&join_into_leaf(small)),
            _ => self.tree.branch(large),
        };
        node.map(|node| Node::Large(level, node)).map_err(|error| error.to_string())
    }

    fn finish(mut self, (x, y): (i128, i128)) -> Result<Cells, crate::base::Error> {
        let (node, level, half) = match self.nodes.pop() {
            None => return Ok(Cells::empty()),
            Some(Node::Small(level, planes)) => {
                (self.tree.leaf(&join_into_leaf([&planes, &[], &[], &[]]))?, LEAF_LEVEL, level - 1)
            }
            Some(Node::Large(level, node)) => (node, level, level - 1),
        };
        let (node, trimmed) = self.tree.trim(node, level, Cells::HIGHEST_LEVEL)?;
        let half = 1 << (half - (level - trimmed));
        Cells::new(self.tree, Square { node, level: trimmed, left: x - half, top: y - half })
    }
}

fn picture(text: &str) -> Result<u64, String> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for symbol in text.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (cells, x) = (cells | 1 << (8 * y + x), x + 1),
            '*' => return Err("a leaf holds no more than 8 by 8 cells".into()),
            _ => {
                return Err(format!(
                    "{} has no meaning in a leaf: expected . * or $",
                    quoted(&symbol.to_string())
                ));
            }
        }
    }
    Ok(cells)
}

fn four_cells(states: [usize; 4]) -> Result<(Node, State), String> {
    let highest = states.into_iter().fold(0, usize::max);
    let highest = State::try_from(highest)
        .map_err(|_| format!("there is no state {highest}: they end at 255"))?;
    let plane = |bit| {
        states
            .iter()
            .zip([0, 1, 8, 9])
            .fold(0, |cells, (state, place)| cells | ((state >> bit & 1) as u64) << place)
    };
    Ok((Node::Small(1, (0..State::BITS - highest.leading_zeros()).map(plane).collect()), highest))
}

fn join_small(quarters: [&[u64]; 4], half: usize) -> Box<[u64]> {
    let planes = quarters.iter().map(|planes| planes.len()).fold(0, usize::max);
    let places = [0, half, 8 * half, 9 * half];
    let plane = |nth| {
        quarters.iter().zip(places).fold(0, |cells, (planes, place)| {
            cells | planes.get(nth).map_or(0, |&quarter: &u64| quarter << place)
        })
    };
    (0..planes).map(plane).collect()
}

fn join_into_leaf(quarters: [&[u64]; 4]) -> Planes {
    let mut leaf = Planes::default();
    for (quarter, planes) in quarters.into_iter().enumerate() {
        for (block, cells) in leaf.iter_mut().zip(planes) {
            for (row, byte) in block[quarter / 2 * 8..].iter_mut().zip(cells.to_le_bytes()) {
                *row |= u16::from(byte) << (quarter % 2 * 8);
            }
        }
    }
    leaf
}
