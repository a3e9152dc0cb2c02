//! The container for a bounded board. A pass cuts the grid into strips, takes each through several
//! generations while it is in the cache, and writes it to a second grid. Bands of strips go to
//! different threads. A large, busy grid under a rule of counts runs `folded` instead.

mod band;
mod changes;
mod far;
mod folded;
mod grid;
mod row;

pub(super) use folded::Folded;
pub(super) use grid::Grid;

use rayon::prelude::*;

use self::band::Band;
use self::changes::Changes;
use super::cycle::Cycle;
use super::kernel::{AnyKernel, FarKernel, FoldedKernel, HALO, Kernel, Pass, Strip, threads_for};
use super::picture_builder::PictureBuilder;
use super::rounds::Rounds;
use super::{Container, Contents};
use crate::base::{Edges, Error, Generation, Point, Rect, State, Stop};

/// How many passes a grid that was found busy takes before it is checked for changes again.
const PASSES_UNCHECKED: u32 = 32;
/// The same for a folded grid, whose check costs more because it needs passes in strips.
const PASSES_FOLDED: u32 = 128;
/// Folding pays for itself after this many generations.
const WORTH_FOLDING: Generation = 32;

pub(super) struct Bounded {
    kernel: AnyKernel,
    edges: Edges,
    grid: Grid,
    /// Where a pass writes. The first pass allocates it, so a board that never runs has none.
    spare: Vec<u8>,
    /// The pass that turned what is now in `spare` into `grid`.
    last_pass: Option<Pass>,
    /// A folded copy of the grid, which is kept in place of the spare.
    folded: Option<Folded>,
    changes: Changes,
    passes_to_check: u32,
    /// The pass under way, and whether it advances only the cells near `changes`.
    this_pass: Option<(Pass, bool)>,
    rounds: Rounds,
    cycle: Cycle<u8>,
    strip: Strip,
}

impl Bounded {
    pub(super) fn new(grid: Grid, edges: Edges, kernel: AnyKernel) -> Self {
        Self {
            kernel,
            edges,
            grid,
            spare: Vec::new(),
            last_pass: None,
            folded: None,
            changes: Changes::default(),
            passes_to_check: 0,
            this_pass: None,
            rounds: Rounds::default(),
            cycle: Cycle::default(),
            strip: Strip::default(),
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    fn longest_pass(&self) -> usize {
        match (&self.kernel, self.edges) {
            // A torus looks the same from its margin, so the margin evolves correctly by itself.
            (AnyKernel::Near(_), Edges::Wrap) => HALO,
            // Walls are applied each generation, which may cost a kernel one more cell of halo.
            (AnyKernel::Near(_), Edges::Walls) => HALO - 2,
            // Any other margin has to be filled again each time.
            _ => 1,
        }
    }

    /// Returns whether the next pass should advance only the cells near the last one's changes.
    fn update_changes(&mut self, kernel: &dyn Kernel, pass: Pass) -> bool {
        self.passes_to_check = self.passes_to_check.saturating_sub(1);
        if self.last_pass != Some(pass) || self.passes_to_check > 0 {
            return false;
        }
        self.changes.find(&self.grid, &self.spare, pass.generations);
        let (whole, passes) = match self.folded_kernel(kernel) {
            Some(_) => (0.6 * kernel.cost() as f64, PASSES_FOLDED),
            None => (kernel.cost() as f64, PASSES_UNCHECKED),
        };
        // Under Life, a cell costs about four times as much when the awake ones are picked out.
        let pays = self.changes.share_awake * (kernel.cost() as f64 + 4.0) < whole;
        self.passes_to_check = if pays { 0 } else { passes };
        pays
    }

    fn folded_kernel<'a>(&self, kernel: &'a dyn Kernel) -> Option<&'a dyn FoldedKernel> {
        kernel.folded().filter(|_| Folded::suits(self.grid.size, self.edges, kernel.cost()))
    }

