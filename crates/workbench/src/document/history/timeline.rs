//! Any generation of a run, from a checkpoint before it and a log of what the user changed since.

use std::ops::RangeInclusive;
use std::sync::Arc;

use web_time::{Duration, Instant};

use super::Change;
use crate::meter::{BUDGET, MemoryMeter, SharedSnapshot, Tracked};
use crate::session::Revision;
use casimulator_core::base::{Error, Generation, Stop};
use casimulator_core::experiments::Script;
use casimulator_core::interface::{CellularAutomaton, RuleText};

/// The work between two checkpoints, which is also about the longest that a step back takes.
const SPACING: Duration = Duration::from_millis(40);
/// Checkpoints that are slow to take get no more than one part in this many of the time.
const WORK_PER_COST: u32 = 25;
const MOST_CHECKPOINTS: usize = 200;

/// Identifies a stretch of a run between two of the user's changes. Steps leave it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition(Revision);

impl Edition {
    fn fresh() -> Self {
        Self(Revision::fresh())
    }
}

#[derive(Clone)]
struct Checkpoint {
    generation: Generation,
    /// How many entries of the log the snapshot includes.
    applied: usize,
    snapshot: SharedSnapshot,
}

/// The checkpoints and changes of a run. A rewind keeps the future until something is changed.
#[derive(Clone)]
pub(crate) struct Timeline {
    meter: MemoryMeter,
    /// The checkpoints in order of time. There is always at least one.
    checkpoints: Vec<Checkpoint>,
    log: Vec<Arc<Tracked<(Generation, Change, Edition)>>>,
    /// The edition before the first entry of the log.
    first_edition: Edition,
    /// The present: its generation, and how many entries of the log the board has had.
    now: Generation,
    applied: usize,
    end: Generation,
    work_since_checkpoint: Duration,
    checkpoint_cost: Duration,
}

impl Timeline {
    pub(crate) fn new(meter: &MemoryMeter, automaton: &dyn CellularAutomaton) -> Self {
        let (now, started) = (automaton.generation(), Instant::now());
        Self {
            meter: meter.clone(),
            checkpoints: vec![Checkpoint {
                generation: now,
                applied: 0,
                snapshot: meter.snapshot_of(automaton),
            }],
            log: Vec::new(),
            first_edition: Edition::fresh(),
            now,
            applied: 0,
            end: now,
            work_since_checkpoint: Duration::ZERO,
            checkpoint_cost: started.elapsed(),
        }
    }

    pub(crate) fn span(&self) -> RangeInclusive<Generation> {
        self.checkpoints[0].generation..=self.end
    }

    pub(crate) fn edition(&self) -> Edition {
        self.edition_after(self.applied)
    }

    fn edition_after(&self, applied: usize) -> Edition {
        self.log[..applied].last().map_or(self.first_edition, |entry| entry.2)
    }

    /// Whether cells were changed before the first step.
    pub(crate) fn starts_with_edits(&self) -> bool {
        let mut first =
            self.log.iter().take_while(|entry| entry.0 == self.checkpoints[0].generation);
        first.any(|entry| matches!(entry.1, Change::Paint(..) | Change::Count(..)))
    }

    /// The generation of the next change that is on record.
    pub(crate) fn next_change(&self) -> Option<Generation> {
        self.log.get(self.applied).map(|entry| entry.0)
    }

    /// The texts that the board was given after the present, in order.
    pub(crate) fn texts_ahead(&self) -> impl Iterator<Item = &RuleText> {
        self.log[self.applied..].iter().filter_map(|entry| entry.1.text())
    }

    /// Notes a change that the board has just had.
    pub(crate) fn record(&mut self, change: Change) {
        self.end_here();
        // A snapshot is on the meter already.
        let bytes = if matches!(change, Change::Board(_)) { 0 } else { change.bytes() };
        self.log.push(self.meter.track((self.now, change, Edition::fresh()), bytes));
        self.applied += 1;
    }

    /// Follows the board to its generation, and repeats the changes that were made there. Returns
    /// whether there were any.
    pub(crate) fn follow(
        &mut self,
        automaton: &mut Box<dyn CellularAutomaton>,
    ) -> Result<bool, Error> {
        let applied_before = self.applied;
        self.now = automaton.generation();
        self.end = self.end.max(self.now);
        while self.next_change() == Some(self.now) {
            self.applied += 1;
            self.log[self.applied - 1].1.apply(automaton)?;
        }
        Ok(self.applied > applied_before)
    }

    /// Takes a checkpoint once there is enough work to save.
    pub(crate) fn note_work(&mut self, work: Duration, automaton: &dyn CellularAutomaton) {
        self.work_since_checkpoint += work;
        let is_affordable = self.checkpoints[self.latest()].snapshot.bytes < BUDGET / 2;
        if is_affordable
            && self.work_since_checkpoint >= SPACING.max(self.checkpoint_cost * WORK_PER_COST)
        {
            self.present(automaton);
        }
    }

