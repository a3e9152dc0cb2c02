//! A few live cells with nothing around them, such as a lone spaceship. Their window fits them and
//! follows them, and they stay bytes from one generation to the next.

use super::{FarKernel, Window};
use crate::base::{Generation, Point, Rect, State};

pub(in crate::automata::life) struct Island<'a> {
    kernel: &'a dyn FarKernel,
    /// The box around the live cells.
    pub(in crate::automata::life) area: Rect,
    window: Window,
    /// The cells between the box and the edge of the window.
    margin: usize,
}

impl<'a> Island<'a> {
    /// An island with no cells yet, of which `area` will be the box.
    pub(in crate::automata::life) fn new(
        kernel: &'a dyn FarKernel,
        area: Rect,
        generation: Generation,
    ) -> Self {
        let window = Window::empty(kernel, area.grown(kernel.growth() as u64), generation);
        Self { kernel, area, window, margin: kernel.growth() + kernel.range() }
    }

    /// The whole window, which is the same wherever the same cells lie.
    pub(in crate::automata::life) fn window(&self) -> &[State] {
        &self.window.cells
    }

    /// The cells of a row of the box.
    pub(in crate::automata::life) fn row(&mut self, y: i64) -> &mut [State] {
        let start = ((y - self.area.top) as usize + self.margin) * self.window.width + self.margin;
        &mut self.window.cells[start..][..self.area.width as usize]
    }

    /// Moves the island by an even number of columns and rows.
    pub(in crate::automata::life) fn move_to(&mut self, corner: Point) {
        self.area = self.area.moved_to(corner);
    }

    /// The next generation of this one, which must have cells.
    pub(in crate::automata::life) fn advanced(&self, generation: Generation) -> Self {
        let (reached, cells) =
            (self.area.grown(self.kernel.growth() as u64), self.kernel.advance(&self.window));
        let [across, down] = live_box(&cells, reached.width as usize).unwrap_or_default();
        let corner =
            Point::new(reached.left + across.start as i64, reached.top + down.start as i64);
        let area = Rect::new(corner.x, corner.y, across.len() as u64, down.len() as u64);
        let mut next = Self::new(self.kernel, area, generation + 1);
        for (y, row) in (area.top..area.bottom()).zip(down) {
            next.row(y).copy_from_slice(&cells[row * reached.width as usize..][across.clone()]);
        }
        next
    }
}

/// The columns and the rows from the first live cell to the last.
fn live_box(cells: &[State], width: usize) -> Option<[std::ops::Range<usize>; 2]> {
    const BLANK: [State; 16] = [0; 16];
    let is_live = |&state: &State| state != 0;
    // Whole chunks of empty cells are skipped at once.
    let skipped = cells.as_chunks().0.iter().take_while(|&it| *it == BLANK).count() * BLANK.len();
    let first = skipped + cells[skipped..].iter().position(is_live)?;
    let skipped = cells.as_rchunks().1.iter().rev().take_while(|&it| *it == BLANK).count();
    let last = cells[..cells.len() - skipped * BLANK.len()].iter().rposition(is_live)?;
    let (down, mut columns) = (first / width..last / width + 1, vec![0; width]);
    for row in cells[down.start * width..down.end * width].chunks_exact(width) {
        columns.iter_mut().zip(row).for_each(|(any, state)| *any |= state);
    }
    Some([columns.iter().position(is_live)?..columns.iter().rposition(is_live)? + 1, down])
}
