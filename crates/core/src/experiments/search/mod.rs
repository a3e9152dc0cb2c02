//! Soup search: runs many small random patterns until they settle, and counts what they leave.

mod classifier;
mod haul;
mod parts;
mod replicator;
mod saved;
mod searcher;
mod soup;
mod squares;
#[cfg(test)]
mod tests;
mod trace;

pub use haul::Haul;
pub use soup::Symmetry;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use self::searcher::Searcher;
use crate::base::bounds::split_bounds;
use crate::base::cells::Cells;
use crate::base::error::{counted, quoted};
use crate::base::{Error, Extent, Lattice, Point, Progress, Stop, slices};
use crate::catalog::Setup;
use crate::experiments::identify;
use crate::formats::csv;
use crate::interface::{CellularAutomaton, Pattern, SoupRule};

/// The most soups in a search.
pub const MOST_SOUPS: u64 = 1_000_000_000_000_000_000;
/// The most soups that a thread takes at a time.
const BATCH: u64 = 32;

/// Which soups a search runs, and under which rule.
#[derive(Clone)]
pub struct Search {
    /// The rule, without bounds.
    pub rule: String,
    /// The text that seeds each soup, together with the soup's number.
    pub root: String,
    /// The symmetry of the soups.
    pub symmetry: Symmetry,
    /// The number of the first soup.
    pub first: u64,
    /// The most soups to search, which keeps a resumed shard out of the next shard's soups.
    pub most_soups: u64,
    /// Whether the search ends with an error once a quarter of its soups explode or do not settle.
    pub gives_up: bool,
    soup_rule: Arc<dyn SoupRule>,
    setup: Setup,
}

impl Search {
    /// Prepares a search, or refuses a rule that cannot be searched. `setup` has the registry and
    /// the rule folders.
    pub fn new(rule: &str, root: &str, symmetry: Symmetry, setup: &Setup) -> Result<Self, Error> {
        saved::check_root(root)?;
        let (sources, (plain, extent)) = (&setup.rule_sources, split_bounds(rule)?);
        if extent.is_some_and(|it| it != Extent::Plane) {
            return Err(Error::Invalid(format!(
                "{} has bounds, and soups are searched only on the infinite plane: for that, write {}",
                quoted(rule),
                quoted(plain)
            )));
        }
        let kind = setup.registry.kind_for(plain, sources);
        let info = kind.sample(plain, sources)?.info().clone();
        let rule = info.unmarked_rule.or(info.runs_as).unwrap_or(info.rule);
        let kind = setup.registry.kind_for(&rule, sources);
        let soup_rule = (kind.soup_rule)(&rule, sources)?.ok_or_else(|| {
            Error::Invalid(format!(
                "{} cannot be searched: that takes a two-state rule string of range 1 on squares or hexagons, without B0",
                quoted(&rule)
            ))
        })?;
        let setup = setup.for_any_board().automaton(kind, &rule);
        Ok(Self {
            rule,
            root: root.into(),
            symmetry: symmetry.for_root(root),
            first: 0,
            most_soups: MOST_SOUPS,
            gives_up: true,
            soup_rule,
            setup,
        })
    }

    /// A root that nobody else is likely to have searched, made from random `bits`.
    pub fn fresh_root(bits: u64) -> String {
        format!("c_{:012x}_", bits >> 16)
    }

    /// The soup of this number, as a pattern.
    pub fn soup(&self, number: u64) -> Result<Pattern, Error> {
        let mut pattern = self.pattern_of(&self.symmetry.soup(&self.root, number))?;
        pattern.source.file = format!("soup {number}");
        pattern.notes.add_name(&pattern.source.file);
        pattern.notes.add_comment(&format!(
            "Its seed is {}{number}, with the symmetry {}.",
            self.root, self.symmetry
        ));
        Ok(pattern)
    }

    /// A pattern under the search's rule. `cells` must be in reading order.
    fn pattern_of(&self, cells: &[Point]) -> Result<Pattern, Error> {
        Ok(Pattern {
            rule: Some(self.rule.clone()),
            cells: Cells::of_list(cells.iter().map(|&at| (at, 1)))?,
            ..Pattern::blank()
        })
    }