    /// The board as it stands, which becomes a checkpoint.
    pub(crate) fn present(&mut self, automaton: &dyn CellularAutomaton) -> SharedSnapshot {
        let (latest, started) = (self.latest(), Instant::now());
        let Checkpoint { generation, applied, snapshot } = &self.checkpoints[latest];
        if (*generation, *applied) == (self.now, self.applied) {
            return snapshot.clone();
        }
        let snapshot = self.meter.snapshot_of(automaton);
        self.checkpoint_cost = started.elapsed();
        self.work_since_checkpoint = Duration::ZERO;
        let checkpoint =
            Checkpoint { generation: self.now, applied: self.applied, snapshot: snapshot.clone() };
        self.checkpoints.insert(latest + 1, checkpoint);
        self.thin_to(MOST_CHECKPOINTS);
        snapshot
    }

    /// Rewinds or skips to a checkpoint that is a shorter way to `target` than the present, if
    /// there is one, and returns its board. The caller must then call [`follow`](Self::follow).
    pub(crate) fn jump_towards(
        &mut self,
        target: Generation,
    ) -> Result<Option<Box<dyn CellularAutomaton>>, Error> {
        let before = self.checkpoints.partition_point(|checkpoint| checkpoint.generation <= target);
        let nearest = before.saturating_sub(1);
        if (self.checkpoints[nearest].generation..=target).contains(&self.now) {
            return Ok(None);
        }
        self.resume(nearest).map(Some)
    }

    /// Goes back to the last checkpoint that is not after the present, and returns its board.
    pub(crate) fn resume_latest(&mut self) -> Result<Box<dyn CellularAutomaton>, Error> {
        self.resume(self.latest())
    }

    /// Makes sure that [`resume_present`](Self::resume_present) needs no step. Edits alone call for
    /// no new checkpoint, so that an edit costs the same on a board of any size.
    pub(crate) fn secure_present(&mut self, automaton: &dyn CellularAutomaton) {
        if self.checkpoints[self.latest()].generation != self.now {
            self.present(automaton);
        }
    }

    /// The board as it stood when the present was [secured](Self::secure_present).
    pub(crate) fn resume_present(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        let checkpoint = &self.checkpoints[self.latest()];
        let mut automaton = checkpoint.snapshot.resume()?;
        self.log[checkpoint.applied..self.applied]
            .iter()
            .try_for_each(|entry| entry.1.apply(&mut automaton))?;
        Ok(automaton)
    }

