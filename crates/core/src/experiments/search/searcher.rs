//! One thread's part of a search: from a soup's number to the objects that it leaves.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::classifier::{Classifier, KnownObject};
use super::haul::{EXPLOSIVE, Find, Haul, REPLICATOR, UNSETTLED};
use super::{Search, replicator};
use crate::base::{Error, Point, Rect, Stop, slices};
use crate::experiments::identify::ash::{self, Ash};
use crate::experiments::identify::growth::Growth;
use crate::experiments::identify::scratch_board::Cell;
use crate::interface::{CellularAutomaton, SoupEnd, SoupRunner};

/// The generations at which a soup that has outgrown the runner is examined. One that grows for
/// ever is counted at the first, with all that it has left by then, much as apgsearch does.
const LATE_LOOKS: [u32; 3] = [36_000, 72_000, 192_000];
const MOST_POPULATION: usize = 100_000;

pub(super) struct Searcher<'a> {
    search: &'a Search,
    runner: Box<dyn SoupRunner + 'a>,
    classifier: Classifier<'a>,
    /// The objects found since the last [`take`](Self::take).
    finds: FxHashMap<Rc<str>, Find>,
    haul: Haul,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(search: &'a Search) -> Self {
        let (runner, classifier) = (search.soup_rule.runner(), Classifier::new(&*search.soup_rule));
        Self { search, runner, classifier, finds: FxHashMap::default(), haul: Haul::default() }
    }

    pub(super) fn take(&mut self) -> Haul {
        let finds = self.finds.drain().map(|(code, find)| (code.to_string(), find)).collect();
        Haul { finds, ..std::mem::take(&mut self.haul) }
    }

    pub(super) async fn add(&mut self, soup: u64, stop: Stop<'_>) -> Result<(), Error> {
        self.haul.soups += 1;
        self.runner.start(&self.search.symmetry.soup(&self.search.root, soup));
        let (mut patience, mut at_least) = (64, 0);
        loop {
            slices::pause().await;
            match self.runner.run(at_least) {
                SoupEnd::Quiet => {}
                SoupEnd::Exploding => break self.count(&EXPLOSIVE.into(), soup),
                SoupEnd::OutOfReach => return self.follow_on_the_plane(soup, stop).await,
            }
            let ash = self
                .ash(self.runner.cells().into_iter().map(|at| (at, 1)).collect(), patience)
                .await?;
            if ash.has_settled {
                self.haul.note_life(soup, self.runner.generation());
                break self.count_objects(&ash, soup);
            }
            at_least = self.runner.generation() + patience;
            patience = (2 * patience).min(2048);
        }
        Ok(())
    }

    async fn ash(&mut self, cells: Vec<Cell>, longest: u32) -> Result<Ash<KnownObject>, Error> {
        ash::separate(cells, (self.search.soup_rule.lattice(), 2), async |it| {
            Ok(self.classifier.examine(it, longest))
        })
        .await
    }

    fn count(&mut self, code: &Rc<str>, soup: u64) {
        self.finds.entry(code.clone()).or_insert(Find { count: 0, first_soup: soup }).count += 1;
    }

    fn count_objects(&mut self, ash: &Ash<KnownObject>, soup: u64) {
        ash.clumps
            .iter()
            .flat_map(|it| &it.object)
            .flat_map(|it| &it.codes)
            .for_each(|code| self.count(code, soup));
    }

    async fn follow_on_the_plane(&mut self, soup: u64, stop: Stop<'_>) -> Result<(), Error> {
        let mut board = self.search.open(&self.search.soup(soup)?)?;
        let mut last_front = None;
        // The first looks are for ships that the runner could not follow so far.
        for look in [4000, 10_000].into_iter().chain(LATE_LOOKS) {
            while board.generation() < look.into() && !stop.is_raised() {
                board.advance_in_slices(1000, stop).await?;
                if board.census().population() > MOST_POPULATION as u128 {
                    self.count(&EXPLOSIVE.into(), soup);
                    return Ok(());
                }
            }
            let cells = board.to_pattern()?.cells.listed(Rect::PLANE, MOST_POPULATION);
            let Some(cells) = cells.filter(|_| !stop.is_raised()) else { break };
            // Nothing is left to stop a front of replicators that has got so much further out.
            let front =
                replicator::front(&cells, &*self.search.soup_rule, &mut self.classifier).await;
            if last_front.zip(front).is_some_and(|(before, now)| now > before + before / 2) {
                self.count(&REPLICATOR.into(), soup);
                return Ok(());
            }
            last_front = front;
            let ash = self.ash(cells, 256).await?;
            let engines = match ash.has_settled {
                true => Some(Vec::new()),
                false if LATE_LOOKS.contains(&look) => self.engines(&ash, &*board, stop).await?,
                false => None,
            };
            if let Some(engines) = engines {
                if engines.is_empty() {
                    self.haul.note_life(soup, look);
                }
                engines.iter().for_each(|code| self.count(code, soup));
                self.count_objects(&ash, soup);
                return Ok(());
            }
        }
        self.count(&UNSETTLED.into(), soup);
        Ok(())
    }

    /// The growth codes of the unsettled clumps, if all of them grow steadily.
    async fn engines(
        &self,
        ash: &Ash<KnownObject>,
        board: &dyn CellularAutomaton,
        stop: Stop<'_>,
    ) -> Result<Option<Vec<Rc<str>>>, Error> {
        const MOST_ENGINES: usize = 8;
        /// The cells within this distance of an engine are run together with it.
        const REACH: u64 = 48;
        const GENERATIONS: usize = 4096;
        let busy = ash
            .clumps
            .iter()
            .filter(|it| it.object.is_none())
            .flat_map(|it| it.cells.iter().copied());
        let (engines, all) = (ash::touching(busy.collect(), REACH), board.to_pattern()?.cells);
        let mut codes = Vec::new();
        for engine in engines.iter().filter(|_| engines.len() <= MOST_ENGINES) {
            let near = all
                .listed(Rect::around(engine.iter().map(|it| it.0)).grown(REACH), MOST_POPULATION);
            let cells: Vec<Point> = near.into_iter().flatten().map(|it| it.0).collect();
            let (mut alone, mut populations) =
                (self.search.open(&self.search.pattern_of(&cells)?)?, Vec::new());
            while populations.len() < GENERATIONS && !stop.is_raised() {
                populations.push(alone.census().population() as i64);
                alone.advance_in_slices(1, Stop::NEVER).await?;
            }
            let Some(code) = Growth::of(&populations).and_then(|it| it.code) else {
                return Ok(None);
            };
            codes.push(code.into());
        }
        Ok(Some(codes).filter(|it| !it.is_empty()))
    }
}
