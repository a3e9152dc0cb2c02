//! The recursion at the heart of HashLife. A square of level `n` determines its own middle for
//! 2^(n-2) generations, and that future is worked out once for each distinct square.
//!
//! Nearly all the time goes in waiting for memory. So squares of one level are worked out in
//! batches, one stage at a time, which lets their waits overlap. Where a level has several batches,
//! other threads take some. Two may work out the same square, and then get the same future.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::shared::{Claim, SharedTable, has_threads};
use super::store::{
    EMPTY, Key, LEAF, Node, Quarters, Shelf, Store, key_of, marked_as_leaf, quarters_of,
};
use super::table::Id;
use crate::automata::life::kernel::{Kernel, Pass, Squares};
use crate::base::Stop;

const BATCH: usize = 32;

/// How many futures a thread works out between two checks of the stop signal.
const FUTURES_BETWEEN_CHECKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    Full(Shelf),
}

/// The length of a step, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    /// The step is 2^`exponent` generations, or less for a square too small for that.
    pub(super) exponent: u32,
    /// Every part of a step starts an even number of generations after the step does.
    pub(super) starts_odd: bool,
}

impl Leap {
    /// A future is stored with this tag above its id, and is unknown to a step with another tag.
    fn tag(self, level: u32) -> u64 {
        u64::from(2 * self.exponent.min(level - 2) + u32::from(self.starts_odd) + 1) << 32
    }
}

/// What the threads of a step have in common.
struct Step<'a> {
    leaves: SharedTable<'a, 0>,
    branches: SharedTable<'a, 1>,
    /// The level whose quarters are leaves, and whose future comes from the kernel.
    base_level: u32,
    leaf_words: usize,
    kernel: &'a dyn Kernel,
    leap: Leap,
    stop: Stop<'a>,
    has_threads: bool,
    halt: OnceLock<Halt>,
    idle: Mutex<Vec<Worker>>,
}

/// One thread's working lists.
#[derive(Default)]
pub(super) struct Worker {
    /// The squares that are in hand, from the top level down.
    stack: Vec<Id>,
    /// For the last square with each few low bits, its place in its list. This finds most repeats.
    places: Vec<u16>,
    /// Squares on their way into the store, and the ids that they get.
    keys: Vec<Key>,
    ids: Vec<Id>,
    squares: Squares,
    leaves: Claim,
    branches: Claim,
    since_check: usize,
}

/// Works out the future of `node`. A future is recorded only once it is whole, so a halt leaves
/// nothing wrong behind. It gives the squares that the unfinished work had got to: while they and
/// their futures are kept, the same step takes up where this one left off.
pub(super) fn future(
    (store, workers): (&mut Store, &mut Vec<Worker>),
    kernel: &dyn Kernel,
    (Node { level, id }, leap): (Node, Leap),
    stop: Stop<'_>,
) -> Result<Id, (Halt, Vec<Id>)> {
    let has_threads = has_threads();
    let step = Step {
        base_level: store.packing.leaf_level() + 1,
        leaf_words: store.packing.leaf_words(),
        leaves: store.leaves.share(has_threads),
        branches: store.branches.share(has_threads),
        kernel,
        leap,
        stop,
        has_threads,
        halt: OnceLock::new(),
        idle: Mutex::new(std::mem::take(workers)),
    };
    let outcome = step.with_a_worker(&[id], |worker, own| worker.ensure_futures(&step, level, own));
    *workers = std::mem::take(&mut step.idle());
    let mut unfinished = Vec::new();
    for worker in workers.iter_mut().rev() {
        step.leaves.release(&mut worker.leaves);
        step.branches.release(&mut worker.branches);
        unfinished.append(&mut worker.stack);
    }
    outcome.map(|()| step.future(id) as Id).map_err(|halt| (halt, unfinished))
}

impl Step<'_> {
    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lends `work` a worker with `ids` on its stack. After a halt they stay there.
    fn with_a_worker(
        &self,
        ids: &[Id],
        work: impl FnOnce(&mut Worker, Range<usize>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut worker = self.idle().pop().unwrap_or_default();
        let start = worker.stack.len();
        worker.stack.extend_from_slice(ids);
        let outcome = work(&mut worker, start..start + ids.len());
        match outcome {
            Ok(()) => worker.stack.truncate(start),
            Err(halt) => _ = self.halt.set(halt),
        }
        self.idle().push(worker);
        outcome
    }

    #[inline(always)]
    fn key(&self, id: Id) -> Key {
        let record = self.branches.record(id, 2);
        [record[0].load(Relaxed), record[1].load(Relaxed)]
    }

    #[inline(always)]
    fn quarters(&self, id: Id) -> Quarters {
        quarters_of(self.key(id))
    }

    /// The future with its tag.
    #[inline(always)]
    fn future(&self, id: Id) -> u64 {
        self.branches.record(id, 2)[2].load(Acquire)
    }

    #[inline(always)]
    fn is_unknown(&self, id: Id, tag: u64) -> bool {
        (id != EMPTY) & ((self.future(id) ^ tag) >> 32 != 0)
    }
}

