//! The cells of a bounded area, one bit each, inside a margin that stands for what lies beyond the
//! edges.

use crate::automata::life::kernel::{COLUMN, HALO, InstructionSet, LANES};
use crate::automata::life::picture_builder::{PictureBuilder, low_bits};
use crate::base::cells::{Cells, CellsBuilder};
use crate::base::random::Random;
use crate::base::{Edges, Error, Point, Rect, Size, State};

/// The margin left of a line is one byte, so that a column's word can be loaded from anywhere.
const _: () = assert!(HALO == 8 && COLUMN.is_multiple_of(8));
pub(super) const COLUMN_BYTES: usize = COLUMN / 8;
/// The bytes of one line that a strip may touch: more than its columns and their halos.
pub(super) const STRIP_BYTES: usize = LANES * 8;

/// A row is a line of bytes for each bit plane. Reading on past the end of a line is harmless,
/// since what is read there only reaches cells beyond the edges.
#[derive(Clone)]
pub(in crate::automata::life) struct Grid {
    pub(super) size: Size,
    pub(super) planes: usize,
    pub(super) line_bytes: usize,
    pub(super) bytes: Vec<u8>,
}

impl Grid {
    pub(in crate::automata::life) fn new(size: Size, planes: usize) -> Self {
        let line_bytes = 1 + size.width.div_ceil(8) as usize + 1;
        let lines = (size.height as usize + 2 * HALO) * planes;
        let bytes = vec![0; lines * line_bytes + STRIP_BYTES];
        Self { size, planes, line_bytes, bytes }
    }

    pub(in crate::automata::life) fn from_cells(size: Size, planes: usize, cells: &Cells) -> Self {
        let mut grid = Self::new(size, planes);
        cells.for_each_run(size.rect(), |run| {
            let (from, to) = (run.start.x as usize, run.start.x as usize + run.length as usize);
            for plane in (0..planes).filter(|plane| run.state >> plane & 1 == 1) {
                let line = grid.line(run.start.y, plane) + 1;
                for (x, byte) in
                    (from / 8 * 8..to).step_by(8).zip(&mut grid.bytes[line + from / 8..])
                {
                    *byte |= (low_bits((to - x) as u64) & !low_bits(from.saturating_sub(x) as u64))
                        as u8;
                }
            }
        });
        grid
    }

    /// Copies the cells within `live` to a grid of another size. `by.x` must be a multiple of 8.
    pub(in crate::automata::life) fn moved(&self, live: Rect, by: Point, size: Size) -> Self {
        let mut grid = Self::new(size, self.planes);
        for y in live.top..live.bottom() {
            self.for_each_word(y, live.left, live.right(), |x, planes| {
                let length = ((live.right() - x) as usize).div_ceil(8).min(8);
                for (plane, word) in planes.iter().enumerate() {
                    let start = grid.line(y + by.y, plane) + 1 + (x + by.x) as usize / 8;
                    grid.bytes[start..][..length].copy_from_slice(&word.to_le_bytes()[..length]);
                }
            });
        }
        grid
    }

    /// Cells in state 1 at the given density. The order of the draws is part of a seed's meaning.
    pub(in crate::automata::life) fn random(
        size: Size,
        planes: usize,
        density: f64,
        random: &mut Random,
    ) -> Self {
        let mut grid = Self::new(size, planes);
        for y in 0..i64::from(size.height) {
            let start = grid.line(y, 0) + 1;
            for bytes in grid.bytes[start..][..size.width.div_ceil(8) as usize].chunks_mut(8) {
                bytes.copy_from_slice(
                    &random.bits_with_density(density).to_le_bytes()[..bytes.len()],
                );
            }
        }
        // Some rules start best from a few cells, which on a small board could be none.
        if density > 0.0 && density * (size.cells() as f64) < 50.0 && grid.live_area().is_empty() {
            grid.set(Point::new((size.width / 2).into(), (size.height / 2).into()), 1);
        }
        grid
    }

    /// Gives every cell that is not empty a random state from 1 to `last_state`.
    pub(in crate::automata::life) fn mix_states(&mut self, last_state: State, random: &mut Random) {
        for y in 0..self.size.height.into() {
            for at in (0..self.size.width.into()).map(|x| Point::new(x, y)) {
                if self.get(at) != 0 {
                    self.set(at, 1 + random.below(last_state.into()) as State);
                }
            }
        }
    }