    fn open(&self, pattern: &Pattern) -> Result<Box<dyn CellularAutomaton>, Error> {
        Ok(self.setup.open(pattern)?.automaton)
    }

    /// The shape of the rule's cells.
    pub fn lattice(&self) -> Lattice {
        self.soup_rule.lattice()
    }

    /// The common name of the object with this code, if it has one.
    pub fn name_of(&self, code: &str) -> Option<&'static str> {
        match code {
            haul::EXPLOSIVE => Some("a soup that explodes"),
            haul::REPLICATOR => Some("a soup with a replicator"),
            haul::UNSETTLED => Some("a soup that does not settle"),
            _ => identify::known_as(&self.rule, code).or_else(|| {
                identify::as_in_life(code).filter(|_| self.lattice() == Lattice::Square)
            }),
        }
    }

    /// The haul as lines of CSV, header first, each with its line feed.
    pub fn csv_lines(&self, haul: &Haul) -> Vec<String> {
        let row = |(code, find): (&str, haul::Find)| {
            csv::line([
                code,
                self.name_of(code).unwrap_or_default(),
                &find.count.to_string(),
                &find.first_soup.to_string(),
            ])
        };
        [csv::line(["apgcode", "name", "count", "first_soup"])]
            .into_iter()
            .chain(haul.commonest_first().into_iter().map(row))
            .collect()
    }

    /// Adds the haul of the soups that follow those of `haul`, as when parts are searched apart.
    pub fn join(&self, haul: &mut Haul, next: Haul) -> Result<(), Error> {
        haul.add(next);
        self.check(haul)
    }

    fn check(&self, haul: &Haul) -> Result<(), Error> {
        let Some(count) = haul.failures().filter(|_| self.gives_up) else { return Ok(()) };
        let soups = counted(haul.soups, "soup");
        Err(Error::Limit(format!(
            "the rule {} explodes: {count} of {soups} grew without bound or did not settle",
            self.rule
        )))
    }

    /// Adds soups to `haul` until it has `soups`, on as many threads as the global pool has. They
    /// are added in order, so whenever the search stops, the haul is that of the first soups.
    pub fn run(&self, haul: &Mutex<Haul>, soups: u64, progress: &Progress) -> Result<(), Error> {
        slices::finish(self.run_in_slices(haul, soups, progress))
    }

    /// Like [`run`](Self::run). Work that goes [in slices](slices) stays on this thread.
    pub async fn run_in_slices(
        &self,
        haul: &Mutex<Haul>,
        soups: u64,
        progress: &Progress,
    ) -> Result<(), Error> {
        let soups = soups.min(self.most_soups);
        let lock = || haul.lock().unwrap_or_else(PoisonError::into_inner);
        let (next, failure) = (AtomicU64::new(lock().soups), std::sync::OnceLock::new());
        let (waiting, is_over) =
            (Mutex::new(BTreeMap::new()), || failure.get().is_some() || progress.is_cancelled());
        let work = async || {
            let mut searcher = Searcher::new(self);
            loop {
                // The first batches are small, so that a slow rule shows its first soups soon.
                let end_of = |start: u64| start + (start / 16).clamp(1, BATCH);
                let start = next.update(Ordering::Relaxed, Ordering::Relaxed, end_of);
                for nth in (start..soups.min(end_of(start))).take_while(|_| !is_over()) {
                    searcher.add(self.first + nth, Stop::when(&is_over)).await?;
                }
                let (mut haul, mut waiting) =
                    (lock(), waiting.lock().unwrap_or_else(PoisonError::into_inner));
                if start >= soups || is_over() {
                    return Ok(());
                }
                waiting.insert(start, searcher.take());
                while let Some(batch) = waiting.remove(&haul.soups) {
                    self.join(&mut haul, batch).inspect_err(|_| waiting.clear())?;
                }
                let share = haul.soups as f64 / soups as f64;
                drop((haul, waiting));
                progress.set(share);
            }
        };
        let note = |outcome: Result<(), Error>| _ = outcome.map_err(|error| failure.set(error));
        match super::own_pool() {
            Some(pool) => drop(pool.broadcast(|_| note(slices::finish(work())))),
            None => note(work().await),
        }
        failure.into_inner().map_or(Ok(()), Err)
    }
}
