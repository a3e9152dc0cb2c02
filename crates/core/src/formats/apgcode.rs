//! apgcodes, the names that Catagolue gives to objects: `xq4_153` is the glider. The part after
//! the `_` lists strips five rows tall, column by column.

use std::io::{self, Write};

use super::format::USUAL_RULE;
use super::{Fault, text};
use crate::base::cells::CellsBuilder;
use crate::base::error::quoted;
use crate::interface::Pattern;

const STRIP: usize = 5;

/// Whether `text` starts like an apgcode: a known prefix, perhaps a number, and then a `_`.
pub(crate) fn is_apgcode(text: &str) -> bool {
    text.split_once('_').is_some_and(|(prefix, _)| {
        let kind = prefix.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        ["xs", "xp", "xq", "yl", "zz", "ov"].iter().any(|known| known.eq_ignore_ascii_case(kind))
    })
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let mut lines = text::filled_lines(text);
    let (code, line) = lines
        .next()
        .map_or((String::new(), 1), |line| (line.text.to_ascii_lowercase(), line.number));
    if let Some(more) = lines.next() {
        return Err(Fault::new(more.number, "a file holds one apgcode, and nothing else"));
    }
    let Some((_, body)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(Fault::new(
            line,
            format!("the apgcode {} holds no cells: only xs, xp and xq do", quoted(&code)),
        ));
    };
    if body.contains('_') {
        let cause = format!(
            "the apgcode {} has several layers, for a rule of more than two states such as Generations. Only two-state apgcodes are read: open the pattern as RLE",
            quoted(&code)
        );
        return Err(Fault::new(line, cause));
    }
    let mut cells = CellsBuilder::within(budget);
    let mut symbols = body.chars();
    for top in (0..).step_by(STRIP) {
        let (strip, is_last) = (symbols.clone(), symbols.as_str().is_empty());
        if is_last {
            break;
        }
        // The builder wants reading order, so a strip is gone through once for each of its rows.
        for row in 0..STRIP as u64 {
            symbols = strip.clone();
            let mut x = 0;
            while let Some((columns, bits)) = next_columns(&mut symbols).map_err(Fault::at(line))? {
                cells
                    .push(x, top + row, columns, (bits >> row & 1) as u8)
                    .map_err(Fault::at(line))?;
                x += columns;
            }
        }
    }
    let mut pattern = Pattern {
        rule: Some(USUAL_RULE.into()),
        cells: cells.finish().map_err(Fault::at(line))?,
        ..Pattern::blank()
    };
    pattern.notes.add_name(&code);
    pattern.apgcode = Some(code);
    Ok(pattern)
}

/// How many equal columns come next, and their bits, or `None` at the end of a strip.
fn next_columns(symbols: &mut std::str::Chars<'_>) -> Result<Option<(u64, u32)>, String> {
    let digit = |symbol: Option<char>| {
        symbol
            .and_then(|symbol| symbol.to_digit(36))
            .ok_or("an apgcode goes on with digits and letters, and one must follow each y")
    };
    Ok(match symbols.next() {
        None | Some('z') => None,
        Some('w') => Some((2, 0)),
        Some('x') => Some((3, 0)),
        Some('y') => Some((4 + u64::from(digit(symbols.next())?), 0)),
        symbol => Some((1, digit(symbol)?)),
    })
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let code = pattern
        .apgcode
        .as_ref()
        .ok_or_else(|| io::Error::other("a pattern must be identified before it has an apgcode"))?;
    writeln!(out, "{code}")
}

/// The part after the `_` for these cells, given as columns and rows from 0.
pub(crate) fn body(cells: impl Iterator<Item = (usize, usize)>) -> String {
    let mut strips: Vec<Vec<u32>> = Vec::new();
    for (x, y) in cells {
        strips.resize(strips.len().max(y / STRIP + 1), Vec::new());
        let strip = &mut strips[y / STRIP];
        strip.resize(strip.len().max(x + 1), 0);
        strip[x] |= 1 << (y % STRIP);
    }
    let digit = |value: usize| char::from_digit(value as u32, 36).unwrap_or('0');
    let spell = |columns: &[u32]| match (columns[0], columns.len()) {
        (0, 2) => "w".into(),
        (0, 3) => "x".into(),
        (0, length @ 4..) => format!("y{}", digit(length - 4)),
        (bits, _) => digit(bits as usize).to_string(),
    };
    let strips = strips.iter().map(|strip| {
        strip
            .chunk_by(|&a, &b| a == 0 && b == 0)
            .flat_map(|run| run.chunks(39))
            .map(spell)
            .collect::<String>()
    });
    strips.collect::<Vec<_>>().join("z")
}