    pub(super) fn live_area(&self) -> Rect {
        let mut area = Rect::default();
        for y in 0..self.size.height.into() {
            self.for_each_word(y, 0, self.size.width.into(), |x, planes| {
                let live = planes.iter().fold(0, |live, plane| live | plane);
                let (first, end) = (live.trailing_zeros(), u64::BITS - live.leading_zeros());
                area =
                    area.union(Rect::between(x + i64::from(first), y, x + i64::from(end), y + 1));
            });
        }
        area
    }

    pub(in crate::automata::life) fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// The bytes of the rows between the top and bottom margins, with their side margins.
    pub(super) fn rows(&self) -> &[u8] {
        &self.bytes[self.line(0, 0)..self.line(self.size.height.into(), 0)]
    }

    pub(super) fn row_bytes(&self) -> usize {
        self.planes * self.line_bytes
    }

    /// Where a line starts, with its margin. `y` may lie in the margin too.
    pub(super) fn line(&self, y: i64, plane: usize) -> usize {
        (y + HALO as i64) as usize * self.row_bytes() + plane * self.line_bytes
    }

    /// The byte and the bit of a cell, which may lie in the margin.
    fn locate(&self, at: Point, plane: usize) -> (usize, usize) {
        let x = (at.x + HALO as i64) as usize;
        (self.line(at.y, plane) + x / 8, x % 8)
    }

    pub(super) fn get(&self, at: Point) -> State {
        (0..self.planes).rev().fold(0, |state, plane| {
            let (byte, bit) = self.locate(at, plane);
            state << 1 | self.bytes[byte] >> bit & 1
        })
    }

    /// Writes every cell's state, in reading order.
    pub(super) fn read(&self, states: &mut [State]) {
        /// For each byte, a word that has a byte for each of its bits.
        static SPREAD: [u64; 256] = {
            let (mut words, mut byte) = ([0; 256], 1);
            while byte < 256 {
                words[byte] = words[byte / 2] << 8 | byte as u64 & 1;
                byte += 1;
            }
            words
        };
        for (y, row) in (0..).zip(states.chunks_exact_mut(self.size.width as usize)) {
            let (eights, rest) = row.as_chunks_mut::<8>();
            for plane in 0..self.planes {
                let kept = if plane == 0 { 0 } else { u64::MAX };
                for (eight, &byte) in eights.iter_mut().zip(&self.bytes[self.line(y, plane) + 1..])
                {
                    let lower = u64::from_le_bytes(*eight) & kept;
                    *eight = (lower | SPREAD[usize::from(byte)] << plane).to_le_bytes();
                }
            }
            let rest = (8 * eights.len() as i64..).zip(rest);
            rest.for_each(|(x, state)| *state = self.get(Point::new(x, y)));
        }
    }

    pub(super) fn set(&mut self, at: Point, state: State) {
        for plane in 0..self.planes {
            let (byte, bit) = self.locate(at, plane);
            self.bytes[byte] = self.bytes[byte] & !(1 << bit) | (state >> plane & 1) << bit;
        }
    }

    /// Visits the words of row `y` that hold the columns `left..right`: the first column of each,
    /// and its bits in every plane.
    #[inline]
    pub(super) fn for_each_word(
        &self,
        y: i64,
        left: i64,
        right: i64,
        mut visit: impl FnMut(i64, &[u64]),
    ) {
        let mut words = [0; State::BITS as usize];
        for x in (left / 8 * 8..right).step_by(64) {
            for (plane, word) in words[..self.planes].iter_mut().enumerate() {
                let bytes = &self.bytes[self.line(y, plane) + 1 + x as usize / 8..];
                *word = word_at(bytes) & low_bits((right - x) as u64);
            }
            visit(x, &words[..self.planes]);
        }
    }

    /// Counts the live cells of a grid that has one plane.
    #[inline(always)]
    fn population(&self) -> u64 {
        let (width, mut population) = (self.size.width as usize, 0);
        for y in 0..self.size.height.into() {
            let (whole, rest) = self.bytes[self.line(y, 0) + 1..].split_at(width / 64 * 8);
            for &word in whole.as_chunks().0 {
                population += u64::from(u64::from_le_bytes(word).count_ones());
            }
            population += u64::from((word_at(rest) & low_bits(width as u64 % 64)).count_ones());
        }
        population
    }

    pub(super) fn census(&self) -> Vec<u128> {
        if self.planes == 1 {
            return vec![
                InstructionSet::fastest()
                    .run_plain(
                        #[inline(always)]
                        || self.population(),
                    )
                    .into(),
            ];
        }
        let mut counts = vec![0; (1 << self.planes) - 1];
        for y in 0..self.size.height.into() {
            self.for_each_word(y, 0, self.size.width.into(), |_, planes| {
                crate::automata::life::tally(planes, 1, &mut counts)
            });
        }
        counts
    }

