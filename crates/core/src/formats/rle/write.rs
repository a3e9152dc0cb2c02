//! Writes RLE that Golly reads too.

use std::io::{self, Write};

use super::runs::LETTERS;
use super::settings_in;
use crate::base::error::printable;
use crate::base::{Extent, Point, Progress, Size, State, bounds};
use crate::formats::format::USUAL_RULE;
use crate::formats::materials;
use crate::formats::{model, text};
use crate::interface::{Pattern, TextFormat};

const LINE_WIDTH: usize = 70;

pub(in crate::formats) fn write(
    pattern: &Pattern,
    out: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    // A bounded board is written whole from its corner, so it needs no position.
    let area = pattern.extent.size().map_or(pattern.cells.bounding_box(), Size::rect);
    let area = pattern.in_phase(area);
    if pattern.generation > 0
        || matches!(pattern.extent, Extent::Tube(..))
        || (area.left, area.top) != (0, 0)
    {
        let (middle_x, middle_y) = bounds::middle(pattern.extent);
        let (x, y) = (i128::from(area.left) - middle_x, i128::from(area.top) - middle_y);
        writeln!(out, "#CXRLE Pos={x},{y} Gen={}", pattern.generation)?;
    }
    write_notes(pattern, area.corner(), out)?;
    let rule = pattern.rule.as_deref().unwrap_or(USUAL_RULE);
    let suffix = bounds::suffix(pattern.extent);
    writeln!(out, "x = {}, y = {}, rule = {}{suffix}", area.width, area.height, printable(rule))?;

    let mut items = Items { out, column: 0, item: Vec::new() };
    let is_two_state = pattern.is_two_state();
    let (mut x, mut y) = (area.left, area.top);
    pattern.cells.try_for_each_run(area, |run| {
        if run.start.y > y {
            progress.reach(y.abs_diff(area.top), area.height)?;
            items.write(run.start.y.abs_diff(y), b"$")?;
            x = area.left;
            y = run.start.y;
        }
        items.write_cells(run.start.x.abs_diff(x), 0, is_two_state)?;
        x = run.start.x.saturating_add_unsigned(run.length);
        items.write_cells(run.length, run.state, is_two_state)
    })?;
    items.write(1, b"!")?;
    writeln!(out)?;
    write_rule_file(pattern, out)
}

/// Writes the pattern's rule file, model or materials, if it has any, so that the file opens anywhere.
pub(in crate::formats) fn write_rule_file(
    pattern: &Pattern,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(rule) = &pattern.rule_sources.embedded else { return Ok(()) };
    if rule.format != TextFormat::RuleFile {
        let tag = if rule.format == TextFormat::Model { model::TAG } else { materials::TAG };
        writeln!(out, "\n{tag} {}", rule.name)?;
        text::lines(&rule.text).try_for_each(|line| writeln!(out, "{}", line.raw))?;
    } else {
        writeln!(out, "\n@RULE {}", rule.name)?;
        let lines =
            text::lines(&rule.text).filter(|line| text::after(line.text, "@RULE").is_none());
        lines
            .skip_while(|line| line.text.is_empty())
            .try_for_each(|line| writeln!(out, "{}", line.raw))?;
    }
    Ok(())
}

/// `first` is the cell that the file starts at.
pub(in crate::formats) fn write_notes(
    pattern: &Pattern,
    first: Point,
    out: &mut impl Write,
) -> io::Result<()> {
    for (tag, text) in [('N', &pattern.notes.name), ('O', &pattern.notes.author)] {
        if !text.is_empty() {
            writeln!(out, "#{tag} {}", printable(text))?;
        }
    }
    for comment in pattern.notes.comments_for(pattern.anchor(first)).lines().map(printable) {
        // Under #C, a comment that reads like settings would come back as settings.
        let tag = if settings_in(comment.trim()).is_some() { 'D' } else { 'C' };
        writeln!(out, "#{tag} {comment}")?;
    }
    if let Some(settings) = pattern.settings_comment() {
        writeln!(out, "#C {}", printable(&settings))?;
    }
    Ok(())
}

/// Wraps run data without splitting an item.
struct Items<'a, W> {
    out: &'a mut W,
    column: usize,
    item: Vec<u8>,
}

impl<W: Write> Items<'_, W> {
    fn write_cells(&mut self, count: u64, state: State, is_two_state: bool) -> io::Result<()> {
        match state {
            0 => self.write(count, if is_two_state { b"b" } else { b"." }),
            _ if is_two_state => self.write(count, b"o"),
            1..=LETTERS => self.write(count, &[b'A' + state - 1]),
            _ => self.write(count, &[b'o' + (state - 1) / LETTERS, b'A' + (state - 1) % LETTERS]),
        }
    }

    fn write(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        self.item.clear();
        match count {
            0 => return Ok(()),
            1 => {}
            _ => write!(self.item, "{count}")?,
        }
        self.item.extend_from_slice(symbol);
        if self.column + self.item.len() > LINE_WIDTH {
            writeln!(self.out)?;
            self.column = 0;
        }
        self.column += self.item.len();
        self.out.write_all(&self.item)
    }
}
