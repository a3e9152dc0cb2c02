//! Reads run data such as `bo$2bo$3o!`. Line breaks and blanks in it mean nothing.

use crate::base::State;
use crate::base::cells::{Cells, CellsBuilder};
use crate::base::error::quoted;
use crate::formats::Fault;
use crate::formats::text::Line;
use crate::interface::Source;

/// States from 1 on are `A` to `X`, and each prefix letter adds this many.
pub(super) const LETTERS: u8 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::formats) enum Alphabet {
    /// `b` and `o`, or `.`, `A` to `X` and the prefixes `p` to `y`.
    Usual,
    /// Two-state data typed in capitals, where `B` and `O` are not states 2 and 15.
    Capitals,
    /// `.`, `A` to `X` and the prefixes `a` to `j`.
    MCell,
}

impl Alphabet {
    pub(super) fn of<'a>(rule: &str, data: impl Iterator<Item = &'a str>) -> Self {
        let is_two_state = rule.eq_ignore_ascii_case("life")
            || (rule.matches('/').count() <= 1
                && rule.chars().all(|symbol| "BSbs012345678/".contains(symbol)));
        let mut symbols = data.flat_map(str::bytes).take_while(|&symbol| symbol != b'!');
        if is_two_state && !symbols.any(|symbol| b".Abo".contains(&symbol)) {
            Self::Capitals
        } else {
            Self::Usual
        }
    }
}

pub(in crate::formats) struct RunReader {
    alphabet: Alphabet,
    cells: CellsBuilder,
    x: u64,
    y: u64,
    count: Option<u64>,
    /// What a prefix letter that has just been read adds to the next state.
    prefix: Option<u8>,
}

impl RunReader {
    pub(in crate::formats) fn new(alphabet: Alphabet, budget: usize) -> Self {
        Self {
            alphabet,
            cells: CellsBuilder::within(budget),
            x: 0,
            y: 0,
            count: None,
            prefix: None,
        }
    }

    /// Reads a line. If the data ends in it, gives what follows the `!`.
    pub(in crate::formats) fn read<'a>(
        &mut self,
        line: Line<'a>,
        source: &mut Source,
    ) -> Result<Option<&'a str>, Fault> {
        for (index, symbol) in line.text.char_indices() {
            if self.prefix.is_some() && !matches!(symbol, 'A'..='X') {
                self.end_lone_prefix(source, line.number)?;
            }
            let state = match (symbol, self.alphabet) {
                ('!', _) => return Ok(Some(line.text[index + 1..].trim())),
                ('0'..='9', _) => {
                    let digit = u64::from(symbol as u8 - b'0');
                    self.count =
                        Some(self.count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
                    continue;
                }
                ('$', _) => {
                    self.x = 0;
                    self.y = self.y.saturating_add(self.take_count());
                    continue;
                }
                ('a'..='j', Alphabet::MCell) => {
                    self.prefix = Some((symbol as u8 - b'a' + 1) * LETTERS);
                    continue;
                }
                ('p'..='y', _) => {
                    self.prefix = Some((symbol as u8 - b'p' + 1) * LETTERS);
                    continue;
                }
                ('b' | '.', _) | ('B', Alphabet::Capitals) => 0,
                ('o' | 'z', _) | ('O', Alphabet::Capitals) => 1,
                ('A'..='X', _) => (symbol as u8 - b'A' + 1)
                    .checked_add(self.prefix.take().unwrap_or(0))
                    .ok_or_else(|| {
                        Fault::new(line.number, "there is no state above yO, which is 255")
                    })?,
                _ if symbol.is_whitespace() => continue,
                _ => {
                    let cause = format!(
                        "{} has no meaning in RLE data: expected a count, b, o, A to X, $ or !",
                        quoted(&symbol.to_string())
                    );
                    return Err(Fault::new(line.number, cause));
                }
            };
            self.add_run(state, source, line.number)?;
        }
        Ok(None)
    }

    pub(in crate::formats) fn finish(
        mut self,
        left: i128,
        top: i128,
        source: &mut Source,
        line: usize,
    ) -> Result<Cells, Fault> {
        self.end_lone_prefix(source, line)?;
        self.cells.finish_at(left, top).map_err(Fault::at(line))
    }

    /// Reads a prefix with no capital after it as a live cell, as glider syntheses use it.
    fn end_lone_prefix(&mut self, source: &mut Source, line: usize) -> Result<(), Fault> {
        self.prefix.take().map_or(Ok(()), |_| self.add_run(1, source, line))
    }

    fn take_count(&mut self) -> u64 {
        // Golly reads a count of 0 as no count.
        self.count.take().unwrap_or(1).max(1)
    }

    fn add_run(&mut self, state: State, source: &mut Source, line: usize) -> Result<(), Fault> {
        let count = self.take_count();
        source.note_state(state, line);
        self.cells.push(self.x, self.y, count, state).map_err(Fault::at(line))?;
        self.x = self.x.saturating_add(count);
        Ok(())
    }
}