    pub(in crate::automata::life) fn to_cells(&self) -> Result<Cells, Error> {
        let mut cells = CellsBuilder::new();
        let mut result = Ok(());
        for y in 0..self.size.height.into() {
            self.for_each_word(y, 0, self.size.width.into(), |x, planes| {
                if result.is_ok() {
                    result = cells.push_bits(x as u64, y as u64, planes);
                }
            });
        }
        result.and_then(|()| cells.finish())
    }

    pub(super) fn draw(&self, builder: &mut PictureBuilder<'_>) {
        let area = builder.area().intersection(self.size.rect());
        if area.is_empty() {
            return;
        }
        let mut left = area.left;
        if self.planes == 1
            && builder.shrink() >= 3
            && left % 8 == 0
            && (left, area.top) == (builder.area().left, builder.area().top)
        {
            let bytes = area.width as usize / 8;
            self.draw_by_bytes(builder, bytes);
            left += bytes as i64 * 8;
        }
        for y in area.top..area.bottom() {
            self.for_each_word(y, left, area.right(), |x, planes| {
                builder.add_bits(Point::new(x, y), planes)
            });
        }
    }

    /// Where no byte straddles two texels, whole rows of bytes can be counted at once.
    fn draw_by_bytes(&self, builder: &mut PictureBuilder<'_>, bytes: usize) {
        let area = builder.area().intersection(self.size.rect());
        let rows_at_once = 1 << builder.shrink().min(12);
        let mut counts = vec![0_u16; bytes];
        for top in (area.top..area.bottom()).step_by(rows_at_once) {
            counts.fill(0);
            for y in (top..area.bottom()).take(rows_at_once) {
                let line = &self.bytes[self.line(y, 0) + 1 + area.left as usize / 8..];
                counts
                    .iter_mut()
                    .zip(line)
                    .for_each(|(count, byte)| *count += byte.count_ones() as u16);
            }
            for (x, &count) in
                (area.left..).step_by(8).zip(&counts).filter(|&(_, &count)| count > 0)
            {
                builder.add(Point::new(x, top), count.into(), 1);
            }
        }
    }

    pub(super) fn fill_margin(&mut self, edges: Edges, generations: usize) {
        let (width, height) = (i64::from(self.size.width), i64::from(self.size.height));
        let reach = generations as i64;
        let rows = self.line(0, 0)..self.line(height, 0);
        for line in self.bytes[rows].chunks_exact_mut(self.line_bytes) {
            fill_ends(line, width as usize, edges);
        }
        for y in (-reach..0).chain(height..height + reach) {
            let (from, to, length) =
                (self.line(y.rem_euclid(height), 0), self.line(y, 0), self.row_bytes());
            match edges {
                Edges::Wrap => self.bytes.copy_within(from..from + length, to),
                _ => self.bytes[to..to + length].fill(0),
            }
        }
        if !matches!(edges, Edges::Wrap | Edges::Walls) {
            let above_and_below =
                (-1..=width).flat_map(|x| [Point::new(x, -1), Point::new(x, height)]);
            for at in above_and_below
                .chain((0..height).flat_map(|y| [Point::new(-1, y), Point::new(width, y)]))
            {
                self.set(at, edges.cell_seen_at(at, self.size).map_or(0, |seen| self.get(seen)));
            }
        }
    }
}

#[inline(always)]
pub(super) fn word_at(bytes: &[u8]) -> u64 {
    bytes.first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
}

/// Fills the eight cells beyond each end of a line.
#[inline]
fn fill_ends(line: &mut [u8], width: usize, edges: Edges) {
    let (last_byte, spare_bits) = (1 + width / 8, width % 8);
    let (before, after) = match edges {
        Edges::Wrap if width >= 8 => {
            let end = u16::from_le_bytes([line[last_byte - 1], line[last_byte]]);
            ((end >> spare_bits) as u8, line[1])
        }
        Edges::Wrap => {
            let eight_from = |x: usize| {
                (0..8).fold(0, |bits, nth| bits | (line[1] >> ((x + nth) % width) & 1) << nth)
            };
            (eight_from(8 * width - 8), eight_from(0))
        }
        _ => (0, 0),
    };
    line[0] = before;
    let end = (u16::from(after) << spare_bits).to_le_bytes();
    line[last_byte] = line[last_byte] & low_bits(spare_bits as u64) as u8 | end[0];
    if spare_bits > 0 {
        line[last_byte + 1] = end[1];
    }
}
