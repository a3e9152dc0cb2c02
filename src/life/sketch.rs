//! Turns bit planes into a picture. Containers report their cells, and a texel is shaded by how
//! many of them it covers.

use crate::{Info, Picture, Point, Rect, State, Texel};

pub(super) struct Sketch<'a> {
    picture: &'a mut Picture,
    columns: usize,
    counts: Vec<f32>,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(picture: &'a mut Picture) -> Self {
        Self { columns: picture.columns(), counts: vec![0.0; picture.texels().len()], picture }
    }

    pub(super) fn area(&self) -> Rect {
        self.picture.area()
    }

    pub(super) fn shrink(&self) -> u32 {
        self.picture.shrink()
    }

    /// Adds `count` cells to the texel that shows `at`, if any does.
    pub(super) fn add(&mut self, at: Point, count: f32, state: State) {
        if let Some(index) = self.picture.index_of(at) {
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

    pub(super) fn finish(self, info: &Info) {
        for (index, &count) in self.counts.iter().enumerate().filter(|&(_, &count)| count > 0.0) {
            let state = self.picture.texels()[index].state;
            let colour = self.picture.shade(info.colour(state), count);
            self.picture.texels_mut()[index] = Texel { colour, state };
        }
    }
}

/// A word with its lowest `count` bits set.
pub(super) fn low_bits(count: u64) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}
