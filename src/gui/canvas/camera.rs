//! The one place where positions on the canvas and cells on the board are converted.

use egui::Vec2;

use casimulator_core::base::{Drift, Extent, Lattice, Point, Rect};
use casimulator_core::interface::{Picture, Tiling};
use casimulator_workbench::Framing;

/// Board positions are fixed-point with this many parts to a cell. A float could not tell two
/// cells apart at 2^60.
const PARTS: i128 = 1 << 20;

const LARGEST_PITCH: f64 = 64.0;

/// Maps board cells to canvas positions, which are in points from the canvas's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct Camera {
    /// The board position at the canvas's corner.
    corner: [i128; 2],
    /// Points from one cell to the next, the gap included.
    pitch: f64,
    canvas: Vec2,
    lattice: Lattice,
}

impl Camera {
    /// Shows `area` in the middle of the canvas.
    pub(in crate::gui) fn framing(
        framing: Framing,
        area: Rect,
        (extent, lattice): (Extent, Lattice),
        canvas: Vec2,
    ) -> Self {
        let by_size = match area.width.max(area.height) {
            ..=50 => 12.0,
            51..=100 => 5.0,
            101..=200 => 3.0,
            _ => 1.0,
        };
        let fill = filling_pitch(area, canvas, lattice);
        let pitch = match framing {
            // A window of twice the size gets cells of twice the size.
            Framing::BySize => {
                let pitch = (by_size
                    * f64::from(canvas.min_elem() / crate::gui::CANVAS_SIDE).max(1.0))
                .floor();
                // Zoomed out, a pattern's outermost cells would be lost against the frame.
                if pitch <= fill {
                    pitch
                } else if extent.size().is_some() {
                    fill
                } else {
                    fill * 0.9
                }
            }
            Framing::Fill if extent.size().is_some() => fill,
            // A pattern on the plane gets room to move in.
            Framing::Fill => (fill * 0.8).min(12.0),
        };
        // Whole points keep the cells all the same size.
        let pitch = if pitch >= 3.0 && lattice.has_squares() { pitch.floor() } else { pitch }
            .min(LARGEST_PITCH);
        let [left, width, height] = lattice.span(area.width, area.height);
        let margin = |side: f32, pitches: f64| ((f64::from(side) - pitches * pitch) / 2.0).floor();
        let mut camera = Self { corner: [0; 2], pitch, canvas, lattice };
        camera
            .put(area.corner(), [margin(canvas.x, width) - left * pitch, margin(canvas.y, height)]);
        camera
    }

    /// Converts a distance in points to fixed-point columns and rows.
    fn parts(&self, points: [f64; 2]) -> [i128; 2] {
        self.lattice
            .to_cells(points.map(|it| it / self.pitch))
            .map(|it| (it * PARTS as f64).round() as i128)
    }

    /// Brings a cell's corner to this position.
    fn put(&mut self, cell: Point, position: [f64; 2]) {
        let [x, y] = self.parts(position);
        self.corner = [i128::from(cell.x) * PARTS - x, i128::from(cell.y) * PARTS - y];
    }

    pub(in crate::gui) fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub(in crate::gui) fn pitch(&self) -> f64 {
        self.pitch
    }

    pub(in crate::gui) fn canvas(&self) -> Vec2 {
        self.canvas
    }

    /// The points of each pitch that are left between cells.
    pub(in crate::gui) fn gap(&self) -> f32 {
        match self.pitch {
            10.0.. => 2.0,
            3.0.. => 1.0,
            _ => 0.0,
        }
    }

    /// The picture's scale: a texel covers 2^n cells each way, and is no larger than a pixel.
    ///
    /// Where that would make the picture too large, n is one more.
    pub(in crate::gui) fn shrink(&self, pixels_per_point: f32, extent: Extent) -> u32 {
        const MOST_TEXELS: u64 = 6_000_000;
        let shrink =
            (1e-9 - (self.pitch * f64::from(pixels_per_point)).log2()).floor().max(0.0) as u32;
        let cells = self.visible().intersection(extent.rect());
        let [columns, rows] =
            [cells.width, cells.height].map(|side| side.unbounded_shr(shrink) + 2);
        let is_too_large =
            columns.max(rows) > Picture::LONGEST_SIDE || columns * rows > MOST_TEXELS;
        shrink + u32::from(is_too_large && self.pitch * f64::from(pixels_per_point) < 1.0)
    }

    /// Brings a cell to the middle, with the cells about `pitch` points apart.
    pub(in crate::gui) fn look_at(&mut self, cell: Point, pitch: f64) {
        self.pitch = pitch.min(LARGEST_PITCH);
        let half = self.lattice.to_pitches([0.5; 2]);
        self.put(
            cell,
            [0, 1]
                .map(|axis| (f64::from(self.canvas[axis]) / 2.0 - half[axis] * self.pitch).floor()),
        );
    }