impl Worker {
    /// Works out the futures of a part of the stack, as far as they are not known.
    fn ensure_futures(
        &mut self,
        step: &Step,
        level: u32,
        wanted: Range<usize>,
    ) -> Result<(), Halt> {
        const PLACES: usize = 1 << 10;
        let (start, tag) = (self.stack.len(), step.leap.tag(level));
        self.stack.extend_from_within(wanted);
        let (list, mut unknown, mut distinct) = (&mut self.stack[start..], 0, 0);
        for nth in 0..list.len() {
            list[unknown] = list[nth];
            unknown += usize::from(step.is_unknown(list[nth], tag));
        }
        self.places.resize(PLACES, 0);
        for nth in 0..unknown {
            let (id, place) = (list[nth], &mut self.places[list[nth] as usize % PLACES]);
            let earlier = usize::from(*place).min(distinct);
            list[distinct] = id;
            // With no repeat before it, the square is found in the place that it has just taken.
            *place = std::hint::select_unpredictable(list[earlier] == id, earlier, distinct) as u16;
            distinct += usize::from(usize::from(*place) == distinct);
        }
        self.stack.truncate(start + distinct);
        if distinct > 0 {
            self.work_out(step, level, start..start + distinct)?;
        }
        self.stack.truncate(start);
        Ok(())
    }

    fn work_out(&mut self, step: &Step, level: u32, squares: Range<usize>) -> Result<(), Halt> {
        if squares.len() <= BATCH {
            return self.work_out_a_batch(step, level, squares);
        }
        let middle = squares.start.midpoint(squares.end);
        let (first, second) = (squares.start..middle, middle..squares.end);
        // The smallest squares are done sooner than another thread could take them.
        if !step.has_threads || level == step.base_level {
            self.work_out(step, level, first)?;
        } else {
            let offered = self.stack[second.clone()].to_vec();
            let take = |context: rayon::FnContext| {
                let work = |worker: &mut Self, own| worker.work_out(step, level, own);
                context.migrated().then(|| step.with_a_worker(&offered, work))
            };
            let own =
                |_| self.work_out(step, level, first).inspect_err(|&halt| _ = step.halt.set(halt));
            match rayon::join_context(own, take) {
                (own, Some(taken)) => return own.and(taken),
                (own, None) => own?,
            }
        }
        self.work_out(step, level, second)
    }

    fn work_out_a_batch(
        &mut self,
        step: &Step,
        level: u32,
        batch: Range<usize>,
    ) -> Result<(), Halt> {
        let (start, below) = (self.stack.len(), level - 1);
        self.keys.clear();
        self.keys.extend(self.stack[batch.clone()].iter().map(|&id| step.key(id)));
        if level == step.base_level {
            self.middle_leaves(step, 1 << step.leap.exponent.min(level - 2))?;
        } else {
            self.cut_into_nine(step)?;
            self.ensure_futures(step, below, start..self.stack.len())?;
            self.join_into_four(step, start);
            // At full speed the four take the second half of the step. Otherwise it is done.
            if step.leap.exponent >= level - 2 {
                self.intern_branches(step)?;
                let fours = self.stack.len()..self.stack.len() + self.ids.len();
                self.stack.extend_from_slice(&self.ids);
                self.ensure_futures(step, below, fours.clone())?;
                self.ids.clear();
                self.ids.extend(self.stack[fours].iter().map(|&id| step.future(id) as Id));
            } else {
                self.middles(step, below)?;
            }
            self.keys.clear();
            self.keys.extend(self.ids.as_chunks().0.iter().map(|&quarters| key_of(quarters)));
            self.intern_branches(step)?;
            self.stack.truncate(start);
        }
        let tag = step.leap.tag(level);
        for (&id, &future) in self.stack[batch.clone()].iter().zip(&self.ids) {
            step.branches.record(id, 2)[2].store(tag | u64::from(future), Release);
        }
        self.check(step, batch.len())
    }

    /// Sets `self.ids` to those of `self.keys`.
    fn intern_branches(&mut self, step: &Step) -> Result<(), Halt> {
        let keys = (self.keys.as_flattened(), 2);
        let done = step.branches.intern_all(keys, &mut self.ids, &mut self.branches);
        done.ok_or(Halt::Full(Shelf::Branches))
    }