    /// Runs folded until the next check for changes, if that pays. Returns whether it did.
    fn try_run_folded(
        &mut self,
        kernel: &dyn Kernel,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> bool {
        let folded = self.folded.take();
        let pays =
            self.passes_to_check > 0 && (folded.is_some() || target - *generation >= WORTH_FOLDING);
        let Some(folded_kernel) = self.folded_kernel(kernel).filter(|_| pays) else { return false };
        (self.spare, self.last_pass, self.this_pass) = (Vec::new(), None, None);
        let folded = self.folded.insert(folded.unwrap_or_else(|| {
            let threads = threads_for(self.grid.size.cells() * (HALO * kernel.cost()) as u64);
            Folded::new(&self.grid, self.edges, kernel.instructions(), threads)
        }));
        loop {
            let Pass { generations, .. } = Pass::towards(*generation, target, HALO);
            folded.pass(folded_kernel, generations);
            *generation += generations as Generation;
            self.passes_to_check -= 1;
            if *generation == target || self.passes_to_check == 0 || stop.is_raised() {
                folded.write_to(&mut self.grid);
                return true;
            }
        }
    }

    /// Returns whether the pass was finished.
    fn pass(
        &mut self,
        kernel: &dyn Kernel,
        pass: Pass,
        generation: &mut Generation,
        stop: Stop<'_>,
    ) -> bool {
        let skips_sleeping = match self.this_pass {
            Some((begun, skips_sleeping)) if begun == pass => skips_sleeping,
            _ => {
                self.rounds.start_over();
                self.update_changes(kernel, pass)
            }
        };
        (self.last_pass, self.this_pass) = (None, Some((pass, skips_sleeping)));
        let changes = skips_sleeping.then_some(&self.changes);
        let share = changes.map_or(1.0, |it| it.share_awake);
        let (grid, has_walls) = (&self.grid, self.edges == Edges::Walls && kernel.spreads());
        let updates = grid.size.cells() * (pass.generations * kernel.cost()) as u64;
        let work = WorkSplit {
            threads: threads_for((updates as f64 * share) as u64),
            rows: kernel.most_rows(),
        };
        let is_finished = work.run(
            grid,
            &mut self.spare,
            (&mut self.rounds, &mut self.strip),
            stop,
            |strip, top, bytes| {
                kernel.instructions().run(Band {
                    grid,
                    has_walls,
                    changes,
                    top,
                    bytes,
                    strip,
                    kernel,
                    pass,
                })
            },
        );
        if is_finished {
            (self.last_pass, self.this_pass) = (Some(pass), None);
            std::mem::swap(&mut self.grid.bytes, &mut self.spare);
            *generation += pass.generations as Generation;
        }
        is_finished
    }

    fn far_pass(
        &mut self,
        kernel: &dyn FarKernel,
        generation: &mut Generation,
        stop: Stop<'_>,
    ) -> bool {
        let (grid, edges) = (&self.grid, self.edges);
        let work =
            WorkSplit { threads: threads_for(grid.size.cells() * 64), rows: kernel.good_side() };
        let is_finished = work.run(
            grid,
            &mut self.spare,
            (&mut self.rounds, &mut self.strip),
            stop,
            |_, top, bytes| far::advance_band((grid, edges), top, bytes, kernel, *generation),
        );
        if is_finished {
            std::mem::swap(&mut self.grid.bytes, &mut self.spare);
            *generation += 1;
        }
        is_finished
    }
}

struct WorkSplit {
    threads: usize,
    /// Roughly the most rows in a band.
    rows: usize,
}

impl WorkSplit {
    /// Has `advance` fill each band of `spare`, given its first row. Returns whether all are done.
    fn run(
        self,
        grid: &Grid,
        spare: &mut Vec<u8>,
        (rounds, strip): (&mut Rounds, &mut Strip),
        stop: Stop<'_>,
        advance: impl Fn(&mut Strip, usize, &mut [u8]) + Sync,
    ) -> bool {
        spare.resize(grid.bytes.len(), 0);
        let height = grid.size.height as usize;
        let bands = height.div_ceil(self.rows).next_multiple_of(self.threads);
        let rows = height.div_ceil(bands).next_multiple_of(HALO);
        rounds.set_part_size(rows);
        rounds.run(height.div_ceil(rows), self.threads, stop, |bands| {
            let [top, bottom] = [bands.start, bands.end].map(|nth| height.min(nth * rows));
            let bytes = &mut spare[grid.line(top as i64, 0)..grid.line(bottom as i64, 0)];
            let advance = |strip: &mut Strip, (nth, band): (usize, &mut [u8])| {
                advance(strip, top + nth * rows, band)
            };
            if self.threads > 1 {
                let bands = bytes.par_chunks_mut(rows * grid.row_bytes()).enumerate();
                bands.for_each_init(Strip::default, advance);
            } else {
                let bands = bytes.chunks_mut(rows * grid.row_bytes()).enumerate();
                bands.for_each(|band| advance(strip, band));
            }
        })
    }
}

impl Container for Bounded {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let kernel = self.kernel.clone();
        while *generation < target {
            let mut pass = Pass::towards(*generation, target, self.longest_pass());
            self.grid.fill_margin(self.edges, pass.generations);
            if self.cycle.skip(self.grid.rows(), generation, target) {
                continue;
            }
            let is_finished = match &kernel {
                AnyKernel::Near(kernel) => {
                    pass.starts_odd &= kernel.alternates();
                    self.try_run_folded(&**kernel, generation, target, stop)
                        || self.pass(&**kernel, pass, generation, stop)
                }
                AnyKernel::Far(kernel) => self.far_pass(&**kernel, generation, stop),
                &AnyKernel::Row(number) => {
                    row::advance(&mut self.grid, self.edges, number, *generation);
                    *generation += 1;
                    true
                }
            };
            if !is_finished || stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        self.grid.get(at)
    }

    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        self.grid.read(states);
        Ok(())
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        cells.iter().for_each(|&at| self.grid.set(at, state));
        (self.last_pass, self.this_pass, self.cycle) = (None, None, Cycle::default());
        self.folded = None;
        self.rounds.start_over();
        Ok(())
    }

    fn census(&self) -> Vec<u128> {
        self.grid.census()
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        self.grid.draw(builder);
    }

    fn live_area(&self) -> Rect {
        self.grid.live_area()
    }

    fn area(&self) -> Rect {
        self.grid.size.rect()
    }

    fn contents(&self) -> Result<Contents, Error> {
        Ok(Contents::Grid(self.grid.clone()))
    }
}