    /// The cell in the middle of the canvas.
    pub(in crate::gui) fn middle(&self) -> Point {
        self.board_from_canvas(self.canvas / 2.0)
    }

    /// Moves along with something that has drifted from one place to another.
    pub(in crate::gui) fn carry(&mut self, from: Drift, to: Drift) {
        let parts = |Drift { cells, rest }: Drift, axis: usize| {
            i128::from([cells.x, cells.y][axis]) * PARTS + (rest[axis] * PARTS as f64) as i128
        };
        self.corner = [0, 1].map(|axis| self.corner[axis] + parts(to, axis) - parts(from, axis));
    }

    /// The column and the row at a position, and how far into them it lies.
    fn column_and_row(&self, position: Vec2) -> (Point, [f64; 2]) {
        // Floor, not truncation: the cell left of 0 is -1. One part more makes up for the
        // rounding of the corner, where the position is exactly on a cell's edge.
        let parts = self.parts(wide(position));
        let parts = [0, 1].map(|axis| self.corner[axis] + parts[axis] + 1);
        let [x, y] =
            parts.map(|it| it.div_euclid(PARTS).clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        (Point::new(x, y), parts.map(|it| it.rem_euclid(PARTS) as f64 / PARTS as f64))
    }

    pub(in crate::gui) fn board_from_canvas(&self, position: Vec2) -> Point {
        let (at, within) = self.column_and_row(position);
        let (by, _) = self.lattice.locate(at, within);
        Point::new(at.x.saturating_add(by.x), at.y.saturating_add(by.y))
    }

    /// The top-left corner of a cell's column and row.
    pub(in crate::gui) fn canvas_from_board(&self, at: Point) -> Vec2 {
        self.canvas_from(at, [0.0; 2])
    }

    /// The canvas position that lies `x` columns and `y` rows from a cell's corner.
    pub(in crate::gui) fn canvas_from(&self, at: Point, [x, y]: [f64; 2]) -> Vec2 {
        let along =
            |cell: i64, corner: i128| (i128::from(cell) * PARTS - corner) as f64 / PARTS as f64;
        let cells = [along(at.x, self.corner[0]) + x, along(at.y, self.corner[1]) + y];
        self.lattice.to_pitches(cells).map(|it| (it * self.pitch) as f32).into()
    }

    /// The cell at each pixel of the canvas.
    pub(in crate::gui) fn tiling(&self, pixels_per_point: f32) -> Tiling {
        let (origin, within) = self.column_and_row(Vec2::ZERO);
        Tiling {
            lattice: self.lattice,
            origin,
            corner: self.lattice.to_pitches(within),
            pitch: self.pitch * f64::from(pixels_per_point),
            size: wide(self.canvas * pixels_per_point).map(|it| it.round().max(1.0) as usize),
        }
    }

    /// The cells that are wholly or partly in view. On hexagons it includes more, as columns lean.
    pub(in crate::gui) fn visible(&self) -> Rect {
        let [first, last] = [Vec2::ZERO, self.canvas].map(|it| self.column_and_row(it).0);
        let cells =
            Rect::between(first.x, first.y, last.x.saturating_add(1), last.y.saturating_add(1));
        if self.lattice.has_squares() { cells } else { cells.grown(1) }
    }

    /// Whether `area` is in view, and not much smaller than it could be.
    pub(in crate::gui) fn suits(&self, area: Rect, extent: Extent) -> bool {
        let best = Self::framing(Framing::Fill, area, (extent, self.lattice), self.canvas);
        let canvas = egui::Rect::from_min_size(egui::Pos2::ZERO, self.canvas);
        let leaning_corners =
            [Point::new(area.right(), area.top), Point::new(area.left, area.bottom())];
        let is_in_view =
            |at: &Point| canvas.expand(1.0).contains(self.canvas_from_board(*at).to_pos2());
        self.visible().encloses(area)
            && (self.lattice != Lattice::Hexagonal || leaning_corners.iter().all(is_in_view))
            && self.pitch > best.pitch * 0.5
    }

    pub(in crate::gui) fn pan(&mut self, by: Vec2, extent: Extent) {
        let (world, by, view) =
            (extent.rect(), self.parts(wide(by)), self.parts(wide(self.canvas)));
        for (axis, (start, end)) in
            [(world.left, world.right()), (world.top, world.bottom())].into_iter().enumerate()
        {
            // Some of the board always stays in view.
            let margin = (view[axis] / 10).min(i128::from(end.abs_diff(start)) * PARTS);
            let least = i128::from(start) * PARTS + margin - view[axis];
            let most = i128::from(end) * PARTS - margin;
            self.corner[axis] = (self.corner[axis] - by[axis]).max(least).min(most);
        }
    }

    /// Zooms, and keeps what is at `anchor` in its place.
    pub(in crate::gui) fn zoom(&mut self, factor: f64, anchor: Vec2, extent: Extent) {
        let whole = filling_pitch(extent.rect(), self.canvas, self.lattice);
        let before = self.parts(wide(anchor));
        self.pitch =
            (self.pitch * factor).max((whole / 2.0).min(1.0).min(self.pitch)).min(LARGEST_PITCH);
        let after = self.parts(wide(anchor));
        self.corner = [0, 1].map(|axis| self.corner[axis] + before[axis] - after[axis]);
        self.pan(Vec2::ZERO, extent);
    }

    /// Changes the canvas's size, and keeps the same cell in its middle.
    pub(in crate::gui) fn resize(&mut self, canvas: Vec2, extent: Extent) {
        let growth = canvas - std::mem::replace(&mut self.canvas, canvas);
        self.pan((growth / 2.0).round(), extent);
    }
}

fn filling_pitch(area: Rect, canvas: Vec2, lattice: Lattice) -> f64 {
    let [_, width, height] = lattice.span(area.width.max(1), area.height.max(1));
    // Hexagons and triangles stick out of their columns and rows.
    let overhang = if lattice.has_squares() { 0.0 } else { 1.0 };
    let along = |side: f32, pitches: f64| f64::from(side.max(1.0)) / (pitches + overhang);
    along(canvas.x, width).min(along(canvas.y, height))
}

fn wide(position: Vec2) -> [f64; 2] {
    [position.x.into(), position.y.into()]
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;
    use casimulator_core::base::{Edges, Size};

    const CANVAS: Vec2 = Vec2::splat(600.0);

    fn on_board(framing: Framing, width: u32, height: u32) -> Camera {
        let size = Size::new(width, height);
        Camera::framing(
            framing,
            size.rect(),
            (Extent::Board(size, Edges::Wrap), Lattice::Square),
            CANVAS,
        )
    }

    #[test]
    fn a_loaded_file_sets_the_cell_size_from_its_larger_side() {
        let table = [
            (50, 10.0, 2.0),
            (51, 4.0, 1.0),
            (100, 4.0, 1.0),
            (101, 2.0, 1.0),
            (200, 2.0, 1.0),
            (201, 1.0, 0.0),
            (600, 1.0, 0.0),
            (1200, 0.5, 0.0),
        ];
        for (side, cell, gap) in table {
            let camera = on_board(Framing::BySize, 7, side);
            assert_eq!((camera.pitch() as f32 - camera.gap(), camera.gap()), (cell, gap), "{side}");
        }
        assert_eq!(
            on_board(Framing::BySize, 10, 7).canvas_from_board(Point::new(0, 0)),
            vec2(240.0, 258.0)
        );
    }

    #[test]
    fn the_three_sizes_fill_the_canvas() {
        for (side, pitch) in [(600, 1.0), (150, 4.0), (40, 15.0)] {
            let camera = on_board(Framing::Fill, side, side);
            assert_eq!(
                (camera.pitch(), camera.canvas_from_board(Point::new(0, 0))),
                (pitch, Vec2::ZERO)
            );
        }
    }

    #[test]
    fn a_position_finds_its_cell_after_a_zoom_anywhere_on_the_plane() {
        let lattices =
            [Lattice::Square, Lattice::Hexagonal, Lattice::Triangular].into_iter().cycle();
        for (left, lattice) in
            [-3, 0, -(1 << 61), (1 << 61) + 1].repeat(3).into_iter().zip(lattices)
        {
            let mut camera = Camera::framing(
                Framing::BySize,
                Rect::new(left, left, 5, 5),
                (Extent::Plane, lattice),
                CANVAS,
            );
            let anchor = vec2(283.0, 307.0);
            let under_pointer = camera.board_from_canvas(anchor);
            for factor in [1.37, 0.21, 3.3] {
                camera.zoom(factor, anchor, Extent::Plane);
                assert_eq!(camera.board_from_canvas(anchor), under_pointer);
                for cell in (-2..3).map(|offset| Point::new(left + offset, left - offset)) {
                    let centre = camera.canvas_from(cell, lattice.centre(cell));
                    for &corner in lattice.corners(cell) {
                        let inside = centre + (camera.canvas_from(cell, corner) - centre) * 0.9;
                        assert_eq!(camera.board_from_canvas(inside), cell);
                    }
                }
            }
        }
    }

    #[test]
    fn zoomed_out_there_is_a_texel_for_every_pixel() {
        let mut camera = Camera::framing(
            Framing::Fill,
            Rect::default(),
            (Extent::Plane, Lattice::Square),
            CANVAS,
        );
        for _ in 0..300 {
            camera.zoom(0.83, CANVAS / 3.0, Extent::Plane);
            for scale in [1.0, 1.5, 2.0] {
                let pixels = camera.pitch()
                    * f64::from(scale)
                    * 2_f64.powi(camera.shrink(scale, Extent::Plane) as i32);
                assert!(
                    pixels > 0.499 && (pixels < 1.001 || camera.shrink(scale, Extent::Plane) == 0)
                );
            }
        }
        assert!(camera.visible().encloses(Rect::new(0, 0, 1 << 61, 1 << 61)));
    }
}