    /// Covers each of `self.keys` with nine overlapping squares of half its side, on the stack.
    #[inline(always)]
    fn cut_into_nine(&mut self, step: &Step) -> Result<(), Halt> {
        let start = self.stack.len();
        for &key in &self.keys {
            let [nw, ne, sw, se] = quarters_of(key);
            [nw, ne, sw, se].into_iter().for_each(|id| step.branches.prefetch(id, 2));
            self.stack.extend_from_slice(&[nw, EMPTY, ne, EMPTY, EMPTY, EMPTY, sw, EMPTY, se]);
        }
        self.keys.clear();
        let across = |west: u64, east: u64| west >> 32 | east << 32;
        for &[nw, _, ne, _, _, _, sw, _, se] in self.stack[start..].as_chunks().0 {
            let (a, b, c, d) = (step.key(nw), step.key(ne), step.key(sw), step.key(se));
            let (upper, lower) = (across(a[1], b[1]), across(c[0], d[0]));
            self.keys.extend_from_slice(&[
                [across(a[0], b[0]), upper],
                [a[1], c[0]],
                [upper, lower],
                [b[1], d[0]],
                [lower, across(c[1], d[1])],
            ]);
        }
        self.intern_branches(step)?;
        let nines = self.stack[start..].as_chunks_mut::<9>().0;
        for (nine, &between) in nines.iter_mut().zip(self.ids.as_chunks().0) {
            [nine[1], nine[3], nine[4], nine[5], nine[7]] = between;
        }
        Ok(())
    }

    /// Sets `self.keys` to four squares for each nine, each made of two by two of their futures.
    #[inline(always)]
    fn join_into_four(&mut self, step: &Step, start: usize) {
        self.keys.clear();
        for nine in self.stack[start..].as_chunks::<9>().0 {
            let mut futures = [0; 9];
            for (future, &id) in futures.iter_mut().zip(nine) {
                *future = step.future(id) & u64::from(Id::MAX);
            }
            let pair = |west: usize| futures[west] | futures[west + 1] << 32;
            let [a, b, c, d, e, f] = [pair(0), pair(1), pair(3), pair(4), pair(6), pair(7)];
            self.keys.extend_from_slice(&[[a, c], [b, d], [c, e], [d, f]]);
        }
    }

    /// Sets `self.ids` to the middles of `self.keys`, which are of `level`, as they stand.
    fn middles(&mut self, step: &Step, level: u32) -> Result<(), Halt> {
        if level == step.base_level {
            return self.middle_leaves(step, 0);
        }
        for key in &mut self.keys {
            let quarters = quarters_of(*key);
            *key = key_of(std::array::from_fn(|nth| step.quarters(quarters[nth])[3 - nth]));
        }
        self.intern_branches(step)
    }

    /// Sets `self.ids` to the middles of `self.keys`, made of leaves, `generations` later.
    fn middle_leaves(&mut self, step: &Step, generations: usize) -> Result<(), Halt> {
        // With a constant length, a leaf is copied, hashed and compared without a loop.
        match step.leaf_words {
            1 => self.middle_leaves_of(step, 1, generations),
            4 => self.middle_leaves_of(step, 4, generations),
            8 => self.middle_leaves_of(step, 8, generations),
            words => self.middle_leaves_of(step, words, generations),
        }
    }

    #[inline(always)]
    fn middle_leaves_of(
        &mut self,
        step: &Step,
        words: usize,
        generations: usize,
    ) -> Result<(), Halt> {
        let (leaves, count) = (step.leaves, self.keys.len());
        for &key in &self.keys {
            quarters_of(key).into_iter().for_each(|id| leaves.prefetch(id & !LEAF, words));
        }
        self.squares.reshape(count, words);
        for (quarter, all) in self.squares.quarters.iter_mut().enumerate() {
            for (copy, &key) in all.chunks_exact_mut(words).zip(&self.keys) {
                let leaf = leaves.record(quarters_of(key)[quarter] & !LEAF, words);
                copy.iter_mut().zip(leaf).for_each(|(copy, word)| *copy = word.load(Relaxed));
            }
        }
        let pass = Pass { generations, starts_odd: step.leap.starts_odd };
        step.kernel.advance_leaves(&mut self.squares, pass);
        let middles = (&self.squares.results[..count * words], words);
        let done = leaves.intern_all(middles, &mut self.ids, &mut self.leaves);
        self.ids.iter_mut().for_each(|id| *id = marked_as_leaf(*id));
        done.ok_or(Halt::Full(Shelf::Leaves))
    }

    /// Only finished work counts towards a check, so every call gets some done.
    #[inline(always)]
    fn check(&mut self, step: &Step, futures: usize) -> Result<(), Halt> {
        self.since_check += futures;
        if self.since_check < FUTURES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.since_check = 0;
        let stopped = || step.stop.is_raised().then_some(Halt::Stopped);
        step.halt.get().copied().or_else(stopped).map_or(Ok(()), Err)
    }
}
