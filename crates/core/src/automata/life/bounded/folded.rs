//! A grid laid out for a long, busy run. Each row is folded, so that cell `x` is bit `x / words` of
//! word `x % words`. Its neighbours are then the same bit of the next words: a kernel needs no
//! shift, and a word no halo. The lanes of a vector hold the rows of different bands.

use std::ops::Range;

use rayon::prelude::*;

use super::Grid;
use super::grid::word_at;
use crate::automata::life::kernel::{FoldedKernel, HALO, InstructionSet, LANES, Line, Row};
use crate::base::lanes::{Job, Lanes};
use crate::base::{Edges, Size};

/// The lines that one generation does before the next has its turn. They fit the first-level cache.
const LINES_AT_ONCE: usize = 4;
/// A band of fewer rows would spend too much on its halos.
const LOWEST_BAND: usize = 6 * HALO;

/// For each band, its first and its last lines: the halos of the bands next to it.
type Rims = Vec<[Vec<u64>; 2]>;

pub(in crate::automata::life) struct Folded {
    shape: Shape,
    instructions: InstructionSet,
    /// Each thread has one slab.
    slabs: Vec<Slab>,
    /// The current rims, and room for those after the next pass.
    rims: [Rims; 2],
}

#[derive(Clone, Copy)]
struct Shape {
    size: Size,
    wraps: bool,
    /// The words in a row: a multiple of 8, so that one bit's cells are whole bytes of the grid.
    words: usize,
    bands: usize,
}

impl Shape {
    fn words_for(size: Size) -> usize {
        (size.width as usize).div_ceil(64).next_multiple_of(8)
    }

    fn rows(self, band: usize) -> Range<usize> {
        let top = |band: usize| band * self.size.height as usize / self.bands;
        top(band)..top(band + 1)
    }
}

/// One band in each lane, with a halo above and below. Each line has an extra word at each end.
struct Slab {
    first_band: usize,
    lines: Vec<Line>,
}

impl Folded {
    /// Whether folding would fill the words well, and keep a pass short: one cannot be stopped.
    pub(super) fn suits(size: Size, edges: Edges, cost: usize) -> bool {
        matches!(edges, Edges::Wrap | Edges::Walls)
            && size.width as usize >= 45 * Shape::words_for(size).max(16)
            && size.height as usize >= LANES * LOWEST_BAND
            && size.cells() * cost as u64 <= 1 << 28
    }

    /// The grid must have one plane, and at least [`HALO`] rows for each lane.
    pub(in crate::automata::life) fn new(
        grid: &Grid,
        edges: Edges,
        instructions: InstructionSet,
        threads: usize,
    ) -> Self {
        let (size, height) = (grid.size, grid.size.height as usize);
        let bands = LANES * threads.min(height / (LANES * LOWEST_BAND)).max(1);
        let shape =
            Shape { size, wraps: edges == Edges::Wrap, words: Shape::words_for(size), bands };
        let mut rims = vec![[(); 2].map(|()| vec![0; HALO * (shape.words + 2)]); bands];
        let fold = |(nth, rims): (usize, &mut [_])| {
            let line = vec![Row::default(); shape.words + 2].into_boxed_slice();
            let lines = vec![line; height.div_ceil(bands) + 2 * HALO];
            let mut slab = Slab { first_band: nth * LANES, lines };
            instructions.run(Fold { shape, grid, slab: &mut slab });
            slab.give_rims(shape, rims);
            slab
        };
        let slabs = match bands > LANES {
            true => rims.par_chunks_mut(LANES).enumerate().map(fold).collect(),
            false => vec![fold((0, &mut rims))],
        };
        Self { shape, instructions, slabs, rims: [rims.clone(), rims] }
    }

    /// Advances by up to [`HALO`] generations.
    pub(in crate::automata::life) fn pass(
        &mut self,
        kernel: &dyn FoldedKernel,
        generations: usize,
    ) {
        let (shape, [rims, next_rims]) = (self.shape, &mut self.rims);
        let advance = |(slab, next_rims): (&mut Slab, &mut [_])| {
            slab.take_halos(shape, rims);
            self.instructions.run(Advance { shape, slab, kernel, generations });
            slab.give_rims(shape, next_rims);
        };
        match &mut self.slabs[..] {
            [slab] => advance((slab, next_rims)),
            slabs => slabs.par_iter_mut().zip(next_rims.par_chunks_mut(LANES)).for_each(advance),
        }
        self.rims.swap(0, 1);
    }

