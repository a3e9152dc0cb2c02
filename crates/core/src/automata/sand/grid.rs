//! The cells, inside a frame of wall so that no move has to look out for the edge. They lie column
//! by column: a fall is then a walk through memory, and a strip of columns is a slice for a thread.

use std::sync::Arc;

use rayon::prelude::*;

use super::cell::{Cell, Grain};
use super::material::{FRAME, Material};
use super::table::{Nature, Table};
use crate::base::{Point, Rect, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way that a grain with this drift goes.
    #[inline(always)]
    pub(super) fn of(drift: i8) -> Self {
        if drift < 0 { Self::Left } else { Self::Right }
    }

    /// The index of the next cell this way, where a column has `stride` cells.
    #[inline(always)]
    pub(super) fn from(self, cell: usize, stride: usize) -> usize {
        cell.wrapping_add([usize::MAX, stride, 1, stride.wrapping_neg()][self as usize])
    }

    /// The last cell of a straight line, at most `most` long, that is open all the way.
    #[inline(always)]
    pub(super) fn reach(
        self,
        (cells, stride): (&[Cell], usize),
        mut cell: usize,
        most: u32,
        is_open: impl Fn(Cell) -> bool,
    ) -> usize {
        for _ in 0..most {
            let next = self.from(cell, stride);
            if !is_open(cells[next]) {
                break;
            }
            cell = next;
        }
        cell
    }
}

/// The eight cells around one, clockwise from the one above.
pub(super) fn ring(at: usize, stride: usize) -> [usize; 8] {
    let (left, right) = (at - stride, at + stride);
    [at - 1, right - 1, right, right + 1, at + 1, left + 1, left, left - 1]
}

#[derive(Clone)]
pub(super) struct Grid {
    pub(super) table: Arc<Table>,
    pub(super) size: Size,
    /// How far the index of the cell on the right lies from a cell's own.
    pub(super) stride: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) grains: Vec<Grain>,
}

impl Grid {
    pub(super) fn new(size: Size, table: Arc<Table>) -> Self {
        let (height, stride) = (size.height as usize, size.height as usize + 2);
        // Cells are read eight at a time, so there are a few more at the end.
        let count = (size.width as usize + 2) * stride + 8;
        let mut cells = vec![table[FRAME].cell; count];
        (1..=size.width as usize).for_each(|x| cells[x * stride + 1..][..height].fill(Cell::EMPTY));
        Self { table, size, stride, cells, grains: vec![Grain::default(); count] }
    }

    pub(super) fn index_of(&self, at: Point) -> Option<usize> {
        let is_inside = self.size.rect().contains(at);
        is_inside.then(|| (at.x as usize + 1) * self.stride + at.y as usize + 1)
    }

    /// Writes every cell's material in reading order.
    pub(super) fn read(&self, states: &mut [u8]) {
        const ROWS: usize = 1024;
        let strips = states.par_chunks_mut(ROWS * self.size.width as usize).enumerate();
        strips.for_each(|(nth, states)| self.read_from(nth * ROWS, states));
    }

    /// Turns columns into the rows from `first` on, a square at a time.
    fn read_from(&self, first: usize, states: &mut [u8]) {
        const BAND: usize = 128;
        let width = self.size.width as usize;
        let height = states.len() / width;
        let index = |x: usize, y: usize| (x + 1) * self.stride + first + y + 1;
        let (squares_across, squares_down) = (width / 8 * 8, height / 8 * 8);
        for band in (0..squares_across).step_by(BAND) {
            for top in (0..squares_down).step_by(8) {
                for left in (band..squares_across.min(band + BAND)).step_by(8) {
                    let column = |nth| {
                        let eight = &self.cells[index(left + nth, top)..][..8];
                        u64::from_le_bytes(std::array::from_fn(|nth| eight[nth].material()))
                    };
                    for (y, row) in (top..).zip(transposed(std::array::from_fn(column))) {
                        states[y * width + left..][..8].copy_from_slice(&row.to_le_bytes());
                    }
                }
            }
        }
        for (y, row) in states.chunks_exact_mut(width).enumerate() {
            let done = if y < squares_down { squares_across } else { 0 };
            for (x, state) in row.iter_mut().enumerate().skip(done) {
                *state = self.material(index(x, y));
            }
        }
    }

    pub(super) fn material(&self, at: usize) -> Material {
        self.cells[at].material()
    }

    pub(super) fn nature(&self, at: usize) -> &Nature {
        &self.table[self.cells[at]]
    }

    #[inline]
    pub(super) fn put(&mut self, at: usize, material: Material, grain: Grain) {
        (self.cells[at], self.grains[at]) = (self.table[material].cell_of(grain), grain);
    }

    pub(super) fn swap(&mut self, one: usize, other: usize) {
        self.cells.swap(one, other);
        self.grains.swap(one, other);
    }

    /// The indices of each row, from the top.
    pub(super) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + use<>> + use<> {
        let (stride, width) = (self.stride, self.size.width as usize);
        (1..=self.size.height as usize).map(move |y| (1..=width).map(move |x| x * stride + y))
    }

    /// Visits the cells of an area that are wanted, column by column.
    #[inline(always)]
    pub(super) fn for_each_among(
        &self,
        area: Rect,
        is_wanted: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Point, usize),
    ) {
        let area = area.intersection(self.size.rect());
        for x in (area.left..area.right()).filter(|_| area.height > 0) {
            let first = (x as usize + 1) * self.stride + 1;
            for top in (area.top as usize..area.bottom() as usize).step_by(8) {
                let (eight, cell) =
                    (Cell::eight(&self.cells, first + top), self.cells[first + top]);
                if Cell::filled(eight ^ Cell::eight_times(cell.0)) == 0 && !is_wanted(cell) {
                    continue;
                }
                for y in top..(top + 8).min(area.bottom() as usize) {
                    if is_wanted(self.cells[first + y]) {
                        visit(Point::new(x, y as i64), first + y);
                    }
                }
            }
        }
    }

    /// Visits the cells that are not empty, column by column.
    pub(super) fn for_each_grain(&self, mut visit: impl FnMut(Material, Grain)) {
        self.for_each_among(
            self.size.rect(),
            |cell| cell != Cell::EMPTY,
            |_, at| visit(self.material(at), self.grains[at]),
        );
    }
}

/// Swaps the rows and the columns of eight words of eight bytes.
#[inline(always)]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (apart, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0xffff_ffff)]
    {
        for nth in [0, 1, 2, 3].map(|pair| pair / apart * 2 * apart + pair % apart) {
            let swapped = (words[nth] >> (8 * apart) ^ words[nth + apart]) & mask;
            words[nth] ^= swapped << (8 * apart);
            words[nth + apart] ^= swapped;
        }
    }
    words
}
