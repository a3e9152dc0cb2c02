//! The container for a tube, which is bounded one way and endless the other. Its grid is always
//! longer than the pattern, and is replaced before anything can reach its ends.

use super::bounded::{Bounded, Grid};
use super::kernel::AnyKernel;
use super::picture_builder::PictureBuilder;
use super::{Container, Contents};
use crate::base::cells::Cells;
use crate::base::{Edges, Error, Extent, Generation, Point, Rect, Size, State, Stop, limits};

pub(super) struct Tube {
    kernel: AnyKernel,
    extent: Extent,
    bounded: Bounded,
    /// The part of the tube that the grid covers.
    covered: Rect,
    /// How long it is before a cell can reach an end of the grid.
    safe_generations: Generation,
    /// The memory budget, in bytes.
    budget: usize,
}

impl Tube {
    pub(super) fn new(
        cells: &Cells,
        extent: Extent,
        kernel: AnyKernel,
        budget: usize,
    ) -> Result<Self, Error> {
        let (used, planes) = (cells.bounding_box().intersection(extent.rect()), kernel.planes());
        Self::around(used, extent, kernel, budget, |corner, size| {
            let cells = cells.moved((-corner.x).into(), (-corner.y).into())?;
            Ok(Grid::from_cells(size, planes, &cells))
        })
    }

    /// Makes a tube whose grid covers `used`. `fill` is given the grid's corner and size.
    fn around(
        used: Rect,
        extent: Extent,
        kernel: AnyKernel,
        budget: usize,
        fill: impl FnOnce(Point, Size) -> Result<Grid, Error>,
    ) -> Result<Self, Error> {
        let whole = extent.rect();
        let margin =
            (used.width.max(used.height).min(1 << 26) / 8).max(128).max(2 * kernel.range() as u64);
        let grown = |from: i64, to: i64| {
            // Start at a multiple of 8, so that bytes, triangles and blocks align on every grid.
            (from.saturating_sub_unsigned(margin) & !7, to.saturating_add_unsigned(margin))
        };
        let covered = match (grown(used.left, used.right()), grown(used.top, used.bottom())) {
            ((left, right), _) if whole.width > whole.height => {
                Rect::between(left, whole.top, right, whole.bottom())
            }
            (_, (top, bottom)) => Rect::between(whole.left, top, whole.right(), bottom),
        };
        if !whole.encloses(covered) {
            return Err(limits::off_the_plane());
        }
        let side = |cells: u64| u32::try_from(cells).unwrap_or(u32::MAX);
        let size = Size::new(side(covered.width), side(covered.height));
        limits::check_board(size, 1 << kernel.planes())?;
        // The cells and their next generation, and as much again while the grid is replaced.
        let words =
            u64::from(size.width).div_ceil(64) * u64::from(size.height) * kernel.planes() as u64;
        if 4 * 8 * words > budget as u64 {
            return Err(limits::out_of_memory(budget));
        }
        let grid = fill(covered.corner(), size)?;
        let bounded = Bounded::new(grid, extent.edges().unwrap_or(Edges::Wrap), kernel.clone());
        Ok(Self {
            safe_generations: (margin / kernel.range() as u64 - 1).into(),
            kernel,
            extent,
            bounded,
            covered,
            budget,
        })
    }

    fn cells(&self) -> Result<Cells, Error> {
        self.bounded
            .contents()?
            .into_cells()?
            .moved(self.covered.left.into(), self.covered.top.into())
    }

    /// Moves the cells to a new grid that covers them and `also`, with a fresh margin.
    fn regrid(&mut self, also: Rect) -> Result<(), Error> {
        let (live, old) = (self.bounded.live_area(), self.covered.corner());
        let used = live.moved_to(Point::new(old.x + live.left, old.y + live.top)).union(also);
        // Copy grid to grid: a tree of chaotic cells would take several times the budget.
        *self = Self::around(used, self.extent, self.kernel.clone(), self.budget, |new, size| {
            let by = Point::new(old.x.wrapping_sub(new.x), old.y.wrapping_sub(new.y));
            Ok(self.bounded.grid().moved(live, by, size))
        })?;
        Ok(())
    }

    fn in_grid(&self, at: Point) -> Point {
        Point::new(at.x - self.covered.left, at.y - self.covered.top)
    }
}

impl Container for Tube {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        while *generation < target {
            if self.safe_generations == 0 {
                self.regrid(Rect::default())?;
            }
            let before = *generation;
            self.bounded.advance(generation, target.min(before + self.safe_generations), stop)?;
            self.safe_generations -= *generation - before;
            if stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        if self.covered.contains(at) { self.bounded.cell(self.in_grid(at)) } else { 0 }
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        self.regrid(Rect::around(cells.iter().copied()))?;
        let cells: Vec<_> = cells.iter().map(|&at| self.in_grid(at)).collect();
        self.bounded.paint(&cells, state)
    }

    fn census(&self) -> Vec<u128> {
        self.bounded.census()
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        builder.move_origin(Point::new(self.covered.left, self.covered.top));
        self.bounded.draw(builder);
    }

    fn live_area(&self) -> Rect {
        let live = self.bounded.live_area();
        Rect { left: self.covered.left + live.left, top: self.covered.top + live.top, ..live }
    }

    fn area(&self) -> Rect {
        let (live @ Rect { left, top, .. }, whole) = (self.live_area(), self.extent.rect());
        if whole.width > whole.height {
            Rect::new(left, 0, live.width.max(1), whole.height)
        } else {
            Rect::new(0, top, whole.width, live.height.max(1))
        }
    }

    fn contents(&self) -> Result<Contents, Error> {
        self.cells().map(Contents::Tree)
    }
}