    pub(in crate::automata::life) fn write_to(&self, grid: &mut Grid) {
        let (shape, line_bytes, first) = (self.shape, grid.line_bytes, grid.line(0, 0));
        let (mut rest, mut jobs) = (&mut grid.bytes[first..], Vec::new());
        for slab in &self.slabs {
            let bands = std::array::from_fn(|lane| {
                let length = shape.rows(slab.first_band + lane).len() * line_bytes;
                rest.split_off_mut(..length).unwrap_or_default()
            });
            jobs.push(Unfold { shape, slab, bands, line_bytes });
        }
        match jobs.len() {
            1 => jobs.into_iter().for_each(|job| self.instructions.run(job)),
            _ => jobs.into_par_iter().for_each(|job| self.instructions.run(job)),
        }
    }
}

impl Slab {
    fn give_rims(&self, shape: Shape, rims: &mut [[Vec<u64>; 2]]) {
        for (lane, rims) in rims.iter_mut().enumerate().take(LANES) {
            for (rim, first) in
                rims.iter_mut().zip([HALO, shape.rows(self.first_band + lane).len()])
            {
                for (words, line) in rim.chunks_exact_mut(shape.words + 2).zip(&self.lines[first..])
                {
                    words.iter_mut().zip(line).for_each(|(word, row)| *word = row.0[lane]);
                }
            }
        }
    }

    fn take_halos(&mut self, shape: Shape, rims: &Rims) {
        for (lane, band) in (0..LANES).zip(self.first_band..) {
            let above = (0, &rims[(band + shape.bands - 1) % shape.bands][1], band > 0);
            let below = (
                HALO + shape.rows(band).len(),
                &rims[(band + 1) % shape.bands][0],
                band + 1 < shape.bands,
            );
            for (first, rim, is_inside) in [above, below] {
                let seen = u64::from(is_inside || shape.wraps).wrapping_neg();
                for (words, line) in rim.chunks_exact(shape.words + 2).zip(&mut self.lines[first..])
                {
                    words.iter().zip(line).for_each(|(word, row)| row.0[lane] = word & seen);
                }
            }
        }
    }
}

/// Fills in the neighbours west of a line's first word, and east of its last word and last cell.
#[derive(Clone, Copy)]
struct Ends {
    /// The word and the bit of a line's last cell.
    word: usize,
    bit: u32,
    /// This is 1 on a torus, and 0 between walls.
    wrapped: u64,
}

impl Ends {
    fn of(Shape { size, words, wraps, .. }: Shape) -> Self {
        let last = size.width as usize - 1;
        Self { word: 1 + last % words, bit: (last / words) as u32, wrapped: wraps.into() }
    }

    #[inline(always)]
    fn fill<V: Lanes>(self, line: &mut [Row]) {
        let (words, wrapped) = (line.len() - 2, V::splat(self.wrapped));
        for lane in (0..LANES).step_by(V::WORDS) {
            let first = V::load(&line[1].0[lane..]);
            let last_cell = V::load(&line[self.word].0[lane..]).shift_right(self.bit) & wrapped;
            (V::load(&line[words].0[lane..]).west() | last_cell).store(&mut line[0].0[lane..]);
            first.east().store(&mut line[words + 1].0[lane..]);
            let beyond = &mut line[self.word + 1].0[lane..];
            V::splat(1 << self.bit)
                .select((first & wrapped).shift_left(self.bit), V::load(beyond))
                .store(beyond);
        }
    }
}

