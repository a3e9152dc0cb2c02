//! The one place where positions on the canvas and cells on the board are converted.

use egui::{Vec2, vec2};

use crate::automaton::Picture;
use crate::base::{Extent, Point, Rect};
use crate::workbench::Framing;

/// Board positions are fixed-point with this many parts to a cell. A float could not tell two
/// cells apart at 2^60.
const PARTS: i128 = 1 << 20;

const LARGEST_PITCH: f64 = 64.0;

/// Canvas positions are in points from its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct Camera {
    /// The board position at the canvas's corner.
    corner: [i128; 2],
    /// Points from one cell to the next, the gap included.
    pitch: f64,
    canvas: Vec2,
}

impl Camera {
    /// Shows `area` in the middle of the canvas.
    pub(in crate::gui) fn framing(
        framing: Framing,
        area: Rect,
        extent: Extent,
        canvas: Vec2,
    ) -> Self {
        let by_size = match area.width.max(area.height) {
            ..=50 => 12.0,
            51..=100 => 5.0,
            101..=200 => 3.0,
            _ => 1.0,
        };
        let fill = filling_pitch(area, canvas);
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
        let pitch = if pitch >= 3.0 { pitch.floor() } else { pitch }.min(LARGEST_PITCH);
        let corner = |start: i64, cells: u64, side: f32| {
            let margin = ((f64::from(side) - cells as f64 * pitch) / 2.0).floor();
            i128::from(start) * PARTS - parts(margin, pitch)
        };
        let corner =
            [corner(area.left, area.width, canvas.x), corner(area.top, area.height, canvas.y)];
        Self { corner, pitch, canvas }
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

    /// The most shrinking at which a texel is no larger than a pixel, so that every pixel is used.
    ///
    /// Where that would take too large a picture, it is one more.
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

    /// Brings a cell to the middle, and near enough to be told from its neighbours.
    pub(in crate::gui) fn centre_on(&mut self, cell: Point) {
        self.pitch = self.pitch.max(4.0);
        let corner = |cell: i64, side: f32| {
            i128::from(cell) * PARTS
                - parts(((f64::from(side) - self.pitch) / 2.0).floor(), self.pitch)
        };
        self.corner = [corner(cell.x, self.canvas.x), corner(cell.y, self.canvas.y)];
    }

    pub(in crate::gui) fn board_from_canvas(&self, position: Vec2) -> Point {
        let cell = |axis: usize| {
            // Floor, not truncation: the cell left of 0 is -1. One part more makes up for the
            // rounding of the corner, where the position is exactly on a cell's edge.
            let cell = (self.corner[axis] + parts(position[axis].into(), self.pitch) + 1)
                .div_euclid(PARTS);
            cell.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        Point::new(cell(0), cell(1))
    }

    /// The top-left corner of a cell.
    pub(in crate::gui) fn canvas_from_board(&self, at: Point) -> Vec2 {
        let along = |cell: i64, corner: i128| {
            ((i128::from(cell) * PARTS - corner) as f64 / PARTS as f64 * self.pitch) as f32
        };
        vec2(along(at.x, self.corner[0]), along(at.y, self.corner[1]))
    }

    /// The cells that are wholly or partly in view.
    pub(in crate::gui) fn visible(&self) -> Rect {
        let (first, last) =
            (self.board_from_canvas(Vec2::ZERO), self.board_from_canvas(self.canvas));
        Rect::between(first.x, first.y, last.x.saturating_add(1), last.y.saturating_add(1))
    }

    /// Whether `area` is in view, and not much smaller than it could be.
    pub(in crate::gui) fn suits(&self, area: Rect, extent: Extent) -> bool {
        let best = Self::framing(Framing::Fill, area, extent, self.canvas);
        self.visible().encloses(area) && self.pitch > best.pitch * 0.5
    }

    pub(in crate::gui) fn pan(&mut self, by: Vec2, extent: Extent) {
        let world = extent.rect();
        for (axis, (start, end)) in
            [(world.left, world.right()), (world.top, world.bottom())].into_iter().enumerate()
        {
            // Some of the board always stays in view.
            let margin = parts(f64::from(self.canvas[axis]) * 0.1, self.pitch)
                .min(i128::from(end.abs_diff(start)) * PARTS);
            let least =
                i128::from(start) * PARTS + margin - parts(self.canvas[axis].into(), self.pitch);
            let most = i128::from(end) * PARTS - margin;
            self.corner[axis] =
                (self.corner[axis] - parts(by[axis].into(), self.pitch)).max(least).min(most);
        }
    }

    /// Keeps what is at `anchor` in its place.
    pub(in crate::gui) fn zoom(&mut self, factor: f64, anchor: Vec2, extent: Extent) {
        let smallest = (filling_pitch(extent.rect(), self.canvas) / 2.0).min(1.0).min(self.pitch);
        let pitch = (self.pitch * factor).max(smallest).min(LARGEST_PITCH);
        for axis in 0..2 {
            self.corner[axis] +=
                parts(anchor[axis].into(), self.pitch) - parts(anchor[axis].into(), pitch);
        }
        self.pitch = pitch;
        self.pan(Vec2::ZERO, extent);
    }

    /// Keeps the middle in the middle.
    pub(in crate::gui) fn resize(&mut self, canvas: Vec2, extent: Extent) {
        let growth = canvas - std::mem::replace(&mut self.canvas, canvas);
        self.pan((growth / 2.0).round(), extent);
    }
}

fn filling_pitch(area: Rect, canvas: Vec2) -> f64 {
    let along = |side: f32, cells: u64| f64::from(side.max(1.0)) / cells.max(1) as f64;
    along(canvas.x, area.width).min(along(canvas.y, area.height))
}

fn parts(points: f64, pitch: f64) -> i128 {
    (points / pitch * PARTS as f64).round() as i128
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Edges, Size};

    const CANVAS: Vec2 = Vec2::splat(600.0);

    fn on_board(framing: Framing, width: u32, height: u32) -> Camera {
        let size = Size::new(width, height);
        Camera::framing(framing, size.rect(), Extent::Board(size, Edges::Wrap), CANVAS)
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
        for left in [-3, 0, -(1 << 61), (1 << 61) + 1] {
            let mut camera = Camera::framing(
                Framing::BySize,
                Rect::new(left, left, 5, 5),
                Extent::Plane,
                CANVAS,
            );
            let anchor = vec2(283.0, 307.0);
            let under_pointer = camera.board_from_canvas(anchor);
            for factor in [1.37, 0.21, 3.3] {
                camera.zoom(factor, anchor, Extent::Plane);
                assert_eq!(camera.board_from_canvas(anchor), under_pointer);
                for cell in (-2..3).map(|offset| Point::new(left + offset, left - offset)) {
                    for inset in [0.05, 0.95] {
                        let inside = camera.canvas_from_board(cell)
                            + Vec2::splat(inset * camera.pitch() as f32);
                        assert_eq!(camera.board_from_canvas(inside), cell);
                    }
                }
            }
        }
    }

    #[test]
    fn zoomed_out_there_is_a_texel_for_every_pixel() {
        let mut camera = Camera::framing(Framing::Fill, Rect::default(), Extent::Plane, CANVAS);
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
