//! The `let` lines that are under no creature. Each names a piece of text, which is read anew
//! wherever its name stands, and so is about whatever that line is about.

use super::expressions::{Context, Term, Terms};
use super::line::Line;
use super::names::Meaning;
use super::{Read, Reader};
use crate::automata::model::expression::Expr;
use crate::automata::model::program::Site;

const MOST_SHORTHANDS: usize = 100;
/// The most words and signs that all uses of all shorthands may come to.
const MOST_TOKENS: usize = 50_000;
/// The deepest tree that one line without shorthands can make.
const DEEPEST: usize = 400;
/// A shorthand has sites of its own, so that every use of it draws the same.
const FIRST_SITE: Site = 1 << 24;

pub(super) struct Shorthand {
    /// The line, read up to its value.
    line: Line,
    is_used: bool,
}

impl Reader {
    pub(super) fn declare_shorthand(&mut self, line: &mut Line) -> Read<()> {
        super::declarations::check_room(line, self.shorthands.len(), MOST_SHORTHANDS, "lets")?;
        self.names.declare(line, Meaning::Shorthand(self.shorthands.len()))?;
        line.expect("=")?;
        self.shorthands.push(Shorthand { line: line.clone(), is_used: false });
        Ok(())
    }

    /// Finds a mistake in a shorthand that no line uses: one that it would be in every line.
    pub(super) fn check_unused_shorthands(&mut self) -> Read<()> {
        let program = &self.program;
        let before =
            (program.is_open_ended, program.measures_in_steps, self.equalities.len(), self.looks);
        let weighings = program.weighings.len();
        let turns = program.kinds().iter().map(Context::Turn);
        let contexts: Vec<_> = turns.chain([Context::Ground, Context::Board]).collect();
        for nth in (0..self.shorthands.len()).rev() {
            let mut line = self.shorthands[nth].line.clone();
            let mut mistakes = Vec::new();
            for &context in &contexts {
                if self.shorthands[nth].is_used {
                    break;
                }
                (self.looks, self.has_tried_a_move) = (0, true);
                mistakes.extend(self.terms(&mut line, context).shorthand(nth).err());
            }
            if !self.shorthands[nth].is_used {
                mistakes.into_iter().next().map_or(Ok(()), Err)?;
            }
        }
        (self.program.is_open_ended, self.program.measures_in_steps, _, self.looks) = before;
        self.equalities.truncate(before.2);
        self.program.weighings.truncate(weighings);
        Ok(())
    }
}

impl Terms<'_> {
    /// Reads the text of a shorthand in place of its name.
    pub(super) fn shorthand(&mut self, nth: usize) -> Read<Term> {
        let (start, mut text) =
            (self.line.at.saturating_sub(1), self.reader.shorthands[nth].line.clone());
        self.reader.shorthand_tokens += text.tokens().len();
        if nth >= self.shorthands_known {
            return Err(self.line.mistake_since(start, "a let can use only the lets above it"));
        } else if self.reader.shorthand_tokens > MOST_TOKENS {
            let cause = format!(
                "the lets are too long by now: written out, they may come to {MOST_TOKENS} words and signs"
            );
            return Err(self.line.mistake_since(start, cause));
        }
        let known = std::mem::replace(&mut self.shorthands_known, nth);
        let site = std::mem::replace(&mut self.reader.last_site, FIRST_SITE + 1024 * nth as Site);
        std::mem::swap(self.line, &mut text);
        let term = self.term().and_then(|term| self.line.end().map(|()| term));
        std::mem::swap(self.line, &mut text);
        (self.shorthands_known, self.reader.last_site) = (known, site);
        let term = term.map_err(|mut mistake| {
            if known == usize::MAX && mistake.line != self.line.number {
                mistake.cause =
                    format!("where line {} uses it, {}", self.line.number, mistake.cause);
            }
            mistake
        })?;
        self.reader.shorthands[nth].is_used = true;
        if depth_of(&term.expr) > DEEPEST {
            return Err(self
                .line
                .mistake_since(start, "written out, this let is nested too deeply"));
        }
        self.check_cost(start, term.expr.cost()).map(|()| term)
    }
}

fn depth_of(expr: &Expr) -> usize {
    1 + expr.parts().iter().map(depth_of).max().unwrap_or(0)
}
