//! From a container's bits to a far kernel's window, and back. The window covers only what a live
//! cell can reach.

use super::{FarKernel, Window};
use crate::automata::life::kernel::bit_range;
use crate::automata::life::kernel::bytes::{gather, spread};
use crate::automata::life::picture_builder::low_bits;
use crate::base::{Generation, Point, Rect};

/// A rectangle that is to be advanced, and the live cells that can be seen from it.
pub(in crate::automata::life) struct Part<'a> {
    kernel: &'a dyn FarKernel,
    /// The cells to advance. Only whether the first column and row are odd has to be right.
    area: Rect,
    pub(in crate::automata::life) seen: Rect,
    /// Each word of live cells: its first cell, its plane and its bits.
    words: Vec<(Point, usize, u64)>,
    /// The left, top, right and bottom of the live cells.
    live: [i64; 4],
}

/// The next generation of a part. All outside `area` is empty.
#[derive(Default)]
pub(in crate::automata::life) struct Advanced {
    /// The area begins a whole number of bytes from the part's left side.
    pub(in crate::automata::life) area: Rect,
    planes: usize,
    bytes: Vec<u8>,
}

impl Advanced {
    pub(in crate::automata::life) fn line(&self, y: i64, plane: usize) -> &[u8] {
        let length = self.area.width.div_ceil(8) as usize;
        &self.bytes[((y - self.area.top) as usize * self.planes + plane) * length..][..length]
    }
}

impl<'a> Part<'a> {
    pub(in crate::automata::life) fn new(kernel: &'a dyn FarKernel, area: Rect) -> Self {
        let (seen, live) =
            (area.grown(kernel.range() as u64), [i64::MAX, i64::MAX, i64::MIN, i64::MIN]);
        Self { kernel, area, seen, words: Vec::with_capacity(256), live }
    }

    /// Takes up to 64 cells of one plane, in a row that is [seen](Self::seen).
    #[inline]
    pub(in crate::automata::life) fn add(&mut self, first: Point, plane: usize, bits: u64) {
        if bits == 0 {
            return;
        }
        let before = |x: i64| low_bits((x - first.x).max(0) as u64);
        let bits = bits & before(self.seen.right()) & !before(self.seen.left);
        if bits != 0 {
            let (across, [left, top, right, bottom]) = (bit_range(bits), self.live);
            let (x, end) = (first.x + i64::from(across.start), first.x + i64::from(across.end));
            self.words.push((Point::new(x, first.y), plane, bits >> across.start));
            self.live = [left.min(x), top.min(first.y), right.max(end), bottom.max(first.y + 1)];
        }
    }

    pub(in crate::automata::life) fn advance(self, generation: Generation) -> Advanced {
        if self.words.is_empty() {
            return Advanced::default();
        }
        let ([left, top, right, bottom], range) = (self.live, self.kernel.range() as u64);
        let reached = Rect::between(left, top, right, bottom).grown(self.kernel.growth() as u64);
        let area = reached.intersection(self.area);
        if area.is_empty() {
            return Advanced::default();
        }
        let left = area.left - (area.left - self.area.left) % 8;
        let area = Rect::between(left, area.top, area.right(), area.bottom());
        let in_bytes = Rect { width: area.width.next_multiple_of(8), ..area };

        let (whole, mut window) =
            (in_bytes.grown(range), Window::empty(self.kernel, in_bytes, generation));
        let Window { width, cells, .. } = &mut window;
        for (first, plane, mut bits) in self.words {
            let mut at = (first.y - whole.top) as usize * *width + (first.x - whole.left) as usize;
            while bits != 0
                && let Some(eight) = cells[at..].first_chunk_mut()
            {
                *eight = (u64::from_le_bytes(*eight) | spread(bits as u8) << plane).to_le_bytes();
                (at, bits) = (at + 8, bits >> 8);
            }
        }
        let next = self.kernel.advance(&window);

        let planes = self.kernel.planes();
        let mut bytes = Vec::with_capacity(planes * next.len() / 8);
        for row in next.chunks_exact(in_bytes.width as usize) {
            for plane in 0..planes {
                let eights = row.as_chunks().0.iter();
                bytes.extend(eights.map(|&eight| gather(u64::from_le_bytes(eight) >> plane)));
            }
        }
        Advanced { area, planes, bytes }
    }
}
