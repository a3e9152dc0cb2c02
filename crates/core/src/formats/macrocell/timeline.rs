//! The frames that Golly records in a Macrocell file. Their trees share the file's nodes, so the
//! last node is not the board that was saved.

use crate::base::error::quoted;
use crate::base::{Generation, parse_generation};
use crate::interface::Pattern;

#[derive(Default)]
pub(super) struct Timeline {
    start: Generation,
    step: Generation,
    /// The number of each frame's root.
    roots: Vec<usize>,
}

impl Timeline {
    /// Reads the fields of `#FRAMES count start step`. The step may be a power such as `8^2`.
    pub(super) fn parse(fields: &str) -> Result<Self, String> {
        let number = |text: &str| match text.split_once('^') {
            Some((base, power)) => {
                base.parse::<Generation>().ok()?.checked_pow(power.parse().ok()?)
            }
            None => parse_generation(&text.replace(',', "")).ok(),
        };
        match fields.split_whitespace().take(4).map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[_, start, step]) => Ok(Self { start, step, roots: Vec::new() }),
            _ => Err(format!(
                "#FRAMES takes a count, a generation and a step, not {}",
                quoted(fields)
            )),
        }
    }

    /// Adds the frame of a line `#FRAME index root`.
    pub(super) fn add(&mut self, fields: &str, nodes: usize) -> Result<(), String> {
        let root = fields.split_whitespace().nth(1).and_then(|it| it.parse().ok());
        let root = root
            .filter(|&root| root <= nodes)
            .ok_or("#FRAME takes its index and the number of an earlier node")?;
        self.roots.push(root);
        Ok(())
    }

    /// The node that is the board at the pattern's generation, if there are frames.
    pub(super) fn root(&self, pattern: &mut Pattern, last_node: usize) -> Option<usize> {
        let first = *self.roots.first()?;
        let since =
            pattern.generation.checked_sub(self.start).filter(|it| it.is_multiple_of(self.step));
        let frame =
            since.and_then(|it| self.roots.get(usize::try_from(it / self.step.max(1)).ok()?));
        let root = match frame {
            Some(&root) => root,
            None if !self.roots.contains(&last_node) => last_node,
            None => {
                pattern.generation = self.start;
                first
            }
        };
        pattern.source.warnings.push(format!(
            "of its timeline's {} frames, only generation {} was opened; a run makes the later ones again",
            self.roots.len(),
            pattern.generation
        ));
        Some(root)
    }
}