struct Advance<'a> {
    shape: Shape,
    slab: &'a mut Slab,
    kernel: &'a dyn FoldedKernel,
    generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    /// Each generation follows two lines behind the one before it, so the slab is read only once.
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { shape, slab, kernel, generations } = self;
        let (unused, ends, last_band) = (HALO - generations, Ends::of(shape), shape.bands - 1);
        // The bands at the walls, and the lines beyond them as the pass begins.
        let walls = [(0, generations - 1), (last_band, generations + shape.rows(last_band).len())];
        let walls = walls.map(|(band, line)| {
            band.checked_sub(slab.first_band)
                .filter(|&lane| lane < LANES && !shape.wraps)
                .zip(Some(line))
        });
        let height = slab.lines.len() - 2 * unused;
        let lines = &mut slab.lines[unused..][..height];
        for front in (0..height).step_by(LINES_AT_ONCE) {
            for done in 1..=generations {
                let [top, end] = [front, front + LINES_AT_ONCE]
                    .map(|line| line.saturating_sub(2 * (done - 1)).min(height - 2 * done));
                kernel.advance_lines(&mut lines[top..end + 2]);
                for line in &mut lines[top..end] {
                    ends.fill::<V>(line);
                }
                for (lane, beyond) in walls.into_iter().flatten() {
                    if (top + done..end + done).contains(&beyond) {
                        lines[beyond - done].iter_mut().for_each(|row| row.0[lane] = 0);
                    }
                }
            }
        }
        slab.lines.rotate_right(generations);
    }
}

/// Swaps the rows and the columns of 64 by 64 bits, in each lane.
#[inline(always)]
fn transpose_bits<V: Lanes>(square: &mut [Row; 64]) {
    for apart in [32, 16, 8, 4, 2, 1] {
        let low_halves = V::splat(u64::MAX / ((1 << apart) + 1));
        for both in square.chunks_exact_mut(2 * apart) {
            let (upper, lower) = both.split_at_mut(apart);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for lane in (0..LANES).step_by(V::WORDS) {
                    let (a, b) = (V::load(&upper.0[lane..]), V::load(&lower.0[lane..]));
                    low_halves.select(a, b.shift_left(apart as u32)).store(&mut upper.0[lane..]);
                    low_halves.select(a.shift_right(apart as u32), b).store(&mut lower.0[lane..]);
                }
            }
        }
    }
}

struct Fold<'a> {
    shape: Shape,
    grid: &'a Grid,
    slab: &'a mut Slab,
}

impl Job for Fold<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { shape, grid, slab } = self;
        let tops: [_; LANES] = std::array::from_fn(|lane| shape.rows(slab.first_band + lane).start);
        let (bits, mut square) =
            ((shape.size.width as usize).div_ceil(shape.words), [Row::default(); 64]);
        let height = slab.lines.len() - 2 * HALO;
        for (y, line) in slab.lines[HALO..][..height].iter_mut().enumerate() {
            for (nth, words) in line[1..=shape.words].chunks_mut(64).enumerate() {
                for (lane, top) in tops.into_iter().enumerate() {
                    let bytes = &grid.bytes[grid.line((top + y) as i64, 0) + 1 + 8 * nth..];
                    for (bit, row) in square[..bits].iter_mut().enumerate() {
                        row.0[lane] = word_at(&bytes[bit * shape.words / 8..]);
                    }
                }
                transpose_bits::<V>(&mut square);
                words.copy_from_slice(&square[..words.len()]);
            }
            Ends::of(shape).fill::<V>(line);
        }
    }
}

struct Unfold<'a> {
    shape: Shape,
    slab: &'a Slab,
    /// The grid's lines, for each lane.
    bands: [&'a mut [u8]; LANES],
    line_bytes: usize,
}

impl Job for Unfold<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { shape, slab, mut bands, line_bytes } = self;
        let mut squares = vec![[Row::default(); 64]; shape.words.div_ceil(64)];
        let mut bytes = vec![0; 8 * shape.words + 8];
        for (y, line) in slab.lines[HALO..slab.lines.len() - HALO].iter().enumerate() {
            for (square, words) in squares.iter_mut().zip(line[1..=shape.words].chunks(64)) {
                square[..words.len()].copy_from_slice(words);
                transpose_bits::<V>(square);
            }
            for (lane, band) in bands.iter_mut().enumerate() {
                let Some(own) = band.get_mut(y * line_bytes + 1..(y + 1) * line_bytes) else {
                    continue;
                };
                // The last square's words are too long, so the first's then overwrite the excess.
                for (nth, square) in squares.iter().enumerate().rev() {
                    for (bit, row) in square.iter().enumerate() {
                        bytes[bit * shape.words / 8 + 8 * nth..][..8]
                            .copy_from_slice(&row.0[lane].to_le_bytes());
                    }
                }
                own.copy_from_slice(&bytes[..own.len()]);
            }
        }
    }
}
