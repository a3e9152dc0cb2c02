//! Writes each distinct square once, children first.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{LINE_BYTES, OUR_TAG, PICTURE_LEVEL, RULE_MARK, root_middle};
use crate::base::cells::tree::{Block, LEAF_LEVEL, NodeId, Tree, state_at};
use crate::base::error::printable;
use crate::base::{Progress, bounds, limits};
use crate::formats::format::USUAL_RULE;
use crate::formats::{rle, text};
use crate::interface::Pattern;

/// Writes the tree and then any rule file or model, so that the file opens anywhere.
pub(in crate::formats) fn write(
    pattern: &Pattern,
    out: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    write_tree(pattern, out, progress)?;
    let mut rule = Vec::new();
    rle::write_rule_file(pattern, &mut rule)?;
    let rule = String::from_utf8_lossy(&rule);
    text::lines(rule.trim_start()).try_for_each(|line| writeln!(out, "{RULE_MARK}{}", line.raw))
}

pub(in crate::formats) fn write_tree(
    pattern: &Pattern,
    out: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    // Without our tag, a rule file beside the pattern outranks a built-in rule of the same name.
    let tag = if pattern.rule_sources.embedded.is_none() {
        OUR_TAG
    } else {
        "[M2] (casimulator, with a rule file)"
    };
    writeln!(out, "{tag}")?;
    let rule = printable(pattern.rule.as_deref().unwrap_or(USUAL_RULE));
    writeln!(out, "#R {rule}{}", bounds::suffix(pattern.extent))?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    rle::write_notes(pattern, pattern.cells.bounding_box().corner(), out)?;
    let (x, y) = root_middle(pattern.extent);
    let (tree, root) = pattern.cells.centred_on(x, y).map_err(io::Error::other)?;
    let mut writer = Writer {
        out,
        tree: &tree,
        progress,
        is_two_state: pattern.is_two_state(),
        numbers: vec![0; tree.len()],
        small: FxHashMap::default(),
        written: 0,
        nodes_begun: 0,
    };
    writer.node(root.node, root.level)?;
    let nodes = writer.nodes_begun as usize;
    if writer.written as usize * LINE_BYTES + nodes * Tree::LEAF_BYTES > limits::MEMORY_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(())
}

/// A line for a square that is smaller than a leaf of our tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Small {
    Picture([u8; 8]),
    Branch(u32, [u32; 4]),
}

struct Writer<'a, W> {
    out: &'a mut W,
    tree: &'a Tree,
    progress: &'a Progress,
    is_two_state: bool,
    /// The number in the file of each node of the tree, or 0 until it is written.
    numbers: Vec<u32>,
    small: FxHashMap<Small, u32>,
    written: u32,
    nodes_begun: u64,
}

impl<W: Write> Writer<'_, W> {
    fn node(&mut self, node: NodeId, level: u32) -> io::Result<u32> {
        if node != NodeId::EMPTY && self.numbers[node.index()] == 0 {
            self.nodes_begun += 1;
            self.progress.reach(self.nodes_begun, self.tree.len() as u64)?;
            let mut quarters = [0; 4];
            for (nth, quarter) in quarters.iter_mut().enumerate() {
                *quarter = match level {
                    LEAF_LEVEL => {
                        self.part(self.tree.planes(node), nth % 2 * 8, nth / 2 * 8, PICTURE_LEVEL)?
                    }
                    _ => self.node(self.tree.children(node)[nth], level - 1)?,
                };
            }
            self.numbers[node.index()] = self.line(Small::Branch(level, quarters))?;
        }
        Ok(self.numbers[node.index()])
    }

    /// Writes a leaf's square at (`x`, `y`). Returns its number, or at level 0 the cell's state.
    fn part(&mut self, planes: &[Block], x: usize, y: usize, level: u32) -> io::Result<u32> {
        let small = if level == 0 {
            return Ok(state_at(planes, x, y).into());
        } else if self.is_two_state {
            Small::Picture(std::array::from_fn(|row| (planes[0][y + row] >> x) as u8))
        } else {
            let (mut quarters, half) = ([0; 4], 1 << (level - 1));
            for (nth, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.part(planes, x + nth % 2 * half, y + nth / 2 * half, level - 1)?;
            }
            Small::Branch(level, quarters)
        };
        if matches!(
            small,
            Small::Picture([0, 0, 0, 0, 0, 0, 0, 0]) | Small::Branch(_, [0, 0, 0, 0])
        ) {
            return Ok(0);
        }
        if let Some(&number) = self.small.get(&small) {
            return Ok(number);
        }
        let number = self.line(small)?;
        self.small.insert(small, number);
        Ok(number)
    }

    fn line(&mut self, square: Small) -> io::Result<u32> {
        match square {
            Small::Branch(level, [nw, ne, sw, se]) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?
            }
            Small::Picture(rows) => {
                let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
                let cells = |row: u8| {
                    (0..8 - row.leading_zeros())
                        .map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
                };
                writeln!(
                    self.out,
                    "{}",
                    rows[..height]
                        .iter()
                        .flat_map(|&row| cells(row).chain(['$']))
                        .collect::<String>()
                )?;
            }
        }
        self.written += 1;
        Ok(self.written)
    }
}
