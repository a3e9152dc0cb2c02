//! Finds a line that belongs to one block or another, depending on how wide a tab is shown.

use super::Mistake;
use super::line::Line;

/// The widths of a tab that editors offer.
const WIDTHS: std::ops::RangeInclusive<usize> = 2..=8;

pub(super) fn first_ambiguous(lines: &[Line]) -> Option<Mistake> {
    let usual = heads(lines, Line::TAB);
    let first_difference =
        |width| heads(lines, width).iter().zip(&usual).position(|(one, other)| one != other);
    let line = &lines[WIDTHS.filter_map(first_difference).min()?];
    Some(line.mistake(
        "which block this line is in depends on the width of a tab: indent it and the lines above it with only blanks, or only tabs",
    ))
}

/// For each line, the index of the `creature`, `if` or `else` that it is indented under.
fn heads(lines: &[Line], tab: usize) -> Vec<Option<usize>> {
    let (mut open, mut heads) = (Vec::<usize>::new(), Vec::new());
    for (nth, line) in lines.iter().enumerate() {
        let is_a_creature = super::is_a_head(line);
        open.retain(|&head| !is_a_creature && lines[head].indent_with(tab) < line.indent_with(tab));
        heads.push(open.last().copied());
        let has_its_actions = line.tokens().iter().rev().skip(1).any(|it| it.key() == Some(":"));
        let is_a_branch = matches!(line.key(), "if" | "else") && !has_its_actions;
        if is_a_creature || (is_a_branch && !open.is_empty()) {
            open.push(nth);
        }
    }
    heads
}