    /// The changes up to the present, in order.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Generation, &Change)> {
        self.log[..self.applied].iter().map(|entry| (entry.0, &entry.1))
    }

    /// The last generation after the first at which the user changed cells or a count.
    pub(crate) fn last_change_of_cells(&self) -> Option<Generation> {
        let is_of_cells = |change: &Change| {
            matches!(
                change,
                Change::Paint(..) | Change::Number(..) | Change::Push(..) | Change::Count(..)
            )
        };
        let last = self.log[..self.applied].iter().rfind(|entry| is_of_cells(&entry.1));
        last.map(|entry| entry.0).filter(|&at| at > self.checkpoints[0].generation)
    }

    /// The generations with edits of cells or text, after the first and up to the present.
    pub(crate) fn edits_by_hand(&self) -> Vec<Generation> {
        let by_hand = self
            .changes()
            .filter(|&(at, change)| at > self.checkpoints[0].generation && change.is_by_hand());
        let mut generations: Vec<_> = by_hand.map(|(at, _)| at).collect();
        generations.dedup();
        generations
    }

    /// The board at a generation of the span, after the changes that were made there.
    pub(crate) fn board_at(
        &self,
        generation: Generation,
        stop: Stop<'_>,
    ) -> Result<Box<dyn CellularAutomaton>, Error> {
        let before = self.checkpoints.partition_point(|it| it.generation <= generation);
        let mut replay = self.clone();
        let mut automaton = replay.resume(before.saturating_sub(1))?;
        loop {
            replay.follow(&mut automaton)?;
            if replay.now >= generation {
                return Ok(automaton);
            } else if stop.is_raised() {
                return Err(Error::Invalid("it was cancelled".into()));
            }
            let next = replay.next_change().map_or(generation, |at| at.min(generation));
            automaton.advance(next - replay.now, stop)?;
        }
    }

    /// The board up to `steps` generations ago, and the steps from there to the present. It goes
    /// back no further than the board has had its present size and lattice.
    pub(crate) fn replay_start(
        &self,
        steps: Generation,
        stop: Stop<'_>,
    ) -> Result<(Box<dyn CellularAutomaton>, Generation), Error> {
        let shape_at = |generation| {
            self.board_at(generation, stop).map(|it| (it.info().extent, it.info().lattice))
        };
        let mut first = self.now.saturating_sub(steps).max(*self.span().start());
        let of_the_rule = self.changes().filter(|(at, change)| {
            *at > first && (change.text().is_some() || matches!(change, Change::Board(_)))
        });
        for at in Vec::from_iter(of_the_rule.map(|it| it.0)) {
            if shape_at(at - 1)? != shape_at(at)? {
                first = at;
            }
        }
        Ok((self.board_at(first, stop)?, self.now - first))
    }

    /// Discards the changes and checkpoints after the present.
    pub(crate) fn end_here(&mut self) {
        self.log.truncate(self.applied);
        self.checkpoints.truncate(self.latest() + 1);
        self.end = self.now;
    }

    fn resume(&mut self, nth: usize) -> Result<Box<dyn CellularAutomaton>, Error> {
        let checkpoint = &self.checkpoints[nth];
        let automaton = checkpoint.snapshot.resume()?;
        self.now = checkpoint.generation;
        self.applied = checkpoint.applied;
        self.work_since_checkpoint = Duration::ZERO;
        Ok(automaton)
    }

    /// The last checkpoint that is not after the present.
    fn latest(&self) -> usize {
        let is_past = |it: &Checkpoint| (it.generation, it.applied) <= (self.now, self.applied);
        self.checkpoints.partition_point(is_past).saturating_sub(1)
    }

    /// Copies the checkpoints of `other` from the stretch in which both timelines are the same.
    pub(crate) fn adopt_checkpoints(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.checkpoints[0].snapshot, &other.checkpoints[0].snapshot) {
            return;
        }
        let shared = self.log.iter().zip(&other.log).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        let is_ours = |it: &&Checkpoint| {
            it.applied <= shared
                && it.generation <= self.log.get(it.applied).map_or(self.end, |next| next.0)
        };
        self.checkpoints.extend(other.checkpoints.iter().filter(is_ours).cloned());
        self.checkpoints.sort_by_key(|it| (it.generation, it.applied));
        self.checkpoints.dedup_by_key(|it| (it.generation, it.applied));
    }

    /// The bytes that a clone takes besides what it shares.
    pub(crate) fn own_bytes(&self) -> usize {
        size_of_val(&self.log[..])
    }

    pub(crate) fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.snapshot.bytes).sum()
    }

    pub(crate) fn thin_to(&mut self, most: usize) {
        while self.checkpoints.len() > most && self.thin() {}
    }

    /// Drops the checkpoint that is least missed, so that they lie ever further apart the further
    /// they are from the present. The first and the latest stay. Returns whether there was one.
    pub(crate) fn thin(&mut self) -> bool {
        let (latest, all) = (self.latest(), &self.checkpoints);
        let loss = |nth: usize| {
            let next = all.get(nth + 1).map_or(self.end, |next| next.generation);
            (next - all[nth - 1].generation) as f64
                / (all[nth].generation.abs_diff(self.now) as f64 + 1.0)
        };
        let spare = (1..all.len()).filter(|&nth| nth != latest).map(|nth| (loss(nth), nth));
        let least = spare.min_by(|a, b| a.0.total_cmp(&b.0));
        least.map(|(_, nth)| self.checkpoints.remove(nth)).is_some()
    }

    /// Lets the timeline start at its second checkpoint. Returns whether it could.
    pub(crate) fn forget_the_start(&mut self) -> bool {
        if self.latest() == 0 {
            return false;
        }
        self.checkpoints.remove(0);
        let gone = self.checkpoints[0].applied;
        self.first_edition = self.edition_after(gone);
        self.log.drain(..gone);
        self.checkpoints.iter_mut().for_each(|checkpoint| checkpoint.applied -= gone);
        self.applied -= gone;
        true
    }

    /// Whether it is the log, and not the checkpoints, that takes the room.
    pub(crate) fn has_a_long_log(&self, budget: usize) -> bool {
        self.log.iter().map(|entry| size_of::<Change>() + entry.1.bytes()).sum::<usize>()
            > budget / 4
    }
}

impl Script for Timeline {
    fn play(
        &self,
        board: &mut Box<dyn CellularAutomaton>,
        generations: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let (now, log) = (board.generation(), &self.log[..self.applied]);
        let target = now + generations;
        let later = &log[log.partition_point(|entry| entry.0 <= now)..];
        for entry in later.iter().take_while(|entry| entry.0 <= target) {
            board.advance(entry.0 - board.generation(), stop)?;
            if board.generation() < entry.0 {
                return Ok(());
            }
            entry.1.apply(board)?;
        }
        board.advance(target - board.generation(), stop)
    }

    fn is_empty(&self) -> bool {
        self.applied == 0
    }
}
