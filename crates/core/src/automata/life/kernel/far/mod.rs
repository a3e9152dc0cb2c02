//! Kernels that a strip cannot serve: their neighbourhoods outreach its halo, or they need to know
//! where a cell lies. They take a window of cells, a byte each.

mod island;
mod larger;
mod part;
mod stencil;

pub(in crate::automata::life) use self::island::Island;
pub(super) use self::larger::LargerKernel;
pub(in crate::automata::life) use self::part::Part;

use crate::base::{Generation, Point, Rect, State};

/// How many cells a kernel takes at once, in registers.
const CHUNK: usize = 32;

/// The kernel of a rule that needs a [`Window`]. Empty space must stay empty.
pub(in crate::automata::life) trait FarKernel: Send + Sync {
    fn planes(&self) -> usize;

    fn range(&self) -> usize;

    /// By how many cells the box around the live ones can grow in a generation.
    fn growth(&self) -> usize {
        self.range()
    }

    /// The next generation of the cells inside the border.
    fn advance(&self, window: &Window) -> Vec<State>;

    /// A side for the part of a window inside its border, at which the border costs little.
    fn good_side(&self) -> usize {
        (3 * self.range()).max(192)
    }
}

/// Cells in rows, with a border as wide as the range around those that are to be advanced.
pub(in crate::automata::life) struct Window {
    width: usize,
    height: usize,
    /// A chunk of empty cells follows the last row.
    cells: Vec<State>,
    /// The first cell inside the border. Only whether its column and row are odd has to be right.
    corner: Point,
    is_odd_generation: bool,
}

impl Window {
    /// An empty window, in which `kernel` is to advance `area` from `generation`.
    fn empty(kernel: &dyn FarKernel, area: Rect, generation: Generation) -> Self {
        let [width, height] = [area.width, area.height].map(|it| it as usize + 2 * kernel.range());
        let (cells, is_odd_generation) = (vec![0; width * height + CHUNK], generation % 2 == 1);
        Self { width, height, cells, corner: area.corner(), is_odd_generation }
    }
}

/// Tables of what each block becomes in a step from an even and from an odd generation.
pub(super) struct Margolus(pub(super) [[u8; 16]; 2]);

impl FarKernel for Margolus {
    fn planes(&self) -> usize {
        1
    }

    fn range(&self) -> usize {
        1
    }

    fn advance(&self, window: &Window) -> Vec<State> {
        let (odd, width) = (usize::from(window.is_odd_generation), window.width);
        let (table, height) = (&self.0[odd], window.height);
        let [left, top] = [window.corner.x, window.corner.y].map(|at| (at as usize ^ odd ^ 1) & 1);
        let mut next = window.cells[..width * height].to_vec();
        for rows in next[top * width..].chunks_exact_mut(2 * width) {
            let (upper, lower) = rows.split_at_mut(width);
            let pairs =
                upper[left..].as_chunks_mut().0.iter_mut().zip(lower[left..].as_chunks_mut().0);
            for ([nw, ne], [sw, se]) in pairs {
                let block = table[usize::from(*nw | *ne << 1 | *sw << 2 | *se << 3) % 16];
                [*nw, *ne, *sw, *se] = [block & 1, block >> 1 & 1, block >> 2 & 1, block >> 3];
            }
        }
        let inner = next.chunks_exact(width).skip(1).take(height - 2).map(|row| &row[1..width - 1]);
        inner.collect::<Vec<_>>().concat()
    }
}
