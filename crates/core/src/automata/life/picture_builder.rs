//! Turns bit planes into a picture. Containers report their cells, and a texel is shaded by how
//! many of them it covers.

use crate::base::cells::tree::{Block, LEAF_SIDE};
use crate::base::{Point, Rect, State};
use crate::interface::{Info, Picture, Texel};

pub(super) struct PictureBuilder<'a> {
    picture: &'a mut Picture,
    /// The area that the picture shows, in the coordinates that cells are reported in.
    area: Rect,
    columns: usize,
    counts: Vec<f32>,
}

impl<'a> PictureBuilder<'a> {
    pub(super) fn new(picture: &'a mut Picture) -> Self {
        Self {
            area: picture.area(),
            columns: picture.columns(),
            counts: vec![0.0; picture.texels().len()],
            picture,
        }
    }

    pub(super) fn area(&self) -> Rect {
        self.area
    }

    /// From now on, cells are counted from `origin`.
    pub(super) fn move_origin(&mut self, origin: Point) {
        self.area.left = self.area.left.saturating_sub(origin.x);
        self.area.top = self.area.top.saturating_sub(origin.y);
    }

    pub(super) fn shrink(&self) -> u32 {
        self.picture.shrink()
    }

    /// Adds `count` cells to the texel that shows `at`, if any does.
    pub(super) fn add(&mut self, at: Point, count: f32, state: State) {
        if self.area.contains(at) {
            let [column, row] = [at.x.abs_diff(self.area.left), at.y.abs_diff(self.area.top)]
                .map(|offset| (offset >> self.shrink()) as usize);
            let index = row * self.columns + column;
            self.counts[index] += count;
            self.picture.texels_mut()[index].state = state;
        }
    }

    /// Adds up to 64 cells of a row, from `start` on, given as one word for each bit plane.
    pub(super) fn add_bits(&mut self, start: Point, planes: &[u64]) {
        let (area, shrink) = (self.area(), self.shrink());
        let mut bits = planes.iter().fold(0, |bits, plane| bits | plane);
        if bits == 0 || !(area.top..area.bottom()).contains(&start.y) {
            return;
        }
        let bits_before = |x: i64| low_bits(x.saturating_sub(start.x).max(0) as u64);
        bits &= bits_before(area.right()) & !bits_before(area.left);
        let row = (start.y.abs_diff(area.top) >> shrink) as usize * self.columns;
        while bits != 0 {
            let first = bits.trailing_zeros();
            let x = (start.x + i64::from(first)).abs_diff(area.left);
            let in_texel =
                bits & low_bits(u64::from(first) + (1 << shrink) - (x & low_bits(shrink.into())));
            bits ^= in_texel;
            let index = row + (x >> shrink) as usize;
            self.counts[index] += in_texel.count_ones() as f32;
            let state = planes
                .iter()
                .rev()
                .fold(0, |state, plane| state << 1 | (plane >> first & 1) as State);
            self.picture.texels_mut()[index].state = state;
        }
    }

    /// Adds two-state rows of up to 56 cells, from `corner` down.
    pub(super) fn add_rows(&mut self, corner: Point, rows: impl Iterator<Item = u64>) {
        if self.shrink() < 3 {
            return (corner.y..)
                .zip(rows)
                .for_each(|(y, row)| self.add_bits(Point::new(corner.x, y), &[row]));
        }
        // Squares of eight cells, lined up with the texels, are counted a row of them at a time.
        let (inset, top) = (corner.x.wrapping_sub(self.area.left) & 7, self.area.top);
        let (mut counts, mut rows) = (0_u64, (corner.y..).zip(rows).peekable());
        while let Some((y, row)) = rows.next() {
            counts += count_in_each_byte(row << inset);
            if counts != 0 && (y.wrapping_sub(top) & 7 == 7 || rows.peek().is_none()) {
                let squares =
                    (corner.x - inset..).step_by(8).zip(std::mem::take(&mut counts).to_le_bytes());
                let y = y - (y.wrapping_sub(top) & 7);
                squares
                    .filter(|&(_, count)| count > 0)
                    .for_each(|(x, count)| self.add(Point::new(x, y), count.into(), 1));
            }
        }
    }

    /// Adds 16 by 16 cells, given as a block for each bit plane.
    pub(super) fn add_leaf(&mut self, corner: Point, leaf: &[Block]) {
        if let [alive] = leaf {
            return self.add_rows(corner, alive.iter().map(|&row| row.into()));
        }
        let mut row = [0; State::BITS as usize];
        for y in 0..LEAF_SIDE {
            row.iter_mut().zip(leaf).for_each(|(word, block)| *word = block[y].into());
            self.add_bits(Point::new(corner.x, corner.y + y as i64), &row[..leaf.len()]);
        }
    }

    pub(super) fn finish(self, info: &Info) {
        for (index, &count) in self.counts.iter().enumerate().filter(|&(_, &count)| count > 0.0) {
            let state = self.picture.texels()[index].state;
            let colour = self.picture.shade(info.colour(state), count);
            self.picture.texels_mut()[index] = Texel { colour, state };
        }
    }
}

fn count_in_each_byte(word: u64) -> u64 {
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}

/// A word with its lowest `count` bits set.
pub(super) fn low_bits(count: u64) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}
