//! The bounded board. A pass cuts it into strips, takes each through several generations while it
//! is in the cache, and writes it to a second grid. Bands of strips go to different threads.

mod far;
mod grid;
mod row;

pub(super) use grid::Grid;

use rayon::prelude::*;

use self::grid::{COLUMN_BYTES, STRIP_BYTES, word_at};
use super::kernel::{AnyKernel, HALO, Kernel, LANES, Pass, Strip, WORTH_THREADS, prefetch_at};
use super::picture_builder::PictureBuilder;
use super::{Container, Contents};
use crate::base::{Edges, Error, Generation, Point, Rect, State, Stop};

/// The most rows in a strip, which then fills about half of a first-level cache.
const BAND_ROWS: usize = 256;

pub(super) struct BoundedBoard {
    kernel: AnyKernel,
    edges: Edges,
    grid: Grid,
    /// Where a pass writes. It is made by the first one, so a board that never runs has none.
    spare: Vec<u8>,
    strip: Strip,
}

impl BoundedBoard {
    pub(super) fn new(grid: Grid, edges: Edges, kernel: AnyKernel) -> Self {
        Self { kernel, edges, grid, spare: Vec::new(), strip: Strip::default() }
    }

    /// A torus looks the same from its margin, so the margin evolves rightly by itself. Any other
    /// has to be filled again after each generation.
    fn longest_pass(&self) -> usize {
        if self.edges == Edges::Wrap { HALO } else { 1 }
    }

    fn pass(&mut self, kernel: &dyn Kernel, pass: Pass) {
        let generations = pass.generations;
        self.grid.fill_margin(self.edges, generations);
        self.spare.resize(self.grid.bytes.len(), 0);
        let grid = &self.grid;
        let height = grid.size.height as usize;
        let is_large = grid.size.cells() * (generations * kernel.cost()) as u64 >= WORTH_THREADS;
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let band_rows = height.div_ceil(height.div_ceil(BAND_ROWS).next_multiple_of(threads));
        let board = &mut self.spare[grid.line(0, 0)..grid.line(height as i64, 0)];
        let advance = |strip: &mut Strip, (nth, band): (usize, &mut [u8])| {
            advance_band(grid, nth * band_rows, band, strip, kernel, pass);
        };
        if threads > 1 {
            board
                .par_chunks_mut(band_rows * grid.row_bytes())
                .enumerate()
                .for_each_init(Strip::default, advance);
        } else {
            board
                .chunks_mut(band_rows * grid.row_bytes())
                .enumerate()
                .for_each(|band| advance(&mut self.strip, band));
        }
        std::mem::swap(&mut self.grid.bytes, &mut self.spare);
    }
}

/// Fills `band` with what the rows of `grid` from `top` on become.
fn advance_band(
    grid: &Grid,
    top: usize,
    band: &mut [u8],
    strip: &mut Strip,
    kernel: &dyn Kernel,
    pass: Pass,
) {
    let (row_bytes, generations) = (grid.row_bytes(), pass.generations);
    strip.reshape(grid.planes, band.len() / row_bytes + 2 * generations);
    for left in (0..grid.line_bytes - 2).step_by(LANES * COLUMN_BYTES) {
        for plane in 0..grid.planes {
            let start = grid.line(top as i64 - generations as i64, plane) + left;
            for (y, row) in strip.plane(plane).iter_mut().enumerate() {
                let bytes = &grid.bytes[start + y * row_bytes..][..STRIP_BYTES];
                row.0 = std::array::from_fn(|lane| word_at(&bytes[lane * COLUMN_BYTES..]));
                prefetch_at(bytes, 2 * STRIP_BYTES);
            }
        }
        kernel.advance_strip(strip, pass);
        for plane in 0..grid.planes {
            for (row, lines) in strip.plane(plane).iter().zip(band.chunks_exact_mut(row_bytes)) {
                let line = &mut lines[plane * grid.line_bytes..][1 + left..grid.line_bytes];
                prefetch_at(line, 2 * STRIP_BYTES);
                put_columns(&row.0, line);
            }
        }
    }
}

/// Writes each column without its halo, as far as `line` goes.
#[inline(always)]
fn put_columns(words: &[u64; LANES], line: &mut [u8]) {
    // A whole word is quicker to write than six bytes. The next column covers the excess.
    let put = |bytes: &mut [u8; STRIP_BYTES]| {
        for (lane, word) in words.iter().enumerate() {
            bytes[lane * COLUMN_BYTES..][..8].copy_from_slice(&(word >> HALO).to_le_bytes());
        }
    };
    match line.first_chunk_mut() {
        Some(bytes) => put(bytes),
        None => {
            let mut bytes = [0; STRIP_BYTES];
            put(&mut bytes);
            line.copy_from_slice(&bytes[..line.len()]);
        }
    }
}

impl Container for BoundedBoard {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let kernel = self.kernel.clone();
        while *generation < target {
            match &kernel {
                AnyKernel::Near(kernel) => {
                    let pass = Pass::towards(*generation, target, self.longest_pass());
                    self.pass(&**kernel, pass);
                    *generation += pass.generations as Generation;
                }
                AnyKernel::Far(kernel) => {
                    self.grid =
                        far::next_generation(&self.grid, self.edges, &**kernel, *generation);
                    *generation += 1;
                }
                &AnyKernel::Row(number) => {
                    row::advance(&mut self.grid, self.edges, number, *generation);
                    *generation += 1;
                }
            }
            if stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        self.grid.get(at)
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        cells.iter().for_each(|&at| self.grid.set(at, state));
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
